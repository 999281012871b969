#include "fixture.hpp"

using namespace cuda_test;
using sycl::get_native;

namespace {

template <class Object, class Input, class Result = Input>
constexpr bool has_types = std::is_same_v<sycl::backend_input_t<cuda_backend, Object>, Input> &&
                           std::is_same_v<sycl::backend_return_t<cuda_backend, Object>, Result>;

using executable = sycl::kernel_bundle<sycl::bundle_state::executable>;

/// Each thread stores `value + offset` at its place in `out`.
constexpr const char* store_sum = R"(
.version 6.2
.target sm_70
.address_size 64
.entry store_sum(.param .u64 out, .param .u32 value, .param .u32 unused, .param .u32 offset) {
  .reg .u32 a, b, c;
  .reg .u64 base, place;
  mov.u32 a, %ctaid.x;
  mov.u32 b, %ntid.x;
  mov.u32 c, %tid.x;
  mad.lo.u32 a, a, b, c;
  ld.param.u64 base, [out];
  mad.wide.u32 place, a, 4, base;
  ld.param.u32 b, [value];
  ld.param.u32 c, [offset];
  add.u32 b, b, c;
  st.u32 [place], b;
})";

/// The test's own calls of the driver are in the queue's context.
struct with_driver : on_gpu {
  with_driver() { REQUIRE(cu::CtxSetCurrent(get_native<cuda_backend>(context).at(0))); }

  static CUmod_st* load() {
    CUmod_st* module = nullptr;
    REQUIRE(cu::ModuleLoadDataEx(&module, store_sum, 0U, nullptr, nullptr));
    return module;
  }

  sycl::kernel adopted_kernel() const {
    CUfunc_st* function = nullptr;
    REQUIRE(cu::ModuleGetFunction(&function, load(), "store_sum"));
    return sycl::make_kernel<cuda_backend>(function, context);
  }
};

} // namespace

TEST_CASE("CUDA's native types are its handles", "[clause:cuda-native-types]") {
  STATIC_CHECK(has_types<sycl::device, int>);
  STATIC_CHECK(has_types<sycl::context, CUctx_st*, std::vector<CUctx_st*>>);
  STATIC_CHECK(has_types<sycl::queue, CUstream_st*>);
  STATIC_CHECK(has_types<sycl::event, CUevent_st*>);
  STATIC_CHECK(has_types<sycl::buffer<float>, float*>);
  STATIC_CHECK(has_types<sycl::kernel, CUfunc_st*>);
  STATIC_CHECK(has_types<executable, CUmod_st*, std::vector<CUmod_st*>>);
}

TEST_CASE_METHOD(on_gpu, "A device is its CUdevice, and a context has the primary ones",
                 "[clause:cuda-native-device][clause:cuda-native-context]") {
  const auto gpus = gpu.get_platform().get_devices();
  std::vector<CUctx_st*> primary(gpus.size());
  for (int index = 0; index < std::ssize(gpus); ++index) {
    int handle = -1;
    REQUIRE(cu::DeviceGet(&handle, index));
    CHECK(get_native<cuda_backend>(gpus[index]) == handle);
    CHECK(sycl::make_device<cuda_backend>(handle) == gpus[index]);
    REQUIRE(cu::DevicePrimaryCtxRetain(&primary[index], handle));
  }
  CHECK(get_native<cuda_backend>(sycl::context{gpus}) == primary);
}

TEST_CASE_METHOD(with_driver, "The program's work on a queue's stream keeps its place",
                 "[clause:cuda-native-queue]") {
  int* const value = make<int>(2);
  queue.fill(value, 1, 2);
  REQUIRE(cu::MemsetD32Async(value + 1, 2U, 1U, get_native<cuda_backend>(queue)));
  CHECK(read(value, 2) == std::vector{1, 2});
}

TEST_CASE_METHOD(with_driver, "A command's native event is complete only when the command is",
                 "[clause:cuda-native-event]") {
  int* const value = make<int>(1);
  int seen = 0;
  queue.fill(value, 4, 1);
  sycl::event copied = queue.copy(value, &seen, 1);
  REQUIRE(cu::EventSynchronize(get_native<cuda_backend>(copied)));
  CHECK(seen == 4);
  sycl::event past = keep_busy();
  past.wait();
  keep_busy();
  CHECK(cu::EventQuery(get_native<cuda_backend>(past)));
  queue.wait();
}

TEST_CASE_METHOD(on_gpu, "A host task can call the driver on a buffer's memory",
                 "[clause:cuda-host-task-context][clause:cuda-native-buffer]") {
  sycl::buffer<int> data{3};
  bool has_context = false, was_filled = false;
  int* lent = nullptr;
  // The second task may get a thread on which the first has left another context.
  for (const sycl::device& each : gpu.get_platform().get_devices()) {
    sycl::queue own{each};
    own.submit([&](sycl::handler& cgh) {
      const sycl::accessor elements{data, cgh};
      cgh.host_task([&, elements](const sycl::interop_handle& handle) {
        CUstream_st* const stream = handle.get_native_queue<cuda_backend>();
        int device = -1;
        has_context = cu::CtxGetDevice(&device) &&
                      device == handle.get_native_device<cuda_backend>() &&
                      handle.get_native_context<cuda_backend>() ==
                          get_native<cuda_backend>(own.get_context());
        int* const memory = handle.get_native_mem<cuda_backend>(elements);
        if (lent == nullptr) lent = memory;
        was_filled = cu::MemsetD32Async(memory, 9U, 3U, stream) && cu::StreamSynchronize(stream);
      });
    });
    own.wait();
    CHECK(has_context);
    CHECK(was_filled);
  }
  CHECK(sycl::host_accessor{data}[2] == 9);
  CHECK(get_native<cuda_backend>(data) == lent);
}

TEST_CASE_METHOD(on_gpu, "In a kernel, an accessor's native object is a pointer",
                 "[clause:cuda-native-accessor]") {
  using reader = sycl::accessor<int, 1, sycl::access_mode::read>;
  STATIC_CHECK(std::is_same_v<sycl::backend_return_t<cuda_backend, reader>, int*>);
  STATIC_CHECK(
      std::is_same_v<sycl::backend_return_t<cuda_backend, sycl::local_accessor<int>>, int*>);
  sycl::buffer<int> data{2};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor elements{data, cgh};
    cgh.single_task([=] { get_native<cuda_backend>(elements)[1] = 6; });
  });
  if (is_real) CHECK(sycl::host_accessor{data}[1] == 6);
}

TEST_CASE_METHOD(with_driver, "A SYCL kernel is a function of its bundle's module",
                 "[clause:cuda-native-kernel]") {
  queue.single_task<class lent_kernel>([] {}).wait();
  const sycl::kernel_id id = sycl::get_kernel_id<lent_kernel>();
  const auto bundle = sycl::get_kernel_bundle<sycl::bundle_state::executable>(context, {id});
  CUmod_st* module = nullptr;
  REQUIRE(cu::FuncGetModule(&module, get_native<cuda_backend>(bundle.get_kernel(id))));
  CHECK(get_native<cuda_backend>(bundle) == std::vector{module});
}

TEST_CASE_METHOD(on_gpu, "make_context has the GPU of the native context",
                 "[clause:cuda-make-context]") {
  const sycl::device last = gpu.get_platform().get_devices().back();
  const auto handles = get_native<cuda_backend>(sycl::context{last});
  const sycl::context made = sycl::make_context<cuda_backend>(handles.at(0));
  CHECK(made.get_devices() == std::vector{last});
  CHECK(get_native<cuda_backend>(made) == handles);
}

TEST_CASE_METHOD(with_driver, "make_queue uses the program's stream, and leaves it alive",
                 "[clause:cuda-make-queue]") {
  CUstream_st* stream = nullptr;
  REQUIRE(cu::StreamCreate(&stream, 0U));
  int* const value = make<int>(1, sycl::usm::alloc::host);
  {
    sycl::queue made = sycl::make_queue<cuda_backend>(stream, context);
    CHECK(made.is_in_order());
    CHECK(made.get_device() == gpu);
    made.fill(value, 8, 1);
    REQUIRE(cu::StreamSynchronize(stream));
    CHECK(*value == 8);
    made.wait();
  }
  CUctx_st* owner = nullptr;
  CHECK(cu::StreamGetCtx(stream, &owner));
  cu::StreamDestroy(stream);
}

TEST_CASE_METHOD(with_driver, "make_event is complete once the program's event is",
                 "[clause:cuda-make-event]") {
  CUstream_st* stream = nullptr;
  CUevent_st* filled = nullptr;
  int* const value = make<int>(1);
  REQUIRE((cu::StreamCreate(&stream, cuda::stream_non_blocking) && cu::EventCreate(&filled, 0U) &&
           cu::MemsetD32Async(value, 5U, 1U, stream) && cu::EventRecord(filled, stream)));
  const sycl::event made = sycl::make_event<cuda_backend>(filled, context);
  CHECK(get_native<cuda_backend>(made) == filled);
  int seen = 0;
  queue.copy(value, &seen, 1, made).wait();
  CHECK(seen == 5);
}

TEST_CASE_METHOD(with_driver, "make_buffer reads the program's memory, and writes it back",
                 "[clause:cuda-make-buffer]") {
  void* block = nullptr;
  REQUIRE(cu::MemAlloc(&block, 512U));
  int* const values = static_cast<int*>(block);
  queue.fill(values, 1, 128).wait();
  {
    auto made = sycl::make_buffer<cuda_backend, int>(values + 2, context);
    REQUIRE(made.size() == 126);
    sycl::host_accessor{made}[1] += 2;
  }
  CHECK(read(values, 5) == std::vector{1, 1, 1, 3, 1});
  CHECK(cu::MemFree(block));
}

TEST_CASE_METHOD(with_driver, "make_kernel runs exactly its range, with the arguments of set_arg",
                 "[clause:cuda-make-kernel]") {
  const sycl::kernel kernel = adopted_kernel();
  constexpr std::size_t count = 3 * 101;
  int* const out = make<int>(count + 1);
  queue.fill(out, 0, count + 1);
  queue.submit([&](sycl::handler& cgh) {
    cgh.set_args(out, 100, sycl::local_accessor<char>{3, cgh}, sycl::local_accessor<int>{2, cgh});
    cgh.parallel_for(sycl::range<1>{count}, kernel);
  });
  queue.wait_and_throw();
  if (is_real) {
    CHECK(read(out + count - 1, 2) == std::vector{116, 0});
    return;
  }
  const stand_in::launch seen = controls()->launches.at(0);
  CHECK(seen.groups[0] * seen.group[0] == count);
  CHECK(seen.local_memory == 24);
  CHECK(seen.arguments ==
        std::vector<std::uint64_t>{reinterpret_cast<std::uintptr_t>(out), 100, 0, 16});
}

TEST_CASE_METHOD(with_driver, "A parameter with no argument of its size fails the command",
                 "[clause:cuda-kernel-arguments]") {
  const sycl::kernel kernel = adopted_kernel();
  int* const out = make<int>(1);
  const auto launch = [&](auto... arguments) {
    queue.submit([&](sycl::handler& cgh) {
      cgh.set_args(out, arguments...);
      cgh.single_task(kernel);
    });
    queue.wait_and_throw();
  };
  launch(1, 2);
  launch(1.0, 2, 3);
  REQUIRE(errors.messages().size() == 2);
  CHECK_THAT(errors.messages()[0], ContainsSubstring("parameter 3"));
  CHECK_THAT(errors.messages()[1], ContainsSubstring("parameter 1"));
}

TEST_CASE_METHOD(with_driver, "make_kernel_bundle takes a module as executable only",
                 "[clause:cuda-make-bundle]") {
  CUmod_st* const module = load();
  CHECK(get_native<cuda_backend>(
            sycl::make_kernel_bundle<cuda_backend, sycl::bundle_state::executable>(
                module, context)) == std::vector{module});
  CHECK_ERRC(invalid,
             sycl::make_kernel_bundle<cuda_backend, sycl::bundle_state::object>(module, context));
}

TEST_CASE_METHOD(with_driver, "A handle that is null or foreign is refused",
                 "[clause:cuda-bad-handle]") {
  CHECK_ERRC(invalid, sycl::make_context<cuda_backend>(nullptr));
  CHECK_ERRC(invalid, sycl::make_queue<cuda_backend>(nullptr, context));
  CHECK_ERRC(invalid, sycl::make_event<cuda_backend>(nullptr, context));
  CHECK_ERRC(invalid, sycl::make_kernel<cuda_backend>(nullptr, context));
  int plain = 0;
  CHECK_ERRC(invalid, sycl::make_buffer<cuda_backend, int>(&plain, context));
  if (is_real) return;
  const sycl::queue other{gpu.get_platform().get_devices()[1]};
  CHECK_ERRC(invalid, sycl::make_queue<cuda_backend>(get_native<cuda_backend>(other), context));
}
