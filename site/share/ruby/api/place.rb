# frozen_string_literal: true

module Clausetrace
  # Where a declaration stands: in which listing, namespaces and class.
  Place = Struct.new(:block, :listing, :scope, :owner, keyword_init: true) do
    def with(**changes) = Place.new(**to_h, **changes)

    def inside(entry) = with(scope: entry.inner_scope, owner: entry)

    def complain(line, message) = Findings.add('malformed-synopsis', Origins.of_line(block, line), message)

    def comment_on(declaration) = Comment.new(declaration.written_out(declaration.comment.to_s))

    # Adds a declaration to its entry, and returns that.
    def describe(entry, declaration, source = declaration.source)
      comment = comment_on(declaration)
      comment.unknown_tags.each { |tag| complain(declaration.line, "there is no tag @#{tag}") }
      comment = comment.about(entry.names.first) unless entry.kind == 'enum'
      entry.header ||= listing.header
      entry.add(group(comment, [declaration.written_out(source)], declaration), declaration.comment)
    end

    def group(comment, sources, declaration)
      word = declaration.operator_family
      Entry::Group.new(comment: comment, sources: sources, block: block, lines: declaration.lines,
                       notes: word ? ["// #{word} is one of: #{declaration.families[word].join(' ')}"] : [],
                       remark: Comment.new(listing.preamble))
    end
  end
end
