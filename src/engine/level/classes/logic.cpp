// Entities that only pass a firing on: at once, later, or again and again.
#include "engine/level/classes/classes.hpp"
#include "engine/level/firing.hpp"
#include "engine/level/rules.hpp"

namespace gentity {
namespace {

constexpr std::uint32_t relay_picks_one = 4;

struct TargetDelay {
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

  [[nodiscard]] float seconds() const { return delay.value_or(wait) != 0 ? delay.value_or(wait) : 1; }

  void declare(Fields& fields) {
    fields.key("delay", delay, "Seconds until it fires; overrides `wait`.");
    fields.key("wait", wait, "Seconds until it fires.", Zero::is_default);
    fields.key("random", random, "Seconds by which that varies, either way.");
    fields.key("per_player", per_player, "With 1, each player has a timer of their own. The stock game ignores this.");
    fields.state("pending", pending);
  }
};

struct FuncTimer {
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
  auto& delay = level.get<TargetDelay>(self);
  const Time due = level.now() + varied_wait(level, delay.seconds(), delay.random);

  // With `per_player` each player has a timer. All other activators share one.
  const auto timer_of = [&](Entity user) { return delay.per_player && user.slot < max_clients ? user : Entity{}; };
  std::erase_if(delay.pending,
                [&](const TargetDelay::Pending& old) { return timer_of(old.activator) == timer_of(activator); });
  delay.pending.insert(std::ranges::upper_bound(delay.pending, due, {}, &TargetDelay::Pending::due), {activator, due});
  level.think_at(self, delay.pending.front().due);
}

void end_delay(Level& level, Entity self) {
  std::vector<TargetDelay::Pending>& pending = level.get<TargetDelay>(self).pending;
  const auto later = std::ranges::upper_bound(pending, level.now(), {}, &TargetDelay::Pending::due);
  const std::vector<TargetDelay::Pending> due(pending.begin(), later);
  pending.erase(pending.begin(), later);
  if (!pending.empty()) level.think_at(self, pending.front().due);
  for (const TargetDelay::Pending& each : due) level.fire_targets(self, each.activator);
}

void spawn_timer(Level& level, Entity self) {
  auto& timer = level.get<FuncTimer>(self);
  timer.random = bounded_spread(level, self, timer.wait, timer.random.value_or(rules_of(level).constants.timer_spread));
  level.shared(self).server_flags = server_flag::no_client;
  if ((level.spawnflags(self) & FuncTimer::starts_on) == 0) return;
  timer.activator = self;
  level.think(self, stock_frame_time);
}

void tick(Level& level, Entity self) {
  const auto& timer = level.get<FuncTimer>(self);
  level.fire_targets(self, timer.activator);
  if (level.alive(self)) level.think_at(self, level.now() + varied_wait(level, timer.wait, timer.random.value_or(0)));
}

void toggle_timer(Level& level, Entity self, Entity /*other*/, Entity activator) {
  level.get<FuncTimer>(self).activator = activator;
  if (level.next_think(self) != 0ms) return level.cancel_think(self);
  tick(level, self);
}

}  // namespace

float delay_of(const Level& level, Entity entity) {
  const auto* delay = level.find<TargetDelay>(entity);
  return delay != nullptr ? delay->seconds() : 0;
}

void declare_logic(Registry& registry) {
  std::vector<Spawnflag> relay_flags = team_spawnflags();
  relay_flags.push_back({relay_picks_one, "random", "Uses just one target, chosen at random."});
  registry.add(
      {.name = "target_relay", .help = "Fires its targets when used.", .spawnflags = relay_flags, .use = relay});
  registry.add({.name = "target_delay",
                .help = "Fires its targets some time after it is used. A new use restarts the time.",
                .parts = {part<TargetDelay>},
                .think = end_delay,
                .use = start_delay});
  registry.add({.name = "func_timer",
                .help = "Fires its targets again and again. A use turns it on or off.",
                .parts = {part<FuncTimer>},
                .spawnflags = {{FuncTimer::starts_on, "start_on", "Runs from the level's start."}},
                .spawn = spawn_timer,
                .think = tick,
                .use = toggle_timer});
}

}  // namespace gentity
