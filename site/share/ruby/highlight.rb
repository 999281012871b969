# frozen_string_literal: true

# Usage: ruby highlight.rb REQUEST.json ANSWER.json
# Answers each {language, text} of the request with HTML in which no element spans two lines.
# The language is a name that Rouge knows, or a file name. Without Rouge the text stays plain.

require 'cgi/util'
require 'etc'
require 'json'

# Keywords, comments, strings, numbers, and the names of functions and classes.
COLOURED = /\A(?:[kcsm]|n[fc])/

MAX_WORKERS = 8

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

# Starts a process that highlights `jobs`, and returns the pipe on which it answers.
def start_worker(jobs)
  pipe = IO.popen('-') and return pipe

  $stdout.write(JSON.generate(jobs.map { |job| highlight(job['language'], job['text']) }))
  $stdout.flush
  exit!(true)
end

begin
  require 'rouge'
rescue LoadError
  warn 'clausetrace: note: install Rouge (ruby-rouge) to have source code highlighted'
end
request, answer = ARGV
jobs = JSON.parse(File.read(request))
workers = jobs.each_slice((jobs.size / Etc.nprocessors.clamp(1, MAX_WORKERS)) + 1).map { |share| start_worker(share) }
File.write(answer, JSON.generate(workers.flat_map { |pipe| JSON.parse(pipe.read) }))
