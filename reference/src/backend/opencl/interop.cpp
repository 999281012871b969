// The members of `context` that share objects with the program.

#include "opencl/channel.hpp"
#include "opencl/context.hpp"
#include "opencl/kernel.hpp"
#include "opencl/program.hpp"

#include <algorithm>

namespace refsycl::backend::opencl {
namespace {

using sycl::errc;
using sycl::detail::clause;

/// An object of the interface that is nothing but a reference to one of OpenCL's.
template <class Base, class Handle>
class wrapper : public Base {
public:
  explicit wrapper(Handle object) : object_(std::move(object)) {}
  void* native() const override { return object_.get(); }
  void* export_native() const override { return object_.exported(); }

protected:
  Handle object_;
};

std::unique_ptr<program> wrap(program_handle code) {
  return std::make_unique<wrapper<program, program_handle>>(std::move(code));
}

/// The result of a link, which holds on to the programs that went into it.
class linked_program final : public wrapper<program, program_handle> {
public:
  linked_program(cl_context owner, std::span<const cl_program> objects, device_ids targets)
      : wrapper(link(owner, objects, targets)), parts_(objects.size()) {
    std::ranges::transform(objects, parts_.begin(), program_handle::share);
  }

private:
  std::vector<program_handle> parts_;
};

class foreign_memory final : public wrapper<interop_context::adopted_memory, buffer_handle> {
public:
  foreign_memory(buffer_handle memory, queue_handle queue)
      : wrapper(std::move(memory)), queue_(std::move(queue)),
        size_(query<std::size_t>(cl().GetMemObjectInfo, object_.get(), CL_MEM_SIZE)) {}

  std::size_t size() const override { return size_; }

  void read(std::span<std::byte> to) override {
    check(cl().EnqueueReadBuffer(queue_.get(), object_.get(), CL_TRUE, 0, to.size(), to.data(), 0,
                                 nullptr, nullptr),
          "clEnqueueReadBuffer");
  }

  void write(std::span<const std::byte> from) override {
    // A blocking write returns when `from` is free again, which may be before the data arrive.
    event{enqueue("clEnqueueWriteBuffer", cl().EnqueueWriteBuffer, queue_.get(), object_.get(),
                  CL_FALSE, 0, from.size(), from.data(), 0, nullptr)}
        .wait();
  }

private:
  queue_handle queue_;
  std::size_t size_;
};

/// Takes a reference to the program's object, which must belong to `owner`.
/// @clause{opencl-create-bundle-refused} @clause{opencl-make-retains}
template <class Handle, class Function>
Handle share(foreign theirs, cl_context owner, Function get_info, cl_uint context_query) {
  auto object = Handle::share(static_cast<decltype(Handle{}.get())>(theirs.handle));
  if (query<cl_context>(get_info, object.get(), context_query) != owner)
    raise(errc::invalid, clause{"interop-foreign-context"},
          "the OpenCL object belongs to another context than the SYCL context");
  return object;
}

std::vector<cl_device_id> ids_of(std::span<backend::device* const> targets) {
  std::vector<cl_device_id> ids(targets.size());
  std::ranges::transform(targets, ids.begin(), [](backend::device* target) {
    return static_cast<device*>(target)->id();
  });
  return ids;
}

} // namespace

// @clause{opencl-make-queue}
context::adopted_channel context::adopt_channel(foreign theirs, backend::device* /*target*/) {
  auto queue =
      share<queue_handle>(theirs, context_.get(), cl().GetCommandQueueInfo, CL_QUEUE_CONTEXT);
  auto* const id = query<cl_device_id>(cl().GetCommandQueueInfo, queue.get(), CL_QUEUE_DEVICE);
  const auto target = std::ranges::find(devices_, id, &device::id);
  if (target == devices_.end())
    raise(errc::invalid, clause{"interop-unknown-device"},
          "the OpenCL queue's device is not one of the SYCL context's");

  const auto options = query<cl_command_queue_properties>(cl().GetCommandQueueInfo, queue.get(),
                                                          CL_QUEUE_PROPERTIES);
  // @clause{opencl-make-queue-properties}
  const bool in_order = (options & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  // @clause{opencl-make-queue-properties}
  const bool profiling = (options & CL_QUEUE_PROFILING_ENABLE) != 0;
  // @clause{opencl-make-queue-properties}
  return {std::make_unique<channel>(std::move(queue), *memory_, copier_of(**target),
                                    profiling ? clock_of(id) : nullptr, in_order),
          *target, in_order, profiling};
}

event_ptr context::adopt_event(foreign theirs) {
  // Core waits for it on the host, so it may be of any context.
  return std::make_shared<event>(event_handle::share(static_cast<cl_event>(theirs.handle)));
}

std::unique_ptr<context::adopted_memory> context::adopt_memory(foreign theirs) {
  auto object = share<buffer_handle>(theirs, context_.get(), cl().GetMemObjectInfo, CL_MEM_CONTEXT);
  if (query<cl_mem_object_type>(cl().GetMemObjectInfo, object.get(), CL_MEM_TYPE) !=
      CL_MEM_OBJECT_BUFFER)
    fail(CL_INVALID_MEM_OBJECT, "making a buffer from an image or a pipe");
  if ((query<cl_mem_flags>(cl().GetMemObjectInfo, object.get(), CL_MEM_FLAGS) &
       (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY)) != 0)
    fail(CL_INVALID_MEM_OBJECT, "making a buffer from memory that the host cannot read and write");
  return std::make_unique<foreign_memory>(
      std::move(object), create<queue_handle>("clCreateCommandQueue", cl().CreateCommandQueue,
                                              context_.get(), devices_.front()->id(), 0));
}

// @clause{opencl-make-kernel}
context::adopted_kernel context::adopt_kernel(foreign theirs, backend::device& target) {
  auto object = share<kernel_handle>(theirs, context_.get(), cl().GetKernelInfo, CL_KERNEL_CONTEXT);
  const auto arguments = query<cl_uint>(cl().GetKernelInfo, object.get(), CL_KERNEL_NUM_ARGS);
  auto name = query<std::string>(cl().GetKernelInfo, object.get(), CL_KERNEL_FUNCTION_NAME);
  return {std::make_unique<foreign_kernel>(std::move(object), context_.get(), *memory_,
                                           static_cast<device&>(target)),
          arguments, std::move(name)};
}

// @clause{opencl-make-bundle} @clause{opencl-bundle-programs}
std::unique_ptr<program> context::adopt_program(foreign theirs, program_state state,
                                                std::span<backend::device* const> targets) {
  auto code =
      share<program_handle>(theirs, context_.get(), cl().GetProgramInfo, CL_PROGRAM_CONTEXT);
  auto* const object = code.get();
  const auto ids = ids_of(targets);
  program_state reached = program_state::input;
  for (auto* const id : ids) reached = std::max(reached, state_of(object, id));
  if (reached > state)
    raise(errc::invalid, clause{"opencl-bundle-past-state"},
          "the OpenCL program is already past the state of the kernel bundle");

  // @clause{opencl-c-versions}
  if (reached == state) return wrap(std::move(code));
  if (reached == program_state::object)
    return std::make_unique<linked_program>(context_.get(), std::span{&object, 1}, ids);
  translate_input(object, state, ids);
  return wrap(std::move(code));
}

// @clause{opencl-bundle-translate}
std::unique_ptr<program> context::translate(std::span<program* const> sources, program_state to,
                                            std::span<backend::device* const> targets) {
  std::vector<cl_program> objects(sources.size());
  std::ranges::transform(sources, objects.begin(),
                         [](program* source) { return static_cast<cl_program>(source->native()); });
  const auto ids = ids_of(targets);
  if (state_of(objects.front(), ids.front()) == program_state::object)
    return std::make_unique<linked_program>(context_.get(), objects, ids);
  // @clause{opencl-bundle-programs}
  auto copy = copy_input(context_.get(), objects.front());
  translate_input(copy.get(), to, ids);
  return wrap(std::move(copy));
}

std::unique_ptr<program> context::program_of(backend::kernel& member) {
  auto* const code = query<cl_program>(cl().GetKernelInfo, static_cast<cl_kernel>(member.native()),
                                       CL_KERNEL_PROGRAM);
  // Intel's CPU driver withdraws a program's handle with its last release, kernels or not.
  return wrap(program_handle{cl().RetainProgram(code) == CL_SUCCESS ? code : nullptr});
}

std::unique_ptr<object> context::view(void* memory, std::size_t bytes,
                                      std::shared_ptr<const void> owner) {
  return std::make_unique<wrapper<object, buffer_handle>>(
      memory_->view(context_.get(), memory, bytes, std::move(owner)));
}

} // namespace refsycl::backend::opencl
