// What a map's entities mean for a player who moves, read from a fresh level. The graph is built from this alone.
#pragma once

#include <memory>
#include <vector>

#include "engine/collision/space.hpp"
#include "nav/cell_index.hpp"
#include "nav/movement.hpp"

namespace gentity::nav {

using GateId = std::uint16_t;
using MoverId = std::uint16_t;
inline constexpr GateId no_gate = 0xFFFF;
inline constexpr MoverId no_mover = 0xFFFF;
/// Entities past this many gates are left out of the graph. Solid ones still block, as strays.
inline constexpr std::size_t most_gates = 16'000;

/// Stands between two points of a path where the player is teleported.
inline constexpr Vec3 path_break{1e30F, 1e30F, 1e30F};

/// An entity's brushes or box, in one place.
struct Volume {
  int model = 0;  ///< 0 for a box.
  Bounds box;
  Vec3 origin;
  Vec3 angles;

  static Volume of(const SharedState& shared);
  /// As a solid entity, for `CollisionSpace`.
  [[nodiscard]] SharedState shared() const;
  [[nodiscard]] Bounds bounds() const;
  /// The same shape, to within a unit and a degree.
  [[nodiscard]] bool matches(const Volume& other) const;

  void declare(Fields& fields);
  friend bool operator==(const Volume&, const Volume&) = default;
};

enum class GateKind : std::uint8_t { solid, hazard, launcher, teleporter, mover_switch };
enum class SwitchAction : std::uint8_t { touch, bump, activate, shoot };

/// How a player comes out of a teleporter.
struct TeleportExit {
  Vec3 origin;
  std::optional<Vec3> velocity;  ///< Nothing if the player keeps their own.
  int move_time = 0;
  std::uint32_t move_flags = 0;

  void declare(Fields& fields);
};

constexpr std::uint8_t team_bit(Team team) { return static_cast<std::uint8_t>(1 << static_cast<int>(team)); }
inline constexpr std::uint8_t all_teams = 0xFF;

/// Anything of an entity that edges can depend on: a solid in one of its places, or a trigger. A door has two, and a
/// construction has one for each stage.
struct Gate {
  GateKind kind = GateKind::solid;
  Volume volume;
  Bounds bounds;
  int map_index = -1;
  bool fixed = false;              ///< Nothing can change it, so it counts as part of the map.
  bool at_start = false;           ///< It is there in a fresh level.
  std::uint8_t teams = all_teams;  ///< The `team_bit`s of those whom a trigger or switch acts on.

  MoverId mover = no_mover;  ///< The mover of which a solid is one position.
  GateId next = no_gate;     ///< The position that the mover goes to from here.
  int ride_ms = 0;           ///< How long that takes.

  float damage_per_second = 0;
  Vec3 velocity;  ///< What a launcher gives.
  std::vector<TeleportExit> exits;

  SwitchAction action = SwitchAction::touch;
  std::vector<MoverId> opens;
  int delay_ms = 0;  ///< From working a switch until its movers start; for a launcher, the least time between launches.
  bool ignores_locks = false;  ///< The switch works through the map's script, which no lock stops.

  void declare(Fields& fields);
};

/// A door, lift, button, train, or other mover whose way is known.
struct MoverInfo {
  GateId rest = no_gate;  ///< Its first position. The others follow by `Gate::next`.
  bool periodic = false;  ///< It goes through its positions by itself, for ever.
  bool returns = false;   ///< After a use it comes back by itself.
  bool opens_on_approach = false;
  bool stays_for_rider = false;  ///< It does not come back while a player stands on it.
  bool rises = false;            ///< A use lifts it, so a player who sets it off in passing is carried away.
  int wait_ms = 0;               ///< How long it stays at its far end; for a periodic mover, its period.
  Bounds swept;

  void declare(Fields& fields);
};

struct Survey {
  Movement movement;
  std::vector<Gate> gates;
  std::vector<MoverInfo> movers;
  std::vector<Vec3> spawns;  ///< Every spawn point, active or not.
  std::vector<Vec3> seeds;   ///< Further places to flood from, so that what only a trick jump reaches has routes too.
  std::vector<Vec3> items;   ///< The flood makes an extra effort to reach these.
  Bounds item_reach;

  // `index_survey` derives these from the above.
  std::shared_ptr<const CollisionSpace> space;  ///< The map with no entities.
  float floor_of_map = 0;                       ///< A player below this height falls for ever.
  CellIndex gate_cells;
  std::vector<std::vector<GateId>> gates_by_model;  ///< Boxes are under model 0.
  std::vector<GateId> own_triggers;                 ///< The switches that doors and lifts have made for themselves.

  [[nodiscard]] GateId gate_count() const { return static_cast<GateId>(gates.size()); }
  [[nodiscard]] std::span<const GateId> gates_of_model(int model) const {
    return model >= 0 && model < std::ssize(gates_by_model) ? gates_by_model[model] : std::span<const GateId>();
  }
  [[nodiscard]] const MoverInfo* mover_of(GateId gate) const {
    return gate != no_gate && gates[gate].mover != no_mover ? &movers[gates[gate].mover] : nullptr;
  }
  [[nodiscard]] bool is_periodic(GateId gate) const { return mover_of(gate) != nullptr && mover_of(gate)->periodic; }
  /// Whether two solids are positions or stages of one entity, and so are never there together.
  [[nodiscard]] bool exclude_each_other(GateId a, GateId b) const;
  /// Whether a body that goes through these origins meets the volume.
  [[nodiscard]] bool path_meets(std::span<const Vec3> path, const Bounds& body, const Volume& volume) const;
  [[nodiscard]] Sweep sweep(Vec3 from, Vec3 to, const Bounds& body) const {
    return {.start = from,
            .end = to,
            .box = body,
            .mask = mask::player_solid | movement.also_solid,
            .capsule = movement.capsule()};
  }

  /// Returns `no_gate` past `most_gates`.
  GateId add(Gate gate);
  void declare(Fields& fields);
};

/// Whether the gate is a trigger that sets off a lift, which carries away a player who only meant to pass.
bool starts_lift(const Survey& survey, const Gate& gate);

/// Reads a level that was opened for this purpose, and changes it. It must not have run yet.
Survey take_survey(Level& fresh, const Movement& movement);

/// A survey that has found nothing, and so gives a graph with no nodes.
Survey empty_survey(const Map& map, const Movement& movement);

/// Whether the entity stops players when it is linked, and is neither a player nor a missile.
bool is_solid_scenery(const Level& level, Entity entity);

}  // namespace gentity::nav
