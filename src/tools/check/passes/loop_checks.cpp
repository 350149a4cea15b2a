// Finds loops of handlers or targets with no delay in them, which crash the stock game.
#include <fmt/core.h>

#include "engine/level/level_access.hpp"
#include "tools/check/passes/passes.hpp"

namespace gentity::check {
namespace {

/// A shortest cycle through `start` within its component. `start` is at both ends.
std::vector<std::size_t> shortest_cycle(const Digraph& graph, std::size_t start,
                                        const std::set<std::size_t>& component) {
  std::map<std::size_t, std::size_t> came_from;
  for (std::deque<std::size_t> open{start}; !came_from.contains(start); open.pop_front()) {
    for (const std::size_t next : graph[open.front()]) {
      if (component.contains(next) && came_from.try_emplace(next, open.front()).second) open.push_back(next);
    }
  }
  std::vector<std::size_t> cycle{start};
  do cycle.push_back(came_from.at(cycle.back()));
  while (cycle.back() != start);
  std::ranges::reverse(cycle);
  return cycle;
}

void check_handler_loops(const CheckContext& context) {
  constexpr std::size_t most_named = 12;
  const MapIndex& index = context.index;
  const Digraph graph = context.flow.graph(ControlFlow::CallFilter::certain);
  for (const std::vector<std::size_t>& component : cyclic_components(graph)) {
    const auto line_of = [&](std::size_t vertex) {
      return vertex < index.handlers.size() ? index.handlers[vertex].source->line : std::numeric_limits<int>::max();
    };
    const std::size_t first = std::ranges::min(component, {}, line_of);
    std::vector<std::size_t> cycle = shortest_cycle(graph, first, {component.begin(), component.end()});
    std::erase_if(cycle, [&](std::size_t vertex) { return vertex >= index.handlers.size(); });
    std::string route;
    for (std::size_t i = 0; i < std::min(cycle.size(), most_named); ++i) {
      const HandlerInfo& handler = index.handlers[cycle[i]];
      route += fmt::format("{}{} {} (line {})", i > 0 ? " -> " : "", index.script.blocks[handler.block].name,
                           header_of(*handler.source), handler.source->line);
    }
    context.findings.at_line(line_of(first), index.handlers[first].block,
                             make_finding(Severity::error, "script-loop",
                                          fmt::format("handlers form a loop with no wait: {}{}", route,
                                                      cycle.size() > most_named ? " -> ..." : "")));
  }
}

/// What each use could set off without delay. The vertices are the handlers, then the entities, blocks and names.
struct UseGraph {
  Digraph graph;
  std::size_t first_entity = 0;
};

UseGraph build_use_graph(const CheckContext& context) {
  const MapIndex& index = context.index;
  Digraph graph = context.flow.graph(ControlFlow::CallFilter::immediate);
  const std::size_t first_entity = graph.size();
  const std::size_t first_block = first_entity + index.entities.size();
  graph.resize(first_block + index.script.blocks.size());
  std::map<const MapEntityList*, std::size_t> names;
  const auto connect = [&](std::size_t from, const MapEntityList& matches) {
    const auto [name, is_new] = names.try_emplace(&matches, graph.size());
    if (is_new) {
      graph.emplace_back();
      for (const MapEntityInfo* entity : matches) graph.back().push_back(first_entity + entity->number);
    }
    graph[from].push_back(name->second);
  };
  for (const MapEntityInfo& info : index.entities) {
    if (!info.target.empty()) connect(first_entity + info.number, index.named(info.target));
    if (info.block) graph[first_entity + info.number].push_back(first_block + *info.block);
  }
  for (std::size_t i = 0; i < index.handlers.size(); ++i) {
    graph[first_block + index.handlers[i].block].push_back(i);
    for (const ActionSummary& summary : index.handlers[i].summaries) {
      for (const NameReference& reference : summary.references) {
        if (reference.kind == ReferenceKind::usable) connect(i, index.found_by(reference));
      }
      if (summary.blocking == Blocking::blocks) break;
    }
  }
  return {std::move(graph), first_entity};
}

/// Uses each member of a cycle, because only a class's callback knows whether it passes a use on at once.
void use_members(DryRun& run, const MapEntityList& members) {
  // Enough for a relay that picks one target at random to pick the one that leads back.
  constexpr int tries = 16;
  Level& level = run.level;
  run.slots_used.clear();
  for (const MapEntityInfo* member : members) {
    const Entity entity = run.entity_of(*member);
    if (!entity || run.slots_used.contains(entity.slot)) continue;
    for (int i = 0; i < tries; ++i) level.use(entity, {}, {});
  }
  // The level reports one loop for each use. Disabling this loop keeps it from hiding another that leads into it.
  for (const MapEntityInfo* member : members) {
    if (const Entity entity = run.entity_of(*member)) level.on_use(entity, nullptr);
  }
}

void check_target_loops(const CheckContext& context) {
  const auto& [index, flow, dry_runs, findings] = context;
  const auto [graph, first_entity] = build_use_graph(context);
  for (const std::vector<std::size_t>& component : cyclic_components(graph)) {
    MapEntityList members;
    for (const std::size_t vertex : component) {
      if (vertex >= first_entity && vertex < first_entity + index.entities.size()) {
        members.push_back(&index.entities[vertex - first_entity]);
      }
    }
    for (const std::unique_ptr<DryRun>& run : dry_runs.runs) use_members(*run, members);
  }
  for (const std::unique_ptr<DryRun>& run : dry_runs.runs) {
    for (const Diagnostic& diagnostic : run->level.diagnostics()) {
      if (diagnostic.rule == "script-loop" && !findings.has(diagnostic.line, diagnostic.rule)) {
        findings.at_line(diagnostic.line, {}, make_finding(Severity::error, diagnostic.rule, diagnostic.message));
      }
      if (diagnostic.rule != "target-loop" || !diagnostic.entity) continue;
      const MapEntityInfo& info = index.entities.at(*diagnostic.entity);
      const std::string message = bare_message(diagnostic);
      if (!findings.has(info, diagnostic.rule) && !message.starts_with("targets itself")) {
        findings.at(info, "target", make_finding(Severity::error, diagnostic.rule, message));
      }
    }
  }
}

}  // namespace

void check_loops(const CheckContext& context) {
  check_handler_loops(context);
  if (context.index.has_map()) check_target_loops(context);
}

}  // namespace gentity::check
