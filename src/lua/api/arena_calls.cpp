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

namespace {

void declare_arena_rewards(Api& api) {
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

}  // namespace

void declare_arena_calls(Api& api) {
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
