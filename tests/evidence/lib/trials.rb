# frozen_string_literal: true

require_relative 'rebuild'

module Evidence
  # Tries mutants against tests. An outcome is one of:
  #   failed, timeout  the test passes without the mutant, and not with it
  #   passed           it passes with the mutant
  #   unreached        it never comes to the mutant
  #   senseless        the mutant has no meaning for the types that the test gives it
  #   invalid          the mutant keeps every program from building or starting
  #   broken           the test fails without the mutant
  class Trials
    def initialize(workshop, catalogue, runner, scratch)
      @workshop = workshop
      @catalogue = catalogue
      @runner = runner
      @scratch = scratch
      @once = {}
      @lock = Mutex.new
      @remarks = Queue.new
    end

    # Why each outcome that is `invalid` or `broken` is so.
    def remarks = Array.new(@remarks.size) { @remarks.pop }.uniq

    # The outcome with the mutant switched on while the test runs.
    def switched(mutant, test, target)
      usual = baseline(test, target)
      return broken(test, target) unless usual.passed?
      return :unreached unless usual.reached.include?(mutant.number)

      settings = { 'REFSYCL_MUTANT' => mutant.id }
      outcome = outcome_of(test, test.programs[target], settings, usual)
      return outcome unless killing?(outcome) && baseline(@catalogue.canary, target).reached.include?(mutant.number)

      starts?(@catalogue.canary.programs[target], settings) ? outcome : :invalid
    end

    # The outcomes, by test, with the mutant present while tests of one file are compiled as well.
    def compiled(rebuild, mutant, tests, target)
      rebuild.settings
      unless rebuild.changes?(tests.first, tests.first.programs[target])
        return tests.to_h { |test| [test, prebuilt(rebuild, mutant, test, target)] }
      end

      met, missed = tests.partition { |test| !mutant.switched_in_compiler? || compiles_through?(mutant, test, target) }
      missed.to_h { |test| [test, :unreached] }.merge(rebuilt(rebuild, mutant, met, target))
    rescue Rebuild::Unbuildable => e
      invalid(mutant, tests, e.message)
    end

    def rebuilding(mutant)
      Dir.mktmpdir('mutant', @scratch) { |folder| yield Rebuild.new(@workshop, @catalogue, @runner, folder, mutant) }
    end

    private

    # It is wasted on a patched header whose tests run on the host.
    def device_pass?(mutant, target) = target != 'host' || !mutant.in_header?
    def killing?(outcome) = %i[failed timeout].include?(outcome)
    def starts?(canary, settings) = @runner.test(@catalogue.canary, canary, settings, limit: 20).passed?

    def once(*key, &)
      entry = @lock.synchronize { @once[key] ||= [Mutex.new] }
      entry.first.synchronize { entry.fetch(1) { entry[1] = yield } }
    end

    def baseline(test, target) = once(:baseline, test.key, target) { run(test, test.programs[target], {}) }

    # A test that starts no kernel itself drives tools, and keeps their files in a fixed place.
    def run(test, program, settings, **limit)
      return @runner.test(test, program, settings, **limit) if @workshop.sycl?(test.file, program.name)

      @workshop.exclusively(program.name) { @runner.test(test, program, settings, **limit) }
    end

    # A failure counts only if it repeats.
    def outcome_of(test, program, settings, usual, patience: 4)
      limit = patience + (8 * usual.seconds)
      first = run(test, program, settings, limit: limit)
      return first.senseless? ? :senseless : :passed if first.passed?
      return :timeout if first.ending == :timeout

      run(test, program, settings, limit: limit).ending
    end

    # How a test fares when it is compiled alone and no mutant is on, and what its compilation reaches.
    def alone(mutant, test, target)
      device_pass = device_pass?(mutant, target)
      once(:alone, test.key, target, device_pass) do
        rebuilding(nil) do |rebuild|
          built = rebuild.build([test], test.programs[target], device_pass: device_pass)
          result = built.program ? run(test, built.program, {}) : Run.new(:failed, 0, Set.new)
          result.tap { result.reached |= built.reached }
        end
      end
    end

    def compiles_through?(mutant, test, target) = alone(mutant, test, target).reached.include?(mutant.number)

    # The test's own program stays. It meets the mutant in a library, or in a compiler that it starts.
    def prebuilt(rebuild, mutant, test, target)
      usual = baseline(test, target)
      return broken(test, target) unless usual.passed?
      return :unreached if mutant.switched_in_compiler? && !usual.reached.include?(mutant.number)

      outcome = outcome_of(test, test.programs[target], rebuild.settings, usual, patience: 30)
      return outcome unless killing?(outcome)

      canary = @catalogue.canary.programs[target]
      canary = rebuild.build([@catalogue.canary], canary).program if rebuild.changes?(@catalogue.canary, canary)
      canary && starts?(canary, rebuild.settings) ? outcome : invalid(mutant, [test], 'the canary fails')[test]
    end

    def rebuilt(rebuild, mutant, tests, target)
      return {} if tests.empty?

      built = rebuild.build(tests, tests.first.programs[target], device_pass: device_pass?(mutant, target))
      return run_rebuilt(rebuild, mutant, tests, built.program) if built.program
      return invalid(mutant, tests, built.message) if built.blamed.empty?

      built.blamed.to_h { |test| [test, :failed] }.merge(rebuilt(rebuild, mutant, tests - built.blamed, target))
    end

    def run_rebuilt(rebuild, mutant, tests, program)
      return invalid(mutant, tests, 'the canary fails') unless starts?(program, rebuild.settings)

      tests.to_h do |test|
        outcome = outcome_of(test, program, rebuild.settings, baseline(test, program.target), patience: 15)
        fails_anyway = killing?(outcome) && !alone(mutant, test, program.target).passed?
        [test, fails_anyway ? broken(test, program.target) : outcome]
      end
    end

    def broken(test, target)
      @remarks << "#{test.file}:#{test.line}: error: '#{test.name}' fails on #{target} with no mutant"
      :broken
    end

    def invalid(mutant, tests, reason)
      @remarks << "#{mutant.place}: warning: mutant #{mutant.id} counts for nothing: #{reason}" unless mutant.switched
      tests.to_h { |test| [test, :invalid] }
    end
  end
end
