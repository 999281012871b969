# frozen_string_literal: true

module Clausetrace
  # The terms of the lists that have the style [glossary]. The first use of a term in each section,
  # and in each definition, links to its entry.
  class Glossary
    PROSE = %i[paragraph ulist olist admonition].freeze
    NOT_TEXT = %r{<(a|code|pre)\b.*?</\1>|<[^>]*>|&\#?\w+;}m

    def initialize(documents, outline)
      @outline = outline
      @addresses = {}
      @linked = Hash.new { |all, section| all[section] = {} }.compare_by_identity
      documents.flat_map { |document| document.find_by(context: :dlist, style: 'glossary') }.each { |list| add(list) }
      words = @addresses.keys.sort_by { |term| -term.size }.map { |term| Regexp.escape(term).gsub('\\ ', '\\s+') }
      @pattern = /#{NOT_TEXT}|(?<![[:alnum:]_-])(#{words.join('|')})(?:e?s)?(?![[:alnum:]_-])/i
    end

    # Links the HTML of `node` if that is running text.
    def link_prose(html, node)
      return link_definitions(html) if node.context == :dlist && node.style == 'glossary'

      PROSE.include?(node.context) ? link(html, node) : html
    end

    def link(html, node)
      unlinked = Clausetrace.unlinked_words(node)
      return html if @addresses.empty? || unlinked.include?('*')

      section = Clausetrace.outward(node) { |outer| outer if %i[section document].include?(outer.context) }
      link_first_uses(html, @linked[section].merge!(unlinked.to_h { |term| [@addresses[term], true] }))
    end

    private

    # A term needs an anchor. One that has none shares that of the term before it in its entry.
    def add(list)
      page = @outline.page_of(list)
      list.items.each do |terms, _|
        id = nil
        terms.each do |term|
          next unless (id = term.text[/<a id="([^"]+)"/, 1] || id)

          @addresses[Wording.of(term.text).downcase] ||= "../#{page.path}##{id}"
          page.headings << { id: id, title: Wording.of(term.text), level: 6 }
        end
      end
    end

    def link_definitions(html)
      return html if @addresses.empty?

      html.gsub(%r{(<dt\b.*?)(<dd>.*?</dd>)}m) do
        terms, definition = Regexp.last_match.captures
        own = terms.scan(%r{<dt\b.*?</dt>}m).to_h { |term| [@addresses[Wording.of(term).downcase], true] }
        terms + link_first_uses(definition, own)
      end
    end

    def link_first_uses(html, linked)
      html.gsub(@pattern) do |text|
        address = @addresses[Regexp.last_match(2)&.downcase&.split&.join(' ')]
        next text if !address || linked[address]

        linked[address] = true
        %(<a class="term" href="#{address}">#{text}</a>)
      end
    end
  end
end
