#include "cli/commands.hpp"

namespace gentity::cli {

Action declare_load(Options& /*options*/) {
  return [](const std::vector<Mod>& /*mods*/) -> Status { throw InputError("load is not implemented"); };
}

}  // namespace gentity::cli
