# frozen_string_literal: true

# Usage: ruby highlight.rb REQUEST.json ANSWER.json
# Answers each {language, text} of the request with HTML in which no element spans two lines.
# The language is a name that Rouge knows, or a file name. Without Rouge the text stays plain.

require 'cgi/util'
require 'json'

# Keywords, comments, strings, numbers, and the names of functions and classes.
COLOURED = /\A(?:[kcsm]|n[fc])/

def lexer_for(language)
  Rouge::Lexer.find(language) || Rouge::Lexer.guesses(filename: language).first || Rouge::Lexers::PlainText
end

def highlight(language, text)
  return CGI.escapeHTML(text) unless defined?(Rouge)

  lexer_for(language).lex(text).map do |token, value|
    style = token.shortname
    escaped = CGI.escapeHTML(value)
    COLOURED.match?(style) ? escaped.gsub(/.+/) { |line| %(<span class="#{style}">#{line}</span>) } : escaped
  end.join
end

begin
  require 'rouge'
rescue LoadError
  warn 'clausetrace: note: install Rouge (ruby-rouge) to have source code highlighted'
end
request, answer = ARGV
File.write(answer, JSON.generate(JSON.parse(File.read(request)).map { |job| highlight(job['language'], job['text']) }))
