#pragma once

#include "plate.hpp"

constexpr int side = 8;

inline void step(sycl::queue& queue, grid& now, grid& next) {
  queue.submit([&](sycl::handler& commands) {
    sycl::accessor in{now, commands, sycl::read_only};
    sycl::accessor out{next, commands, sycl::write_only, sycl::no_init};
    sycl::local_accessor<float, 2> tile{{side, side}, commands};

    sycl::nd_range<2> tiles{plate, {side, side}};
    commands.parallel_for(tiles, [=](sycl::nd_item<2> item) {
      sycl::id<2> cell = item.get_global_id();
      tile[item.get_local_id()] = in[cell];
      // tag::barrier[]
      sycl::group_barrier(item.get_group()); // Now the whole tile is written.
      // end::barrier[]

      int row = int(cell[0]), column = int(cell[1]);
      auto at = [&](int r, int c) {
        bool in_tile = r / side == row / side && c / side == column / side;
        return in_tile ? tile[r % side][c % side] : in[r][c];
      };
      out[cell] = next_value(row, column, at);
    });
  });
}
