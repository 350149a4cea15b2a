// What an action's arguments say, before it runs. The runner judges them only when it gets there.
#pragma once

#include <optional>

#include "check/finding.hpp"
#include "et/script/syntax.hpp"

namespace gentity::check {

/// What an action looks a name up as.
enum class Sought : std::uint8_t {
  script,         ///< Entities with this script name, to trigger.
  self,           ///< The running entity, likewise.
  everyone,       ///< All scripted entities, likewise.
  any_targets,    ///< Entities with this targetname; the game carries on if there is none.
  target,         ///< It stops if there is none. So too for all that follow.
  usable,         ///< Targets to use.
  marker,         ///< A named point, or else a target.
  spline,         ///< A spline node.
  leader,         ///< A target, or else an entity with this script name.
  brush_model,    ///< A `func_brushmodel`.
  constructible,  ///< A first target of that class.
  vehicle,        ///< A first target that is a `script_mover`.
  spawn_area,     ///< An entity with this message.
};

struct Mention {
  Sought sought = Sought::target;
  std::string name;
  std::string trigger;  ///< The event's parameter, for the first three.

  [[nodiscard]] bool triggers() const { return sought <= Sought::everyone; }
};

struct Objection {
  Severity severity = Severity::warning;  ///< An error stops the game when the action runs.
  std::string_view rule;
  std::string message;
};

struct AccumulatorUse {
  bool global = false;
  int index = 0;
  bool writes = false;
  bool holds_at_zero = false;  ///< For a test: whether it aborts, triggers or waits while the value is 0.
};

/// What an action means for those after it.
enum class Pace : std::uint8_t {
  goes_on,
  may_abort,
  may_block,
  blocks,
  ends,  ///< Nothing after it ever runs.
};

struct Reading {
  std::vector<Objection> objections;
  std::vector<Mention> mentions;
  std::optional<AccumulatorUse> accumulator;
  Pace pace = Pace::goes_on;
  bool conditional = false;  ///< It triggers only if a test holds.
  bool moves = false;
};

Reading read_action(const et::Action& action);

}  // namespace gentity::check
