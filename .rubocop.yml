AllCops:
  TargetRubyVersion: 3.1
  NewCops: enable
  SuggestExtensions: false

Metrics/AbcSize:
  Max: 35
Metrics/CyclomaticComplexity:
  Max: 10
Metrics/PerceivedComplexity:
  Max: 10
Metrics/MethodLength:
  Max: 15

# Scripts are named as commands are.
Naming/FileName:
  Exclude: ['scripts/*']

# clausetrace also runs on Ruby 3.0, which needs the value.
Style/HashSyntax:
  EnforcedShorthandSyntax: never
