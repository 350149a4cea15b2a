// Movers that go between two positions: doors, platforms and buttons. Trains and the rest reuse the parts.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

enum class MoverState : std::uint8_t { at_start, at_end, going, returning };

/// What ends a mover's stay at its far end.
enum class MoverReturn : std::uint8_t { until_wait_is_over, until_used, for_ever };

struct MoverSounds {
  int going = 0;
  int returning = 0;
  int arrived = 0;  ///< Played on arrival at either end...
  int opened = 0;   ///< ...unless there is this one for the far end.
  int going_loop = 0;
  int returning_loop = 0;

  void declare(Fields& fields);
};

struct Mover {
  static constexpr std::string_view part_name = "mover";

  MoverState state = MoverState::at_start;
  Vec3 start;
  Vec3 end;
  bool turns = false;  ///< `start` and `end` are angles, and it stays in its place.
  Time duration{};
  Time return_duration{};  ///< 0 if the way back takes as long as the way out.
  Time wait{};             ///< How long it stays at the far end.
  MoverReturn stay = MoverReturn::until_wait_is_over;
  int damage = 0;        ///< Dealt to a player in the way.
  bool crusher = false;  ///< It does not turn back for a player in the way.
  Entity activator;
  MoverSounds sounds;

  // Keys that every mover has.
  std::string model2;
  std::string noise;
  std::optional<float> light;
  std::optional<Vec3> color;

  void declare(Fields& fields);
};

void declare_mover_foundations(Registry& registry);

/// A key in seconds as a time, truncated as the original does.
inline Time from_seconds(double seconds) { return Time(to_int(static_cast<float>(seconds * 1000))); }

/// How long a distance takes; at least 1 ms.
Time travel_time(float distance, float speed);

/// Links a brush entity as a mover at `Mover::start`, to travel to `Mover::end` at this speed.
void set_up_mover(Level& level, Entity self, float speed);

/// How far a door or button slides: its own size along `angles`, less the lip.
Vec3 slide_travel(const Level& level, Entity self, Vec3 angles, float lip);

/// Puts a mover, or every member of its team, where this state has it now, without pushing.
void set_mover_state(Level& level, Entity self, MoverState state, Time start_time);
void set_team_state(Level& level, Entity master, MoverState state, Time start_time);

// The callbacks of a two-position mover.
void use_mover(Level& level, Entity self, Entity other, Entity activator);
void mover_reached(Level& level, Entity self);
/// Hurts a player and turns back, unless it is a crusher; destroys anything else.
void crush_or_reverse(Level& level, Entity self, Entity obstacle);

/// The bit of `SharedState::server_flags` for what moves as a capsule. On a slope its box would seem to be stuck.
inline constexpr std::uint16_t capsule_flag = 0x200;

/// With this part on the world, a mover pushes only what is stuck in the mover itself. Without it, as in Quake 3, being
/// near the mover and stuck in anything is enough.
struct PushNeedsContact {
  static constexpr std::string_view part_name = "push_needs_contact";

  void declare(Fields& /*fields*/) {}
};

/// Marks a member of a team that is linked only while the team moves.
struct KeptUnlinked {
  static constexpr std::string_view part_name = "kept_unlinked";

  void declare(Fields& /*fields*/) {}
};

}  // namespace gentity
