#include "tools/test/expectations.hpp"

#include <fmt/core.h>

#include <deque>

#include "app/event_lines.hpp"
#include "engine/content/report.hpp"
#include "engine/core/text.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/rules.hpp"
#include "gentity/et/match.hpp"
#include "gentity/game_type.hpp"
#include "gentity/player.hpp"
#include "plan/entity_names.hpp"

namespace gentity::map_test {
namespace {

using replay::RecordedEvent;

constexpr std::size_t most_listed = 6;

std::string in_words(const RecordedEvent& event) {
  std::string words = event.kind == "announce" ? "" : event.kind;
  if (event.entity && !words.empty()) {
    words += fmt::format(" of {} {}", event.classname,
                         event.name.empty() ? std::to_string(event.entity.slot) : in_quotes(event.name));
  }
  const std::string text = display_text(event.view());
  if (!text.empty()) words += fmt::format("{}\"{}\"", words.empty() ? "" : " ", text);
  return fmt::format("{} at {}", words, in_seconds(event.time));
}

std::optional<RecordedEvent> watch_for(TestLevel& test_level, const ExpectedEvent& wanted, Time span) {
  std::optional<RecordedEvent> found;
  const auto look = [&](const RecordedEvent& event) {
    if (wanted.fits(event) && !test_level.matched_events.contains(event.id)) found = event;
    return !found;
  };
  test_level.recording().for_each_event(look);
  test_level.play_until(span, [&] { return found || !std::ranges::all_of(test_level.latest_events(), look); });
  return found;
}

/// Describes the latest matching events for a failure's message. Empty if there are none.
std::string describe_latest_matches(TestLevel& test_level, const ExpectedEvent& like) {
  std::deque<std::string> latest;
  std::size_t count = 0;
  test_level.recording().for_each_event([&](const RecordedEvent& event) {
    if (!like.fits(event)) return true;
    latest.push_back(in_words(event) + (test_level.matched_events.contains(event.id) ? " (expected already)" : ""));
    if (++count > most_listed) latest.pop_front();
    return true;
  });
  if (latest.empty()) return {};
  return (count > most_listed ? fmt::format("there were {}, ending with ", count) : "there was only ") +
         listed({latest.begin(), latest.end()}, most_listed);
}

/// Describes the events most like the expected one: those of its kind and entity, else of its entity, else of its kind.
std::string nearest_misses(TestLevel& test_level, const ExpectedEvent& wanted) {
  const auto& [kind, text, entity, until] = wanted.query;
  std::vector<ExpectedEvent> similar;
  if (entity && kind) similar.push_back({{.kind = kind, .entity = entity}, wanted.entities});
  if (entity) similar.push_back({{.entity = entity}, wanted.entities});
  if (kind) similar.push_back({{.kind = kind}});
  for (const ExpectedEvent& like : similar) {
    if (std::string events = describe_latest_matches(test_level, like); !events.empty()) return events;
  }
  return kind == "announce" ? "nothing was announced" : "nothing of the kind happened";
}

/// These two play one frame toward the next round.
void hurry_et_round(TestLevel& test_level) {
  Level& level = test_level.level();
  if (match_outcome(level)) throw UnmetExpectation("another round", "the match is over");
  const MatchPhase phase = match_phase(level);
  if (phase == MatchPhase::warm_up) level.apply(input::ConsoleCommand{"start_match"});
  for (const Entity player : ranked_players(level)) {
    if (phase == MatchPhase::intermission && !et::is_ready(level, player))
      level.apply(input::ClientCommand{static_cast<int>(player.slot), "imready"});
  }
  test_level.play_frame();
}

void hurry_arena_match(TestLevel& test_level) {
  Level& level = test_level.level();
  if (match_outcome(level) && !game_type(level).rematch) throw UnmetExpectation("another round", "the match is over");
  const bool was_waiting = match_phase(level) == MatchPhase::warm_up;
  // A game type counts the result only as the intermission begins.
  const auto watches_it = [&](Entity player) { return move_type_of(level, player) == MoveType::intermission; };
  if (match_outcome(level) && std::ranges::all_of(players(level), watches_it))
    level.apply(input::ConsoleCommand{"endgamenow"});
  test_level.play_frame();
  if (was_waiting && match_phase(level) == MatchPhase::warm_up)
    throw UnmetExpectation("the end of the warm-up", "too few play");
}

}  // namespace

std::string with_limit(const std::string& expected, Time within) {
  return within > 0ms ? fmt::format("{} within {}", expected, in_seconds(within)) : expected;
}

bool ExpectedEvent::fits(const RecordedEvent& event) const {
  if (event.time < since) return false;
  if (std::ranges::find(entities, event.entity) == entities.end()) return query.fits(event);
  return replay::EventQuery{.kind = query.kind, .text = query.text}.fits(event);
}

std::string ExpectedEvent::in_words() const {
  std::string words = query.kind == "announce" ? "announcement"
                      : query.kind             ? "event " + in_quotes(*query.kind)
                                               : "event";
  if (query.entity) words += " of " + *query.entity;
  if (query.text) words += fmt::format(" with \"{}\"", *query.text);
  if (since > 0ms) words += " since " + in_seconds(since);
  return words;
}

RecordedEvent expect_event(TestLevel& test_level, const ExpectedEvent& wanted, Time within) {
  const std::optional<RecordedEvent> found = watch_for(test_level, wanted, within);
  if (!found) throw UnmetExpectation(with_limit("an " + wanted.in_words(), within), nearest_misses(test_level, wanted));
  test_level.matched_events.insert(found->id);
  return *found;
}

void expect_no_event(TestLevel& test_level, const ExpectedEvent& unwanted, Time span) {
  if (const std::optional<RecordedEvent> found = watch_for(test_level, unwanted, span)) {
    throw UnmetExpectation("no " + unwanted.in_words(),
                           fmt::format("there was {}, event {}", in_words(*found), found->id));
  }
}

void expect_winner(TestLevel& test_level, std::string_view winner, Time within) {
  const Level& level = test_level.level();
  test_level.play_until(within, [&] { return rules_of(level).outcome(level).has_value(); });
  const std::optional<GameOutcome> outcome = rules_of(level).outcome(level);
  if (outcome && equal_ignoring_case(outcome->winner, winner)) return;
  const std::string expected = with_limit(in_quotes(winner) + " to win", within);
  if (outcome) {
    throw UnmetExpectation(expected, fmt::format("{} won at {} ({})", in_quotes(outcome->winner),
                                                 in_seconds(outcome->time), outcome->reason));
  }
  const std::string announcements = describe_latest_matches(test_level, {{.kind = "announce"}});
  throw UnmetExpectation(expected,
                         "the round goes on" + (announcements.empty() ? "" : "; of announcements " + announcements));
}

void expect_match_winner(TestLevel& test_level, std::string_view winner, Time within) {
  const Level& level = test_level.level();
  // A round's result is counted as its intermission begins, which may be a frame after its end.
  const auto is_uncounted = [&] {
    return rules_of(level).outcome(level) && !match_outcome(level) && match_phase(level) == MatchPhase::playing;
  };
  test_level.play_until(within, [&] { return match_outcome(level).has_value(); });
  if (is_uncounted()) test_level.play_frame();
  const std::optional<GameOutcome> outcome = match_outcome(level);
  if (outcome && equal_ignoring_case(outcome->winner, winner)) return;
  throw UnmetExpectation(with_limit(in_quotes(winner) + " to win the match", within),
                         outcome ? fmt::format("{} won it at {} ({})", in_quotes(outcome->winner),
                                               in_seconds(outcome->time), outcome->reason)
                                 : "the match goes on");
}

void play_to_next_round(TestLevel& test_level) {
  Level& level = test_level.level();
  const auto is_in_play = [&] {
    return match_phase(level) == MatchPhase::playing && !rules_of(level).outcome(level) && !is_restarting(level);
  };
  if (is_in_play()) throw UnmetExpectation("a round that has ended, or is still to begin", "a round is being played");
  while (!is_in_play()) {
    for (const Entity player : ranked_players(level)) test_level.controls_of(player) = {};
    test_level.is_et() ? hurry_et_round(test_level) : hurry_arena_match(test_level);
  }
  for (const Entity player : ranked_players(level)) test_level.controls_of(player).home = level.shared(player).origin;
  test_level.play(plan::settling_time - (level.now() - round_start(level)));
}

void expect_mover(TestLevel& test_level, Entity mover, bool at_far_end, Time within) {
  const Level& level = test_level.level();
  const std::string expected =
      with_limit(plan::title_of(level, mover) + (at_far_end ? " to be open" : " to be closed"), within);
  if (level.find<Mover>(mover) == nullptr) throw UnmetExpectation(expected, "it is no door, lift or button");
  const MoverState wanted = at_far_end ? MoverState::at_end : MoverState::at_start;
  test_level.play_until(within, [&] { return !level.alive(mover) || level.get<Mover>(mover).state == wanted; });
  if (!level.alive(mover)) throw UnmetExpectation(expected, "it is gone");
  const MoverState state = level.get<Mover>(mover).state;
  constexpr auto states = std::to_array<std::string_view>({"closed", "open", "opening", "closing"});
  if (state == wanted) return;
  const bool is_locked =
      !describe_latest_matches(test_level, {{.kind = "locked", .entity = std::to_string(mover.slot)}}).empty();
  throw UnmetExpectation(
      expected, fmt::format("it is {}{}", states.at(static_cast<std::size_t>(state)), is_locked ? ", and locked" : ""));
}

void expect_gone(TestLevel& test_level, std::span<const Entity> entities, Time within) {
  const Level& level = test_level.level();
  // An entity that was never linked, such as a relay, is gone only when it is freed.
  const auto is_there = [&](Entity entity) {
    return level.alive(entity) && (level.shared(entity).link.linked || level.shared(entity).link.order == 0);
  };
  if (test_level.play_until(within, [&] { return std::ranges::none_of(entities, is_there); })) return;
  const Entity left = *std::ranges::find_if(entities, is_there);
  throw UnmetExpectation(with_limit(plan::title_of(level, left) + " to be gone", within),
                         level.has(left, Trait::damageable)
                             ? fmt::format("it is there, with {} health", level.health(left))
                             : "it is there");
}

void expect_way(TestLevel& test_level, std::variant<Entity, Team> who, const plan::PointOrEntity& target, bool has_way,
                Time within) {
  // A search takes far longer than a frame.
  constexpr Time time_between_searches = 500ms;
  const Level& level = test_level.level();
  const auto* entity = std::get_if<Entity>(&target);
  plan::Place place = plan::place_of(level, {}, target);
  for (const Time end = level.now() + within;; test_level.play(std::min(time_between_searches, end - level.now()))) {
    // A target that is removed meanwhile leaves its last place.
    if (entity != nullptr && level.alive(*entity)) place.goal = nav::goal_of(level, *entity);
    const plan::Departure from = std::visit([&](auto one) { return plan::departure_of(level, one); }, who);
    const plan::Ways ways(level, from.team, from.starts, test_level.trick_jumps);
    if (ways.leads_to(place.goal) == has_way) return;
    if (level.now() < end) continue;
    const std::string expected =
        with_limit(fmt::format("{} way from {} to {}", has_way ? "a" : "no", from.name, place.name), within);
    if (has_way) throw plan::no_way(test_level, from, place, expected);
    throw UnmetExpectation(expected,
                           "there is one, which ends at " + to_string(ways.end_of_way(place.goal).value_or(Vec3{})));
  }
}

void expect_no_warnings(const TestLevel& test_level) {
  std::vector<std::string> warnings;
  for (const Diagnostic& warning : test_level.level().diagnostics()) warnings.push_back(to_string(warning));
  if (!warnings.empty()) throw UnmetExpectation("no warnings", listed(warnings, most_listed));
}

}  // namespace gentity::map_test
