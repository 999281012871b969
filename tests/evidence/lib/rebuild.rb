# frozen_string_literal: true

require 'shellwords'
require 'tmpdir'
require_relative 'catalogue'
require_relative 'runner'

module Evidence
  # Builds, in a scratch folder, what a mutant that acts at compile time changes: a patched library,
  # or a few tests on a patched header or with a mutated compiler.
  class Rebuild
    # `program` is nil if it did not build, and `blamed` are then the tests that the errors are in.
    Built = Struct.new(:program, :blamed, :reached, :message)
    COMPILER_SECONDS = 90 # A mutant may make it loop, and allocate all the while.
    EVERY_ERROR = %w[-w -ferror-limit=0 -ftemplate-backtrace-limit=0 -fno-caret-diagnostics].freeze

    # `mutant` is nil for the build that shows how the tests fare without one.
    def initialize(workshop, catalogue, runner, folder, mutant)
      @workshop = workshop
      @catalogue = catalogue
      @runner = runner
      @folder = folder
      @mutant = mutant
    end

    # The environment in which processes meet the mutant, also the compilers that tests start.
    # Raises Unbuildable if the patched source does not compile.
    def settings
      @settings ||= if @mutant.nil? then {}
                    elsif @mutant.switched_in_compiler? then { 'REFSYCL_MUTANT' => @mutant.id }
                    elsif @mutant.in_header? then patch_header
                    else
                      patch_library
                    end
    end

    # Whether the mutant changes what a program's own code is compiled to.
    def changes?(test, program)
      (@mutant.in_header? || @mutant.in_compiler?) && @workshop.sycl?(test.file, program.name)
    end

    # A program with these tests of one file, and the canary.
    def build(tests, program, device_pass: true)
      step = @workshop.compilation(tests.first.file, program.name)
      stem = "#{Dir.mktmpdir('test', @folder)}/#{program.name}"
      File.write("#{stem}.cpp", text_of(tests))
      compiled = compile(step, stem, device_pass ? [] : ['-D__REFSYCL_NO_DEVICE_PASS__'])
      return failure(tests, compiled) unless compiled.passed?
      return Built.new(nil, [], compiled.reached, first_error) unless link(step, stem, stem).passed?

      Built.new(program.dup.tap { |copy| copy.path = stem }, [], compiled.reached)
    end

    # The patch cannot be compiled.
    class Unbuildable < Error; end

    private

    def log = "#{@folder}/log"
    def first_error = File.read(log).scrub[/^.*error.*/] || 'the compiler failed'

    def text_of(tests)
      canary = %(#include "#{ROOT}/#{Catalogue::CANARY}"\n) unless tests.first == @catalogue.canary
      %(#line 1 "#{ROOT}/#{tests.first.file}"\n#{@catalogue.source_of(tests.first).keeping(tests)}\n#{canary})
    end

    # Clang edits its own command line as this variable says.
    def patch_header
      path = "#{@folder}/#{@mutant.file}"
      FileUtils.mkdir_p(File.dirname(path))
      File.binwrite(path, @mutant.patched_text)
      { 'CCC_OVERRIDE_OPTIONS' => "# ^-I#{ROOT}/reference/include ^-I#{@folder}/reference/include " \
                                  's/precompiled.pch/standard.pch/ s/checked.pch/standard-checked.pch/' }
    end

    def patch_library
      @settings = {}
      step = @workshop.compilation(@mutant.file)
      name = File.basename(@workshop.link_of(step['output'])['output'])
      stem = "#{@folder}/patched"
      File.binwrite("#{stem}.cpp", @mutant.patched_text)
      built = compile(step, stem).passed? && link(step, stem, "#{@folder}/#{name}").passed?
      raise Unbuildable, first_error unless built
      return { 'LD_LIBRARY_PATH' => @folder } unless @mutant.in_compiler?

      FileUtils.ln_s(Dir["#{@workshop.build}/lib/refsycl/*.bc"], @folder)
      { 'CCC_OVERRIDE_OPTIONS' => "# x-fplugin=#{@workshop.build}/lib/refsycl/#{name} +-fplugin=#{@folder}/#{name}" }
    end

    # Repeats a step of the build with STEM.cpp for its source, and STEM.o for its object.
    def compile(step, stem, options = [])
      words = step['command'].shellsplit
      words.slice!(words.index('-MD'), 5) # And -MT OBJECT -MF FILE.
      words.map! { |word| { step['file'] => "#{stem}.cpp", step['output'] => "#{stem}.o" }.fetch(word, word) }
      @runner.run([*words, "-iquote#{File.dirname(step['file'])}", *EVERY_ERROR, *options], settings,
                  limit: COMPILER_SECONDS, log: log, folder: @workshop.build)
    end

    def link(step, stem, output)
      command = @workshop.link_of(step['output'])['command'].sub(/\A: && (.*?) && .*/, '\1')
      words = command.shellsplit.map { |word| word == step['output'] ? "#{stem}.o" : word }
      words[words.index('-o') + 1] = output
      @runner.run(words, settings, log: log, folder: @workshop.build)
    end

    # An error that belongs to no test means that the mutant breaks more than the tests.
    def failure(tests, compiled)
      errors = File.read(log).scrub.split(/^(?=\S.*?\berror: )/).grep(/\A\S.*?\berror: /)
      stray = errors.find { |error| named_in(error, tests).empty? }
      return Built.new(nil, [], compiled.reached, stray.lines.first.chomp) if stray

      Built.new(nil, errors.flat_map { |error| named_in(error, tests) }.uniq, compiled.reached, first_error)
    end

    # The tests in whose lines an error, or a note of it, lies.
    def named_in(error, tests)
      lines = error.scan(/^#{Regexp.escape("#{ROOT}/#{tests.first.file}")}:(\d+):/).flatten.map(&:to_i)
      tests.select { |test| lines.any? { |line| @catalogue.source_of(test).lines_of(test).cover?(line) } }
    end
  end
end
