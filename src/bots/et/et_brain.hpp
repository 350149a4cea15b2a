// One W:ET bot's decisions: which of its errands has its hands and feet in each frame, and what it does while dead.
#pragma once

#include "bots/brain.hpp"

namespace gentity::bots {

class EtTactics;

/// The tactics must outlive the brain.
std::unique_ptr<Brain> make_et_brain(EtTactics& tactics, Entity player);

}  // namespace gentity::bots
