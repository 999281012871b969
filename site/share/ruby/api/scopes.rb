# frozen_string_literal: true

module Clausetrace
  # The entries that have a page, by their qualified names.
  class Scopes
    # `outermost` is the path of the namespace in which the listings stand.
    attr_reader :outermost

    def initialize(outermost)
      @outermost = outermost
      @named = {}
      @latest_form = {}
    end

    # In the order of the documents, and then the namespaces that were only implied.
    def entries
      @named.values.map(&:scope).uniq.each { |scope| scope.each_index { |last| namespace(scope[..last]) } }
      @named.values.flat_map { |entry| [entry, *entry.forms] }
    end

    def named(names, scope, kind) = @named[[*scope, names.first].join('::')] ||= Entry.new(names, scope, kind, nil)

    def namespace(path) = named([path.last], path[...-1], 'namespace')

    # What `namespace NAME` opens inside `scope`.
    def nested(scope, name) = name.split('::').then { |path| absolute?(path) ? path : scope + path }

    def find_class(name, scope)
      around = [*scope.size.downto(0).map { |count| scope.first(count) }, outermost]
      name && around.filter_map { |path| @named[[*path, name].join('::')] }.find(&:class?)
    end

    # A class that is described a second time has another form, which the rest of that file adds to.
    def form_of(entry, file, described)
      return @latest_form[[entry, file]] || entry unless described && entry.described?

      @latest_form[[entry, file]] = Entry.new(entry.names, entry.scope, entry.kind, nil).tap do |form|
        entry.forms << form
      end
    end

    private

    def absolute?(path) = ['std', outermost.first].include?(path.first)
  end
end
