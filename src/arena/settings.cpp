#include "arena/settings.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace gentity::arena {

void ArenaSettings::declare(Fields& fields) {
  fields.key("g_gametype", game_type, "0 free for all, 3 team deathmatch, 4 capture the flag. Read as a level starts.");
  fields.key("fraglimit", frag_limit, "The score that ends a deathmatch; 0 for none.");
  fields.key("capturelimit", capture_limit, "The captures that end a flag match; 0 for none.");
  fields.key("timelimit", time_limit, "The minutes after which a match ends; 0 for none.");
  fields.key("sv_maxclients", max_clients, "The stock game adds this many milliseconds to the wait before a respawn.");
  fields.key("dmflags", dmflags,
             "8 no falling damage, 32 no footsteps, 64 instant weapon change, 128 no strafe jumps.");
  fields.key("g_teamAutoJoin", team_auto_join, "A new player joins a team at once, instead of spectating.");
  fields.key("g_friendlyFire", friendly_fire, "Team mates hurt each other.");
  fields.key("g_awardpushing", award_pushing, "Whoever knocks a player into a hazard gets the frag.");
  fields.key("g_delagHitscan", rewind_hitscan, "Instant shots meet players where they were at the command's time.");
  fields.key("g_runes", runes, "Scout, guard, doubler and ammo regeneration appear.");
  fields.key("sv_cheats", cheats, "Players may use `give`, `god`, `noclip` and `setviewpos`.");
  fields.key("g_preloadItems", preload_items, "Clients load every item and weapon, and not only the map's.");
  fields.key("pmove_fixed", fixed_moves, "Commands are played in slices of `pmove_msec`.");
  fields.key("pmove_float", float_moves, "Velocity is not rounded after each slice.");
  fields.key("pmove_msec", fixed_move_ms, "Milliseconds in a fixed slice, from 8 to 33.");
  fields.key("g_spawnprotect", spawn_protection_ms,
             "Milliseconds for which weapons spare a new player who holds fire.");
  fields.key("g_proxMineTimeout", mine_timeout_ms, "Milliseconds that an armed mine lasts.");
  fields.key("g_forcerespawn", force_respawn, "Seconds after which the dead respawn unasked; 0 for never.");
  fields.key("g_minNameChangePeriod", name_change_period, "Seconds that must pass between a player's renames.");
  fields.key("g_weaponrespawn", weapon_respawn, "Seconds until a weapon comes back.");
  fields.key("g_weaponTeamRespawn", weapon_team_respawn, "The same in team deathmatch.");
  fields.key("g_quadfactor", quad_factor, "What quad damage multiplies by.");
  fields.key("g_gravityModifier", gravity_modifier, "Multiplies `g_gravity` for players.");
  fields.key("g_motd", motd, "The message on the loading screen. Read as a level starts.");
}

bool check_setting(std::string_view name, std::string_view value) {
  static constexpr auto game_types = std::to_array<std::string_view>(
      {"free for all", "tournament", "single player", "team deathmatch", "capture the flag", "one flag", "overload",
       "harvester", "elimination", "CTF elimination", "last man standing", "double domination", "domination"});
  const std::string lower = lowercase(name);
  const int type = leading_int(value);
  if (lower == "g_gametype" && type != 0 && type != 3 && type != 4) {
    throw InputError(fmt::format(
        "g_gametype {} ({}) is not supported: choose 0 (free for all), 3 (team deathmatch) or 4 (capture the flag)",
        type, type > 0 && type < std::ssize(game_types) ? game_types.at(type) : "no such game type"));
  }
  return lower.starts_with("disable_") || lower.starts_with("replace_");
}

std::string_view key_name(GameType type) {
  return type == GameType::free_for_all ? "ffa" : type == GameType::team_deathmatch ? "team" : "ctf";
}

}  // namespace gentity::arena
