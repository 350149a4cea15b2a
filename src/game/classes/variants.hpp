// Shared classes as values, for a game that changes something before it declares them.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

Class button_class();
Class speaker_class();

}  // namespace gentity
