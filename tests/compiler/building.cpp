// Builds small programs with the driver. Those that can leave out most of the headers do, for
// speed.

#include "driver/command_line.hpp"
#include "driver/system.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <regex>
#include <set>
#include <sstream>

using namespace refsycl::compiler;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Its tests run in a folder of their own.
class workshop {
public:
  workshop() { std::filesystem::current_path(folder_ / ""); }
  workshop(const workshop&) = delete;
  workshop& operator=(const workshop&) = delete;
  ~workshop() { std::filesystem::current_path(before_, ignored_); }

  /// What a command prints, which is to end with that status.
  static std::string output_of(const command& words, int status = 0) {
    const auto result = refsycl::capture(words, {STDOUT_FILENO, STDERR_FILENO});
    CAPTURE(result.output);
    REQUIRE(result.status == status);
    return result.output;
  }

  static std::string build(command words, int status = 0) {
    words.insert(words.begin(), {DRIVER, std::string{"@"} + LINK_FLAGS_FILE});
    return output_of(words, status);
  }

private:
  std::filesystem::path before_ = std::filesystem::current_path();
  std::error_code ignored_;
  temporary_folder folder_;
};

/// Has a kernel that calls `CALLEE`, with few of the headers.
constexpr const char* small_kernel = R"(
  #include <sycl/detail/abi/kernel_entry.hpp>
  struct function { int* to; void operator()() const { *to = CALLEE(); } };
  struct body {
    using function_type = ::function;
    static constexpr auto form = sycl::detail::kernel_form::single_task;
    static constexpr int dimensions = 1;
    static constexpr bool is_serial = true;
    function_type function;
    void run_on_device() const { function(); }
    void run_on_host(sycl::detail::host_work&) const { function(); }
  };
  int main() { return sycl::detail::define_kernel<function>(body{}).compiled == nullptr; })";

/// Each line that SYCL 2020 does not promise names the clause that allows it.
constexpr const char* dialect = R"(#include <sycl/sycl.hpp>
  #include <cmath>
  namespace oneapi = sycl::ext::oneapi;
  namespace next = oneapi::experimental;
  inline SYCL_EXTERNAL int after_specifier() { return 1; }           // dialect-external-position
  SYCL_EXTERNAL extern "C" int before_linkage();                     // dialect-external-position
  SYCL_EXTERNAL int in_its_place();
  sycl::uchar byte;                                                  // dialect-scalar-aliases
  oneapi::plus<> add;                                                // dialect-function-objects
  next::empty_properties_t none;                                     // dialect-properties
  oneapi::bfloat16 brain;                                            // bfloat16-format
  next::device_global<int> global;                                   // device-global-in-kernels
  sycl::ext::intel::device_ptr<int> pointer;                         // usm-pointer-aliases
  std::chrono::seconds pause_for;                                    // dialect-standard-headers
  struct counted {
  #ifndef __SYCL_DEVICE_ONLY__
    ~counted() {}
  #endif
  };
  void run(sycl::queue q, sycl::handler& h, sycl::kernel k, int* p, float* f, counted c,
           std::pair<int, int>* pair, std::ostream& out, const char* text) {
    std::cout << 1;                                                  // dialect-standard-headers
    *p = std::strlen(text);                                          // dialect-standard-headers
    assert(p);                                                       // dialect-standard-headers
    out << q.get_backend();                                          // dialect-backend-output
    *p = q.get_backend() == sycl::backend::ext_oneapi_hip;           // dialect-absent-backends
    *p = q.get_device().has(sycl::aspect::ext_intel_free_memory);    // dialect-free-memory
    q.get_device().get_info<oneapi::info::device::num_compute_units>(); // dialect-device-queries
    q.get_device().get_info<sycl::info::device::reference_count>();  // dialect-device-queries
    sycl::queue{oneapi::property::queue::discard_events{}};          // dialect-discard-events
    *p = q.khr_empty();                                              // khr-queue-empty-macro
    h.parallel_for(4, k);                                            // dialect-kernel-object-count
    sycl::vec<float, 1> one{*p};                                     // dialect-vec-narrowing
    sycl::reduction(pair, [](auto a, auto) { return a; });           // dialect-reduction-types
    q.single_task([c] {});                                           // dialect-copyable-on-device
    q.parallel_for(4, [](sycl::item<1>&) {});                        // dialect-reference-parameter
    q.single_task([]() [[intel::reqd_sub_group_size(8)]] {});        // dialect-attributes
    q.single_task([=] {
      *f = std::sin(*f);                                             // dialect-library-functions
      next::this_sub_group();                                        // dialect-older-queries
    });
  }
  using counter = decltype(sycl::reduction(&*pointer, sycl::plus<>{}));
  void count(sycl::queue q, counter sum) {
    q.parallel_for(sycl::range{4}, sum, [](sycl::id<1>, auto& r) {
      r++;                                                           // dialect-reducer-increment
    });
  })";

/// The forms of SYCL 2020 that are nearest to those.
constexpr const char* conforming = R"(#include <sycl/sycl.hpp>
  #include <cassert>
  #include <chrono>
  #include <cmath>
  #include <cstring>
  #include <iostream>
  SYCL_EXTERNAL inline int before_specifier() { return 1; }
  extern "C" SYCL_EXTERNAL int after_linkage();
  using uchar = unsigned char;
  namespace ext::oneapi { struct bfloat16 {}; }
  ext::oneapi::bfloat16 own;
  std::chrono::seconds pause_for;
  void run(sycl::queue q, sycl::handler& h, sycl::kernel k, uchar* p, int* sum, float* f) {
    assert(p);
    std::cout << std::strlen("text") << std::sin(*f) << (q.get_backend() == sycl::backend::opencl);
    h.parallel_for(sycl::range{4}, k);
    sycl::vec<float, 1> constant{1}, converted(*sum), same{*f};
    q.parallel_for(sycl::nd_range<1>{4, 4}, sycl::reduction(sum, sycl::plus<>{}),
                   [=](const sycl::nd_item<1>&, auto& r) [[sycl::reqd_sub_group_size(8)]] {
                     *f = sycl::sin(*f) + sycl::half{*f};
                     ++r;
                   });
  })";

} // namespace

TEST_CASE_METHOD(workshop, "A command that is too long for the system still builds") {
  std::string options = R"('-DTEXT="a \\"b\\" \\\\"')";
  for (int i = 0; i < 30; ++i)
    options += " -Ino-such-folder/" + std::string(200'000, 'x') + std::to_string(i);
  write_file("options", options);
  write_file("main.cpp", R"(int main() { return __builtin_strcmp(TEXT, "a \"b\" \\"); })");
  build({"@options", "-c", "main.cpp"});
  build({"@options", "main.o", "-o", "program"});
  CHECK(run({"./program"}) == 0);
}

TEST_CASE_METHOD(workshop, "C and assembly build alone, and beside C++") {
  write_file("c.c", "int from_c(void) { int class = __STDC_VERSION__; return class; }");
  write_file("data.S", ".data\n.globl from_assembly\nfrom_assembly: .long NUMBER\n"
                       ".section .note.GNU-stack,\"\",%progbits\n");
  write_file("main.cpp", R"(
    extern "C" int from_c(), from_assembly;
    static_assert(__cplusplus >= 202002);
    int main() { return from_c() != 201112 || from_assembly != 5; })");
  CHECK(build({"-xc", "-c", "c.c"}).empty());
  CHECK(build({"-std=c11", "-x", "c", "-c", "c.c"}).empty());
  CHECK(build({"-DNUMBER=5", "-c", "data.S"}).empty());
  CHECK(build({"-std=c11", "-DNUMBER=5", "data.S", "main.cpp", "-xc", "c.c", "-oprogram"}).empty());
  CHECK(run({"./program"}) == 0);
}

TEST_CASE_METHOD(workshop, "A shared library lends its functions however it is named",
                 "[clause:external-shared-library]") {
  write_file("library.cpp", "__attribute__((sycl_device)) int lent() { return 42; }");
  write_file("main.cpp", std::string{"__attribute__((sycl_device)) int lent();"} + small_kernel);
  build({"-shared", "-fPIC", "library.cpp", "-o", "liblender.so"});
  build({"-DCALLEE=lent", "-c", "main.cpp"});
  for (const char* name : {"-llender", "-Wl,-l:liblender.so", "liblender.so"}) {
    CAPTURE(name);
    build({"main.o", "-L.", name, "-Wl,-rpath,$ORIGIN", "-o", "program"});
    CHECK(run({"./program"}) == 0);
  }
}

TEST_CASE_METHOD(workshop, "A compiler cache sees an edit that only a device sees",
                 "[clause:build-compiler-cache]") {
  write_file("main.cpp", R"(
    #ifdef __SYCL_DEVICE_ONLY__
    #include "device.hpp"
    #else
    int value() { return 0; }
    #endif
    #define CALLEE value)" + std::string{small_kernel});
  const auto object_for = [](const std::string& value, command words) {
    write_file("device.hpp", "int value() { return " + value + "; }");
    // ccache otherwise distrusts files that are as new as these.
    words.insert(words.begin(), {"env", "CCACHE_DIR=cache",
                                 "CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime"});
    words.insert(words.end(), {"-c", "main.cpp", "-o", "main.o"});
    output_of(words);
    return read_file("main.o");
  };
  const command in_front{"ccache", DRIVER};
  const command behind{DRIVER, "--launcher", "ccache", "--", "c++", "-I", INCLUDE_FOLDER};
  for (const command& words : {in_front, behind}) {
    const bool differ = object_for("1", words) != object_for("2", words);
    CHECK(differ);
  }
  object_for("1", in_front);
  CHECK_THAT(output_of({"env", "CCACHE_DIR=cache", "ccache", "--print-stats"}),
             ContainsSubstring("direct_cache_hit\t1"));
  CHECK_THAT(build({"-MM", "main.cpp"}), ContainsSubstring("device.hpp"));

  build({"-E", "main.cpp", "-o", "main.ii"});
  CHECK_THAT(build({"-c", "main.ii"}, 1), ContainsSubstring("from preprocessed text"));
}

TEST_CASE_METHOD(workshop, "Preprocessing adds nothing to a file that has no device code") {
  write_file("plain.cpp", "#define WORD text\nWORD\n");
  CHECK(build({"-E", "-P", "plain.cpp"}) == "\ntext\n");
}

TEST_CASE_METHOD(workshop, "The compiler refuses the headers of another release",
                 "[clause:build-other-release]") {
  for (const char* header : {"template <class, class> struct kernel_definition;",
                             "inline constexpr unsigned long abi_version = 1000;"}) {
    write_file("main.cpp", std::string{"namespace sycl::detail {"} + header + "}");
    CHECK_THAT(build({"-c", "main.cpp"}, 1), ContainsSubstring("rebuild"));
  }
}

TEST_CASE_METHOD(workshop, "The link refuses an object file of another release",
                 "[clause:build-other-release]") {
  for (const std::string section : {"refsycl_kernels", "refsycl_units"}) {
    write_file("old.cpp", "[[gnu::used, gnu::section(\"" + section +
                              "\")]] const unsigned long block[4] = {1, 32}; int main() {}");
    build({"-c", "old.cpp"});
    CHECK_THAT(build({"old.o", "-o", "program"}, 1),
               ContainsSubstring("old.o") && ContainsSubstring("rebuild"));
    CHECK_FALSE(std::filesystem::exists("program"));
  }
  // A file that the link did not write is none of its business.
  std::filesystem::rename("old.o", "a.out");
  std::filesystem::last_write_time("a.out", std::filesystem::last_write_time("a.out") -
                                                std::chrono::hours{1});
  write_file("main.cpp", "int main() {}");
  build({"main.cpp", "-Wl,-o,program"});
  CHECK(std::filesystem::exists("a.out"));
}

TEST_CASE_METHOD(workshop, "The runtime refuses a record, code or a file of another release",
                 "[clause:build-other-release]") {
  write_file("main.cpp", R"(
    #include <sycl/detail/abi/compiled_kernel.hpp>
    #include <sycl/detail/abi/library_settings.hpp>
    using namespace sycl::detail;
    int main(int, char** words) {
      static compiled_kernel code;
      static kernel_record record{abi_version, &code};
      std::uint64_t headers = abi_version;
      // The first release had no version, and began a record with the kernel's name.
      if (*words[1] == 'r') record.version = reinterpret_cast<std::uint64_t>("name");
      if (*words[1] == 'c') --code.version;
      if (*words[1] == 'h') ++headers;
      librefsycl_must_be_built_like_this_file({}, {}, headers, &record);
      const kernel_registration registration{record};
    })");
  build({"main.cpp", "-o", "program"});
  CHECK(output_of({"./program", "nothing"}).empty());
  for (const char* part : {"record", "code", "headers"})
    CHECK_THAT(output_of({"./program", part}, 1),
               ContainsSubstring("./program") && ContainsSubstring("rebuild"));
}

TEST_CASE_METHOD(workshop, "Other settings of the standard library fail the link, by name",
                 "[clause:build-library-settings]") {
  write_file("main.cpp", "#include <sycl/detail/abi/library_check.hpp>\nint main() {}");
  build({"main.cpp"});
  CHECK_THAT(build({"-D_GLIBCXX_DEBUG", "-Wl,--gc-sections", "main.cpp"}, 1),
             ContainsSubstring("with_GLIBCXX_DEBUG"));
  CHECK_THAT(build({"-D_GLIBCXX_USE_CXX11_ABI=0", "main.cpp"}, 1),
             ContainsSubstring("with_GLIBCXX_USE_CXX11_ABI_0"));
  write_file("all.cpp", "#include <sycl/sycl.hpp>");
  CHECK_THAT(build({"-M", "all.cpp"}), ContainsSubstring("library_check.hpp"));
}

TEST_CASE_METHOD(workshop, "The dialect compiles, and --portable names the clause of each use",
                 "[clause:portable-warns][clause:dialect-standard-headers]"
                 "[clause:dialect-external-position]") {
  std::set<std::string> marked, warned;
  std::istringstream source{dialect};
  int number = 1;
  for (std::string line; std::getline(source, line); ++number)
    if (const std::size_t at = line.find("// "); at != std::string::npos)
      marked.insert(std::to_string(number) + " " + line.substr(at + 3));

  write_file("main.cpp", dialect);
  const std::string output = output_of({DRIVER, "--portable", "-fsyntax-only", "main.cpp"});
  const std::regex warning{R"(main\.cpp:(\d+):\d+: warning: .*\[clause:([a-z0-9-]+)\])"};
  for (std::sregex_iterator at{output.begin(), output.end(), warning}, end; at != end; ++at)
    warned.insert(at->format("$1 $2"));
  CAPTURE(output);
  CHECK(warned == marked);
}

TEST_CASE_METHOD(workshop, "--portable has nothing to say of a conforming program",
                 "[clause:portable-quiet]") {
  write_file("main.cpp", conforming);
  const std::string output = output_of({DRIVER, "--portable", "-fsyntax-only", "main.cpp"});
  CAPTURE(output);
  CHECK(output.empty());
}

TEST_CASE("The options of Intel's compilers are dropped or respelled", "[clause:dialect-options]") {
  const auto passed_on = [](const std::string& options) {
    return parse_command_line(split_words("-std=c++20 " + options)).arguments;
  };
  CHECK(passed_on("-fsycl -sycl-std=2020 -fsycl-unnamed-lambda -fsycl-rdc -fno-sycl-rdc -lsycl "
                  "-fsycl-id-queries-fit-in-int -fno-sycl-id-queries-fit-in-int "
                  "-fsycl-early-optimizations -fno-sycl-early-optimizations "
                  "-fsycl-dead-args-optimization -fno-sycl-dead-args-optimization "
                  "-fsycl-instrument-device-code -fno-sycl-instrument-device-code "
                  "-fsycl-optimize-non-user-code -fsycl-fp32-prec-sqrt -foffload-fp32-prec-div "
                  "-foffload-fp32-prec-sqrt -fno-offload-fp32-prec-div -fno-offload-fp32-prec-sqrt "
                  "-flink-huge-device-code -fsycl-link-huge-device-code -fpreview-breaking-changes "
                  "-ftarget-compile-fast --offload-compress -Wsycl-strict -Wno-sycl-strict "
                  "-Wno-sycl-target -fsycl-device-code-split=off -fsycl-max-parallel-link-jobs=4 "
                  "-fsycl-device-lib=all -fno-sycl-device-lib=all -fsycl-range-rounding=disable "
                  "-ftarget-register-alloc-mode=pvc:large") == command{"-std=c++20"});
  CHECK(passed_on("-qopenmp -fiopenmp -qopenmp-simd -fiopenmp-simd -xHost -xhost "
                  "-fp-model=precise -fp-model=strict -fp-model=fast") ==
        split_words("-std=c++20 -fopenmp -fopenmp -fopenmp-simd -fopenmp-simd -march=native "
                    "-march=native -ffp-model=precise -ffp-model=strict -ffp-model=fast"));
}

TEST_CASE_METHOD(workshop, "OpenMP applies to host code only", "[clause:dialect-openmp]") {
  write_file("main.cpp", R"(
    int in_kernel() {
      int count = 0;
    #pragma omp parallel reduction(+ : count)
      ++count;
      return count;
    }
    const int checked = [] {
      int threads = 0;
    #pragma omp parallel num_threads(2) reduction(+ : threads)
      ++threads;
      if (threads != 2) __builtin_trap();
      return threads;
    }();
    #define CALLEE in_kernel)" +
                             std::string{small_kernel});
  build({"-fsycl", "-qopenmp", "main.cpp", "-o", "program"});
  CHECK(run({"./program"}) == 0);
}
