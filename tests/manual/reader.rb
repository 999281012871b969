# frozen_string_literal: true

require 'fileutils'
require 'open3'
require 'tempfile'
require 'tmpdir'
require_relative '../../site/share/ruby/transcripts'

$stdout.sync = true
Encoding.default_external = Encoding::UTF_8

# Someone at a terminal, in an empty folder, with an installation's programs on the PATH.
class Reader
  ROOT = File.expand_path('../..', __dir__)
  ON_TARGET = File.join(ROOT, 'scripts/on-target.sh')
  ABSENT = 77

  # Runs $1, and leaves the environment as it was before and after in the files $2 and $3.
  SHELL = 'env -0 >"$2"; trap "env -0 >\"$3\"" EXIT; unset ONEAPI_DEVICE_SELECTOR; set -o pipefail; eval "$1"'
  private_constant :SHELL

  def self.in_empty_folder(build, prefix)
    Dir.mktmpdir { |folder| yield new(build, prefix, File.realpath(folder)) }
  end

  def initialize(build, prefix, folder)
    @build = build
    @folder = folder
    @neutral_paths = { ROOT => '/src/refsycl', build => '/src/refsycl/build', prefix => '/opt/refsycl',
                       folder => '/demo' }
    # No driver of this machine is visible, so that every machine prints the same. A target adds its own.
    @environment = { 'PATH' => "#{prefix}/bin:#{ENV.fetch('PATH')}", 'PWD' => folder, 'LC_ALL' => 'C.UTF-8',
                     'OCL_ICD_VENDORS' => '/nonexistent', 'OCL_ICD_FILENAMES' => nil,
                     'ZE_ENABLE_ALT_DRIVERS' => '/nonexistent' }
  end

  def save(name, text)
    path = File.expand_path(name, @folder)
    FileUtils.mkdir_p(File.dirname(path))
    File.write(path, text)
  end

  def link(name, destination) = File.symlink(destination, File.join(@folder, name))

  # Why this machine lacks the target or the program, or nil if it has both.
  def lack(target, program)
    output, status = Open3.capture2e(ON_TARGET, @build, target, 'true')
    return output.chomp if status.exitstatus == ABSENT

    "#{program} is not installed" if program && type("command -v #{program}", target).last != 0
  end

  # Runs the steps of a transcript, and yields the lines of each. Ends the program if one goes
  # otherwise than written. `status` is that of the last.
  def follow(steps, target: 'host', status: 0)
    steps.each do |step|
      output, actual = type(step.script, target)
      puts step.command + output
      yield step.command + output if block_given?
      expected = step.equal?(steps.last) ? status : 0
      abort "That command exited with #{actual}, not #{expected}" if actual != expected
      missing = missing_line(step.output, output)
      abort "That command did not print this line of the page: #{missing}" if missing
    end
  end

  private

  # The first written line that the output lacks, in their order. In a line, ... stands for any text.
  def missing_line(written, output)
    rest = output.map(&:rstrip)
    written.grep_v(/\A\s*\.\.\.\z/).find do |line|
      pattern = /\A#{line.split('...', -1).map { |part| Regexp.escape(part) }.join('.*')}\z/
      rest = rest.drop_while { |printed| !pattern.match?(printed) }
      rest.shift.nil?
    end
  end

  # Runs a command, and returns its lines of output and its status as a shell gives it.
  def type(command, target)
    Tempfile.create do |before|
      Tempfile.create do |after|
        output, status = Open3.capture2e(@environment, ON_TARGET, @build, target, 'bash', '-c', SHELL, 'bash',
                                         command, before.path, after.path, chdir: @environment['PWD'])
        keep_changes(before.read, after.read)
        [neutral(as_in_a_terminal(output.scrub)).lines(chomp: true), status.exitstatus || (128 + status.termsig)]
      end
    end
  end

  # So `cd` and `export` last, and what a target sets does not.
  def keep_changes(before, after)
    @environment.merge!((after.split("\0") - before.split("\0")).to_h { |variable| variable.split('=', 2) })
  end

  # Only a shell that runs a script adds a line number and a process to the name of a signal.
  def as_in_a_terminal(text) = text.gsub(/^bash: line \d+: +\d+ (\w+(?: \w+)*).*/, '\1')

  def neutral(text) = text.gsub(Regexp.union(@neutral_paths.keys.sort_by { |path| -path.size }), @neutral_paths)
end
