#!/usr/bin/env ruby
# frozen_string_literal: true

# What `./run evidence` runs. The first argument is the program clausetrace.

require 'optparse'
require_relative 'lib/campaign'
require_relative 'lib/report'
require_relative 'lib/summary'

FOLDER = "#{Evidence::ROOT}/build-evidence".freeze
RECORD = 'results/mutants.tsv'

def clauses_of(clausetrace)
  model, messages, status = Open3.capture3(clausetrace, 'list', chdir: Evidence::ROOT)
  raise Evidence::Error, messages unless [0, 1].include?(status.exitstatus)

  JSON.parse(model)['clauses']
end

def record(clausetrace, campaign, verdicts, only)
  File.write(report = "#{FOLDER}/report.json", JSON.generate(Evidence::Report.new(verdicts, campaign.tests).to_h))
  Dir.mktmpdir do |tests|
    campaign.listings.each_with_index { |listing, index| File.write("#{tests}/#{index}.list.xml", listing) }
    system(clausetrace, 'record-mutants', '--mutants', report, '--results', tests, '--out', RECORD,
           *only.flat_map { |id| ['--clause', id] }, chdir: Evidence::ROOT) or exit 1
  end
end

options = { record: true }
reasons = {}
command_line = OptionParser.new do |parser|
  parser.banner = 'usage: ./run evidence [OPTION]... [CLAUSE | DOCUMENT]...'
  parser.on('--reuse', 'try only what has changed since the earlier runs on this machine')
  parser.on('--[no-]record', "write the result to #{RECORD}, as by default")
  parser.on('--equivalent ID=REASON', /\A(\h{8})=([^\t\n]+)\z/, 'mark a mutant, and try none') do |_, id, reason|
    reasons[id] = reason
  end
end

begin
  clausetrace, *names = command_line.parse(ARGV, into: options)
  workshop = Evidence::Workshop.new(FOLDER, clausetrace)
  if reasons.any?
    Evidence::Equivalents.add(reasons, Evidence::Campaign.new(workshop, []).mutants)
  else
    campaign = Evidence::Campaign.new(workshop, clauses_of(clausetrace))
    chosen = campaign.clauses_named(names)
    verdicts = campaign.run(chosen, reuse: options[:reuse])
    puts campaign.remarks, Evidence::Summary.lines(verdicts, chosen)
    record(clausetrace, campaign, verdicts, names.empty? ? [] : chosen) if options[:record]
    exit campaign.remarks.none?(/: error: /)
  end
rescue Evidence::Error, OptionParser::ParseError => e
  abort "error: #{e.message}"
end
