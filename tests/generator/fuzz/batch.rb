# frozen_string_literal: true

require_relative '../lib/sources'
require_relative 'toolchain'

module Fuzz
  # Kernels that are compiled as one program. One that does not compile is set aside.
  class Batch
    # `folders` holds those with a program, and their seeds. `refused` has the others' errors by seed.
    attr_reader :folders, :refused

    def initialize(toolchain, kernels, folder)
      @toolchain = toolchain
      @folders = {}
      @refused = {}
      build(kernels, folder)
      folders.each_key { |compiled| toolchain.link(compiled) }
    end

    private

    def build(kernels, folder)
      return if kernels.empty?

      Generator::Sources.write(folder, kernels)
      @toolchain.compile(folder)
      folders[folder] = kernels.map(&:seed)
    rescue CommandError => e
      recover(kernels, folder, e.message)
    end

    def recover(kernels, folder, log)
      errors = log.lines(chomp: true).grep(/error/i)
      blamed = errors.reverse.to_h { |error| [kernels.one? ? kernels.first.seed : seed_in(error, folder), error] }
      blamed = { kernels.first.seed => log.lines.last } if kernels.one? && errors.empty?
      return halve(kernels, folder) if blamed.except(nil).empty?

      refused.merge!(blamed.except(nil).transform_values { |error| "does not compile: #{error}" })
      build(kernels.reject { |kernel| refused.key?(kernel.seed) }, folder)
    end

    def halve(kernels, folder)
      kernels.each_slice((kernels.size + 1) / 2).with_index { |half, index| build(half, "#{folder}/#{index}") }
    end

    # An error names its kernel, or a line of it.
    def seed_in(error, folder)
      file, line = error.match(/\b((?:device|oracle)\.cpp):(\d+)/)&.captures
      before = file ? File.readlines("#{folder}/#{file}").take(line.to_i).grep(/^namespace seed_/).last : ''
      "#{error} #{before}"[/seed_(\d+)/, 1]&.to_i
    end
  end
end
