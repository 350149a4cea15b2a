#include "server/demo_recorder.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"

namespace gentity::server {

void DemoRecorder::frame(const Level& level) {
  if (!level.player(client_)) return;
  for (const ServerCommand& command : outbox_of(level).commands()) {
    if (command.client == client_ || command.client == ServerCommand::everyone) writer_.send_command(command.text);
  }
  file_.write(writer_.frame());
}

void DemoRecorder::finish() {
  if (writer_.empty()) throw InputError(fmt::format("client {} never played, so there is no demo of it", client_));
  file_.write(net::q3::demo_end_mark());
  file_.commit();
}

}  // namespace gentity::server
