#!/usr/bin/env ruby
# frozen_string_literal: true

# usage: fuzz.rb BUILD_DIR [FIRST [COUNT]] [OPTION]...
# Generates, builds and judges the kernels of many seeds. See docs/generator.adoc.

require 'optparse'
require_relative 'fuzz/campaign'

KERNELS_IN_A_FILE = 25

options = { on: [*Fuzz::Judges::TARGETS, 'spirv-val'] }
parser = OptionParser.new('usage: ./run fuzz [FIRST [COUNT]] [OPTION]...')
parser.on('--on LIST', Array, "the judges, of #{Fuzz::Judges::NAMES.join(', ')}")
parser.on('--seeds LIST', Array, 'these seeds, in place of FIRST and COUNT')
parser.on('--reduce', 'shrink each kernel that fails')
begin
  build, first, count, *rest = parser.parse(ARGV, into: options)
rescue OptionParser::ParseError => e
  abort "#{e.message}\n#{parser}"
end
numbers = [*first, *count, *options[:seeds]]
abort parser.to_s unless build && rest.empty? && numbers.all?(/\A\d{1,18}\z/)
abort parser.to_s if options[:on].empty? || (options[:on] - Fuzz::Judges::NAMES).any?

build = File.expand_path(build)
seeds = options[:seeds]&.map(&:to_i)&.uniq || Array.new((count || 100).to_i) { |index| (first || 1).to_i + index }
abort 'there are no seeds to try' if seeds.empty?
campaign = Fuzz::Campaign.new(build, options[:on].uniq)
$stdout.sync = true

verdicts = seeds.each_slice(KERNELS_IN_A_FILE).flat_map do |some|
  folder = "#{build}/fuzz/#{some.first}"
  found = campaign.try(some.map { |seed| Generator::RandomKernel.new(seed) }, folder)
  found.reject(&:ok?).each { |each| puts "seed #{each.seed} on #{each.judge}: #{each.text}" }
  puts "#{some.first} to #{some.last}: #{found.count(&:ok?)} of #{found.size} verdicts are ok"
  FileUtils.rm_rf(folder) if found.all?(&:ok?) && some.size < seeds.size
  found
end
verdicts.group_by(&:judge).each { |judge, all| puts "#{judge}: #{all.count(&:ok?)} of #{all.size} kernels pass" }

faults = verdicts.reject(&:ok?).uniq(&:seed)
puts "To repeat the first fault: ./run fuzz #{faults.first.seed} 1 --on #{faults.first.judge}" if faults.any?
faults.each do |fault|
  break unless options[:reduce]

  folder = "#{build}/fuzz/#{fault.seed}-reduced"
  one_judge = Fuzz::Campaign.new(build, [fault.judge])
  reduced = one_judge.reduce(Generator::RandomKernel.new(fault.seed), fault, folder)
  puts reduced.source, "#{one_judge.try([reduced], folder).first.text}\nThe sources and the program are in #{folder}"
end
exit faults.empty?
