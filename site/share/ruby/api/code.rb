# frozen_string_literal: true

module Clausetrace
  # Declarations as HTML, coloured as the other listings are, in which each name links to its entry.
  class Code
    NAME = %r{(?:\w+::)*(?:operator ?(?:\[\]|\(\)|[-+*/%^&|~!=<>]+)|\w+)}
    TOKEN = %r{(?<comment>//.*|/\*.*?\*/)|(?<string>".*?")|(?<name>#{NAME})|[<>&]}
    KEYWORDS = %w[auto bool char class concept const consteval constexpr decltype default delete double enum explicit
                  extern false final float friend inline int long namespace noexcept nullptr override private protected
                  public requires short signed static struct template true typename union unsigned using virtual void
                  volatile].freeze

    def initialize(names) = @names = names

    # A declaration on the page of `entry`, whose own name is bold.
    def signature(source, entry)
      scope = entry.owner&.inner_scope || entry.scope
      render(template_head_apart(source)) do |name, match|
        next if parameter?(match)
        next "<b>#{CGI.escapeHTML(name)}</b>" if entry.names.include?(name) && declares?(entry, match)

        target = @names.look_up(name, scope)
        link(name, target) if target && (target.type? || name.include?('::')) && target != entry.page_owner
      end
    end

    # A whole synopsis, without the comments that are for the reference. `declared` has the entries
    # of each line.
    def synopsis(lines, scope, declared)
      kept = lines.each_with_index.reject { |line, _| line.match?(%r{\A *//[/!]}) }
      html = kept.map do |line, index|
        entries = declared.fetch(index, [])
        render(line) { |name, match| link(name, in_synopsis(name, match, entries, scope)) }
      end
      tighten(html).join("\n")
    end

    private

    def template_head_apart(source)
      return source unless source.start_with?('template') && !source.include?("\n")

      rest = Brackets.enclosed(source.delete_prefix('template')).last
      "#{source.delete_suffix(rest).rstrip}\n#{rest}"
    end

    def in_synopsis(name, match, entries, scope)
      return if parameter?(match)

      own = entries.find { |entry| (entry.names.include?(name) || name == 'operator') && declares?(entry, match) }
      own || @names.look_up(name, entries.first&.scope || scope)&.then { |found| found if found.type? }
    end

    def declares?(entry, match)
      !%w[constructor function friend].include?(entry.kind) || match.post_match.match?(/\A(?: [A-Z]+=?)?\(/)
    end

    # The name of a parameter follows its type, and is followed by nothing of its own.
    def parameter?(match)
      match.post_match.match?(/\A ?(?:[,)]|= )/) && match.pre_match.match?(/[\w>&*.] \z/) &&
        match.pre_match.count('(') > match.pre_match.count(')') && !match.pre_match.end_with?('const ')
    end

    def link(name, entry) = entry && %(<a href="#{entry.address}">#{CGI.escapeHTML(name)}</a>)

    def render(source)
      source.gsub(TOKEN) do |text|
        match = Regexp.last_match
        escaped = CGI.escapeHTML(text)
        next %(<span class="c">#{escaped}</span>) if match[:comment]
        next %(<span class="s">#{escaped}</span>) if match[:string]
        next %(<span class="k">#{text}</span>) if KEYWORDS.include?(text)

        (match[:name] && yield(text, match)) || escaped
      end
    end

    def tighten(lines) = lines.drop_while(&:empty?).chunk_while { |a, b| a.empty? && b.empty? }.map(&:first)
  end
end
