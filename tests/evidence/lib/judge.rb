# frozen_string_literal: true

require_relative 'outcomes'
require_relative 'trials'

module Evidence
  # What the tests of its clauses made of a mutant. `outcomes` holds pairs of a test and an outcome.
  Verdict = Struct.new(:mutant, :clauses, :outcomes, :equivalence) do
    def tests_with(*wanted) = outcomes.filter_map { |test, outcome| test if wanted.include?(outcome) }.uniq
    def killers = tests_with(:failed, :timeout)
    def reaching = tests_with(:failed, :timeout, :passed)
    def unguarded = clauses - killers.flat_map(&:clauses)
    def any?(outcome) = tests_with(outcome).any?

    # As the schema of the report names it.
    def status
      return 'RuntimeError' if any?(:invalid)
      return any?(:failed) ? 'Killed' : 'Timeout' if killers.any?
      return 'Ignored' if equivalence
      return 'Survived' if any?(:passed)

      any?(:senseless) ? 'CompileError' : 'NoCoverage'
    end
  end

  # Tries a mutant until a test of each of its clauses has killed it, or none is left.
  class Judge
    def initialize(tests, trials, outcomes)
      @tests_by_clause = tests.flat_map { |test| test.clauses.product([test]) }.group_by(&:first).transform_values { |pairs| pairs.map(&:last) }
      @trials = trials
      @outcomes = outcomes
    end

    def judge(verdict)
      mutant = verdict.mutant
      try_switched(verdict) if mutant.switched && !mutant.in_compiler?
      # A switch is off while a constant is evaluated, so such code gets a second trial as a patch.
      try_compiled(verdict) if mutant.switched ? mutant.in_compiler? || (mutant.patched && %w[Survived NoCoverage].include?(verdict.status)) : true
      verdict
    end

    private

    def tests_of(verdict) = verdict.unguarded.flat_map { |id| @tests_by_clause.fetch(id, []) }.uniq
    def wanted?(verdict, test) = test.clauses.intersect?(verdict.unguarded) && !verdict.any?(:invalid)

    def try_switched(verdict)
      Catalogue::TARGETS.product(tests_of(verdict)) do |target, test|
        next unless wanted?(verdict, test) && worth_running?(verdict, test, target)

        verdict.outcomes.concat(@outcomes.of(verdict.mutant, [test], target) do
          { test => @trials.switched(verdict.mutant, test, target) }
        end.to_a)
      end
    end

    # The two drivers are slow, and differ only in their back ends.
    def worth_running?(verdict, test, target)
      return false unless test.programs.key?(target)

      file = verdict.mutant.file
      backend = file[%r{src/backend/(opencl|level_zero)/}, 1]&.tr('_', '-')
      return target == backend if backend
      return true if first_target(test) == target || target == 'check'

      target == 'opencl' && !file.include?('src/check/') && (verdict.killers.empty? || !verdict.reaching.include?(test))
    end

    def first_target(test, preferred = nil) = [preferred, *Catalogue::TARGETS].find { |target| test.programs.key?(target) }

    def try_compiled(verdict)
      mutant = verdict.mutant
      preferred = mutant.target || ('opencl' if mutant.file.match?(%r{/(?:lowering|opencl)/})) || ('level-zero' if mutant.file.include?('/level_zero/'))
      @trials.rebuilding(mutant) do |rebuild|
        tests_of(verdict).group_by { |test| [test.file, first_target(test, preferred)] }.each do |(_, target), group|
          tests = group.select { |test| wanted?(verdict, test) }
          verdict.outcomes.concat(@outcomes.of(mutant, tests, "compiled #{target}") do |untried|
            @trials.compiled(rebuild, mutant, untried, target)
          end.to_a)
        end
      end
    end
  end
end
