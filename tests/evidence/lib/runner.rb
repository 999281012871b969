# frozen_string_literal: true

require 'set'
require 'tempfile'
require_relative 'workshop'

module Evidence
  # How a process ended, how long it took, and the mutants that it reached.
  Run = Struct.new(:ending, :seconds, :reached) do
    def passed? = ending == :passed

    # The mutant met only values that have no other: the notes of switch.hpp.
    def senseless? = reached.include?(2) && !reached.include?(1)
  end

  # Runs tests and compilers with a mutant switched on, or with none.
  class Runner
    LONGEST_SECONDS = 300

    def initialize(workshop, scratch)
      @workshop = workshop
      @scratch = scratch
      @environments = {}
      @lock = Mutex.new
    end

    # Empty if this machine lacks the target.
    def environment_of(target)
      @lock.synchronize do
        @environments.fetch(target) do
          text, status = Open3.capture2("#{ROOT}/scripts/on-target.sh", @workshop.build, target, 'env', '-0')
          raise Error, "the target #{target} is needed, and this machine lacks it" unless status.success?

          @environments[target] = text.split("\0").to_h { |setting| setting.split('=', 2) }
        end
      end
    end

    def test(test, program, settings = {}, limit: LONGEST_SECONDS)
      run([program.path, test.filter, '--abort', '--allow-running-no-tests'],
          environment_of(program.target).merge(program.settings, settings), limit: limit)
    end

    def run(command, settings, limit: LONGEST_SECONDS, log: File::NULL, folder: @scratch)
      Tempfile.create('trace', @scratch) do |trace|
        tracing = { 'LD_PRELOAD' => "#{@workshop.build}/lib/libmutant_switch.so", 'REFSYCL_MUTANT_TRACE' => trace.path }
        start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
        process = Process.spawn(settings.merge(tracing), *command, in: File::NULL, %i[out err] => log, pgroup: true,
                                                                   chdir: folder, rlimit_core: 0)
        ending = await(process, limit)
        Run.new(ending, Process.clock_gettime(Process::CLOCK_MONOTONIC) - start, trace.binmode.read.unpack('L*').to_set)
      end
    end

    private

    def await(process, limit)
      waiter = Process.detach(process)
      return :timeout unless waiter.join(limit)

      waiter.value.success? ? :passed : :failed
    ensure
      stop_group(process)
    end

    def stop_group(process)
      Process.kill('KILL', -process)
    rescue Errno::ESRCH
      nil
    end
  end
end
