#include "engine/content/map_content.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/content/samples.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using Rules = std::vector<std::string>;

std::string bsp(std::string_view label, int version = 46) { return SampleBsp(label, version).bytes(); }

std::string source(std::string_view label, std::string_view shader = "common/caulk") {
  return entity_text("worldspawn", "\"message\" \"" + std::string(label) + "\"\n" + box_brush(cube, shader));
}

std::string label_of(const MapContent& map) { return std::string(value_of(map.entities.front(), "message")); }

class ReadMap : public testing::Test {
 protected:
  [[nodiscard]] MapContent named(std::string_view name, std::optional<GameKind> game = {}) const {
    return read_map(name, {folder.path()}, game);
  }

  ScratchFolder folder;
};

TEST_F(ReadMap, FindsANameHoweverItIsTyped) {
  folder.write("baseq3/p.pk3", zipped({{"maps/Keep.bsp", bsp("packed")}}));
  for (const char* name : {"keep", "KEEP", "keep.bsp", "maps/keep", "Maps\\Keep.BSP"}) {
    const MapContent map = named(name);
    EXPECT_EQ(map.name, "keep");
    EXPECT_EQ(map.entity_file, "p.pk3/maps/Keep.bsp");
  }
  EXPECT_EQ(label_of(read_map("keep", {folder.path() / "baseq3/p.pk3"})), "packed");
}

TEST_F(ReadMap, TheFirstDataFolderWins) {
  folder.write("one/keep.bsp", bsp("one"));
  folder.write("two/maps/keep.bsp", bsp("two"));
  EXPECT_EQ(label_of(read_map("keep", {folder.file("one"), folder.file("two")})), "one");
  EXPECT_EQ(label_of(read_map("keep", {folder.file("two"), folder.file("one")})), "two");
}

TEST_F(ReadMap, ASourceRunsWhenAskedForOrWhenNothingIsCompiled) {
  folder.write("p.pk3", zipped({{"maps/keep.bsp", bsp("compiled")}, {"sources/maps/keep.map", source("drawn")}}));
  folder.write("maps/draft.map", source("draft"));
  EXPECT_EQ(label_of(named("keep")), "compiled");
  EXPECT_EQ(label_of(named("keep.map")), "drawn");
  EXPECT_EQ(label_of(named("draft")), "draft");
  EXPECT_REFUSED((void)named("draft.bsp"), "no such");
  EXPECT_EQ(label_of(read_map(folder.write("Packed.MAP.gz", gzipped(source("gzip"))))), "gzip");

  const std::vector<std::string> names = list_maps({folder.path()});
  EXPECT_TRUE(std::ranges::is_sorted(names));
  EXPECT_EQ(std::ranges::count(names, "keep") + std::ranges::count(names, "draft"), 2);
}

TEST_F(ReadMap, AnEtMapIsFoundInEtsOrder) {
  folder.write("p.pk3", zipped({{"maps/keep.bsp", bsp("packed", 47)}}));
  const std::string loose = folder.write("maps/keep.bsp", bsp("loose", 47));
  EXPECT_EQ(named("keep").game, GameKind::et);
  EXPECT_EQ(label_of(named("keep")), "packed");
  EXPECT_EQ(label_of(named("keep", GameKind::arena)), "loose");
  EXPECT_EQ(label_of(read_map(loose)), "loose");
}

TEST_F(ReadMap, ChoosesAmongTheMapsOfAnArchive) {
  const std::string two = zipped({{"maps/north.bsp", bsp("north")}, {"maps/south.bsp", bsp("south")}});
  const std::string pack = folder.write("pack.pk3", two);
  EXPECT_EQ(label_of(read_map(folder.write("one.pk3", zipped({{"maps/other.bsp", bsp("only")}})))), "only");
  EXPECT_EQ(label_of(read_map(folder.write("South.pk3", two))), "south");
  EXPECT_REFUSED(read_map(pack), "holds 2 maps: north, south; choose one as in " + pack + "/north");
  EXPECT_EQ(label_of(read_map(pack + "/north")), "north");
  EXPECT_EQ(label_of(read_map(pack + "/maps/south.bsp")), "south");
  EXPECT_REFUSED(read_map(pack + "/nort"), "did you mean north");
  folder.write("open.pk3dir/maps/x.bsp", bsp("unpacked"));
  EXPECT_EQ(label_of(read_map(folder.file("open.pk3dir/"))), "unpacked");
}

TEST_F(ReadMap, SaysWhyThereIsNoMap) {
  folder.write("maps/stronghold.bsp", bsp(""));
  folder.write("dir.bsp/x", "");
  EXPECT_REFUSED((void)named("strongold"), "did you mean stronghold?");
  EXPECT_REFUSED(read_map(folder.file("maps/strongold.bsp")), "no such file; did you mean stronghold.bsp?");
  EXPECT_REFUSED(read_map(folder.file("absent.pk3")), "absent.pk3: no such file");
  EXPECT_REFUSED(read_map(""), "empty");
  EXPECT_REFUSED(read_map(std::string(5000, 'x')), "no such map");
  EXPECT_REFUSED(read_map(folder.file("maps")), "is a directory");
  EXPECT_REFUSED(read_map(folder.file("dir.bsp")), "is a directory");
  EXPECT_REFUSED(read_map(folder.write("notes.txt", "hello")), "notes.txt: is not a map");
  EXPECT_REFUSED(read_map(folder.write("empty.bsp", "")), "empty.bsp: is empty");
  EXPECT_REFUSED(read_map(folder.write("empty.pk3", "")), "empty.pk3: is empty");
  EXPECT_REFUSED(read_map(folder.write("text.pk3", "hello")), "text.pk3: is not a pk3");
  EXPECT_REFUSED(read_map(folder.write("skins.pk3", zipped({{"a.tga", "x"}}))), "skins.pk3: holds no map");
  EXPECT_REFUSED((void)named("text"), "skipped");
  EXPECT_REFUSED(read_map("keep", {folder.file("absent")}), "absent: no such data folder");
}

TEST_F(ReadMap, AnEntFileReplacesTheEntitiesAndChangesTheHash) {
  const std::string path = folder.write("here/keep.bsp", bsp("inside"));
  const std::uint64_t plain_hash = read_map(path).hash;
  folder.write("here/keep.ent", "");
  EXPECT_EQ(read_map(path).hash, plain_hash);
  EXPECT_EQ(rules_of(read_map(path).warnings), Rules{"empty-file"});

  const std::string ent = folder.write("there/maps/KEEP.ent", "{ classname worldspawn message outside }");
  std::filesystem::remove(folder.file("here/keep.ent"));
  const MapContent map = read_map(path, {folder.file("there")});
  EXPECT_EQ(summary(map.entities), "classname=worldspawn message=outside");
  EXPECT_EQ(map.entity_file, ent);
  EXPECT_NE(map.hash, plain_hash);

  folder.write("here/keep.ent", "{ classname worldspawn message beside }");
  EXPECT_EQ(label_of(read_map(path, {folder.file("there")})), "beside");
}

TEST_F(ReadMap, ATraceMapNeedsTheWorldsExtentsAndADamagedOneIsAWarning) {
  folder.write("maps/keep.bsp", bsp("", 47));
  folder.write("maps/keep_tracemap.tga", std::string(18 + 256 * 256 * 4, '\0'));
  EXPECT_FALSE(named("keep").trace_map);
  folder.write("maps/keep.ent", R"({ classname worldspawn mapcoordsmins "0 9" mapcoordsmaxs "9 0" })");
  EXPECT_TRUE(named("keep").trace_map);
  folder.write("maps/keep_tracemap.tga", "short");
  EXPECT_FALSE(named("keep").trace_map);
  EXPECT_EQ(rules_of(named("keep").warnings), Rules{"bad-trace-map"});
  folder.write("maps/keep_tracemap.tga", "");
  EXPECT_EQ(rules_of(named("keep").warnings), Rules{"empty-file"});
}

TEST_F(ReadMap, ASourceGetsItsShadersFromItsGameDirectory) {
  const std::string path = folder.write("etmain/maps/keep.map", source("", "keep/moat"));
  const auto read = [&] { return read_map(path, {}, GameKind::et); };
  const MapContent without = read();
  EXPECT_EQ(without.geometry.brushes[0].contents, contents::solid);
  ASSERT_EQ(rules_of(without.warnings), Rules{"missing-shader"});
  EXPECT_EQ(without.warnings[0].line, 5);

  folder.write("etmain/textures/keep/moat.jpg", "an image makes it a plain texture");
  EXPECT_EQ(rules_of(read().warnings), Rules{});

  folder.write("etmain/p.pk3", zipped({{"scripts/keep.shader", "textures/keep/moat { surfaceparm water }"}}));
  EXPECT_EQ(read().geometry.brushes[0].contents, contents::water);
  EXPECT_NE(read().hash, without.hash);
}

TEST_F(ReadMap, WarnsOfGuessedShaders) {
  EXPECT_EQ(rules_of(read_map(folder.write("a.map", source("", "skies/unheard_of"))).warnings), Rules{"assumed-sky"});
  EXPECT_EQ(rules_of(read_map(folder.write("b.map", source("", "common/unheard_of"))).warnings),
            Rules{"missing-common-shader"});
}

TEST_F(ReadMap, OpenArenasShadersDoNotLeakIntoAnEtSource) {
  NEEDS_OPENARENA();
  folder.write("maps/keep.map", source("", "common/clip") + entity_text("script_multiplayer"));
  EXPECT_EQ(named("keep").geometry.brushes[0].contents, contents::player_clip | contents::translucent);
}

}  // namespace
}  // namespace gentity::test
