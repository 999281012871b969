#include "core/trace/writers.hpp"

#include <map>

namespace refsycl::trace {
namespace {

struct totals {
  category kind;
  std::string label;
  std::uint64_t count = 0, time = 0, bytes = 0;
};

std::string summary_label(const entry& subject) {
  std::string label{subject.name};
  if (!subject.why.empty()) append(label, {": ", subject.why});
  if (!subject.source.empty() && label.find(subject.source) == std::string::npos)
    append(label, {" at ", subject.source});
  return label;
}

void put_line(std::FILE* out, std::string_view kind, const std::string& count,
              const std::string& total, const std::string& mean, const std::string& bytes,
              const std::string& label) {
  std::fprintf(out, "%-9.*s %7s %11s %12s %12s  %s\n", static_cast<int>(kind.size()), kind.data(),
               count.c_str(), total.c_str(), mean.c_str(), bytes.c_str(), label.c_str());
}

} // namespace

void write_summary(const record& whole, std::FILE* out) {
  std::map<std::string, totals> groups;
  for (const entry& next : whole.entries) {
    if (!next.has_times()) continue;
    const std::string label = summary_label(next);
    totals& group =
        groups.try_emplace(joined({name_of(next.kind), " ", label}), totals{next.kind, label})
            .first->second;
    ++group.count;
    group.time += next.end - next.start;
    group.bytes += next.bytes;
  }
  std::multimap<std::uint64_t, const totals*, std::greater<>> by_time;
  for (const auto& [key, group] : groups) by_time.emplace(group.time, &group);

  put_line(out, "kind", "count", "total ms", "mean us", "bytes", "name");
  for (const auto& [time, group] : by_time)
    put_line(out, name_of(group->kind), decimal(group->count), thousandths((time + 500) / 1000),
             thousandths(time / group->count), group->bytes != 0 ? decimal(group->bytes) : "-",
             group->label);
}

} // namespace refsycl::trace
