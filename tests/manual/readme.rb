#!/usr/bin/env ruby
# frozen_string_literal: true

# usage: readme.rb BUILD_DIR
# Saves the program of README.md, and runs the commands under it.

require_relative 'reader'

abort 'usage: readme.rb BUILD_DIR' unless ARGV.size == 1
build = File.realpath(ARGV.first)
readme = File.read(File.join(Reader::ROOT, 'README.md'))
program, commands = %w[cpp console].map { |language| readme[/^```#{language}\n(.*?)^```$/m, 1].to_s }
steps = Clausetrace::Transcript.written(commands.lines(chomp: true))
abort 'README.md lacks its program, or the commands that build it' if program.empty? || steps.empty?

Reader.in_empty_folder(build, build) do |reader|
  reader.link('build', build)
  reader.save('app.cpp', program)
  reader.follow(steps)
end
