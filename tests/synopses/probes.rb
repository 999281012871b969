#!/usr/bin/env ruby
# frozen_string_literal: true

# usage: probes.rb OUTPUT DOCUMENT...
# Writes C++ that compiles only if the headers have all that the documents' synopses declare. The
# compiler's errors name the lines of the documents. docs/specification.adoc describes a synopsis.

require 'asciidoctor'
require_relative 'lib/synopsis'

def located(file, line, code) = "#line #{line} #{file.dump}\n#{code}"

# A macro that is defined only in some cases says so in a comment, and is left to its clause's test.
def directive_check(directive)
  macro = directive[/\A#\s*define\s+(\w+)/, 1] unless directive.include?('// only ')
  macro ? "#ifndef #{macro}\n#error \"#{macro} is not defined\"\n#endif" : directive[/\A#\s*include\b.*/]
end

def probe_text(probe, name)
  raise probe if probe.is_a?(Exception)

  probe.to_cpp(name)
rescue ArgumentError => e
  "#error #{e.message.dump}"
end

output, *documents = ARGV
abort 'usage: probes.rb OUTPUT DOCUMENT...' if documents.empty?

classes = {}
directives = []
probes = documents.flat_map do |file|
  Asciidoctor.load_file(file, safe: :unsafe, sourcemap: true).find_by(role: 'synopsis').flat_map do |block|
    listing = Listing.new(block.source, block.lineno + 1)
    directives += listing.directives.map { |directive| located(file, directive.line, directive_check(directive.text)) }
    Synopsis.new(listing, block.attr('samples'), classes).probes.map { |line, probe| [file, line, probe] }
  rescue ArgumentError => e
    [[file, block.lineno, e]]
  end
end
checks = probes.map.with_index { |(file, line, probe), index| located(file, line, probe_text(probe, "probe_#{index}")) }
File.write(output, ['#include "synopses/samples.hpp"', *directives, *checks, ''].join("\n"))
