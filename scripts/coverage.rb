#!/usr/bin/env ruby
# frozen_string_literal: true

# usage: coverage.rb [TEST_SOURCE]...
# Shows whether the tests of each clause execute the code that cites it. Builds the conformance
# tests, or the named ones, with clang's coverage in build-coverage/, runs each test alone on every
# target present, and writes the site with that evidence. Needs the results of `./run site`.

require 'fileutils'
require 'tmpdir'
require_relative 'catch_program'

BUILD = "#{ROOT}/build-coverage".freeze
# The target `check` takes programs of its own, which that build lacks.
TARGETS = (Dir["#{ROOT}/scripts/targets/*.sh"].map { |file| File.basename(file, '.sh') } - ['check']).freeze

def run(*command) = system(*command, exception: true, chdir: ROOT)

def build(sources)
  run 'cmake', '--preset', 'default', '-B', BUILD, '--log-level=NOTICE', '-DREFSYCL_BUILD_CLAUSETRACE=OFF',
      '-DCMAKE_C_COMPILER=clang-22', '-DCMAKE_CXX_COMPILER=clang++-22',
      '-DCMAKE_CXX_FLAGS_RELEASE=-O0 -fprofile-instr-generate -fcoverage-mapping'
  run 'cmake', '--build', BUILD, '--target', 'products', *sources.map { |source| CatchProgram.name_of(source) }
  # With the library's sources, Doxygen also knows where each declared function has its body.
  settings = { 'REFSYCL_API_DIR' => "#{BUILD}/api", 'REFSYCL_API_SOURCES' => 'reference/src/api' }
  run settings, 'doxygen', 'cmake/Doxyfile'
end

# The lines of reference/ in LCOV's format, after one test has run.
def measure(program, test, scratch)
  TARGETS.each do |target|
    system({ 'LLVM_PROFILE_FILE' => "#{scratch}/%p-%m.profraw" }, "#{ROOT}/scripts/on-target.sh", BUILD, target,
           'timeout', '300', program.path, test.filter, %i[out err] => File::NULL)
  end
  run 'llvm-profdata-22', 'merge', '--sparse', '--output', "#{scratch}/profile", *Dir["#{scratch}/*.profraw"]
  lines, status = Open3.capture2('llvm-cov-22', 'export', '--format=lcov', '--skip-functions', '--skip-branches',
                                 "--instr-profile=#{scratch}/profile", program.path,
                                 "--object=#{BUILD}/lib/librefsycl.so", '--sources', "#{ROOT}/reference")
  status.success? ? lines.lines.grep(/\A(?:SF:|DA:|end_of_record)/) : abort("llvm-cov failed for #{program.path}")
end

# Lines that did not run are the same for each test of a program, so only the first keeps them.
def trace(source)
  program = CatchProgram.new(BUILD, source)
  program.tests.each_with_index.map do |test, index|
    lines = Dir.mktmpdir { |scratch| measure(program, test, scratch) }
    "TN:#{test.name}\n#{(index.zero? ? lines : lines.grep_v(/\ADA:\d+,0$/)).join}"
  end.join
end

ENV['LLVM_PROFILE_FILE'] = File::NULL
sources = CatchProgram.sources(ARGV)
build(sources)
File.open("#{BUILD}/tests.info", 'w') do |file|
  sources.each do |source|
    puts source.delete_prefix("#{ROOT}/")
    file.write(trace(source))
  end
end
exec "#{ROOT}/build/bin/clausetrace", 'site', '--coverage', "#{BUILD}/tests.info", '--doxygen-xml', "#{BUILD}/api/xml",
     chdir: ROOT
