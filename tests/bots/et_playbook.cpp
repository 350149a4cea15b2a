// What the search tells W:ET's bots.
#include "bots/et_scene.hpp"
#include "gentity/et/objectives.hpp"
#include "nav/graph_cache.hpp"
#include "plan/search/playbook.hpp"
#include "support/outside.hpp"
#include "tools/explore/depot.hpp"

namespace gentity::test {
namespace {

using testing::UnorderedElementsAre;

Map depot_map(std::string_view script = depot_script) {
  return depot().build("depot", GameKind::et).with_script(script, "depot.script");
}

std::vector<std::string> advised(const plan::Playbook& playbook, const Level& level, Team team) {
  std::vector<std::string> deeds;
  for (const plan::Advice::Item& item : advice_for(playbook, level).items) {
    if (item.deed.team == team && item.support > 0) deeds.emplace_back(to_string(item.deed.kind));
  }
  return deeds;
}

TEST(Playbook, AdvisesWhatBringsTheWinNearerAndWhatPutsItOff) {
  Level level = Course::settled(depot_map());
  const plan::Playbook playbook = plan::search_playbook(level);
  EXPECT_EQ(playbook.attackers, et::allies);
  // No script ties the gate to the win, and the lever does nothing.
  EXPECT_THAT(advised(playbook, level, et::allies), UnorderedElementsAre("dynamite", "take", "build"));
  EXPECT_THAT(advised(playbook, level, et::axis), testing::IsEmpty());
  EXPECT_EQ(advice_for(playbook, level).win.size(), 4U);

  et::build_objective(level, level.named("generator").front());
  level.run(1s);
  EXPECT_THAT(advised(playbook, level, et::allies), UnorderedElementsAre("dynamite", "take"));
  EXPECT_THAT(advised(playbook, level, et::axis), UnorderedElementsAre("destroy"));
}

TEST(Playbook, HasAdviceForAStateThatWasNotSearched) {
  Level level = Course::settled(depot_map());
  const plan::Playbook playbook = plan::search_playbook(level);
  level.apply(input::Remove{level.named("gate").front()});
  level.apply(input::Join{.client = 0, .team = et::allies});
  level.apply(input::Place{0, {400, 0, 25}});
  level.apply(input::Move{0, {.time = level.next_frame_time()}});
  level.frame();
  ASSERT_TRUE(et::carries_objective(level, level.player(0)));
  et::drop_objective(level, level.player(0));
  EXPECT_THAT(advised(playbook, level, et::allies), UnorderedElementsAre("deliver", "build"));
}

TEST(Playbook, KnowsAWinThatWaitsForTheClock) {
  const Level level = Course::settled(depot_map(changed(depot_script, "    wm_endround\n", "")));
  EXPECT_THAT(advised(plan::search_playbook(level), level, et::allies),
              UnorderedElementsAre("dynamite", "take", "build"));
}

TEST(Playbook, IsCachedByItsScriptAndMadeAgainIfDamaged) {
  const ScratchFolder folder;
  const auto files = [&] {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      if (entry.path().extension() == ".playbook") names.push_back(entry.path().filename().string());
    }
    return names;
  };
  const auto advice = [&](std::string_view script, bool may_search) {
    const Map map = depot_map(script);
    nav::cache_graphs_in(map, folder.path());
    const Level level = Course::settled(map);
    return advised(*plan::playbook_for(level, [&] { return !may_search; }), level, et::allies);
  };
  EXPECT_THAT(advice(depot_script, false), testing::IsEmpty());
  EXPECT_THAT(files(), testing::IsEmpty());
  const std::vector<std::string> searched = advice(depot_script, true);
  ASSERT_EQ(files().size(), 1U);
  EXPECT_EQ(advice(depot_script, false), searched);

  const std::string whole = folder.read(files().front());
  folder.write(files().front(), whole.substr(0, whole.size() / 2));
  EXPECT_EQ(advice(depot_script, true), searched);
  EXPECT_EQ(folder.read(files().front()), whole);

  EXPECT_THAT(advice(changed(depot_script, "globalaccum 1 abort_if_not_equal 1", ""), true),
              UnorderedElementsAre("dynamite", "take"));
}

}  // namespace
}  // namespace gentity::test
