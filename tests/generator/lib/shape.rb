# frozen_string_literal: true

module Generator
  # The range or nd_range of a launch. Most sizes fill no whole vector or sub-group.
  class Shape
    GROUP_SIDES = [[1, 2, 3, 5, 7, 8, 13, 16, 17, 24, 31, 32, 33, 48, 64, 65, 100, 261],
                   [1, 2, 3, 4, 5, 7, 8, 11], [1, 2, 3, 4, 5]].freeze

    attr_reader :dimensions

    # With `long_rows`, each thread of the host gets enough neighbouring work-items to fill vectors.
    def self.range(dice, long_rows:)
      outer = dice.several(0..2) { dice.within(1..3) }
      new([*outer, long_rows ? dice.within(600..1500) / outer.reduce(1, :*) : dice.within(1..70)], nil)
    end

    def self.nd_range(dice)
      dimensions = dice.within(1..3)
      local = Array.new(dimensions) { dice.pick(GROUP_SIDES[dimensions - 1]) }
      new(local.map { |side| side * dice.within(1..(dimensions == 1 ? 3 : 2)) }, local)
    end

    def initialize(global, local)
      @dimensions = global.size
      @global = global
      @local = local
    end

    # The same launch, with the rows of its work-groups lengthened to a multiple of 8 work-items.
    def in_whole_vectors
      return self unless groups?

      width = (@local.last + 7) / 8 * 8
      width *= 2 if dimensions > 1 && @global.last > @local.last
      Shape.new([*@global[..-2], @global.last / @local.last * width], [*@local[..-2], width])
    end

    def groups? = !@local.nil?
    def group_size = groups? ? @local.reduce(:*) : 1
    def item_type = "api::#{'nd_' if groups?}item<#{dimensions}>"

    # The first members of a launch_shape.
    def to_s = "#{dimensions}, #{braced(@global)}, #{groups? ? braced(@local) : '{}'}"

    private

    def braced(sides) = "{#{[*sides, 1, 1].take(3).join(', ')}}"
  end
end
