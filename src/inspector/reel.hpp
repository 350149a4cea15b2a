// A level with a past that can be gone back to, and a future that pokes rewrite.
#pragma once

#include "app/input_player.hpp"
#include "inspector/chronicle.hpp"
#include "inspector/poke.hpp"
#include "replay/playback.hpp"

namespace gentity::inspector {

/// All that a level is played from.
struct Staging {
  Map map;
  replay::MapOrigin origin;
  InputScript script;
  LevelOptions options;                      ///< The script's seed, frame length and settings count instead of these.
  std::vector<std::filesystem::path> files;  ///< Those that it was read from.
};

using Deadline = std::chrono::steady_clock::time_point;

inline Deadline deadline_in(std::chrono::nanoseconds span) { return std::chrono::steady_clock::now() + span; }
inline bool has_passed(Deadline deadline) { return std::chrono::steady_clock::now() >= deadline; }

/// Whatever moves it throws `InputError` for a damaged recording, or a line of the script that the game refuses.
class Reel {
 public:
  /// A poke, and what it was aimed at. An edit of the map can give the same handle to another entity.
  struct PastPoke {
    Poke poke;
    std::int64_t frame = 0;
    std::string classname;
    std::string name;
  };

  explicit Reel(Staging staging);
  Reel(replay::Recording recording, replay::PlaybackOptions options);
  Reel(const Reel&) = delete;
  Reel& operator=(const Reel&) = delete;

  [[nodiscard]] const Level& level() const { return playback_.level(); }
  [[nodiscard]] const Chronicle& chronicle() const { return chronicle_; }
  [[nodiscard]] const replay::Recording& recording() { return playback_.recording(); }
  [[nodiscard]] std::int64_t frame() const { return playback_.frame(); }
  [[nodiscard]] Time first_time() const { return playback_.first().time; }
  [[nodiscard]] Time last_time() const { return playback_.last().time; }
  /// A recording is only played back, until it is poked.
  [[nodiscard]] bool can_go_on() const { return plays_on_; }
  /// Whether the present frame is the last that the input script asks for.
  [[nodiscard]] bool at_script_end() const;
  [[nodiscard]] const std::vector<PastPoke>& pokes() const { return pokes_; }

  /// Plays the next frame, be it known or new. Returns false if there is none.
  bool advance();
  /// Past the known frames, these play on until the deadline.
  void seek_frame(std::int64_t target, Deadline deadline);
  void seek_time(Time time, Deadline deadline);
  /// Plays what is left of the input script, or a second's worth of work on it, so that its events can be seen
  /// coming. Then it returns to the present.
  void look_ahead();

  /// Drops the future, applies the poke, and plays the frame that shows it.
  void poke(const Poke& poke);
  /// Plays to the frame of each poke, and makes those that still fit.
  void repeat(std::span<const PastPoke> pokes, Deadline deadline);

  /// Reads more of a recording's events into the chronicle. Returns false if there were none left.
  bool read_events(Deadline deadline);
  /// Reads all that it has not read, up to the present frame.
  void catch_up_on_events();

 private:
  EventLog listener();
  replay::Playback open(Staging& staging);
  void read_events_to(std::int64_t last);
  Level& take_over();
  void play_new_frame(Level& level);
  void send_idle_commands(Level& level) const;

  Chronicle chronicle_;
  InputScript script_;
  bool is_new_ = true;  ///< What the level does has not been heard before.
  replay::Playback playback_;
  bool plays_on_ = true;
  std::optional<InputPlayer> player_;        ///< While it is in step with the level.
  std::optional<std::int64_t> unread_from_;  ///< The first frame of a recording whose events are not in the chronicle.
  std::vector<PastPoke> pokes_;
};

}  // namespace gentity::inspector
