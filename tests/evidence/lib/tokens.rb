# frozen_string_literal: true

require 'strscan'

module Evidence
  # Input that the tool cannot use.
  class Error < StandardError; end

  # A token of C++. `spaced` tells whether space or a comment comes before it.
  # `definition` holds the tokens that follow a #define.
  Token = Struct.new(:text, :offset, :spaced, :definition) do
    def first = self
    def last = self
    def tokens = [self]
    def finish = offset + text.bytesize
    def spaced? = spaced
    def word? = text.match?(/\A[A-Za-z_]\w*\z/)
    def directive? = text.match?(/\A#\s*[a-z]/)
  end

  # Brackets and what they hold. Its text is the opening bracket.
  Group = Struct.new(:first, :nodes, :last) do # rubocop:disable Lint/StructNewOverride
    def text = first.text
    def tokens = [first, *nodes.flat_map(&:tokens), last]
    def spaced? = first.spaced?
    def word? = false
  end

  # Reads C++ as clang-format leaves it, where a binary operator has a space on each side and the
  # bracket of a template's arguments has none before it.
  module Tokens
    GAP = %r{(?:\s|\\\n|//[^\n]*|/\*.*?\*/)+}m
    DIRECTIVE = /#(?:\\\n|[^\n])*/
    TOKEN = %r{
      (?:u8|[uUL])?R"(\w*)\(.*?\)\1" | (?:u8|[uUL])?"(?:\\.|[^"\\])*" | (?:u8|[uUL])?'(?:\\.|[^'\\])+' |
      \.?\d(?:[eEpP][+-]|[\w.'])* | \w+ |
      <=> | ->\*? | \.\.\. | :: | \#\# | \+\+ | -- | && | \|\| | (?:<<|>>|[-+*/%&|^<>=!])=? | .
    }mx
    CLOSERS = { '(' => ')', '[' => ']', '{' => '}', '<' => '>' }.freeze

    module_function

    # Offsets are in bytes.
    def scan(text, start = 0, in_macro: false)
      scanner = StringScanner.new(text)
      tokens = []
      loop do
        spaced = !scanner.scan(GAP).nil?
        return tokens if scanner.eos?

        offset = start + scanner.pos
        directive = !in_macro && scanner.scan(DIRECTIVE)
        tokens << Token.new(directive || scanner.scan(TOKEN), offset, spaced, definition_of(directive, offset))
      end
    end

    def definition_of(directive, offset)
      head = directive && directive[/\A#\s*define/]
      scan(directive.delete_prefix(head), offset + head.size, in_macro: true) if head
    end

    # The tokens as a tree. A bracket that has no partner stays a token.
    def nest(tokens, templates: true)
      open = [Group.new(nil, [])]
      tokens.each do |token|
        next open << Group.new(token, []) if opens?(token, open.last.nodes.last, templates)

        pieces_of(token, open.last).each { |piece| place(piece, open) }
      end
      dissolve(open) while open.size > 1
      open.first.nodes
    end

    def opens?(token, before, templates)
      return CLOSERS.key?(token.text) unless token.text == '<'
      return false unless templates && before

      before.text == 'template' || (!token.spaced? && before.text != 'operator' && (before.word? || before.text == '['))
    end

    # `>>` may end two lists of template arguments.
    def pieces_of(token, group)
      return [token] unless token.text == '>>' && !token.spaced? && group.first&.text == '<'

      [Token.new('>', token.offset, false), Token.new('>', token.offset + 1, false)]
    end

    def place(token, open)
      dissolve(open) while open.last.first&.text == '<' && ')]};'.include?(token.text)
      closes = CLOSERS[open.last.first&.text] == token.text && !(token.text == '>' && token.spaced?)
      node = closes ? open.pop.tap { |group| group.last = token } : token
      open.last.nodes << node
    end

    def dissolve(open)
      group = open.pop
      open.last.nodes.push(group.first, *group.nodes)
    end

    # The nodes on one line, without comments.
    def spell(nodes) = nodes.flat_map(&:tokens).map { |token| token.spaced? ? " #{token.text}" : token.text }.join.strip

    # The runs of nodes between separators.
    def split(nodes, separator)
      nodes.each_with_object([[]]) { |node, runs| node.text == separator ? runs << [] : runs.last << node }
    end
  end
end
