#include "games/et/commands/statistics.hpp"

#include <fmt/core.h>

#include <initializer_list>

#include "engine/level/client.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/questions.hpp"
#include "games/et/commands/scoreboard.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr int no_slot = -1;
constexpr int syringe_slot = 27;

// clang-format off
constexpr auto slot_of_weapon = std::to_array<int>({
    -1,  0,  2,  4, 11,  8, 10,  3,  5, 11,
     6, 27, -1, 16,  2, 14, 16, 12, -1, -1,
    -1, -1, 15, 23, 22, 24, 19, -1, 17, -1,
    20, 25,  7, 20, 12,  3,  2, 18, 18,  3,
    24, 25,  7, 12, -1,  3,  2, 20,  1, 21,
    21, 13, 13,  9, 26, 15});
constexpr auto slot_of_means = std::to_array<int>({
    -1, 20, 21, 20, 11,  0,  2,  3,  4,  5,
     6, 24,  2,  7,  7,  8, 11, 10, 11, 12,
    12, -1, 14, 15, 27, -1, 16, -1, -1, -1,
    -1, -1, -1, -1, -1, -1, -1, 22, 23, 18,
    18, 19, 17, -1, 20,  3, 24, -1, -1, -1,
    25, 25, 12,  3,  2,  3,  2, 15, -1, -1,
    -1,  1, 21, 13,  9,  0, 26});
// clang-format on
constexpr auto aimed_slots = std::to_array<int>({2, 3, 4, 5, 6, 7, 22, 23, 24, 25, 26});
constexpr int team_change_means = 59;

/// With no number above these, the longest record fits in a command.
constexpr int most_in_tally = 99'999;
constexpr int most_in_total = 999'999;

int slot_in(std::span<const int> slots, int number) {
  return number >= 0 && number < std::ssize(slots) ? slots[number] : no_slot;
}

/// Null if nothing is to be counted for the entity.
Statistics* counts_of(Level& level, Entity entity) {
  return is_player(level, entity) && is_playing(level) && !round_of(level).ended ? &statistics_of(level, entity)
                                                                                 : nullptr;
}

void add_to_tally(Statistics& counts, int slot, int WeaponTally::* count) {
  if (slot == no_slot) return;
  auto place = std::ranges::lower_bound(counts.weapons, slot, {}, &WeaponTally::slot);
  if (place == counts.weapons.end() || place->slot != slot) place = counts.weapons.insert(place, {.slot = slot});
  ++((*place).*count);
}

void append_counts(std::string& text, std::initializer_list<int> counts, int most) {
  for (const int count : counts) text += fmt::format(" {}", std::clamp(count, 0, most));
}

}  // namespace

void WeaponTally::declare(Fields& fields) {
  fields.state("slot", slot);
  fields.state("hits", hits);
  fields.state("shots", shots);
  fields.state("kills", kills);
  fields.state("deaths", deaths);
  fields.state("head_shots", head_shots);
}

void Statistics::declare(Fields& fields) {
  fields.state("weapons", weapons);
  fields.state("hits_by_region", hits_by_region, "On head, arms, body and legs.");
  fields.state("damage_given", damage_given);
  fields.state("damage_taken", damage_taken);
  fields.state("team_damage_given", team_damage_given);
  fields.state("team_damage_taken", team_damage_taken);
  fields.state("kills", kills);
  fields.state("deaths", deaths);
  fields.state("gibs", gibs);
  fields.state("assists", assists);
  fields.state("self_kills", self_kills);
  fields.state("team_kills", team_kills);
  fields.state("team_gibs", team_gibs);
  fields.state("rounds", rounds, "How many rounds before this one are counted.");
  fields.state("with_axis", with_axis, "In ms.");
  fields.state("with_allies", with_allies, "In ms.");
  fields.state("in_play", in_play, "The ms on a team, and neither wounded nor in limbo.");
  fields.state("gained", gained, "The skill points of this round.");
}

WeaponTally Statistics::tally(int slot) const {
  const auto found = std::ranges::find(weapons, slot, &WeaponTally::slot);
  return found != weapons.end() ? *found : WeaponTally{.slot = slot};
}

WeaponTally Statistics::aimed_fire() const {
  WeaponTally sum;
  for (const int slot : aimed_slots) {
    const WeaponTally gun = tally(slot);
    sum.hits += gun.hits;
    sum.shots += gun.shots;
    sum.head_shots += gun.head_shots;
  }
  return sum;
}

float Statistics::percent_in_play() const { return percentage(in_play.count(), (with_axis + with_allies).count()); }

float percentage(std::int64_t part, std::int64_t whole) {
  return whole > 0 ? std::clamp(100 * static_cast<float>(part) / static_cast<float>(whole), 0.0F, 100.0F) : 0;
}

void declare_statistics(Registry& registry) { registry.add(part<Statistics>); }

void count_shot(Level& level, Entity player, int weapon) {
  if (Statistics* own = counts_of(level, player))
    add_to_tally(*own, slot_in(slot_of_weapon, weapon), &WeaponTally::shots);
}

void count_damage(Level& level, Entity victim, const Hit& hit, int means, std::optional<HitRegion> region) {
  Statistics* taker = counts_of(level, victim);
  Statistics* giver = counts_of(level, hit.attacker);
  if (taker == nullptr || giver == nullptr || giver == taker) return;
  const int slot = slot_in(slot_of_means, means);
  if (!is_standing(level, victim)) {
    // Finishing off the wounded neither helps nor harms a player's accuracy.
    const auto gun = std::ranges::find(giver->weapons, slot, &WeaponTally::slot);
    if (region && gun != giver->weapons.end() && gun->shots > gun->hits) --gun->shots;
    return;
  }
  if (team_mates(level, victim, hit.attacker)) {
    giver->team_damage_given += hit.amount;
    taker->team_damage_taken += hit.amount;
    return;
  }
  giver->damage_given += hit.amount;
  taker->damage_taken += hit.amount;
  add_to_tally(*giver, slot, &WeaponTally::hits);
  if (region) ++giver->hits_by_region.at(static_cast<std::size_t>(*region));
  if (region == HitRegion::head) add_to_tally(*giver, slot, &WeaponTally::head_shots);
}

void count_death(Level& level, Entity victim, const Hit& hit, int means) {
  if (is_remote(level, victim)) send_scores(level, victim);
  Statistics* fallen = counts_of(level, victim);
  if (fallen == nullptr || means == team_change_means) return;
  Statistics* killer = counts_of(level, hit.attacker);
  if (killer == fallen) {
    ++fallen->self_kills;
    return;
  }
  ++fallen->deaths;
  if (killer == nullptr) return;
  if (team_mates(level, victim, hit.attacker)) {
    ++killer->team_kills;
    return offer_complaint(level, victim, hit.attacker);
  }
  ++killer->kills;
  add_to_tally(*killer, slot_in(slot_of_means, means), &WeaponTally::kills);
  add_to_tally(*fallen, slot_in(slot_of_means, means), &WeaponTally::deaths);
}

void count_gib(Level& level, Entity victim, Entity attacker) {
  Statistics* own = counts_of(level, attacker);
  if (own == nullptr || victim == attacker || !is_player(level, victim)) return;
  ++(team_mates(level, victim, attacker) ? own->team_gibs : own->gibs);
}

void count_assist(Level& level, Entity player) {
  if (Statistics* own = counts_of(level, player)) ++own->assists;
}

void count_revive(Level& level, Entity medic) {
  if (Statistics* own = counts_of(level, medic)) add_to_tally(*own, syringe_slot, &WeaponTally::hits);
}

void report_experience(Level& level, Entity player, Skill skill, float points, std::string_view reason) {
  if (!is_player(level, player) || points == 0) return;
  statistics_of(level, player).gained.at(static_cast<std::size_t>(skill)) += points;
  if (!is_remote(level, player)) return;
  constexpr auto most = static_cast<float>(most_in_total);
  send_command(level, player,
               fmt::format("xpgain {} {:.6f} {}", static_cast<int>(skill), std::clamp(points, -most, most),
                           quoted_text(reason)));
}

void count_time(Level& level) {
  if (!is_playing(level)) return;
  const Time frame = clock_of(level).now - clock_of(level).previous;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team == Team::spectator) return;
    Statistics& own = statistics_of(level, player);
    (client.team == axis ? own.with_axis : own.with_allies) += frame;
    if (is_standing(level, player)) own.in_play += frame;
  });
}

void reset_statistics(Level& level) {
  for_each_player(level, [&](Entity player, const Client& /*client*/) { statistics_of(level, player) = {}; });
}

void carry_statistics_to_next_round(Level& level) {
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    Statistics& own = statistics_of(level, player);
    ++own.rounds;
    own.gained = {};
  });
}

std::string statistics_record(Level& level, Entity player) {
  const Statistics& own = statistics_of(level, player);
  unsigned slots = 0;
  std::string tallies;
  for (int slot = 0; slot < stats_slots; ++slot) {
    const WeaponTally gun = own.tally(slot);
    if (gun.hits == 0 && gun.shots == 0 && gun.kills == 0 && gun.deaths == 0) continue;
    slots |= 1U << static_cast<unsigned>(slot);
    append_counts(tallies, {gun.hits, gun.shots, gun.kills, gun.deaths, gun.head_shots}, most_in_tally);
  }
  if (slots != 0) {
    append_counts(tallies,
                  {own.damage_given, own.damage_taken, own.team_damage_given, own.team_damage_taken, own.gibs,
                   own.assists, own.self_kills, own.team_kills, own.team_gibs},
                  most_in_total);
    tallies += fmt::format(" {:.1f}", own.percent_in_play());
  }
  unsigned skills = 0;
  std::string points;
  for (std::size_t skill = 0; skill < skill_count; ++skill) {
    const int whole = to_int(skill_points_of(level, player, static_cast<Skill>(skill)));
    if (whole <= 0) continue;
    skills |= 1U << skill;
    append_counts(points, {whole}, most_in_total);
  }
  return fmt::format("{} {} {}{} {}{}", player.slot, std::clamp(own.rounds, 0, most_in_tally), slots, tallies, skills,
                     points);
}

}  // namespace gentity::et
