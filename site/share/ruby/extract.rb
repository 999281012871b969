# frozen_string_literal: true

# Usage: ruby extract.rb REQUEST.json ANSWER.json
# Runs Asciidoctor over the documents of the request, and answers with their pages, clauses and
# findings. specification.cpp is the other end.

require 'asciidoctor'
require 'cgi/util'
require 'json'
%w[origins findings markers prose_lint outline links glossary wording structure transcripts api].each do |name|
  require_relative name
end

module Clausetrace
  # One reading of a set of documents.
  class Run
    # The site highlights listings itself and loads no icon font.
    FIXED_ATTRIBUTES = %w[source-highlighter! icons!].freeze

    attr_reader :outline, :glossary, :api, :lint, :clauses

    def initialize(request)
      @request = request
      @lint = ProseLint.new(request['normative'])
      @clauses = []
      Asciidoctor::LoggerManager.logger = @logger = Asciidoctor::MemoryLogger.new
    end

    def answer
      load_extensions
      documents = @request['documents'].map { |file| parse(file) }
      @outline = Outline.new(documents, @request['root'], @request['home'])
      @glossary = Glossary.new(documents, outline)
      @api = Api.new(documents, self, @request['namespace']) unless @request['namespace'].empty?
      documents.each { |document| convert(document) }
      api&.link(clauses)
      Markers.report_unused
      { pages: outline.pages.map { |page| describe(page) }, clauses: clauses, api: api&.describe(clauses) || [],
        findings: Findings.all, files: Origins.files.uniq }
    end

    # Where the build leaves the output of the example `id`, or nil if the project names no place.
    def output_file(id) = file_for(id, @request['outputs'])

    def example?(id) = File.file?(file_for(id, @request['programs']).to_s)

    private

    # Only the last ID counts, since the folders before it may hold those letters too.
    def file_for(id, pattern)
      File.absolute_path(pattern.sub(/.*\KID/) { id }, @request['root']) unless pattern.empty?
    end

    # Our converter comes last, so that it builds on one that an extension registers.
    def load_extensions
      @request['requires'].each { |library| blaming(library) { require library } }
      require_relative 'converter'
    end

    def parse(file)
      blaming(file) do
        Origins.admit(file)
        document = Asciidoctor.load_file(file, safe: :unsafe, converter: Converter, standalone: false,
                                               attributes: ['data-uri', *@request['attributes'], *FIXED_ATTRIBUTES])
        Origins[document] = Origin.new(file, 1)
        document.reader.open_conditionals.each do |origin|
          Findings.add('asciidoc-error', origin, 'this conditional has no endif::[], so it takes the rest of the text')
        end
        document
      end
    end

    # Not Document#convert, whose postprocessors expect one whole HTML page.
    def convert(document)
      document.converter.run = self
      blaming(Origins[document].file) { document.converter.convert(document, 'embedded') }
    end

    def blaming(file)
      yield.tap { Findings.adopt(@logger, file) }
    rescue StandardError, ScriptError, SystemStackError => e
      Clausetrace.refuse(e.message.lines.first.to_s.chomp.sub(/\Aasciidoctor: FAILED: .*? - /, ''), Origin.new(file, 1))
    end

    def describe(page)
      node = page.node
      title = node.context == :document ? node.header&.title : node.title
      { path: page.path, title: title ? Wording.of(title) : File.basename(page.file, '.*'), file: page.file,
        parent: page.parent&.index || -1, html: page.html.to_s, headings: page.headings,
        description: page.description }
    end
  end
end

request, answer = ARGV
File.write(answer, JSON.generate(catch(:answer) { Clausetrace::Run.new(JSON.parse(File.read(request))).answer }))
$stderr.flush
exit!(true) # Freeing a long document's objects would take longer than writing it.
