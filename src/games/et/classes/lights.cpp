// Lights and beams. They change nothing in play, but take slots, carry scripts and can be switched.
#include <fmt/core.h>

#include "engine/level/classes/classes.hpp"
#include "engine/level/firing.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/classes/editions.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/shown/map_strings.hpp"
#include "games/et/shown/numbers.hpp"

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

struct BeamKeys {
  static constexpr std::string_view part_name = "beam";

  std::string shader = "lightningBolt";
  std::string far_end;
  Vec3 color{1, 1, 1};

  void declare(Fields& fields) {
    fields.key("shader", shader, "What it is drawn with.");
    fields.key("target2", far_end, "The targetname of its other end, in place of `message`.");
    for (const char* name : {"color", "_color"}) fields.key(name, color, "Red, green and blue, from 0 to 1.");
  }
};

std::uint32_t packed_color(Vec3 color) {
  const auto byte = [](float value) { return static_cast<std::uint32_t>(std::clamp(to_int(value * 255), 0, 255)); };
  return byte(color.x) | byte(color.y) << 8 | byte(color.z) << 16;
}

void spawn_corona(Level& level, Entity self) {
  if (drops_fixed_coronas(level) && is_fixed_scenery(level, self)) return level.free(self);
  const auto& corona = level.get<Corona>(self);
  level.net(self).type = EntityType::corona;
  level.add<NetExtras>(self) = {.density = to_int(corona.scale * 255),
                                .intensity = static_cast<int>(packed_color(corona.color))};
  show_scenery_if(level, self, !has_flag(level, self, Corona::starts_off));
}

/// A quarter of the radius, as a byte. The letters run from 0 to beyond 1,000 units.
std::uint32_t brightness_of(char letter) { return std::clamp((letter - 'a') * 250 / 24, 0, 255); }

void spawn_dynamic_light(Level& level, Entity self) {
  constexpr int first_own_sound = 14;
  const auto& light = level.get<DynamicLight>(self);
  constexpr std::size_t most_letters = 96;
  const std::string letters = as_word(light.pattern.substr(0, most_letters));
  const int offset = std::max(light.offset, 0) % static_cast<int>(letters.size());
  level.net(self).constant_light = packed_color(light.color) | brightness_of(letters[offset]) << 24;
  show_scenery_if(level, self, !has_flag(level, self, DynamicLight::starts_off));

  // Without room for its style, the light is steady.
  constexpr configstring::Run styles = configstring::light_styles;
  if (!has_room(level, styles) || fixed_number(level, self) == no_fixed_number) return;
  const int sound = level.sound_index(light.sound);
  number_in(
      level, styles,
      fmt::format("{} {} {} {} {}", fixed_number(level, self), letters, offset,
                  sound > 0 && sound < configstring::sounds.count ? first_own_sound + sound : 0, light.attenuation));
}

void switch_light_off(Level& level, Entity self) { level.unlink(self); }

void toggle_dynamic_light(Level& level, Entity self, Entity other, Entity activator) {
  toggle_presence(level, self, other, activator);
  if (!has_flag(level, self, DynamicLight::flashes_once) || !level.shared(self).link.linked)
    return level.cancel_think(self);
  level.think(self, DynamicLight::step * std::ssize(level.get<DynamicLight>(self).pattern));
}

/// The ends are found in a think, because they may come later in the map.
void spawn_beam(Level& level, Entity self) {
  const auto& beam = level.get<BeamKeys>(self);
  show_scenery(level, self);
  NetState& net = level.net(self);
  net.model_index2 = shader_index(level, beam.shader);
  net.angles2 = beam.color;
  level.think(self, stock_frame_time);
}

void find_beam_ends(Level& level, Entity self) {
  const Entity start = first_target(level, self);
  if (!start) return;
  const auto* message = level.find<MessageKey>(self);
  // A beam from an older save lacks the part.
  const std::string& far_end = level.add<BeamKeys>(self).far_end;
  const Entity end = first_named(level, far_end.empty() && message != nullptr ? message->text : far_end);
  NetState& net = level.net(self);
  net.type = EntityType::shader_beam;
  net.other = start;
  net.other2 = end ? end : self;
  net.pos.base = level.shared(start).origin;
  net.apos.base = level.shared(net.other2).origin;
  // Its ends may be seen where it is not.
  level.shared(self).server_flags |= server_flag::broadcast;
}

}  // namespace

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
                .think = switch_light_off,
                .use = toggle_dynamic_light});
  if (has_leftover_classes(edition)) {
    registry.add({.name = "misc_spotlight",
                  .help = "A searchlight. A use turns it on or off.",
                  .spawn = show_scenery,
                  .use = toggle_presence});
  }
  registry.add({.name = "misc_beam",
                .help = "A beam from its target to the entity whose target name is its `message`.",
                .parts = {part<BeamKeys>},
                .spawn = spawn_beam,
                .think = find_beam_ends});
}

}  // namespace gentity::et
