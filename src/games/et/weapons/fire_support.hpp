// The state behind gentity/et/fire_support.hpp: how many strikes each team may call.
#pragma once

#include "gentity/et/fire_support.hpp"

namespace gentity::et {

struct SupportBudget {
  Time paid_off_at{};  ///< Keeping the debt as a time means that nothing has to count it down.
  int strikes_under_way = 0;

  [[nodiscard]] Time debt(Time now) const { return std::max(paid_off_at - now, 0ms); }
  void declare(Fields& fields);
};

/// A part of the world entity: each team's budget.
struct FireSupport {
  static constexpr std::string_view part_name = "fire_support";

  SupportBudget axis_budget;
  SupportBudget allied_budget;

  void declare(Fields& fields);
};

SupportBudget& budget_of(Level& level, Team team);

/// The figures of the budget, and the think of bombs.
void declare_fire_support(Registry& registry);

/// The think of a scheduled bomb: it becomes visible, and explodes 50 ms later.
void appear_and_explode(Level& level, Entity self);

}  // namespace gentity::et
