// Movers with no destination: they stand, turn, bob or swing from the level's start.
#include <numbers>

#include "engine/level/classes/classes.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/settings.hpp"

namespace gentity {
namespace {

struct RotatingMover {
  static constexpr std::string_view part_name = "rotating";
  static constexpr std::uint32_t about_x = 4;
  static constexpr std::uint32_t about_y = 8;

  float speed = 100;

  void declare(Fields& fields) { fields.key("speed", speed, "Degrees per second.", Zero::is_default); }
};

struct BobbingMover {
  static constexpr std::string_view part_name = "bobbing";
  static constexpr std::uint32_t along_x = 1;
  static constexpr std::uint32_t along_y = 2;

  float height = 32;
  float period = 4;
  float phase = 0;

  void declare(Fields& fields) {
    fields.key("height", height, "How far it goes each way.");
    fields.key("speed", period, "Seconds for a full cycle.");
    fields.key("phase", phase, "How much of a cycle it lags by, from 0 to 1.");
  }
};

struct Pendulum {
  static constexpr std::string_view part_name = "pendulum";

  Vec3 angles;
  float amplitude = 30;
  float phase = 0;

  void declare(Fields& fields) {
    fields.key("angles", angles, "How it hangs at rest.");
    fields.key("speed", amplitude, "Degrees that it swings each way.");
    fields.key("phase", phase, "How much of a cycle it lags by, from 0 to 1.");
  }
};

/// As in the original, the mover is linked as if it had no origin, and both ends of its travel are (0 0 0).
void spawn_static(Level& level, Entity self) {
  const Vec3 origin = level.shared(self).origin;
  set_up_mover(level, self, 0);
  level.shared(self).origin = level.net(self).pos.base = origin;
}

void start_wave(Trajectory& wave, Time period, float phase, Vec3 amplitude) {
  wave.type = TrajectoryType::sine;
  wave.duration = std::max(period, 1ms);
  wave.time += Time(to_int(static_cast<float>(period.count()) * phase));
  wave.delta = amplitude;
}

void spawn_rotating(Level& level, Entity self) {
  spawn_static(level, self);
  const std::uint32_t flags = level.spawnflags(self);
  const int angle = (flags & RotatingMover::about_x) != 0 ? 2 : (flags & RotatingMover::about_y) != 0 ? 0 : 1;
  Trajectory& turning = level.net(self).apos;
  turning.type = TrajectoryType::linear;
  turning.delta[angle] = level.get<RotatingMover>(self).speed;
  level.link(self);
}

void spawn_bobbing(Level& level, Entity self) {
  spawn_static(level, self);
  const auto& bobbing = level.get<BobbingMover>(self);
  const std::uint32_t flags = level.spawnflags(self);
  Vec3 amplitude;
  amplitude[(flags & BobbingMover::along_x) != 0 ? 0 : (flags & BobbingMover::along_y) != 0 ? 1 : 2] = bobbing.height;
  start_wave(level.net(self).pos, from_seconds(bobbing.period), bobbing.phase, amplitude);
}

void spawn_pendulum(Level& level, Entity self) {
  constexpr float shortest_arm = 8;
  spawn_static(level, self);
  const auto& pendulum = level.get<Pendulum>(self);
  const float arm = std::max(std::fabs(level.shared(self).box.mins.z), shortest_arm);
  const auto frequency =
      static_cast<float>(std::sqrt(settings_of(level).gravity / (3.0 * arm)) / (2 * std::numbers::pi));
  Trajectory& swing = level.net(self).apos;
  swing.base = pendulum.angles;
  start_wave(swing, Time(to_int(1000 / frequency)), pendulum.phase, {0, 0, pendulum.amplitude});
}

Class continuous_mover(Class declaration) {
  declaration.shape = Shape::brush;
  declaration.parts.push_back(part<Mover>);
  declaration.reached = mover_reached;
  declaration.use = use_mover;
  return declaration;
}

}  // namespace

void declare_continuous_movers(Registry& registry) {
  registry.add(continuous_mover({.name = "func_static", .help = "Solid, and stays put.", .spawn = spawn_static}));
  registry.add(continuous_mover({.name = "func_rotating",
                                 .help = "Turns about its origin, by default about the vertical. It waits if blocked.",
                                 .parts = {part<RotatingMover>},
                                 .spawnflags = {{RotatingMover::about_x, "x_axis", "Turns about x."},
                                                {RotatingMover::about_y, "y_axis", "Turns about y."}},
                                 .spawn = spawn_rotating}));
  registry.add(continuous_mover({.name = "func_bobbing",
                                 .help = "Bobs, by default up and down. It kills what blocks it.",
                                 .parts = {part<BobbingMover>},
                                 .spawnflags = {{BobbingMover::along_x, "x_axis", "Bobs along x."},
                                                {BobbingMover::along_y, "y_axis", "Bobs along y."}},
                                 .spawn = spawn_bobbing}));
  registry.add(
      continuous_mover({.name = "func_pendulum",
                        .help = "Swings from its origin, as fast as its length dictates. It kills what blocks it.",
                        .parts = {part<Pendulum>},
                        .spawn = spawn_pendulum}));
}

}  // namespace gentity
