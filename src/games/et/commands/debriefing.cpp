#include "games/et/commands/debriefing.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/level/client.hpp"
#include "games/et/commands/awards.hpp"
#include "games/et/commands/command_table.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/configstrings.hpp"
#include "games/et/match/settings.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// A reply has a row for each slot, of zeros for a free one. The client reads rows that do not fit as zeros too.
void send_slot_rows(Level& level, Entity reader, std::string_view verb, int first, int end, const auto& row_of) {
  RowList rows(1);
  for (int slot = first; slot < end; ++slot) {
    const Entity player = level.player(slot);
    if (!rows.add(row_of(player ? statistics_of(level, player) : Statistics{}))) break;
  }
  send_command(level, reader, std::string(verb) + rows.text());
}

void send_play_times(Level& level, Entity reader, const CommandArguments& /*arguments*/) {
  send_slot_rows(level, reader, "impt", 0, client_slots(level), [](const Statistics& own) {
    return fmt::format("{} {} {}", own.with_axis.count(), own.with_allies.count(), own.in_play.count());
  });
}

void send_kills_and_deaths(Level& level, Entity reader, const CommandArguments& /*arguments*/) {
  const auto row_of = [](const Statistics& own) {
    return fmt::format("{} {} {} {} {} {} {}", own.kills, own.assists, own.deaths, own.gibs, own.self_kills,
                       own.team_kills, own.team_gibs);
  };
  const int slots = client_slots(level);
  send_slot_rows(level, reader, "impkd0", 0, slots / 2, row_of);
  send_slot_rows(level, reader, "impkd1", slots / 2, slots, row_of);
}

void send_accuracies(Level& level, Entity reader, const CommandArguments& /*arguments*/) {
  send_slot_rows(level, reader, "imwa", 0, client_slots(level), [](const Statistics& own) {
    const WeaponTally aimed = own.aimed_fire();
    return fmt::format("{:.1f} {:.1f}", percentage(aimed.hits, aimed.shots), percentage(aimed.head_shots, aimed.hits));
  });
}

/// The client asks until it has an answer, so it gets one for a player who has left too.
void send_weapon_counts(Level& level, Entity reader, const CommandArguments& arguments) {
  const Entity player = level.player(arguments.number(0).value_or(-1));
  const Statistics own = player ? statistics_of(level, player) : Statistics{};
  RowList rows(1);
  for (const int hits : own.hits_by_region) rows.add(std::to_string(hits));
  for (int slot = 0; slot < stats_slots; ++slot) {
    const WeaponTally gun = own.tally(slot);
    rows.add(fmt::format("{} {} {}", gun.shots, gun.hits, gun.kills));
  }
  send_command(level, reader, "imws" + rows.text());
}

void append_experience(Level& level, Team team, int index) {
  std::array<float, skill_count> sums{};
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team != team) return;
    for (std::size_t skill = 0; skill < skill_count; ++skill)
      sums.at(skill) += statistics_of(level, player).gained.at(skill);
  });
  std::string text(outbox_of(level).configstring(index));
  for (const float sum : sums) text += fmt::format(" {}", to_int(sum));
  outbox_of(level).set_configstring(index, std::move(text));
}

}  // namespace

void declare_debriefing(Registry& registry) {
  add_player_command(registry, "impt", send_play_times);
  add_player_command(registry, "impkd", send_kills_and_deaths);
  add_player_command(registry, "imwa", send_accuracies);
  add_player_command(registry, "imws", send_weapon_counts);
}

void publish_results(Level& level, bool with_medals) {
  if (with_medals) give_medals(level);
  append_experience(level, axis, configstring::axis_experience);
  append_experience(level, allies, configstring::allied_experience);
  outbox_of(level).set_configstring(configstring::awards, awards_text(level));
}

}  // namespace gentity::et
