// What the driver's options mean for the device: the code that it gets, and its rank.

#include "support/child.hpp"
#include "support/lean_assertions.hpp"

#include "driver/system.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <map>
#include <sstream>

#ifndef __SYCL_DEVICE_ONLY__ // It has no kernel, and is compiled with those of its neighbours.
#pragma clang optimize off

namespace {

using refsycl::command;

std::string output_of(const command& words) {
  const support::child_result result = support::run_program(words);
  CAPTURE(words, result.output);
  REQUIRE(result.succeeded());
  return result.output;
}

std::string scratch_file(const std::string& name) {
  static const refsycl::compiler::temporary_folder folder;
  return folder / name;
}

struct object_file {
  std::string path, remarks;
};

/// programs/small_kernel.cpp with these options. Each set of them is compiled once.
const object_file& compiled(const std::string& options) {
  static std::map<std::string, object_file> known;
  object_file& made = known[options];
  if (made.path.empty()) {
    const std::string path = scratch_file(std::to_string(known.size()) + ".o");
    command words = refsycl::compiler::split_words(options);
    words.insert(words.begin(), {DRIVER, "-Rpass=refsycl-vectorise", "-fno-caret-diagnostics", "-c",
                                 SMALL_KERNEL, "-o", path});
    made = {path, output_of(words)};
  }
  return made;
}

const object_file& usual() { return compiled("-O2 -g"); }
const object_file& unoptimised() { return compiled("-fsycl-targets=native_cpu"); }
const object_file& for_other_devices() { return compiled("-O2 -fsycl-targets=spirv"); }
const object_file& native(const std::string& options) {
  return compiled("-fsycl-targets=native_cpu -O2 " + options);
}

/// What programs/ranking.cpp prints when it is linked with these kernels. An empty filter is none.
std::string ranking(std::initializer_list<object_file> objects,
                    const std::string& filter = "host:*;native_cpu:*") {
  const std::string program = scratch_file("ranking");
  command words{DRIVER, std::string{"@"} + LINK_FLAGS_FILE, RANKING_OBJECT, "-o", program};
  for (const object_file& each : objects) words.push_back(each.path);
  output_of(words);
  if (!filter.empty()) return output_of({"ONEAPI_DEVICE_SELECTOR=" + filter, program});
  // Every back end is then surveyed. These keep the machine's drivers out of it.
  return output_of({"--unset=ONEAPI_DEVICE_SELECTOR",
                    "REFSYCL_OPENCL_LOADER=" + scratch_file("none"),
                    "REFSYCL_LEVEL_ZERO_LOADER=" + scratch_file("none"), program});
}

bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

/// How the compiler and objdump name the line of the small kernel that has this comment.
std::string place_of(const std::string& comment) {
  const std::string source = refsycl::compiler::read_file(SMALL_KERNEL);
  REQUIRE(has(source, comment));
  const std::string before = source.substr(0, source.find(comment));
  return "small_kernel.cpp:" + std::to_string(std::ranges::count(before, '\n') + 1);
}

/// What the compiler said at that line.
std::string remark_at(const std::string& comment) {
  const std::string& all = usual().remarks;
  const std::size_t start = all.find(place_of(comment) + ":");
  return start == std::string::npos ? "" : all.substr(start, all.find('\n', start) - start);
}

struct instruction {
  std::string name, operands, place;
};

/// By GNU objdump, which comes with GCC.
std::vector<instruction> disassembly(const object_file& object) {
  std::istringstream listing{output_of({"objdump", "-dl", "--no-show-raw-insn", object.path})};
  std::vector<instruction> found;
  std::string place;
  for (std::string line; std::getline(listing, line);) {
    if (line.ends_with(">:")) place.clear();
    if (line.starts_with('/')) {
      place = line.substr(line.rfind('/') + 1);
      place = place.substr(0, place.find(' '));
    } else if (line.starts_with(' ') && has(line, "\t")) {
      instruction& each = found.emplace_back(instruction{{}, {}, place});
      std::getline(std::istringstream{line.substr(line.find('\t'))} >> each.name, each.operands);
    }
  }
  return found;
}

/// How many instructions have a name that starts so, and this among their operands.
int uses(const std::vector<instruction>& code, const char* prefix, const char* operand = "") {
  int count = 0;
  for (const instruction& each : code)
    if (each.name.starts_with(prefix) && has(each.operands, operand)) ++count;
  return count;
}

} // namespace

TEST_CASE("Kernels are compiled for the native CPU device unless an option says otherwise",
          "[clause:native-cpu-default-target]") {
  const auto has_code = [](const object_file& object) { return has(object.remarks, "vectorised"); };
  CHECK(has_code(usual()));
  CHECK(ranking({usual()}, "") != "absent");
  CHECK(has_code(unoptimised()));
  CHECK_FALSE(has_code(for_other_devices()));
  CHECK_FALSE(has_code(compiled("--check")));
}

TEST_CASE("DPC++'s generic target stands for the native CPU device too",
          "[clause:dialect-generic-target]") {
  CHECK(ranking({compiled("-O2 -fsycl-targets=spir64")}) == "above, above");
}

TEST_CASE("The selectors prefer the native CPU device for optimised kernels",
          "[clause:native-cpu-preferred]") {
  CHECK(ranking({usual()}) == "above, above");
  CHECK(ranking({usual(), native("-march=x86-64")}) == "above, above");
}

TEST_CASE("The selectors prefer the host device if there is no kernel, or one is unsuited",
          "[clause:native-cpu-not-preferred]") {
  CHECK(ranking({}) == "below, below");
  CHECK(ranking({usual(), unoptimised()}) == "below, below");
  CHECK(ranking({usual(), for_other_devices()}) == "below, below");
  CHECK(ranking({native("-DATTRIBUTES=[[sycl::device_has(sycl::aspect::image)]]")}) ==
        "below, below");
}

TEST_CASE("The selectors prefer the host device if a kernel is built to be examined",
          "[clause:native-cpu-not-preferred]") {
  // These forms link without a library of the compiler's.
  for (const char* options :
       {"-Og", "-fsanitize=null -fsanitize-trap=null", "-fprofile-instr-generate"}) {
    CAPTURE(options);
    CHECK(ranking({native(options), usual()}) == "below, below");
  }
}

TEST_CASE("A program with no code for the native CPU device sees it only if it is named",
          "[clause:native-cpu-absent-without-code]") {
  CHECK(ranking({for_other_devices()}, "") == "absent");
  CHECK(ranking({for_other_devices()}, "host:*;native_cpu:*") == "below, below");
  CHECK(ranking({for_other_devices(), usual()}, "") == "below, below");
  CHECK(ranking({}, "") == "below, below");
}

TEST_CASE("Kernels keep to the instructions that -march allows", "[clause:native-cpu-march]") {
  // Given the choice, the compiler takes those of AVX2 and of BMI2.
  const auto free = disassembly(usual());
  CHECK(uses(free, "vpmulld", "%ymm") > 0);
  CHECK(uses(free, "vpsrlvd") > 0);

  const auto oldest = disassembly(native("-march=x86-64"));
  CHECK(uses(oldest, "pmuludq") + uses(oldest, "imul") > 0);
  for (const char* prefix : {"v", "pmulld", "pblend", "pinsrd", "pextrd", "ptest", "shrx"}) {
    CAPTURE(prefix);
    CHECK(uses(oldest, prefix) == 0);
  }
}

TEST_CASE("A remark at each kernel says how it was vectorised", "[clause:native-cpu-remarks]") {
  const std::string range = remark_at("The range kernel."), task = remark_at("The single task.");
  const std::string yes = "kernel vectorised with ", no = "kernel not vectorised: ";
  CAPTURE(usual().remarks);
  REQUIRE(has(range, yes));
  CHECK(std::stoi(range.substr(range.find(yes) + yes.size())) > 1);
  CHECK(has(range, " lanes"));
  REQUIRE(has(task, no));
  CHECK(std::isalpha(task[task.find(no) + no.size()]) != 0);
}

TEST_CASE("A kernel's instructions have their source lines", "[clause:native-cpu-lines]") {
  const auto code = disassembly(usual());
  // Of the vector code, and of the code for a processor without AVX2.
  REQUIRE(uses(code, "vpmulld") > 0);
  REQUIRE(uses(code, "vpsrlvd") > 0);
  REQUIRE(uses(code, "imul") > 0);
  for (const instruction& each : code) {
    CAPTURE(each.name, each.operands);
    if (each.name == "vpmulld" || each.name.starts_with("imul"))
      CHECK(each.place == place_of("The product."));
    if (each.name == "vpsrlvd" || (each.name.starts_with("shr") && has(each.operands, "%cl")))
      CHECK(each.place == place_of("The shift."));
  }
}

#pragma clang optimize on
#endif
