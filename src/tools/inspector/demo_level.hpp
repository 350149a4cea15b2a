// A level that shows one frame of a demo. It never plays: each frame is set up anew, on the map as it stood at the
// start.
#pragma once

#include "gentity/level.hpp"
#include "net/demo/demo.hpp"

namespace gentity::inspector {

/// The part of each entity that stands for one of a demo's.
struct SentEntity {
  static constexpr std::string_view part_name = "sent";

  int number = 0;
  Team team = Team::free;  ///< Of a player.
  std::optional<int> health;
  std::vector<KeyValue> values;

  void declare(Fields& fields);
};

class DemoLevel {
 public:
  /// Throws `InputError`.
  DemoLevel(const Map& map, const net::DemoSummary& summary);

  void show(const net::DemoFrame& frame, std::int64_t index, Time time);
  [[nodiscard]] const Level& level() const { return level_; }
  /// What stands for this player in any frame that shows them. Null if none does.
  [[nodiscard]] Entity player(int client) const;

 private:
  std::map<int, Entity> spawn_stand_ins(const net::DemoFrame& frame);
  void place(Entity entity, const net::DemoEntity& sent);
  void follow_spline(Entity entity, const net::DemoEntity& sent);

  Level start_;
  Level level_;
  std::vector<int> numbers_;
  std::map<int, Entity> brushes_;  ///< The map's own entities, by inline model.
  std::map<int, Entity> handles_;  ///< By number: the stand-in's, which is the same in every frame.
};

}  // namespace gentity::inspector
