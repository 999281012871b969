# frozen_string_literal: true

# usage: clause_table.rb CLAUSETRACE RUNTIME_DIR OUTPUT.cpp
# Writes the text of each clause that the runtime cites as C++, and fails if a cited id is no clause.
# The output is left alone if it would not change, so that editing other clauses relinks nothing.

require 'json'
require 'open3'

clausetrace, runtime, output = ARGV
# Status 1 stands for findings, which are for the traceability check to report.
model, messages, status = Open3.capture3(clausetrace, 'list')
abort(messages) unless [0, 1].include?(status.exitstatus)
texts = JSON.parse(model)['clauses'].to_h { |clause| clause.values_at('id', 'text') }

citations = Dir.glob('**/*.{cpp,hpp}', base: runtime).flat_map do |name|
  path = File.join(runtime, name)
  File.foreach(path, encoding: 'utf-8').with_index(1).flat_map do |line, number|
    line.scan(/\bclause\{"([^"]*)"\}/).map { |(id)| [id, "#{path}:#{number}"] }
  end
end
unknown = citations.reject { |id, _| texts.key?(id) }
abort(unknown.map { |id, place| "#{place}: error: no clause has the id '#{id}'" }.join("\n")) unless unknown.empty?

rows = citations.map(&:first).uniq.sort.map { |id| %(      {"#{id}", R"clause(#{texts[id]})clause"},) }
source = <<~CPP
  #include "check/report/clause_table.hpp"

  std::span<const refsycl::check::clause_text> refsycl::check::cited_clauses() {
    static constexpr clause_text table[]{
  #{rows.join("\n")}
    };
    return table;
  }
CPP
File.write(output, source) unless File.exist?(output) && File.read(output, encoding: 'utf-8') == source
