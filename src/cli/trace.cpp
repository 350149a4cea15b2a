// `gentity trace`: answers collision queries.
#include <fmt/core.h>

#include "app/json_writer.hpp"
#include "app/map_json.hpp"
#include "cli/commands.hpp"
#include "cli/map_arguments.hpp"
#include "cli/output.hpp"
#include "cli/summary.hpp"
#include "engine/collision/trace_table.hpp"
#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "platform/file.hpp"

namespace gentity::cli {
namespace {

constexpr int most_passes = 1000;

struct TraceOptions {
  MapArguments map;
  std::string queries;
  std::optional<std::string> out;
  int passes = 5;
  bool json = false;
};

std::string trace_summary(const Map& map, std::size_t queries, double ns, bool as_json) {
  if (!as_json) {
    return fmt::format("{}: {}, {:.0f} ns per trace\n", printable(map.name()), counted(queries, "query", "queries"),
                       ns);
  }
  std::string text;
  JsonWriter json(text);
  write_map_members(json.begin_object(), map).member("queries", queries);
  json.member("ns", std::round(ns * 10) / 10).end_object();
  return text + '\n';
}

ExitStatus trace(const TraceOptions& options) {
  const Map map = load_map(options.map);
  WarningPrinter().print(map.warnings());
  const CollisionWorld& world = map.data().world();
  const std::vector<TraceQuery> queries =
      read_trace_queries(read_file(options.queries), options.queries == "-" ? "standard input" : options.queries);

  const bool answers_on_stdout = options.out ? *options.out == "-" : !options.json;
  if (answers_on_stdout || options.out) write_result(answer_trace_queries(world, queries), options.out);

  const std::string text =
      trace_summary(map, queries.size(), time_trace_queries(world, queries, options.passes), options.json);
  if (answers_on_stdout) {
    print_to_stderr(text);
  } else {
    print_result(text);
  }
  return ExitStatus::done;
}

}  // namespace

CommandFunction declare_trace(Options& options) {
  const auto chosen = std::make_shared<TraceOptions>();
  add_map(options, chosen->map, map_help);
  options.file("--queries", "Lines of: label, start, end, mins, maxs, mask", chosen->queries);
  options.output("--out", OutputKind::trace_answers, "Where the answers go; by default standard output", chosen->out);
  options.whole("--passes", "Time the queries this often, and report the fastest; by default 5", 1, most_passes,
                chosen->passes);
  options.json(chosen->json);
  options.require("MAP");
  options.require("--queries");
  return [chosen](const std::vector<Mod>& /*mods*/) { return trace(*chosen); };
}

}  // namespace gentity::cli
