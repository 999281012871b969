# frozen_string_literal: true

module Clausetrace
  MAX_FAMILY_SIZE = 1000

  # One declaration of a synopsis.
  #
  # `text` is one line, without comments and attributes, in which @ stands for /* unspecified */.
  # `source` is as written, with the comment that ends its last line. `comment` is the text of the
  # /// lines that cover it. `contents` is nil unless it is a namespace or a class with a body.
  # `families` are the words that stand for several names, and `bindings` the name that took the
  # place of each in `text`.
  Declaration = Struct.new(:text, :line, :source, :comment, :contents, :families, :bindings, keyword_init: true) do
    def with(**changes) = Declaration.new(**to_h, **changes)

    # The source up to the end of the line on which its body opens.
    def head = contents ? source[/\A.*?\{.*?$/m] : source

    def lines = [*line..(line + head.count("\n"))]

    def label? = text.match?(/\A\w+ ?:\z/)

    # One declaration for each choice of names from the families that it mentions.
    def expand
      used = families.select { |word, _| text.match?(mention(word)) }
      count = used.values.map(&:size).reduce(1, :*)
      raise ArgumentError, "a declaration stands for at most #{MAX_FAMILY_SIZE} others" if count > MAX_FAMILY_SIZE
      raise ArgumentError, "the list of what #{used.key([])} stands for is empty" if count.zero?

      used.reduce([self]) { |copies, (word, names)| copies.product(names).map { |copy, name| copy.bind(word, name) } }
    end

    def bind(word, name) = with(text: text.gsub(mention(word)) { name }, bindings: bindings.merge(word => name))

    # The word of the family of operators that it declares, if it does.
    def operator_family = bindings.keys.find { |word| source.match?(/\boperator +#{word}\b/) }

    # `passage` with the names of its bindings. Operators are alike, so their family stays one.
    def written_out(passage)
      bindings.except(operator_family).reduce(passage) { |result, (word, name)| result.gsub(mention(word)) { name } }
    end

    def renamed(from, to) = with(text: text.gsub(/\b#{from}\b/, to), source: source.gsub(/\b#{from}\b/, to))

    private

    # The word may be part of a name in lower case, as N is of floatN.
    def mention(word) = /\b[a-z\d_]*\K#{word}(?![A-Za-z])/
  end
end
