# frozen_string_literal: true

require_relative 'brackets'

module Clausetrace
  # The kind and the name of what a declaration declares.
  module Declared
    CLASS = /\A(class|struct|union) ([\w:]+) ?(<.*?>)? ?(?:final)? ?(?::(?!:)(.*))?\z/
    ENUMERATION = /\Aenum (?:class |struct )?(\w+) ?(?::([^{]*))?(?:\{(.*)\})?\z/
    OPERATOR = %r{\boperator\b ?(\(\)|\[\]|[-+*/%^&|~!=<>,]+)}
    ALIAS = /\A(?:using (?:[\w:]*::)?|typedef [^({]*\( ?\* ?|typedef .*\W(?=\w+\z))(\w+)/
    SIMPLE = { 'namespace' => /\A(?:inline )?namespace ([\w:]+)/, 'type' => ALIAS, 'concept' => /\Aconcept (\w+)/,
               'macro' => /\A# *define +(\w+)/, 'attribute' => /\A\[\[([\w:]+)/, 'enum' => ENUMERATION,
               'linkage' => /\Aextern "(C|C\+\+)"\z/ }.freeze

    module_function

    # `owner` is the name of the class around the declaration, or nil.
    def kind_and_name(declaration, owner)
      foreign = declaration.gsub(/".*?"|'.*?'/, '')[/\w*[^[:ascii:]][[:word:]]*/]
      raise ArgumentError, "'#{foreign}' is not ASCII, as the names in a synopsis must be" if foreign

      text = without_template_head(declaration)
      SIMPLE.each { |kind, pattern| return [kind, text[pattern, 1]] if pattern.match?(text) }
      return CLASS.match(text).captures.first(2) if CLASS.match?(text)

      at = parameter_list(text)
      at ? function(text, at, owner) : ['variable', object_name(text)]
    end

    # The offset of the list of parameters, or nil if `text` declares no function.
    def parameter_list(text)
      return Regexp.last_match.end(0) if OPERATOR.match(text)

      at = Brackets.find(text.gsub(/\bdecltype ?\(/) { |word| word.tr('(', '[') }, /\A[(={]\z/)
      at if at && text[at] == '('
    end

    def without_template_head(text)
      return text unless text.match?(/\Atemplate\b/)

      leading_constraint(Brackets.enclosed(text.delete_prefix('template')).last).last
    end

    # The constraint that `text` starts with, or nil, and the rest.
    def leading_constraint(text)
      return [nil, text] unless text.match?(/\Arequires\b/)

      name, rest = text.delete_prefix('requires').strip.partition(/\A[\w:]*/).drop(1)
      inside, after = Brackets.enclosed(rest)
      [name.empty? ? inside : "#{name}<#{inside}>", after]
    end

    def enumerators(text) = Brackets.split(text[ENUMERATION, 3].to_s).filter_map { |entry| entry[/\A\w+/] }

    def bases(text)
      Brackets.split(without_template_head(text)[CLASS, 4].to_s).filter_map { |base| base[/([\w:]+) ?(?:<.*)?\z/, 1] }
    end

    def function(text, at, owner)
      head = text[0...at].strip.sub(/\Aexplicit /, '')
      name = head[/\boperator\b.*|~?\w+\z/]&.sub(/\Aoperator (?!\w)/, 'operator')
      raise ArgumentError, "'#{text[0, 60]}' declares no name" unless name
      return ['guide', name] if !owner && head == name && text.include?('->')
      return ['friend', name] if head.match?(/\bfriend\b/)

      [{ owner => 'constructor', "~#{owner}" => 'destructor' }.fetch(name, 'function'), name]
    end

    def object_name(text)
      text[0...(Brackets.find(text, /\A[={\[]\z/) || text.size)].strip[/\W(\w+)(?:<[^<>]*(?:<.*>)?>)?\z/, 1] or
        raise ArgumentError, "'#{text[0, 60]}' is no declaration that a synopsis may hold"
    end
  end
end
