// The few things by which the page tells one entity from another.
#pragma once

#include <array>

#include "app/json_writer.hpp"
#include "gentity/level.hpp"

namespace gentity::inspector {

/// How an entity is drawn.
enum class Look : std::uint8_t { marker, spawn, path, item, missile, effect, prop, trigger, brush, player };

inline constexpr auto look_names = std::to_array<std::string_view>(
    {"marker", "spawn", "path", "item", "missile", "effect", "prop", "trigger", "brush", "player"});

// Each needs a live entity.

Look look_of(const Level& level, Entity entity);
/// A player's name, or else the target name, or else the script name.
std::string_view name_of(const Level& level, Entity entity);
/// Where it is seen: a brush entity's origin is usually far from its brushes.
Vec3 middle_of(const Level& level, Entity entity);

/// Writes members into an open object: the handle, and if the entity is alive its class, name, look and middle.
void write_summary(JsonWriter& json, const Level& level, Entity entity);

/// As the level's game calls it.
std::string_view team_name(GameKind game, Team team);

/// Visits every entity in slot order, the world among them.
void for_each_entity(const Level& level, const std::function<void(Entity)>& visit);

/// `JsonWriter` would make a number of it.
inline void write_flag(JsonWriter& json, std::string_view name, bool on) { json.key(name).raw(on ? "true" : "false"); }

}  // namespace gentity::inspector
