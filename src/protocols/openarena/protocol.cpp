#include "protocols/openarena/protocol.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/arena/match_rules.hpp"
#include "games/arena/settings.hpp"
#include "games/arena/user_info.hpp"
#include "net/oa/limits.hpp"
#include "protocols/openarena/match_host.hpp"
#include "protocols/openarena/next_map.hpp"
#include "protocols/openarena/paks.hpp"
#include "protocols/openarena/snapshot_source.hpp"
#include "protocols/openarena/stock_settings.hpp"

namespace gentity::server::openarena {
namespace {

/// Only their declarations are used: the values are read from the `CvarTable`.
struct OwnSettings {
  static constexpr std::string_view part_name = "openarena_server_settings";

  std::string motd_file = "motd.cfg";
  std::string spree_file = "sprees.dat";
  int downloads = 0;
  std::string download_url;
  std::string vote_maps_file = "votemaps.cfg", custom_votes_file = "votecustom.cfg";
  bool picks_next_map = false;
  std::string map_pools{usual_map_pools};

  void declare(Fields& fields) {
    fields.setting("g_motdfile", motd_file, "Holds the message of the day.");
    fields.setting("g_sprees", spree_file, "Holds what is announced of runs of kills. Read as a level starts.");
    fields.setting("sv_allowDownload", downloads, "Bits: 1 serves archives over UDP, 2 forbids sv_dlURL, 4 UDP.",
                   {0, 0, 15});
    fields.setting("sv_dlURL", download_url, "Clients fetch archives from this web server.");
    fields.setting("g_votemapsfile", vote_maps_file, "If this file exists, only its maps can be voted for.");
    fields.setting("g_votecustomfile", custom_votes_file, "Holds the custom votes.");
    fields.setting("g_autonextmap", picks_next_map, "The next map is picked from the game type's pool.");
    fields.setting("g_mappools", map_pools, "Game types and the files of their pools, between backslashes.");
  }
};

ProtocolFacts openarena_facts() {
  ProtocolFacts facts{.game = GameKind::arena,
                      .number = net::oa::protocol,
                      .title = "OpenArena",
                      .game_name = net::oa::game_name,
                      .base_folder = net::oa::base_game,
                      .default_map = "oa_dm1",
                      .demo_extension = ".dm_71",
                      .console_log_file = "qconsole.log",
                      .saved_settings_file = "q3config_server.cfg",
                      .heartbeat = "QuakeArena-1",
                      .last_heartbeat = "QuakeArena-1",
                      .checks_guid = true,
                      .rechecks_password = true};
  add_stock_settings(facts);
  return facts;
}

class OpenArena final : public Protocol {
 public:
  OpenArena() : Protocol(openarena_facts()) {}

  [[nodiscard]] std::unique_ptr<server::SnapshotSource> make_snapshot_source() const override {
    return std::make_unique<SnapshotSource>();
  }
  [[nodiscard]] std::unique_ptr<server::MatchHost> make_match_host(const ServerParts& parts) const override {
    return std::make_unique<MatchHost>(parts);
  }

  [[nodiscard]] std::vector<KeyDescription> own_settings() const override { return describe_keys(part<OwnSettings>); }
  [[nodiscard]] bool reads_by_name(std::string_view name) const override { return arena::check_setting(name); }
  [[nodiscard]] SettingCheck game_type_check(const std::shared_ptr<const Level>& level) const override {
    const std::vector<GameType> types(game_types(*level).begin(), game_types(*level).end());
    return [types](const std::string& value) -> std::string {
      // The stock server's `map` turns single player into free for all. A mod may have a use for the number.
      constexpr int single_player = 2;
      const int number = leading_int(value);
      if (number == single_player && find_game_type(types, number) == nullptr) return "0";
      arena::require_game_type(types, number);
      return value;
    };
  }

  /// With `g_doWarmup` the new level has a countdown of its own.
  [[nodiscard]] int restart_delay(const CvarTable& cvars, std::optional<int> asked) const override {
    constexpr int usual_delay = 5;
    const auto warm_up = cvars.all().find("g_dowarmup");
    return warm_up != cvars.all().end() && leading_int(warm_up->second.value) != 0 ? 0 : asked.value_or(usual_delay);
  }

  void add_installation(SearchPath& search_path) const override { search_path.add_installed_openarena(); }
  [[nodiscard]] bool lists_paks(const CvarTable& cvars) const override {
    return cvars.server().is_pure || offers_downloads(cvars);
  }
  [[nodiscard]] PakOffer offer_paks(const CvarTable& cvars, const LevelPaks& paks) const override {
    return pak_offer(cvars, paks);
  }
  [[nodiscard]] bool serves_downloads(const CvarTable& cvars) const override { return serves_by_udp(cvars); }

  [[nodiscard]] std::string challenge_response(std::int32_t challenge, std::string_view token) const override {
    return fmt::format("challengeResponse {} {} {}", challenge, leading_int(token), facts.number);
  }
  [[nodiscard]] std::string connect_response(std::int32_t challenge) const override {
    return fmt::format("connectResponse {}", challenge);
  }
  [[nodiscard]] std::string final_refusal(std::string_view reason) const override { return std::string(reason); }
  [[nodiscard]] std::string granted_name(std::string_view wish, int client) const override {
    return arena::granted_name(wish, client);
  }
  [[nodiscard]] std::string plain_name(std::string_view name) const override { return arena::plain_name(name); }
  [[nodiscard]] std::string log_stamp(Time now, Time loaded_at) const override {
    return fmt::format("{:3}:{:02} ", (now - loaded_at) / 60s, (now - loaded_at) / 1s % 60);
  }
};

}  // namespace

std::shared_ptr<const Protocol> make_protocol() { return std::make_shared<OpenArena>(); }

}  // namespace gentity::server::openarena
