# frozen_string_literal: true

require 'set'

module Clausetrace
  # The entries that one name may mean. A name such as `size` has as many as there are classes, and
  # as many mentions, so no question here goes through them all each time that it is asked.
  class Namesakes
    def initialize(entries)
      @entries = entries
      @positions = entries.each_with_index.to_h
      @by_owner = entries.group_by(&:owner)
      @without = {}
    end

    # The entry, if there is just one.
    def sole = (@entries.first if @entries.one?)

    def without(*kinds) = @without[kinds] ||= Namesakes.new(@entries.reject { |entry| kinds.include?(entry.kind) })

    def members = @members ||= Namesakes.new(@entries.select(&:owner))

    # One entry for each qualified name.
    def distinct = @distinct ||= @entries.uniq(&:title)

    # Those that are among `others`, in their own order.
    def among(others) = others.select { |entry| @positions.key?(entry) }.sort_by { |entry| @positions[entry] }

    # The member of one of a set of classes, if there is just one.
    def sole_member_of(classes)
      owners = classes.size < @by_owner.size ? classes : @by_owner.each_key
      found = []
      owners.each do |owner|
        found.concat(@by_owner.fetch(owner, [])) if classes.include?(owner)
        break if found.size > 1
      end
      found.first if found.one?
    end
  end
end
