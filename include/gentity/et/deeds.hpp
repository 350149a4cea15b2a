// A hook on what W:ET's players do besides shooting each other:
//
//   registry.on<hook::Deed>([](Level& level, hook::Deed& deed) { if (deed.kind == et::DeedKind::defuse) ... });
#pragma once

#include "gentity/hooks.hpp"

namespace gentity::et {

/// The comments say what the deed's subject is.
enum class DeedKind : std::uint8_t {
  build,    ///< The construction, once for each stage. Repairing a vehicle is building its construction.
  plant,    ///< The dynamite or landmine that was armed.
  defuse,   ///< The dynamite, landmine or satchel.
  destroy,  ///< The construction (once for each stage that it loses), demolition objective, vehicle or MG42.
  steal,    ///< The objective's stand, wherever it was taken from. So for the next three too.
  drop,
  returned,
  deliver,
  capture,   ///< The checkpoint.
  revive,    ///< The patient.
  repair,    ///< The MG42.
  mount,     ///< The gun or vehicle.
  spot,      ///< The landmine.
  disguise,  ///< The body whose uniform was taken.
};

inline constexpr auto deed_names =
    std::to_array<std::string_view>({"build", "plant", "defuse", "destroy", "steal", "drop", "return", "deliver",
                                     "capture", "revive", "repair", "mount", "spot", "disguise"});

/// Raises `hook::Deed`. If `doer` is a missile, the deed is its owner's; if it is no player, it is nobody's.
void raise_deed(Level& level, DeedKind kind, Entity doer, Entity subject);

}  // namespace gentity::et

namespace gentity::hook {

/// A deed has been done.
struct Deed {
  static constexpr std::string_view hook_name = "deed";
  et::DeedKind kind = et::DeedKind::build;
  Entity player;   ///< Null if a script, a mod or a timer did it, or the player has left.
  Entity subject;  ///< It is dead only if the map's script has removed it.
};

}  // namespace gentity::hook
