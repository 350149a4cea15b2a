// A level with its recording, so that it can be rewound. A poke replaces all later frames.
#pragma once

#include "app/input_script_player.hpp"
#include "replay/playback.hpp"
#include "tools/inspector/bot_history.hpp"
#include "tools/inspector/frame_history.hpp"
#include "tools/inspector/poke.hpp"
#include "tools/playtest/lineup.hpp"

namespace gentity::inspector {

/// The map, inputs and options that a level is played from.
struct LevelSource {
  Map map;
  replay::MapOrigin origin;
  InputScript script;
  LevelOptions options;                      ///< The script's seed, frame length and settings override these.
  std::vector<std::filesystem::path> files;  ///< The files to watch for changes.
  playtest::Lineup bots;
};

using Deadline = std::chrono::steady_clock::time_point;

inline Deadline deadline_in(std::chrono::nanoseconds span) { return std::chrono::steady_clock::now() + span; }
inline bool has_passed(Deadline deadline) { return std::chrono::steady_clock::now() >= deadline; }

/// Every member that plays or seeks throws `InputError` for a damaged recording, or a line of the script that the game
/// refuses.
class Timeline {
 public:
  /// A poke, and what it was aimed at. An edit of the map can give the same handle to another entity.
  struct PastPoke {
    Poke poke;
    std::int64_t frame = 0;
    std::string classname;
    std::string name;
  };

  /// The pokes and times with which the same timeline can be played again on a reloaded level.
  struct PokeLog {
    std::vector<PastPoke> pokes;
    Time now{};
    Time last{};
  };

  /// A copy of the timeline, from which `revert` restores it exactly.
  struct Branch {
    replay::Recording recording;
    std::int64_t frame = 0;
    std::vector<PastPoke> pokes;
    bool can_extend = false;
    std::optional<std::int64_t> unread_from;
    FrameHistory::DroppedFrames future;
    BotHistory future_of_bots;
  };

  explicit Timeline(LevelSource source);
  Timeline(replay::Recording recording, replay::PlaybackOptions options);
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;

  [[nodiscard]] const Level& level() const { return playback_.level(); }
  [[nodiscard]] const FrameHistory& history() const { return history_; }
  [[nodiscard]] const BotHistory& bot_history() const { return bot_history_; }
  [[nodiscard]] const replay::Recording& recording() { return playback_.recording(); }
  [[nodiscard]] const replay::MapOrigin& origin() const { return playback_.origin(); }
  [[nodiscard]] std::int64_t frame() const { return playback_.frame(); }
  [[nodiscard]] Time first_time() const { return playback_.first().time; }
  [[nodiscard]] Time last_time() const { return playback_.last().time; }
  /// Whether new frames can be played past the end. A recording allows that only once it has been poked.
  [[nodiscard]] bool can_extend() const { return can_extend_; }
  /// Whether the present frame is the last that the input script asks for.
  [[nodiscard]] bool at_script_end() const;
  [[nodiscard]] const std::vector<PastPoke>& pokes() const { return pokes_; }
  [[nodiscard]] PokeLog poke_log() const { return {pokes_, level().now(), last_time()}; }

  /// Plays the next frame, whether recorded or new. Returns false if there is none.
  bool advance();
  /// Past the recorded frames, these two play new ones until the target or the deadline.
  void seek_frame(std::int64_t target, Deadline deadline);
  void seek_time(Time time, Deadline deadline);
  /// Plays what is left of the input script, or as much as takes about a second, so that the page can show future
  /// events. Then it returns to the present.
  void look_ahead();

  /// Copies the timeline for an undo. Call it just before a poke, because it takes the later events away.
  [[nodiscard]] Branch branch();
  /// Restores a branch. Later branches must have been reverted first.
  void revert(Branch branch);
  /// Drops the future, applies the poke's plan, and plays the frame that shows it. Returns what `apply_poke` does.
  std::string poke(const Poke& poke, const PokePlan& plan);
  /// Plays to the frame of each poke, and applies those that are still valid.
  void repeat(std::span<const PastPoke> pokes, Deadline deadline);

  /// Reads more of a recording's events into the history. Returns false if there were none left.
  bool read_events(Deadline deadline);
  /// Reads all unread events up to the present frame.
  void catch_up_on_events();

 private:
  EventLog listener();
  replay::Playback open(LevelSource& source);
  void read_events_to(std::int64_t last);
  Level& take_over();
  void play_new_frame(Level& level);
  void send_idle_commands(Level& level) const;

  FrameHistory history_;
  InputScript script_;
  bool is_new_ = true;             ///< The frame is being played for the first time, so its events are kept.
  const Level* opened_ = nullptr;  ///< Null while `playback_` is being made, which logs events already.
  replay::Playback playback_;
  bool can_extend_ = true;
  std::optional<InputScriptPlayer> player_;  ///< Reset whenever the level seeks.
  std::optional<std::int64_t> unread_from_;  ///< The first frame of a recording whose events are not in the history.
  std::vector<PastPoke> pokes_;
  /// It plays only new frames, and a seek leaves it alone. So scrubbing does not change what the bots go on to do.
  playtest::LineupPlayer bots_;
  BotHistory bot_history_;
};

}  // namespace gentity::inspector
