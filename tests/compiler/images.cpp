// Runs the driver on small sources, and reads what it makes.

#include "driver/system.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <string>

using namespace refsycl::compiler;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Compiles `code` to `name`.o in the folder.
void compile(const temporary_folder& folder, const std::string& name, const std::string& code,
             const command& options = {}) {
  write_file(folder / (name + ".cpp"), "#include <sycl/sycl.hpp>\n" + code);
  command words{DRIVER, std::string{"@"} + FLAGS_FILE, "-c", folder / (name + ".cpp"),
                "-o",   folder / (name + ".o")};
  words.insert(words.end(), options.begin(), options.end());
  REQUIRE(run(words) == 0);
}

std::size_t count(const std::string& text, const std::string& part) {
  std::size_t found = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++found;
  return found;
}

/// The text of each image of an object file, in the given format.
std::vector<std::string> images_of(const temporary_folder& folder, const std::string& object,
                                   const std::string& suffix) {
  REQUIRE(run({DRIVER, "--extract-images=" + folder / "", folder / object}) == 0);
  std::vector<std::string> texts;
  for (int i = 0;; ++i) {
    const std::string image = folder / object + "-" + std::to_string(i) + suffix;
    if (!std::filesystem::exists(image)) return texts;
    if (suffix == ".spv") REQUIRE(run({"spirv-dis", image, "-o", image}) == 0);
    texts.push_back(read_file(image));
  }
}

/// What the driver prints as it links `inputs` to the file "program", which it has to make.
std::string link_output(const temporary_folder& folder, const command& inputs) {
  command words{DRIVER, std::string{"@"} + LINK_FLAGS_FILE, "-o", folder / "program"};
  words.insert(words.end(), inputs.begin(), inputs.end());
  const auto [status, output] = refsycl::capture(words, {STDOUT_FILENO, STDERR_FILENO});
  REQUIRE(status == 0);
  return output;
}

} // namespace

TEST_CASE("kernel_args_restrict removes a reload, for pointers and accessors, in both positions",
          "[clause:restrict-no-reload][clause:restrict-kernels-only][clause:restrict-position]") {
  const temporary_folder folder;
  compile(folder, "restrict", R"(
    #define BODY { to[0] = from[0] + 1; to[1] = from[0]; }
    #define RESTRICT [[intel::kernel_args_restrict]]
    struct plain_object { sycl::accessor<float> to, from; void operator()() const BODY };
    struct disjoint_object { sycl::accessor<float> to, from; RESTRICT void operator()() const BODY };
    void run(sycl::handler& h, float* to, const float* from, int* done, sycl::accessor<float> a) {
      h.single_task<class plain_lambda>([=] BODY);
      h.parallel_for<class disjoint_lambda>(sycl::nd_range<1>{1, 1},
        [=](sycl::nd_item<1>) RESTRICT { BODY *done = 1; });
      h.single_task(plain_object{a, a});
      h.single_task(disjoint_object{a, a});
      h.single_task<class plain_caller>([called = disjoint_object{a, a}] { called(); });
    })",
          {"-fsycl-targets=spirv,ptx"});
  for (const auto& [suffix, load] : {std::pair{".spv", "OpLoad %float"}, {".ptx", "ld.global"}}) {
    const auto images = images_of(folder, "restrict.o", suffix);
    REQUIRE(images.size() == 5);
    for (const std::string& image : images) {
      CAPTURE(image);
      CHECK(count(image, load) == (count(image, "disjoint_") != 0 ? 1 : 2));
    }
  }
}

TEST_CASE("A kernel's constant tables are one variable in SPIR-V") {
  const temporary_folder folder;
  compile(folder, "tables", R"(
    constexpr char letters[] = {'a', 'b', 'c'};
    constexpr int numbers[] = {3, 1, 4, 1, 5};
    void run(sycl::queue& q, int* x) { q.single_task([=] { *x = letters[x[1]] + numbers[x[2]]; }); })");
  CHECK(count(images_of(folder, "tables.o", ".spv").at(0), "OpVariable %_ptr_CrossWorkgroup") == 1);
}

TEST_CASE("SPIR-V indexes an array of numbers by element, so that drivers vectorise it") {
  const temporary_folder folder;
  compile(folder, "indexed", R"(
    void run(sycl::queue& q, float* x) { q.parallel_for(64, [=](sycl::id<1> i) { x[i] = 1; }); })");
  CHECK_THAT(images_of(folder, "indexed.o", ".spv").at(0),
             ContainsSubstring("PtrAccessChain %_ptr_CrossWorkgroup_float"));
}

TEST_CASE("PTX has its maths functions inside it") {
  const temporary_folder folder;
  compile(folder, "maths", R"(
    void run(sycl::queue& q, float* x, double* y) {
      q.single_task([=] { *x = sycl::native::sin(*x) + std::log(*x); *y = sycl::sincos(*y, y + 1); });
    })",
          {"-fsycl-targets=nvidia_gpu_sm_90"});
  CHECK(images_of(folder, "maths.o", ".spv").empty());
  const std::string image = images_of(folder, "maths.o", ".ptx").at(0);
  CHECK(count(image, ".target sm_90") == 1);
  CHECK(count(image, ".extern .func") == 0);
  CHECK(count(image, ".func") == count(image, ") rare_")); // Only huge angles take a call.
}

TEST_CASE("The dependency file has the headers that only the device pass reads") {
  const temporary_folder folder;
  write_file(folder / "device.hpp", "");
  compile(folder, "depends", R"(
    #ifdef __SYCL_DEVICE_ONLY__
    #include "device.hpp"
    #endif
    SYCL_EXTERNAL void f() {})",
          {"-MD"});
  CHECK_THAT(read_file(folder / "depends.d"), ContainsSubstring("device.hpp"));
}

TEST_CASE("The link fails if no file defines a function for devices, or if the files make a cycle",
          "[clause:external-definition][clause:external-call][clause:device-no-recursion]") {
  const temporary_folder folder;
  compile(folder, "caller", R"(
    SYCL_EXTERNAL int callee(int);
    SYCL_EXTERNAL int back(int n) { return callee(n) + 1; }
    int main() { sycl::queue{}.single_task([x = static_cast<int*>(nullptr)] { *x = callee(*x); }); })");
  const auto refusal_of = [&](const std::string& code) {
    compile(folder, "callee", code);
    const auto [status, output] =
        refsycl::capture({DRIVER, std::string{"@"} + LINK_FLAGS_FILE, folder / "caller.o",
                          folder / "callee.o", "-o", folder / "program"},
                         {STDOUT_FILENO, STDERR_FILENO});
    CHECK(status != 0);
    CHECK_FALSE(std::filesystem::exists(folder / "program"));
    return output;
  };
  CHECK_THAT(
      refusal_of("int callee(int n) { return n; } SYCL_EXTERNAL int other() { return callee(1); }"),
      ContainsSubstring("'callee(int)', which no linked file defines"));
  CHECK_THAT(
      refusal_of(
          "SYCL_EXTERNAL int back(int);"
          "SYCL_EXTERNAL int callee(int n) { return n < 2 ? n : back(n - 1) ^ back(n / 2) / 3; }"),
      ContainsSubstring("is recursive"));
  compile(folder, "external",
          "[[gnu::noinline]] static int triple(int n) { return 3 * n; }"
          "SYCL_EXTERNAL int callee(int n) { return triple(n) + triple(n + 1); }");
  link_output(folder, {folder / "caller.o", folder / "external.o"});
  CHECK(images_of(folder, "program", ".spv").size() == 1);
}

TEST_CASE("Each function that takes a kernel's name draws a diagnostic if no kernel has it",
          "[clause:kernel-name-undefined]") {
  const temporary_folder folder;
  compile(folder, "asking", R"(
    constexpr auto state = sycl::bundle_state::executable;
    template <int> class missing;
    void ask(sycl::context c, sycl::device d, sycl::kernel_bundle<state> b) {
      sycl::get_kernel_id<missing<0>>();
      sycl::is_compatible<missing<1>>(d);
      sycl::get_kernel_bundle<missing<2>, state>(c);
      sycl::get_kernel_bundle<missing<3>, state>(c, {d});
      sycl::has_kernel_bundle<missing<4>, state>(c);
      sycl::has_kernel_bundle<missing<5>, state>(c, {d});
      b.has_kernel<missing<6>>();
      b.has_kernel<missing<7>>(d);
      b.get_kernel<missing<8>>();
    }
    int main() {})");
  const std::string output = link_output(folder, {folder / "asking.o"});
  for (int i = 0; i < 9; ++i)
    CHECK_THAT(output, ContainsSubstring("missing<" + std::to_string(i) + ">"));
}

TEST_CASE("The link warns of a kernel name that no file or library defines",
          "[clause:kernel-name-undefined-warning][clause:kernel-id-undefined]") {
  const temporary_folder folder;
  compile(folder, "asking", R"(
    class wanted;
    int main() try {
      sycl::get_kernel_bundle<wanted, sycl::bundle_state::executable>(sycl::context{});
    } catch (const sycl::exception& error) { return error.code() == sycl::errc::invalid ? 7 : 1; })");
  CHECK_THAT(link_output(folder, {folder / "asking.o"}),
             ContainsSubstring("warning: the program asks for the kernel 'wanted'"));
  CHECK(run({folder / "program"}) == 7);
  CHECK(link_output(folder, {folder / "asking.o", "-w"}).empty());

  write_file(folder / "defining.cpp", R"(
    #include <sycl/sycl.hpp>
    class wanted;
    void submit(sycl::queue& q) { q.single_task<wanted>([] {}); })");
  REQUIRE(run({DRIVER, "-fPIC", "-fvisibility=hidden", "-c", folder / "defining.cpp", "-o",
               folder / "defining.o"}) == 0);
  CHECK(link_output(folder, {folder / "asking.o", folder / "defining.o"}).empty());
  CHECK(run({folder / "program"}) == 0);
  REQUIRE(run({DRIVER, "-shared", folder / "defining.o", "-o", folder / "libdefining.so"}) == 0);
  CHECK(link_output(folder, {folder / "asking.o", folder / "libdefining.so"}).empty());
}

TEST_CASE("The link does not warn of a kernel name if it cannot see the whole program",
          "[clause:kernel-name-undefined-silent]") {
  const temporary_folder folder;
  compile(folder, "asking", "int main() { sycl::get_kernel_id<class wanted>(); }");
  const auto warns_with = [&](const std::string& input) {
    return !link_output(folder, {folder / "asking.o", input, "-Wl,-rpath," + folder / ""}).empty();
  };
  const auto make = [&](const std::string& file, const std::string& code, command options) {
    write_file(folder / "part.cpp", code);
    options.insert(options.begin(), {"c++", "-fPIC", folder / "part.cpp", "-o", folder / file});
    REQUIRE(run(options) == 0);
    return folder / file;
  };
  const std::string plain = "int plain() { return 0; }";
  const std::string loading = "#include <dlfcn.h>\nvoid* load(char* n) { return dlopen(n, 1); }";
  const std::string keep = "-Wl,--no-as-needed";

  const std::string inner = make("libinner.so", plain, {"-shared"});
  CHECK(warns_with(inner));
  CHECK_FALSE(warns_with(make("loading.o", loading, {"-c"})));
  CHECK_FALSE(warns_with(make("libloading.so", loading, {"-shared"})));
  CHECK_FALSE(warns_with(make("libouter.so", plain, {"-shared", keep, inner})));
  const auto runtime = std::filesystem::path{DRIVER}.parent_path() / "../lib/librefsycl.so";
  CHECK_FALSE(warns_with(make("libforeign.so", plain, {"-shared", keep, runtime})));
}
