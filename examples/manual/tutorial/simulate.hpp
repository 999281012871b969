#pragma once

#include "step.hpp"

inline float total_heat(sycl::queue& queue, grid& cells) {
  sycl::buffer<float> total{1};
  queue.submit([&](sycl::handler& commands) {
    sycl::accessor in{cells, commands, sycl::read_only};
    auto sum =
        sycl::reduction(total, commands, sycl::plus<>{},
                        sycl::property::reduction::initialize_to_identity{});
    commands.parallel_for(plate, sum, [=](sycl::item<2> cell, auto& partial) {
      partial += in[cell];
    });
  });
  return sycl::host_accessor{total, sycl::read_only}[0];
}

inline grid simulate(sycl::queue& queue) {
  grid now{plate}, next{plate};
  queue.submit([&](sycl::handler& commands) {
    sycl::accessor out{now, commands, sycl::write_only, sycl::no_init};
    commands.parallel_for(plate, [=](sycl::item<2> cell) {
      out[cell] = initial(int(cell[0]), int(cell[1]));
    });
  });

  std::cout << "heat before: " << sycl::round(total_heat(queue, now)) << '\n';
  for (int i = 0; i < steps; ++i) {
    step(queue, now, next);
    std::swap(now, next);
  }
  std::cout << "heat after:  " << sycl::round(total_heat(queue, now)) << '\n';
  return now;
}
