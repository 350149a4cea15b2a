// What a level has to show after a frame, and which clients may see each thing. It is given only the networked and
// shared parts of entities and the players' states, so nothing private can reach the wire.
#pragma once

#include <deque>

#include "engine/core/outbox.hpp"
#include "gentity/net_state.hpp"
#include "gentity/player_state.hpp"
#include "net/snapshot/client_visibility.hpp"

namespace gentity::net {

/// When more is visible than fits, each kind has a share of the snapshot.
enum class EntityCategory : std::uint8_t { player, solid, event, missile, scenery };
inline constexpr std::size_t category_count = 5;

/// An entity that a client would draw, hear or collide with.
struct SendableEntity {
  Entity entity;
  const NetState* net = nullptr;
  const SharedState* shared = nullptr;
  Bounds bounds;
  Vec3 velocity;  ///< Of a missile.
  EntityCategory category = EntityCategory::scenery;
};

/// An event, kept for long enough to outlast lost snapshots.
struct QueuedEvent {
  std::uint64_t number = 0;
  Time time{};
  ClientMask audience = 0;
  Entity source;           ///< Null for an event that stands alone.
  bool predicted = false;  ///< The source is a player, whose own state has it already.
  bool broadcast = false;
  NetState temp_entity;  ///< The event as a temporary entity.
};

/// Fill it after each frame: `begin`, the players, the entities, the events, and `finish`. It points into the level, so
/// use it before the level next changes.
class SnapshotScene {
 public:
  /// After this long an event is no longer worth delivering.
  static constexpr Time event_lifetime = 1000ms;

  /// The level has been replaced. Events keep counting on.
  void forget_level();

  void begin(Time now, const CollisionSpace& space);
  void add_player(int client, const PlayerState& state);
  /// In slot order.
  void add_entity(Entity entity, const NetState& net, const SharedState& shared);
  void add_event(const RaisedEvent& raised, const NetState& net, const SharedState& shared);
  void finish();

  [[nodiscard]] Time now() const { return now_; }
  /// Null if the client has no player. A follower has the state of the player it follows.
  [[nodiscard]] const PlayerState* player(int client) const { return players_.at(client); }
  [[nodiscard]] const std::vector<SendableEntity>& entities() const { return entities_; }
  /// Parallel to `entities`.
  [[nodiscard]] const std::vector<ClientMask>& audiences() const { return audiences_; }
  [[nodiscard]] const ClientVisibility& visibility() const { return visibility_; }

  /// Happenings are numbered in order. Those from `first_event` up to `end_of_events` are still kept.
  [[nodiscard]] std::uint64_t first_event() const { return first_event_; }
  [[nodiscard]] std::uint64_t end_of_events() const { return first_event_ + events_.size(); }
  [[nodiscard]] const QueuedEvent& queued_event(std::uint64_t number) const { return events_[number - first_event_]; }

 private:
  struct CachedFootprint {
    Bounds bounds;
    PvsFootprint footprint;
    bool known = false;
  };
  struct NewEvent {
    Entity source;
    const SharedState* shared = nullptr;
  };

  [[nodiscard]] ClientMask audience_of(Entity entity, const SharedState& shared);
  void look_through_portals();

  Time now_{};
  const CollisionSpace* space_ = nullptr;
  ClientVisibility visibility_;
  std::array<const PlayerState*, max_clients> players_{};
  std::array<ClientMask, max_clients> watchers_{};  ///< By player: its own client, and those that follow it.
  ClientMask everyone_ = 0;
  std::vector<SendableEntity> entities_;
  std::vector<ClientMask> audiences_;
  std::vector<std::uint32_t> portals_;  ///< Indices into `entities_`.

  std::deque<QueuedEvent> events_;
  std::uint64_t first_event_ = 0;
  std::vector<NewEvent> new_events_;  ///< For this frame's happenings, until `finish` finds their audiences.

  // By the level's slots.
  std::vector<CachedFootprint> footprints_;
  std::vector<std::uint32_t> announced_;  ///< The generation of the temporary entity that was last made a happening.
};

}  // namespace gentity::net
