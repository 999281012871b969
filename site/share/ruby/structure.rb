# frozen_string_literal: true

require 'digest/sha2'
require 'strscan'

module Clausetrace
  # The words of a passage with marks, such as 2⟦sup⟧32⟦/sup⟧, for all else that gives them their
  # meaning. Lock files hold this text, so a change to it makes users' clauses stale.
  # What is listed here is known to be mere looks; any other element, class or attribute is marked.
  class Structure
    PLAIN_ELEMENTS = %w[a b br code col colgroup div em i kbd mark p small span strong tbody tfoot thead u wbr].freeze
    PLAIN_ATTRIBUTES = %w[align class data-lang height href id rel style tabindex target title type width].freeze
    PLAIN_CLASSES = %w[
      api arabic attribution bare big checklist circle clause code colist compact content conum decimal disc dlist
      fit-content hdlist hdlist1 hdlist2 header highlight icon image imageblock keyword listingblock literalblock
      loweralpha lowergreek lowerroman no-bullet nobreak none nowrap olist openblock paragraph pre-wrap scroll small
      square stretch tableblock title ulist underline unstyled upperalpha upperroman
    ].freeze
    PLAIN_CLASS_FAMILIES = /\A(?:frame|grid|halign|language|stripes|text|valign)-/
    INLINE_ELEMENTS = %w[a b code del em i img ins kbd mark s small span strong sub sup u].freeze
    VOID_ELEMENTS = %w[br col hr img input wbr].freeze

    # Where one of these ends, the next one or the end of its parent shows.
    PARTS = %w[dd dt li td th tr].freeze

    TOKEN = %r{<!--.*?-->|<(/?)([a-zA-Z][^\s/>]*)([^>]*)>}m
    ATTRIBUTE = /([^\s=]+)(?:="([^"]*)")?/
    FOOTNOTE = %r{<sup class="footnote.*?</sup>}
    ONLY_WORDS = %r{\A(?:[^<⟦⟧]++|</?(?:p|code|strong|em|a)(?: href="[^"]*")?>)*+\z}
    LONGEST_VALUE = 60

    Element = Struct.new(:name, :closing, :listing_start)

    class << self
      # The wording of a clause, whose `html` has the plain `text`.
      def of_clause(node, html, text)
        heading = roles(node.roles).sort.map { |role| "⟦#{role}⟧ " }.join
        html = "<caption>#{node.title}</caption>#{html}" if node.title?
        heading + (ONLY_WORDS.match?(html) ? text : new.read(with_footnotes(html, node.document)))
      end

      def roles(classes) = (classes - PLAIN_CLASSES).grep_v(PLAIN_CLASS_FAMILIES)

      private

      # A footnote's text takes the place of its number.
      def with_footnotes(html, document)
        html.gsub(FOOTNOTE) do |reference|
          index = reference[/#_footnote(?:def)?_(\d+)/, 1]
          note = document.footnotes.find { |candidate| candidate.index.to_s == index }
          note ? "<footnote>#{note.text}</footnote>" : ''
        end
      end
    end

    def initialize
      @text = +''
      @open = []
    end

    def read(html)
      rest = StringScanner.new(Wording.without_numbers(html))
      until rest.eos?
        next add_words(rest.scan(/.[^<]*/m)) unless rest.scan(TOKEN)
        next unless (name = rest[2]&.downcase)

        rest[1].empty? ? open_element(name, rest[3]) : close_element(name)
      end
      Wording.one_line(@text)
    end

    private

    def add_words(html)
      @text << Wording.unescape(html).gsub(/[⟦⟧]/) { |bracket| format('⟦U+%04X⟧', bracket.ord) }
    end

    def open_element(name, attributes)
      label = label_of(name, attributes.delete_suffix('/').scan(ATTRIBUTE).to_h)
      @text << mark(name, label.join(' ')) unless label.empty?
      return if VOID_ELEMENTS.include?(name) || attributes.end_with?('/')

      closing = label.empty? || PARTS.include?(name) ? '' : mark(name, "/#{label.first}")
      @open << Element.new(name, closing, (@text.size if name == 'pre'))
    end

    # Passthrough text may close what it never opened, or leave inner elements open.
    def close_element(name)
      return unless (depth = @open.rindex { |element| element.name == name })

      element = @open.slice!(depth..).first
      start = element.listing_start
      @text << layout(@text.slice!(start..)) if start && @open.none?(&:listing_start)
      @text << element.closing
    end

    def label_of(name, attributes)
      details = attributes.except(*PLAIN_ATTRIBUTES).sort.map { |key, value| "#{key}=#{abridge(value.to_s)}" }
      [*(name unless PLAIN_ELEMENTS.include?(name)), *Structure.roles(attributes['class'].to_s.split).sort, *details]
    end

    # An image arrives whole, as a data URI.
    def abridge(value) = value.size > LONGEST_VALUE ? Digest::SHA256.hexdigest(value)[0, 12] : value

    def mark(name, label) = INLINE_ELEMENTS.include?(name) ? "⟦#{label}⟧" : " ⟦#{label}⟧ "

    # In a listing all white space counts, but for a margin that every line has.
    def layout(code)
      lines = code.lines.map(&:rstrip)
      margins = lines.reject(&:empty?).map { |line| line[/\A[ \t]*/] }
      margin = margins.min.to_s
      margin = margin.chop until margins.all? { |other| other.start_with?(margin) }
      lines.map { |line| show_gaps(line.delete_prefix(margin)) }.join(' ⟦line⟧ ')
    end

    def show_gaps(line)
      line.gsub(/\A +| {2,}|\t+/) { |gap| " ⟦#{gap.start_with?(' ') ? 'spaces' : 'tabs'}=#{gap.size}⟧ " }
    end
  end
end
