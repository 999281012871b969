# frozen_string_literal: true

module Clausetrace
  # What is wrong with the documents. The rules and their severities are those of model.cpp.
  module Findings
    @all = []

    class << self
      attr_reader :all

      def add(rule, origin, message)
        all << { rule: rule, file: origin&.file.to_s, line: origin&.line || 1, message: message }
        nil
      end

      # Adopts what Asciidoctor logged about `file`: it exits with 0 whatever it has lost.
      def adopt(logger, file)
        logger.messages.each do |entry|
          next unless %i[WARN ERROR FATAL].include?(entry[:severity])

          message = entry[:message]
          text, cursor = message.is_a?(Hash) ? message.values_at(:text, :source_location) : message.to_s
          add(rule_for(text, entry[:severity]), Origin.new(cursor&.file || file, cursor&.lineno), text)
        end
        logger.clear
      end

      private

      def rule_for(text, severity)
        case text
        when /\Ainclude (file not|dropped|uri not)|not found in include/ then 'unusable-input'
        when /already in use/ then 'duplicate-anchor'
        when /\Aunterminated|multiple ids/ then 'asciidoc-error'
        else severity == :WARN ? 'asciidoc-warning' : 'asciidoc-error'
        end
      end
    end
  end
end
