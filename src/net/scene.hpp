// What a level has to show after a frame, and which clients may see each thing. It is given only the networked and
// shared parts of entities and the players' states, so nothing private can reach the wire.
#pragma once

#include <deque>

#include "core/outbox.hpp"
#include "gentity/net_state.hpp"
#include "gentity/player_state.hpp"
#include "net/sight.hpp"

namespace gentity::net {

/// When more is visible than fits, each kind has a share of the snapshot.
enum class Kind : std::uint8_t { player, solid, event, missile, scenery };
inline constexpr std::size_t kind_count = 5;

/// An entity that a client would draw, hear or collide with.
struct Sendable {
  Entity entity;
  const NetState* net = nullptr;
  const SharedState* shared = nullptr;
  Bounds bounds;
  Vec3 velocity;  ///< Of a missile.
  Kind kind = Kind::scenery;
};

/// An event, kept for long enough to outlast lost snapshots.
struct Happening {
  std::uint64_t number = 0;
  Time time{};
  Audience audience = 0;
  Entity source;           ///< Null for an event that stands alone.
  bool predicted = false;  ///< The source is a player, whose own state has it already.
  bool broadcast = false;
  NetState picture;  ///< The event as a temporary entity.
};

/// Fill it after each frame: `begin`, the players, the entities, the events, and `finish`. It points into the level, so
/// use it before the level next changes.
class Scene {
 public:
  /// After this long an event is no longer worth delivering.
  static constexpr Time event_patience = 1000ms;

  /// The level has been replaced. Events keep counting on.
  void forget_level();

  void begin(Time now, const Space& space);
  void add_player(int client, const PlayerState& state);
  /// In slot order.
  void add_entity(Entity entity, const NetState& net, const SharedState& shared);
  void add_event(const RaisedEvent& raised, const NetState& net, const SharedState& shared);
  void finish();

  [[nodiscard]] Time now() const { return now_; }
  /// Null if the client has no player. A follower has the state of the player it follows.
  [[nodiscard]] const PlayerState* player(int client) const { return players_.at(client); }
  [[nodiscard]] const std::vector<Sendable>& entities() const { return entities_; }
  /// Parallel to `entities`.
  [[nodiscard]] const std::vector<Audience>& audiences() const { return audiences_; }
  [[nodiscard]] const Sight& sight() const { return sight_; }

  /// Happenings are numbered in order. Those from `first_happening` up to `end_of_happenings` are still kept.
  [[nodiscard]] std::uint64_t first_happening() const { return first_happening_; }
  [[nodiscard]] std::uint64_t end_of_happenings() const { return first_happening_ + happenings_.size(); }
  [[nodiscard]] const Happening& happening(std::uint64_t number) const {
    return happenings_[number - first_happening_];
  }

 private:
  struct Located {
    Bounds bounds;
    Footprint footprint;
    bool known = false;
  };
  struct Unheard {
    Entity source;
    const SharedState* shared = nullptr;
  };

  [[nodiscard]] Audience audience_of(Entity entity, const SharedState& shared);
  void look_through_portals();

  Time now_{};
  const Space* space_ = nullptr;
  Sight sight_;
  std::array<const PlayerState*, max_clients> players_{};
  std::array<Audience, max_clients> watchers_{};  ///< By player: its own client, and those that follow it.
  Audience everyone_ = 0;
  std::vector<Sendable> entities_;
  std::vector<Audience> audiences_;
  std::vector<std::uint32_t> portals_;  ///< Indices into `entities_`.

  std::deque<Happening> happenings_;
  std::uint64_t first_happening_ = 0;
  std::vector<Unheard> unheard_;  ///< For this frame's happenings, until `finish` finds their audiences.

  // By the level's slots.
  std::vector<Located> located_;
  std::vector<std::uint32_t> announced_;  ///< The generation of the temporary entity that was last made a happening.
};

}  // namespace gentity::net
