// Mods that run long, or for long, or that were written for another API.
#include "engine/level/level_state.hpp"
#include "lua/mod_scene.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A message costs 10,000 instructions, so these use a budget up quickly: about 50 calls fit into a frame.
constexpr const char* busy = R"(
  local function work() for _ = 1, 100 do level.announce("") end end
  mod.class("busy", { fields = { thinks = 0 },
    spawn = function(self) self:think(50) end,
    think = function(self)
      self:think(50)
      self.thinks = self.thinks + 1
      if state.is_busy then work() end
    end })
  mod.console("work", function(words) state.is_busy = words[1] == "on" end)
  mod.console("count", function()
    local fewest, most = math.huge, 0
    for _, each in ipairs(level.find("busy")) do fewest, most = math.min(fewest, each.thinks), math.max(most, each.thinks) end
    print(fewest, most)
  end))";

MapText many(const std::string& classname, int count) {
  MapText map;
  for (int i = 0; i < count; ++i) map.add(classname);
  return map;
}

TEST(FrameBudget, PutsAThinkOffToTheNextFrame) {
  Scene scene(many("busy", 70), with_mod(busy));
  scene.level.apply(input::ConsoleCommand{"work on"});
  scene.step();
  scene.level.apply(input::ConsoleCommand{"count"});
  scene.level.apply(input::ConsoleCommand{"work off"});
  scene.step();
  scene.level.apply(input::ConsoleCommand{"count"});
  EXPECT_THAT(printed(scene), ElementsAre("0 1", "1 2"));
  EXPECT_THAT(mod_errors(scene), ElementsAre(HasSubstr("put off to the next")));
}

TEST(FrameBudget, StarvesNobodyAndSurvivesASave) {
  Scene scene(many("busy", 180), with_mod(busy));
  scene.level.apply(input::ConsoleCommand{"work on"});
  scene.step();
  Level copy = open_level(scene.level.map(), with_mod(busy));
  copy.restore(scene.level.save());
  scene.play(150ms);
  copy.run(150ms);
  EXPECT_EQ(copy.hash(), scene.level.hash());
  scene.level.apply(input::ConsoleCommand{"count"});
  EXPECT_THAT(printed(scene), ElementsAre("1 4"));
}

TEST(FrameBudget, LeavesNoMapEntityWithoutItsSpawn) {
  const Level level = open_level(map_of(many("slow", 120)), with_mod(R"(mod.class("slow", {
    spawn = function(self) for _ = 1, 100 do level.announce("") end self.targetname = "done" end }))"));
  EXPECT_EQ(level.named("done").size(), 120);
}

TEST(Churn, LeavesNoNamesOrTimersBehind) {
  Level level =
      open_level(map_of(MapText().add("target_relay", {{"targetname", "Kept"}, {"target", "aim"}})), with_mod(R"(
    mod.class("puff", { spawn = function(self) self:think(50) end, think = function(self) self:think(1e7) end })
    mod.on("frame", function()
      for _, old in ipairs(level.find("puff")) do if old.next_think > level.now() + 50 then old:free() end end
      for i = 1, 20 do
        local puff = level.spawn("puff")
        puff.targetname, puff.target = level.now() .. "_" .. i, i .. "_" .. level.now()
      end
    end))"));
  level.run(20s);
  EXPECT_THAT(level.diagnostics(), IsEmpty());
  // There have been 16,000 names and 8,000 far timers.
  EXPECT_LT(level_state(level).names.size(), 1200);
  EXPECT_LT(level_state(level).scheduler.far_timers(), 4200);
  ASSERT_EQ(level.named("kept").size(), 1);
  EXPECT_EQ(level.target(level.named("kept")[0]), "aim");
  EXPECT_EQ(level.named("20000_20").size(), 1);
  EXPECT_THAT(level.named("50_1"), IsEmpty());
}

TEST(Churn, DoesNotLoseTheFarTimerOfAnEntityThatStays) {
  Scene scene(MapText().add("sleeper"), with_mod(R"(
    mod.class("sleeper", { spawn = function(self) self:think(15000) end, think = function() print(level.now()) end })
    mod.class("puff", { think = function() end })
    mod.on("start", function()
      for _, puff in ipairs { level.spawn("puff"), level.spawn("puff") } do
        for ticks = 4000, 9, -1 do puff:think(ticks * 4096) end
      end
    end))"));
  scene.play(16s);
  EXPECT_LT(level_state(scene.level).scheduler.far_timers(), 4);
  EXPECT_THAT(printed(scene), ElementsAre("15000"));
}

TEST(Churn, OfSpawnPointsDoesNotGrowASave) {
  for (const auto& [game, spot] :
       {std::pair(GameKind::arena, "info_player_deathmatch"), {GameKind::et, "team_CTF_redspawn"}}) {
    Level level = open_level(map_of({}, game));
    const Symbol classname{std::string_view(spot)};
    const auto size_after_churn = [&] {
      for (int i = 0; i < 1000; ++i) level.free(level.spawn(classname));
      return level.save().size();
    };
    const std::size_t before = size_after_churn();
    EXPECT_LT(size_after_churn(), before + 100) << spot;
  }
}

auto points_to_the_table() {
  return AllOf(HasSubstr("written for ET: Legacy's Lua API"),
               HasSubstr("docs/et-mods.md, under \"Porting from ET: Legacy\""));
}

TEST(LegacyMod, IsToldWhereThePortingTableIs) {
  EXPECT_THAT(text_of("docs/et-mods.md"), HasSubstr("\n## Porting from ET: Legacy\n"));
  const Scene scene(MapText(), with_mod("\nfunction et_RunFrame() end\net_InitGame = function() end"));
  EXPECT_THAT(mod_errors(scene),
              ElementsAre(AllOf(HasSubstr("test.lua:2"), HasSubstr("et_RunFrame"), points_to_the_table())));
  EXPECT_THAT(load_error("et.RegisterModname('a')"), points_to_the_table());
  EXPECT_THAT(load_error("local db = require('db')\nfunction et_InitGame() end"), points_to_the_table());
  EXPECT_THAT(load_error("local n = 0\nfunction et_RunFrame() n = n + 1 end"), points_to_the_table());
  EXPECT_THAT(outcome_of("et.G_Print('a')"), points_to_the_table());
  EXPECT_EQ(outcome_of("et_helper()", "--[[ function et_InitGame ]] function et_helper() print('own') end"), "own");
}

TEST(Mod, ReadsTheEdition) {
  const auto edition_in = [](const Map& map) { return printed(Scene(map, with_mod("print(mod.edition)"))); };
  EXPECT_THAT(edition_in(map_of({})), ElementsAre("false"));
  EXPECT_THAT(edition_in(map_of({}, GameKind::et)), ElementsAre("legacy"));
  EXPECT_THAT(edition_in(map_of({}, GameKind::et).with_edition(Edition::v2_60)), ElementsAre("2.60"));
}

TEST(Restore, RefusesASaveWithOtherLuaMods) {
  const Map map = map_of({});
  const std::string save = open_level(map, with_mod("-- one")).save();
  for (const auto& [options, error] :
       {std::pair(LevelOptions{}, "('test.lua') are not the level's (none)"), {with_mod("-- another"), "other code"}}) {
    Level level = open_level(map, options);
    const std::uint64_t before = level.hash();
    EXPECT_THAT(refusal_of([&] { level.restore(save); }), HasSubstr(error));
    EXPECT_EQ(level.hash(), before);
    level.restore_with_mods(save);
    EXPECT_EQ(level.save(), save);
  }
}

}  // namespace
}  // namespace gentity::test
