// Uses of arrays and of odd addresses that come close to a breach.
#include <sycl/sycl.hpp>

#include <array>
#include <cstring>
#include <numeric>

struct message {
  int length;
  int words[1];
};

struct [[gnu::packed]] entry {
  char tag;
  int value;
};

struct counted {
  counted() : ones{1, 1} {}
  counted(const counted& other) : ones{other.ones[0], other.ones[1]} {}
  int ones[2];
};

/// Its copy constructor copies the first three members at once.
struct mixed {
  int first[2]{}, second = 0, third = 1;
  counted last;
};

constexpr int sparse[3][20]{{1}, {1}};

int total(const int* values, int count) { return std::accumulate(values, values + count, 0); }

template <class T>
T read_unaligned(const T* address) {
  T value;
  std::memcpy(&value, address, sizeof(T));
  return value;
}

int main() {
  sycl::queue q;
  auto* rows = sycl::malloc_shared<std::array<int, 4>>(4, q);
  auto* bytes = sycl::aligned_alloc_shared<char>(alignof(message), 64, q);
  q.memset(bytes, 0, 64).wait();
  q.memset(rows, 0, 4 * sizeof(*rows)).wait();
  q.single_task([=] {
     const int zero = rows[0][0];
     int grid[3][4]{{}, {}, {0, 0, 0, 1}};
     const std::array<std::array<int, 3>, 3> nested{};
     const int* const end = &grid[2][4];
     const int* const either = zero == 0 ? rows[0].data() : grid[0];
     const mixed original;
     const mixed copies[2][1]{{original}, {original}};
     rows[0][0] = total(&grid[0][0], 12) + total(&nested[zero][zero], 9) + end[zero - 1] +
                  total(&sparse[0][zero], 60) + total(either, 16) + copies[1][zero].third +
                  reinterpret_cast<message*>(bytes)->words[zero + 5] +
                  reinterpret_cast<entry*>(bytes)[1].value +
                  read_unaligned(reinterpret_cast<const int*>(bytes + 1));
   }).wait();
  const int result = rows[0][0];
  sycl::free(rows, q);
  sycl::free(bytes, q);
  return result == 5 ? 0 : 1;
}
