// Lines of input scripts that the matches in rounds and with modifiers need again and again.
#pragma once

#include <fmt/core.h>

#include <string>

#include "gentity/math.hpp"

namespace gentity::test {

inline std::string script_line(int time, int client, std::string_view keys = "") {
  return fmt::format("{{\"t\":{},\"client\":{}{}{}}}\n", time, client, keys.empty() ? "" : ",", keys);
}

inline std::string place_at(int time, int client, Vec3 spot, std::string_view keys = "") {
  return script_line(time, client,
                     fmt::format("\"place\":[{},{},{}]{}{}", spot.x, spot.y, spot.z, keys.empty() ? "" : ",", keys));
}

/// Launches a missile at a player who stands at `spot`, from 60 units along the x axis.
inline std::string launch_at(int time, int shooter, Vec3 spot, std::string_view missile = "plasma") {
  return script_line(time, shooter,
                     fmt::format(R"("fire":{{"missile":"{}","from":[{},{},{}],"dir":[-1,0,0]}})", missile, spot.x + 60,
                                 spot.y, spot.z));
}

/// Puts the victim at `spot`, where they die in the next frame.
inline std::string kill_at(int time, int killer, int victim, Vec3 spot) {
  return place_at(time, victim, spot, R"("health":10,"armor":0)") + launch_at(time, killer, spot);
}

/// Holds buttons down for 100 ms.
inline std::string tap(int time, int client, int buttons) {
  return script_line(time, client, fmt::format(R"("cmd":{{"buttons":{}}})", buttons)) +
         script_line(time + 100, client, R"("cmd":{"buttons":0})");
}

inline std::string match_settings(int seconds, std::string_view cvars) {
  return fmt::format("{{\"settings\":{{\"seconds\":{},\"cvars\":{{{}}}}}}}\n", seconds, cvars);
}

}  // namespace gentity::test
