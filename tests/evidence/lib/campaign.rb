# frozen_string_literal: true

require_relative 'equivalents'
require_relative 'judge'
require_relative 'written'

module Evidence
  # One run: the mutants in the code of some clauses, each tried by the tests of all that cite it.
  class Campaign
    # Many tests sleep, and so does a mutant that hangs.
    WORKERS = Integer(ENV.fetch('REFSYCL_EVIDENCE_JOBS', 2 * Etc.nprocessors))

    # How many of a clause's generated mutants in the compiler are tried. Each takes a compilation for each test.
    COMPILER_SAMPLE = 3

    attr_reader :tests, :listings, :remarks

    # `clauses` are those of clausetrace's model.
    def initialize(workshop, clauses)
      @workshop = workshop
      @clauses = clauses.reject { |clause| clause['status'] == 'waived' }
      @written = Written.new
      @remarks = []
    end

    def mutants = @mutants ||= @workshop.rewrite + @written.mutants

    # A name is a clause's id, or a document for all its clauses. No name at all means every clause.
    def clauses_named(names)
      return @clauses.map { |clause| clause['id'] } if names.empty?

      names.flat_map do |name|
        found = @clauses.select { |clause| clause.values_at('id', 'file').include?(name) }
        raise Error, "'#{name}' is no testable clause, nor a document with one" if found.empty?

        found.map { |clause| clause['id'] }
      end
    end

    def run(chosen, reuse:)
      verdicts = sampled(tied).select { |verdict| verdict.clauses.intersect?(chosen) }
      Dir.mktmpdir('run', @workshop.folder) do |scratch|
        catalogue = Catalogue.new(@workshop, scratch)
        @tests = catalogue.tests_of(verdicts.flat_map(&:clauses).uniq)
        @listings = catalogue.listings
        trials = Trials.new(@workshop, catalogue, Runner.new(@workshop, scratch), scratch)
        judge = Judge.new(@tests, trials, Outcomes.new(@workshop, catalogue, reuse: reuse))
        in_parallel(verdicts) { |verdict| judge.judge(verdict) }
        @remarks += @written.problems + trials.remarks
      end
      verdicts
    end

    private

    # An empty verdict for each mutant that lies in cited code.
    def tied
      reasons = Equivalents.read
      cited, uncited = mutants.partition { |mutant| clauses_at(mutant).any? }
      uncited.reject(&:switched).each do |mutant|
        @remarks << "#{mutant.place}: error: no clause cites the code of the written mutant '#{mutant.description}'"
      end
      cited.map { |mutant| Verdict.new(mutant, clauses_at(mutant), [], reasons[mutant.id]) }
    end

    # The choice goes by the ids, which are digests, and so knows nothing of any outcome.
    def sampled(verdicts)
      dear, cheap = verdicts.partition { |verdict| verdict.mutant.switched_in_compiler? }
      drawn = dear.flat_map(&:clauses).uniq.flat_map do |id|
        dear.select { |verdict| verdict.clauses.include?(id) }.min_by(COMPILER_SAMPLE) { |verdict| verdict.mutant.id }
      end
      cheap + drawn.uniq { |verdict| verdict.mutant.id }
    end

    def clauses_at(mutant)
      citations.fetch(mutant.file, []).filter_map { |_, lines, id| id if lines.cover?(mutant.line) }.uniq
    end

    def citations
      @citations ||= @clauses.flat_map do |clause|
        clause.fetch('code', []).map { |code| [code['file'], code['first_line']..code['last_line'], clause['id']] }
      end.group_by(&:first)
    end

    def in_parallel(verdicts)
      queue = Queue.new(verdicts.each_with_index.to_a).close
      Array.new(WORKERS) do
        Thread.new do
          Thread.current.abort_on_exception = true
          while (verdict, index = queue.pop)
            warn "#{index} of #{verdicts.size} mutants tried" if index.positive? && (index % 250).zero?
            yield verdict
          end
        end
      end.each(&:join)
    end
  end
end
