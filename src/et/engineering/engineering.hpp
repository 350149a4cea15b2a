// Pliers, and the charges that are laid by hand: dynamite, satchels and landmines.
#pragma once

#include "et/weapons/throw.hpp"

namespace gentity::et {

/// These are also the boxes for the thrower's wall check.
inline constexpr Bounds dynamite_box{{-12, -12, 0}, {12, 12, 20}};
inline constexpr Bounds satchel_box = dynamite_box;
inline constexpr Bounds landmine_box{{-16, -16, 0}, {16, 16, 16}};

/// dynamite, satchel_charge, landmine and misc_landmine.
void declare_engineering(Registry& registry);

/// One stroke. It spends what charge it needs.
void use_pliers(Level& level, Entity player);

/// These return null at the entity cap. The caller has spent the charge.
Entity throw_dynamite(Level& level, Entity player, const Launch& toss);
Entity throw_satchel(Level& level, Entity player, const Launch& toss);
Entity throw_landmine(Level& level, Entity player, const Launch& toss);

/// Whether the player's satchel lies in the level. While it does they hold the detonator, and otherwise a new satchel.
bool has_satchel_out(const Level& level, Entity player);
/// Returns false if there is none in range.
bool detonate_satchel(Level& level, Entity player);
/// For a player's death.
void remove_satchel_of(Level& level, Entity player);
/// The satchel and the mines of a player who leaves the team. Dynamite stays.
void remove_charges_of(Level& level, Entity player);

/// Before a missile's turn: a charge whose support has gone falls again.
void drop_if_unsupported(Level& level, Entity missile);

/// Whether a hit by this dynamite is lost on the target: an explosive objective, which only its trigger destroys, or a
/// constructible if the dynamite was not armed against an objective.
bool withstands_dynamite(const Level& level, Entity target, Entity inflictor);

/// The armed dynamite that threatens a `func_explosive` or a construction, of either team.
int count_dynamite_at(Level& level, Entity target);

/// How many more mines the team may arm.
int mines_left(const Level& level, Team team);

}  // namespace gentity::et
