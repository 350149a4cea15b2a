// Entities that only pass a firing on: at once, later, or again and again.
#include "game/classes/classes.hpp"
#include "game/firing.hpp"
#include "game/level_state.hpp"

namespace gentity {
namespace {

constexpr std::uint32_t relay_picks_one = 4;

struct Delay {
  static constexpr std::string_view part_name = "delay";

  struct Pending {
    Entity activator;
    Time due{};

    void declare(Fields& fields) {
      fields.state("activator", activator);
      fields.state("due", due);
    }
  };

  std::optional<float> delay;
  float wait = 1;
  float random = 0;
  bool per_player = false;
  std::vector<Pending> pending;  ///< Soonest first.

  void declare(Fields& fields) {
    fields.key("delay", delay, "Seconds until it fires; overrides `wait`.");
    fields.key("wait", wait, "Seconds until it fires.", Zero::is_default);
    fields.key("random", random, "Seconds by which that varies, either way.");
    fields.key("per_player", per_player, "With 1, each player has a timer of their own. The stock game ignores this.");
    fields.state("pending", pending);
  }
};

struct Timer {
  static constexpr std::string_view part_name = "timer";
  static constexpr std::uint32_t starts_on = 1;

  float wait = 1;
  std::optional<float> random;
  Entity activator;

  void declare(Fields& fields) {
    fields.key("wait", wait, "Seconds between firings.");
    fields.key("random", random,
               "Seconds by which that varies, either way; by default 1, and in W:ET 0. Keep it below `wait`.");
    fields.state("activator", activator);
  }
};

void relay(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (wrong_team(level, self, activator)) return;
  if ((level.spawnflags(self) & relay_picks_one) != 0) return fire_random_target(level, self, activator);
  level.fire_targets(self, activator);
}

void start_delay(Level& level, Entity self, Entity /*other*/, Entity activator) {
  auto& delay = level.get<Delay>(self);
  const float seconds = delay.delay.value_or(delay.wait);
  const Time due = level.now() + varied_wait(level, seconds != 0 ? seconds : 1, delay.random);

  // Without timers of their own all activators share one, and so do those that are not players.
  const auto timer_of = [&](Entity user) { return delay.per_player && user.slot < max_clients ? user : Entity{}; };
  std::erase_if(delay.pending,
                [&](const Delay::Pending& old) { return timer_of(old.activator) == timer_of(activator); });
  delay.pending.insert(std::ranges::upper_bound(delay.pending, due, {}, &Delay::Pending::due), {activator, due});
  level.think_at(self, delay.pending.front().due);
}

void end_delay(Level& level, Entity self) {
  std::vector<Delay::Pending>& pending = level.get<Delay>(self).pending;
  const auto later = std::ranges::upper_bound(pending, level.now(), {}, &Delay::Pending::due);
  const std::vector<Delay::Pending> due(pending.begin(), later);
  pending.erase(pending.begin(), later);
  if (!pending.empty()) level.think_at(self, pending.front().due);
  for (const Delay::Pending& each : due) level.fire_targets(self, each.activator);
}

void spawn_timer(Level& level, Entity self) {
  auto& timer = level.get<Timer>(self);
  timer.random = bounded_spread(level, self, timer.wait, timer.random.value_or(rules_of(level).figures.timer_spread));
  level.shared(self).server_flags = server_flag::no_client;
  if ((level.spawnflags(self) & Timer::starts_on) == 0) return;
  timer.activator = self;
  level.think(self, settling_frame);
}

void tick(Level& level, Entity self) {
  const auto& timer = level.get<Timer>(self);
  level.fire_targets(self, timer.activator);
  if (level.alive(self)) level.think_at(self, level.now() + varied_wait(level, timer.wait, timer.random.value_or(0)));
}

void toggle_timer(Level& level, Entity self, Entity /*other*/, Entity activator) {
  level.get<Timer>(self).activator = activator;
  if (level.next_think(self) != 0ms) return level.cancel_think(self);
  tick(level, self);
}

}  // namespace

void declare_logic(Registry& registry) {
  std::vector<Spawnflag> relay_flags = team_spawnflags();
  relay_flags.push_back({relay_picks_one, "random", "Uses just one target, chosen at random."});
  registry.add(
      {.name = "target_relay", .help = "Fires its targets when used.", .spawnflags = relay_flags, .use = relay});
  registry.add({.name = "target_delay",
                .help = "Fires its targets some time after it is used. A new use restarts the time.",
                .parts = {part<Delay>},
                .think = end_delay,
                .use = start_delay});
  registry.add({.name = "func_timer",
                .help = "Fires its targets again and again. A use turns it on or off.",
                .parts = {part<Timer>},
                .spawnflags = {{Timer::starts_on, "start_on", "Runs from the level's start."}},
                .spawn = spawn_timer,
                .think = tick,
                .use = toggle_timer});
}

}  // namespace gentity
