#include "plan/failure.hpp"

#include <fmt/core.h>

namespace gentity::plan {

std::string in_seconds(Time time) { return fmt::format("{} s", std::chrono::duration<double>(time).count()); }

}  // namespace gentity::plan
