#pragma once

#include "plate.hpp"

inline void step(sycl::queue& queue, grid& now, grid& next) {
  queue.submit([&](sycl::handler& commands) {
    sycl::accessor in{now, commands, sycl::read_only};
    sycl::accessor out{next, commands, sycl::write_only, sycl::no_init};
    commands.parallel_for(plate, [=](sycl::item<2> cell) {
      auto at = [&](int r, int c) { return in[r][c]; };
      out[cell] = next_value(int(cell[0]), int(cell[1]), at);
    });
  });
}
