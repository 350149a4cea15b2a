#include "map_test/expectations.hpp"

#include <deque>

#include "content/report.hpp"
#include "core/text.hpp"
#include "game/movers/mover.hpp"
#include "map_test/names.hpp"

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
  if (!event.text.empty()) words += fmt::format("{}\"{}\"", words.empty() ? "" : " ", event.text);
  return fmt::format("{} at {}", words, in_seconds(event.time));
}

std::optional<RecordedEvent> watch_for(Stage& stage, const WantedEvent& wanted, Time span) {
  std::optional<RecordedEvent> found;
  const auto look = [&](const RecordedEvent& event) {
    if (wanted.fits(event) && !stage.claimed.contains(event.id)) found = event;
    return !found;
  };
  stage.recording().for_each_event(look);
  stage.play_until(span, [&] { return found || !std::ranges::all_of(stage.latest_events(), look); });
  return found;
}

/// The latest events that fit; empty if there are none.
std::string latest_that_fit(Stage& stage, const WantedEvent& like) {
  std::deque<std::string> latest;
  std::size_t count = 0;
  stage.recording().for_each_event([&](const RecordedEvent& event) {
    if (!like.fits(event)) return true;
    latest.push_back(in_words(event) + (stage.claimed.contains(event.id) ? " (expected already)" : ""));
    if (++count > most_listed) latest.pop_front();
    return true;
  });
  if (latest.empty()) return {};
  return (count > most_listed ? fmt::format("there were {}, ending with ", count) : "there was only ") +
         listed({latest.begin(), latest.end()}, most_listed);
}

/// What came nearest: the same kind of the same entity, then anything of that entity, then that kind of anything.
std::string nearest_misses(Stage& stage, const WantedEvent& wanted) {
  const auto& [kind, text, entity, until] = wanted.query;
  std::vector<WantedEvent> likenesses;
  if (entity && kind) likenesses.push_back({{.kind = kind, .entity = entity}, wanted.entities});
  if (entity) likenesses.push_back({{.entity = entity}, wanted.entities});
  if (kind) likenesses.push_back({{.kind = kind}});
  for (const WantedEvent& like : likenesses) {
    if (std::string events = latest_that_fit(stage, like); !events.empty()) return events;
  }
  return kind == "announce" ? "nothing was announced" : "nothing of the kind happened";
}

std::string with_limit(const std::string& expected, Time within) {
  return within > 0ms ? fmt::format("{} within {}", expected, in_seconds(within)) : expected;
}

}  // namespace

bool WantedEvent::fits(const RecordedEvent& event) const {
  if (event.time < since) return false;
  if (std::ranges::find(entities, event.entity) == entities.end()) return query.fits(event);
  return replay::EventQuery{.kind = query.kind, .text = query.text}.fits(event);
}

std::string WantedEvent::in_words() const {
  std::string words = query.kind == "announce" ? "announcement"
                      : query.kind             ? "event " + in_quotes(*query.kind)
                                               : "event";
  if (query.entity) words += " of " + *query.entity;
  if (query.text) words += fmt::format(" with \"{}\"", *query.text);
  if (since > 0ms) words += " since " + in_seconds(since);
  return words;
}

RecordedEvent expect_event(Stage& stage, const WantedEvent& wanted, Time within) {
  const std::optional<RecordedEvent> found = watch_for(stage, wanted, within);
  if (!found) throw Unmet(with_limit("an " + wanted.in_words(), within), nearest_misses(stage, wanted));
  stage.claimed.insert(found->id);
  return *found;
}

void expect_no_event(Stage& stage, const WantedEvent& unwanted, Time span) {
  if (const std::optional<RecordedEvent> found = watch_for(stage, unwanted, span)) {
    throw Unmet("no " + unwanted.in_words(), fmt::format("there was {}, event {}", in_words(*found), found->id));
  }
}

void expect_winner(Stage& stage, std::string_view winner, Time within) {
  const Level& level = stage.level();
  stage.play_until(within, [&] { return rules_of(level).outcome(level).has_value(); });
  const std::optional<Outcome> outcome = rules_of(level).outcome(level);
  if (outcome && equal_ignoring_case(outcome->winner, winner)) return;
  const std::string expected = with_limit(in_quotes(winner) + " to win", within);
  if (outcome) {
    throw Unmet(expected, fmt::format("{} won at {} ({})", in_quotes(outcome->winner), in_seconds(outcome->time),
                                      outcome->reason));
  }
  const std::string announcements = latest_that_fit(stage, {{.kind = "announce"}});
  throw Unmet(expected, "the round goes on" + (announcements.empty() ? "" : "; of announcements " + announcements));
}

void expect_mover(Stage& stage, Entity mover, bool at_far_end, Time within) {
  const Level& level = stage.level();
  const std::string expected =
      with_limit(title_of(level, mover) + (at_far_end ? " to be open" : " to be closed"), within);
  if (level.find<Mover>(mover) == nullptr) throw Unmet(expected, "it is no door, lift or button");
  const MoverState wanted = at_far_end ? MoverState::at_end : MoverState::at_start;
  stage.play_until(within, [&] { return !level.alive(mover) || level.get<Mover>(mover).state == wanted; });
  if (!level.alive(mover)) throw Unmet(expected, "it is gone");
  const MoverState state = level.get<Mover>(mover).state;
  constexpr auto states = std::to_array<std::string_view>({"closed", "open", "opening", "closing"});
  if (state == wanted) return;
  const bool is_locked = !latest_that_fit(stage, {{.kind = "locked", .entity = std::to_string(mover.slot)}}).empty();
  throw Unmet(expected,
              fmt::format("it is {}{}", states.at(static_cast<std::size_t>(state)), is_locked ? ", and locked" : ""));
}

void expect_gone(Stage& stage, std::span<const Entity> entities, Time within) {
  const Level& level = stage.level();
  // What was never linked, such as a relay, is gone only when it is freed.
  const auto is_there = [&](Entity entity) {
    return level.alive(entity) && (level.shared(entity).link.linked || level.shared(entity).link.order == 0);
  };
  if (stage.play_until(within, [&] { return std::ranges::none_of(entities, is_there); })) return;
  const Entity left = *std::ranges::find_if(entities, is_there);
  throw Unmet(with_limit(title_of(level, left) + " to be gone", within),
              level.has(left, Trait::damageable) ? fmt::format("it is there, with {} health", level.health(left))
                                                 : "it is there");
}

void expect_no_warnings(const Stage& stage) {
  std::vector<std::string> warnings;
  for (const Diagnostic& warning : stage.level().diagnostics()) warnings.push_back(to_string(warning));
  if (!warnings.empty()) throw Unmet("no warnings", listed(warnings, most_listed));
}

}  // namespace gentity::map_test
