# frozen_string_literal: true

require_relative 'scope'

module Generator
  # Expressions with no side effect, defined for all values, and uniform at a level.
  class Expressions
    FORMS = { leaf: 6, wrapping: 10, widening: 3, bitwise: 5, shift: 4, division: 3, choice: 3, library: 3,
              bit_count: 2, truth: 1, floating: 4, bit_cast: 3, unaligned: 4 }.freeze
    NEEDS = { floating: :floats, bit_cast: :bytes, unaligned: :bytes }.freeze

    def initialize(scope, level)
      @scope = scope
      @level = level
      @dice = scope.dice
      @forms = FORMS.select { |form, _| !NEEDS[form] || scope.plan.with?(NEEDS[form]) }
    end

    # An expression of exactly this type.
    def of(type, depth = 2)
      return "bool(#{condition(depth)})" if type == BOOL

      working = @dice.chance?(70) ? type : @dice.pick(INTEGERS)
      text = send(depth.positive? ? @dice.weighted(@forms) : :leaf, working, depth - 1)
      text = "#{working.name}(#{text})" unless working == type || depth <= 0
      "#{type.name}(#{text})"
    end

    # Most are true about as often as false.
    def condition(depth = 1)
      type = @dice.pick(INTEGERS)
      case @dice.below(depth.positive? ? 7 : 5)
      when 0, 1 then "(#{place} & #{1 << @dice.below(4)}) #{@dice.pick(%w[== !=])} 0"
      when 2 then "#{of(type.unsigned, depth)} % #{@dice.within(2..5)} #{@dice.pick(%w[== != >])} 0"
      when 3, 4 then "#{type.name}(#{place}) #{@dice.pick(%w[< <= > >=])} #{of(type, depth)}"
      else "(#{condition(depth - 1)}) #{@dice.pick(%w[&& || !=])} (#{condition(depth - 1)})"
      end
    end

    def constant(type)
      return @dice.pick(%w[false true]) if type == BOOL

      edge = (1 << @dice.below(type.bits + 1)) - @dice.below(2)
      value = @dice.pick([@dice.below(10), -@dice.below(4), edge, @dice.bits, @dice.bits])
      "#{type.name}(0x#{(value % (1 << type.bits)).to_s(16)}u)"
    end

    private

    def leaf(type, _depth) = @dice.chance?(15) ? constant(type) : place
    def truth(_type, depth) = condition(depth)
    def choice(type, depth) = "(#{condition(depth)}) ? #{of(type, depth)} : #{of(type, depth)}"

    # Without the signs, g++ takes `T(T(x[i]))` and `T(f(T(x), T(x)))` for faulty declarations.
    def place = @scope.readable(@level, &:integer?).read.sub(/\A(?=\w+\[)/, '+')
    def call(function, *arguments) = "+#{function}(#{arguments.join(', ')})"

    def bitwise(type, depth)
      "#{'~' if @dice.chance?(20)}#{of(type, depth)} #{@dice.pick(%w[& | ^ ^])} #{of(type, depth)}"
    end

    def wrapping(type, depth)
      Array.new(2) { of(type.wrapping, depth) }.join(" #{@dice.pick(%w[+ + - *])} ")
    end

    # Signed arithmetic, on operands too narrow to overflow.
    def widening(type, depth)
      wide, narrow = type.bits == 64 ? [I64, [I32, U16]] : [I32, [I16, U8, I8]]
      Array.new(2) { "#{wide.name}(#{of(@dice.pick(narrow), depth)})" }.join(" #{@dice.pick(%w[+ - *])} ")
    end

    def shift(type, depth)
      count = @dice.chance?(50) ? @dice.below(type.bits) : "(#{of(U8, depth)} % #{type.bits})"
      return "#{of(type, depth)} #{@dice.pick(%w[<< >> >>])} #{count}" if @dice.chance?(75)

      call("std::#{@dice.pick(%w[rotl rotr])}", of(type.unsigned, depth), count)
    end

    def division(type, depth)
      return call(@dice.pick(%w[quotient modulo]), of(type, depth), of(type, depth)) if @dice.chance?(50)

      "#{of(type, depth)} #{@dice.pick(%w[/ %])} #{@dice.pick([2, 3, 7, 8, 10, 100, -2, -5])}"
    end

    def library(type, depth)
      function = @dice.pick(%w[std::min std::max saturated_sum product_or_left distance])
      call(function, of(type, depth), of(type, depth))
    end

    def bit_count(type, depth)
      return "__builtin_bswap#{type.bits}(#{of(type.unsigned, depth)})" if type.bits > 8 && @dice.chance?(30)

      "std::#{@dice.pick(%w[popcount countl_zero countr_zero countl_one bit_floor])}(#{of(type.unsigned, depth)})"
    end

    # Every result is exact, so fusing the operations changes nothing.
    def floating(_type, depth)
      real, factor, whole = @dice.pick([['float', I8, I32], ['double', I16, I64]])
      left, right, addend = Array.new(3) { "#{real}(#{of(factor, depth)})" }
      "#{whole.name}(#{left} * #{right} + #{addend} * #{real}(0.25))"
    end

    def bit_cast(type, depth)
      part = @dice.pick(INTEGERS.select { |each| each.bits <= type.bits })
      call('with_part', of(type, depth), of(U32, 0), of(part, depth))
    end

    def unaligned(type, _depth)
      array = @scope.readable(@level) { |each| each.is_a?(ArrayOf) && each.plain_bytes? && each.size >= type.size }
      array ? "load<#{type.name}>(#{array.text}, #{of(U32, 0)})" : place
    end
  end
end
