#include "fixture.hpp"
#include "support/child.hpp"

#include <sycl/ext/refsycl/execution.hpp>

#include <algorithm>
#include <thread>

using namespace cuda_test;

TEST_CASE_METHOD(on_gpu, "A kernel may have all of the GPU's shared memory",
                 "[clause:cuda-local-memory]") {
  int most = 0;
  REQUIRE(cu::DeviceGetAttribute(&most, cuda::device_attribute::largest_shared_memory, 0));
  const std::size_t bytes = gpu.get_info<sycl::info::device::local_mem_size>();
  CHECK(bytes == static_cast<std::size_t>(most));
  char* const out = make<char>(1);
  queue.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<char> local{bytes, cgh};
    cgh.parallel_for(sycl::nd_range<1>{2, 2}, [=](sycl::nd_item<1> item) {
      if (item.get_local_id(0) == 0) local[bytes - 1] = 7;
      sycl::group_barrier(item.get_group());
      if (item.get_local_id(0) == 1) *out = local[bytes - 1];
    });
  });
  queue.wait_and_throw();
  CHECK(errors.messages().empty());
  if (is_real)
    CHECK(read(out, 1)[0] == 7);
  else
    CHECK(controls()->launches.at(0).local_memory == bytes);
}

TEST_CASE_METHOD(on_gpu, "A kernel with many registers still takes the largest work-group",
                 "[clause:cuda-largest-group]") {
  if (!is_real) controls()->threads_that_fit = 256;
  constexpr int count = 100;
  auto* const data = make<unsigned>(1024 + count);
  for (const std::size_t size : {256, 1024}) {
    queue.fill(data, 1U, 1024 + count);
    queue.parallel_for(sycl::nd_range<1>{size, size}, [=](sycl::nd_item<1> item) {
      const std::size_t self = item.get_local_id(0);
      std::array<unsigned, count> held{};
#pragma unroll
      for (int i = 0; i < count; ++i) held[i] = data[self + i];
      sycl::group_barrier(item.get_group());
      data[self] = 0;
#pragma unroll
      for (int i = 0; i < count; ++i)
        static_cast<volatile unsigned*>(data)[self] = data[self] + held[i];
    });
    queue.wait_and_throw();
    if (is_real) CHECK(read(data + size - 1, 1)[0] == count);
  }
  CHECK(errors.messages().empty());
  if (is_real) return;
  CHECK_THAT(controls()->launches.at(0).image, !ContainsSubstring(".maxntid"));
  CHECK(controls()->launches.at(1).group[0] == 1024);
  controls()->threads_that_fit = 1024;
}

TEST_CASE_METHOD(on_stand_in, "A wait for a command leaves the later ones of its queue alone",
                 "[clause:cuda-wait-alone]") {
  const auto launches_after = [&](const auto& wait) {
    keep_busy();
    wait();
    const std::size_t count = controls()->launches.size();
    queue.wait();
    controls()->launches.clear();
    return count;
  };
  sycl::event held = keep_busy();
  CHECK(launches_after([&] { held.wait(); }) == 1);

  sycl::buffer<int> data{1};
  queue.submit([&](sycl::handler& cgh) { cgh.fill(sycl::accessor{data, cgh}, 1); });
  CHECK(launches_after([&] { const sycl::host_accessor seen{data}; }) == 0);

  // The follower starts only when its gate is opened, by which time the event is gone.
  sycl::queue other{context, gpu};
  std::atomic<bool> is_open = false;
  const sycl::event gate =
      other.submit([&](sycl::handler& cgh) { cgh.host_task([&] { is_open.wait(false); }); });
  sycl::event follower = other.memset(make<char>(1), 0, 1, {gate, keep_busy()});
  CHECK(launches_after([&] {
          is_open = true;
          is_open.notify_all();
          follower.wait();
        }) == 1);
}

TEST_CASE_METHOD(on_stand_in, "Launches whose events are dropped record few events") {
  for (int i = 0; i < 500; ++i) keep_busy();
  queue.wait();
  CHECK(controls()->launches.size() == 500);
  CHECK(controls()->calls["EventRecord"] < 10);
}

TEST_CASE_METHOD(on_gpu, "A command's times lie between its submission and its wait",
                 "[clause:cuda-profiling]") {
  namespace when = sycl::info::event_profiling;
  sycl::queue timed{context, gpu, sycl::property::queue::enable_profiling{}};
  char* const block = make<char>(64 << 20);
  sycl::event first = timed.memset(block, 1, 64 << 20);
  sycl::event second = timed.memset(block, 2, 64 << 20, first);
  second.wait();
  std::this_thread::sleep_for(std::chrono::milliseconds{1});
  const std::vector times{first.get_profiling_info<when::command_submit>(),
                          first.get_profiling_info<when::command_start>(),
                          first.get_profiling_info<when::command_end>(),
                          second.get_profiling_info<when::command_end>(),
                          timed.memset(block, 3, 1).get_profiling_info<when::command_submit>()};
  CAPTURE(times);
  CHECK(std::ranges::is_sorted(times));
  CHECK(times[2] - times[1] > 5000); // No memory takes 13 TB a second.
}

TEST_CASE_METHOD(on_stand_in, "A thread keeps its own context, and one that has none gets one",
                 "[clause:cuda-current-context]") {
  cuda::context_handle foreign = nullptr, after = nullptr, given = nullptr;
  REQUIRE(cu::DevicePrimaryCtxRetain(&foreign, 1));
  std::thread{[&] {
    keep_busy().wait();
    cu::CtxGetCurrent(&given);
    cu::CtxSetCurrent(foreign);
    keep_busy().wait();
    cu::CtxGetCurrent(&after);
  }}.join();
  CHECK(controls()->launches.size() == 2);
  CHECK(given == sycl::get_native<cuda_backend>(context).at(0));
  CHECK(after == foreign);
}

TEST_CASE_METHOD(on_stand_in, "A command that the driver refuses is an asynchronous error",
                 "[clause:cuda-driver-error]") {
  char* const block = make<char>(8);
  char plain[8]{};
  const std::map<std::string, std::function<void()>> commands{
      {"LaunchKernel", [&] { keep_busy(); }},
      {"MemsetD8Async", [&] { queue.memset(block, 0, 8); }},
      {"MemcpyAsync", [&] { queue.memcpy(plain, block, 8); }},
      {"LaunchHostFunc", [&] { queue.memcpy(plain, plain + 4, 4); }}};
  for (const auto& [call, submit] : commands) {
    const std::size_t before = errors.messages().size();
    controls()->failures[call] = cuda::result::invalid_value;
    submit();
    queue.wait_and_throw();
    REQUIRE(errors.messages().size() == before + 1);
    CHECK_THAT(errors.messages().back(),
               ContainsSubstring("cu" + call + " failed with CUDA_ERROR_OTHER (1)"));
  }
  queue.memset(block, 3, 8);
  CHECK(read(block, 1)[0] == 3);
  controls()->failures["StreamCreate"] = cuda::result::out_of_memory;
  CHECK_ERRC(memory_allocation, sycl::queue{context, gpu});
}

TEST_CASE_METHOD(on_stand_in, "A refused launch names the private memory of a kernel that has much",
                 "[clause:backend-private-memory]") {
  const auto refusal = [&](cuda::result status, int bytes) {
    controls()->private_memory = bytes;
    sycl::queue fresh{sycl::context{gpu}, gpu, errors.handler()};
    controls()->failures["LaunchKernel"] = status;
    fresh.single_task([] {}).wait_and_throw();
    controls()->private_memory = 0;
    return errors.messages().back();
  };
  const auto names_it = ContainsSubstring("needs 600000 bytes of private memory");
  CHECK_THAT(refusal(cuda::result::invalid_value, 600'000), names_it);
  CHECK_THAT(refusal(cuda::result::out_of_memory, 600'000), names_it);
  CHECK_THAT(refusal(cuda::result::invalid_handle, 600'000), !names_it);
  CHECK_THAT(refusal(cuda::result::invalid_value, 1024), !ContainsSubstring("private"));
  CHECK(errors.messages().size() == 4);
}

TEST_CASE_METHOD(on_stand_in, "After a kernel has crashed, commands fail and nothing hangs",
                 "[clause:cuda-kernel-fault]") {
  std::vector<sycl::errc> codes;
  std::string text;
  const auto note = [&](const sycl::exception_list& failures) {
    for (const std::exception_ptr& each : failures) try {
        std::rethrow_exception(each);
      } catch (const sycl::exception& error) {
        codes.push_back(sycl::errc{error.code().value()});
        text = error.what();
      }
  };
  sycl::queue doomed{context, gpu, note};
  char* const block = make<char>(1);
  doomed.single_task([] {});
  controls()->sticky_error = cuda::result::illegal_address;
  doomed.wait_and_throw();
  CHECK(codes == std::vector{sycl::errc::kernel});
  CHECK_THAT(text, ContainsSubstring("CUDA_ERROR_ILLEGAL_ADDRESS") && ContainsSubstring("crashed"));
  doomed.memset(block, 0, 1).wait_and_throw();
  CHECK(codes.size() > 1);
  CHECK(codes == std::vector(codes.size(), sycl::errc::kernel));
  CHECK_NOTHROW(sycl::free(block, doomed));
  controls()->sticky_error = {};
}

namespace {

/// It is older than the driver, and so is destroyed after that has shut down.
const struct late_user {
  ~late_user() {
    if (std::getenv("SELECT_AFTER_MAIN") == nullptr) return;
    std::cout << sycl::device{}.get_backend() << ' '
              << sycl::ext::refsycl::default_policy.queue().get_backend() << '\n';
  }
} after_main;

} // namespace

TEST_CASE("child: main uses the GPU", "[.]") {
  CHECK(sycl::ext::refsycl::default_policy.queue().get_backend() == cuda_backend);
}

TEST_CASE_METHOD(on_stand_in, "child: a first queue", "[.]") {
  controls()->failures["ModuleLoadDataEx"] = cuda::result::invalid_ptx;
  sycl::queue first{gpu};
  const int loads = controls()->calls["ModuleLoadDataEx"];
  CHECK(loads == std::ssize(sycl::get_kernel_ids()));
  const sycl::queue second{gpu};
  CHECK(controls()->calls["ModuleLoadDataEx"] == loads);
  first.single_task([] {}).wait();
  CHECK(controls()->calls["ModuleLoadDataEx"] <= loads + 1);
}

TEST_CASE_METHOD(on_stand_in, "The first queue loads a small program's kernels",
                 "[clause:cuda-early-loading]") {
  const support::child_result child = support::run_child("child: a first queue");
  INFO(child.output);
  CHECK(child.succeeded());
}

TEST_CASE("The destructors that run after the driver's end get another device",
          "[clause:cuda-after-exit]") {
  const support::child_result child = support::run_child(
      "child: main uses the GPU", {"SELECT_AFTER_MAIN=1", std::string{"ONEAPI_DEVICE_SELECTOR="} +
                                                              (is_real ? "cuda:*;host:*" : "")});
  CHECK(child.succeeded());
  CHECK_THAT(child.output, ContainsSubstring("ext_refsycl_host ext_refsycl_host"));
}

TEST_CASE_METHOD(on_stand_in, "PTX that the driver refuses is a build error, with its log",
                 "[clause:cuda-build-error]") {
  controls()->threads_that_fit = 0;
  CHECK_ERRC(build, keep_busy());
  CHECK_THROWS_WITH(keep_busy(),
                    ContainsSubstring("(218)") && ContainsSubstring("the stand-in's log"));
}
