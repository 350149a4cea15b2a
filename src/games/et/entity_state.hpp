// What `setstate`, `kill` and building do to an entity's contents, and to what is inside it.
#pragma once

#include "gentity/et/script.hpp"

namespace gentity::et {

void declare_entity_states(Registry& registry);

/// Clears the entity's contents until it next enters `normal`. Does not relink it.
void take_contents_away(Level& level, Entity entity);

/// Makes the entity `under_construction` and not solid until it is `normal` again, even if it is a constructible.
void make_passable(Level& level, Entity entity);

/// Whether a search includes missiles, which costs a pass over all networked entities.
enum class MissileSearch : std::uint8_t { included, not_needed };

/// The players, bodies, items and missiles that would be stuck in the entity if it were solid where it is now.
std::vector<Entity> stuck_in(Level& level, Entity entity, MissileSearch missiles = MissileSearch::included);

/// Kills a player or body, sends a dropped objective home, and removes anything else.
void crush(Level& level, Entity crusher, Entity victim);

/// Carries out `kill` and `target_kill`. A live `script_mover` takes a fatal hit and a constructible is demolished. Any
/// other entity is made inert, and freed after 100 ms.
void kill_entity(Level& level, Entity target, Entity killer);

}  // namespace gentity::et
