// One client's run of snapshots, in no wire format: what each holds, under which numbers, and with which events.
//
// An event rides on its entity, and stays there until the client acknowledges it. One that finds that place taken, or
// its entity not shown, travels as a temporary entity until acknowledged. So each fires once, whatever is lost.
#pragma once

#include "net/importance.hpp"
#include "net/numbers.hpp"

namespace gentity::net {

/// An entity of a snapshot. It has one of `sendable` and `happening`.
struct Shown {
  Number number = 0;
  const Sendable* sendable = nullptr;
  const Happening* happening = nullptr;
};

struct SnapshotRoom {
  std::size_t entities = 0;
  /// How many of them, players aside, may be new since the snapshot that the client last acknowledged. This bounds the
  /// size: a crowd comes into view over several snapshots.
  std::size_t unconfirmed = 0;
};

struct LeftOut {
  std::size_t entities = 0;           ///< Visible, but not in the latest snapshot.
  std::uint64_t entities_so_far = 0;  ///< Summed over all snapshots.
  std::uint64_t events_so_far = 0;    ///< Never sent.
};

class Viewer {
 public:
  /// `end` is above the highest entity number of the protocol.
  Viewer(int client, Number end);

  /// The client has dropped all that it knew. Events before now are not for it.
  void start_over(const Scene& scene);
  Number reserve(std::uint32_t slot) { return numbers_.reserve(slot); }

  /// The entities of the next snapshot, the most important first. The scene must have the client's player.
  const std::vector<Shown>& compose(const Scene& scene, const SnapshotRoom& room);
  /// The first `count` of those were sent as the snapshot with this sequence number, which rises with each.
  void sent(std::uint32_t sequence, std::size_t count);
  /// The client has this snapshot, which is of this time.
  void acknowledge(std::uint32_t sequence, Time time);

  // Of the snapshot just composed.

  /// Nothing if the entity is neither in it nor a player.
  [[nodiscard]] std::optional<Number> number_of(Entity entity) const;
  /// The event that rides on an entity, or on the viewer's own player.
  [[nodiscard]] const EventSlot& event_on(Number number) const { return seats_[number].event; }

  [[nodiscard]] const LeftOut& left_out() const { return left_out_; }

 private:
  /// What the client is being told under one number. A sequence of 0 stands for not yet sent.
  struct Seat {
    std::uint32_t composed = 0;  ///< In which call of `compose` it was last chosen.
    std::uint32_t since = 0;     ///< The first snapshot of the run that has shown it without a break.
    bool carries_events = false;
    EventSlot event;
    std::uint32_t event_since = 0;
    Time event_time{};
  };
  struct Parcel {
    std::uint64_t happening = 0;
    std::optional<Number> number;  ///< Once it has been sent.
    bool delivered = false;        ///< To its entity.
  };

  [[nodiscard]] bool is_confirmed(std::uint32_t since) const { return since != 0 && since <= acknowledged_; }
  [[nodiscard]] bool was_shown(Entity entity) const;
  void collect_parcels(const Scene& scene, const PlayerState& player, std::size_t most);
  std::size_t unused_room_for_events(std::size_t capacity);
  bool put_on_source(const Happening& happening);
  std::size_t gather(const Scene& scene, const PlayerState& player, std::size_t capacity);
  void seat(const Scene& scene, const SnapshotRoom& room);
  void expire_event(Seat& seat) const;

  int client_;
  Number end_;
  Numbers numbers_;
  std::vector<Seat> seats_;
  std::vector<Parcel> parcels_;
  std::uint64_t next_happening_ = 0;
  std::uint32_t acknowledged_ = 0;
  std::uint32_t composed_ = 0;
  Time now_{};
  Number own_ = 0;            ///< Of the player whose view it is.
  std::vector<Number> held_;  ///< In the snapshot sent last...
  Time held_at_{};            ///< ...which was of this time.
  std::size_t event_room_ = 0;
  Time event_room_until_{};
  LeftOut left_out_;

  // Between `compose` and `sent`.
  Candidates candidates_;
  std::vector<Choice> chosen_;
  std::vector<Shown> shown_;
  std::size_t visible_ = 0;
};

}  // namespace gentity::net
