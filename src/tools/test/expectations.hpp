// What a test can expect of a level. Each function runs the level until its condition holds, and throws
// `UnmetExpectation` if that takes longer than `within`.
#pragma once

#include "plan/place.hpp"
#include "replay/event_query.hpp"
#include "tools/test/test_level.hpp"

namespace gentity::map_test {

struct ExpectedEvent {
  replay::EventQuery query;
  /// An event of one of these entities matches whatever `query.entity` says.
  std::vector<Entity> entities;
  Time since{};

  [[nodiscard]] bool fits(const replay::RecordedEvent& event) const;
  [[nodiscard]] std::string in_words() const;
};

/// Waits for a matching event. An earlier one counts, unless it has already met another expectation.
replay::RecordedEvent expect_event(TestLevel& test_level, const ExpectedEvent& wanted, Time within);
/// Fails if an event that `expect_event` would accept has happened, or happens within `span`.
void expect_no_event(TestLevel& test_level, const ExpectedEvent& unwanted, Time span);

/// `winner` is a team; or, in a game without teams, a player's name.
void expect_winner(TestLevel& test_level, std::string_view winner, Time within);

/// As `expect_winner`, for a match that may have several rounds.
void expect_match_winner(TestLevel& test_level, std::string_view winner, Time within);
/// Plays on through any intermission, warm-up and countdown, until a round or a tournament's next duel is in play.
void play_to_next_round(TestLevel& test_level);

/// Waits for a door, lift or button to be at its far end, or at its start.
void expect_mover(TestLevel& test_level, Entity mover, bool at_far_end, Time within);
/// Waits for all the entities to be freed or unlinked.
void expect_gone(TestLevel& test_level, std::span<const Entity> entities, Time within);
void expect_no_warnings(const TestLevel& test_level);

/// Waits until a player, or a team from its spawn, has a way to the target; or until it has none.
void expect_way(TestLevel& test_level, std::variant<Entity, Team> who, const plan::PointOrEntity& target, bool has_way,
                Time within);

/// Adds the time allowed, if there is any, to the text of an expectation.
std::string with_limit(const std::string& expected, Time within);

}  // namespace gentity::map_test
