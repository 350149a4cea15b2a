#include "cli/commands.hpp"

namespace gentity::cli {

Action declare_view(Options& /*options*/) {
  return [](const std::vector<Mod>& /*mods*/) -> Status { throw InputError("view is not implemented"); };
}

}  // namespace gentity::cli
