#include "games/arena/weapons/hitscan.hpp"

#include "engine/core/direction.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/missile_impact.hpp"
#include "games/arena/accuracy.hpp"
#include "games/arena/command_timing.hpp"
#include "games/arena/load_out.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/weapons/rewind.hpp"
#include "games/arena/weapons/shield.hpp"
#include "games/arena/weapons/weapons.hpp"
#include "gentity/figures.hpp"
#include "gentity/hooks.hpp"

namespace gentity::arena {
namespace {

constexpr std::size_t most_rail_victims = 16;

struct HitscanFigures {
  static constexpr std::string_view figures_name = "arena_hitscan";

  /// A weapon whose shot goes straight, as far as its range.
  struct Beam {
    int damage;
    float range;

    void declare(FigureList& list) {
      list.add("damage", damage, "Damage of one hit.");
      list.add("range", range, "How far it reaches.");
    }
  };

  Beam gauntlet{50, 32};
  Beam lightning{8, 768};
  Beam rail{100, 8192};
  int rail_victims = 4;
  std::optional<int> machinegun_damage;
  float machinegun_spread = 200;
  int chaingun_damage = 7;
  float chaingun_spread = 600;
  int pellets = 11;
  int pellet_damage = 10;
  float shotgun_spread = 700;

  void declare(FigureList& list) {
    constexpr std::string_view spread = "The most that a shot strays at 8192 units.";
    list.weapon("gauntlet");
    gauntlet.declare(list);
    list.weapon("lightning");
    lightning.declare(list);
    list.weapon("railgun");
    rail.declare(list);
    list.add("victims", rail_victims, "The most that one slug hits.", {1, most_rail_victims});
    list.weapon("machinegun");
    list.add("damage", machinegun_damage, "Damage of one bullet. Usually 7, and 5 in team deathmatch.");
    list.add("spread", machinegun_spread, spread);
    list.weapon("chaingun");
    list.add("damage", chaingun_damage, "Damage of one bullet.");
    list.add("spread", chaingun_spread, spread);
    list.weapon("shotgun");
    list.add("damage", pellet_damage, "Damage of one pellet.");
    list.add("pellets", pellets, "Pellets in each shot.", {1, 200});
    list.add("spread", shotgun_spread, spread);
  }
};

constexpr int machinegun_damage = 7;
constexpr int team_machinegun_damage = 5;
constexpr float shotgun_aim_length = 4096;
/// The beam that a client draws is a frame ahead of its command.
constexpr Time lightning_lead = 50ms;

constexpr int instagib_rail_damage = 800;
constexpr int instagib_gauntlet_damage = 500;

constexpr int rail_hits_to_impress = 2;
constexpr int trail_without_mark = 255;

/// Limits a shot's deflections, since one between two invulnerable players could go on for ever.
constexpr int most_deflections = 10;
constexpr float range_after_glance = 8192;

/// Random numbers that a client can reproduce from a one-byte seed, so that it draws the same bullet holes.
class SeededRandom {
 public:
  explicit SeededRandom(const Shot& shot) : state_(seed_of(shot)) {}

  static std::uint8_t seed_of(const Shot& shot) { return static_cast<std::uint8_t>(shot.time.count()); }

  float unit() {
    state_ = 69069 * state_ + 1;
    return static_cast<float>(state_ & 0xffff) / 0x10000;
  }
  float spread() { return 2 * (unit() - 0.5F); }

 private:
  std::uint32_t state_;
};

/// One straight stretch of a shot.
struct ShotRay {
  Vec3 start;
  Vec3 end;
  Entity pass;

  [[nodiscard]] Trace trace(const Level& level) const {
    return level.trace({.start = start, .end = end, .mask = mask::shot}, pass);
  }
};

/// The ray on which a shot goes on after hitting an invulnerable player. A deflected shot can hit its shooter.
ShotRay ray_after_shield(Level& level, const Shot& shot, const ShotRay& ray, const Trace& hit) {
  const std::optional<ShieldImpact> glance = strike_shield(level, hit.entity, hit.end, shot.aim.forward);
  if (!glance) return {hit.end, ray.end, hit.entity};
  const Vec3 incoming = glance->point - ray.start;
  const Vec3 outgoing = normalized(incoming + glance->normal * (-2 * dot(incoming, glance->normal)));
  return {glance->point, glance->point + outgoing * range_after_glance, {}};
}

int damage_dealt(const Level& level, const Shot& shot, int usual, Means means) {
  if ((means != Means::railgun && means != Means::gauntlet) || load_out_settings(level).instagib <= 0)
    return shot.boosted(usual);
  return means == Means::railgun ? instagib_rail_damage : instagib_gauntlet_damage;
}

void damage_target(Level& level, const Shot& shot, const Trace& hit, int damage, Means means) {
  level.damage(hit.entity, {.amount = damage_dealt(level, shot, damage, means),
                            .attacker = shot.shooter,
                            .inflictor = shot.shooter,
                            .means = means,
                            .direction = shot.aim.forward,
                            .point = hit.end});
}

void show_bullet_hit(Level& level, const Shot& shot, const Trace& hit) {
  const Entity mark = is_player_body(level, hit.entity)
                          ? level.temp_entity(hit.end, Event::bullet_hit_flesh, static_cast<int>(hit.entity.slot))
                          : level.temp_entity(hit.end, Event::bullet_hit_wall, direction_byte(hit.plane.normal));
  if (!mark) return;
  NetState& net = level.net(mark);
  net.other = shot.shooter;
  net.client = static_cast<int>(shot.shooter.slot);
}

void fire_bullet(Level& level, const Shot& shot, float spread, int damage, Means means) {
  SeededRandom random(shot);
  ShotRay ray{shot.muzzle, spread_end_point(shot, spread, random), shot.shooter};
  const Rewind rewind(level, shot.shooter, shot.time);
  for (int glances = 0; glances < most_deflections; ++glances) {
    Trace hit = ray.trace(level);
    if (is_no_impact(hit)) return;
    hit.end = truncated_toward(hit.end, ray.start);
    show_bullet_hit(level, shot, hit);
    if (!is_shielded(level, hit.entity)) return damage_target(level, shot, hit, damage, means);
    ray = ray_after_shield(level, shot, ray, hit);
  }
}

void fire_pellet(Level& level, const Shot& shot, Vec3 end, int damage) {
  ShotRay ray{shot.muzzle, end, shot.shooter};
  for (int glances = 0; glances < most_deflections; ++glances) {
    const Trace hit = ray.trace(level);
    if (is_no_impact(hit)) return;
    if (!is_shielded(level, hit.entity)) return damage_target(level, shot, hit, damage, Means::shotgun);
    ray = ray_after_shield(level, shot, ray, hit);
  }
}

void show_flesh_hit(Level& level, const Shot& shot, const Trace& hit) {
  const Entity spray = level.temp_entity(hit.end, Event::missile_hit, direction_byte(hit.plane.normal));
  if (!spray) return;
  NetState& net = level.net(spray);
  net.other = hit.entity;
  net.weapon = level.get<Client>(shot.shooter).state.weapon;
}

bool is_living_enemy(const Level& level, Entity shooter, Entity target) {
  return is_player_body(level, target) && target != shooter && level.health(target) > 0 &&
         !same_team(level, shooter, target);
}

void show_rail_trail(Level& level, const Shot& shot, const ShotRay& ray, Vec3 end, int parameter) {
  const Entity trail = level.temp_entity(truncated_toward(end, ray.start), Event::rail_trail, parameter);
  if (!trail) return;
  NetState& net = level.net(trail);
  net.client = static_cast<int>(shot.shooter.slot);
  // The trail starts where the client draws the barrel.
  net.origin2 = ray.start + shot.aim.right * 4 - shot.aim.up;
}

struct RailShot {
  ShotRay ray;
  Trace last_hit;
  int enemies_hit = 0;
};

RailShot trace_rail(Level& level, const Shot& shot) {
  const auto& tuned = figures<HitscanFigures>(level);
  RailShot slug{.ray = {shot.muzzle, shot.muzzle + shot.aim.forward * tuned.rail.range, shot.shooter}};
  const Rewind rewind(level, shot.shooter, shot.time);
  // What the slug has gone through is unlinked for the moment, so that the next trace goes farther.
  std::array<Entity, most_rail_victims> pierced{};
  for (Entity& victim : std::span(pierced).first(tuned.rail_victims)) {
    const Trace& hit = slug.last_hit = slug.ray.trace(level);
    if (!hit.entity || hit.entity == world_entity) break;
    if (!is_shielded(level, hit.entity)) {
      if (is_living_enemy(level, shot.shooter, hit.entity)) ++slug.enemies_hit;
      damage_target(level, shot, hit, tuned.rail.damage, Means::railgun);
    } else if (const ShotRay next = ray_after_shield(level, shot, slug.ray, hit); !next.pass) {
      show_rail_trail(level, shot, slug.ray, hit.end, trail_without_mark);
      slug.ray = next;
    }
    if ((hit.contents & contents::solid) != 0) break;
    if (level.alive(hit.entity) && level.shared(hit.entity).link.linked) level.unlink(victim = hit.entity);
  }
  for (const Entity victim : pierced) {
    if (level.alive(victim)) level.link(victim);
  }
  return slug;
}

void count_rail_hits(Level& level, Entity shooter, int hits) {
  if (hits > 0) count_shot_that_hit(level, shooter, Means::railgun);
  int& streak = level.get<PlayerLife>(shooter).rail_streak;
  streak = hits == 0 ? 0 : streak + hits;
  if (streak < rail_hits_to_impress) return;
  streak -= rail_hits_to_impress;
  count_award(level, shooter, Award::impressive);
}

}  // namespace

void declare_hitscan(Registry& registry) { declare_figures<HitscanFigures>(registry); }

bool strike_with_gauntlet(Level& level, Entity player) {
  const Shot shot = take_aim(level, player);
  const auto [damage, reach] = figures<HitscanFigures>(level).gauntlet;
  const Trace hit = ShotRay{shot.muzzle, shot.muzzle + shot.aim.forward * reach, player}.trace(level);
  if (is_no_impact(hit) || !level.has(hit.entity, Trait::damageable)) return false;
  const CallScope nested(level);
  if (!raise(level, hook::Fire{player, "gauntlet"})) return false;
  level.log("fire", player, "gauntlet");
  if (is_player_body(level, hit.entity)) show_flesh_hit(level, shot, hit);
  if (has(level.get<Client>(player).state, powerup::quad)) level.add_event(player, Event::powerup_quad);
  damage_target(level, shot, hit, damage, Means::gauntlet);
  return true;
}

void fire_machinegun(Level& level, const Shot& shot) {
  const auto& tuned = figures<HitscanFigures>(level);
  const int usual = game_type(level).scarce_weapons ? team_machinegun_damage : machinegun_damage;
  fire_bullet(level, shot, tuned.machinegun_spread, tuned.machinegun_damage.value_or(usual), Means::machinegun);
}

void fire_chaingun(Level& level, const Shot& shot) {
  const auto& tuned = figures<HitscanFigures>(level);
  fire_bullet(level, shot, tuned.chaingun_spread, tuned.chaingun_damage, Means::chaingun);
}

void fire_shotgun(Level& level, const Shot& shot) {
  // Clients are sent only this direction and the seed, so the pellets' pattern must follow from those.
  const Vec3 sent_aim = truncated(shot.aim.forward * shotgun_aim_length);
  if (const Entity blast = level.temp_entity(shot.muzzle, Event::shotgun, SeededRandom::seed_of(shot))) {
    NetState& net = level.net(blast);
    net.origin2 = sent_aim;
    net.other = shot.shooter;
  }
  const Vec3 forward = normalized(sent_aim);
  const Vec3 right = perpendicular(forward);
  const Vec3 up = cross(forward, right);

  SeededRandom random(shot);
  const Rewind rewind(level, shot.shooter, shot.time);
  const auto& tuned = figures<HitscanFigures>(level);
  for (int pellet = 0; pellet < tuned.pellets; ++pellet) {
    const float across = random.spread() * tuned.shotgun_spread * spread_scale;
    const float above = random.spread() * tuned.shotgun_spread * spread_scale;
    fire_pellet(level, shot, shot.muzzle + forward * bullet_range + right * across + up * above, tuned.pellet_damage);
  }
}

void fire_lightning(Level& level, const Shot& shot) {
  const auto [damage, range] = figures<HitscanFigures>(level).lightning;
  Shot bolt = shot;
  Entity pass = shot.shooter;
  const Rewind rewind(level, shot.shooter, shot.time + (command_timing(level).lightning_leads ? lightning_lead : 0ms));
  for (int glances = 0; glances < most_deflections; ++glances) {
    const ShotRay ray{bolt.muzzle, bolt.muzzle + bolt.aim.forward * range, pass};
    const Trace hit = ray.trace(level);
    // Clients draw the first stretch by themselves.
    if (const Entity arc = glances > 0 ? level.temp_entity(ray.start, Event::lightning_bolt) : Entity{}) {
      level.net(arc).origin2 = truncated(hit.end);
    }
    if (!hit.entity) return;
    if (is_shielded(level, hit.entity)) {
      const ShotRay next = ray_after_shield(level, bolt, ray, hit);
      bolt.muzzle = next.start;
      pass = next.pass;
      if (!pass) bolt.aim.forward = normalized(next.end - next.start);
      continue;
    }
    damage_target(level, bolt, hit, damage, Means::lightning);
    if (is_player_body(level, hit.entity)) {
      show_flesh_hit(level, shot, hit);
    } else if (!is_no_impact(hit)) {
      level.temp_entity(hit.end, Event::missile_miss, direction_byte(hit.plane.normal));
    }
    return;
  }
}

void fire_railgun(Level& level, const Shot& shot) {
  const RailShot slug = trace_rail(level, shot);
  const Trace& hit = slug.last_hit;
  show_rail_trail(level, shot, slug.ray, hit.end,
                  is_no_impact(hit) ? trail_without_mark : direction_byte(hit.plane.normal));
  count_rail_hits(level, shot.shooter, slug.enemies_hit);
}

}  // namespace gentity::arena
