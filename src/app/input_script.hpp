// An input script: settings, changes to the map's entities, and what the clients do when. docs/command-line.md has
// the format.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gentity/level.hpp"

namespace gentity {

namespace input_limits {
inline constexpr Time latest = std::chrono::hours(24);
inline constexpr Time longest_step = 200ms;  ///< The longest frame, and the longest interval between commands.
inline constexpr std::uint32_t largest_seed = 0x7FFFFFFF;
inline constexpr std::size_t line_bytes = 65'536;
inline constexpr int brackets = 256;  ///< The most that one line may open, which bounds the nesting.
}  // namespace input_limits

struct InputScript {
  /// Each `line` counts from 1, and is 0 for what did not come from the file.
  struct Setting {
    KeyValue pair;
    int line = 0;
  };
  struct Edit {
    EntityEdit change;
    int line = 0;
    std::string text;
  };
  /// A `Move` is not applied but held: it is sent with every command, until the client's next one.
  struct Step {
    Time time{};
    int line = 0;
    Input input;
    bool default_weapon = false;  ///< The `Move` names no weapon, so a W:ET player keeps the one in hand.
  };
  /// A line that does more than change a held command, as it was written. `run --frames` quotes these.
  struct Note {
    Time time{};
    std::string text;
  };

  std::string file;

  Time frame_length = 50ms;
  std::optional<Time> command_length;  ///< By default a frame.
  std::optional<Time> length;          ///< By default until a second after `last_time`.
  std::uint32_t seed = 1;
  std::vector<Setting> settings;  ///< If two have the same name, the later one counts.
  std::vector<Edit> edits;

  // In order of time, which counts from the level's start.
  std::vector<Step> steps;
  std::vector<Note> notes;
  Time last_time{};

  [[nodiscard]] Time command_interval() const { return command_length.value_or(frame_length); }
  [[nodiscard]] Time end() const { return length.value_or(last_time + 1s); }
  /// The settings, without those that a later one replaces.
  [[nodiscard]] std::vector<Setting> final_settings() const;
};

/// These throw `InputError`, which names the file and the line.
InputScript read_input_script(std::string_view text, std::string_view file);
InputScript load_input_script(const std::filesystem::path& path);

/// The map with the script's edits.
Map with_edits(const Map& map, const InputScript& script);

/// The options with the script's seed, frame length and settings.
LevelOptions options_for(const InputScript& script, LevelOptions options);

/// Opens the level that a script is meant for: the map with the script's edits, under its seed, frame length and
/// settings. The other options are kept, and their settings yield to the script's.
Level open_level(const Map& map, const InputScript& script, LevelOptions options = {});

}  // namespace gentity
