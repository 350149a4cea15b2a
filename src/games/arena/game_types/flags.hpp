// The red, blue and neutral flags: where each is, and how it is taken, dropped, sent home and captured. A flag goes by
// its colour, and `Team::free` is the neutral one's.
#pragma once

#include "gentity/game_type.hpp"
#include "gentity/level.hpp"

namespace gentity::arena {

enum class FlagStatus : std::uint8_t { at_base, taken, dropped };

/// The numbers of the log's lines about flags.
enum class FlagAction : std::uint8_t { took, captured, returned, killed_carrier };

void declare_flags(Registry& registry);

const char* flag_classname(Team colour);
/// Nothing for an entity that is not a flag.
std::optional<Team> flag_colour(const Level& level, Entity item);

/// Remembers an entity if it is a flag, whether the map's or a dropped one. The calls below know no others.
void add_flag(Level& level, Entity item);
/// A `TeamItemHooks::spawn` hook, for `set_up_stand` and `add_flag`.
void spawn_flag_or_stand(Level& level, Entity item);

/// The flag's item on the map, even while it is hidden. Null on a map without one.
Entity home_flag(const Level& level, Team colour);
/// Where that stands. It also serves as a `TeamItemHooks::base` hook.
std::optional<Vec3> flag_base(const Level& level, Team colour);
/// Where the flag is now: its carrier, its dropped item, or its item on the map.
Entity flag_holder(const Level& level, Team colour);
FlagStatus flag_status(const Level& level, Team colour);
/// When the announcer last said that the flag was taken.
std::optional<Time> flag_announced_at(const Level& level, Team colour);

/// Marks the flag as at its base, and shows that, without touching its items: for a type's `start`.
void begin_flag(Level& level, Team colour);
/// Puts the flag on a player. Unless `is_quiet`, the announcer says so.
void take_flag(Level& level, Entity item, Entity player, bool is_quiet = false);
/// A `TeamItemHooks::drop` hook. The flag goes home after 30 seconds.
void drop_flag(Level& level, Entity item);
/// Removes the flag's dropped items and shows it at its base, in silence. It does not take the flag off a carrier.
void reset_flag(Level& level, Team colour);
/// As `reset_flag`, with the announcer's line.
void send_flag_home(Level& level, Team colour);
/// While this is on, `send_flag_home` is silent too.
void mute_flag_returns(Level& level, bool muted);

/// Sends a flag home and prints that. `logged` may add a line to the log.
using FlagReturnLog = void (*)(Level&, Team colour);
void recall_flag(Level& level, Team colour, FlagReturnLog logged = nullptr);
/// Takes a flag off a player, if they have one, and drops or recalls it.
void release_flag(Level& level, Entity player, Release how, FlagReturnLog logged = nullptr);

/// Takes the flag off a carrier who has reached `goal`, and gives the points, awards and assists. It resets no flag.
void score_capture(Level& level, Entity carrier, Entity goal);
/// Notes that a player has returned a flag, or killed its carrier, which earns an assist if a capture follows soon.
void note_flag_return(Level& level, Entity player);
void note_carrier_kill(Level& level, Entity player);

}  // namespace gentity::arena
