// A level to try things in, with players who keep sending commands, and a note of what happened.
#pragma once

#include <algorithm>
#include <array>

#include "gentity/gentity.hpp"
#include "support/map_text.hpp"

namespace gentity::test {

class Scene {
 public:
  struct Happening {
    Time time;
    std::string kind;
    std::string classname;
    Entity entity;
    std::string text;

    bool operator==(const Happening&) const = default;
  };

  explicit Scene(const MapText& source, LevelOptions options = {})
      : Scene(Map::from_source(source.text(), "test.map", GameKind::arena), std::move(options)) {}
  explicit Scene(const Map& map, LevelOptions options = {}) : level(open_level(map, logged(std::move(options)))) {}
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  /// Joins a client, if need be, and stands them on the floor under `where`.
  Entity place(int client, Vec3 where, std::optional<Team> team = {}) {
    if (!level.player(client)) level.apply(input::Join{.client = client, .team = team, .in_transit = true});
    level.apply(input::Place{client, where + Vec3{0, 0, 24.125F}});
    keys.at(client).weapon = level.player_state(level.player(client))->weapon;
    return level.player(client);
  }

  /// One frame, after a command from each player.
  void step() {
    for (int client = 0; client < max_clients; ++client) {
      keys.at(client).time = level.next_frame_time();
      if (level.player(client)) level.apply(input::Move{client, keys.at(client)});
    }
    level.frame();
  }

  void play(Time span) {
    for (const Time end = level.now() + span; level.next_frame_time() <= end;) step();
  }

  /// The first entity with this targetname.
  [[nodiscard]] Entity named(std::string_view name) const { return level.named(name).at(0); }

  /// The first entity of this class, or null.
  [[nodiscard]] Entity first(std::string_view classname) const {
    const std::vector<Entity> all = level.entities();
    const auto found = std::ranges::find(all, classname, [&](Entity entity) { return level.classname(entity); });
    return found == all.end() ? Entity{} : *found;
  }

  /// When each event of this kind happened to entities of this class.
  [[nodiscard]] std::vector<Time> times(std::string_view kind, std::string_view classname) const {
    std::vector<Time> found;
    for (const Happening& each : log) {
      if (each.kind == kind && each.classname == classname) found.push_back(each.time);
    }
    return found;
  }

  [[nodiscard]] std::vector<std::string> warnings(std::string_view rule) const {
    std::vector<std::string> found;
    for (const Diagnostic& each : level.diagnostics()) {
      if (each.rule == rule) found.push_back(to_string(each));
    }
    return found;
  }

  std::vector<Happening> log;
  std::array<Command, max_clients> keys{};  ///< What each player holds down.
  Level level;

 private:
  LevelOptions logged(LevelOptions options) {
    options.event_log = [this](const LogEvent& event) {
      log.push_back(
          {event.time, std::string(event.kind), std::string(event.classname), event.entity, std::string(event.text)});
    };
    return options;
  }
};

}  // namespace gentity::test
