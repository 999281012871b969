# frozen_string_literal: true

require_relative 'assignments'
require_relative 'pointers'

module Generator
  # Calls of helper functions. The arguments have no side effects, so their order does not matter.
  class Calls < Family
    FORMS = { call: [12, :calls] }.freeze

    def call
      helper = dice.pick(scope.helpers.select { |each| scope.level <= each.level })
      arguments = helper&.parameters&.map { |parameter| argument(parameter) }
      return unless arguments&.all?

      use("#{helper.name}(#{[*('item' if plan.shape.groups?), 'zero', *arguments].join(', ')})", helper.result)
    end

    private

    def argument(parameter)
      case parameter.type
      when Scalar then values(parameter.level).of(parameter.type, 1)
      when Pointer then Pointers.new(scope).value_of(parameter.type)
      else Assignments.new(scope).value_of(parameter.type)
      end
    end

    def use(call, type)
      return keep(call) if type.is_a?(Scalar)

      result = Place.new('result', type, ITEM, false)
      target = destination(type)
      field = scope.find([type.is_a?(Pointer) ? result.pointee : result], ITEM, &:integer?)
      ['{', ["const auto result = #{call};", observe(field.read), *("#{target.text} = result;" if target)], '}']
    end

    def destination(type)
      return scope.writable { |each| each == type } unless type.is_a?(Pointer)

      dice.pick(scope.pointers.select { |pointer| pointer.writable && pointer.type == type })
    end
  end
end
