// What a run plays: a new level or a resumed one, and an input script. `run`, `why` and `view` share the options.
#pragma once

#include "app/input_script_player.hpp"
#include "cli/bot_arguments.hpp"
#include "cli/map_arguments.hpp"
#include "replay/playback.hpp"

namespace gentity::cli {

/// Each optional value overrides the input script's.
struct RunArguments {
  MapArguments map;
  std::vector<std::string> mod_files;
  std::optional<std::string> inputs;
  std::optional<Time> length;
  std::optional<Time> frame_length;
  std::optional<Time> command_length;
  std::optional<std::uint32_t> seed;
  std::vector<KeyValue> settings;
  std::size_t max_entities = 0;
  BotArguments bots;
};

/// Declares all options of a run except `--seconds`.
void add_run_arguments(Options& options, RunArguments& arguments, std::string_view help_for_map);
/// `--seconds`.
void add_length(Options& options, RunArguments& arguments);
std::vector<std::string> files_read(const RunArguments& arguments);

/// A recording that is damaged from its first byte, or packed, is still better opened as one than as a map.
bool names_a_recording(const std::string& name);

/// Whether any is given that only makes sense for a map.
bool has_options_of_a_run(const RunArguments& arguments);
/// Opens MAP as a recording, if it is one. Throws `InputError` if options of a run come with it.
std::optional<replay::Recording> named_recording(const RunArguments& arguments);
/// The frame that `--from` means. Throws `InputError` if the recording ends before it.
std::int64_t frame_from(const replay::Recording& recording, Time from);

struct ResumeArguments {
  std::optional<std::string> file;
  std::optional<Time> from;
};

class RunSetup {
 public:
  /// Reads all the files.
  RunSetup(const RunArguments& arguments, const ResumeArguments& resume, const std::vector<Mod>& mods);

  [[nodiscard]] bool resumes() const { return resume_point_.has_value(); }
  [[nodiscard]] const InputScript& script() const { return script_; }
  /// How much of the script is left to play.
  [[nodiscard]] Time length() const { return script_.end() - played_; }
  [[nodiscard]] const replay::MapOrigin& origin() const { return origin_; }
  /// The map, without the input script's edits.
  [[nodiscard]] const Map& map() const { return *map_; }

  /// The options with all that the user and the script have chosen, for `open`.
  [[nodiscard]] LevelOptions level_options(LevelOptions options) const;
  [[nodiscard]] Level open(const LevelOptions& options) const;
  /// Gives a resumed level its new mods and settings, as inputs, and finds its place in the script.
  [[nodiscard]] InputScriptPlayer start(Level& level) const;
  /// Plays the bots that the options add, and any that a resumed level has. Throws `InputError` if they cannot join.
  [[nodiscard]] playtest::LineupPlayer start_bots(const Level& level) const;

  [[nodiscard]] replay::RecordOptions record_options(replay::RecordOptions options) const;
  [[nodiscard]] replay::RecordingHeader make_header(const Level& level, const std::filesystem::path& file) const;

 private:
  struct ResumePoint {
    replay::Recording recording;
    std::string save;
  };

  void load_resume_point(const ResumeArguments& resume, const std::vector<Mod>& mods);
  void choose_script(bool is_demo);

  const RunArguments& arguments_;
  std::optional<Map> map_;
  replay::MapOrigin origin_;
  std::optional<ResumePoint> resume_point_;
  std::vector<LuaMod> lua_mods_;
  InputScript script_;
  Time played_{};  ///< The level time that had been played before the run was resumed.
  bool plays_demo_ = false;
};

}  // namespace gentity::cli
