// Finding entities, and reading and changing those of the game's own classes, whose parts are private.
// A name that does not exist, and a change that could have no effect, throw `CallError`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gentity/level.hpp"

namespace gentity {

/// False for an entity that is dead, that remains only so that clients see its explosion or pickup, or that is an
/// unused slot of the body queue.
bool in_play(const Level& level, Entity entity);

// These two list the entities that are in play, in slot order.
std::vector<Entity> entities_of_class(const Level& level, std::string_view classname);
/// Those that are linked, reach within `radius`, and are solid, triggers, items or can be hurt.
std::vector<Entity> entities_near(const Level& level, Vec3 center, float radius);

bool has_spawnflag(const Level& level, Entity entity, std::string_view name);
/// For an entity that is made during play. The game's classes read most of their flags only as they spawn.
void set_spawnflags(Level& level, Entity entity, std::uint32_t bits);

/// In units per second. It can be set on a player, a missile and a loose item.
Vec3 velocity_of(const Level& level, Entity entity);
void set_velocity(Level& level, Entity entity, Vec3 velocity);

/// Bools, enums and times are integers here.
using FieldValue = std::variant<std::int64_t, float, Vec3, Entity, std::string>;

/// Reads a key, such as "speed", or any value that the inspector shows, by a path such as "mover.wait" or
/// "client.state.ammo.3". Lists count from 1. Nothing if the entity lacks the part, or the value is optional and
/// absent.
std::optional<FieldValue> field_of(const Level& level, Entity entity, std::string_view path);
/// The game reads most keys only as it spawns an entity, so those can be set only in a `spawn` wrapper, before the
/// original. docs/mods.md lists the other values that can be set.
void set_field_of(Level& level, Entity entity, std::string_view path, const FieldValue& value);

}  // namespace gentity
