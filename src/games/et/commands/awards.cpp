#include "games/et/commands/awards.hpp"

#include <fmt/core.h>

#include <numeric>

#include "engine/level/client.hpp"
#include "games/et/commands/player_status.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/players/rank.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// Fewer shots say nothing of a player's aim.
constexpr int shots_for_aim_award = 100;
constexpr int team_kills_for_award = 5;

/// Writes the awards one by one. Among equals, the player who stands higher on the scoreboard wins.
class AwardList {
 public:
  explicit AwardList(Level& level) : level_(level), players_(players_by_rank(level)) {
    std::erase_if(players_, [&](Entity player) { return team_of(level, player) == Team::spectator; });
  }

  /// The award goes to the highest value, if that is at least `least`.
  void add(const auto& value_of, float least = 1, int decimals = 0) {
    const auto best = std::ranges::max_element(players_, {}, value_of);
    const auto value = best != players_.end() ? static_cast<float>(value_of(*best)) : least - 1;
    if (value < least) return add_vacant();
    constexpr float most_shown = 9'999'999;
    text_ += fmt::format("{} {:.{}f} {} ", best->slot, std::min(value, most_shown), decimals,
                         static_cast<int>(team_of(level_, *best)));
  }
  void add_count(int Statistics::* count, int least = 1) {
    add([&](Entity player) { return statistics_of(level_, player).*count; }, static_cast<float>(least));
  }
  void add_vacant() { text_ += "-1 0 0 "; }

  [[nodiscard]] std::size_t contenders() const { return players_.size(); }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  Level& level_;
  std::vector<Entity> players_;
  std::string text_;
};

}  // namespace

int rank_of(const Level& level, Entity player) {
  const auto& levels = level.get<ClientPersistent>(player).skill_levels;
  const auto mastered = static_cast<int>(std::ranges::count(levels, highest_skill_level));
  return std::ranges::max(levels) + std::max(mastered - 1, 0);
}

void give_medals(Level& level) {
  const std::vector<Entity> players = players_by_rank(level);
  for (const Team team : {axis, allies}) {
    for (std::size_t skill = 0; skill < skill_count; ++skill) {
      const auto gain = [&](Entity player) {
        const bool competes =
            team_of(level, player) == team && skill_level(level, player, static_cast<Skill>(skill)) > 0;
        return competes ? statistics_of(level, player).gained.at(skill) : 0;
      };
      const auto best = std::ranges::max_element(players, {}, gain);
      if (best != players.end() && gain(*best) > 0) ++status_of(level, *best).medals.at(skill);
    }
  }
}

std::string awards_text(Level& level) {
  const auto own = [&](Entity player) -> const Statistics& { return statistics_of(level, player); };
  AwardList awards(level);
  awards.add([&](Entity player) { return rank_of(level, player); }, 0);
  awards.add_vacant();  // Skill ratings are off.
  awards.add([&](Entity player) { return player_state_of(level, player).standing.score; });
  awards.add([&](Entity player) {
    const auto& medals = status_of(level, player).medals;
    return std::accumulate(medals.begin(), medals.end(), 0);
  });
  awards.add_count(&Statistics::kills);
  awards.add_count(&Statistics::assists);
  for (std::size_t index = 0; index < skill_count; ++index) {
    awards.add([&](Entity player) {
      const auto skill = static_cast<Skill>(index);
      return skill_level(level, player, skill) > 0 ? to_int(own(player).gained.at(index)) : 0;
    });
  }
  const auto add_aim_award = [&](int WeaponTally::* part, int WeaponTally::* whole) {
    awards.add(
        [&](Entity player) {
          const WeaponTally aimed = own(player).aimed_fire();
          return aimed.shots >= shots_for_aim_award ? percentage(aimed.*part, aimed.*whole) : 0;
        },
        1, 2);
  };
  add_aim_award(&WeaponTally::hits, &WeaponTally::shots);
  add_aim_award(&WeaponTally::head_shots, &WeaponTally::hits);
  awards.add([&](Entity player) { return awards.contenders() > 1 ? own(player).percent_in_play() : 0; }, 1, 2);
  awards.add_count(&Statistics::damage_given);
  awards.add_count(&Statistics::gibs);
  awards.add_count(&Statistics::self_kills);
  awards.add_count(&Statistics::deaths);
  awards.add_count(&Statistics::team_kills, team_kills_for_award);
  awards.add_vacant();  // The best newcomer is found by skill rating too.
  return awards.text();
}

}  // namespace gentity::et
