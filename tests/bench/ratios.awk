# usage: awk -f ratios.awk times.tsv goals.tsv
# Prints a Markdown table of the goals for which both sides ran, from the best figure of each, and
# writes the same rows to ratios.tsv for plot.rb. Runners with no goal follow in a second table.
BEGIN {
  FS = OFS = "\t"
  print "| Runner | Workload | Ours | Peer | Peer's | Ratio | Goal | |"
  print "|---|---|--:|---|--:|--:|--:|---|"
}

function shown(workload, figure) {
  if (workload ~ /_memory$/) return sprintf("%.1f MiB", figure / 1024)
  if (figure < 1e-3) return sprintf("%.3g µs", figure * 1e6)
  if (figure < 1) return sprintf("%.3g ms", figure * 1e3)
  return sprintf("%.3g s", figure)
}

FNR == NR {
  if (!(($1, $2) in best)) order[++count] = $1 SUBSEP $2
  if (!(($1, $2) in best) || $3 + 0 < best[$1, $2]) best[$1, $2] = $3 + 0
  next
}

($1, $2) in best && ($3, $2) in best {
  ratio = best[$1, $2] / best[$3, $2]
  result = ratio <= $4 ? "met" : "missed"
  printf "| %s | %s | %s | %s | %s | %.3g | %s | %s |\n", $1, $2, shown($2, best[$1, $2]), $3,
    shown($2, best[$3, $2]), ratio, $4, result
  print $1, $2, $3, sprintf("%.3g", ratio), $4, result > "ratios.tsv"
  compared[$1, $2] = compared[$3, $2] = 1
}

END {
  print "\n| Runner, with no peer | Workload | Ours |\n|---|---|--:|"
  for (i = 1; i <= count; ++i) {
    split(order[i], key, SUBSEP)
    if (!(order[i] in compared) && key[2] != "compile_memory")
      printf "| %s | %s | %s |\n", key[1], key[2], shown(key[2], best[order[i]])
  }
}
