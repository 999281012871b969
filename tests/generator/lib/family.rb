# frozen_string_literal: true

require_relative 'expressions'
require_relative 'listing'

module Generator
  # Some forms of statement. A subclass's FORMS gives the weight of each, and the features it needs.
  # A form is a method that gives the statement's parts, or nil if it cannot stand in the scope.
  class Family
    def self.statement(scope)
      scope.plan.spend(:statements)
      weights = [Assignments, Pointers, Calls, ControlFlow, Gotos, Barriers, GroupFunctions]
                .map { |family| family.weights(scope.plan) }.reduce(:merge)
      loop do
        family, form = scope.dice.weighted(weights)
        parts = family.new(scope).attempt(form)
        return Statement.new(*parts) if parts
      end
    end

    def self.weights(plan)
      self::FORMS.filter_map do |form, (weight, *needs)|
        [[self, form], weight] if needs.all? { |feature| plan.with?(feature) }
      end.to_h
    end

    def initialize(scope)
      @scope = scope
    end

    def attempt(form) = public_send(form)

    private

    attr_reader :scope

    def plan = scope.plan
    def dice = scope.dice
    def values(level = ITEM) = Expressions.new(scope, level)
    def block(inner, sizes = 1..3) = dice.several(sizes) { Family.statement(inner) }
    def observe(value) = "hash = mix(hash, u64(#{value}));"

    # Keeps a value that is uniform at the level, in the hash or in a variable.
    def keep(value, level = ITEM)
      variable = scope.variable(level) if dice.chance?(50)
      variable ? "#{variable.text} = #{variable.type.name}(#{value});" : observe(value)
    end
  end
end
