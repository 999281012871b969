# frozen_string_literal: true

# The Ruby half of clausetrace, which runs inside Asciidoctor.
module Clausetrace
  # Gives up on input that cannot be used. Not an exception, which Asciidoctor would swallow.
  def self.refuse(message, origin)
    throw :answer, { refusal: { file: origin.file.to_s, line: origin.line, message: message.scrub } }
  end

  Origin = Struct.new(:file, :line)

  # Where each line of text was read. Asciidoctor's own source map counts lines after includes,
  # conditionals and comments have moved them. But its parser hands the very same String objects
  # from reader to reader, so the identity of a line leads back to its file and number.
  # The hooks use internal API; the tests in documents.cpp pin each of them.
  module Origins
    MAX_FILE_BYTES = 64 << 20
    MAX_LINE_BYTES = 100_000
    MAX_LINES = 2_000_000
    MAX_INCLUDES = 50_000
    MAX_NESTING = 64

    @table = {}.compare_by_identity
    @files = []
    @tables = []
    @nesting = 0

    class << self
      # `files` lists every file read; `tables` holds the tables being parsed, innermost last.
      attr_reader :files, :tables
      attr_accessor :including

      def [](object) = @table[object]

      def []=(object, origin)
        @table[object] = origin
      end

      # Where the line of a listing with this index is.
      def of_line(block, index) = self[block.lines[index]] || Clausetrace.origin_of(block)

      def next_in(reader)
        self[reader.peek_line] || Origin.new(reader.file, reader.lineno)
      end

      def admit(file, origin = Origin.new(file, 1))
        Clausetrace.refuse("#{file} is larger than the limit of 64 MiB", origin) if File.size(file) > MAX_FILE_BYTES
        Clausetrace.refuse("more than the limit of #{MAX_INCLUDES} includes", origin) if files.size > MAX_INCLUDES

        files << file
      end

      def number(lines, file, first, raw = nil)
        lines.each_with_index do |line, index|
          origin = @table[line] = (raw && @table[raw[index]]) || Origin.new(file, first + index)
          next if line.bytesize <= MAX_LINE_BYTES

          Clausetrace.refuse("this line is longer than the limit of #{MAX_LINE_BYTES} bytes", origin)
        end
        return if @table.size <= MAX_LINES

        Clausetrace.refuse("the documents are longer than the limit of #{MAX_LINES} lines", Origin.new(file, first))
      end

      def nested(reader)
        if (@nesting += 1) > MAX_NESTING
          Clausetrace.refuse("blocks are nested deeper than the limit of #{MAX_NESTING}", next_in(reader))
        end

        yield
      ensure
        @nesting -= 1
      end

      # The lines of the innermost table, from the one at which `cursor` stands.
      def table_lines(cursor, count)
        lines, first = tables.last
        lines[[cursor.lineno - first, 0].max, count] || []
      end
    end

    # An include with `tags` or `lines` picks lines while it reads them.
    module NumberedFile
      def each_line(*)
        return super unless Origins.including && block_given?

        super do |line|
          Origins[line] = Origin.new(path, lineno)
          yield line
        end
      end
    end

    # Numbers the lines of each file, and remembers which conditionals are open.
    module Preprocessor
      def push_include(data, file = nil, path = nil, lineno = 1, *)
        @clausetrace_first_line = lineno
        super
      end

      def open_conditionals = @conditional_stack.map { |entry| entry[:origin] }

      private

      def prepare_lines(data, options = {})
        # Asciidoctor takes a file with old Mac line ends for one long line.
        data = data.tr("\r", "\n") if data.is_a?(String) && !data.include?("\n")
        lines = super
        Origins.number(lines, @file, @clausetrace_first_line || @lineno, (data if data.is_a?(Array))) if @file
        lines
      rescue ArgumentError, EncodingError
        index = Array(data).join.b.lines.index { |line| !line.force_encoding('UTF-8').valid_encoding? }
        Clausetrace.refuse('this line is not UTF-8; save the file as UTF-8', Origin.new(@file, index.to_i + 1))
      end

      def preprocess_conditional_directive(*)
        origin = Origins[@lines.last] || Origin.new(@file, @lineno)
        super.tap { @conditional_stack.last&.then { |entry| entry[:origin] ||= origin } }
      end

      def preprocess_include_directive(*)
        if @include_stack.size >= MAX_NESTING
          Clausetrace.refuse("includes are nested deeper than the limit of #{MAX_NESTING}", Origin.new(@file, @lineno))
        end

        Origins.including = true
        super
      ensure
        Origins.including = false
      end

      def resolve_include_path(*)
        super.tap { |path, type| Origins.admit(path, Origin.new(@file, @lineno)) if type == :file }
      end
    end

    # A table cell is cut from the table's text, so its lines are new objects.
    module CellDocument
      def initialize(data = nil, options = {})
        if options[:parent] && options[:cursor] && !Origins.tables.empty?
          included, own = data.partition { |line| Origins[line] }
          sources = Origins.table_lines(options[:cursor], own.size + 1).drop(included.empty? ? 0 : 1)
          own.zip(sources) { |line, source| Origins[line] = Origins[source] }
        end
        super
      end
    end

    # Gives a cell its origin, and lets the document inside it find its way back out.
    module Cell
      def initialize(column, text, attributes = {}, options = {})
        Origins[self] = Origins[Origins.table_lines(options[:cursor], 1).first] if options[:cursor]
        super
        inner_document&.instance_variable_set(:@clausetrace_cell, self)
      end
    end

    # Gives sections, list items and blocks their origins.
    module Parser
      def initialize_section(reader, *)
        origin = Origins.next_in(reader)
        super.tap { |section| Origins[section] = origin }
      end

      def parse_list_item(reader, *)
        origin = Origins.next_in(reader)
        super.tap { |items| Array(items).compact.each { |item| Origins[item] = origin } }
      end

      def next_block(reader, *)
        return unless reader.peek_line

        origin = Origins.next_in(reader)
        Origins.nested(reader) { super }&.tap { |block| Origins[block] ||= origin }
      end

      def parse_table(reader, *)
        Origins.tables << [reader.lines, reader.lineno]
        super
      ensure
        Origins.tables.pop
      end
    end

    File.prepend(NumberedFile)
    Asciidoctor::PreprocessorReader.prepend(Preprocessor)
    Asciidoctor::Document.prepend(CellDocument)
    Asciidoctor::Table::Cell.prepend(Cell)
    Asciidoctor::Parser.singleton_class.prepend(Parser)
  end

  # The node that holds `node`, across the boundary of a table cell.
  def self.container(node) = node.instance_variable_get(:@clausetrace_cell) || node.parent

  # The first value other than nil that the block gives for `node` or for what contains it.
  def self.outward(node)
    while node
      value = yield node
      return value if value

      node = container(node)
    end
  end

  # The words that the document of `node` uses in another sense than the glossary or the API. * stands for all.
  def self.unlinked_words(node) = node.document.attr('unlinked', '').split(',').map(&:strip)

  # Where `node` starts, or where its first line that holds `text` is.
  def self.origin_of(node, text = nil)
    outward(node) do |current|
      line = current.lines.find { |candidate| candidate.include?(text) } if text && current.is_a?(Asciidoctor::Block)
      Origins[line] || Origins[current]
    end
  end
end
