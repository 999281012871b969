#!/usr/bin/env ruby
# frozen_string_literal: true

# usage: draw.rb TRACE.json > docs/timeline.svg
# Draws the tutorial's picture: a whole timeline, and what follows its last build enlarged.

require 'cgi'
require_relative 'timeline'

WIDTH = 720
LEFT = 110
ROW = 30
STYLE = <<~CSS
  svg { --paper: #fff; --ink: #1b2230; --line: #dde1e7; }
  @media (prefers-color-scheme: dark) { svg { --paper: #12161d; --ink: #e2e7ef; --line: #2e3744; } }
  rect { fill: var(--paper); }
  text { fill: var(--ink); font-family: sans-serif; font-size: 12px; }
  .title { font-weight: bold; }
  .name { fill: #fff; }
  .grid { stroke: var(--line); }
  .arrow { stroke: var(--ink); stroke-width: 0.7; fill: none; marker-end: url(#head); }
  marker path { fill: var(--ink); }
  .kernel { fill: #3565d6; } .build { fill: #a85a12; } .wait { fill: #697386; }
  .transfer { fill: #d1342c; } .access { fill: #1d8a55; }
CSS

# One stretch of time, with a row for each track.
class Panel
  def initialize(timeline, times, top)
    @timeline = timeline
    @times = times
    @top = top
    @rows = timeline.slices.map(&:track).uniq
  end

  def bottom = @top + 44 + (@rows.size * ROW)

  def to_svg(title)
    arrows = @timeline.arrows.select { |from, to| @times.cover?(from.stop) && from.track != to.track }
    [text(8, @top + 14, title, 'title'), *ticks,
     *@rows.map { |track| text(8, y(track) + 14, track[/.*?(?=:| by|\z)/]) },
     *@timeline.slices.select { |slice| slice.stop > @times.begin }.map { |slice| box(slice) },
     *arrows.map { |from, to| arrow(from, to) }]
  end

  private

  def x(time) = (LEFT + ((WIDTH - LEFT - 24.0) * (time.clamp(@times) - @times.begin) / @times.size)).round(1)
  def y(track) = @top + 44 + (@rows.index(track) * ROW)

  def text(left, top, words, style = '')
    %(<text x="#{left}" y="#{top}" class="#{style}">#{CGI.escapeHTML(words)}</text>)
  end

  def ticks
    step = [1, 2, 5, 10].map { |digit| digit * (10**Math.log10(@times.size / 6).floor) }.find { _1 * 6 >= @times.size }
    (@times.begin.fdiv(step).ceil * step).step(@times.end, step).map do |time|
      %(<path class="grid" d="M#{x(time)} #{@top + 38}V#{bottom}"/>#{text(x(time) - 20, @top + 34, "#{time / 1e6} ms")})
    end
  end

  def box(slice)
    left = x(slice.start)
    width = [x(slice.stop) - left, 1.5].max.round(1)
    top = y(slice.track)
    name = slice.name.sub('kernel at ', '')
    label = text(left + 4, top + 14, name, 'name') if width > (name.size * 6) + 6
    %(<rect class="#{slice.kind}" x="#{left}" y="#{top}" width="#{width}" height="20"/>#{label})
  end

  def arrow(from, to)
    %(<path class="arrow" d="M#{x(from.stop)} #{y(from.track) + 10}L#{x(to.start)} #{y(to.track) + 10}"/>)
  end
end

timeline = Timeline.new(File.read(ARGV.fetch(0), encoding: 'UTF-8'))
last = timeline.slices.map(&:stop).max
whole = Panel.new(timeline, 0..last, 30)
close = Panel.new(timeline, timeline.of('build').last.stop..last, whole.bottom + 12)
height = close.bottom + 8
key = %w[kernel build wait transfer access].each_with_index.map do |kind, index|
  left = LEFT + (index * 90)
  %(<rect class="#{kind}" x="#{left}" y="8" width="12" height="12"/><text x="#{left + 17}" y="18">#{kind}</text>)
end
puts %(<svg xmlns="http://www.w3.org/2000/svg" width="#{WIDTH}" height="#{height}" viewBox="0 0 #{WIDTH} #{height}">),
     "<style>\n#{STYLE}</style>",
     '<marker id="head" markerWidth="8" markerHeight="8" refX="8" refY="4" orient="auto">',
     '<path d="M0 1L8 4L0 7z"/></marker>',
     %(<rect width="#{WIDTH}" height="#{height}"/>), key,
     whole.to_svg('The whole run'), close.to_svg('After the last build'), '</svg>'
