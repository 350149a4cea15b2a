#include "server/showing.hpp"

#include "arena/match.hpp"
#include "core/text.hpp"
#include "game/client.hpp"
#include "net/oa/text.hpp"

namespace gentity::server {
namespace {

namespace oa = net::oa;

/// Of the wire. The stock server restarts its map here too.
constexpr Time latest_time(0x70000000);
/// Of models' and sounds' paths together, so that they leave room for 64 players.
constexpr std::size_t most_asset_letters = 4000;

Time epoch_for(const Level& level) { return level.now() < latest_time / 2 ? 0ms : level.now() - 1s; }

KeyValue number(const char* key, std::int64_t value) { return {key, std::to_string(value)}; }

}  // namespace

void Showing::change_map(const Level& level) {
  stage.configstrings = {};
  stage.change_map(epoch_for(level));
  frames_shown_ = level.state().clock.frames;
  settings_shown_ = std::nullopt;
  show(level);
}

void Showing::restart(const Level& level) {
  stage.restart();
  frames_shown_ = level.state().clock.frames;
  settings_shown_ = std::nullopt;
  show(level);
}

void Showing::show(const Level& level) {
  if (level.now() - stage.clock().epoch > latest_time) stage.change_map(epoch_for(level));
  if (settings_shown_ != level.state().settings) show_info(level);
  show_configstrings(level);
  show_scene(level);
}

void Showing::set_billing(Billing billing) {
  billing_ = std::move(billing);
  settings_shown_.reset();
}

std::vector<KeyValue> Showing::server_info(const Level& level) const {
  const arena::ArenaSettings& settings = arena::arena_settings(level);
  // With `g_delagHitscan` the client would draw its own shots, and skip ours.
  std::vector<KeyValue> info{{"mapname", level.map().name()},
                             {"gamename", "baseoa"},
                             number("g_gametype", static_cast<int>(arena::game_type(level))),
                             number("sv_maxclients", settings.max_clients),
                             number("fraglimit", settings.frag_limit),
                             number("capturelimit", settings.capture_limit),
                             number("timelimit", settings.time_limit),
                             number("dmflags", settings.dmflags)};
  for (const KeyValue& pair : billing_.server_info) {
    const auto same =
        std::ranges::find_if(info, [&](const KeyValue& own) { return equal_ignoring_case(own.key, pair.key); });
    (same != info.end() ? *same : info.emplace_back()) = pair;
  }
  return info;
}

void Showing::show_info(const Level& level) {
  settings_shown_ = level.state().settings;
  const arena::ArenaSettings& settings = arena::arena_settings(level);
  stage.configstrings.set(oa::configstring::server_info, oa::write_info(server_info(level)));
  // The client keeps these from its last server unless they are given.
  stage.set_system_info(
      {number("sv_cheats", billing_.cheats ? 1 : 0), number("sv_fps", 1s / clock_of(level).frame_length),
       number("pmove_float", settings.float_moves ? 1 : 0), number("pmove_fixed", settings.fixed_moves ? 1 : 0),
       number("pmove_msec", settings.fixed_move_ms), number("g_synchronousClients", 0), number("timescale", 1)});
}

void Showing::show_configstrings(const Level& level) {
  const Outbox& outbox = level.state().outbox;
  texts_left_out_ = 0;
  const auto set = [&](int index, std::string_view text) {
    if (!stage.configstrings.set(index, text)) ++texts_left_out_;
  };

  constexpr int assets_end = oa::configstring::sounds + oa::most_assets + 1;
  for (int index = oa::configstring::system_info + 1; index < oa::configstring::count; ++index) {
    if (index == arena::configstring::start_time) {
      set(index, std::to_string(stage.clock()(clock_of(level).start)));
    } else if (index < oa::configstring::models || index >= assets_end) {
      set(index, outbox.configstring(index));
    }
  }

  std::size_t letters = 0;
  for (const auto& [first, list] :
       {std::pair(oa::configstring::models, &outbox.models), std::pair(oa::configstring::sounds, &outbox.sounds)}) {
    const std::vector<std::string>& paths = list->paths();
    int shown = 0;
    for (; shown < std::min<int>(oa::most_assets, std::ssize(paths)); ++shown) {
      if (letters + paths[shown].size() > most_asset_letters) break;
      letters += paths[shown].size();
      set(first + 1 + shown, paths[shown]);
    }
    texts_left_out_ += static_cast<int>(paths.size()) - shown;
  }
}

void Showing::show_scene(const Level& level) {
  const LevelState& state = level.state();
  net::Scene& scene = stage.scene;
  scene.begin(level.now(), state.space);
  for (int client = 0; client < max_clients; ++client) {
    if (const PlayerState* player = level.player_state(level.player(client))) scene.add_player(client, *player);
  }
  for (std::uint32_t slot = state.networked.next(0); slot != SlotSet::none; slot = state.networked.next(slot + 1)) {
    const Record& record = state.pool[slot];
    scene.add_entity({slot, record.generation}, *record.net, record.shared);
  }
  // A level that is shown twice between two frames must not repeat that frame's events.
  if (std::exchange(frames_shown_, state.clock.frames) != state.clock.frames) {
    for (const RaisedEvent& raised : state.outbox.events()) {
      if (const NetState* net = level.find_net(raised.entity))
        scene.add_event(raised, *net, level.shared(raised.entity));
    }
  }
  scene.finish();
  stage.forget_translations();
}

}  // namespace gentity::server
