# frozen_string_literal: true

require_relative 'family'

module Generator
  # Statements that change integers, aggregates and bytes.
  class Assignments < Family
    FORMS = { observation: [8], variable: [8], store: [12], update: [8], copy: [7, :aggregates],
              swap: [1, :aggregates], bytes: [6, :bytes], alignment: [5, :alignment] }.freeze

    def observation = observe(values.of(dice.pick(INTEGERS)))

    def variable
      target = scope.variable(GROUP)
      "#{target.text} = #{values(target.level).of(target.type)};" if target
    end

    def store
      target = scope.writable(&:integer?)
      target.type.write(target.text, values.of(target.type.base))
    end

    def update
      target = scope.writable { |type| type.integer? && !type.is_a?(Either) && type.base != BOOL }
      return unless target

      "#{target.text} #{dice.pick(%w[+= -= *= ^= |= &=])} #{values.of(target.type.base.wrapping, 1)};"
    end

    def copy
      target = scope.writable { |type| type.is_a?(Record) }
      "#{target.text} = #{value_of(target.type)};" if target
    end

    def swap
      first = scope.writable { |type| type.is_a?(Record) }
      "std::swap(#{first.text}, #{scope.writable { |type| type == first.type }.text});" if first
    end

    def bytes
      target = scope.writable { |type| plain_bytes?(type) }
      return unless target

      source = scope.readable { |type| plain_bytes?(type) }
      word = dice.pick(INTEGERS.select { |type| type.size <= target.type.size })
      dice.pick(["store(#{target.text}, #{values.of(U32, 0)}, #{values.of(word, 1)});",
                 "move_bytes(#{target.text}, #{source.text}, #{values.of(U32, 0)}, #{values.of(U32, 0)});",
                 "set_bytes(#{target.text}, #{values.of(U8, 0)}, #{values.of(U32, 0)});"])
    end

    def alignment
      object = scope.readable { |type| type.is_a?(Record) }
      observe("misalignment(&#{object.text}, alignof(#{object.type.name}) + zero)") if object
    end

    # An expression for a whole object: a copy, a choice of two, or a new value.
    def value_of(type)
      return values.of(type, 1) if type.is_a?(Scalar)

      first, second = Array.new(2) { scope.readable { |each| each == type } }
      return new_value(type) if !first || dice.chance?(25)

      dice.chance?(70) ? first.text : "((#{values.condition}) ? #{first.text} : #{second.text})"
    end

    private

    def plain_bytes?(type) = type.is_a?(ArrayOf) && type.plain_bytes?

    def new_value(type)
      "#{type.name}#{dice.chance?(25) ? '{}' : type.initializer(dice) { |scalar| values.of(scalar, 0) }}"
    end
  end
end
