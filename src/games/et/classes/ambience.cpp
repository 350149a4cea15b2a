// Sounds, fog, rumbling and the sky, and the markers that widen what a client is sent.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/firing.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/shown/lists.hpp"
#include "games/et/shown/map_strings.hpp"

namespace gentity::et {
namespace {

struct TargetFog {
  static constexpr std::string_view part_name = "fog";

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
  static constexpr std::uint32_t through_walls = 32;

  int volume = 255;
  float radius = 1250;

  void declare(Fields& fields) {
    fields.key("volume", volume, "255 is the sound's own.");
    fields.key("radius", radius, "How far it carries.");
  }
};

struct SkyPortal {
  static constexpr std::string_view part_name = "sky_portal";

  float field_of_view = 90;
  std::optional<Vec3> fog_color;
  std::optional<int> fog_start;
  std::optional<int> fog_end;

  void declare(Fields& fields) {
    fields.key("fov", field_of_view, "The sky's field of view, in degrees.");
    fields.key("fogcolor", fog_color, "Red, green and blue of a fog in the sky, from 0 to 1.");
    fields.key("fognear", fog_start, "Where that fog begins.");
    fields.key("fogfar", fog_end, "Where it becomes opaque; by default 300.");
  }
};

void spawn_et_speaker(Level& level, Entity self) {
  set_up_speaker(level, self, ".ogg");
  if (!level.alive(self)) return;
  const auto& loudness = level.get<SpeakerVolume>(self);
  const bool through_walls = has_flag(level, self, SpeakerVolume::through_walls);
  level.add<NetExtras>(self) = {.density = through_walls ? 1 : 0,
                                .damage_flags = loudness.radius != SpeakerVolume().radius ? to_int(loudness.radius) : 0,
                                .fire_start = loudness.volume != 0 ? loudness.volume : SpeakerVolume().volume};
  if (through_walls) level.shared(self).server_flags |= server_flag::broadcast;
}

void change_fog(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  const auto& fog = level.get<TargetFog>(self);
  set_configstring(level, configstring::fog,
                   fmt::format("1 {} 1 {:f} {:f} {:f} {}", fog.distance, fog.color.x, fog.color.y, fog.color.z,
                               to_int(fog.seconds * 1000)));
}

void rumble(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  const auto& shaking = level.get<TargetRumble>(self);
  level.shared(self).server_flags |= server_flag::broadcast;
  show_scenery(level, self);
  level.net(self).loop_sound = level.sound_index(shaking.noise);
  level.net(self).angles = {static_cast<float>(shaking.pitch), static_cast<float>(shaking.yaw), 0};
  add_emitter(level, {self, Event::rumble, 50ms});
  level.think(self, Time(to_int(shaking.seconds * 1000)));
}

void end_rumble(Level& level, Entity self) { level.unlink(self); }

void spawn_rumble(Level& level, Entity self) {
  if (!has_flag(level, self, TargetRumble::starts_off)) rumble(level, self, {}, {});
}

void spawn_sky_portal(Level& level, Entity self) {
  constexpr int usual_fog_end = 300;
  const auto& sky = level.get<SkyPortal>(self);
  const Vec3 origin = level.shared(self).origin;
  const Vec3 color = sky.fog_color.value_or(Vec3{});
  set_configstring(
      level, configstring::sky_portal,
      fmt::format("{:.2f} {:.2f} {:.2f} {:.1f} {} {:.2f} {:.2f} {:.2f} {} {}", origin.x, origin.y, origin.z,
                  sky.field_of_view, sky.fog_color || sky.fog_start || sky.fog_end ? 1 : 0, color.x, color.y, color.z,
                  sky.fog_start.value_or(0), sky.fog_end.value_or(usual_fog_end)));
}

/// What it stands for is found in a think, because that may come later in the map.
void spawn_sight_marker(Level& level, Entity self) {
  show_scenery(level, self);
  level.think(self, stock_frame_time);
}

void mark_target(Level& level, Entity self) {
  if (const Entity target = first_target(level, self)) add_sight_marker(level, {self, target});
}

void mark_what_targets_it(Level& level, Entity self) {
  if (level.targetname(self).empty()) return;
  for (const Entity entity : level.entities()) {
    if (equal_ignoring_case(level.target(entity), level.targetname(self))) add_sight_marker(level, {self, entity});
  }
}

}  // namespace

void declare_ambience(Registry& registry) {
  Class speaker = speaker_class();
  speaker.parts.push_back(part<SpeakerVolume>);
  speaker.spawnflags.push_back({16, "vis_multiple", "Heard where a misc_vis_dummy_multiple that it targets is seen."});
  speaker.spawnflags.push_back({SpeakerVolume::through_walls, "no_pvs", "Heard through walls."});
  speaker.spawn = spawn_et_speaker;
  registry.add(std::move(speaker));
  registry.add(
      {.name = "target_fog", .help = "A use changes everyone's fog.", .parts = {part<TargetFog>}, .use = change_fog});
  registry.add({.name = "target_rumble",
                .help = "A use shakes everyone's view for a while.",
                .parts = {part<TargetRumble>},
                .spawnflags = {{TargetRumble::starts_off, "startoff", "Still until used."}},
                .spawn = spawn_rumble,
                .think = end_rumble,
                .use = rumble});
  registry.add({.name = "props_skyportal",
                .help = "The point from which clients see the scene that is their sky.",
                .parts = {part<SkyPortal>},
                .spawn = spawn_sky_portal});
  registry.add({.name = "misc_vis_dummy",
                .help = "A client that could see it is sent its target.",
                .spawn = spawn_sight_marker,
                .think = mark_target});
  registry.add({.name = "misc_vis_dummy_multiple",
                .help = "A client that could see it is sent what targets it.",
                .spawn = spawn_sight_marker,
                .think = mark_what_targets_it});
}

}  // namespace gentity::et
