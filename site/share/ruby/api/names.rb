# frozen_string_literal: true

require_relative 'namesakes'

module Clausetrace
  # Finds the entry that a name means where it stands. A name that could mean several is not linked.
  class Names
    QUALIFIERS = /(?:[A-Za-z_]\w*(?:&lt;[\w, ]*&gt;)?::)*/
    NAME = /(?<![\w:~&#]|\w-)#{QUALIFIERS}(?:operator ?(?:\[\]|\(\)|[-+*%^|~!=]+)|~?[A-Za-z_]\w*+(?!-\w))/
    CODE = %r{<(a|pre|h\d)\b.*?</\1>|<code>([^<]+)</code>}m
    # An option, a file, a path, a header, a hyphenated word, a setting or a selector.
    NOT_CPP = %r{\A(?:-|&lt;|#|\.|[\w-]+\.\w+\z|[\w.*-]+/|\w+(?:-\w+)+\z|[\w-]+=[^=]|\w+:(?!:))}
    SHORTEST_BARE_MEMBER = 3

    # What is known around a passage: the entries that cite it, and the sets of classes that it or
    # its page is about, the likelier first.
    Context = Struct.new(:citing, :classes, :arguments, :about_api, keyword_init: true)

    def initialize(entries, outermost)
      @by_ending = Hash.new { |all, name| all[name] = [] }
      @exact = {}
      @outermost = {}
      @namesakes = {}
      entries.reject { |entry| %w[constructor guide].include?(entry.kind) }.each do |entry|
        entry.qualified_names.each { |name| index(name, entry, !entry.owner && [[], outermost].include?(entry.scope)) }
      end
    end

    # Links the names in the code spans of `html`, and yields each entry that it links.
    def link_prose(html, citing: [], classes: [], except: nil, variables: [])
      spans = html.scan(CODE).filter_map(&:last)
      named = spans.flat_map { |span| span.scan(NAME) }.filter_map { |name| subject_of(name) }
      arguments = spans.flat_map { |span| span[/\((.*)\)/, 1].to_s.scan(/(?<![\w:])\w+(?![\w:({])/) }
      context = Context.new(citing: citing, classes: (except ? [*classes, named] : [named, *classes]).map(&:to_set),
                            arguments: (arguments + variables).to_set, about_api: classes.any?(&:any?))
      html.gsub(CODE) do |whole|
        next whole unless (span = Regexp.last_match(2))

        "<code>#{link_span(span, context, except) { |entry| yield entry if block_given? }}</code>"
      end
    end

    # The entry for `name` in a declaration in `scope`, as C++ would look it up.
    def look_up(name, scope)
      scope.size.downto(0).filter_map { |count| @exact[[*scope.first(count), name].join('::')] }.first
    end

    private

    def index(name, entry, outermost)
      @exact[name] ||= entry
      path = name.split('::')
      path.each_index do |first|
        ending = path[first..].join('::')
        @by_ending[ending] << entry
        @outermost[ending] ||= entry if outermost
      end
    end

    def ending_of(name) = name.gsub(/&lt;.*?&gt;/, '').sub(/\Aoperator /, 'operator')

    def candidates(name) = @namesakes[name] ||= Namesakes.new(@by_ending.fetch(ending_of(name), []))

    def outermost(name) = @outermost[ending_of(name)]

    # The class that a name is, or the enumeration that it alone can belong to.
    def subject_of(name)
      sole = candidates(name).sole
      outermost_type(name) || (sole.owner if sole&.kind == 'enumerator')
    end

    def link_span(span, context, except)
      return span if NOT_CPP.match?(span)

      span.gsub(NAME) do |name|
        entry = resolve(name, Regexp.last_match, context)
        next name if !entry || entry.equal?(except)

        yield entry
        %(<a class="api" href="#{entry.address}">#{name}</a>)
      end
    end

    def resolve(name, match, context)
      return choose(candidates(name), context) if name.include?('::')
      return in_context(candidates(name), context) if name.start_with?('operator')
      return choose(candidates(name).members, context) if match.pre_match.end_with?('.', '-&gt;')
      return called_name(name, context) if match.post_match.match?(/\A(?:&lt;.*&gt;)?\(/)
      return if context.arguments.include?(name) && !match.post_match.start_with?('&lt;')

      match.pre_match.include?('&lt;') ? outermost_type(name) : bare_name(name, context)
    end

    def outermost_type(name) = outermost(name)&.then { |entry| entry if entry.type? }

    def called_name(name, context)
      likeliest(name, candidates(name).without('enumerator', 'variable', 'namespace'), context)
    end

    # A plain word may be a variable of the sentence or belong to another subject, so it needs more
    # evidence than a call.
    def bare_name(name, context)
      found = candidates(name).without('namespace')
      type = outermost_type(name)
      return found.among(context.citing).find { |entry| entry.kind == 'enumerator' } || type if type
      return if name.size < SHORTEST_BARE_MEMBER

      name.match?(/[_\dA-Z]/) ? likeliest(name, found, context) : plain_word(found, context)
    end

    def likeliest(name, found, context) = in_context(found, context) || outermost(name) || choose(found, context)

    def plain_word(found, context)
      cited(found, context) || (found.sole if context.about_api && %w[function enumerator].include?(found.sole&.kind))
    end

    def choose(found, context) = in_context(found, context) || best_described(found.distinct)

    # Of two functions, such as one and its shortcut, the one that more clauses describe will do.
    def best_described(entries)
      return entries.first if entries.one?

      entries.max_by { |entry| entry.clauses.size } if entries.size == 2 && entries.map(&:kind).all?('function')
    end

    # A constant comes before the enumerator that it stands for.
    def cited(found, context) = found.among(context.citing).min_by { |entry| entry.kind == 'enumerator' ? 1 : 0 }

    def in_context(found, context)
      cited(found, context) || context.classes.filter_map { |classes| found.sole_member_of(classes) }.first
    end
  end
end
