# frozen_string_literal: true

require_relative 'dice'
require_relative 'record'
require_relative 'shape'

module Generator
  # What a seed decides before any statement is written. Each kernel has only some of the features,
  # so that each feature is dense where it occurs, and one fault does not hide the others.
  class Plan
    # For each feature, the percentage of kernels that have it.
    LANGUAGE = { bit_fields: 50, packed: 35, alignment: 35, unions: 30, bytes: 30, aggregates: 65, pointers: 55,
                 switches: 45, gotos: 40, calls: 50, noinline: 50, divergence: 85, floats: 20 }.freeze
    FIRST_WITH_WHOLE_VECTORS = 1_000_000
    GROUPS = { barriers: 70, group_functions: 50, sub_groups: 45, sub_group_branches: 25 }.freeze
    # All that the host's lockstep pass can take.
    LOCKSTEP = { switches: 50, gotos: 40, calls: 30, floats: 40 }.freeze
    STYLES = { lockstep: 15, range: 35, nd_range: 50 }.freeze
    # Leaves room for the group functions within the 48 KiB that a GPU has.
    LOCAL_BYTES = 24 * 1024

    attr_reader :dice, :style, :features, :shape, :records, :cell, :column, :captured

    def initialize(seed)
      @dice = Dice.new(seed)
      @names = Hash.new(-1)
      @left = { statements: dice.within(8..24), group_calls: dice.within(1..4) }
      @style = dice.weighted(STYLES)
      @features = odds.select { |_, percent| dice.chance?(percent) }.keys
      @shape = style == :nd_range ? Shape.nd_range(dice) : Shape.range(dice, long_rows: style == :lockstep)
      @shape = shape.in_whole_vectors if seed >= FIRST_WITH_WHOLE_VECTORS
      choose_types
    end

    def with?(feature) = features.include?(feature)
    def sometimes?(feature, percent) = with?(feature) && dice.chance?(percent)
    def fresh(stem) = "#{stem}#{@names[stem] += 1}"

    # Budgets keep a kernel small enough to compile quickly and to read.
    def left?(budget) = @left[budget].positive?
    def spend(budget) = @left[budget] -= 1

    def alignment_for(natural, percent)
      sometimes?(:alignment, percent) ? [natural, dice.pick(Record::ALIGNMENTS)].max : natural
    end

    # A pointer to some part of a cell, so that private, local and global memory all have a target.
    def pointer_type = Pointer.new(dice.pick(cell.within.select(&:addressable?)), dice.chance?(75))

    private

    def odds = { lockstep: LOCKSTEP, range: LANGUAGE, nd_range: LANGUAGE.merge(GROUPS) }.fetch(style)

    def choose_types
      @records = []
      dice.within(1..3).times { records << Record.new(self, records) }
      @cell = records.reverse.find { |record| record.size * shape.group_size <= LOCAL_BYTES } || U64
      @column = dice.pick(INTEGERS)
      @captured = dice.pick(records)
    end
  end
end
