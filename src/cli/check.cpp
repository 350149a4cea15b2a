#include "cli/commands.hpp"

namespace gentity::cli {

Action declare_check(Options& /*options*/) {
  return [](const std::vector<Mod>& /*mods*/) -> Status { throw InputError("check is not implemented"); };
}

}  // namespace gentity::cli
