// Lua game types that are played in rounds.
#include "gentity/arena/rounds.hpp"

#include "lua/mod_scene.hpp"

namespace gentity::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

MapText four_spawn_points() {
  MapText map;
  for (const char* origin : {"0 0 24", "200 0 24", "400 0 24"}) map.add("info_player_deathmatch", {{"origin", origin}});
  return map;
}

TEST(LuaRounds, TheManualsVariantBringsATeamMateBack) {
  const auto example = example_mod("rail_arena.lua");
  EXPECT_THAT(text_of("docs/rounds.md"), HasSubstr(example.source.substr(example.source.find("assert("))));
  Scene scene(four_spawn_points(), {.settings = {{"capturelimit", "1"}}, .lua_mods = {example}});
  Level& level = scene.level;
  for (int client = 0; client < 4; ++client)
    level.apply(input::Join{.client = client, .team = client % 2 == 0 ? Team::red : Team::blue});
  scene.play(7s);
  wound_player(level, level.player(0), level.player(1));
  scene.play(2s);
  ASSERT_TRUE(arena::is_eliminated(level, level.player(0)));
  wound_player(level, level.player(1), level.player(2));
  EXPECT_EQ(held_weapon(level, level.player(0)), "railgun");
  EXPECT_FALSE(arena::weapons_are_locked(level, level.player(0)));
  wound_player(level, level.player(3), level.player(0));
  scene.step();
  EXPECT_EQ(match_outcome(level).value().winner, "red");
  EXPECT_THAT(mod_errors(scene), IsEmpty());
}

TEST(LuaRounds, ACycleOfAModsOwn) {
  Scene scene(four_spawn_points(), with_mod(R"(
    mod.set("g_gametype", 20)
    mod.game_type { number = 20, name = "own", shown_as = 10,
      start = function() arena.set_round { number = 3, starts_at = 1000 } end,
      respawn = function(player) arena.eliminate(player) return false end,
      rounds = { load_out = true, locked_spawns = true, forced_respawns = true,
        may_enter = function() return not arena.current_round().live end,
        respawn_wait = function() return 100 end,
        drain = function() return arena.current_round().live and 500 or 0 end,
        frame = function()
          local round = arena.current_round()
          round.live = level.now() >= round.starts_at
          arena.set_round(round)
        end } })"));
  Level& level = scene.level;
  level.apply(input::Join{.client = 0});
  EXPECT_TRUE(arena::weapons_are_locked(level, level.player(0)));
  scene.play(2500ms);
  level.apply(input::Join{.client = 1});
  EXPECT_EQ(round_number(level), 3);
  EXPECT_TRUE(arena::is_eliminated(level, level.player(0)));
  EXPECT_TRUE(arena::is_eliminated(level, level.player(1)));
  EXPECT_THAT(mod_errors(scene), IsEmpty());
}

}  // namespace
}  // namespace gentity::test
