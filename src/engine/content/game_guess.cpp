#include "engine/content/game_guess.hpp"

#include <algorithm>
#include <span>

#include "engine/content/bsp.hpp"
#include "engine/content/lexer.hpp"
#include "engine/content/material.hpp"
#include "engine/core/text.hpp"

namespace gentity {
namespace {

constexpr std::array et_class_prefixes{"script_",
                                       "team_wolf_",
                                       "func_constructible",
                                       "func_explosive",
                                       "func_invisible_user",
                                       "info_limbo_camera",
                                       "info_train_spline_",
                                       "misc_cabinet_",
                                       "misc_commandmap_marker",
                                       "misc_gamemodel",
                                       "misc_mg42",
                                       "target_script_trigger",
                                       "trigger_flagonly",
                                       "trigger_objective_info"};
constexpr std::array et_worldspawn_keys{"mapcoordsmins", "mapcoordsmaxs", "cclayers"};
constexpr std::array arena_class_prefixes{"advertisement",     "ammo_belt",
                                          "ammo_bfg",          "ammo_bullets",
                                          "ammo_cells",        "ammo_grenades",
                                          "ammo_lightning",    "ammo_mines",
                                          "ammo_nails",        "ammo_rockets",
                                          "ammo_shells",       "ammo_slugs",
                                          "holdable_",         "item_armor_",
                                          "item_enviro",       "item_flight",
                                          "item_haste",        "item_health_mega",
                                          "item_invis",        "item_quad",
                                          "item_regen",        "shooter_plasma",
                                          "weapon_bfg",        "weapon_chaingun",
                                          "weapon_gauntlet",   "weapon_grapplinghook",
                                          "weapon_hmg",        "weapon_lightning",
                                          "weapon_machinegun", "weapon_nailgun",
                                          "weapon_plasmagun",  "weapon_prox_launcher",
                                          "weapon_railgun",    "weapon_rocketlauncher",
                                          "weapon_shotgun"};

bool starts_with_any(std::string_view name, std::span<const char* const> prefixes) {
  const std::string lower = lowercase(name);
  return std::ranges::any_of(prefixes, [&](const char* prefix) { return lower.starts_with(prefix); });
}

bool has_et_class(const DrawnEntity& entity) {
  return starts_with_any(value_of(entity.keys, "classname"), et_class_prefixes);
}

bool is_only_common_in(GameKind game, const ShaderUse& shader) {
  const GameKind other = game == GameKind::et ? GameKind::arena : GameKind::et;
  return common_material(shader.name, game) && !common_material(shader.name, other);
}

}  // namespace

GameKind guess_game(const MapSource& source) {
  const MapEntity& world = source.entities.front().keys;
  if (std::ranges::any_of(source.entities, has_et_class) ||
      std::ranges::any_of(et_worldspawn_keys, [&](const char* key) { return !value_of(world, key).empty(); })) {
    return GameKind::et;
  }
  const auto votes_for = [&](GameKind game) {
    return std::ranges::count_if(source.shaders, [game](const ShaderUse& use) { return is_only_common_in(game, use); });
  };
  return votes_for(GameKind::et) > votes_for(GameKind::arena) ? GameKind::et : GameKind::arena;
}

GameKind guess_game_of_bsp(std::string_view bytes, std::string_view file) {
  if (game_of_bsp(bytes, file) == GameKind::arena) return GameKind::arena;
  // The text is only scanned, since an `.ent` file may replace one that cannot be parsed.
  Lexer lexer(entity_text_of_bsp(bytes, file), LexerDialect::game);
  bool has_arena_class = false;
  std::string_view previous;
  while (const std::optional<LexerToken> token = lexer.next()) {
    if (equal_ignoring_case(previous, "classname")) {
      // W:ET maps that were converted from Quake 3 often keep some of its items.
      if (starts_with_any(token->text, et_class_prefixes)) return GameKind::et;
      has_arena_class = has_arena_class || starts_with_any(token->text, arena_class_prefixes);
    }
    previous = token->text;
  }
  return has_arena_class ? GameKind::arena : GameKind::et;
}

}  // namespace gentity
