// What a level has to show after a frame, and which clients may see each thing. It is given only the networked and
// shared parts of entities and the players' states, so nothing private can reach the wire.
#pragma once

#include <deque>

#include "engine/core/outbox.hpp"
#include "engine/core/pool.hpp"
#include "gentity/player_state.hpp"
#include "net/snapshot/still_entities.hpp"

namespace gentity {
class Level;
}

namespace gentity::net {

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
///
/// An entity is *listed*, and added anew in each frame, or it is *still*, and kept until it changes. Clients are sent
/// the same either way.
class SnapshotScene {
 public:
  /// After this long an event is no longer worth delivering.
  static constexpr Time event_lifetime = 1000ms;

  /// Below this slot all are listed, which costs less while they are few.
  std::uint32_t first_still_slot = EntityPool::first_extra_slot;
  /// The slots to add, and then `settle`, in this frame. The level adds those that change; see its changes.hpp.
  std::shared_ptr<SlotSet> unsettled;

  /// The level has been replaced. Events keep counting on.
  void forget_level();
  /// Every entity is about to be added anew.
  void forget_still() { still_ = {}; }

  void begin(Time now, const CollisionSpace& space);
  /// With a `camera`, the client sees from there and not through the player's eyes.
  void add_player(int client, const PlayerState& state, std::optional<Vec3> camera = {});
  /// In slot order.
  void add_entity(Entity entity, const NetState& net, const SharedState& shared);
  /// After a slot's entity has been added or passed over; `net` is null if there is none. Returns true if the slot can
  /// be left alone until it changes.
  bool settle(std::uint32_t slot, const NetState* net);
  void add_event(const RaisedEvent& raised, const NetState& net, const SharedState& shared);
  void finish();

  // For a game that decides for itself what is sent, in place of `add_entity` and `add_event`.

  /// In slot order. Only the `allowed` clients can get it.
  void add_sendable(const SendableEntity& sendable, ClientMask allowed = all_clients);
  /// Before the entities are added: in this frame, more than its own parts decides how this one is sent.
  void keep_listed(Entity entity);
  /// True the first time that it is asked about a temporary entity.
  bool is_new_temporary(Entity entity);
  /// The `carrier` gives the event its audience. Its number, time and audience are filled in here.
  void queue_event(const QueuedEvent& event, Entity carrier, const SharedState& shared, Range range,
                   ClientMask allowed = all_clients);
  /// Before the entities are added. Whoever could see `seen` is sent `needed` too. An `essential` one is not left out
  /// of a full snapshot.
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
  /// The listed ones, in slot order.
  [[nodiscard]] const std::vector<SendableEntity>& entities() const { return entities_; }
  /// Parallel to `entities`.
  [[nodiscard]] const std::vector<ClientMask>& audiences() const { return audiences_; }
  [[nodiscard]] const StillEntities& still() const { return still_; }
  /// Listed or still. The slot must have one.
  [[nodiscard]] const SendableEntity& entity_in(std::uint32_t slot) const {
    const SendableEntity* still = still_.find(slot);
    return still != nullptr ? *still : entities_[indices_[slot]];
  }
  /// The first from this slot on, listed or still; null if there is none.
  [[nodiscard]] const SendableEntity* next_entity(std::uint32_t slot) const;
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
  [[nodiscard]] bool can_be_still(std::size_t index) const;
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
  std::vector<std::uint32_t> kept_listed_;  ///< Slots, in order.
  StillEntities still_;

  std::deque<QueuedEvent> events_;
  std::uint64_t first_event_ = 0;
  std::vector<NewEvent> new_events_;  ///< For this frame's happenings, until `finish` finds their audiences.

  /// By the low bits of the slot. It has room for all that are listed.
  std::vector<CachedFootprint> footprints_;
  // By the level's slots.
  std::vector<std::uint32_t> indices_;    ///< Into `entities_`, for those that are there.
  std::vector<std::uint32_t> announced_;  ///< The generation of the temporary entity that was last made a happening.
};

}  // namespace gentity::net
