// A function is told that an array is longer than it is.
#include <sycl/sycl.hpp>

void count_up(int* first, const int* last) {
  for (int next = 0; first != last; ++first) *first = next++; // breach
}

int main() {
  sycl::queue q;
  int* out = sycl::malloc_shared<int>(1, q);
  q.single_task([=] {
    int grid[2][3];
    // fix: count_up(&grid[0][0], &grid[1][3]);
    count_up(&grid[0][0], &grid[1][3] + 1);
    *out = grid[1][2];
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
