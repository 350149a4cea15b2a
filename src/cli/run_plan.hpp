// What a run plays: a new level or a resumed one, and an input script. `run` and `why` share the options.
#pragma once

#include "app/script_player.hpp"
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

void add_run_choice(Options& options, RunChoice& choice, std::string_view help_for_map);
std::vector<std::string> files_read(const RunChoice& choice);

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
  /// Without the script's edits.
  [[nodiscard]] const Map& map() const { return *map_; }

  /// The options with all that the user and the script have chosen, for `open`.
  [[nodiscard]] LevelOptions level_options(LevelOptions options) const;
  [[nodiscard]] Level open(const LevelOptions& options) const;
  /// Gives a resumed level its new mods and settings, as inputs, and finds its place in the script.
  [[nodiscard]] ScriptPlayer start(Level& level) const;

  [[nodiscard]] replay::RecordOptions record_options(replay::RecordOptions options) const;
  [[nodiscard]] replay::Heading heading_of(const Level& level, const std::filesystem::path& file) const;

 private:
  struct Past {
    replay::Recording recording;
    std::string save;
  };

  void plan_resumption(const Resumption& resumption, const std::vector<Mod>& mods);
  void choose_script(bool is_demo, Time played);

  const RunChoice& choice_;
  std::optional<Map> map_;
  replay::MapOrigin origin_;
  std::optional<Past> past_;
  std::vector<LuaMod> lua_mods_;
  InputScript script_;
  bool plays_demo_ = false;
};

}  // namespace gentity::cli
