#pragma once

// The kernels that the tests of bundles look for, and the means to run one.

#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <algorithm>
#include <vector>

using sycl::bundle_state;
using executable = sycl::kernel_bundle<bundle_state::executable>;
using ids = std::vector<sycl::kernel_id>;
using devices = std::vector<sycl::device>;

struct mark {
  void operator()(sycl::nd_item<1> item) const { out[item.get_global_id(0)] = 1; }
  int* out;
};

struct idle {
  void operator()() const {}
};

/// Defines the two kernels. No test calls it.
void define_kernels(sycl::queue& queue) { // NOLINT(misc-definitions-in-headers): one file each.
  queue.parallel_for(sycl::nd_range<1>(1, 1), mark{nullptr});
  queue.single_task(idle{});
}

struct bundle_fixture {
  template <bundle_state State = bundle_state::executable>
  sycl::kernel_bundle<State> bundle_of(const ids& kernels) const {
    return sycl::get_kernel_bundle<State>(context, devices{device}, kernels);
  }

  template <bundle_state State = bundle_state::executable>
  sycl::kernel_bundle<State> empty_bundle() const {
    return sycl::get_kernel_bundle<State>(context, devices{device},
                                          [](const sycl::device_image<State>&) { return false; });
  }

  /// Runs one work-group of `mark` from the bundle, and counts the work-items that ran.
  std::size_t run_mark(const executable& bundle, std::size_t size = 1) {
    support::device_array<int> marks(queue, size);
    queue.submit([&](sycl::handler& group) {
      group.use_kernel_bundle(bundle);
      group.parallel_for(sycl::nd_range<1>(size, size), mark{marks.data()});
    });
    const std::vector<int> found = marks.read();
    return std::count(found.begin(), found.end(), 1);
  }

  /// Whether the implementation offers both kernels in the early states.
  bool has_early_states() const {
    return sycl::has_kernel_bundle<bundle_state::input>(context, {device}, {mark_id, idle_id}) &&
           sycl::has_kernel_bundle<bundle_state::object>(context, {device}, {mark_id, idle_id});
  }

  sycl::device device;
  sycl::context context{device};
  sycl::queue queue{context, device};
  sycl::kernel_id mark_id = sycl::get_kernel_id<mark>(), idle_id = sycl::get_kernel_id<idle>();
};

template <bundle_state State>
std::vector<sycl::device_image<State>> images_of(const sycl::kernel_bundle<State>& bundle) {
  return {bundle.begin(), bundle.end()};
}

#define SKIP_WITHOUT_EARLY_STATES()                                                                \
  if (!has_early_states()) SKIP("the kernels are offered as executable only")
