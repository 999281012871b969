# frozen_string_literal: true

require_relative 'family'

module Generator
  # What the statements that a whole group must reach share.
  class Collective < Family
    def attempt(form)
      return unless plan.left?(:group_calls) && scope.level < ITEM
      # Most of the small budget is kept for loops and branches.
      return if scope.depth.zero? && dice.chance?(60)

      parts = super
      plan.spend(:group_calls) if parts
      parts
    end

    private

    # The level of the group that the statement is for, or nil if control flow here suits none.
    def level_for(work_group_feature)
      dice.pick([*(GROUP if scope.level == GROUP && plan.with?(work_group_feature)),
                 *(SUB_GROUP if plan.with?(:sub_groups))])
    end

    def group(level) = level == GROUP ? 'item.get_group()' : 'item.get_sub_group()'
    def size(level) = "#{group(level)}.get_local_linear_range()"
  end

  # Barriers, and the only statements in which a work-item reads what another has written.
  class Barriers < Collective
    FORMS = { lone: [6, :barriers], through_tile: [16, :barriers], visit: [14, :barriers] }.freeze

    def lone = barrier(level_for(:barriers))

    # One barrier is enough, since the two halves of the tile take turns.
    def through_tile
      return unless scope.memory && scope.level == GROUP

      count = plan.shape.group_size
      ["local.tile[half + local_id] = #{values.of(plan.column, 1)};", barrier(GROUP),
       keep("local.tile[half + #{neighbour}]"), "half = #{count} - half;"]
    end

    # Between the two barriers, no work-item writes to its cells.
    def visit
      level = level_for(:barriers)
      return unless scope.memory && level

      cell = Place.new('theirs', plan.cell, ITEM, false)
      reads = dice.several(1..2) { Statement.new(keep(scope.find([cell], ITEM, &:integer?).read)) }
      ['{', ["const u32 other = #{other_member(level)};", barrier(level), "const cell& theirs = #{their_cell};",
             *reads, barrier(level)], '}']
    end

    private

    def barrier(level) = level && "api::group_barrier(#{group(level)});"
    def neighbour = "(local_id + #{values(dice.pick([GROUP, ITEM])).of(U8, 0)}) % #{plan.shape.group_size}"

    def other_member(level)
      return neighbour if level == GROUP

      "api::select_from_group(#{group(level)}, u32(local_id), #{values.of(U32, 0)} % #{size(level)})"
    end

    def their_cell
      choices = ['local.cells[other]', 'in.cells[first_cell + other]']
      dice.pick([*choices, "(#{values.condition(0)}) ? #{choices.join(' : ')}"])
    end
  end
end
