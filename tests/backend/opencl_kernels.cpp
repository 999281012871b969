#include "backend/opencl_objects.hpp"
#include "support/child.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

using namespace cl_test;
using sycl::bundle_state;
using sycl::opencl::create_bundle, sycl::opencl::get_reference_count;

namespace {

constexpr const char* source = R"(
  typedef struct { int scale; char shift; } options;
  kernel void combine(global int* out, global const int* first, global const int* second,
                      global const int* third, global int* absent, options how) {
    size_t i = get_global_id(0);
    out[i] = (first[i] + second[i] + third[i]) * how.scale + how.shift + (absent ? 1000 : 0);
  }
  kernel void look_up(global int* out, constant int* table) { *out = table[1]; }
  kernel void add(global int* out, int amount) { atomic_add(out, amount); }
  kernel void reverse(global int* data, local int* first, local int* second) {
    size_t i = get_local_id(0), mirror = get_local_size(0) - 1 - i;
    first[i] = data[get_global_id(0)];
    second[i] = 100;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = first[mirror] + second[mirror];
  }
  __attribute__((reqd_work_group_size(2, 1, 1))) kernel void in_pairs(global int* out) {
    out[get_global_id(0)] += get_local_size(0);
  }
  kernel void sizes(global int* out) {
    for (int axis = 0; axis < 3; ++axis) out[axis] = get_global_size(axis);
  }
  kernel void places(global int* out) {
    size_t x = get_global_id(0), y = get_global_id(1);
    out[y * get_global_size(0) + x] = 100 * get_group_id(0) + 10 * get_local_size(0) + y;
  })";

constexpr const char* caller =
    "int answer(void); kernel void ask(global int* out) { *out = answer(); }";
constexpr const char* callee = "int answer(void) { return 42; }";
constexpr const char* whole = "kernel void ask(global int* out) { *out = 7; }";
constexpr const char* broken = "kernel void f() { no_such_name = 1; }";

struct kernels : fixture {
  static owned<cl_kernel> kernel_of(cl_program program, const char* name) {
    return own(clCreateKernel(program, name, nullptr));
  }

  owned<cl_kernel> new_kernel(const char* name) const {
    const auto program = new_program(source);
    REQUIRE(clBuildProgram(program.get(), 0, nullptr, "", nullptr, nullptr) == CL_SUCCESS);
    return kernel_of(program.get(), name);
  }

  sycl::kernel make(const char* name) const {
    return sycl::make_kernel<opencl>(new_kernel(name).get(), context);
  }

  template <bundle_state State>
  sycl::kernel_bundle<State> bundle(const owned<cl_program>& program) const {
    return sycl::make_kernel_bundle<opencl, State>(program.get(), context);
  }

  cl_program_binary_type type_of(const owned<cl_program>& program) const {
    return info<cl_program_binary_type>(clGetProgramBuildInfo, program.get(), device_id.get(),
                                        CL_PROGRAM_BINARY_TYPE);
  }

  /// What the kernel `ask` of a bundle with one program computes.
  int ask(const sycl::kernel_bundle<bundle_state::executable>& linked) {
    const auto programs = native(linked);
    REQUIRE(programs.size() == 1);
    const auto kernel =
        sycl::make_kernel<opencl>(kernel_of(programs[0].get(), "ask").get(), context);
    support::device_array<int> result{queue, 1};
    queue.submit([&](sycl::handler& cgh) {
      cgh.set_arg(0, result.data());
      cgh.single_task(kernel);
    });
    return result.read()[0];
  }
};

template <class Function>
sycl::exception error_of(Function function) {
  try {
    function();
  } catch (const sycl::exception& error) {
    return error;
  }
  return sycl::exception{sycl::errc::success};
}

class in_a_bundle;
template <int Words>
class hoarding;

/// A kernel with that many words of private memory, of which it reads the one that `at` names.
template <int Words>
void hoard(sycl::queue& queue, int* at, std::size_t group) {
  queue
      .parallel_for<hoarding<Words>>(sycl::nd_range<1>{group, group},
                                     [=](sycl::nd_item<1> item) {
                                       volatile int own[Words];
                                       own[*at] = 1;
                                       sycl::group_barrier(item.get_group());
                                       if (own[*at] != 1) at[1] = 1;
                                     })
      .wait();
}

/// A kernel whose work-groups are limited by the stacks of PoCL's threads.
struct short_of_stack : fixture {
  static constexpr int words = 16'384;

  short_of_stack() {
    if (queue.get_device().get_platform().get_info<sycl::info::platform::name>() !=
        "Portable Computing Language")
      SKIP("the driver is not PoCL");
    limit = sycl::get_kernel_bundle<hoarding<words>, bundle_state::executable>(context)
                .get_kernel<hoarding<words>>()
                .get_info<sycl::info::kernel_device_specific::work_group_size>(queue.get_device());
    if (limit >= device_limit) SKIP("the stacks hold any work-group");
  }

  sycl::exception error_with(std::size_t group) {
    return error_of([&] { hoard<words>(queue, state.data(), group); });
  }

  support::device_array<int> state{queue, 2, 0};
  std::size_t limit = 0;
  std::size_t device_limit = queue.get_device().get_info<sycl::info::device::max_work_group_size>();
};

} // namespace

TEST_CASE_METHOD(kernels, "each kind of argument reaches a kernel in OpenCL C",
                 "[clause:opencl-set-arg]") {
  std::vector<int> ones{1, 2, 3};
  sycl::buffer first{ones};
  sycl::buffer<int> out{3};
  support::device_array<int> second{queue, {0, 10, 20, 30}};
  const auto third = new_memory({100, 200, 300});
  struct {
    int scale;
    char shift;
  } how{2, 1};

  queue.submit([&](sycl::handler& cgh) {
    cgh.set_args(sycl::accessor{out, cgh}, sycl::accessor{first, cgh, sycl::read_only},
                 second.data() + 1, third.get(), nullptr, how);
    how.scale = 0;
    cgh.parallel_for(sycl::range{3}, make("combine"));
  });
  CHECK(support::contents(out) == std::vector{223, 445, 667});
}

TEST_CASE_METHOD(kernels, "each local accessor is an argument with memory of its own",
                 "[clause:opencl-set-arg]") {
  using deprecated_local =
      sycl::accessor<int, 1, sycl::access_mode::read_write, sycl::target::local>;
  constexpr int count = 128; // More than a driver's padding would hold.
  support::device_array<int> values{queue, support::sequence(count)};
  queue.submit([&](sycl::handler& cgh) {
    cgh.set_args(values.data(), sycl::local_accessor<int>{count, cgh},
                 deprecated_local{sycl::range<1>{count}, cgh});
    cgh.parallel_for(sycl::nd_range<1>{count, count}, make("reverse"));
  });
  std::vector<int> expected(count);
  for (int at = 0; at < count; ++at) expected[at] = 100 + count - 1 - at;
  CHECK(values.read() == expected);
}

TEST_CASE_METHOD(kernels, "a kernel holds a reference to its cl_kernel",
                 "[clause:opencl-make-kernel]") {
  const auto add = new_kernel("add");
  const cl_uint before = get_reference_count(add.get());
  {
    const auto kernel = sycl::make_kernel<opencl>(add.get(), context);
    CHECK(kernel.get_context() == context);
    CHECK(get_reference_count(add.get()) > before);
  }
  CHECK(get_reference_count(add.get()) == before);
}

TEST_CASE_METHOD(kernels, "kernels in two versions of OpenCL C run", "[clause:opencl-c-versions]") {
  for (const auto& [option, version] : {std::pair{"-cl-std=CL1.1", 110}, {"-cl-std=CL1.2", 120}}) {
    const auto program =
        new_program("kernel void ask(global int* out) { *out = __OPENCL_C_VERSION__; }");
    REQUIRE(clBuildProgram(program.get(), 0, nullptr, option, nullptr, nullptr) == CL_SUCCESS);
    CHECK(ask(bundle<bundle_state::executable>(program)) == version);
  }
}

TEST_CASE_METHOD(kernels, "a kernel runs once for each index, with the arguments that it had",
                 "[clause:opencl-kernel-range][clause:opencl-preset-arguments]") {
  const auto add = new_kernel("add");
  constexpr int amount = 2;
  REQUIRE(clSetKernelArg(add.get(), 1, sizeof amount, &amount) == CL_SUCCESS);
  const auto kernel = sycl::make_kernel<opencl>(add.get(), context);
  CHECK(native(kernel) == add);
  CHECK(kernel.get_info<sycl::info::kernel::num_args>() == 2);

  const auto total = [&](auto launch) {
    support::device_array<int> sum{queue, 1};
    queue.submit([&](sycl::handler& cgh) {
      cgh.set_arg(0, sum.data());
      launch(cgh);
    });
    return sum.read()[0];
  };
  CHECK(total([&](sycl::handler& cgh) { cgh.single_task(kernel); }) == 2);
  CHECK(total([&](sycl::handler& cgh) {
          const sycl::stream unused{256, 64, cgh}; // It puts a step before the launch.
          cgh.single_task(kernel);
        }) == 2);
  CHECK(total([&](sycl::handler& cgh) { cgh.parallel_for(sycl::range{1031}, kernel); }) == 2062);
  CHECK(total([&](sycl::handler& cgh) { cgh.parallel_for(sycl::range{0}, kernel); }) == 0);
  CHECK(total([&](sycl::handler& cgh) {
          cgh.set_arg(1, 5);
          cgh.single_task(kernel);
        }) == 5);

  const auto memory = new_memory({1});
  auto* const target = memory.get();
  const auto preset = new_kernel("add");
  REQUIRE(clSetKernelArg(preset.get(), 0, sizeof(cl_mem), static_cast<const void*>(&target)) ==
          CL_SUCCESS);
  REQUIRE(clSetKernelArg(preset.get(), 1, sizeof amount, &amount) == CL_SUCCESS);
  const auto complete = sycl::make_kernel<opencl>(preset.get(), context);
  queue.submit([&](sycl::handler& cgh) { cgh.parallel_for(sycl::range{2, 3}, complete); }).wait();
  CHECK(read(target) == std::vector{13});
}

TEST_CASE_METHOD(kernels, "a kernel that requires a size of work-group runs over a range",
                 "[clause:opencl-kernel-range]") {
  support::device_array<int> out{queue, 7};
  queue.submit([&](sycl::handler& cgh) {
    cgh.set_args(out.data());
    cgh.parallel_for(sycl::range{6}, make("in_pairs"));
  });
  CHECK(out.read() == std::vector{2, 2, 2, 2, 2, 2, 0});
}

TEST_CASE_METHOD(kernels, "an index past the kernel's parameters is refused at submission",
                 "[clause:opencl-argument-index]") {
  for (const int index : {-1, 2}) {
    CHECK_ERRC(kernel_argument, queue.submit([&](sycl::handler& cgh) {
      cgh.set_arg(index, 0);
      cgh.single_task(make("add"));
    }));
  }
  support::device_array<int> sum{queue, 1};
  queue.submit([&](sycl::handler& cgh) {
    cgh.set_arg(1, 3);
    cgh.set_arg(0, sum.data());
    cgh.single_task(make("add"));
  });
  CHECK(sum.read() == std::vector{3});
}

TEST_CASE_METHOD(kernels, "work-groups of an nd_range share local memory",
                 "[clause:opencl-kernel-nd-range]") {
  auto data = support::sequence(6);
  sycl::buffer values{data};
  const auto reverse = [&](std::size_t group) {
    queue.submit([&](sycl::handler& cgh) {
      cgh.set_args(sycl::accessor{values, cgh}, sycl::local_accessor<int>{group, cgh},
                   sycl::local_accessor<int>{group, cgh});
      cgh.parallel_for(sycl::nd_range<1>{6, group}, make("reverse"));
    });
  };
  reverse(3);
  CHECK(support::contents(values) == std::vector{102, 101, 100, 105, 104, 103});
  CHECK_ERRC(nd_range, reverse(4));
}

TEST_CASE_METHOD(kernels, "OpenCL sees a range's dimensions in reverse",
                 "[clause:opencl-dimension-order]") {
  const auto sizes_seen = [&](auto range) {
    support::device_array<int> out{queue, 3};
    queue.submit([&](sycl::handler& cgh) {
      cgh.set_args(out.data());
      cgh.parallel_for(range, make("sizes"));
    });
    return out.read();
  };
  CHECK(sizes_seen(sycl::range{2, 3, 5}) == std::vector{5, 3, 2});
  CHECK(sizes_seen(sycl::nd_range<2>{{2, 6}, {1, 3}}) == std::vector{6, 2, 1});
  CHECK(sizes_seen(sycl::range{7}) == std::vector{7, 1, 1});

  support::device_array<int> out{queue, 8};
  queue.submit([&](sycl::handler& cgh) {
    cgh.set_args(out.data());
    cgh.parallel_for(sycl::nd_range<2>{{2, 4}, {1, 2}}, make("places"));
  });
  CHECK(out.read() == std::vector{20, 20, 120, 120, 21, 21, 121, 121});
}

TEST_CASE_METHOD(kernels, "a program is brought to the state of its bundle",
                 "[clause:opencl-make-bundle]") {
  const auto input = bundle<bundle_state::input>(new_program(callee));
  CHECK(input.get_devices() == context.get_devices());
  CHECK(type_of(native(input).at(0)) == CL_PROGRAM_BINARY_TYPE_NONE);
  const auto compiled = native(bundle<bundle_state::object>(new_program(whole)));
  CHECK(type_of(compiled.at(0)) == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  CHECK(ask(bundle<bundle_state::executable>(compiled.at(0))) == 7);
  CHECK(ask(bundle<bundle_state::executable>(new_program(whole))) == 7);

  auto* const part = compiled.at(0).get();
  const auto library = own(clLinkProgram(context_id.get(), 0, nullptr, "-create-library", 1, &part,
                                         nullptr, nullptr, nullptr));
  CHECK(type_of(native(bundle<bundle_state::object>(library)).at(0)) ==
        CL_PROGRAM_BINARY_TYPE_LIBRARY);
}

TEST_CASE_METHOD(kernels, "a program is translated in place only as its bundle is made",
                 "[clause:opencl-bundle-programs]") {
  const auto program = new_program(whole);
  sycl::build(bundle<bundle_state::input>(program));
  CHECK(native(bundle<bundle_state::input>(program)).at(0) == program);
  CHECK(type_of(program) == CL_PROGRAM_BINARY_TYPE_NONE);
  CHECK(native(bundle<bundle_state::object>(program)).at(0) == program);
  CHECK(type_of(program) == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  CHECK(type_of(native(bundle<bundle_state::executable>(program)).at(0)) ==
        CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  CHECK(type_of(program) == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT); // Linking made a new one.

  const auto direct = new_program(whole);
  CHECK(native(bundle<bundle_state::executable>(direct)).at(0) == direct);
  CHECK(type_of(direct) == CL_PROGRAM_BINARY_TYPE_EXECUTABLE);

  const auto one = kernel_of(direct.get(), "ask"), other = kernel_of(direct.get(), "ask");
  CHECK(native(create_bundle(context, {queue.get_device()}, std::vector{one.get(), other.get()}))
            .size() == 1);
  CHECK(native(create_bundle(context, {queue.get_device()},
                             std::vector{one.get(), new_kernel("add").get(), other.get()}))
            .size() == 2);
}

TEST_CASE_METHOD(kernels, "a program that cannot reach a state is refused, with OpenCL's reason",
                 "[clause:opencl-bundle-past-state][clause:opencl-error-code]") {
  const auto program = new_program(source);
  bundle<bundle_state::executable>(program);
  CHECK_ERRC(invalid, bundle<bundle_state::object>(program));
  auto too_late = error_of([&] { bundle<bundle_state::input>(program); });
  CHECK(too_late.code() == sycl::errc::invalid);
  CHECK(sycl::opencl::get_error_code(too_late) == CL_SUCCESS);
  const auto compiled = new_program(caller);
  bundle<bundle_state::object>(compiled);
  CHECK_NOTHROW(bundle<bundle_state::object>(compiled));
  CHECK_ERRC(invalid, bundle<bundle_state::input>(compiled));
  CHECK_ERRC(invalid, bundle<bundle_state::object>(new_program(broken)));

  auto failed = error_of([&] { bundle<bundle_state::executable>(new_program(broken)); });
  CHECK(failed.code() == sycl::errc::invalid);
  CHECK(sycl::opencl::get_error_code(failed) == CL_BUILD_PROGRAM_FAILURE);
  CHECK_ERRC(invalid, sycl::make_kernel_bundle<opencl, bundle_state::input>(nullptr, context));
  auto uncounted = error_of([] { get_reference_count(cl_mem{}); });
  CHECK(sycl::opencl::get_error_code(uncounted) == CL_INVALID_MEM_OBJECT);
  auto of_another_driver = error_of([] { sycl::detail::raise_native(sycl::errc::runtime, 1, ""); });
  CHECK(sycl::opencl::get_error_code(of_another_driver) == CL_SUCCESS);
}

TEST_CASE_METHOD(kernels, "the error of a failed build has the log", "[clause:opencl-bundle-log]") {
  CHECK_THAT(error_of([&] { bundle<bundle_state::executable>(new_program(broken)); }).what(),
             Catch::Matchers::ContainsSubstring("no_such_name"));
  CHECK_THAT(error_of([&] { bundle<bundle_state::object>(new_program(broken)); }).what(),
             Catch::Matchers::ContainsSubstring("no_such_name"));
}

TEST_CASE_METHOD(kernels, "bundles of OpenCL programs are compiled, linked and built",
                 "[clause:opencl-bundle-translate]") {
  const auto first = new_program(caller), second = new_program(callee);
  const auto compiled = sycl::compile(bundle<bundle_state::input>(first));
  CHECK(ask(sycl::link({compiled, bundle<bundle_state::object>(second)})) == 42);

  CHECK(ask(sycl::build(bundle<bundle_state::input>(new_program(whole)))) == 7);
  CHECK_ERRC(build, sycl::build(bundle<bundle_state::input>(new_program(broken))));
  CHECK(ask(sycl::build(
            sycl::join(std::vector{bundle<bundle_state::input>(new_program(caller)),
                                   bundle<bundle_state::input>(new_program(callee))}))) == 42);
  CHECK_ERRC(build, sycl::link(compiled)); // Nothing defines the function that it calls.
}

TEST_CASE_METHOD(kernels, "create_bundle links several programs, and keeps them",
                 "[clause:opencl-create-bundle]") {
  const std::vector devices{queue.get_device()};
  const auto first = new_program(caller), second = new_program(callee);
  const std::vector programs{first.get(), second.get()};
  CHECK(native(create_bundle<bundle_state::input>(context, devices, programs)).size() == 2);
  const cl_uint before = get_reference_count(second.get());
  {
    const auto linked = create_bundle<bundle_state::executable>(context, devices, programs);
    CHECK(linked.get_devices() == devices);
    CHECK(get_reference_count(second.get()) > before);
    CHECK(ask(linked) == 42);
  }
  CHECK(get_reference_count(second.get()) == before);
  CHECK_ERRC(build,
             create_bundle<bundle_state::object>(context, devices, {new_program(broken).get()}));
  CHECK_ERRC(build, create_bundle<bundle_state::object>(context, devices, {nullptr}));
}

TEST_CASE_METHOD(kernels, "a bundle of kernels holds their programs, and gives the kernels back",
                 "[clause:opencl-create-bundle-kernels][clause:opencl-bundle-kernel]") {
  const std::vector devices{queue.get_device()};
  const auto first = new_kernel("add"), second = new_kernel("add");
  const auto made = create_bundle(context, devices, std::vector{first.get(), second.get()});
  CHECK(native(made).size() == 2);
  const auto ids = made.get_kernel_ids();
  REQUIRE(ids.size() == 2);
  CHECK(native(made.get_kernel(ids[0])) != native(made.get_kernel(ids[1])));
  CHECK_ERRC(build, create_bundle(context, devices, std::vector<cl_kernel>{nullptr}));

  support::device_array<int> sum{queue, 1};
  queue.submit([&](sycl::handler& cgh) {
    cgh.set_args(sum.data(), 3);
    cgh.parallel_for(sycl::range{2}, made.get_kernel(made.get_kernel_ids().at(0)));
  });
  CHECK(sum.read() == std::vector{6});
}

TEST_CASE("child: create_bundle on another back end", "[.]") {
  CHECK_ERRC(backend_mismatch,
             create_bundle<bundle_state::input>(sycl::context{}, {sycl::device{}}, {}));
  CHECK_ERRC(backend_mismatch,
             create_bundle(sycl::context{}, {sycl::device{}}, std::vector<cl_kernel>{}));
}

TEST_CASE_METHOD(kernels, "create_bundle refuses what is not of its context",
                 "[clause:opencl-create-bundle-refused]") {
  const auto other = sycl::make_context<opencl>(new_context().get());
  const std::vector devices{queue.get_device()};
  const auto program = new_program(callee);
  CHECK_ERRC(invalid, create_bundle<bundle_state::input>(other, devices, {program.get()}));
  CHECK_ERRC(invalid, create_bundle(other, devices, std::vector{new_kernel("add").get()}));
  CHECK_ERRC(invalid, create_bundle<bundle_state::input>(context, {}, {program.get()}));
  CHECK_ERRC(invalid, create_bundle(context, {}, std::vector{new_kernel("add").get()}));
  CHECK(create_bundle<bundle_state::input>(context, devices, {program.get()}).get_devices() ==
        devices);
  CHECK(support::run_child("child: create_bundle on another back end",
                           {"ONEAPI_DEVICE_SELECTOR=host:*"})
            .succeeded());
}

TEST_CASE_METHOD(kernels, "create_bundle takes some devices of its context and no others",
                 "[clause:opencl-create-bundle-refused]") {
  if (two_devices().empty()) return;
  const std::vector second{context.get_devices().at(1)};
  const auto program = new_program(callee);
  CHECK(create_bundle<bundle_state::input>(context, second, {program.get()}).get_devices() ==
        second);
  const sycl::context narrow{queue.get_device()};
  CHECK_ERRC(invalid, create_bundle<bundle_state::input>(narrow, second, {}));
}

TEST_CASE_METHOD(kernels, "a program is brought to its state for each device of the context",
                 "[clause:opencl-make-bundle]") {
  const auto ids = two_devices();
  if (ids.empty()) return;
  const auto program = new_program(whole);
  const auto built = bundle<bundle_state::executable>(program);
  CHECK(built.get_devices() == context.get_devices());
  for (auto* const id : ids)
    CHECK(info<cl_program_binary_type>(clGetProgramBuildInfo, native(built).at(0).get(), id,
                                       CL_PROGRAM_BINARY_TYPE) ==
          CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
}

TEST_CASE_METHOD(kernels, "each native object of a kernel or a bundle comes with a reference",
                 "[clause:opencl-get-native-retains]") {
  const auto add = new_kernel("add");
  const auto kernel = sycl::make_kernel<opencl>(add.get(), context);
  const auto program = new_program(whole);
  const auto input = bundle<bundle_state::input>(program);
  const cl_uint of_kernel = get_reference_count(add.get()),
                of_program = get_reference_count(program.get());
  const auto kernel_again = native(kernel);
  const auto programs_again = native(input);
  CHECK(get_reference_count(add.get()) == of_kernel + 1);
  CHECK(get_reference_count(program.get()) == of_program + 1);
}

TEST_CASE_METHOD(kernels, "a SYCL kernel is built into an OpenCL program",
                 "[clause:opencl-sycl-kernel-bundle]") {
  const auto id = sycl::get_kernel_id<in_a_bundle>();
  const auto built = sycl::get_kernel_bundle<bundle_state::executable>(context, {id});
  CHECK(sycl::get_kernel_bundle<bundle_state::executable>(context).has_kernel(id));
  CHECK(info<cl_context>(clGetKernelInfo, native(built.get_kernel(id)).get(), CL_KERNEL_CONTEXT) ==
        context_id.get());
}

TEST_CASE_METHOD(kernels, "a SYCL kernel has a native kernel and a native program",
                 "[clause:opencl-native-sycl-kernel]") {
  queue.single_task<in_a_bundle>([] {}).wait();
  const auto id = sycl::get_kernel_id<in_a_bundle>();
  const auto built = sycl::get_kernel_bundle<bundle_state::executable>(context, {id});
  CHECK(native(sycl::get_kernel_bundle<bundle_state::input>(context, {id})).empty());
  const auto programs = native(built);
  REQUIRE(programs.size() == 1);
  CHECK(type_of(programs[0]) == CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  CHECK(info<cl_program>(clGetKernelInfo, native(built.get_kernel(id)).get(), CL_KERNEL_PROGRAM) ==
        programs[0].get());
}

TEST_CASE_METHOD(short_of_stack, "private memory is blamed for just the groups that it rules out",
                 "[clause:backend-private-memory]") {
  using Catch::Matchers::ContainsSubstring;
  CHECK(error_with(limit).code() == sycl::errc::success);
  CHECK(state.read() == std::vector{0, 0});
  CHECK_THAT(error_with(limit + 1).what(), ContainsSubstring("private memory"));
  CHECK_THAT(error_with(device_limit + 1).what(), !ContainsSubstring("private memory"));
  CHECK(error_with(limit + 1).code() == sycl::errc::nd_range);
}

TEST_CASE_METHOD(kernels, "a constant accessor serves as a pointer to constant memory",
                 "[clause:opencl-constant-argument]") {
  std::vector<int> values{4, 5, 6};
  sycl::buffer table{values};
  support::device_array<int> out{queue, 1};
  queue.submit([&](sycl::handler& cgh) {
    cgh.set_args(out.data(),
                 table.get_access<sycl::access_mode::read, sycl::target::constant_buffer>(cgh));
    cgh.single_task(make("look_up"));
  });
  CHECK(out.read() == std::vector{5});
}
