#include "server/snapshot_source.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/collision/space.hpp"
#include "engine/core/outbox.hpp"
#include "engine/core/slot_set.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_rules.hpp"
#include "net/q3/text.hpp"

namespace gentity::server {
namespace {

namespace oa = net::oa;
namespace q3 = net::q3;

/// Of the wire. The stock server restarts its map here too.
constexpr Time latest_time(0x70000000);
/// Of models' and sounds' paths together, so that they leave room for 64 players.
constexpr std::size_t most_asset_bytes = 4000;

constexpr std::string_view info_key_kind = "server info key";

Time epoch_for(const Level& level) { return level.now() < latest_time / 2 ? 0ms : level.now() - 1s; }

KeyValue number(const char* key, std::int64_t value) { return {key, std::to_string(value)}; }

}  // namespace

void SnapshotSource::change_map(const Level& level) {
  game_state.configstrings.clear();
  countdown_.reset();
  game_state.change_map(epoch_for(level), static_cast<std::int32_t>((game_state.map_count() + 1) * 0x9E3779B9));
  last_frame_ = clock_of(level).frames;
  last_settings_ = std::nullopt;
  update(level);
}

void SnapshotSource::restart(const Level& level) {
  game_state.restart();
  countdown_.reset();
  last_frame_ = clock_of(level).frames;
  last_settings_ = std::nullopt;
  update(level);
}

void SnapshotSource::update(const Level& level) {
  if (level.now() - game_state.clock().epoch > latest_time)
    game_state.change_map(epoch_for(level), static_cast<std::int32_t>((game_state.map_count() + 1) * 0x9E3779B9));
  // The server info is written only when it changes, so what it left out is kept.
  std::erase_if(omissions_, [](const auto& entry) { return entry.first != info_key_kind; });
  if (last_settings_ != given_settings(level)) update_info(level);
  update_configstrings(level);
  update_assets(level);
  update_scene(level);
}

void SnapshotSource::set_server_info(ServerInfo info) {
  server_info_ = std::move(info);
  last_settings_.reset();
}

std::vector<KeyValue> SnapshotSource::server_info(const Level& level) const {
  const arena::ArenaSettings& settings = arena::arena_settings(level);
  // With `g_delagHitscan` the client would draw its own shots, and skip ours.
  std::vector<KeyValue> info{{"mapname", level.map().name()},
                             {"gamename", std::string(oa::base_game)},
                             number("g_gametype", arena::shown_game_type(level)),
                             number("sv_maxclients", settings.max_clients),
                             number("fraglimit", settings.frag_limit),
                             number("capturelimit", settings.capture_limit),
                             number("timelimit", settings.time_limit),
                             number("dmflags", settings.dmflags)};
  // Clients draw the limit of the type that they show, so that key has the limit of the type that is played.
  std::ranges::find(info, arena::shown_limit_setting(level), &KeyValue::key)->value =
      std::to_string(score_limit(level));
  for (const KeyValue& pair : server_info_.server_info) {
    const auto same =
        std::ranges::find_if(info, [&](const KeyValue& own) { return equal_ignoring_case(own.key, pair.key); });
    (same != info.end() ? *same : info.emplace_back()) = pair;
  }
  return info;
}

std::vector<std::string> SnapshotSource::new_omissions(std::set<std::string_view>& reported_kinds) const {
  std::vector<std::string> warnings;
  for (const auto& [kind, omission] : omissions_) {
    if (!reported_kinds.insert(kind).second) continue;
    warnings.push_back(
        fmt::format("the {} {} is left out{}, because clients have no room for more", kind, omission.first,
                    omission.count > 1 ? fmt::format(", with {} more after it", omission.count - 1) : ""));
  }
  return warnings;
}

void SnapshotSource::update_info(const Level& level) {
  last_settings_ = given_settings(level);
  const arena::ArenaSettings& settings = arena::arena_settings(level);
  const std::vector<KeyValue> info = server_info(level);
  game_state.configstrings.set(q3::configstring::server_info, q3::write_info(info));
  omissions_.erase(info_key_kind);
  for (const KeyValue& pair : info) {
    const std::string written = q3::cleaned(q3::write_info(std::span(&pair, 1)));
    if (written.empty() ||
        game_state.configstrings.text(q3::configstring::server_info).find(written) == std::string::npos) {
      omissions_[info_key_kind].add(pair.key);
    }
  }
  // The client keeps these from its last server unless they are given.
  game_state.set_system_info(
      {number("sv_pure", 0), number("sv_cheats", server_info_.cheats ? 1 : 0),
       number("sv_fps", 1s / clock_of(level).frame_length), number("pmove_float", settings.float_moves ? 1 : 0),
       number("pmove_fixed", settings.fixed_moves ? 1 : 0), number("pmove_msec", settings.fixed_move_ms),
       number("g_synchronousClients", 0), number("timescale", 1)});
}

void SnapshotSource::update_configstrings(const Level& level) {
  const Outbox& outbox = outbox_of(level);
  const auto set = [&](int index, std::string_view text) {
    if (!game_state.configstrings.set(index, text)) {
      omissions_["configstring"].add(fmt::format("{} ({})", index, in_quotes(text)));
    }
  };

  constexpr int assets_end = oa::configstring::sounds + oa::most_assets + 1;
  for (int index = q3::configstring::system_info + 1; index < q3::configstring::count; ++index) {
    const int client = index - arena::configstring::players;
    if (index == arena::configstring::start_time) {
      set(index, std::to_string(game_state.clock()(clock_of(level).start)));
    } else if (index == oa::configstring::countdown && countdown_) {
      set(index, std::to_string(game_state.clock()(*countdown_)));
    } else if (client >= 0 && client < max_clients && outbox.configstring(index).empty()) {
      set(index, loading_players_.at(client));
    } else if (index < oa::configstring::models || index >= assets_end) {
      set(index, outbox.configstring(index));
    }
  }
}

/// A client stops loading at the first empty path, so all after one that does not fit are left out too.
void SnapshotSource::update_assets(const Level& level) {
  struct List {
    std::string_view kind;
    int first;
    const std::vector<std::string>& paths;
  };
  const Outbox& outbox = outbox_of(level);
  const std::array lists{List{"model", oa::configstring::models + 1, outbox.models.paths()},
                         List{"sound", oa::configstring::sounds + 1, outbox.sounds.paths()}};

  // What clients already have keeps its room, so that a new model does not displace a sound.
  std::size_t bytes = 0;
  for (const List& list : lists) {
    const int count = std::min<int>(oa::most_assets, std::ssize(list.paths));
    for (int i = 0; i < count; ++i) bytes += game_state.configstrings.text(list.first + i).size();
  }
  for (const List& list : lists) {
    int shown = 0;
    for (; shown < std::min<int>(oa::most_assets, std::ssize(list.paths)); ++shown) {
      const std::string& path = list.paths[shown];
      const std::size_t total = bytes - game_state.configstrings.text(list.first + shown).size() + path.size();
      if (total > most_asset_bytes || !game_state.configstrings.set(list.first + shown, path)) break;
      bytes = total;
    }
    const int left_out = static_cast<int>(list.paths.size()) - shown;
    if (left_out > 0) omissions_[list.kind] = {left_out, list.paths[shown]};
  }
}

void SnapshotSource::update_scene(const Level& level) {
  net::SnapshotScene& scene = game_state.scene;
  scene.begin(level.now(), space_of(level));
  for (int client = 0; client < max_clients; ++client) {
    if (const PlayerState* player = level.player_state(level.player(client))) scene.add_player(client, *player);
  }
  for (std::uint32_t slot = networked_slots(level).next(0); slot != SlotSet::none;
       slot = networked_slots(level).next(slot + 1)) {
    const Record& record = record_of(level, entity_at(level, slot));
    scene.add_entity({slot, record.generation}, *record.net, record.shared);
  }
  // A level that is shown twice between two frames must not repeat that frame's events.
  if (std::exchange(last_frame_, clock_of(level).frames) != clock_of(level).frames) {
    for (const RaisedEvent& raised : outbox_of(level).events()) {
      if (const NetState* net = level.find_net(raised.entity))
        scene.add_event(raised, *net, level.shared(raised.entity));
    }
  }
  scene.finish();
  game_state.forget_translations();
}

}  // namespace gentity::server
