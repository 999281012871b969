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
    def met?(outcome) = tests_with(outcome).any?

    # As the schema of the report names it.
    def status
      return 'RuntimeError' if met?(:invalid)
      return met?(:failed) ? 'Killed' : 'Timeout' if killers.any?
      return 'Ignored' if equivalence
      return 'Survived' if met?(:passed)

      met?(:senseless) ? 'CompileError' : 'NoCoverage'
    end
  end

  # Tries a mutant until a test of each of its clauses has killed it, or none is left.
  class Judge
    # The target that runs the code of a folder.
    TARGET_BY_FOLDER = { 'lowering' => 'opencl', 'opencl' => 'opencl', 'level_zero' => 'level-zero',
                         'cpu' => 'native-cpu', 'native_cpu' => 'native-cpu', 'cuda' => 'host' }.freeze

    def initialize(tests, trials, outcomes)
      @tests_by_clause = {}
      tests.each { |test| test.clauses.each { |id| (@tests_by_clause[id] ||= []) << test } }
      @trials = trials
      @outcomes = outcomes
    end

    def judge(verdict)
      mutant = verdict.mutant
      try_switched(verdict) if mutant.switched && !mutant.in_compiler?
      try_compiled(verdict) if acts_when_compiled?(verdict)
      verdict
    end

    private

    # A switch is off while a constant is evaluated, so a survivor there is tried again as a patch.
    def acts_when_compiled?(verdict)
      mutant = verdict.mutant
      !mutant.switched || mutant.in_compiler? || (mutant.patched && %w[Survived NoCoverage].include?(verdict.status))
    end

    def tests_of(verdict) = verdict.unguarded.flat_map { |id| @tests_by_clause.fetch(id, []) }.uniq
    def wanted?(verdict, test) = test.clauses.intersect?(verdict.unguarded) && !verdict.met?(:invalid)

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
      backend = TARGET_BY_FOLDER[File.basename(File.dirname(file))]
      return target == backend if backend
      return true if first_target(test) == target || target == 'check'

      target == 'opencl' && !file.include?('src/check/') && (verdict.killers.empty? || !verdict.reaching.include?(test))
    end

    def first_target(test, preferred = nil) = [preferred, *Catalogue::TARGETS].find { |name| test.programs.key?(name) }

    def try_compiled(verdict)
      mutant = verdict.mutant
      preferred = mutant.target || TARGET_BY_FOLDER[File.basename(File.dirname(mutant.file))]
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
