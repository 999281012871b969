# frozen_string_literal: true

module Clausetrace
  # One name of the interface, with all its declarations.
  class Entry
    # Declarations that one comment covers. `block` is their listing, and `notes` explain the
    # families of operators among them.
    Group = Struct.new(:comment, :sources, :notes, :block, :lines, :remark, keyword_init: true)

    CLASSES = %w[class struct union].freeze

    # `names` are unqualified; there are several for a family of operators. `scope` is the path of
    # namespaces and classes around them. `owner` is the entry on whose page this one stands.
    attr_reader :names, :scope, :kind, :owner, :groups, :members, :forms, :mentions
    attr_accessor :path, :anchor, :header

    def initialize(names, scope, kind, owner)
      @names = names
      @scope = scope
      @kind = kind
      @owner = owner
      @groups = []
      @members = {}
      @forms = []
      @mentions = []
    end

    def qualified_names = names.map { |name| [*scope, name].join('::') }

    def title = [*scope, names.join(', ')].join('::')

    def class? = CLASSES.include?(kind)

    def type? = class? || %w[enum type concept].include?(kind)

    # The scope of what is declared inside it.
    def inner_scope = [*scope, names.first]

    def page_owner = owner || self

    def address = "../#{path}#{"##{anchor}" if anchor}"

    def clauses = groups.flat_map { |group| group.comment.clauses }.uniq

    def member(names, kind, scope = inner_scope)
      members[[names, scope]] ||= Entry.new(names, scope, kind, self)
    end

    def guides = member(['deduction guides'], 'guide')

    # A declaration joins the last group if the same comment covers it. Returns the entry.
    def add(group, covering)
      return self unless make_room(group)

      if groups.last && @covering.equal?(covering) && groups.last.block.equal?(group.block)
        %i[sources notes lines].each { |part| groups.last[part] |= group[part] }
      else
        groups << group
      end
      @covering = covering
      self
    end

    def described? = groups.any? { |group| !group.comment.text.empty? }

    # Whether the class has its own version of a member. Constructors and assignments differ by their parameters.
    def has?(declaration)
      return false if declaration.label?

      name = Declared.kind_and_name(declaration.text, names.first).last
      own = members.values.select { |entry| entry.names.include?(name) }.flat_map(&:groups)
      [names.first, 'operator='].include?(name) ? own.flat_map(&:sources).include?(declaration.source) : own.any?
    end

    # `base` is nil if no synopsis declares it.
    def inherit(base)
      base&.members&.each_value do |inherited|
        next if %w[constructor destructor guide].include?(inherited.kind)

        own = member(inherited.names, inherited.kind)
        own.groups.concat(inherited.groups) if own.groups.empty?
      end
    end

    private

    # A type or a namespace may be declared many times, and needs one description. Returns whether
    # `group` adds anything.
    def make_room(group)
      return true unless type? || kind == 'namespace'

      described? ? !group.comment.text.empty? : groups.clear
    end
  end
end
