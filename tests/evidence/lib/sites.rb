# frozen_string_literal: true

require_relative 'mutant'
require_relative 'tokens'

module Evidence
  # Collects the mutants of one file, and the text around its tokens that switches each of them on.
  class Sites
    COMPARISONS = { '<' => '<=', '<=' => '<', '>' => '>=', '>=' => '>', '==' => '!=', '!=' => '==' }.freeze
    # The other operator, and the function of switch.hpp that applies it.
    ARITHMETIC = { '+' => %w[- subtract], '-' => %w[+ add], '*' => %w[+ add_factors], '/' => %w[* multiply],
                   '%' => %w[/ divide], '&' => %w[| unite], '|' => %w[& intersect] }.freeze
    DESCRIPTIONS = {
      'condition' => 'A condition is fixed.', 'boundary' => 'A boundary moves by one.',
      'equality' => 'A comparison is reversed.', 'arithmetic' => 'An operator is exchanged.',
      'statement' => 'A statement is deleted.', 'loop' => 'A loop ends one turn early.',
      'constant' => 'A truth value is reversed.', 'error code' => 'An error has another code.',
      'extreme' => 'The minimum and the maximum are exchanged.',
      'result' => 'A function returns the opposite, the next value, or an empty object.'
    }.freeze

    attr_reader :mutants

    def initialize(file, text)
      @file = file
      @text = text
      @mutants = []
      @before = Hash.new { |texts, offset| texts[offset] = +'' }
      @after = Hash.new { |texts, offset| texts[offset] = +'' }
      @seen = Hash.new(0)
    end

    # The mutants that follow lie in this function.
    def enter(function)
      @head = Tokens.spell(function.head).delete(' ')
      @surroundings = Evidence.digest(@head, *function.body.tokens.map(&:text))
      @patchable = function.constexpr? && @file.start_with?('reference/include/')
    end

    # The aliases of this file that may stand for a reference.
    def reference_names = @reference_names ||= @text.scan(/\busing (\w+) =[^;]*(?:&[,>;]|\breference\b)/).flatten

    # A token's text, with the switches that begin and end at it.
    def around(token) = "#{@before.fetch(token.offset, '')}#{token.text}#{@after.fetch(token.finish, '')}"

    def force(nodes, value)
      switch = add(nodes, value.to_s, 'condition')
      wrap(nodes, value ? "(#{switch} || (" : "(!#{switch} && (", '))')
    end

    def replace(nodes, text, kind, compiled = text)
      wrap(nodes, "(#{add(nodes, text, kind)} ? (#{compiled}) : (", '))')
    end

    def delete(nodes) = wrap(nodes, "{ if (!#{add(nodes, ';', 'statement')}) ", ' }')

    def change_result(statement, value)
      text = Tokens.spell(value)
      switch = add(value, "other_than(#{text})", 'result')
      wrap(statement, "{ if (#{switch} && ::refsycl_mutant::can_change<decltype((#{text}))>()) " \
                      "return ::refsycl_mutant::other_than((#{text})); ", ' }')
    end

    def swap(left, operator, right)
      operands = [left, right].map { |nodes| Tokens.spell(nodes) }
      compare(left + right, operands, operator) if COMPARISONS.key?(operator)
      compute(left + right, operands, operator) if ARITHMETIC.key?(operator)
    end

    private

    def compare(nodes, operands, operator)
      # A program's own type may have `<` and no other comparison.
      return if operator == '<' && operands.all? { |name| @head.include?("constT&#{name}") }

      replace(nodes, operands.join(" #{COMPARISONS[operator]} "), operator.match?(/[<>]/) ? 'boundary' : 'equality')
    end

    def compute(nodes, operands, operator)
      return if nodes.any? { |node| node.text.match?(/\A["']/) }

      other, function = ARITHMETIC[operator]
      text = operands.join(" #{other} ")
      replace(nodes, %w[* & |].include?(operator) ? "(#{text})" : text, 'arithmetic',
              "::refsycl_mutant::#{function}(#{operands.join(', ')})")
    end

    # Returns the expression that is true while the mutant is on.
    def add(nodes, replacement, kind)
      from = nodes.first.first.offset
      to = nodes.last.last.finish
      original = @text.byteslice(from...to)
      identity = [@file, @head, Tokens.spell(nodes).delete(' \\'), replacement.delete(' ')]
      id = Evidence.digest(*identity, @seen[identity] += 1)
      @mutants << Mutant.new(id: id, file: @file, text: @text, from: from, to: to, original: original, kind: kind,
                             replacement: replacement, description: DESCRIPTIONS.fetch(kind), switched: true,
                             surroundings: @surroundings, patched: @patchable)
      "::refsycl_mutant::is_on(0x#{id}u)"
    end

    def wrap(nodes, before, after)
      @before[nodes.first.first.offset] << before
      @after[nodes.last.last.finish].prepend(after)
    end
  end
end
