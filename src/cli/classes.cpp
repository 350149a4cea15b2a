#include "cli/commands.hpp"

namespace gentity::cli {

Action declare_classes(Options& /*options*/) {
  return [](const std::vector<Mod>& /*mods*/) -> Status { throw InputError("classes is not implemented"); };
}

}  // namespace gentity::cli
