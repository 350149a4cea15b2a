#include "arena/weapons/grapple.hpp"

#include <utility>

#include "arena/player.hpp"
#include "arena/weapons/projectiles.hpp"
#include "arena/weapons/weapons.hpp"
#include "core/direction.hpp"
#include "game/classes/classes.hpp"
#include "game/missile.hpp"
#include "game/turn.hpp"

namespace gentity::arena {
namespace {

/// The hook's flight starts this long after the command, so it is first seen behind the muzzle.
constexpr Time throw_delay = 50ms;

struct Hook {
  static constexpr std::string_view part_name = "hook";

  Entity victim;  ///< The player it is stuck in.

  void declare(Fields& fields) { fields.state("victim", victim); }
};

/// Null if they have left, or have started another life since.
Client* thrower_of(Level& level, Entity hook) {
  const auto* missile = level.find<Missile>(hook);
  const Life* life = missile != nullptr ? level.find<Life>(missile->parent) : nullptr;
  return life != nullptr && life->hook == hook ? client_of(level, missile->parent) : nullptr;
}

Vec3 middle_of(const Level& level, Entity player) {
  const SharedState& body = level.shared(player);
  return body.origin + center(body.box);
}

/// However a hook goes, its thrower is free again.
void let_go(Level& level, Entity self) {
  Client* thrower = thrower_of(level, self);
  if (thrower == nullptr) return;
  thrower->state.move_flags &= ~move_flag::grapple_pull;
  level.get<Life>(level.get<Missile>(self).parent).hook = {};
}

/// Happens once: the hook does not keep up with a victim who runs on.
void settle(Level& level, Entity self) {
  Client* thrower = thrower_of(level, self);
  if (thrower == nullptr) return level.free(self);
  if (const Entity victim = level.get<Hook>(self).victim; level.alive(victim)) {
    level.set_origin(self, snapped_toward(middle_of(level, victim), level.shared(self).origin));
  }
  thrower->state.grapple_point = level.shared(self).origin;
}

/// The hook stays to be drawn, so another entity carries the event.
void show_anchoring(Level& level, Vec3 point, Entity victim, Vec3 normal) {
  const Entity carrier = level.spawn("noclass", point);
  if (!level.alive(carrier)) return;
  level.add_event(carrier, victim ? Event::missile_hit : Event::missile_miss, direction_byte(normal));
  level.net(carrier).other = victim;
  level.set(carrier, Trait::free_after_event);
  level.link(carrier);
}

}  // namespace

void declare_grapple(Registry& registry) {
  registry.add("hook.settle", settle);
  registry.add({.name = "hook",
                .help = "Sticks where it lands, and pulls its owner there while attack is held.",
                .shape = Shape::runtime,
                .parts = {part<Hook>},
                .free = let_go,
                .think = remove_self});
  registry.add({.name = "noclass", .help = "Shows a grappling hook striking home.", .shape = Shape::runtime});
}

void fire_hook(Level& level, const Shot& shot) {
  auto& life = level.get<Life>(shot.shooter);
  if (std::exchange(life.attack_held, true) || level.alive(life.hook)) return;
  const MissileType& type = missile_type(weapon::hook);
  Trajectory flight = flight_of(level, type, shot.muzzle, shot.aim.forward);
  flight.time = level.get<Client>(shot.shooter).state.command_time + throw_delay;
  life.hook = launch_missile(level, type, shot.shooter, flight);
}

bool is_hook(const Level& level, Entity missile) { return level.find<Hook>(missile) != nullptr; }

void anchor_hook(Level& level, Entity hook, const Trace& hit) {
  Client* thrower = thrower_of(level, hook);
  if (thrower == nullptr) return level.free(hook);
  const Entity victim = level.get<Hook>(hook).victim = is_flesh(level, hit.entity) ? hit.entity : Entity{};
  NetState& net = level.net(hook);
  // In a player the point is snapped twice, which can move it by two units.
  const Vec3 grip = victim ? snapped_toward(middle_of(level, victim), net.pos.base) : hit.end;
  const Vec3 point = snapped_toward(grip, net.pos.base);

  set_motion(level, hook, Motion::none);
  net.type = EntityType::grapple;
  level.set_origin(hook, point);
  level.link(hook);
  log_flight(level, hook, "rest", hit.entity);
  level.think(hook, settle, settling_frame);
  thrower->state.move_flags |= move_flag::grapple_pull;
  thrower->state.grapple_point = point;
  show_anchoring(level, point, victim, hit.plane.normal);
}

void release_hook(Level& level, Entity player) {
  if (const Life* life = level.find<Life>(player)) level.free(life->hook);
}

}  // namespace gentity::arena
