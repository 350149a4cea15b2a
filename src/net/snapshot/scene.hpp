// What a level has to show after a frame, and which clients may see each thing. It is given only the networked and
// shared parts of entities and the players' states, so nothing private can reach the wire.
#pragma once

#include <deque>

#include "engine/core/outbox.hpp"
#include "gentity/net_state.hpp"
#include "gentity/player_state.hpp"
#include "net/snapshot/client_visibility.hpp"

namespace gentity {
class Level;
}

namespace gentity::net {

/// When more is visible than fits, each kind has a share of the snapshot.
enum class EntityCategory : std::uint8_t { player, solid, event, missile, scenery };
inline constexpr std::size_t category_count = 5;

/// From where an entity or event can be perceived.
enum class Range : std::uint8_t { by_server_flags, everywhere, in_view };

/// An entity that a client would draw, hear or collide with.
struct SendableEntity {
  Entity entity;
  const NetState* net = nullptr;
  const SharedState* shared = nullptr;
  Bounds bounds;
  Vec3 velocity;  ///< Of a missile.
  EntityCategory category = EntityCategory::scenery;
  Range range = Range::by_server_flags;
  std::uint16_t fixed_number = 0;  ///< If not 0, its number for every client.
  ClientMask essential_to = 0;     ///< These clients get it before all but the players.
};

/// An event, kept for long enough to outlast lost snapshots.
struct QueuedEvent {
  std::uint64_t number = 0;
  Time time{};
  ClientMask audience = 0;
  Entity source;               ///< Null for an event that stands alone.
  bool predicted = false;      ///< The source is a player, whose own state has it already.
  bool broadcast = false;      ///< It matters as much at any distance.
  bool needs_subject = false;  ///< It is only for clients that know its `other` or `other2` as a player or corpse.
  NetState temp_entity;        ///< The event as a temporary entity.
  NetExtras extras;
};

inline bool may_be_sent(const SharedState& shared) {
  return shared.link.linked && (shared.server_flags & server_flag::no_client) == 0;
}

/// What a player collides with or swims in.
inline constexpr Contents obstructing = mask::player_solid | mask::liquid;

/// Fill it after each frame: `begin`, the players, the entities, the events, and `finish`. It points into the level, so
/// use it before the level next changes.
class SnapshotScene {
 public:
  /// After this long an event is no longer worth delivering.
  static constexpr Time event_lifetime = 1000ms;

  /// The level has been replaced. Events keep counting on.
  void forget_level();

  void begin(Time now, const CollisionSpace& space);
  /// With a `camera`, the client sees from there and not through the player's eyes.
  void add_player(int client, const PlayerState& state, std::optional<Vec3> camera = {});
  /// In slot order.
  void add_entity(Entity entity, const NetState& net, const SharedState& shared);
  void add_event(const RaisedEvent& raised, const NetState& net, const SharedState& shared);
  void finish();

  // For a game that decides for itself what is sent, in place of `add_entity` and `add_event`.

  /// In slot order. Only the `allowed` clients can get it.
  void add_sendable(const SendableEntity& sendable, ClientMask allowed = all_clients);
  /// True the first time that it is asked about a temporary entity.
  bool is_new_temporary(Entity entity);
  /// The `carrier` gives the event its audience. Its number, time and audience are filled in here.
  void queue_event(const QueuedEvent& event, Entity carrier, const SharedState& shared, Range range,
                   ClientMask allowed = all_clients);
  /// Whoever could see `seen` is sent `needed` too. An `essential` one is not left out of a full snapshot.
  void add_dependency(Entity seen, const SharedState& shared, Entity needed, bool essential);
  /// A client, and those who follow its player.
  [[nodiscard]] ClientMask watchers_of(int client) const { return watchers_.at(client); }
  /// The level that the scene was read from, for a protocol that works out fields only for what it sends.
  const Level* level = nullptr;

  [[nodiscard]] Time now() const { return now_; }
  /// The world counts as the first.
  [[nodiscard]] int inline_model_count() const { return space_->world().model_count(); }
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
    Range range = Range::by_server_flags;
    ClientMask allowed = all_clients;
  };
  struct Dependency {
    Entity seen;
    const SharedState* shared = nullptr;
    Entity needed;
    bool essential = false;
  };

  [[nodiscard]] ClientMask audience_of(Entity entity, const SharedState& shared, Range range = Range::by_server_flags);
  [[nodiscard]] std::optional<std::size_t> index_of(Entity entity) const;
  void meet_dependencies();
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
  /// Indices too, with the clients that are allowed each.
  std::vector<std::pair<std::size_t, ClientMask>> restrictions_;
  std::vector<Dependency> dependencies_;

  std::deque<QueuedEvent> events_;
  std::uint64_t first_event_ = 0;
  std::vector<NewEvent> new_events_;  ///< For this frame's happenings, until `finish` finds their audiences.

  // By the level's slots.
  std::vector<CachedFootprint> footprints_;
  std::vector<std::uint32_t> announced_;  ///< The generation of the temporary entity that was last made a happening.
};

}  // namespace gentity::net
