#!/usr/bin/env ruby
# frozen_string_literal: true

# usage: follow.rb BUILD_DIR PREFIX PAGE
# Follows a page of the manual as a reader would, against the installation in PREFIX: saves each
# listing that has file=NAME, and runs each transcript. Writes what the commands printed to
# BUILD_DIR/results/examples/ID.txt. Exits with 77 if this machine could not run them all.
#
# A transcript's lines of output must be among those printed. Its attributes are:
#   status=N       the last command exits with N; the others always exit with 0
#   target=NAME    the driver of this target is visible
#   needs=PROGRAM  a program that a machine may lack

require 'asciidoctor'
require_relative 'reader'

Transcript = Clausetrace::Transcript

def listings_of(page)
  Asciidoctor::LoggerManager.logger = logger = Asciidoctor::MemoryLogger.new
  listings = Asciidoctor.load_file(page, safe: :unsafe).find_by(context: :listing)
  error = logger.messages.find { |entry| entry[:severity] == :ERROR }
  abort "#{page}: #{error[:message].inspect}" if error
  listings
end

# Returns whether this machine could run it.
def run_transcript(reader, listing, file)
  steps = Transcript.written(listing.lines)
  abort "A transcript needs an id, and starts with a command: #{listing.lines.first}" if !listing.id || steps.empty?
  target = listing.attributes.fetch('target', 'host')
  if (lack = reader.lack(target, listing.attributes['needs']))
    puts "Not run: #{listing.id}: #{lack}"
    return false
  end
  status = Integer(listing.attributes.fetch('status', 0))
  File.open(file, 'w') { |record| reader.follow(steps, target: target, status: status) { |lines| record.puts(lines) } }
  true
end

def save_listing(reader, listing)
  name = listing.attributes['file']
  abort "The title of the listing does not tell the reader to call it #{name}" unless listing.title&.include?(name)
  reader.save(name, "#{listing.source}\n")
end

abort 'usage: follow.rb BUILD_DIR PREFIX PAGE' unless ARGV.size == 3
build, prefix, page = ARGV.map { |path| File.realpath(path) }
outputs = File.join(build, 'results/examples')
FileUtils.mkdir_p(outputs)

listings = listings_of(page)
files = listings.select { |listing| listing.has_role?(Transcript::ROLE) }
                .to_h { |listing| [listing, File.join(outputs, "#{listing.id}.txt")] }
abort "#{page} has no transcript" if files.empty?
FileUtils.rm_f(files.values)

Reader.in_empty_folder(build, prefix) do |reader|
  ran = listings.map do |listing|
    save_listing(reader, listing) if listing.attributes.key?('file')
    !files.key?(listing) || run_transcript(reader, listing, files[listing])
  end
  exit Reader::ABSENT unless ran.all?
end
