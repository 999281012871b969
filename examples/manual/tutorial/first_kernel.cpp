#include "plate.hpp"

int main() {
  sycl::queue queue;
  float* cells = sycl::malloc_shared<float>(plate.size(), queue);

  queue.parallel_for(plate, [=](sycl::item<2> cell) {
    cells[cell.get_linear_id()] = initial(int(cell[0]), int(cell[1]));
  });
  queue.wait();

  draw(cells);
  sycl::free(cells, queue);
}
