# frozen_string_literal: true

require 'set'
%w[catalogue addresses names code descriptions].each { |name| require_relative "api/#{name}" }

module Clausetrace
  # The API reference that the synopses make: its entries, and the links that lead to them.
  class Api
    LANGUAGES = %w[c cpp c++].freeze

    def self.synopsis?(block) = block.has_role?('synopsis') && LANGUAGES.include?(block.attr('language'))

    def initialize(documents, run, namespace)
      @run = run
      @outline = run.outline
      @outermost = namespace.split('::').reject(&:empty?)
      synopses = documents.flat_map { |document| document.find_by(context: :listing) }
                          .select { |block| Api.synopsis?(block) }
      @entries = Catalogue.new(@outermost, synopses).entries.flat_map { |entry| [entry, *entry.members.values] }
      Addresses.assign(@entries)
      @names = Names.new(@entries, @outermost)
      @code = Code.new(@names)
      index_entries
    end

    # The content of a synopsis on its page.
    def synopsis(block) = @code.synopsis(block.lines, @outermost, @declared.fetch(block, {}))

    # Links the names in the clauses and in the pages, which must have been converted.
    def link(clauses)
      clauses.each { |clause| clause[:html] = link_clause(clause) }
      @outline.pages.each do |page|
        unlinked = Clausetrace.unlinked_words(page.node)
        next if unlinked.include?('*')

        page.html = @names.link_prose(page.html.to_s, classes: [@classes_on[page.index]], variables: unlinked)
      end
    end

    def describe(clauses)
      descriptions = Descriptions.new(@names, @code, @run, clauses.to_set { |clause| clause[:id] })
      @entries.map { |entry| descriptions.of(entry) }
    end

    private

    def link_clause(clause)
      citing = @citing[clause[:id]]
      classes = [citing.map(&:page_owner), @classes_on[clause[:page]]]
      @names.link_prose(clause[:html], citing: citing, classes: classes) { |entry| entry.mentions << clause[:id] }
    end

    def index_entries
      @citing, @classes_on = [Array, Set].map { |kind| Hash.new { |all, key| all[key] = kind.new } }
      @declared = {}.compare_by_identity
      @entries.each do |entry|
        entry.clauses.each { |id| @citing[id] << entry }
        entry.groups.each do |group|
          @classes_on[@outline.page_of(group.block).index] << entry.page_owner
          group.lines.each { |line| ((@declared[group.block] ||= {})[line] ||= []) << entry }
        end
      end
    end
  end
end
