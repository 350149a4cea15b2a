#include "server/demo_camera.hpp"

#include <fmt/core.h>

#include "game/level_state.hpp"

namespace gentity::server {

void DemoCamera::frame(const Level& level, Showing& showing) {
  if (!level.player(client_)) return;
  for (const ServerCommand& command : level.state().outbox.commands()) {
    if (command.client == client_ || command.client == ServerCommand::everyone) writer_.send_command(command.text);
  }
  file_.write(writer_.frame(showing.stage));
}

void DemoCamera::finish() {
  if (writer_.empty()) throw InputError(fmt::format("client {} never played, so there is no demo of it", client_));
  file_.write(net::oa::DemoWriter::end());
  file_.commit();
}

}  // namespace gentity::server
