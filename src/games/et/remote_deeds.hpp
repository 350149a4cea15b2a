// What a search needs to do players' deeds without moving anyone: each function has the effect of the real deed, from
// wherever the player is.
#pragma once

#include "gentity/et/team.hpp"

namespace gentity::et {

/// The construction that the team can work on from within this `trigger_objective_info`; null if there is none.
Entity construction_to_build(const Level& level, Entity trigger, Team team);
/// Applies one stroke of the pliers, as from within the trigger. Returns false if the team has nothing to build there.
bool build_at(Level& level, Entity trigger, Entity engineer);
/// How long one engineer who has enough charge takes for a stage.
Time stage_time(const Level& level, Entity construction);

/// The lightest weapon with which the player can destroy the entity as it stands, if any. Dynamite is the last choice.
std::optional<Means> lightest_weapon_against(const Level& level, Entity target, Entity player);
/// Whether the player's dynamite would destroy the entity. `trigger` is its `trigger_objective_info`, or null.
bool yields_to_dynamite(const Level& level, Entity target, Entity trigger, Entity player);
/// Raises the events of dynamite that is armed, or defused, at the entity.
void report_planted(Level& level, Entity target, Entity trigger);
void report_defused(Level& level, Entity target);

/// The time from arming dynamite to its blast.
Time dynamite_fuse(const Level& level);

/// Whether the activate key does anything to the entity, apart from picking it up or mounting it.
bool takes_activate_key(const Level& level, Entity entity);

/// An entity's share of `Level::digest` without its script's accumulators and position. It takes the world too.
std::uint64_t digest_without_script(const Level& level, Entity entity);

/// The team's spawn spots: all that exist, or those where a player can appear now.
std::vector<Entity> spawn_spots(const Level& level, Team team);
std::vector<Entity> active_spawn_spots(const Level& level, Team team);

}  // namespace gentity::et
