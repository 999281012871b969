// Each algorithm is compared with its sequential counterpart in the standard library.

#include <sycl/ext/refsycl/algorithm.hpp>
#include <sycl/ext/refsycl/numeric.hpp>

#include "support/blocking.hpp"
#include "support/checking.hpp"
#include "support/child.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <algorithm>
#include <cstdlib>
#include <list>
#include <numeric>
#include <random>
#include <string>

using namespace support;
using std::vector;
namespace par = sycl::ext::refsycl;

namespace {

const par::device_policy& policy = par::default_policy;

/// Lengths on both sides of the sizes at which another pass begins.
constexpr std::array<std::size_t, 10> lengths{1, 2, 32, 33, 65, 128, 129, 1000, 16384, 16385};

vector<int> random_values(std::size_t count) {
  std::minstd_rand engine(count);
  vector<int> values(count);
  for (int& value : values) value = static_cast<int>(engine() % 2001) - 1000;
  return values;
}

template <typename T>
device_array<T> on_device_copy(const vector<T>& values) {
  return {policy.queue(), values};
}

template <typename T>
T* end_of(const device_array<T>& array) {
  return array.data() + array.size();
}

/// The map from x to `scale * x + shift`. Composing maps is associative and not commutative.
struct affine {
  unsigned scale, shift;
  bool operator==(const affine&) const = default;
  affine operator+(affine next) const {
    return {scale * next.scale, shift * next.scale + next.shift};
  }
};

constexpr auto triple = [](int x) { return 3 * x; };
constexpr auto increment = [](int& x) { ++x; };

/// Orders numbers by their hundreds, descending, unless it is given a fault.
struct by_hundreds {
  enum class fault { none, reflexive, symmetric } flaw = fault::none;
  bool operator()(int a, int b) const {
    if (flaw == fault::symmetric) return a != b;
    return a / 100 > b / 100 || (flaw == fault::reflexive && a == b);
  }
};

/// A run of adjacent operands. Its `+` tells whether any was skipped, repeated or moved.
struct run {
  int first, end;
  bool whole;
  bool operator==(const run&) const = default;
  run operator+(run next) const {
    return {first, next.end, whole && next.whole && end == next.first};
  }
};

#define TAKES(...)                                                                                 \
  int {                                                                                            \
    requires { par::__VA_ARGS__; }                                                                 \
  }

/// How many of the twelve overloads of the algorithms take a range from `First` to `Last`.
template <typename First, typename Last = First>
constexpr int takers_of_range = []([[maybe_unused]] First* first, [[maybe_unused]] Last* last,
                                   [[maybe_unused]] int* other) {
  return TAKES(for_each(policy, *first, *last, increment)) + TAKES(fill(policy, *first, *last, 1)) +
         TAKES(transform(policy, *first, *last, other, triple)) +
         TAKES(transform(policy, *first, *last, other, other, std::plus())) +
         TAKES(copy(policy, *first, *last, other)) + TAKES(sort(policy, *first, *last)) +
         TAKES(reduce(policy, *first, *last)) +
         TAKES(transform_reduce(policy, *first, *last, 0, std::plus(), triple)) +
         TAKES(transform_reduce(policy, *first, *last, other, 0)) +
         TAKES(inclusive_scan(policy, *first, *last, other)) +
         TAKES(inclusive_scan(policy, *first, *last, other, std::plus(), 0)) +
         TAKES(exclusive_scan(policy, *first, *last, other, 0));
}(nullptr, nullptr, nullptr);

/// How many of the eight places for an output or a second input take a `Position`.
template <typename Position>
constexpr int takers_of_start = []([[maybe_unused]] Position* start, [[maybe_unused]] int* in) {
  return TAKES(transform(policy, in, in, *start, triple)) +
         TAKES(transform(policy, in, in, *start, in, std::plus())) +
         TAKES(transform(policy, in, in, in, *start, std::plus())) +
         TAKES(copy(policy, in, in, *start)) + TAKES(transform_reduce(policy, in, in, *start, 0)) +
         TAKES(inclusive_scan(policy, in, in, *start)) +
         TAKES(inclusive_scan(policy, in, in, *start, std::plus(), 0)) +
         TAKES(exclusive_scan(policy, in, in, *start, 0));
}(nullptr, nullptr);

/// Calls `attempt` with a function that runs an algorithm on a range, for each algorithm in turn.
/// The output, if there is one, is `spare`.
template <typename Attempt>
void with_each_algorithm(const par::device_policy& on, int* spare, Attempt attempt) {
  attempt([&](int* first, int* last) { par::for_each(on, first, last, increment); });
  attempt([&](int* first, int* last) { par::transform(on, first, last, spare, triple); });
  attempt(
      [&](int* first, int* last) { par::transform(on, first, last, first, spare, std::minus()); });
  attempt([&](int* first, int* last) { par::sort(on, first, last); });
  attempt([&](int* first, int* last) { par::reduce(on, first, last); });
  attempt([&](int* first, int* last) {
    par::transform_reduce(on, first, last, 0, std::plus(), triple);
  });
  attempt([&](int* first, int* last) { par::transform_reduce(on, first, last, first, 0); });
  attempt([&](int* first, int* last) { par::inclusive_scan(on, first, last, spare); });
  attempt([&](int* first, int* last) { par::exclusive_scan(on, first, last, spare, 0); });
}

/// Whether the checking mode reports an overlap, in a child that runs the algorithm of that name on
/// four elements. Its output begins `shift` elements after its input.
bool overlap_is_reported(const std::string& algorithm, int shift) {
  const child_result child = run_child(
      "child: the output is shifted", {"ALGORITHM=" + algorithm, "SHIFT=" + std::to_string(shift)});
  const bool reported = child.output.find("algorithm-overlap") != std::string::npos;
  INFO(child.output);
  CHECK(child.succeeded() != reported);
  return reported;
}

template <typename Position>
constexpr bool is_dereferenceable = requires(Position position) { *position; };

} // namespace

TEST_CASE("for_each visits each element once", "[clause:algorithm-for-each]") {
  auto data = on_device_copy(sequence(1000));
  par::for_each(policy, data.data(), end_of(data), increment);
  CHECK(data.read() == sequence(1000, 1));
}

TEST_CASE("transform maps one input or two", "[clause:algorithm-transform]") {
  auto in = on_device_copy<int>({1, 2, 3}), out = on_device_copy<int>({0, 0, 0, -1});
  CHECK(par::transform(policy, in.data(), end_of(in), out.data(), triple) == out.data() + 3);
  CHECK(out.read() == vector{3, 6, 9, -1});
  CHECK(par::transform(policy, in.data(), end_of(in), out.data(), in.data(), std::minus()) ==
        end_of(in));
  CHECK(in.read() == vector{-2, -4, -6});
}

TEST_CASE("fill and copy mix buffers and pointers",
          "[clause:algorithm-fill][clause:algorithm-copy][clause:algorithm-position-kinds]") {
  auto narrow = on_device_copy<short>({1, 2, 3, 4});
  par::fill(policy, narrow.data() + 1, narrow.data() + 3, short{-7});
  const sycl::buffer<int> wide = buffer_of(vector(5, 0));
  const auto end = par::copy(policy, narrow.data(), end_of(narrow), par::begin(wide) + 1);
  CHECK(end == par::end(wide));
  CHECK(contents(wide) == vector{0, 1, -7, -7, 4});
}

TEST_CASE("an algorithm follows the commands on its buffer, and waits",
          "[clause:algorithm-buffer-positions][clause:algorithm-blocks]") {
  sycl::queue queue;
  sycl::buffer<int> data = buffer_of(sequence(4));
  const auto visit_middle = [&] {
    par::for_each(policy, par::begin(data) + 1, par::end(data) - 1, increment);
  };
  visit_middle(); // The first call may spend longer on building the kernel than the gate stays
                  // shut.
  gate held;
  held.hold(queue, data, sycl::read_only_host_task);
  add(queue, data, 10);
  CHECK(blocks_until_open(held, visit_middle));
  CHECK(contents(data) == vector{10, 13, 14, 13});
}

TEST_CASE("an empty range is not touched", "[clause:algorithm-empty-range]") {
  int* const none = nullptr;
  par::for_each(policy, none, none, increment);
  par::sort(policy, none, none);
  CHECK(par::transform(policy, none, none, none, triple) == none);
  CHECK(par::inclusive_scan(policy, none, none, none) == none);
  CHECK(par::reduce(policy, none, none, 5) == 5);
  CHECK(par::transform_reduce(policy, none, none, 6, std::plus(), triple) == 6);
  CHECK(par::transform_reduce(policy, none, none, none, 7) == 7);
  CHECK(par::exclusive_scan(policy, none, none, none, 1) == none);

  // So it does not wait for the commands on a buffer either.
  sycl::queue queue;
  sycl::buffer<int> data = buffer_of({1, 2});
  gate held;
  const sycl::event earlier = held.hold(queue, data, sycl::read_write_host_task);
  par::for_each(policy, par::begin(data), par::begin(data), increment);
  CHECK_FALSE(is_complete(earlier));
}

TEST_CASE("a malformed range is refused", "[clause:algorithm-invalid-range]") {
  const sycl::buffer<int> data = buffer_of({1, 2}), other = buffer_of({1, 2});
  const auto visit = [](auto first, auto last) { par::for_each(policy, first, last, increment); };
  CHECK_ERRC(invalid, visit(par::end(data), par::begin(data)));
  CHECK_ERRC(invalid, visit(par::begin(data), par::end(other)));
  CHECK_ERRC(invalid, visit(par::begin(data), par::end(data) + 1));
  CHECK_ERRC(invalid, visit(par::begin(data) - 1, par::end(data) - 1));
  CHECK(contents(data) == vector{1, 2});
  CHECK_ERRC(invalid, visit(par::begin(data) + 1, par::begin(data)));
  CHECK_NOTHROW(visit(par::begin(data) + 1, par::begin(data) + 1));
  CHECK_NOTHROW(visit(par::begin(data), par::end(data)));

  const auto memory = on_device_copy(sequence(2));
  with_each_algorithm(policy, memory.data(), [&](auto algorithm) {
    CHECK_ERRC(invalid, algorithm(memory.data() + 1, memory.data()));
  });
}

TEST_CASE("ordinary memory needs a device that reaches it",
          "[clause:algorithm-unreachable-memory]") {
  vector ordinary{1, 2};
  const auto visit = [&] { par::for_each(policy, ordinary.begin(), ordinary.end(), increment); };
  if (policy.queue().get_device().has(sycl::aspect::usm_system_allocations)) {
    visit();
    CHECK(ordinary == vector{2, 3});
  } else {
    CHECK_ERRC(invalid, visit());
    const auto memory = on_device_copy(ordinary);
    with_each_algorithm(policy, memory.data(), [&](auto algorithm) {
      CHECK_ERRC(invalid, algorithm(ordinary.data(), ordinary.data() + 2));
    });
    CHECK_ERRC(invalid,
               par::transform(policy, memory.data(), end_of(memory), ordinary.data(), triple));
    CHECK(ordinary == vector{1, 2});
  }

  // USM is reached up to its last byte.
  auto whole = on_device_copy(sequence(1024));
  par::for_each(policy, whole.data(), end_of(whole), increment);
  CHECK(whole.read() == sequence(1024, 1));
  auto single = on_device_copy(sequence(1));
  par::for_each(policy, single.data(), end_of(single), increment);
  CHECK(single.read() == vector{1});
}

TEST_CASE("reduce sums every length",
          "[clause:algorithm-reduce][clause:algorithm-default-operation]") {
  for (const std::size_t length : lengths) {
    CAPTURE(length);
    const vector<int> values = random_values(length);
    const auto data = on_device_copy(values);
    const int sum = std::accumulate(values.begin(), values.end(), 0);
    CHECK(par::reduce(policy, data.data(), end_of(data)) == sum);
    CHECK(par::reduce(policy, data.data(), end_of(data), 17) == sum + 17);
  }
  const auto large = on_device_copy(vector(300, 1 << 30));
  CHECK(par::reduce(policy, large.data(), end_of(large), std::int64_t{0}) == std::int64_t{300}
                                                                                 << 30);
}

TEST_CASE("transform_reduce maps, then sums",
          "[clause:algorithm-transform-reduce][clause:algorithm-default-operation]") {
  const vector<int> left = random_values(1000), right = sequence(1000);
  const auto a = on_device_copy(left), b = on_device_copy(right);
  CHECK(par::transform_reduce(policy, a.data(), end_of(a), 4, std::plus(), triple) ==
        std::transform_reduce(left.begin(), left.end(), 4, std::plus(), triple));
  CHECK(par::transform_reduce(policy, a.data(), end_of(a), b.data(), 4) ==
        std::inner_product(left.begin(), left.end(), right.begin(), 4));
  CHECK(par::transform_reduce(policy, a.data(), end_of(a), b.data(), 4, std::bit_xor()) ==
        std::inner_product(left.begin(), left.end(), right.begin(), 4, std::bit_xor(),
                           std::multiplies()));
}

TEST_CASE("the scans match the standard ones at every length",
          "[clause:algorithm-inclusive-scan][clause:algorithm-exclusive-scan][clause:algorithm-"
          "default-operation]") {
  for (const std::size_t length : lengths) {
    CAPTURE(length);
    const vector<int> values = random_values(length);
    vector<int> expected(length);
    auto in = on_device_copy(values), out = on_device_copy(expected);

    std::inclusive_scan(values.begin(), values.end(), expected.begin(), std::plus(), 9);
    CHECK(par::inclusive_scan(policy, in.data(), end_of(in), out.data(), std::plus(), 9) ==
          end_of(out));
    CHECK(out.read() == expected);

    std::exclusive_scan(values.begin(), values.end(), expected.begin(), 9);
    CHECK(par::exclusive_scan(policy, in.data(), end_of(in), in.data(), 9) == end_of(in));
    CHECK(in.read() == expected);

    auto in_place = on_device_copy(values);
    std::inclusive_scan(values.begin(), values.end(), expected.begin());
    CHECK(par::inclusive_scan(policy, in_place.data(), end_of(in_place), in_place.data()) ==
          end_of(in_place));
    CHECK(in_place.read() == expected);

    const auto kept = on_device_copy(values);
    par::inclusive_scan(policy, kept.data(), end_of(kept), out.data());
    CHECK(out.read() == expected);
  }
}

TEST_CASE("operands keep their order", "[clause:algorithm-operand-order]") {
  vector<affine> maps;
  for (const int value : random_values(lengths.back()))
    maps.push_back({2 * static_cast<unsigned>(value) + 1, static_cast<unsigned>(maps.size())});
  const affine init{5, 3};
  const sycl::buffer<affine> data = buffer_of(maps);
  CHECK(par::reduce(policy, par::begin(data), par::end(data), init) ==
        std::accumulate(maps.begin(), maps.end(), init));

  par::exclusive_scan(policy, par::begin(data), par::end(data), par::begin(data), init);
  affine sum = init;
  for (affine& map : maps) map = std::exchange(sum, sum + map);
  CHECK(contents(data) == maps);
}

TEST_CASE("sort is stable at every length", "[clause:algorithm-sort]") {
  const by_hundreds by_hundreds_descending;
  for (const std::size_t length : lengths) {
    if (is_checked && length > 129) break; // The checker is slow, and more passes show it no more.
    CAPTURE(length);
    vector<int> values = random_values(length);
    const sycl::buffer<int> buffered = buffer_of(values);
    auto data = on_device_copy(values);

    std::list stable(values.begin(), values.end());
    stable.sort(by_hundreds_descending);
    par::sort(policy, par::begin(buffered), par::end(buffered), by_hundreds_descending);
    CHECK(contents(buffered) == vector(stable.begin(), stable.end()));

    std::sort(values.begin(), values.end());
    par::sort(policy, data.data(), end_of(data));
    CHECK(data.read() == values);
  }
}

TEST_CASE("positions are contiguous iterators or places in a buffer",
          "[clause:algorithm-position-kinds][clause:buffer-position-value]") {
  const sycl::buffer<int> data(5), other(5);
  const auto third = par::begin(data) + 2;
  using position = decltype(third + 0);
  using contiguous = vector<int>::iterator;
  using backward = vector<int>::reverse_iterator;
  STATIC_CHECK((par::device_position<int*> && par::device_position<position>));
  STATIC_CHECK((takers_of_range<int*> == 12 && takers_of_start<int*> == 8));
  STATIC_CHECK((takers_of_range<contiguous> == 12 && takers_of_start<contiguous> == 8));
  STATIC_CHECK((takers_of_range<position> == 12 && takers_of_start<position> == 8));
  STATIC_CHECK((takers_of_range<backward> == 0 && takers_of_start<backward> == 0));
  STATIC_CHECK(takers_of_range<std::list<int>::iterator> == 0);
  STATIC_CHECK(takers_of_range<int*, contiguous> == 0);
  STATIC_CHECK_FALSE(is_dereferenceable<position>);

  CHECK(third.get_buffer() == data);
  CHECK(third.get_index() == 2);
  CHECK(par::end(data) - third == 3);
  CHECK(third - par::end(data) == -3);
  CHECK((third + 1).get_index() == 3);
  CHECK(third == par::end(data) - 3);
  CHECK(third != par::begin(data));
  CHECK(third != par::begin(other) + 2);
}

TEST_CASE("the queue decides whether an algorithm on USM waits",
          "[clause:algorithm-usm-in-order][clause:algorithm-usm-unordered]") {
  auto data = on_device_copy(sequence(2));
  const auto visit = [&](const par::device_policy& on) {
    par::for_each(on, data.data(), end_of(data), increment);
  };
  sycl::queue unordered = policy.queue(), ordered{sycl::property::queue::in_order()};
  gate held;
  const sycl::event earlier = held.hold(unordered);
  visit(policy);
  CHECK_FALSE(is_complete(earlier));

  held.hold(ordered);
  CHECK(blocks_until_open(held, [&] { visit(par::device_policy(ordered)); }));
  CHECK(data.read() == vector{2, 3});
}

TEST_CASE("an algorithm hands over the errors of its queue", "[clause:algorithm-errors]") {
  const error_log log;
  sycl::queue queue(log.handler(), sycl::property::queue::in_order());
  const device_array<int> data(queue, 2);
  vector<std::string> expected;
  with_each_algorithm(par::device_policy(queue), data.data(), [&](auto algorithm) {
    run_on_host(queue, [] { throw std::runtime_error("earlier"); });
    algorithm(data.data(), end_of(data));
    expected.emplace_back("earlier");
    CHECK(log.messages() == expected);
  });
}

TEST_CASE("a function object brings its state", "[clause:algorithm-function-state]") {
  auto data = on_device_copy(sequence(3));
  for (const int step : {10, 200})
    par::for_each(policy, data.data(), end_of(data), [step](int& x) { x += step; });
  CHECK(data.read() == vector{210, 211, 212});
  for (const int factor : {2, 5})
    par::transform(policy, data.data(), end_of(data), data.data(),
                   [factor](int x) { return x * factor; });
  CHECK(data.read() == vector{2100, 2110, 2120});
}

TEST_CASE("each operand enters a sum once", "[clause:algorithm-grouping]") {
  constexpr int count = 300;
  vector<run> singles, prefixes;
  for (int i = 1; i <= count; ++i) {
    singles.push_back({i, i + 1, true});
    prefixes.push_back({0, i + 1, true});
  }
  const run init{0, 1, true};
  auto data = on_device_copy(singles);
  CHECK(par::reduce(policy, data.data(), end_of(data), init) == prefixes.back());
  par::inclusive_scan(policy, data.data(), end_of(data), data.data(), std::plus(), init);
  CHECK(data.read() == prefixes);
}

TEST_CASE("partial sums have the type of init, or else of the input",
          "[clause:algorithm-sum-type]") {
  const auto bytes = on_device_copy(vector<std::uint8_t>{200, 200});
  auto wide = on_device_copy(vector{0, 0});
  CHECK(par::reduce(policy, bytes.data(), end_of(bytes)) == 144);
  CHECK(par::reduce(policy, bytes.data(), end_of(bytes), 0) == 400);
  par::inclusive_scan(policy, bytes.data(), end_of(bytes), wide.data());
  CHECK(wide.read() == vector{200, 144});
  par::inclusive_scan(policy, bytes.data(), end_of(bytes), wide.data(), std::plus(), 0);
  CHECK(wide.read() == vector{200, 400});
  par::exclusive_scan(policy, bytes.data(), end_of(bytes), wide.data(), 100);
  CHECK(wide.read() == vector{100, 300});
}

TEST_CASE("child: the output is shifted", "[.]") {
  const char* const name = std::getenv("ALGORITHM");
  const char* const shift_text = std::getenv("SHIFT");
  const std::string algorithm = name != nullptr ? name : "";
  const int shift = std::stoi(shift_text != nullptr ? shift_text : "0");

  const auto memory = on_device_copy(sequence(16));
  int* const in = memory.data() + 4;
  int* const apart = memory.data() + 12;
  if (algorithm == "transform") par::transform(policy, in, in + 4, in + shift, triple);
  if (algorithm == "first") par::transform(policy, in, in + 4, apart, in + shift, std::minus());
  if (algorithm == "second") par::transform(policy, apart, apart + 4, in, in + shift, std::minus());
  if (algorithm == "scan") par::inclusive_scan(policy, in, in + 4, in + shift);
  if (algorithm == "widening") {
    auto* const bytes = reinterpret_cast<std::uint8_t*>(in);
    par::inclusive_scan(policy, bytes, bytes + 4, in + shift);
  }
  if (algorithm == "buffer" || algorithm == "buffers") {
    const vector<affine> maps(12, affine{1, 1});
    const sycl::buffer<affine> data = buffer_of(maps), other = buffer_of(maps);
    const auto first = par::begin(data) + 4;
    const auto result = par::begin(algorithm == "buffer" ? data : other) + 4 + shift;
    par::exclusive_scan(policy, first, first + 4, result, maps[0]);
  }
  if (algorithm == "mixed") {
    const auto narrow = on_device_copy(vector<short>(4));
    par::copy(policy, narrow.data(), end_of(narrow), par::begin(buffer_of(sequence(4))));
  }
  SUCCEED();
}

TEST_CASE("an output may be its input or lie beside it, and any other overlap is reported",
          "[clause:algorithm-overlap]") {
  if (!is_checked) SKIP("only the checking mode reports an overlap");
  for (const int shift : {-4, -3, 0, 3, 4}) {
    CAPTURE(shift);
    CHECK(overlap_is_reported("transform", shift) == (std::abs(shift) == 3));
    CHECK(overlap_is_reported("buffer", shift) == (std::abs(shift) == 3));
  }
  for (const char* algorithm : {"first", "second", "scan"}) {
    CAPTURE(algorithm);
    CHECK(overlap_is_reported(algorithm, 1));
  }
  CHECK(overlap_is_reported("widening", 0));
  CHECK_FALSE(overlap_is_reported("widening", 1));
  CHECK_FALSE(overlap_is_reported("buffers", 1));
  CHECK_FALSE(overlap_is_reported("mixed", 0));
}

TEST_CASE("child: a comparison may have a fault", "[.]") {
  const char* const number = std::getenv("FAULT");
  const by_hundreds less{
      static_cast<by_hundreds::fault>(std::stoi(number != nullptr ? number : "0"))};
  const sycl::buffer<int> data = buffer_of({300, 100, 200});
  par::sort(policy, par::begin(data), par::end(data), less);
  CHECK(contents(data) == vector{300, 200, 100});
}

TEST_CASE("a comparison is reported if it puts an element before itself, or two before each other",
          "[clause:algorithm-sort-ordering]") {
  if (!is_checked) SKIP("only the checking mode reports a comparison");
  for (const std::string& fault : vector<std::string>{"0", "1", "2"}) {
    const child_result child =
        run_child("child: a comparison may have a fault", {"FAULT=" + fault});
    INFO(child.output);
    CHECK(child.succeeded() == (fault == "0"));
    CHECK((child.output.find("algorithm-sort-ordering") == std::string::npos) == (fault == "0"));
  }
}
