# frozen_string_literal: true

module Clausetrace
  # Finds text that does not say, or is not traced as, what its author meant.
  class ProseLint
    CODE_SPAN = /`[^`]*`/
    LISTS = %i[ulist olist dlist].freeze

    def initialize(normative_words)
      @normative = /\b(?:#{Regexp.union(normative_words).source})\b/ unless normative_words.empty?
    end

    # Checks the text that belongs to `node` itself; `traced` says whether a clause holds it.
    def check(node, traced)
      passages(node).each do |owner, text|
        check_marker(owner, text)
        check_cpp(owner, text)
        check_normative(owner, text) unless traced
      end
      check_following_list(node) if node.is_a?(Asciidoctor::List)
    end

    # Notes a clause that is a paragraph, which a list may follow.
    def after_paragraph(node, origin)
      @last_paragraph = [node, origin]
    end

    private

    def passages(node)
      case node.context
      when *LISTS then node.items.flatten.compact.map { |item| [item, item.instance_variable_get(:@text).to_s] }
      when :table then plain_cells(node).map { |cell| [cell, cell.source] }
      else node.content_model == :simple && node.respond_to?(:source) ? [[node, node.source]] : []
      end
    end

    def plain_cells(table)
      table.rows.by_section.flat_map(&:last).flatten.reject { |cell| cell.inner_document || cell.style == :literal }
    end

    def check_marker(owner, text)
      return unless text.include?('clause') && (marker = text[Markers::LOOKALIKE]&.strip)

      origin = Clausetrace.origin_of(owner, marker)
      if owner.context == :table_cell
        Findings.add('stray-marker', origin, 'a marker in a plain table cell is only text; start the cell with a|')
      else
        Findings.add('malformed-marker', origin, "#{marker} is read as text; a marker is [#id.clause] alone on a line")
      end
    end

    def check_cpp(owner, text)
      return unless text.include?('C++') && text.scan(/(?<![\w+])C\+\+/).size > 1

      Findings.add('lost-text', Clausetrace.origin_of(owner, 'C++'), 'two bare C++ both render as C; write {cpp}')
    end

    def check_normative(owner, text)
      return unless @normative&.match?(text) && (word = text.gsub(CODE_SPAN, '')[@normative])
      return if Clausetrace.outward(owner) { |node| node.has_role?('informative') }

      Findings.add('untraced-rule', Clausetrace.origin_of(owner, word),
                   "'#{word}' outside any clause; mark the rule as a clause, or its block as [.informative]")
    end

    def check_following_list(list)
      paragraph, origin = @last_paragraph
      return unless paragraph&.parent.equal?(list.parent) && paragraph.source.end_with?(':')

      siblings = list.parent.blocks
      return unless siblings[siblings.index { |block| block.equal?(paragraph) } + 1].equal?(list)

      Findings.add('lost-text', origin,
                   "the list below is no part of clause '#{paragraph.id}'; put both in an open block (--)")
    end

    # Asciidoctor deletes comment lines from a table before it sees the listings in it.
    module TableComments
      def read_lines_until(options = {})
        return super unless options[:context] == :table

        in_listing = false
        super(options.merge(skip_line_comments: false)).reject do |line|
          in_listing = !in_listing if line.match?(/\A-{4,}\z/)
          next false unless line.start_with?('//') && !line.start_with?('///')

          Findings.add('lost-text', Origins[line], 'a table deletes this line of its listing; indent it') if in_listing
          true
        end
      end
    end

    Asciidoctor::Reader.prepend(TableComments)
  end
end
