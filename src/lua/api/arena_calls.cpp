// The table `arena`: the binding of gentity/arena.hpp.
#include "gentity/arena.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

template <>
struct EnumNames<arena::Award> {
  static constexpr std::string_view type = "Award";
  static constexpr auto names =
      std::to_array<std::string_view>({"gauntlet", "excellent", "impressive", "defend", "capture", "assist"});
};

template <>
struct EnumNames<arena::TeamSound> {
  static constexpr std::string_view type = "TeamSound";
  static constexpr auto names = std::to_array<std::string_view>(
      {"red_captured", "blue_captured", "blue_flag_returned", "red_flag_returned", "blue_flag_taken", "red_flag_taken",
       "red_obelisk_attacked", "blue_obelisk_attacked", "red_scored", "blue_scored", "red_took_lead", "blue_took_lead",
       "teams_tied", "kamikaze"});
};

template <>
struct EnumNames<arena::ObeliskState> {
  static constexpr std::string_view type = "ObeliskState";
  static constexpr auto names = std::to_array<std::string_view>({"whole", "hurt", "destroyed"});
};

namespace {

void declare_arena_rewards(Api& api) {
  api.function({.name = "arena.show_near_capture",
                .arguments = {"player"},
                .binds = "show_near_capture",
                .help = "Plays the player the line for a carrier who fell just short of scoring."},
               arena::show_near_capture);
  api.function({.name = "arena.award_points",
                .arguments = {"player",
                              {"points", -largest_player_stat, largest_player_stat},
                              {"origin?", "By default the player's."}},
                .binds = "award_points",
                .help = "Adds to a player's score, and shows them the points."},
               [](Level& level, Entity player, int points, std::optional<Vec3> origin) {
                 arena::award_points(level, player, points, origin.value_or(level.shared(player).origin));
               });
  api.function({.name = "arena.give_award",
                .arguments = {"player", "award"},
                .binds = "give_award",
                .help = "Counts a medal, and shows it over the player."},
               arena::give_award);
  api.function({.name = "arena.cheer", .arguments = {"player"}, .binds = "cheer", .help = "Makes the player gesture."},
               arena::cheer);
  api.function({.name = "arena.play_team_sound",
                .arguments = {"sound"},
                .binds = "play_team_sound",
                .help = "Has the announcer say a line to everyone."},
               [](Level& level, arena::TeamSound sound) { arena::play_team_sound(level, {}, sound); });
}

void declare_arena_items(Api& api) {
  api.function({.name = "arena.is_dropped",
                .arguments = {"item"},
                .binds = "is_dropped",
                .help = "Whether the item is a loose one, which will not come back once it is taken."},
               arena::is_dropped);
  api.function({.name = "arena.respawn_item",
                .arguments = {"item"},
                .binds = "respawn_item",
                .help = "Makes a taken item appear again."},
               arena::respawn_item);
  api.function({.name = "arena.launch_item",
                .arguments = {"classname", "origin", "velocity?"},
                .binds = "launch_item",
                .help = "Makes a loose item, which is removed after 30 seconds. Nil if the level is full.",
                .returns = "Entity?"},
               arena::launch_item);
  api.function({.name = "arena.drop_item",
                .arguments = {"player", "classname"},
                .binds = "drop_item",
                .help = "As `launch_item`, forward from a player.",
                .returns = "Entity?"},
               arena::drop_item);
  api.function({.name = "arena.place_item",
                .arguments = {"classname", "origin"},
                .binds = "place_item",
                .help = "Makes an item that lies on the floor at once, and stays. Nil if there is no room.",
                .returns = "Entity?"},
               arena::place_item);
  api.function({.name = "arena.carried_skulls",
                .arguments = {"player"},
                .binds = "carried_skulls",
                .help = "The skulls that a harvester carries."},
               arena::carried_skulls);
  api.function({.name = "arena.set_carried_skulls",
                .arguments = {"player", {"skulls", 0, arena::most_skulls}},
                .binds = "set_carried_skulls",
                .help = "Sets the skulls that clients count and draw behind the player."},
               arena::set_carried_skulls);
  api.function({.name = "arena.carried_flag",
                .arguments = {"player"},
                .binds = "carried_flag",
                .help = "The colour of the flag on a player; \"free\" is the neutral one."},
               arena::carried_flag);
  api.function({.name = "arena.set_carried_flag",
                .arguments = {"player", "flag"},
                .binds = "set_carried_flag",
                .help = "Puts a flag on a player, or with nil takes it off."},
               arena::set_carried_flag);
}

void declare_arena_displays(Api& api) {
  api.function({.name = "arena.show_flag_status",
                .arguments = {"digits"},
                .binds = "show_flag_status",
                .help = "Sets clients' flag icons: one number for each flag."},
               [](Level& level, const std::vector<int>& digits) { arena::show_flag_status(level, digits); });
  api.function({.name = "arena.show_lives",
                .arguments = {"player", "lives"},
                .binds = "show_lives",
                .help = "Sets the last column of the player's row of the scoreboard."},
               arena::show_lives);
  api.function({.name = "arena.show_duel_record",
                .arguments = {"player", "wins", "losses"},
                .binds = "show_duel_record",
                .help = "Sets what clients show of a duellist's earlier matches."},
               arena::show_duel_record);
}

void declare_objective_displays(Api& api) {
  const Argument viewer("player?", "By default everyone.");
  api.function({.name = "arena.show_base",
                .arguments = {"base", "team"},
                .binds = "show_base",
                .help = "Has clients draw an entity as a flag's stand or an obelisk."},
               arena::show_base);
  api.function({.name = "arena.show_obelisk",
                .arguments = {"base", "body", "state", {"glow", 0, arena::full_obelisk_glow}},
                .binds = "show_obelisk",
                .help = "Sets how a base looks in overload."},
               arena::show_obelisk);
  api.function({.name = "arena.show_obelisk_health",
                .arguments = {{"red", 0, 100}, {"blue", 0, 100}, viewer},
                .binds = "show_obelisk_health",
                .help = "Shows the obelisks' health, in percent."},
               arena::show_obelisk_health);
  api.function({.name = "arena.show_hold_start",
                .arguments = {"start", viewer},
                .binds = "show_hold_start",
                .help = "Starts double domination's countdown, from this level time."},
               arena::show_hold_start);
  api.function({.name = "arena.show_point_names",
                .arguments = {"names", viewer},
                .binds = "show_point_names",
                .help = "Names domination's points."},
               [](Level& level, const std::vector<std::string>& names, Entity player) {
                 arena::show_point_names(level, names, player);
               });
  api.function({.name = "arena.show_point_owners",
                .arguments = {"owners", viewer},
                .binds = "show_point_owners",
                .help = "Shows who holds each of domination's points; \"free\" is nobody."},
               [](Level& level, const std::vector<Team>& owners, Entity player) {
                 arena::show_point_owners(level, owners, player);
               });
}

}  // namespace

void declare_arena_calls(Api& api) {
  declare_objective_displays(api);
  api.function({.name = "arena.pick_spawn_point",
                .arguments = {"player", "classname"},
                .binds = "pick_spawn_point",
                .help = "A free entity of this class, or else a deathmatch point.",
                .returns = "Entity?"},
               arena::pick_spawn_point);
  declare_arena_rewards(api);
  declare_arena_items(api);
  declare_arena_displays(api);
  api.function({.name = "arena.team_spawn_point",
                .arguments = {"player", "team", {"first?", "Chooses among the points for a first life."}},
                .binds = "team_spawn_point",
                .help = "A free point at that team's base, or else a deathmatch point.",
                .returns = "Entity?"},
               arena::team_spawn_point);
  api.function({.name = "arena.potentially_visible",
                .arguments = {"from", "to"},
                .binds = "potentially_visible",
                .help = "Whether the map's visibility data lets one point be seen from the other."},
               arena::potentially_visible);
}

}  // namespace gentity::lua
