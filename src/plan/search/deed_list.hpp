// Derives a map's deeds from its entities' callbacks, parts and declared spawnflags, so that a mod's classes have deeds
// too.
#pragma once

#include "plan/search/deed.hpp"
#include "plan/search/script_index.hpp"

namespace gentity::plan {

/// The block of the entity's script; `none` if it has none.
int block_of(const Level& level, const ScriptIndex& index, Entity entity);

/// The stands of the objectives that can be carried, in slot order.
std::vector<Entity> objective_stands(const Level& level);

/// The entity that a script attaches this one to, and so on up; the entity itself if it is attached to none.
Entity vehicle_of(const Level& level, const ScriptIndex& index, Entity entity);

/// Every deed that the entity might ever be the subject of, apart from waiting.
std::vector<Deed> deeds_on(const Level& level, const ScriptIndex& index, Entity entity, std::span<const Entity> stands);

/// Whether a player who stood at the deed's place could do it now. The level must have its puppets.
bool is_possible(const Level& level, const Deed& deed);
/// The same in any level. `player` is of the team that does the harm, if the deed does any.
bool is_possible_for(const Level& level, const Deed& deed, Entity player);

}  // namespace gentity::plan
