# frozen_string_literal: true

# The declarations of a synopsis as a tree, with the families of names written out.
class Listing
  # `contents` is nil unless the declaration is a namespace or a class with a body.
  Declaration = Struct.new(:text, :line, :samples, :contents)

  FAMILY = %r{// *([A-Z]+) is one of:(.*(?:\n *//  .*)*)}
  SCOPE = /\A(?:inline )?namespace\b|\A(?:template\b.*?> )?(?:requires .*? )?(?:class|struct) [^(]*\z/
  PLACEHOLDER = /unspecified|implementation|see below|value/

  attr_reader :declarations, :directives

  # "A=x|y; B=z" as {"A" => ["x", "y"], "B" => ["z"]}.
  def self.samples(text)
    text.to_s.split(';').to_h do |binding|
      name, values = binding.split('=', 2)
      [name.strip, values.to_s.split('|', -1).map(&:strip).then { |list| list.empty? ? [''] : list }]
    end
  end

  def initialize(source, first_line)
    @source = source
    @first_line = first_line
    @directives = []
    @code = blank_out(source)
    @position = 0
    @declarations = read_scope({})
  end

  private

  # Keeps every offset, so that comments can be looked up in the source.
  def blank_out(source)
    source.gsub(%r{//.*?$|/\*.*?\*/|\[\[.*?\]\]|^ *#.*?$}m) do |text|
      @directives << Declaration.new(text.strip, line_at(Regexp.last_match.begin(0))) if text.match?(/\A *#/)
      blank = text.tr("^\n", ' ')
      text.start_with?('/*') && text.match?(PLACEHOLDER) ? blank.sub(' ', '@') : blank
    end
  end

  def line_at(offset) = @first_line + @source[0...offset].count("\n")

  def read_scope(families)
    declarations = []
    while (start = @code.index(/[^\s;]/, @position))
      families = families.merge(families_in(@source[@position...start]))
      @position = start + 1
      break if @code[start] == '}'

      declarations.concat(expand(read_declaration(start, families), families))
    end
    declarations
  end

  def families_in(comments)
    comments.scan(FAMILY).to_h.transform_values { |names| names.gsub('//', '').split.map { |name| name.chomp(',') } }
  end

  def read_declaration(start, families)
    label = /\G(?:public|private|protected) *:/.match(@code, start)
    finish = label ? label.end(0) : end_of_declaration(start)
    @position = label ? finish : finish + 1
    comment = @source[start...(@source.index("\n", finish) || @source.size)][%r{// *samples:(.*)}, 1]
    Declaration.new(words(start, finish), line_at(start), Listing.samples(comment),
                    (read_scope(families) if !label && @code[finish] == '{'))
  end

  def end_of_declaration(start)
    depth = 0
    (start...@code.size).find do |at|
      next true if depth.zero? && (@code[at] == ';' || (@code[at] == '{' && SCOPE.match?(words(start, at))))

      depth += 1 if '({'.include?(@code[at])
      depth -= 1 if ')}'.include?(@code[at])
      false
    end || raise(ArgumentError, "line #{line_at(start)}: the declaration has no semicolon")
  end

  def words(start, finish) = @code[start...finish].split.join(' ')

  def expand(declaration, families)
    used = families.keys.find { |word| declaration.text.match?(mention(word)) }
    return [declaration] unless used

    families[used].flat_map do |name|
      expand(declaration.dup.tap { |copy| copy.text = copy.text.gsub(mention(used)) { name } }, families.except(used))
    end
  end

  def mention(word) = /(?<![A-Za-z])#{word}(?![A-Za-z])/
end
