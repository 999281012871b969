# frozen_string_literal: true

require_relative 'scope'

module Generator
  # What a work-item can ask about its place in the launch.
  module Queries
    RANGE = { 'get_id(%d)' => ITEM, 'get_range(%d)' => GROUP }.freeze
    ND_RANGE = { 'get_global_id(%d)' => ITEM, 'get_local_id(%d)' => ITEM, 'get_group(%d)' => GROUP,
                 'get_local_range(%d)' => GROUP, 'get_global_range(%d)' => GROUP }.freeze
    SUB_GROUPS = { 'get_local_linear_id()' => ITEM, 'get_group_linear_id()' => SUB_GROUP,
                   'get_local_linear_range()' => SUB_GROUP }.freeze

    # A few of them, as places.
    def self.some(plan)
      all = (plan.shape.groups? ? ND_RANGE : RANGE).map do |query, level|
        Place.value("item.#{format(query, plan.dice.below(plan.shape.dimensions))}", U64, level)
      end
      plan.dice.several(1..2) { plan.dice.pick(all) } + (plan.with?(:sub_groups) ? of_sub_group(plan.dice) : [])
    end

    def self.of_sub_group(dice)
      SUB_GROUPS.select { dice.chance?(65) }.map do |query, level|
        Place.value("item.get_sub_group().#{query}", U32, level)
      end
    end
  end
end
