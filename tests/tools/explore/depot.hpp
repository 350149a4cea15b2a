// A small W:ET map to explore. A gate parts the yard from the documents; the radio, a lever and a generator are in the
// yard. Tests change its script.
#pragma once

#include "gentity/gentity.hpp"
#include "gentity/map_builder.hpp"

namespace gentity::test {

inline MapBuilder depot() {
  MapBuilder map;
  map.box({{-1040, -272, -16}, {528, 272, 0}}, "common/caulk");
  for (const float x : {-1040.0F, 512.0F}) map.box({{x, -272, 0}, {x + 16, 272, 256}}, "common/caulk");
  for (const float y : {-272.0F, 256.0F}) map.box({{-1040, y, 0}, {528, y + 16, 256}}, "common/caulk");
  map.entity("script_multiplayer", {{"origin", "0 0 200"}, {"scriptname", "game_manager"}});
  map.entity("team_WOLF_objective", {{"origin", "-960 0 64"}, {"description", "The Yard"}, {"spawnflags", "2"}});
  map.entity("team_WOLF_objective", {{"origin", "-960 200 64"}, {"description", "The Shed"}, {"spawnflags", "1"}});
  for (const std::string y : {"-120", "-60", "0"}) {
    map.entity("team_CTF_bluespawn",
               {{"origin", "-960 " + y + " 24"}, {"spawnflags", "2"}, {"targetname", "yard_spots"}});
  }
  for (const std::string y : {"140", "200"})
    map.entity("team_CTF_redspawn", {{"origin", "-960 " + y + " 24"}, {"spawnflags", "2"}});
  map.entity("func_explosive", {{"targetname", "gate"}, {"scriptname", "gate"}}, Bounds{{0, -256, 0}, {16, 256, 256}});
  map.entity("trigger_objective_info", {{"target", "gate"}, {"track", "the Gate"}, {"spawnflags", "1"}},
             Bounds{{-128, -128, 0}, {0, 128, 96}});
  map.entity("team_CTF_redflag", {{"origin", "400 0 24"}, {"scriptname", "documents"}, {"message", "Documents"}});
  map.entity("trigger_flagonly_multiple", {{"scriptname", "radio"}, {"spawnflags", "1"}},
             Bounds{{-700, -256, 0}, {-640, -200, 64}});
  map.entity("trigger_multiple", {{"scriptname", "lever"}, {"targetname", "lever"}},
             Bounds{{-700, 208, 0}, {-640, 256, 64}});
  map.entity("func_constructible", {{"targetname", "generator"}, {"scriptname", "generator"}, {"spawnflags", "8"}},
             Bounds{{-400, 208, 0}, {-352, 256, 48}});
  map.entity("trigger_objective_info", {{"target", "generator"}, {"track", "the Generator"}, {"spawnflags", "2"}},
             Bounds{{-464, 128, 0}, {-288, 256, 96}});
  return map;
}

/// The radio works while the generator stands.
inline constexpr std::string_view depot_script = R"(game_manager
{
  spawn
  {
    wm_set_round_timelimit 15
    wm_setwinner 0
  }
  trigger win
  {
    globalaccum 0 abort_if_not_equal 1
    globalaccum 1 abort_if_not_equal 1
    wm_announce "Sent"
    wm_setwinner 1
    wm_endround
  }
}
gate
{
  spawn
  {
    constructible_class 3
  }
  death
  {
    wm_announce "The gate is down"
  }
}
radio
{
  death
  {
    globalaccum 0 inc 1
    trigger game_manager win
  }
}
generator
{
  spawn
  {
    wait 200
    constructible_class 2
  }
  built final
  {
    globalaccum 1 set 1
    trigger game_manager win
  }
  death
  {
    globalaccum 1 set 0
  }
}
lever
{
  activate
  {
    wm_announce "Click"
  }
}
)";

/// The text with the first `from` changed. Throws if there is none.
inline std::string changed(std::string_view text, std::string_view from, std::string_view to) {
  return std::string(text).replace(text.find(from), from.size(), to);
}

/// The number of the line on which the words first stand.
inline int line_of(std::string_view text, std::string_view words) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, text.find(words)), '\n'));
}

}  // namespace gentity::test
