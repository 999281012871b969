# frozen_string_literal: true

module Clausetrace
  # The words of a passage, free of markup, line breaks and automatic numbers.
  module Wording
    NUMBERS = %r{<sup class="footnote.*?</sup>|(?<=class="title">)(?:Table|Figure|Example|Listing) \d+\. }
    TAG = /<[^>]*>/

    class << self
      def of(html) = one_line(unescape(without_numbers(html).gsub(TAG, '')))

      def without_numbers(html) = html.include?('class="') ? html.gsub(NUMBERS, '') : html

      def unescape(text) = text.include?('&') ? CGI.unescapeHTML(text.gsub('&nbsp;', ' ')) : text

      def one_line(text)
        unless text.ascii_only?
          text = text.delete("\u200B\u2060\u00AD\uFEFF").gsub(/[[:space:]]/, ' ').unicode_normalize
        end
        text.tr("\t\n\v\f\r", ' ').squeeze(' ').strip
      end
    end
  end
end
