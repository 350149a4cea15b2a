// What the deeds with W:ET's tools and charges share. Each function fails the actor's `deed` if it cannot do its job.
#pragma once

#include "games/et/player.hpp"
#include "plan/actor.hpp"

namespace gentity::plan {

void require_class(const Actor& actor, et::PlayerClass wanted, const std::string& deed);

/// Brings a dead player back: by a teleport to where they spawned, or with the team's next wave if players walk.
void revive(Actor& actor, const std::string& deed);

/// Revives the player, and plays until their charge bar holds enough for the weapon.
void wait_for_charge(Actor& actor, et::Weapon weapon, const std::string& deed);

void select_weapon(Actor& actor, et::Weapon weapon);

/// Returns the objective's `trigger_objective_info`, or a null handle if the entity is not an objective.
Entity trigger_for(const Level& level, Entity objective);

/// Travels to a spot in the trigger, and prefers one that `is_good`.
void go_into_trigger(Actor& actor, Entity trigger, const std::string& deed, const std::function<bool(Vec3)>& is_good);

}  // namespace gentity::plan
