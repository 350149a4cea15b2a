// A W:ET level with its event log, and the few things that tests do to one.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <ostream>

#include "engine/core/text.hpp"
#include "engine/level/make_level.hpp"
#include "games/et/rules.hpp"
#include "gentity/et/team.hpp"
#include "gentity/gentity.hpp"
#include "gentity/level.hpp"

namespace gentity {

inline void PrintTo(const Vec3& point, std::ostream* out) { *out << point.x << ' ' << point.y << ' ' << point.z; }

}  // namespace gentity

namespace gentity::et {

/// A box, as a brush of a map source.
inline std::string brush_text(const Bounds& box, std::string_view shader = "common/caulk") {
  std::string text = "\n{\n";
  for (int side = 0; side < 3; ++side) {
    for (const bool upper : {false, true}) {
      const Vec3 corner = upper ? box.maxs : box.mins;
      Vec3 first = corner;
      Vec3 second = corner;
      first[(side + (upper ? 2 : 1)) % 3] += 64;
      second[(side + (upper ? 1 : 2)) % 3] += 64;
      for (const Vec3 point : {corner, first, second}) text += fmt::format("( {} {} {} ) ", point.x, point.y, point.z);
      text += fmt::format("{} 0 0 0 0.5 0.5 0 0 0\n", shader);
    }
  }
  return text + "}\n";
}

struct Logged {
  Time time{};
  std::uint64_t cause = 0;
  std::string kind;
  Entity entity;
  std::string classname;
  Vec3 origin;
  std::string text;
};

class Scene {
 public:
  /// The level has run for a second.
  explicit Scene(const Map& map = demo_map(), LevelOptions options = {})
      : level(open_level(map, with_log(std::move(options)))) {
    level.run(1s);
  }
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  Entity join(int client, Team team, Vec3 origin, std::string player_class = {}) {
    level.apply(input::Join{.client = client, .team = team, .player_class = std::move(player_class)});
    level.apply(input::Place{.client = client, .origin = origin});
    return level.player(client);
  }

  Entity fire(int client, std::string missile, Vec3 from, Vec3 velocity = {}, std::optional<Time> fuse = {}) {
    const std::size_t before = log.size();
    level.apply(
        input::Fire{.client = client, .missile = std::move(missile), .from = from, .velocity = velocity, .fuse = fuse});
    return log.size() > before + 1 ? log[before + 1].entity : Entity{};
  }

  void command(int client, std::string text) { level.apply(input::ClientCommand{client, std::move(text)}); }

  /// Puts a player somewhere, and sends the command by which they touch what is there.
  void step_to(int client, Vec3 origin) {
    level.apply(input::Place{.client = client, .origin = origin});
    level.apply(input::Move{client, {.time = level.next_frame_time()}});
  }

  [[nodiscard]] std::vector<Entity> all(std::string_view classname) const {
    std::vector<Entity> found = level.entities();
    std::erase_if(found, [&](Entity entity) { return level.classname(entity) != classname; });
    return found;
  }

  [[nodiscard]] std::vector<Logged> events(std::string_view kind, Entity entity = {}) const {
    std::vector<Logged> found;
    for (const Logged& event : log) {
      if (event.kind == kind && (!entity || event.entity == entity)) found.push_back(event);
    }
    return found;
  }

  /// In milliseconds from `start`.
  [[nodiscard]] std::vector<int> times(std::string_view kind, Entity entity, Time start) const {
    std::vector<int> found;
    for (const Logged& event : events(kind, entity)) found.push_back(static_cast<int>((event.time - start).count()));
    return found;
  }

  std::vector<Logged> log;  ///< An event's id is its position plus 1.
  Level level;

 private:
  LevelOptions with_log(LevelOptions options) {
    options.event_log = [this](const LogEvent& event) {
      log.push_back({event.time, event.cause, std::string(event.kind), event.entity, std::string(event.classname),
                     event.origin.value_or(Vec3{}), std::string(event.text)});
    };
    return options;
  }
};

}  // namespace gentity::et
