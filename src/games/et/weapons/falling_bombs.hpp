// ET: Legacy's planes, and the bombs and shells that fall from the sky.
#pragma once

#include "gentity/et/fire_support.hpp"

namespace gentity::et {

void declare_planes(Registry& registry);

/// A bomb or shell that falls straight down, and explodes on contact.
struct FallingBomb {
  Bomb blast;
  int direct_damage = 0;
  Time fall_time{};  ///< Its speed is such that it takes this long to reach the ground.

  void declare(Fields& fields);
};

/// Makes a newly spawned entity fall from where it is. Its fall is dated `delay` from now, which may be in the past.
void drop_from_sky(Level& level, Entity self, const FallingBomb& bomb, Weapon weapon, Time delay);

/// One plane's flight over its target.
struct BombingPass {
  static constexpr std::string_view part_name = "bombing_pass";

  FallingBomb bomb;
  Vec3 start;
  Vec3 step;  ///< From one bomb to the next.
  Time interval{};
  int bombs = 0;
  float scatter = 0;
  Time time_spread{};
  bool aborted = false;  ///< It flies, but drops nothing.
  int dropped = 0;

  void declare(Fields& fields);
};

/// Spawns a plane, which is unseen until it begins its pass after `delay`.
void send_plane(Level& level, const BombingPass& pass, Time delay);

enum class SupportReply : std::uint8_t { refused, no_sky, accepted };

/// Has the caller's client play the radio's answer. `event` is `Event::air_strike_reply` or `Event::artillery_reply`.
void play_support_reply(Level& level, Entity caller, Event event, SupportReply reply);

}  // namespace gentity::et
