#include "cli/commands.hpp"

namespace gentity::cli {

Action declare_test(Options& /*options*/) {
  return [](const std::vector<Mod>& /*mods*/) -> Status { throw InputError("test is not implemented"); };
}

}  // namespace gentity::cli
