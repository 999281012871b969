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

    def page_owner = owner || self

    def address = "../#{path}#{"##{anchor}" if anchor}"

    def clauses = groups.flat_map { |group| group.comment.clauses }.uniq

    def member(names, kind, scope: [*self.scope, self.names.first])
      members[[names, %w[guide non-member].include?(kind) && kind]] ||= Entry.new(names, scope, kind, self)
    end

    # A declaration joins the last group if the same comment covers it. One that has no comment
    # and repeats a class or a namespace adds nothing.
    def add(group, covering)
      return if group.comment.text.empty? && (type? || kind == 'namespace') && described?

      groups.clear if (type? || kind == 'namespace') && !described?
      if !groups.empty? && @covering.equal?(covering) && groups.last.block.equal?(group.block)
        groups.last.sources |= group.sources
        groups.last.notes |= group.notes
        groups.last.lines |= group.lines
      else
        groups << group
      end
      @covering = covering
    end

    def described? = groups.any? { |group| !group.comment.text.empty? }
  end
end
