#include "et/weapons/grenade.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "et/team.hpp"
#include "et/weapons/air_strike.hpp"
#include "et/weapons/missile.hpp"
#include "game/missile.hpp"
#include "game/tuning.hpp"

namespace gentity::et {
namespace {

constexpr float hardest_throw = 900;

struct Charge {
  Weapon weapon;
  int strength;  ///< Both the blast's damage and its radius.
  Means means;
};

/// It is a point, does no harm on contact, and passes through its thrower.
Entity throw_charge(Level& level, const Throw& request, const Charge& charge) {
  const Entity grenade = level.spawn("grenade", request.from);
  if (!level.alive(grenade)) return {};
  launch(level, grenade,
         {.parent = request.thrower,
          .clip_mask = missile_mask,
          .bounce = Bounce::soft,
          .splash_damage = charge.strength,
          .splash_radius = charge.strength,
          .means = charge.means,
          .splash_means = charge.means},
         {.type = TrajectoryType::gravity,
          .time = level.now() - missile_prestep,
          .base = request.from,
          .delta = truncated(request.velocity)});
  tune_payload(level, static_cast<int>(charge.weapon), level.get<Missile>(grenade));
  level.add<Allegiance>(grenade).team = team_of(level, request.thrower);
  level.net(grenade).weapon = static_cast<std::uint8_t>(charge.weapon);
  level.shared(grenade).server_flags |= server_flag::broadcast;
  return grenade;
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
  const Entity grenade =
      throw_charge(level, request, {.weapon = weapon, .strength = 250, .means = Means::hand_grenade});
  if (!grenade) return {};
  level.add<Lobbed>(grenade);
  level.think(grenade, explode, request.fuse);
  return grenade;
}

Entity throw_smoke_canister(Level& level, const Throw& request) {
  const Entity canister =
      throw_charge(level, request, {.weapon = Weapon::smoke_canister, .strength = 140, .means = Means::smoke_canister});
  if (canister) request_air_strike(level, canister, request.fuse);
  return canister;
}

void throw_from_input(Level& level, Entity player, const input::Fire& shot) {
  if (team_of(level, player) == Team::spectator) throw InputError("a spectator cannot throw anything");
  Throw request{.thrower = player,
                .from = shot.from,
                .velocity = shot.velocity.value_or(normalized(shot.direction) * hardest_throw)};
  if (shot.fuse) request.fuse = *shot.fuse;

  if (shot.missile == "hand_grenade") {
    throw_hand_grenade(level, request);
  } else if (shot.missile == "smoke_canister") {
    throw_smoke_canister(level, request);
  } else {
    throw InputError(
        fmt::format(R"(W:ET has no missile "{}"; it has hand_grenade and smoke_canister)", printable(shot.missile)));
  }
}

}  // namespace gentity::et
