// What a test can expect of a level. Each plays until it is so, for at most `within`, and otherwise throws `Unmet`.
#pragma once

#include "map_test/stage.hpp"
#include "replay/event_query.hpp"

namespace gentity::map_test {

struct WantedEvent {
  replay::EventQuery query;
  /// If there are any, an event of one of these fits `query.entity` too.
  std::vector<Entity> entities;
  Time since{};

  [[nodiscard]] bool fits(const replay::RecordedEvent& event) const;
  [[nodiscard]] std::string in_words() const;
};

/// An event that has happened already counts, unless it has met another expectation.
replay::RecordedEvent expect_event(Stage& stage, const WantedEvent& wanted, Time within);
/// None that `expect_event` would take, so far or in `span` from now.
void expect_no_event(Stage& stage, const WantedEvent& unwanted, Time span);

/// A team; in a game without teams, a player's name.
void expect_winner(Stage& stage, std::string_view winner, Time within);

/// A door, lift or button at its far end, or at its start.
void expect_mover(Stage& stage, Entity mover, bool at_far_end, Time within);
/// Freed, or out of play.
void expect_gone(Stage& stage, std::span<const Entity> entities, Time within);
void expect_no_warnings(const Stage& stage);

}  // namespace gentity::map_test
