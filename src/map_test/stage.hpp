// The level of one test, which is played a frame at a time and recorded.
#pragma once

#include "game/catalog.hpp"
#include "map_test/results.hpp"
#include "replay/playback.hpp"

namespace gentity::map_test {

/// An expectation was not met, or a deed could not be done.
struct Unmet : std::runtime_error {
  Unmet(const std::string& expected, std::string what_happened)
      : std::runtime_error(expected), instead(std::make_shared<const std::string>(std::move(what_happened))) {}

  std::shared_ptr<const std::string> instead;  ///< Shared, since copying an exception must not throw.
};

struct Limits {
  Time level_time = std::chrono::hours(1);
  Time real_time = std::chrono::minutes(5);
};

/// What a test's player keeps doing until told otherwise.
struct Habits {
  Command keys;
  Vec3 home;        ///< Where they first spawned.
  Entity escorted;  ///< They are put on this before each frame.
};

class Stage {
 public:
  /// Plays the first second, in which a map sets itself up. Throws `InputError`.
  Stage(const Map& map, LevelOptions options, replay::MapOrigin origin, const Limits& limits);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  /// Change it only by inputs, or the recording would not replay.
  [[nodiscard]] Level& level() const { return *level_; }
  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  [[nodiscard]] bool is_et() const { return catalog_.game == GameKind::et; }
  [[nodiscard]] const replay::Recording& recording() { return playback_.recording(); }
  [[nodiscard]] replay::Recording finished_recording() { return playback_.finished_recording(); }

  /// As the lowest free client, and then plays a frame.
  Entity join(input::Join request);
  /// Throws `InputError` for one who has left.
  Habits& habits_of(Entity player);

  /// Each player's command, and then the frame. Throws `Unmet` past the limits.
  void play_frame();
  void play(Time span);
  /// Plays until `done`, which it asks first. Returns false if that takes longer than `within`.
  bool play_until(Time within, const std::function<bool()>& done);

  /// Since the latest frame's commands began.
  [[nodiscard]] std::span<const replay::RecordedEvent> latest_events() const { return latest_; }
  /// The first of those that is of this kind, and of this entity if one is given.
  [[nodiscard]] const replay::RecordedEvent* latest(std::string_view kind, Entity entity = {}) const;

  /// Events that have met an expectation, and so meet no other.
  std::set<std::uint64_t> claimed;

 private:
  LevelOptions observed(LevelOptions options);

  Limits limits_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  Catalog catalog_;
  std::vector<replay::RecordedEvent> latest_;
  Level* level_ = nullptr;
  replay::Playback playback_;
  std::array<Habits, max_clients> habits_{};
};

}  // namespace gentity::map_test
