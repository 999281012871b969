# frozen_string_literal: true

module Clausetrace
  # Turns the comments of entries into HTML, and reports what they lack.
  class Descriptions
    FIRST_SENTENCE = /.*?(?:\.(?=\s+[A-Z`])|\n\n|\z)/m
    CODE_SPAN = /`\+([^`+][^`]*)\+`|`([^`]+)`/

    def initialize(names, code, run, clause_ids)
      @names = names
      @code = code
      @run = run
      @clause_ids = clause_ids
      @remarked = Set.new
    end

    def of(entry)
      entry.groups.each { |group| check(entry, group) }
      groups = entry.groups.map { |group| describe_group(entry, group) }
      summary = first_sentence(entry.groups.first)
      { name: entry.title, scope: entry.scope.join('::'), kind: entry.kind, page: entry.path, anchor: entry.anchor.to_s,
        header: entry.header.to_s, summary: Wording.of(summary), summary_html: summary, groups: groups,
        mentions: entry.mentions.uniq,
        clauses: groups.flat_map { |group| group[:clauses] }.uniq,
        examples: entry.groups.flat_map { |group| group.comment.examples }.uniq }
    end

    private

    def first_sentence(group)
      group ? inline(group.comment.text[FIRST_SENTENCE], group.block).gsub(%r{</?a\b.*?>}, '') : ''
    end

    def describe_group(entry, group)
      comment = group.comment.followed_by(remark(entry, group), "\n\n")
      { signatures: group.sources.map { |source| @code.signature(source, entry) }, notes: group.notes,
        html: comment.text.split(/\n\s*\n/).map { |paragraph| "<p>#{prose(paragraph, entry, group)}</p>" }.join,
        throws: comment.throws.map { |text| prose(text, entry, group) },
        clauses: comment.clauses.select { |id| @clause_ids.include?(id) },
        topic: @run.outline.page_of(group.block).index }
    end

    # A page has the preamble of a listing where that listing first adds to it, and again for each
    # member that uses a placeholder which it explains, other than a parameter of the member's class.
    def remark(entry, group)
      placeholders = group.remark.text.scan(/`([A-Z]\w*)`/).flatten
      placeholders -= entry.owner.groups.flat_map(&:sources).join(' ').scan(/\w+/) if entry.owner
      needed = placeholders.intersection(group.sources.join(' ').scan(/\w+/)).any?
      keys = [entry.path, *([entry] if needed)].map { |place| [place, group.block.object_id] }
      entry.kind != 'enumerator' && keys.filter_map { |key| @remarked.add?(key) }.any? ? group.remark : Comment.new('')
    end

    def prose(text, entry, group)
      parameters = group.sources.join(' ').scan(/[\w>&*.] (\w+)(?= ?[,)=;])/).flatten
      @names.link_prose(inline(text, group.block), classes: [[entry.page_owner]], except: entry, variables: parameters)
    end

    # Code is kept from AsciiDoc's own rules, which would eat the pluses of `a + b` and `++i`.
    def inline(text, block)
      spans = []
      marked = text.gsub(CODE_SPAN) do
        spans << CGI.escapeHTML(block.sub_attributes(Regexp.last_match(1) || Regexp.last_match(2)))
        "\u0001#{spans.size - 1}\u0001"
      end
      block.apply_subs(marked).gsub(/\u0001(\d+)\u0001/) { "<code>#{spans[Regexp.last_match(1).to_i]}</code>" }
    end

    def check(entry, group)
      origin = Origins.of_line(group.block, group.lines.first)
      report = ->(rule, problem) { Findings.add(rule, origin, "'#{entry.title}' #{problem}") }
      cited = group.comment.clauses | group.remark.clauses
      cited.each do |id|
        report['broken-reference', "cites '#{id}', which is no clause"] unless @clause_ids.include?(id)
      end
      group.comment.examples.each do |id|
        report['broken-reference', "has the example '#{id}', but there is no such program"] unless @run.example?(id)
      end
      report['undescribed-name', 'has no description'] if group.comment.text.empty?
      report['undescribed-name', 'cites no clause'] if cited.empty? && !%w[enumerator namespace].include?(entry.kind)
    end
  end
end
