// How many air strikes a team may call. Each adds to a debt, which falls by 1 per millisecond.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

struct SupportBudget {
  Time paid_off_at{};  ///< Keeping the debt as a time means that nothing has to count it down.
  int strikes_under_way = 0;

  [[nodiscard]] Time debt(Time now) const { return std::max(paid_off_at - now, 0ms); }
  void declare(Fields& fields);
};

/// A part of the world.
struct FireSupport {
  static constexpr std::string_view part_name = "fire_support";

  SupportBudget axis_budget;
  SupportBudget allied_budget;

  void declare(Fields& fields);
};

SupportBudget& budget_of(Level& level, Team team);

/// Whether the team's debt is below the limit.
bool support_available(Level& level, Team team);

/// Whether that holds and it has a plane to spare.
bool planes_available(Level& level, Team team);

/// Adds one strike to the debt. It costs a large team less.
void charge_for_support(Level& level, Team team);

}  // namespace gentity::et
