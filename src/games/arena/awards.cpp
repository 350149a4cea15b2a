#include "games/arena/awards.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/load_out.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"

namespace gentity::arena {
namespace {

struct AwardInfo {
  std::uint32_t flag;
  int Standing::* count;
  std::string_view name;
  int challenge;
  bool challenge_first = false;  ///< The log has the challenge line before the award line.
};

/// By `Award`.
constexpr auto awards =
    std::to_array<AwardInfo>({{entity_flag::award_gauntlet, &Standing::gauntlet_kills, "GAUNTLET", 201, true},
                              {entity_flag::award_excellent, &Standing::excellent, "EXCELLENT", 302},
                              {entity_flag::award_impressive, &Standing::impressive, "IMPRESSIVE", 301},
                              {entity_flag::award_defend, &Standing::defends, "DEFENCE", 305, true},
                              {entity_flag::award_capture, &Standing::captures, "CAPTURE", 303},
                              {entity_flag::award_assist, &Standing::assists, "ASSIST", 304, true}});

/// A part of the world entity, once a bot has entered. Medals are then too easily won to count as challenges.
struct HadBots {
  static constexpr std::string_view part_name = "had_bots";

  bool had_bots = true;

  void declare(Fields& fields) { fields.state("had_bots", had_bots); }
};

constexpr int kill_challenge = 1;
constexpr int death_challenge = 2;

/// The number of the challenge for a kill by these means; 0 if there is none.
int weapon_challenge(const Level& level, Means means) {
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
    case Means::railgun: return load_out_settings(level).instagib > 0 ? 215 : 208;
    case Means::bfg:
    case Means::bfg_splash: return 209;
    case Means::chaingun: return 211;
    case Means::nail: return 212;
    case Means::proximity_mine: return 213;
    case Means::falling: return 214;
    case Means::telefrag: return 216;
    case Means::crush: return 217;
    default: return 0;
  }
}

void log_challenge(Level& level, Entity player, int challenge) {
  if (is_warming_up(level)) return;
  // The client keeps statistics of its own from these.
  outbox_of(level).send(static_cast<int>(player.slot), fmt::format("ch {}", challenge));
  outbox_of(level).print(fmt::format("Challenge: {0} {1} 1: Client {0} got award {1}", player.slot, challenge));
}

}  // namespace

void declare_awards(Registry& registry) { registry.add(part<HadBots>); }

void note_bot_entry(Level& level) {
  if (level.find<HadBots>(world_entity) != nullptr) return;
  level.add<HadBots>(world_entity);
  outbox_of(level).print("Info: There has been at least 1 bot now");
}

void count_award(Level& level, Entity player, Award award) {
  const AwardInfo& info = awards.at(static_cast<std::size_t>(award));
  auto& client = level.get<Client>(player);
  ++(client.state.standing.*info.count);
  client.state.flags = (client.state.flags & ~award_flags) | info.flag;
  level.get<PlayerLife>(player).award_until = level.now() + 2000ms;

  const bool counts = level.find<HadBots>(world_entity) == nullptr;
  if (counts && info.challenge_first) log_challenge(level, player, info.challenge);
  outbox_of(level).print(fmt::format("Award: {} {}: {} gained the {} award!", player.slot, static_cast<int>(award),
                                     client.name, info.name));
  if (counts && !info.challenge_first) log_challenge(level, player, info.challenge);
}

void log_kill_challenges(Level& level, Entity victim, Entity killer, Means means) {
  if (is_bot(level, victim) || is_bot(level, killer)) return;
  if (const int challenge = weapon_challenge(level, means); challenge != 0) log_challenge(level, killer, challenge);
  log_challenge(level, killer, kill_challenge);
  log_challenge(level, victim, death_challenge);
}

}  // namespace gentity::arena
