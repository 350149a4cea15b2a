#include "games/arena/spawn_points.hpp"

#include "engine/level/match/match_rules.hpp"
#include "engine/level/spawn.hpp"
#include "games/arena/player_move.hpp"
#include "games/arena/user_info.hpp"

namespace gentity::arena {
namespace {

constexpr std::uint32_t first_spawn_flag = 1;

struct SpawnPoint {
  static constexpr std::string_view part_name = "spawn_point";

  bool no_humans = false;
  bool no_bots = false;

  void declare(Fields& fields) {
    fields.key("nohumans", no_humans, "With 1, only bots spawn here.");
    fields.key("nobots", no_bots, "With 1, bots do not spawn here.");
  }
};

/// A part of the world entity: the spawn points of each kind, in slot order.
struct SpawnPoints {
  static constexpr std::string_view part_name = "spawn_points";
  enum MarkerKind : std::uint8_t { deathmatch, intermission, red_first, blue_first, red_later, blue_later, kinds };

  std::array<std::vector<Entity>, kinds> markers;

  void declare(Fields& fields) { fields.state("markers", markers); }
};

template <SpawnPoints::MarkerKind kind>
void register_spawn_point(Level& level, Entity self) {
  append_and_prune(level, level.add<SpawnPoints>(world_entity).markers[kind], self);
}

const std::vector<Entity>& markers(Level& level, SpawnPoints::MarkerKind kind) {
  std::vector<Entity>& list = level.add<SpawnPoints>(world_entity).markers.at(kind);
  std::erase_if(list, [&](Entity marker) { return !level.alive(marker); });
  return list;
}

/// Players appear a little above the marker, so as not to start in a sloping floor.
SpawnSpot spot_at(const Level& level, Entity marker) {
  return {level.shared(marker).origin + Vec3{0, 0, 9}, level.shared(marker).angles, marker};
}

/// Chooses a spawn point. With `in_transit` the player will be moved at once, so an occupied point will do.
class SpawnSelector {
 public:
  SpawnSelector(Level& level, bool in_transit, bool for_bot = false)
      : level_(level), in_transit_(in_transit), for_bot_(for_bot) {}

  SpawnSpot deathmatch(Vec3 avoid) {
    constexpr std::size_t most_choices = 128;
    constexpr int most_attempts = 100;
    const std::vector<Entity>& all = markers(level_, SpawnPoints::deathmatch);
    if (all.empty()) {
      level_.warn(world_entity, "no-spawn-point", "the map has no info_player_deathmatch, so players start at (0 0 0)");
      return {};
    }
    const Entity nearest =
        std::ranges::min(all, {}, [&](Entity marker) { return length(level_.shared(marker).origin - avoid); });
    const std::vector<Entity> choices = unoccupied(all, most_choices);
    Entity marker;
    for (int attempt = 0; attempt < most_attempts && (!marker || is_barred(marker)); ++attempt) {
      marker = pick(choices, all);
      for (int again = 0; again < 2 && marker == nearest; ++again) marker = pick(choices, all);
    }
    return spot_at(level_, marker);
  }

  SpawnSpot first_deathmatch() {
    const std::vector<Entity>& all = markers(level_, SpawnPoints::deathmatch);
    const auto flagged =
        std::ranges::find_if(all, [&](Entity marker) { return (level_.spawnflags(marker) & first_spawn_flag) != 0; });
    const bool usable = flagged != all.end() && !occupied(*flagged) && !is_barred(*flagged);
    return usable ? spot_at(level_, *flagged) : deathmatch({});
  }

  SpawnSpot among(const std::vector<Entity>& all) {
    constexpr std::size_t most_choices = 32;
    return all.empty() ? deathmatch({}) : spot_at(level_, pick(unoccupied(all, most_choices), all));
  }

  SpawnSpot of_team(Team team, bool first) {
    const bool red = team == Team::red;
    const std::vector<Entity>& all = markers(level_, first ? (red ? SpawnPoints::red_first : SpawnPoints::blue_first)
                                                           : (red ? SpawnPoints::red_later : SpawnPoints::blue_later));
    return among(all);
  }

 private:
  [[nodiscard]] bool occupied(Entity marker) const {
    return !in_transit_ && !players_in(level_, standing_box + level_.shared(marker).origin).empty();
  }

  [[nodiscard]] bool is_barred(Entity marker) const {
    const auto& point = level_.get<SpawnPoint>(marker);
    return for_bot_ ? point.no_bots : point.no_humans;
  }

  [[nodiscard]] std::vector<Entity> unoccupied(const std::vector<Entity>& all, std::size_t most) const {
    std::vector<Entity> found;
    for (const Entity marker : all) {
      if (found.size() < most && !occupied(marker)) found.push_back(marker);
    }
    return found;
  }

  Entity pick(const std::vector<Entity>& choices, const std::vector<Entity>& all) {
    return choices.empty() ? all.front() : choices[level_.random().pick(choices.size())];
  }

  Level& level_;
  bool in_transit_;
  bool for_bot_;
};

}  // namespace

void declare_spawn_points(Registry& registry) {
  registry.add(part<SpawnPoints>);
  registry.add({.name = "info_player_deathmatch",
                .help = "Where players spawn. It fires its targets for each.",
                .parts = {part<SpawnPoint>},
                .spawnflags = {{first_spawn_flag, "initial",
                                "Preferred for the first spawn of a player who is not on the network."}},
                .spawn = register_spawn_point<SpawnPoints::deathmatch>});
  const auto add = [&](const char* name, const char* help, Think spawn) {
    registry.add({.name = name, .help = help, .spawn = spawn});
  };
  add("info_player_start", "In a map, another name for `info_player_deathmatch`.", nullptr);
  add("info_player_intermission", "The view of spectators and the intermission. It faces its target.",
      register_spawn_point<SpawnPoints::intermission>);
  add("team_CTF_redplayer", "Where red players first spawn in a flag match.",
      register_spawn_point<SpawnPoints::red_first>);
  add("team_CTF_blueplayer", "Where blue players first spawn in a flag match.",
      register_spawn_point<SpawnPoints::blue_first>);
  add("team_CTF_redspawn", "Where red players respawn in a flag match.", register_spawn_point<SpawnPoints::red_later>);
  add("team_CTF_bluespawn", "Where blue players respawn in a flag match.",
      register_spawn_point<SpawnPoints::blue_later>);
}

SpawnSpot deathmatch_spot(Level& level, Vec3 avoid) { return SpawnSelector(level, false).deathmatch(avoid); }

SpawnSpot viewing_spot(Level& level) {
  const std::vector<Entity>& views = markers(level, SpawnPoints::intermission);
  SpawnSpot spot = views.empty() ? deathmatch_spot(level, {})
                                 : SpawnSpot{level.shared(views[0]).origin, level.shared(views[0]).angles};
  if (!views.empty() && !level.target(views[0]).empty()) {
    if (const Entity subject = level.pick_target(views[0]))
      spot.angles = angles_of(level.shared(subject).origin - spot.origin);
  }
  spot.marker = {};
  return spot;
}

SpawnSpot fixed_viewing_spot(Level& level) {
  const std::vector<Entity>& views = markers(level, SpawnPoints::intermission);
  if (views.empty()) {
    const std::vector<Entity>& points = markers(level, SpawnPoints::deathmatch);
    return points.empty() ? SpawnSpot{} : spot_at(level, points.front());
  }
  SpawnSpot spot{level.shared(views[0]).origin, level.shared(views[0]).angles};
  if (const auto subjects = level.named(level.target(views[0])); !subjects.empty())
    spot.angles = angles_of(level.shared(subjects.front()).origin - spot.origin);
  return spot;
}

SpawnSpot team_spot(Level& level, const Client& client, Team team, bool first) {
  return SpawnSelector(level, client.in_transit, client.is_bot()).of_team(team, first);
}

SpawnSpot spot_among(Level& level, const Client& client, const std::vector<Entity>& markers) {
  return SpawnSelector(level, client.in_transit, client.is_bot()).among(markers);
}

SpawnSpot choose_spot(Level& level, Entity player, bool first) {
  const auto& client = level.get<Client>(player);
  if (client.team == Team::spectator) return viewing_spot(level);
  if (const Entity chosen = spawn_point_chosen_for(level, player, first)) return spot_at(level, chosen);
  SpawnSelector chooser(level, client.in_transit, client.is_bot());
  return first && is_local(client) ? chooser.first_deathmatch() : chooser.deathmatch(client.state.origin);
}

std::vector<Entity> players_in(const Level& level, const Bounds& box) {
  std::vector<Entity> found = level.entities_in(box, 0, role::pushable);
  std::erase_if(found, [](Entity entity) { return entity.slot >= max_clients; });
  return found;
}

}  // namespace gentity::arena
