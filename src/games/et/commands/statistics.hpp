// What each player has done in the match. Weapons and means of death have ET: Legacy's numbers here.
//
// The functions that count do nothing for what is not a player, and nothing before play or once the round has ended.
#pragma once

#include "games/et/player.hpp"

namespace gentity::et {

/// Weapons are counted in this many slots. The forms of one gun share a slot.
inline constexpr int stats_slots = 28;

enum class HitRegion : std::uint8_t { head, arms, body, legs };

struct WeaponTally {
  int slot = 0;
  int hits = 0;
  int shots = 0;
  int kills = 0;
  int deaths = 0;
  int head_shots = 0;

  void declare(Fields& fields);
};

struct Statistics {
  static constexpr std::string_view part_name = "statistics";

  std::vector<WeaponTally> weapons;  ///< Only the slots that have counted something, lowest first.
  std::array<int, 4> hits_by_region{};
  int damage_given = 0;
  int damage_taken = 0;
  int team_damage_given = 0;
  int team_damage_taken = 0;
  int kills = 0;
  int deaths = 0;
  int gibs = 0;
  int assists = 0;
  int self_kills = 0;
  int team_kills = 0;
  int team_gibs = 0;
  int rounds = 0;  ///< How many rounds before this one are counted.
  Time with_axis{};
  Time with_allies{};
  Time in_play{};                           ///< On a team, and neither wounded nor in limbo.
  std::array<float, skill_count> gained{};  ///< The skill points of this round.

  /// All zero for a slot that has counted nothing.
  [[nodiscard]] WeaponTally tally(int slot) const;
  /// The sum over the guns whose accuracy counts.
  [[nodiscard]] WeaponTally aimed_fire() const;
  [[nodiscard]] float percent_in_play() const;
  void declare(Fields& fields);
};

void declare_statistics(Registry& registry);
inline Statistics& statistics_of(Level& level, Entity player) { return level.add<Statistics>(player); }

/// A shot, a throw, a stab or a use of the syringe. A fixed gun is weapon 33.
void count_shot(Level& level, Entity player, int weapon);
/// A player has lost `hit.amount` health. Call it before the hit can fell them. Only bullets and blades have a region.
void count_damage(Level& level, Entity victim, const Hit& hit, int means, std::optional<HitRegion> region = {});
/// A player has fallen wounded, or has been killed outright. The victim of a team kill is asked whether to complain.
void count_death(Level& level, Entity victim, const Hit& hit, int means);
/// The attacker has blown a player apart, or sent a wounded one to limbo.
void count_gib(Level& level, Entity victim, Entity attacker);
void count_assist(Level& level, Entity player);
void count_revive(Level& level, Entity medic);
/// Counts points that a skill has gained, and shows them to the player with the reason.
void report_experience(Level& level, Entity player, Skill skill, float points, std::string_view reason);
/// Adds the frame to each player's times.
void count_time(Level& level);

/// For a restart that begins a new match, or the play after a warm-up.
void reset_statistics(Level& level);
/// For a restart that begins a further round of the same match. The counts go on.
void carry_statistics_to_next_round(Level& level);

/// The player's record, as the client's `ws` command and the log's `WeaponStats:` line have it.
std::string statistics_record(Level& level, Entity player);

/// The player's statistics as digits and spaces, to take them to the next level; and the reverse.
std::string saved_statistics(const Level& level, Entity player);
void restore_statistics(Level& level, Entity player, std::string_view text);

/// `part` as a percentage of `whole`; 0 if that is 0.
float percentage(std::int64_t part, std::int64_t whole);

}  // namespace gentity::et
