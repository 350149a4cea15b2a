// The rules of a level that has no game.
#pragma once

#include "engine/level/rules.hpp"

namespace gentity {

std::shared_ptr<const Rules> make_bare_rules();

}  // namespace gentity
