#!/usr/bin/env ruby
# frozen_string_literal: true

# usage: run-peer.rb BUILD_DIR RESULTS_DIR [TEST_SOURCE]... -- COMPILER [ARGUMENT]...
# Builds the conformance tests with another SYCL compiler, runs them, and leaves reports for
# clausetrace in RESULTS_DIR. The compiler's arguments must let it find and link Catch2 3.
# A test that does not compile, crashes or hangs fails alone. The tests are listed by the programs
# in BUILD_DIR. A run is stopped after PEER_TIMEOUT seconds (default 60).

require 'fileutils'
require 'tmpdir'
require_relative 'catch_program'

# A source file as parts: the tests, helpers and directives that stand outside all braces.
class Source
  NAMESPACE = %r{\A(?:namespace\b.*\{\s*\z|\} // namespace)}
  NOT_CODE = %r{"(?:\\.|[^"\\])*"|'\\?.'|//.*}
  TEST = /\A[A-Z_]*(?:TEST_CASE|SCENARIO)\w*\(/

  attr_reader :file, :parts

  def initialize(file)
    @file = file
    @lines = File.readlines(file)
    @parts = divide
  end

  def part_at(number) = parts.find { |part| part.cover?(number) }

  def test?(part) = part.any? { |number| TEST.match?(line(number)) }

  # The text with some parts blanked, and every other line where it was.
  def without(removed)
    lines = @lines.map.with_index(1) { |text, number| removed.any? { |part| part.cover?(number) } ? "\n" : text }
    "#line 1 #{file.dump}\n#{lines.join}"
  end

  # For each error in a compiler's log, the test that it mentions, or else the first part it does.
  def blame(log)
    log.lines.slice_before(/\berror:/).filter_map do |lines|
      next unless lines.first.include?('error:')

      mentioned = lines.join.scan(/^#{Regexp.escape(file)}:(\d+):/).filter_map { |(number)| part_at(number.to_i) }
      [mentioned.find { |part| test?(part) } || mentioned.first, lines.first[/error:.*/]] unless mentioned.empty?
    end.reverse.to_h
  end

  private

  def line(number) = @lines[number - 1]

  # A part ends where its braces close, so that no test ever runs with a piece of it missing.
  def divide
    depth = 0
    groups = (1..@lines.size).slice_after do |number|
      next true if NAMESPACE.match?(line(number))

      code = line(number).gsub(NOT_CODE, '').strip
      depth += code.count('{') - code.count('}')
      depth.zero? && code.match?(/\A#.*[^\\]\z|[;}]\z/)
    end
    groups.map { |numbers| numbers.first..numbers.last }
  end
end

# The tests of one source, on the peer.
class PeerRun
  TIMEOUT = ENV.fetch('PEER_TIMEOUT', '60')

  def initialize(source, compiler, results, scratch)
    @source = Source.new(source)
    @compiler = compiler
    @stem = "#{results}/#{CatchProgram.name_of(source)}"
    @program = "#{scratch}/program"
    @reports = 0
  end

  # Builds the tests without those that the errors point at, and runs what is left.
  def call(tests, removed = [])
    return if tests.empty?

    # A hidden test is not listed, and stays: a listed one may run it in a child process.
    others = (@listed ||= tests).map { |test| part_of(test) }.uniq - tests.map { |test| part_of(test) }
    errors = compile(removed + others)
    return run(tests) unless errors

    blamed = @source.blame(errors).except(*removed, *others)
    return divide(tests, removed, errors) if blamed.empty?

    broken, rest = tests.partition { |test| blamed.key?(part_of(test)) }
    note_helper_error(blamed)
    broken.each { |test| report_failure(test, "does not compile: #{first_cause(blamed[part_of(test)])}") }
    call(rest, removed + blamed.keys)
  end

  private

  def part_of(test) = @source.part_at(test.line)

  def note_helper_error(blamed) = blamed.each { |part, error| @helper_error ||= error unless @source.test?(part) }

  # A name may be unknown only because the helper that declares it was blanked out.
  def first_cause(error)
    @helper_error && error.match?(/undeclared|unknown type/) ? "in a helper, #{@helper_error}" : error
  end

  # Returns the compiler's output if it failed.
  def compile(removed)
    File.write("#{@program}.cpp", @source.without(removed))
    log, status = Open3.capture2e(@compiler.first, "#{@program}.cpp", *companions, '-o', @program, "-I#{ROOT}/tests",
                                  "-I#{File.dirname(@source.file)}", *@compiler.drop(1))
    log.scrub unless status.success?
  end

  # The sources of those support headers that the test includes, and that have one.
  def companions
    File.read(@source.file).scan(%r{^#include "(support/\w+)\.hpp"}).map { |(stem)| "#{ROOT}/tests/#{stem}.cpp" }
        .select { |file| File.file?(file) }
  end

  # For an error that names no line, such as the linker's.
  def divide(tests, removed, errors)
    groups = tests.group_by { |test| part_of(test) }.values
    if groups.one? || compile(removed + @source.parts.select { |part| @source.test?(part) })
      cause = errors[/(?:error:|undefined ).*/] || errors.lines.first
      tests.each { |test| report_failure(test, "does not build: #{cause}") }
    else
      groups.each_slice((groups.size + 1) / 2) { |half| call(half.flatten, removed) }
    end
  end

  # Runs the tests in one process, and if that dies, each in its own.
  def run(tests)
    report = next_report
    filters = tests.map(&:filter).join(',')
    system('timeout', '--kill-after=5', TIMEOUT, @program, filters, '-r', 'xml', '-w', 'NoAssertions', '--out', report,
           in: File::NULL, %i[out err] => "#{@program}.log")
    return if whole?(report)

    FileUtils.rm_f(report)
    tests.one? ? report_failure(tests.first, cause_of_death(Process.last_status)) : tests.each { |test| run([test]) }
  end

  def whole?(report)
    text = File.file?(report) ? File.read(report).scrub : ''
    text.include?('<TestCase') && text.rstrip.end_with?('</Catch2TestRun>') && !text.include?('<FatalErrorCondition')
  end

  def cause_of_death(status)
    return "hangs: stopped after #{TIMEOUT} s" if status.exitstatus == 124
    return "crashes with SIG#{Signal.signame(status.termsig)}" if status.signaled?

    "ends with status #{status.exitstatus} before its result is known"
  end

  def next_report = "#{@stem}.#{@reports += 1}.xml"

  def report_failure(test, message)
    message = message.gsub(%r{(?<![\w.])/(?:[\w.+-]+/)+}, '')
    puts "  #{test.name}: #{message[0, 150]}"
    suite = REXML::Element.new('testsuite')
    entry = suite.add_element('testcase', 'name' => test.name, 'file' => @source.file, 'line' => test.line.to_s)
    entry.add_element('properties').add_element('property', 'name' => 'tags', 'value' => test.tags)
    entry.add_element('failure').text = message
    File.write(next_report, suite.to_s)
  end
end

divider = ARGV.index('--')
unless divider && divider >= 2 && ARGV[divider + 1]
  abort 'usage: run-peer.rb BUILD_DIR RESULTS_DIR [TEST_SOURCE]... -- COMPILER [ARGUMENT]...'
end
build, results, *names = ARGV[0...divider]
$stdout.sync = true
FileUtils.mkdir_p(results)
sources = CatchProgram.sources(names)
# A unity build makes the program of one such file only on request.
programs = sources.map { |source| CatchProgram.name_of(source) }.grep(/\A(?:conformance|extension)-/)
system('cmake', '--build', build, '--target', *programs, exception: true) if programs.any?
sources.each do |source|
  puts source.delete_prefix("#{ROOT}/")
  FileUtils.rm_f(Dir.glob("#{CatchProgram.name_of(source)}.*.xml", base: results).map { |file| "#{results}/#{file}" })
  tests = CatchProgram.new(build, source).tests
  Dir.mktmpdir { |scratch| PeerRun.new(source, ARGV[divider + 1..], results, scratch).call(tests) }
end
