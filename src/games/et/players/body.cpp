#include "games/et/players/body.hpp"

#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/physics.hpp"
#include "engine/level/turn.hpp"
#include "games/et/classes/carried.hpp"
#include "games/et/players/rewards.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr int body_slots = 8;
constexpr Time body_lasts = 10s;

/// A part of each entity in the body queue.
struct Corpse {
  static constexpr std::string_view part_name = "body";

  Team uniform = Team::free;  ///< `Team::free` once a covert ops has taken it.

  void declare(Fields& fields) { fields.state("uniform", uniform); }
};

void spawn_body_slot(Level& level, Entity self) { level.set(self, Trait::never_free); }

void clear_body(Level& level, Entity self) {
  level.cancel_think(self);
  set_motion(level, self, MotionKind::none);
  level.set(self, Trait::damageable, false);
  level.unlink(self);
}

void destroy_body(Level& level, Entity self, const Hit& /*hit*/) {
  if (level.health(self) > gib_health) return;
  level.temp_entity(level.shared(self).origin, Event::gib);
  clear_body(level, self);
}

/// A free entity of the body queue, or else the one that has lain longest. The queue's slots follow the players'.
Entity next_body_slot(Level& level) {
  Entity oldest;
  for (int slot = max_clients;; ++slot) {
    const Entity body = entity_at(level, slot);
    if (!body || level.classname(body) != "bodyque") return oldest;
    if (!oldest || level.next_think(body) < level.next_think(oldest)) oldest = body;
  }
}

}  // namespace

void declare_bodies(Registry& registry) {
  registry.add(part<Corpse>);
  registry.add("body.clear", clear_body);
  registry.add("body.destroy", destroy_body);
  registry.add({.name = "bodyque",
                .help = "A slot kept for a body that a player leaves behind.",
                .shape = Shape::runtime,
                .spawn = spawn_body_slot});
}

void reserve_body_slots(Level& level) {
  for (int i = 0; i < body_slots; ++i) level.spawn("bodyque");
}

void leave_body(Level& level, Entity player) {
  const auto& client = level.get<Client>(player);
  const Entity body = next_body_slot(level);
  if (!body) return;
  level.net(body) = {.type = EntityType::player,
                     .flags = entity_flag::dead,
                     .apos = {.base = {0, client.state.view_angles.y, 0}},
                     .client = client.state.client};
  level.set_origin(body, client.state.origin);
  level.shared(body).box = level.shared(player).box;
  level.shared(body).contents = contents::corpse;
  make_physical(level, body, {.clip_mask = mask::dead_solid});
  level.net(body).ground = client.state.ground;
  level.net(body).displaced = !client.state.ground;
  level.add<Corpse>(body).uniform = client.team;
  level.set_health(body, level.health(player));
  level.set(body, Trait::damageable);
  level.on_die(body, destroy_body);
  level.link(body);
  level.think(body, clear_body, body_lasts);
}

bool take_uniform(Level& level, Entity body, Entity player) {
  auto* fallen = level.find<Corpse>(body);
  if (fallen == nullptr || !is_class(level, player, PlayerClass::covert_ops)) return false;
  if (fallen->uniform == Team::free || fallen->uniform == team_of(level, player)) return false;
  if (is_disguised(level, player) || carries_objective(level, player)) return false;
  fallen->uniform = Team::free;
  level.get<ClientPersistent>(player).disguised = true;
  level.log("disguise", player);
  earn(level, player, reward::uniform_taken);
  raise_deed(level, DeedKind::disguise, player, body);
  return true;
}

}  // namespace gentity::et
