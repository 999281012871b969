#include "core/trace/writers.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace refsycl::trace {
namespace {

/// A viewer drops slices of one thread that overlap in part. So each track has as many rows as it
/// needs for none to overlap, and each row poses as a thread.
class timeline_writer {
public:
  timeline_writer(const record& whole, std::FILE* out)
      : whole_(whole), out_(out), process_(decimal(whole.process)), rows_(whole.entries.size()) {}

  void write() {
    put(out_, {R"({"displayTimeUnit":"ns","traceEvents":[)", "\n",
               R"({"ph":"M","name":"process_name","pid":)", process_, R"(,"args":{"name":")",
               escaped(whole_.program), R"("}})"});
    lay_out();
    std::size_t unfinished = 0;
    for (const entry& next : whole_.entries) {
      if (!next.has_times()) {
        ++unfinished;
        continue;
      }
      write_slice(next);
      for (const std::size_t earlier : next.after)
        if (whole_.entries[earlier].has_times()) write_arrow(whole_.entries[earlier], next);
    }
    put(out_, {"\n", R"(],"otherData":{"producer":"RefSYCL","format":)", decimal(format_version),
               R"(,"origin_ns":")", decimal(whole_.origin), R"(","unfinished":)",
               decimal(unfinished), "}}\n"});
  }

private:
  using timed = std::pair<std::uint64_t, std::size_t>;

  void lay_out() {
    std::map<std::string_view, std::size_t> numbers;
    std::vector<std::vector<timed>> tracks; // In the order of their first entries.
    for (const entry& next : whole_.entries) {
      if (!next.has_times()) continue;
      const std::size_t number = numbers.try_emplace(next.track, tracks.size()).first->second;
      if (number == tracks.size()) tracks.emplace_back();
      tracks[number].emplace_back(next.start, next.id);
    }
    for (auto& starts : tracks) lay_out(starts);
  }

  /// Gives each entry of a track the first row that is free at its start.
  void lay_out(std::vector<timed>& starts) {
    std::sort(starts.begin(), starts.end());
    const std::size_t rows_before = row_count_;
    std::set<timed> busy, idle; // Rows by their end, and by their number alone.
    for (const auto& [start, id] : starts) {
      for (; !busy.empty() && busy.begin()->first <= start; busy.erase(busy.begin()))
        idle.insert(timed{0, busy.begin()->second});
      const entry& next = whole_.entries[id];
      if (idle.empty()) {
        idle.insert(timed{0, ++row_count_});
        name_row(row_count_, next.track, row_count_ - rows_before);
      }
      rows_[id] = idle.begin()->second;
      idle.erase(idle.begin());
      busy.insert(timed{next.end, rows_[id]});
    }
  }

  /// Starts an event, and leaves its object open.
  void begin(std::string_view phase, std::string_view name, std::size_t row) {
    // Above any id that Linux gives, so that no viewer takes a row for the process's main thread.
    constexpr std::size_t first_thread = 10'000'000;
    put(out_, {",\n", R"({"ph":")", phase, R"(","name":")", escaped(name), R"(","pid":)", process_,
               R"(,"tid":)", decimal(first_thread + row)});
  }

  std::string microseconds(std::uint64_t time) const { return thousandths(time - whole_.origin); }

  void name_row(std::size_t row, std::string_view track, std::size_t within) {
    begin("M", "thread_name", row);
    put(out_, {R"(,"args":{"name":")", escaped(track),
               within > 1 ? joined({" (row ", decimal(within), ")"}) : "", R"("}})"});
    begin("M", "thread_sort_index", row);
    put(out_, {R"(,"args":{"sort_index":)", decimal(row), "}}"});
  }

  void write_slice(const entry& next) {
    begin("X", next.name, rows_[next.id]);
    put(out_,
        {R"(,"cat":")", name_of(next.kind), R"(","ts":)", microseconds(next.start), R"(,"dur":)",
         thousandths(next.end - next.start), R"(,"args":{"id":)", decimal(next.id)});
    write_argument("source", next.source);
    write_argument("queue", next.queue);
    write_argument("buffer", next.buffer);
    write_argument("from", next.from);
    write_argument("to", next.to);
    write_argument("why", next.why);
    if (next.result != outcome::done) write_argument("outcome", name_of(next.result));
    if (next.bytes != 0) put(out_, {R"(,"bytes":)", decimal(next.bytes)});
    if (!next.queue.empty()) put(out_, {R"(,"submitted":)", microseconds(next.added)});
    put(out_, {next.is_estimate ? R"(,"estimated":true)" : "", "}}"});
  }

  void write_argument(std::string_view key, std::string_view text) {
    if (!text.empty()) put(out_, {",\"", key, "\":\"", escaped(text), "\""});
  }

  /// Each end binds to the slice around its time, and a viewer must meet the start first.
  void write_arrow(const entry& from, const entry& to) {
    const std::string id = decimal(++arrow_count_);
    begin("s", "dependency", rows_[from.id]);
    put(out_, {R"(,"cat":"dependency","id":)", id, R"(,"ts":)", microseconds(from.end - 1), "}"});
    begin("f", "dependency", rows_[to.id]);
    put(out_, {R"(,"cat":"dependency","id":)", id, R"(,"ts":)", microseconds(to.start + 1),
               R"(,"bp":"e"})"});
  }

  const record& whole_;
  std::FILE* out_;
  std::string process_;
  std::vector<std::size_t> rows_; ///< Of each entry.
  std::size_t row_count_ = 0, arrow_count_ = 0;
};

} // namespace

void write_timeline(const record& whole, std::FILE* out) { timeline_writer{whole, out}.write(); }

} // namespace refsycl::trace
