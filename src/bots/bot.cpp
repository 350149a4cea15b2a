#include "bots/bot.hpp"

#include <utility>

#include "bots/goal_pursuit.hpp"
#include "engine/level/client.hpp"

namespace gentity::bots {

Bot::Bot(Entity player, float skill, std::uint32_t seed)
    : player_(player), skill_(skill_at(skill)), random_((seed * 2654435761U) ^ (player.slot * 40503U + 0x9E37U)) {}

void Bot::sit_out() {
  activity_ = Activity::out;
  if (mind_) mind_->life.reset();
}

Command Bot::play(const Stage& stage, const Presence& self) {
  const Level& level = stage.level;
  if (!mind_)
    mind_.emplace(Mind{stage.tactics.make_brain(player_), nav::Runner(stage.terrain.graph, stage.terrain.grid)});
  Mind& mind = *mind_;
  const PlayerState& state = player_state_of(level, player_);
  const bool is_alive = self.is_alive && state.health > 0;
  const bool is_new_life = is_alive && mind.life != state.standing.spawn_count;
  if (is_new_life) {
    mind.life = state.standing.spawn_count;
    mind.runner.reset();
    mind.intent = {};
    mind.senses = {};
    mind.aim = {};
    mind.feet = {};
    mind.is_aimed = false;
  }

  const Viewpoint eyes{level, stage.around, self, axes_of(state.view_angles).forward};
  const Turn turn{
      level,           player_,     state,        self,         level.now(), level.next_frame_time() - level.now(),
      skill_,          random_,     stage.around, eyes,         mind.senses, stage.terrain,
      stage.navigator, mind.runner, stage.goals,  mind.is_aimed};
  if (is_alive) {
    mind.runner.locate(state);
    mind.senses.update(eyes, skill_, random_);
  } else {
    if (mind.life) stage.goals.drop_claim(player_);
    sit_out();
  }
  if (is_new_life) mind.brain->begin_life(turn);
  mind.brain->decide(turn, mind.intent);

  Command command = is_alive ? act(turn) : IdleController().next_command({turn.now + turn.span, &level, player_});
  command.buttons |= mind.intent.buttons;
  mind.brain->amend(turn, command);
  return command;
}

Command Bot::act(const Turn& turn) {
  Mind& mind = *mind_;
  const Intent& intent = mind.intent;
  // A player who is frozen or on a gun can still look and shoot.
  const bool can_move = turn.state.move_type == MoveType::normal;
  nav::Pace pace = can_move ? mind.feet.update(turn, intent) : nav::Pace{};
  const Aim::Result aim = mind.aim.update(turn, intent, pace);
  mind.is_aimed = aim.is_aimed && !pace.view;

  Command command{.angles = command_angles(turn.state, aim.angles)};
  command.weapon = pace.weapon.value_or(intent.weapon.value_or(static_cast<std::uint8_t>(turn.state.weapon)));
  if (aim.fires) command.buttons |= button::attack;
  if (aim.is_aimed) command.buttons |= pace.view ? pace.buttons : intent.buttons_when_aimed;
  nav::press_keys(command, pace, axes_of(aim.angles).forward);

  activity_ = can_move ? intent.activity : Activity::out;
  if (activity_ == Activity::travelling && pace.waits) activity_ = Activity::waiting;
  if (activity_ == Activity::travelling && turn.runner.status() != nav::Runner::Status::running && !pace.is_exact)
    activity_ = Activity::idle;
  return command;
}

std::vector<Vec3> Bot::route() const { return intent() != nullptr ? mind_->runner.points_left() : std::vector<Vec3>(); }

std::vector<std::string> Bot::take_console_lines() {
  return mind_ ? std::exchange(mind_->intent.console, {}) : std::vector<std::string>();
}

}  // namespace gentity::bots
