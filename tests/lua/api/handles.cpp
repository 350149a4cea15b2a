// Entity handles, and the functions of `level` that return them.
#include "engine/level/level_access.hpp"
#include "lua/mod_scene.hpp"

namespace gentity::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

constexpr Bounds block{{100, -50, 0}, {120, 50, 100}};

TEST(Handle, StaysDeadWhenItsSlotIsTakenAgain) {
  EXPECT_EQ(
      outcome_of("local old = level.spawn('info_notnull') old:free() local new = level.spawn('info_notnull') "
                 "old:free() old:hurt(5) old:use() print(old.number == new.number, old == new, old.alive, new.alive) "
                 "print(select(2, pcall(function() return old.origin end)):match('cannot.*: entity'))"),
      "true false false true|cannot read 'origin': entity");
}

TEST(Handle, ReadsAndSetsWhatPlayersHave) {
  EXPECT_EQ(outcome_of(R"(local p = level.player(0)
    print(p.name, p.team, p.weapon, p.is_player, p.eye.z - p.origin.z, p:ammo("machinegun"), p:ammo("bfg"), level.world().name)
    p.health, p.armor, p.origin, p.angles, p.velocity = 7, 8, vec(1, 2, 30), {0, 90, 0}, vec(0, 0, 5)
    p:give("bfg", 3) p.weapon = "bfg" p:take("machinegun")
    local own = p.parts.client.state
    print(own.health, own.armor, own.origin, own.view_angles, own.velocity, own.weapon, own.ammo[10], p:ammo("machinegun")))"),
            "p0 free machinegun true 26.0 100 nil nil|7 8 (1 2 30) (0 90 0) (0 0 5) 9 3 nil");
  EXPECT_EQ(outcome_of(
                "local p = level.player(0) p:give('sten', 40) print(p.team, p:ammo('sten'), p:ammo('knife'), mod.game)",
                "", {}, GameKind::et),
            "allies 40 -1 et");
}

TEST(Handle, ReachesEveryPartButSetsOnlyWhatIsSafe) {
  const MapText map =
      MapText().add("func_door", {{"targetname", "d"}, {"wait", "3"}}, block).add("item_quad", {{"origin", "0 0 50"}});
  const auto with_door = [&](const std::string& code) {
    return outcome_of("local d = level.named('D')[1] " + code, "", map);
  };
  EXPECT_EQ(with_door("print(d.wait, d.parts.mover.wait, d.parts.missile, d.light, #d.parts.net.recent_events.events) "
                      "d.parts.mover.wait = 10 print(d.parts.mover.wait) "
                      "for name in pairs(d.parts.mover.sounds) do print(name) end"),
            "3 3000 nil nil 4|10|arrived|going|going_loop|opened|returning|returning_loop");
  EXPECT_EQ(outcome_of("", R"(mod.extend("func_door", { spawn = function(d, original)
    print((pcall(function() d.light = 'bright' end)), d.light) d.light = 50 original() print(d.parts.net.constant_light >> 24)
  end }))",
                       map),
            "false nil|12");
  EXPECT_THAT(with_door("print(d.sped)"), HasSubstr("no func_door field 'sped'; did you mean speed"));
  EXPECT_THAT(with_door("print(d.parts.mover.stat)"), HasSubstr("did you mean"));
  EXPECT_THAT(with_door("d.parts.mover.damage = -1"), HasSubstr("from 0 to"));
  EXPECT_THAT(with_door("d.origin = vec()"), HasSubstr("cannot be moved"));
  EXPECT_THAT(with_door("d.think(100)"), HasSubstr("with a colon"));
  EXPECT_THAT(with_door("level.find('item_quad')[1].model = 'a.md3'"), HasSubstr("a mod's own classes"));
  for (const char* field : {"net.type", "net.model_index", "net.event.event", "net.pos.type", "net.weapon",
                            "mover.duration", "shared.brush_model"}) {
    EXPECT_THAT(with_door(std::string("d.parts.") + field + " = 99"), HasSubstr("read-only")) << field;
  }
}

TEST(LevelFunctions, SearchAndTrace) {
  const MapText map = MapText().block(block).add("info_notnull", {{"targetname", "a"}});
  EXPECT_EQ(outcome_of(R"(local p = level.player(0)
    local wall, body = level.trace(p.eye, p.eye + vec(500, 0, 0)), level.trace(vec(-99, 0, 30), vec(0, 0, 30), { hits = "shot" })
    print(wall.point.x, wall.normal, wall.entity == level.world(), wall.sky, body.entity, level.trace(p.eye, p.center))
    print(level.contents({110, 0, 50}), level.contents(p.eye), #level.named("A"), #level.named(nil), #level.find("player"), #level.players())
    print(level.near(vec(50, 0, 24), 40)[1], #level.near(vec(50, 50, 24), 40), level.now(), level.map(), level.setting("G_Speed")))",
                       "", map),
            "99.875 (-1 0 0) true false player 0 nil|solid air 1 0 1 1|player 0 0 1000 test 320");
  EXPECT_THAT(outcome_of("level.spawn('thing', { sise = 1 })", "mod.class('thing', { keys = { size = 0 } })"),
              HasSubstr("did you mean size?"));
  EXPECT_THAT(outcome_of("level.spawn('player')"), HasSubstr("only the game"));
}

TEST(LevelFunctions, KeepTextAndFilesWithinWhatAClientTakes) {
  Scene scene(MapText(), with_mod(R"(mod.on("frame", function() level.announce('a"; quit\r', "console") end))"));
  scene.step();
  EXPECT_THAT(sent(scene.level), Contains("print \"a'; quit\n\""));
  EXPECT_THAT(outcome_of("for i = 1, 300 do level.sound(i .. '.wav') end"), HasSubstr("no room for another sound"));
  EXPECT_THAT(outcome_of("level.sound('*nothing.wav')"), HasSubstr("the path of one of the game's files"));
  EXPECT_THAT(outcome_of("level.effect('explosion', vec(), { weapon = 'gauntlet' })"),
              HasSubstr("no weapon with a missile"));
  EXPECT_THAT(outcome_of("level.player(0):hurt(1, { means = 'landmine' })"), HasSubstr("no means of death"));
}

}  // namespace
}  // namespace gentity::test
