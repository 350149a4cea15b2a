// Smoke, dust, sparks and snow. They change nothing in play, but take slots, carry scripts and can be switched.
#include "engine/core/direction.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/shown/lists.hpp"
#include "games/et/shown/map_strings.hpp"

namespace gentity::et {
namespace {

struct SmokeEmitter {
  static constexpr std::string_view part_name = "smoke_plume";
  static constexpr std::uint32_t white = 2;
  static constexpr std::uint32_t starts_on = 4;
  static constexpr std::uint32_t sinks = 8;

  float interval = 100;
  float life = 5000;
  float fade_after = 2000;
  float start_size = 24;
  float end_size = 96;
  float rise = 50;
  std::string shader;

  void declare(Fields& fields) {
    fields.key("delay", interval, "Milliseconds between puffs.");
    fields.key("time", life, "Milliseconds that a puff lasts.");
    fields.key("duration", fade_after, "Milliseconds until it starts to fade.");
    fields.key("start_size", start_size, "A new puff's size.");
    fields.key("end_size", end_size, "Its size at the end.");
    fields.key("wait", rise, "How fast it rises.");
    fields.key("shader", shader, "A shader in place of black or white smoke.");
  }
};

/// Toward the entity's target, or else `otherwise`.
Vec3 aim_of(const Level& level, Entity self, Vec3 otherwise) {
  const Entity target = first_named(level, level.target(self));
  return target ? normalized(level.shared(target).origin - level.shared(self).origin) : otherwise;
}

void aim_smoke(Level& level, Entity self) { level.net(self).origin2 = aim_of(level, self, {0, 0, 1}); }

void spawn_smoke(Level& level, Entity self) {
  constexpr int white_smoke = 4;
  const auto& smoke = level.get<SmokeEmitter>(self);
  show_scenery_if(level, self, has_flag(level, self, SmokeEmitter::starts_on));
  NetState& net = level.net(self);
  net.type = EntityType::smoker;
  net.constant_light = std::max(to_int(smoke.interval), 1);
  net.time = Time(to_int(smoke.life));
  net.time2 = Time(to_int(smoke.fade_after));
  net.angles2 = {smoke.start_size, smoke.end_size, smoke.rise};
  net.frame = has_flag(level, self, SmokeEmitter::sinks) ? 1 : 0;
  net.model_index2 = shader_index(level, smoke.shader);
  if (has_flag(level, self, SmokeEmitter::white)) level.add<NetExtras>(self).density = white_smoke;
  aim_smoke(level, self);
  // The target may come later in the map.
  if (!level.target(self).empty()) level.think(self, stock_frame_time);
}

void puff_smoke(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  constexpr int blown_dust = 3;
  const SmokeEmitter usual;
  const Entity puff = level.temp_entity(level.shared(self).origin, Event::smoke_puff);
  if (!puff) return;
  NetState& net = level.net(puff);
  net.origin2 = aim_of(level, self, move_direction(level.shared(self).angles));
  net.time = Time(to_int(usual.life));
  net.time2 = Time(to_int(usual.fade_after));
  net.angles2 = {usual.start_size, usual.end_size, usual.rise};
  level.add<NetExtras>(puff).density = blown_dust;
}

void puff_dust(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  if (const Entity puff = level.temp_entity(level.shared(self).origin, Event::dust)) {
    level.net(puff).angles = aim_of(level, self, move_direction(level.shared(self).angles));
  }
}

template <Event event>
void spawn_sparks(Level& level, Entity self) {
  constexpr int most_sparks = 8;
  constexpr int life_ms = 500;
  constexpr Vec3 spread_and_speed{0.25F, 0.25F, 100};
  show_scenery(level, self);
  NetState& net = level.net(self);
  net.angles = aim_of(level, self, move_direction(level.shared(self).angles));
  net.angles2 = spread_and_speed;
  net.frame = life_ms;
  level.add<NetExtras>(self).density = most_sparks;
  add_emitter(level, {self, event, 1s});
}

void spawn_fire_trail(Level& level, Entity self) {
  show_scenery(level, self);
  level.net(self).type = EntityType::fire_trail;
}

void spawn_snow(Level& level, Entity self) {
  constexpr std::uint32_t starts_on = 1 | 2;
  level.shared(self).contents = 0;
  show_scenery_if(level, self, has_flag(level, self, starts_on));
  NetState& net = level.net(self);
  net.angles = {0, 0, -1};
  net.time = 2000ms;
  net.time2 = 1000ms;
  add_emitter(level, {self, Event::snow_flurry, stock_frame_time});
}

}  // namespace

void declare_particles(Registry& registry) {
  registry.add({.name = "target_smoke",
                .help = "A plume of smoke, which leans toward its target. A use turns it on or off.",
                .parts = {part<SmokeEmitter>},
                .spawnflags = {{1, "black", "Black smoke, as by default."},
                               {SmokeEmitter::white, "white", "White smoke."},
                               {SmokeEmitter::starts_on, "smokeon", "On from the level's start."},
                               {SmokeEmitter::sinks, "gravity", "The smoke sinks."}},
                .spawn = spawn_smoke,
                .think = aim_smoke,
                .use = toggle_presence});
  for (const auto& [name, puff] : {std::pair("props_smokedust", &puff_smoke), {"props_dust", &puff_dust}}) {
    registry.add({.name = name, .help = "A puff of dust at each use.", .spawn = show_scenery, .use = puff});
  }
  for (const auto& [name, spawn] : {std::pair("props_sparks", &spawn_sparks<Event::sparks>),
                                    {"props_gunsparks", &spawn_sparks<Event::gun_sparks>}}) {
    registry.add({.name = name, .help = "A spray of sparks, once a second.", .spawn = spawn});
  }
  registry.add({.name = "misc_firetrails",
                .help = "Fire and smoke, for a script to attach. A use turns it on or off.",
                .spawn = spawn_fire_trail,
                .use = toggle_presence});
  registry.add({.name = "props_snowGenerator",
                .help = "Snow falls within it. A use turns it on or off.",
                .shape = Shape::brush,
                .spawnflags = {{1, "toggle_on", "On from the level's start."}, {2, "always_on", "Likewise."}},
                .spawn = spawn_snow,
                .use = toggle_presence});
  registry.add({.name = "trigger_concussive_dust",
                .help = "Clients show dust falling in it after a blast nearby.",
                .shape = Shape::brush,
                .spawn = spawn_plain_trigger});
}

}  // namespace gentity::et
