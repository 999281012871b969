#!/usr/bin/env ruby
# frozen_string_literal: true

# usage: plot.rb ratios.tsv >ratios.svg
# Draws the rows that ratios.awk writes, with a panel for each runner and peer. The panels stand one
# under another on a common logarithmic scale, so that the chart can be read on a phone.

Row = Struct.new(:runner, :workload, :peer, :ratio, :goal, :result)

# An SVG image that follows the reader's light or dark theme.
class Chart
  WIDTH = 380
  LEFT = 146 # Where the scale begins, after the names of the workloads.
  RIGHT = 318 # Where it ends, before the ratios as text.
  LINE = 19
  STYLE = <<~CSS
    svg { --paper: #fff; --ink: #1b2230; --line: #dde1e7; --met: #2450b8; --missed: #b3201b; }
    @media (prefers-color-scheme: dark) {
      svg { --paper: #12161d; --ink: #e2e7ef; --line: #2e3744; --met: #8fb4ff; --missed: #ff9d96; }
    }
    rect { fill: var(--paper); }
    text { fill: var(--ink); font-family: sans-serif; font-size: 13px; }
    path { stroke: var(--ink); }
    .grid { stroke: var(--line); }
    .goal { stroke-width: 2; }
    .met { fill: var(--met); }
    .missed { fill: var(--paper); stroke: var(--missed); stroke-width: 2; }
  CSS

  def initialize(rows)
    @panels = rows.group_by { |row| "#{row.runner} ÷ #{row.peer}" }
    least, most = [1, *rows.flat_map { |row| [row.ratio, row.goal] }].map { |value| Math.log10(value.to_f) }.minmax
    @decades = least.floor..[most.ceil, 1].max
  end

  def to_s
    @y = 0
    parts = [legend, scale, *@panels.map { |title, rows| panel(title, rows) }, scale].flatten
    height = next_line
    <<~SVG
      <svg xmlns="http://www.w3.org/2000/svg" width="#{WIDTH}" height="#{height}" viewBox="0 0 #{WIDTH} #{height}">
      <style>\n#{STYLE}</style>
      <rect width="#{WIDTH}" height="#{height}"/>
      #{parts.join("\n")}
      </svg>
    SVG
  end

  private

  def next_line(gap = 0) = @y += LINE + gap

  def place(value) = (LEFT + ((RIGHT - LEFT) * (Math.log10(value.to_f) - @decades.min) / (@decades.size - 1))).round(1)

  def text(left, words, style = '') = %(<text x="#{left}" y="#{@y + 4}" #{style}>#{words}</text>)
  def dot(left, result) = %(<circle class="#{result}" cx="#{left}" cy="#{@y}" r="4"/>)
  def bar(left) = %(<path class="goal" d="M#{left} #{@y - 7}v14"/>)

  def legend
    next_line
    [bar(8), text(16, 'goal'), dot(68, 'met'), text(78, 'met'), dot(126, 'missed'), text(136, 'missed'),
     text(WIDTH - 4, 'left of 1 is better', 'text-anchor="end"')]
  end

  def scale
    next_line(6)
    @decades.map { |power| text(place(10**power), format('%g', 10**power), 'text-anchor="middle"') }
  end

  def panel(title, rows)
    next_line(4)
    [text(4, title, 'font-weight="bold"'), grid(rows.size), rows.map { |row| draw(row) }]
  end

  def grid(lines)
    @decades.map do |power|
      %(<path #{'class="grid"' unless power.zero?} d="M#{place(10**power)} #{@y + (LINE / 2)}v#{lines * LINE}"/>)
    end
  end

  def draw(row)
    next_line
    [%(<path class="grid" d="M#{LEFT} #{@y}H#{RIGHT}"/>), text(4, row.workload), bar(place(row.goal)),
     dot(place(row.ratio), row.result), text(WIDTH - 4, row.ratio, 'text-anchor="end"')]
  end
end

puts Chart.new(ARGF.map { |line| Row.new(*line.chomp.split("\t")) })
