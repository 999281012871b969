# frozen_string_literal: true

require_relative 'workshop'

module Evidence
  # The text of a file of tests, and where each test is in it.
  class TestSource
    Case = Struct.new(:lines, :bytes, :hidden)

    # The tests' own headers that a file names.
    def self.helpers_of(file)
      text = Evidence.read(file)
      Dir["#{ROOT}/{#{File.dirname(file)},tests/support}/*.hpp"].select { |path| text.include?(File.basename(path)) }
    end

    # A digest of all that is no tagged test.
    attr_reader :shared

    def initialize(file)
      @text = Evidence.read(file)
      @cases = cases_in(Tokens.nest(Tokens.scan(@text), templates: false))
      @shared = Evidence.digest(*keeping([]).split, *TestSource.helpers_of(file).map { |path| File.read(path) })
    end

    def lines_of(test) = case_of(test)&.lines || (test.line..test.line)
    def digest_of(test) = Evidence.digest(*@text.lines[(lines_of(test).begin - 1)...lines_of(test).end].join.split)

    # The text with blank lines for the other tests, but for the hidden ones that tests start.
    def keeping(tests)
      dropped = @cases.reject(&:hidden) - tests.map { |test| case_of(test) }
      kept = dropped.reverse.each_with_object(@text.b) { |test, text| text[test.bytes] = "\n" * (test.lines.size - 1) }
      kept.force_encoding('utf-8')
    end

    private

    def case_of(test) = @cases.find { |found| found.lines.cover?(test.line) }
    def line_at(offset) = @text.byteslice(0, offset).count("\n") + 1

    def cases_in(nodes)
      nodes.each_with_index.flat_map do |node, index|
        next cases_in(node.nodes) if node.is_a?(Group) && node.text == '{'
        next [] unless node.text.match?(/\A(?:TEMPLATE_\w*)?TEST_CASE/) && nodes[index + 2]&.text == '{'

        last = nodes[index + 2].last
        [Case.new(line_at(node.offset)..line_at(last.offset), node.offset...last.finish,
                  Tokens.spell([nodes[index + 1]]).include?('[.]'))]
      end
    end
  end
end
