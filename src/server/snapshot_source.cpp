#include "server/snapshot_source.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "net/q3/text.hpp"

namespace gentity::server {
namespace {

namespace q3 = net::q3;

/// Of models' and sounds' paths together, so that they leave room for 64 players.
constexpr std::size_t most_asset_bytes = 4000;

constexpr std::string_view info_key_kind = "server info key";

Time epoch_for(const Level& level) { return level.now() < SnapshotSource::latest_time / 2 ? 0ms : level.now() - 1s; }

}  // namespace

void SnapshotSource::change_map(const Level& level, std::int32_t checksum_feed) {
  state().configstrings.clear();
  state().change_map(epoch_for(level), checksum_feed);
  begin_level(level);
}

void SnapshotSource::restart(const Level& level) {
  state().restart();
  begin_level(level);
}

void SnapshotSource::begin_level(const Level& level) {
  countdown_.reset();
  last_frame_ = clock_of(level).frames;
  forget_info();
  begin_update(level, true);
  show(level);
}

void SnapshotSource::update(const Level& level) {
  begin_update(level, false);
  show(level);
}

void SnapshotSource::show(const Level& level) {
  if (level.now() - state().clock().epoch > latest_time) state().change_map(epoch_for(level), state().checksum_feed());
  // The server info is written only when it changes, so what it left out is kept.
  std::erase_if(omissions_, [](const auto& entry) { return entry.first != info_key_kind; });
  if (last_settings_ != given_settings(level)) update_info(level);
  update_configstrings(level);
  update_assets(level);
  update_scene(level, std::exchange(last_frame_, clock_of(level).frames) != clock_of(level).frames);
}

void SnapshotSource::set_server_info(ServerInfo info) {
  server_info_ = std::move(info);
  forget_info();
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
  q3::Configstrings& configstrings = state().configstrings;
  const std::vector<KeyValue> info = server_info(level);
  configstrings.set(q3::configstring::server_info, q3::write_info(info));
  omissions_.erase(info_key_kind);
  for (const KeyValue& pair : info) {
    const std::string written = q3::cleaned(q3::write_info(std::span(&pair, 1)));
    if (written.empty() || configstrings.text(q3::configstring::server_info).find(written) == std::string::npos) {
      omissions_[info_key_kind].add(pair.key);
    }
  }
  // A client keeps these from its last server unless they are given.
  std::vector<KeyValue> system = server_info_.system_info;
  system.push_back({"sv_cheats", server_info_.cheats ? "1" : "0"});
  system.push_back({"sv_fps", std::to_string(1s / clock_of(level).frame_length)});
  std::ranges::move(system_info(level), std::back_inserter(system));
  system.push_back({"timescale", "1"});
  state().set_system_info(std::move(system));
}

void SnapshotSource::update_configstrings(const Level& level) {
  const Outbox& outbox = outbox_of(level);
  q3::GameState& game_state = state();
  const auto set = [&](int index, std::string_view text) {
    if (!game_state.configstrings.set(index, text)) {
      omissions_["configstring"].add(fmt::format("{} ({})", index, in_quotes(text)));
    }
  };

  const auto [own_index, own_text] = own_configstring(level);
  for (int index = q3::configstring::system_info + 1; index < q3::configstring::count; ++index) {
    if (index == own_index) {
      set(index, own_text);
    } else if (index == layout_.countdown && countdown_) {
      set(index, std::to_string(game_state.clock()(*countdown_)));
    } else if (!layout_.models.has(index) && !layout_.sounds.has(index)) {
      const std::string_view text = outbox.configstring(index);
      set(index, text.empty() ? fallbacks_[index] : text);
    }
  }
}

/// A client stops loading at the first empty path, so all after one that does not fit are left out too.
void SnapshotSource::update_assets(const Level& level) {
  struct List {
    std::string_view kind;
    int first;
    int count;
    const std::vector<std::string>& paths;

    List(std::string_view name, ConfigstringLayout::AssetRange range, const AssetList& assets)
        : kind(name),
          first(range.before_first + 1),
          count(std::min<int>(range.most, std::ssize(assets.paths()))),
          paths(assets.paths()) {}
  };
  const Outbox& outbox = outbox_of(level);
  q3::Configstrings& configstrings = state().configstrings;
  const std::array lists{List("model", layout_.models, outbox.models), List("sound", layout_.sounds, outbox.sounds)};

  // What clients already have keeps its room, so that a new model does not displace a sound.
  std::size_t bytes = 0;
  for (const List& list : lists) {
    for (int i = 0; i < list.count; ++i) bytes += configstrings.text(list.first + i).size();
  }
  for (const List& list : lists) {
    int shown = 0;
    for (; shown < list.count; ++shown) {
      const std::string& path = list.paths[shown];
      const std::size_t total = bytes - configstrings.text(list.first + shown).size() + path.size();
      if (total > most_asset_bytes || !configstrings.set(list.first + shown, path)) break;
      bytes = total;
    }
    const int left_out = static_cast<int>(list.paths.size()) - shown;
    if (left_out > 0) omissions_[list.kind] = {left_out, list.paths[shown]};
  }
}

}  // namespace gentity::server
