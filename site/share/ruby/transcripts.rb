# frozen_string_literal: true

module Clausetrace
  # A listing of shell commands, each after a prompt and followed by what it prints.
  module Transcript
    ROLE = 'transcript'
    PROMPT = '$ '

    # A command's lines as they are written, and the lines of output under it.
    Step = Struct.new(:command, :output) do
      def script = command.join("\n").delete_prefix(PROMPT)

      def continued? = output.empty? && command.last.end_with?('\\')
    end

    # The steps of a listing, or none unless it starts with a command.
    def self.written(lines)
      return [] unless lines.first&.start_with?(PROMPT)

      lines.each_with_object([]) do |line, steps|
        if steps.last&.continued? then steps.last.command << line
        elsif line.start_with?(PROMPT) then steps << Step.new([line], [])
        else
          steps.last.output << line
        end
      end
    end

    # The same commands with the output that `lines` give them, or nil if `lines` are of others.
    # Only the next command ends an output, which may itself hold a prompt.
    def self.recorded(steps, lines)
      ahead = steps.map(&:command)
      found = []
      until lines.empty?
        if lines.first(ahead.first&.size || 0) == ahead.first then found << Step.new(lines.shift(ahead.shift.size), [])
        elsif found.empty? then return
        else
          found.last.output << lines.shift
        end
      end
      found if ahead.empty?
    end
  end

  # The part of the converter that shows a transcript with the output that the build recorded.
  module Transcripts
    def convert_listing(node)
      return super unless @run && node.has_role?(Transcript::ROLE)

      written = Transcript.written(node.lines)
      return transcript_html(node, written, recorded_steps(node, written)) if node.id && written.any?

      # A project that keeps no outputs may use the role for something else.
      if @run.output_file('')
        Findings.add('malformed-marker', Origins[node],
                     "a transcript needs an id, as in [#some-id.transcript], and '$ ' before its first line")
      end
      super
    end

    private

    def recorded_steps(node, written)
      file = @run.output_file(node.id) or return
      unless File.file?(file)
        Origins.files << file # The preview waits for it.
        return Findings.add('missing-output', Origins[node], "the commands of '#{node.id}' were not run")
      end

      Origins.admit(file)
      Transcript.recorded(written, File.read(file, encoding: 'BOM|UTF-8').scrub.lines(chomp: true)) ||
        Findings.add('missing-output', Origins[node], "the output of '#{node.id}' is that of other commands")
    end

    def transcript_html(node, written, recorded)
      title = %(<div class="title">#{node.title}</div>) if node.title?
      steps = (recorded || written).map { |step| step_html(step) }.join("\n")
      %(<figure class="transcript#{' not-run' unless recorded}" id="#{escape(node.id)}">#{title}) +
        %(<pre>#{steps}</pre><figcaption>#{transcript_caption(node, recorded)}</figcaption></figure>)
    end

    def step_html(step)
      command = %(<span class="prompt">#{Transcript::PROMPT}</span><kbd>#{escape(step.script)}</kbd>)
      step.output.empty? ? command : %(#{command}\n<samp>#{escape(step.output.join("\n"))}</samp>)
    end

    def transcript_caption(node, recorded)
      target = escape(node.attributes['target']) if node.attributes['target']
      return "The build ran this#{" with the target #{target}" if target}, and this is what it printed." if recorded

      "Not run: this build has no output for it#{", which takes the target #{target}" if target}. " \
        'Any shown is from the document.'
    end
  end
end
