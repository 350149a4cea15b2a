// The state behind gentity/et/fire_support.hpp: how many strikes each team may call.
#pragma once

#include "gentity/et/fire_support.hpp"

namespace gentity::et {

struct SupportBudget {
  Time paid_off_at{};            ///< Keeping the debt as a time means that nothing has to count it down.
  Time artillery_paid_off_at{};  ///< In 2.60, artillery adds to the other debt.
  int strikes_under_way = 0;

  void declare(Fields& fields);
};

/// A part of the world entity: each team's budget.
struct FireSupport {
  static constexpr std::string_view part_name = "fire_support";

  SupportBudget axis_budget;
  SupportBudget allied_budget;

  void declare(Fields& fields);
};

enum class Support : std::uint8_t { air_strike, artillery };

bool has_support(const Level& level, Team team, Support kind);
void add_support_debt(Level& level, Team team, Support kind);
/// What clients are told that the team lacks: 1 for air strikes, and 2 for artillery.
int support_shortage(const Level& level, Team team);

/// The figures of the budget, and the think of bombs.
void declare_fire_support(Registry& registry, Edition edition);

/// The think of a scheduled bomb: it becomes visible, and explodes 50 ms later.
void appear_and_explode(Level& level, Entity self);

}  // namespace gentity::et
