#pragma once

#include <nlohmann/json.hpp>

namespace clausetrace {

/// Throws a standard exception if the file is not JSON, or is nested too deeply to be used safely.
nlohmann::json read_json(const std::string& file);

} // namespace clausetrace
