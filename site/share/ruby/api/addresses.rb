# frozen_string_literal: true

module Clausetrace
  # Gives each entry its page and its anchor, which are made of its name.
  module Addresses
    SYMBOLS = { '[]' => 'subscript', '()' => 'call', '->' => 'arrow', '+' => 'plus', '-' => 'minus', '*' => 'star',
                '/' => 'slash', '%' => 'percent', '^' => 'caret', '&' => 'and', '|' => 'or', '~' => 'tilde',
                '!' => 'not', '=' => 'equal', '<' => 'less', '>' => 'greater' }.freeze
    SYMBOL = Regexp.union(SYMBOLS.keys)
    ANCHORS = { 'constructor' => 'constructors', 'destructor' => 'destructor' }.freeze

    class << self
      # An entry comes after its owner.
      def assign(entries)
        taken = Hash.new(0).merge([nil, 'index'] => 1, [nil, 'names'] => 1)
        entries.each do |entry|
          page = entry.owner&.path
          name = page ? anchor(entry) : page_name(entry)
          name += "_#{taken[[page, name]]}" if (taken[[page, name]] += 1) > 1
          entry.path, entry.anchor = page ? [page, name] : ["api/#{name}.html", nil]
        end
      end

      private

      # A macro is often another name in capitals.
      def page_name(entry)
        slug("#{'macro ' if entry.kind == 'macro'}#{entry.qualified_names.first}").downcase.tr('_', '-')
      end

      def anchor(entry) = ANCHORS[entry.kind] || slug(entry.names.first)

      def slug(text) = text.gsub(SYMBOL) { |symbol| " #{SYMBOLS[symbol]} " }.scan(/\w+/).join('-')[0, 200]
    end
  end
end
