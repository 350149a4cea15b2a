// What a demo's numbers mean in each game.
#pragma once

#include "games/arena/match.hpp"
#include "games/et/configstrings.hpp"
#include "net/et/field_names.hpp"
#include "net/et/messages.hpp"
#include "net/oa/field_names.hpp"
#include "net/oa/messages.hpp"

namespace gentity::net {

struct ArenaDialect {
  using Snapshot = oa::WireSnapshot;
  using Reader = oa::ServerMessageReader;
  using Field = oa::EntityField;
  using PlayerField = oa::PlayerField;

  static constexpr GameKind game = GameKind::arena;
  static constexpr const q3::WireFormat& format = oa::format;
  static constexpr const auto& entity_field_names = oa::entity_field_names;
  static constexpr const auto& player_field_names = oa::player_field_names;
  static constexpr int first_player_string = arena::configstring::players;
  static constexpr int first_event_type = static_cast<int>(EntityType::temporary);
  static constexpr int obituary = static_cast<int>(Event::obituary);
  static constexpr Bounds player_box{{-15, -15, -24}, {15, 15, 32}};

  static TrajectoryType trajectory_type(int type) {
    return type <= static_cast<int>(TrajectoryType::gravity) ? static_cast<TrajectoryType>(type)
                                                             : TrajectoryType::stationary;
  }
};

struct LegacyDialect {
  using Snapshot = et::WireSnapshot;
  using Reader = et::ServerMessageReader;
  using Field = et::EntityField;
  using PlayerField = et::PlayerField;

  static constexpr GameKind game = GameKind::et;
  static constexpr const q3::WireFormat& format = et::format;
  static constexpr const auto& entity_field_names = et::entity_field_names;
  static constexpr const auto& player_field_names = et::player_field_names;
  static constexpr int first_player_string = gentity::et::configstring::players.first;
  static constexpr int first_event_type = et::first_event_type;
  static constexpr int obituary = 68;
  static constexpr Bounds player_box{{-18, -18, -24}, {18, 18, 48}};
  static constexpr int along_curve = 12;
  static constexpr int along_chords = 13;

  /// Its number 4 is not used, so the later ones are one higher than ours.
  static TrajectoryType trajectory_type(int type) {
    if (type == 4 || type >= along_curve) return TrajectoryType::stationary;
    return static_cast<TrajectoryType>(type < 4 ? type : type - 1);
  }
};

}  // namespace gentity::net
