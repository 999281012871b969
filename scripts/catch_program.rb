# frozen_string_literal: true

require 'open3'
require 'rexml/document'

ROOT = File.expand_path('..', __dir__)

# A built Catch2 test program.
class CatchProgram
  Test = Struct.new(:name, :tags, :line) do
    # The argument that selects this test alone.
    def filter = name.gsub(/[\\,\[\]*~"]|\A-/) { |character| "\\#{character}" }
  end

  # The sources named on a command line, or else all that hold tests of the public API.
  def self.sources(names)
    return Dir["#{ROOT}/tests/{conformance,extensions}/**/*.cpp"] if names.empty?

    names.map { |name| File.expand_path(name) }.each { |file| abort "#{file}: no such file" unless File.file?(file) }
  end

  # tests/conformance/memory/usm.cpp is built as conformance-memory-usm.
  def self.name_of(source)
    source.delete_prefix("#{ROOT}/tests/").delete_suffix('.cpp').sub(/\Aextensions/, 'extension').tr('/', '-')
  end

  attr_reader :path

  def initialize(build, source)
    @path = File.expand_path("#{build}/tests/bin/#{self.class.name_of(source)}")
  end

  def tests
    listing, status = Open3.capture2(path, '--list-tests', '-r', 'xml')
    abort "#{path} cannot list its tests" unless status.success?
    REXML::Document.new(listing).get_elements('//TestCase').map do |test|
      Test.new(test.text('Name'), test.text('Tags').to_s, test.text('SourceInfo/Line').to_i)
    end
  end
end
