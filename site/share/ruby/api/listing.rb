# frozen_string_literal: true

require_relative 'declaration'

module Clausetrace
  # The declarations of a C++ synopsis as a tree, with the families of names written out.
  class Listing
    MAX_BYTES = 100_000
    MAX_DEPTH = 16
    FAMILY = %r{(?<!/)// *([A-Z]+) is one of:(.*(?:\n *//  .*)*)}
    CLASS_HEAD = /\A(?:template\b.*?> )?(?:requires .*? )?(?:class|struct) [^(]*\z/
    SCOPE = /\A(?:inline )?namespace\b|\Aextern "\S+"\z|#{CLASS_HEAD}/
    PLACEHOLDER = /unspecified|implementation|see below|value/
    STRAY_COMMENT = %r{^ *///.*(?:\n *(?:$|\})|\z)}
    DIRECTIVE = /\A *(?:#|\[\[.*\]\] *\z)/

    # `directives` are the lines for the preprocessor, and attributes that stand alone. `preamble` is
    # the text of the //! lines. `stray_comments` are the lines of /// comments that cover nothing.
    attr_reader :declarations, :directives, :preamble, :stray_comments

    # Raises ArgumentError for a declaration that does not end, and past a limit.
    def initialize(source, first_line)
      raise ArgumentError, "a synopsis has at most #{MAX_BYTES} bytes" if source.bytesize > MAX_BYTES

      @source = source
      @breaks = source.each_char.with_index.filter_map { |character, at| at if character == "\n" }
      @first_line = first_line
      @preamble = source.scan(%r{^ *//! ?(.*)}).join("\n")
      @directives = []
      @stray_comments = source.gsub(STRAY_COMMENT).map { line_at(Regexp.last_match.begin(0)) }
      @code = blank_out(source)
      @position = 0
      @declarations = read_scope({}, 0)
    end

    # The first that it includes, or nil.
    def header = @source[/^ *# *include *<(.*)>/, 1]

    private

    # Keeps every offset, so that comments can be looked up in the source.
    def blank_out(source)
      source.gsub(%r{//.*?$|/\*.*?\*/|\[\[.*?\]\]|^ *#.*?$}m) do |text|
        blank = text.tr("^\n", ' ')
        text.start_with?('/*') && text.match?(PLACEHOLDER) ? blank.sub(' ', '@') : blank
      end
    end

    def line_at(offset) = @first_line + (@breaks.bsearch_index { |at| at >= offset } || @breaks.size)

    def read_scope(families, depth)
      raise ArgumentError, "scopes are nested deeper than #{MAX_DEPTH}" if depth > MAX_DEPTH

      declarations = []
      comment = nil
      loop do
        start = @code.index(/[^\s;]/, @position) || @code.size
        families = families.merge(families_in(@source[@position...start]))
        comment, first = read_gap(start, comment, families)
        @position = start + 1
        raise ArgumentError, 'the braces do not match' if @code[start] == (depth.zero? ? '}' : nil)
        break declarations if start == @code.size || @code[start] == '}'

        declarations.concat(read_declaration(first, start, comment, families, depth).expand)
      end
    end

    # Reads the lines before `start`. Returns the comment that covers the declaration there, and
    # the offset of its first attribute, if it has any.
    def read_gap(start, comment, families)
      lines = @source[@position...start].split("\n", -1)
      offset = @position.zero? ? 0 : @position + lines.shift.to_s.size + 1
      attributes = start == @code.size ? '' : lines.slice!(first_attribute(lines)..).join("\n")
      lines.each_with_index do |line, index|
        comment = next_comment(comment, line, index.zero? ? '' : lines[index - 1])
        add_directive(line, offset, comment, families) if DIRECTIVE.match?(line)
        offset += line.size + 1
      end
      [comment, start - attributes.lstrip.size]
    end

    def first_attribute(lines) = (lines[...-1].rindex { |line| !line.match?(/\A *\[\[/) } || -1) + 1

    def next_comment(comment, line, previous)
      return if line.strip.empty?
      return comment unless (text = line[%r{\A */// ?(.*)}, 1])

      previous.match?(%r{\A *///}) ? "#{comment}\n#{text}" : text
    end

    def add_directive(line, offset, comment, families)
      @directives.concat(Declaration.new(text: line.strip, line: line_at(offset), source: line.strip, comment: comment,
                                         families: families, bindings: {}).expand)
    end

    def families_in(comments)
      comments.scan(FAMILY).to_h.transform_values { |names| names.gsub('//', '').split.map { |name| name.chomp(',') } }
    end

    def read_declaration(first, start, comment, families, depth)
      label = /\G(?:public|private|protected) *:/.match(@code, start)
      finish = label ? label.end(0) : end_of_declaration(start)
      @position = label ? finish : finish + 1
      contents = read_scope(families, depth + 1) if !label && @code[finish] == '{'
      Declaration.new(text: words(start, finish), line: line_at(start), source: source_from(first), comment: comment,
                      contents: contents, families: families, bindings: {})
    end

    def source_from(first)
      margin = first - (@source.rindex("\n", first) || -1) - 1
      ending = @source.match(%r{\G;?(?: *//.*)?}, [@position, @source.size].min)
      "#{@source[first...@position]}#{ending}".gsub(/\n {1,#{[margin, 1].max}}/) { |gap| margin.zero? ? gap : "\n" }
    end

    def end_of_declaration(start)
      depth = 0
      at = start - 1
      while (at = @code.index(/[;(){}]/, at + 1))
        return at if depth.zero? && (@code[at] == ';' || (@code[at] == '{' && SCOPE.match?(words(start, at))))

        depth += { '(' => 1, '{' => 1, ';' => 0 }.fetch(@code[at], -1)
        return at if depth.zero? && ends_definition?(start, at)
      end
      raise ArgumentError, "the declaration '#{words(start, @code.size)[0, 60]}' has no semicolon"
    end

    # The body of a function needs no semicolon.
    def ends_definition?(start, at)
      @code.match?(/\G\}\s*(?:[\w}~]|\z)/, at) && words(start, at).match?(/\A[^{]*\)[^{]*\{/)
    end

    def words(start, finish) = @code[start...finish].split.join(' ')
  end
end
