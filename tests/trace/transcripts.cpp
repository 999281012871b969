#include "workspace.hpp"

#include <catch2/generators/catch_generators.hpp>

namespace {

constexpr const char* transcript = R"(
[#greeting.transcript,target=gpu]
----
$ echo \
    hello
as written
$ true
----
)";

/// A workspace whose document holds `listing`, and whose outputs belong in out/.
struct with_transcript : workspace {
  explicit with_transcript(const std::string& listing = transcript) {
    setup.examples.output = "out/ID.txt";
    write("spec.adoc", marked("rule") + listing);
  }

  model specification() const { return list(read("spec.adoc")); }
};

} // namespace

TEST_CASE("A transcript shows what its commands printed, as text") {
  const with_transcript folder;
  folder.write("out/greeting.txt", "$ echo \\\n    hello\n<b>\n$ no command\n$ true\n");
  const model spec = folder.specification();
  CHECK(rules(spec).empty());
  const std::string& html = spec.pages.at(0).html;
  CHECK_THAT(html, ContainsSubstring("<kbd>echo \\\n    hello</kbd>"));
  CHECK_THAT(html, ContainsSubstring("<samp>&lt;b&gt;\n$ no command</samp>"));
  CHECK_THAT(html, ContainsSubstring("The build ran this with the target gpu"));
  CHECK_THAT(html, !ContainsSubstring("as written"));
}

TEST_CASE("A transcript with no output of its own commands says that it was not run") {
  const with_transcript folder;
  // The file is missing, is empty, lacks a command, or is of other commands.
  const std::string output =
      GENERATE("no file", "", "$ echo \\\n    hello\n", "$ echo bye\n$ true\n");
  CAPTURE(output);
  if (output != "no file") folder.write("out/greeting.txt", output);
  const model spec = folder.specification();
  CHECK(rules(spec) == strings{"missing-output"});
  CHECK_THAT(spec.pages.at(0).html, ContainsSubstring("Not run"));
  CHECK_THAT(spec.pages.at(0).html, ContainsSubstring("<samp>as written</samp>"));
  // The preview watches the inputs.
  CHECK(contains(spec.inputs, folder.path("out/greeting.txt")));
}

TEST_CASE("A transcript needs an id and a command") {
  for (const char* listing :
       {"\n[.transcript]\n----\n$ true\n----\n", "\n[#bare.transcript]\n----\ntrue\n----\n"})
    CHECK(rules(with_transcript(listing).specification()) == strings{"malformed-marker"});
}

TEST_CASE("A project that keeps no outputs may use the role for other listings") {
  with_transcript folder("\n[.transcript]\n----\nAlice: hello\n----\n");
  folder.setup.examples.output.clear();
  CHECK(rules(folder.specification()).empty());
}

TEST_CASE("An output may be saved as on Windows") {
  const with_transcript folder;
  folder.write("out/greeting.txt", "\xEF\xBB\xBF$ echo \\\r\n    hello\r\nhi\r\n$ true\r\n");
  CHECK_THAT(folder.specification().pages.at(0).html, ContainsSubstring("<samp>hi</samp>"));
}

TEST_CASE("Clauses can be listed and accepted before any transcript has run") {
  const with_transcript folder;
  folder.write("clausetrace.toml", R"(format = 1
documents = ["spec.adoc"]
lock = "clauses.lock"
[lint]
deny = ["missing-output"]
[examples]
output = "out/ID.txt"
)");
  CHECK(folder.cli({"list"}).exit_status == 0);
  CHECK(folder.cli({"accept"}).exit_status == 0);
}
