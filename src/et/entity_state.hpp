// The three states that a script's `setstate` chooses between.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Outside `normal` the level keeps an entity from moving and thinking (constructibles excepted), while its script runs
/// on and a use still reaches it. Whatever touches, activates or damages must ask `is_in_play` first.
enum class EntityState : std::uint8_t {
  normal,              ///< A script's `default`.
  invisible,           ///< Unlinked.
  under_construction,  ///< Linked and, unless it is a constructible, not solid.
};

/// As a script spells it.
std::string_view to_string(EntityState state);

void declare_entity_states(Registry& registry);

/// `normal` for a dead handle.
EntityState state_of(const Level& level, Entity entity);

inline bool is_in_play(const Level& level, Entity entity) { return state_of(level, entity) == EntityState::normal; }

/// Does nothing if the entity is dead or has that state already. Entering `normal` links it and crushes what is inside.
void set_state(Level& level, Entity entity, EntityState state);

/// Makes it `under_construction` and takes its contents away until it is `normal` again, even if it is a constructible.
void make_passable(Level& level, Entity entity);

/// Finding every missile takes a look at each networked entity of the level.
enum class Missiles : std::uint8_t { included, not_needed };

/// The players, bodies, items and missiles that would be stuck in the entity if it were solid where it is now.
std::vector<Entity> stuck_in(Level& level, Entity entity, Missiles missiles = Missiles::included);

/// Kills a player or body, sends a dropped objective home, and removes anything else.
void crush(Level& level, Entity crusher, Entity victim);

/// What `kill` and `target_kill` do. A live `script_mover` takes a fatal hit and a constructible is demolished;
/// anything else is made inert and goes in 100 ms.
void kill_entity(Level& level, Entity target, Entity killer);

}  // namespace gentity::et
