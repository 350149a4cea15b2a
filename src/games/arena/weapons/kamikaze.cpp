#include "games/arena/weapons/kamikaze.hpp"

#include <utility>

#include "engine/level/damage.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/weapons/weapons.hpp"
#include "gentity/figures.hpp"

namespace gentity::arena {
namespace {

constexpr Time kamikaze_step = 100ms;
constexpr Time kamikaze_duration = 2s;

/// A sphere that grows from nothing at `start` to its full radius at the end.
struct KamikazeWave {
  Time start;
  int radius;
  int damage;
  Roles reaches;
};

struct KamikazeFigures {
  static constexpr std::string_view figures_name = "kamikaze";

  /// The shock wave also throws players who can no longer be hurt.
  KamikazeWave shock_wave{0ms, 1320, 25, role::hurtable | role::pushable};
  KamikazeWave fireball{250ms, 720, 400, role::hurtable};
  float shock_push = 400;
  float shock_lift = 100;
  Time body_fuse = 5s;

  void declare(FigureList& list) {
    list.item("holdable_kamikaze");
    list.add("damage", fireball.damage, "Damage of the fireball.");
    list.add("radius", fireball.radius, "How far the fireball spreads.");
    list.add("shock_damage", shock_wave.damage, "Damage of the shock wave.");
    list.add("shock_radius", shock_wave.radius, "How far the shock wave spreads.");
    list.add("shock_push", shock_push, "The speed at which the shock wave throws players outward.");
    list.add("shock_lift", shock_lift, "The speed at which it throws them upward.");
    list.add("fuse", body_fuse, "From its carrier's death to the blast, in ms.");
  }
};

// The earthquake, which everyone feels.
constexpr double view_shake_degrees = 2;
constexpr double ground_shake_speed = 120;
constexpr float least_hop_speed = 30;
constexpr float hop_speed_range = 25;

struct Kamikaze {
  static constexpr std::string_view part_name = "kamikaze";

  Entity bomber;
  Time age{};
  Vec3 tilt;  ///< How far it has turned everyone's view.

  void declare(Fields& fields) {
    fields.state("bomber", bomber);
    fields.state("age", age);
    fields.state("tilt", tilt);
  }
};

/// A part of each entity that a kamikaze has hit. The immunity outlasts the blast, so each wave hits an entity once.
struct KamikazeImmunity {
  static constexpr std::string_view part_name = "kamikaze_respite";
  static constexpr Time length = 3s;

  Time shock_until{};
  Time fire_until{};

  void declare(Fields& fields) {
    fields.state("shock_until", shock_until);
    fields.state("fire_until", fire_until);
  }
};

struct KamikazeTimer {
  static constexpr std::string_view part_name = "kamikaze_timer";

  Entity body;

  void declare(Fields& fields) { fields.state("body", body); }
};

/// A part of a dead body that carries a kamikaze.
struct KamikazeCarrier {
  static constexpr std::string_view part_name = "booby_trap";

  Entity timer;

  void declare(Fields& fields) { fields.state("timer", timer); }
};

/// Calls `hit` for each thing that the wave has newly reached.
void sweep_wave(Level& level, Entity self, const KamikazeWave& wave, Time KamikazeImmunity::* spared_until,
                const auto& hit) {
  const Time age = level.get<Kamikaze>(self).age;
  if (age < wave.start) return;
  const auto radius = static_cast<float>(wave.radius * (age - wave.start) / (kamikaze_duration - wave.start));
  const Vec3 center = level.shared(self).origin;
  for (const Entity victim : level.entities_in(grown({center, center}, radius), 0, wave.reaches)) {
    if (!level.alive(victim)) continue;
    if (distance_to(level.shared(victim).link.bounds, center) >= radius) continue;
    Time& until = level.add<KamikazeImmunity>(victim).*spared_until;
    if (until > level.now()) continue;
    until = level.now() + KamikazeImmunity::length;
    hit(victim, level.shared(victim).origin - center);
  }
}

void shake_everyone(Level& level, Kamikaze& blast) {
  Random& random = level.random();
  Vec3 tilt;
  tilt.x = static_cast<float>(random.spread() * view_shake_degrees);
  tilt.y = static_cast<float>(random.spread() * view_shake_degrees);
  for_each_player(level, [&](Entity /*player*/, Client& client) {
    PlayerState& state = client.state;
    if (state.ground) {
      state.velocity.x = static_cast<float>(state.velocity.x + random.spread() * ground_shake_speed);
      state.velocity.y = static_cast<float>(state.velocity.y + random.spread() * ground_shake_speed);
      state.velocity.z = least_hop_speed + random.unit() * hop_speed_range;
    }
    for (int axis = 0; axis < 2; ++axis) state.delta_angles.at(axis) += angle_to_short(tilt[axis] - blast.tilt[axis]);
  });
  blast.tilt = tilt;
}

void spread_blast(Level& level, Entity self) {
  auto& blast = level.get<Kamikaze>(self);
  const auto& tuned = figures<KamikazeFigures>(level);
  blast.age += kamikaze_step;
  const auto hurt = [&, center = level.shared(self).origin](Entity victim, const KamikazeWave& wave, Vec3 outward) {
    level.damage(victim, {.amount = wave.damage,
                          .attacker = blast.bomber,
                          .means = Means::kamikaze,
                          .direction = outward + Vec3{0, 0, 24},
                          .point = center,
                          .flags = damage_flag::radius});
  };
  sweep_wave(level, self, tuned.shock_wave, &KamikazeImmunity::shock_until, [&](Entity victim, Vec3 outward) {
    hurt(victim, tuned.shock_wave, outward);
    if (PlayerState* player = level.player_state(victim)) {
      player->velocity = normalized({outward.x, outward.y, 0}) * tuned.shock_push + Vec3{0, 0, tuned.shock_lift};
    }
  });
  sweep_wave(level, self, tuned.fireball, &KamikazeImmunity::fire_until,
             [&](Entity victim, Vec3 outward) { hurt(victim, tuned.fireball, outward); });
  if (blast.age >= kamikaze_duration) return level.free(self);
  level.think(self, kamikaze_step);
  shake_everyone(level, blast);
}

void start_blast(Level& level, Vec3 center, Entity bomber) {
  const Entity blast = level.spawn("kamikaze", center);
  if (!level.alive(blast)) return;
  level.get<Kamikaze>(blast).bomber = bomber;
  NetState& net = level.net(blast);
  net.type = EntityType::temporary;
  net.carried.event = Event::kamikaze;
  level.link(blast);
  level.log("explode", blast);
  level.think(blast, kamikaze_step);
}

void set_off_body(Level& level, Entity timer) {
  const Entity body = level.get<KamikazeTimer>(timer).body;
  if (level.alive(body)) {
    const Vec3 center = truncated(level.net(body).pos.base);
    start_blast(level, center, body.slot < max_clients ? body : level.shared(body).owner);
    play_team_sound(level, center, TeamSound::kamikaze);
  }
  level.free(timer);
}

Entity take_timer(Level& level, Entity body) {
  auto* trap = level.find<KamikazeCarrier>(body);
  return trap != nullptr ? std::exchange(trap->timer, {}) : Entity{};
}

void tie_timer(Level& level, Entity timer, Entity body) {
  level.get<KamikazeTimer>(timer).body = body;
  level.add<KamikazeCarrier>(body).timer = timer;
}

}  // namespace

void declare_kamikaze(Registry& registry) {
  declare_figures<KamikazeFigures>(registry);
  registry.add(part<KamikazeImmunity>);
  registry.add(part<KamikazeCarrier>);
  registry.add({.name = "kamikaze",
                .help = "A shock wave and a fireball that spread through walls for 2 seconds.",
                .shape = Shape::runtime,
                .parts = {part<Kamikaze>},
                .think = spread_blast});
  registry.add({.name = "kamikaze timer",
                .help = "Sets off the kamikaze on a dead body.",
                .shape = Shape::runtime,
                .parts = {part<KamikazeTimer>},
                .think = set_off_body});
}

void use_kamikaze(Level& level, Entity player) {
  level.get<PlayerLife>(player).invulnerable_until = 0ms;
  level.net(player).flags &= ~entity_flag::kamikaze;
  const Vec3 center = level.net(player).pos.base;
  start_blast(level, center, player);
  level.damage(player, {.amount = lethal_damage,
                        .attacker = player,
                        .inflictor = player,
                        .means = Means::kamikaze,
                        .flags = damage_flag::no_protection});
  play_team_sound(level, center, TeamSound::kamikaze);
}

void start_kamikaze_timer(Level& level, Entity body) {
  if ((level.net(body).flags & entity_flag::kamikaze) == 0) return;
  const Entity timer = level.spawn("kamikaze timer");
  if (!level.alive(timer)) return;
  level.net(timer).pos.base = level.net(body).pos.base;
  level.shared(timer).server_flags |= server_flag::no_client;
  tie_timer(level, timer, body);
  level.think(timer, figures<KamikazeFigures>(level).body_fuse);
}

void move_kamikaze(Level& level, Entity player, Entity corpse) {
  level.net(corpse).flags |= level.net(player).flags & entity_flag::kamikaze;
  if (const Entity timer = take_timer(level, player); level.alive(timer)) tie_timer(level, timer, corpse);
}

void defuse_kamikaze(Level& level, Entity body) { level.free(take_timer(level, body)); }

}  // namespace gentity::arena
