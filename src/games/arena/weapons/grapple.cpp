#include "games/arena/weapons/grapple.hpp"

#include <utility>

#include "engine/core/direction.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/missile_impact.hpp"
#include "games/arena/player.hpp"
#include "games/arena/weapons/projectiles.hpp"
#include "games/arena/weapons/weapons.hpp"

namespace gentity::arena {
namespace {

/// The hook's flight starts this long after the command, so it is first seen behind the muzzle.
constexpr Time throw_delay = 50ms;

struct Hook {
  static constexpr std::string_view part_name = "hook";

  Entity victim;  ///< The player it is stuck in.

  void declare(Fields& fields) { fields.state("victim", victim); }
};

/// The client who fired the hook, or null if they have left or respawned since.
Client* thrower_of(Level& level, Entity hook) {
  const auto* missile = level.find<Missile>(hook);
  const PlayerLife* life = missile != nullptr ? level.find<PlayerLife>(missile->parent) : nullptr;
  return life != nullptr && life->hook == hook ? client_of(level, missile->parent) : nullptr;
}

Vec3 middle_of(const Level& level, Entity player) {
  const SharedState& body = level.shared(player);
  return body.origin + center(body.box);
}

/// The hook's `free` callback: it stops pulling its owner, who may then fire another.
void hook_free(Level& level, Entity self) {
  Client* thrower = thrower_of(level, self);
  if (thrower == nullptr) return;
  thrower->state.move_flags &= ~move_flag::grapple_pull;
  level.get<PlayerLife>(level.get<Missile>(self).parent).hook = {};
}

/// Moves the hook to the middle of the player whom it hit. This happens once, so the hook does not follow a victim who
/// runs on.
void hook_think(Level& level, Entity self) {
  Client* thrower = thrower_of(level, self);
  if (thrower == nullptr) return level.free(self);
  if (const Entity victim = level.get<Hook>(self).victim; level.alive(victim)) {
    level.set_origin(self, truncated_toward(middle_of(level, victim), level.shared(self).origin));
  }
  thrower->state.grapple_point = level.shared(self).origin;
}

/// Shows the hook's impact. The hook itself must stay to be drawn, so another entity carries the event.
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
  registry.add("hook.settle", hook_think);
  registry.add({.name = "hook",
                .help = "Sticks where it lands, and pulls its owner there while attack is held.",
                .shape = Shape::runtime,
                .parts = {part<Hook>},
                .free = hook_free,
                .think = remove_self});
  registry.add({.name = "noclass", .help = "Shows a grappling hook striking home.", .shape = Shape::runtime});
}

void fire_hook(Level& level, const Shot& shot) {
  auto& life = level.get<PlayerLife>(shot.shooter);
  if (std::exchange(life.attack_held, true) || level.alive(life.hook)) return;
  const MissileType& type = missile_type(level, weapon::hook);
  Trajectory flight = flight_of(level, type, shot.muzzle, shot.aim.forward);
  flight.time = level.get<Client>(shot.shooter).state.command_time + throw_delay;
  life.hook = launch_missile(level, type, shot.shooter, flight);
}

bool is_hook(const Level& level, Entity missile) { return level.find<Hook>(missile) != nullptr; }

void anchor_hook(Level& level, Entity hook, const Trace& hit) {
  Client* thrower = thrower_of(level, hook);
  if (thrower == nullptr) return level.free(hook);
  const Entity victim = level.get<Hook>(hook).victim = is_player_body(level, hit.entity) ? hit.entity : Entity{};
  NetState& net = level.net(hook);
  // In a player the point is snapped twice, which can move it by two units.
  const Vec3 grip = victim ? truncated_toward(middle_of(level, victim), net.pos.base) : hit.end;
  const Vec3 point = truncated_toward(grip, net.pos.base);

  stick_missile(level, hook);
  net.type = EntityType::grapple;
  level.set_origin(hook, point);
  level.link(hook);
  log_flight(level, hook, "rest", hit.entity);
  level.think(hook, hook_think, stock_frame_time);
  thrower->state.move_flags |= move_flag::grapple_pull;
  thrower->state.grapple_point = point;
  show_anchoring(level, point, victim, hit.plane.normal);
}

void release_hook(Level& level, Entity player) {
  if (const PlayerLife* life = level.find<PlayerLife>(player)) level.free(life->hook);
}

}  // namespace gentity::arena
