// Which of the game's keys and state a mod may set, and when. A write that the game would never read is a `CallError`.
#pragma once

#include <span>

#include "engine/level/call_errors.hpp"

namespace gentity {

struct NumberRange {
  double low = -largest_number;
  double high = largest_number;
};

/// One field in a part of a live entity.
struct PartField {
  Entity entity;
  std::string part;
  std::string path;  ///< From the part's name down, with dots. A list's path stands for its elements.
  bool is_key = false;
};

/// The keys that the games read during play, as "part.key". They read the others only as they spawn an entity.
std::span<const std::string_view> keys_read_in_play();

/// Call this once the game has declared its parts, and before any mod does.
void note_game_parts(Registry& registry);
/// Whether a mod has declared the type of part with this index.
bool is_mods_part(const Definitions& definitions, std::size_t index);

/// Whether the entity's `spawn` wrapper is running, and has not yet called the original.
bool is_unspawned(const Level& level, Entity entity);

/// Returns the range of values that the field accepts now. Throws if a write would be unsafe or have no effect.
NumberRange settable_range(const Level& level, const PartField& member);

/// Throws for an entity on which no write has an effect: one that is dead or out of play, the world, and a spectator
/// who follows a player.
void require_changeable(const Level& level, Entity entity);

/// Throws for an attached entity, since its parent sets its position in each frame.
void require_detached(const Level& level, Entity entity);

bool has_part(const Level& level, Entity entity, std::initializer_list<Symbol> names);

/// Returns the entity's networked part. If that has to be created, it gets the entity's current angles.
NetState& net_with_angles(Level& level, Entity entity);

}  // namespace gentity
