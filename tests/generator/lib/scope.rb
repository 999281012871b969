# frozen_string_literal: true

require_relative 'types'

module Generator
  # Levels of uniformity: among which work-items a value is the same, or control flow is.
  GROUP = 0
  SUB_GROUP = 1
  ITEM = 2

  # An lvalue, or a query. One that is writable belongs to the work-item alone.
  Place = Struct.new(:text, :type, :level, :writable) do
    def self.value(text, type, level) = new(text, Unaddressable.new(type), level, false)

    def read = type.read(text)
    def pointee = Place.new("(*#{text})", type.target, ITEM, type.writable)
    def part(text, type) = Place.new(text, type, level, writable)
  end

  # A statement that leaves a construct. Only code of the construct's own level may take it, since
  # otherwise some work-items would miss a group function or an update of a uniform variable.
  Jump = Struct.new(:text, :level, :fuel)

  # What the code at one point may use. `level` is that of its control flow, `objects` and `pointers`
  # are places, and `memory` is nil in a helper function.
  Scope = Struct.new(:plan, :level, :objects, :pointers, :jumps, :helpers, :depth, :memory, keyword_init: true) do
    def dice = plan.dice
    def with(**changes) = Scope.new(**to_h, **changes)
    def roots = objects + pointers.map(&:pointee)

    def nested(level, objects: [], jumps: [])
      outer = self.jumps.reject { |jump| jumps.any? { |inner| inner.text == jump.text } }
      with(level: level, depth: depth + 1, objects: self.objects + objects, jumps: outer + jumps)
    end

    # A place of a type that the block accepts, whose value is uniform at the level. Nil if none is.
    def readable(level = ITEM, &) = find(roots.select { |root| root.level <= level }, level, &)

    # Likewise, but one to which any value may be written.
    def writable(&) = find(roots.select { |root| root.writable && root.level == ITEM }, ITEM, &)

    # A variable that code here may set to a value of the level.
    def variable(value_level)
      least = [level, value_level].max
      dice.pick(objects.select { |each| each.writable && each.type.is_a?(Scalar) && each.level >= least })
    end

    # A variable or a query, with no subscript.
    def simple(level) = dice.pick(objects.select { |each| each.type.integer? && each.level <= level })

    # A place within one of the candidates, with subscripts that are uniform at the level.
    def find(candidates, level, &wanted)
      place = dice.pick(candidates.select { |root| root.type.within.any?(&wanted) })
      return unless place

      loop do
        inner = place.type.parts.any? { |part| part.within.any?(&wanted) }
        return place if wanted.call(place.type) && (!inner || dice.chance?(60))

        place = step_into(place, level, &wanted)
      end
    end

    private

    def step_into(place, level, &)
      type = place.type
      return place.part(type.at(place.text, index(type.extent, level)), type.element) if type.is_a?(ArrayOf)

      member = dice.pick(type.members.select { |each| each.type.within.any?(&) })
      place.part("#{place.text}.#{member.name}", member.type)
    end

    def index(extent, level)
      source = simple(plan.style == :lockstep ? GROUP : level) if dice.chance?(55)
      source ? "u32(#{source.read}) % #{extent}" : dice.below(extent)
    end
  end
end
