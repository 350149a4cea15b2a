#include "cli/commands.hpp"

namespace gentity::cli {

Action declare_serve(Options& /*options*/) {
  return [](const std::vector<Mod>& /*mods*/) -> Status { throw InputError("serve is not implemented"); };
}

}  // namespace gentity::cli
