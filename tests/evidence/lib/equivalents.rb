# frozen_string_literal: true

require_relative 'workshop'

module Evidence
  # The mutants that no program can tell from the original, each with its reason.
  module Equivalents
    FILE = "#{ROOT}/tests/evidence/equivalent.tsv".freeze

    module_function

    # The reasons by id.
    def read = rows(Evidence.read(FILE)).to_h { |_file, id, _change, reason| [id, reason] }

    # Drops the rows whose mutants are gone, since their code has changed.
    def add(reasons, mutants)
      by_id = mutants.to_h { |mutant| [mutant.id, mutant] }
      unknown = reasons.keys - by_id.keys
      raise Error, "no mutant has the id #{unknown.join(', ')}" if unknown.any?

      File.open(FILE, 'r+:utf-8') do |file|
        file.flock(File::LOCK_EX)
        all = read.slice(*by_id.keys).merge(reasons)
        file.puts(all.map { |id, reason| row_of(by_id[id], reason) }.sort)
        file.truncate(file.pos)
      end
    end

    def row_of(mutant, reason) = [mutant.file.delete_prefix('reference/'), mutant.id, mutant.change, reason].join("\t")
    def rows(text) = text.lines(chomp: true).reject(&:empty?).map { |line| line.split("\t") }
  end
end
