#include "games/et/commands/command_map.hpp"

#include <fmt/core.h>

#include "engine/level/client.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/engineering/landmine.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/explosive.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/objectives/trigger_strings.hpp"
#include "games/et/player.hpp"
#include "games/et/players/sight.hpp"
#include "games/et/shown/appearance.hpp"
#include "games/et/shown/numbers.hpp"
#include "games/et/shown/secrets.hpp"
#include "games/et/spawnflags.hpp"
#include "games/et/world.hpp"

namespace gentity::et {
namespace {

enum class MapIcon : std::uint8_t {
  player,
  wounded_player,
  disguised_enemy,
  carrier,
  to_build,
  to_destroy,
  to_defend,
  mine,
  vehicle,
  broken_vehicle,
  marker,
};

constexpr float map_cell = 128;
/// The spawnflags of a trigger whose finished construction its owners see: an objective, and a command post.
constexpr std::uint32_t shown_to_owners = 16 | 64;
constexpr int signals_to_see_through_disguise = 4;
/// The verb and the two counts.
constexpr std::size_t map_heading = 3;

/// Lists the entries that one team sees. Those that do not fit in a command are left out, so the most useful come
/// first.
class MapWriter {
 public:
  MapWriter(Level& level, Team team, RowList& rows) : level_(level), team_(team), rows_(rows) {}

  void add_objectives() {
    const std::span<const Entity> triggers = published_triggers(level_);
    for (int index = 0; index < std::ssize(triggers); ++index) {
      const auto* objective = level_.find<ObjectiveTrigger>(triggers[index]);
      if (objective == nullptr) continue;
      if (has_flag(level_, triggers[index], ObjectiveTrigger::vehicle)) {
        add_vehicle(triggers[index], objective->target, index);
        continue;
      }
      add_marker(triggers[index], objective->target, index);
      for (const auto& [site, rival] :
           {std::pair(objective->target, objective->rival_target), {objective->rival_target, objective->target}}) {
        add_site(triggers[index], *objective, site, rival);
      }
    }
  }

  void add_team_mates() {
    for (const Entity player : players_on(level_, team_)) {
      if (!is_in_limbo(level_, player)) add_player(player);
    }
  }

  void add_sighted_enemies() {
    std::vector<Entity> scouts = players_on(level_, team_);
    std::erase_if(scouts, [&](Entity player) {
      return !is_standing(level_, player) || !is_class(level_, player, PlayerClass::covert_ops);
    });
    for (const Entity enemy : players_on(level_, enemy_of(team_))) {
      if (!is_standing(level_, enemy) || is_disguised(level_, enemy)) continue;
      if (std::ranges::any_of(scouts, [&](Entity scout) { return sees_player(level_, scout, enemy); }))
        add_player(enemy);
    }
  }

  void add_mines() {
    for (const Entity mine : waiting_mines(level_)) {
      const Team owner = team_of(level_, mine);
      if ((owner != axis && owner != allies) || (owner != team_ && is_buried_mine(level_, mine))) continue;
      add(MapIcon::mine, level_.shared(mine).origin, static_cast<int>(owner), 0);
    }
  }

  void add_enemies_recognised_by(Entity viewer) {
    if (!is_standing(level_, viewer) || !is_class(level_, viewer, PlayerClass::field_ops)) return;
    if (skill_level(level_, viewer, Skill::signals) < signals_to_see_through_disguise) return;
    for (const Entity enemy : players_on(level_, enemy_of(team_))) {
      if (is_standing(level_, enemy) && is_disguised(level_, enemy) && sees_player(level_, viewer, enemy)) {
        add_player(enemy, MapIcon::disguised_enemy);
      }
    }
  }

 private:
  void add(MapIcon icon, Vec3 place, int data, std::optional<int> yaw = {}) {
    std::string row =
        fmt::format("{} {} {}", static_cast<int>(icon), to_int(place.x / map_cell), to_int(place.y / map_cell));
    if (map_has_layers(level_)) row += fmt::format(" {}", to_int(place.z / map_cell));
    if (yaw) row += fmt::format(" {}", *yaw);
    rows_.add(fmt::format("{} {}", row, data));
  }

  void add_player(Entity player, MapIcon icon = MapIcon::player) {
    if (is_wounded(level_, player)) icon = MapIcon::wounded_player;
    if (icon == MapIcon::player && carries_objective(level_, player)) icon = MapIcon::carrier;
    const PlayerState& state = player_state_of(level_, player);
    add(icon, state.origin, static_cast<int>(player.slot), to_int(state.view_angles.y));
  }

  [[nodiscard]] bool is_shown(Entity entity) const {
    return level_.alive(entity) && state_of(level_, entity) != EntityState::invisible;
  }

  void add_indicator(MapIcon icon, Entity indicator) {
    if (!level_.alive(indicator)) return;
    const int number = fixed_number(level_, indicator);
    if (number != no_fixed_number) add(icon, appearance_of(level_, indicator).net.pos.base, number);
  }

  /// A vehicle is the constructible that its trigger targets, and works while that stands.
  void add_vehicle(Entity trigger, Entity vehicle, int index) {
    const auto* construction = level_.find<Constructible>(vehicle);
    if (construction == nullptr || !is_shown(trigger)) return;
    add(construction->complete() ? MapIcon::vehicle : MapIcon::broken_vehicle, trigger_point(level_, trigger), index);
  }

  void add_marker(Entity trigger, Entity marker, int index) {
    if (!level_.alive(marker) || level_.classname(marker) != "misc_commandmap_marker") return;
    if (!has_flag(level_, trigger, ObjectiveTrigger::of_the_axis | ObjectiveTrigger::allied)) return;
    if (state_of(level_, marker) == EntityState::normal) add(MapIcon::marker, level_.shared(marker).origin, index);
  }

  void add_site(Entity trigger, const ObjectiveTrigger& objective, Entity site, Entity rival) {
    if (!level_.alive(site) || !is_shown(trigger)) return;
    const auto* construction = level_.find<Constructible>(site);
    if (construction == nullptr) {
      if (is_breakable(level_, site)) add_indicator(MapIcon::to_destroy, objective.blast_indicator);
      return;
    }
    const bool is_own = team_of(level_, site) == team_;
    const auto* rival_construction = level_.find<Constructible>(rival);
    if (is_own && !construction->complete() && (rival_construction == nullptr || !rival_construction->started())) {
      add_indicator(MapIcon::to_build, objective.build_indicator);
    }
    if (construction->stages_built == 0 || (is_own && !has_flag(level_, trigger, shown_to_owners))) return;
    add_indicator(is_own ? MapIcon::to_defend : MapIcon::to_destroy, objective.blast_indicator);
  }

  Level& level_;
  Team team_;
  RowList& rows_;
};

std::vector<Entity> remote_players_on(const Level& level, Team team) {
  std::vector<Entity> players = players_on(level, team);
  std::erase_if(players, [&](Entity player) { return !is_remote(level, player); });
  return players;
}

void send_team_map(Level& level, Team team) {
  const std::vector<Entity> readers = remote_players_on(level, team);
  if (readers.empty()) return;
  RowList rows(map_heading);
  MapWriter writer(level, team, rows);
  writer.add_objectives();
  writer.add_team_mates();
  writer.add_mines();
  writer.add_sighted_enemies();
  for (const Entity reader : readers) {
    RowList own = rows;
    MapWriter(level, team, own).add_enemies_recognised_by(reader);
    send_command(
        level, reader,
        fmt::format("entnfo {} {}{}", team == axis ? own.count() : 0, team == allies ? own.count() : 0, own.text()));
  }
}

void send_spectators_map(Level& level) {
  const std::vector<Entity> readers = remote_players_on(level, Team::spectator);
  if (readers.empty()) return;
  RowList rows(map_heading);
  MapWriter(level, axis, rows).add_objectives();
  const int for_axis = rows.count();
  MapWriter(level, allies, rows).add_objectives();
  if (rows.count() == 0) return;
  const std::string command = fmt::format("entnfo {} {}{}", for_axis, rows.count() - for_axis, rows.text());
  for (const Entity reader : readers) send_command(level, reader, command);
}

}  // namespace

void send_command_maps(Level& level) {
  send_team_map(level, axis);
  send_team_map(level, allies);
  send_spectators_map(level);
}

}  // namespace gentity::et
