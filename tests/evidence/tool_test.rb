# frozen_string_literal: true

# usage: tool_test.rb, with the compiler in CXX.
# The tool must show the change that it really makes, and refuse a patch that it cannot place.

require 'minitest/autorun'
require 'open3'
require 'tmpdir'
require_relative 'lib/switched_source'
require_relative 'lib/written'

# Generated mutants.
class SwitchedSourceTest < Minitest::Test
  SAMPLE = <<~CPP
    extern "C" int printf(const char*, ...);
    template <class T>
    constexpr T scaled(T x, int by) { return x * by + 1; }
    struct counter {
      counter() : total{2} {}
      void add(int amount) {
        // A comment < with an operator.
        if (amount >= 2 && (amount & 1) != 0) total += amount;
        const bool even = amount % 2 == 0;
        total += even ? 100 : 0;
      }
      int total;
    };
    #define SHOW(name) \\
      void name(int value) { printf("%d ", value - 1); }
    SHOW(show)
    int main() {
      counter sum;
      for (int at = 0; at < 4; ++at) sum.add(at);
      show(scaled(sum.total, 3));
    }
  CPP

  def mutants_of(text) = Evidence::SwitchedSource.new('sample.cpp', text).mutants

  def compile(folder, text, *options)
    output, status = Open3.capture2e(ENV.fetch('CXX'), '-std=c++20', '-w', *options, '-x', 'c++', '-',
                                     '-o', "#{folder}/app", stdin_data: text)
    assert_predicate status, :success?, output
    "#{folder}/app"
  end

  def test_each_switch_acts_as_the_change_that_is_shown
    source = Evidence::SwitchedSource.new('sample.cpp', SAMPLE)
    Dir.mktmpdir do |folder|
      program = compile(folder, source.text, "#{__dir__}/switch.cpp")
      assert_equal '615 ', Open3.capture2(program).first
      outputs = source.mutants.map { |mutant| Open3.capture2({ 'REFSYCL_MUTANT' => mutant.id }, program).first }
      source.mutants.zip(outputs) do |mutant, output|
        assert_equal Open3.capture2(compile(folder, mutant.patched_text)).first, output, mutant.change
      end
    end
  end

  def test_every_kind_of_statement_is_reached
    changes = mutants_of(SAMPLE).map(&:change)
    ['amount >= 2  =>  amount > 2', 'amount >= 2  =>  true', 'amount % 2 == 0  =>  amount % 2 != 0',
     'even  =>  false', 'at < 4  =>  at + 1 < 4', 'sum.add(at);  =>  ;', 'value - 1  =>  value + 1',
     'x * by  =>  (x + by)', 'x * by + 1  =>  other_than(x * by + 1)'].each do |change|
      assert_includes changes, change
    end
  end

  def test_declarations_and_templates_are_left_alone
    assert_empty mutants_of(<<~CPP)
      template <class T>
      void g() requires std::is_pointer_v<T> || requires(T& value) { value.reset(); } {}
      template <class T>
      REFSYCL_DIALECT(clause{"same"}) T& same(T& value) { return value; }
      void f(std::map<int, std::vector<int>>& x) {
        node *left = nullptr, *right = nullptr;
        std::pair<int, bool> made;
        if constexpr (sizeof(long) > 4) {
          static_assert(1 + 1 == 2);
        }
      #ifdef __SYCL_DEVICE_ONLY__
        x.clear();
      #endif
      }
      int& g() { return stored; }
    CPP
  end

  def test_comments_change_neither_ids_nor_the_switched_text
    plain, commented = [SAMPLE, "// One.\n\n#{SAMPLE.sub('? 100', "// Two.\n  ? 100")}"]
                       .map { |text| Evidence::SwitchedSource.new('sample.cpp', text) }
    assert_equal plain.mutants.map(&:id), commented.mutants.map(&:id)
    assert_equal plain.text, commented.text
  end
end

# Written mutants.
class WrittenTest < Minitest::Test
  HEADER = "int one() {\n  return 1;\n}\nint two() {\n  return 1;\n}\n"

  def read(patches)
    Dir.mktmpdir do |root|
      FileUtils.mkdir_p(["#{root}/reference/include", "#{root}/#{Evidence::Written::FOLDER}"])
      File.write("#{root}/reference/include/a.hpp", HEADER)
      File.write("#{root}/#{Evidence::Written::FOLDER}/a.patches", "reference/include/a.hpp\n#{patches}")
      written = Evidence::Written.new(root)
      [written.mutants, written.problems]
    end
  end

  def test_an_anchor_chooses_among_matches_of_any_layout
    (mutant,), problems = read("= Two is three.\n@ int two()\n- { return 1;\n+ { return 3;\n> check\n")
    assert_empty problems
    assert_equal "int one() {\n  return 1;\n}\nint two() { return 3;\n}\n", mutant.patched_text
    assert_equal [4, 'check', 'Two is three.'], [mutant.line, mutant.target, mutant.description]
  end

  def test_a_patch_that_has_no_one_place_is_an_error
    mutants, problems = read("= Twice.\n- return 1;\n= Never.\n- return 2;\nstray\n")
    assert_empty mutants
    assert_equal ['6: error: expected a file, or one of = @ - + >',
                  "2: error: 'return 1;' occurs 2 times in the file, not once",
                  "4: error: 'return 2;' occurs 0 times in the file, not once"],
                 (problems.map { |problem| problem[/\d+: .*/] })
  end

  def test_the_patches_of_the_project_apply
    written = Evidence::Written.new
    refute_empty written.mutants
    assert_empty written.problems
  end
end
