#include "stand_in.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <mutex>
#include <set>

struct CUctx_st {
  int gpu;
};

struct CUstream_st {
  CUctx_st* context;
  std::deque<std::function<void()>> pending{};
  std::size_t done = 0;

  std::size_t given() const { return done + pending.size(); }
  void advance_to(std::size_t position) {
    for (; done < position; ++done) {
      pending.front()();
      pending.pop_front();
    }
  }
};

struct CUevent_st {
  bool is_timed;
  CUstream_st* stream = nullptr;
  std::size_t position = 0;
  std::chrono::steady_clock::time_point time{};
};

struct CUfunc_st {
  CUmod_st* module;
  std::string name{};
  int largest_local_memory = 48 << 10;
  std::vector<std::size_t> parameter_sizes{};
};

struct CUmod_st {
  std::string image;
  CUfunc_st function{this};
};

namespace {

using namespace refsycl::backend::cuda;
using enum result;

struct allocation {
  std::size_t bytes;
  memory_type type;
  bool is_managed;
};

/// Streams, events and modules are never freed, so that pending work may refer to them.
struct machine {
  std::recursive_mutex mutex;
  stand_in::controls controls;
  std::array<CUctx_st, 3> contexts{{{0}, {1}, {2}}};
  std::deque<CUstream_st> streams;
  std::deque<CUevent_st> events;
  std::deque<CUmod_st> modules;
  std::map<const char*, allocation, std::greater<>> memory;
  std::size_t used = 0;
};

machine& all = *new machine;
thread_local context_handle current = nullptr;

auto find(const void* address) {
  const auto* const byte = static_cast<const char*>(address);
  const auto below = all.memory.lower_bound(byte);
  return below != all.memory.end() && byte < below->first + below->second.bytes ? below
                                                                                : all.memory.end();
}

memory_type type_of(const void* address) {
  const auto found = find(address);
  return found != all.memory.end() ? found->second.type : memory_type::pageable;
}

void wait_unasked(CUstream_st& stream) {
  if (!stream.pending.empty()) ++all.controls.hidden_waits;
  stream.advance_to(stream.given());
}

result allocate(void** address, const allocation& wanted) {
  if (current == nullptr) return invalid_context;
  if (wanted.type == memory_type::device && !wanted.is_managed) {
    if (wanted.bytes > stand_in::gpu_memory - all.used) return out_of_memory;
    all.used += wanted.bytes;
  }
  *address = std::aligned_alloc(256, (wanted.bytes + 255) / 256 * 256);
  all.memory[static_cast<char*>(*address)] = wanted;
  return success;
}

result enqueue(stream_handle stream, std::function<void()> work) {
  if (stream->context != current) return invalid_context;
  stream->pending.push_back(std::move(work));
  return success;
}

template <class Word>
result fill(void* to, std::size_t pitch, Word word, std::size_t count, stream_handle stream) {
  return enqueue(stream, [=] {
    for (std::size_t i = 0; i < count; ++i)
      std::memcpy(static_cast<char*>(to) + i * pitch, &word, sizeof word);
  });
}

template <class T>
result answer(T* out, std::type_identity_t<T> value) {
  *out = value;
  return success;
}

namespace model {

result Init(unsigned /*flags*/) { return success; }
result DriverGetVersion(int* version) { return answer(version, 12040); }
result GetErrorName(result error, const char** name) {
  return answer(name, error == illegal_address ? "CUDA_ERROR_ILLEGAL_ADDRESS" : "CUDA_ERROR_OTHER");
}
result DeviceGetCount(int* count) { return answer(count, 3); }
result DeviceGet(int* device, int index) { return answer(device, index); }
result DeviceGetName(char* name, int room, int device) {
  std::snprintf(name, room, "Stand-in GPU %d", device);
  return success;
}
result DeviceGetAttribute(int* value, device_attribute which, int device) {
  const std::map<int, int> values{{1, 1024},
                                  {2, 1024},
                                  {3, 1024},
                                  {4, 64},
                                  {5, 0x7fffffff},
                                  {6, 0xffff},
                                  {7, 0xffff},
                                  {9, 65536},
                                  {11, 1 << 20},
                                  {13, 1980000},
                                  {16, 132},
                                  {36, 2619000},
                                  {38, 50 << 20},
                                  {83, 1},
                                  {89, 1 - device},
                                  {75, device < 2 ? 9 : 6},
                                  {97, stand_in::local_memory}};
  const auto found = values.find(static_cast<int>(which));
  return answer(value, found != values.end() ? found->second : 0);
}
result DeviceTotalMem(std::size_t* bytes, int /*device*/) {
  return answer(bytes, stand_in::gpu_memory);
}
result DevicePrimaryCtxRetain(context_handle* context, int device) {
  return answer(context, &all.contexts.at(device));
}
result CtxGetCurrent(context_handle* context) { return answer(context, current); }
result CtxSetCurrent(context_handle context) { return answer(&current, context); }
result CtxGetDevice(int* device) {
  return current ? answer(device, current->gpu) : invalid_context;
}

result MemGetInfo(std::size_t* unused, std::size_t* total) {
  *total = stand_in::gpu_memory;
  return current ? answer(unused, *total - all.used) : invalid_context;
}
result MemAlloc(void** address, std::size_t bytes) {
  return allocate(address, {bytes, memory_type::device, false});
}
result MemAllocManaged(void** address, std::size_t bytes, unsigned /*flags*/) {
  return allocate(address, {bytes, memory_type::device, true});
}
result MemHostAlloc(void** address, std::size_t bytes, unsigned /*flags*/) {
  return allocate(address, {bytes, memory_type::pinned, false});
}
result MemFree(void* address) {
  std::ranges::for_each(all.streams, wait_unasked);
  const auto freed = all.memory.extract(static_cast<char*>(address));
  if (!freed) return invalid_value;
  if (freed.mapped().type == memory_type::device && !freed.mapped().is_managed)
    all.used -= freed.mapped().bytes;
  std::free(address);
  return success;
}
result MemFreeHost(void* address) { return MemFree(address); }
result MemGetAddressRange(void** base, std::size_t* bytes, const void* address) {
  const auto found = find(address);
  if (found == all.memory.end()) return invalid_value;
  *base = const_cast<char*>(found->first);
  return answer(bytes, found->second.bytes);
}
// NOLINTNEXTLINE(readability-non-const-parameter): the driver's signature
result PointerGetAttributes(unsigned /*one*/, pointer_attribute* which, void** answers,
                            const void* address) {
  const auto found = find(address);
  return answer(static_cast<unsigned*>(*answers),
                *which == pointer_attribute::memory_type
                    ? static_cast<unsigned>(type_of(address))
                    : static_cast<unsigned>(found != all.memory.end() && found->second.is_managed));
}
result MemPrefetchAsync(const void* /*address*/, std::size_t bytes, int gpu, stream_handle stream) {
  return enqueue(stream, [=] {
    all.controls.hints.push_back(std::to_string(bytes) + " bytes to " + std::to_string(gpu));
  });
}
result MemAdvise(const void* /*address*/, std::size_t /*bytes*/, int advice, int gpu) {
  all.controls.hints.push_back("advice " + std::to_string(advice) + " for " + std::to_string(gpu));
  return success;
}
result MemcpyAsync(void* to, const void* from, std::size_t bytes, stream_handle stream) {
  const std::multiset types{type_of(to), type_of(from)};
  const bool is_in_call =
      types.contains(memory_type::pageable) || !types.contains(memory_type::device);
  if (is_in_call) wait_unasked(*stream);
  const result status = enqueue(stream, [=] { std::memcpy(to, from, bytes); });
  if (is_in_call) stream->advance_to(stream->given());
  return status;
}
result Memcpy2DAsync(const rectangle_copy* copy, stream_handle stream) {
  if (std::max(copy->from.pitch, copy->to.pitch) > 1 << 20) return invalid_value;
  return enqueue(stream, [work = *copy] {
    for (std::size_t row = 0; row < work.rows; ++row)
      std::memcpy(static_cast<char*>(const_cast<void*>(work.to.address)) + row * work.to.pitch,
                  static_cast<const char*>(work.from.address) + row * work.from.pitch,
                  work.row_bytes);
  });
}
result MemsetD8Async(void* to, std::uint8_t word, std::size_t count, stream_handle stream) {
  return fill(to, 1, word, count, stream);
}
result MemsetD16Async(void* to, std::uint16_t word, std::size_t count, stream_handle stream) {
  return fill(to, 2, word, count, stream);
}
result MemsetD32Async(void* to, std::uint32_t word, std::size_t count, stream_handle stream) {
  return fill(to, 4, word, count, stream);
}
result MemsetD2D32Async(void* to, std::size_t pitch, std::uint32_t word, std::size_t width,
                        std::size_t rows, stream_handle stream) {
  return width == 1 ? fill(to, pitch, word, rows, stream) : not_supported;
}

result StreamCreate(stream_handle* stream, unsigned /*flags*/) {
  return current ? answer(stream, &all.streams.emplace_back(current)) : invalid_context;
}
result StreamDestroy(stream_handle stream) { return answer(&stream->context, nullptr); }
result StreamGetCtx(stream_handle stream, context_handle* context) {
  return stream->context ? answer(context, stream->context) : invalid_handle;
}
result StreamQuery(stream_handle stream) { return stream->pending.empty() ? success : not_ready; }
result StreamSynchronize(stream_handle stream) {
  stream->advance_to(stream->given());
  return success;
}
result EventSynchronize(event_handle event) {
  if (event->stream) event->stream->advance_to(event->position);
  return success;
}
result StreamWaitEvent(stream_handle stream, event_handle event, unsigned /*flags*/) {
  return enqueue(stream, [recorded = *event]() mutable { EventSynchronize(&recorded); });
}
result LaunchHostFunc(stream_handle stream, void (*function)(void*), void* argument) {
  return enqueue(stream, [=] { function(argument); });
}
result EventCreate(event_handle* event, unsigned flags) {
  return answer(event, &all.events.emplace_back(flags != event_without_timing));
}
result EventDestroy(event_handle /*event*/) { return success; }
result EventRecord(event_handle event, stream_handle stream) {
  event->stream = stream;
  event->position = stream->given() + 1;
  return enqueue(stream, [=] { event->time = std::chrono::steady_clock::now(); });
}
result EventQuery(event_handle event) {
  return !event->stream || event->stream->done >= event->position ? success : not_ready;
}
result EventElapsedTime(float* milliseconds, event_handle start, event_handle end) {
  if (!start->is_timed || !end->is_timed) return invalid_handle;
  return answer(milliseconds,
                std::chrono::duration<float, std::milli>{end->time - start->time}.count());
}

// NOLINTNEXTLINE(readability-non-const-parameter): the driver's signature
result ModuleLoadDataEx(module_handle* module, const void* image, unsigned count,
                        jit_option* options, void** values) {
  const std::string text = static_cast<const char*>(image);
  if (all.controls.threads_that_fit == 0 || text.find(".ptr .shared") != std::string::npos) {
    if (count != 0 && *options == jit_option::error_log)
      std::snprintf(static_cast<char*>(*values), 64, "the stand-in's log");
    return invalid_ptx;
  }
  return current ? answer(module, &all.modules.emplace_back(text)) : invalid_context;
}
result ModuleUnload(module_handle /*module*/) {
  std::ranges::for_each(all.streams, wait_unasked);
  return success;
}
result ModuleGetFunction(function_handle* function, module_handle module, const char* name) {
  module->function.name = name;
  module->function.parameter_sizes.clear();
  for (std::size_t at = 0; (at = module->image.find(".param .u", at + 1)) != std::string::npos;)
    module->function.parameter_sizes.push_back(std::stoul(module->image.substr(at + 9, 2)) / 8);
  return answer(function, &module->function);
}
result FuncGetAttribute(int* value, function_attribute which, function_handle function) {
  if (which == function_attribute::private_memory)
    return answer(value, all.controls.private_memory);
  if (which != function_attribute::max_threads) return answer(value, 0);
  const bool is_bounded = function->module->image.find(".maxntid") != std::string::npos;
  return answer(value, is_bounded ? 1024 : all.controls.threads_that_fit);
}
result FuncSetAttribute(function_handle function, function_attribute /*which*/, int value) {
  return answer(&function->largest_local_memory, value);
}
result FuncGetModule(module_handle* module, function_handle function) {
  return answer(module, function->module);
}
result FuncGetName(const char** name, function_handle function) {
  return answer(name, function->name.c_str());
}
result FuncGetParamInfo(function_handle function, std::size_t index, std::size_t* offset,
                        std::size_t* size) {
  *offset = 8 * index;
  const auto& sizes = function->parameter_sizes;
  return index < sizes.size() ? answer(size, sizes[index]) : invalid_value;
}
result LaunchKernel(function_handle function, unsigned gx, unsigned gy, unsigned gz, unsigned x,
                    unsigned y, unsigned z, unsigned local, stream_handle stream, void** arguments,
                    void** /*extra*/) {
  int most = 0;
  FuncGetAttribute(&most, function_attribute::max_threads, function);
  if (x * y * z > static_cast<unsigned>(most)) return launch_out_of_resources;
  if (local > static_cast<unsigned>(function->largest_local_memory)) return invalid_value;
  stand_in::launch seen{
      function->module->image, stream->context->gpu, {gx, gy, gz}, {x, y, z}, local, {}};
  for (const std::size_t size : function->parameter_sizes)
    std::memcpy(&seen.arguments.emplace_back(), *arguments++, size);
  return enqueue(stream, [seen] { all.controls.launches.push_back(seen); });
}

} // namespace model

/// Adds to a function of the model the counting, and the failures that a test asks for.
template <auto Model, const char* Name, class... Parameters>
result guarded(Parameters... arguments) {
  const std::scoped_lock lock{all.mutex};
  ++all.controls.calls[Name];
  if (const auto failure = all.controls.failures.extract(Name)) return failure.mapped();
  const std::string_view name = Name;
  if (all.controls.sticky_error != success && !name.starts_with("Ctx") && name != "GetErrorName")
    return all.controls.sticky_error;
  return Model(arguments...);
}

} // namespace

// The loader asks each symbol's resolver for its address, which spares naming its parameters.
#define EXPORT(NAME, SUFFIX, ...)                                                                  \
  constexpr char name_of_##NAME[] = #NAME;                                                         \
  extern "C" auto* resolve_##NAME() { return &guarded<model::NAME, name_of_##NAME, __VA_ARGS__>; } \
  extern "C" [[gnu::ifunc("resolve_" #NAME)]] result cu##NAME##SUFFIX(__VA_ARGS__);
REFSYCL_CUDA_FUNCTIONS(EXPORT)
REFSYCL_CUDA_NEWER_FUNCTIONS(EXPORT)

void stand_in_lock(stand_in::locked_controls* result) {
  *result = {std::unique_lock{all.mutex}, &all.controls};
}
