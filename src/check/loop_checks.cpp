// Loops with no delay in them, which crash the stock game.
#include <fmt/core.h>

#include "check/passes.hpp"

namespace gentity::check {
namespace {

/// A shortest way from one of a knot's vertices back to it.
std::vector<std::size_t> round_trip(const Digraph& graph, std::size_t start, const std::set<std::size_t>& knot) {
  std::map<std::size_t, std::size_t> came_from;
  for (std::deque<std::size_t> open{start}; !came_from.contains(start); open.pop_front()) {
    for (const std::size_t next : graph[open.front()]) {
      if (knot.contains(next) && came_from.try_emplace(next, open.front()).second) open.push_back(next);
    }
  }
  std::vector<std::size_t> trip{start};
  do trip.push_back(came_from.at(trip.back()));
  while (trip.back() != start);
  std::ranges::reverse(trip);
  return trip;
}

void check_handlers(const Inspection& inspection) {
  constexpr std::size_t most_named = 12;
  const Survey& survey = inspection.survey;
  const Digraph graph = inspection.flow.graph(Flow::Calls::certain);
  for (const std::vector<std::size_t>& knot : knots_of(graph)) {
    const auto line_of = [&](std::size_t vertex) {
      return vertex < survey.routines.size() ? survey.routines[vertex].handler->line : std::numeric_limits<int>::max();
    };
    const std::size_t first = std::ranges::min(knot, {}, line_of);
    std::vector<std::size_t> trip = round_trip(graph, first, {knot.begin(), knot.end()});
    std::erase_if(trip, [&](std::size_t vertex) { return vertex >= survey.routines.size(); });
    std::string route;
    for (std::size_t i = 0; i < std::min(trip.size(), most_named); ++i) {
      const Routine& routine = survey.routines[trip[i]];
      route += fmt::format("{}{} {} (line {})", i > 0 ? " -> " : "", survey.script.blocks[routine.block].name,
                           header_of(*routine.handler), routine.handler->line);
    }
    inspection.findings.at_line(
        line_of(first), survey.routines[first].block,
        {Severity::error, "script-loop",
         fmt::format("handlers form a loop with no wait: {}{}", route, trip.size() > most_named ? " -> ..." : "")});
  }
}

/// All that a use could lead to at once. The handlers come first, then the entities, the blocks and the names.
struct Uses {
  Digraph graph;
  std::size_t first_thing = 0;
};

Uses possible_uses(const Inspection& inspection) {
  const Survey& survey = inspection.survey;
  Digraph graph = inspection.flow.graph(Flow::Calls::immediate);
  const std::size_t first_thing = graph.size();
  const std::size_t first_block = first_thing + survey.things.size();
  graph.resize(first_block + survey.script.blocks.size());
  std::map<const Things*, std::size_t> names;
  const auto connect = [&](std::size_t from, const Things& bearers) {
    const auto [name, is_new] = names.try_emplace(&bearers, graph.size());
    if (is_new) {
      graph.emplace_back();
      for (const Thing* bearer : bearers) graph.back().push_back(first_thing + bearer->number);
    }
    graph[from].push_back(name->second);
  };
  for (const Thing& thing : survey.things) {
    if (!thing.target.empty()) connect(first_thing + thing.number, survey.named(thing.target));
    if (thing.block) graph[first_thing + thing.number].push_back(first_block + *thing.block);
  }
  for (std::size_t i = 0; i < survey.routines.size(); ++i) {
    graph[first_block + survey.routines[i].block].push_back(i);
    for (const Reading& reading : survey.routines[i].readings) {
      for (const Mention& mention : reading.mentions) {
        if (mention.sought == Sought::usable) connect(i, survey.found_by(mention));
      }
      if (reading.pace == Pace::blocks) break;
    }
  }
  return {std::move(graph), first_thing};
}

/// Only its callback knows whether a class passes a use on at once, so the members of a knot are tried.
void try_out(Rehearsal& rehearsal, const Things& members) {
  // Enough for a relay that picks one target at random to pick the one that leads back.
  constexpr int tries = 16;
  Level& level = rehearsal.level;
  rehearsal.slots_used.clear();
  for (const Thing* member : members) {
    const Entity entity = rehearsal.entity_of(*member);
    if (!entity || rehearsal.slots_used.contains(entity.slot)) continue;
    for (int i = 0; i < tries; ++i) level.use(entity, {}, {});
  }
  // The level tells of one loop for each use, so this one must not hide another that leads into it.
  for (const Thing* member : members) {
    if (const Entity entity = rehearsal.entity_of(*member)) level.on_use(entity, nullptr);
  }
}

void check_entities(const Inspection& inspection) {
  const auto& [survey, flow, start_up, findings] = inspection;
  const auto [graph, first_thing] = possible_uses(inspection);
  for (const std::vector<std::size_t>& knot : knots_of(graph)) {
    Things members;
    for (const std::size_t vertex : knot) {
      if (vertex >= first_thing && vertex < first_thing + survey.things.size()) {
        members.push_back(&survey.things[vertex - first_thing]);
      }
    }
    for (const std::unique_ptr<Rehearsal>& rehearsal : start_up.rehearsals) try_out(*rehearsal, members);
  }
  for (const std::unique_ptr<Rehearsal>& rehearsal : start_up.rehearsals) {
    for (const Diagnostic& diagnostic : rehearsal->level.diagnostics()) {
      if (diagnostic.rule == "script-loop" && !findings.has(diagnostic.line, diagnostic.rule)) {
        findings.at_line(diagnostic.line, {}, {Severity::error, diagnostic.rule, diagnostic.message});
      }
      if (diagnostic.rule != "target-loop" || !diagnostic.entity) continue;
      const Thing& thing = survey.things.at(*diagnostic.entity);
      const std::string message = bare_message(diagnostic);
      if (!findings.has(thing, diagnostic.rule) && !message.starts_with("targets itself")) {
        findings.at(thing, "target", {Severity::error, diagnostic.rule, message});
      }
    }
  }
}

}  // namespace

void check_loops(const Inspection& inspection) {
  check_handlers(inspection);
  if (inspection.survey.has_map()) check_entities(inspection);
}

}  // namespace gentity::check
