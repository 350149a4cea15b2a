// The things that W:ET's players can do to a map, as steps of a search.
#pragma once

#include <tuple>

#include "gentity/et/player.hpp"
#include "gentity/level.hpp"

namespace gentity::plan {

enum class DeedKind : std::uint8_t {
  touch,     ///< Steps into a trigger and out again, or walks into a flag pole.
  stand,     ///< Stays in a trigger until nothing more happens.
  escort,    ///< Stays with a vehicle until it stops.
  activate,  ///< Presses the activate key at a lever, button or door.
  destroy,   ///< With the lightest weapon that will do, short of dynamite.
  dynamite,
  build,  ///< Builds one stage, or repairs a vehicle.
  take,
  deliver,
  wait,  ///< Lets the subject's long timer end. With the world as subject, lets whatever is under way go on.
  // The deeds from here to `clock` are detours, which a team that wants to win has no plain use for.
  mount,           ///< Takes a vehicle's gun and leaves it.
  defuse,          ///< The other team plants dynamite, and this one defuses it.
  let_decay,       ///< Begins a stage and leaves it.
  drop_and_leave,  ///< The carrier dies, and the objective goes back by itself.
  drop_and_retake,
  recover,  ///< The carrier dies, and this team returns the objective.
  clock,    ///< The time limit is reached.
  leave,    ///< The escort goes away. It happens only in a race.
};

std::string_view to_string(DeedKind kind);

struct Deed {
  DeedKind kind = DeedKind::wait;
  Team team = Team::free;  ///< `Team::free` for `wait` and `clock`.
  Entity subject;
  /// To build or use dynamite, the subject's `trigger_objective_info`. For a carrier's deed, the objective's stand.
  Entity via;

  [[nodiscard]] auto rank() const { return std::tuple(kind, team, subject.slot, subject.generation, via.slot); }
  friend bool operator==(const Deed&, const Deed&) = default;
  friend bool operator<(const Deed& a, const Deed& b) { return a.rank() < b.rank(); }

  [[nodiscard]] bool is_detour() const { return kind >= DeedKind::mount; }
  /// Whether the player stays in a trigger while the map reacts.
  [[nodiscard]] bool is_held() const { return kind == DeedKind::stand || kind == DeedKind::escort; }
  [[nodiscard]] bool is_by_carrier() const { return via && (kind <= DeedKind::escort || kind == DeedKind::deliver); }
  /// Whether the team can do it with no help from the other.
  [[nodiscard]] bool is_open_to(Team doer) const {
    return kind == DeedKind::wait || (team == doer && kind != DeedKind::defuse && kind != DeedKind::recover);
  }
  /// The entity that the player must get to; null if the deed has no place.
  [[nodiscard]] Entity place() const;
};

/// Like `has_spawnflag`, but false for a name that the class does not declare.
bool has_named_flag(const Level& level, Entity entity, std::string_view name);

/// The only class that a trigger admits, if it has such a filter.
std::optional<et::PlayerClass> class_admitted_by(const Level& level, Entity trigger);

/// Whether a player who walked into the entity now would have its `touch` called.
bool is_touchable(const Level& level, Entity entity);

/// The first player who carries the objective of this stand; null if nobody does.
Entity carrier_of(const Level& level, Entity stand);

/// The least time from the moment when a deed becomes possible to its effect, for a player who is waiting there.
Time least_duration(const Level& level, const Deed& deed);

}  // namespace gentity::plan
