# frozen_string_literal: true

module Clausetrace
  # The part of the converter that resolves references across pages and documents.
  module Links
    EXTERNAL = %r{\A(?:[a-z][a-z0-9+.-]*:|//)}i

    def convert_inline_anchor(node)
      return super unless @run

      case node.type
      when :xref then node.attributes['path'] ? link_to_document(node) : link_to_id(node, node.attributes['refid'])
      when :link then EXTERNAL.match?(node.target) ? super : link_to_file(node, *node.target.split('#', 2))
      else super
      end
    end

    private

    def link_to_id(node, id)
      return anchor(node, @run.outline.page_of(node), nil) if id.nil? || id.empty?

      target = @run.outline.find(id, node.document)
      return broken(node, id, "no clause, section or anchor has the id '#{id}'") unless target

      anchor(node, @run.outline.page_of(target), target)
    end

    def link_to_document(node)
      path, id = node.attributes['refid'].split('#', 2)
      link_to_file(node, File.extname(path).empty? ? "#{path}.adoc" : path, id)
    end

    def link_to_file(node, path = '', id = nil)
      return link_to_id(node, id) if path.empty?

      file = existing_file(node, path)
      return broken(node, path, "the link to '#{path}' leads to no file") unless file

      page = @run.outline.page_of_file(file)
      return node.text || escape(path) unless page
      return anchor(node, page, nil) unless id

      target = page.node.document.catalog[:refs][id]
      target ? anchor(node, @run.outline.page_of(target), target) : broken(node, id, "'#{path}' has no id '#{id}'")
    end

    def existing_file(node, path)
      folders = [File.dirname(Clausetrace.origin_of(node).file.to_s), node.document.base_dir]
      candidates = [path, path.sub(/\.html\z/, '.adoc')].product(folders)
      candidates.map { |name, folder| File.expand_path(name, folder) }.find { |file| File.exist?(file) }
    end

    def anchor(node, page, target)
      %(<a href="../#{page.path}#{"##{escape(target.id)}" if target}">#{node.text || label(target || page.node)}</a>)
    end

    # Never a number, so that renumbering the sections rewords no clause.
    def label(target)
      return escape(target.id.to_s) if @labelling

      @labelling = true
      text = target.context == :document ? target.doctitle : target.xreftext
      @labelling = false
      text&.gsub(%r{<a\b[^>]*>|</a>}, '') || escape(target.id.to_s)
    end

    def broken(node, name, message)
      Findings.add('broken-reference', Clausetrace.origin_of(node, name), message)
      node.text || escape(name)
    end

    def escape(text) = CGI.escapeHTML(text)
  end
end
