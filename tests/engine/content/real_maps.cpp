// The readers against maps that other people made.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "engine/content/samples.hpp"
#include "engine/content/shader_library.hpp"
#include "engine/core/text.hpp"
#include "support/census.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using Census = std::map<std::string, int>;

Census census_of(const MapContent& map) {
  Census census;
  for (const MapEntity& entity : map.entities) ++census[std::string(value_of(entity, "classname"))];
  return census;
}

/// "*1 func_door" and so on.
std::vector<std::string> brush_entities(const MapContent& map) {
  std::vector<std::string> result;
  for (const MapEntity& entity : map.entities) {
    const std::string model(value_of(entity, "model"));
    if (model.starts_with('*')) result.push_back(model + ' ' + std::string(value_of(entity, "classname")));
  }
  return result;
}

void expect_same_models(const MapContent& drawn, const MapContent& compiled) {
  EXPECT_EQ(broken_promise(drawn.geometry), "");
  EXPECT_EQ(drawn.game, compiled.game);
  EXPECT_EQ(brush_entities(drawn), brush_entities(compiled));
  ASSERT_EQ(drawn.geometry.models.size(), compiled.geometry.models.size());
  for (std::size_t i = 1; i < drawn.geometry.models.size(); ++i) {
    const BrushModel& ours = drawn.geometry.models[i];
    const BrushModel& theirs = compiled.geometry.models[i];
    EXPECT_EQ(ours.brushes.count, theirs.brushes.count) << "model " << i;
    EXPECT_LT(length(ours.bounds.mins - theirs.bounds.mins), 1) << "model " << i;
    EXPECT_LT(length(ours.bounds.maxs - theirs.bounds.maxs), 1) << "model " << i;
  }
}

std::string et_file(const std::string& name) { return reference_file("data/et/" + name); }

TEST(RealMaps, EveryOpenArenaMapAgreesWithTheStockServersCensus) {
  NEEDS_OPENARENA();
  NEEDS_REFERENCE_DATA();
  std::map<std::string, Census> expected;
  std::map<std::string, std::string> packs;
  for (const auto& [name, pack, total, classname, count, rejected] : test::read_census()) {
    expected[lowercase(name)][classname] = count;
    packs[lowercase(name)] = pack;
  }
  ASSERT_EQ(expected.size(), 85U);

  const std::vector<std::string> listed_names = list_maps();
  for (const auto& [map_name, census] : expected) {
    SCOPED_TRACE(map_name);
    const MapContent map = read_map(map_name);
    EXPECT_EQ(census_of(map), census);
    EXPECT_TRUE(map.entity_file.starts_with(packs[map_name] + '/')) << map.entity_file;
    EXPECT_EQ(broken_promise(map.geometry), "");
    EXPECT_TRUE(map.warnings.empty());
    EXPECT_TRUE(std::ranges::binary_search(listed_names, map_name));
  }
}

TEST(RealMaps, CommunitySourcesAgreeWithTheirCompiledMaps) {
  NEEDS_OPENARENA();
  for (const char* suffix :
       {"dm1", "dm2", "dm3", "dm4", "dm5", "dm6", "dm7", "dm8", "dm9", "dm10", "ctf1", "ctf2", "ctf3"}) {
    const std::string name = std::string("oacmp") + suffix;
    SCOPED_TRACE(name);
    expect_same_models(read_map(name + ".map"), read_map(name));
  }
}

TEST(RealMaps, SomeSourcesGiveEverySideInTheCompiledOrder) {
  NEEDS_OPENARENA();
  for (const std::string name : {"oacmpdm2", "oacmpdm8", "oacmpctf3"}) {
    const std::vector<BrushSide> ours = read_map(name + ".map").geometry.sides;
    const std::vector<BrushSide> theirs = read_map(name).geometry.sides;
    EXPECT_TRUE(std::ranges::equal(ours, theirs, [](const BrushSide& a, const BrushSide& b) {
      return length(a.plane.normal - b.plane.normal) < 0.001F && std::fabs(a.plane.dist - b.plane.dist) < 0.05F;
    })) << name;
  }
}

TEST(RealMaps, TheBuiltInShadersAgreeWithOpenArenasScripts) {
  NEEDS_OPENARENA();
  SearchPath path;
  path.add_installed_openarena();
  WarningList warnings;
  ShaderLibrary library(GameKind::arena);
  library.add_scripts(path, warnings);
  EXPECT_TRUE(warnings.list().empty());
  EXPECT_EQ(library.find("textures/liquids/clear_calm1")->contents & mask::liquid, contents::water);
  for (const char* name : {"caulk", "clip", "weapclip", "missileclip", "botclip", "trigger", "nodraw", "nodrop",
                           "origin", "areaportal", "hint", "skip", "slick", "cushion"}) {
    const std::string shader = std::string("textures/common/") + name;
    EXPECT_EQ(library.find(shader), common_material(shader, GameKind::arena)) << name;
  }
}

TEST(RealMaps, EveryEtArchiveLoads) {
  NEEDS_REFERENCE_DATA();
  const std::map<std::string, std::size_t> entity_counts{
      {"GA_El_Kef", 344}, {"braundorf_b4", 396},  {"erdenberg_t2", 276}, {"karsiah_te2", 128}, {"sp_delivery_te", 296},
      {"supply", 322},    {"sw_battery_b4", 707}, {"tc_base", 252},      {"te_valhalla", 41},  {"townsquare", 241}};
  int trace_maps = 0;
  for (const auto& [archive, count] : entity_counts) {
    SCOPED_TRACE(archive);
    const MapContent map = read_map(et_file("pk3/" + archive + ".pk3"));
    EXPECT_EQ(map.game, GameKind::et);
    EXPECT_EQ(map.entities.size(), count);
    EXPECT_EQ(broken_promise(map.geometry), "");
    EXPECT_TRUE(map.warnings.empty());
    if (map.trace_map) ++trace_maps;
  }
  EXPECT_EQ(trace_maps, 7);
}

TEST(RealMaps, SpawnPointsLieBetweenTheTraceMapsFloorAndSky) {
  NEEDS_REFERENCE_DATA();
  const MapContent map = read_map("Supply", {et_file("pk3")});
  const TraceMap& heights = map.trace_map.value();
  int under_known_sky = 0;
  for (const MapEntity& entity : map.entities) {
    if (!value_of(entity, "classname").ends_with("bluespawn")) continue;
    const Vec3 origin = leading_vector(value_of(entity, "origin"));
    EXPECT_TRUE(heights.covers(origin));
    EXPECT_GT(origin.z, heights.floor());
    EXPECT_LT(origin.z, heights.sky_height(origin));
    if (heights.sky_height(origin) != TraceMap::unknown_sky) ++under_known_sky;
  }
  EXPECT_GT(under_known_sky, 10);
}

TEST(RealMaps, EtSourcesAgreeWithTheirCompiledMaps) {
  NEEDS_REFERENCE_DATA();
  const std::string erdenberg = et_file("pk3/erdenberg_t2.pk3");
  const MapContent compiled = read_map(erdenberg);
  expect_same_models(read_map(erdenberg + "/erdenberg_t2.map"), compiled);
  expect_same_models(read_map(et_file("source/erdenberg_t2.map.gz")), compiled);

  const MapContent rebuilt = read_map(et_file("source/tc_base_source_rebuild.map.gz"));
  const MapContent tc_base = read_map(et_file("pk3/tc_base.pk3"));
  EXPECT_EQ(census_of(rebuilt), census_of(tc_base));
  EXPECT_EQ(brush_entities(rebuilt), brush_entities(tc_base));

  const MapContent slope = read_map(et_file("source/slope_ob.map"));
  EXPECT_EQ(slope.game, GameKind::et);
  EXPECT_EQ(brush_entities(slope), (std::vector<std::string>{"*1 func_invisible_user", "*2 func_invisible_user"}));
}

}  // namespace
}  // namespace gentity::test
