#include "games/et/players/burning.hpp"

#include "games/et/edition.hpp"
#include "games/et/players/life.hpp"
#include "gentity/figures.hpp"

namespace gentity::et {
namespace {

/// The fire hurts from the first touch on, however often flames touch the player again. Otherwise it hurts only once
/// they have stopped.
constexpr PerEdition<bool> burns_within_flames{.v2_60 = false, .legacy = true};

struct BurningFigures {
  static constexpr std::string_view figures_name = "burning";

  Time duration = 2s;
  Time interval = 400ms;
  int damage = 5;

  void declare(FigureList& list) {
    list.weapon(name_of(Weapon::flamethrower));
    list.add("burn_time", duration, "How long a player burns after a flame last touched them, in ms.");
    list.add("burn_interval", interval, "How often the fire then hurts, in ms.", {.least = 1});
    list.add("burn_damage", damage, "How much it hurts each time.");
  }
};

bool is_submerged(const Level& level, Entity player) { return level.get<Client>(player).water_level >= submerged; }

}  // namespace

void declare_burning(Registry& registry) { declare_figures<BurningFigures>(registry); }

bool ignite_player(Level& level, Entity player, Entity shooter) {
  auto& life = level.get<PlayerLife>(player);
  if (is_submerged(level, player) || life.burnt_at == level.now()) return false;
  life.burnt_at = level.now();
  life.burnt_by = shooter;
  const auto& tuned = figures<BurningFigures>(level);
  life.next_burn = burns_within_flames(level) ? life.next_burn.value_or(level.now()) : level.now() + tuned.interval;
  auto& shown = level.add<NetExtras>(player);
  shown.fire_start = level.now().count();
  shown.fire_end = (level.now() + tuned.duration).count();
  return true;
}

void apply_burn_damage(Level& level, Entity player) {
  auto& life = level.get<PlayerLife>(player);
  if (!life.next_burn) return;
  const auto& tuned = figures<BurningFigures>(level);
  if (is_submerged(level, player) || *life.next_burn > life.burnt_at + tuned.duration) return life.next_burn.reset();
  if (level.now() < *life.next_burn) return;
  *life.next_burn += tuned.interval;
  level.damage(
      player,
      {.amount = tuned.damage, .attacker = life.burnt_by, .inflictor = life.burnt_by, .means = Means::flamethrower});
}

}  // namespace gentity::et
