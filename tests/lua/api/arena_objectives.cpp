// A Lua game type with obelisks, skulls and points.
#include "gentity/arena.hpp"
#include "lua/mod_scene.hpp"

namespace gentity::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;

TEST(ArenaObjectives, AVariantOfOverloadKeepsItsBaseAndAddsHooks) {
  const std::string mod = R"(
    mod.set("g_gametype", 30)
    mod.game_type {
      number = 30, name = "guarded", base = "overload", needs = { "team_redobelisk", "item_quad" },
      team_items = {
        protects = function(_, attacker) if arena.carried_skulls(attacker) == 0 then return true end end,
        after_death = function(victim) print(arena.place_item("item_redcube", victim.origin).classname) end,
      },
    }
    mod.command("arm", function(player) arena.set_carried_skulls(player, 1) end))";
  Scene scene(MapText().add("team_redobelisk", {{"origin", "500 0 0"}}), with_mod(mod));
  EXPECT_THAT(scene.warnings("game-type-entities"), ElementsAre(HasSubstr("has no item_quad in guarded")));
  const Entity player = scene.place(0, {}, Team::blue);
  const Entity body = scene.first("obelisk_body");
  scene.level.damage(body, {.amount = 100, .attacker = player});
  EXPECT_EQ(scene.level.health(body), 2500);
  scene.level.apply(input::ClientCommand{0, "arm"});
  scene.level.damage(body, {.amount = 100, .attacker = player});
  EXPECT_EQ(scene.level.health(body), 2400);
  slay(scene.level, player);
  EXPECT_THAT(printed(scene), ElementsAre("item_redcube"));
  EXPECT_THAT(mod_errors(scene), IsEmpty());
}

TEST(ArenaObjectives, DisplaysReachOnePlayerOrAll) {
  Scene scene(MapText(), with_mod(R"(mod.command("show", function(player)
    arena.show_obelisk_health(40, 100)
    arena.show_hold_start(1500, player)
    arena.show_point_names { "Hill" }
    arena.show_point_owners({ "free", "blue" }, player)
  end))"));
  scene.place(0, {});
  scene.level.apply(input::ClientCommand{0, "show"});
  scene.step();
  EXPECT_THAT(sent(scene.level), IsSupersetOf(Lines{"oh 40 100", "ddtaken 1500", "domStatus 2 3 2",
                                                    "dompointnames 1 \"Hill" + std::string(96, ' ') + '"'}));
}

TEST(ArenaObjectives, RefuseWhatClientsCannotShow) {
  for (const auto& [code, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"arena.show_base(p, 'red')", "cannot be a base"},
           {"arena.show_obelisk(p, p, 'hurt', 1)", "not shown as a base"},
           {"arena.show_obelisk_health(101, 0)", "from 0 to 100"},
           {"arena.show_point_names { 'a', 'b', 'c', 'd', 'e', 'f', 'g' }", "at most 6 points"},
           {"arena.set_carried_skulls(p, 256)", "from 0 to 255"},
           {"arena.pick_spawn_point(p, 'info_player_dd_rde')", "info_player_dd_red"}}) {
    EXPECT_THAT(outcome_of(std::string("local p = level.player(0) ") + code), HasSubstr(message));
  }
}

}  // namespace
}  // namespace gentity::test
