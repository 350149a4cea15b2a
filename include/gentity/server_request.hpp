// What a level asks of the server that hosts it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gentity/entity.hpp"

namespace gentity {

/// One call of server.hpp. It is output, so making it changes nothing in the level.
struct ServerRequest {
  enum class Kind : std::uint8_t { kick, change_map, restart_map, command, reply };

  Kind kind = Kind::command;
  std::string text;                    ///< The reason, the map's name, the command or the reply.
  std::vector<std::string> arguments;  ///< Of a command. Each is one word, whatever it holds.
  Entity player;                       ///< Who is kicked.
};

}  // namespace gentity
