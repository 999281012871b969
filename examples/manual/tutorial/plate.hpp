#pragma once

#include <algorithm>
#include <iostream>
#include <sycl/sycl.hpp>

constexpr int rows = 16, columns = 40, steps = 30;
inline const sycl::range<2> plate{rows, columns};
using grid = sycl::buffer<float, 2>;

// The temperature at the start: two hot patches on a cold plate.
inline float initial(int row, int column) {
  bool left = row >= 3 && row < 8 && column >= 6 && column < 16;
  bool right = row >= 10 && row < 14 && column >= 26 && column < 32;
  return left || right ? 100 : 0;
}

// A cell's next temperature, given a function that reads any cell.
// At the edge a cell is its own neighbour, so no heat leaves the plate.
float next_value(int row, int column, auto at) {
  float neighbours = at(std::max(row - 1, 0), column) +
                     at(std::min(row + 1, rows - 1), column) +
                     at(row, std::max(column - 1, 0)) +
                     at(row, std::min(column + 1, columns - 1));
  return (at(row, column) + neighbours) / 5;
}

// Prints one character for each cell.
inline void draw(const float* cells) {
  for (int i = 0; i < rows * columns; ++i) {
    std::cout << "_.:-=+*#@"[std::clamp(int(cells[i] / 8), 0, 8)];
    if (i % columns == columns - 1) std::cout << '\n';
  }
}
