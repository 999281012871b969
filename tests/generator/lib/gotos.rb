# frozen_string_literal: true

require_relative 'control_flow'

module Generator
  # Unstructured control flow. All but `escape` can make loops with several entries.
  class Gotos < Compound
    FORMS = { escape: [2, :gotos], web: [3, :gotos], into_loop: [2, :gotos],
              switch_into_loop: [2, :gotos, :switches] }.freeze

    # A block that may be left from any depth.
    def escape
      label = plan.fresh('out')
      ['{', block(scope.nested(level, jumps: [Jump.new("goto #{label};", level)]), 2..3), '}', "#{label}:;"]
    end

    # Labelled blocks, each of which may jump to any.
    def web
      fuel = plan.fresh('fuel')
      labels = dice.several(2..3) { plan.fresh('label') }
      inner = scope.nested(level, jumps: labels.map { |label| Jump.new("goto #{label};", level, fuel) })
      blocks = labels.flat_map do |label|
        ["#{label}:;", *block(inner, 1..2),
         Statement.new("if ((#{condition}) && spend(#{fuel})) goto #{dice.pick(labels)};")]
      end
      fueled(fuel, Statement.new("if (#{condition}) goto #{dice.pick(labels.drop(1))};"), *blocks)
    end

    def into_loop
      fuel = plan.fresh('fuel')
      label = plan.fresh('inside')
      inner = loop_scope(fuel)
      fueled(fuel, Statement.new("if (#{condition}) goto #{label};"), "while (spend(#{fuel})) {",
             [*block(inner, 1..2), "#{label}:;", *block(inner, 1..2)], '}')
    end

    def switch_into_loop
      fuel = plan.fresh('fuel')
      inner = loop_scope(fuel)
      arms = Array.new(3) { |number| ["case #{number}:;", *block(inner, 1..1)] }.flatten
      fueled(fuel, "switch (#{values(level).of(U32, 1)} % 3) do {", arms, "} while (spend(#{fuel}));")
    end
  end
end
