#include "cli/commands.hpp"

namespace gentity::cli {

Action declare_replay(Options& /*options*/) {
  return [](const std::vector<Mod>& /*mods*/) -> Status { throw InputError("replay is not implemented"); };
}

}  // namespace gentity::cli
