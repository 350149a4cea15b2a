// How the map classes differ between W:ET's editions. The items that only one has are marked in item_table.cpp.
#pragma once

#include "games/et/edition.hpp"

namespace gentity::et {

/// The classes of single play and its bots, and a few of Quake 3's, which ET: Legacy has dropped.
inline constexpr PerEdition<bool> has_leftover_classes{.v2_60 = true, .legacy = false};

/// Clients make a `corona` that nothing can change from the map itself, so the server drops it.
inline constexpr PerEdition<bool> drops_fixed_coronas{.v2_60 = false, .legacy = true};

/// A trigger's `activate` has the team of the player behind it as its parameter.
inline constexpr PerEdition<bool> trigger_names_team{.v2_60 = false, .legacy = true};

/// Triggers have `numPlayers`, and spawnflags for disguised players and for carriers of an objective.
inline constexpr PerEdition<bool> has_more_trigger_filters{.v2_60 = false, .legacy = true};

/// An objective trigger gets `destroyed` and `death` when its `func_explosive` goes.
inline constexpr PerEdition<bool> objective_trigger_hears_of_loss{.v2_60 = false, .legacy = true};

/// Each stroke of the pliers earns its share of a construction's points, which otherwise go to whoever finishes it.
inline constexpr PerEdition<bool> pays_for_each_stroke{.v2_60 = false, .legacy = true};

/// A `misc_gamemodel` that shares a construction's `track` is drawn as a ghost while that is being built.
inline constexpr PerEdition<bool> models_join_construction{.v2_60 = false, .legacy = true};

/// A player takes an item within a cylinder, and not within the box around that. Objectives keep the box.
inline constexpr PerEdition<bool> items_have_round_reach{.v2_60 = false, .legacy = true};

/// The share of its speed that a thrown item or objective keeps at a bounce.
inline constexpr PerEdition<float> thrown_item_bounce{.v2_60 = 0, .legacy = 0.25F};

/// Spawn spots have an `id`, by which a player can ask for one.
inline constexpr PerEdition<bool> has_numbered_spots{.v2_60 = false, .legacy = true};

/// A player who picks a spawn area that their team does not own gets the team's own area nearest to it.
inline constexpr PerEdition<bool> spawn_area_must_be_owned{.v2_60 = false, .legacy = true};

/// Cabinets heal a medic as far as packs do, and not just to the maximum of the other classes.
inline constexpr PerEdition<bool> cabinets_heal_medics_further{.v2_60 = false, .legacy = true};

}  // namespace gentity::et
