# frozen_string_literal: true

require_relative 'pointers'

module Generator
  # The memory that harness/launch.hpp gives a kernel, as the places that one work-item may use.
  class Memory
    COLUMN_LAYOUTS = ['%s * in.items + id', 'id * 4 + %s', '%s * in.items + (in.items - 1 - id)'].freeze
    RESULTS = 8

    def initialize(plan)
      @plan = plan
      @link_types = Array.new(2) { plan.pointer_type }
      layout = plan.sometimes?(:divergence, 60) ? plan.dice.pick(COLUMN_LAYOUTS) : COLUMN_LAYOUTS.first
      @columns = ArrayOf.new(plan.column, 4, layout)
    end

    # A struct that holds pointers.
    def links_definition
      ['struct links {', ['u8 tag;', "#{@link_types[0].declare('one')};", "#{@link_types[1].declare('two[2]')};"], '};']
    end

    def prologue
      ["const std::size_t id = item.get_#{'global_' if groups?}linear_id();", 'const u8 zero = in.zero;',
       'const input_words& input = *in.input;', 'u64 hash = id;',
       *(groups? ? group_prologue : ['cell& global_cell = in.cells[id];'])]
    end

    def objects
      cells = @plan.style == :lockstep ? [] : ['global_cell', *('local_cell' if groups?)]
      [Place.value('id', U64, ITEM), Place.new('input', ArrayOf.new(U64, 64), GROUP, false),
       Place.new('in.captured', @plan.captured, GROUP, false), Place.new('in.columns', @columns, ITEM, true),
       *cells.map { |name| Place.new(name, @plan.cell, ITEM, true) }]
    end

    # Declares a `links` in private or in local memory, and adds its pointers to the variables' scope.
    def add_links(variables)
      one, *two = [0, 1, 1].map { |index| Pointers.new(variables.scope).value_of(@link_types[index]) }
      holder = groups? && @plan.dice.chance?(40) ? 'links& held = local.links[local_id]' : 'links held'
      variables.lines << "#{holder} = links{1, #{one}, {#{two.join(', ')}}};"
      slots = { 'one' => 0, 'two[0]' => 1, 'two[hash % 2]' => 1 }
      variables.scope.pointers += slots.map { |slot, index| Place.new("held.#{slot}", @link_types[index], ITEM, true) }
    end

    def result(index, value) = "in.results[#{index} * in.items + id] = u64(#{value});"

    # Stores what the checker cannot see by itself: a private cell, and the local one.
    def copies(private_cell)
      [*("in.cells[in.items + id] = #{private_cell.text};" if private_cell),
       *('in.cells[2 * in.items + id] = local_cell;' if groups?)]
    end

    private

    def groups? = @plan.shape.groups?

    def group_prologue
      sub_group = %w[group local].map { |kind| "item.get_sub_group().get_#{kind}_linear_id()" }.join(', ')
      ['const std::size_t local_id = item.get_local_linear_id();',
       "const std::size_t first_cell = item.get_group_linear_id() * #{@plan.shape.group_size};",
       'cell& global_cell = in.cells[first_cell + local_id];',
       'cell& local_cell = local.cells[local_id] = in.cells[2 * in.items + id];', 'u32 half = 0;',
       *("in.placements[id] = {#{sub_group}};" if @plan.with?(:sub_groups))]
    end
  end
end
