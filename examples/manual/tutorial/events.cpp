#include "plate.hpp"

#include <vector>

int main() {
  sycl::queue queue;
  float* now = sycl::malloc_device<float>(plate.size(), queue);
  float* next = sycl::malloc_device<float>(plate.size(), queue);

  sycl::event done = queue.parallel_for(plate, [=](sycl::item<2> cell) {
    now[cell.get_linear_id()] = initial(int(cell[0]), int(cell[1]));
  });

  for (int i = 0; i < steps; ++i) {
    // This step starts when `done` is complete, and becomes the new `done`.
    done = queue.parallel_for(plate, done, [=](sycl::item<2> cell) {
      auto at = [=](int r, int c) { return now[r * columns + c]; };
      next[cell.get_linear_id()] = next_value(int(cell[0]), int(cell[1]), at);
    });
    std::swap(now, next);
  }

  std::vector<float> result(plate.size());
  queue.copy(now, result.data(), result.size(), done).wait();
  draw(result.data());

  sycl::free(now, queue);
  sycl::free(next, queue);
}
