// A small W:ET level of a test's own, and what its clients are sent.
#pragma once

#include <gmock/gmock.h>

#include "games/et/configstrings.hpp"
#include "games/et/script/yard.hpp"
#include "net/et/onlookers.hpp"

namespace gentity::net::et {

class WatchedLevel {
 public:
  /// Client 0 is of the Axis, and client 1 of the Allies. The level has run for a second.
  explicit WatchedLevel(const test::MapText& text, std::string_view script = "", std::size_t capacity = 512)
      : WatchedLevel(gentity::et::with(script, text), capacity) {}

  explicit WatchedLevel(const Map& map, std::size_t capacity = 512)
      : level(make_level(map, gentity::et::make_rules(map), {})), onlookers(capacity) {
    level.run(1s);
    for (const int client : {0, 1}) {
      level.apply(input::Join{.client = client, .team = client == 0 ? Team::red : Team::blue});
      level.apply(input::Place{.client = client, .origin = {-500, 300.0F * static_cast<float>(client + 1), 24}});
    }
    run(100ms);
  }

  void run(Time span = 50ms) {
    for (const Time end = level.now() + span; level.now() < end;) {
      level.frame();
      onlookers.look(level);
      const SentFrame& frame = onlookers.sent_to(0);
      for (const SentEvent& event : frame.events) {
        if (!event.in_own_state) played.emplace_back(event, frame.entities.at(event.entity));
      }
      commands.insert(commands.end(), frame.commands.begin(), frame.commands.end());
    }
  }

  void use(std::string_view targetname) {
    level.apply(input::Use{level.named(targetname).at(0), level.player(0)});
    run();
  }

  /// The entities of this wire type in the client's latest snapshot.
  [[nodiscard]] std::vector<WireEntity> sent(int type, int client = 0) const {
    std::vector<WireEntity> found;
    for (const auto& [number, entity] : onlookers.sent_to(client).entities) {
      if (entity.get(EntityField::type) == type) found.push_back(entity);
    }
    return found;
  }

  /// The carrier of each event of this number that client 0 has played, with the event's parameter.
  [[nodiscard]] std::vector<WireEntity> events(int number) const {
    std::vector<WireEntity> found;
    for (const auto& [event, carrier] : played) {
      if (event.number == number) found.emplace_back(carrier).set(EntityField::event_parameter, event.parameter);
    }
    return found;
  }

  [[nodiscard]] std::string string(int index) const { return configstrings_of(level)[index]; }

  Level level;
  Onlookers onlookers;
  std::vector<std::pair<SentEvent, WireEntity>> played;
  std::vector<std::string> commands;  ///< Client 0's.
};

}  // namespace gentity::net::et
