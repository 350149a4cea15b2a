#include "games/arena/settings.hpp"

#include "engine/core/text.hpp"

namespace gentity::arena {

void ArenaSettings::declare(Fields& fields) {
  using enum SettingRules::Flag;
  fields.setting("g_gametype", game_type,
                 "0 free for all, 3 team deathmatch, 4 capture the flag, or a mod's. Read as a level starts.",
                 {latched});
  fields.setting("fraglimit", frag_limit, "The score that ends a deathmatch; 0 for none.", {announced});
  fields.setting("capturelimit", capture_limit, "The captures that end a flag match; 0 for none.", {announced});
  fields.setting("timelimit", time_limit, "The minutes after which a match ends; 0 for none.", {announced});
  fields.setting("sv_maxclients", max_clients,
                 "The stock game adds this many milliseconds to the wait before a respawn.",
                 {latched, 1, gentity::max_clients});
  fields.setting("dmflags", dmflags,
                 "8 no falling damage, 32 no footsteps, 64 instant weapon change, 128 no strafe jumps, 256 the "
                 "invisible are not drawn, 512 light voting, 1024 no self damage, 2048 coloured overlays.",
                 {announced});
  fields.key("g_teamAutoJoin", team_auto_join, "A new player joins a team at once, instead of spectating.");
  fields.setting("g_friendlyFire", friendly_fire, "Team mates hurt each other.", {announced});
  fields.setting("g_awardpushing", award_pushing, "Whoever knocks a player into a hazard gets the frag.", {announced});
  fields.setting("g_delagHitscan", rewind_hitscan, "Instant shots meet players where they were at the command's time.",
                 {announced});
  fields.setting("g_runes", runes, "Scout, guard, doubler and ammo regeneration appear.", {latched});
  fields.key("sv_cheats", cheats, "Players may use `give`, `god`, `noclip` and `setviewpos`.");
  fields.setting("g_preloadItems", preload_items, "Clients load every item and weapon, and not only the map's.",
                 {latched});
  fields.key("pmove_fixed", fixed_moves, "Commands are played in slices of `pmove_msec`.");
  fields.setting("pmove_float", float_moves, "Velocity is not rounded after each slice.", {announced});
  fields.setting("pmove_msec", fixed_move_ms, "Milliseconds in a fixed slice, from 8 to 33.", {0, 8, 33});
  fields.setting("g_spawnprotect", spawn_protection_ms,
                 "Milliseconds for which weapons spare a new player who holds fire.", {announced});
  fields.key("g_proxMineTimeout", mine_timeout_ms, "Milliseconds that an armed mine lasts.");
  fields.setting("g_forcerespawn", force_respawn, "Seconds after which the dead respawn unasked; 0 for never.",
                 {announced});
  fields.key("g_minNameChangePeriod", name_change_period, "Seconds that must pass between a player's renames.");
  fields.setting("g_weaponrespawn", weapon_respawn, "Seconds until a weapon comes back.", {announced});
  fields.setting("g_weaponTeamRespawn", weapon_team_respawn, "The same in team deathmatch.", {announced});
  fields.key("g_quadfactor", quad_factor, "What quad damage multiplies by.");
  fields.setting("g_gravityModifier", gravity_modifier, "Multiplies `g_gravity` for players.", {announced});
  fields.key("g_motd", motd, "The message on the loading screen. Read as a level starts.");
}

bool check_setting(std::string_view name) {
  const std::string lower = lowercase(name);
  return lower.starts_with("disable_") || lower.starts_with("replace_");
}

}  // namespace gentity::arena
