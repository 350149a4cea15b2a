// The round: what the script says about it, and how it ends.
#pragma once

#include "et/team.hpp"
#include "game/rules.hpp"

namespace gentity::et {

enum class ObjectiveStatus : std::uint8_t { open, done, failed };

inline constexpr std::size_t most_objectives = 8;

/// What the script has said about one team.
struct Side {
  Time wave_period = 30s;  ///< Read it with `wave_period`, which lets the server overrule it.
  std::array<ObjectiveStatus, most_objectives> objectives{};
  std::array<float, 5> charge_factors{1, 1, 1, 1, 1};  ///< Of the time to a full charge, by `PlayerClass`.
  bool has_command_post = false;
  std::string main_objective;                ///< The `target` of an objective trigger.
  std::vector<std::string> standing_orders;  ///< Sounds for players who join.

  void declare(Fields& fields);
};

/// A part of the world.
struct Round {
  static constexpr std::string_view part_name = "round";

  float time_limit = 0;        ///< Minutes; 0 is none. Read it with `time_limit`.
  std::optional<Team> winner;  ///< If it ended now. Never set means the Axis; `Team::free` plays on past the limit.
  std::optional<Team> defender;
  std::optional<int> objective_count;
  std::array<Side, 2> sides;  ///< Axis, Allies.
  bool tanks_can_be_entered = true;
  bool tanks_can_be_left = true;
  bool ended = false;  ///< From then on no damage is dealt.
  bool intermission = false;
  Time end_time{};
  std::string end_reason;

  /// Anything but the Allies counts as the Axis.
  [[nodiscard]] Side& side(Team team) { return sides[team == allies ? 1 : 0]; }
  [[nodiscard]] const Side& side(Team team) const { return sides[team == allies ? 1 : 0]; }
  void declare(Fields& fields);
};

void declare_round(Registry& registry);
/// Before the map's entities.
void begin_round(Level& level);

inline Round& round_of(Level& level) { return level.get<Round>(world_entity); }
inline const Round& round_of(const Level& level) { return level.get<Round>(world_entity); }

/// "axis", "allies" or "nobody".
std::string_view side_name(Team team);

/// The server's setting if it has one, else the script's. Never 0.
Time wave_period(const Level& level, Team team);

/// Likewise; 0 if there is none.
Time time_limit(const Level& level);

void set_time_limit(Level& level, float minutes);

/// Shows every player a message, and logs it as `announce`. The speaker may be null.
void announce(Level& level, Entity speaker, std::string_view text);

/// Logs `round_end`. Does nothing if the round is over already.
void end_round(Level& level, Entity by, std::string_view reason);

/// At the end of each frame: begins the intermission of a round that has ended, or ends one whose time is up.
void check_round(Level& level);

/// See `Rules::outcome`.
std::optional<Outcome> round_outcome(const Level& level);

}  // namespace gentity::et
