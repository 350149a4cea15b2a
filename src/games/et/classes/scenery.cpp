// Lights, smoke, sparks and sounds. They change nothing in play, but take slots, carry scripts and can be switched.
#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/classes/editions.hpp"

namespace gentity::et {
namespace {

struct Corona {
  static constexpr std::string_view part_name = "corona";
  static constexpr std::uint32_t starts_off = 1;

  Vec3 color{1, 1, 1};
  float scale = 1;

  void declare(Fields& fields) {
    for (const char* name : {"color", "_color"}) fields.key(name, color, "Red, green and blue, from 0 to 1.");
    fields.key("scale", scale, "How much larger it is drawn.");
  }
};

struct DynamicLight {
  static constexpr std::string_view part_name = "lamp";
  static constexpr std::uint32_t starts_off = 2;
  static constexpr std::uint32_t flashes_once = 4;
  static constexpr Time step = 100ms;

  Vec3 color{1, 1, 1};
  int style = 0;
  std::string pattern = "mmmaaa";
  int offset = 0;
  int attenuation = 0;
  std::string sound;

  void declare(Fields& fields) {
    for (const char* name : {"color", "_color"}) fields.key(name, color, "Red, green and blue, from 0 to 1.");
    fields.key("style", style, "One of the stock ways to flicker; 0 for none.",
               {"0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19", "it names no way to flicker"});
    fields.key("stylestring", pattern, "Its brightness from a to z, a letter for each 100 ms; overrides `style`.");
    fields.key("offset", offset, "The letter that it starts on.");
    fields.key("atten", attenuation, "Added to each letter.");
    fields.key("sound", sound, "Played at the start of each cycle.");
  }
};

struct SmokeEmitter {
  static constexpr std::string_view part_name = "smoke_plume";
  static constexpr std::uint32_t starts_on = 4;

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

struct TargetFog {
  static constexpr std::string_view part_name = "fog";
  static constexpr int configstring = 23;

  int distance = 0;
  float seconds = 1;
  Vec3 color;

  void declare(Fields& fields) {
    fields.key("distance", distance, "Where it becomes opaque; 0 brings back the map's own fog.");
    fields.key("time", seconds, "Seconds that the change takes.");
    fields.key("color", color, "Red, green and blue, from 0 to 1.");
  }
};

struct TargetRumble {
  static constexpr std::string_view part_name = "rumble";
  static constexpr std::uint32_t starts_off = 1;

  int pitch = 5;
  int yaw = 5;
  float seconds = 1;
  std::string noise;

  void declare(Fields& fields) {
    fields.key("pitch", pitch, "How much views shake up and down, from 1 to 10.");
    fields.key("yaw", yaw, "How much they shake sideways.");
    fields.key("duration", seconds, "Seconds that it lasts.");
    fields.key("noise", noise, "A sound that it loops meanwhile.");
  }
};

struct SpeakerVolume {
  static constexpr std::string_view part_name = "loudness";

  int volume = 255;
  float radius = 1250;

  void declare(Fields& fields) {
    fields.key("volume", volume, "255 is the sound's own.");
    fields.key("radius", radius, "How far it carries.");
  }
};

void show_scenery_if(Level& level, Entity self, bool on) {
  show_model(level, self, "");
  if (on) level.link(self);
}

void show_scenery(Level& level, Entity self) { show_scenery_if(level, self, true); }

std::uint32_t packed_color(Vec3 color) {
  const auto byte = [](float value) { return static_cast<std::uint32_t>(std::clamp(to_int(value * 255), 0, 255)); };
  return byte(color.x) | byte(color.y) << 8 | byte(color.z) << 16;
}

void spawn_corona(Level& level, Entity self) {
  if (drops_fixed_coronas(level) && is_fixed_scenery(level, self)) return level.free(self);
  level.net(self).constant_light = packed_color(level.get<Corona>(self).color);
  show_scenery_if(level, self, !has_flag(level, self, Corona::starts_off));
}

void spawn_dynamic_light(Level& level, Entity self) {
  level.net(self).constant_light = packed_color(level.get<DynamicLight>(self).color);
  show_scenery_if(level, self, !has_flag(level, self, DynamicLight::starts_off));
}

void switch_off(Level& level, Entity self) { level.unlink(self); }

void toggle_dynamic_light(Level& level, Entity self, Entity other, Entity activator) {
  toggle_presence(level, self, other, activator);
  if (!has_flag(level, self, DynamicLight::flashes_once) || !level.shared(self).link.linked)
    return level.cancel_think(self);
  level.think(self, DynamicLight::step * std::ssize(level.get<DynamicLight>(self).pattern));
}

void spawn_smoke(Level& level, Entity self) {
  show_scenery_if(level, self, has_flag(level, self, SmokeEmitter::starts_on));
}

void change_fog(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  const auto& fog = level.get<TargetFog>(self);
  outbox_of(level).set_configstring(
      TargetFog::configstring, fmt::format("1 {} 1 {} {} {} {}", fog.distance, fog.color.x, fog.color.y, fog.color.z,
                                           to_int(fog.seconds * 1000)));
}

void rumble(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  const auto& shaking = level.get<TargetRumble>(self);
  level.net(self).loop_sound = level.sound_index(shaking.noise);
  level.shared(self).server_flags |= server_flag::broadcast;
  show_scenery(level, self);
  level.add_event(self, Event::screen_shake, std::max(shaking.pitch, shaking.yaw));
  level.think(self, Time(to_int(shaking.seconds * 1000)));
}

void spawn_rumble(Level& level, Entity self) {
  if (!has_flag(level, self, TargetRumble::starts_off)) rumble(level, self, {}, {});
}

void puff(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  level.temp_entity(level.shared(self).origin, Event::debris);
}

/// The check waits for a think, because the target may come later in the map.
void show_and_check_target(Level& level, Entity self) {
  show_scenery(level, self);
  level.think(self, stock_frame_time);
}

void spawn_snow(Level& level, Entity self) {
  constexpr std::uint32_t starts_on = 1 | 2;
  level.shared(self).contents = 0;
  show_scenery_if(level, self, has_flag(level, self, starts_on));
}

void declare_lights(Registry& registry, Edition edition) {
  registry.add({.name = "corona",
                .help = "A flare around a light. A use turns it on or off.",
                .parts = {part<Corona>},
                .spawnflags = {{Corona::starts_off, "start_off", "Off until used."}},
                .spawn = spawn_corona,
                .use = toggle_presence});
  registry.add({.name = "dlight",
                .help = "A flickering light. A use turns it on or off.",
                .parts = {part<DynamicLight>},
                .spawnflags = {{1, "forceactive", "Has no effect."},
                               {DynamicLight::starts_off, "startoff", "Off until used."},
                               {DynamicLight::flashes_once, "onetime", "A use turns it on for one cycle."}},
                .spawn = spawn_dynamic_light,
                .think = switch_off,
                .use = toggle_dynamic_light});
  if (has_leftover_classes(edition)) {
    registry.add({.name = "misc_spotlight",
                  .help = "A searchlight. A use turns it on or off.",
                  .spawn = show_scenery,
                  .use = toggle_presence});
  }
  registry.add({.name = "misc_beam",
                .help = "A beam from its target to the entity whose target name is its `message`.",
                .spawn = show_and_check_target,
                .think = check_target});
}

void declare_particles(Registry& registry) {
  registry.add({.name = "target_smoke",
                .help = "A plume of smoke, which leans toward its target. A use turns it on or off.",
                .parts = {part<SmokeEmitter>},
                .spawnflags = {{1, "black", "Black smoke, as by default."},
                               {2, "white", "White smoke."},
                               {SmokeEmitter::starts_on, "smokeon", "On from the level's start."},
                               {8, "gravity", "The smoke sinks."}},
                .spawn = spawn_smoke,
                .use = toggle_presence});
  for (const char* name : {"props_smokedust", "props_dust"}) {
    registry.add({.name = name, .help = "A puff of dust at each use.", .spawn = show_scenery, .use = puff});
  }
  for (const char* name : {"props_sparks", "props_gunsparks"}) {
    registry.add({.name = name, .help = "A spray of sparks.", .spawn = show_scenery});
  }
  registry.add({.name = "misc_firetrails",
                .help = "Fire and smoke, for a script to attach. A use turns it on or off.",
                .spawn = show_scenery,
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

void declare_ambience(Registry& registry) {
  Class speaker = speaker_class();
  speaker.parts.push_back(part<SpeakerVolume>);
  speaker.spawnflags.push_back({16, "vis_multiple", "Heard where a misc_vis_dummy_multiple that it targets is seen."});
  speaker.spawnflags.push_back({32, "no_pvs", "Heard through walls."});
  registry.add(std::move(speaker));
  registry.add(
      {.name = "target_fog", .help = "A use changes everyone's fog.", .parts = {part<TargetFog>}, .use = change_fog});
  registry.add({.name = "target_rumble",
                .help = "A use shakes everyone's view for a while.",
                .parts = {part<TargetRumble>},
                .spawnflags = {{TargetRumble::starts_off, "startoff", "Still until used."}},
                .spawn = spawn_rumble,
                .think = switch_off,
                .use = rumble});
  registry.add({.name = "props_skyportal", .help = "The point from which clients see the scene that is their sky."});
  registry.add({.name = "misc_vis_dummy",
                .help = "A client that could see it is sent its target.",
                .spawn = show_and_check_target,
                .think = check_target});
  registry.add({.name = "misc_vis_dummy_multiple",
                .help = "A client that could see it is sent what targets it.",
                .spawn = show_scenery});
}

}  // namespace

void declare_scenery(Registry& registry, Edition edition) {
  declare_lights(registry, edition);
  declare_particles(registry);
  declare_ambience(registry);
}

}  // namespace gentity::et
