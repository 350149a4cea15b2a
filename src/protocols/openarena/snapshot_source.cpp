#include "protocols/openarena/snapshot_source.hpp"

#include "engine/collision/space.hpp"
#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/changes.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_rules.hpp"
#include "gentity/settings.hpp"
#include "net/oa/limits.hpp"

namespace gentity::server::openarena {
namespace {

int number_setting(const Level& level, std::string_view name) {
  return static_cast<int>(std::get<std::int64_t>(setting_of(level, name).value()));
}

/// The bits of `elimflags`: 1 shows who attacks, and 2 tells the eliminated that they cannot fly freely.
int elimination_flags(const Level& level) {
  return (number_setting(level, "elimination_ctf_oneway") != 0 ? 1 : 0) |
         (number_setting(level, "elimination_lockspectator") > 1 ? 2 : 0);
}

}  // namespace

SnapshotSource::SnapshotSource()
    : server::SnapshotSource({.countdown = net::oa::configstring::countdown,
                              .models = {net::oa::configstring::models, net::oa::most_assets},
                              .sounds = {net::oa::configstring::sounds, net::oa::most_assets}}) {}

std::vector<KeyValue> SnapshotSource::server_info(const Level& level) const {
  const arena::ArenaSettings& settings = arena::arena_settings(level);
  // With `g_delagHitscan` the client would draw its own shots, and skip ours.
  std::vector<KeyValue> info{{"mapname", level.map().name()},
                             {"gamename", std::string(net::oa::base_game)},
                             number_pair("g_gametype", arena::shown_game_type(level)),
                             number_pair("sv_maxclients", settings.max_clients),
                             number_pair("fraglimit", settings.frag_limit),
                             number_pair("capturelimit", settings.capture_limit),
                             number_pair("timelimit", settings.time_limit),
                             number_pair("dmflags", settings.dmflags),
                             number_pair("elimflags", elimination_flags(level))};
  // Clients draw the limit of the type that they show, so that key has the limit of the type that is played.
  std::ranges::find(info, arena::shown_limit_setting(level), &KeyValue::key)->value =
      std::to_string(score_limit(level));
  for (const KeyValue& pair : given_info().server_info) {
    const auto same =
        std::ranges::find_if(info, [&](const KeyValue& own) { return equal_ignoring_case(own.key, pair.key); });
    (same != info.end() ? *same : info.emplace_back()) = pair;
  }
  return info;
}

std::vector<KeyValue> SnapshotSource::system_info(const Level& level) const {
  const arena::ArenaSettings& settings = arena::arena_settings(level);
  return {number_pair("pmove_float", settings.float_moves ? 1 : 0),
          number_pair("pmove_fixed", settings.fixed_moves ? 1 : 0), number_pair("pmove_msec", settings.fixed_move_ms),
          number_pair("g_synchronousClients", number_setting(level, "g_synchronousClients"))};
}

std::pair<int, std::string> SnapshotSource::own_configstring(const Level& level) {
  return {arena::configstring::start_time, std::to_string(game_state.clock()(match_start(level)))};
}

void SnapshotSource::update_scene(const Level& level, bool is_new_frame) {
  net::SnapshotScene& scene = game_state.scene;
  scene.begin(level.now(), space_of(level));
  for (int client = 0; client < max_clients; ++client) {
    if (const PlayerState* player = level.player_state(level.player(client))) scene.add_player(client, *player);
  }
  if (follow_changes(level, scene.unsettled)) scene.forget_still();
  visit_changes(level, *scene.unsettled, [&](std::uint32_t slot, const Record* record) {
    if (record != nullptr) scene.add_entity({slot, record->generation}, *record->net, record->shared);
    return scene.settle(slot, record != nullptr ? record->net : nullptr);
  });
  if (is_new_frame) {
    for (const RaisedEvent& raised : outbox_of(level).events()) {
      if (const NetState* net = level.find_net(raised.entity))
        scene.add_event(raised, *net, level.shared(raised.entity));
    }
  }
  scene.finish();
  game_state.forget_translations();
}

}  // namespace gentity::server::openarena
