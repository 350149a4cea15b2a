#include "cli/explore_tests.hpp"

#include "cli/output.hpp"
#include "cli/output_guard.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"

namespace gentity::cli {
namespace {

/// A file's path from the folder, as a Lua literal.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file) {
  std::error_code error;
  const std::filesystem::path path = std::filesystem::relative(file, std::filesystem::absolute(folder, error), error);
  // A path that climbs far breaks as soon as the folder is moved.
  const bool is_near = !error && !path.empty() && std::ranges::count(path, "..") <= 2;
  return explore::lua_string((is_near ? path : std::filesystem::absolute(file, error)).generic_string());
}

std::string file_name_part(std::string text) {
  const auto is_unsafe = [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '_' && c != '-'; };
  text = lowercase(text);
  std::ranges::replace_if(text, is_unsafe, '_');
  return text;
}

}  // namespace

std::string test_heading(const MapArguments& map, std::span<const std::string> mod_files,
                         std::span<const KeyValue> settings, const std::filesystem::path& folder) {
  std::vector<std::string> choices;
  if (map.options.game) choices.emplace_back(map.options.game == GameKind::et ? "game = \"et\"" : "game = \"arena\"");
  if (map.options.edition) choices.push_back("edition = " + explore::lua_string(name_of(*map.options.edition)));
  if (!map.options.script.empty()) choices.push_back("script = " + path_from(folder, map.options.script));
  std::vector<std::string> mods;
  for (const std::string& mod : mod_files) mods.push_back(path_from(folder, mod));
  if (!mods.empty()) choices.push_back(fmt::format("mods = {{ {} }}", joined(mods, ", ")));
  std::vector<std::string> pairs;
  for (const auto& [key, value] : settings)
    pairs.push_back(fmt::format("[{}] = {}", explore::lua_string(key), explore::lua_string(value)));
  if (!pairs.empty()) choices.push_back(fmt::format("settings = {{ {} }}", joined(pairs, ", ")));

  std::vector<std::string> arguments;
  std::error_code error;
  if (map.name)
    arguments.push_back(std::filesystem::exists(*map.name, error) ? path_from(folder, *map.name)
                                                                  : explore::lua_string(*map.name));
  if (!choices.empty()) arguments.push_back(fmt::format("{{ {} }}", joined(choices, ", ")));
  return arguments.empty() ? "" : fmt::format("map({})\n", joined(arguments, ", "));
}

std::string write_tests(const explore::Exploration& exploration, const std::filesystem::path& folder) {
  std::vector<const explore::Walkthrough*> walkthroughs;
  walkthroughs.reserve(exploration.wins.size() + exploration.findings.size());
  for (const explore::Win& win : exploration.wins) walkthroughs.push_back(&win.walkthrough);
  for (const explore::Finding& finding : exploration.findings) {
    if (finding.walkthrough) walkthroughs.push_back(&*finding.walkthrough);
  }
  const auto file_of = [&](const explore::Walkthrough& walkthrough, std::string_view ending) {
    return (folder / fmt::format("{}-{}{}", file_name_part(exploration.map), walkthrough.name, ending)).string();
  };
  std::vector<OutputArgument> outputs;
  for (const explore::Walkthrough* walkthrough : walkthroughs) {
    if (walkthrough->test_passes)
      outputs.push_back({"--write-tests", file_of(*walkthrough, ".lua"), OutputKind::map_test});
    if (walkthrough->recording)
      outputs.push_back({"--write-tests", file_of(*walkthrough, ".rec"), OutputKind::recording});
  }
  guard_outputs(outputs, {});
  std::error_code error;
  if (std::filesystem::create_directories(folder, error); error)
    refuse(folder.string(), "cannot be made: " + error.message());

  std::string text;
  for (const explore::Walkthrough* walkthrough : walkthroughs) {
    if (walkthrough->test_passes) {
      write_result(walkthrough->test, file_of(*walkthrough, ".lua"));
      text += fmt::format("  gentity test --walk {}\n", printable(file_of(*walkthrough, ".lua")));
    }
    if (!walkthrough->recording) continue;
    walkthrough->recording->write(std::filesystem::path(file_of(*walkthrough, ".rec")));
    text += fmt::format("  gentity view {} --at {}\n", printable(file_of(*walkthrough, ".rec")),
                        to_seconds(walkthrough->moment));
  }
  return text.empty() ? "Nothing was replayed, so no test was written.\n"
                      : "To run or watch what was written:\n" + text;
}

}  // namespace gentity::cli
