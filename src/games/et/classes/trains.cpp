// W:ET's trains, which can wait at a corner until they are used, hurt what blocks them, and turn as they go.
#include <utility>

#include "engine/level/classes/train.hpp"
#include "engine/level/movers/mover.hpp"
#include "games/et/classes/classes.hpp"

namespace gentity::et {
namespace {

struct TrainControl {
  static constexpr std::string_view part_name = "train_driver";
  static constexpr std::uint32_t waits_at_first = 2;
  static constexpr std::uint32_t stops_when_blocked = 4;

  int damage = 2;
  bool held = false;

  void declare(Fields& fields) {
    fields.key("dmg", damage, "Damage to a player who blocks it.", Zero::is_default);
    fields.state("held", held);
  }
};

struct CornerRotation {
  static constexpr std::string_view part_name = "bend";

  Vec3 rotation;
  float seconds = 0;

  void declare(Fields& fields) {
    fields.key("rotate", rotation, "The yaw, roll and pitch that a rotating train adds on the leg from here.");
    fields.key("duration", seconds, "Seconds that a rotating train takes for that leg; 0 goes by its speed.");
  }
};

void hold_train(Level& level, Entity self) {
  level.get<TrainControl>(self).held = true;
  level.cancel_think(self);
  NetState& net = level.net(self);
  net.pos.type = net.apos.type = TrajectoryType::stationary;
}

/// Starts the move to the next corner, and a turn that lasts exactly as long.
void start_leg(Level& level, Entity self) {
  start_planned_leg(level, self);
  NetState& net = level.net(self);
  if (net.apos.delta == Vec3{}) return;
  net.apos.type = TrajectoryType::linear_stop;
  net.apos.time = level.now();
}

void plan_turn(Level& level, Entity self, const CornerRotation& corner_turn) {
  auto& mover = level.get<Mover>(self);
  NetState& net = level.net(self);
  const bool pauses = net.pos.is_stationary();
  if (corner_turn.seconds > 0) {
    net.pos.duration = mover.duration = std::max(from_seconds(corner_turn.seconds), 1ms);
    net.pos.delta = (mover.end - mover.start) * (1 / to_seconds(mover.duration));
  }
  const Vec3 turn{corner_turn.rotation.z, corner_turn.rotation.x, corner_turn.rotation.y};
  net.apos = {
      .duration = mover.duration, .base = level.shared(self).angles, .delta = turn * (1 / to_seconds(mover.duration))};
  if (pauses) return level.on_think(self, start_leg);
  start_leg(level, self);
}

template <bool turns>
void reach_corner(Level& level, Entity self) {
  const Entity corner = pass_corner(level, self);
  if (!corner) return;
  if (const auto* corner_turn = level.find<CornerRotation>(corner); turns && corner_turn != nullptr)
    plan_turn(level, self, *corner_turn);
  if (level.get<PathCorner>(corner).wait == -1) hold_train(level, self);
}

template <bool turns>
void start_train(Level& level, Entity self) {
  auto& mover = level.get<Mover>(self);
  mover.damage = level.get<TrainControl>(self).damage;
  mover.crusher = true;
  if (!find_route(level, self)) return;
  reach_corner<turns>(level, self);
  if (level.alive(self) && has_flag(level, self, TrainControl::waits_at_first)) hold_train(level, self);
}

void release_train(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  if (!std::exchange(level.get<TrainControl>(self).held, false)) return;
  start_leg(level, self);
  level.link(self);
}

void train_blocked(Level& level, Entity self, Entity obstacle) {
  if (!has_flag(level, self, TrainControl::stops_when_blocked)) crush_or_reverse(level, self, obstacle);
}

template <bool turns>
Class et_train_class(std::string name, std::string_view more_help) {
  Class train = train_class();
  train.name = std::move(name);
  train.help = "Goes round the loop of path_corners that it targets. At one whose `wait` is -1 it stops until used.";
  train.help += more_help;
  train.parts.push_back(part<TrainControl>);
  train.spawnflags = {{TrainControl::waits_at_first, "toggle", "Waits at its first corner until used."},
                      {TrainControl::stops_when_blocked, "block_stops", "Waits if blocked, and hurts nobody."}};
  train.think = start_train<turns>;
  train.reached = reach_corner<turns>;
  train.blocked = train_blocked;
  train.use = release_train;
  return train;
}

}  // namespace

void declare_et_trains(Registry& registry) {
  registry.add("func_train.start_leg", start_leg);
  registry.add(et_train_class<false>("func_train", ""));
  registry.add(et_train_class<true>("func_train_rotating", " It turns by each corner's `rotate`."));
  Class corner = corner_class();
  corner.parts.push_back(part<CornerRotation>);
  registry.add(std::move(corner));
}

}  // namespace gentity::et
