# frozen_string_literal: true

require 'json'

# A file that REFSYCL_TRACE wrote, read as a viewer reads it. Times are in nanoseconds.
class Timeline
  Slice = Struct.new(:kind, :name, :row, :track, :start, :stop, :args) do
    def length = stop - start
  end

  attr_reader :slices, :other

  def initialize(text)
    raise 'the file is not UTF-8' unless text.valid_encoding?

    whole = JSON.parse(text)
    @other = whole.fetch('otherData')
    @events = whole.fetch('traceEvents').group_by { |event| event['ph'] }
    @slices = @events.fetch('X', []).map { |event| slice(event) }
  end

  def of(*kinds) = slices.select { |slice| kinds.include?(slice.kind) }

  def commands = of('kernel', 'host_task', 'command')

  # Pairs of the slices to which the two ends of each flow bind.
  def arrows
    ends = @events.fetch('f', []).to_h { |event| [event.values_at('id', 'cat', 'name'), event] }
    @events.fetch('s', []).map do |start|
      finish = ends.delete(start.values_at('id', 'cat', 'name'))
      raise "#{start} has no end that is drawn" unless finish['bp'] == 'e' && start['ts'] < finish['ts']

      [around(start), around(finish)]
    end
  end

  private

  def nanoseconds(time) = (time * 1000).round

  def tracks
    @tracks ||= @events['M'].select { |event| event['name'] == 'thread_name' }
                            .to_h { |event| [event['tid'], event.dig('args', 'name')] }
  end

  def slice(event)
    start = nanoseconds(event['ts'])
    Slice.new(*event.values_at('cat', 'name', 'tid'), tracks.fetch(event['tid']),
              start, start + nanoseconds(event['dur']), event['args'])
  end

  def around(flow)
    time = nanoseconds(flow['ts'])
    slices.find { |slice| slice.row == flow['tid'] && slice.start < time && time < slice.stop } or
      raise "#{flow} is inside no slice"
  end
end
