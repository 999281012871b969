# frozen_string_literal: true

require_relative 'catalogue'

module Evidence
  # The outcomes of earlier runs. One holds while the mutant's function and the test's body are the
  # same and, unless the test failed, the helpers in its file are too.
  class Outcomes
    def initialize(workshop, catalogue, reuse:)
      @catalogue = catalogue
      path = "#{workshop.folder}/outcomes.tsv"
      @known = reuse && File.exist?(path) ? File.foreach(path, chomp: true).to_h { |line| line.split("\t", 2) } : {}
      @log = File.open(path, 'a').tap { |file| file.sync = true }
    end

    # The outcome of each test. The block gives those of the tests that it is passed.
    def of(mutant, tests, way)
      kept = tests.to_h { |test| [test, recall(mutant, test, way)] }.compact
      return kept if kept.size == tests.size

      yield(tests - kept.keys).each { |test, outcome| keep(mutant, test, way, outcome) }.merge(kept)
    end

    private

    def key_of(mutant, test, way)
      body = @catalogue.source_of(test).digest_of(test)
      [mutant.id, mutant.surroundings, Evidence.digest(test.key), body, way].join(' ')
    end

    # What someone must mend is tried again, and so reported again.
    def keep(mutant, test, way, outcome)
      return if outcome == :broken || (outcome == :invalid && !mutant.switched)

      @log.write("#{key_of(mutant, test, way)}\t#{outcome}\t#{@catalogue.source_of(test).shared}\n")
    end

    def recall(mutant, test, way)
      outcome, shared = @known[key_of(mutant, test, way)]&.split("\t")
      outcome.to_sym if %w[failed timeout].include?(outcome) || shared == @catalogue.source_of(test).shared
    end
  end
end
