#include "cli/commands.hpp"

namespace gentity::cli {

Action declare_graph(Options& /*options*/) {
  return [](const std::vector<Mod>& /*mods*/) -> Status { throw InputError("graph is not implemented"); };
}

}  // namespace gentity::cli
