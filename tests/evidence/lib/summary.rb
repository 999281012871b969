# frozen_string_literal: true

require_relative 'judge'

module Evidence
  # What is left to do after a run, for the terminal.
  module Summary
    KILLED = %w[Killed Timeout].freeze
    SURVIVING = { 'Survived' => 'survives', 'NoCoverage' => 'is not reached' }.freeze

    module_function

    def lines(verdicts, clauses)
      killed = verdicts.select { |verdict| KILLED.include?(verdict.status) }
      guarded = killed.flat_map { |verdict| verdict.clauses - verdict.unguarded }
      [*verdicts.filter_map { |verdict| survivor(verdict) }, *(clauses - guarded).map { |id| unguarded(id, verdicts) },
       totals(verdicts, clauses, guarded)]
    end

    def survivor(verdict)
      mutant = verdict.mutant
      fate = SURVIVING[verdict.status]
      "#{mutant.place}: #{mutant.id} #{fate}: #{mutant.change}  [#{verdict.clauses.join(' ')}]" if fate
    end

    def unguarded(id, verdicts)
      count = verdicts.count { |verdict| verdict.clauses.include?(id) }
      "#{id}: #{count.zero? ? 'its code has no mutant' : "its tests kill none of its #{count} mutants"}"
    end

    def totals(verdicts, clauses, guarded)
      statuses = verdicts.map(&:status)
      killed = statuses.count { |status| KILLED.include?(status) }
      "#{(clauses & guarded).size} of #{clauses.size} clauses have a killed mutant. " \
        "#{killed} of #{killed + statuses.count { |status| SURVIVING.key?(status) }} mutants are killed, " \
        "and #{statuses.count('Ignored')} more are equivalent."
    end
  end
end
