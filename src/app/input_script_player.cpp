#include "app/input_script_player.hpp"

#include <bit>

#include "engine/content/report.hpp"
#include "engine/level/level_access.hpp"

namespace gentity {

bool InputScriptPlayer::finished(const Level& level) const {
  return level.paused() || level.next_frame_time() - clock_of(level).start > script_->end();
}

void InputScriptPlayer::play_frame(Level& level, const CommandObserver& observer) {
  const Time start = clock_of(level).start;
  const Time frame = level.next_frame_time() - start;
  const Time interval = script_->command_interval();
  for (Time time = ((level.now() - start) / interval + 1) * interval; time <= frame; time += interval) {
    apply_before(level, time);
    send_commands(level, start + time, observer);
  }
  apply_before(level, frame);
  level.frame();
}

void InputScriptPlayer::apply_before(Level& level, Time time) {
  const std::vector<InputScript::Step>& steps = script_->steps;
  for (; next_step_ < steps.size() && steps[next_step_].time < time; ++next_step_) apply(level, steps[next_step_]);
}

void InputScriptPlayer::skip_to(const Level& level) {
  const std::vector<InputScript::Step>& steps = script_->steps;
  const Time time = level.now() - clock_of(level).start;
  for (; next_step_ < steps.size() && steps[next_step_].time < time; ++next_step_) track_step(level, steps[next_step_]);
  // The game may have refused a line that joins someone.
  joined_ &= joined_clients(level);
}

void InputScriptPlayer::apply(Level& level, const InputScript::Step& step) {
  try {
    if (!std::holds_alternative<input::Move>(step.input)) level.apply(step.input);
  } catch (const InputError& error) {
    refuse(script_->file, step.line, error.what());
  }
  track_step(level, step);
}

void InputScriptPlayer::track_step(const Level& level, const InputScript::Step& step) {
  if (const auto* move = std::get_if<input::Move>(&step.input)) {
    Command& keys = held_.at(move->client).keys;
    keys = move->command;
    if (step.default_weapon && level.map().game() == GameKind::et) keys.weapon = 0;
  }
  if (const auto* join = std::get_if<input::Join>(&step.input)) joined_ |= std::uint64_t{1} << join->client;
  if (const auto* leave = std::get_if<input::Leave>(&step.input)) joined_ &= ~(std::uint64_t{1} << leave->client);
}

void InputScriptPlayer::send_commands(Level& level, Time time, const CommandObserver& observer) {
  for (std::uint64_t left = joined_; left != 0; left &= left - 1) {
    const int client = std::countr_zero(left);
    const Command sent = send_command(level, client, held_[client], time);
    if (observer) observer(level, {client, sent});
  }
}

}  // namespace gentity
