#include "tools/playtest/time_keeper.hpp"

#include <fmt/core.h>

#include "engine/level/client.hpp"
#include "gentity/match.hpp"
#include "tools/playtest/milestones.hpp"

namespace gentity::playtest {

void TimeKeeper::end_frame(const Level& level, const bots::Bots& bots) {
  const Time length = level.now() - clock_of(level).previous;
  const bool is_intermission = match_phase(level) == MatchPhase::intermission;
  for (const int client : bots.clients()) {
    const Entity player = level.player(client);
    Account& account = accounts_[client];
    if (!player || is_intermission || player_team(level, player) == Team::spectator) {
      account.meter.flush();
      continue;
    }
    const bots::BotStatus status = bots.status(client);
    const Excuse excuse = judge_.judge(level, player, status);
    if (excuse == Excuse::none && claimed_by(status.activity) != Excuse::none) contradicted_ += length;
    account.meter.add(level.now(), length, player_state_of(level, player).origin, excuse);
    if (account.places.size() < account.meter.spells().size()) {
      const std::string doing =
          fmt::format("{}{}{}", to_string(status.activity), status.doing.empty() ? "" : ": ", status.doing);
      account.places.push_back({.bot = plain_text(player_name(level, player)), .doing = plain_text(doing)});
    }
  }
}

void TimeKeeper::finish(MatchResult& match, Tallies& tallies) {
  for (auto& [client, account] : accounts_) {
    account.meter.flush();
    match.figures.time.add(account.meter.time());
    for (std::size_t i = 0; i < account.places.size(); ++i) {
      const StuckSpell& spell = account.meter.spells().at(i);
      const StuckPlace& place = account.places[i];
      tallies.stuck_places.add(
          {spell.length, 1, point_of(spell.origin), spell.length, match.seed, spell.began, place.bot, place.doing});
    }
  }
  match.figures.time.contradicted = contradicted_;
}

}  // namespace gentity::playtest
