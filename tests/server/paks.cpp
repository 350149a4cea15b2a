// What clients are told of archives: checksums, the pin of ET: Legacy's version, and pure servers.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "net/q3/pak_checksum.hpp"
#include "net/q3/text.hpp"
#include "server/bare_client.hpp"
#include "server/game_folder.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view retail_list = "608521179 1581790464 -1721695896";
constexpr std::string_view retail_names = "etmain/pak2 etmain/pak1 etmain/pak0";

std::vector<std::string> names_in(const BareClient& client, std::string_view key) {
  return net::q3::split_command(client.info(1, key));
}

TEST(PakChecksum, IsTheStockServers) {
  const std::array<std::uint32_t, 2> crcs{1, 2};
  EXPECT_EQ(net::q3::pak_checksum(crcs), 1733601322);
  EXPECT_EQ(net::q3::pak_checksum(crcs, 7), -813871612);

  NEEDS_REFERENCE_DATA();
  const auto of = [](const char* name) {
    return net::q3::pak_checksum(open_archive(reference_file("data/et/pk3") / name)->archive()->crcs);
  };
  EXPECT_THAT((std::array{of("supply.pk3"), of("karsiah_te2.pk3"), of("erdenberg_t2.pk3")}),
              ElementsAre(374286664, -1238305459, -1465229563));
}

class Pin : public testing::Test {
 protected:
  BareClient& load(std::string_view commands) {
    client_.reset();
    client_.emplace(folder_.start(commands)).await_gamestate();
    return *client_;
  }
  std::string refusal_of(const char* version) { return BareClient(*folder_.lan, {{"etVersion", version}}).error; }

  GameFolder folder_{GameKind::et};
  std::optional<BareClient> client_;
};

TEST_F(Pin, WithTheModsArchiveEveryonePlaysItAndNoRetailFileIsNeeded) {
  const std::string mod = folder_.write_mod_pak();
  const std::string map = folder_.write_map("town");
  folder_.write_pak("legacy/legacy_v2.86.0.pk3", {{"cgame_mp_x64.dll", "a later version"}});
  const BareClient& client = load("map town");
  EXPECT_EQ(client.info(1, "fs_game"), "legacy");
  EXPECT_EQ(client.info(1, "sv_pure"), "0");
  EXPECT_EQ(client.info(1, "sv_paks"), fmt::format("{} {} {}", mod, map, retail_list));
  EXPECT_EQ(client.info(1, "sv_pakNames"), fmt::format("legacy/legacy_v2.85.0 etmain/town {}", retail_names));
  EXPECT_EQ(client.info(1, "sv_referencedPaks"), mod + ' ' + map);
  EXPECT_EQ(client.info(1, "sv_referencedPakNames"), "legacy/legacy_v2.85.0 etmain/town");
  EXPECT_EQ(refusal_of("ET 2.60b win-x86"), "") << "any engine can load the pinned mod";
  EXPECT_EQ(folder_.lan->warnings, "");
}

TEST_F(Pin, WithOnlyItsChecksumTheModIsPinnedButNotOffered) {
  const std::string map = folder_.write_map("beach");
  const BareClient& client = load("sv_modPakChecksum -2000000001; map beach");
  EXPECT_EQ(client.info(1, "sv_paks"), fmt::format("-2000000001 {} {}", retail_list, map));
  EXPECT_EQ(client.info(1, "sv_pakNames"), fmt::format("legacy/legacy_v2.85.0 {} etmain/beach", retail_names));
  EXPECT_EQ(client.info(1, "sv_referencedPakNames"), "etmain/beach");

  EXPECT_EQ(load("sv_modPakChecksum 0x12; map beach").info(1, "sv_paks"), "");
  EXPECT_THAT(folder_.lan->warnings, HasSubstr("sv_modPakChecksum needs a signed 32-bit number"));
}

TEST_F(Pin, WithoutTheModOnlyItsOwnVersionsEngineIsAdmitted) {
  const std::string map = folder_.write_map("town");
  const BareClient& client = load("map town");
  EXPECT_EQ(client.info(1, "fs_game"), "legacy");
  EXPECT_EQ(client.info(1, "sv_paks"), "");
  EXPECT_EQ(client.info(1, "sv_referencedPaks"), map);
  EXPECT_EQ(refusal_of("ET Legacy v2.85.1 win-x64"), "");
  for (const char* version : {"ET Legacy v2.84.0 win-x64", "ET Legacy v2.850.0", "ET 2.60b", ""}) {
    EXPECT_THAT(refusal_of(version), testing::StartsWith("print\n[err_dialog]This server needs ET: Legacy v2.85.0"));
  }
}

TEST_F(Pin, ALooseMapIsNeverPinnedSinceNoClientCouldReadIt) {
  folder_.write_mod_pak();
  folder_.write_map("other");
  folder_.files.write("etmain/maps/town.bsp", folder_.bsp("loose"));
  const BareClient& client = load("sv_pure 1; map town");
  EXPECT_EQ(client.info(1, "sv_paks") + client.info(1, "sv_pure"), "0");
  EXPECT_EQ(client.info(1, "sv_referencedPakNames"), "legacy/legacy_v2.85.0");
  EXPECT_THAT(folder_.lan->warnings, AllOf(HasSubstr("town is in no archive"), HasSubstr("sv_pure is off")));
  EXPECT_NE(refusal_of("ET Legacy v2.84.0"), "");

  EXPECT_EQ(load("map " + folder_.files.write("elsewhere/other.bsp", folder_.bsp("x"))).info(1, "sv_paks"), "")
      << "the archive of that name holds another file";
}

TEST_F(Pin, ASourceCannotBeLoadedAndTheOperatorIsTold) {
  folder_.write_mod_pak();
  EXPECT_EQ(load("map " + source_file("assets/demo.map").string()).info(1, "sv_paks"), "");
  EXPECT_THAT(folder_.lan->notes, HasSubstr("only 'gentity load' can join"));
}

TEST_F(Pin, AStockMapIsPlayedFromTheRetailArchiveWhichIsNeverOffered) {
  folder_.write_mod_pak();
  const std::string retail = folder_.write_pak("etmain/PAK0.pk3", {{"maps/oasis.bsp", folder_.bsp("oasis")}});
  BareClient& client = load("sv_extraPaks PAK0");
  EXPECT_EQ(client.info(0, "mapname"), "oasis");
  EXPECT_THAT(names_in(client, "sv_paks"), testing::Contains(retail));
  EXPECT_EQ(client.info(1, "sv_referencedPakNames"), "legacy/legacy_v2.85.0");
  EXPECT_FALSE(client.download("etmain/PAK0.pk3"));
}

TEST_F(Pin, OnlyWhatTheLevelUsesIsReferenced) {
  folder_.write_mod_pak();
  folder_.write_map("town");
  folder_.write_map("zoo", {{"sound/horn.wav", "another map's copy"}});
  folder_.write_pak("legacy/horns.pk3", {{"sound/horn.wav", "the mod's"}});
  folder_.write_pak("legacy/skins.pk3", {{"a.tga", "skins"}});
  folder_.write_pak("legacy/backup.pk3", {{"server.cfg", "secrets"}});
  folder_.files.write("etmain/maps/town.script", "game_manager { spawn { playsound sound/horn.wav } }");
  const BareClient& client = load("sv_extraPaks \"skins.pk3 absent\"; map town");
  EXPECT_THAT(names_in(client, "sv_referencedPakNames"),
              ElementsAre("legacy/skins", "legacy/legacy_v2.85.0", "legacy/horns", "etmain/town"));
  EXPECT_THAT(folder_.lan->warnings, HasSubstr("sv_extraPaks names 'absent'"));
}

TEST_F(Pin, TheListsStayWholeWithOddNamesAndManyArchives) {
  folder_.write_mod_pak();
  for (int i = 0; i < 120; ++i) folder_.write_map(fmt::format("a_map_with_a_long_name_{}", i));
  folder_.write_pak("etmain/a_textures.pk3", {{"a.tga", "shared"}});
  folder_.write_pak("etmain/a b;c%..\xc3\xa9.pk3", {{"maps/town.bsp", folder_.bsp("town")}});
  BareClient& client = load("map town");
  EXPECT_EQ(names_in(client, "sv_paks").size(), names_in(client, "sv_pakNames").size());
  EXPECT_THAT(names_in(client, "sv_pakNames"),
              testing::IsSupersetOf({"etmain/a_b_c_.___", "etmain/a_textures", "etmain/pak0"}));
  EXPECT_LT(client.gamestate.configstrings[1].size(), 2600);
  EXPECT_TRUE(client.download("etmain/a_b_c_.___.pk3"));
}

class PureServer : public testing::TestWithParam<GameKind> {
 protected:
  PureServer() {
    folder_.write_pak(code_, {{"vm/cgame.qvm", "a"}, {"vm/ui.qvm", "b"}, {"cgame.mp.x86_64.so", "c"}});
    folder_.write_pak(base_ + "/pak0.pk3", {{"a.tga", "art"}});
    folder_.write_pak("cheat.pk3", {{"a.tga", "see-through"}});
    folder_.write_map("town");
  }

  /// The reason why a client with this answer is dropped, if it is.
  std::string verdict(const std::function<std::string(std::int32_t id, std::int32_t feed)>& answer) {
    BareClient client(*folder_.lan);
    client.await_gamestate();
    client.say(answer(client.server_id(), client.gamestate.checksum_feed));
    client.enter();
    return client.error;
  }
  std::string verdict_on(const std::vector<std::string>& read, std::string_view suffix = "") {
    return verdict([&](auto id, auto feed) { return folder_.pure_answer(id, feed, read) + std::string(suffix); });
  }

  GameFolder folder_{GetParam()};
  std::string base_ = GetParam() == GameKind::et ? "etmain" : "baseoa";
  std::string code_ = GetParam() == GameKind::et ? std::string(GameFolder::mod_pak) : "baseoa/zz_patch.pk3";
  std::string map_ = base_ + "/town.pk3";
};

TEST_P(PureServer, AdmitsOnlyThoseWhoProveItsArchives) {
  Lan& lan = folder_.start("sv_pure 1; sv_maxclients 16; map town");
  EXPECT_THAT(lan.ask("getinfo").at(0), HasSubstr(R"(\pure\1)"));
  EXPECT_EQ(verdict_on({code_, map_, base_ + "/pak0.pk3"}), "");
  const auto impure = HasSubstr("pure server");
  EXPECT_THAT(verdict_on({map_, code_}), impure) << "other game code";
  EXPECT_THAT(verdict_on({code_, "cheat.pk3"}), impure);
  EXPECT_THAT(verdict_on({code_, map_, map_}), impure);
  EXPECT_THAT(verdict_on({code_}, " 1"), impure);
  EXPECT_THAT(verdict([](auto id, auto) { return fmt::format("cp {}", id); }), impure);
  EXPECT_THAT(verdict([](auto, auto) { return "score"; }), impure) << "no answer";
  EXPECT_THAT(verdict([&](auto id, auto feed) { return folder_.pure_answer(id, feed + 1, {code_}); }), impure);
}

TEST_P(PureServer, AsksAgainOnEachMapButNotAtARestart) {
  Lan& lan = folder_.start("sv_pure 1; map town");
  BareClient client(lan);
  client.await_gamestate();
  EXPECT_EQ(client.info(1, "sv_pure"), "1");
  EXPECT_THAT(names_in(client, "sv_pakNames"), testing::Contains(GetParam() == GameKind::et ? "etmain/town" : "town"));
  const std::string first = folder_.pure_answer(client.server_id(), client.gamestate.checksum_feed, {code_});
  client.say(first);
  ASSERT_TRUE(client.enter());
  lan.type("map_restart 0");
  lan.play(500ms);
  EXPECT_TRUE(client.player());

  client.is_loaded = false;
  lan.type("map town");
  client.say(first);
  client.await_gamestate();
  lan.play(500ms);
  EXPECT_EQ(client.error, "") << "an answer for the last map is passed over";
  client.say(folder_.pure_answer(client.server_id(), client.gamestate.checksum_feed, {code_}));
  EXPECT_TRUE(client.enter());
}

INSTANTIATE_TEST_SUITE_P(BothGames, PureServer, testing::Values(GameKind::arena, GameKind::et));

TEST(OpenArenaPaks, AreNotMentionedByDefault) {
  GameFolder folder(GameKind::arena);
  folder.write_map("town");
  BareClient client(folder.start("map town"));
  ASSERT_TRUE(client.enter());
  EXPECT_THAT(client.gamestate.configstrings[1], AllOf(HasSubstr(R"(\sv_pure\0)"), Not(HasSubstr("aks"))));
  EXPECT_THAT(client.gamestate.configstrings[0], Not(HasSubstr("ownload")));
}

TEST(OpenArenaPaks, TheGamesOwnAreAllowedButNeverOffered) {
  NEEDS_OPENARENA();
  GameFolder folder(GameKind::arena);
  BareClient client(folder.start("sv_pure 1; sv_allowDownload 1; map oa_dm1"));
  client.await_gamestate();
  EXPECT_THAT(names_in(client, "sv_paks"), testing::IsSupersetOf({"-1059476049", "-693262601"}));
  EXPECT_THAT(names_in(client, "sv_referencedPaks"), IsEmpty());
  EXPECT_FALSE(client.download("baseoa/pak1-maps.pk3"));
}

}  // namespace
}  // namespace gentity::test
