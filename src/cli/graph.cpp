// `gentity graph`: what acts on what, for Graphviz.
#include "cli/check_input.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"

namespace gentity::cli {
namespace {

constexpr int greatest_depth = 1'000'000;

struct GraphOptions {
  MapArguments map;
  std::vector<std::string> mod_files;
  check::NodeFilter filter;
  std::optional<int> depth;
  std::optional<std::string> out;
  bool all = false;
  bool json = false;
};

ExitStatus run_graph(const GraphOptions& options, const std::vector<Mod>& mods) {
  if (options.depth && !options.filter.is_given()) {
    throw InputError("--depth needs --class, --targetname or --scriptname to start from");
  }
  check::EntityGraph graph = entity_graph(options.map, {.mods = mods, .lua_mods = read_mods(options.mod_files)});
  if (options.filter.is_given()) {
    graph = neighbourhood(graph, options.filter, options.depth.value_or(1));
    if (graph.nodes.empty()) throw InputError("no entity matches; 'check --list-entities' lists them");
  } else if (!options.all) {
    graph = linked_only(graph);
  }
  const std::string title = std::filesystem::path(options.map.name.value_or("demo")).stem().string();
  write_result(options.json ? as_json(graph) : as_dot(graph, title), options.out);
  return ExitStatus::done;
}

}  // namespace

CommandFunction declare_graph(Options& options) {
  const auto chosen = std::make_shared<GraphOptions>();
  add_map(options, chosen->map, check_input_help);
  add_script(options, chosen->map.options);
  add_mods(options, chosen->mod_files);
  add_filter(options, chosen->filter, "Start from");
  options.whole("--depth", "Follow this many links from those, either way; by default 1", 0, greatest_depth,
                chosen->depth);
  options.flag("--all", "Also draw the entities that have no link", chosen->all);
  options.json(chosen->json);
  options.output("--out", OutputKind::graph, "Where the graph goes; by default standard output", chosen->out);
  options.footer("To draw it: gentity graph | dot -Tsvg -o wiring.svg");
  return [chosen](const std::vector<Mod>& mods) { return run_graph(*chosen, mods); };
}

}  // namespace gentity::cli
