#include "games/et/weapons/fire_support.hpp"

#include "engine/level/client.hpp"
#include "games/et/edition.hpp"
#include "games/et/player.hpp"
#include "games/et/settings.hpp"
#include "gentity/figures.hpp"

namespace gentity::et {
namespace {

/// Air strikes and artillery each have a debt, which may reach the budget. Otherwise they share one that must stay
/// below.
constexpr PerEdition<bool> has_two_debts{.v2_60 = false, .legacy = true};
/// Each of a team's field ops, up to this many, adds to the strikes that the budget buys for each player.
constexpr PerEdition<int> counted_field_ops{.v2_60 = 0, .legacy = 6};

constexpr int no_limit = 1000;
constexpr PerEdition<int> usual_strike_limit{.v2_60 = 6, .legacy = no_limit};

/// Air strikes and artillery share these.
struct BudgetFigures {
  static constexpr std::string_view figures_name = "fire_support";

  int most_strikes = 0;
  int planes = 0;
  Time budget = 60s;
  int strikes_per_player = 2;

  void declare(FigureList& list) {
    for (const std::string_view name : {"artillery", "air_strike"}) {
      list.weapon(name);
      list.add("budget", budget, "A team gets no support while its debt is higher. Debt falls by 1 per ms.",
               {.least = 1});
      list.add("strikes_per_player", strikes_per_player,
               "The budget buys at least this many strikes for each player of a team.", {1, no_limit});
      list.add("most_strikes", most_strikes, "The most strikes that it buys, however large the team.", {1, no_limit});
    }
    list.add("planes", planes, "How many of a team's air strikes may be under way at once.", {0, no_limit});
  }
};

std::int64_t strikes_per_budget(Level& level, Team team) {
  const auto& tuned = figures<BudgetFigures>(level);
  int field_ops = 0;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team == team && is_class(level, player, PlayerClass::field_ops)) ++field_ops;
  });
  const std::int64_t each = std::max(std::min(field_ops, counted_field_ops(level)), tuned.strikes_per_player);
  const std::int64_t hundredths = std::int64_t{team_size(level, team)} * et_settings(level).heavy_weapon_percent;
  const auto rounded_up = [](std::int64_t percent) { return std::max<std::int64_t>((percent + 99) / 100, 1); };
  const std::int64_t strikes = has_two_debts(level) ? rounded_up(each * hundredths) : each * rounded_up(hundredths);
  return std::min<std::int64_t>(strikes, tuned.most_strikes);
}

SupportBudget& budget_of(Level& level, Team team) {
  auto& support = level.add<FireSupport>(world_entity);
  return team == axis ? support.axis_budget : support.allied_budget;
}

auto& debt_end_of(const Level& level, auto& budget, Support kind) {
  return kind == Support::artillery && has_two_debts(level) ? budget.artillery_paid_off_at : budget.paid_off_at;
}

}  // namespace

void SupportBudget::declare(Fields& fields) {
  fields.state("paid_off_at", paid_off_at);
  fields.state("artillery_paid_off_at", artillery_paid_off_at);
  fields.state("strikes_under_way", strikes_under_way);
}

void FireSupport::declare(Fields& fields) {
  fields.state("axis", axis_budget);
  fields.state("allies", allied_budget);
}

void declare_fire_support(Registry& registry, Edition edition) {
  declare_figures(registry, BudgetFigures{usual_strike_limit(edition), usual_strike_limit(edition)});
  registry.add("bomb.appear", appear_and_explode);
}

bool has_support(const Level& level, Team team, Support kind) {
  const auto* support = level.find<FireSupport>(world_entity);
  if (support == nullptr) return true;
  const Time debt =
      debt_end_of(level, team == axis ? support->axis_budget : support->allied_budget, kind) - level.now();
  const Time budget = figures<BudgetFigures>(level).budget;
  return debt < budget || (debt == budget && has_two_debts(level));
}

void add_support_debt(Level& level, Team team, Support kind) {
  Time& paid_off_at = debt_end_of(level, budget_of(level, team), kind);
  paid_off_at =
      std::max(paid_off_at, level.now()) + figures<BudgetFigures>(level).budget / strikes_per_budget(level, team);
}

int support_shortage(const Level& level, Team team) {
  return (has_support(level, team, Support::air_strike) ? 0 : 1) |
         (has_support(level, team, Support::artillery) ? 0 : 2);
}

bool support_available(const Level& level, Team team) {
  require_side(level, team);
  return has_support(level, team, Support::air_strike);
}

void charge_for_support(Level& level, Team team) {
  require_side(level, team);
  add_support_debt(level, team, Support::air_strike);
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
