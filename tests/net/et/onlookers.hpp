// Clients of a W:ET level that lose nothing and acknowledge at once, without the codec between.
#pragma once

#include <map>

#include "gentity/level.hpp"
#include "net/et/translate_entity.hpp"

namespace gentity::net::et {

using SentEntities = std::map<int, WireEntity>;
using SentStrings = std::map<int, std::string>;

struct SentEvent {
  bool in_own_state = false;
  int entity = 0;
  int number = 0;
  int parameter = 0;
};

/// What one client gets in one frame.
struct SentFrame {
  SentEntities entities;
  std::vector<SentEvent> events;  ///< Those that the client would play.
  std::vector<std::string> commands;
};

SentEntities translate_all(const std::vector<SnapshotEntity>& chosen, const SnapshotScene& scene,
                           const ClientView& view);

/// Adds the events that a client plays when it gets this frame's entities after those `before`.
void add_played_events(const SentEntities& before, SentFrame& frame);

class Onlookers {
 public:
  explicit Onlookers(std::size_t capacity = 512) : capacity_(capacity) {}

  /// Call it after each frame. Every player is a client.
  void look(const Level& level);

  [[nodiscard]] const SentFrame& sent_to(int client) const { return clients_.at(client).frame; }
  [[nodiscard]] const SnapshotScene& scene() const { return scene_; }

 private:
  struct Onlooker {
    ClientView view;
    SentFrame frame;
    int own_events = 0;
    int watched = 0;
  };

  void send_snapshot(const Level& level, int client, Onlooker& onlooker);

  std::size_t capacity_;
  SnapshotScene scene_;
  std::map<int, Onlooker> clients_;
  std::uint32_t sequence_ = 0;
};

/// The level's configstrings, with its models and sounds in their places.
SentStrings configstrings_of(const Level& level);

}  // namespace gentity::net::et
