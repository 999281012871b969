# frozen_string_literal: true

%w[comment declared entry listing place scopes].each { |name| require_relative name }

module Clausetrace
  # Reads the names that the synopses declare. Several listings may add to one class.
  class Catalogue
    MOST_MEMBERS_SHOWN_WHOLE = 4

    def initialize(outermost, blocks)
      @scopes = Scopes.new(outermost)
      @deferred = [] # What needs all classes to be known.
      blocks.each { |block| read(block) }
      @deferred.each(&:call)
    end

    # Those that have a page.
    def entries = @scopes.entries

    private

    def read(block)
      listing = Listing.new(block.source, 0)
      place = Place.new(block: block, listing: listing, scope: @scopes.outermost)
      listing.stray_comments.each { |line| place.complain(line, 'this comment covers no declaration') }
      read_all(listing.directives.reject { |line| line.text.match?(/\A# *(?!define\b| )/) }, place.with(scope: []))
      read_all(listing.declarations, place)
    rescue ArgumentError => e
      Findings.add('malformed-synopsis', Clausetrace.origin_of(block), e.message)
    end

    def read_all(declarations, place)
      visible = true
      declarations.each do |declaration|
        next visible = declaration.text.start_with?('public') if declaration.label?

        read_one(declaration, place) if visible && !declaration.text.start_with?('static_assert', 'using namespace ')
      rescue ArgumentError => e
        place.complain(declaration.line, e.message)
      end
    end

    def read_one(declaration, place)
      kind, name = Declared.kind_and_name(declaration.text, place.owner&.names&.first)
      case kind
      when 'linkage' then read_all(declaration.contents || [], place)
      when 'namespace' then read_namespace(@scopes.nested(place.scope, name), declaration, place)
      when *Entry::CLASSES then read_class(name, kind, declaration, place)
      when 'enum' then read_enumeration(name, declaration, place)
      when 'guide' then with_class(name, declaration, place) { |owner| place.describe(owner.guides, declaration) }
      else read_name(names_of(name, declaration), kind, declaration, place)
      end
    end

    def read_namespace(scope, declaration, place)
      place.describe(@scopes.namespace(scope), declaration, "namespace #{scope.join('::')};") if declaration.comment
      read_all(declaration.contents || [], place.with(scope: scope))
    end

    def names_of(name, declaration)
      word = declaration.operator_family or return [name]
      declaration.families[word].map { |symbol| name.sub(declaration.bindings[word]) { symbol } }
    end

    # An operator outside a class stands on the page of its first operand.
    def read_name(names, kind, declaration, place)
      operand = declaration.text[/\boperator\b ?[^\w(]+\((?:const )?(\w+)/, 1] unless place.owner
      owner = @scopes.find_class(operand, place.scope)
      place.describe(owner&.member(names, 'non-member', place.scope) || entry_for(names, kind, place), declaration)
    end

    def entry_for(names, kind, place) = place.owner&.member(names, kind) || @scopes.named(names, place.scope, kind)

    def read_enumeration(name, declaration, place)
      entry = place.describe(entry_for([name], 'enum', place), declaration)
      comment = place.comment_on(declaration)
      Declared.enumerators(declaration.text).each do |value|
        entry.page_owner.member([value], 'enumerator', entry.inner_scope)
             .add(place.group(comment.only(value), [], declaration), nil)
      end
    end

    def read_class(name, kind, declaration, place)
      comment = place.comment_on(declaration)
      return share(name, comment.members, declaration, place) if comment.members.any?
      return place.describe(entry_for([name], kind, place), declaration) if shown_whole?(declaration)

      entry = @scopes.form_of(@scopes.named([name], place.scope, kind), Origins[place.block]&.file, declaration.comment)
      place.describe(entry, declaration, "#{declaration.source[/\A.*?\b(?:class|struct|union) [^{]*?(?=\s*\{)/m]};")
      read_all(declaration.contents, place.inside(entry))
      @deferred << lambda do
        Declared.bases(declaration.text).each { |base| entry.inherit(@scopes.find_class(base, place.scope)) }
      end
    end

    def shown_whole?(declaration)
      members = declaration.contents or return true
      declaration.comment && members.none?(&:comment) && members.size <= MOST_MEMBERS_SHOWN_WHOLE
    end

    def share(name, others, declaration, place)
      [name, *others].uniq.each do |other|
        with_class(other, (declaration unless other == name), place) do |owner|
          members = declaration.contents.to_a.map { |member| member.renamed(name, owner.names.first) }
          [owner, *owner.forms].each { |form| read_all(members.reject { |one| form.has?(one) }, place.inside(form)) }
        end
      end
    end

    # Yields the class `name` once all are known. `demanding` is the declaration that needs it to exist.
    def with_class(name, demanding, place)
      @deferred << lambda do
        found = @scopes.find_class(name, place.scope)
        found ? yield(found) : demanding && place.complain(demanding.line, "no class is called '#{name}'")
      end
    end
  end
end
