# frozen_string_literal: true

require_relative 'judge'

module Evidence
  # Verdicts in the format of mutation-testing-report-schema.
  class Report
    def initialize(verdicts, tests)
      @verdicts = verdicts
      @tests = tests
      @ids = tests.each_with_index.to_h { |test, index| [test.key, index.to_s] }
    end

    def to_h
      { schemaVersion: '2', thresholds: { high: 85, low: 60 }, projectRoot: ROOT, framework: { name: 'RefSYCL' },
        files: @verdicts.group_by { |verdict| verdict.mutant.file }.transform_values { |same| file_entry(same) },
        testFiles: @tests.group_by(&:file).to_h { |file, tests| [file, test_entry(file, tests)] } }
    end

    private

    def ids_of(tests) = tests.map { |test| @ids.fetch(test.key) }

    def test_entry(file, tests)
      entries = tests.map do |test|
        { id: @ids[test.key], name: test.name, location: { start: { line: test.line, column: 1 } } }
      end
      { source: Evidence.read(file), tests: entries }
    end

    def file_entry(verdicts)
      text = verdicts.first.mutant.text
      { language: 'cpp', source: text, mutants: verdicts.map { |verdict| mutant_entry(verdict, text) } }
    end

    def mutant_entry(verdict, text)
      mutant = verdict.mutant
      { id: mutant.id, mutatorName: mutant.kind, description: mutant.description, replacement: mutant.replacement,
        location: { start: position(text, mutant.from), end: position(text, mutant.to) }, status: verdict.status,
        statusReason: (verdict.equivalence if verdict.status == 'Ignored'),
        killedBy: ids_of(verdict.killers), coveredBy: ids_of(verdict.reaching) }.compact
    end

    def position(text, offset)
      before = text.byteslice(0, offset)
      { line: before.count("\n") + 1, column: before.size - (before.rindex("\n") || -1) }
    end
  end
end
