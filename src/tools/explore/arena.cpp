#include "tools/explore/arena.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "games/arena/items.hpp"
#include "gentity/gentity.hpp"
#include "nav/graph_cache.hpp"
#include "nav/navigator.hpp"
#include "tools/check/check.hpp"
#include "tools/explore/pits.hpp"

namespace gentity::explore {
namespace {

/// Items have dropped to the floor by then.
constexpr Time item_settling_time = 1s;
constexpr std::string_view red_flag_class = "team_CTF_redflag";
constexpr std::string_view blue_flag_class = "team_CTF_blueflag";
constexpr std::string_view trick_hint = "; it may need a rocket jump or the like";

/// Whether players fight over the item: a flag, a weapon, a powerup, armor, or a health of 100.
bool is_main_item(std::string_view classname) {
  const arena::ItemType& type = arena::item_types()[arena::item_index(classname)];
  switch (type.kind) {
    case arena::ItemKind::armor: return type.amount >= 50;
    case arena::ItemKind::health: return type.amount >= 100;
    case arena::ItemKind::none:
    case arena::ItemKind::ammo: return false;
    default: return true;
  }
}

/// One team's view of a level.
struct ArenaSide {
  ArenaSide(const Level& level, Team of)
      : team(of), navigator(level, of), spawns(nav::spawn_points(level, of)), reached(navigator.reach(spawns)) {}

  [[nodiscard]] std::string name() const { return team == Team::free ? "free" : team == Team::red ? "red" : "blue"; }

  Team team;
  nav::Navigator navigator;
  std::vector<Vec3> spawns;
  nav::NodeSet reached;
};

class ArenaExplorer {
 public:
  ArenaExplorer(const Map& map, const ExploreOptions& options) : map_(map), options_(options) {}

  Exploration run() && {
    const auto chooses_type = [](const KeyValue& setting) { return equal_ignoring_case(setting.key, "g_gametype"); };
    if (std::ranges::any_of(options_.level.settings, chooses_type)) {
      explore_level({});
    } else {
      const bool has_flags = !of_class(red_flag_class).empty() && !of_class(blue_flag_class).empty();
      if (has_flags) explore_level({{"g_gametype", "4"}});
      // A map for teams alone may have a single deathmatch point, as a place for spectators.
      if (!has_flags || of_class("info_player_deathmatch").size() > 1) explore_level({{"g_gametype", "0"}});
    }
    for (const int item : unreached_items_) {
      if (!reached_items_.contains(item)) {
        report(item, Severity::warning, "unreachable-item",
               fmt::format("no route from any spawn point was found{}", trick_hint));
      }
    }
    std::ranges::sort(findings_, {}, [](const Diagnostic& each) { return std::tie(each.entity, each.message); });
    for (std::optional<Diagnostic>& finding : check::place_findings(map_, options_.level, findings_)) {
      if (finding) result_.findings.push_back({*std::move(finding)});
    }
    result_.map = map_.name();
    result_.suppressed = findings_.size() - result_.findings.size();
    result_.complete = result_.left_out.empty();
    return std::move(result_);
  }

 private:
  void explore_level(const std::vector<KeyValue>& more_settings) {
    LevelOptions options = options_.level;
    options.settings.insert(options.settings.end(), more_settings.begin(), more_settings.end());
    Level level = open_level(map_, options);
    level.run(item_settling_time);
    if (options_.progress) options_.progress("routes", 0);
    if (nav::graph_for(level)->nodes.size() >= nav::most_nodes && result_.left_out.empty()) {
      result_.left_out.emplace_back("The map has more places than the navigation graph can hold.");
    }

    const std::vector<Entity> items = items_in(level);
    const Entity red_flag = first_of_class(level, items, red_flag_class);
    const Entity blue_flag = first_of_class(level, items, blue_flag_class);
    const bool has_teams = red_flag && blue_flag;
    for (const Team team : has_teams ? std::vector{Team::red, Team::blue} : std::vector{Team::free}) {
      const ArenaSide side(level, team);
      if (side.spawns.empty()) {
        report(0, Severity::error, "empty-spawn", "players have nowhere to spawn");
        continue;
      }
      for (const Entity item : items) visit_item(level, side, item);
      if (has_teams)
        check_capture(level, side, team == Team::red ? blue_flag : red_flag, team == Team::red ? red_flag : blue_flag);
      check_spawns(level, side, items);
      for (Diagnostic& pit : find_pits(level, team)) report(std::move(pit));
    }
  }

  /// A fault that several teams or game types have is reported once.
  void report(Diagnostic finding) {
    if (std::ranges::find(findings_, finding) == findings_.end()) findings_.push_back(std::move(finding));
  }

  void report(int entity, Severity severity, std::string rule, std::string message) {
    report({.rule = std::move(rule), .message = std::move(message), .entity = entity, .severity = severity});
  }

  [[nodiscard]] std::vector<const MapEntity*> of_class(std::string_view classname) const {
    std::vector<const MapEntity*> found;
    for (const MapEntity& entity : map_.data().entities()) {
      if (value_of(entity, "classname") == classname) found.push_back(&entity);
    }
    return found;
  }

  /// Leaves out the items that a `target_give` hands over, which mappers put out of reach on purpose.
  [[nodiscard]] std::vector<Entity> items_in(const Level& level) const {
    const std::vector<const MapEntity*> givers = of_class("target_give");
    std::vector<Entity> items = level.entities();
    std::erase_if(items, [&](Entity entity) {
      const auto gives_it = [&](const MapEntity* giver) {
        const std::string_view name = level.targetname(entity);
        return !name.empty() && equal_ignoring_case(value_of(*giver, "target"), name);
      };
      return level.find<Item>(entity) == nullptr || record_of(level, entity).map_index < 0 ||
             std::ranges::any_of(givers, gives_it);
    });
    return items;
  }

  static Entity first_of_class(const Level& level, const std::vector<Entity>& items, std::string_view classname) {
    const auto found = std::ranges::find(items, classname, [&](Entity item) { return level.classname(item); });
    return found != items.end() ? *found : Entity{};
  }

  void visit_item(const Level& level, const ArenaSide& side, Entity item) {
    const int position = record_of(level, item).map_index;
    const std::string_view classname = level.classname(item);
    const nav::Goal goal = nav::goal_of(level, item);
    const bool is_flag = classname == red_flag_class || classname == blue_flag_class;
    if (!side.navigator.reaches(side.reached, goal)) {
      if (!is_flag) unreached_items_.insert(position);
      return;
    }
    reached_items_.insert(position);
    if (!is_main_item(classname)) return;
    std::vector<float> seconds;
    for (const Vec3 spawn : side.spawns) {
      if (const std::optional<nav::Route> route = side.navigator.route(spawn, goal)) seconds.push_back(route->seconds);
    }
    if (seconds.empty()) return;
    std::ranges::sort(seconds);
    result_.times.push_back({side.name(), std::string(classname), position, level.shared(item).origin, seconds.front(),
                             seconds[seconds.size() / 2]});
  }

  void check_capture(const Level& level, const ArenaSide& side, Entity enemy_flag, Entity own_flag) {
    const std::optional<nav::Route> out = side.navigator.route(side.spawns, nav::goal_of(level, enemy_flag));
    if (out && side.navigator.route(out->end, nav::goal_of(level, own_flag))) return;
    const std::string message =
        out ? fmt::format("no route back from it to the {} flag was found", side.name())
            : fmt::format("no route to it from the {} team's spawn points was found", side.name());
    report(record_of(level, enemy_flag).map_index, Severity::warning, "unreachable-objective",
           message + std::string(trick_hint));
  }

  /// A spawn point that players can only leave is common, so that is a note. One that they cannot leave is a fault.
  void check_spawns(const Level& level, const ArenaSide& side, const std::vector<Entity>& items) {
    std::vector<Entity> spawns = nav::spawn_entities(level, side.team);
    std::erase_if(spawns, [&](Entity spawn) { return record_of(level, spawn).map_index < 0; });
    if (spawns.size() < 2) return;
    const auto goal_of_spawn = [&](Entity spawn) { return nav::goal_at(level, level.shared(spawn).origin); };
    std::set<std::uint32_t> visited;
    std::set<std::uint32_t> isolated;
    for (const Entity spawn : spawns) {
      const nav::NodeSet reached = side.navigator.reach({&level.shared(spawn).origin, 1});
      bool leads_somewhere = std::ranges::any_of(
          items, [&](Entity item) { return side.navigator.reaches(reached, nav::goal_of(level, item)); });
      for (const Entity other : spawns) {
        if (other == spawn || !side.navigator.reaches(reached, goal_of_spawn(other))) continue;
        visited.insert(other.slot);
        leads_somewhere = true;
      }
      if (!leads_somewhere) isolated.insert(spawn.slot);
    }
    for (const Entity spawn : spawns) {
      if (isolated.contains(spawn.slot)) {
        report(record_of(level, spawn).map_index, Severity::warning, "unreachable-spawn",
               "no route from it to any item or other spawn point was found");
      } else if (!visited.contains(spawn.slot)) {
        report(record_of(level, spawn).map_index, Severity::note, "unreachable-spawn",
               "players can leave it, but no route to it from another spawn point was found");
      }
    }
  }

  const Map& map_;
  const ExploreOptions& options_;
  std::vector<Diagnostic> findings_;
  Exploration result_;
  std::set<int> reached_items_;  ///< By position in the map's list: in some game type, by some team.
  std::set<int> unreached_items_;
};

}  // namespace

Exploration explore_arena_map(const Map& map, const ExploreOptions& options) {
  return ArenaExplorer(map, options).run();
}

}  // namespace gentity::explore
