#include "bots/et/situation.hpp"

#include "games/et/engineering/charge.hpp"
#include "games/et/guns/standing_gun.hpp"
#include "gentity/et/guns.hpp"
#include "gentity/et/player.hpp"
#include "gentity/missile.hpp"

namespace gentity::bots {
namespace {

constexpr Time time_between_lists = 200ms;
/// From this near, the name over a disguised enemy's head gives them away.
constexpr float recognised_within = 160;
constexpr float slowest_walk = 40;
/// An air strike falls along a line through its canister.
constexpr float air_strike_reach = 600;
/// The rim of a cloud is thin enough to see through.
constexpr float dense_share = 0.5F;

et::Weapon weapon_behind(const NetState& missile) { return static_cast<et::Weapon>(missile.weapon); }

void add_threat(const Level& level, Entity missile, Surroundings& around) {
  const NetState* net = level.find_net(missile);
  const auto* flight = level.find<Missile>(missile);
  if (net == nullptr || flight == nullptr || net->type != EntityType::missile) return;
  const Vec3 origin = level.shared(missile).origin;
  const et::Weapon weapon = weapon_behind(*net);
  if (weapon == et::Weapon::smoke_bomb) {
    const auto* extras = level.find<NetExtras>(missile);
    if (extras != nullptr && extras->effect1 > 0)
      around.clouds.push_back({origin, static_cast<float>(extras->effect1) * dense_share});
    return;
  }
  const float radius = weapon == et::Weapon::smoke_canister ? air_strike_reach : blast_radius_of(level, missile);
  if (radius > 0) around.hazards.push_back({missile, flight->parent, origin, net->pos.velocity(level.now()), radius});
}

}  // namespace

void Situation::list_entities(const Level& level) {
  for (std::vector<Entity>* list : {&dynamite, &health, &ammunition, &guns, &missiles_}) list->clear();
  for (const Entity entity : level.entities()) {
    const SharedState& shared = level.shared(entity);
    if (!shared.link.linked) continue;
    const NetState* net = level.find_net(entity);
    if (net != nullptr && net->type == EntityType::missile) {
      // Nobody sees a buried mine.
      if (weapon_behind(*net) == et::Weapon::landmine) continue;
      (weapon_behind(*net) == et::Weapon::dynamite ? dynamite : missiles_).push_back(entity);
    } else if (level.find<et::GunEmplacement>(entity) != nullptr) {
      guns.push_back(entity);
    } else if ((shared.contents & contents::trigger) != 0 || (net != nullptr && net->type == EntityType::item)) {
      const std::string_view name = level.classname(entity);
      if (name == "trigger_heal" || name.starts_with("item_health")) health.push_back(entity);
      if (name == "trigger_ammo" || name.starts_with("weapon_magicammo")) ammunition.push_back(entity);
    }
  }
}

void Situation::update(const Level& level, Surroundings& around) {
  if (level.now() - listed_at_ >= time_between_lists || level.now() < listed_at_) {
    listed_at_ = level.now();
    list_entities(level);
  }
  around.hazards.clear();
  around.clouds.clear();
  for (const Entity missile : missiles_) add_threat(level, missile, around);
  for (Presence& presence : around.players) {
    if (et::is_disguised(level, presence.player)) {
      presence.seen_within = recognised_within;
      // Their steps sound like a team mate's.
      if (level.player_state(presence.player)->weapon_state != WeaponState::firing) presence.heard_within = 0;
    }
    presence.is_braced = length(presence.velocity) < slowest_walk &&
                         (et::is_crouched(level, presence.player) || et::is_prone(level, presence.player) ||
                          et::mounted_gun(level, presence.player));
  }
}

std::optional<Time> fuse_left(const Level& level, Entity dynamite) {
  const auto* charge = level.find<et::Charge>(dynamite);
  if (charge == nullptr || !charge->armed_at) return std::nullopt;
  return level.next_think(dynamite) - level.now();
}

float blast_radius_of(const Level& level, Entity missile) {
  const auto* flight = level.find<Missile>(missile);
  return flight != nullptr ? static_cast<float>(flight->splash_radius) : 0;
}

}  // namespace gentity::bots
