# frozen_string_literal: true

require 'fileutils'
require 'open3'

# Builds and judges generated kernels in bulk.
module Fuzz
  ROOT = File.expand_path('../../..', __dir__)

  # A command failed. The message is its output.
  class CommandError < StandardError; end

  def self.execute(*command, **options)
    output, status = Open3.capture2e(*command, **options)
    raise CommandError, "#{output.scrub}#{command.first}: #{status}" unless status.success?
  end

  # Builds programs of generated kernels in one way. What all of them share is compiled once.
  class Toolchain
    HARNESS = File.expand_path('../harness', __dir__)
    # The oracle's compiler shares no code with the one that is judged.
    ORACLE = %W[g++ -std=c++20 -w -I#{HARNESS}].freeze
    SANITIZERS = %w[-g1 -fsanitize=address,undefined -fno-sanitize-recover=all].freeze
    DEVICE_FLAGS = { spirv: %w[-O2], ptx: %w[-O2 -fsycl-targets=spirv,native_cpu,ptx],
                     native: %w[-O2 -fsycl-targets=native_cpu],
                     check: %w[-O1 -g1 --check -fsycl-targets=host] }.freeze

    attr_reader :kind

    # `kind` is a key of DEVICE_FLAGS, or :sanitizers for the oracle alone.
    def initialize(build, kind)
      @build = build
      @kind = kind
      @shared = FileUtils.mkdir_p("#{build}/fuzz/#{kind}").first
      @oracle = kind == :sanitizers ? ORACLE + SANITIZERS : ORACLE
      @compiler = kind == :sanitizers ? @oracle : [driver, '-w', "-I#{HARNESS}", *DEVICE_FLAGS.fetch(kind)]
      @objects = %w[main memory oracle coroutines].map { |name| shared(@oracle, "#{name}.cpp", '-c', '-O1') }
      @objects << shared(@compiler, kind == :sanitizers ? 'oracle_subject.cpp' : 'sycl_subject.cpp', '-c')
      @header = shared(@compiler, 'device.hpp', *%w[-fpch-instantiate-templates -x c++-header]) if kind != :sanitizers
    end

    def driver = "#{@build}/bin/refsycl-c++"

    def compile(folder)
      Fuzz.execute(*@compiler, '-include-pch', @header, '-c', 'device.cpp', chdir: folder) if @header
      Fuzz.execute(*@oracle, '-c', 'oracle.cpp', chdir: folder)
    end

    def link(folder)
      Fuzz.execute(*@compiler, *('device.o' if @header), 'oracle.o', *@objects, '-o', 'program', chdir: folder)
    end

    private

    def shared(compiler, source, *flags)
      result = "#{@shared}/#{source}.out"
      @inputs ||= Dir["#{HARNESS}/*", "#{ROOT}/reference/include/**/*.hpp", __FILE__, driver]
      return result if FileUtils.uptodate?(result, @inputs)

      Fuzz.execute(*compiler, *flags, "#{HARNESS}/#{source}", '-o', result)
      result
    end
  end
end
