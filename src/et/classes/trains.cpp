// W:ET's trains, which can wait at a corner until they are used, hurt what blocks them, and turn as they go.
#include <utility>

#include "et/classes/classes.hpp"
#include "game/classes/train.hpp"
#include "game/movers/mover.hpp"

namespace gentity::et {
namespace {

struct Driver {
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

struct Bend {
  static constexpr std::string_view part_name = "bend";

  Vec3 rotation;
  float seconds = 0;

  void declare(Fields& fields) {
    fields.key("rotate", rotation, "The yaw, roll and pitch that a rotating train adds on the leg from here.");
    fields.key("duration", seconds, "Seconds that a rotating train takes for that leg; 0 goes by its speed.");
  }
};

void hold(Level& level, Entity self) {
  level.get<Driver>(self).held = true;
  level.cancel_think(self);
  NetState& net = level.net(self);
  net.pos.type = net.apos.type = TrajectoryType::stationary;
}

/// The turn lasts exactly as long as the leg.
void start_leg(Level& level, Entity self) {
  set_off(level, self);
  NetState& net = level.net(self);
  if (net.apos.delta == Vec3{}) return;
  net.apos.type = TrajectoryType::linear_stop;
  net.apos.time = level.now();
}

void plan_turn(Level& level, Entity self, const Bend& bend) {
  auto& mover = level.get<Mover>(self);
  NetState& net = level.net(self);
  const bool pauses = net.pos.is_stationary();
  if (bend.seconds > 0) {
    net.pos.duration = mover.duration = std::max(from_seconds(bend.seconds), 1ms);
    net.pos.delta = (mover.end - mover.start) * (1 / to_seconds(mover.duration));
  }
  const Vec3 turn{bend.rotation.z, bend.rotation.x, bend.rotation.y};
  net.apos = {
      .duration = mover.duration, .base = level.shared(self).angles, .delta = turn * (1 / to_seconds(mover.duration))};
  if (pauses) return level.on_think(self, start_leg);
  start_leg(level, self);
}

template <bool turns>
void arrive(Level& level, Entity self) {
  const Entity corner = pass_corner(level, self);
  if (!corner) return;
  if (const auto* bend = level.find<Bend>(corner); turns && bend != nullptr) plan_turn(level, self, *bend);
  if (level.get<Corner>(corner).wait == -1) hold(level, self);
}

template <bool turns>
void start_train(Level& level, Entity self) {
  auto& mover = level.get<Mover>(self);
  mover.damage = level.get<Driver>(self).damage;
  mover.crusher = true;
  if (!find_route(level, self)) return;
  arrive<turns>(level, self);
  if (level.alive(self) && has_flag(level, self, Driver::waits_at_first)) hold(level, self);
}

void release(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  if (!std::exchange(level.get<Driver>(self).held, false)) return;
  start_leg(level, self);
  level.link(self);
}

void run_into(Level& level, Entity self, Entity obstacle) {
  if (!has_flag(level, self, Driver::stops_when_blocked)) crush_or_reverse(level, self, obstacle);
}

template <bool turns>
Class et_train_class(std::string name, std::string_view more_help) {
  Class train = train_class();
  train.name = std::move(name);
  train.help = "Goes round the loop of path_corners that it targets. At one whose `wait` is -1 it stops until used.";
  train.help += more_help;
  train.parts.push_back(part<Driver>);
  train.spawnflags = {{Driver::waits_at_first, "toggle", "Waits at its first corner until used."},
                      {Driver::stops_when_blocked, "block_stops", "Waits if blocked, and hurts nobody."}};
  train.think = start_train<turns>;
  train.reached = arrive<turns>;
  train.blocked = run_into;
  train.use = release;
  return train;
}

}  // namespace

void declare_et_trains(Registry& registry) {
  registry.add("func_train.start_leg", start_leg);
  registry.add(et_train_class<false>("func_train", ""));
  registry.add(et_train_class<true>("func_train_rotating", " It turns by each corner's `rotate`."));
  Class corner = corner_class();
  corner.parts.push_back(part<Bend>);
  registry.add(std::move(corner));
}

}  // namespace gentity::et
