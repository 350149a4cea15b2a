// The kinds of name that actions look up, and the diagnostics for a failed lookup, which the runner and the linter
// share.
#pragma once

#include "games/et/script/script_diagnostic.hpp"

namespace gentity::et {

enum class ReferenceKind : std::uint8_t {
  script,         ///< Entities with this script name, to trigger.
  self,           ///< The running entity, to trigger.
  everyone,       ///< All scripted entities, to trigger.
  any_targets,    ///< Entities with this targetname. The game carries on if there is none.
  debris,         ///< Like `any_targets`, for `func_debris` pieces, which keep no entity slots.
  target,         ///< An entity with this targetname. From here on, a failed lookup stops the game.
  usable,         ///< Targets to use.
  marker,         ///< A named point, or else a target.
  spline,         ///< A spline node.
  leader,         ///< A target, or else an entity with this script name.
  brush_model,    ///< A `func_brushmodel`.
  constructible,  ///< The first entity with this targetname, which must be a `func_constructible`.
  vehicle,        ///< The first entity with this targetname, which must be a `script_mover`.
  spawn_area,     ///< An entity with this message.
};

/// The class that the name must belong to. Empty if any will do.
std::string_view class_required_by(ReferenceKind kind);

/// No entity of the required class has this name.
Diagnostic name_not_found(ReferenceKind kind, std::string_view name);
/// A target of `alertentity`, which `entity` describes, has no use callback.
Diagnostic cannot_be_used(std::string_view entity);
/// `alertentity` reaches an entity that needs an activator, and gives it none.
Diagnostic lacks_activator(std::string_view entity);
/// `setautospawn` finds the described entity first, because it has the same message as the spawn area.
Diagnostic hides_spawn_area(std::string_view entity, std::string_view message);
Diagnostic follows_itself();

}  // namespace gentity::et
