#include "gentity/et/tick.hpp"

#include "engine/level/level_access.hpp"

namespace gentity::et {

Time last_tick(const Level& level) { return level.now() - (level.now() - clock_of(level).start) % stock_tick; }

}  // namespace gentity::et
