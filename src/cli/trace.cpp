// `gentity trace`: answers collision queries.
#include <fmt/core.h>

#include "app/json_writer.hpp"
#include "cli/commands.hpp"
#include "cli/level_choice.hpp"
#include "cli/output.hpp"
#include "cli/summary.hpp"
#include "collision/trace_table.hpp"
#include "content/file.hpp"
#include "core/text.hpp"
#include "game/map_data.hpp"

namespace gentity::cli {
namespace {

constexpr int most_passes = 1000;

struct TraceOptions {
  MapChoice map;
  std::string queries;
  std::optional<std::string> out;
  int passes = 5;
  bool json = false;
};

std::string summary(const Map& map, std::size_t queries, double ns, bool as_json) {
  if (!as_json) {
    return fmt::format("{}: {}, {:.0f} ns per trace\n", printable(map.name()), counted(queries, "query", "queries"),
                       ns);
  }
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("map", map.name()).member("queries", queries);
  json.member("ns", std::round(ns * 10) / 10).end_object();
  return text + '\n';
}

Status trace(const TraceOptions& options) {
  require_distinct(options.out, options.queries);
  require_distinct(options.out, options.map.name);
  const Map map = load_map(options.map);
  WarningPrinter().print(map.warnings());
  const World& world = map.data().world();
  const std::vector<TraceQuery> queries =
      read_trace_queries(read_file(options.queries), options.queries == "-" ? "standard input" : options.queries);

  const bool answers_on_stdout = options.out ? *options.out == "-" : !options.json;
  if (answers_on_stdout || options.out) deliver(answer_trace_queries(world, queries), options.out);

  const std::string text =
      summary(map, queries.size(), time_trace_queries(world, queries, options.passes), options.json);
  if (answers_on_stdout) {
    print_aside(text);
  } else {
    print_result(text);
  }
  return Status::done;
}

}  // namespace

Action declare_trace(Options& options) {
  const auto chosen = std::make_shared<TraceOptions>();
  add_map(options, chosen->map, map_help);
  options.file("--queries", "Lines of: label, start, end, mins, maxs, mask", chosen->queries);
  options.file("--out", "Where the answers go; by default standard output", chosen->out);
  options.whole("--passes", "Time the queries this often, and report the fastest; by default 5", 1, most_passes,
                chosen->passes);
  options.json(chosen->json);
  options.require("MAP");
  options.require("--queries");
  return [chosen](const std::vector<Mod>& /*mods*/) { return trace(*chosen); };
}

}  // namespace gentity::cli
