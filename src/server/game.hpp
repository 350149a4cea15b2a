// The level that a server is playing, with its recording and its log.
#pragma once

#include <set>
#include <utility>

#include "replay/recorder.hpp"
#include "server/context.hpp"
#include "server/games_log.hpp"
#include "server/output_names.hpp"
#include "server/pure_check.hpp"
#include "server/server_storage.hpp"

namespace gentity::server {

class Game {
 public:
  explicit Game(Context& context) : context_(context), mod_files_(context.options.mod_files) {}

  /// Reads the mods, and learns which settings they and the game have. Call it first. Throws `InputError`.
  void read_mods();

  /// Throws `InputError` if there is no such map, or if it is not of the protocol's game.
  [[nodiscard]] replay::LocatedMap find_map(const std::string& name);
  /// The game of the latest map that `find_map` has read, even if it refused it.
  [[nodiscard]] std::optional<GameKind> game_found() const { return game_found_; }

  // These two replace the level with one that has no players. If they throw `InputError`, the old one goes on.

  void open(replay::LocatedMap map);
  /// The clock goes on, so that clients need not load again.
  void restart();

  /// Plays a frame, and shows it. Call `end_frame` once it has been sent. While only bots would see the frames, few of
  /// them are shown.
  void frame(bool is_for_bots_alone);
  /// Reads the level into the game state.
  void show();
  void end_frame();
  /// What the mods have asked for, in the frames since the last call.
  std::vector<ServerRequest> take_requests() { return std::exchange(requests_, {}); }
  /// Completes the recording, the log and the storage.
  void finish();

  /// Reads a mod and puts it in place of any of the same name, for later levels too. Throws `InputError`.
  void load_mod(const std::filesystem::path& file);
  [[nodiscard]] const std::vector<std::filesystem::path>& mod_files() const { return mod_files_; }

  /// Opens a level like the present one as it was at its start, with no server and no storage. Any thread may call the
  /// result, which owns all that it needs.
  [[nodiscard]] std::function<Level()> fresh_level_opener() const;

  /// Tells clients of the variables that concern them.
  void update_server_info();
  void log(std::string_view line);
  /// Empty if there is none: a server that has been given no home and no `g_log` leaves no files about.
  [[nodiscard]] std::filesystem::path log_file() const;

  [[nodiscard]] Level& level() { return *running_->level; }
  /// As it was found, which may be with another script than the level's.
  [[nodiscard]] const replay::LocatedMap& map() const { return running_->map; }
  [[nodiscard]] net::q3::GameState& game_state() { return snapshot_source_->state(); }
  [[nodiscard]] SnapshotSource& snapshot_source() { return *snapshot_source_; }
  [[nodiscard]] const PakOffer& pak_offer() const { return pak_offer_; }
  /// Nothing unless this map's clients have to pass one.
  [[nodiscard]] const std::optional<PureCheck>& pure_check() const { return pure_check_; }

 private:
  struct RunningLevel {
    replay::LocatedMap map;
    std::optional<FolderLock> recording_lock;  ///< From choosing the recording's name until its file exists.
    std::optional<replay::Recorder> recorder;
    std::filesystem::path recording;
    std::optional<Level> level;
    std::size_t diagnostics_reported = 0;
    std::set<std::string_view> omissions_reported;  ///< By kind.
  };

  void learn_settings();
  [[nodiscard]] std::unique_ptr<RunningLevel> prepare(replay::LocatedMap map, Time start_time, bool is_restart);
  void offer_paks(std::int32_t checksum_feed);
  void announce_recording() const;
  void warn_of_omissions();
  void begin(std::unique_ptr<RunningLevel> next, bool is_restart);
  void finish_level();
  void play_frame();
  void log_heading();
  void log_frame();
  void with_recorder(const std::function<void(replay::Recorder&)>& step);
  void flush_log();

  Context& context_;
  std::vector<std::filesystem::path> mod_files_;
  std::vector<LuaMod> lua_mods_;  ///< Parallel to `mod_files_`.
  std::unique_ptr<RunningLevel> running_;
  std::optional<GameKind> game_found_;
  std::unique_ptr<SnapshotSource> snapshot_source_ = context_.protocol.make_snapshot_source();
  PakOffer pak_offer_;
  std::optional<PureCheck> pure_check_;
  ServerStorage storage_{context_};
  std::vector<ServerRequest> requests_;
  GamesLog log_;
  Time loaded_at_{};  ///< The level time from which the log counts.
  bool log_is_failing_ = false;
};

}  // namespace gentity::server
