// An entity's handle, class, name and position, by which the page identifies it.
#pragma once

#include <array>

#include "app/json_writer.hpp"
#include "engine/content/map_entity.hpp"
#include "gentity/level.hpp"
#include "replay/recorded_event.hpp"

namespace gentity::inspector {

using replay::name_of;

/// How an entity is drawn.
enum class DrawStyle : std::uint8_t { marker, spawn, path, item, missile, effect, prop, trigger, brush, player };

inline constexpr auto draw_style_names = std::to_array<std::string_view>(
    {"marker", "spawn", "path", "item", "missile", "effect", "prop", "trigger", "brush", "player"});

// These four need a live entity.

DrawStyle draw_style_of(const Level& level, Entity entity);
/// The entity's name, or else its class, and its number: "gate 82".
std::string title_of(const Level& level, Entity entity);
/// The map's entity that this one was spawned from; null if it was created in play.
const MapEntity* source_of(const Level& level, Entity entity);
/// The centre of the entity's box. A brush entity's origin is usually far from its brushes.
Vec3 visual_center(const Level& level, Entity entity);

/// Writes members into an open object: the handle, and if the entity is alive its class, name, style and centre.
void write_summary(JsonWriter& json, const Level& level, Entity entity);

/// The team's name in the given game.
std::string_view team_name(GameKind game, Team team);

/// Writes an element of the status's list of players.
void write_player(JsonWriter& json, GameKind game, int client, std::string_view name, Team team);

/// Visits every entity in slot order, the world among them.
void for_each_entity(const Level& level, const std::function<void(Entity)>& visit);

/// Writes true or false, where `JsonWriter` would write a bool as a number.
inline void write_flag(JsonWriter& json, std::string_view name, bool on) { json.key(name).raw(on ? "true" : "false"); }

}  // namespace gentity::inspector
