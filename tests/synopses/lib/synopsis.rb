# frozen_string_literal: true

require_relative 'function'
require_relative 'probe'
require_relative 'scope'

# Turns the declarations of one listing into probes.
class Synopsis
  # "A=x|y; B=z" as {"A" => ["x", "y"], "B" => ["z"]}.
  def self.samples(text)
    text.to_s.split(';').to_h do |binding|
      name, values = binding.split('=', 2)
      [name.strip, values.to_s.split('|', -1).map(&:strip).then { |list| list.empty? ? [''] : list }]
    end
  end

  # Pairs of a line and its probe, or the error that kept it from being made.
  attr_reader :probes

  # `classes` gathers the member names of each class, since several listings may show one class.
  def initialize(listing, samples, classes)
    @classes = classes
    @probes = []
    read(listing.declarations, Scope.outermost(Synopsis.samples(samples)))
  end

  private

  def read(declarations, scope)
    visible = true
    declarations.each do |declaration|
      next visible = declaration.text.start_with?('public') if declaration.label?

      @line = declaration.line
      samples = Synopsis.samples(declaration.head[%r{// *samples:(.*)}, 1])
      declare(declaration, scope.with(samples: scope.samples.merge(samples))) if visible
    rescue ArgumentError => e
      @probes << [declaration.line, e]
    end
  end

  def declare(declaration, outer)
    scope, parameters, text = outer.enter_template(declaration.text)
    case text
    when /\A(?:inline )?namespace (.*)/ then read(declaration.contents, scope.in_namespace(Regexp.last_match(1)))
    when Declared::CLASS then declare_class(Regexp.last_match, declaration.contents, scope, parameters)
    when /\Aconcept / then declare_object(text.sub('concept', 'bool'), scope, parameters)
    when Declared::ENUMERATION then declare_enumeration(*Regexp.last_match.captures, scope)
    when /\Ausing (\w+) ?=(.*)/ then declare_alias(*Regexp.last_match.captures, scope, parameters)
    when Declared.method(:parameter_list) then declare_function(text, scope, parameters)
    else declare_object(text, scope, parameters)
    end
  end

  def probe(scope, assertions) = @probes << [@line, Probe.new(scope, assertions.compact)]

  def specialization(name, parameters) = parameters ? "#{name}<#{parameters.map(&:argument).join(', ')}>" : name

  # A class that has samples is one with no public name, such as that of a swizzle.
  def type_name(name, scope, parameters)
    return name if scope.samples.key?(name) && !scope.type && !parameters

    "#{'typename ' if scope.type}#{scope.qualified(specialization(name, parameters), template: !parameters.nil?)}"
  end

  def note_type(name, scope, parameters)
    scope.names[name] = "typename #{scope.qualified(name, template: !parameters.nil?)}" if scope.type
  end

  def declare_class(head, members, scope, parameters)
    _, name, arguments, bases = head.captures
    note_type(name, scope, parameters)
    type = arguments ? scope.qualified(name + arguments) : type_name(name, scope, parameters)
    check_defaults(name, scope, parameters) unless arguments
    inner = scope.with(class_name: name, type: type.sub('Self', scope.type.to_s),
                       names: @classes[[*scope.namespace, name].join('::')] ||= {})
    bases = Brackets.split(bases.to_s).grep_v(/@/).map { |base| base.gsub(/\b(?:public|virtual) /, '') }
    probe(inner, [members ? 'sizeof(Self) > 0' : 'sample::valid<Self>',
                  *bases.map { |base| "std::is_base_of_v<#{base}, Self>" }])
    read(members, inner) if members
  end

  def check_defaults(name, scope, parameters)
    defaulted = [*parameters].select(&:default)
    return if defaulted.empty? || defaulted.any? { |parameter| parameter.default == '@' }

    short, full = [parameters - defaulted, parameters].map { |given| type_name(name, scope, given) }
    probe(scope.with(samples: scope.samples.except(*defaulted.map(&:name)), constraints: []),
          ["std::is_same_v<#{short}, #{full}>"])
  end

  def declare_enumeration(name, base, list, scope)
    note_type(name, scope, nil)
    type = type_name(name, scope, nil)
    values = Brackets.split(list.to_s).grep_v(/\A@/).map do |entry|
      enumerator, value = Brackets.split(entry, '=')
      next "sample::valid<decltype(#{type}::#{enumerator})>" if value.nil? || value == '@'

      "[] { using enum #{type}; return #{enumerator} == static_cast<#{type}>(#{value}); }()"
    end
    underlying = "std::is_same_v<std::underlying_type_t<#{type}>, #{base}>" if base && !base.include?('@')
    probe(scope, ["std::is_enum_v<#{type}>", underlying, *values])
  end

  def declare_alias(name, meaning, scope, parameters)
    type = type_name(name, scope, parameters)
    probe(scope, [meaning.include?('@') ? "sample::valid<#{type}>" : "std::is_same_v<#{type}, #{meaning}>"])
    check_defaults(name, scope, parameters)
    note_type(name, scope, parameters)
  end

  def declare_function(text, scope, parameters)
    function = Function.new(text, scope, parameters)
    probe(scope.constrained(function.constraint), function.assertions)
  end

  def declare_object(text, scope, parameters)
    at = Brackets.find(text, /\A[={]\z/) || text.size
    type, name = text[0...at].gsub(Function::SPECIFIERS, '').strip.partition(/\w+\z/)
    raise ArgumentError, "\"#{text}\" is no declaration that a synopsis may hold" if type.empty? || name.empty?

    object = scope.qualified(specialization(name, parameters), template: !parameters.nil?)
    scope.names[name] = scope.qualified(name) if scope.type && text.match?(/\bstatic\b/)
    probe(scope, object_assertions(object, type, text[at..].sub(/\A=|\A\{(.*)\}\z/, '\1').strip))
  end

  def object_assertions(object, type, value)
    [type.match?(/@|\bauto\b/) ? "sample::valid<decltype(#{object})>" : "sample::is_a<decltype(#{object}), #{type}>",
     ("#{object} == (#{value})" unless value.empty? || value.include?('@'))]
  end
end
