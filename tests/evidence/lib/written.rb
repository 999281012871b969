# frozen_string_literal: true

require_relative 'mutant'
require_relative 'tokens'

module Evidence
  # The mutants of written/*.patches, whose format docs/evidence.adoc gives.
  class Written
    FOLDER = 'tests/evidence/written'
    MARKS = { '=' => :description, '@' => :anchor, '-' => :original, '+' => :replacement, '>' => :target }.freeze
    PATCHABLE = %r{\Areference/(?:include/.*\.hpp|(?:src|compiler/(?:plugin|lowering|host))/.*\.cpp)\z}

    def initialize(root = ROOT)
      @root = root
      @texts = Hash.new { |texts, file| texts[file] = Evidence.read("#{root}/#{file}") }
      @digests = Hash.new { |digests, file| digests[file] = Evidence.digest(*Tokens.scan(@texts[file]).map(&:text)) }
      @problems = []
    end

    # What is wrong with the entries that `mutants` left out.
    attr_reader :problems

    def mutants
      Dir.glob("#{FOLDER}/*.patches", base: @root).flat_map do |list|
        entries_of(list).filter_map do |entry|
          mutant_of(entry)
        rescue Error => e
          @problems << "#{list}:#{entry[:line]}: error: #{e.message}"
          nil
        end
      end
    end

    private

    def entries_of(list)
      file = nil
      @texts[list].lines(chomp: true).each.with_index(1).with_object([]) do |(text, line), entries|
        next if text.strip.empty? || text.start_with?('#')
        next file = text.strip if text.start_with?('reference/')

        entries << { file: file, line: line } if text.start_with?('=')
        next add(entries.last, text) if MARKS.key?(text[0]) && entries.any?

        @problems << "#{list}:#{line}: error: expected a file, or one of #{MARKS.keys.join(' ')}"
      end
    end

    def add(entry, text) = (entry[MARKS[text[0]]] ||= []) << text[2..].to_s

    def mutant_of(entry)
      file, anchor, (target,) = entry.values_at(:file, :anchor, :target)
      text = text_of(file)
      before, original = locate(text, entry)
      replacement = entry.fetch(:replacement, []).join("\n")
      id = Evidence.digest(file, *anchor, original.split.join, replacement.split.join, target)
      Mutant.new(id: id, file: file, text: text, from: before.bytesize, to: before.bytesize + original.bytesize,
                 line: before.count("\n") + 1, original: original, replacement: replacement, kind: 'written',
                 description: entry[:description].first, surroundings: @digests[file], target: target)
    end

    def text_of(file)
      return @texts[file] if file&.match?(PATCHABLE) && File.file?("#{@root}/#{file}")

      raise Error, "'#{file}' is no public header, or source of a library"
    end

    # The text before the place to change, and the text at it.
    def locate(text, entry)
      raise Error, 'the entry has no line that starts with -' unless entry[:original]

      start = entry[:anchor] ? only_match(text, entry[:anchor]).begin(0) : nil
      match = start ? pattern_of(entry[:original]).match(text, start) : only_match(text, entry[:original])
      raise Error, "'#{entry[:original].first}' does not follow its anchor" unless match

      [match.pre_match, match[0]]
    end

    def only_match(text, lines)
      count = text.scan(pattern_of(lines)).size
      raise Error, "'#{lines.first}' occurs #{count} times in the file, not once" unless count == 1

      pattern_of(lines).match(text)
    end

    # Any layout matches, that of a macro's lines too.
    def pattern_of(lines) = Regexp.new(lines.join(' ').split.map { |word| Regexp.escape(word) }.join('[\s\\\\]+'))
  end
end
