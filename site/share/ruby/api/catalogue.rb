# frozen_string_literal: true

require_relative 'comment'
require_relative 'declared'
require_relative 'entry'
require_relative 'listing'

module Clausetrace
  # The names that the synopses declare. Several listings may add to one class.
  class Catalogue
    # Where a declaration stands: in which listing, namespaces and class.
    Place = Struct.new(:block, :listing, :scope, :owner, keyword_init: true) do
      def with(**changes) = Place.new(**to_h, **changes)
    end

    MOST_MEMBERS_SHOWN_WHOLE = 4

    # `outermost` is the path of the namespace in which the listings stand.
    def initialize(outermost, blocks)
      @outermost = outermost
      @named = {}
      @latest_form = {}
      @deferred = [] # What needs all classes to be known.
      blocks.each { |block| read(block) }
      @deferred.each(&:call)
      entries.each { |entry| entry.scope.each_index { |last| namespace(entry.scope[..last]) } }
    end

    # The entries that have a page, in the order of the documents.
    def entries = @named.values.flat_map { |entry| [entry, *entry.forms] }

    private

    def read(block)
      listing = Listing.new(block.source, 0)
      place = Place.new(block: block, listing: listing, scope: @outermost)
      listing.stray_comments.each { |line| complain(line, place, 'this comment covers no declaration') }
      listing.directives.each { |directive| read_directive(directive, place) }
      read_all(listing.declarations, place)
    rescue ArgumentError => e
      Findings.add('malformed-synopsis', Clausetrace.origin_of(block), e.message)
    end

    def namespace(path) = @named[path.join('::')] || named([path.last], path[...-1], 'namespace')

    def named(names, scope, kind) = @named[[*scope, names.first].join('::')] ||= Entry.new(names, scope, kind, nil)

    def read_directive(directive, place)
      return if directive.text.match?(/\A# *(?!define\b| )/)

      kind, name = Declared.kind_and_name(directive.text, nil)
      describe(named([name], [], kind), directive, place)
    end

    def read_all(declarations, place)
      visible = true
      declarations.each do |declaration|
        next visible = declaration.text.start_with?('public') if declaration.text.match?(/\A\w+ ?:\z/)

        read_one(declaration, place) if visible
      end
    end

    def read_one(declaration, place)
      kind, name = Declared.kind_and_name(declaration.text, place.owner&.names&.first)
      case kind
      when 'namespace' then read_namespace(name.split('::'), declaration, place)
      when *Entry::CLASSES then read_class(name, kind, declaration, place)
      when 'enum' then read_enumeration(name, declaration, place)
      when 'guide' then @deferred << -> { attach(name, ['deduction guides'], kind, declaration, place) }
      else read_name(operators(name, declaration), kind, declaration, place)
      end
    end

    def read_namespace(names, declaration, place)
      scope = ['std', @outermost.first].include?(names.first) ? names : place.scope + names
      describe(namespace(scope), declaration, place, "namespace #{scope.join('::')};") if declaration.comment
      read_all(declaration.contents || [], place.with(scope: scope))
    end

    # A family of operators is one entry.
    def operators(name, declaration)
      word = declaration.source[/\boperator +([A-Z]+)\b/, 1]
      return [name] unless declaration.bindings.key?(word)

      declaration.families[word].map { |symbol| name.sub(declaration.bindings[word]) { symbol } }
    end

    def read_name(names, kind, declaration, place)
      operand = declaration.text[/\boperator\b ?[^\w(]+\((?:const )?(\w+)/, 1] unless place.owner
      return attach(operand, names, 'non-member', declaration, place) if find_class(operand, place)

      describe(entry_for(names, kind, place), declaration, place)
    end

    def entry_for(names, kind, place) = place.owner ? place.owner.member(names, kind) : named(names, place.scope, kind)

    def attach(class_name, names, kind, declaration, place)
      owner = find_class(class_name, place) or return complain(declaration.line, place, "no class is called '#{class_name}'")
      describe(owner.member(names, kind, **(kind == 'guide' ? {} : { scope: place.scope })), declaration, place)
    end

    def find_class(name, place)
      scopes = [*place.scope.size.downto(0).map { |count| place.scope.first(count) }, @outermost]
      name && scopes.filter_map { |scope| @named[[*scope, name].join('::')] }.find(&:class?)
    end

    def read_enumeration(name, declaration, place)
      entry = describe(entry_for([name], 'enum', place), declaration, place)
      comment = comment_on(declaration)
      Declared.enumerators(declaration.text).each do |value|
        member = entry.page_owner.member([value], 'enumerator', scope: [*entry.scope, name])
        member.add(group(comment.only(value), [], declaration, place), nil)
      end
    end

    def read_class(name, kind, declaration, place)
      return describe(entry_for([name], kind, place), declaration, place) if whole?(declaration)

      comment = comment_on(declaration)
      return @deferred << -> { share(name, comment.members, declaration, place) } unless comment.members.empty?

      entry = form_of(named([name], place.scope, kind), comment, place)
      describe(entry, declaration, place, "#{head_of(declaration)};")
      read_members(entry, declaration.contents, place)
      @deferred << -> { inherit(entry, declaration, place) }
    end

    def whole?(declaration)
      members = declaration.contents or return true
      declaration.comment && !declaration.comment.include?('@members') && members.none?(&:comment) && members.size <= MOST_MEMBERS_SHOWN_WHOLE
    end

    def head_of(declaration) = declaration.source[/\A.*?\b(?:class|struct|union) [^{]*?(?= *\{)/m]

    # A class that is described a second time has another form, which the rest of that file adds to.
    def form_of(entry, comment, place)
      key = [entry, Origins[place.block]&.file]
      return @latest_form[key] || entry if comment.text.empty? || !entry.described?

      (entry.forms << Entry.new(entry.names, entry.scope, entry.kind, nil)).last.tap { |form| @latest_form[key] = form }
    end

    def read_members(owner, declarations, place)
      read_all(declarations, place.with(scope: [*owner.scope, owner.names.first], owner: owner))
    end

    def share(name, others, declaration, place)
      [*(name if find_class(name, place)), *others].uniq.each do |other|
        owner = find_class(other, place) or next complain(declaration.line, place, "no class is called '#{other}'")
        renamed = declaration.contents.map { |member| rename(member, name, owner.names.first) }
        [owner, *owner.forms].each do |form|
          read_members(form, renamed.reject { |member| declares?(form, member) }, place)
        end
      end
    end

    # Whether a class has its own version of a shared member. Constructors and assignments differ by their parameters.
    def declares?(owner, member)
      return false if member.text.end_with?(':')

      kind, name = Declared.kind_and_name(member.text, owner.names.first)
      own = owner.members.values.select { |entry| entry.names.include?(name) }.flat_map(&:groups)
      kind == 'constructor' || name == 'operator=' ? own.flat_map(&:sources).include?(member.source) : own.any?
    end

    def rename(declaration, from, to)
      text, source = [declaration.text, declaration.source].map { |code| code.gsub(/\b#{from}\b/, to) }
      Listing::Declaration.new(**declaration.to_h, text: text, source: source)
    end

    def inherit(entry, declaration, place)
      Declared.bases(declaration.text).filter_map { |name| find_class(name, place) }.each do |base|
        base.members.each do |key, member|
          next if %w[constructor destructor guide].include?(member.kind) || entry.members.key?(key)

          entry.member(member.names, member.kind).groups.concat(member.groups)
        end
      end
    end

    def comment_on(declaration) = Comment.new(Listing.substitute(declaration.comment.to_s, names_bound(declaration)))

    # Those of the families that are written out, which a family of operators is not.
    def names_bound(declaration) = declaration.bindings.reject { |word, _| declaration.source.match?(/operator +#{word}\b/) }

    def describe(entry, declaration, place, source = declaration.source)
      bound = names_bound(declaration)
      comment = comment_on(declaration)
      comment.unknown_tags.each { |tag| complain(declaration.line, place, "there is no tag @#{tag}") }
      comment = comment.about(entry.names.first) unless entry.kind == 'enum'
      entry.header ||= place.listing.directives.filter_map { |line| line.text[/\A# *include *<(.*)>/, 1] }.first
      entry.add(group(comment, [Listing.substitute(source, bound)], declaration, place), declaration.comment)
      entry
    end

    def group(comment, sources, declaration, place)
      notes = (declaration.bindings.keys - names_bound(declaration).keys).map do |word|
        "// #{word} is one of: #{declaration.families[word].join(' ')}"
      end
      Entry::Group.new(comment: comment, sources: sources, notes: notes, block: place.block, lines: declaration.lines,
                       remark: Comment.new(place.listing.preamble))
    end

    def complain(line, place, message)
      Findings.add('malformed-synopsis', Clausetrace.line_of(place.block, line), message)
    end
  end
end
