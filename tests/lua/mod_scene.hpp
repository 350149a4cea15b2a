// A scene with Lua mods, and what they printed.
#pragma once

#include <gmock/gmock.h>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/level.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"
#include "support/scene.hpp"

namespace gentity::test {

using Lines = std::vector<std::string>;

inline LevelOptions with_mod(std::string source) { return {.lua_mods = {{"test.lua", std::move(source)}}}; }

inline std::string text_of(std::string_view file) { return read_file(source_file(file), std::size_t{1} << 20); }

inline LuaMod example_mod(const std::string& name) { return {name, text_of("assets/mods/" + name)}; }

inline Map map_of(const MapText& source, GameKind game = GameKind::arena) {
  return Map::from_source(source.text(), "test.map", game);
}

/// Without the mod's name.
inline Lines printed(const Scene& scene) {
  Lines lines;
  for (const Scene::Happening& each : scene.log) {
    if (each.kind == "print") lines.push_back(each.text.substr(each.text.find(": ") + 2));
  }
  return lines;
}

inline Lines mod_errors(const Scene& scene) { return scene.warnings("mod-error"); }

/// What the code prints, and then its errors, in a level where client 0 stands at (0 0 24). It is on line 1, and runs
/// as a console command; the `declarations` are in front of it.
inline std::string outcome_of(const std::string& code, const std::string& declarations = "", const MapText& map = {},
                              GameKind game = GameKind::arena) {
  Scene scene(map_of(map, game), with_mod(declarations + " mod.console('go', function() " + code + "\nend)"));
  scene.place(0, {});
  scene.play(1s);
  scene.level.apply(input::ConsoleCommand{"go"});
  std::string outcome;
  for (const Lines& lines : {printed(scene), mod_errors(scene)}) {
    for (const std::string& line : lines) outcome += (outcome.empty() ? "" : "|") + line;
  }
  return outcome;
}

/// The message of the `InputError` that `act` throws; empty if it throws none.
std::string refusal_of(const auto& act) {
  try {
    act();
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

inline std::string load_error(const std::string& source) {
  return refusal_of([&] { open_level(map_of({}), with_mod(source)); });
}

/// The commands that clients were sent in the latest frame.
inline Lines sent(const Level& level) {
  Lines lines;
  for (const ServerCommand& command : outbox_of(level).commands()) lines.push_back(command.text);
  return lines;
}

}  // namespace gentity::test
