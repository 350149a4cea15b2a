#pragma once

#include <string>

namespace gentity {

/// A mod written in Lua; see docs/mods.md.
struct LuaMod {
  std::string name;  ///< What messages call it, and what a reload finds it by. Usually its file's name.
  std::string source;
};

}  // namespace gentity
