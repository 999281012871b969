# frozen_string_literal: true

require_relative 'parsing'

# The declaration of a function, a constructor, an operator or a deduction guide, and the
# assertions that hold if it can be called as it is declared.
class Function
  SPECIFIERS = /\b(?:static|friend|explicit|constexpr|consteval|inline|virtual|extern)\b/

  attr_reader :constraint

  def initialize(text, scope, template_parameters)
    @scope = scope
    @template_parameters = template_parameters || []
    at = Declared.parameter_list(text)
    list, tail = Brackets.enclosed(text[at..])
    @parameters = Brackets.split(list).map { |parameter| Brackets.split(parameter, '=') }
    @deleted = tail.match?(/= ?delete\z/)
    tail, @constraint = tail.sub(/= ?(?:delete|default|0)\z/, '').split(/\brequires\b/, 2)
    @qualifiers, @trailing_result = tail.to_s.split('->', 2).then { |first, second| [first.to_s, second&.strip] }
    read_head(text[0...at].strip)
  end

  def assertions
    return ['std::is_destructible_v<Self>'] if @name.start_with?('~')

    required = @parameters.count { |_, default| !default }
    (required..@parameters.size).flat_map do |count|
      arguments = @parameters.first(count).map { |declaration, _| argument(declaration) }
      @deleted ? ["!requires { #{call(arguments)}; }"] : promises(arguments)
    end
  end

  private

  def read_head(head)
    @specifiers = head.scan(SPECIFIERS)
    result, @name = head.gsub(SPECIFIERS, '').strip.partition(/\boperator\b.*|~?\w+\z/)
    @result = @trailing_result || result.strip
    @conversion = @name.delete_prefix('operator').strip if @name.match?(/\Aoperator [\w:]/)
    @constructor = @scope.type && @name == @scope.class_name
  end

  def argument(declaration)
    return "PARAMETER(#{declaration})" unless declaration.include?('...') && !declaration.match?(/<.*\.\.\..*>/)

    "PARAMETER(#{declaration.sub(/\.\.\..*/, '')})..."
  end

  def object = "PARAMETER(#{@qualifiers[/\bconst\b/]} Self#{@qualifiers.include?('&&') ? '&&' : '&'})"

  def member? = @scope.type && !@specifiers.include?('friend')

  def promises(arguments)
    expression = call(arguments)
    [result_assertion(expression), implicit_assertion(arguments),
     ("noexcept(#{expression})" if @qualifiers.match?(/\bnoexcept\b(?! ?\()/))].compact
  end

  def result_assertion(expression)
    return "sample::valid<decltype(#{expression})>" if @result.empty? || @result.match?(/@|\bauto\b/)

    signature = "auto(#{@parameters.map(&:first).join(', ') if @result.include?('decltype')}) -> #{@result}"
    "sample::returns<decltype(#{expression}), #{signature}>"
  end

  def implicit_assertion(arguments)
    return unless @conversion || (@constructor && !arguments.empty?)

    source = @conversion ? object : "{#{arguments.join(', ')}}"
    "#{'!' if @specifiers.include?('explicit')}requires { sample::accept<#{@conversion || 'Self'}>(#{source}); }"
  end

  def call(arguments)
    return "static_cast<#{@conversion}>(#{object})" if @conversion
    return "Self(#{arguments.join(', ')})" if @constructor
    return operation(Regexp.last_match(1), [*(object if member?), *arguments]) if Declared::OPERATOR.match(@name)

    "#{callee}(#{arguments.join(', ')})"
  end

  def callee
    given = explicit_arguments
    name = given.empty? ? @name : "#{@name}<#{given.map(&:argument).join(', ')}>"
    return name if @specifiers.include?('friend')
    return @scope.qualified(name, template: !given.empty?) if !member? || @specifiers.include?('static')

    "#{object}.#{'template ' unless given.empty?}#{name}"
  end

  # The template parameters up to the last that is neither deduced nor left to its default.
  def explicit_arguments
    deducing = @parameters.map(&:first).join(', ').gsub(/\btypename [^,]*|\w+_t(<(?:[^<>]|\g<1>)*>)/, '')
    last = @template_parameters.rindex do |parameter|
      !deducing.match?(/\b#{parameter.name}\b/) && (!parameter.default || @scope.samples.key?(parameter.name))
    end
    last ? @template_parameters[0..last] : []
  end

  # Written as an expression, since a member and a friend serve a program alike.
  def operation(symbol, operands)
    first, *rest = operands
    case symbol
    when '()', '[]' then "#{first}#{symbol[0]}#{rest.join(', ')}#{symbol[1]}"
    when '->' then "#{first}.operator->()"
    when '++', '--' then rest.empty? ? "#{symbol}#{first}" : "#{first}#{symbol}"
    else rest.empty? ? "(#{symbol}#{first})" : "(#{first} #{symbol} #{rest.first})"
    end
  end
end
