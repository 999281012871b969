# frozen_string_literal: true

require_relative 'parsing'

# One parameter of a template. `declaration` has no default.
TemplateParameter = Struct.new(:declaration, :default) do
  def self.parse(text)
    at = Brackets.find(text, '=')
    at ? new(text[0...at].strip, text[at + 1..].strip) : new(text, nil)
  end

  def name = declaration[/\w+\z/]
  def pack? = declaration.include?('...')
  def argument = pack? ? "#{name}..." : name
end

# What surrounds a declaration: its namespace and class, their template parameters, constraints and
# samples, and the names of the class's members, each with its spelling outside the class.
Scope = Struct.new(:namespace, :class_name, :type, :parameters, :constraints, :samples, :names, keyword_init: true) do
  def self.outermost(samples) = new(namespace: %w[sycl], parameters: [], constraints: [], samples: samples, names: {})

  def with(**changes) = self.class.new(**to_h, **changes)

  def constrained(constraint) = with(constraints: constraints + [*constraint])

  def in_namespace(name)
    names = name.split('::')
    with(namespace: %w[std sycl].include?(names.first) ? names : namespace + names)
  end

  # Takes the template head off `text`. Returns the scope within it, its parameters, and the rest.
  def enter_template(text)
    return [self, nil, text] unless text.match?(/\Atemplate\b/)

    head, rest = Brackets.enclosed(text.delete_prefix('template'))
    own = Brackets.split(head).map { |parameter| TemplateParameter.parse(parameter) }
    constraint, rest = Declared.leading_constraint(rest)
    [with(parameters: parameters + own).constrained(constraint), own, rest]
  end

  # The name of a member of this scope, from outside.
  def qualified(name, template: false)
    return "::#{namespace.join('::')}::#{name}" unless type

    "Self::#{'template ' if template}#{name}"
  end

  # Spells out the names that only code inside the class could use.
  def resolve(code)
    return code unless type

    code.gsub(/(?<![\w:.])(?<!::template )(?:typename )?(\w+)(?![\w(])( ?<)?/) do |text|
      name, angle = Regexp.last_match.captures
      next "Self#{angle}" if name == class_name && !angle

      names.key?(name) && parameters.none? { |parameter| parameter.name == name } ? "#{names[name]}#{angle}" : text
    end
  end
end
