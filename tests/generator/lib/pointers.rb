# frozen_string_literal: true

require_relative 'family'

module Generator
  # Statements on pointers, each of which may point to private, local, global or constant memory.
  class Pointers < Family
    FORMS = { retarget: [10, :pointers], compare: [2, :pointers], nullable: [2, :pointers],
              walk: [3, :pointers] }.freeze

    def retarget
      pointer = dice.pick(scope.pointers.select(&:writable))
      "#{pointer.text} = #{value_of(pointer.type)};" if pointer
    end

    def compare
      pointer = dice.pick(scope.pointers)
      observe("#{pointer.text} == #{value_of(pointer.type)}") if pointer
    end

    def nullable
      type = dice.pick(scope.pointers)&.type
      return unless type && plan.left?(:statements)

      pointer = Place.new(plan.fresh('maybe'), type, ITEM, false)
      ["if (#{type.name} #{pointer.text} = (#{values.condition}) ? #{value_of(type)} : nullptr) {",
       use(pointer), '}']
    end

    def walk
      array = scope.writable { |type| type.is_a?(ArrayOf) && !type.subscript && type.element.addressable? }
      return unless array

      cursor = Place.new(plan.fresh('cursor'), Pointer.new(array.type.element, true), ITEM, false)
      name = cursor.text
      ["for (auto *#{name} = #{array.text}, *#{name}_end = #{name} + #{array.type.extent}; " \
       "#{name} != #{name}_end; ++#{name}) {", use(cursor), '}']
    end

    # An expression of a pointer type. Nil if nothing in the scope is of the type that it points to.
    def value_of(type)
      first = address(type)
      first && dice.chance?(55) ? "((#{values.condition(0)}) ? #{first} : #{address(type)})" : first
    end

    private

    def address(type)
      place = scope.public_send(type.writable ? :writable : :readable) { |each| each == type.target }
      "&#{place.text}" if place
    end

    def use(pointer)
      place = scope.find([pointer.pointee], ITEM, &:integer?)
      change = place.type.write(place.text, values.of(place.type.base, 1)) if place.writable
      [observe(place.read), *change].map { |line| Statement.new(line) }
    end
  end
end
