#include "cli/commands.hpp"

namespace gentity::cli {

Action declare_why(Options& /*options*/) {
  return [](const std::vector<Mod>& /*mods*/) -> Status { throw InputError("why is not implemented"); };
}

}  // namespace gentity::cli
