// Each header is compiled alone, followed by a use of every name that it promises.

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cstdio>
#include <fstream>
#include <set>
#include <sstream>
#include <string>

namespace {

/// What the compiler prints, with a last line if it fails.
std::string run(const std::string& arguments, const std::string& input = "") {
  const std::string command =
      COMPILER_COMMAND " -w " + arguments + " 2>&1 <<'END_OF_CODE'\n" + input + "\nEND_OF_CODE\n";
  // NOLINTNEXTLINE(bugprone-command-processor): the command is made of the tests' own constants.
  std::FILE* compiler = popen(command.c_str(), "r");
  REQUIRE(compiler != nullptr);
  std::string output;
  for (std::array<char, 512> line{}; std::fgets(line.data(), line.size(), compiler) != nullptr;)
    output += line.data();
  return pclose(compiler) == 0 ? output : output + "the compiler failed";
}

/// Each word of `words`, between `before` and `after`.
std::string for_each_word(const std::string& words, const char* before, const char* after) {
  std::istringstream list{words};
  std::string text;
  for (std::string word; list >> word;) text.append(before).append(word).append(after);
  return text;
}

/// The option that includes the standard library, which is most of the cost, precompiled.
const std::string& standard_library() {
  static const std::string option = [] {
    std::ofstream{SCRATCH "/standard.hpp"} << for_each_word(
        "algorithm array bit concepts functional iterator limits memory mutex optional span string "
        "system_error tuple variant vector",
        "#include <", ">\n");
    CHECK(run("-x c++-header '" SCRATCH "/standard.hpp'").empty());
    return "-include '" SCRATCH "/standard.hpp'";
  }();
  return option;
}

/// Checks that a header makes each of `types` complete, declares each of `names`, includes
/// version.hpp, and lets `code` compile. The lists are of words, which are relative to `sycl`.
void check_header(const std::string& header, const std::string& types,
                  const std::string& names = "", const std::string& code = "") {
  INFO(header);
  const std::string errors =
      run(standard_library() + " -fsyntax-only -x c++ -",
          "#include <sycl/khr/split_headers/" + header + ".hpp>\n" +
              "static_assert(SYCL_KHR_SPLIT_HEADERS == 1);\nusing namespace sycl;\n" +
              for_each_word(types, "static_assert(sizeof(sycl::", ") != 0);\n") +
              for_each_word(names, "namespace probe { namespace { using sycl::", "; } }\n") + code);
  INFO(errors);
  CHECK(errors.empty());
}

std::string in(const char* scope, const std::string& words) {
  return for_each_word(words, scope, " ");
}

} // namespace

TEST_CASE("version.hpp has every macro that the whole of SYCL has", "[clause:khr-split-version]") {
  const auto macros_of = [](const std::string& header) {
    std::istringstream all{run("-E -dM -x c++ -", "#include <sycl/" + header + ".hpp>")};
    std::set<std::string> found;
    for (std::string line; std::getline(all, line);)
      if (line.starts_with("#define SYCL_")) found.insert(line);
    return found;
  };
  const auto macros = macros_of("khr/split_headers/version");
  CHECK(macros.contains("#define SYCL_KHR_SPLIT_HEADERS 1"));
  CHECK(macros == macros_of("sycl"));
}

TEST_CASE("each header of another extension stands alone", "[clause:khr-split-other-extensions]") {
  const std::array<std::array<std::string, 2>, 5> extensions{{
      {"group_interface", "work_group sub_group member_item get_member_item leader_of"},
      {"max_work_group_queries", in("info::device::max_work_group_", "range range_size")},
      {"work_item_queries", "this_nd_item this_group this_sub_group"},
      {"static_addrspace_cast", "static_addrspace_cast"},
      {"dynamic_addrspace_cast", "dynamic_addrspace_cast"},
  }};
  for (const auto& [header, names] : extensions) {
    const std::string errors = run(standard_library() + " -fsyntax-only -x c++ -",
                                   "#include <sycl/khr/" + header + ".hpp>\n" +
                                       for_each_word(names, "using sycl::khr::", ";\n"));
    CAPTURE(header, errors);
    CHECK(errors.empty());
  }
}

TEST_CASE("each header of the runtime stands alone", "[clause:khr-split-runtime]") {
  check_header("backend", "backend backend_traits<backend::opencl>",
               "backend_input_t backend_return_t get_native " +
                   in("make_", "platform device context queue event buffer sampled_image "
                               "unsampled_image kernel kernel_bundle"));
  check_header(
      "device",
      "device aspect " +
          in("info::", "device_type partition_property partition_affinity_domain local_mem_type "
                       "fp_config global_mem_cache_type execution_capability") +
          in("info::device::",
             "device_type vendor_id max_compute_units max_work_item_dimensions "
             "max_work_group_size max_num_sub_groups sub_group_sizes preferred_vector_width_char "
             "preferred_vector_width_short preferred_vector_width_int "
             "preferred_vector_width_long preferred_vector_width_long_long "
             "preferred_vector_width_float preferred_vector_width_double "
             "preferred_vector_width_half native_vector_width_char native_vector_width_short "
             "native_vector_width_int native_vector_width_long native_vector_width_long_long "
             "native_vector_width_float native_vector_width_double native_vector_width_half "
             "max_clock_frequency address_bits max_mem_alloc_size image_support "
             "max_read_image_args max_write_image_args image2d_max_height image2d_max_width "
             "image3d_max_height image3d_max_width image3d_max_depth image_max_buffer_size "
             "max_samplers max_parameter_size mem_base_addr_align half_fp_config "
             "single_fp_config double_fp_config global_mem_cache_type global_mem_cache_line_size "
             "global_mem_cache_size global_mem_size max_constant_buffer_size max_constant_args "
             "local_mem_type local_mem_size error_correction_support host_unified_memory "
             "atomic_memory_order_capabilities atomic_fence_order_capabilities "
             "atomic_memory_scope_capabilities atomic_fence_scope_capabilities "
             "profiling_timer_resolution is_endian_little is_available is_compiler_available "
             "is_linker_available execution_capabilities queue_profiling built_in_kernels "
             "built_in_kernel_ids platform name vendor driver_version profile version "
             "backend_version aspects extensions printf_buffer_size preferred_interop_user_sync "
             "parent_device partition_max_sub_devices partition_properties "
             "partition_affinity_domains partition_type_property partition_type_affinity_domain "
             "max_work_item_sizes<2> built_in_kernel_ids::return_type::value_type"),
      "default_selector_v cpu_selector_v gpu_selector_v accelerator_selector_v aspect_selector");
  check_header("platform",
               "platform " + in("info::platform::", "name vendor version profile extensions"));
  check_header("context",
               "context " + in("info::context::",
                               "platform devices atomic_memory_order_capabilities "
                               "atomic_memory_scope_capabilities atomic_fence_order_capabilities "
                               "atomic_fence_scope_capabilities"));
  check_header("queue",
               "queue info::queue::context info::queue::device property::queue::in_order "
               "property::queue::enable_profiling",
               "", "void run(queue& q) { q.single_task([] {}); }");
  check_header("handler", "handler");
  check_header("event", "event info::event_command_status info::event::command_execution_status " +
                            in("info::event_profiling::command_", "submit start end"));
  check_header("interop_handle", "interop_handle");
  check_header("exception", "exception exception_list async_handler errc",
               "make_error_code sycl_category", "static_assert(std::is_error_code_enum_v<errc>);");
  check_header("property_list", "property_list");
}

TEST_CASE("each header for memory stands alone", "[clause:khr-split-memory]") {
  check_header("buffer", "buffer<int> buffer_allocator<int> " +
                             in("property::buffer::", "use_host_ptr use_mutex context_bound"));
  check_header("accessor",
               "accessor<int> host_accessor<int> local_accessor<int> property::no_init target "
               "access::target access::placeholder access_mode access::mode",
               "no_init read_only write_only read_write read_only_host_task write_only_host_task "
               "read_write_host_task");
  check_header("image",
               "unsampled_image<> sampled_image<> image_allocator property::no_init image_sampler "
               "addressing_mode filtering_mode coordinate_normalization_mode image_target "
               "unsampled_image_accessor<int4,1,access_mode::read> sampled_image_accessor<int4,1> "
               "host_unsampled_image_accessor<int4> host_sampled_image_accessor<int4,1> " +
                   in("property::image::", "use_host_ptr use_mutex context_bound"),
               "no_init");
  check_header("usm", "usm::alloc usm_allocator<int,usm::alloc::host>",
               "malloc aligned_alloc free get_pointer_type get_pointer_device " +
                   in("malloc_", "device host shared") +
                   in("aligned_alloc_", "device host shared"));
  check_header("multi_ptr",
               "access::address_space access::decorated global_ptr<int> local_ptr<int> "
               "private_ptr<int> constant_ptr<int> " +
                   for_each_word("global local private", "raw_", "_ptr<int> ") +
                   for_each_word("global local private", "decorated_", "_ptr<int> "),
               "multi_ptr");
  check_header("atomic",
               "memory_order memory_scope atomic<int> "
               "atomic_ref<int,memory_order::relaxed,memory_scope::device>",
               in("atomic_", "fence load store exchange compare_exchange_strong") +
                   in("atomic_fetch_", "add sub and or xor min max"));
}

TEST_CASE("each header for kernels stands alone", "[clause:khr-split-kernels]") {
  check_header("index_space", "range<1> nd_range<2> id<3> item<1> nd_item<2>");
  check_header("groups", "group<2> sub_group device_event", "",
               "void meet(group<1> g) { group_barrier(g); }");
  check_header("group_algorithms", "",
               "group_broadcast shift_group_left shift_group_right permute_group_by_xor "
               "select_from_group " +
                   for_each_word("any all none", "", "_of_group ") +
                   for_each_word("reduce inclusive_scan exclusive_scan", "", "_over_group ") +
                   in("joint_", "any_of all_of none_of reduce inclusive_scan exclusive_scan"));
  check_header("hierarchical_parallelism", "h_item<2> private_memory<int>");
  const std::string functions = for_each_word(
      "plus multiplies minimum maximum logical_and logical_or bit_and bit_or bit_xor", "", "<> ");
  check_header("functional", functions);
  check_header("reduction", functions + "property::reduction::initialize_to_identity", "reducer",
               "auto sum(int* total) { return reduction(total, plus<>()); }");
  check_header("stream", "stream stream_manipulator",
               "flush dec hex oct noshowbase showbase noshowpos showpos fixed scientific hexfloat "
               "defaultfloat",
               "void print(const stream& out) { out << setw(2) << setprecision(3) << 1 << endl; }");
  check_header("kernel_bundle",
               "kernel_bundle<bundle_state::input> device_image<bundle_state::input> kernel "
               "kernel_id specialization_id<int> info::kernel::num_args info::kernel::attributes "
               "info::kernel_device_specific::work_group_size",
               "get_kernel_id get_kernel_ids is_compatible has_kernel_bundle get_kernel_bundle "
               "compile link build join");
  check_header("kernel_handler", "kernel_handler");
}

TEST_CASE("each header of types stands alone", "[clause:khr-split-types]") {
  check_header("half", "half");
  check_header("vec", "vec<int,2> float4 uchar16 half2 elem rounding_mode", "",
               "int2 turn(int2 v) { return v.swizzle<elem::y, elem::x>(); }");
  check_header("marray", "marray<int,5> mfloat4 mbool2");
  check_header("type_traits",
               "is_property<int> is_property_of<int,int> is_group<int> is_device_copyable<int> "
               "any_device_has<aspect::cpu> all_devices_have<aspect::cpu> remove_decoration<int*> "
               "known_identity<plus<>,int> has_known_identity<plus<>,int>",
               for_each_word("is_property is_property_of is_group any_device_has all_devices_have "
                             "known_identity has_known_identity",
                             "", "_v "));
  check_header("bit", "", "bit_cast");
  check_header("span", "span<int>", "dynamic_extent");
  check_header("byte", "byte");
}

TEST_CASE("each header of built-in functions stands alone", "[clause:khr-split-builtins]") {
  const std::array<std::array<std::string, 2>, 5> families{{
      {"math", "sycl::sin(x) + sycl::fma(x, x, x) + sycl::frexp(x, &i) + native::exp(x) + "
               "half_precision::exp(x)"},
      {"integer", "sycl::mul24(i, i) + sycl::clamp(i, 0, 1)"},
      {"common", "sycl::mix(x, x, x) + sycl::clamp(x, x, x)"},
      {"geometric", "sycl::dot(x, x) + sycl::fast_length(x)"},
      {"relational", "sycl::isnan(x) + sycl::bitselect(i, i, i)"},
  }};
  std::string all;
  for (const auto& [name, calls] : families) {
    const std::string code = std::string{"auto use_"}
                                 .append(name)
                                 .append("(float x, int i) { return ")
                                 .append(calls)
                                 .append("; }\n");
    check_header("builtins_" + name, "", "", code);
    all += code;
  }
  check_header("math", "", "", all);
}

TEST_CASE("The first error under an older C++ says what is needed") {
  const std::string output = run("-std=c++17 -E -o /dev/null -x c++ -", "#include <sycl/sycl.hpp>");
  INFO(output);
  CHECK(output.find("RefSYCL needs C++20") != std::string::npos);
}
