# frozen_string_literal: true

# Writes random kernels that have no undefined behaviour.
module Generator
  # What the types of generated code have in common. `size` is an upper bound.
  module Type
    def integer? = false
    def parts = []
    def alignment = size
    def declare(variable) = "#{name} #{variable}"

    # This type, and those of all that an object of it contains.
    def within = @within ||= [self, *parts.flat_map(&:within)].uniq

    # Whether generated code may point to such an object.
    def addressable? = true
  end

  # A type that is read and written as one integer, of the type `base`.
  module Leaf
    include Type

    def integer? = true
    def read(place) = place
    def write(place, value) = "#{place} = #{value};"
    def initializer(_dice) = yield(base)
    def visit(place, label) = write(place, "#{base.name}(each(\"#{label}\", u64(#{read(place)})))")
  end

  # An integer type, or bool.
  Scalar = Struct.new(:name, :bits, :signed) do
    include Leaf

    def base = self
    def size = (bits + 7) / 8

    # The unsigned type in which arithmetic on this one wraps round, with no promotion to int.
    def wrapping = bits == 64 ? U64 : U32
    def unsigned = INTEGERS.find { |type| type.bits == bits && !type.signed }
  end

  BOOL = Scalar.new('bool', 1, false)
  INTEGERS = [8, 16, 32, 64].flat_map do |bits|
    [Scalar.new("i#{bits}", bits, true), Scalar.new("u#{bits}", bits, false)]
  end.freeze
  I8, U8, I16, U16, I32, U32, I64, U64 = INTEGERS

  # An integer with no usable address: a bit-field of some width, a packed member, a query's result.
  Unaddressable = Struct.new(:base, :width) do
    include Leaf

    def size = base.size
    def addressable? = false
    def declare(variable) = [base.declare(variable), *width].join(' : ')
  end

  # The tagged union of support.hpp.
  Either = Struct.new(:single, :element) do
    include Leaf

    def name = "either<#{single.name}, #{element.name}>"
    def base = U64
    def alignment = [single.size, element.size].max
    def size = 4 * alignment
    def read(place) = "get(#{place})"
    def write(place, value) = "set(#{place}, #{value});"

    def initializer(dice)
      return "{false, {.single = #{yield single}}}" if dice.chance?(50)

      "{true, {.array = {#{yield element}, #{yield element}}}}"
    end
  end

  # An array. With a `subscript`, a format for the index, its elements lie among those of others.
  ArrayOf = Struct.new(:element, :extent, :subscript) do
    include Type

    def parts = [element]
    def size = extent * element.size
    def alignment = element.alignment
    def addressable? = false
    def declare(variable) = element.declare("#{variable}[#{extent}]")
    def at(place, index) = "#{place}[#{format(subscript || '%s', index)}]"

    # Whether its bytes may be read and written freely.
    def plain_bytes? = !subscript && INTEGERS.include?(element)

    def initializer(dice, &) = "{#{dice.several(1..extent) { element.initializer(dice, &) }.join(', ')}}"

    def visit(place, label)
      index = "i#{place.count('[')}"
      "for (int #{index} = 0; #{index} < #{extent}; ++#{index}) #{element.visit(at(place, index), label)}"
    end
  end

  # A pointer, which is never null and never dangles.
  Pointer = Struct.new(:target, :writable) do
    include Type

    def name = "#{'const ' unless writable}#{target.name}*"
    def size = 8
  end
end
