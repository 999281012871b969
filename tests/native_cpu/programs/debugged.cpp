// A program for a debugger. Its kernel calls a function that the host's code calls too.

#include <sycl/sycl.hpp>

#include <array>

int main(int count, char** /*arguments*/) {
  std::array<float, 64> values{};
  sycl::queue{}
      .parallel_for(values.size(),
                    [count, out = values.data()](sycl::id<1> i) {
                      const float scale = sycl::tanh(static_cast<float>(count));
                      out[i] = scale * static_cast<float>(i[0]); // The breakpoint.
                    })
      .wait();
  return values.back() > 0 ? 0 : 1;
}
