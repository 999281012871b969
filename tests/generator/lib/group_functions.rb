# frozen_string_literal: true

require_relative 'assignments'
require_relative 'barriers'

module Generator
  # Calls of the group functions and algorithms, on work-groups and on sub-groups.
  class GroupFunctions < Collective
    FORMS = { broadcast: [8], fold: [20], vote: [6], joint: [2], select: [6, :sub_groups],
              shift: [8, :sub_groups] }.freeze
    LARGEST_RECORD = 64

    def attempt(form)
      return unless plan.shape.groups?

      @level = %i[select shift].include?(form) ? SUB_GROUP : level_for(:group_functions)
      super if @level
    end

    def broadcast
      source = "#{uniform(U32)} % #{size(@level)}" if dice.chance?(75)
      move(@level) { |value| call('group_broadcast', value, *source) }
    end

    def select = move(ITEM) { |value| call('select_from_group', value, "#{values.of(U32, 1)} % #{size(@level)}") }

    # The result is unspecified if the source lies outside the sub-group, and is then not used.
    def shift
      function, operator = dice.pick([%w[shift_group_left +], %w[shift_group_right -], %w[permute_group_by_xor ^]])
      type = dice.pick(INTEGERS)
      ['{', ["const u32 delta = #{uniform(U32)} % #{dice.pick([2, 4, 8])};",
             "const #{type.name} moved = #{call(function, values.of(type, 1), 'delta')};",
             "if ((#{group(@level)}.get_local_linear_id() #{operator} delta) < #{size(@level)}) #{keep('moved')}"], '}']
    end

    def vote = keep(call(dice.pick(%w[any_of_group all_of_group none_of_group]), values.of(BOOL, 0)), @level)

    def fold
      operation, value, init = operands
      case dice.below(4)
      when 0 then keep("i64(#{call('inclusive_scan_over_group', value, operation, *init)})")
      when 1 then keep("i64(#{call('exclusive_scan_over_group', value, *init, operation)})")
      else keep("i64(#{call('reduce_over_group', value, *init, operation)})", @level)
      end
    end

    def joint
      return unless scope.memory

      operation = "api::#{dice.pick(%w[plus bit_xor maximum])}<u64>{}"
      keep(call('joint_reduce', '&input[0]', "&input[0] + #{uniform(U32)} % 65", uniform(U64), operation), @level)
    end

    private

    def call(function, *arguments) = "api::#{function}(#{[group(@level), *arguments].join(', ')})"
    def uniform(type) = values(@level).of(type, 0)

    # Passes an integer or a record through the block's call, and keeps the result.
    def move(result_level)
      target = scope.writable { |type| type.is_a?(Record) && type.size <= LARGEST_RECORD } if dice.chance?(40)
      return keep(yield(values.of(dice.pick(INTEGERS), 1)), result_level) unless target

      moved = yield Assignments.new(scope).value_of(target.type)
      ['{', ["const auto moved = #{moved};", "#{target.text} = moved;"], '}']
    end

    # An operation, an operand and perhaps an initial value, for which the order does not matter.
    def operands
      name = dice.pick(%w[plus plus plus minimum maximum bit_and bit_or bit_xor multiplies])
      type = dice.pick(name == 'multiplies' ? [U8, I8, U32, U64] : INTEGERS)
      result = type.name
      result = dice.pick(%w[float double]) if name == 'plus' && plan.sometimes?(:floats, 50)
      type = I16 if name == 'plus' && %w[i32 i64 float double].include?(result)
      init = "#{result}(#{uniform(type)})" if dice.chance?(30)
      ["api::#{name}<#{result}>{}", "#{result}(#{values.of(type, 1)}#{' | 1' if name == 'multiplies'})", init]
    end
  end
end
