// An ET: Legacy operator's folders, configs, map cycles and campaigns work as they are.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/settings.hpp"
#include "gentity/match.hpp"
#include "protocols/legacy/campaign_file.hpp"
#include "server/bare_client.hpp"
#include "server/game_folder.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view two_campaigns = R"(// as the stock files are laid out
{
  name "The North"
  shortname "cmpgn_North"
  description "maps shortname } are only words here"
  maps "town;absent;Beach"
  mapTC 374 374
  type "wolfmp"
}
{ shortname cmpgn_south maps "hill; town;" }
)";

class LegacyConfig : public testing::Test {
 protected:
  LegacyConfig() {
    for (const char* map : {"town", "beach", "hill"}) folder_.write_map(map);
  }

  Lan& start(std::string_view config) {
    folder_.files.write("etmain/server.cfg", config);
    return folder_.start("g_warmup 0; g_intermissionTime 1; exec server.cfg");
  }
  /// Ends the round, and returns the map that follows.
  std::string next_map() {
    Lan& lan = *folder_.lan;
    const std::uint64_t levels = lan.server->metrics().levels;
    lan.play(100ms);
    end_match(lan.level(), {.team = Team::blue, .reason = "test"});
    EXPECT_TRUE(lan.play_until([&] { return lan.server->metrics().levels != levels; }));
    return lan.level().map().name();
  }
  std::string setting(std::string_view name) {
    return std::string(given_setting(folder_.lan->level(), name).value_or(""));
  }
  std::string script() { return folder_.lan->level().map().data().script->file().bytes; }

  GameFolder folder_{GameKind::et};
};

TEST_F(LegacyConfig, ATypicalOneIsFollowedWithOneLineForWhatIsIgnored) {
  folder_.write_mod_pak();
  folder_.write_pak("etmain/pak0.pk3", {{"a.tga", "art"}, {"server.cfg", "sv_hostname \"from an archive\""}});
  folder_.files.write("legacy/Legacy.cfg",
                      "set g_friendlyFire \"0\"\r\nset g_gravity \"800\"\r\nset g_skillRating 2\r\n");
  folder_.files.write("etmain/objectivecycle.cfg", R"(
    set d1 "set g_gametype 2 ; map town ; set nextmap vstr d2"
    set d2 "set g_gametype 2 ; map missing ; set nextmap vstr d3"
    set d3 "set g_gametype 3 ; map beach ; set nextmap vstr d1"
    vstr d1)");
  Lan& lan = start(
      "\xEF\xBB\xBF"
      R"(// a comment
    set sv_hostname "^7My ^1Den"   // the name
    set server_motd0 " ^NWelcome "
    set sv_maxclients "24"
    set g_password ""
    set sv_privateclients "4"
    set sv_privatepassword ""
    set rconpassword ""
    set refereePassword ""
    set shoutcastPassword ""
    set sv_advert "1"
    set sv_timeout "40"
    set sv_dl_timeout "240"
    set sv_minping "0"
    set sv_maxRate "45000"
    set sv_dlRate "1000"
    set sv_allowDownload "1"
    set sv_wwwDownload "0"
    set sv_wwwBaseURL ""
    set sv_wwwDlDisconnected "0"
    set logfile "2"
    set sv_pure "1"
    set sv_floodProtect "1"
    set g_log "etserver.log"
    set g_logSync 1
    set g_mapScriptDirectory "mapscripts"
    set omnibot_enable "1"
    set lua_modules "luascripts/wolfadmin/main.lua"
    sets URL "www.example.org"
    pb_sv_enable
    exec legacy.cfg
    exec objectivecycle.cfg
    set com_watchdog_cmd "exec objectivecycle.cfg"
  )");
  EXPECT_EQ(lan.warnings,
            "warning: these settings and commands are ignored, since gentity does not have them: com_watchdog_cmd, "
            "g_skillRating, lua_modules, omnibot_enable, pb_sv_enable, shoutcastPassword, sv_dl_timeout, "
            "sv_wwwDlDisconnected\n");
  EXPECT_THAT(lan.ask("getinfo").at(0), AllOf(HasSubstr(R"(\hostname\^7My ^1Den)"), HasSubstr(R"(\friendlyFire\0)"),
                                              HasSubstr(R"(\sv_maxclients\20)"), HasSubstr(R"(\pure\1)")));
  EXPECT_EQ(lan.server->log_file(), folder_.files.file("legacy/etserver.log"));
  EXPECT_THAT(lan.type("g_frendlyFire 1"), HasSubstr("did you mean g_friendlyFire"));

  EXPECT_EQ(lan.level().map().name(), "town");
  EXPECT_EQ(next_map(), "beach");
  EXPECT_EQ(setting("g_gametype"), "3");
  EXPECT_EQ(next_map(), "town");
}

TEST_F(LegacyConfig, TheModsFolderComesBeforeEtmainInBothPaths) {
  const ScratchFolder base;
  const auto script_in = [&](const ScratchFolder& folder, const std::string& name) {
    const std::string text = "// " + folder.write(name + "/mapscripts/town.script", "");
    folder.write(name + "/mapscripts/town.script", text);
    folder_.start(fmt::format("set fs_basepath {}; map town", base.path().string()));
    EXPECT_EQ(script(), text);
  };
  script_in(base, "ETMain");
  script_in(folder_.files, "etmain");
  script_in(base, "legacy");
  script_in(folder_.files, "legacy");
}

TEST_F(LegacyConfig, TheScriptFollowsTheGameTypeAndItsFolderAndReadsVariables) {
  folder_.write_map("town", {{"maps/town.script", "// own"}, {"maps/town_lms.script", "// lms"}});
  folder_.files.write("legacy/mapscripts/town.script", "// usual");
  const std::string league = "game_manager { spawn { cvar league_rules abort_if_equal 0\n } }";
  folder_.files.write("legacy/league/town.script", league);
  Lan& lan = start("set league_rules \"7 and more\"; g_mapScriptDirectory league; map town");
  EXPECT_EQ(script(), league);
  EXPECT_EQ(setting("league_rules"), "7");
  EXPECT_EQ(lan.warnings, "");
  const auto after = [&](std::string_view commands) {
    lan.type(commands);
    return script();
  };
  EXPECT_EQ(after("g_mapScriptDirectory \"\"; map_restart"), "// own");
  EXPECT_EQ(after("reset g_mapScriptDirectory; g_gametype 5; map_restart"), "// lms");
  EXPECT_EQ(after("g_gametype 2; map_restart"), "// usual");
}

TEST_F(LegacyConfig, TheFirstMapTellsTheGameWhereNothingElseDoes) {
  const auto protocol_of = [&](std::string_view commands, const std::optional<std::string>& map = {}) {
    const ScratchFolder user;
    Lan lan(commands, {.map = map, .data_folders = {folder_.files.path()}, .user_folder = user.path()});
    return lan.type("protocol");
  };
  folder_.files.write("baseoa/maps/arena.bsp", GameFolder(GameKind::arena).bsp("arena"));
  folder_.files.write("legacy/mine.cfg", "g_gametype 6; map town");
  EXPECT_THAT(protocol_of("g_gametype 6", "town"), HasSubstr("84"));
  EXPECT_THAT(protocol_of("exec mine"), HasSubstr("84"));
  EXPECT_THAT(protocol_of("set fs_game legacy; map arena"), HasSubstr("71"));
  folder_.files.write("etmain/scripts/a.campaign", two_campaigns);
  EXPECT_THAT(protocol_of("campaign cmpgn_south"), HasSubstr("84"));
  EXPECT_THAT(protocol_of("sv_hostname Den"), HasSubstr("71"));

  folder_.files.write("legacy/mine.cfg", "g_gametype 6\nmap twon");
  EXPECT_THAT([&] { protocol_of("exec mine"); }, ThrowsMessage<InputError>(HasSubstr("mine.cfg:2: twon: no such map")));
  EXPECT_THAT([&] { protocol_of("g_gametype 77", "town"); }, ThrowsMessage<InputError>(HasSubstr("stopwatch")));
  EXPECT_THAT([&] { folder_.start("map town", {.edition = Edition::v2_60}); },
              ThrowsMessage<InputError>(HasSubstr("--edition")));
}

TEST_F(LegacyConfig, ACampaignCycleIsFollowed) {
  folder_.write_pak("etmain/tours.pk3", {{"scripts/tours.campaign", std::string(two_campaigns)}});
  Lan& lan = start(R"(
    set d1 "campaign cmpgn_north ; set nextcampaign vstr d2"
    set d2 "campaign cmpgn_south"
    set d_initial "set g_gametype 4 ; map town ; set nextcampaign vstr d2"
    vstr d_initial)");
  BareClient client(lan);
  client.await_gamestate();
  EXPECT_EQ(client.info(0, "g_gametype") + client.info(21, "g_currentCampaign"), "4cmpgn_north");
  EXPECT_THAT(client.info(1, "sv_referencedPakNames"), HasSubstr("etmain/tours"));

  const auto place = [&] { return setting("g_currentCampaign") + setting("g_currentCampaignMap"); };
  EXPECT_EQ(next_map(), "beach");
  EXPECT_EQ(place() + ' ' + setting("g_alliedwins"), "cmpgn_north2 1");
  lan.type("map_restart");
  EXPECT_EQ(place(), "cmpgn_north2");
  EXPECT_EQ(next_map(), "hill");
  lan.type("reset nextcampaign");
  EXPECT_EQ(next_map(), "town");
  EXPECT_EQ(place(), "cmpgn_south1") << "though town begins another";
  EXPECT_EQ(next_map(), "hill");

  lan.type("map beach");
  EXPECT_EQ(place() + setting("g_gametype"), "2");
  EXPECT_THAT(lan.type("campaign cmpgn_nort"), HasSubstr("did you mean cmpgn_north"));
  EXPECT_THAT(lan.type("g_gametype 3; map town; campaign cmpgn_north 2; map_restart"), HasSubstr("absent"));
  EXPECT_EQ(setting("g_gametype"), "3") << "a campaign that fails to start changes nothing";
}

TEST(CampaignFile, IsReadAsUsersSaveItAndNamesNoOtherFile) {
  std::vector<Diagnostic> warnings;
  const auto read = [&](std::string text) {
    warnings.clear();
    std::vector<std::string> found;
    for (const auto& campaign : server::legacy::read_campaigns({"a.campaign", std::move(text)}, warnings)) {
      found.push_back(campaign.name + ':' + joined(campaign.maps));
    }
    return found;
  };
  const std::string clean(two_campaigns);
  for (const std::string& text :
       {clean, "\xEF\xBB\xBF" + replaced(clean, "\n{", "\r\n\r\n{"), replaced(clean, "  maps", "MAPS")}) {
    EXPECT_THAT(read(text), ElementsAre("cmpgn_north:town absent beach", "cmpgn_south:hill town"));
    EXPECT_THAT(warnings, testing::IsEmpty());
  }
  for (const char* text : {"{ maps a }", "{ shortname a }", "{ shortname a maps ../x }", "{ shortname a maps x.pk3 }",
                           "{ shortname \"a;quit\" maps x }", "{ shortname a maps \"1;2;3;4;5;6;7;8;9;a;b\" }",
                           "{ shortname a maps x", "{ shortname", "\xff\xfe{"}) {
    EXPECT_THAT(read(text), testing::IsEmpty()) << text;
    EXPECT_EQ(warnings.size(), 1) << text;
  }
}

}  // namespace
}  // namespace gentity::test
