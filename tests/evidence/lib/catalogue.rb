# frozen_string_literal: true

require 'cgi'
require_relative 'workshop'

module Evidence
  # A built test program, as CTest runs it on one target.
  Program = Struct.new(:name, :path, :target, :settings)

  # A test case, and the programs that hold it by target.
  Test = Struct.new(:name, :file, :line, :clauses, :programs) do
    def key = "#{file}: #{name}"
    def hash = key.hash
    def ==(other) = equal?(other)
    alias_method :eql?, :==

    # The argument that selects this test alone.
    def filter = name.gsub(/[\\,\[\]*~"]|\A-/) { |character| "\\#{character}" }
  end

  # The text of a file of tests, and where each test is in it.
  class TestSource
    Case = Struct.new(:lines, :bytes, :hidden)

    # The file, the tests' headers that it names, and this reader.
    def self.inputs_of(file)
      text = File.read("#{ROOT}/#{file}", encoding: 'utf-8')
      helpers = Dir["#{ROOT}/{#{File.dirname(file)},tests/support}/*.hpp"].select { |path| text.include?(File.basename(path)) }
      ["#{ROOT}/#{file}", __FILE__, *helpers]
    end

    def initialize(file)
      @text = File.read("#{ROOT}/#{file}", encoding: 'utf-8')
      @cases = cases_in(Tokens.nest(Tokens.scan(@text), templates: false))
      @shared = Evidence.digest(*keeping([]).split, *TestSource.inputs_of(file).drop(2).map { |path| File.read(path) })
    end

    # A digest of all that is no tagged test.
    attr_reader :shared

    def lines_of(test) = case_of(test)&.lines || (test.line..test.line)
    def digest_of(test) = Evidence.digest(*@text.lines[(lines_of(test).begin - 1)...lines_of(test).end].join.split)

    # The text with blank lines for the other tests, but for the hidden ones that tests start.
    def keeping(tests)
      dropped = @cases.reject(&:hidden) - tests.map { |test| case_of(test) }
      dropped.reverse.each_with_object(@text.b) do |test, text|
        text[test.bytes] = "\n" * (test.lines.size - 1)
      end.force_encoding('utf-8')
    end

    private

    def case_of(test) = @cases.find { |found| found.lines.cover?(test.line) }
    def line_at(offset) = @text.byteslice(0, offset).count("\n") + 1

    def cases_in(nodes)
      nodes.each_with_index.flat_map do |node, index|
        next cases_in(node.nodes) if node.is_a?(Group) && node.text == '{'
        next [] unless node.text.match?(/\A(?:TEMPLATE_\w*)?TEST_CASE/) && nodes[index + 2]&.text == '{'

        last = nodes[index + 2].last
        [Case.new(line_at(node.offset)..line_at(last.offset), node.offset...last.finish,
                  Tokens.spell([nodes[index + 1]]).include?('[.]'))]
      end
    end
  end

  # Finds the tests of clauses, and builds their programs.
  class Catalogue
    # The order in which a mutant is tried, from the cheapest.
    TARGETS = %w[host check opencl level-zero].freeze

    def initialize(workshop, scratch)
      @workshop = workshop
      @scratch = scratch
      @sources = {}
      @listings = Set.new
    end

    # `listings` are Catch2's, of every program that was built.
    attr_reader :canary, :listings

    def source_of(test) = @sources.fetch(test.file)

    # Programs run from links of their own, which a build at the same time leaves alone.
    def tests_of(clauses)
      @workshop.make('build.ninja')
      programs = programs_naming(clauses)
      canaries = TARGETS.map do |target|
        path = "#{@workshop.build}/tests/#{target == 'check' ? 'variants/bin/canary-checked' : 'bin/canary'}"
        Program.new(File.basename(path), path, target, {})
      end
      built = (programs + canaries).uniq(&:name)
      @workshop.make('evidence-support', *built.map(&:name)) do
        built.each { |program| File.link(program.path, "#{@scratch}/#{program.name}") }
      end
      (programs + canaries).each { |program| program.path = "#{@scratch}/#{program.name}" }
      @canary = tests_in(canaries).first
      tests_in(programs).select { |test| test.clauses.intersect?(clauses) && @sources.key?(test.file) }
    end

    private

    def programs_naming(clauses)
      tags = Regexp.union(clauses.map { |id| "[clause:#{id}]" })
      files = Dir.glob('tests/**/*.cpp', base: ROOT).select { |file| File.read("#{ROOT}/#{file}", encoding: 'utf-8').match?(tags) }
      [*files, 'tests/evidence/canary.cpp'].each do |file|
        @sources[file] = @workshop.remember("source #{file}", TestSource.inputs_of(file)) { TestSource.new(file) }
      end
      paths = files.to_set { |file| "#{@workshop.source}/#{file}" }
      names = @workshop.steps.filter_map { |step| step['output'][%r{([^/]+)\.dir/}, 1] if paths.include?(step['file']) }
      tagged_programs.select { |program| names.include?(program.name) && TARGETS.include?(program.target) }
    end

    def tagged_programs
      @workshop.remember('programs', ["#{@workshop.build}/build.ninja"]) do
        listing = @workshop.run('ctest', '--test-dir', @workshop.build, '--show-only=json-v1', '--label-regex', 'tagged')
        JSON.parse(listing[/^\{.*/m])['tests'].map do |test|
          target, path = test['command'].last(2)
          settings = test['properties'].find { |property| property['name'] == 'ENVIRONMENT' }&.fetch('value') || []
          Program.new(File.basename(path), path, target, settings.to_h { |setting| setting.split('=', 2) })
        end
      end
    end

    def tests_in(programs)
      programs.each_with_object({}) do |program, tests|
        listing_of(program).each do |name, tags, file, line|
          test = Test.new(name, File.expand_path(file).delete_prefix("#{ROOT}/"), line.to_i, tags.scan(/\[clause:([^\]]+)\]/).flatten, {})
          (tests[test.key] ||= test).programs[program.target] = program
        end
      end.values
    end

    def listing_of(program)
      listing = @workshop.remember("listing #{program.name}", [program.path]) do
        @workshop.run(program.path, '--list-tests', '-r', 'xml').gsub(@workshop.source, ROOT)
      end
      @listings << listing
      listing.scan(%r{<TestCase>.*?</TestCase>}m).map do |entry|
        %w[Name Tags File Line].map { |field| CGI.unescapeHTML(entry[%r{<#{field}>(.*?)</#{field}>}m, 1].to_s) }
      end
    end
  end
end
