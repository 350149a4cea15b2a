#include "protocols/legacy/protocol.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/player_info.hpp"
#include "games/et/configstrings.hpp"
#include "net/et/limits.hpp"
#include "net/q3/download.hpp"
#include "net/q3/text.hpp"
#include "protocols/legacy/match_host.hpp"
#include "protocols/legacy/paks.hpp"
#include "protocols/legacy/snapshot_source.hpp"

namespace gentity::server::legacy {
namespace {

/// Only their declarations are used: the values are read from the `CvarTable`.
struct OwnSettings {
  static constexpr std::string_view part_name = "legacy_server_settings";

  bool cheats = false, downloads = true, redirects = false;
  int advertises = 1;
  std::string web_server, mod_pak_checksum, referee_password, next_campaign;
  std::string script_folder{usual_script_folder};
  std::array<std::string, et::configstring::message_of_the_day.count> motd;

  void declare(Fields& fields) {
    fields.setting("sv_cheats", cheats, "Players may use `recharge`, `skill` and `setviewpos`.");
    fields.setting("sv_allowDownload", downloads, "Clients may fetch the archives that the level uses.");
    fields.setting("sv_wwwDownload", redirects, "They are sent to sv_wwwBaseURL for those.");
    fields.setting("sv_wwwBaseURL", web_server, "The web server's folder that holds etmain and legacy.");
    fields.setting("sv_modPakChecksum", mod_pak_checksum, "That of the mod's archive, if the server lacks the file.");
    fields.setting("sv_advert", advertises, "Without bit 1, no master is told of the server.", {0, 0, 3});
    fields.setting("refereePassword", referee_password, "Makes a referee of whoever types it after `ref`.");
    fields.setting("nextcampaign", next_campaign, "The commands that follow a campaign's last map.");
    fields.setting("g_mapScriptDirectory", script_folder, "Holds scripts that replace the maps' own.");
    for (std::size_t i = 0; i < motd.size(); ++i) {
      fields.setting(motd_settings.at(i), motd.at(i), "A line of the loading screen.");
    }
  }
};

ProtocolFacts legacy_facts() {
  return {.game = GameKind::et,
          .edition = Edition::legacy,
          .number = net::et::protocol,
          .title = "W:ET",
          .game_name = net::et::game_name,
          .base_folder = net::et::base_game,
          .mod_folder = net::et::mod_name,
          .default_map = "oasis",
          .demo_extension = ".dm_84",
          .console_log_file = "etconsole.log",
          .heartbeat = "EnemyTerritory-1",
          .last_heartbeat = "ETFlatline-1",
          .last_block = net::q3::last_download_block,
          .stock_defaults = {{"com_homepath", ".etlegacy"},
                             {"fs_basepath", "."},
                             {"fs_game", std::string(net::et::mod_name)},
                             {"g_warmup", "30"}},
          .missing_features = {{"gentity has bots of its own: set bot_minplayers, or use addbot", {"omnibot_"}},
                               {"gentity runs only mods of its own kind, which --mod names", {"lua_"}}},
          .summarizes_ignored = true};
}

class Legacy final : public Protocol {
 public:
  Legacy() : Protocol(legacy_facts()) {}

  [[nodiscard]] std::unique_ptr<server::SnapshotSource> make_snapshot_source() const override {
    return std::make_unique<SnapshotSource>();
  }
  [[nodiscard]] std::unique_ptr<server::MatchHost> make_match_host(const ServerParts& parts) const override {
    return std::make_unique<MatchHost>(parts);
  }

  [[nodiscard]] std::vector<KeyDescription> own_settings() const override { return describe_keys(part<OwnSettings>); }
  [[nodiscard]] SettingCheck game_type_check(const std::shared_ptr<const Level>& level) const override {
    return [level](const std::string& value) {
      match_rules_of(*level).check_choice(*level, leading_int(value));
      return value;
    };
  }

  [[nodiscard]] bool lists_paks(const CvarTable& /*cvars*/) const override { return true; }
  [[nodiscard]] PakOffer offer_paks(const CvarTable& cvars, const LevelPaks& paks) const override {
    return pak_offer(cvars, paks);
  }
  [[nodiscard]] bool serves_downloads(const CvarTable& cvars) const override {
    return cvars.number("sv_allowdownload") != 0;
  }
  [[nodiscard]] std::string redirect_base(const CvarTable& cvars, std::span<const KeyValue> user_info) const override {
    constexpr std::size_t longest_url = 190;  // The client keeps 255 bytes, with the archive's name.
    const std::string& url = cvars.text("sv_wwwbaseurl");
    const bool both_agree =
        cvars.number("sv_wwwdownload") != 0 && leading_int(net::q3::info_value(user_info, "cl_wwwDownload")) != 0;
    return both_agree && url.size() <= longest_url ? url : "";
  }
  [[nodiscard]] bool allows_heartbeats(const CvarTable& cvars) const override {
    return (cvars.number("sv_advert") & 1) != 0;
  }

  /// A second number would make the client hide the players to whom it has no line of sight.
  [[nodiscard]] std::string challenge_response(std::int32_t challenge, std::string_view /*token*/) const override {
    return fmt::format("challengeResponse {}", challenge);
  }
  [[nodiscard]] std::string connect_response(std::int32_t /*challenge*/) const override { return "connectResponse"; }
  [[nodiscard]] std::string final_refusal(std::string_view reason) const override {
    return fmt::format("[err_dialog]{}", reason);
  }
  [[nodiscard]] std::string granted_name(std::string_view wish, int client) const override {
    return et::granted_name(wish, client);
  }
  [[nodiscard]] std::string plain_name(std::string_view name) const override {
    return lowercase(without_colours(name));
  }
  [[nodiscard]] std::string log_stamp(Time now, Time /*loaded_at*/) const override {
    return fmt::format("{:8} ", now.count());
  }
};

}  // namespace

std::shared_ptr<const Protocol> make_protocol() { return std::make_shared<Legacy>(); }

}  // namespace gentity::server::legacy
