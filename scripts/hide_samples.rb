# frozen_string_literal: true

# An extension of Asciidoctor. The "// samples:" comments of a synopsis are for tests/synopses, so a
# reader is spared them.
require 'asciidoctor/extensions'

Asciidoctor::Extensions.register do
  tree_processor do
    process do |document|
      document.find_by(role: 'synopsis').each do |listing|
        # In place, since clausetrace knows a line's position by its identity.
        listing.lines.reject! { |line| line.match?(%r{\A\s*// *samples:}) }
        listing.lines.each { |line| line.sub!(%r{\s*// *samples:.*}, '') }
      end
      nil
    end
  end
end
