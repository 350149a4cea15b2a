// Maps that other people made load, and run for a minute with a player in them.
#include <gtest/gtest.h>

#include <set>

#include "app/input_script_player.hpp"
#include "support/census.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

Level run_for_a_minute(const std::string& name, GameKind game) {
  const InputScript script = read_input_script(R"({"settings":{"seconds":60}}
    {"t":1000,"cmd":{"forward":127}})",
                                               "minute");
  const Map map = Map::load(name);
  EXPECT_EQ(map.game(), game);
  Level level = open_level(map, script);
  InputScriptPlayer(script).play_to_end(level);
  EXPECT_EQ(level.now(), 60s);
  EXPECT_GT(level.entity_count(), 10U);
  for (const Diagnostic& warning : level.diagnostics()) EXPECT_NE(warning.rule, "dead-entity") << warning.message;
  return level;
}

TEST(RealLevels, OpenArenaMapsLackOnlyTheClassesThatTheStockServerRejects) {
  NEEDS_OPENARENA();
  NEEDS_REFERENCE_DATA();
  std::map<std::string, std::map<std::string, int>> rejected_by_map;
  std::set<std::string> rejected_classes;
  for (const auto& [name, pack, total, classname, count, rejected] : test::read_census()) {
    auto& of_map = rejected_by_map[name];
    if (!rejected) continue;
    of_map[classname] = count;
    rejected_classes.insert(classname);
  }
  ASSERT_EQ(rejected_by_map.size(), 85U);
  ASSERT_EQ(rejected_classes.size(), 12U);

  for (const auto& [map, rejected] : rejected_by_map) {
    SCOPED_TRACE(map);
    EXPECT_EQ(run_for_a_minute(map, GameKind::arena).unknown_classes(), rejected);
  }
}

TEST(RealLevels, CommunitySourcesRun) {
  NEEDS_OPENARENA();
  for (const char* suffix :
       {"dm1", "dm2", "dm3", "dm4", "dm5", "dm6", "dm7", "dm8", "dm9", "dm10", "ctf1", "ctf2", "ctf3"}) {
    SCOPED_TRACE(suffix);
    run_for_a_minute(std::string("oacmp") + suffix + ".map", GameKind::arena);
  }
}

TEST(RealLevels, EnemyTerritoryArchivesRun) {
  NEEDS_REFERENCE_DATA();
  int archives = 0;
  for (const auto& file : std::filesystem::directory_iterator(reference_file("data/et/pk3"))) {
    SCOPED_TRACE(file.path());
    run_for_a_minute(file.path(), GameKind::et);
    ++archives;
  }
  EXPECT_EQ(archives, 10);
}

}  // namespace
}  // namespace gentity::test
