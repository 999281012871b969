#include "native.hpp"
#include "support/child.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_capture.hpp>

#include <algorithm>
#include <cstdlib>

using native::ok;
using sycl::ext::refsycl::level_zero::ownership;
using words = std::vector<unsigned>;

namespace {

constexpr auto level_zero = sycl::backend::ext_oneapi_level_zero;

template <class Class, class Input, class Return = Input>
constexpr bool maps = std::is_same_v<sycl::backend_input_t<level_zero, Class>, Input> &&
                      std::is_same_v<sycl::backend_return_t<level_zero, Class>, Return>;

class relay;

struct on_queue {
  sycl::queue queue{sycl::property::queue::in_order{}};
  sycl::context context = queue.get_context();
  sycl::device device = queue.get_device();
  native::maker make{sycl::get_native<level_zero>(context), sycl::get_native<level_zero>(device)};

  ze_memory_type_t type_of(const void* address) const {
    auto found = native::blank<ze_memory_allocation_properties_t>(
        ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES);
    ok(zeMemGetAllocProperties(make.context, address, &found, nullptr));
    return found.type;
  }

  template <class Descriptor>
  auto about() const {
    return device.get_info<Descriptor>();
  }

  /// What the driver says of the device.
  template <class Structure, class Function>
  Structure said(Function get, ze_structure_type_t type) const {
    auto answer = native::blank<Structure>(type);
    ok(get(make.device, &answer));
    return answer;
  }

  ze_device_properties_t general() const {
    return said<ze_device_properties_t>(zeDeviceGetProperties, ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES);
  }

  words read(const void* address, std::size_t count) {
    words values(count);
    queue.memcpy(values.data(), address, count * sizeof(unsigned)).wait();
    return values;
  }

  void fill_and_wait(ze_command_list_handle_t list, void* to, unsigned value,
                     std::size_t count) const {
    auto* const done = make.event();
    ok(native::fill(list, static_cast<unsigned*>(to), value, count, done));
    ok(zeEventHostSynchronize(done, native::forever));
  }
};

/// Runs the present test again in a process that has not used SYCL yet, and is true only there.
bool is_in_new_process(const std::string& setting) {
  if (std::getenv("TEST_IS_IN_NEW_PROCESS") != nullptr) return true;
  const auto child = support::run_child(Catch::getResultCapture().getCurrentTestName(),
                                        {"TEST_IS_IN_NEW_PROCESS=1", setting});
  INFO(child.output);
  CHECK(child.succeeded());
  return false;
}

template <class Structure>
Structure* as(ze_base_properties_t* answer, ze_structure_type_t type) {
  return answer->stype == type ? reinterpret_cast<Structure*>(answer) : nullptr;
}

enum unusual { integrated_gpu, bare_accelerator, without_spirv, few_arguments, unusual_count };

std::vector<ze_device_handle_t> unusual_handles;

void make_unusual(ze_device_handle_t device, ze_base_properties_t* answer) {
  const auto which = std::ranges::find(unusual_handles, device) - unusual_handles.begin();
  const bool is_gpu = which == integrated_gpu;
  if (auto* out = as<ze_device_properties_t>(answer, ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2)) {
    out->type = is_gpu ? ZE_DEVICE_TYPE_GPU : ZE_DEVICE_TYPE_FPGA;
    out->vendorId = is_gpu ? 0x8086 : 0x1234;
    out->flags = is_gpu ? ZE_DEVICE_PROPERTY_FLAG_INTEGRATED : ZE_DEVICE_PROPERTY_FLAG_ECC;
  }
  if (auto* out =
          as<ze_device_compute_properties_t>(answer, ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES)) {
    out->maxTotalGroupSize = 256;
    out->numSubGroupSizes = is_gpu ? 2 : 0;
    out->subGroupSizes[0] = 16;
    out->subGroupSizes[1] = 8;
  }
  if (auto* out =
          as<ze_device_module_properties_t>(answer, ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES)) {
    out->flags = is_gpu ? ZE_DEVICE_MODULE_FLAG_FP16 : ZE_DEVICE_MODULE_FLAG_FP64;
    out->fp16flags = ZE_DEVICE_FP_FLAG_FMA;
    out->fp32flags = ZE_DEVICE_FP_FLAG_INF_NAN | ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST;
    out->fp64flags = ZE_DEVICE_FP_FLAG_SOFT_FLOAT - 1; // Every flag but that one.
    if (which == without_spirv) out->spirvVersionSupported = 0;
    out->maxArgumentsSize = which == few_arguments ? 1023 : 1024;
  }
  if (auto* out =
          as<ze_device_cache_properties_t>(answer, ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES))
    out->cacheSize = is_gpu ? 4096 : 0;
  if (auto* out = as<ze_device_memory_access_properties_t>(
          answer, ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES))
    out->sharedSystemAllocCapabilities = is_gpu ? ZE_MEMORY_ACCESS_CAP_FLAG_RW : 0;
}

/// The two unusual devices that can run kernels, in a new process, and none in this one.
std::vector<sycl::device> unusual_devices() {
  if (!is_in_new_process("REFSYCL_ZE_DEVICES=" + std::to_string(unusual_count))) return {};
  unusual_handles = native::devices();
  native::control().amend_descriptions(make_unusual);
  auto listed = sycl::device::get_devices();
  REQUIRE(listed.size() == 2);
  return listed;
}

} // namespace

TEST_CASE("The Level Zero back end has its macro and its native types",
          "[clause:level-zero-macro][clause:level-zero-native-types]") {
  using namespace sycl::ext::refsycl::level_zero;
  STATIC_CHECK(SYCL_EXT_REFSYCL_LEVEL_ZERO == 1);
  STATIC_CHECK(maps<sycl::platform, ze_driver_handle_t>);
  STATIC_CHECK(maps<sycl::device, ze_device_handle_t>);
  STATIC_CHECK(maps<sycl::context, context_input, ze_context_handle_t>);
  STATIC_CHECK(maps<sycl::queue, queue_input, ze_command_list_handle_t>);
  STATIC_CHECK(maps<sycl::event, ze_event_handle_t>);
  STATIC_CHECK(maps<sycl::buffer<int>, buffer_input, void*>);
  STATIC_CHECK(maps<sycl::kernel, ze_kernel_handle_t>);
  STATIC_CHECK(maps<sycl::kernel_bundle<sycl::bundle_state::executable>, ze_module_handle_t,
                    std::vector<ze_module_handle_t>>);
  CHECK(context_input{nullptr, {}}.owner == ownership::keep);
  CHECK(queue_input{nullptr, sycl::device{}}.owner == ownership::keep);
  CHECK(buffer_input{nullptr}.owner == ownership::keep);
}

TEST_CASE("Platforms are drivers, and devices make the round trip",
          "[clause:level-zero-native-platform]") {
  const auto platform = sycl::make_platform<level_zero>(native::driver());
  CHECK(sycl::get_native<level_zero>(platform) == native::driver());
  std::vector<ze_device_handle_t> handles;
  for (const auto& device : platform.get_devices()) {
    handles.push_back(sycl::get_native<level_zero>(device));
    CHECK(sycl::make_device<level_zero>(handles.back()) == device);
  }
  CHECK(handles == native::devices());
  CHECK(platform == sycl::device{}.get_platform());
  CHECK_ERRC(invalid, sycl::make_platform<level_zero>(nullptr));
}

TEST_CASE_METHOD(on_queue, "USM is memory of the native context, and the native list can fill it",
                 "[clause:level-zero-native-context][clause:level-zero-native-queue]") {
  for (const auto& [kind, type] : {std::pair{sycl::usm::alloc::host, ZE_MEMORY_TYPE_HOST},
                                   {sycl::usm::alloc::device, ZE_MEMORY_TYPE_DEVICE},
                                   {sycl::usm::alloc::shared, ZE_MEMORY_TYPE_SHARED}}) {
    auto* const memory = sycl::malloc<unsigned>(2, queue, kind);
    CHECK(type_of(memory) == type);
    fill_and_wait(sycl::get_native<level_zero>(queue), memory, 7, 2);
    CHECK(read(memory, 2) == words{7, 7});
    sycl::free(memory, queue);
  }

  // The driver lets no list reach the memory of another device.
  sycl::queue second{context, context.get_devices().at(1)};
  support::device_array<unsigned> far{second, 2};
  fill_and_wait(sycl::get_native<level_zero>(second), far.data(), 8, 2);
  CHECK(far.read() == words{8, 8});
}

TEST_CASE_METHOD(on_queue, "A native event is signalled when its command is complete",
                 "[clause:level-zero-native-event]") {
  auto* const word = make.host_memory(1);
  auto* gate = make.event();
  ok(zeCommandListAppendWaitOnEvents(sycl::get_native<level_zero>(queue), 1, &gate));
  const auto filled = queue.fill(word, 3U, 1);
  CHECK(zeEventQueryStatus(sycl::get_native<level_zero>(filled)) == ZE_RESULT_NOT_READY);
  ok(zeEventHostSignal(gate));
  ok(zeEventHostSynchronize(sycl::get_native<level_zero>(filled), native::forever));
  CHECK(*word == 3);

  const auto task = queue.submit([&](sycl::handler& cgh) {
    cgh.host_task([=] {
      support::let_others_run();
      *word = 4;
    });
  });
  CHECK(sycl::get_native<level_zero>(task) == nullptr);
  CHECK(*word == 4);
}

TEST_CASE_METHOD(on_queue, "The native memory of a buffer is up to date",
                 "[clause:level-zero-native-buffer]") {
  sycl::buffer<unsigned> buffer{2};
  CHECK(sycl::get_native<level_zero>(buffer) == nullptr);
  queue.submit([&](sycl::handler& cgh) { cgh.fill(sycl::accessor{buffer, cgh}, 1U); });
  sycl::host_accessor{buffer}[1] = 2;
  const void* const memory = sycl::get_native<level_zero>(buffer);
  CHECK(type_of(memory) == ZE_MEMORY_TYPE_DEVICE);
  CHECK(read(memory, 2) == words{1, 2});

  sycl::queue second{context, context.get_devices().at(1)};
  second.submit([&](sycl::handler& cgh) { cgh.fill(sycl::accessor{buffer, cgh}, 3U); });
  CHECK(sycl::get_native<level_zero>(buffer) == memory);
  CHECK(read(memory, 2) == words{3, 3});

  support::gate reader;
  reader.hold(second, buffer, sycl::read_only_host_task);
  CHECK(sycl::get_native<level_zero>(buffer) == memory);
  reader.open();

  sycl::buffer<unsigned> empty{0};
  queue.submit([&](sycl::handler& cgh) { cgh.fill(sycl::accessor{empty, cgh}, 1U); });
  CHECK(sycl::get_native<level_zero>(empty) == nullptr);
}

TEST_CASE_METHOD(on_queue, "Memory of Level Zero is never given as a cl_mem",
                 "[clause:opencl-native-buffer]") {
  auto* const memory = make.host_memory(1);
  auto buffer = sycl::make_buffer<level_zero, unsigned>({memory}, context);
  queue.submit([&](sycl::handler& cgh) { cgh.fill(sycl::accessor{buffer, cgh}, 1U); });
  support::gate reader;
  reader.hold(queue, buffer, sycl::read_only_host_task);
  CHECK(sycl::get_native<sycl::backend::opencl>(buffer).empty());
  CHECK(sycl::get_native<level_zero>(buffer) == memory);
}

TEST_CASE_METHOD(on_queue, "A host task writes a buffer with native commands",
                 "[clause:level-zero-host-task-memory]") {
  words values{1, 2, 3};
  {
    sycl::buffer buffer{values};
    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor tail{buffer, cgh, sycl::range{1}, sycl::id{2}};
      cgh.host_task([tail, this](const sycl::interop_handle& handle) {
        fill_and_wait(handle.get_native_queue<level_zero>(),
                      handle.get_native_mem<level_zero>(tail), 9, 2);
      });
    });
  }
  CHECK(values == words{9, 9, 3});
}

TEST_CASE_METHOD(on_queue, "Handles that cannot be adopted are refused",
                 "[clause:level-zero-null-handle][clause:level-zero-context-devices]") {
  CHECK_ERRC(invalid, sycl::make_context<level_zero>({nullptr, {device}}));
  CHECK_ERRC(invalid, sycl::make_queue<level_zero>({nullptr, device}, context));
  CHECK_ERRC(invalid, sycl::make_event<level_zero>(nullptr, context));
  CHECK_ERRC(invalid, sycl::make_buffer<level_zero, int>({nullptr}, context));
  CHECK_ERRC(invalid, sycl::make_context<level_zero>({make.context, {}}));
  CHECK_NOTHROW(sycl::make_context<level_zero>({make.context, {device}}));

  auto* const refused = native::new_context();
  CHECK_ERRC(invalid, sycl::make_context<level_zero>({refused, {}, ownership::transfer}));
  CHECK(zeContextDestroy(refused) == ZE_RESULT_SUCCESS); // It is still the program's.
}

TEST_CASE_METHOD(on_queue, "A list or memory from outside the context is refused",
                 "[clause:level-zero-queue-device][clause:level-zero-buffer-foreign]") {
  const auto devices = context.get_devices();
  REQUIRE(devices.size() == 2);
  auto* const refused = make.immediate_list();
  CHECK_ERRC(invalid, sycl::make_queue<level_zero>({refused, devices[0], ownership::transfer},
                                                   sycl::context{devices[1]}));
  CHECK(zeCommandListDestroy(refused) == ZE_RESULT_SUCCESS); // It is still the program's.
  CHECK_ERRC(invalid,
             sycl::make_buffer<level_zero, int>({native::maker{}.host_memory(1)}, context));
  unsigned plain = 0;
  CHECK_ERRC(invalid, sycl::make_buffer<level_zero, unsigned>({&plain}, context));
  CHECK_NOTHROW(sycl::make_queue<level_zero>({make.immediate_list(), devices[0]}, context));
  CHECK_NOTHROW(sycl::make_buffer<level_zero, unsigned>({make.host_memory(1)}, context));
}

TEST_CASE_METHOD(on_queue, "A queue runs on the program's context and list",
                 "[clause:level-zero-make-context][clause:level-zero-make-queue]") {
  const native::maker own{native::new_context(), make.device};
  const auto adopted = sycl::make_context<level_zero>({own.context, {device}});
  CHECK(adopted.get_devices() == std::vector{device});
  CHECK(sycl::get_native<level_zero>(adopted) == own.context);
  const auto both = context.get_devices();
  CHECK(sycl::make_context<level_zero>({own.context, both}).get_devices() == both);
  CHECK(sycl::make_context<level_zero>({own.context, {both.at(1)}}).get_devices() ==
        std::vector{both[1]});
  const native::maker far{make.context, sycl::get_native<level_zero>(both[1])};
  CHECK(sycl::make_queue<level_zero>({far.immediate_list(), both[1]}, context).get_device() ==
        both[1]);

  auto* const list = own.immediate_list();
  const auto unordered = sycl::make_queue<level_zero>({list, device}, adopted);
  CHECK_FALSE(unordered.is_in_order());
  CHECK_FALSE(unordered.has_property<sycl::property::queue::enable_profiling>());
  auto on_list = sycl::make_queue<level_zero>({list, device, ownership::keep, true}, adopted);
  CHECK(on_list.is_in_order());
  CHECK(on_list.get_device() == device);
  CHECK_FALSE(on_list.has_property<sycl::property::queue::enable_profiling>());

  auto* gate = own.event();
  ok(zeCommandListAppendWaitOnEvents(list, 1, &gate));
  auto* const word = own.host_memory(1);
  auto filled = on_list.fill(word, 5U, 1);
  CHECK(support::stays_pending(filled));
  ok(zeEventHostSignal(gate));
  filled.wait();
  CHECK(*word == 5);
}

TEST_CASE("Each driver keeps its own devices and contexts",
          "[clause:level-zero-native-platform][clause:level-zero-make-context]") {
  if (!is_in_new_process("ONEAPI_DEVICE_SELECTOR=host:*;level_zero:*")) return;
  auto* const added = native::control().add_driver();
  const auto first = sycl::make_platform<level_zero>(native::driver());
  const auto second = sycl::make_platform<level_zero>(added);
  CHECK(sycl::get_native<level_zero>(first) == native::driver());
  CHECK(sycl::get_native<level_zero>(second) == added);
  const sycl::device near = first.get_devices().at(0), far = second.get_devices().at(0);
  CHECK(sycl::make_device<level_zero>(sycl::get_native<level_zero>(far)) == far);

  const auto description = native::blank<ze_context_desc_t>(ZE_STRUCTURE_TYPE_CONTEXT_DESC);
  ze_context_handle_t theirs = nullptr;
  ok(zeContextCreate(added, &description, &theirs));
  CHECK_ERRC(invalid, sycl::make_context<level_zero>({theirs, {far, near}}));
  CHECK_ERRC(backend_mismatch,
             sycl::make_context<level_zero>({theirs, {sycl::device::get_devices().at(0)}}));
  const auto before = native::control().live_objects();
  const auto made = sycl::make_context<level_zero>({theirs, {far}, ownership::transfer});
  CHECK(made.get_devices() == std::vector{far});
  CHECK(sycl::get_native<level_zero>(made) == theirs);
  CHECK(native::control().live_objects() >= before);
}

TEST_CASE_METHOD(on_queue, "A command waits for the program's event",
                 "[clause:level-zero-make-event]") {
  auto* const signal = make.event();
  auto* const word = make.host_memory(1);
  const auto adopted = sycl::make_event<level_zero>(signal, context);
  auto filled = queue.fill(word, 6U, 1, adopted);
  CHECK(support::stays_pending(filled));
  CHECK_FALSE(support::is_complete(adopted));
  ok(zeEventHostSignal(signal));
  filled.wait();
  CHECK(support::is_complete(adopted));
  CHECK(*word == 6);
}

TEST_CASE_METHOD(on_queue, "A buffer starts from the program's memory and writes back to it",
                 "[clause:level-zero-make-buffer]") {
  for (const sycl::device& holder : context.get_devices()) {
    queue = sycl::queue{context, holder};
    auto* const memory =
        native::maker{make.context, sycl::get_native<level_zero>(holder)}.device_memory(3);
    queue.copy(words{4, 5, 6}.data(), memory, 3).wait();
    {
      auto buffer = sycl::make_buffer<level_zero, unsigned>({memory + 1}, context);
      CHECK(support::contents(buffer) == words{5, 6});
      sycl::host_accessor{buffer}[1] = 2;
    }
    CHECK(read(memory, 3) == words{4, 5, 2});
  }
}

TEST_CASE_METHOD(on_queue, "SYCL destroys what is transferred to it, and nothing else",
                 "[clause:level-zero-ownership-keep][clause:level-zero-ownership-transfer]") {
  const auto left_after = [&](ownership owner) {
    const auto before = native::control().live_objects();
    {
      const native::maker own{native::new_context(), make.device};
      const auto adopted = sycl::make_context<level_zero>({own.context, {device}, owner});
      auto on_list = sycl::make_queue<level_zero>({own.immediate_list(), device, owner}, adopted);
      auto* const memory = own.device_memory(1);
      on_list.fill(memory, 0U, 1).wait();
      auto buffer = sycl::make_buffer<level_zero, unsigned>({memory, owner}, adopted);
      CHECK(support::contents(buffer) == words{0});
    }
    return native::settled_objects(owner == ownership::keep ? before + 3 : before) - before;
  };
  CHECK(left_after(ownership::keep) == 3);
  CHECK(left_after(ownership::transfer) == 0);

  // A context keeps the block through which it staged its first copy to the host.
  auto* const memory = make.device_memory(1);
  sycl::make_buffer<level_zero, unsigned>({memory, ownership::keep}, context).get_host_access();
  const auto before = native::control().live_objects();
  sycl::make_buffer<level_zero, unsigned>({memory, ownership::transfer}, context).get_host_access();
  CHECK(native::settled_objects(before - 1) == before - 1);
  CHECK(type_of(memory) == ZE_MEMORY_TYPE_UNKNOWN);
}

TEST_CASE_METHOD(on_queue, "A transferred context lasts as long as a queue that was made from it",
                 "[clause:level-zero-ownership-transfer]") {
  const auto before = native::control().live_objects();
  {
    sycl::queue last{
        sycl::make_context<level_zero>({native::new_context(), {device}, ownership::transfer}),
        device};
    CHECK(support::device_array<unsigned>{last, 1, 5U}.read() == words{5});
  }
  CHECK(native::settled_objects(before) == before);
}

TEST_CASE_METHOD(on_queue, "Events, modules and kernels stay the program's",
                 "[clause:level-zero-ownership-keep]") {
  auto* const signal = make.event();
  auto* const module = make.module();
  auto* const kernel = native::kernel_in(module, "add");
  ok(zeEventHostSignal(signal));
  sycl::make_event<level_zero>(signal, context).wait();
  sycl::make_kernel_bundle<level_zero, sycl::bundle_state::executable>(module, context);
  sycl::make_kernel<level_zero>(kernel, context);
  CHECK(zeKernelDestroy(kernel) == ZE_RESULT_SUCCESS);
  CHECK(zeModuleDestroy(module) == ZE_RESULT_SUCCESS);
  CHECK(zeEventDestroy(signal) == ZE_RESULT_SUCCESS);
}

TEST_CASE_METHOD(on_queue, "A kernel of the program's module runs with explicit arguments",
                 "[clause:level-zero-make-kernel][clause:level-zero-make-bundle]") {
  auto* const module = make.module();
  const auto bundle =
      sycl::make_kernel_bundle<level_zero, sycl::bundle_state::executable>(module, context);
  CHECK(sycl::get_native<level_zero>(bundle) == std::vector{module});
  CHECK_ERRC(invalid,
             sycl::make_kernel_bundle<level_zero, sycl::bundle_state::input>(module, context));
  CHECK_ERRC(invalid,
             sycl::make_kernel_bundle<level_zero, sycl::bundle_state::object>(module, context));

  const auto add = sycl::make_kernel<level_zero>(native::kernel_in(module, "add"), context);
  sycl::buffer<unsigned> buffer{8};
  auto* const usm = sycl::malloc_device<unsigned>(8, queue);
  queue.submit([&](sycl::handler& cgh) { cgh.fill(sycl::accessor{buffer, cgh}, 1U); });
  queue.fill(usm, 1U, 8);
  queue.submit([&](sycl::handler& cgh) {
    cgh.set_args(sycl::accessor{buffer, cgh}, 2U, sycl::local_accessor<unsigned>{1, cgh});
    cgh.parallel_for(sycl::range{7}, add);
  });
  queue.submit([&](sycl::handler& cgh) {
    cgh.set_args(usm, 4U, sycl::local_accessor<unsigned>{1, cgh});
    cgh.parallel_for(sycl::nd_range<1>{2, 1}, add);
  });
  CHECK(support::contents(buffer) == words{3, 3, 3, 3, 3, 3, 3, 1});
  CHECK(read(usm, 3) == words{5, 5, 1});
  sycl::free(usm, queue);
}

TEST_CASE_METHOD(on_queue, "A kernel of the program's module runs for no index of an empty range",
                 "[clause:kernel-object-launch]") {
  const support::error_log errors;
  sycl::queue logged{context, device, errors.handler()};
  const auto add = sycl::make_kernel<level_zero>(native::kernel_in(make.module(), "add"), context);
  support::device_array<unsigned> value{logged, 1, 1U};
  const auto launch = [&](auto range) {
    logged.submit([&](sycl::handler& cgh) {
      cgh.set_args(value.data(), 2U, sycl::local_accessor<unsigned>{1, cgh});
      cgh.parallel_for(range, add);
    });
  };
  launch(sycl::range{0});
  launch(sycl::nd_range<1>{0, 1});
  logged.wait_and_throw();
  CHECK(errors.messages().empty());
  CHECK(value.read() == words{1});
}

TEST_CASE_METHOD(on_queue, "A SYCL kernel is a native kernel with two arguments",
                 "[clause:level-zero-native-kernel]") {
  support::device_array<unsigned> out{queue, 1};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<unsigned> shared{2, cgh};
    cgh.parallel_for<relay>(sycl::nd_range<1>{2, 2},
                            [shared, to = out.data()](sycl::nd_item<1> item) {
                              if (item.get_local_id(0) == 1) shared[1] = 7;
                              sycl::group_barrier(item.get_group());
                              if (item.get_local_id(0) == 0) *to = shared[1];
                            });
  });
  CHECK(out.read() == words{7});
  const auto id = sycl::get_kernel_id<relay>();
  const auto kernel =
      sycl::get_kernel_bundle<sycl::bundle_state::executable>(context, {device}, {id})
          .get_kernel(id);
  auto found = native::blank<ze_kernel_properties_t>(ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES);
  ok(zeKernelGetProperties(sycl::get_native<level_zero>(kernel), &found));
  CHECK(found.numKernelArgs == 2);
}

TEST_CASE_METHOD(on_queue, "A vendor's id is the driver's", "[clause:device-vendor-id]") {
  CHECK(about<sycl::info::device::vendor_id>() == general().vendorId);
}

TEST_CASE_METHOD(on_queue, "A device is named and classed as by its driver",
                 "[clause:device-info-types][clause:aspect-device-type]") {
  namespace ask = sycl::info::device;
  const ze_device_properties_t theirs = general();
  CHECK(about<ask::name>() == theirs.name);
  CHECK(about<ask::vendor>() == (theirs.vendorId == 0x8086
                                     ? "Intel(R) Corporation"
                                     : "Vendor " + std::to_string(theirs.vendorId)));
  CHECK(about<ask::max_clock_frequency>() == theirs.coreClockRate);
  CHECK(about<ask::is_available>());
  for (const std::string& version :
       {about<ask::version>(), about<ask::driver_version>(), about<ask::backend_version>()})
    CHECK_FALSE(version.empty());
  CHECK(device.is_cpu() == (theirs.type == ZE_DEVICE_TYPE_CPU));
  CHECK(device.is_gpu() == (theirs.type == ZE_DEVICE_TYPE_GPU));
}

TEST_CASE_METHOD(on_queue, "A device has the work-groups and the memory of its driver",
                 "[clause:device-work-group-limits][clause:device-global-memory]"
                 "[clause:device-memory-limits]") {
  namespace ask = sycl::info::device;
  const ze_device_properties_t theirs = general();
  const auto compute = said<ze_device_compute_properties_t>(
      zeDeviceGetComputeProperties, ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES);
  CHECK(about<ask::max_compute_units>() ==
        theirs.numSlices * theirs.numSubslicesPerSlice * theirs.numEUsPerSubslice);
  CHECK(about<ask::max_work_group_size>() == compute.maxTotalGroupSize);
  CHECK(about<ask::max_work_item_sizes<3>>() ==
        sycl::range<3>(compute.maxGroupSizeZ, compute.maxGroupSizeY, compute.maxGroupSizeX));
  const std::vector<std::size_t> widths(compute.subGroupSizes,
                                        compute.subGroupSizes + compute.numSubGroupSizes);
  CHECK(about<ask::sub_group_sizes>() == widths);
  CHECK(about<ask::max_num_sub_groups>() == compute.maxTotalGroupSize / std::ranges::min(widths));
  CHECK(about<ask::local_mem_size>() == compute.maxSharedLocalMemory);
  CHECK((about<ask::local_mem_type>() == sycl::info::local_mem_type::global) == device.is_cpu());

  std::uint32_t one = 1;
  auto memory =
      native::blank<ze_device_memory_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES);
  ok(zeDeviceGetMemoryProperties(make.device, &one, &memory));
  auto cache =
      native::blank<ze_device_cache_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES);
  ok(zeDeviceGetCacheProperties(make.device, &one, &cache));
  CHECK(about<ask::global_mem_size>() == memory.totalSize);
  CHECK(about<ask::global_mem_cache_size>() == cache.cacheSize);
  const bool is_cached = cache.cacheSize != 0;
  CHECK((about<ask::global_mem_cache_type>() != sycl::info::global_mem_cache_type::none) ==
        is_cached);
  CHECK((about<ask::global_mem_cache_line_size>() != 0) == is_cached);
  CHECK(about<ask::max_mem_alloc_size>() == theirs.maxMemAllocSize);
  CHECK(about<ask::max_constant_args>() == about<ask::max_parameter_size>() / sizeof(void*));
  CHECK(about<ask::error_correction_support>() ==
        ((theirs.flags & ZE_DEVICE_PROPERTY_FLAG_ECC) != 0));
  CHECK(about<ask::host_unified_memory>() ==
        ((theirs.flags & ZE_DEVICE_PROPERTY_FLAG_INTEGRATED) != 0));
}

TEST_CASE_METHOD(on_queue, "A device has the types of its driver, each one to a vector",
                 "[clause:aspect-kernel-features][clause:device-vector-widths]"
                 "[clause:device-printf-buffer]") {
  namespace ask = sycl::info::device;
  const auto modules = said<ze_device_module_properties_t>(
      zeDeviceGetModuleProperties, ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES);
  const bool halves = (modules.flags & ZE_DEVICE_MODULE_FLAG_FP16) != 0;
  const bool doubles = (modules.flags & ZE_DEVICE_MODULE_FLAG_FP64) != 0;
  CHECK(device.has(sycl::aspect::fp16) == halves);
  CHECK(device.has(sycl::aspect::fp64) == doubles);
  CHECK(words{about<ask::native_vector_width_char>(), about<ask::native_vector_width_short>(),
              about<ask::native_vector_width_int>(), about<ask::native_vector_width_long>(),
              about<ask::native_vector_width_float>()} == words(5, 1));
  CHECK((about<ask::native_vector_width_half>() == 1) == halves);
  CHECK((about<ask::native_vector_width_double>() == 1) == doubles);
  CHECK(about<ask::half_fp_config>().empty() == (!halves || modules.fp16flags == 0));
  CHECK(about<ask::printf_buffer_size>() == modules.printfBufferSize);
}

TEST_CASE_METHOD(on_queue, "A device has the services and the kinds of memory of its driver",
                 "[clause:aspect-runtime-features][clause:aspect-usm]") {
  using enum sycl::aspect;
  for (const sycl::aspect aspect :
       {online_compiler, online_linker, queue_profiling, usm_device_allocations,
        usm_host_allocations, usm_atomic_host_allocations, usm_shared_allocations,
        usm_atomic_shared_allocations})
    CHECK(device.has(aspect));
  CHECK_FALSE(device.has(usm_system_allocations));
}

TEST_CASE("A GPU and an accelerator are described as by their driver",
          "[clause:device-info-types][clause:aspect-device-type][clause:device-extensions]") {
  namespace ask = sycl::info::device;
  const auto all = unusual_devices();
  if (all.empty()) return;
  CHECK(all[0].get_info<ask::vendor>().starts_with("Intel"));
  CHECK_FALSE(all[1].get_info<ask::vendor>().starts_with("Intel"));
  CHECK(all[0].get_info<ask::device_type>() == sycl::info::device_type::gpu);
  CHECK(all[1].get_info<ask::device_type>() == sycl::info::device_type::accelerator);
  for (const sycl::device& device : all) {
    CHECK(device.has(sycl::aspect::gpu) == (device == all[0]));
    CHECK(device.has(sycl::aspect::accelerator) == (device == all[1]));
    CHECK_FALSE(device.has(sycl::aspect::cpu));
    CHECK(device.has_extension("ZE_extension_subgroups"));
  }
}

TEST_CASE("Sub-groups and memory differ between devices as their driver says",
          "[clause:device-work-group-limits][clause:device-global-memory]"
          "[clause:device-memory-limits][clause:aspect-usm]") {
  namespace ask = sycl::info::device;
  const auto all = unusual_devices();
  if (all.empty()) return;
  CHECK(all[0].get_info<ask::sub_group_sizes>() == std::vector<std::size_t>{16, 8});
  CHECK(all[0].get_info<ask::max_num_sub_groups>() == 32);
  CHECK(all[1].get_info<ask::sub_group_sizes>() == std::vector<std::size_t>{1});
  CHECK(all[1].get_info<ask::max_num_sub_groups>() == 256);
  for (const sycl::device& device : all) {
    const bool is_gpu = device == all[0];
    CHECK(device.get_info<ask::local_mem_type>() == sycl::info::local_mem_type::local);
    CHECK((device.get_info<ask::global_mem_cache_type>() !=
           sycl::info::global_mem_cache_type::none) == is_gpu);
    CHECK(device.get_info<ask::host_unified_memory>() == is_gpu);
    CHECK(device.get_info<ask::error_correction_support>() != is_gpu);
    CHECK(device.has(sycl::aspect::usm_system_allocations) == is_gpu);
  }
}

TEST_CASE("A device describes only the floating-point types that it has",
          "[clause:device-absent-fp-types][clause:device-fp-config][clause:device-vector-widths]") {
  namespace ask = sycl::info::device;
  using enum sycl::info::fp_config;
  const auto all = unusual_devices();
  if (all.empty()) return;
  const auto widths = [](const sycl::device& device) {
    return words{device.get_info<ask::preferred_vector_width_half>(),
                 device.get_info<ask::native_vector_width_half>(),
                 device.get_info<ask::preferred_vector_width_double>(),
                 device.get_info<ask::native_vector_width_double>()};
  };
  CHECK(widths(all[0]) == words{1, 1, 0, 0});
  CHECK(widths(all[1]) == words{0, 0, 1, 1});
  CHECK(all[0].get_info<ask::half_fp_config>() == std::vector{fma});
  CHECK(all[0].get_info<ask::single_fp_config>() == std::vector{inf_nan, round_to_nearest});
  CHECK(all[0].get_info<ask::double_fp_config>().empty());
  CHECK(all[1].get_info<ask::half_fp_config>().empty());
  CHECK(all[1].get_info<ask::double_fp_config>() ==
        std::vector{denorm, inf_nan, round_to_nearest, round_to_zero, round_to_inf, fma});
}
