# frozen_string_literal: true

require_relative 'tokens'

module Evidence
  # A function's definition, or a lambda's.
  Function = Struct.new(:head, :body) do
    def constexpr? = head.any? { |node| %w[constexpr consteval].include?(node.text) }
    def returns_nothing? = result.include?('void') && !result.include?('*') && !Tokens.spell(head).include?('noreturn')

    # Whether any value of the result's type can be returned.
    def returns_value?
      !result.empty? && !returns_nothing? && result.none?(/\A(?:&&?|decltype|\w*reference\w*|target_t)\z/)
    end

    # The words around the function's name, among which is its result's type.
    def result
      words = head.map(&:text)
      before = words.take(Functions.parameters_at(head) || 0)
      before.pop if before[-2] == 'operator' && !before.last.match?(/\A\w/)
      before + words.drop_while { |text| text != '->' }
    end
  end

  # Finds the functions among declarations.
  module Functions
    SCOPES = %w[namespace class struct union].freeze
    NOT_BEFORE_PARAMETERS = %w[requires decltype alignas explicit noexcept __attribute__ REFSYCL_DIALECT && || !].freeze
    BEFORE_CONSTRAINT = %w[requires && || !].freeze

    module_function

    def each_in(nodes, &)
      head = []
      nodes.each_with_index do |node, index|
        next head = [] if node.text == ';' || starts_anew?(head, node)
        next head << node unless body?(node, head, nodes[index + 1])

        visit(head, node, &)
        head = []
      end
    end

    def visit(head, body, &)
      words = head.map(&:text)
      return if words.include?('enum')
      return each_in(body.nodes, &) if words.intersect?(SCOPES) || words.last == '"C"'

      yield Function.new(head, body) if parameters_at(head)
    end

    # After an access specifier, or a macro that stands for declarations.
    def starts_anew?(head, node)
      head.one? && head.first.text.match?(node.text == ':' ? /\A(?:public|private|protected)\z/ : /\AREFSYCL_/) &&
        %w[: (].include?(node.text)
    end

    # Other braces initialise a variable or a member, or hold requirements.
    def body?(node, head, following)
      return false unless node.is_a?(Group) && node.text == '{' && node.spaced?

      words = head.map(&:text)
      return words.intersect?(SCOPES) if following&.text == ';'

      words.last != 'requires' && !(words.last(2) == %w[requires (] && BEFORE_CONSTRAINT.include?(words[-3]))
    end

    def parameters_at(head)
      (1...head.size).find do |index|
        head[index].text == '(' &&
          (!NOT_BEFORE_PARAMETERS.include?(head[index - 1].text) || head[index - 2].text == 'operator')
      end
    end
  end
end
