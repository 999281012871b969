# frozen_string_literal: true

require_relative 'types'

module Generator
  # A random struct, which may contain the records that were made before it.
  class Record
    include Type

    ALIGNMENTS = [2, 4, 8, 16, 32, 64, 128, 256].freeze
    ELEMENT_BYTES = 256

    # `gap` is an unnamed bit-field that comes before the member.
    Member = Struct.new(:name, :type, :alignment, :gap) do
      def to_s = "#{gap}#{"alignas(#{alignment}) " if alignment > type.alignment}#{type.declare(name)};"
    end

    attr_reader :name, :members, :alignment, :size

    def initialize(plan, earlier)
      @plan = plan
      @dice = plan.dice
      @name = plan.fresh('record')
      @packed = plan.sometimes?(:packed, 45)
      @nested = earlier.select { |record| record.size <= ELEMENT_BYTES }
      @members = @dice.several(1..5) { |index| member("m#{index}") }
      @alignment = plan.alignment_for(members.map(&:alignment).max, 35)
      @size = round_up(members.reduce(0) { |at, each| after(at, each) }, alignment)
    end

    def parts = members.map(&:type)
    def visit(place, _label) = "visit(#{place}, each);"

    def initializer(dice, &)
      "{#{members.take(dice.within(1..members.size)).map { |each| each.type.initializer(dice, &) }.join(', ')}}"
    end

    def definition
      aligned = "alignas(#{alignment}) " if alignment > members.map(&:alignment).max
      ["struct #{'[[gnu::packed]] ' if @packed}#{aligned}#{name} {", members.map(&:to_s), '};']
    end

    # The function by which the checker fills and compares the fields.
    def visitor
      ["void visit(#{name}& value, const visitor& each) {",
       members.map { |each| each.type.visit("value.#{each.name}", "#{name}::#{each.name}") }, '}']
    end

    private

    def round_up(bytes, multiple) = (bytes + multiple - 1) / multiple * multiple
    def after(offset, member) = round_up(offset + (member.gap ? 16 : 0), member.alignment) + member.type.size

    def member(name)
      return bit_field(name) if @plan.sometimes?(:bit_fields, 55)

      type = element
      type = array_of(type) while type.size <= 64 && @dice.chance?(30)
      Member.new(name, type, @packed ? type.alignment : @plan.alignment_for(type.alignment, 10))
    end

    def array_of(type) = ArrayOf.new(type, @dice.within(1..(type.size <= 2 ? 11 : 3)))

    def bit_field(name)
      base = @dice.pick([BOOL, *INTEGERS, U32, U64])
      gap = "u32 : #{@dice.within((@packed ? 1 : 0)..9)}; " if @dice.chance?(10)
      Member.new(name, Unaddressable.new(base, @dice.within(1..base.bits)), base.size, gap)
    end

    def element
      scalar = @dice.pick([BOOL, *INTEGERS])
      return Unaddressable.new(scalar) if @packed
      return Either.new(@dice.pick(INTEGERS), @dice.pick(INTEGERS)) if @plan.sometimes?(:unions, 25)

      (@dice.pick(@nested) if @dice.chance?(40)) || scalar
    end
  end
end
