// What ioq3ded calls. A whole job runs inside the engine's "init" call, when the map's collision data is loaded and no
// entity exists, so nothing waits for the wall clock.
#include "host.hpp"
#include "json.hpp"
#include "match.hpp"
#include "traces.hpp"

namespace peer {
namespace {

/// The entry points take no context. This survives map changes, since the module is never unloaded.
struct {
  Engine engine;
  std::int64_t previous_map_ended = 0;
} server;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

void run_job() {
  if (server.previous_map_ended != 0) write_stats(json(Object().add("load_ns", cpu_ns() - server.previous_map_ended)));
  std::ifstream job(job_file);
  std::string kind;
  job >> kind;
  if (kind == "traces") {
    run_traces(server.engine, job);
  } else if (kind == "game") {
    run_match(server.engine, job);
  } else {
    fail("unknown job");
  }
  write_stats(R"({"done":true})");
}

}  // namespace

extern "C" [[gnu::visibility("default")]] void dllEntry(Syscall call) { server.engine.call = call; }

extern "C" [[gnu::visibility("default")]] Word vmMain(int command, ...) {
  if (command == entry::shutdown) server.previous_map_ended = cpu_ns();
  if (command == entry::init) run_job();
  return 0;
}

}  // namespace peer
