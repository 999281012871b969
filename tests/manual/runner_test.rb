#!/usr/bin/env ruby
# frozen_string_literal: true

# Gives follow.rb small pages, right and wrong, and checks its status and what it recorded.

require 'open3'
require 'tmpdir'

def transcript(lines, attributes = nil) = "[#{['#run.transcript', *attributes].join(',')}]\n----\n#{lines}\n----\n"

def listing(title) = ".#{title}\n[source,text,file=sub/a.txt]\n----\nsaved\n----\n\n"

# Each has a page, the status, and perhaps the output for the site, where nil means none.
CASES = {
  'a listing is saved, and cd and export last' =>
    [listing('sub/a.txt') + transcript("$ cd sub; export A=1\n$ cat a.txt; echo $A $PWD\nsav..."), 0,
     "$ cd sub; export A=1\n$ cat a.txt; echo $A $PWD\nsaved\n1 /demo/sub\n"],
  'a title hides the name' => [listing('Something') + transcript('$ true'), 1],
  'a command fails' => [transcript("$ false\n$ true"), 1, "$ false\n"],
  'a command in a pipe fails' => [transcript('$ false | cat'), 1],
  'the last command fails as expected' => [transcript("$ true\n$ exit 3", 'status=3'), 0],
  'an expected failure stays away' => [transcript('$ true', 'status=1'), 1],
  'a written line is not printed' => [transcript("$ echo one two\none"), 1],
  'the lines come in another order' => [transcript("$ seq 2\n2\n1"), 1],
  'a program is absent' => [transcript('$ true', 'needs=no-such-program'), 77, nil],
  'a target is absent' => [transcript('$ true', 'target=opencl'), 77, nil],
  'a target is unknown' => [transcript('$ true', 'target=no-such-target'), 1],
  'an include is missing' => ["include::gone.adoc[]\n\n#{transcript('$ true')}", 1],
  'there is no transcript' => ['Text.', 1]
}.freeze

failures = CASES.reject do |name, (page, status, *record)|
  Dir.mktmpdir do |folder|
    File.write("#{folder}/page.adoc", page)
    Dir.mkdir("#{folder}/prefix")
    log, result = Open3.capture2e({ 'REFSYCL_DEPS' => folder }, "#{__dir__}/follow.rb", folder, "#{folder}/prefix",
                                  "#{folder}/page.adoc")
    file = "#{folder}/results/examples/run.txt"
    recorded = File.read(file) if File.exist?(file)
    (result.exitstatus == status && record.all?(recorded)) || warn("#{name}: status #{result.exitstatus}\n#{log}")
  end
end
exit failures.empty?
