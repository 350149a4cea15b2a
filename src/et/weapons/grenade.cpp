#include "et/weapons/grenade.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "et/team.hpp"
#include "et/weapons/air_strike.hpp"
#include "et/weapons/missile.hpp"
#include "et/weapons/throw.hpp"

namespace gentity::et {
namespace {

/// Each is both the blast's damage and its radius.
constexpr int grenade_strength = 250;
constexpr int canister_strength = 140;

/// It is a point, does no harm on contact, and passes through its thrower.
Entity toss_grenade(Level& level, const Throw& request, Weapon weapon, int strength, Means means) {
  return send_off(
      level, request.thrower,
      {.classname = "grenade",
       .weapon = weapon,
       .missile = {.bounce = Bounce::soft, .splash_damage = strength, .splash_radius = strength, .means = means},
       .flight = {.type = TrajectoryType::gravity, .base = request.from, .delta = request.velocity}});
}

}  // namespace

void declare_grenades(Registry& registry) {
  registry.add(part<Lobbed>);
  registry.add({.name = "grenade",
                .help = "A hand grenade or a smoke canister.",
                .shape = Shape::runtime,
                .parts = {part<Allegiance>}});
}

Entity throw_hand_grenade(Level& level, const Throw& request) {
  const Weapon weapon = team_of(level, request.thrower) == axis ? Weapon::axis_grenade : Weapon::allied_grenade;
  const Entity grenade = toss_grenade(level, request, weapon, grenade_strength, Means::hand_grenade);
  if (!grenade) return {};
  level.add<Lobbed>(grenade);
  level.think(grenade, explode, request.fuse);
  return grenade;
}

Entity throw_smoke_canister(Level& level, const Throw& request) {
  const Entity canister =
      toss_grenade(level, request, Weapon::smoke_canister, canister_strength, Means::smoke_canister);
  if (canister) request_air_strike(level, canister, request.fuse);
  return canister;
}

void throw_from_input(Level& level, Entity player, const input::Fire& shot) {
  if (team_of(level, player) == Team::spectator) throw InputError("a spectator cannot throw anything");
  Throw request{.thrower = player,
                .from = shot.from,
                .velocity = shot.velocity.value_or(normalized(shot.direction) * light_throw_speed)};
  if (shot.fuse) request.fuse = *shot.fuse;

  if (shot.missile == "hand_grenade") {
    throw_hand_grenade(level, request);
  } else if (shot.missile == "smoke_canister") {
    throw_smoke_canister(level, request);
  } else {
    throw InputError(
        fmt::format("W:ET has no missile {}; it has hand_grenade and smoke_canister", in_quotes(shot.missile)));
  }
}

}  // namespace gentity::et
