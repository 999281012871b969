// The device library's complex functions over a wide grid, against the host's in long double.

#include "support/aspects.hpp"
#include "support/complex_functions.hpp"
#include "support/device_data.hpp"

#include <catch2/catch_template_test_macros.hpp>

TEMPLATE_TEST_CASE("The complex functions are accurate on the axes, the branch cuts and between",
                   "", float, double) {
  using number = std::complex<TestType>;
  sycl::queue queue;
  if (sizeof(TestType) == 8) SKIP_UNLESS_ASPECT(queue.get_device(), fp64);

  constexpr TestType step = std::numeric_limits<TestType>::epsilon();
  std::vector<TestType> parts{0, 1 - step, 1, 1 + step};
  for (const double size :
       {1e-30,     1e-10, 1e-4, 0.01, 0.3,  0.5,  0.6,  0.8,   0.99, 1.01, 1.5707963, 2.0,
        3.1415926, 7.0,   19.0, 21.0, 50.0, 88.0, 89.6, 710.6, 1e4,  1e10, 1e30})
    parts.push_back(static_cast<TestType>(size));
  std::vector<number> points;
  for (const TestType x : parts)
    for (const TestType y : parts)
      points.insert(points.end(), {{x, y}, {-x, y}, {x, -y}, {-x, -y}});

  const support::device_array<number> in(queue, points);
  support::device_array<support::complex_results<TestType>> out(queue, points.size());
  queue.parallel_for(points.size(), [from = in.data(), to = out.data()](std::size_t i) {
    to[i] = support::complex_functions_of(from[i]);
  });
  const auto seen = out.read();

  support::complex_results<TestType> worst_point{};
  std::array<long double, worst_point.size()> worst{};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::complex<long double> z{points[i]};
    const auto exact = support::complex_functions_of(z);
    for (std::size_t f = 0; f < exact.size(); ++f) {
      long double error = support::complex_error(seen[i][f], exact[f]);
      if (f == exact.size() - 1) error /= 1 + std::abs(std::log(z)); // That of pow grows so.
      if (error <= worst[f]) continue;
      worst[f] = error;
      worst_point[f] = points[i];
    }
  }
  for (std::size_t f = 0; f < worst.size(); ++f) {
    CAPTURE(support::complex_function_names[f], worst_point[f]);
    CHECK(worst[f] <= 4);
  }
}
