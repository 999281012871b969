// What the compiler makes for NVIDIA's GPUs.

#include "driver/system.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace refsycl::compiler;
using Catch::Matchers::ContainsSubstring;
namespace fs = std::filesystem;

namespace {

/// A source, compiled in a folder of its own. That has a stand-in for ptxas, which writes its first
/// option and then its input.
class compilation {
public:
  explicit compilation(const std::string& code, const command& options = {}) {
    write_file(folder / "ptxas", "#!/bin/sh\necho \"assembled $1\" | cat - \"$2\" >\"$4\"\n");
    fs::permissions(folder / "ptxas", fs::perms::owner_all);
    write_file(folder / "source.cpp", "#include <sycl/sycl.hpp>\n" + code);
    command words{"env",  "PATH=" + folder / "" + ":/usr/bin:/bin",
                  DRIVER, std::string{"@"} + FLAGS_FILE,
                  "-c",   folder / "source.cpp",
                  "-o",   folder / "source.o"};
    words.insert(words.end(), options.begin(), options.end());
    const auto result = refsycl::capture(words, {STDOUT_FILENO, STDERR_FILENO});
    messages = result.output;
    succeeded = result.status == 0;
    if (succeeded)
      REQUIRE(run({DRIVER, "--extract-images=" + folder / "", folder / "source.o"}) == 0);
  }

  /// Empty if there is none.
  std::string image(const std::string& suffix) const {
    const std::string path = folder / "source.o-" + suffix;
    return fs::exists(path) ? read_file(path) : "";
  }

  temporary_folder folder;
  std::string messages;
  bool succeeded;
};

} // namespace

TEST_CASE("A plain build has PTX, and fuses across expressions unless it is told how to contract",
          "[clause:cuda-default-target][clause:cuda-fused-arithmetic]") {
  const auto code = [](const std::string& pragma) {
    return "float step(float* x) {\n" + pragma + R"(
      const float product = x[0] * x[1];
      return product + x[2];
    }
    void run(sycl::queue& q, float* x) { q.single_task([=] { *x = step(x); }); })";
  };
  const compilation plain{code("")};
  CHECK_THAT(plain.image("0.ptx"), ContainsSubstring(".target sm_70") && ContainsSubstring("fma."));
  CHECK(plain.image("0-sm_70.cubin").empty());
  for (const std::string& image :
       {compilation{code(""), {"-ffp-contract=on"}}.image("0.ptx"),
        compilation{code("#pragma clang fp contract(off)")}.image("0.ptx")})
    CHECK_THAT(image, ContainsSubstring("mul.rn") && !ContainsSubstring("fma."));
}

TEST_CASE("A default target that fails costs one kernel its code, with a warning",
          "[clause:cuda-default-target-fails]") {
  // OpenCL's printf takes only literals.
  const std::string code = R"(
    void run(sycl::queue& q, const char* text, int* x) {
      q.single_task<class talker>([=] { sycl::ext::oneapi::experimental::printf(text, 1); });
      q.single_task([=] { *x = 1; });
    })";
  const compilation plain{code, {"-Werror"}};
  CHECK(plain.succeeded);
  CHECK_THAT(plain.messages, ContainsSubstring("warning: ") && ContainsSubstring("talker") &&
                                 ContainsSubstring("so it has no SPIR-V"));
  CHECK(plain.image("0.spv").empty() != plain.image("1.spv").empty());
  CHECK_FALSE((plain.image("0.ptx").empty() || plain.image("1.ptx").empty()));
  CHECK_FALSE((compilation{code, {"-fsycl-targets=spirv,ptx"}}.succeeded));
}

TEST_CASE("A named architecture gets machine code, which the back end loads where it fits",
          "[clause:cuda-machine-code][clause:cuda-default-target]") {
  const compilation built{R"(
    #include ")" STAND_IN_HEADER R"("
    int main() {
      sycl::queue{}.single_task([] {}).wait();
      stand_in::locked_controls controls;
      stand_in_lock(&controls);
      std::cout << controls->launches.at(0).image;
    })",
                          {"--offload-arch=sm_80,sm_90,sm_100", "-I" BACKEND_FOLDER}};
  CHECK_THAT(built.image("0.ptx"), ContainsSubstring(".target sm_80"));
  CHECK_THAT(built.image("0-sm_80.cubin"),
             ContainsSubstring("assembled -arch=sm_80") && !ContainsSubstring(".ptr .shared"));
  const std::string program = built.folder / "program";
  REQUIRE(run({DRIVER, std::string{"@"} + LINK_FLAGS_FILE, built.folder / "source.o", STAND_IN,
               "-o", program}) == 0);
  const std::string stand_in = STAND_IN;
  CHECK_THAT(refsycl::capture({"env", "ONEAPI_DEVICE_SELECTOR=cuda:0", "LD_PRELOAD=" + stand_in,
                               "REFSYCL_CUDA_DRIVER=" + stand_in, program},
                              {STDOUT_FILENO})
                 .output,
             ContainsSubstring("assembled -arch=sm_90"));
}

TEST_CASE("A local accessor's constant range is known to the kernel, unless it may change") {
  const auto code = [](const std::string& change) {
    return R"(
      void run(sycl::handler& h, float* x, int n) {
        sycl::local_accessor<float, 2> tile{{4, 52}, h};)" +
           change + R"(
        h.parallel_for(sycl::nd_range<1>{4, 4}, [=](sycl::nd_item<1> item) {
          const float* row = &tile[item.get_local_id(0)][0];
          *x = row[0] + row[1] + row[2] + row[3];
        });
      })";
  };
  CHECK_THAT(compilation{code("")}.image("0.ptx"),
             ContainsSubstring(", 208") && ContainsSubstring("ld.shared.v4"));
  CHECK_THAT(
      compilation{code("if (n) tile = sycl::local_accessor<float, 2>({4, 5}, h);")}.image("0.ptx"),
      !ContainsSubstring(", 208") && ContainsSubstring("ld.shared"));
}

TEST_CASE("A loop over a grid is unrolled, and a warp's integers are summed by one instruction") {
  const compilation built{R"(
    void run(sycl::queue& q, int* x, int n) {
      q.parallel_for(sycl::nd_range<1>{64, 64}, [=](sycl::nd_item<1> item) {
        int sum = 0;
        const int step = item.get_local_range(0);
        for (int i = item.get_local_id(0); i < n; i += step) sum += x[i];
        *x = sycl::reduce_over_group(item.get_group(), sum, sycl::plus<>{});
      });
    })",
                          {"-fsycl-targets=nvidia_gpu_sm_70,nvidia_gpu_sm_80"}};
  const std::string older = built.image("0.ptx");
  std::size_t loads = 0;
  for (std::size_t at = 0; (at = older.find("ld.global", at + 1)) != std::string::npos;) ++loads;
  CHECK(loads >= 4);
  CHECK_THAT(older, ContainsSubstring("shfl.sync.bfly") && !ContainsSubstring("redux"));
  CHECK_THAT(built.image("0-sm_80.ptx"), ContainsSubstring("redux.sync.add"));
}

TEST_CASE("An update is atomic for the host with the system's scope, or with an order",
          "[clause:cuda-ordered-updates]") {
  const compilation built{R"(
    using sycl::memory_order, sycl::memory_scope;
    template <memory_order Order, memory_scope Scope>
    void run(sycl::queue& q, int* x, double* y) {
      q.single_task([=] {
        const sycl::atomic_ref<int, Order, Scope> whole{*x};
        whole.compare_exchange_strong(x[1], whole.fetch_sub(x[2]) + whole.fetch_max(x[3]));
        sycl::atomic_ref<double, Order, Scope>{*y} += y[1];
      });
    }
    void run(sycl::queue& q) {
      run<memory_order::relaxed, memory_scope::device>(q, nullptr, nullptr);
      run<memory_order::relaxed, memory_scope::system>(q, nullptr, nullptr);
      run<memory_order::acq_rel, memory_scope::device>(q, nullptr, nullptr);
    })",
                          {"-fsycl-targets=ptx"}};
  CHECK_THAT(built.image("0.ptx"), ContainsSubstring("atom.") && !ContainsSubstring(".sys"));
  for (const char* name : {"1.ptx", "2.ptx"})
    for (const char* operation : {"add.u32", "max.s32", "add.f64", "cas.b32"})
      CHECK_THAT(built.image(name), ContainsSubstring(std::string{".sys.global."} + operation));
  CHECK_THAT(built.image("2.ptx"),
             ContainsSubstring("membar.gl") && !ContainsSubstring("membar.sys"));
}

TEST_CASE("Only a load that restrict sets apart from every write is read-only") {
  const compilation built{R"(
    void copy(float* __restrict to, const float* __restrict from) { *to = *from; }
    void run(sycl::queue& q, float* x, float* y, int n) {
      q.single_task<class apart>([=] { copy(x, y); });
      q.single_task<class written>([=] { copy(x, y); y[n] = 0; });
      q.single_task<class swapped>([=] {
        float *to = x, *from = y;
        for (int i = 0; i < n; ++i, std::swap(to, from)) copy(to + i, from);
      });
    })"};
  for (const char* name : {"0.ptx", "1.ptx", "2.ptx"}) {
    const std::string image = built.image(name);
    CAPTURE(image);
    CHECK_THAT(image, ContainsSubstring("ld.global"));
    CHECK((image.find("ld.global.nc") != std::string::npos) ==
          (image.find("5apart") != std::string::npos));
  }
}
