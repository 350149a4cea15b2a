// A level that is played a frame at a time by `Actor`s, and recorded.
#pragma once

#include "engine/level/gear_catalog.hpp"
#include "gentity/controller.hpp"
#include "plan/failure.hpp"
#include "plan/ways.hpp"
#include "replay/playback.hpp"

namespace gentity::plan {

/// The time after loading in which a map sets itself up.
inline constexpr Time settling_time = 1s;

GearCatalog catalog_of(GameKind game);

/// How a player gets to the place of a deed.
enum class Travel : std::uint8_t {
  teleport,  ///< At once, if the player could walk there.
  walk,      ///< On foot, with ordinary commands.
};

struct TimeLimits {
  Time level_time = std::chrono::hours(1);
  Time real_time = std::chrono::minutes(5);
};

struct PlaythroughOptions {
  Travel travel = Travel::teleport;
  replay::MapOrigin origin;
  TimeLimits limits;
  std::string command = "test";                   ///< The command that the recording names as its maker.
  std::function<void(const Level&)> after_frame;  ///< May be empty.
};

/// Gives an actor's commands. It repeats the same keys in every frame, until a deed changes them.
struct PlayerControls final : Controller {
  Command next_command(const PlayerView& view) override;

  Command keys;
  std::shared_ptr<Controller> steering;  ///< While set, it gives the commands in place of `keys`.
  Vec3 home;                             ///< Where the player spawned on joining, or at their latest `respawn`.
  Entity escorted;                       ///< Without `steering`, the player is moved to this vehicle before each frame.
  std::string death_on_escort;           ///< Describes the player's death, if there was one during the escort.
};

class Playthrough {
 public:
  /// Plays the `settling_time`. Throws `InputError`.
  Playthrough(const Map& map, const LevelOptions& level, PlaythroughOptions options = {});
  Playthrough(const Playthrough&) = delete;
  Playthrough& operator=(const Playthrough&) = delete;

  /// Goes on with a new level and a new recording, with no players. Without an `origin` the map is from where the last
  /// one was. Throws `InputError`, and keeps the old level, if the new one does not open.
  void reopen(const Map& map, const LevelOptions& level, const std::optional<replay::MapOrigin>& origin);

  /// Change the level only through inputs, or the recording would not replay.
  [[nodiscard]] Level& level() const { return *level_; }
  [[nodiscard]] const GearCatalog& catalog() const { return catalog_; }
  [[nodiscard]] bool is_et() const { return catalog_.game == GameKind::et; }
  [[nodiscard]] Travel travel() const { return options_.travel; }
  [[nodiscard]] const replay::Recording& recording() { return playback_.recording(); }
  [[nodiscard]] replay::Recording finished_recording() { return playback_.finished_recording(); }

  /// Adds a player with the lowest free client number, and plays one frame.
  Entity join(input::Join request);
  /// Throws `InputError` if the player has left.
  PlayerControls& controls_of(Entity player);

  /// Applies each player's command and runs one frame. Throws `UnmetExpectation` past a time limit, or for a
  /// `fatal_fault`.
  void play_frame();
  void play(Time span);
  /// Plays until `done`, which is checked before each frame. Returns false if that takes longer than `within`.
  bool play_until(Time within, const std::function<bool()>& done);

  /// The events since the start of the latest `play_frame`.
  [[nodiscard]] std::span<const replay::RecordedEvent> latest_events() const { return latest_; }
  /// The first of the `latest_events` that has this kind, and this entity if one is given. Null if there is none.
  [[nodiscard]] const replay::RecordedEvent* latest(std::string_view kind, Entity entity = {}) const;

  /// The first fault so far that would have stopped the real server.
  [[nodiscard]] std::optional<UnmetExpectation> fatal_fault();
  /// Words a fault that stops the real server as a failure.
  [[nodiscard]] UnmetExpectation failure_at(const Diagnostic& fault) const;
  /// Returns "; X died while escorting Y" for each such death, since that is the likely cause of a failure.
  [[nodiscard]] std::string escort_deaths() const;

  std::vector<TrickJump> trick_jumps;  ///< They count as ways for every player.

 private:
  replay::Playback open(const Map& map, const LevelOptions& level, const replay::MapOrigin& origin);
  void settle();
  void end_frame();
  LevelOptions with_event_log(LevelOptions options);
  void note_death(const LogEvent& event);

  PlaythroughOptions options_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  GearCatalog catalog_;
  std::vector<replay::RecordedEvent> latest_;
  std::size_t harmless_diagnostics_ = 0;  ///< How many of the level's diagnostics are known not to be fatal.
  Level* level_ = nullptr;
  replay::Playback playback_;
  std::array<PlayerControls, max_clients> controls_{};
};

}  // namespace gentity::plan
