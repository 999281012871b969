# frozen_string_literal: true

module Clausetrace
  # Finds things in C++ declarations that stand outside all brackets.
  module Brackets
    TOKEN = /->|<=|>=|==|!=|::|\w+|\S/

    module_function

    # The offset of the first token that `pattern` matches. Between parentheses, < and > are operators.
    def find(text, pattern)
      open = []
      text.scan(TOKEN) do |token|
        at = Regexp.last_match.begin(0)
        return at if open.empty? && pattern === token # rubocop:disable Style/CaseEquality

        track(open, token)
      end
      nil
    end

    def track(open, token)
      case token
      when '(', '[', '{' then open << token
      when ')', ']', '}' then open.pop
      when '<' then open << token if open.empty? || open.last == '<'
      when '>' then open.pop if open.last == '<'
      end
    end

    def split(text, separator = ',')
      at = find(text, separator)
      at ? [text[0...at].strip, *split(text[at + 1..], separator)] : [text.strip].reject(&:empty?)
    end

    # For text that starts with a bracket: what the bracket encloses, and what follows it.
    def enclosed(text)
      open = []
      text.scan(TOKEN) do |token|
        after = Regexp.last_match.end(0)
        track(open, token)
        return [text.lstrip[1...(after - text[/\A\s*/].size - 1)], text[after..].strip] if open.empty?
      end
      raise ArgumentError, 'a bracket is not closed'
    end
  end
end
