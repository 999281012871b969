#include "simulate.hpp"

int main() {
  sycl::queue queue;
  simulate(queue);
}
