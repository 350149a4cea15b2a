#include "traces.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <vector>

#include "json.hpp"

namespace peer {
namespace {

struct Query {
  Vec start, end, mins, maxs;
  int mask;
};

void trace(Engine engine, Trace& result, const Query& query) {
  engine(sys::trace, &result, &query.start, &query.mins, &query.maxs, &query.end, no_entity, query.mask);
}

int contents_at(Engine engine, const Vec& point) {
  return static_cast<int>(engine(sys::point_contents, &point, no_entity));
}

int sees(Engine engine, const Vec& from, const Vec& to, Word test = sys::in_pvs) {
  return static_cast<int>(engine(test, &from, &to));
}

std::string answer(Engine engine, const std::string& kind, const Query& query) {
  Trace result{};
  trace(engine, result, query);
  // For a point outside every cluster the portal-blind test reads outside its table.
  const bool in_world = sees(engine, query.start, query.start) != 0 && sees(engine, query.end, query.end) != 0;

  std::string row = kind;
  const auto add = [&](auto... values) { (row.append(1, '\t').append(text(values)), ...); };
  for (const auto& [x, y, z] : {query.start, query.end, query.mins, query.maxs}) add(x, y, z);
  add(query.mask, result.fraction);
  for (const auto& [x, y, z] : {result.end, result.normal}) add(x, y, z);
  add(result.plane_dist, result.start_solid, result.all_solid, result.contents, result.surface_flags);
  add(contents_at(engine, query.start), sees(engine, query.start, query.end));
  add(in_world ? sees(engine, query.start, query.end, sys::in_pvs_no_portals) : -1);
  return row;
}

/// Nanoseconds per query in the fastest pass. Short lists are looped so that reading the clock is negligible.
double fastest(int passes, const std::vector<Query>& queries, const auto& call) {
  constexpr std::size_t fewest_calls = 2000;
  const std::size_t loops = (fewest_calls + queries.size() - 1) / queries.size();
  double best = std::numeric_limits<double>::max();
  for (int pass = 0; pass < passes; ++pass) {
    const std::int64_t begin = cpu_ns();
    for (std::size_t loop = 0; loop < loops; ++loop) {
      for (const Query& query : queries) call(query);
    }
    best = std::min(best, static_cast<double>(cpu_ns() - begin) / static_cast<double>(loops * queries.size()));
  }
  return best;
}

Object timings_of(Engine engine, const std::vector<Query>& queries, int passes, bool brief) {
  const auto time = [&](const auto& call) { return fastest(passes, queries, call); };
  Trace result{};
  Object timings;
  timings.add("count", queries.size());
  timings.add("trace_ns", time([&](const Query& query) { trace(engine, result, query); }));
  if (brief) return timings;
  timings.add("syscall_ns", time([&](const Query&) { engine(sys::argc); }));
  timings.add("contents_ns", time([&](const Query& query) { contents_at(engine, query.start); }));
  timings.add("pvs_ns", time([&](const Query& query) { sees(engine, query.start, query.end); }));
  return timings;
}

}  // namespace

void run_traces(Engine engine, std::istream& job) {
  int passes = 0;
  bool brief = false;
  job >> passes >> brief;
  std::ofstream out(results_file);
  std::map<std::string, std::vector<Query>> by_kind;
  std::string kind;
  for (Query query{}; job >> kind >> query.start >> query.end >> query.mins >> query.maxs >> query.mask;) {
    out << answer(engine, kind, query) << '\n';
    if (!brief) by_kind[kind].push_back(query);
    by_kind["(all)"].push_back(query);
  }
  if (!job.eof()) fail("unreadable query");
  if (passes == 0) return;

  for (const auto& [name, queries] : by_kind) {
    write_stats(json(timings_of(engine, queries, passes, brief).add("kind", name.c_str())));
  }
}

}  // namespace peer
