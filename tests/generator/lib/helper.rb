# frozen_string_literal: true

require_relative 'queries'
require_relative 'variables'

module Generator
  # A function that a kernel calls. It may call those made before it. One of the level GROUP may use
  # group functions, and is called only where the whole work-group calls it.
  class Helper
    attr_reader :name, :level, :parameters, :result, :definition

    def initialize(plan, constants, earlier)
      @plan = plan
      @dice = plan.dice
      @name = plan.fresh('helper')
      @level = !plan.with?(:divergence) || (plan.shape.groups? && @dice.chance?(40)) ? GROUP : ITEM
      @parameters = [parameter(U32, level), parameter(@dice.pick(INTEGERS), ITEM),
                     *@dice.several(0..3) { parameter(any_type, ITEM) }]
      @result = @dice.chance?(50) ? U64 : @dice.pick(parameters).type
      @definition = ["#{attribute}#{result.name} #{name}(#{signature}) {", body(outer_scope(constants, earlier)), '}']
    end

    private

    # A pointer keeps its argument's value, so that what is returned through it outlives the call.
    def parameter(type, level) = Place.new(@plan.fresh('given'), type, level, !type.is_a?(Pointer))

    def any_type
      return @plan.pointer_type if @plan.sometimes?(:pointers, 70)

      @dice.pick(@plan.sometimes?(:aggregates, 60) ? @plan.records : INTEGERS)
    end

    def attribute = @plan.sometimes?(:noinline, 75) ? '[[gnu::noinline]] ' : @dice.pick(['', 'inline '])

    def signature
      item = "const #{@plan.shape.item_type}& item" if @plan.shape.groups?
      [*item, 'u8 zero', *parameters.map { |each| each.type.declare(each.text) }].join(', ')
    end

    def outer_scope(constants, earlier)
      pointers, objects = parameters.partition { |each| each.type.is_a?(Pointer) }
      queries = @plan.shape.groups? ? Queries.some(@plan) : []
      Scope.new(plan: @plan, level: level, objects: objects + constants + queries, pointers: pointers, jumps: [],
                helpers: earlier, depth: 1)
    end

    def body(outer)
      variables = Variables.new(outer.dup)
      variables.record(@dice.pick(@plan.records)) if @plan.sometimes?(:aggregates, 40)
      variables.pointer(@plan.pointer_type) if @plan.sometimes?(:pointers, 40)
      scope = variables.scope.with(jumps: [Jump.new(return_statement(outer), level)])
      ["u64 hash = #{parameters[1].text};", *variables.lines, *@dice.several(1..3) { Family.statement(scope) },
       return_statement(outer)]
    end

    def return_statement(outer)
      hash = Place.value('hash', U64, ITEM)
      case result
      when Scalar then "return #{result.name}(mix(hash, #{Expressions.new(outer, ITEM).of(U64, 1)}));"
      when Pointer then "return #{Pointers.new(outer.with(objects: [hash])).value_of(result)};"
      else "return #{Assignments.new(outer).value_of(result)};"
      end
    end
  end
end
