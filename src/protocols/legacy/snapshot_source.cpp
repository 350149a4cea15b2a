#include "protocols/legacy/snapshot_source.hpp"

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/configstrings.hpp"
#include "games/et/match/settings.hpp"
#include "gentity/match.hpp"
#include "net/et/fill_scene.hpp"
#include "net/et/limits.hpp"
#include "net/et/translate_player.hpp"
#include "net/q3/text.hpp"
#include "protocols/legacy/version.hpp"

namespace gentity::server::legacy {

SnapshotSource::SnapshotSource()
    : server::SnapshotSource({.countdown = et::configstring::countdown,
                              .models = {et::configstring::models.first, net::et::most_models},
                              .sounds = {et::configstring::sounds.first, net::et::most_sounds}}) {}

/// The game's keys come first and no setting replaces them, since the client cannot play without some of them.
std::vector<KeyValue> SnapshotSource::server_info(const Level& level) const {
  std::vector<KeyValue> info{{"mapname", level.map().name()},
                             {"gamename", std::string(net::et::mod_name)},
                             {"mod_version", std::string(mod_version)},
                             number_pair("sv_maxclients", et::client_slots(level))};
  std::ranges::move(net::q3::read_info(outbox_of(level).configstring(net::q3::configstring::server_info)),
                    std::back_inserter(info));
  for (const KeyValue& pair : given_info().server_info) {
    const auto is_same = [&](const KeyValue& own) { return equal_ignoring_case(own.key, pair.key); };
    if (std::ranges::none_of(info, is_same)) info.push_back(pair);
  }
  return info;
}

void SnapshotSource::begin_update(const Level& level, bool is_new_level) {
  // To clients, a round that begins within a level is a restart like any other.
  if (std::exchange(round_start_, round_start(level)) != round_start(level) && !is_new_level) game_state.restart();
  const std::string_view game_info = outbox_of(level).configstring(net::q3::configstring::server_info);
  if (game_info == game_info_) return;
  game_info_ = game_info;
  forget_info();
}

/// Without `cm_optimizePatchPlanes` 0 the client leaves out some bevels of curved surfaces, and mispredicts there.
std::vector<KeyValue> SnapshotSource::system_info(const Level& /*level*/) const {
  return {{"fs_game", std::string(net::et::mod_name)},
          {"pmove_fixed", "0"},
          {"pmove_msec", "8"},
          {"cm_optimizePatchPlanes", "0"}};
}

std::pair<int, std::string> SnapshotSource::own_configstring(const Level& /*level*/) {
  return {et::configstring::game_version, "Enemy Territory"};
}

void SnapshotSource::update_scene(const Level& level, bool is_new_frame) {
  net::et::fill_scene(game_state.scene, level, is_new_frame);
  for (int client = 0; client < max_clients; ++client) {
    if (const Entity player = level.player(client))
      game_state.set_player(client, net::et::translate_player(level, player));
  }
  game_state.forget_translations();
}

}  // namespace gentity::server::legacy
