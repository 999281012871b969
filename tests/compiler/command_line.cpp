#include "driver/command_line.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace refsycl::compiler;
using Catch::Matchers::ContainsSubstring;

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

TEST_CASE("Targets are named as RefSYCL or as DPC++ names them") {
  const auto formats = [](const std::string& list) {
    const targets found = parse_command_line({"-fsycl-targets=" + list}).formats.value();
    return std::pair{found.spirv, found.ptx_architecture};
  };
  CHECK(formats("spir64,nvptx64-nvidia-cuda") == std::pair{1U, 70U});
  CHECK(formats("nvidia_gpu_sm_90") == std::pair{0U, 90U});
  CHECK(formats("host") == std::pair{0U, 0U});
  for (const char* bad : {"", "amdgcn", "spirv,", "nvidia_gpu_sm_50", "nvidia_gpu_sm_90x"})
    CHECK_THROWS_WITH(formats(bad), ContainsSubstring("unknown target"));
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
