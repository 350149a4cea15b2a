// Double domination: a team scores by holding both points for 10 seconds. Point A is where the map has the red flag,
// and B the blue. The flags are what players touch; clients see a marker in the owner's colour.
#include <fmt/core.h>

#include <utility>

#include "games/arena/game_types/bases.hpp"
#include "games/arena/game_types/flags.hpp"
#include "games/arena/game_types/game_types.hpp"
#include "games/arena/game_types/kill_bonuses.hpp"
#include "gentity/arena.hpp"
#include "gentity/arena/match.hpp"
#include "gentity/arena/rounds.hpp"
#include "gentity/bot_goals.hpp"
#include "gentity/entities.hpp"
#include "gentity/messages.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

constexpr Time hold_to_score = 10s;
constexpr Time nearly_held = 7s;  ///< After this long, breaking or defending a hold earns more.
constexpr Time points_stay_away = 10s;

/// By point: the flag that it is, and its letter.
constexpr std::array point_flags{Team::red, Team::blue};
constexpr std::string_view point_letters = "AB";

struct HeldPoint {
  Team owner = Team::free;
  Entity marker;

  void declare(Fields& fields) {
    fields.state("owner", owner);
    fields.state("marker", marker);
  }
};

/// A part of the world entity.
struct DoubleDomination {
  static constexpr std::string_view part_name = "double_domination";

  std::array<HeldPoint, 2> points;
  Time held_since{};               ///< When a team last got its second point.
  std::optional<Time> away_until;  ///< Set from a score until the points return.

  /// The team that holds both points, or else `Team::free`.
  [[nodiscard]] Team holder() const { return points[0].owner == points[1].owner ? points[0].owner : Team::free; }
  void declare(Fields& fields) {
    fields.state("points", points);
    fields.state("held_since", held_since);
    fields.state("away_until", away_until);
  }
};

DoubleDomination& two_points(Level& level) { return level.add<DoubleDomination>(world_entity); }

std::string held_marker_classname(std::size_t point, Team owner) {
  return fmt::format("team_DD_point{}{}", point_letters[point],
                     owner == Team::red    ? "red"
                     : owner == Team::blue ? "blue"
                                           : "white");
}

void show_two_points(Level& level) {
  constexpr int away = 3;
  const DoubleDomination& state = two_points(level);
  const auto digit = [&](const HeldPoint& point) { return state.away_until ? away : static_cast<int>(point.owner); };
  show_flag_status(level, std::array{digit(state.points[0]), digit(state.points[1])});
}

void give_point(Level& level, std::size_t point, Team owner) {
  HeldPoint& held = two_points(level).points.at(point);
  const std::optional<Vec3> place = flag_base(level, point_flags.at(point));
  level.free(held.marker);
  held = {owner, place ? place_item(level, held_marker_classname(point, owner), *place) : Entity{}};
}

void bring_points_back(Level& level) {
  two_points(level).away_until.reset();
  for (std::size_t point = 0; point < point_flags.size(); ++point) give_point(level, point, Team::free);
  show_two_points(level);
}

void start_double_domination(Level& level) {
  for (std::size_t point = 0; point < point_flags.size(); ++point) {
    for (const Team owner : {Team::free, Team::red, Team::blue})
      precache_item(level, held_marker_classname(point, owner));
  }
  bring_points_back(level);
}

void spawn_hidden_flag(Level& level, Entity item) {
  if (flag_colour(level, item)) level.net(item).flags |= entity_flag::no_draw;
  spawn_flag_or_stand(level, item);
}

/// Whether a player is near a point that this team holds.
bool is_near_held_point(Level& level, Entity player, Team team) {
  return std::ranges::any_of(two_points(level).points, [&](const HeldPoint& point) {
    return point.owner == team && level.alive(point.marker) &&
           is_near(level, player, level.shared(point.marker).origin);
  });
}

bool is_about_to_score(Level& level, Team team) {
  return two_points(level).holder() == team && level.now() - two_points(level).held_since > nearly_held;
}

bool touch_hidden_flag(Level& level, Entity item, Entity player) {
  const auto flag = std::ranges::find(point_flags, flag_colour(level, item).value_or(Team::free));
  if (flag == point_flags.end() || !is_on_side(level, player)) return false;
  const auto point = static_cast<std::size_t>(flag - point_flags.begin());
  const Team team = player_team(level, player);
  DoubleDomination& state = two_points(level);
  if (state.away_until || state.points.at(point).owner == team || !may_take(level, item, player)) return false;

  const int points = state.holder() != other_team(team) ? 1 : is_about_to_score(level, other_team(team)) ? 3 : 2;
  const std::string_view side = team_in_capitals(team);
  note_team_item(level, item, player);
  tell_of(level, player, fmt::format("({}) took control of {}!", side, point_letters[point]));
  log_deed(level, fmt::format("DD: {} {} {}", player.slot, static_cast<int>(team), point), player,
           fmt::format("took point {} for {}!", point_letters[point], side));
  give_point(level, point, team);
  award_points(level, player, points, level.shared(item).origin);
  if (state.holder() == team) {
    state.held_since = level.now();
    tell_of(level, {}, fmt::format("{} is dominating!", side));
    show_hold_start(level, state.held_since);
  }
  show_two_points(level);
  return false;
}

void score_hold(Level& level, Team team) {
  constexpr int scored = 2;
  const std::string news = fmt::format("{} scores!", team_in_capitals(team));
  tell_of(level, {}, news);
  print_line(level, fmt::format("DD: -1 {} {}: {}", static_cast<int>(team), scored, news));
  score_for_team(level, team, 1, {});
  for (const Entity mate : players(level)) {
    if (player_team(level, mate) == team && is_near_held_point(level, mate, team))
      award_points(level, mate, 1, level.shared(mate).origin);
  }
}

void send_points_away(Level& level) {
  DoubleDomination& state = two_points(level);
  for (HeldPoint& point : state.points) level.free(std::exchange(point, {}).marker);
  state.away_until = level.now() + points_stay_away;
  show_two_points(level);
  set_round(level, {.number = current_round(level).number, .starts_at = *state.away_until});
}

/// In a warm-up the points come and go as in play, but a hold scores nothing.
void run_double_domination(Level& level) {
  const DoubleDomination& state = two_points(level);
  const bool is_held = state.holder() != Team::free && level.now() - state.held_since >= hold_to_score;
  const bool is_back = state.away_until && level.now() > *state.away_until;
  if ((!is_held && !is_back) || ranked_players(level).empty()) return;
  if (is_back) {
    tell_of(level, {}, "The points are back.");
    bring_points_back(level);
  } else {
    if (match_phase(level) == MatchPhase::playing) score_hold(level, state.holder());
    send_points_away(level);
  }
  send_scores(level);
}

void score_double_domination_kill(Level& level, Entity victim, const Hit& hit) {
  const Entity killer = hit.attacker;
  if (!is_enemy_player(level, killer, victim)) return;
  const Team team = player_team(level, killer);
  if (is_near_held_point(level, victim, team) || is_near_held_point(level, killer, team))
    reward_defence(level, victim, killer, is_about_to_score(level, team) ? 2 : 1);
}

/// Without this, a client that enters during a hold would count down from the wrong time.
void show_running_hold(Level& level, Entity player) {
  if (two_points(level).holder() != Team::free) show_hold_start(level, two_points(level).held_since, player);
}

constexpr std::string_view either_spawn = "info_player_dd";
constexpr std::string_view red_spawn = "info_player_dd_red";
constexpr std::string_view blue_spawn = "info_player_dd_blue";

Entity spawn_for_double_domination(Level& level, Entity player, bool /*first*/) {
  const std::string_view own = player_team(level, player) == Team::red ? red_spawn : blue_spawn;
  return pick_spawn_point(level, player, entities_of_class(level, own).empty() ? either_spawn : own);
}

void double_domination_goals(const Level& level, Entity bot, std::vector<BotGoal>& goals) {
  const auto* state = level.find<DoubleDomination>(world_entity);
  const Team team = player_team(level, bot);
  for (std::size_t point = 0; state != nullptr && point < point_flags.size(); ++point) {
    const Entity flag = home_flag(level, point_flags.at(point));
    const char letter = point_letters[point];
    if (!flag) continue;
    if (!state->away_until && state->points.at(point).owner != team) {
      const int priority = state->holder() == other_team(team) ? urgent_priority : 60;
      goals.push_back({.entity = flag, .priority = priority, .name = fmt::format("take point {}", letter)});
    } else {
      // One bot stays behind, unless it is the only one who could take the other point.
      const std::string name = fmt::format("hold point {}", letter);
      goals.push_back({.kind = BotGoalKind::guard, .entity = flag, .priority = 50, .name = name});
      goals.push_back({.kind = BotGoalKind::guard,
                       .entity = flag,
                       .priority = 65,
                       .role = BotRole::defender,
                       .most_bots = 1,
                       .name = name});
    }
  }
}

}  // namespace

void declare_double_domination(Registry& registry) {
  constexpr int number = 11;
  registry.add(part<DoubleDomination>);
  registry.add({.name = std::string(red_spawn), .help = "Where red players spawn in double domination."});
  registry.add({.name = std::string(blue_spawn), .help = "Where blue players spawn in double domination."});
  registry.add({.name = std::string(either_spawn),
                .help = "Where a team spawns in double domination, if it has no points of its own."});
  add_game_type(registry, {.number = number,
                           .name = "dd",
                           .title = "double domination",
                           .map_key = "dd",
                           .teams = true,
                           .limit = "capturelimit",
                           .shown_as = number,
                           .start = start_double_domination,
                           .frame = run_double_domination,
                           .kill = score_double_domination_kill,
                           .spawn_point = spawn_for_double_domination,
                           .team_items = {.spawn = spawn_hidden_flag,
                                          .touch = touch_hidden_flag,
                                          .lost = keep_placed_item,
                                          .base = flag_base},
                           .needs = {flag_classname(Team::red), flag_classname(Team::blue)},
                           .allows_runes = false,
                           .warm_up = run_double_domination,
                           .enter = show_running_hold,
                           .bot_goals = double_domination_goals});
}

}  // namespace gentity::arena
