#include "support/aspects.hpp"
#include "support/captured_output.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/lists.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <climits>
#include <cmath>
#include <sstream>
#include <type_traits>
#include <utility>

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

bool mentions(const std::string& line, const std::vector<int>& wanted) {
  return support::contains_all(numbers_in(line), wanted);
}

struct point {
  int x, y;
};

const sycl::stream& operator<<(const sycl::stream& out, const point& value) {
  return out << value.x << ',' << value.y;
}

} // namespace

TEST_CASE("A stream knows its limits", "[clause:stream-sizes]") {
  std::vector<std::size_t> sizes;
  sycl::queue()
      .submit([&](sycl::handler& group) {
        const sycl::stream out(200, 30, group, sycl::property_list{});
        STATIC_CHECK(noexcept(out.size()));
        sizes = {out.size(), out.get_size(), out.get_work_item_buffer_size(),
                 out.get_max_statement_size()};
        group.single_task([] {});
      })
      .wait();
  CHECK(sizes == std::vector<std::size_t>{200, 200, 30, 30});
}

TEST_CASE("A stream has no property that it was not given",
          "[clause:property-query][clause:property-missing]") {
  sycl::queue().submit([](sycl::handler& group) {
    const sycl::stream out(200, 30, group);
    CHECK_FALSE(out.has_property<sycl::property::no_init>());
    CHECK_ERRC(invalid, out.get_property<sycl::property::no_init>());
  });
}

TEST_CASE("A stream that is too large is refused", "[clause:stream-too-large]") {
  CHECK_ERRC(memory_allocation, sycl::queue().submit([](sycl::handler& group) {
    const sycl::stream out((std::size_t{1} << 28) + 1, 8, group);
  }));
  CHECK_NOTHROW(sycl::queue().submit(
      [](sycl::handler& group) { const sycl::stream out(std::size_t{1} << 12, 8, group); }));
}

TEST_CASE("A stream equals only its copies, which share its output",
          "[clause:stream-reference-semantics]") {
  const support::captured_output output;
  bool copies_equal = false, others_equal = true;
  sycl::queue()
      .submit([&](sycl::handler& group) {
        sycl::stream out(200, 30, group), other(200, 30, group);
        std::vector copies{out, other};
        copies[1] = out;
        const std::hash<sycl::stream> hash;
        copies_equal = copies[0] == out && hash(copies[0]) == hash(out);
        others_equal = other == out || !(other != out);
        group.single_task([a = copies[0], b = copies[1]] {
          a << "one ";
          b << "two";
        });
      })
      .wait();
  const std::string text = output.text();
  CHECK(copies_equal);
  CHECK_FALSE(others_equal);
  CHECK(text == "one two");
}

TEST_CASE("Room that a work-item does not use costs nothing", "[clause:stream-construct]") {
  const std::size_t count = GENERATE(8, 2048);
  CHECK(printed({count, 4}, 4 * count, 16, [](const sycl::stream& out, auto) {
          out << 'a' << 'b' << sycl::flush << 'a' << 'b' << sycl::flush;
        }).size() == 4 * count);
}

TEST_CASE("Manipulators use up none of a stream's room", "[clause:stream-construct]") {
  const std::string text = printed({1, 1}, 4, 4, [](const sycl::stream& out, auto) {
    for (int round = 0; round < 10'000; ++round) out << sycl::dec;
    out << 'a' << 'b' << 'c' << sycl::endl;
  });
  CHECK(text == "abc\n");
}

TEST_CASE("The text of each stream is printed in one go", "[clause:stream-output-time]") {
  const support::captured_output output;
  sycl::queue()
      .submit([](sycl::handler& group) {
        sycl::stream first(16, 16, group), second(16, 16, group);
        group.single_task([=] {
          first << 1 << sycl::flush;
          second << 2 << sycl::flush;
          first << 3 << sycl::flush;
        });
      })
      .wait();
  const std::string text = output.text();
  CHECK((text == "132" || text == "213"));
}

TEST_CASE("Neither a newline nor a barrier flushes", "[clause:stream-implicit-flush]") {
  const std::string text =
      printed({4, 4}, 64, 16, [](const sycl::stream& out, sycl::nd_item<1> item) {
        out << "a\n";
        sycl::group_barrier(item.get_group());
        out << 'b';
      });
  CHECK(text == "a\nba\nba\nba\nb");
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

TEST_CASE("Excess text is output until the memory runs out", "[clause:stream-overflow-output]") {
  const auto written = [](std::size_t total, int count) {
    return printed({1, 1}, total, 2,
                   [count](const sycl::stream& out, auto) {
                     for (int round = 0; round < count; ++round) out << 'x';
                   })
        .size();
  };
  CHECK(written(100, 100) == 100);
  CHECK(written(2, 100) == 100);
  CHECK(written(2, 10000) < 10000);
}

TEST_CASE("Characters, strings and integers print as themselves",
          "[clause:stream-scalars][clause:stream-insertion]") {
  STATIC_CHECK(std::is_same_v<decltype(std::declval<sycl::stream&>() << 1), const sycl::stream&>);
  const auto words = split(printed([](const sycl::stream& out) {
                             out << true << ' ' << false << ' ' << static_cast<signed char>(65)
                                 << ' ' << static_cast<unsigned char>(66) << ' '
                                 << static_cast<unsigned short>(1) << 2U << -3L << 4UL;
                           }),
                           ' ');
  REQUIRE(words.size() == 5);
  CHECK(words[0] != words[1]);
  CHECK((words[2] == "65" || words[2] == "A"));
  CHECK((words[3] == "66" || words[3] == "B"));
  CHECK(words[4] == "12-34");
  CHECK(printed([](const sycl::stream& out) {
          char own[] = "own";
          out << 'c' << "" << " exactly8" << "12345678" << own << ' ' << short{-3} << ' ' << 0
              << ' ' << LLONG_MIN << ' ' << ULLONG_MAX;
        }) == "c exactly812345678own -3 0 -9223372036854775808 18446744073709551615");
}

TEST_CASE("Values that SYCL gives no form have that of RefSYCL", "[clause:stream-forms]") {
  CHECK(printed([](const sycl::stream& out) {
          out << true << false << static_cast<signed char>(-65) << static_cast<unsigned char>(66)
              << ' ' << reinterpret_cast<const int*>(0xab0) << sycl::int2(1, 2) << sycl::id(3, 4)
              << sycl::range(5) << sycl::hex << short{-1} << ' ' << -2LL << ' '
              << static_cast<signed char>(-3) << ' ' << -4
              << sycl::vec<std::byte, 2>(std::byte{7}, std::byte{9});
        }) == "truefalse-6566 0xab0{1, 2}{3, 4}{5}ffff fffffffffffffffe fd fffffffc{7, 9}");
}

TEST_CASE("An nd_item shows its ranges", "[clause:stream-forms]") {
  CHECK(printed({2, 1}, 64, 64, [](const sycl::stream& out, sycl::nd_item<1> item) {
          if (item.get_global_id(0) == 1) out << item;
        }) == "global {1} of {2}, local {0} of {1}");
}

TEST_CASE("A float prints its value, to the precision that was chosen",
          "[clause:stream-float-value]") {
  const auto words = split(printed([](const sycl::stream& out) {
                             out << -1.25F << ' ' << sycl::setprecision(2) << 0.123456F << ' '
                                 << sycl::setprecision(5) << 0.123456F;
                           }),
                           ' ');
  REQUIRE(words.size() == 3);
  CHECK(std::stod(words[0]) == -1.25);
  CHECK(std::fabs(std::stod(words[1]) - 0.12) < 1e-9);
  CHECK(std::fabs(std::stod(words[2]) - 0.123456) < 1e-5);
}

TEST_CASE("A double of any size prints its value", "[clause:stream-float-value]") {
  SKIP_UNLESS_ASPECT(sycl::device(), fp64);
  CHECK(std::fabs(std::stod(printed([](const sycl::stream& out) { out << 1e300; })) / 1e300 - 1) <
        1e-5);
}

TEST_CASE("Manipulators choose the notation of a float", "[clause:stream-notations]") {
  const auto words = split(printed([](const sycl::stream& out) {
                             out << 12.5F << sycl::scientific << ' ' << 12.5F << sycl::hexfloat
                                 << ' ' << 12.5F << sycl::defaultfloat << ' ' << 12.5F
                                 << sycl::fixed << ' ' << 1e10F;
                           }),
                           ' ');
  REQUIRE(words.size() == 5);
  CHECK(words[1].find_first_of("eE") != std::string::npos);
  CHECK(words[2].find_first_of("pP") != std::string::npos);
  CHECK(words[3] == words[0]);
  CHECK(words[4].find_first_of("eE") == std::string::npos);
  CHECK(std::vector{std::stod(words[1]), std::stod(words[2]), std::stod(words[4])} ==
        std::vector{12.5, 12.5, 1e10});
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

TEST_CASE("A half prints its value", "[clause:stream-float-value]") {
  SKIP_UNLESS_ASPECT(sycl::device(), fp16);
  CHECK(std::stod(printed([](const sycl::stream& out) { out << sycl::half(-1.25F); })) == -1.25);
}

TEST_CASE("A half prints as a float does", "[clause:stream-floating-point]") {
  SKIP_UNLESS_ASPECT(sycl::device(), fp16);
  CHECK(printed([](const sycl::stream& out) { out << sycl::half(-1.25F); }) == "-1.25");
}

TEST_CASE("A pointer prints its address", "[clause:stream-pointers]") {
  sycl::queue queue;
  const support::device_array<int> memory(queue, 2);
  const auto words = split(printed([first = memory.data()](const sycl::stream& out) {
                             out << first << ' ' << first + 1 << ' ' << sycl::global_ptr<int>(first)
                                 << ' ' << static_cast<const int*>(first);
                           }),
                           ' ');
  REQUIRE(words.size() == 4);
  CHECK(std::stoull(words[1], nullptr, 0) - std::stoull(words[0], nullptr, 0) == sizeof(int));
  CHECK(words[2] == words[0]);
  CHECK(words[3] == words[0]);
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
  CHECK(mentions(lines[1], {12, 5}));
  CHECK(mentions(lines[2], {1, 2, 7}));
  CHECK(mentions(lines[3], {14, 7}));
}

TEST_CASE("An item and an h_item print their ids and ranges", "[clause:stream-compound]") {
  sycl::queue queue;
  const support::captured_output output;
  queue
      .submit([](sycl::handler& group) {
        sycl::stream out(1024, 1024, group);
        group.parallel_for(sycl::range(4, 6), [=](sycl::item<2> item) {
          if (item.get_id() == sycl::id(3, 5)) out << item << '|';
        });
      })
      .wait();
  queue
      .submit([](sycl::handler& group) {
        sycl::stream out(1024, 1024, group);
        group.parallel_for_work_group(sycl::range(2), sycl::range(7), [=](sycl::group<1> items) {
          items.parallel_for_work_item([&](sycl::h_item<1> item) {
            if (item.get_global_id(0) == 12) out << item << sycl::flush;
          });
        });
      })
      .wait();
  const auto parts = split(output.text(), '|');
  REQUIRE(parts.size() == 2);
  CHECK(mentions(parts[0], {3, 5, 4, 6}));
  CHECK(mentions(parts[1], {12, 5, 14, 7}));
}

TEST_CASE("Each manipulator has a name in sycl", "[clause:stream-manipulator-names]") {
  using kind = sycl::stream_manipulator;
  CHECK(std::vector{sycl::flush, sycl::dec, sycl::hex, sycl::oct, sycl::noshowbase, sycl::showbase,
                    sycl::noshowpos, sycl::showpos, sycl::endl, sycl::fixed, sycl::scientific,
                    sycl::hexfloat, sycl::defaultfloat} ==
        std::vector{kind::flush, kind::dec, kind::hex, kind::oct, kind::noshowbase, kind::showbase,
                    kind::noshowpos, kind::showpos, kind::endl, kind::fixed, kind::scientific,
                    kind::hexfloat, kind::defaultfloat});
  STATIC_CHECK(
      requires(sycl::stream out, int n) { out << sycl::setw(n) << sycl::setprecision(n); });
}

TEST_CASE("Manipulators choose the base", "[clause:stream-base]") {
  CHECK(printed([](const sycl::stream& out) {
          out << sycl::hex << 37 << sycl::showbase << ' ' << 37 << sycl::oct << ' ' << 8
              << sycl::noshowbase << ' ' << 8 << sycl::dec << ' ' << 8;
        }) == "25 0x25 010 10 8");
}

TEST_CASE("showpos gives every positive number a sign", "[clause:stream-showpos]") {
  const auto words = split(printed([](const sycl::stream& out) {
                             out << sycl::showpos << 8 << ' ' << -8 << ' ' << 8U << ' ' << 1.5F
                                 << ' ' << sycl::hex << 37 << sycl::noshowpos << ' ' << 8;
                           }),
                           ' ');
  std::string signs;
  for (const std::string& word : words) signs += word.substr(0, 1);
  REQUIRE(signs == "+-+++8");
  CHECK(std::vector{words[0], words[2], words[4]} == std::vector<std::string>{"+8", "+8", "+25"});
}

TEST_CASE("setw gives each later value a field", "[clause:stream-setw]") {
  CHECK(printed([](const sycl::stream& out) { out << sycl::setw(6) << 1 << 22 << 333; }).size() ==
        18);
}

TEST_CASE("A field is filled with spaces on the left", "[clause:stream-width]") {
  CHECK(printed([](const sycl::stream& out) {
          out << sycl::setw(11) << 1 << "ten letters" << "nine wide" << "twelve chars";
        }) == "          1ten letters  nine widetwelve chars");
}

TEST_CASE("A setting lasts for the whole statement and no longer",
          "[clause:stream-statement-scope]") {
  const auto parts = split(printed([](const sycl::stream& out) {
                             out << 18 << ' ' << 1.2345F << '|';
                             out << sycl::hex << point{16, 17} << sycl::endl << 18 << '|';
                             out << sycl::setw(9) << sycl::scientific << sycl::setprecision(1);
                             out << "" << 18 << ' ' << 1.2345F;
                           }),
                           '|');
  REQUIRE(parts.size() == 3);
  CHECK(parts[1] == "10,11\n12");
  CHECK(parts[2] == parts[0]);
}

TEST_CASE("showbase and showpos outlast their statement", "[clause:stream-show-lasts]") {
  CHECK(printed([](const sycl::stream& out) {
          out << sycl::showpos << sycl::flush;
          out << 8 << sycl::noshowpos << sycl::showbase;
          out << ' ' << sycl::hex << 37 << sycl::noshowbase;
          out << ' ' << sycl::hex << 37;
        }) == "+8 0x25 25");
}

TEST_CASE("showpos does not pass to another work-item", "[clause:stream-show-scope]") {
  const auto print_twice = [](const sycl::stream& out) {
    out << 1 << sycl::showpos;
    out << 2 << sycl::flush;
  };
  std::string expected;
  for (int item = 0; item < 64; ++item) expected += "1+2";
  CHECK(printed({64, 4}, 4096, 16, [=](const sycl::stream& out, auto) { print_twice(out); }) ==
        expected);

  sycl::queue queue;
  const support::captured_output output;
  queue
      .submit([&](sycl::handler& group) {
        sycl::stream out(4096, 16, group);
        group.parallel_for(sycl::range{8, 8}, [=](sycl::id<2>) { print_twice(out); });
      })
      .wait();
  CHECK(output.text() == expected);
}
