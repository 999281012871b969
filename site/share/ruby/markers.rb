# frozen_string_literal: true

module Clausetrace
  # The attribute lines that declare clauses. Each is noted when the parser reads it, so one that
  # never becomes a clause is reported instead of lost.
  module Markers
    KEY = 'clausetrace-marker'
    ID = /\A[a-z0-9]+(?:-[a-z0-9]+)*\z/
    MAX_ID_LENGTH = 200
    LOOKALIKE = /^\s*\[(?:#[^\]\n]*\.\s?clause\b|\.clause\b)/
    NEAR_ROLE = /\A(?:clauses?|claus|cluase|caluse|clasue|clase|cause)\z/i

    Marker = Struct.new(:text, :origin, :used)

    @seen = {}

    class << self
      def note(line, origin, attributes)
        roles = attributes['role'].to_s.split
        if roles.include?('clause')
          attributes[KEY] = (@seen[origin] = Marker.new(line, origin)) if line.match?(/[."'= ]clause(?![\w-])/)
        elsif (role = roles.grep(NEAR_ROLE).first)
          Findings.add('malformed-marker', origin, "unknown role '#{role}'; did you mean 'clause'?")
        end
      end

      # Takes the marker of `node`, and returns it if the node is a well-formed clause.
      def claim(node, inside_clause)
        marker = node.attributes[KEY]
        marker.used = true
        problem = misplacement(node, inside_clause)
        return Findings.add('stray-marker', marker.origin, problem) if problem

        problem = id_problem(node, marker) || waiver_problem(node, marker)
        problem ? Findings.add('malformed-marker', marker.origin, problem) : marker
      end

      def report_unused
        @seen.each_value do |marker|
          next if marker.used

          Findings.add('stray-marker', marker.origin, "no paragraph or open block follows the marker #{marker.text}")
        end
        @seen.clear
      end

      private

      def misplacement(node, inside_clause)
        return "clause '#{node.id}' lies inside another clause" if inside_clause
        return if %i[paragraph open].include?(node.context)

        kind = { ulist: 'list', olist: 'list', dlist: 'description list' }.fetch(node.context, node.context)
        "the marker of '#{node.id}' attaches to this #{kind}; a clause is a paragraph or an open block (--)"
      end

      def id_problem(node, marker)
        return 'this clause has no id; write [#some-id.clause]' unless node.id

        written = marker.text[/#([^,\]%]*?)(?:\.undefined)?\.clause\b/, 1]
        id = written&.include?('.') ? written : node.id
        return "a clause id has at most #{MAX_ID_LENGTH} characters" if id.size > MAX_ID_LENGTH

        "the clause id '#{id}' is not lower-case words joined by hyphens" unless ID.match?(id)
      end

      def waiver_problem(node, marker)
        reason = node.attributes['waived']
        return unless reason ? reason.strip.empty? : marker.text.match?(/[.,%]\s*waived\s*[,\]]/)

        "the waiver of '#{node.id}' gives no reason; write waived=\"reason\""
      end
    end

    # Sees each attribute line that the parser accepts.
    module Parser
      def parse_block_metadata_line(reader, document, attributes, *)
        line = reader.peek_line
        return super unless line&.start_with?('[')

        origin = Origins.next_in(reader)
        super.tap { |accepted| Markers.note(line, origin, attributes) if accepted }
      end
    end

    Asciidoctor::Parser.singleton_class.prepend(Parser)
  end
end
