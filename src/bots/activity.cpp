#include "bots/activity.hpp"

#include <array>

namespace gentity::bots {

std::string_view to_string(Activity activity) {
  constexpr auto names =
      std::to_array<std::string_view>({"out", "idle", "travelling", "waiting", "fighting", "working", "guarding"});
  return names.at(static_cast<std::size_t>(activity));
}

}  // namespace gentity::bots
