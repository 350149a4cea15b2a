#include "engine/content/source_compiler.hpp"

#include <gtest/gtest.h>

#include "engine/content/samples.hpp"

namespace gentity::test {
namespace {

MapContent compile(const std::string& world, const std::string& others = "", std::optional<GameKind> game = {}) {
  return read_map_source(entity_text("worldspawn", world) + others, "a.map", game);
}

std::string wall() { return box_brush(cube, "base/wall"); }

TEST(SourceCompiler, NumbersBrushEntitiesInFileOrderAndDropsWhatOnlyEditorsUse) {
  const MapContent map =
      compile(wall(), entity_text("func_door", "\"Model\" \"*7\"\n" + wall()) + entity_text("Func_Group", wall()) +
                          entity_text("misc_model") + entity_text("_decal", wall()) + entity_text("light") +
                          entity_text("func_plat", wall() + wall()));
  EXPECT_EQ(summary(map.entities),
            "classname=worldspawn; classname=func_door model=*1; classname=light; classname=func_plat model=*2");
  EXPECT_EQ(map.entities[3].index, 3);
  EXPECT_EQ(map.entities[1].line, 12);
  ASSERT_EQ(map.geometry.models.size(), 3U);
  EXPECT_EQ(map.geometry.models[0].brushes.count, 2U);
  EXPECT_EQ(map.geometry.models[2].brushes.first, 3U);
  EXPECT_TRUE(map.warnings.empty());
}

TEST(SourceCompiler, AnOriginBrushOrKeyMovesTheGeometry) {
  const std::string pivot = box_brush({{0, 0, 0}, {16, 16, 17}}, "common/origin");
  const MapContent map = compile(pivot, entity_text("func_rotating", "\"origin\" \"1 1 1\"\n" + pivot + wall()) +
                                            entity_text("func_train", "\"origin\" \"64 0 0\"\n" + wall()));
  EXPECT_EQ(summary(map.entities),
            "classname=worldspawn; classname=func_rotating origin=8 8 8.5 model=*1; "
            "classname=func_train origin=64 0 0 model=*2");
  EXPECT_EQ(map.geometry.brushes.size(), 2U);
  EXPECT_EQ(map.geometry.models[1].bounds, (cube + Vec3{-8, -8, -8.5F}));
  EXPECT_EQ(map.geometry.sides[5].plane.dist, 55.5F);
  EXPECT_EQ(map.geometry.models[2].bounds, (cube + Vec3{-64, 0, 0}));
  EXPECT_REFUSED(compile("", entity_text("func_door", "\"origin\" \"1e30 0 0\"\n" + wall())),
                 "a.map:4: this brush entity's");
}

TEST(SourceCompiler, OrdersBrushesAsTheCompilerDoes) {
  const auto brush = [](float height, const char* shader) { return box_brush({{}, {8, 8, height}}, shader); };
  const Geometry geometry =
      compile(brush(1, "a") + brush(2, "common/clip") + brush(3, "a") + brush(4, "common/weapclip"),
              entity_text("func_group", brush(5, "a") + brush(6, "common/clip") + brush(7, "a")))
          .geometry;
  std::vector<float> heights;
  heights.reserve(geometry.brushes.size());
  for (const Brush& each : geometry.brushes) heights.push_back(geometry.sides[each.sides.first + 5].plane.dist);
  EXPECT_EQ(heights, (std::vector<float>{5, 7, 3, 1, 2, 4, 6}));
}

TEST(SourceCompiler, TheFirstSideGivesTheContentsAndEachItsOwnFlags) {
  std::string brush = box_brush(cube, "base/wall");
  brush.replace(brush.find("base/wall"), 9, "common/clip");
  const Geometry geometry = compile(brush).geometry;
  EXPECT_EQ(geometry.brushes.at(0).contents, contents::player_clip);
  EXPECT_NE(geometry.sides[5].surface_flags, 0U);
  EXPECT_EQ(geometry.sides[4].surface_flags, 0U);
}

TEST(SourceCompiler, WarnsOfASolidBrushThatSomeCompilersMakeNonsolid) {
  std::string brush = box_brush(cube, "common/nodraw");
  EXPECT_TRUE(compile(brush).warnings.empty());
  brush.replace(brush.find("nodraw"), 6, "caulk");
  const MapContent map = compile(brush + brush);
  EXPECT_EQ(map.geometry.brushes.at(0).contents, contents::solid);
  EXPECT_EQ(rules_of(map.warnings), std::vector<std::string>{"mixed-contents"});
}

TEST(SourceCompiler, WarnsOfWhatItLeavesOut) {
  const std::string model = entity_text("misc_model", "\"spawnflags\" \"6\"\n\"model\" \"rock.md3\"\n");
  const MapContent map = compile(box_brush({{}, {8, 8, 0}}, "a"),
                                 entity_text("func_door", box_brush(cube, "common/areaportal")) + model + model);
  ASSERT_EQ(rules_of(map.warnings), (std::vector<std::string>{"bad-brush", "misplaced-areaportal", "solid-model"}));
  EXPECT_EQ(map.warnings[0].line, 3);
  EXPECT_MENTIONS(map.warnings[2].message, "there are 2, the first being 'rock.md3'");
  EXPECT_TRUE(map.geometry.brushes.empty());
  EXPECT_EQ(map.geometry.models.size(), 1U);
}

TEST(SourceMeaning, AnUndefinedSkyIsASkyWithNoWarningInMemory) {
  const MapContent map = compile(box_brush(cube, "skies/blue"));
  EXPECT_EQ(map.geometry.brushes.at(0).contents, contents::solid);
  EXPECT_EQ(map.geometry.sides[0].surface_flags, surface::sky | surface::no_impact);
  EXPECT_TRUE(map.warnings.empty());
}

TEST(SourceMeaning, GuessesTheGameUnlessTold) {
  EXPECT_EQ(compile(box_brush(cube, "common/caulk"), entity_text("team_CTF_redspawn")).game, GameKind::arena);
  EXPECT_EQ(compile("", entity_text("team_WOLF_objective")).game, GameKind::et);
  EXPECT_EQ(compile("\"mapcoordsmins\" \"0 0\"\n").game, GameKind::et);
  const std::string ladder = box_brush(cube, "common/ladder");
  EXPECT_EQ(compile(ladder).game, GameKind::et);
  EXPECT_EQ(compile(ladder + box_brush(cube, "common/botclip")).game, GameKind::arena);
  EXPECT_NE(compile(ladder).geometry.sides[0].surface_flags & surface::ladder, 0U);
  EXPECT_EQ(compile(ladder, "", GameKind::arena).geometry.sides[0].surface_flags, 0U);
}

}  // namespace
}  // namespace gentity::test
