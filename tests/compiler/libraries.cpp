#include "libraries.hpp"

#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <catch2/catch_test_macros.hpp>

#include <dlfcn.h>

#include <algorithm>

namespace {

class private_kernel;

bool is_listed(const sycl::kernel_id& id) {
  return std::ranges::count(sycl::get_kernel_ids(), id) == 1;
}

struct early_findings {
  bool is_listed = false, reads_constant = false;
  int stored = 0;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): to run before main is its purpose.
const early_findings early = [] {
  early_findings found{is_listed(sycl::get_kernel_id<later_kernel>())};
  if (!found.is_listed) return found;
  sycl::queue queue;
  found.reads_constant = sycl::get_kernel_bundle<sycl::bundle_state::executable>(
                             queue.get_context(), {sycl::get_kernel_id<later_kernel>()})
                             .has_specialization_constant<later_constant>();
  support::device_array<int> value(queue, 1);
  store_later(queue, value.data());
  found.stored = value.read().front();
  return found;
}();

class own_kernel;

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): to run before main is its purpose.
[[gnu::init_priority(200)]] const early_findings earliest{
    is_listed(sycl::get_kernel_id<own_kernel>())};

class library {
public:
  explicit library(int value) : handle_(dlopen(value == 1 ? LIBRARY_1 : LIBRARY_2, RTLD_NOW)) {
    REQUIRE(handle_ != nullptr);
  }
  library(const library&) = delete;
  library& operator=(const library&) = delete;
  ~library() { dlclose(handle_); }

  std::vector<int> run(sycl::queue& queue) const {
    support::device_array<int> values(queue, 2);
    reinterpret_cast<void (*)(sycl::queue&, int*)>(dlsym(handle_, "store_value"))(queue,
                                                                                  values.data());
    return values.read();
  }

private:
  void* handle_;
};

} // namespace

TEST_CASE("An initialiser finds and runs a kernel of a file that is linked later",
          "[clause:kernel-ids-before-main]") {
  CHECK(early.is_listed);
  CHECK(early.reads_constant);
  CHECK(early.stored == 7);
  CHECK(earliest.is_listed);
  sycl::queue{}.single_task<own_kernel>([] {}).wait();
}

TEST_CASE("A kernel of a library that hides its symbols is found by its name",
          "[clause:kernel-id-across-libraries]") {
  const library loaded{1};
  CHECK(is_listed(sycl::get_kernel_id<library_kernel<64>>()));
  CHECK(sycl::is_compatible<library_kernel<64>>(sycl::device{}));
  CHECK_FALSE(is_listed(sycl::get_kernel_id<library_kernel<65>>()));
  CHECK_FALSE(is_listed(sycl::get_kernel_id<private_kernel>()));
}

TEST_CASE("Two libraries share the kernel name that is public, and not the private one",
          "[clause:kernel-id-across-libraries]") {
  const std::size_t own = sycl::get_kernel_ids().size();
  const library one{1}, two{2};
  CHECK(sycl::get_kernel_ids().size() == own + 3);
  sycl::queue queue;
  CHECK(one.run(queue) == std::vector{1, 1});
  CHECK(two.run(queue) == std::vector{2, 2});
}

TEST_CASE("A library that takes the place of another runs its own kernels",
          "[clause:kernel-library-unloaded]") {
  sycl::queue queue;
  for (const int value : {1, 2, 1, 2})
    CHECK(library{value}.run(queue) == std::vector{value, value});
}

TEST_CASE("An identifier and a bundle outlive their kernel's library",
          "[clause:kernel-library-unloaded]") {
  const sycl::queue queue;
  const sycl::kernel_id wanted = sycl::get_kernel_id<library_kernel<64>>();
  std::optional<library> loaded{1};
  const auto bundle =
      sycl::get_kernel_bundle<sycl::bundle_state::executable>(queue.get_context(), {wanted});
  const sycl::kernel_id kept = bundle.get_kernel_ids().at(0);
  CHECK(bundle.has_kernel(wanted, queue.get_device()));
  const sycl::kernel kernel = bundle.get_kernel(wanted);

  loaded.reset();
  CHECK_FALSE(is_listed(wanted));
  CHECK_FALSE(bundle.has_kernel(wanted, queue.get_device()));
  using size = sycl::info::kernel_device_specific::work_group_size;
  CHECK_ERRC(invalid, bundle.get_kernel(wanted).get_info<size>(queue.get_device()));
  CHECK_ERRC(invalid, kernel.get_info<size>(queue.get_device()));
  CHECK(std::string_view{kept.get_name()} == "library_kernel<64>");
}
