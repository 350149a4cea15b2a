#include "games/arena/cheats.hpp"

#include <sstream>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/player_rules.hpp"
#include "games/arena/items.hpp"
#include "games/arena/player.hpp"
#include "games/arena/prints.hpp"
#include "games/arena/spawning.hpp"

namespace gentity::arena {
namespace {

constexpr int full_ammo = 999;
constexpr int full_armor = 200;
constexpr float farthest = 1 << 20;

/// A part of a player who has used `notarget`.
struct NoTarget {
  static constexpr std::string_view part_name = "no_target";

  std::optional<Time> life;  ///< The `spawn_time` of the life in which it is on.

  void declare(Fields& fields) { fields.state("life", life); }
};

/// Items' display names and classnames, for those whose display name is not the end of the classname.
constexpr auto pickup_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"armorshard", "item_armor_shard"},
    {"heavyarmor", "item_armor_body"},
    {"megahealth", "item_health_mega"},
    {"lightninggun", "weapon_lightning"},
    {"bfg10k", "weapon_bfg"},
    {"proxlauncher", "weapon_prox_launcher"},
    {"personalteleporter", "holdable_teleporter"},
    {"quaddamage", "item_quad"},
    {"battlesuit", "item_enviro"},
    {"speed", "item_haste"},
    {"invisibility", "item_invis"},
    {"regeneration", "item_regen"},
});

/// Finds an item by its classname, its classname without the first word, or its display name. It never finds a flag.
const ItemType* find_item(std::string name) {
  std::erase(name, ' ');
  for (const auto& [shown, classname] : pickup_names) {
    if (name == shown) name = classname;
  }
  for (const ItemType& type : item_types().subspan(1)) {
    const bool named = name == type.classname || name == type.classname.substr(type.classname.find('_') + 1);
    if (named && type.kind != ItemKind::team) return &type;
  }
  return nullptr;
}

void give_item(Level& level, Entity player, const std::string& name) {
  const ItemType* type = find_item(name);
  if (type == nullptr) return print_to(level, player, "usage: give all|health|weapons|ammo|armor|ITEM");
  const Entity item = level.spawn(type->classname, player_state_of(level, player).origin);
  if (!level.alive(item)) return;
  level.net(item).pos.base = level.shared(item).origin;
  take_item(level, item, player);
  level.free(item);
}

}  // namespace

void cheat_give(Level& level, Entity player, std::string_view what) {
  const std::string name = lowercase(what);
  PlayerState& state = player_state_of(level, player);
  bool known = false;
  const auto wants = [&](std::string_view part) {
    const bool wanted = name == "all" || name == part;
    known = known || wanted;
    return wanted;
  };
  if (wants("health")) level.set_health(player, state.max_health);
  if (wants("weapons")) state.weapons = (1U << weapon::count) - 1 - (1U << weapon::none) - (1U << weapon::hook);
  if (wants("ammo")) state.ammo.fill(full_ammo);
  if (wants("armor")) state.armor = full_armor;
  if (!known) give_item(level, player, name);
}

void cheat_god(Level& level, Entity player, std::string_view /*rest*/) {
  const bool on = !level.has(player, Trait::god);
  level.set(player, Trait::god, on);
  print_to(level, player, on ? "godmode ON" : "godmode OFF");
}

void declare_cheats(Registry& registry) { registry.add(part<NoTarget>); }

bool is_no_target(const Level& level, Entity player) {
  const auto* cheat = level.find<NoTarget>(player);
  return cheat != nullptr && cheat->life == level.get<PlayerLife>(player).spawn_time;
}

void cheat_no_target(Level& level, Entity player, std::string_view /*rest*/) {
  const bool on = !is_no_target(level, player);
  level.add<NoTarget>(player).life = on ? std::optional(level.get<PlayerLife>(player).spawn_time) : std::nullopt;
  print_to(level, player, on ? "notarget ON" : "notarget OFF");
}

void cheat_noclip(Level& level, Entity player, std::string_view /*rest*/) {
  if (is_held_back(player_state_of(level, player))) return print_to(level, player, "Cannot move now");
  bool& on = level.get<PlayerLife>(player).noclip;
  on = !on;
  print_to(level, player, on ? "noclip ON" : "noclip OFF");
}

void cheat_set_view_position(Level& level, Entity player, std::string_view place) {
  std::istringstream words{std::string(place)};
  Vec3 origin;
  float yaw = 0;
  const bool read = static_cast<bool>(words >> origin.x >> origin.y >> origin.z >> yaw);
  if (!read || !overlap(grown({}, farthest), {origin, origin}) || std::fabs(yaw) > farthest) {
    return print_to(level, player, "usage: setviewpos x y z yaw");
  }
  teleport_player(level, player, origin, {0, yaw, 0});
}

}  // namespace gentity::arena
