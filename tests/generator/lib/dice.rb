# frozen_string_literal: true

module Generator
  # Random choices from a seed. The arithmetic is spelled out, so that no version of Ruby changes it.
  class Dice
    MASK = (1 << 64) - 1

    def initialize(seed)
      @state = seed
    end

    # 64 bits, by the SplitMix64 algorithm.
    def bits
      @state = (@state + 0x9e3779b97f4a7c15) & MASK
      value = ((@state ^ (@state >> 30)) * 0xbf58476d1ce4e5b9) & MASK
      value = ((value ^ (value >> 27)) * 0x94d049bb133111eb) & MASK
      value ^ (value >> 31)
    end

    def below(limit) = bits % limit
    def within(range) = range.min + below(range.size)
    def chance?(percent) = below(100) < percent

    # Nil if there is nothing to choose from.
    def pick(choices) = choices.empty? ? nil : choices[below(choices.size)]

    # A key of a hash whose values are weights.
    def weighted(weights)
      left = below(weights.values.sum)
      weights.find { |_, weight| (left -= weight).negative? }.first
    end

    # The block's results, for a number of calls within the range.
    def several(range, &) = Array.new(within(range), &)
  end
end
