// The parts of a site, its home page, and its links to the repository.
#include "workspace.hpp"

#include "pages/markup.hpp"
#include "pages/repository.hpp"

namespace {

/// A specification, an introduction and three guides.
struct divided_project : workspace {
  divided_project() {
    write("home.adoc", "= Home\n\nSee <<rule>> first.\n");
    write("guides/a.adoc", "= Alpha\n:description: Said <outright>, in {cpp}.\n\nNot this.\n");
    write("guides/b.adoc",
          "= Beta\n\nShort. This sentence goes on for rather a long while, e.g. so. The rest.\n");
    write("guides/c.adoc", "= Gamma\n\nBack to xref:../home.adoc[the start].\n");
  }

  process_result site_with(const std::string& settings, strings options = {}) const {
    write("clausetrace.toml",
          "format = 1\ndocuments = ['spec.adoc', 'home.adoc', 'guides/*.adoc']\n[site]\n" +
              settings);
    options.insert(options.begin(), {"site", "--exit-zero", "--out", "site"});
    return cli(options);
  }
};

const std::string guides = "[[site.parts]]\ntitle = 'Manual'\n"
                           "[[site.parts.groups]]\ntitle = 'First'\ndocuments = 'guides/c.adoc'\n"
                           "[[site.parts.groups]]\ntitle = 'None'\ndocuments = 'absent/*.adoc'\n"
                           "[[site.parts.groups]]\ntitle = 'Rest'\ndocuments = 'guides/*.adoc'\n";

} // namespace

TEST_CASE_METHOD(divided_project, "navigation: parts order the pages, and each group has a list") {
  REQUIRE(site_with("introduction = 'home.adoc'\nstart = 'guides/b.adoc'\n" + guides).exit_status ==
          0);
  CHECK_THAT(read("site/part/rest.html"),
             ContainsSubstring("<p>Said &lt;outright&gt;, in C++.</p>") &&
                 ContainsSubstring(
                     "<p>Short. This sentence goes on for rather a long while, e.g. so.</p>") &&
                 !ContainsSubstring("Back to"));
  CHECK(!is_file(path("site/part/none.html")));
  CHECK_THAT(read("site/doc/guides-c.html"),
             ContainsSubstring(R"(guides-a.html" rel="next")") &&
                 !ContainsSubstring(R"(rel="prev")") &&
                 ContainsSubstring(R"(<a href="../index.html">the start)"));
  CHECK_THAT(read("site/doc/guides-b.html"), !ContainsSubstring(R"(rel="next")"));
  CHECK_THAT(read("site/part/more.html"), ContainsSubstring("../doc/spec.html"));
  CHECK_THAT(read("site/index.html"),
             ContainsSubstring(R"(See <a href="doc/spec.html#rule">)") &&
                 ContainsSubstring(R"(class="button" href="doc/guides-b.html")"));
}

TEST_CASE_METHOD(divided_project,
                 "navigation: without parts, the documents of a folder share a list") {
  REQUIRE(site_with("").exit_status == 0);
  CHECK_THAT(read("site/part/guides.html"),
             ContainsSubstring("Alpha") && ContainsSubstring("Gamma"));
  CHECK_THAT(read("site/report/contents.html"), ContainsSubstring("../part/guides.html"));
}

TEST_CASE_METHOD(divided_project, "navigation: settings that cannot be followed are refused") {
  const std::pair<const char*, const char*> cases[] = {
      {"[[site.parts]]\ntitle = 'A'\ndocuments = 'lost.adoc'\n", "lost.adoc:1: error"},
      {"[[site.parts]]\ndocuments = 'spec.adoc'\n", "needs a 'title'"},
      {"[[site.parts]]\ntitle = 'A'\nshows = 'all'\n", "needs either documents"},
      {"[site.parts]\ntitle = 'A'\n", "takes tables"},
      {"start = 'lost.adoc'\n", "not among the 'documents'"},
      {"introduction = 'spec.adoc'\n", "cannot hold a clause"},
      {"repository = '/home/me/project'\n", "a web address"},
      {"repository = 'https://me:secret@example.org/a/b'\n", "without credentials"}};
  for (const auto& [settings, message] : cases) {
    const process_result run = site_with(settings);
    CHECK(run.exit_status == 2);
    CHECK_THAT(run.errors, ContainsSubstring(message) && !ContainsSubstring("secret"));
  }
}

TEST_CASE_METHOD(divided_project, "navigation: the repository is the flag's, the key's or git's") {
  const auto links = [&](const std::string& settings, const strings& options = {}) {
    site_with(settings, options);
    return read("site/doc/guides-a.html");
  };
  CHECK_THAT(links(""), !ContainsSubstring("Repository"));
  run({"git", "init", "-q"});
  run({"git", "add", "guides"});
  run({"git", "config", "remote.origin.url", "https://me:secret@gitlab.example.org/a/b.git"});
  CHECK_THAT(links(""),
             ContainsSubstring("https://gitlab.example.org/a/b/blob/HEAD/guides/a.adoc") &&
                 !ContainsSubstring("secret"));
  const std::string key = "repository = 'https://example.org/key/'\n";
  CHECK_THAT(links(key), ContainsSubstring(R"(href="https://example.org/key")"));
  CHECK_THAT(links(key, {"--repository", "https://example.org/flag"}),
             ContainsSubstring(R"(href="https://example.org/flag")"));
}

TEST_CASE("navigation: only a remote on a forge has a web address") {
  for (const char* remote :
       {"git@gitlab.example.org:a/b.git", "ssh://git@gitlab.example.org:2222/a/b",
        "https://token@GitLab.example.org/a/b/?key=1"})
    CHECK(forge_address(remote) == "https://gitlab.example.org/a/b");
  for (const char* remote :
       {"", "/srv/a/b.git", "../gitlab.example.org:a/b", "file:///a/b", "me@example.org:a/b",
        "gitlab.example.org:/srv/b", "https://gitlab.example.org:pass/word@example.org/a/b"})
    CHECK(forge_address(remote).empty());
}

TEST_CASE("navigation: a page is searched by its sections and terms, as plain text") {
  strings seen;
  for (const passage& found :
       passages_of("<p>It&#8217;s &lt;a&gt; &amp;lt; &odd;</p><h2 id=\"x\">A <em>b</em></h2>\n"
                   "<svg><text>drawn</text></svg>c\n<dt><a id=\"t\"></a>term</dt><dd>d</dd>"))
    seen.push_back(found.id + "|" + found.title + "|" + found.text);
  CHECK(seen == strings{"||It’s <a> &lt; &odd;", "x|A b|c", "t|term|d"});
}
