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
    CANARY = "#{ROOT}/tests/evidence/canary.cpp".freeze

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
                    elsif @mutant.switched && @mutant.in_compiler? then { 'REFSYCL_MUTANT' => @mutant.id }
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
      compiled = compile(step, "#{stem}.cpp", "#{stem}.o", "-iquote#{ROOT}/#{File.dirname(tests.first.file)}", *('-D__REFSYCL_NO_DEVICE_PASS__' unless device_pass))
      return failure(tests, compiled) unless compiled.passed?
      return Built.new(nil, [], compiled.reached, first_error) unless link(step, "#{stem}.o", stem).passed?

      Built.new(program.dup.tap { |copy| copy.path = stem }, [], compiled.reached)
    end

    # The patch cannot be compiled.
    class Unbuildable < Error; end

    private

    def log = "#{@folder}/log"
    def first_error = File.read(log).scrub[/^.*error.*/] || 'the compiler failed'

    def text_of(tests)
      canary = %(#include "#{CANARY}"\n) unless tests.first == @catalogue.canary
      %(#line 1 "#{ROOT}/#{tests.first.file}"\n#{@catalogue.source_of(tests.first).keeping(tests)}\n#{canary})
    end

    def patched_text
      text = @mutant.text.b
      text[@mutant.from...@mutant.to] = @mutant.replacement.sub(/\Aother_than\((.*)\)\z/m, '::refsycl_mutant::other_than((\1))').b
      @mutant.switched ? %(#include "#{SWITCH}"\n).b + text : text
    end

    # Clang edits its own command line as this variable says.
    def patch_header
      path = "#{@folder}/#{@mutant.file}"
      FileUtils.mkdir_p(File.dirname(path))
      File.binwrite(path, patched_text)
      { 'CCC_OVERRIDE_OPTIONS' => "# ^-I#{ROOT}/reference/include ^-I#{@folder}/reference/include " \
                                  's/precompiled.pch/standard.pch/ s/checked.pch/standard-checked.pch/' }
    end

    def patch_library
      @settings = {}
      step = @workshop.compilation(@mutant.file)
      name = File.basename(@workshop.link_of(step['output'])['output'])
      File.binwrite("#{@folder}/patched.cpp", patched_text)
      built = compile(step, "#{@folder}/patched.cpp", "#{@folder}/patched.o", "-iquote#{File.dirname(step['file'])}").passed? &&
              link(step, "#{@folder}/patched.o", "#{@folder}/#{name}").passed?
      raise Unbuildable, first_error unless built
      return { 'LD_LIBRARY_PATH' => @folder } unless @mutant.in_compiler?

      FileUtils.ln_s(Dir["#{@workshop.build}/lib/refsycl/*.bc"], @folder)
      { 'CCC_OVERRIDE_OPTIONS' => "# x-fplugin=#{@workshop.build}/lib/refsycl/#{name} +-fplugin=#{@folder}/#{name}" }
    end

    def compile(step, source, object, *options)
      words = step['command'].shellsplit
      words.slice!(words.index('-MD'), 5) # And -MT OBJECT -MF FILE.
      words.map! { |word| { step['file'] => source, step['output'] => object }.fetch(word, word) }
      @runner.run([*words, '-w', '-ferror-limit=0', '-ftemplate-backtrace-limit=0', '-fno-caret-diagnostics', *options],
                  settings, log: log, folder: @workshop.build)
    end

    def link(step, object, output)
      command = @workshop.link_of(step['output'])['command'].sub(/\A: && (.*?) && .*/, '\1')
      words = command.shellsplit.map { |word| word == step['output'] ? object : word }
      words[words.index('-o') + 1] = output
      @runner.run(words, settings, log: log, folder: @workshop.build)
    end

    # An error belongs to a test if it, or a note of it, names one of the test's lines. Any other
    # means that the mutant breaks more than the tests.
    def failure(tests, compiled)
      source = @catalogue.source_of(tests.first)
      errors = File.read(log).scrub.split(/^(?=\S.*?\berror: )/).grep(/\A\S.*?\berror: /)
      blamed = errors.map do |error|
        lines = error.scan(/^#{Regexp.escape("#{ROOT}/#{tests.first.file}")}:(\d+):/).flatten.map(&:to_i)
        tests.select { |test| lines.any? { |line| source.lines_of(test).cover?(line) } }
      end
      stray = errors[blamed.index([])]&.lines&.first if blamed.include?([])
      Built.new(nil, stray ? [] : blamed.flatten.uniq, compiled.reached, stray&.chomp || first_error)
    end
  end
end
