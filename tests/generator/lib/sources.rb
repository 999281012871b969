# frozen_string_literal: true

require 'fileutils'
require_relative 'random_kernel'

module Generator
  # Writes kernels twice, with the same text: device.cpp is SYCL, and oracle.cpp is plain C++.
  module Sources
    def self.write(folder, kernels, on_device: kernels)
      FileUtils.mkdir_p(folder)
      File.write(File.join(folder, 'device.cpp'), device(on_device))
      File.write(File.join(folder, 'oracle.cpp'), oracle(kernels))
    end

    def self.device(kernels)
      cases = kernels.map { |kernel| "  if (seed == #{kernel.seed}u) return submit<#{kernel.name}>;\n" }
      file('device.hpp', 'sycl', kernels.map(&:source),
           "submission submission_of(u64 seed) {\n#{cases.join}  return nullptr;\n}")
    end

    def self.oracle(kernels)
      trials = kernels.map { |kernel| "    trial_of<#{kernel.name}>(),\n" }
      file('oracle_functions.hpp', 'oracle', kernels.map { |kernel| kernel.source(visitors: true) },
           "std::vector<trial> all_trials() {\n  return {\n#{trials.join}  };\n}")
    end

    def self.file(header, api, kernels, index)
      <<~SOURCE
        // Written by tests/generator.
        #include "#{header}"

        namespace generated {
        namespace {
        namespace api = #{api};

        #{kernels.join("\n")}
        }

        #{index}
        }
      SOURCE
    end
  end
end
