#include "tools/explore/spawn_changes.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/digest.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/et/team.hpp"
#include "plan/search/deed_list.hpp"
#include "plan/search/sorting.hpp"
#include "tools/explore/spawn_findings.hpp"
#include "tools/explore/wording.hpp"

namespace gentity::explore {
namespace {

constexpr std::size_t most_states_of_the_spawns = 1500;

std::vector<Entity> missing_from(std::span<const Entity> kept, std::vector<Entity> all) {
  std::erase_if(all, [&](Entity entity) { return std::ranges::count(kept, entity) > 0; });
  return all;
}

class SpawnChangeReporter {
 public:
  SpawnChangeReporter(Context& context, const plan::PathTree& paths)
      : context_(context), graph_(context.graph), start_(context.model.start()), paths_(paths) {
    for (const et::Objective& objective : et::objectives(start_)) objectives_.insert(objective.entity.slot);
    for (const plan::Deed& deed : context.model.deeds()) {
      if (deed.kind == plan::DeedKind::escort)
        vehicles_.push_back(plan::vehicle_of(start_, context.model.index, deed.subject));
    }
  }

  void report() {
    plan::Region region = explore_slice(graph_, context_.root, context_.model.spawn_slice(), most_states_of_the_spawns);
    std::erase_if(region.edges, [&](int edge) {
      return !paths_.leads_to(graph_.edges()[edge].from) || graph_.nodes()[graph_.edges()[edge].to].winner;
    });
    plan::sort_stably(region.edges, [&](int edge) { return paths_.cost_through(edge); });
    first_edges_.emplace(mixed(facts_of(context_.root).objectives, 0), plan::none);
    for (const int edge : region.edges) {
      report_loss(edge);
      report_order(edge);
    }
  }

 private:
  struct Facts {
    SpawnState spawns;
    std::uint64_t objectives = 0;  ///< A hash of how the objectives and the vehicles stand.
  };

  const Facts& facts_of(int node) {
    const auto [facts, is_new] = facts_.try_emplace(node);
    if (!is_new) return facts->second;
    const Level& level = context_.level_at(node);
    std::uint64_t key = 0;
    for (const et::Objective& each : et::objectives(level)) {
      const int state = each.stages_built * 4 + (each.on_stand ? 2 : 0) + (each.carrier ? 1 : 0);
      key = mixed(mixed(mixed(key, each.entity.slot), static_cast<std::uint64_t>(each.team)), state);
    }
    for (const Entity vehicle : vehicles_) {
      const Vec3 place = level.alive(vehicle) ? level.shared(vehicle).origin : Vec3{};
      key = mixed(mixed(key, to_int(place.x)), to_int(place.y));
    }
    return facts->second = {spawn_state_of(level), key};
  }

  /// A hash of the deeds that leave no mark on an objective. A map may switch spawns with a lever or a timer.
  [[nodiscard]] std::uint64_t other_deeds_through(int edge) const {
    std::set<plan::Deed> deeds;
    for (const int number : paths_.edges_through(edge)) {
      const plan::Deed& deed = graph_.edges()[number].step.deed;
      if (deed.kind == plan::DeedKind::wait || !objectives_.contains(deed.subject.slot)) deeds.insert(deed);
    }
    std::uint64_t key = 0;
    for (const plan::Deed& deed : deeds) key = mixed(mixed(key, deed.subject.slot), static_cast<int>(deed.team));
    return key;
  }

  [[nodiscard]] std::string area_name(Entity area) const {
    const auto* own = start_.find<et::SpawnArea>(area);
    return own != nullptr ? "the spawn area " + in_quotes(without_colours(own->description)) : "a spawn area";
  }

  [[nodiscard]] std::string spots_name(Entity spot) const {
    if (!start_.alive(spot)) return "some spawn spots";
    return start_.targetname(spot).empty() ? "the spawn spot at " + to_string(start_.shared(spot).origin)
                                           : "the spawn spots " + in_quotes(start_.targetname(spot));
  }

  /// A clause for the first thing in which the spawns differ from the others.
  [[nodiscard]] std::string difference(const SpawnState& spawns, const SpawnState& others) const {
    for (const auto list : {&TeamSpawns::areas, &TeamSpawns::spots}) {
      for (const Team team : {et::allies, et::axis}) {
        const std::vector<Entity> more = missing_from(others.of(team).*list, spawns.of(team).*list);
        const std::vector<Entity> fewer = missing_from(spawns.of(team).*list, others.of(team).*list);
        if (more.empty() && fewer.empty()) continue;
        const Entity entity = more.empty() ? fewer.front() : more.front();
        return fmt::format("{} {} {}", team_title(team), more.empty() ? "lack" : "have",
                           list == &TeamSpawns::areas ? area_name(entity) : spots_name(entity));
      }
    }
    return {};
  }

  void add(std::string_view rule, std::string message, int edge) {
    const plan::StateEdge& last = graph_.edges()[edge];
    const int line = spawn_line_of(context_.model, last.trace.actions);
    const std::optional<WalkedPath> walked = walkable_path_through(context_, paths_, edge);
    Case shown{.claim = Claim::spawn_change,
               .path = walked ? walked->path : steps_of(graph_, paths_.edges_through(edge)),
               .spawns = facts_of(walked ? walked->end : last.to).spawns};
    context_.leads.push_back(
        {context_.finding(Severity::warning, rule, std::move(message), line, last.step.deed.subject), shown});
  }

  void report_loss(int number) {
    const plan::StateEdge& edge = graph_.edges()[number];
    const SpawnState& before = facts_of(edge.from).spawns;
    const SpawnState& after = facts_of(edge.to).spawns;
    const std::string deed = describe(context_.model, edge.step);
    for (const Team team : {et::allies, et::axis}) {
      const TeamSpawns& had = before.of(team);
      const TeamSpawns& has = after.of(team);
      const bool gains = !missing_from(had.areas, has.areas).empty() || !missing_from(had.spots, has.spots).empty();
      if (gains || has.spots.empty()) continue;
      for (const Entity area : missing_from(has.areas, had.areas)) {
        const bool is_handed_over = std::ranges::count(after.of(et::enemy_of(team)).areas, area) > 0;
        const bool is_progress = edge.step.deed.team == team && objectives_.contains(edge.step.deed.subject.slot);
        if (!is_handed_over || !is_progress || !lost_.insert(area.slot).second) continue;
        add("lost-spawn", fmt::format("{} goes to {} when {}", area_name(area), team_title(et::enemy_of(team)), deed),
            number);
      }
      const std::vector<Entity> spots = missing_from(has.spots, had.spots);
      const bool is_shown = before.axis.areas != after.axis.areas || before.allies.areas != after.allies.areas;
      if (spots.empty() || is_shown || !lost_.insert(spots.front().slot).second) continue;
      add("lost-spawn",
          fmt::format("{} lose {} when {}, although no spawn area changes", team_title(team), spots_name(spots.front()),
                      deed),
          number);
    }
  }

  void report_order(int number) {
    const plan::StateEdge& edge = graph_.edges()[number];
    const Facts& facts = facts_of(edge.to);
    const int first =
        first_edges_.try_emplace(mixed(facts.objectives, other_deeds_through(number)), number).first->second;
    const SpawnState& usual = facts_of(first == plan::none ? context_.root : graph_.edges()[first].to).spawns;
    if (usual == facts.spawns) return;
    // Every later state inherits the difference.
    const bool is_inherited = std::ranges::any_of(
        paths_.edges_to(edge.from), [&](int earlier) { return at_odds_.contains(graph_.edges()[earlier].to); });
    at_odds_.insert(edge.to);
    const std::string clause = difference(facts.spawns, usual);
    if (is_inherited || !orders_.insert(clause).second || !orders_.insert(difference(usual, facts.spawns)).second) {
      return;
    }
    std::vector<std::string> others;
    for (const int other : first == plan::none ? std::vector<int>() : paths_.edges_through(first))
      others.push_back(describe(context_.model, graph_.edges()[other].step));
    add("spawn-order",
        fmt::format("{} after {}, but not {}, although the objectives then stand the same", clause,
                    describe(context_.model, edge.step),
                    others.empty() ? "at the start" : "if " + joined(others, ", and then ")),
        number);
  }

  Context& context_;
  plan::StateGraph& graph_;
  const Level& start_;
  const plan::PathTree& paths_;
  std::set<std::uint32_t> objectives_;  ///< By slot, as is `lost_`.
  std::vector<Entity> vehicles_;
  std::map<int, Facts> facts_;  ///< By node.
  std::map<std::uint64_t, int>
      first_edges_;               ///< The best edge to each standing of the objectives; `none` at the start.
  std::set<int> at_odds_;         ///< The nodes whose spawns differ from those of that edge.
  std::set<std::string> orders_;  ///< What has been reported, told from both sides.
  std::set<std::uint32_t> lost_;
};

}  // namespace

void report_spawn_changes(Context& context, const plan::PathTree& paths) {
  SpawnChangeReporter(context, paths).report();
}

}  // namespace gentity::explore
