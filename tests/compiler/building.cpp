// Builds small programs with the driver. Those that can leave out most of the headers do, for
// speed.

#include "driver/system.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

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
  write_file("library.cpp", "[[clang::sycl_external]] int lent() { return 42; }");
  write_file("main.cpp", std::string{"[[clang::sycl_external]] int lent();"} + small_kernel);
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
