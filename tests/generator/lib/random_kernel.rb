# frozen_string_literal: true

%w[plan calls gotos group_functions helper memory].each { |name| require_relative name }

module Generator
  # The kernel of one seed, with its types, constants and helper functions.
  class RandomKernel
    attr_reader :seed, :plan

    def initialize(seed)
      @seed = seed
      @plan = Plan.new(seed)
      @dice = plan.dice
      @memory = Memory.new(plan)
      @omitted = []
      @tree = [*plan.records.flat_map(&:definition), *table, *helpers, *kernel]
    end

    def name = "seed_#{seed}::kernel"
    def statements = Listing.statements(@tree, @omitted)

    # The same kernel, less some of its statements.
    def without(statements) = dup.tap { |copy| copy.omitted += statements }

    # The same kernel, less one statement of those that are not the final stores.
    def mutant = without([Dice.new(seed).pick(statements - @stores)])

    def source(visitors: false)
      ["// #{plan.style}: #{plan.features.join(', ')}", "namespace seed_#{seed} {", *Listing.lines(@tree, @omitted),
       *(Listing.lines(plan.records.flat_map(&:visitor)) if visitors), '}', ''].join("\n")
    end

    protected

    attr_accessor :omitted

    private

    def table
      @constants = []
      return [] unless plan.sometimes?(:aggregates, 60)

      type = ArrayOf.new(@dice.pick([*plan.records, plan.cell, @dice.pick(INTEGERS)]), @dice.within(1..4))
      @constants << Place.new('table', type, GROUP, false)
      values = Expressions.new(Scope.new(plan: plan), GROUP)
      ["constexpr #{type.declare('table')} = #{type.initializer(@dice) { |scalar| values.constant(scalar) }};"]
    end

    def helpers
      @helpers = []
      @dice.within(1..2).times { @helpers += [Helper.new(plan, @constants, @helpers)] } if plan.with?(:calls)
      @helpers.flat_map(&:definition)
    end

    def kernel
      ['struct kernel {',
       ["static constexpr u64 seed = #{seed}u;",
        "static constexpr launch_shape shape{#{plan.shape}, #{plan.with?(:sub_groups)}};",
        *%i[cell column captured].map { |role| "using #{role} = #{plan.public_send(role).name};" },
        *@memory.links_definition,
        "[[gnu::always_inline]] static void run(const #{plan.shape.item_type}& item, const arguments<kernel>& in,",
        '                                       const local_memory<kernel>& local) {', body, '}'], '};']
    end

    def body
      variables = Variables.new(Scope.new(plan: plan, level: GROUP, pointers: [], helpers: @helpers, depth: 0,
                                          objects: @memory.objects + @constants + Queries.some(plan),
                                          jumps: [early_return(GROUP)], memory: @memory))
      @stores = declare(variables).map { |line| Statement.new(line) }
      [*@memory.prologue, *variables.lines, *work(variables.scope), *@stores]
    end

    # Gives the lines that store the variables' final values.
    def declare(variables)
      levels = [GROUP, *(SUB_GROUP if plan.with?(:sub_groups)), *@dice.several(1..3) { ITEM }]
      seen = ['hash', *levels.map { |level| variables.scalar(level).text }]
      array = variables.array if plan.sometimes?(:aggregates, 50)
      seen << array.type.at(array.text, "hash % #{array.type.extent}") if array
      cell = variables.record(plan.cell) if plan.with?(:aggregates) || plan.with?(:pointers)
      declare_pointers(variables) if plan.with?(:pointers)
      seen.each_with_index.map { |value, index| @memory.result(index, value) } + @memory.copies(cell)
    end

    def declare_pointers(variables)
      @dice.within(1..2).times { variables.pointer(plan.pointer_type) }
      @memory.add_links(variables) if @dice.chance?(50)
    end

    def early_return(level) = Jump.new("{ #{@memory.result(Memory::RESULTS - 1, 'hash')} return; }", level)

    # Work-items may return one by one only in the tail, which has no group functions.
    def work(scope)
      tail = plan.with?(:divergence) ? scope.with(level: ITEM, jumps: [early_return(ITEM)]) : scope
      scope = tail unless plan.shape.groups? || @dice.chance?(50)
      statements = @dice.several(2..3) { Family.statement(scope) }
      # The host runs a kernel in lockstep only if it has a loop.
      statements << Statement.new(*ControlFlow.new(scope).counted_loop) if plan.style == :lockstep
      statements << Family.statement(scope) while plan.left?(:statements)
      statements + @dice.several(0..2) { Family.statement(tail) }
    end
  end
end
