# frozen_string_literal: true

require 'minitest/autorun'
require 'open3'
require 'tmpdir'
require_relative 'timeline'

# Runs the program that SCENES names, in a folder of its own.
class SceneTest < Minitest::Test
  ALL = { 'REFSYCL_TRACE' => 't.json', 'REFSYCL_TRACE_SUMMARY' => 't.txt', 'REFSYCL_TRACE_GRAPH' => 't.dot' }.freeze

  def setup = @folder = Dir.mktmpdir
  def teardown = FileUtils.remove_entry(@folder)

  def read(name) = File.read("#{@folder}/#{name}", encoding: 'UTF-8')

  def play(scene, variables)
    environment = ALL.transform_values { nil }.merge(variables)
    @output, @errors, status = Open3.capture3(environment, ENV.fetch('SCENES'), scene, chdir: @folder)
    assert status.success?, "#{status}: #{@errors}"
  end

  # Also checks what holds for every timeline.
  def trace(scene)
    play(scene, ALL)
    timeline = Timeline.new(read('t.json'))
    assert_equal 1, timeline.other['format']
    timeline.slices.group_by(&:row).each_value do |row|
      row.sort_by(&:start).each_cons(2) { |one, other| assert_operator one.stop, :<=, other.start }
    end
    assert_empty(timeline.arrows.map { |pair| pair.map { |slice| slice.args['id'] } } - edges)
    timeline
  end

  def edges = read('t.dot').scan(/^  n(\d+) -> n(\d+);$/).map { |pair| pair.map(&:to_i) }
end

# What the record holds.
class RecordTest < SceneTest
  SHARES_MEMORY = %w[host native-cpu].include?(ENV.fetch('REFSYCL_TARGET'))

  def marked_lines
    File.readlines("#{__dir__}/scenes.cpp").each.with_index(1).filter_map do |line, number|
      [line[%r{// is (.*)}, 1], "scenes.cpp:#{number}"] if line.include?('// is ')
    end
  end

  def test_each_command_has_its_name_and_its_line
    commands = trace('lines').commands
    found = commands.map do |slice|
      [slice.name.delete_suffix(" at #{slice.args['source']}"), File.basename(slice.args['source'])]
    end
    assert_equal marked_lines, found
    assert_equal [32, 4, 4, 8, 4, 4, 8, 8], (commands.filter_map { |slice| slice.args['bytes'] })
  end

  def test_an_in_order_queue_is_a_chain_with_the_device_s_times
    timeline = trace('lines')
    assert_empty timeline.commands.each_cons(2).to_a - timeline.arrows
    assert_empty(timeline.slices.select { |slice| slice.args['estimated'] })
  end

  def test_a_program_of_an_earlier_release_has_no_lines
    assert_equal [['memset', nil], ['empty command group', nil]],
                 (trace('earlier').commands.map { |slice| [slice.name, slice.args['source']] })
  end

  def test_builds_and_waits_are_on_the_thread_that_made_them
    on_host = trace('buffers').of('build', 'wait')
    assert_equal ['build doubles', 'queue::wait', 'host accessor', 'buffer destructor'], on_host.map(&:name)
    on_host.each { |slice| assert_match(/\Amain thread/, slice.track) }
  end

  def test_a_transfer_says_what_moved_and_why
    transfers = trace('buffers').of('transfer').map(&:args)
    return assert_empty transfers if SHARES_MEMORY

    device = transfers.first['to']
    assert_match(/\A\[(opencl|level_zero):0\] ./, device)
    assert_equal [['host', device, 1024, 'doubles updates it'], [device, 'host', 1024, 'host accessor'],
                  [device, 'host', 1024, 'write-back at destruction']],
                 (transfers.map { |args| args.values_at('from', 'to', 'bytes', 'why') })
    assert_match(/\Abuffer 1 \(1024 bytes, first used at .*scenes.cpp:\d+\)\z/, transfers.last['buffer'])
  end

  def test_copies_within_the_host_are_transfers
    transfers = trace('host_copies').of('transfer')
    assert_equal [["program's memory", 'host', 16, 'initial contents'],
                  ['host', "program's memory", 16, 'write-back at destruction']],
                 (transfers.map { |slice| slice.args.values_at('from', 'to', 'bytes', 'why') })
  end

  def test_a_dependency_that_is_complete_has_an_arrow
    timeline = trace('buffers')
    first, second = timeline.of('kernel')
    accessor, write_back = timeline.of('access')
    assert_empty [[first, accessor], [first, second], [accessor, second], [second, write_back]] - timeline.arrows
    refute_includes timeline.arrows, [first, write_back]
  end

  def test_what_overlaps_gets_rows_of_its_own
    timeline = trace('overlap')
    assert_equal 3, timeline.of('host_task').map(&:track).uniq.size
    assert_equal ['buffers held by main thread', 'buffers held by main thread (row 2)'],
                 timeline.of('access').map(&:track)
  end

  def test_times_are_on_the_host_s_clock_and_the_program_sees_no_change
    timeline = trace('times')
    *moments, length, verdict = @output.split
    before, after = moments.map { |time| time.to_i - timeline.other['origin_ns'].to_i }
    first, second = timeline.of('kernel')
    assert_includes before..after, first.start
    assert_equal [[length.to_i, 2].max, 'refused'], [second.length, verdict]
    assert_equal ['queue 1', 'queue 2'], ([first, second].map { |slice| slice.track[/[^:]*/] })
  end

  def test_exit_finishes_the_commands_that_can_run
    timeline = trace('pending')
    assert_equal [['host task', 'failed'], ['fill', nil], ['doubles', nil]],
                 (timeline.commands.map { |slice| [slice.name, slice.args['outcome']] })
    assert_includes timeline.of('wait').map(&:name), 'buffer destructor'
    stuck = SHARES_MEMORY ? 2 : 3 # A host accessor, the fill behind it, and any transfer for that.
    assert_equal [stuck, stuck], [timeline.other['unfinished'], read('t.dot').scan('unfinished').size]
  end
end

# The files, and the variables that name them.
class OutputTest < SceneTest
  def test_nothing_is_written_unless_it_is_asked_for
    play('earlier', 'REFSYCL_TRACE' => '')
    assert_equal [[], ''], [Dir.children(@folder), @errors]
    play('earlier', 'REFSYCL_TRACE_GRAPH' => '100%%.dot')
    assert_equal ['100%.dot'], Dir.children(@folder)
  end

  def test_the_summary_adds_up_the_timeline
    total = trace('buffers').of('kernel').sum(&:length)
    header, *rows = read('t.txt').lines.map(&:split)
    assert_equal %w[kind count total ms mean us bytes name], header
    assert_equal ['2', (total + 500) / 1000, total / 2, '-', 'doubles'],
                 (rows.assoc('kernel')[1, 5].map { |cell| cell.include?('.') ? cell.delete('.').to_i : cell })
    totals = rows.map { |row| row[2].to_f }
    assert_equal totals.sort.reverse, totals
  end

  def test_a_forked_child_writes_only_a_record_of_its_own
    play('forks', 'REFSYCL_TRACE' => '%p.json', 'REFSYCL_TRACE_SUMMARY' => '-')
    assert_equal 2, @errors.scan(/^kind /).size
    assert_equal [['barrier'], ['empty command group']],
                 Dir.children(@folder).map { |name| Timeline.new(read(name)).commands.map(&:name) }.sort
  end

  def test_a_file_that_cannot_be_written_is_reported_once
    play('earlier', 'REFSYCL_TRACE' => 'absent/t.json', 'REFSYCL_TRACE_SUMMARY' => 't.txt',
                    'REFSYCL_TRACE_GRAPH' => 't.txt')
    first, second, *rest = @errors.lines(chomp: true)
    assert_match %r{\ARefSYCL: REFSYCL_TRACE: cannot write /.*/absent/t.json: No such file or directory\z}, first
    assert_match(/REFSYCL_TRACE_GRAPH: .*: REFSYCL_TRACE_SUMMARY names it too\z/, second)
    assert_empty rest
    assert_includes read('t.txt'), 'memset'
  end

  def test_the_program_s_text_stays_text
    kernel, command = trace('text').commands
    assert_match(/\Aodd<'\\?"', '\\\\', '&'>\z/, kernel.name)
    assert_equal '"a\n\xff\x0a&lt;é\xed\xa0\x80\xe2:7', command.args['source']
    assert_includes read('t.txt'), command.args['source']
  end

  def test_graphviz_shows_that_text
    skip 'dot is not installed' unless system('dot', '-V', err: File::NULL)
    kernel, command = trace('text').commands
    drawing, errors, = Open3.capture3('dot', '-Tjson', "#{@folder}/t.dot")
    assert_empty errors
    shown = JSON.parse(drawing)['objects'].flat_map { |node| node['_ldraw_'].map { |step| step['text'] } }
    assert_empty [kernel.name, command.args['source']] - shown
  end
end
