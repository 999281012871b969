#pragma once

#include <string>
#include <vector>

namespace clausetrace {

/// The reports of one target: a file, a folder or a glob.
struct result_source {
  std::string target;
  std::string path;
};

/// Documents that the site lists under one title.
struct document_group {
  std::string title, description;
  std::vector<std::string> documents;
};

/// One entry of the site's main navigation. Its own documents come before its groups.
struct part_setup : document_group {
  std::vector<document_group> groups;
  std::string shows; ///< "api" or "reports" for a part of generated pages, else empty.
};

/// What to trace. Paths are absolute or relative to `root`, and lists of files take globs.
/// docs/formats.adoc describes the fields as the keys of clausetrace.toml.
struct project {
  std::string root;
  std::string data_folder; ///< The installation's share/clausetrace.

  std::vector<std::string> documents;
  std::vector<std::string> attributes;
  std::vector<std::string> libraries; ///< For Ruby to require.
  std::vector<result_source> results;
  std::vector<std::string> recorded;
  std::string lock;

  struct {
    std::string title, summary, notice;
    std::string out = "build/site";
    std::string repository;         ///< Its web address.
    std::string introduction;       ///< The document that the home page shows.
    std::vector<std::string> start; ///< The documents that a newcomer reads first.
    std::vector<part_setup> parts;
  } site;

  struct {
    std::vector<std::string> normative = {"must", "shall", "MUST", "SHALL", "REQUIRED"};
    std::vector<std::string> informative; ///< Documents that state no rules.
    std::vector<std::string> deny;        ///< Rules whose warnings count as errors.
  } lint;

  struct {
    std::vector<std::string> files;
    std::vector<std::string> patterns = {"@clause{ID}"};
    std::vector<std::string> coverage;
    std::string doxygen_xml;
    std::vector<std::string> hidden_scopes = {"detail"};
  } code;

  struct {
    std::vector<std::string> reports;
    std::string recorded;
  } mutants;

  struct {
    std::string name, url, sections;
    std::string omissions, method;
  } upstream;

  struct {
    std::vector<std::string> documents, sections, headers, macro_prefixes, implemented;
  } extensions;

  struct {
    std::string program, report, corrected;
    std::string tool, command; ///< What made the reports, and how.
    std::string document;      ///< The one that describes the tool.
  } breaches;

  struct {
    std::string program, output;
  } examples;

  struct {
    std::string outermost; ///< The namespace that the synopses stand in.
    std::string header;
  } api;
};

/// Reads a clausetrace.toml. `build_folder` replaces `{build}` in its paths; if empty, `build`
/// beside the file does. Throws input_error.
project read_project(const std::string& file, const std::string& build_folder);

} // namespace clausetrace
