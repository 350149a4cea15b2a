#include "games/et/engineering/charge.hpp"

#include "engine/level/classes/classes.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/turn.hpp"
#include "games/et/player.hpp"
#include "games/et/queries.hpp"
#include "games/et/weapons/missile.hpp"
#include "games/et/weapons/weapon_table.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr Time sinking_time = 1650ms;
constexpr Vec3 sinking_velocity{0, 0, -10};
constexpr Vec3 blast_lift{0, 0, 4};
constexpr PerEdition<bool> lifts_every_blast{.v2_60 = true, .legacy = false};
/// The owner that clients are told of as a charge explodes: the low byte of the world's number.
constexpr int world_client = 254;
/// A charge at rest falls again if it has nothing this close below.
constexpr Vec3 support_reach{0, 0, -4};

constexpr PerEdition<bool> charges_fly_small{.v2_60 = false, .legacy = true};
constexpr PerEdition<bool> all_throws_fall_again{.v2_60 = false, .legacy = true};
/// The level of Engineering from which work goes twice as fast.
constexpr int quick_dynamite_level = 2;
constexpr PerEdition<int> quick_mine_level{.v2_60 = 2, .legacy = 3};

void sink(Level& level, Entity self) {
  level.log("sink", self);
  set_motion(level, self, MotionKind::none);
  SharedState& shared = level.shared(self);
  shared.contents = 0;
  level.net(self).pos = {
      .type = TrajectoryType::linear, .time = level.now(), .base = shared.origin, .delta = sinking_velocity};
  level.link(self);
  level.think(self, remove_self, sinking_time);
}

}  // namespace

void Charge::declare(Fields& fields) {
  fields.state("progress", progress, "Of arming, and then of defusing.");
  fields.state("armed_at", armed_at, "When it was armed, in ms.");
  fields.state("marked", marked, "It was armed against an objective.");
  fields.state("objective", objective, "That objective's trigger.");
}

void PlacedCharges::declare(Fields& fields) {
  fields.state("satchel", satchel);
  fields.state("mines", mines);
}

void ChargeFigures::declare(FigureList& list) {
  splash.declare(list);
  list.add("defusing_step", defusing_step, "What a stroke of the pliers adds in defusing it, which takes about 245.",
           {0, full_progress});
}

void ArmingFigures::declare(FigureList& list) {
  list.add("arming_step", arming_step, "What a stroke of the pliers adds in arming it, which takes 245.",
           {0, full_progress});
  list.add("sink_delay", sink_delay, "How long it lies unarmed before it sinks, in ms.");
  list.add("defusing_delay", defusing_delay, "How long after its arming it cannot be defused, in ms.");
}

Bounds charge_box_of(Weapon weapon) { return weapon == Weapon::landmine ? landmine_box : dynamite_box; }

Bounds flight_box_of(const Level& level, Weapon weapon) {
  if (!charges_fly_small(level)) return charge_box_of(weapon);
  if (weapon == Weapon::dynamite) return {{-10, -10, 0}, {10, 10, 11}};
  return weapon == Weapon::landmine ? Bounds{{-4, -4, 0}, {4, 4, 10}} : Bounds{{-11, -11, 0}, {11, 11, 8}};
}

void declare_charges(Registry& registry) {
  registry.add(part<PlacedCharges>);
  registry.add("charge_sinks", sink);
}

void launch_charge(Level& level, Entity self, const ChargeType& kind, const SplashFigures& splash, Entity owner,
                   const Trajectory& flight) {
  launch(level, self,
         {.parent = owner,
          .clip_mask = missile_mask,
          .bounce = Bounce::soft,
          .splash_damage = splash.damage,
          .splash_radius = splash.radius,
          .means = kind.means,
          .splash_means = kind.means},
         flight);
  level.get<Charge>(self).progress = first_progress;
  show_missile(level, self, kind.weapon, owner);
  SharedState& shared = level.shared(self);
  shared.box = flight_box_of(level, kind.weapon);
  shared.contents = contents::corpse;
}

Entity toss_charge(Level& level, Entity player, const ChargeType& kind, const SplashFigures& splash,
                   const ThrowStart& toss) {
  const Entity self = level.spawn(kind.classname, toss.from);
  if (!level.alive(self)) return {};
  level.get<TeamOwner>(self).team = team_of(level, player);
  launch_charge(level, self, kind, splash, player,
                {.type = TrajectoryType::gravity,
                 .time = level.now() - missile_prestep,
                 .base = toss.from,
                 .delta = truncated(toss.velocity)});
  return self;
}

void sink_if_left(Level& level, Entity self, const ArmingFigures& arming) {
  level.think(self, sink, arming.sink_delay);
}

bool advance(Level& level, Entity self, Entity engineer, int step, int goal) {
  int& progress = level.get<Charge>(self).progress;
  const bool is_mine = level.get<Missile>(self).means == Means::landmine;
  const int quick_level = is_mine ? quick_mine_level(level) : quick_dynamite_level;
  progress += skill_level(level, engineer, Skill::engineering) >= quick_level ? 2 * step : step;
  return progress >= goal;
}

bool can_be_defused(const Level& level, const Charge& charge, const ArmingFigures& arming) {
  return charge.armed_at && level.now() >= *charge.armed_at + arming.defusing_delay;
}

Vec3 blast_origin_of(const Level& level, Entity self) { return level.shared(self).origin + blast_lift; }

void blow_up_charge(Level& level, Entity self) {
  SharedState& shared = level.shared(self);
  const Vec3 shown_at = truncated(shared.origin);
  if (lifts_every_blast(level) || level.get<Missile>(self).means == Means::dynamite) {
    shared.origin = blast_origin_of(level, self);
  }
  shared.contents = 0;
  level.set(self, Trait::damageable, false);
  level.cancel_think(self);
  explode(level, self);
  if (!level.alive(self)) return;
  NetState& net = level.net(self);
  net.pos.base = net.origin = shown_at;
  net.client = world_client;
}

void drop_if_unsupported(Level& level, Entity missile) {
  NetState& net = level.net(missile);
  if (!net.pos.is_stationary()) return;
  const bool is_thrown =
      all_throws_fall_again(level) && weapon_info(static_cast<Weapon>(net.weapon)).is(weapon_trait::thrown);
  if (!is_thrown && !is_charge(level, missile)) return;
  SharedState& shared = level.shared(missile);
  // A resting charge belongs to the world, so that it stops its thrower's shots too. Since they share that owner,
  // charges do not collide with each other.
  if (is_charge(level, missile)) shared.owner = world_entity;
  if (net.ground == world_entity) return;
  const Contents mask = level.get<Missile>(missile).clip_mask;
  const Trace below = level.trace({shared.origin, shared.origin + support_reach, shared.box, mask}, missile);
  if (below.fraction == 1 && !below.start_solid) {
    net.pos = {.type = TrajectoryType::gravity, .time = level.now(), .base = shared.origin};
  } else if (shared.origin.z - below.end.z > 1) {
    // Lower the charge onto its support: a sleeping charge is woken only by the removal of something that it touches.
    level.set_origin(missile, below.end);
    level.link(missile);
  }
}

bool is_charge(const Level& level, Entity entity) { return level.find<Charge>(entity) != nullptr; }

}  // namespace gentity::et
