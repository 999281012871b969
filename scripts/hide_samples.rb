# frozen_string_literal: true

# An extension of Asciidoctor. The "// samples:" comments of a synopsis are for tests/synopses, so a
# reader is spared them.
require 'asciidoctor/extensions'

Asciidoctor::Extensions.register do
  tree_processor do
    process do |document|
      document.find_by(role: 'synopsis').each do |listing|
        kept = listing.lines.grep_v(%r{\A\s*// *samples:})
        listing.lines = kept.map { |line| line.sub(%r{\s*// *samples:.*}, '') }
      end
      nil
    end
  end
end
