#!/usr/bin/env ruby
# frozen_string_literal: true

# usage: generate.rb FOLDER [--mutate] SEED...
# Writes the seeds' kernels to device.cpp and oracle.cpp in FOLDER. With --mutate, each kernel in
# device.cpp lacks one statement, which the comparison should notice.

require_relative 'lib/sources'

mutate = ARGV.delete('--mutate')
folder, *seeds = ARGV
abort 'usage: generate.rb FOLDER [--mutate] SEED...' if seeds.empty? || !seeds.all?(/\A\d{1,18}\z/)

kernels = seeds.map { |seed| Generator::RandomKernel.new(seed.to_i) }
Generator::Sources.write(folder, kernels, on_device: mutate ? kernels.map(&:mutant) : kernels)
