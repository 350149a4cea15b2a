// Pliers, and the charges that are laid by hand: dynamite, satchels and landmines.
#pragma once

#include "games/et/edition.hpp"
#include "games/et/weapons/throw.hpp"
#include "gentity/et/script.hpp"

namespace gentity::et {

/// The charges' boxes, for pliers, hints and objectives.
inline constexpr Bounds dynamite_box{{-12, -12, 0}, {12, 12, 20}};
inline constexpr Bounds landmine_box{{-16, -16, 0}, {16, 16, 16}};

Bounds charge_box_of(Weapon weapon);
/// The box with which a charge flies and lies. A throw also uses it to keep the charge out of walls.
Bounds flight_box_of(const Level& level, Weapon weapon);

/// dynamite, satchel_charge, landmine and misc_landmine.
void declare_engineering(Registry& registry);

/// The nearest charge or broken gun that the player's pliers would reach; null if there is none.
Entity job_in_reach(const Level& level, Entity engineer);
/// Whether the job is dynamite, and the engineer is still getting up from the first revive of their life.
bool is_kept_from_dynamite(const Level& level, Entity job, Entity engineer);

/// Applies one stroke of the pliers to whatever is in reach, and spends the charge that this costs.
void use_pliers(Level& level, Entity player);

/// These throw a charge, and return null at the entity limit. The caller pays for it from the charge bar.
Entity throw_dynamite(Level& level, Entity player, const ThrowStart& toss);
Entity throw_satchel(Level& level, Entity player, const ThrowStart& toss);
Entity throw_landmine(Level& level, Entity player, const ThrowStart& toss);

/// Whether the player's satchel lies in the level. While it does they hold the detonator, and otherwise a new satchel.
bool has_satchel_out(const Level& level, Entity player);
/// Explodes the player's satchel. Returns false if they have none in range.
bool detonate_satchel(Level& level, Entity player);
/// Removes the satchel of a player who has died.
void remove_satchel_of(Level& level, Entity player);
/// Removes the satchel and the mines of a player who leaves the team. Their dynamite stays.
void remove_charges_of(Level& level, Entity player);

/// Makes a resting charge, or in ET: Legacy anything thrown, fall again if its support has gone. Call it before a
/// missile's turn.
void drop_if_unsupported(Level& level, Entity missile);

/// Whether a hit by this dynamite is lost on the target: an explosive objective, which only its trigger destroys, or a
/// constructible if the dynamite was not armed against an objective. An inflictor that is not a charge, as in an input
/// or a mod's call, counts as dynamite that its team has armed at the target.
bool withstands_dynamite(const Level& level, Entity target, Entity inflictor);

/// Destroys an explosive objective through its trigger, for a dynamite hit that it does not withstand. Returns false,
/// and does nothing, for any other target.
bool dynamite_objective(Level& level, Entity target, const Hit& hit);

/// `dynamited` and `defused` have the team of the engineer as their parameter.
inline constexpr PerEdition<bool> dynamite_events_name_team{.v2_60 = false, .legacy = true};
void raise_dynamite_event(Level& level, Entity told, ScriptEvent event, Team doer);

/// Counts the armed dynamite, of either team, that threatens a `func_explosive` or a construction.
int count_dynamite_at(Level& level, Entity target);

/// For a standing player, at the end of a frame: a covert ops with binoculars looks for enemy mines twice a second.
void look_for_mines(Level& level, Entity player);

}  // namespace gentity::et
