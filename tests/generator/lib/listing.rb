# frozen_string_literal: true

module Generator
  # A part of a kernel that can be left out, and the rest is still free of undefined behaviour.
  class Statement
    attr_reader :parts

    def initialize(*parts)
      @parts = parts
    end
  end

  # Code as a tree. A String is a line, an Array is an indented block, and a Statement is its parts.
  module Listing
    def self.lines(nodes, omitted = [])
      nodes.flat_map do |node|
        case node
        when Array then lines(node, omitted).map { |line| "  #{line}" }
        when Statement then omitted.include?(node) ? [] : lines(node.parts, omitted)
        else node
        end
      end
    end

    # Each statement comes before those inside it.
    def self.statements(nodes, omitted = [])
      (nodes.flatten.grep(Statement) - omitted).flat_map { |each| [each, *statements(each.parts, omitted)] }
    end
  end
end
