#!/usr/bin/env ruby
# frozen_string_literal: true

# usage: complete.rb DOXYGEN_XML_FOLDER DOCUMENT...
# Lists the public classes and functions of the headers that no synopsis names, and fails if any.

require 'asciidoctor'
require 'rexml/document'
require 'set'
require_relative 'lib/parsing'

INTERNAL = /\b(?:detail|impl)\b/

# What the library itself calls, through argument-dependent lookup.
HOOKS = %w[describe_native].freeze

def words_of(declarations)
  declarations.flat_map { |declaration| declaration.text.scan(/\w+/) + words_of(declaration.contents || []) }
end

folder, *documents = ARGV
abort 'usage: complete.rb DOXYGEN_XML_FOLDER DOCUMENT...' if documents.empty?

blocks = documents.flat_map { |file| Asciidoctor.load_file(file, safe: :unsafe).find_by(role: 'synopsis') }
named = blocks.flat_map { |block| words_of(Listing.new(block.source, 1).declarations) }.to_set + HOOKS

index = REXML::Document.new(File.read("#{folder}/index.xml"))
classes = index.get_elements('*/compound[@kind="class" or @kind="struct"]').map { |entry| entry.text('name') }
classes -= classes.select { |name| classes.include?(name.rpartition('::').first) } # Nested ones are private.
functions = index.get_elements('*/compound[@kind="namespace"]/member[@kind="function"]').map do |entry|
  "#{entry.parent.text('name')}::#{entry.text('name')}"
end
public_names = (classes + functions).map { |name| name.sub(/<.*/, '') }.grep(/\Asycl::[\w:]+\z/).grep_v(INTERNAL)
abort "#{folder} holds no public name" if public_names.empty?

missing = public_names.uniq.reject { |name| named.include?(name[/\w+\z/]) }
abort "No synopsis has:\n  #{missing.sort.join("\n  ")}" unless missing.empty?
