#include "driver/command_line.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace refsycl::compiler;
using Catch::Matchers::ContainsSubstring;

namespace {

constexpr code_target spirv{code_format::spirv};
constexpr code_target ptx(std::uint32_t architecture) { return {code_format::ptx, architecture}; }

} // namespace

TEST_CASE("An older standard is raised to C++20, and a newer one kept") {
  CHECK(parse_command_line({"-std=c++17"}).arguments == command{"-std=c++20"});
  CHECK(parse_command_line({"-std=gnu++14"}).arguments == command{"-std=gnu++20"});
  CHECK(parse_command_line({"-std=c++23"}).arguments == command{"-std=c++23"});
  CHECK(parse_command_line({"-O2"}).arguments == command{"-std=gnu++20", "-O2"});
}

TEST_CASE("DPC++'s harmless options go, and the value of an option is never read as one") {
  CHECK(parse_command_line({"-std=c++20", "-fsycl", "-fsycl-device-code-split=per_kernel",
                            "-sycl-std=2020", "-o", "-fsycl"})
            .arguments == command{"-std=c++20", "-o", "-fsycl"});
  CHECK_THROWS_WITH(parse_command_line({"-sycl-std=2017"}), ContainsSubstring("SYCL 2020"));
}

TEST_CASE("A standard of C is kept, and C gets none of C++") {
  CHECK(parse_command_line({"-std=c11", "-xc", "a.c"}).arguments.front() == "-std=c11");
  CHECK(parse_command_line({"-std=gnu17", "a.c"}).arguments == command{"-std=gnu17", "-xc", "a.c"});
  CHECK_FALSE(parse_command_line({"-x", "c", "a.c"}).is_cxx);
  CHECK(parse_command_line({"a.c"}).arguments == command{"-std=gnu++20", "a.c"});

  const request mixed = parse_command_line({"-c", "-std=c11", "a.c", "-std=c++17", "b.cpp"});
  CHECK(mixed.arguments == command{"-c", "-std=c++20", "-xnone", "b.cpp"});
  CHECK(mixed.apart.at(0).arguments == command{"-c", "-std=c11", "-x", "c", "a.c"});
}

TEST_CASE("Targets are named as RefSYCL or as DPC++ names them") {
  const auto formats = [](const std::string& list) {
    return parse_command_line({"-fsycl-targets=" + list}).formats;
  };
  CHECK(formats("spir64,nvptx64-nvidia-cuda") == targets{spirv, ptx(70)});
  CHECK(formats("nvidia_gpu_sm_90,nvidia_gpu_sm_80") == targets{ptx(90), ptx(80)});
  CHECK(formats("spir64_gen,intel_gpu_pvc") == targets{spirv});
  CHECK(formats("host") == targets{});
  for (const char* bad : {"", "amdgcn", "spirv,", "nvidia_gpu_sm_50", "nvidia_gpu_sm_90x"})
    CHECK_THROWS_WITH(formats(bad), ContainsSubstring("unknown target"));
}

TEST_CASE("Of the names for SPIR-V, those that DPC++ runs on a processor ask for it") {
  for (const std::string name : {"spir64", "spir64-unknown-unknown", "spir64_x86_64"})
    CHECK(parse_command_line({"-fsycl-targets=" + name}).wants_cpu);
  for (const std::string name : {"spirv", "spir64_gen", "intel_gpu_pvc"})
    CHECK_FALSE(parse_command_line({"-fsycl-targets=" + name}).wants_cpu);
}

TEST_CASE("Of what DPC++ passes to a target's tools, the GPU architecture counts") {
  const auto with = [](command words) {
    words.insert(words.end(), {"-fsycl-targets=nvptx64-nvidia-cuda,spir64", "-std=c++20"});
    request asked = parse_command_line(words);
    CHECK(asked.arguments == command{"-std=c++20"});
    return asked;
  };
  for (const command& words :
       {command{"-Xsycl-target-backend", "--cuda-gpu-arch=sm_80"},
        command{"-Xsycl-target-backend=nvptx64-nvidia-cuda", "--offload-arch=sm_80"},
        command{"--cuda-gpu-arch=sm_80"}}) {
    CHECK(with(words).formats == targets{ptx(80), spirv});
    CHECK(with(words).warnings.empty());
  }
  const request old = with({"-Xs", "--cuda-gpu-arch=sm_60"});
  CHECK(old.formats == targets{ptx(70), spirv});
  CHECK_THAT(old.warnings.at(0), ContainsSubstring("sm_60"));
  for (const char* option : {"-Xsycl-target-backend=spir64", "-Xsycl-target-frontend", "-Xs"})
    CHECK_THAT(with({option, "-device pvc"}).warnings.at(0), ContainsSubstring("'-device pvc'"));
  CHECK(parse_command_line({"-w", "-Xs", "-device pvc"}).warnings.empty());
  CHECK(parse_command_line({"--cuda-gpu-arch=sm_80", "-fsycl-targets=spirv"}).warnings.size() == 1);
  CHECK(parse_command_line({"--cuda-gpu-arch=sm_80"}).gpu_architectures == std::vector{80U});
  CHECK_THROWS_WITH(parse_command_line({"-Xsycl-target-backend"}), ContainsSubstring("a value"));
}

TEST_CASE("A default size of sub-groups is a power of two") {
  CHECK(parse_command_line({"-fsycl-default-sub-group-size=32", "a.cpp"}).sub_group_size == 32);
  CHECK(parse_command_line({"-fsycl-default-sub-group-size=auto", "a.cpp"}).sub_group_size == 0);
  CHECK_THROWS_WITH(parse_command_line({"-fsycl-default-sub-group-size=3"}),
                    ContainsSubstring("power of two"));
}

TEST_CASE("The driver links only when the compiler would") {
  const request linking = parse_command_line({"a.cpp", "-I", "include", "b.o", "-oprogram"});
  CHECK(linking.links);
  CHECK(linking.inputs == command{"a.cpp", "b.o"});
  CHECK(linking.output == "program");
  for (const char* option : {"-c", "-E", "-MM", "-fsyntax-only", "-xc++-header"})
    CHECK_FALSE(parse_command_line({option, "a.cpp"}).links);
  CHECK_FALSE(parse_command_line({"--version"}).links);
}

TEST_CASE("As a launcher the driver keeps the inner launcher and the compiler apart") {
  const request asked = parse_command_line({"--launcher", "ccache", "--", "g++", "-c", "a.cpp"});
  CHECK(asked.launched == command{"ccache", "g++"});
  CHECK(asked.inputs == command{"a.cpp"});
  CHECK_THROWS_WITH(parse_command_line({"--launcher", "g++"}), ContainsSubstring("needs '--'"));
}

TEST_CASE("A response file is read with its quotes") {
  const temporary_folder folder;
  write_file(folder / "words", "-std=c++17 'a b.cpp'\n\"it's.cpp\" c\\ d.cpp");
  CHECK(parse_command_line({"@" + folder / "words"}).arguments ==
        command{"-std=c++20", "a b.cpp", "it's.cpp", "c d.cpp"});
  write_file(folder / "loop", "@" + folder / "loop");
  CHECK_THROWS_WITH(parse_command_line({"@" + folder / "loop"}), ContainsSubstring("itself"));
}
