// What the members of a fire team are told of each other.
#pragma once

#include "gentity/fields.hpp"

namespace gentity::et {

/// A part of a linked entity of `EntityType::fire_team`, which is sent to the members alone.
struct FireTeamStatus {
  static constexpr std::string_view part_name = "fire_team_status";
  static constexpr std::size_t places = 6;

  struct Member {
    int client = -1;  ///< -1 for an empty place.
    int health = 0;   ///< -1 in limbo.
    int weapon = 0;   ///< ET: Legacy's number.
    int area = 0;     ///< The spawn area, from 1.
    int spot = -1;    ///< Within that area; -1 for any.

    void declare(Fields& fields) {
      fields.state("client", client);
      fields.state("health", health);
      fields.state("weapon", weapon);
      fields.state("area", area);
      fields.state("spot", spot);
    }
  };

  std::array<Member, places> members;

  void declare(Fields& fields) { fields.state("members", members); }
};

}  // namespace gentity::et
