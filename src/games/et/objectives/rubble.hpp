// What clients show when a `func_explosive` breaks, or a `target_explosion` or `target_effect` is used.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

namespace rubble_flag {
inline constexpr std::uint32_t explosion_floats = 1;
inline constexpr std::uint32_t own_shader = 4;
inline constexpr std::uint32_t breakable_floats = 8;
}  // namespace rubble_flag

struct RubbleKeys {
  static constexpr std::string_view part_name = "rubble";

  int mass = 75;
  std::string material;
  std::string noise;

  void declare(Fields& fields);
};

struct RubbleScale {
  static constexpr std::string_view part_name = "rubble_scale";

  float speed = 1;
  float size = 1;

  void declare(Fields& fields);
};

struct BreakableHint {
  static constexpr std::string_view part_name = "breakable_hint";

  std::string hint;

  void declare(Fields& fields);
};

struct EffectTexture {
  static constexpr std::string_view part_name = "effect_texture";

  std::string shader;

  void declare(Fields& fields);
};

// An entity from an older save lacks these parts, and gets their defaults.

void show_breakable(Level& level, Entity self);
void show_breaking(Level& level, Entity self);
void show_rubble(Level& level, Entity self);
void show_target_effect(Level& level, Entity self);

}  // namespace gentity::et
