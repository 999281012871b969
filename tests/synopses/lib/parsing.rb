# frozen_string_literal: true

# The probes read a synopsis just as clausetrace does for the API reference.
%w[declared listing].each { |name| require_relative "../../../site/share/ruby/api/#{name}" }

Brackets = Clausetrace::Brackets
Declared = Clausetrace::Declared
Listing = Clausetrace::Listing
