// The level that a server is playing, with its recording and its log.
#pragma once

#include "replay/recorder.hpp"
#include "server/context.hpp"
#include "server/games_log.hpp"
#include "server/showing.hpp"

namespace gentity::server {

class Game {
 public:
  /// Reads the mods. Throws `InputError`.
  explicit Game(Context& context);

  /// Throws `InputError` if there is no such map, or if it is not OpenArena's.
  [[nodiscard]] replay::LocatedMap find_map(const std::string& name) const;

  // These two replace the level with one that has no players. If they throw `InputError`, the old one goes on.

  void open(replay::LocatedMap map);
  /// The clock goes on, so that clients need not load again.
  void restart();

  /// Plays a frame, and shows it. Call `end_frame` once it has been sent.
  void frame();
  void end_frame();
  /// Completes the recording and the log.
  void finish();

  /// Reads a mod and puts it in place of any of the same name, for later levels too. Throws `InputError`.
  void load_mod(const std::filesystem::path& file);
  [[nodiscard]] const std::vector<std::filesystem::path>& mod_files() const { return mod_files_; }

  /// Tells clients of the variables that concern them.
  void show_variables();
  void log(std::string_view line);

  [[nodiscard]] Level& level() { return *running_->level; }
  [[nodiscard]] const replay::LocatedMap& map() const { return running_->map; }
  [[nodiscard]] net::oa::Stage& stage() { return showing_.stage; }
  [[nodiscard]] Showing& showing() { return showing_; }

 private:
  struct Running {
    replay::LocatedMap map;
    std::optional<replay::Recorder> recorder;
    std::filesystem::path recording;
    std::optional<Level> level;
    std::size_t diagnostics_told = 0;
    bool told_of_crowding = false;
  };

  void learn_settings();
  [[nodiscard]] std::unique_ptr<Running> prepare(replay::LocatedMap map, Time start_time) const;
  [[nodiscard]] std::filesystem::path next_recording(const Map& map) const;
  void begin(std::unique_ptr<Running> next, bool is_restart);
  void play_frame();
  void with_recorder(const std::function<void(replay::Recorder&)>& step);
  [[nodiscard]] std::filesystem::path log_file() const;
  void flush_log();

  Context& context_;
  std::vector<std::filesystem::path> mod_files_;
  std::vector<LuaMod> lua_mods_;  ///< Parallel to `mod_files_`.
  std::unique_ptr<Running> running_;
  Showing showing_;
  GamesLog log_;
  Time loaded_at_{};  ///< The level time from which the log counts.
  bool log_is_failing_ = false;
};

}  // namespace gentity::server
