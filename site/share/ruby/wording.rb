# frozen_string_literal: true

module Clausetrace
  # The words of a passage, free of markup, line breaks and automatic numbers.
  module Wording
    NUMBERS = %r{<sup class="footnote.*?</sup>|(?<=class="title">)(?:Table|Figure|Example|Listing) \d+\. }
    TAG = /<[^>]*>/

    def self.of(html)
      text = (html.include?('class="') ? html.gsub(NUMBERS, '') : html).gsub(TAG, '')
      text = CGI.unescapeHTML(text.gsub('&nbsp;', ' ')) if text.include?('&')
      text = text.delete("\u200B\u2060\u00AD\uFEFF").gsub(/[[:space:]]/, ' ').unicode_normalize unless text.ascii_only?
      text.tr("\t\n\v\f\r", ' ').squeeze(' ').strip
    end
  end
end
