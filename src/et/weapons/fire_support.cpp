#include "et/weapons/fire_support.hpp"

#include "et/settings.hpp"
#include "et/team.hpp"

namespace gentity::et {
namespace {

constexpr Time debt_limit = 60s;
constexpr int planes_per_team = 6;

int strikes_per_minute(Level& level, Team team) {
  constexpr int per_player = 2;
  constexpr int most = 6;
  const int counted_players = (team_size(level, team) * et_settings(level).heavy_weapon_percent + 99) / 100;
  return std::clamp(per_player * counted_players, per_player, most);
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

bool support_available(Level& level, Team team) { return budget_of(level, team).debt(level.now()) < debt_limit; }

bool planes_available(Level& level, Team team) {
  return budget_of(level, team).strikes_under_way < planes_per_team && support_available(level, team);
}

void charge_for_support(Level& level, Team team) {
  SupportBudget& budget = budget_of(level, team);
  budget.paid_off_at = level.now() + budget.debt(level.now()) + debt_limit / strikes_per_minute(level, team);
}

}  // namespace gentity::et
