// Domination: a team takes a point by touching its marker, and scores for each point that it holds as time passes.
#include <fmt/core.h>

#include <iterator>
#include <utility>

#include "games/arena/game_types/bases.hpp"
#include "games/arena/game_types/flags.hpp"
#include "games/arena/game_types/game_types.hpp"
#include "games/arena/game_types/kill_bonuses.hpp"
#include "gentity/arena.hpp"
#include "gentity/bot_goals.hpp"
#include "gentity/entities.hpp"
#include "gentity/messages.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

constexpr std::string_view point_classname = "domination_point";

struct PointKeys {
  static constexpr std::string_view part_name = "domination_point";

  std::string name;

  void declare(Fields& fields) { fields.key("message", name, "Its name, of which clients show 18 characters."); }
};

struct OwnedPoint {
  std::string name;
  Vec3 origin;
  Team owner = Team::free;
  Entity marker;

  void declare(Fields& fields) {
    fields.state("name", name);
    fields.state("origin", origin);
    fields.state("owner", owner);
    fields.state("marker", marker);
  }
};

/// A part of the world entity.
struct Domination {
  static constexpr std::string_view part_name = "domination";

  bool has_points = false;  ///< The points are found at the end of the first frame, so that a mod can add some.
  std::vector<OwnedPoint> points;
  Time next_tick{};

  void declare(Fields& fields) {
    fields.state("has_points", has_points);
    fields.state("points", points);
    fields.state("next_tick", next_tick);
  }
};

/// The numbers of the log's `DOM` lines.
enum class PointAction : std::uint8_t { took, scored };

Domination& domination_of(Level& level) { return level.add<Domination>(world_entity); }

std::string_view owned_marker_classname(Team owner) {
  return owner == Team::red ? "team_dom_pointRed" : owner == Team::blue ? "team_dom_pointBlue" : "team_dom_pointWhite";
}

void log_point(Level& level, int client, std::size_t point, PointAction deed) {
  const OwnedPoint& owned = domination_of(level).points.at(point);
  // The log gives an unowned point to the spectators.
  const bool is_owned = owned.owner != Team::free;
  const std::string_view owner = is_owned ? team_in_capitals(owned.owner) : "SPECTATOR";
  const std::string words = deed == PointAction::took
                                ? fmt::format("{} takes point {}!", owner, owned.name)
                                : fmt::format("{} holds point {} for 1 point!", owner, owned.name);
  print_line(level, fmt::format("DOM: {} {} {} {}: {}", client, point, static_cast<int>(deed),
                                static_cast<int>(is_owned ? owned.owner : Team::spectator), words));
}

template <class Member>
std::vector<Member> of_each_point(Level& level, Member OwnedPoint::* member) {
  std::vector<Member> all;
  std::ranges::transform(domination_of(level).points, std::back_inserter(all), member);
  return all;
}

void show_points_to(Level& level, Entity player) {
  if (!domination_of(level).has_points) return;
  show_point_names(level, of_each_point(level, &OwnedPoint::name), player);
  show_point_owners(level, of_each_point(level, &OwnedPoint::owner), player);
}

void mark_point(Level& level, std::size_t point, Team owner) {
  level.free(domination_of(level).points.at(point).marker);
  const Entity marker = place_item(level, owned_marker_classname(owner), domination_of(level).points.at(point).origin);
  OwnedPoint& owned = domination_of(level).points.at(point);
  owned.owner = owner;
  owned.marker = marker;
}

void find_points(Level& level) {
  Domination& state = domination_of(level);
  if (std::exchange(state.has_points, true)) return;
  for (const Entity entity : entities_of_class(level, point_classname)) {
    const std::size_t point = state.points.size();
    if (point == most_domination_points) {
      level.warn(entity, "too-many-points", fmt::format("is left out: domination has at most {} points", point));
      continue;
    }
    const auto* keys = level.find<PointKeys>(entity);
    const bool is_named = keys != nullptr && !keys->name.empty();
    state.points.push_back(
        {.name = is_named ? keys->name.substr(0, longest_point_name) : fmt::format("Point {}", point),
         .origin = level.shared(entity).origin});
    mark_point(level, point, Team::free);
  }
  for (const Entity player : players(level)) show_points_to(level, player);
}

void start_domination(Level& level) {
  domination_of(level) = {.next_tick = domination_of(level).next_tick};
  for (const Team owner : {Team::free, Team::red, Team::blue}) precache_item(level, owned_marker_classname(owner));
}

void run_domination(Level& level) {
  find_points(level);
  Domination& state = domination_of(level);
  if (level.now() < state.next_tick || ranked_players(level).empty()) return;
  // After a gap one tick is made up, and the rest are skipped.
  const Time period = state.points.size() > 3 ? 4s : 2s;
  state.next_tick = std::max(state.next_tick + period, (level.now() + period - 1ms) / period * period);
  for (std::size_t point = 0; point < state.points.size(); ++point) {
    const Team owner = state.points[point].owner;
    // Unlike `add_team_score`, this leaves the announcer silent.
    if (owner != Team::free) set_team_score(level, owner, team_score(level, owner) + 1);
    log_point(level, -1, point, PointAction::scored);
  }
}

bool touch_marker(Level& level, Entity item, Entity player) {
  const std::vector<OwnedPoint>& points = domination_of(level).points;
  const auto point = static_cast<std::size_t>(std::ranges::find(points, item, &OwnedPoint::marker) - points.begin());
  if (point == points.size() || !is_on_side(level, player)) return false;
  const Team team = player_team(level, player);
  if (points[point].owner == team || !may_take(level, item, player)) return false;

  note_team_item(level, item, player);
  mark_point(level, point, team);
  tell_of(level, {}, fmt::format("{} took '{}'", team == Team::red ? "Red" : "Blue", points[point].name));
  log_point(level, static_cast<int>(player.slot), point, PointAction::took);
  show_point_owners(level, of_each_point(level, &OwnedPoint::owner));
  return false;
}

void domination_goals(const Level& level, Entity bot, std::vector<BotGoal>& goals) {
  const auto* state = level.find<Domination>(world_entity);
  if (state == nullptr) return;
  for (const OwnedPoint& point : state->points) {
    if (!level.alive(point.marker)) continue;
    if (point.owner != player_team(level, bot)) {
      goals.push_back({.entity = point.marker, .priority = 60, .most_bots = 2, .name = "take " + point.name});
    } else {
      goals.push_back({.kind = BotGoalKind::guard,
                       .entity = point.marker,
                       .priority = 40,
                       .most_bots = 2,
                       .name = "hold " + point.name});
    }
  }
}

}  // namespace

void declare_domination(Registry& registry) {
  constexpr int number = 12;
  registry.add(part<Domination>);
  registry.add({.name = std::string(point_classname),
                .help = "A point of domination, whose marker lies on the floor below. The first six count.",
                .parts = {part<PointKeys>}});
  add_game_type(
      registry,
      {.number = number,
       .name = "dom",
       .title = "domination",
       .map_key = "dom",
       .teams = true,
       .limit = "capturelimit",
       .shown_as = number,
       .start = start_domination,
       .frame = run_domination,
       .kill = reward_flag_defence,
       .team_items = {.spawn = spawn_flag_or_stand, .touch = touch_marker, .lost = keep_placed_item, .base = flag_base},
       .needs = {std::string(point_classname)},
       .warm_up = find_points,
       .enter = show_points_to,
       .bot_goals = domination_goals});
}

}  // namespace gentity::arena
