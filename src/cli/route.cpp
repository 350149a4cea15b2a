// `gentity route`: the way between two places of a map, and how long it takes on foot.
#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "app/map_json.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/map_arguments.hpp"
#include "engine/core/text.hpp"
#include "gentity/gentity.hpp"
#include "nav/follower.hpp"
#include "nav/locations.hpp"
#include "nav/no_route.hpp"
#include "plan/entity_names.hpp"
#include "plan/failure.hpp"
#include "plan/playthrough.hpp"

namespace gentity::cli {
namespace {

struct RouteOptions {
  MapArguments map;
  std::vector<std::string> mod_files;
  std::vector<KeyValue> settings;
  std::string from;
  std::string to;
  std::optional<std::string> team;
  bool walk = false;
  bool json = false;
};

/// The team that `--team` names. By default it is the Allies in W:ET, and no team in the arena game.
Team route_team(const RouteOptions& options, GameKind game) {
  const auto names = plan::catalog_of(game).teams;
  if (!options.team) return game == GameKind::et ? Team::blue : Team::free;
  for (const Team team : {Team::free, Team::red, Team::blue}) {
    const bool can_play = team != Team::free || game == GameKind::arena;
    if (can_play && equal_ignoring_case(*options.team, names.at(static_cast<std::size_t>(team)))) return team;
  }
  throw InputError(fmt::format("--team needs {} on this map, not {}",
                               game == GameKind::et ? "axis or allies" : "red, blue or free",
                               in_quotes(*options.team)));
}

/// An arena map has its flags and its teams' spawns only in capture the flag, so a route that needs them plays that.
std::vector<KeyValue> route_settings(const RouteOptions& options, GameKind game, Team team) {
  const auto is_of_flags = [](const std::string& place) { return lowercase(place).starts_with("team_ctf_"); };
  std::vector<KeyValue> settings = options.settings;
  if (game == GameKind::arena && (team != Team::free || is_of_flags(options.from) || is_of_flags(options.to))) {
    settings.insert(settings.begin(), {"g_gametype", "4"});
  }
  return settings;
}

/// Reads "X Y Z". Returns nothing for a text that is not all numbers, which is then a name.
std::optional<Vec3> read_point(std::string_view option, std::string text) {
  constexpr float farthest = 1'000'000;
  std::ranges::replace(text, ',', ' ');
  if (text.find_first_not_of("0123456789+-. \t") != std::string::npos) return std::nullopt;
  std::istringstream stream(text);
  const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
  if (words.size() == 1) return std::nullopt;
  if (words.size() != 3)
    throw InputError(fmt::format("{} needs \"X Y Z\", a name or spawn, not {}", option, in_quotes(text)));
  const auto number = [&](std::size_t axis) { return read_number(option, words[axis], -farthest, farthest); };
  return Vec3{number(0), number(1), number(2)};
}

/// All that a place stands for: its point, each entity of its name, or each of the team's spawn points.
std::vector<Location> read_place(const Level& level, Team team, std::string_view option, const std::string& text) {
  if (equal_ignoring_case(text, "spawn")) {
    const std::vector<Vec3> points = nav::spawn_points(level, team);
    if (points.empty()) throw InputError(fmt::format("{} spawn: the map has no spawn point for that team", option));
    return {points.begin(), points.end()};
  }
  if (const std::optional<Vec3> point = read_point(option, text)) return {*point};
  try {
    plan::require_by_name(level, text);
  } catch (const plan::UnmetExpectation& unknown) {
    throw InputError(fmt::format("{} needs {}, but {}", option, unknown.what(), *unknown.instead));
  }
  const std::vector<Entity> entities = plan::find_by_name(level, text);
  return {entities.begin(), entities.end()};
}

struct RouteReport {
  std::optional<nav::Route> route;
  nav::Goal goal;
  Vec3 first_node;
  std::vector<std::string> obstacles;  ///< Clauses, as in "the main gate stands".
  bool starts_outside = false;         ///< No start is at a place that players get to.
  std::optional<bool> arrived;
  Time walked{};
  Vec3 stopped_at;
};

/// Finds the quickest route from any of the starts to any of the ends.
RouteReport search_route(const Level& level, Team team, std::span<const Location> from, std::span<const Location> to) {
  const nav::Navigator navigator(level, team);
  std::vector<Vec3> starts;
  for (const Location& location : from)
    std::ranges::copy(starts_at(navigator, level, location), std::back_inserter(starts));
  RouteReport report;
  for (const Location& location : to) {
    const nav::Goal goal = nav::goal_for(level, location);
    std::optional<nav::Route> route = navigator.route(starts, goal);
    if (!route || (report.route && report.route->seconds <= route->seconds)) continue;
    report = {std::move(route), goal};
    report.first_node = navigator.graph().nodes.at(report.route->start).origin;
  }
  if (report.route) return report;
  report.starts_outside =
      std::ranges::all_of(starts, [&](Vec3 start) { return navigator.node_at(start) == nav::no_id; });
  for (const Location& location : to) {
    for (const nav::Obstacle& obstacle : navigator.obstacles(level, starts, nav::goal_for(level, location))) {
      report.obstacles.push_back(describe(level, obstacle));
    }
    if (!report.obstacles.empty()) break;
  }
  return report;
}

void walk_route(Level& level, Team team, const nav::Route& route, RouteReport& report) {
  constexpr Time spare_time = 60s;
  level.apply(input::Join{.team = team != Team::free ? std::optional(team) : std::nullopt, .in_transit = true});
  const Entity player = level.player(0);
  // A start may be given on the floor, where a player's origin does not fit.
  const Vec3 given = route.points.front();
  const bool fits = !level.trace({given, given, level.shared(player).box, mask::player_solid}, player).start_solid;
  level.apply(input::Place{.origin = fits ? given : report.first_node});
  nav::Follower follower(report.goal);
  const Time began = level.now();
  report.arrived = nav::follow(level, 0, follower, Time(to_int(3000 * route.seconds)) + spare_time) ==
                   nav::Follower::Status::arrived;
  report.walked = level.now() - began;
  report.stopped_at = level.player_state(player)->origin;
}

float length_of(const nav::Route& route) {
  float sum = 0;
  for (std::size_t index = 1; index < route.points.size(); ++index)
    sum += length(route.points[index] - route.points[index - 1]);
  return sum;
}

std::string route_as_text(const RouteOptions& options, const RouteReport& report) {
  const std::string ends = printable(fmt::format("from {} to {}", options.from, options.to));
  if (!report.route) {
    const std::string cause = report.starts_outside      ? "the start is no place that players get to"
                              : report.obstacles.empty() ? std::string(nav::no_route_cause)
                                                         : joined(report.obstacles, ", and ");
    return fmt::format("No way {}: {}.\n", ends, printable(cause));
  }
  std::string text =
      fmt::format("{:.1f} s and {:.0f} units {}, by:\n", report.route->seconds, length_of(*report.route), ends);
  for (const Vec3 point : report.route->points)
    text += fmt::format("  {:.0f} {:.0f} {:.0f}\n", point.x, point.y, point.z);
  if (!report.arrived) return text;
  if (*report.arrived) return text + fmt::format("A player walked it in {:.1f} s.\n", to_seconds(report.walked));
  return text + fmt::format("A player did not arrive, and stopped at {} after {:.1f} s.\n",
                            to_string(report.stopped_at), to_seconds(report.walked));
}

std::string route_as_json(const RouteOptions& options, const Map& map, Team team, const RouteReport& report) {
  std::string text;
  JsonWriter json(text);
  write_map_members(json.begin_object(), map);
  json.member("team", plan::catalog_of(map.game()).teams.at(static_cast<std::size_t>(team)));
  json.key("found").raw(report.route ? "true" : "false");
  if (report.route) {
    json.member("seconds", report.route->seconds).member("length", length_of(*report.route));
    json.member("points", report.route->points);
  } else {
    json.key("seconds").raw("null").key("length").raw("null").key("points").raw("[]");
  }
  json.member("obstacles", report.obstacles);
  if (options.walk) json.key("arrived").raw(report.arrived.value_or(false) ? "true" : "false");
  if (report.arrived) json.member("walked_seconds", to_seconds(report.walked)).member("stopped_at", report.stopped_at);
  json.end_object();
  return text + '\n';
}

ExitStatus run_route(const RouteOptions& options, const std::vector<Mod>& mods) {
  const Map map = load_map(options.map);
  const Team team = route_team(options, map.game());
  Level level = open_level(
      map,
      {.settings = route_settings(options, map.game(), team), .mods = mods, .lua_mods = read_mods(options.mod_files)});
  level.run(plan::settling_time);
  WarningPrinter warnings;
  warnings.print(map.warnings());
  warnings.print(level.diagnostics());
  const std::vector<Location> from = read_place(level, team, "--from", options.from);
  RouteReport report = search_route(level, team, from, read_place(level, team, "--to", options.to));
  if (options.walk && report.route) walk_route(level, team, *report.route, report);
  print_result(options.json ? route_as_json(options, map, team, report) : route_as_text(options, report));
  return report.route && report.arrived.value_or(true) ? ExitStatus::done : ExitStatus::fault_found;
}

}  // namespace

CommandFunction declare_route(Options& options) {
  const auto chosen = std::make_shared<RouteOptions>();
  add_map(options, chosen->map, map_help);
  options.word("--from", "PLACE", "Where the route starts", chosen->from);
  options.require("--from");
  options.word("--to", "PLACE", "Where it ends", chosen->to);
  options.require("--to");
  options.word("--team", "TEAM", "Whose spawns and doors count: axis or allies (the default), or red or blue",
               chosen->team);
  options.flag("--walk", "Also have a player walk the route", chosen->walk);
  add_script(options, chosen->map.options);
  add_mods(options, chosen->mod_files);
  add_settings(options, chosen->settings);
  options.json(chosen->json);
  options.footer("A PLACE is \"X Y Z\", an entity's name or classname, or spawn. Of several, the nearest is taken.");
  return [chosen](const std::vector<Mod>& mods) { return run_route(*chosen, mods); };
}

}  // namespace gentity::cli
