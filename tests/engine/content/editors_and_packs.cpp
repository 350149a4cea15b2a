// Maps as other editors, games and systems leave them.
#include <gmock/gmock.h>
#include <sys/resource.h>

#include "engine/content/map_content.hpp"
#include "engine/content/samples.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

GameKind game_of(int version, std::initializer_list<std::string_view> classnames) {
  SampleBsp bsp("sample", version);
  bsp.lumps[SampleBsp::entities] = entity_text("worldspawn");
  for (const std::string_view name : classnames) bsp.lumps[SampleBsp::entities] += entity_text(name);
  const ScratchFolder folder;
  return read_map(folder.write("keep.bsp", bsp.bytes())).game;
}

TEST(QuakeLive, IsToldFromEnemyTerritoryByItsClasses) {
  EXPECT_EQ(game_of(47, {"info_player_deathmatch", "weapon_railgun"}), GameKind::arena);
  EXPECT_EQ(game_of(47, {"team_CTF_redflag", "item_armor_body"}), GameKind::arena);
  EXPECT_EQ(game_of(47, {"weapon_railgun", "ammo_slugs", "script_multiplayer"}), GameKind::et);
  EXPECT_EQ(game_of(47, {"weapon_grenadelauncher", "item_health"}), GameKind::et);
}

TEST(MacMetadata, IsNoMapShaderScriptOrArchive) {
  const ScratchFolder folder;
  const std::string junk("\0\5\26\7 Mac OS X", 13);
  const std::string pack = folder.write("maps.pk3", zipped({{"maps/keep.map", entity_text("worldspawn")},
                                                            {"maps/._keep.bsp", junk},
                                                            {"scripts/._keep.shader", junk},
                                                            {"__MACOSX/maps/._keep.map", junk}}));
  folder.write("._maps.pk3", junk);
  folder.write("maps/._loose.bsp", junk);
  const MapContent map = read_map(pack, {folder.path()}, GameKind::et);
  EXPECT_EQ(map.name, "keep");
  EXPECT_THAT(rules_of(map.warnings), IsEmpty());
  EXPECT_THAT(list_maps({folder.path()}), ::testing::Each(::testing::Not(::testing::StartsWith("._"))));
}

TEST(Archives, MayOutnumberTheFileHandles) {
  const ScratchFolder folder;
  for (int i = 100; i < 300; ++i) {
    const std::string name = "m" + std::to_string(i);
    folder.write(name + ".pk3", zipped({{"maps/" + name + ".map", entity_text("worldspawn")},
                                        {"scripts/" + name + ".shader", name + " { }"}}));
  }
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_NOFILE, &usual), 0);
  const rlimit few{64, usual.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &few), 0);
  const std::string error =
      error_of([&] { EXPECT_THAT(rules_of(read_map("m100", {folder.path()}, GameKind::et).warnings), IsEmpty()); });
  setrlimit(RLIMIT_NOFILE, &usual);
  EXPECT_EQ(error, "no error");
}

TEST(TrenchBroom, AnOmittedLayerIsLeftOutWithItsGroups) {
  const std::string brush = box_brush(cube, "common/caulk");
  const std::string text =
      entity_text("worldspawn", brush) +
      entity_text("func_group",
                  "_tb_type _tb_layer\n_tb_name scratch\n_tb_id 2\n_tb_layer_omit_from_export 1\n" + brush) +
      entity_text("func_group", "_tb_type _tb_group\n_tb_id 3\n_tb_layer 2\n" + brush) +
      entity_text("func_group", "_tb_type _tb_layer\n_tb_id 4\n" + brush) + entity_text("item_quad", "_tb_layer 2\n") +
      entity_text("item_haste", "_tb_group 3\n") + entity_text("item_regen", "_tb_layer 4\n");
  const MapContent map = read_map_source(text, "layers.map", GameKind::arena);
  EXPECT_EQ(map.geometry.brushes.size(), 2U);
  std::vector<std::string_view> left_out;
  for (const MapEntity& entity : map.entities) {
    if (value_of(entity, "notq3a") == "1") left_out.push_back(value_of(entity, "classname"));
  }
  EXPECT_THAT(left_out, ElementsAre("item_quad", "item_haste"));
  ASSERT_THAT(rules_of(map.warnings), ElementsAre("omitted-layer"));
  EXPECT_MENTIONS(map.warnings[0].message, "'scratch'");
  EXPECT_EQ(value_of(read_map_source(text, "layers.map", GameKind::et).entities.at(1), "notteam"), "1");
}

TEST(TrenchBroom, AnEscapedQuoteIsNamed) {
  for (const std::string value : {R"("The \"Longest\" Yard")", R"("a \" b c")", R"("12\"")", R"("a \" ")"}) {
    const MapContent map = read_map_source(entity_text("worldspawn", "\"message\" " + value + "\nmusic x\n"), "q.map");
    EXPECT_THAT(rules_of(map.warnings), ElementsAre("escaped-quote")) << value;
    EXPECT_EQ(map.entities.front().pairs.size(), 3U) << value;
  }
  const std::string path = entity_text("worldspawn", R"("_folder" "c:\maps\" "music" "x")"
                                                     "\n");
  EXPECT_THAT(rules_of(read_map_source(path, "q.map").warnings), IsEmpty());
}

}  // namespace
}  // namespace gentity::test
