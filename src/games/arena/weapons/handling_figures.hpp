// How long each weapon takes to fire and to change. A stock client predicts the usual times, whatever a mod makes them.
#pragma once

#include <array>

#include "games/arena/gear.hpp"
#include "gentity/figures.hpp"

namespace gentity::arena {

struct HandlingFigures {
  static constexpr std::string_view figures_name = "arena_handling";

  struct Row {
    int refire_ms = 0;
    int drop_ms = 200;
    int raise_ms = 250;
  };

  /// By weapon. Empty hands fire as slowly as the gauntlet.
  std::array<Row, weapon::count> rows{
      {{400}, {400}, {100}, {1000}, {800}, {800}, {50}, {1500}, {100}, {200}, {400}, {1000}, {800}, {30}}};

  void declare(FigureList& list);
};

inline constexpr HandlingFigures usual_handling;

}  // namespace gentity::arena
