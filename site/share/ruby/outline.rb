# frozen_string_literal: true

module Clausetrace
  # Divides the documents into pages, and finds the page of whatever a reference names.
  # A section gets a page if it starts a file, holds such a section, or lies in a very long page.
  class Outline
    LONG_PAGE_CLAUSES = 150

    Page = Struct.new(:index, :path, :node, :parent, :file, :html, :headings, :footnotes, :description,
                      keyword_init: true)

    attr_reader :pages

    # The document in the file `home` becomes the site's first page.
    def initialize(documents, root, home)
      @documents = documents
      @root = root
      @home = home
      @pages = []
      @page_of = {}.compare_by_identity
      @page_of_file = {}
      @taken = Hash.new(0)
      documents.each { |document| add(document, nil) }
    end

    def own_page(node) = @page_of[node]

    def page_of(node) = Clausetrace.outward(node) { |current| @page_of[current] }

    def page_of_file(file) = @page_of_file[file]

    # The node called `id`: that of `document` if it has one, else that of any other document.
    def find(id, document)
      [document, *@documents].each do |candidate|
        node = candidate.catalog[:refs][id]
        return node if node
      end
      nil
    end

    private

    def add(node, parent)
      file = Origins[node].file
      page = Page.new(index: pages.size, path: path_for(node, parent), node: node, parent: parent, file: file,
                      headings: [], footnotes: [], description: description_of(node))
      pages << (@page_of[node] = page)
      @page_of_file[file] ||= page
      long = clause_count(node) > LONG_PAGE_CLAUSES
      node.sections.each { |section| add(section, page) if long || starts_file?(section) }
    end

    # The attributes under the title of an included file are stored with its first block.
    def description_of(node)
      entries = node.blocks.first&.attributes&.[](:attribute_entries) || []
      text = node.attributes['description'] || entries.find { |entry| entry.name == 'description' }&.value
      text ? Wording.of(node.apply_subs(text, %i[quotes replacements])) : ''
    end

    def starts_file?(section)
      Origins[section]&.file != Origins[section.parent]&.file || section.sections.any? { |inner| starts_file?(inner) }
    end

    def clause_count(node)
      node.find_by(traverse_documents: true) { |block| block.attributes.key?(Markers::KEY) }.size
    end

    def path_for(node, parent)
      file = Origins[node].file
      return 'index.html' if file == @home && !parent

      name = (file.start_with?("#{@root}/") ? file.delete_prefix("#{@root}/") : File.basename(file)).sub(/\.\w+\z/, '')
      name = "#{name}-#{node.id}" if parent && @page_of_file.key?(file)
      slug = name.downcase.scan(/[a-z0-9]+/).join('-')[0, 120]
      "doc/#{slug}#{"_#{@taken[slug]}" if (@taken[slug] += 1) > 1 || slug.empty?}.html"
    end
  end
end
