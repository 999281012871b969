# frozen_string_literal: true

# A C++ function template that makes assertions about one declaration, and its instances: one for
# each combination of samples.
class Probe
  def initialize(scope, assertions)
    @scope = scope
    @assertions = assertions
  end

  def to_cpp(name)
    instances = combinations.map { |values| "#{name}<#{['void', *values].reject(&:empty?).join(', ')}>()" }
    namespace = @scope.namespace.first == 'sycl' ? @scope.namespace.join('::') : 'sycl'
    "namespace #{namespace} { template <#{['typename Late', *parameters.map(&:declaration)].join(', ')}> " \
      "constexpr bool #{name}() { #{body} } " \
      "static_assert(sample::any({#{instances.join(', ')}}), \"no sample meets the constraint\"); }"
  end

  private

  def body
    @body ||= begin
      checks = @assertions.map { |assertion| "static_assert(#{@scope.resolve(assertion)});" }.join(' ')
      guarded = @scope.constraints.reverse.reduce("#{checks} return true;") do |inner, constraint|
        "if constexpr (sample::late_value<Late, (#{@scope.resolve(constraint)})>) { #{inner} }"
      end
      "#{"using Self = sample::late<Late, #{@scope.type}>;" if @scope.type} #{guarded} return false;"
    end
  end

  # Those of the declaration, then the placeholders that it mentions. A pack has to come last.
  def parameters
    @parameters ||= begin
      declared = @scope.parameters.reject { |parameter| parameter.default == '@' && !mentions?(parameter.name) }
      placeholders = (@scope.samples.keys - @scope.parameters.map(&:name)).select { |name| mentions?(name) }
      (declared + placeholders.map { |name| TemplateParameter.new("typename #{name}") })
        .partition { |parameter| !parameter.pack? }.flatten
    end
  end

  def mentions?(name) = body.match?(/(?<![\w:])#{name}\b/)

  def combinations
    parameters.reduce([{}]) do |partial, parameter|
      values = @scope.samples[parameter.name] || [parameter.default].compact
      raise ArgumentError, "#{parameter.name} has no sample" if values.empty?

      partial.product(values).map { |known, value| known.merge(parameter.name => substitute(value, known)) }
    end.map(&:values)
  end

  def substitute(value, known) = value.gsub(/(?<![\w:])\w+/) { |word| known.fetch(word, word) }
end
