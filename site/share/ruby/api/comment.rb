# frozen_string_literal: true

module Clausetrace
  # What a /// comment in a synopsis says. All text is still AsciiDoc.
  class Comment
    TAGS = %w[throws clauses example members].freeze
    TAG = /(?<![\w`])@([a-z]+)\b/

    attr_reader :text, :throws, :clauses, :examples, :members, :unknown_tags

    def initialize(source)
      common, *particular = source.to_s.split(/^ *@for +/)
      @particular = particular.to_h { |part| part.split(' ', 2).then { |name, rest| [name, Comment.new(rest)] } }
      text, *rest = common.to_s.split(TAG, -1)
      tagged = rest.each_slice(2).group_by(&:first).transform_values { |pairs| pairs.map { |_, value| value.strip } }
      @text = text.to_s.strip
      @throws = tagged.fetch('throws', [])
      @clauses, @examples, @members = %w[clauses example members].map { |tag| [*tagged[tag]].flat_map(&:split) }
      @unknown_tags = tagged.keys - TAGS + @particular.values.flat_map(&:unknown_tags)
    end

    # What its @for says of `name`, alone.
    def only(name) = @particular[name] || Comment.new('')

    # What holds for `name`: its own part first, then the common one.
    def about(name) = only(name).followed_by(self, ' ')

    def followed_by(other, separator)
      dup.assign(text: [text, other.text].reject(&:empty?).join(separator), throws: throws | other.throws,
                 clauses: clauses | other.clauses, examples: examples | other.examples)
    end

    protected

    def assign(text:, throws:, clauses:, examples:)
      @text = text
      @throws = throws
      @clauses = clauses
      @examples = examples
      self
    end
  end
end
