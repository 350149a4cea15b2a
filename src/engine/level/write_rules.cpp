#include "engine/level/write_rules.hpp"

#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/mod_host.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/player_rules.hpp"
#include "engine/level/trait_bits.hpp"

namespace gentity {
namespace {

constexpr auto live_keys = std::to_array<std::string_view>({
    "alarm_box.health",
    "alarm_box.noise",
    "allowed_teams.allowteams",
    "ammo_store.ammorate",
    "ammo_store.ammototal",

    "award.count",
    "bend.duration",
    "bend.rotate",
    "carried_objective.count",
    "carried_objective.speedscale",
    "checkpoint.noise",
    "corner.speed",
    "corner.wait",
    "counter.count",
    "delay.delay",
    "delay.per_player",
    "delay.random",
    "delay.wait",
    "delivery.score",
    "door_sounds.type",
    "explosion.dmg",
    "fog.color",
    "fog.distance",
    "fog.time",
    "furniture.shard",
    "furniture.spawnitem",
    "hazard.dmg",
    "hazard.life",
    "hazard.sound",
    "health_store.healrate",
    "health_store.healtotal",
    "hurt_zone.dmg",
    "invisible_user.delay",
    "invisible_user.offnoise",
    "item.count",
    "item.random",
    "item.wait",
    "laser.dmg",
    "lock.key",
    "more_trigger_filters.numPlayers",
    "multiple.random",
    "multiple.wait",
    "objective_trigger.score",
    "pickup.noise",
    "powerup.noglobalsound",
    "print.message",
    "rotor.speed",
    "rumble.duration",
    "rumble.noise",
    "rumble.pitch",
    "rumble.yaw",
    "score.count",
    "script_mover.health",
    "secret_door.speed",
    "secret_door.wait",
    "shader_swap.targetShaderName",
    "shader_swap.targetShaderNewName",
    "shooter.random",
    "spawn_point.nohumans",
    "spawner.spawnitem",
    "spot_number.id",
    "static.count",
    "static.delay",
    "timer.random",
    "timer.wait",
    "train.speed",
});

/// Returns the reason why the game would ignore a write, or an empty text if the write takes effect.
using WriteBlocker = std::string_view (*)(const Level& level, Entity entity);

constexpr std::string_view not_yet_spawned = "the game's spawn sets it; set it after original()";

std::string_view why_wait_is_ignored(const Level& level, Entity entity) {
  if (is_unspawned(level, entity)) return not_yet_spawned;
  const bool returns = has_part(level, entity, {"door", "rotating_door", "button", "platform"}) &&
                       level.get<Mover>(entity).stay == MoverReturn::until_wait_is_over;
  return returns ? "" : "this mover does not go back by itself";
}

std::string_view why_crushing_is_ignored(const Level& level, Entity entity) {
  if (is_unspawned(level, entity)) return not_yet_spawned;
  return callback_id(record_of(level, entity), Callback::blocked) != 0 ? ""
                                                                       : "this mover does nothing to what blocks it";
}

std::string_view why_ammo_is_ignored(const Level& level, Entity /*entity*/) {
  return catalog_of(level).has_ammo_in_player_state ? "" : "this game keeps ammunition in magazines; use 'give'";
}

struct SettableState {
  std::string_view path;
  NumberRange range;
  WriteBlocker why_ignored = nullptr;
};

constexpr auto settable_state = std::to_array<SettableState>({
    {"missile.damage", {0}},
    {"missile.splash_damage", {0}},
    {"missile.splash_radius", {0}},
    {"missile.can_return", {0, 1}},
    {"mover.wait", {}, why_wait_is_ignored},
    {"mover.damage", {0}, why_crushing_is_ignored},
    {"mover.crusher", {0, 1}, why_crushing_is_ignored},
    {"physics.bounce", {0, 1}},
    {"net.constant_light", {0, 0xFFFFFFFF}},
    {"client.state.ammo", {-1, largest_player_stat}, why_ammo_is_ignored},
    {"client.state.weapon_time", {0, largest_player_stat}},
    {"client.state.max_health", {1, 1000}},
    {"client.state.standing.score", {-largest_player_stat, largest_player_stat}},
});

/// The types of part with a lower index are the game's.
struct GameParts {
  std::size_t count = 0;
};

/// False for a C++ mod's part. Its keys can always be set, because only that mod knows when it reads them.
bool is_games_part(const Level& level, const std::string& name) {
  const Definitions& definitions = definitions_of(level);
  return !is_mods_part(definitions, definitions.find_part(name));
}

void require_live_key(const Level& level, const PartField& key) {
  if (is_unspawned(level, key.entity) || std::ranges::count(live_keys, key.path) != 0) return;
  if (!is_games_part(level, key.part)) return;
  const std::string_view name = std::string_view(key.path).substr(key.part.size() + 1);
  std::string other_way;
  if ((name == "wait" || name == "dmg") && level.find<Mover>(key.entity) != nullptr) {
    other_way = fmt::format(", or set parts.mover.{}", name == "wait" ? "wait, in ms" : "damage");
  }
  throw CallError(
      fmt::format("the game does not read {} once a {} has spawned; set it in a 'spawn' wrapper before "
                  "original(){}",
                  in_quotes(name), level.classname(key.entity), other_way));
}

}  // namespace

std::span<const std::string_view> keys_read_in_play() { return live_keys; }

NumberRange settable_range(const Level& level, const PartField& member) {
  require_changeable(level, member.entity);
  if (member.is_key) {
    require_live_key(level, member);
    return {};
  }
  const auto* found = std::ranges::find(settable_state, member.path, &SettableState::path);
  if (found == settable_state.end()) {
    throw CallError(in_quotes(member.path) + " is the game's own state, and is read-only");
  }
  const std::string_view why_ignored = found->why_ignored != nullptr ? found->why_ignored(level, member.entity) : "";
  if (!why_ignored.empty())
    throw CallError(fmt::format("{} would have no effect: {}", in_quotes(member.path), why_ignored));
  return found->range;
}

void note_game_parts(Registry& registry) {
  registry.definitions().table<GameParts>().count = registry.definitions().part_count();
}

bool is_mods_part(const Definitions& definitions, std::size_t index) {
  return index >= definitions.find_table<GameParts>()->count;
}

bool is_unspawned(const Level& level, Entity entity) {
  const ModHost* host = mod_host_of(level);
  return host != nullptr && host->unspawned == entity;
}

void require_changeable(const Level& level, Entity entity) {
  static_cast<void>(level.shared(entity));
  if (entity == world_entity) throw CallError("the world is read-only; change a setting with level.set");
  if (level.has(entity, Trait::free_after_event)) {
    throw CallError(fmt::format("{} is out of play, and stays only for clients to see its end; ask '.in_play' first",
                                entity_label(level, entity)));
  }
  const PlayerState* player = entity.slot < max_clients ? level.player_state(entity) : nullptr;
  if (player != nullptr && (player->move_flags & move_flag::following) != 0) {
    throw CallError(
        fmt::format("{} follows another player, and has only a copy of their state", entity_label(level, entity)));
  }
}

void require_detached(const Level& level, Entity entity) {
  if ((record_of(level, entity).traits & mark::attached) == 0) return;
  throw CallError(
      fmt::format("{} goes where its parent goes; 'attach' with no parent frees it", entity_label(level, entity)));
}

bool has_part(const Level& level, Entity entity, std::initializer_list<Symbol> names) {
  return std::ranges::any_of(names, [&](const Symbol& name) {
    return detail::find_part(record_of(level, entity), static_cast<std::uint32_t>(name.hash)) != nullptr;
  });
}

NetState& net_with_angles(Level& level, Entity entity) {
  const bool is_new = level.find_net(entity) == nullptr;
  NetState& net = level.net(entity);
  if (is_new) net.apos.base = level.shared(entity).angles;
  return net;
}

}  // namespace gentity
