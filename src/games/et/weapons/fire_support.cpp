#include "games/et/weapons/fire_support.hpp"

#include "games/et/edition.hpp"
#include "games/et/settings.hpp"
#include "gentity/et/team.hpp"
#include "gentity/figures.hpp"

namespace gentity::et {
namespace {

/// Air strikes and artillery share these.
struct BudgetFigures {
  static constexpr std::string_view figures_name = "fire_support";

  Time budget = 60s;
  int strikes_per_player = 2;
  int most_strikes = 6;
  int planes = 6;

  void declare(FigureList& list) {
    for (const std::string_view name : {"artillery", "air_strike"}) {
      list.weapon(name);
      list.add("budget", budget, "A team gets no support while its debt is this high. Debt falls by 1 per ms.",
               {.least = 1});
      list.add("strikes_per_player", strikes_per_player, "The budget buys this many strikes for each player of a team.",
               {1, 1000});
      list.add("most_strikes", most_strikes, "The most strikes that it buys, however large the team.", {1, 1000});
    }
    list.add("planes", planes, "How many of a team's air strikes may be under way at once.", {0, 1000});
  }
};

std::int64_t strikes_per_budget(Level& level, Team team) {
  const auto& tuned = figures<BudgetFigures>(level);
  const std::int64_t counted_players =
      (std::int64_t{team_size(level, team)} * et_settings(level).heavy_weapon_percent + 99) / 100;
  return std::min<std::int64_t>(tuned.strikes_per_player * std::max<std::int64_t>(counted_players, 1),
                                tuned.most_strikes);
}

}  // namespace

void SupportBudget::declare(Fields& fields) {
  fields.state("paid_off_at", paid_off_at);
  fields.state("strikes_under_way", strikes_under_way);
}

void FireSupport::declare(Fields& fields) {
  fields.state("axis", axis_budget);
  fields.state("allies", allied_budget);
}

SupportBudget& budget_of(Level& level, Team team) {
  auto& support = level.add<FireSupport>(world_entity);
  return team == axis ? support.axis_budget : support.allied_budget;
}

void declare_fire_support(Registry& registry) {
  declare_figures<BudgetFigures>(registry);
  registry.add("bomb.appear", appear_and_explode);
}

bool support_available(const Level& level, Team team) {
  require_side(level, team);
  const auto* support = level.find<FireSupport>(world_entity);
  if (support == nullptr) return true;
  const SupportBudget& own = team == axis ? support->axis_budget : support->allied_budget;
  return own.debt(level.now()) < figures<BudgetFigures>(level).budget;
}

void charge_for_support(Level& level, Team team) {
  require_side(level, team);
  SupportBudget& own = budget_of(level, team);
  const Time cost = figures<BudgetFigures>(level).budget / strikes_per_budget(level, team);
  own.paid_off_at = level.now() + own.debt(level.now()) + cost;
}

bool take_plane(Level& level, Team team) {
  if (!support_available(level, team)) return false;
  int& under_way = budget_of(level, team).strikes_under_way;
  if (under_way >= figures<BudgetFigures>(level).planes) return false;
  ++under_way;
  return true;
}

void return_plane(Level& level, Team team) {
  require_side(level, team);
  int& under_way = budget_of(level, team).strikes_under_way;
  if (under_way <= 0) throw CallError("the team has no plane out to return");
  --under_way;
}

}  // namespace gentity::et
