#!/usr/bin/env ruby
# frozen_string_literal: true

# usage: complete.rb DOXYGEN_XML_FOLDER DOCUMENT...
# Lists the public names of the headers that the API reference lacks, and fails if there are any.

require 'asciidoctor'
require 'rexml/document'
%w[origins findings api].each { |name| require_relative "../../site/share/ruby/#{name}" }

# The library's own; the hook that it finds by argument-dependent lookup; and what Doxygen misreads
# or every class has.
NOT_FOR_USERS = /\b(?:detail|impl)\b|::describe_native\z|::(?:explicit|~\w+|operator(?: .*|=|<=>))\z/

# Programs may call these, so the headers keep them, but no clause promises them.
UNPROMISED = %w[host_accessor::get_count host_accessor::get_size local_accessor::get_count local_accessor::get_size
                local_accessor::get_offset property_list::has_property property_list::get_property
                default_selector::operator() info::platform::profile].map { |name| "sycl::#{name}" }

# Of a class only the functions count, and not the queries of a descriptor: the rest may serve the library.
def names_in(compound)
  scope = compound.text('compoundname').sub(/<.*/, '')
  members = compound.get_elements('sectiondef/memberdef').select do |member|
    member['prot'] == 'public' &&
      (compound['kind'] == 'namespace' || (member['kind'] == 'function' && !scope.include?('::info::')))
  end
  [scope, *members.map { |member| "#{scope}::#{member.text('name')}" }]
end

def public_names(folder)
  Dir["#{folder}/{class,struct,namespace}sycl*.xml"].grep_v(/_1_1detail/).flat_map do |file|
    compound = REXML::Document.new(File.read(file)).root.elements['compounddef']
    %w[private protected].include?(compound['prot']) ? [] : names_in(compound)
  end
end

# A small class is shown whole, so its members have no entries of their own.
def shown_names(entry)
  whole = entry.class? ? entry.groups.flat_map(&:sources).join(' ').scan(/operator\(\)|\w+/) : []
  entry.qualified_names.flat_map { |name| [name, *whole.map { |member| "#{name}::#{member}" }] } +
    entry.members.values.flat_map { |member| shown_names(member) }
end

folder, *documents = ARGV
abort 'usage: complete.rb DOXYGEN_XML_FOLDER DOCUMENT...' if documents.empty?

synopses = documents.flat_map { |file| Asciidoctor.load_file(file, safe: :unsafe).find_by(role: 'synopsis') }
shown = Clausetrace::Catalogue.new(%w[sycl], synopses).entries.flat_map { |entry| shown_names(entry) }
names = public_names(folder).uniq.grep_v(NOT_FOR_USERS)
abort "#{folder} holds no public name" if names.empty?

missing = names - shown - UNPROMISED
abort "No synopsis has:\n  #{missing.sort.join("\n  ")}" unless missing.empty?
