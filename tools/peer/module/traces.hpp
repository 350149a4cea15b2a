// Answers and times collision queries against the static world. The stock game is not loaded.
#pragma once

#include "host.hpp"

namespace peer {

/// The job has the number of timed passes, whether to time only the traces of all kinds together, then the queries.
void run_traces(Engine engine, std::istream& job);

}  // namespace peer
