#include "core/trace/writers.hpp"

namespace refsycl::trace {
namespace {

/// One line of a label. Graphviz reads HTML's entities even in a quoted string, and refuses a node
/// that is as wide as the name of a template can be.
std::string label_line(std::string_view text) {
  if (text.empty()) return {};
  std::size_t size = 200;
  while (size < text.size() && (text[size] & 0xc0) == 0x80) --size;
  std::string line;
  for (const char next : escaped(text.substr(0, size))) {
    line += next;
    if (next == '&') line += "amp;";
  }
  return joined({line, size < text.size() ? "..." : "", "\\n"});
}

std::string_view shape_of(category kind) {
  if (kind == category::transfer) return "ellipse";
  return kind == category::access || kind == category::host_task ? "hexagon" : "box";
}

} // namespace

void write_graph(const record& whole, std::FILE* out) {
  put(out, {"// RefSYCL task graph, format ", decimal(format_version), "\ndigraph tasks {\n"});
  for (const entry& next : whole.entries) {
    if (next.kind == category::build || next.kind == category::wait) continue;
    const std::string id = decimal(next.id);
    const bool is_done = next.result == outcome::done;
    const bool names_source = next.name.ends_with(next.source) || !next.why.empty();
    put(out,
        {"  n", id, " [shape=", shape_of(next.kind), is_done ? "" : ",style=dashed", ",label=\"",
         label_line(next.name), label_line(names_source ? "" : next.source), label_line(next.why),
         next.bytes != 0 ? joined({decimal(next.bytes), " bytes, "}) : "",
         is_done ? joined({thousandths(next.end - next.start), " us"})
                 : std::string{name_of(next.result)},
         "\"];\n"});
    for (const std::size_t earlier : next.after)
      put(out, {"  n", decimal(earlier), " -> n", id, ";\n"});
  }
  put(out, {"}\n"});
}

} // namespace refsycl::trace
