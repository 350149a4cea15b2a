#include "games/et/players/readout.hpp"

#include "engine/level/client.hpp"
#include "games/et/player.hpp"
#include "games/et/players/hints.hpp"

namespace gentity::et {
namespace {

constexpr Time hint_period = 100ms;
/// A finished job is shown for the first time, and for the second if there is nothing else to show.
constexpr Time job_shown_for = 250ms;
constexpr Time job_lingers_for = 750ms;
constexpr Time sighting_shown_for = 500ms;
constexpr int value_of_sighting = 50;
constexpr int full_bar = 255;

ShownHint choose_hint(Level& level, Entity player, const Readout& readout) {
  const auto is_within = [&](const std::optional<Time>& since, Time span) {
    return since && level.now() - *since < span;
  };
  constexpr ShownHint job_done{Hint::done, full_bar};
  if (is_within(readout.job_done_at, job_shown_for)) return job_done;
  if (is_within(readout.mine_seen_at, sighting_shown_for)) {
    return {Hint::landmine, readout.mine_sightings * value_of_sighting};
  }
  const bool looks = is_standing(level, player) && !is_using_binoculars(level, player);
  const ShownHint seen = looks ? hint_in_view(level, player) : ShownHint{};
  return seen.hint <= Hint::suppressed && is_within(readout.job_done_at, job_lingers_for) ? job_done : seen;
}

}  // namespace

void Readout::declare(Fields& fields) {
  fields.state("hint", hint);
  fields.state("hint_value", hint_value);
  fields.state("identified", identified);
  fields.state("identified_health", identified_health);
  fields.state("hinted_at", hinted_at);
  fields.state("job_done_at", job_done_at);
  fields.state("mine_seen_at", mine_seen_at);
  fields.state("mine_sightings", mine_sightings);
}

void identify_target(Level& level, Entity player, const Command& command) {
  auto& readout = level.add<Readout>(player);
  const Entity target = command.aimed_client < max_clients ? level.player(command.aimed_client) : Entity{};
  const bool is_known = team_mates(level, player, target) || is_disguised(level, target);
  readout.identified = is_known ? command.aimed_client : nobody_identified;
  readout.identified_health = is_known ? level.health(target) : 0;
}

void update_hint(Level& level, Entity player) {
  auto& readout = level.add<Readout>(player);
  if (readout.hinted_at && level.now() - *readout.hinted_at <= hint_period) return;
  readout.hinted_at = level.now();
  const ShownHint shown = choose_hint(level, player, readout);
  readout.hint = shown.hint;
  readout.hint_value = std::clamp(shown.value, 0, full_bar);
}

void clear_readout(Level& level, Entity player) { level.add<Readout>(player) = {}; }

void show_job_done(Level& level, Entity player) {
  if (is_player(level, player)) level.add<Readout>(player).job_done_at = level.now();
}

void show_mine_sighting(Level& level, Entity player, int sightings) {
  auto& readout = level.add<Readout>(player);
  readout.mine_seen_at = level.now();
  readout.mine_sightings = sightings;
}

}  // namespace gentity::et
