#include "app/input_player.hpp"

#include <bit>

#include "content/report.hpp"
#include "game/level_state.hpp"

namespace gentity {

bool InputPlayer::finished(const Level& level) const {
  return level.paused() || level.next_frame_time() - clock_of(level).start > script_->end();
}

void InputPlayer::play_frame(Level& level, const CommandObserver& observer) {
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

void InputPlayer::apply_before(Level& level, Time time) {
  const std::vector<InputScript::Step>& steps = script_->steps;
  for (; next_step_ < steps.size() && steps[next_step_].time < time; ++next_step_) apply(level, steps[next_step_]);
}

void InputPlayer::skip_to(const Level& level) {
  const std::vector<InputScript::Step>& steps = script_->steps;
  const Time time = level.now() - clock_of(level).start;
  for (; next_step_ < steps.size() && steps[next_step_].time < time; ++next_step_) note(level, steps[next_step_]);
  // The game may have refused a line that joins someone.
  joined_ &= level.state().joined;
}

void InputPlayer::apply(Level& level, const InputScript::Step& step) {
  try {
    if (!std::holds_alternative<input::Move>(step.input)) level.apply(step.input);
  } catch (const InputError& error) {
    refuse(script_->file, step.line, error.what());
  }
  note(level, step);
}

void InputPlayer::note(const Level& level, const InputScript::Step& step) {
  if (const auto* move = std::get_if<input::Move>(&step.input)) {
    held_.at(move->client) = move->command;
    if (step.default_weapon && level.map().game() == GameKind::et) held_.at(move->client).weapon = 0;
  }
  if (const auto* join = std::get_if<input::Join>(&step.input)) joined_ |= std::uint64_t{1} << join->client;
  if (const auto* leave = std::get_if<input::Leave>(&step.input)) joined_ &= ~(std::uint64_t{1} << leave->client);
}

void InputPlayer::send_commands(Level& level, Time time, const CommandObserver& observer) {
  for (std::uint64_t left = joined_; left != 0; left &= left - 1) {
    const int client = std::countr_zero(left);
    input::Move move{client, held_[client]};
    move.command.time = time;
    level.apply(move);
    if (observer) observer(level, move);
  }
}

}  // namespace gentity
