#include "app/input_script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/content/report.hpp"
#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "games/et/rules.hpp"
#include "gentity/gentity.hpp"
#include "platform/file.hpp"

namespace gentity {
namespace {

/// If the game's error names one of the script's settings, throws it again with that setting's line.
void refuse_named_setting(const InputScript& script, std::string_view complaint) {
  const std::string words = ' ' + lowercase(complaint) + ' ';
  for (const auto& [pair, line] : script.final_settings()) {
    if (line != 0 && words.find(' ' + lowercase(pair.key) + ' ') != std::string::npos) {
      refuse(script.file, line, complaint);
    }
  }
}

}  // namespace

std::vector<InputScript::Setting> InputScript::final_settings() const {
  std::vector<Setting> kept;
  std::set<std::string> names;
  for (std::size_t i = settings.size(); i-- > 0;) {
    if (names.insert(lowercase(settings[i].pair.key)).second) kept.push_back(settings[i]);
  }
  std::ranges::reverse(kept);
  return kept;
}

InputScript load_input_script(const std::filesystem::path& path) {
  return read_input_script(read_file(path), path == "-" ? "standard input" : path.string());
}

Map with_edits(const Map& map, const InputScript& script) {
  std::vector<EntityEdit> changes;
  auto count = std::ssize(map.data().entities());
  for (const InputScript::Edit& edit : script.edits) {
    if (!edit.change.index) {
      ++count;
    } else if (*edit.change.index >= count) {
      refuse(script.file, edit.line,
             fmt::format("{} has no entity {}: its last is {}", map.name(), *edit.change.index, count - 1));
    }
    changes.push_back(edit.change);
  }
  return et::map_for_game_type(map.edited(changes), options_for(script, {}).settings);
}

LevelOptions options_for(const InputScript& script, LevelOptions options) {
  options.seed = script.seed;
  options.frame_length = script.frame_length;
  for (const InputScript::Setting& setting : script.final_settings()) options.settings.push_back(setting.pair);
  return options;
}

Level open_level(const Map& map, const InputScript& script, LevelOptions options) {
  const Map edited = with_edits(map, script);
  try {
    return open_level(edited, options_for(script, std::move(options)));
  } catch (const InputError& error) {
    refuse_named_setting(script, error.what());
    throw;
  }
}

}  // namespace gentity
