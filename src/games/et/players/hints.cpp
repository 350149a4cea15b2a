#include "games/et/players/hints.hpp"

#include "engine/core/text.hpp"
#include "engine/level/items.hpp"
#include "engine/level/movers/mover.hpp"
#include "games/et/classes/activation.hpp"
#include "games/et/classes/door.hpp"
#include "games/et/classes/item_table.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/damage.hpp"
#include "games/et/engineering/charge.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/match/joining.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/explosive.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/players/activating.hpp"
#include "games/et/players/body.hpp"
#include "games/et/players/life.hpp"
#include "games/et/queries.hpp"
#include "games/et/remote_deeds.hpp"
#include "games/et/spawnflags.hpp"
#include "games/et/weapons/loadout.hpp"
#include "games/et/weapons/weapon_table.hpp"

namespace gentity::et {
namespace {

// How far the player looks, and how near they must be to what they find.
constexpr float hint_range = 1024;
constexpr float breaking_reach = 128;
constexpr float hand_reach = 96;
constexpr float tool_reach = 64;
constexpr float uniform_reach = 48;

constexpr int fullest_bar = 255;
constexpr int dynamite_class = 3;

/// A hint, and the distance up to which it is shown.
struct HintOffer {
  Hint hint = Hint::none;
  float reach = 0;
  int value = 0;
  Hint beyond_reach = Hint::none;
};

/// What a breakable shows, from any distance, to a player who can do nothing about it.
constexpr HintOffer no_guess{Hint::suppressed, hint_range};

/// A part of the world: the health of the strongest breakable that has been hinted at, which fills the bar.
struct HintScale {
  static constexpr std::string_view part_name = "hint_scale";

  int health = fullest_bar;

  void declare(Fields& fields) { fields.state("health", health); }
};

constexpr auto named_hints = std::to_array<std::pair<std::string_view, Hint>>({
    {"HINT_NONE", Hint::none},
    {"HINT_ACTIVATE", Hint::use},
    {"HINT_DOOR", Hint::door},
    {"HINT_DOOR_ROTATING", Hint::rotating_door},
    {"HINT_DOOR_LOCKED", Hint::locked_door},
    {"HINT_DOOR_ROTATING_LOCKED", Hint::locked_rotating_door},
    {"HINT_MG42", Hint::fixed_gun},
    {"HINT_BREAKABLE", Hint::breakable},
    {"HINT_BREAKABLE_DYNAMITE", Hint::needs_dynamite},
    {"HINT_CHAIR", Hint::chair},
    {"HINT_HEALTH", Hint::health},
    {"HINT_KNIFE", Hint::back_stab},
    {"HINT_LADDER", Hint::ladder},
    {"HINT_BUTTON", Hint::button},
    {"HINT_WATER", Hint::water},
    {"HINT_WEAPON", Hint::weapon},
    {"HINT_AMMO", Hint::ammunition},
    {"HINT_POWERUP", Hint::objective},
    {"HINT_HOLDABLE", Hint::holdable},
    {"HINT_BUILD", Hint::repair},
    {"HINT_DISARM", Hint::pliers},
    {"HINT_REVIVE", Hint::revive},
    {"HINT_DYNAMITE", Hint::dynamite},
    {"HINT_CONSTRUCTIBLE", Hint::construction},
    {"HINT_UNIFORM", Hint::uniform},
    {"HINT_LANDMINE", Hint::landmine},
    {"HINT_TANK", Hint::needs_tank},
    {"HINT_SATCHELCHARGE", Hint::needs_satchel},
});

HintOffer health_bar_of(Level& level, Entity target) {
  int& scale = level.add<HintScale>(world_entity).health;
  scale = std::max({scale, level.health(target), 1});
  return {Hint::breakable, tool_reach, static_cast<int>(std::int64_t{fullest_bar} * level.health(target) / scale)};
}

int weapon_class_of(const Level& level, Entity target) {
  const auto* structure = level.find<Structure>(target);
  return structure != nullptr ? structure->weapon_class : 0;
}

HintOffer breakable_hint(Level& level, Entity target, Team team) {
  constexpr std::uint32_t only_for_tanks = 32;
  if (has_flag(level, target, only_for_tanks)) return {Hint::needs_tank, breaking_reach};
  const int weapon_class = weapon_class_of(level, target);
  if (weapon_class == satchel_class) return {Hint::needs_satchel, breaking_reach};
  if (weapon_class == dynamite_class) {
    const Entity trigger = objective_trigger_of(level, target);
    const bool is_enemys = level.alive(trigger) && is_defended_by(level, trigger, enemy_of(team));
    return is_enemys ? HintOffer{Hint::needs_dynamite, breaking_reach, 0, Hint::suppressed} : no_guess;
  }
  return weapon_class == 1 || (weapon_class == 0 && level.health(target) > 0) ? health_bar_of(level, target) : no_guess;
}

HintOffer construction_hint(Level& level, Entity target, Team team) {
  if (team_of(level, target) == team || !is_vulnerable_construction(level, target)) return {};
  const int weapon_class = weapon_class_of(level, target);
  if (weapon_class == satchel_class) return {Hint::needs_satchel, breaking_reach};
  if (weapon_class == dynamite_class) return {Hint::needs_dynamite, breaking_reach};
  return weapon_class == 1 ? health_bar_of(level, target) : no_guess;
}

HintOffer door_hint(const Level& level, Entity door, Entity player) {
  if (level.get<Mover>(door).state != MoverState::at_start) return {};
  const bool is_locked = level.get<DoorLock>(door).key == DoorLock::locked || !team_allowed(level, door, player);
  if (level.classname(door) == "func_door") return {is_locked ? Hint::locked_door : Hint::door, hand_reach};
  return {is_locked ? Hint::locked_rotating_door : Hint::rotating_door, hand_reach};
}

HintOffer weapon_hint(const Level& level, Entity player, Weapon weapon) {
  const PlayerClass player_class = level.get<ClientPersistent>(player).player_class;
  if (has_weapon(level, player, weapon)) return {Hint::weapon, hand_reach};
  if (!may_carry(player_class, magazine_of(weapon))) return {};
  const bool is_allowed = why_cannot_choose(level, player, team_of(level, player), player_class, weapon).empty();
  return {is_allowed ? Hint::weapon : Hint::restricted, hand_reach};
}

HintOffer item_hint(const Level& level, Entity item, Entity player) {
  const std::string_view classname = level.classname(item);
  if (classname.starts_with("team_CTF_")) {
    const Team thieves = classname == "team_CTF_redflag" ? allies : axis;
    return team_of(level, player) == thieves ? HintOffer{Hint::objective, hand_reach} : HintOffer{};
  }
  const auto type = std::ranges::find(item_types(), classname, &ItemType::classname);
  if (type == item_types().end()) return {};
  switch (type->kind) {
    case ItemKind::health: return {Hint::health, hand_reach};
    case ItemKind::ammo_pack: return {Hint::weapon, hand_reach};
    case ItemKind::weapon: return weapon_hint(level, player, type->weapon);
    default: return classname.starts_with("ammo_") ? HintOffer{Hint::ammunition, hand_reach} : HintOffer{};
  }
}

HintOffer pliers_hint(const Level& level, Entity job, Entity engineer) {
  const auto* charge = level.find<Charge>(job);
  if (charge == nullptr) return {Hint::repair, tool_reach, repair_progress_of(level, job)};
  if (is_kept_from_dynamite(level, job, engineer)) return {Hint::not_yet, tool_reach};
  return {Hint::pliers, tool_reach, charge->progress};
}

HintOffer class_hint(const Level& level, Entity target) {
  const std::string_view classname = level.classname(target);
  if (classname == "trigger_hurt") return no_guess;
  if (classname == "func_button") return {Hint::button, hand_reach};
  if (classname == "alarm_box" && level.health(target) > 0) return {Hint::use, hand_reach};
  if (classname == "props_flamebarrel" || classname == "props_statue") return {Hint::breakable, breaking_reach};
  // The original has the two cabinets' icons the wrong way round.
  if (classname == "misc_cabinet_health") return {Hint::ammunition, hand_reach};
  if (classname == "misc_cabinet_supply") return {Hint::health, hand_reach};
  return {};
}

HintOffer entity_hint(Level& level, Entity target, Entity player) {
  const Team team = team_of(level, player);
  if (is_player(level, target)) {
    const bool is_patient = is_wounded(level, target) && team_mates(level, player, target);
    return is_patient && is_class(level, player, PlayerClass::medic) ? HintOffer{Hint::revive, tool_reach}
                                                                     : HintOffer{};
  }
  if (const std::optional<int> progress = uniform_progress(level, target, player)) {
    return {Hint::uniform, uniform_reach, *progress};
  }
  if (is_breakable(level, target)) return breakable_hint(level, target, team);
  if (is_constructible(level, target)) return construction_hint(level, target, team);
  if (is_door(level, target)) return door_hint(level, target, player);
  if (level.find<Item>(target) != nullptr) return item_hint(level, target, player);
  if (can_mount_standing_gun(level, target, player)) return {Hint::fixed_gun, hand_reach};
  if (can_mount_vehicle(level, target, player)) return {Hint::use, hand_reach};
  return class_hint(level, target);
}

HintOffer invisible_user_hint(Level& level, Entity user, Entity player, std::string_view key) {
  if (!key.empty()) {
    const auto* named =
        std::ranges::find_if(named_hints, [&](const auto& row) { return equal_ignoring_case(row.first, key); });
    return {named != named_hints.end() ? named->second : Hint::none, hand_reach};
  }
  const std::vector<Entity> targets = level.named(level.target(user));
  return targets.empty() ? HintOffer{Hint::faulty, hand_reach} : entity_hint(level, targets.front(), player);
}

ShownHint hint_along_view(Level& level, Entity player) {
  const bool is_medic = is_class(level, player, PlayerClass::medic);
  const Contents wanted = contents::solid | contents::missile_clip | contents::trigger | contents::corpse;
  const Trace hit = trace_view(level, player, hint_range, is_medic ? wanted | contents::body : wanted);
  if (!level.alive(hit.entity) || hit.entity == world_entity) return {};
  const std::optional<std::string_view> key = cursor_hint_key(level, hit.entity);
  const HintOffer offer =
      key ? invisible_user_hint(level, hit.entity, player, *key) : entity_hint(level, hit.entity, player);
  return hit.fraction * hint_range <= offer.reach ? ShownHint{offer.hint, offer.value} : ShownHint{offer.beyond_reach};
}

}  // namespace

void declare_hints(Registry& registry) { registry.add(part<HintScale>); }

ShownHint hint_in_view(Level& level, Entity player) {
  if (!is_class(level, player, PlayerClass::engineer)) return hint_along_view(level, player);
  if (const Entity job = job_in_reach(level, player); job && level.shared(job).contents != 0) {
    const HintOffer offer = pliers_hint(level, job, player);
    return {offer.hint, offer.value};
  }
  const ShownHint seen = hint_along_view(level, player);
  const Entity trigger = seen.hint <= Hint::suppressed ? construction_trigger_at(level, player) : Entity{};
  const Entity site = trigger ? construction_to_build(level, trigger, team_of(level, player)) : Entity{};
  if (!site) return seen;
  return {Hint::construction, to_int(std::round(level.get<Constructible>(site).progress))};
}

}  // namespace gentity::et
