# frozen_string_literal: true

require_relative 'tokens'

module Evidence
  # Walks expressions by the precedence of their operators, and proposes their mutants to `sites`.
  class Expressions
    ASSIGNMENTS = ['', '+', '-', '*', '/', '%', '&', '|', '^', '<<', '>>'].map { |operator| "#{operator}=" }.freeze
    LEVELS = [%w[|], %w[^], %w[&], %w[== !=], %w[< <= > >=], %w[<=>], %w[<< >>], %w[+ -], %w[* / %]].freeze
    UNEVALUATED = %w[sizeof decltype alignof noexcept requires typeid offsetof ...].freeze
    OPPOSITES = { 'true' => 'false', 'false' => 'true', 'min' => 'max', 'max' => 'min' }.freeze

    # Such an expression cannot be written twice, since each lambda has a type of its own.
    def self.lambda_in?(nodes) = nodes.flat_map(&:tokens).drop(1).any? { |token| token.text == '{' && token.spaced? }

    # The block is given the body of each lambda.
    def initialize(sites, &walk_lambda)
      @sites = sites
      @walk_lambda = walk_lambda
    end

    # A chain of && is also made true by its operands' mutants, and a chain of || false.
    def condition(nodes)
      @sites.force(nodes, true) if chain_of(nodes) != '&&'
      @sites.force(nodes, false) if chain_of(nodes) != '||'
      walk(nodes, judged: true)
    end

    # One more turn would mostly be an overrun, which no test can be sure to see.
    def loop_condition(nodes)
      at = !chain_of(nodes) && operator_at(nodes)
      return unless at && nodes[at].text == '<'

      @sites.replace(nodes, "#{Tokens.spell(nodes.take(at))} + 1 < #{Tokens.spell(nodes.drop(at + 1))}", 'loop')
      walk(nodes.drop(at + 1))
    end

    # `judged`: the value as a whole has a mutant already.
    def walk(nodes, judged: false)
      nodes = nodes[...-1] if nodes.last&.text == '...'
      return if nodes.empty? || nodes.any? { |node| node.text == '...' }

      parts = Tokens.split(nodes, ',')
      return parts.each { |part| walk(part) } unless parts.one?

      at = nodes.index { |node| node.text == '?' || ASSIGNMENTS.include?(node.text) }
      at ? assignment_or_choice(nodes, at) : operation(nodes, judged)
    end

    private

    def chain_of(nodes)
      return if nodes.any? { |node| node.text == '?' }

      %w[|| &&].find { |operator| nodes.any? { |node| node.text == operator && node.spaced? } }
    end

    def assignment_or_choice(nodes, at)
      return walk(nodes.drop(at + 1)) unless nodes[at].text == '?'

      condition(nodes.take(at))
      depth = 0
      colon = (at...nodes.size).find { |index| (depth += { '?' => 1, ':' => -1 }.fetch(nodes[index].text, 0)).zero? }
      walk(nodes[(at + 1)...colon])
      walk(nodes.drop(colon + 1))
    end

    def operation(nodes, judged)
      if (operator = chain_of(nodes))
        Tokens.split(nodes, operator).each do |operand|
          @sites.force(operand, operator == '&&')
          walk(operand, judged: true)
        end
      elsif (at = operator_at(nodes))
        binary(nodes, at, judged)
      else
        operand(nodes, judged)
      end
    end

    def operator_at(nodes)
      LEVELS.each do |operators|
        at = (nodes.size - 2).downto(1).find do |index|
          node = nodes[index]
          node.is_a?(Token) && operators.include?(node.text) && node.spaced? && nodes[index + 1].spaced?
        end
        return at if at
      end
      nil
    end

    def binary(nodes, at, judged)
      left = nodes.take(at)
      right = nodes.drop(at + 1)
      covered = judged && %w[== !=].include?(nodes[at].text)
      @sites.swap(left, nodes[at].text, right) unless covered || Expressions.lambda_in?(nodes)
      walk(left)
      walk(right)
    end

    def operand(nodes, judged)
      return walk(nodes.first.nodes, judged: judged) if nodes.one? && nodes.first.text == '(' && !fold?(nodes.first)

      named(nodes) unless judged
      nodes.each_with_index do |node, index|
        next unless node.is_a?(Group) && node.text != '<' && !fold?(node)

        inside(node, nodes.take(index))
      end
    end

    def fold?(group) = group.nodes.each_with_index.any? { |node, at| node.text == '...' && (node.spaced? || at.zero?) }

    def inside(group, before)
      words = before.map(&:text)
      return if words.intersect?(UNEVALUATED)

      in_lambda_head = (words.first || group.text) == '[' && !words.include?('{')
      return walk(group.nodes) unless in_lambda_head

      @walk_lambda.call(group) if group.text == '{'
    end

    def named(nodes)
      case (text = Tokens.spell(nodes))
      when 'true', 'false' then @sites.replace(nodes, OPPOSITES[text], 'constant')
      when /\A(?:sycl::)?errc::\w+\z/
        @sites.replace(nodes, text.sub(/\w+\z/) { |code| code == 'runtime' ? 'invalid' : 'runtime' }, 'error code')
      when /\Astd::(?:min|max)\b.*\)\z/
        @sites.replace(nodes, text.sub(/min|max/, OPPOSITES), 'extreme') unless Expressions.lambda_in?(nodes)
      end
    end
  end
end
