# frozen_string_literal: true

module Clausetrace
  # Converts documents to HTML pages, and collects their clauses on the way: only conversion
  # sees the attributes as they are at each point of a document. A page holds <!--clause:ID-->
  # where a clause belongs.
  class Converter < Asciidoctor::Converter.for('html5')
    include Links
    include Transcripts

    # A command's option that fits on any line.
    SHORT_OPTION = %r{<code>(?=-[^\s<]{1,23}</code>)}

    attr_writer :run

    def convert(node, transform = node.node_name, options = nil)
      return super unless @run && node.block?

      relink_title(node)
      marker = Markers.claim(node, @in_clause) if node.attributes.key?(Markers::KEY)
      @run.lint.check(node, @in_clause || node.attributes.key?(Markers::KEY))
      return convert_clause(node, marker) if marker

      @in_clause ? super : @run.glossary.link_prose(super, node)
    end

    def convert_embedded(node)
      page = @run.outline.own_page(node)
      page ? fill(page) : super
    end

    def convert_section(node)
      page = @run.outline.own_page(node)
      return fill(page) if page

      "<section>\n#{heading(node)}\n#{node.content}\n</section>"
    end

    def convert_floating_title(node) = heading(node)

    def convert_toc(_node) = ''

    # What can scroll sideways must be reachable from the keyboard.
    def convert_table(node) = %(<div class="scroll" tabindex="0">#{super}</div>)

    def convert_listing(node)
      html = super.sub('<pre', '<pre tabindex="0"')
      return html unless @run&.api && Api.synopsis?(node)

      html.sub(%r{(<pre.*?>).*</pre>}m) { "#{Regexp.last_match(1)}<code>#{@run.api.synopsis(node)}</code></pre>" }
    end

    def convert_literal(node) = super.sub('<pre', '<pre tabindex="0"')

    def convert_inline_footnote(node)
      return super if !@run || node.document.nested? || !(index = node.attr('index'))

      page = @run.outline.page_of(node)
      page.footnotes |= [index]
      %(<sup class="footnote"><a href="../#{page.path}#_footnote_#{index}">[#{index}]</a></sup>)
    end

    private

    # The parser converts some titles early, when it is not yet known where their links lead.
    def relink_title(node)
      return unless node.instance_variable_get(:@converted_title)&.include?('<a ')

      node.title = node.instance_variable_get(:@title)
    end

    def fill(page)
      id = %(<span id="#{escape(page.node.id)}"></span>) if page.node.id
      page.html = "#{id}#{keep_options_whole(page.node.content)}#{footnotes(page)}"
      ''
    end

    # A browser would end a line after an option's dashes.
    def keep_options_whole(html) = html.gsub(SHORT_OPTION, '<code class="option">')

    def footnotes(page)
      notes = page.node.document.footnotes.select { |note| page.footnotes.include?(note.index) }
      notes.map { |note| %(<p class="footnote" id="_footnote_#{note.index}">[#{note.index}] #{note.text}</p>) }.join
    end

    def heading(node)
      page = @run.outline.page_of(node)
      level = (node.level - page.node.level + 1).clamp(2, 6)
      page.headings << { id: node.id.to_s, title: Wording.of(node.title), level: level }
      %(<h#{level}#{%( id="#{escape(node.id)}") if node.id}>#{node.title}</h#{level}>)
    end

    def convert_clause(node, marker)
      @in_clause = true
      html = node.content_model == :simple ? "<p>#{node.content}</p>" : node.content
      @in_clause = false
      @run.lint.after_paragraph(node, marker.origin) if node.context == :paragraph
      title = %(<div class="title">#{node.title}</div>) if node.title?
      text = Wording.of(html)
      content = { text: text, wording: Structure.of_clause(node, html, text),
                  html: "#{title}#{@run.glossary.link(html, node)}" }
      @run.clauses << describe(node, marker.origin).merge!(content)
      "<!--clause:#{node.id}-->"
    end

    def describe(node, origin)
      upstream, basis = %w[upstream basis].map { |name| Clausetrace.outward(node) { |outer| outer.attributes[name] } }
      { id: node.id, file: origin.file.to_s, line: origin.line, page: @run.outline.page_of(node).index, basis: basis,
        upstream: upstream.to_s.split, undefined: node.has_role?('undefined'), waived: node.attributes['waived'].to_s }
    end
  end
end
