#include "arena/awards.hpp"

#include <fmt/core.h>

#include "arena/player.hpp"

namespace gentity::arena {
namespace {

struct Award {
  std::uint32_t flag;
  std::string_view name;
  int challenge;
  bool challenge_first = false;  ///< In the log.
};

/// By the number that the log gives them.
constexpr auto awards = std::to_array<Award>({{entity_flag::award_gauntlet, "GAUNTLET", 201, true},
                                              {entity_flag::award_excellent, "EXCELLENT", 302},
                                              {entity_flag::award_impressive, "IMPRESSIVE", 301},
                                              {entity_flag::award_defend, "DEFENCE", 305},
                                              {entity_flag::award_capture, "CAPTURE", 303},
                                              {entity_flag::award_assist, "ASSIST", 304, true}});

constexpr int kill_challenge = 1;
constexpr int death_challenge = 2;

/// 0 for none.
int weapon_challenge(Means means) {
  switch (means) {
    case Means::gauntlet: return 201;
    case Means::machinegun: return 202;
    case Means::shotgun: return 203;
    case Means::grenade:
    case Means::grenade_splash: return 204;
    case Means::rocket:
    case Means::rocket_splash: return 205;
    case Means::lightning: return 206;
    case Means::plasma:
    case Means::plasma_splash: return 207;
    case Means::railgun: return 208;
    case Means::bfg:
    case Means::bfg_splash: return 209;
    case Means::chaingun: return 211;
    case Means::nail: return 212;
    case Means::proximity_mine: return 213;
    default: return 0;
  }
}

void log_challenge(Level& level, Entity player, int challenge) {
  outbox_of(level).print(fmt::format("Challenge: {0} {1} 1: Client {0} got award {1}", player.slot, challenge));
}

}  // namespace

void show_award(Level& level, Entity player, std::uint32_t award) {
  auto& client = level.get<Client>(player);
  client.state.flags = (client.state.flags & ~award_flags) | award;
  level.get<Life>(player).award_until = level.now() + 2000ms;

  const auto* const known = std::ranges::find(awards, award, &Award::flag);
  if (known == awards.end()) return;
  if (known->challenge_first) log_challenge(level, player, known->challenge);
  outbox_of(level).print(fmt::format("Award: {} {}: {} gained the {} award!", player.slot, known - awards.begin(),
                                     client.name, known->name));
  if (!known->challenge_first) log_challenge(level, player, known->challenge);
}

void log_kill_challenges(Level& level, Entity victim, Entity killer, Means means) {
  if (const int challenge = weapon_challenge(means); challenge != 0) log_challenge(level, killer, challenge);
  log_challenge(level, killer, kill_challenge);
  log_challenge(level, victim, death_challenge);
}

}  // namespace gentity::arena
