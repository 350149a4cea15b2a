// Runs the stock game with scripted clients. Collision, linking and cvars go to the real engine; the clients and the
// clock exist only here.
#pragma once

#include "host.hpp"

namespace peer {

/// The job is a `Script`.
void run_match(Engine engine, std::istream& job);

}  // namespace peer
