# frozen_string_literal: true

require_relative 'workshop'

module Evidence
  # The mutants that no program can tell from the original, each with its reason.
  module Equivalents
    FILE = "#{ROOT}/tests/evidence/equivalent.tsv".freeze

    module_function

    # The reasons by id.
    def read = rows(File.read(FILE, encoding: 'utf-8')).to_h { |_file, id, _change, reason| [id, reason] }

    # Drops the rows whose mutants are gone, since their code has changed.
    def add(reasons, mutants)
      by_id = mutants.to_h { |mutant| [mutant.id, mutant] }
      unknown = reasons.keys - by_id.keys
      raise Error, "no mutant has the id #{unknown.join(', ')}" if unknown.any?

      File.open(FILE, 'r+:utf-8') do |file|
        file.flock(File::LOCK_EX)
        all = read.slice(*by_id.keys).merge(reasons)
        file.puts(all.map { |id, reason| [by_id[id].file.delete_prefix('reference/'), id, by_id[id].change, reason].join("\t") }.sort)
        file.truncate(file.pos)
      end
    end

    def rows(text) = text.lines(chomp: true).reject(&:empty?).map { |line| line.split("\t") }
  end
end
