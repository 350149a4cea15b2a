// An entity or a player as `run --frames` writes it, under Quake 3's field names and numbers.
#pragma once

#include <array>
#include <span>

#include "app/json_writer.hpp"
#include "gentity/level.hpp"

namespace gentity {

/// An entity at one moment. Two dumps are equal if they give the same JSON.
struct EntityDump {
  /// A vector as raw bits, so that 0 differs from -0.
  using Bits = std::array<std::uint32_t, 3>;

  struct Path {
    TrajectoryType type{};
    Time time{};
    Time duration{};
    Bits base{};
    Bits delta{};

    bool operator==(const Path&) const = default;
  };

  std::uint32_t number = 0;
  std::string_view classname;  ///< Lasts as long as the level.
  int type = 0;
  std::uint32_t flags = 0;
  Path pos;
  Path apos;
  Bits origin{};
  Bits angles{};
  Bits mins{};
  Bits maxs{};
  Bits absmin{};
  Bits absmax{};
  bool linked = false;
  int contents = 0;
  int server_flags = 0;
  int owner = 0;
  int ground = 0;
  int model_index = 0;
  int weapon = 0;
  int event = 0;
  int event_parameter = 0;
  int other = 0;
  int other2 = 0;
  int health = 0;
  int mover_state = 0;
  Time next_think{};

  bool operator==(const EntityDump&) const = default;
};

EntityDump dump_entity(const Level& level, Entity entity);
void write_entity(JsonWriter& json, const EntityDump& dump);

/// An event's number and its parameter.
using PlayerEvent = std::array<int, 2>;

void write_player(JsonWriter& json, const Level& level, Entity player, std::span<const PlayerEvent> events);

}  // namespace gentity
