// Built with optimisation, so that the host runs these kernels' work-items in lockstep where it
// may. Each result is compared with that of the same function, called for one index at a time.
// The compiler's record of remarks shows which kernels it did put in lockstep.

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <fstream>
#include <typeinfo>
#include <vector>

namespace {

constexpr std::size_t capacity = 4096;

enum class lockstep : bool { no, yes };

/// Whether a remark names a function that was instantiated for the type.
lockstep lockstep_of(const std::type_info& type) {
  std::ifstream remarks{REMARKS_FILE};
  REQUIRE(remarks.is_open());
  for (std::string line; std::getline(remarks, line);)
    if (line.starts_with("Function:") && line.find(type.name()) != std::string::npos)
      return lockstep::yes;
  return lockstep::no;
}

/// `step(out, in, n, i)` may read and write elements below `capacity`.
template <class T, lockstep Expected = lockstep::yes, class Step>
void compare_with_one_at_a_time(Step step) {
  CHECK(lockstep_of(typeid(Step)) == Expected);
  sycl::queue queue;
  std::vector<T> input(capacity);
  for (std::size_t i = 0; i < capacity; ++i) input[i] = static_cast<T>(i * 7 % 23);
  for (const std::size_t n : {1, 8, 9, 16, 17, 33, 600, 1021}) {
    std::vector<T> expected(capacity), actual(capacity);
    for (std::size_t i = 0; i < n; ++i) step(expected.data(), input.data(), n, i);
    queue
        .parallel_for(n, [=, out = actual.data(),
                          in = input.data()](sycl::id<1> i) { step(out, in, n, i[0]); })
        .wait();
    CAPTURE(n);
    CHECK(actual == expected);
  }
}

} // namespace

TEST_CASE("Work-items with loops of equal length keep their own values") {
  compare_with_one_at_a_time<float>([](float* out, const float* in, std::size_t n, std::size_t i) {
    float sum = 0;
    for (std::size_t j = 0; j < n; ++j) sum += sycl::sqrt(sycl::fabs(in[j] - in[i + j]));
    out[i] = sum;
  });
  compare_with_one_at_a_time<double>(
      [](double* out, const double* in, std::size_t n, std::size_t i) {
        for (std::size_t j = 0; j < n % 5; ++j)
          for (std::size_t k = 0; k <= j + n % 3; ++k) out[j * n + i] += in[i + k] * in[j];
      });
}

TEST_CASE("Work-items with loops load and store at any stride") {
  compare_with_one_at_a_time<int>([](int* out, const int* in, std::size_t n, std::size_t i) {
    int value = in[in[3 * i]];
    for (std::size_t j = 0; j < n; ++j)
      value = sycl::max(value * 3 % 1009, in[j]) + (i & j ? 1 : 0);
    out[2 * (n - i)] = value;
  });
  // A gather in an inner loop would cost more than it gains.
  compare_with_one_at_a_time<unsigned char, lockstep::no>(
      [](auto* out, auto* in, std::size_t n, std::size_t i) {
        for (std::size_t j = 0; j < n; ++j) out[i] = out[i] * 3 + in[2 * i + j];
      });
}

TEST_CASE("Work-items with loops take their own branches") {
  compare_with_one_at_a_time<int, lockstep::no>(
      [](int* out, const int* in, std::size_t n, std::size_t i) {
        for (std::size_t j = 0; j < i % 7 + n % 2; ++j) out[i] += in[j];
      });
  compare_with_one_at_a_time<int>([](int* out, const int* in, std::size_t n, std::size_t i) {
    for (std::size_t j = 0; j < n; ++j) {
      switch (in[j]) {
      case 0:
      case 7:
        continue;
      case 1:
        out[i] += in[i];
        break;
      case 2:
        out[n + i] ^= in[i + j];
        break;
      default:
        out[2 * n + i] = static_cast<int>(i + j);
      }
    }
  });
}

TEST_CASE("Work-items with loops do not share a private array") {
  compare_with_one_at_a_time<int, lockstep::no>(
      [](int* out, const int* in, std::size_t n, std::size_t i) {
        int counts[23] = {};
        for (std::size_t j = 0; j < n; ++j) counts[in[j]] += in[i];
        out[i] = counts[in[i]];
      });
}

TEST_CASE("Work-items with loops each perform their atomic operations") {
  sycl::queue queue;
  int total = 0;
  const int n = 1000 + static_cast<int>(queue.is_in_order()); // Not known to the optimiser.
  queue
      .parallel_for(n,
                    [n, to = &total](sycl::id<1>) {
                      for (int j = 0; j < n; ++j)
                        sycl::atomic_ref<int, sycl::memory_order::relaxed,
                                         sycl::memory_scope::device>{* to} += 1;
                    })
      .wait();
  CHECK(total == n * n);
}

TEST_CASE("The rows of a product of matrices end where they should") {
  constexpr std::size_t rows = 37, columns = 53;
  std::vector<int> left(rows * rows), right(rows * columns), product(rows * columns);
  for (std::size_t i = 0; i < rows; ++i) left[i * rows + i] = 2;
  for (std::size_t i = 0; i < right.size(); ++i) right[i] = static_cast<int>(i);
  sycl::queue{}
      .parallel_for(sycl::range<2>{rows, columns},
                    [a = left.data(), b = right.data(), c = product.data()](sycl::item<2> at) {
                      int sum = 0;
                      for (std::size_t k = 0; k < at.get_range(0); ++k)
                        sum += a[at[0] * at.get_range(0) + k] * b[k * at.get_range(1) + at[1]];
                      c[at.get_linear_id()] = sum;
                    })
      .wait();
  for (int& each : right) each *= 2;
  CHECK(product == right);
}
