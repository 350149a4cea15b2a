#include "games/arena/weapons/mine.hpp"

#include <utility>

#include "engine/level/classes/classes.hpp"
#include "engine/level/damage.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/missile_impact.hpp"
#include "games/arena/damage.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/team_items.hpp"
#include "games/arena/weapons/projectiles.hpp"
#include "games/arena/weapons/shield.hpp"
#include "gentity/entities.hpp"
#include "gentity/figures.hpp"

namespace gentity::arena {
namespace {

struct MineFigures {
  static constexpr std::string_view figures_name = "prox_mine";

  Time arming_delay = 2s;
  Time tripped_delay = 500ms;
  Time clinging_fuse = 10s;
  Time shielded_clinging_fuse = 2s;
  float radius_growth = 1.5F;
  int juicing_damage = 1000;

  void declare(FigureList& list) {
    list.weapon("prox");
    list.add("arming_delay", arming_delay, "From sticking to a surface until it is armed, in ms.");
    list.add("tripped_delay", tripped_delay, "From being tripped to the blast, in ms.");
    list.add("clinging_fuse", clinging_fuse, "From sticking to a player to the blast, in ms.");
    list.add("shielded_fuse", shielded_clinging_fuse, "The same on an invulnerable player.");
    list.add("radius_growth", radius_growth, "The factor on the blast's reach for each further mine on a player.",
             {0, 10});
    list.add("shielded_damage", juicing_damage, "Damage to an invulnerable player whom it sticks to.");
  }
};

constexpr float half_size = 4;

/// A mine this near to its team's flag lasts only a fraction of the usual time, so that a team cannot keep its flag
/// mined.
constexpr float flag_clearance = 500;
constexpr int timeout_divisor_near_flag = 15;

struct Mine {
  static constexpr std::string_view part_name = "mine";

  Team team = Team::free;  ///< The thrower's team.
  Entity trigger;
  Entity host;  ///< The player it clings to.

  void declare(Fields& fields) {
    fields.state("team", team);
    fields.state("trigger", trigger);
    fields.state("host", host);
  }
};

struct MineTrigger {
  static constexpr std::string_view part_name = "mine_trigger";

  Entity mine;

  void declare(Fields& fields) { fields.state("mine", mine); }
};

void remove_trigger(Level& level, Entity self) { level.free(level.get<Mine>(self).trigger); }

void go_off(Level& level, Entity self) {
  explode(level, self);
  if (!level.alive(self)) return;
  // The stock game frees a trigger that was tripped a second time, which shows in the numbers of later entities.
  // That also takes client 0 out of its collision index until the next command, which is not copied.
  const Entity trigger = level.get<Mine>(self).trigger;
  if (trigger && !level.alive(trigger)) restart_reuse_delay(level, trigger.slot);
  level.free(trigger);
}

/// A damaged mine explodes in its next think, so that a field of mines goes up one after another.
void set_off_by_damage(Level& level, Entity self, const Hit& /*hit*/) { level.think(self, go_off, 1ms); }

Time lifetime_of(Level& level, Entity self) {
  const Time timeout{arena_settings(level).mine_timeout_ms};
  const std::optional<Vec3> flag = call_team_item_hook(level, &TeamItemHooks::base, level.get<Mine>(self).team);
  const bool near_flag = flag && length(*flag - level.shared(self).origin) < flag_clearance;
  return near_flag ? timeout / timeout_divisor_near_flag : timeout;
}

void arm(Level& level, Entity self) {
  level.think(self, go_off, lifetime_of(level, self));
  level.set_health(self, 1);
  level.set(self, Trait::damageable);
  level.net(self).loop_sound = level.sound_index(ticking_sound);

  const Entity trigger = level.get<Mine>(self).trigger = level.spawn("proxmine_trigger", level.shared(self).origin);
  if (!level.alive(trigger)) return;
  level.get<MineTrigger>(trigger).mine = self;
  SharedState& zone = level.shared(trigger);
  zone.box = grown({}, static_cast<float>(level.get<Missile>(self).splash_radius));
  zone.contents = contents::trigger;
  level.net(trigger);
  level.link(trigger);
}

void trip_mine(Level& level, Entity trigger, Entity player) {
  const Entity mine = level.get<MineTrigger>(trigger).mine;
  const Client* client = client_of(level, player);
  if (client == nullptr || !level.alive(mine)) return;
  const SharedState& zone = level.shared(trigger);
  if (length(zone.origin - truncated(client->state.origin)) > zone.box.maxs.x) return;
  if (is_team_game(level) && client->team == level.get<Mine>(mine).team) return;
  if (!exposed_to(level, zone.origin, player)) return;

  level.net(mine).loop_sound = 0;
  level.add_event(mine, Event::mine_trigger);
  level.think(mine, figures<MineFigures>(level).tripped_delay);
  level.free(trigger);
}

/// Explodes a mine that is stuck to an invulnerable player. The blast stays inside the shield, and ends it. The stock
/// game leaves the spent mine in its slot, unseen, and later entity numbers depend on that.
void juice(Level& level, Entity self, Entity host) {
  log_flight(level, self, "explode", host);
  const Entity thrower = level.get<Missile>(self).parent;
  level.damage(host, {.amount = figures<MineFigures>(level).juicing_damage,
                      .attacker = thrower,
                      .inflictor = thrower,
                      .means = Means::juiced,
                      .flags = damage_flag::no_knockback});
  level.get<PlayerLife>(host).invulnerable_until = 0ms;
  level.temp_entity(level.get<Client>(host).state.origin, Event::juiced);
}

void go_off_on_host(Level& level, Entity self) {
  const Entity host = level.get<Mine>(self).host;
  Client* client = client_of(level, host);
  if (client == nullptr) return level.free(self);
  client->state.flags &= ~entity_flag::ticking;
  level.get<PlayerLife>(host).attached_mine = {};
  if (is_shielded(level, host)) return juice(level, self, host);
  level.set_origin(self, level.net(host).pos.base);
  level.shared(self).server_flags &= ~server_flag::no_client;
  explode(level, self);
}

void add_charge(Missile& clinging, const Missile& added, float radius_growth) {
  clinging.splash_damage = to_int(static_cast<float>(clinging.splash_damage) + static_cast<float>(added.splash_damage));
  clinging.splash_radius = to_int(static_cast<float>(clinging.splash_radius) * radius_growth);
}

void cling(Level& level, Entity self, Entity host) {
  level.add_event(self, Event::mine_stick);
  log_flight(level, self, "rest", host);
  const auto& tuned = figures<MineFigures>(level);
  Entity& attached = level.get<PlayerLife>(host).attached_mine;
  NetState& net = level.net(self);
  if ((level.net(host).flags & entity_flag::ticking) != 0 && level.alive(attached)) {
    add_charge(level.get<Missile>(attached), level.get<Missile>(self), tuned.radius_growth);
    level.think(self, remove_self, 0ms);
    return;
  }
  attached = self;
  level.get<Mine>(self).host = host;
  level.get<Client>(host).state.flags |= entity_flag::ticking;
  net.flags |= entity_flag::no_draw;
  net.pos.type = TrajectoryType::linear;
  net.pos.delta = {};
  level.shared(self).server_flags |= server_flag::no_client;
  level.think(self, go_off_on_host, is_shielded(level, host) ? tuned.shielded_clinging_fuse : tuned.clinging_fuse);
}

void stick(Level& level, Entity self, const Trace& hit) {
  NetState& net = level.net(self);
  stick_missile(level, self);
  level.set_origin(self, truncated_toward(hit.end, net.pos.base));
  // The model stands on the surface.
  net.angles = angles_of(hit.plane.normal) + Vec3{90, 0, 0};
  level.shared(self).box = grown({}, half_size);
  level.link(self);
  level.add_event(self, Event::mine_stick, static_cast<int>(hit.surface_flags));
  log_flight(level, self, "rest", hit.entity);
  level.think(self, arm, figures<MineFigures>(level).arming_delay);
}

}  // namespace

void declare_mines(Registry& registry) {
  declare_figures<MineFigures>(registry);
  registry.add("prox mine.arm", arm);
  registry.add("prox mine.go_off", go_off);
  registry.add("prox mine.go_off_on_host", go_off_on_host);
  registry.add({.name = "prox mine",
                .help = "Sticks where it lands, arms after 2 seconds, and goes off when an enemy comes near.",
                .shape = Shape::runtime,
                .parts = {part<Mine>},
                .free = remove_trigger,
                .think = explode,
                .die = set_off_by_damage});
  registry.add({.name = "proxmine_trigger",
                .help = "The space that an armed mine watches.",
                .shape = Shape::runtime,
                .parts = {part<MineTrigger>},
                .touch = trip_mine});
}

void fire_mine(Level& level, const Shot& shot) {
  const Entity mine = fire_missile(level, shot, weapon::prox);
  if (!mine) return;
  const Team team = level.get<Mine>(mine).team = level.get<Client>(shot.shooter).team;
  level.net(mine).generic1 = static_cast<std::uint8_t>(team);
}

bool is_mine(const Level& level, Entity missile) { return level.find<Mine>(missile) != nullptr; }

void land_mine(Level& level, Entity self, const Trace& hit) {
  if (level.get<Mine>(self).host) return;
  if (is_player_body(level, hit.entity) && level.health(hit.entity) > 0) return cling(level, self, hit.entity);
  stick(level, self, hit);
}

void set_off_mine(Level& level, Entity mine) {
  level.cancel_think(mine);
  go_off(level, mine);
}

void remove_attached_mine(Level& level, Entity player) {
  level.get<Client>(player).state.flags &= ~entity_flag::ticking;
  const Entity mine = std::exchange(level.get<PlayerLife>(player).attached_mine, {});
  if (level.alive(mine)) level.think(mine, remove_self, 0ms);
}

void set_off_all_mines(Level& level) {
  for (const Entity mine : entities_of_class(level, "prox mine")) {
    const Entity host = level.get<Mine>(mine).host;
    if (!host) level.think(mine, go_off, 1ms);
    if (is_player(level, host) && level.get<PlayerLife>(host).attached_mine == mine) level.think(mine, 1ms);
  }
}

}  // namespace gentity::arena
