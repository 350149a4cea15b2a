// The state of landmines, and what differs about them between the editions.
#pragma once

#include "games/et/edition.hpp"

namespace gentity::et {

/// What a mine is made of once it has been spotted. A corpse's contents stop shots.
inline constexpr PerEdition<Contents> spotted_mine_contents{.v2_60 = contents::corpse, .legacy = contents::translucent};
/// Whether pliers reach any armed mine. If not, they reach only a mine that has a corpse's contents.
inline constexpr PerEdition<bool> pliers_reach_buried_mines{.v2_60 = false, .legacy = true};
/// How far from the middle of the binoculars' view a mine is seen. ET: Legacy sees one at 6.5 degrees, and none at 7.
inline constexpr PerEdition<float> spotting_degrees{.v2_60 = 5, .legacy = 6.65F};

struct Mine {
  static constexpr std::string_view part_name = "landmine";

  bool counted = false;  ///< It is counted among its team's armed mines.
  bool waiting = false;  ///< Armed and not yet triggered, and so in `Minefields::waiting`.
  Time watched_for{};    ///< The total time that enemy covert ops have looked at it.

  void declare(Fields& fields) {
    fields.state("counted", counted);
    fields.state("waiting", waiting);
    fields.state("watched_for", watched_for);
  }
};

/// A part of the world entity: both teams' armed mines.
struct Minefields {
  static constexpr std::string_view part_name = "minefields";

  std::array<int, 2> armed{};  ///< Axis, Allies.
  /// A mine with no contents is not in the spatial index, so pliers and binoculars search this.
  std::vector<Entity> waiting;
  std::vector<Entity> glimpsed;  ///< Those that a spotter's client is drawing.
  std::array<Time, max_clients> next_warning{};

  void declare(Fields& fields) {
    fields.state("armed", armed);
    fields.state("waiting", waiting);
    fields.state("glimpsed", glimpsed);
    fields.state("next_warning", next_warning);
  }
};

/// The armed mines that nothing has triggered, in the order of their arming.
std::vector<Entity> waiting_mines(const Level& level);

}  // namespace gentity::et
