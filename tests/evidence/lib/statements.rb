# frozen_string_literal: true

require_relative 'expressions'
require_relative 'functions'

module Evidence
  # Walks the statements of a function, and proposes their mutants to `sites`.
  class Statements
    COMPILE_TIME = %w[constexpr static_assert using typedef namespace enum struct class union asm __asm__].freeze
    DECLARING = %w[const static auto void thread_local typename unsigned signed volatile alignas decltype].freeze
    JUMPS = %w[break continue goto co_return].freeze
    NEVER_RETURNS = /raise\w*|abort|_?exit|terminate|rethrow_\w+|__builtin_(?:trap|unreachable)/
    ENDS_THE_FUNCTION = /\A(?:throw\b|(?:\w+::)*#{NEVER_RETURNS}\()/
    # Other macros may declare, or return.
    PLAIN_MACROS = %w[REFSYCL_CHECK REFSYCL_EXPECT].freeze

    def initialize(function, sites)
      @function = function
      @sites = sites
      @expressions = Expressions.new(sites) { |body| Statements.new(Function.new([], body), sites).walk }
    end

    def walk(block = @function.body)
      nodes = block.nodes.dup
      statement(nodes) until nodes.empty?
    end

    private

    # Takes one statement from the front of `nodes`. To delete all that an `if` guards is to make
    # its condition false, which is a mutant already.
    def statement(nodes, guarded: false)
      nodes.shift while attribute?(nodes.first)
      case nodes.first&.text
      when '{' then walk(nodes.shift)
      when 'if' then conditional(nodes)
      when 'for', 'while', 'switch' then loop_head(*nodes.shift(2))
      when 'do', 'try' then nodes.shift
      when 'catch' then nodes.shift(2)
      when 'case', 'default' then take_through(nodes, ':')
      else simple(take_through(nodes, ';'), guarded)
      end
    end

    def attribute?(node) = node&.text == '[' && node.nodes.first&.text == '['
    def take_through(nodes, text) = nodes.shift((nodes.index { |node| node.text == text } || nodes.size) + 1)

    def conditional(nodes)
      head = take_through(nodes, '(')
      *start, condition = Tokens.split(head.last.nodes, ';')
      unless head[1].text == 'constexpr'
        start.each { |part| declaration(part) }
        declares?(condition) ? declaration(condition) : @expressions.condition(condition)
      end
      statement(nodes, guarded: head[1].text != 'constexpr')
      return unless nodes.first&.text == 'else'

      nodes.shift
      statement(nodes)
    end

    def loop_head(keyword, group)
      parts = Tokens.split(group.nodes, ';')
      @expressions.loop_condition(parts[1]) if keyword.text == 'for' && parts.size == 3
    end

    def simple(nodes, guarded)
      return unless nodes.size > 1 && nodes.last.text == ';'

      words = nodes.map(&:text)
      return if words.take(3).intersect?(COMPILE_TIME) || JUMPS.include?(words.first)
      return result(nodes) if words.first == 'return'
      return declaration(nodes[...-1]) if declares?(nodes)

      @sites.delete(nodes) if !guarded && deletable?(nodes)
      @expressions.walk(nodes[...-1])
    end

    def deletable?(nodes)
      first = nodes.first.text
      return PLAIN_MACROS.include?(first) if first.match?(/\A[A-Z_]+\z/)

      text = Tokens.spell(nodes)
      text.match?(ENDS_THE_FUNCTION) ? @function.returns_nothing? : !text.start_with?('(void)', 'static_cast<void>')
    end

    def result(nodes)
      value = nodes[1...-1]
      changed = changeable?(value)
      @sites.change_result(nodes, value) if changed
      @expressions.walk(value, judged: changed)
    end

    def changeable?(value)
      @function.returns_value? && !@function.result.intersect?(@sites.reference_names) &&
        !Expressions.lambda_in?(value) && !Tokens.spell(value).match?(/\A(?:\{.*|\*this|(?:std::)?nullopt|nullptr|)\z/)
    end

    # A type's name and then another name.
    def declares?(nodes)
      return true if DECLARING.include?(nodes.first&.text)

      shape = nodes.map do |node|
        "#{' ' if node.spaced?}#{node.word? && !%w[delete throw].include?(node.text) ? 'w' : node.text}"
      end
      shape.join.match?(/\A ?(?:::)?w<?(?: ?::(?:w )?w<?)*[*&]* [*&]*w/)
    end

    def declaration(nodes)
      Tokens.split(nodes, ',').each do |declarator|
        value = declarator.drop_while { |node| node.text != '=' }.drop(1)
        value = declarator.last(1).select { |node| %w[( {].include?(node.text) } if value.empty?
        @expressions.walk(value)
      end
    end
  end
end
