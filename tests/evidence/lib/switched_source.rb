# frozen_string_literal: true

require_relative 'sites'
require_relative 'statements'

module Evidence
  # A source of the runtime with all its mutants written in, each behind a switch.
  class SwitchedSource
    # Whether a branch of the preprocessor is the host's. Other branches may not be compiled at all.
    HOST_BRANCH = { '#ifdef __SYCL_DEVICE_ONLY__' => false, '#ifndef __SYCL_DEVICE_ONLY__' => true }.freeze

    def initialize(file, text)
      @sites = Sites.new(file, text)
      @tokens = Tokens.scan(text)
      directives, code = on_host(@tokens).partition(&:directive?)
      mutate(code)
      directives.filter_map(&:definition).each { |definition| mutate(body_of(definition)) }
      number_lines(text)
    end

    def mutants = @sites.mutants

    # It has no comments and a layout of its own, so that a change to either rebuilds nothing.
    def text
      body = @tokens.map do |token|
        next "\n#define#{token.definition.map { |part| spaced(part) }.join}\n" if token.definition
        next "\n#{token.text}\n" if token.directive?

        "#{spaced(token)}#{"\n" if token.text == ';'}"
      end
      "#{%(#include "#{SWITCH}"\n) if mutants.any?}#{body.join.lstrip}\n"
    end

    private

    def spaced(token) = "#{' ' if token.spaced?}#{write(token)}"

    def write(token)
      return @sites.around(token) unless token.text == '>>'

      [0, 1].map { |half| @sites.around(Token.new('>', token.offset + half)) }.join
    end

    def on_host(tokens)
      branches = []
      tokens.select do |token|
        case token.text
        when /\A#\s*if/ then branches << HOST_BRANCH[token.text]
        when /\A#\s*el/ then branches[-1] = branches.last == false && token.text.start_with?('#else') ? true : nil
        when /\A#\s*endif/ then branches.pop
        end
        branches.all?
      end
    end

    def body_of(definition)
      has_parameters = definition[1]&.text == '(' && !definition[1].spaced?
      (has_parameters ? definition.drop_while { |token| token.text != ')' } : definition).drop(1)
    end

    def mutate(tokens)
      Functions.each_in(Tokens.nest(tokens)) do |function|
        @sites.enter(function)
        Statements.new(function, @sites).walk
      end
    end

    def number_lines(text)
      starts = text.each_line.with_object([0]) { |line, offsets| offsets << (offsets.last + line.bytesize) }
      mutants.each { |mutant| mutant.line = starts.bsearch_index { |start| start > mutant.from } }
    end
  end
end
