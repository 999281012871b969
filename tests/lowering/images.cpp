// What the images of small sources hold, and what a failure of lowering says.

#include "driver/system.hpp"
#include "support/child.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <regex>
#include <string>

using namespace refsycl::compiler;
using Catch::Matchers::ContainsSubstring;

namespace {

/// One source with one kernel. Its first line includes the SYCL header.
class compilation {
public:
  explicit compilation(const std::string& code, const std::string& targets = "spirv") {
    write_file(folder_ / "source.cpp", "#include <sycl/sycl.hpp>\n" + code);
    result_ =
        support::run_program({DRIVER, std::string{"@"} + FLAGS_FILE, "-fsycl-targets=" + targets,
                              "-c", folder_ / "source.cpp", "-o", folder_ / "source.o"});
  }

  std::string error() const {
    REQUIRE_FALSE(result_.succeeded());
    return result_.output;
  }

  std::string image(const std::string& suffix) const {
    INFO(result_.output);
    REQUIRE(result_.succeeded());
    REQUIRE(run({DRIVER, "--extract-images=" + folder_ / "", folder_ / "source.o"}) == 0);
    const std::string path = folder_ / "source.o-0" + suffix;
    if (suffix == ".spv") REQUIRE(run({"spirv-dis", path, "-o", path}) == 0);
    return read_file(path);
  }

private:
  temporary_folder folder_;
  support::child_result result_;
};

/// Each match of `pattern`, as `format` shows it.
std::string matches_in(const std::string& image, const char* pattern, const char* format) {
  return std::regex_replace(image, std::regex{pattern}, format,
                            std::regex_constants::format_no_copy);
}

/// The atomic instructions and the barriers, each with its scopes and its memory semantics.
std::string spirv_ordering(const std::string& image) {
  std::string numbers = std::regex_replace(image, std::regex{R"(%uint_(\d+)\w*)"}, "$1");
  if (std::smatch zero;
      std::regex_search(image, zero, std::regex{R"((%\d+) = OpConstantNull %uint\s)"}))
    numbers = std::regex_replace(numbers, std::regex{zero.str(1) + R"(\b)"}, "0");
  return matches_in(
      numbers,
      R"(Op(AtomicCompareExchange) \S+ \S+( \d+ \d+ \d+)|Op(AtomicStore) \S+( \d+ \d+)|)"
      R"(Op(Atomic\w+) \S+ \S+( \d+ \d+)|Op(\w+Barrier)([ \d]+))",
      "$1$2$3$4$5$6$7$8; ");
}

/// The fences, the barriers and the atomic accesses.
std::string ptx_ordering(const std::string& image) {
  return matches_in(image,
                    R"(\s(?:(membar\.\w+)|(bar)\.sync|(ld|st)\.(?:relaxed|volatile)|(atom)\.))",
                    "$1$2$3$4; ");
}

} // namespace

TEST_CASE("An image grows with its source, not with the number of calls",
          "[clause:device-code-size]") {
  const compilation tree{R"(
    template <int Depth> unsigned tree(unsigned x) {
      if constexpr (Depth == 0) return x * 5 + (x >> 7);
      else return tree<Depth - 1>(tree<Depth - 1>(x) ^ Depth);
    }
    void run(sycl::queue& q, unsigned* x) { q.single_task([=] { *x = tree<16>(*x); }); })",
                         "spirv,ptx"};
  CHECK(tree.image(".spv").size() < 500'000);
  CHECK(tree.image(".ptx").size() < 500'000);
}

TEST_CASE("Only a function that asks for it stays a function in a small kernel",
          "[clause:device-code-size]") {
  const compilation two{R"(
    [[gnu::noinline]] int apart(int* x) { return *x * 3; }
    int within(int* x) { return *x * 7; }
    using sycl::ext::oneapi::experimental::printf;
    using group = sycl::group<1>;
    #define NOINLINE [[gnu::noinline]]
    NOINLINE void aloud(int n) { printf<int>("%d", n); }
    NOINLINE void within_printing(const char* text) { printf<int>(text, 1); }
    NOINLINE void within_meeting(group g) { sycl::group_barrier(g); }
    NOINLINE void within_caller(group g) { within_meeting(g); }
    NOINLINE int within_local(group g) { return *sycl::ext::oneapi::group_local_memory<int>(g); }
    NOINLINE bool within_asking(int* x) {
      using namespace sycl::access;
      return sycl::address_space_cast<address_space::global_space, decorated::no>(x) != nullptr;
    }
    void run(sycl::queue& q, int* x) {
      q.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1> item) {
        *x = apart(x) + apart(x + 1) + within(x) + within(x + 2);
        aloud(*x), within_printing("%d"), within_caller(item.get_group());
        x[1] = within_local(item.get_group()) + within_asking(x);
      });
    })",
                        "spirv,ptx"};
  for (const auto& [suffix, call] : {std::pair{".spv", "OpFunctionCall"}, {".ptx", "call.uni"}})
    CHECK_THAT(two.image(suffix), ContainsSubstring(call) && ContainsSubstring("apart") &&
                                      ContainsSubstring("aloud") && !ContainsSubstring("within"));
}

TEST_CASE("A function that is not inlined may have a place that is never reached",
          "[clause:device-calls]") {
  const compilation exhaustive{R"(
    [[gnu::noinline]] int pick(unsigned which, int* x) {
      switch (which % 3) { case 0: return x[1]; case 1: x[2] = 1; return 5; case 2: return x[*x]; }
      __builtin_unreachable();
    }
    void run(sycl::queue& q, int* x) { q.single_task([=] { *x = pick(*x, x) + pick(x[1], x); }); })",
                               "spirv,ptx"};
  CHECK_THAT(exhaustive.image(".spv"), ContainsSubstring("OpReturnValue"));
  CHECK_THAT(exhaustive.image(".ptx"), ContainsSubstring("pick"));
}

TEST_CASE("Cases of a switch that share a phi reach it by one edge") {
  const compilation cases{R"(
    void run(sycl::queue& q, int* x) {
      q.single_task([=] { x[1] = *x == 0 || *x == 6 ? 3 : x[2]; });
    })"};
  std::smatch found;
  const std::string image = cases.image(".spv");
  REQUIRE(std::regex_search(image, found, std::regex{R"(OpSwitch \S+ \S+ \d (%\w+) \d \1\s)"}));
  CHECK(std::regex_search(image, std::regex{found.str(1) + R"( = OpLabel\s+OpBranch )"}));
}

TEST_CASE("A result and its overflow flag are chosen apart") {
  const compilation saturate{R"(
    void run(sycl::queue& q, unsigned* x, unsigned* y) {
      q.single_task([=] {
        unsigned sum;
        *x = __builtin_add_overflow(*x != 0 ? *y : 0, 3'000'000'000U, &sum) ? 7 : sum;
      });
    })"};
  CHECK_THAT(saturate.image(".spv"), !ContainsSubstring("OpCompositeInsert"));
}

TEST_CASE("SPIR-V aligns local memory to 128 bytes, by its type and by a decoration") {
  const compilation local{R"(
    void run(sycl::handler& h, sycl::local_accessor<char> tile) {
      h.parallel_for(sycl::nd_range<1>{4, 4}, [=](sycl::nd_item<1>) { tile[1] = 1; });
    })"};
  CHECK_THAT(local.image(".spv"),
             ContainsSubstring("OpFunctionParameter %_ptr_Workgroup_v16ulong") &&
                 ContainsSubstring("Alignment 128"));
}

TEST_CASE("SPIR-V tells the driver the sizes that a kernel requires",
          "[clause:attribute-work-group-size][clause:attribute-sub-group-size]") {
  const compilation sized{R"(
    void run(sycl::queue& q, int* x) {
      q.parallel_for(sycl::nd_range<2>{{2, 8}, {2, 8}}, [=](sycl::nd_item<2>)
                     [[sycl::reqd_work_group_size(2, 8), sycl::reqd_sub_group_size(4)]] { *x = 1; });
    })"};
  CHECK_THAT(sized.image(".spv"),
             ContainsSubstring("LocalSize 8 2 1") && ContainsSubstring("SubgroupSize 4"));
}

TEST_CASE("PTX keeps a memmove of which only one end has a known address space") {
  for (const std::string size : {"*n", "200"}) {
    const compilation move{R"(
      void run(sycl::queue& q, char** to, char* from, int* n) {
        q.single_task([=] { __builtin_memmove(*to, from, )" +
                               size + "); }); }",
                           "ptx"};
    CHECK_THAT(move.image(".ptx"), ContainsSubstring("st."));
  }
}

TEST_CASE("PTX repeats a constant that its driver would misalign, if the address shows",
          "[clause:device-alignment]") {
  const auto image = [](const std::string& use) {
    return compilation{R"(
      alignas(1024) constexpr char letters[] = "abc";
      void run(sycl::queue& q, long* x) { q.single_task([=] { *x = long()" +
                           use + "); }); }",
                       "ptx"}
        .image(".ptx");
  };
  // Four copies, each of 1024 + 256 bytes.
  CHECK_THAT(image("letters + *x"), ContainsSubstring(".align 256") && ContainsSubstring("[5120]"));
  CHECK_THAT(image("letters[*x]"), ContainsSubstring(".align 256") && !ContainsSubstring("[5120]"));
}

TEST_CASE("An image hands each argument of printf to the driver, in the form that it takes",
          "[clause:printf-output][clause:printf-each-call]") {
  const compilation print{R"(
    void run(sycl::queue& q, int* n, float* x) {
      q.single_task([=] { sycl::ext::oneapi::experimental::printf("%d %f %s", *n, *x, "text"); });
    })",
                          "spirv,ptx"};
  CHECK(matches_in(print.image(".spv"), "OpVariable %_ptr_UniformConstant", "string ") ==
        "string string ");

  const std::string image = print.image(".ptx");
  CAPTURE(image);
  CHECK(matches_in(image, R"(st\.local\.[a-z](\d+))", "$1 ").size() ==
        std::string{"32 64 64 "}.size());
  CHECK(matches_in(image, R"(cvt\.f64\.f32)", "promoted ") == "promoted ");
  CHECK(matches_in(image, R"(call\.uni[^;]*vprintf)", "call ") == "call ");
}

TEST_CASE("A loop with barriers in every round keeps PoCL's faster method") {
  const compilation rounds{R"(
    void run(sycl::queue& q, int* x, int count) {
      q.parallel_for(sycl::nd_range<1>{4, 4}, [=](sycl::nd_item<1> item) {
        for (int i = 0; i < count; ++i) {
          x[item.get_global_id(0)] = i;
          sycl::group_barrier(item.get_group());
        }
      });
    })"};
  CHECK_THAT(rounds.image(".spv"), !ContainsSubstring("OpSpecConstant"));
}

TEST_CASE("Each order and scope of an atomic operation reaches SPIR-V and PTX",
          "[clause:atomic-ref-release-acquire][clause:memory-order-seq-cst]"
          "[clause:memory-scope-values]") {
  const compilation operations{R"(
    using enum sycl::memory_order;
    using scope = sycl::memory_scope;
    void run(sycl::queue& q, int* x) {
      q.single_task([=] {
        const sycl::atomic_ref<int, relaxed, scope::device> a{*x};
        a.load(relaxed, scope::system);
        a.load(acquire, scope::device);
        a.store(1, release, scope::work_group);
        a.fetch_add(2, acq_rel, scope::system);
        a.fetch_add(2, release, scope::sub_group);
        a.exchange(3, seq_cst, scope::device);
        int expected = 4;
        a.compare_exchange_strong(expected, 5, release, acquire, scope::work_group);
        const sycl::atomic_ref<int, seq_cst, scope::work_group> b{x[1]};
        b = b.load();
        b &= 1, b |= 2, b ^= 3;
        b.fetch_min(4), b.fetch_max(5);
        b.compare_exchange_weak(expected, 6);
      });
    })",
                               "spirv,ptx"};
  // The scope, then the order with the bits of local and global memory, 768.
  CHECK(spirv_ordering(operations.image(".spv")) ==
        "AtomicLoad 0 0; AtomicLoad 1 770; AtomicStore 2 772; AtomicIAdd 0 776; AtomicIAdd 3 772; "
        "AtomicExchange 1 784; AtomicCompareExchange 2 776 770; "
        "AtomicLoad 2 784; AtomicStore 2 784; AtomicAnd 2 784; AtomicOr 2 784; AtomicXor 2 784; "
        "AtomicSMin 2 784; AtomicSMax 2 784; AtomicCompareExchange 2 784 784; ");
  const std::string both_sides = "membar.cta; atom; membar.cta; ";
  CHECK(ptx_ordering(operations.image(".ptx")) ==
        "ld; ld; membar.gl; membar.cta; st; membar.sys; atom; membar.sys; membar.cta; atom; "
        "membar.gl; atom; membar.gl; membar.cta; atom; membar.cta; "
        "membar.cta; ld; membar.cta; membar.cta; st; " +
            both_sides + both_sides + both_sides + both_sides + both_sides + both_sides);
}

TEST_CASE("Each order and scope of a fence or a barrier reaches SPIR-V and PTX",
          "[clause:atomic-fence-orders][clause:atomic-fence-synchronizes]"
          "[clause:barrier-is-fence]") {
  const compilation fences{R"(
    using enum sycl::memory_order;
    using scope = sycl::memory_scope;
    void run(sycl::queue& q, int* x) {
      q.parallel_for(sycl::nd_range<1>{4, 4}, [=](sycl::nd_item<1> item) {
        sycl::atomic_fence(relaxed, scope::device);
        sycl::atomic_fence(acquire, scope::work_group);
        sycl::atomic_fence(release, scope::device);
        sycl::atomic_fence(acq_rel, scope::sub_group);
        sycl::atomic_fence(seq_cst, scope::system);
        sycl::group_barrier(item.get_group());
        ++x[item.get_local_id(0)];
        sycl::group_barrier(item.get_group(), scope::device);
        ++x[3 - item.get_local_id(0)];
        sycl::group_barrier(item.get_sub_group(), scope::system);
      });
    })",
                           "spirv,ptx"};
  CHECK(spirv_ordering(fences.image(".spv")) ==
        "MemoryBarrier 2 770; MemoryBarrier 1 772; MemoryBarrier 3 776; MemoryBarrier 0 784; "
        "ControlBarrier 2 2 776; ControlBarrier 2 1 776; ControlBarrier 3 0 776; ");
  CHECK(
      ptx_ordering(fences.image(".ptx")) ==
      "membar.cta; membar.gl; membar.cta; membar.sys; bar; membar.gl; bar; membar.gl; membar.sys; "
      "membar.sys; ");
}

TEST_CASE("A check that cannot fail leaves no failure in the image") {
  const compilation checked{R"(
    void run(sycl::queue& q, int* x, std::array<int, 3> given) {
      q.single_task([=] { for (int i = 0; i < 3; ++i) x[i] = given.at(i); });
    })"};
  CHECK_THAT(checked.image(".spv"), !ContainsSubstring("printf"));
}

TEST_CASE("A failure of lowering names the kernel and the line", "[clause:device-compile-error]") {
  const compilation format{R"(void say(const char* format) {
      sycl::ext::oneapi::experimental::printf(format);
    }
    void run(sycl::queue& q, const char* text) { q.single_task<class talker>([=] { say(text); }); })"};
  CHECK_THAT(format.error(), ContainsSubstring("source.cpp:3: cannot compile kernel") &&
                                 ContainsSubstring("talker") && ContainsSubstring("literals"));
}

TEST_CASE("The device pass finds each kernel of a local class, whatever its name or its place",
          "[clause:kernel-name-local-types]") {
  // Each kernel has a fault of its own, which shows that it was compiled.
  const compilation namesakes{R"(
    template <class Step> void launch(sycl::queue& q) { q.single_task([] { Step{}(); }); }
    void run(sycl::queue& q) {
      { struct step { void operator()() { throw 1; } }; launch<step>(q); }
      { struct step { void operator()() { throw 2; } }; launch<step>(q); }
    #ifdef __SYCL_DEVICE_ONLY__
      struct own { void operator()() { throw 3; } };
    #else
      struct own { void operator()() {} };
    #endif
      launch<own>(q);
    })"};
  CHECK(matches_in(namesakes.error(), R"(:(\d+):\d+: error: device code cannot throw)", "$1 ") ==
        "5 6 8 ");
}

TEST_CASE("A 128-bit integer is refused, even where it only shifts") {
  const compilation wide{R"(
    void run(sycl::queue& q, long* x) { q.single_task([=] { __int128 w = *x; *x = w << 9 >> 70; }); })"};
  CHECK_THAT(wide.error(),
             ContainsSubstring("source.cpp:3:") && ContainsSubstring("wider than 64"));
}
