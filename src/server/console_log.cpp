#include "server/console_log.hpp"

#include <utility>

#include "server/games_log.hpp"

namespace gentity::server {

OutputCallbacks ConsoleLog::attach(OutputCallbacks outputs) {
  for (auto* output : {&outputs.note, &outputs.warn}) {
    *output = [this, pass_on = *output](std::string_view text) {
      if (context_.cvars.server().console_log != 0) pending_ += text;
      if (pass_on) pass_on(text);
    };
  }
  return outputs;
}

void ConsoleLog::flush() {
  const std::string lines = std::exchange(pending_, {});
  if (lines.empty() || context_.writable_home().empty()) return;
  try {
    append_to_file(context_.writable_home() / context_.protocol.facts.console_log_file, lines);
    is_failing_ = false;
  } catch (const InputError& error) {
    if (!std::exchange(is_failing_, true)) context_.warn(error.what());
  }
}

}  // namespace gentity::server
