# frozen_string_literal: true

require_relative 'batch'
require_relative 'judges'

module Fuzz
  # Puts kernels before some judges.
  class Campaign
    Verdict = Struct.new(:seed, :judge, :text) do
      def ok? = text == 'ok'
      def kind = text[/[^:]*/]
    end

    def initialize(build, names)
      @judges = Judges.new(build, names)
      absent = names.reject { |name| @judges.present?(name) }
      abort "this machine lacks #{absent.join(' and ')}: choose the judges with --on" unless absent.empty?
      @toolchains = @judges.by_toolchain.transform_keys { |kind| Toolchain.new(build, kind) }
    end

    # A verdict of each judge on each kernel. The sources and programs stay in the folder.
    def try(kernels, folder)
      FileUtils.rm_rf(folder)
      @toolchains.flat_map do |toolchain, names|
        batch = Batch.new(toolchain, kernels, "#{folder}/#{toolchain.kind}")
        names.flat_map do |name|
          texts = batch.folders.map { |built, seeds| @judges.verdicts(name, built, seeds) }
          batch.refused.merge(*texts).map { |seed, text| Verdict.new(seed, name, text) }
        end
      end
    end

    # Leaves out statements for as long as the first judge finds the same kind of fault.
    def reduce(kernel, fault, folder)
      kernel.statements.each do |statement|
        next unless kernel.statements.include?(statement)

        smaller = kernel.without([statement])
        kernel = smaller if try([smaller], folder).first.kind == fault.kind
      end
      kernel
    end
  end
end
