// What a run plays: a new level or a resumed one, and an input script. `run`, `why` and `view` share the options.
#pragma once

#include "app/input_player.hpp"
#include "cli/level_choice.hpp"
#include "replay/playback.hpp"

namespace gentity::cli {

/// Each of the optional figures overrides the input script's.
struct RunChoice {
  MapChoice map;
  std::vector<std::string> mod_files;
  std::optional<std::string> inputs;
  std::optional<Time> length;
  std::optional<Time> frame_length;
  std::optional<Time> command_length;
  std::optional<std::uint32_t> seed;
  std::vector<KeyValue> settings;
  std::size_t max_entities = 0;
};

/// All but the length.
void add_run_choice(Options& options, RunChoice& choice, std::string_view help_for_map);
/// `--seconds`.
void add_length(Options& options, RunChoice& choice);
std::vector<std::string> files_read(const RunChoice& choice);

/// The recording that stands in the place of MAP, if one does. Throws `InputError` if options of a run come with it.
std::optional<replay::Recording> named_recording(const RunChoice& choice);
/// The frame that `--from` means. Throws `InputError` if the recording ends before it.
std::int64_t frame_from(const replay::Recording& recording, Time from);

struct Resumption {
  std::optional<std::string> file;
  std::optional<Time> from;
};

class RunPlan {
 public:
  /// Reads all the files.
  RunPlan(const RunChoice& choice, const Resumption& resumption, const std::vector<Mod>& mods);

  [[nodiscard]] bool resumes() const { return past_.has_value(); }
  [[nodiscard]] const InputScript& script() const { return script_; }
  /// How much of the script is left to play.
  [[nodiscard]] Time length() const { return script_.end() - played_; }
  [[nodiscard]] const replay::MapOrigin& origin() const { return origin_; }
  /// Without the script's edits.
  [[nodiscard]] const Map& map() const { return *map_; }

  /// The options with all that the user and the script have chosen, for `open`.
  [[nodiscard]] LevelOptions level_options(LevelOptions options) const;
  [[nodiscard]] Level open(const LevelOptions& options) const;
  /// Gives a resumed level its new mods and settings, as inputs, and finds its place in the script.
  [[nodiscard]] InputPlayer start(Level& level) const;

  [[nodiscard]] replay::RecordOptions record_options(replay::RecordOptions options) const;
  [[nodiscard]] replay::Heading heading_of(const Level& level, const std::filesystem::path& file) const;

 private:
  struct Past {
    replay::Recording recording;
    std::string save;
  };

  void plan_resumption(const Resumption& resumption, const std::vector<Mod>& mods);
  void choose_script(bool is_demo);

  const RunChoice& choice_;
  std::optional<Map> map_;
  replay::MapOrigin origin_;
  std::optional<Past> past_;
  std::vector<LuaMod> lua_mods_;
  InputScript script_;
  Time played_{};  ///< Before it was resumed.
  bool plays_demo_ = false;
};

}  // namespace gentity::cli
