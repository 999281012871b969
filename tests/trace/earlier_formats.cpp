// What users stored with a release that knew only format 1. It wrote samples/format-1.
#include "workspace.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace {

struct earlier_project : workspace {
  earlier_project() {
    using enum std::filesystem::copy_options;
    std::filesystem::copy(SAMPLES "/format-1", setup.root, recursive | overwrite_existing);
    setup = read_project(path("clausetrace.toml"), "");
    setup.data_folder = CLAUSETRACE_DATA;
  }

  void edit(const std::string& from, const std::string& to) const {
    REQUIRE_THAT(read("spec.adoc"), ContainsSubstring(from));
    write("spec.adoc", replace_all(read("spec.adoc"), from, to));
  }
};

} // namespace

TEST_CASE_METHOD(earlier_project,
                 "a project of format 1 opens whole, with nothing stale or outdated") {
  const std::string lock = read("clauses.lock");
  const model traced = trace(setup);
  CHECK(findings(traced).empty());
  CHECK(with_status(traced, status::verified) == "limit pop-empty steps");
  CHECK(traced.retired.at(0).text == "rotate moves the top element down.");
  CHECK(traced.find("limit")->results.at("peer") == status::verified);
  CHECK(traced.find("steps")->results.at("peer") == status::failed);
  CHECK(read("clauses.lock") == lock);
}

TEST_CASE_METHOD(earlier_project,
                 "the model keeps what it had, and compares equal to one of format 1") {
  write("new.json", to_json(trace(setup)));
  CHECK(cli({"diff", "trace.json", "new.json"}).output.starts_with("No clause changed"));
  CHECK(cli({"diff", "new.json", "trace.json"}).output.starts_with("No clause changed"));

  const auto before = nlohmann::json::parse(read("trace.json")).flatten();
  const auto after = nlohmann::json::parse(read("new.json")).flatten();
  for (const auto& member : before.items()) {
    // That release mixed up the recorded tests of one name, and a date is that of a file.
    if (member.key().ends_with("/peer") || member.key().ends_with("/here/date")) continue;
    CAPTURE(member.key());
    CHECK(after.at(member.key()) == member.value());
  }
}

TEST_CASE_METHOD(earlier_project,
                 "accepting one clause leaves the other entries of format 1 as they are") {
  const std::string lock = read("clauses.lock");
  edit("does not pop", "never pops");
  edit(". Unlock.", ".. Unlock.");
  CHECK_THAT(cli({"accept", "--clause", "limit"}).output, ContainsSubstring("structure: 2 ("));
  for (const std::string_view line : words(lock, "\n"))
    CHECK(contains(read("clauses.lock"), line) !=
          (line.starts_with("limit") || line == "clausetrace-lock 1"));
  CHECK(with_status(trace(setup), status::stale) == "pop-empty");
  edit("2^32^", "232");
  CHECK(with_status(trace(setup), status::stale) == "limit pop-empty");
}

TEST_CASE_METHOD(earlier_project,
                 "an upgrade adds the structure, and accepts and retires nothing") {
  edit("does not pop", "never pops");
  edit("[#limit.clause]", "[#renamed.clause]");
  const strings before = rules(trace(setup));
  CHECK(cli({"accept", "--upgrade"}).output.starts_with("entries changed in the lock file: 1\n"));
  CHECK(rules(trace(setup)) == before);
  CHECK(contains(before, "removed-clause"));
  CHECK(with_status(trace(setup), status::stale) == "renamed pop-empty");
  edit(". Unlock.", ".. Unlock.");
  CHECK(with_status(trace(setup), status::stale) == "renamed pop-empty steps");
  CHECK(cli({"accept", "--upgrade", "--clause", "steps"}).exit_status == 2);
}
