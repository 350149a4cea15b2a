#include "net/et/fill_scene.hpp"

#include "engine/level/changes.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/player_commands.hpp"
#include "games/et/shown/appearance.hpp"
#include "games/et/shown/attachments.hpp"
#include "games/et/shown/fire_team_status.hpp"
#include "games/et/shown/numbers.hpp"
#include "games/et/shown/player_status.hpp"
#include "games/et/shown/secrets.hpp"
#include "gentity/et/weapon.hpp"
#include "net/et/scene_events.hpp"

namespace gentity::net::et {
namespace {

using gentity::et::Weapon;

bool is_of(const NetState& net, Weapon weapon) { return net.weapon == static_cast<std::uint8_t>(weapon); }

bool is_indicator(EntityType type) {
  using enum EntityType;
  return type == destroy_indicator || type == build_indicator || type == vehicle_indicator ||
         type == broken_vehicle_indicator;
}

/// Nothing for what a client would neither draw, hear nor collide with. Its events still get through.
std::optional<EntityCategory> category_of(Entity entity, const NetState& net, const SharedState& shared) {
  if (entity.slot < max_clients) return EntityCategory::player;
  bool is_noticed = true;
  switch (net.type) {
    case EntityType::missile:
    case EntityType::plane: return EntityCategory::missile;
    case EntityType::objective_trigger:
    case EntityType::fixed_gun:
    case EntityType::flak_gun: return EntityCategory::solid;
    case EntityType::push_trigger:
    case EntityType::teleport_trigger: return std::nullopt;
    case EntityType::general:
      // A missile that has exploded, or a shooter.
      if (net.weapon != 0 && net.model_index == 0) return EntityCategory::missile;
      is_noticed = net.model_index != 0 && shared.brush_model == 0;
      break;
    case EntityType::item: is_noticed = (net.flags & entity_flag::no_draw) == 0; break;
    case EntityType::invisible: is_noticed = false; break;
    default: break;
  }
  if ((shared.contents & obstructing) != 0) return EntityCategory::solid;
  const bool radiates = net.loop_sound != 0 || net.constant_light != 0;
  return is_noticed || radiates ? std::optional(EntityCategory::scenery) : std::nullopt;
}

class SceneFiller {
 public:
  SceneFiller(SnapshotScene& scene, const Level& level) : scene_(scene), level_(level) {}

  void add_players() {
    for (int client = 0; client < max_clients; ++client) {
      const Entity player = level_.player(client);
      if (!player) continue;
      const PlayerState& state = *level_.player_state(gentity::et::viewed_player(level_, player));
      scene_.add_player(client, state, gentity::et::viewpoint_of(level_, player));
    }
    for (int client = 0; client < max_clients; ++client) {
      for (const Team team : {gentity::et::axis, gentity::et::allies}) {
        if (gentity::et::sees_buried_mines(level_, level_.player(client), team)) {
          mine_finders_[team == gentity::et::axis ? 0 : 1] |= scene_.watchers_of(client);
        }
      }
    }
  }

  void add_entities() {
    const std::vector<std::pair<std::uint32_t, int>> numbers = fixed_numbers_by_slot();
    auto numbered = numbers.begin();
    for (const auto& [slot, number] : numbers) scene_.keep_listed(entity_at(level_, slot));
    visit_changes(level_, *scene_.unsettled, [&](std::uint32_t slot, const Record* record) {
      while (numbered != numbers.end() && numbered->first < slot) ++numbered;
      if (record != nullptr && may_be_sent(record->shared) && slot != world_entity.slot) {
        const Entity entity{slot, record->generation};
        if (record->net->type == EntityType::temporary && slot >= max_clients) {
          queue_temporary(scene_, level_, entity);
        } else {
          add_entity(entity, *record, numbered != numbers.end() && numbered->first == slot ? numbered->second : 0);
        }
      }
      return scene_.settle(slot, record != nullptr ? record->net : nullptr);
    });
  }

  void add_dependencies() {
    const gentity::et::ShownLists& lists = gentity::et::shown_lists(level_);
    const auto depend = [&](Entity seen, Entity needed, bool essential) {
      if (level_.alive(needed) && needed != seen && level_.alive(seen)) {
        scene_.add_dependency(seen, level_.shared(seen), needed, essential);
      }
    };
    for (const auto& [child, parent] : lists.attachments) depend(child, gentity::et::shown_parent(level_, child), true);
    for (const auto& [marker, subject] : lists.sight_markers) depend(marker, subject, false);
    for (const Entity entity : lists.numbered) {
      depend(entity, gentity::et::shown_leader(level_, entity), true);
      depend(entity, gentity::et::shown_gun_bearer(level_, entity), true);
    }
  }

  void add_events() {
    for (const RaisedEvent& raised : outbox_of(level_).events()) {
      const NetState* net = level_.find_net(raised.entity);
      const Reach reach = net != nullptr ? reach_of(raised.entity, *net) : Reach{};
      queue_raised(scene_, level_, raised, reach.range, reach.allowed);
    }
    queue_emitted(scene_, level_);
  }

 private:
  struct Reach {
    Range range = Range::by_server_flags;
    ClientMask allowed = all_clients;
    ClientMask essential_to = 0;
  };

  [[nodiscard]] std::vector<std::pair<std::uint32_t, int>> fixed_numbers_by_slot() const {
    const std::vector<Entity>& numbered = gentity::et::shown_lists(level_).numbered;
    std::vector<std::pair<std::uint32_t, int>> numbers;
    for (int place = 0; place < std::min<int>(std::ssize(numbered), gentity::et::fixed_number_count); ++place) {
      const Entity entity = numbered[place];
      if (level_.alive(entity) && entity.slot >= max_clients) {
        numbers.emplace_back(entity.slot, gentity::et::first_fixed_number + place);
      }
    }
    std::ranges::sort(numbers);
    return numbers;
  }

  [[nodiscard]] Reach missile_reach(Entity entity, const NetState& net) const {
    if (is_of(net, Weapon::smoke_trail)) return {.range = Range::in_view};
    if (is_of(net, Weapon::landmine) && gentity::et::is_buried_mine(level_, entity)) {
      const bool is_axis = gentity::et::team_of(level_, entity) == gentity::et::axis;
      return {.range = Range::in_view, .allowed = mine_finders_[is_axis ? 0 : 1]};
    }
    // The owner's detonator looks for the satchel.
    const bool is_sought = is_of(net, Weapon::satchel) && net.other && net.other.slot < max_clients;
    return {.range = Range::everywhere,
            .essential_to = is_sought ? scene_.watchers_of(static_cast<int>(net.other.slot)) : 0};
  }

  [[nodiscard]] Reach fire_team_reach(Entity entity) const {
    ClientMask members = 0;
    if (const auto* status = level_.find<gentity::et::FireTeamStatus>(entity)) {
      for (const auto& member : status->members) {
        if (member.client >= 0 && member.client < max_clients) members |= client_bit(member.client);
      }
    }
    return {.range = Range::everywhere, .allowed = members, .essential_to = members};
  }

  [[nodiscard]] Reach reach_of(Entity entity, const NetState& net) const {
    switch (net.type) {
      case EntityType::missile: return missile_reach(entity, net);
      case EntityType::fire_team: return fire_team_reach(entity);
      case EntityType::plane: return {.range = Range::everywhere};
      case EntityType::general:
        return net.weapon != 0 && level_.has(entity, Trait::free_after_event) ? Reach{Range::everywhere} : Reach{};
      case EntityType::player:
        // Each client makes the flames from the player who fires them.
        return is_of(net, Weapon::flamethrower) && (net.flags & entity_flag::firing) != 0 ? Reach{Range::everywhere}
                                                                                          : Reach{};
      default: return {};
    }
  }

  void add_entity(Entity entity, const Record& record, int fixed_number) {
    const NetState& net = *record.net;
    const std::optional<EntityCategory> category = category_of(entity, net, record.shared);
    if (!category) return;
    const Reach reach = reach_of(entity, net);
    const bool is_for_all = fixed_number != 0 && (is_indicator(net.type) || net.type == EntityType::game_manager);
    scene_.add_sendable({.entity = entity,
                         .net = &net,
                         .shared = &record.shared,
                         .bounds = record.shared.link.bounds,
                         .velocity = category == EntityCategory::missile ? net.pos.velocity(level_.now()) : Vec3{},
                         .category = *category,
                         .range = reach.range,
                         .fixed_number = static_cast<std::uint16_t>(fixed_number),
                         .essential_to = is_for_all ? all_clients : reach.essential_to},
                        reach.allowed);
  }

  SnapshotScene& scene_;
  const Level& level_;
  std::array<ClientMask, 2> mine_finders_{};  ///< Who may be sent the buried mines of the Axis, and of the Allies.
};

}  // namespace

void fill_scene(SnapshotScene& scene, const Level& level, bool new_frame) {
  scene.begin(level.now(), space_of(level));
  scene.level = &level;
  if (follow_changes(level, scene.unsettled)) scene.forget_still();
  SceneFiller filler(scene, level);
  filler.add_players();
  filler.add_dependencies();
  filler.add_entities();
  if (new_frame) filler.add_events();
  scene.finish();
}

}  // namespace gentity::net::et
