#pragma once

// Workloads that spend their time in arithmetic and in the mathematical built-ins.

#include "support.hpp"

namespace bench {

/// The steps after which the orbit of a point leaves the disc of radius 2, or `limit`.
inline int escape_time(float real, float imaginary, int limit) {
  float x = 0, y = 0;
  int steps = 0;
  while (steps < limit && x * x + y * y <= 4.0F) {
    const float next_x = x * x - y * y + real;
    y = 2.0F * x * y + imaginary;
    x = next_x;
    ++steps;
  }
  return steps;
}

/// A loop that neighbouring work-items leave at different times.
inline result mandelbrot(const options& chosen) {
  const int height = scaled(chosen, 1000), width = argument(1500), limit = argument(256);
  const device_array<int> image(height * width);
  const auto pixel = [=](int y, int x) {
    return escape_time(3.0F * static_cast<float>(x) / static_cast<float>(width) - 2.0F,
                       2.5F * static_cast<float>(y) / static_cast<float>(height) - 1.25F, limit);
  };
  const auto kernel = [=, out = image.data](sycl::nd_item<2> it) {
    const int y = global_index(it, 0), x = global_index(it, 1);
    if (y < height && x < width) out[y * width + x] = pixel(y, x);
  };
  const double seconds = time_kernel(chosen, covering(height, width, {16, 16}), kernel);
  // Orbits near the set's border magnify a difference in rounding, so one pixel in 50 may differ.
  const auto out = image.to_host();
  int samples = 0, different = 0;
  for (int i = 0; i < height * width; i += sample_step, ++samples)
    if (out[i] != pixel(i / width, i % width)) ++different;
  return {seconds, different * 50 <= samples};
}

/// The prices of European options, with exp, log, sqrt and erf in float.
inline result black_scholes(const options& chosen) {
  constexpr float rate = 0.03F, volatility = 0.25F, drift = rate + volatility * volatility / 2;
  const int n = scaled(chosen, 4'000'000);
  const auto spots = noise<float>(n, 20, 80, 2), strikes = noise<float>(n, 20, 80, 3),
             terms = noise<float>(n, 0.25, 5, 5);
  const device_array<float> spot{spots}, strike{strikes}, term{terms}, calls(n), puts(n);
  const auto kernel = [=, s = spot.data, k = strike.data, t = term.data, call = calls.data,
                       put = puts.data](sycl::nd_item<1> it) {
    const int i = global_index(it);
    if (i >= n) return;
    const auto normal = [](float x) { return 0.5F + 0.5F * sycl::erf(x * 0.70710678F); };
    const float spread = volatility * sycl::sqrt(t[i]), present = k[i] * sycl::exp(-rate * t[i]);
    const float d = (sycl::log(s[i] / k[i]) + drift * t[i]) / spread;
    const float price = s[i] * normal(d) - present * normal(d - spread);
    put[i] = price + present - s[i];
    call[i] = price;
  };
  const double seconds = time_kernel(chosen, covering(n, 256), kernel);
  const auto call = calls.to_host(), put = puts.to_host();
  const auto option_is_right = [&](size_t i) {
    const auto normal = [](double x) { return std::erfc(-x / std::sqrt(2.0)) / 2; };
    const double s = spots[i], k = strikes[i], t = terms[i];
    const double spread = volatility * std::sqrt(t), present = k * std::exp(-rate * t);
    const double d = (std::log(s / k) + drift * t) / spread;
    return within(1e-3, call[i], s * normal(d) - present * normal(d - spread)) &&
           within(1e-3, put[i], present * normal(spread - d) - s * normal(-d));
  };
  return {seconds, for_all(n, option_is_right, sample_step)};
}

/// A Fourier sum over unevenly spaced frequencies, with a sin and a cos in float for each term.
inline result fourier(const options& chosen) {
  const int n = scaled(chosen, 30'000), waves = argument(512);
  const auto points = noise<float>(n, -1, 1, 2), frequencies = noise<float>(waves, 0, 100, 3),
             amplitudes = noise<float>(waves, 0, 1, 5);
  const device_array<float> point{points}, frequency{frequencies}, amplitude{amplitudes}, reals(n),
      imaginaries(n);
  const auto kernel = [=, x = point.data, f = frequency.data, a = amplitude.data, re = reals.data,
                       im = imaginaries.data](sycl::nd_item<1> it) {
    const int i = global_index(it);
    if (i >= n) return;
    float real = 0, imaginary = 0;
    for (int k = 0; k < waves; ++k) {
      const float phase = f[k] * x[i];
      real += a[k] * sycl::cos(phase);
      imaginary += a[k] * sycl::sin(phase);
    }
    re[i] = real, im[i] = imaginary;
  };
  const double seconds = time_kernel(chosen, covering(n, 64), kernel);
  const auto re = reals.to_host(), im = imaginaries.to_host();
  const auto point_is_right = [&](size_t i) {
    double real = 0, imaginary = 0;
    for (int k = 0; k < waves; ++k) {
      const double phase = double{frequencies[k]} * points[i];
      real += amplitudes[k] * std::cos(phase);
      imaginary += amplitudes[k] * std::sin(phase);
    }
    return within(1e-2, re[i], real) && within(1e-2, im[i], imaginary);
  };
  return {seconds, for_all(n, point_is_right, sample_step)};
}

/// The logarithm of a reaction's rate by a modified Arrhenius law: pow, exp and log in double.
inline result pow_double(const options& chosen) {
  constexpr double activation = 1500;
  const int n = scaled(chosen, 2'000'000);
  const auto temperatures = noise<double>(n, 300, 3000, 2), exponents = noise<double>(n, 0, 2, 3);
  const device_array<double> temperature{temperatures}, exponent{exponents}, rates(n);
  const auto kernel = [=, t = temperature.data, b = exponent.data,
                       out = rates.data](sycl::nd_item<1> it) {
    const int i = global_index(it);
    if (i < n) out[i] = sycl::log(1 + sycl::pow(t[i], b[i]) * sycl::exp(-activation / t[i]));
  };
  const double seconds = time_kernel(chosen, covering(n, 256), kernel);
  const auto out = rates.to_host();
  const auto rate_is_right = [&](size_t i) {
    const double t = temperatures[i];
    return within(1e-11, out[i], std::log1p(std::pow(t, exponents[i]) * std::exp(-activation / t)));
  };
  return {seconds, for_all(n, rate_is_right, sample_step)};
}

} // namespace bench
