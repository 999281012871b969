# frozen_string_literal: true

require 'cgi'
require 'set'
require_relative 'test_source'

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

  # Finds the tests of clauses, and builds their programs.
  class Catalogue
    # The order in which a mutant is tried, from the cheapest.
    TARGETS = %w[host check native-cpu opencl level-zero].freeze
    CANARY = 'tests/evidence/canary.cpp'

    # `listings` are Catch2's, of every program that was built.
    attr_reader :canary, :listings

    def initialize(workshop, scratch)
      @workshop = workshop
      @scratch = scratch
      @listings = Set.new
    end

    def source_of(test) = @sources.fetch(test.file)

    def tests_of(clauses)
      @workshop.make('build.ninja')
      files = files_naming(clauses)
      @sources = [*files, CANARY].to_h { |file| [file, read_source(file)] }
      programs = programs_of(files)
      build(programs + canaries)
      @canary = tests_in(canaries).first
      tests_in(programs).select { |test| test.clauses.intersect?(clauses) && @sources.key?(test.file) }
    end

    private

    def files_naming(clauses)
      tags = Regexp.union(clauses.map { |id| "[clause:#{id}]" })
      Dir.glob('tests/**/*.cpp', base: ROOT).select { |file| Evidence.read(file).match?(tags) }
    end

    def read_source(file)
      inputs = ["#{ROOT}/#{file}", *TestSource.helpers_of(file)]
      @workshop.remember("source #{file}", inputs) { TestSource.new(file) }
    end

    def canaries
      @canaries ||= TARGETS.map do |target|
        path = "#{@workshop.build}/tests/#{target == 'check' ? 'variants/bin/canary-checked' : 'bin/canary'}"
        Program.new(File.basename(path), path, target, {})
      end
    end

    # Programs run from links of their own, which another build at the same time leaves alone.
    def build(programs)
      distinct = programs.uniq(&:name)
      @workshop.make('evidence-support', *distinct.map(&:name)) do
        distinct.each { |program| File.link(program.path, "#{@scratch}/#{program.name}") }
      end
      programs.each { |program| program.path = "#{@scratch}/#{program.name}" }
    end

    def programs_of(files)
      paths = files.to_set { |file| "#{@workshop.source}/#{file}" }
      names = @workshop.steps.filter_map { |step| step['output'][%r{([^/]+)\.dir/}, 1] if paths.include?(step['file']) }
      tagged_programs.select { |program| names.include?(program.name) && TARGETS.include?(program.target) }
    end

    def tagged_programs
      @workshop.remember('programs', ["#{@workshop.build}/build.ninja"]) do
        listing = @workshop.run('ctest', '--test-dir', @workshop.build, '--show-only=json-v1', '-L', 'tagged')
        JSON.parse(listing[/^\{.*/m])['tests'].map do |test|
          target, path = test['command'].last(2)
          settings = test['properties'].find { |property| property['name'] == 'ENVIRONMENT' }&.fetch('value') || []
          Program.new(File.basename(path), path, target, settings.to_h { |setting| setting.split('=', 2) })
        end
      end
    end

    def tests_in(programs)
      programs.each_with_object({}) do |program, tests|
        listing_of(program).scan(%r{<TestCase>.*?</TestCase>}m) do |entry|
          test = test_of(entry)
          (tests[test.key] ||= test).programs[program.target] = program
        end
      end.values
    end

    def test_of(entry)
      name, tags, file, line =
        %w[Name Tags File Line].map { |field| CGI.unescapeHTML(entry[%r{<#{field}>(.*?)</#{field}>}m, 1].to_s) }
      Test.new(name, File.expand_path(file).delete_prefix("#{ROOT}/"), line.to_i,
               tags.scan(/\[clause:([^\]]+)\]/).flatten, {})
    end

    def listing_of(program)
      listing = @workshop.remember("listing #{program.name}", [program.path]) do
        @workshop.run(program.path, '--list-tests', '-r', 'xml').gsub(@workshop.source, ROOT)
      end
      listing.tap { @listings << listing }
    end
  end
end
