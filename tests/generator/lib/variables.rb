# frozen_string_literal: true

require_relative 'assignments'
require_relative 'pointers'

module Generator
  # Declares a function's variables. All are initialised, and all live until the function returns.
  class Variables
    attr_reader :scope, :lines

    def initialize(scope)
      @scope = scope
      @plan = scope.plan
      @lines = []
    end

    def scalar(level)
      type = scope.dice.pick(INTEGERS)
      declare(%w[uniform shared value][level], type, level, Expressions.new(scope, level).of(type, 1))
    end

    def record(type) = declare('object', type, ITEM, Assignments.new(scope).value_of(type))

    def array
      type = ArrayOf.new(scope.dice.pick(INTEGERS), scope.dice.within(2..9))
      declare('array', type, ITEM, type.initializer(scope.dice) { |each| Expressions.new(scope, ITEM).of(each, 0) })
    end

    def pointer(type)
      value = Pointers.new(scope).value_of(type)
      return unless value

      name = @plan.fresh('pointer')
      lines << "#{type.declare(name)} = #{value};"
      scope.pointers += [Place.new(name, type, ITEM, true)]
    end

    private

    def declare(stem, type, level, value)
      name = @plan.fresh(stem)
      alignment = @plan.alignment_for(type.alignment, 25)
      lines << "#{"alignas(#{alignment}) " if alignment > type.alignment}#{type.declare(name)} = #{value};"
      lines << "hash += misalignment(&#{name}, #{alignment} + zero);" if alignment > type.alignment
      scope.objects += [Place.new(name, type, level, true)]
      scope.objects.last
    end
  end
end
