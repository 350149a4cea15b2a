// What clients see and hear, by name and by path. Where `Level::net` takes any number, these throw `CallError` for
// whatever a stock client could not take.
#pragma once

#include <optional>
#include <string_view>

#include "gentity/level.hpp"

namespace gentity {

enum class VisualEffect : std::uint8_t { explosion, rail, lightning, teleport_in, teleport_out, gibs, bounce };

struct EffectOptions {
  std::string_view weapon;   ///< An explosion looks like this weapon's. By default it is a rocket's.
  Vec3 normal{0, 0, 1};      ///< Of the surface that an explosion is on.
  std::optional<Vec3> from;  ///< Where a rail or a lightning bolt starts. They need it.
};

void show_effect(Level& level, VisualEffect effect, Vec3 origin, const EffectOptions& options = {});

/// Without an origin the sound is heard everywhere.
void play_sound(Level& level, std::string_view path, std::optional<Vec3> origin = {});
/// Only this player hears it, and whoever follows them.
void play_sound_to(Level& level, Entity player, std::string_view path);

/// An entity's model is a path, and setting one links it. A player's is a name such as "sarge" or "major/red", which
/// only the arena game has, and which lasts until it is set again. An empty text means none, or the player's own
/// choice.
std::string_view model_of(const Level& level, Entity entity);
void set_model(Level& level, Entity entity, std::string_view model);

/// Empty for none. Setting a sound links the entity.
std::string_view loop_sound_of(const Level& level, Entity entity);
void set_loop_sound(Level& level, Entity entity, std::string_view path);

/// An entity that is not visible still collides. A player stays so until their next life, and can still be heard.
bool is_visible(const Level& level, Entity entity);
void set_visible(Level& level, Entity entity, bool visible);

}  // namespace gentity
