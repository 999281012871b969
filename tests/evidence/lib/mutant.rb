# frozen_string_literal: true

require 'digest'

# Makes mutants of the runtime, and tries them against the tests of the clauses that cite their code.
module Evidence
  ROOT = File.expand_path('../../..', __dir__)
  SWITCH = "#{ROOT}/tests/evidence/switch.hpp".freeze

  # A change of the bytes from `from` to `to` of a file, whose `text` it keeps in case that is edited.
  #   id           eight hexadecimal digits, which stay the same while the changed text does
  #   surroundings a digest of the function that holds it
  #   switched     it is compiled into the runtime, and turned on at run time
  #   patched      besides its switch, it can be tried by compiling the changed file
  #   target       the only target on which a patch is tried
  Mutant = Struct.new(:id, :file, :text, :from, :to, :line, :original, :replacement, :kind, :description, :surroundings,
                      :switched, :patched, :target, keyword_init: true) do
    def number = id.to_i(16)
    def place = "#{file}:#{line}"
    def in_compiler? = file.start_with?('reference/compiler/')
    def switched_in_compiler? = switched && in_compiler?
    def in_header? = file.start_with?('reference/include/')
    def change = [original, replacement].map { |text| Evidence.abridge(text) }.join('  =>  ')

    # The text of the file with the change made.
    def patched_text
      needs_switch = kind == 'result'
      code = needs_switch ? "::refsycl_mutant::other_than(#{replacement.delete_prefix('other_than')})" : replacement
      [(%(#include "#{SWITCH}"\n) if needs_switch), text.byteslice(...from), code, text.byteslice(to..)].join
    end
  end

  def self.read(file) = File.read(File.expand_path(file, ROOT), encoding: 'utf-8')
  def self.digest(*parts) = Digest::SHA256.hexdigest(parts.join("\0"))[0, 8]

  def self.abridge(text)
    line = text.split.join(' ')
    line.size > 120 ? "#{line[0, 117]}..." : line
  end
end
