# frozen_string_literal: true

require 'etc'
require 'fileutils'
require 'json'
require 'open3'
require 'shellwords'
require_relative 'switched_source'

module Evidence
  # A build of the project whose runtime has every mutant written in. Its folder source/ is the
  # repository, through links, but for a rewritten copy of reference/.
  class Workshop
    OPTIONS = %w[
      -GNinja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22
      -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DREFSYCL_UNITY_BUILD=OFF -DREFSYCL_WARNINGS_AS_ERRORS=OFF
      -DREFSYCL_BUILD_CLAUSETRACE=OFF
    ].concat(%w[EXE SHARED MODULE].map { |kind| "-DCMAKE_#{kind}_LINKER_FLAGS=-fuse-ld=lld-22" }).freeze
    LINKED = %w[CMakeLists.txt LICENSE clausetrace.toml cmake docs examples extensions scripts site spec tests].freeze

    attr_reader :folder, :source, :build

    def initialize(folder, clausetrace)
      @folder = folder
      @source = "#{folder}/source"
      @build = "#{folder}/build"
      @clausetrace = clausetrace
      @tool_stamp = Dir["#{__dir__}/*.rb"].map { |file| File.mtime(file).to_r }.max
      FileUtils.mkdir_p([@source, "#{folder}/memory"])
    end

    # Brings the copy up to date, and returns the mutants in it.
    def rewrite
      exclusively do
        FileUtils.ln_s((LINKED - Dir.children(@source)).map { |name| "#{ROOT}/#{name}" }, @source)
        files = files_below(ROOT)
        FileUtils.rm((files_below(@source) - files).map { |file| "#{@source}/#{file}" })
        files.flat_map { |file| remember(file, ["#{ROOT}/#{file}"]) { copy(file) } }
      end
    end

    def make(*targets)
      exclusively do
        configure unless File.exist?("#{@build}/build.ninja")
        run 'ninja', '-C', @build, "-j#{Etc.nprocessors}", *targets
        yield if block_given?
      end
    end

    # The build's steps, each a hash of its `file`, `output` and `command`.
    def steps
      @steps ||= remember('steps', ["#{@build}/build.ninja"]) { JSON.parse(run('ninja', '-C', @build, '-t', 'compdb')) }
    end

    # The step that compiles a source of the repository for a CMake target, or else for any, such
    # as a library of objects that the target links.
    def compilation(file, target = nil)
      @by_file ||= steps.group_by { |step| step['file'] }
      objects = @by_file.fetch("#{@source}/#{file}").select { |step| step['output'].include?('.dir/') }
      objects.find { |step| step['output'].include?("/#{target}.dir/") } || objects.first
    end

    # Whether a source is compiled as SYCL.
    def sycl?(file, target) = compilation(file, target)['command'].start_with?("#{@build}/bin/refsycl-c++ ")

    # The step that links an object into a program or a shared library.
    def link_of(object)
      steps.find { |step| step['output'].match?(%r{(?:\A|/)(?:bin|lib)/}) && step['command'].include?(" #{object} ") }
    end

    # The block's value, which is kept on disk until one of the files changes, or the tool does.
    def remember(name, files)
      path = "#{@folder}/memory/#{Digest::SHA256.hexdigest(name)}"
      stamp = "#{Evidence.digest(@tool_stamp, *files.map { |file| File.mtime(file).to_r })}\n"
      kept = File.exist?(path) ? File.binread(path) : ''
      return Marshal.load(kept.delete_prefix(stamp)) if kept.start_with?(stamp) # rubocop:disable Security/MarshalLoad

      yield.tap do |made|
        File.binwrite(draft = "#{path}.#{Process.pid}.#{Thread.current.object_id}", stamp + Marshal.dump(made))
        File.rename(draft, path)
      end
    end

    def run(*command)
      output, status = Open3.capture2e(*command)
      return output if status.success?

      first_failure = output[/^FAILED:.*\n.*\n((?:.*\n){0,60})/, 1]&.gsub(/^(.{300}).+/, '\1...')
      raise Error, "#{command.first} failed:\n#{first_failure || output}"
    end

    # Keeps other threads and other runs from what has this name.
    def exclusively(name = 'build')
      File.open("#{@folder}/memory/#{name}.lock", 'w') { |lock| lock.flock(File::LOCK_EX) && yield }
    end

    private

    # The documents quote comments of the runtime, so clausetrace must read them in the repository.
    def configure
      File.write(launcher = "#{@folder}/clausetrace",
                 "#!/bin/sh\ncd #{ROOT.shellescape} && exec #{@clausetrace.shellescape} \"$@\"\n", perm: 0o755)
      run 'cmake', '-S', @source, '-B', @build, *OPTIONS, "-DCMAKE_PREFIX_PATH=#{ROOT}/.deps/catch2",
          "-DREFSYCL_CLAUSETRACE=#{launcher}"
    end

    def files_below(root) = Dir.glob('reference/**/*', base: root).select { |file| File.file?("#{root}/#{file}") }

    def copy(file)
      text = Evidence.read(file)
      switched = SwitchedSource.new(file, text) if file.end_with?('.hpp', '.cpp')
      text = switched&.text || text
      path = "#{@source}/#{file}"
      FileUtils.mkdir_p(File.dirname(path))
      File.write(path, text) unless File.exist?(path) && Evidence.read(path) == text
      switched&.mutants || []
    end
  end
end
