# frozen_string_literal: true

require_relative 'family'

module Generator
  # What the statements that contain others share. Each has a level, no more uniform than its scope's.
  class Compound < Family
    DEEPEST = 3

    def attempt(form)
      super if form == :jump || (scope.depth < DEEPEST && plan.left?(:statements))
    end

    private

    def level = @level ||= [scope.level, any_level].max

    def any_level
      return ITEM if plan.sometimes?(:divergence, plan.shape.groups? ? 35 : 70)

      plan.with?(:sub_groups) && plan.sometimes?(:sub_group_branches, 50) ? SUB_GROUP : GROUP
    end

    def condition = values(level).condition
    def trips = dice.chance?(20) ? "#{dice.within(1..4)}u" : "#{values(level).of(U32, 1)} % 4 + #{dice.below(2)}"
    def fueled(fuel, *lines) = ['{', ["u32 #{fuel} = #{trips};", *lines], '}']

    def loop_scope(counter)
      scope.nested(level, objects: [Place.value(counter, U32, level)],
                          jumps: [Jump.new('break;', level), Jump.new('continue;', level)])
    end
  end

  # Structured control flow. Every loop has a small bound.
  class ControlFlow < Compound
    FORMS = { branch: [9], counted_loop: [9], while_loop: [2], do_loop: [2], switch: [5, :switches],
              jump: [9] }.freeze

    def branch
      inner = scope.nested(level)
      otherwise = dice.chance?(45) ? ['} else {', block(inner, 1..2)] : []
      ["if (#{condition}) {", block(inner), *otherwise, '}']
    end

    def counted_loop
      counter = plan.fresh('trip')
      type = dice.pick([U8, I16, I32, U32, I64, U64]).name
      ["for (#{type} #{counter} = 0; #{counter} < #{type}(#{trips}); ++#{counter}) {", block(loop_scope(counter)), '}']
    end

    def while_loop
      fuel = plan.fresh('fuel')
      fueled(fuel, "while ((#{condition}) && spend(#{fuel})) {", block(loop_scope(fuel)), '}')
    end

    def do_loop
      fuel = plan.fresh('fuel')
      fueled(fuel, 'do {', block(loop_scope(fuel)), "} while (spend(#{fuel}));")
    end

    def switch
      type = dice.pick(INTEGERS)
      step = dice.pick([1, 1, 3, type.bits == 64 ? 1 << 33 : 20])
      labels = dice.several(1..4) { dice.below(5) }.uniq.map { |number| "case #{number * step}:" }
      labels.insert(dice.below(labels.size + 1), 'default:') if dice.chance?(60)
      ["switch (#{type.name}(#{values(level).of(U8, 1)} % 5 * #{step})) {", *labels.flat_map { |each| arm(each) }, '}']
    end

    def jump
      open = scope.jumps.select { |each| each.level == scope.level }
      chosen = dice.pick(dice.chance?(70) ? open.last(3) : open)
      return if !chosen || (scope.depth.zero? && dice.chance?(80))

      guards = ["(#{values(scope.level).condition})", *("spend(#{chosen.fuel})" if chosen.fuel)]
      "if (#{guards.join(' && ')}) #{chosen.text}"
    end

    private

    def arm(label)
      inner = scope.nested(level, jumps: [Jump.new('break;', level)])
      [label, [*block(inner, 0..2), dice.chance?(65) ? 'break;' : ';']]
    end
  end
end
