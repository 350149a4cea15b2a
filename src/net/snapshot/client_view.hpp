// One client's run of snapshots, in no wire format: what each holds, under which numbers, and with which events.
//
// An event rides on its entity, and stays there until the client acknowledges it. One that finds that place taken, or
// its entity not shown, travels as a temporary entity until acknowledged. So each fires once, whatever is lost.
//
// With `ViewRules::event_rings` an entity holds four, and a client plays none that the entity had when it came into
// view. So an event rides only on an entity that the client is known to have. A player's events always ride.
#pragma once

#include "net/snapshot/entity_numbers.hpp"
#include "net/snapshot/priority.hpp"

namespace gentity::net {

/// An entity of a snapshot. It has one of `sendable` and `queued_event`.
struct SnapshotEntity {
  EntityNumber number = 0;
  const SendableEntity* sendable = nullptr;
  const QueuedEvent* queued_event = nullptr;
  /// The numbers of an event's `other` and `other2`. They stay as they were first sent, or it would fire again.
  std::array<std::optional<EntityNumber>, 2> subjects{};
};

/// Where the protocols differ.
struct ViewRules {
  EntityNumber fixed_numbers = 0;  ///< So many of the highest numbers are kept for `SendableEntity::fixed_number`.
  bool event_rings = false;
};

struct SnapshotLimits {
  std::size_t entities = 0;
  /// How many of them, players aside, may be new since the snapshot that the client last acknowledged. This bounds the
  /// size: a crowd comes into view over several snapshots.
  std::size_t unconfirmed = 0;
};

struct OverflowCounts {
  std::size_t entities = 0;           ///< Visible, but not in the latest snapshot.
  std::uint64_t entities_so_far = 0;  ///< Summed over all snapshots.
  std::uint64_t events_so_far = 0;    ///< Never sent.
};

class ClientView {
 public:
  /// `end` is above the highest entity number of the protocol.
  ClientView(int client, EntityNumber end, const ViewRules& rules = {});

  /// The client has dropped all that it knew. Events before now are not for it.
  void reset(const SnapshotScene& scene);
  EntityNumber reserve(std::uint32_t slot) { return numbers_.reserve(slot); }
  /// The number under which the entity can have a baseline.
  EntityNumber reserve(const SendableEntity& sendable) {
    return sendable.fixed_number != 0 ? sendable.fixed_number : reserve(sendable.entity.slot);
  }

  /// The entities of the next snapshot, the most important first. The scene must have the client's player.
  const std::vector<SnapshotEntity>& build(const SnapshotScene& scene, const SnapshotLimits& limits);
  /// The first `count` of those were sent as the snapshot with this sequence number, which rises with each.
  void sent(std::uint32_t sequence, std::size_t count);
  /// The client has this snapshot, which is of this time.
  void acknowledge(std::uint32_t sequence, Time time);

  // Of the snapshot just composed.

  /// Nothing if the entity is neither in it nor a player.
  [[nodiscard]] std::optional<EntityNumber> number_of(Entity entity) const;
  /// The event that rides on an entity, or on the viewer's own player.
  [[nodiscard]] const EventSlot& event_on(EntityNumber number) const { return number_states_[number].event; }

  /// With `ViewRules::event_rings`, the events that ride on an entity.
  [[nodiscard]] const EventRing& ring_on(EntityNumber number) const { return rings_[number].events; }

  [[nodiscard]] const OverflowCounts& left_out() const { return left_out_; }

 private:
  /// What the client is being told under one number. A sequence of 0 stands for not yet sent.
  struct NumberState {
    std::uint32_t last_build = 0;  ///< In which call of `build` it was last chosen.
    std::uint32_t since = 0;       ///< The first snapshot of the run that has shown it without a break.
    bool carries_events = false;
    bool is_corpse = false;
    EventSlot event;
    std::uint32_t event_since = 0;
    Time event_time{};
  };
  /// It outlasts its entity's absence, which the client may have missed. Setting it back would replay events.
  struct RingState {
    static constexpr std::uint32_t unsent = UINT32_MAX;

    EventRing events;
    std::array<std::uint32_t, 4> since{};  ///< The first snapshot that had each; 0 for a free place.
  };
  struct PendingEvent {
    std::uint64_t queued_event = 0;
    std::optional<EntityNumber> number;  ///< Once it has been sent.
    bool delivered = false;              ///< To its entity.
    std::array<std::optional<EntityNumber>, 2> subjects{};
  };

  [[nodiscard]] bool is_confirmed(std::uint32_t since) const { return since != 0 && since <= acknowledged_; }
  [[nodiscard]] bool was_shown(Entity entity) const;
  void update_pending_events(const SnapshotScene& scene, const PlayerState& player, std::size_t most);
  std::size_t unused_room_for_events(std::size_t capacity);
  bool attach_to_source(const QueuedEvent& queued_event);
  bool add_to_ring(const QueuedEvent& queued_event);
  bool name_subjects(PendingEvent& pending, const QueuedEvent& queued_event) const;
  std::size_t gather(const SnapshotScene& scene, const PlayerState& player, std::size_t capacity);
  void gather_still(const StillEntities& still, const PlayerState& player, std::size_t count);
  void prefetch_numbers() const;
  void assign_numbers(const SnapshotScene& scene, const SnapshotLimits& limits);
  void expire_event(NumberState& state) const;

  int client_;
  EntityNumber end_;
  ViewRules rules_;
  EntityNumberMap numbers_;
  std::vector<RingState> rings_;  ///< By number; empty without `ViewRules::event_rings`.
  std::vector<NumberState> number_states_;
  std::vector<PendingEvent> pending_events_;
  std::uint64_t next_event_ = 0;
  std::uint32_t acknowledged_ = 0;
  std::uint32_t build_count_ = 0;
  Time now_{};
  EntityNumber own_ = 0;            ///< Of the player whose view it is.
  std::vector<EntityNumber> held_;  ///< In the snapshot sent last...
  Time held_at_{};                  ///< ...which was of this time.
  std::size_t event_room_ = 0;
  Time event_room_until_{};
  OverflowCounts left_out_;

  // Between `build` and `sent`.
  CandidateLists candidates_;
  std::vector<ChosenCandidate> chosen_;
  std::vector<SnapshotEntity> shown_;
  std::size_t visible_ = 0;
};

}  // namespace gentity::net
