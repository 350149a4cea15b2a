#include "tools/explore/spawn_findings.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/remote_deeds.hpp"
#include "gentity/et/team.hpp"
#include "tools/explore/wording.hpp"

namespace gentity::explore {
namespace {

constexpr std::string_view empty_spawn_rule = "empty-spawn";
/// A spot belongs to another area if that is this many times nearer. Areas are often placed loosely.
constexpr float much_nearer = 2;
constexpr float same_place = 512;

float distance_between(const Level& level, Entity a, Entity b) {
  return length(level.shared(a).origin - level.shared(b).origin);
}

/// Whether the spot that a player gets who picks the area plainly belongs to another area.
bool has_no_spots(const Level& level, Entity area, std::span<const Entity> areas, std::span<const Entity> spots) {
  const Entity spot = std::ranges::min(spots, {}, [&](Entity other) { return distance_between(level, other, area); });
  const float gap = distance_between(level, spot, area);
  return gap > same_place && std::ranges::any_of(areas, [&](Entity other) {
           return much_nearer * distance_between(level, spot, other) < gap;
         });
}

/// Whether the area, which the enemy holds, is plainly the one that an active spot of the team belongs to.
bool has_spots_of(const Level& level, Team team, Entity area, std::span<const Entity> areas,
                  std::span<const Entity> spots) {
  return std::ranges::any_of(spots, [&](Entity spot) {
    const float gap = distance_between(level, spot, area);
    return std::ranges::none_of(areas, [&](Entity other) {
      const bool is_own = level.get<et::SpawnArea>(other).owner == team;
      return other != area && distance_between(level, spot, other) < (is_own ? much_nearer * gap + same_place : gap);
    });
  });
}

}  // namespace

int spawn_line_of(const plan::Model& model, std::span<const int> actions) {
  const Level& level = model.start();
  const auto is_of_spawns = [&](Entity entity) {
    return level.find<et::SpawnArea>(entity) != nullptr || level.classname(entity) == "team_CTF_redspawn" ||
           level.classname(entity) == "team_CTF_bluespawn";
  };
  int line = 0;
  for (const int number : actions) {
    const plan::IndexedScriptAction& action = model.index.actions[number];
    if (!action.changed_name().empty() && std::ranges::any_of(level.named(action.changed_name()), is_of_spawns))
      line = action.line();
  }
  return line;
}

std::vector<Diagnostic> find_spawn_faults(const Level& level) {
  const auto* lists = level.find<et::SpawnLists>(world_entity);
  if (lists == nullptr) return {};
  std::vector<Entity> areas = lists->areas;
  std::erase_if(areas, [&](Entity area) { return level.find<et::SpawnArea>(area) == nullptr; });
  std::vector<Diagnostic> faults;
  for (const Team team : {et::allies, et::axis}) {
    const std::vector<Entity> spots = et::active_spawn_spots(level, team);
    if (spots.empty()) {
      if (et::spawn_spots(level, team).empty() && !lists->neutral_spots.empty()) continue;
      faults.push_back(
          {.rule = std::string(empty_spawn_rule),
           .message = fmt::format("{} have nowhere to spawn: none of their spots is active", team_title(team)),
           .severity = Severity::error});
      continue;
    }
    for (const Entity area : areas) {
      const auto& own = level.get<et::SpawnArea>(area);
      if (!et::is_in_play(level, area)) continue;
      const int position = record_of(level, area).map_index;
      const auto report = [&](std::string_view rule, const std::string& what) {
        faults.push_back(
            {.rule = std::string(rule),
             .message = fmt::format("the spawn area {} {}", in_quotes(without_colours(own.description)), what),
             .entity = position >= 0 ? std::optional(level.map().data().entities().at(position).index) : std::nullopt});
      };
      if (own.owner == team && has_no_spots(level, area, areas, spots)) {
        report(empty_spawn_rule,
               fmt::format("is shown to {}, but none of their spots there is active", team_title(team)));
      }
      if (own.owner == et::enemy_of(team) && has_spots_of(level, team, area, areas, spots)) {
        report("enemy-spawn",
               fmt::format("belongs to {}, but {} have an active spot there", team_title(own.owner), team_title(team)));
      }
    }
  }
  return faults;
}

void report_spawn_faults(Context& context, const plan::PathTree& paths) {
  const plan::StateGraph& graph = context.graph;
  std::map<std::string, std::pair<Diagnostic, int>> firsts;  // By message: the fault, and the best edge into it.
  for (int node = 0; node < std::ssize(graph.nodes()); ++node) {
    if (!paths.leads_to(node) || graph.nodes()[node].faults.empty()) continue;
    const int edge = node == context.root ? graph.nodes()[node].incoming.front() : paths.edges_to(node).back();
    const auto cost = [&](int last) { return graph.edges()[last].from == plan::none ? 0 : paths.cost_through(last); };
    for (const Diagnostic& fault : graph.nodes()[node].faults) {
      const auto [known, is_new] = firsts.try_emplace(fault.message, fault, edge);
      if (cost(edge) < cost(known->second.second)) known->second.second = edge;
    }
  }
  for (auto& [message, first] : firsts) {
    auto& [fault, edge] = first;
    const bool is_at_start = graph.edges()[edge].from == plan::none;
    fault.line = is_at_start ? 0 : spawn_line_of(context.model, graph.edges()[edge].trace.actions);
    if (is_at_start) {
      // The game then uses the team's first spot, and a map that starts so may mean it.
      fault.severity = Severity::warning;
      context.leads.push_back({fault});
      continue;
    }
    const std::optional<WalkedPath> walked = walkable_path_through(context, paths, edge);
    const plan::Path path = walked ? walked->path : steps_of(graph, paths.edges_through(edge));
    context.leads.push_back({fault, Case{.claim = Claim::spawn_fault, .path = path}, true});
  }
}

}  // namespace gentity::explore
