#pragma once

#include "workspace.hpp"

#include <nlohmann/json.hpp>

/// A project of two clauses, `push` and `pop`, with code that cites them and a test of each.
class mutation_workspace : public workspace {
public:
  mutation_workspace();

  /// Adds a mutant of the first `original` in code.cpp. `more` overrides its members.
  void mutate(const std::string& original, const std::string& replacement,
              const nlohmann::json& more);

  /// Traces with `report` as the mutation report.
  model traced();

  /// Records `report`, and makes the project read that record alone.
  std::size_t record_report(const strings& ids = {});

  void edit(const std::string& file, std::string_view from, std::string_view to) const;

  /// Its tests have the ids `push` and `pop`.
  nlohmann::json report;
};

/// The members of a mutant that these tests killed.
nlohmann::json killed_by(const strings& ids);

/// The fates of a clause's mutants, joined by spaces.
std::string fates(const model& traced, const std::string& id);
