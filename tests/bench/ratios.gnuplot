# Plots ratios.tsv, which ratios.awk writes, as ratios.svg.
set terminal svg size 820,720 font "sans-serif,13" background "white" noenhanced
set output "ratios.svg"
set datafile separator tab
set xlabel "RefSYCL's figure over the peer's (left of 1 is better)"
set logscale x
set yrange [*:*] reverse
set offsets 0, 0, 0.7, 0.7
set grid xtics ytics linecolor "#cccccc"
set key bottom right opaque box
set arrow from 1, graph 0 to 1, graph 1 nohead linecolor "#555555"
plot "ratios.tsv" using 2:0:ytic(1) with points pointtype 7 linecolor "#1f5fbf" title "measured", \
     "" using 3:0 with points pointtype 2 linecolor "#b3261e" title "goal"
