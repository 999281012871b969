// Measures the error of the mathematical functions in a kernel, against MPFR.

#include "opencl_profile.hpp"
#include "precision_table.hpp"
#include "support/aspects.hpp"
#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <limits>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace {

using namespace precision;
using sycl::half;

/// A number with enough digits to stand for a true value.
class real {
public:
  explicit real(double value = 0) {
    mpfr_init2(value_, 96);
    mpfr_set_d(value_, value, nearest);
    mpfr_setsign(value_, value_, std::signbit(value), nearest); // A NaN has a sign too.
  }
  real(const real&) = delete;
  real& operator=(const real&) = delete;
  ~real() { mpfr_clear(value_); }

  mpfr_ptr get() { return value_; }

private:
  mpfr_t value_;
};

template <typename T>
struct arguments {
  T x, y, z;
  int n;
};

/// Every pair of special values.
template <typename T>
std::vector<arguments<T>> special_arguments() {
  using limits = std::numeric_limits<T>;
  std::vector<T> special{limits::quiet_NaN()};
  for (const T value : {T(0), limits::denorm_min(), limits::min(), T(0.5), T(1), T(1.5), T(2), T(3),
                        limits::max(), limits::infinity()}) {
    special.insert(special.end(), {value, -value});
  }
  std::vector<arguments<T>> all;
  for (const T x : special) {
    int n = -10;
    for (const T y : special) all.push_back({x, y, special[all.size() % 5], n++});
  }
  return all;
}

template <typename T>
std::vector<arguments<T>> random_arguments(int count) {
  using limits = std::numeric_limits<T>;
  std::vector<arguments<T>> all;
  all.reserve(count);
  // Each function is interesting on a scale of its own, so the scale is drawn first.
  std::mt19937_64 random(limits::digits);
  const auto any = [&] {
    constexpr int lowest = limits::min_exponent - limits::digits;
    const std::array<int, 4> scales{
        0, 2, static_cast<int>(random() % 16) - 5,
        lowest + static_cast<int>(random() % (limits::max_exponent - lowest + 1))};
    const double fraction = std::ldexp(static_cast<double>(random() >> 11), -53);
    const double magnitude = std::ldexp(fraction, scales[random() % 4]);
    return static_cast<T>(random() % 3 == 0 ? -magnitude : magnitude);
  };
  for (int i = 0; i < count; ++i) all.push_back({any(), any(), any(), int(random() % 81) - 40});
  return all;
}

/// The exponent of the gap between the values of `T` that enclose a finite number.
template <typename T>
long ulp_exponent(mpfr_srcptr value) {
  using limits = std::numeric_limits<T>;
  const long exponent = mpfr_zero_p(value) ? limits::min_exponent : mpfr_get_exp(value);
  return std::clamp<long>(exponent, limits::min_exponent, limits::max_exponent) - limits::digits;
}

/// `nextafter`: moves by less than any gap, then rounds onward to a value of `T`.
template <typename T>
void next_value(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y) {
  if (mpfr_unordered_p(x, y)) return mpfr_set_nan(result);
  if (mpfr_equal_p(x, y)) return void(mpfr_set(result, y, nearest));
  if (mpfr_inf_p(x)) {
    return void(mpfr_set_d(result, mpfr_sgn(x) * double(std::numeric_limits<T>::max()), nearest));
  }
  mpfr_set(result, x, nearest);
  mpfr_nexttoward(result, y);
  const long gap = ulp_exponent<T>(result);
  mpfr_mul_2si(result, result, -gap, mpfr_less_p(x, y) ? MPFR_RNDU : MPFR_RNDD);
  mpfr_rint(result, result, mpfr_less_p(x, y) ? MPFR_RNDU : MPFR_RNDD);
  mpfr_mul_2si(result, result, gap, nearest);
}

template <typename T>
T remquo_bits(T x, T y) {
  int quotient = 0;
  return sycl::isnan(sycl::remquo(x, y, &quotient)) ? T(0) : T(sycl::abs(quotient));
}

/// The error of `computed` in ulp. It is infinite for a wrong NaN, infinity or sign of zero.
template <typename T>
double error_in_ulp(double computed, mpfr_srcptr truth, bool zeros_differ) {
  if (mpfr_nan_p(truth) || std::isnan(computed)) {
    return mpfr_nan_p(truth) && std::isnan(computed) ? 0 : unbounded;
  }
  if (!mpfr_regular_p(truth)) {
    const bool same_sign = std::signbit(computed) == (mpfr_signbit(truth) != 0);
    const bool sign_counts = zeros_differ || computed != 0;
    return mpfr_cmp_d(truth, computed) == 0 && (same_sign || !sign_counts) ? 0 : unbounded;
  }
  real difference(computed);
  if (std::isinf(computed)) { // Stands for everything from the next power of two on.
    mpfr_set_si_2exp(difference.get(), computed > 0 ? 1 : -1, std::numeric_limits<T>::max_exponent,
                     nearest);
    if (mpfr_cmp(truth, difference.get()) * computed > 0) return 0;
  }
  mpfr_sub(difference.get(), difference.get(), truth, nearest);
  mpfr_mul_2si(difference.get(), difference.get(), -ulp_exponent<T>(truth), nearest);
  return std::fabs(mpfr_get_d(difference.get(), nearest));
}

struct function {
  std::string_view name;
  double bound;
  void (*reference)(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y, mpfr_srcptr z, int n);
};

template <typename T>
std::vector<function> functions() {
#define DESCRIBE(name, bound, value, reference)                                                    \
  {name, bound,                                                                                    \
   [](mpfr_ptr r, mpfr_srcptr x, [[maybe_unused]] mpfr_srcptr y, [[maybe_unused]] mpfr_srcptr z,   \
      [[maybe_unused]] int n) { reference; }},
  return {PRECISION_TABLE(DESCRIBE)};
}

/// The value of each function for each of the arguments; the function varies fastest.
template <typename T>
std::vector<T> compute(const std::vector<arguments<T>>& all, std::size_t function_count) {
  sycl::queue queue;
  support::device_array<arguments<T>> inputs(queue, all);
  support::device_array<T> outputs(queue, all.size() * function_count);
  queue.parallel_for(all.size(), [in = inputs.data(), results = outputs.data(),
                                  function_count](std::size_t index) {
    const auto [x, y, z, n] = in[index];
    T* out = results + index * function_count;
#define EVALUATE(name, bound, value, reference) *out++ = value;
    PRECISION_TABLE(EVALUATE)
  });
  return outputs.read();
}

template <typename T>
bool keeps_subnormals() {
  if (!std::is_same_v<T, float>) return true;
  const auto config = sycl::device().get_info<sycl::info::device::single_fp_config>();
  return std::ranges::count(config, sycl::info::fp_config::denorm) != 0;
}

struct worst_case {
  function measured;
  double error = 0;
  double x = 0, y = 0, z = 0, computed = 0;
  int n = 0;
};

/// The largest error of each function.
template <typename T>
std::vector<worst_case> measure(const std::vector<arguments<T>>& all) {
  std::vector<worst_case> worst;
  for (const function& measured : functions<T>()) worst.push_back({measured});
  const std::vector<T> results = compute(all, worst.size());

  const double flushed_below = keeps_subnormals<T>() ? 0 : double(std::numeric_limits<T>::min());
  const auto may_flush = [&](double value) {
    return value != 0 && std::fabs(value) < flushed_below;
  };
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto [x, y, z, n] = all[i];
    if (may_flush(x) || may_flush(y) || may_flush(z)) continue;
    real exact_x(x), exact_y(y), exact_z(z), truth;
    for (std::size_t f = 0; f < worst.size(); ++f) {
      const function measured = worst[f].measured;
      const double computed = results[i * worst.size() + f];
      mpfr_clear_underflow();
      measured.reference(truth.get(), exact_x.get(), exact_y.get(), exact_z.get(), n);
      if (may_flush(mpfr_get_d(truth.get(), MPFR_RNDA))) continue;
      // A choice between two zeros may fall on either, and so may a value too small for MPFR.
      const bool chooses = measured.name.find("max") != std::string_view::npos ||
                           measured.name.find("min") != std::string_view::npos;
      const double error = error_in_ulp<T>(computed, truth.get(), !chooses && !mpfr_underflow_p());
      if (error > worst[f].error) worst[f] = {measured, error, x, y, z, computed, n};
    }
  }
  return worst;
}

/// The largest errors among the special arguments and `count` random ones.
template <typename T>
std::vector<worst_case> measure_all(int count) {
  std::vector<arguments<T>> all = special_arguments<T>();
  for (const arguments<T>& more : random_arguments<T>(count)) all.push_back(more);
  return measure(all);
}

enum class sample { random, special };
enum class rows { exact, inexact, quotient, all };

/// Checks the bounds of some functions. Each sample is measured once.
template <typename T, sample Sample>
void check_bounds(rows checked) {
  static const std::vector<worst_case> worst =
      measure(Sample == sample::random ? random_arguments<T>(1500) : special_arguments<T>());
  for (const auto& [measured, error, x, y, z, computed, n] : worst) {
    const rows kind = measured.name == "remquo"                              ? rows::quotient
                      : measured.bound == rounded && measured.name != "sqrt" ? rows::exact
                                                                             : rows::inexact;
    if ((checked != rows::all && checked != kind) || measured.bound == unbounded) continue;
    Catch::StringMaker<double>::precision = std::numeric_limits<double>::max_digits10;
    CAPTURE(measured.name, x, y, z, n, computed);
    CHECK(error <= measured.bound);
  }
}

} // namespace

TEST_CASE("On OpenCL the functions keep to the bounds of OpenCL C",
          "[clause:math-precision-opencl]") {
  const sycl::device device;
  if (!is_full_opencl(device)) SKIP("this is no OpenCL device of the full profile");
  for (const rows checked : {rows::exact, rows::inexact}) {
    check_bounds<float, sample::random>(checked);
    if (device.has(sycl::aspect::fp64)) check_bounds<double, sample::random>(checked);
  }
}

TEST_CASE("The functions on float keep to their bounds", "[clause:math-precision-float]") {
  check_bounds<float, sample::random>(rows::inexact);
}

TEST_CASE("The functions on double keep to their bounds", "[clause:math-precision-double]") {
  SKIP_UNLESS_ASPECT(sycl::device(), fp64);
  check_bounds<double, sample::random>(rows::inexact);
}

TEST_CASE("The functions on half keep to their bounds", "[clause:math-precision-half]") {
  SKIP_UNLESS_ASPECT(sycl::device(), fp16);
  check_bounds<half, sample::random>(rows::inexact);
}

TEST_CASE("The exact functions are correctly rounded", "[clause:math-exact]") {
  const sycl::device device;
  check_bounds<float, sample::random>(rows::exact);
  if (device.has(sycl::aspect::fp64)) check_bounds<double, sample::random>(rows::exact);
  if (device.has(sycl::aspect::fp16)) check_bounds<half, sample::random>(rows::exact);
}

TEST_CASE("remquo writes seven bits of any quotient", "[clause:math-remquo]") {
  const sycl::device device;
  check_bounds<float, sample::random>(rows::quotient);
  if (device.has(sycl::aspect::fp64)) check_bounds<double, sample::random>(rows::quotient);
  if (device.has(sycl::aspect::fp16)) check_bounds<half, sample::random>(rows::quotient);
}

TEST_CASE("Special arguments give the results of IEEE 754", "[clause:math-special-values]") {
  const sycl::device device;
  check_bounds<float, sample::special>(rows::all);
  if (device.has(sycl::aspect::fp64)) check_bounds<double, sample::special>(rows::all);
  if (device.has(sycl::aspect::fp16)) check_bounds<half, sample::special>(rows::all);
}

TEST_CASE("The table of the largest errors is printed", "[.error-table]") {
  constexpr int count = 20000;
  const sycl::device device;
  std::vector<std::vector<worst_case>> columns{measure_all<float>(count)};
  if (device.has(sycl::aspect::fp64)) columns.push_back(measure_all<double>(count));
  if (device.has(sycl::aspect::fp16)) columns.push_back(measure_all<half>(count));
  for (std::size_t f = 0; f < columns.front().size(); ++f) {
    const function& measured = columns.front()[f].measured;
    std::printf("| `%s` | %g |", std::string(measured.name).c_str(), measured.bound);
    for (const auto& column : columns) std::printf(" %.2f |", column[f].error);
    std::printf("\n");
  }
}
