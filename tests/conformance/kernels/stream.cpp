#include "support/aspects.hpp"
#include "support/captured_output.hpp"
#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <climits>
#include <sstream>

namespace {

/// The output once the event of a kernel that calls `function(stream, item)` is complete.
template <class Function>
std::string printed(sycl::nd_range<1> space, std::size_t total, std::size_t per_item,
                    Function function) {
  sycl::queue queue;
  const support::captured_output output;
  queue
      .submit([&](sycl::handler& group) {
        sycl::stream out(total, per_item, group);
        group.parallel_for(space, [=](sycl::nd_item<1> item) { function(out, item); });
      })
      .wait();
  return output.text();
}

template <class Function>
std::string printed(Function function) {
  return printed({1, 1}, 1024, 1024, [=](const sycl::stream& out, auto) { function(out); });
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream rest(text);
  for (std::string part; std::getline(rest, part, separator);) parts.push_back(part);
  return parts;
}

/// The whole numbers in a text, whatever stands between them.
std::vector<int> numbers_in(std::string text) {
  std::replace_if(text.begin(), text.end(), [](char c) { return c < '0' || c > '9'; }, ' ');
  std::vector<int> numbers;
  std::istringstream rest(text);
  for (int number = 0; rest >> number;) numbers.push_back(number);
  return numbers;
}

struct point {
  int x, y;
};

const sycl::stream& operator<<(const sycl::stream& out, const point& value) {
  return out << value.x << ',' << value.y;
}

} // namespace

TEST_CASE("A stream knows its limits, and equals only its copies",
          "[clause:stream-sizes][clause:stream-reference-semantics]") {
  const support::captured_output output;
  std::vector<std::size_t> sizes;
  bool copies_equal = false, others_equal = true;
  sycl::queue()
      .submit([&](sycl::handler& group) {
        sycl::stream out(200, 30, group), other(200, 30, group);
        const std::vector copies{out, out};
        sizes = {out.size(), out.get_size(), out.get_work_item_buffer_size(),
                 out.get_max_statement_size()};
        const std::hash<sycl::stream> hash;
        copies_equal = copies[0] == out && hash(copies[0]) == hash(out);
        others_equal = other == out;
        group.single_task([a = copies[0], b = copies[1]] {
          a << "one ";
          b << "two";
        });
      })
      .wait();
  const std::string text = output.text();
  CHECK(sizes == std::vector<std::size_t>{200, 200, 30, 30});
  CHECK(copies_equal);
  CHECK_FALSE(others_equal);
  CHECK(text == "one two");
}

TEST_CASE("Lines of different work-items do not mix, and fill the stream exactly",
          "[clause:stream-no-mixing][clause:stream-output-on-completion][clause:stream-endl]") {
  constexpr int count = 64, rounds = 3, line = 8;
  auto lines = split(printed({count, 16}, count * rounds * line, line,
                             [](const sycl::stream& out, sycl::nd_item<1> item) {
                               const auto number = 100 + item.get_global_id(0);
                               for (int round = 0; round < rounds; ++round) {
                                 out << number << '=';
                                 sycl::group_barrier(item.get_group());
                                 if (round == 1)
                                   out << number << '\n' << sycl::flush;
                                 else
                                   out << number << sycl::endl;
                               }
                             }),
                     '\n');
  std::sort(lines.begin(), lines.end());
  std::vector<std::string> expected;
  for (int number = 100; number < 100 + count; ++number)
    expected.insert(expected.end(), rounds, std::to_string(number) + '=' + std::to_string(number));
  CHECK(lines == expected);
}

TEST_CASE("Text that a range kernel never flushes is output in one piece",
          "[clause:stream-implicit-flush][clause:stream-no-mixing]") {
  constexpr int count = 2000;
  std::string text;
  {
    const support::captured_output output;
    sycl::queue()
        .submit([](sycl::handler& group) {
          sycl::stream out(count * 5, 5, group);
          group.parallel_for(count, [=](sycl::id<1> i) {
            out << i[0] / 100 + 10 << i[0] % 100 / 10 << i[0] % 10 << ' ';
          });
        })
        .wait();
    text = output.text();
  }
  std::vector<int> numbers = numbers_in(text);
  std::sort(numbers.begin(), numbers.end());
  CHECK(numbers == support::sequence(count, 1000));
}

TEST_CASE("Writing past the limits harms nothing", "[clause:stream-overflow]") {
  constexpr int count = 256;
  const std::size_t total = GENERATE(0, 10);
  sycl::queue queue;
  support::device_array<int> finished(queue, count);
  const std::string text =
      printed({count, 16}, total, 4,
              [finished = finished.data()](const sycl::stream& out, sycl::nd_item<1> item) {
                for (int round = 0; round < 100; ++round)
                  out << sycl::hex << "xxxxxxxxxxxx" << sycl::flush;
                ++finished[item.get_global_id(0)];
              });
  CHECK(text.find_first_not_of('x') == std::string::npos);
  CHECK(finished.read() == std::vector(count, 1));
}

TEST_CASE("Characters, strings and integers print as themselves", "[clause:stream-scalars]") {
  CHECK(printed([](const sycl::stream& out) {
          char own[] = "own";
          out << 'c' << "" << " exactly8" << "12345678" << own << ' ' << short{-3} << ' ' << 0
              << ' ' << LLONG_MIN << ' ' << ULLONG_MAX;
        }) == "c exactly812345678own -3 0 -9223372036854775808 18446744073709551615");
}

TEST_CASE("A float prints in the notation and precision that were chosen",
          "[clause:stream-floating-point][clause:stream-float-notation]") {
  CHECK(printed([](const sycl::stream& out) {
          out << 0.1F << ' ' << 1234567.0F << ' ' << -2.0F << sycl::setprecision(3) << ' '
              << 12.375F << sycl::fixed << ' ' << 12.5F << sycl::scientific << ' ' << 12.5F
              << sycl::hexfloat << ' ' << 12.5F << sycl::defaultfloat << ' ' << 12.5F;
        }) == "0.1 1.23457e+06 -2 12.4 12.500 1.250e+01 0x1.9p+3 12.5");
}

TEST_CASE("A double keeps all of its digits", "[clause:stream-floating-point]") {
  SKIP_UNLESS_ASPECT(sycl::device(), fp64);
  CHECK(printed([](const sycl::stream& out) {
          out << 1e300 << ' ' << sycl::setprecision(17) << 0.1;
        }) == "1e+300 0.10000000000000001");
}

TEST_CASE("A half prints its value", "[clause:stream-floating-point]") {
  SKIP_UNLESS_ASPECT(sycl::device(), fp16);
  CHECK(printed([](const sycl::stream& out) { out << sycl::half(-1.25F); }) == "-1.25");
}

TEST_CASE("A pointer prints its address", "[clause:stream-pointers]") {
  sycl::queue queue;
  const support::device_array<int> memory(queue, 2);
  const auto words = split(printed([first = memory.data()](const sycl::stream& out) {
                             out << first << ' ' << first + 1 << ' '
                                 << sycl::global_ptr<int>(first);
                           }),
                           ' ');
  REQUIRE(words.size() == 3);
  CHECK(std::stoull(words[1], nullptr, 16) - std::stoull(words[0], nullptr, 16) == sizeof(int));
  CHECK(words[2] == words[0]);
}

TEST_CASE("Vectors and index classes print their elements", "[clause:stream-compound]") {
  const auto lines = split(
      printed({14, 7}, 1024, 1024,
              [](const sycl::stream& out, sycl::nd_item<1> item) {
                if (item.get_global_id(0) != 12) return;
                out << sycl::int3(1, 2, 3) << sycl::id(4, 5) << sycl::range(6, 7, 8) << sycl::endl;
                out << item << sycl::endl << item.get_group() << sycl::endl << item.get_nd_range();
              }),
      '\n');
  REQUIRE(lines.size() == 4);
  CHECK(numbers_in(lines[0]) == support::sequence(8, 1));
  const auto mentions = [](const std::string& line, std::vector<int> wanted) {
    const std::vector<int> found = numbers_in(line);
    return std::all_of(wanted.begin(), wanted.end(), [&](int number) {
      return std::count(found.begin(), found.end(), number) != 0;
    });
  };
  CHECK(mentions(lines[1], {12, 5, 14, 7}));
  CHECK(mentions(lines[2], {1, 2, 7}));
  CHECK(mentions(lines[3], {14, 7}));
}

TEST_CASE("Manipulators choose the base and the sign",
          "[clause:stream-base][clause:stream-showpos]") {
  CHECK(printed([](const sycl::stream& out) {
          out << sycl::hex << 255 << ' ' << short{-1} << sycl::showbase << ' ' << 255 << sycl::oct
              << ' ' << 8 << sycl::noshowbase << ' ' << 8 << sycl::dec << sycl::showpos << ' ' << 8
              << ' ' << -8 << ' ' << 1.5F << sycl::noshowpos << ' ' << 8;
        }) == "ff ffff 0xff 010 10 +8 -8 +1.5 8");
}

TEST_CASE("A setting lasts for the whole statement and no longer",
          "[clause:stream-width][clause:stream-statement-scope]") {
  CHECK(printed([](const sycl::stream& out) {
          out << sycl::setw(11) << 1 << "ten letters" << "nine wide";
          out << '|' << sycl::hex << point{16, 17} << sycl::endl << 18;
          out << "" << ' ' << 18;
        }) == "          1ten letters  nine wide|10,11\n12 18");
}
