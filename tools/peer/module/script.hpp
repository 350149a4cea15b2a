// What the clients of a match do, as the driver has prepared it.
#pragma once

#include <algorithm>
#include <sstream>
#include <string_view>
#include <vector>

#include "host.hpp"

namespace peer {

struct Step {
  enum class Kind { note, cvar, join, place, cmd, give, health, armor, god, fire, info, command, console, leave };
  static constexpr auto names =
      std::to_array<std::string_view>({"note", "cvar", "join", "place", "cmd", "give", "health", "armor", "god", "fire",
                                       "info", "command", "console", "leave"});

  int time = 0;
  int client = 0;
  Kind kind = Kind::note;
  std::array<int, 8> numbers{};
  std::array<Vec, 3> vectors{};  ///< Origin, angles and velocity; or where a missile starts, and its direction.
  std::string name;              ///< Of a cvar.
  std::string text;              ///< A note, a cvar's value, user info or a console's line.

  /// Whether it does what no client could.
  [[nodiscard]] bool is_cheat() const { return kind == Kind::place || (kind >= Kind::give && kind <= Kind::fire); }
  [[nodiscard]] bool needs_player() const {
    return kind != Kind::note && kind != Kind::cvar && kind != Kind::console && kind != Kind::info &&
           kind != Kind::join;
  }
};

/// What is written: as for `peer frame`, `peer record` or `peer match`.
enum class Output { timings, frames, match };

/// Times are in ms.
struct Script {
  Output output = Output::timings;
  bool only_living = false;  ///< Cheats pass over spectators and the dead.
  int seed = 0;
  int frame_length = 0;
  int cmd_length = 0;
  int end_time = 0;
  std::vector<Step> steps;
};

inline Step step_of(const std::string& line) {
  std::istringstream in(line);
  Step step;
  std::string word;
  in >> step.time >> step.client >> word;
  const auto* found = std::ranges::find(Step::names, word);
  if (found == Step::names.end() || step.client < 0 || step.client >= max_clients) fail("bad step: " + line);
  step.kind = static_cast<Step::Kind>(found - Step::names.begin());
  switch (step.kind) {
    case Step::Kind::cvar: std::getline(in >> step.name >> std::ws, step.text); break;
    case Step::Kind::info:
    case Step::Kind::command:
    case Step::Kind::console:
    case Step::Kind::note: std::getline(in >> std::ws, step.text); break;
    case Step::Kind::place: in >> step.vectors[0] >> step.vectors[1] >> step.vectors[2]; break;
    case Step::Kind::fire: in >> step.numbers[0] >> step.vectors[0] >> step.vectors[1]; break;
    default:
      for (int& number : step.numbers) in >> number;
  }
  return step;
}

inline Script read_script(std::istream& job) {
  Script script;
  int output = 0;
  job >> output >> script.only_living >> script.seed >> script.frame_length >> script.cmd_length >> script.end_time;
  script.output = static_cast<Output>(output);
  for (std::string line; std::getline(job >> std::ws, line);) script.steps.push_back(step_of(line));
  return script;
}

}  // namespace peer
