# frozen_string_literal: true

require_relative 'toolchain'

module Fuzz
  # Each judge gives a verdict on every kernel of a program: 'ok', or the kind of fault and its text.
  class Judges
    TARGETS = %w[host native-cpu opencl level-zero].freeze
    NAMES = [*TARGETS, 'spirv-val', 'ptxas', 'check', 'sanitizers'].freeze
    IMAGE_TOOLS = { 'spirv-val' => ['spv', %w[spirv-val]],
                    'ptxas' => ['ptx', %w[ptxas -arch=sm_90 -o out.cubin]] }.freeze

    def initialize(build, names)
      @build = build
      @names = names
    end

    # The names of the judges, by the kind of toolchain whose programs they take.
    def by_toolchain
      @names.group_by do |name|
        next name.to_sym if %w[check sanitizers].include?(name)
        next :native if (@names - %w[host native-cpu check sanitizers]).empty?

        @names.include?('ptxas') ? :ptx : :spirv
      end
    end

    def present?(name)
      return system(*on_target(name), 'true') if TARGETS.include?(name)

      !IMAGE_TOOLS.key?(name) || system(name, '--version', out: File::NULL)
    end

    def verdicts(name, folder, seeds)
      return judge_images(*IMAGE_TOOLS[name], folder, seeds) if IMAGE_TOOLS.key?(name)

      found = {}
      found.merge!(run_until_crash(name, folder, seeds - found.keys)) until found.size == seeds.size
      found
    end

    private

    def on_target(name) = ["#{ROOT}/scripts/on-target.sh", @build, name]

    def run_until_crash(name, folder, seeds)
      environment = { 'POCL_CACHE_DIR' => "#{folder}/pocl-cache", 'REFSYCL_CHECK_SEED' => (seeds.first % 1000).to_s }
      output, errors, status = Open3.capture3(environment, *(on_target(name) if TARGETS.include?(name)),
                                              "#{folder}/program", *seeds.map(&:to_s), rlimit_core: 0)
      found = output.scrub.scan(/^seed (\d+): (.*)/).to_h.transform_keys(&:to_i)
      return found if status.exitstatus == (found.values.all?('ok') ? 0 : 1) && found.values.none?('') && found.any?

      found.merge((found.keys.last || seeds.first) => crash(errors.scrub, status))
    end

    def crash(errors, status)
      return 'timeout' if status.termsig == Signal.list['ALRM']

      reason = errors.lines.grep(/error|assert/i).last || errors.lines.last
      "crash: #{status.to_s.sub(/\Apid \d+ /, '')}: #{reason}".chomp
    end

    def judge_images(extension, tool, folder, seeds)
      Fuzz.execute("#{@build}/bin/refsycl-c++", "--extract-images=#{folder}/images", "#{folder}/program")
      images = Dir["#{folder}/images/*.#{extension}"].to_h { |file| [seed_of(File.binread(file)), file] }
      seeds.to_h { |seed| [seed, images[seed] ? judge_image(tool, images[seed]) : 'invalid: no image'] }
    end

    # In a mangled name, "seed_12" is followed by "6kernel".
    def seed_of(image) = image[/seed_(\d+)6kernel/, 1].to_i

    def judge_image(tool, file)
      Fuzz.execute(*tool, File.basename(file), chdir: File.dirname(file))
      'ok'
    rescue CommandError => e
      "invalid: #{e.message.lines.first.chomp}"
    end
  end
end
