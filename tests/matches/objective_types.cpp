// One flag, overload, harvester, double domination and domination, each through scoring to the end of the match.
//
// With `g_teamAutoJoin` the clients join blue, red, blue and so on. On oasago2 the red base is at (-1664 -1216), the
// blue at (1536 1216), and the neutral one at (-64 0).
#include "quirks.hpp"
#include "stock_match.hpp"

namespace gentity::test {
namespace {

MeantDifference named_obelisk_body() {
  return {R"(entity \d+ noclass classname: stock "noclass", ours "obelisk_body")",
          "every entity of ours has a class, which clients are not told"};
}

// The carrier falls just short, and the flag returns by its timer. It then returns by a suicide, is dropped at a
// personal teleporter and taken up by the enemy. Each team captures, and a kill at a base and an assist earn their
// bonuses.
TEST(StockMatch, OneFlag) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oasago2",
       .script = R"(
{"settings":{"seconds":50,"cvars":{"g_gametype":5,"g_teamAutoJoin":1,"capturelimit":2}}}
{"add_entity":{"classname":"holdable_teleporter","origin":"-1264 -1216 48"}}
{"t":500,"client":0}
{"t":500,"client":1}
{"t":500,"client":2}
{"t":800,"client":2,"place":[-1664,-1216,48]}
{"t":900,"client":2,"place":[-1264,-1216,48]}
{"t":1000,"client":0,"place":[-64,0,96]}
{"t":1500,"client":0,"place":[1536,1216,48]}
{"t":2000,"client":0,"place":[-1514,-1216,48],"health":1}
{"t":2100,"client":1,"fire":{"missile":"rocket","from":[-1514,-1216,138],"dir":[0,0,-1]}}
{"t":33000,"client":0,"place":[-64,0,96]}
{"t":34000,"client":0,"command":"kill"}
{"t":35000,"client":2,"place":[-64,0,96]}
{"t":35500,"client":2,"place":[-1264,-1216,48],"cmd":{"buttons":4}}
{"t":35700,"client":2,"cmd":{"buttons":0}}
{"t":37000,"client":1,"place":[-1166,-1216,25]}
{"t":38000,"client":1,"place":[1536,1216,48]}
{"t":39000,"client":1,"place":[-64,0,96]}
{"t":39500,"client":1,"place":[1236,1216,48],"health":1}
{"t":39600,"client":2,"fire":{"missile":"rocket","from":[1236,1216,138],"dir":[0,0,-1]}}
{"t":41000,"client":0,"place":[1300,1280,25]}
{"t":42000,"client":1,"place":[1336,1216,48],"health":1}
{"t":42100,"client":2,"fire":{"missile":"rocket","from":[1336,1216,138],"dir":[0,0,-1]}}
{"t":43000,"client":0,"place":[-1664,-1216,48]}
{"t":45000,"client":0,"place":[-64,0,96]}
{"t":46000,"client":0,"place":[-1664,-1216,48]}
)",
       .reaches = {"1FCTF: 0 2 0", "1fCTF: 1 2 3", "configstring 23 4", "configstring 23 0", "1FCTF: -1 -1 2",
                   "1FCTF: 2 2 0", "configstring 23 4", "1FCTF: 1 1 0", "1FCTF: 1 -1 1", "1fCTF: 2 1 3", "DEFENCE",
                   "1FCTF: 0 -1 1", "ASSIST", "Exit: Capturelimit", "red:1  blue:2"}});
}

// The red obelisk is hurt, heals, ignores its own team, sounds the alarm, falls, stands again and falls once more.
TEST(StockMatch, Overload) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oasago2",
       .script = R"(
{"settings":{"seconds":32,"cvars":{"g_gametype":6,"g_teamAutoJoin":1,"capturelimit":2,"g_obeliskHealth":300,"g_obeliskRegenAmount":40,"g_obeliskRespawnDelay":4}}}
{"add_entity":{"classname":"team_blueobelisk","origin":"1136 1216 100","spawnflags":"1"}}
{"t":500,"client":0}
{"t":500,"client":1}
{"t":500,"client":2}
{"t":1200,"client":0,"fire":{"missile":"rocket","from":[-1664,-1216,150],"dir":[0,0,-1]}}
{"t":5000,"client":2,"place":[-1464,-1216,25],"angles":[0,180,0],"cmd":{"yaw":180,"buttons":1}}
{"t":6500,"client":2,"cmd":{"buttons":0,"forward":127}}
{"t":7500,"client":2,"place":[-1364,-1216,25],"cmd":{"forward":0}}
{"t":20500,"client":3}
{"t":21000,"client":1,"fire":{"missile":"rocket","from":[-1664,-1216,150],"dir":[0,0,-1]}}
{"t":21500,"client":0,"fire":{"missile":"rocket","from":[-1664,-1216,150],"dir":[0,0,-1]}}
{"t":21600,"client":0,"fire":{"missile":"rocket","from":[-1664,-1216,150],"dir":[0,0,-1]}}
{"t":21700,"client":0,"fire":{"missile":"rocket","from":[-1604,-1216,138],"dir":[0,0,-1]}}
{"t":22100,"client":0,"fire":{"missile":"rocket","from":[-1664,-1216,150],"dir":[0,0,-1]}}
{"t":23000,"client":2,"health":1}
{"t":23000,"client":1,"fire":{"missile":"rocket","from":[-1364,-1216,138],"dir":[0,0,-1]}}
{"t":24000,"client":0,"fire":{"missile":"rocket","from":[-1664,-1216,150],"dir":[0,0,-1]}}
{"t":27500,"client":0,"fire":{"missile":"rocket","from":[-1664,-1216,150],"dir":[0,0,-1]}}
{"t":27600,"client":0,"fire":{"missile":"rocket","from":[-1664,-1216,150],"dir":[0,0,-1]}}
{"t":27700,"client":0,"fire":{"missile":"rocket","from":[-1664,-1216,150],"dir":[0,0,-1]}}
)",
       .reaches = {"OBELISK: 0 2 1 10", "oh 66 100", "OBELISK: 2 2 1 1:", "oh 100 100", "OBELISK: 0 2 1 6",
                   "OBELISK: 0 2 3 0", "DEFENCE", "oh 100 100", "Exit: Capturelimit", "red:0  blue:2"},
       .except = {
           named_obelisk_body(),
           {"log order: stock OBELISK: 0 2 3 0.*, ours Challenge", "we keep an award's two lines together"},
           {"log (score: stock score: 61 .*, ours score: 66|order: stock Exit: .*, ours PlayerScore)",
            "the stock game logs the final scores before it counts the blow that ends the match", 27750ms, 27750ms},
           {R"(command oh to \d: stock nothing, ours oh 100 100)",
            "the stock game tells a newcomer nothing, so their client shows 0% until the next change", 500ms, 550ms},
           {R"(command oh to 3: stock nothing, ours oh 100 100)", "the same, later in the match", 20500ms, 20550ms},
           {R"(command oh to \d: stock oh 100 100, ours nothing)", "our clients have had this since they entered",
            1000ms, 1000ms}}});
}

// Skulls come from kills, a suicide and a change of team. They are collected, destroyed, lost, dropped at a personal
// teleporter, delivered, and left to expire. The first shots leave the stock game free slots, which it needs for a
// skull.
TEST(StockMatch, Harvester) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oasago2",
                     .script = R"(
{"settings":{"seconds":28,"cvars":{"g_gametype":7,"g_teamAutoJoin":1,"capturelimit":3,"g_cubeTimeout":6}}}
{"add_entity":{"classname":"holdable_teleporter","origin":"-1264 -1216 48"}}
{"t":500,"client":0}
{"t":500,"client":1}
{"t":500,"client":2}
{"t":500,"client":3}
{"t":550,"client":0,"fire":{"missile":"plasma","from":[-264,0,186],"dir":[0,0,-1]}}
{"t":550,"client":0,"fire":{"missile":"plasma","from":[-264,0,186],"dir":[0,0,-1]}}
{"t":550,"client":0,"fire":{"missile":"plasma","from":[-264,0,186],"dir":[0,0,-1]}}
{"t":550,"client":0,"fire":{"missile":"plasma","from":[-264,0,186],"dir":[0,0,-1]}}
{"t":550,"client":0,"fire":{"missile":"plasma","from":[-264,0,186],"dir":[0,0,-1]}}
{"t":550,"client":0,"fire":{"missile":"plasma","from":[-264,0,186],"dir":[0,0,-1]}}
{"t":700,"client":1,"place":[-64,0,96],"cmd":{"weapon":"rocket"}}
{"t":1000,"client":1,"place":[86,0,96],"health":1}
{"t":1750,"client":0,"fire":{"missile":"rocket","from":[86,0,186],"dir":[0,0,-1]}}
{"t":3600,"client":3,"command":"kill"}
{"t":5000,"client":0,"place":[26,0,96]}
{"t":5500,"client":0,"place":[1536,1216,48]}
{"t":6000,"client":0,"place":[-1514,-1216,48],"health":1}
{"t":7150,"client":1,"fire":{"missile":"rocket","from":[-1514,-1216,138],"dir":[0,0,-1]}}
{"t":9000,"client":2,"place":[26,0,96]}
{"t":9500,"client":2,"place":[-1264,-1216,48]}
{"t":10000,"client":1,"place":[-1064,-1216,48]}
{"t":10800,"client":1,"command":"kill"}
{"t":12000,"client":2,"place":[26,0,96]}
{"t":12500,"client":2,"place":[-1264,-1216,48],"cmd":{"buttons":4}}
{"t":12700,"client":2,"cmd":{"buttons":0}}
{"t":14000,"client":2,"place":[-1166,-1216,25]}
{"t":14500,"client":2,"place":[-1664,-1216,48]}
{"t":15000,"client":2,"command":"team spectator"}
{"t":21000,"client":3,"place":[-1064,-1216,48]}
{"t":21000,"client":1,"place":[-964,-1216,48]}
{"t":21600,"client":3,"command":"kill"}
{"t":21600,"client":1,"command":"kill"}
{"t":23000,"client":0,"place":[26,0,96]}
{"t":24000,"client":0,"place":[-1664,-1216,48]}
)",
                     .reaches = {"DEFENCE", "HARVESTER: 0 2 3 -1 1", "HARVESTER: 0 2 3 -1 1", "HARVESTER: 1 2 1 0 2",
                                 "HARVESTER: 2 2 2", "HARVESTER: 2 2 3", "HARVESTER: 2 2 3", "HARVESTER: 2 2 0 -1 1",
                                 "HARVESTER: 0 2 0 -1 2", "Exit: Capturelimit", "red:0  blue:3"},
                     .except = {quirk::new_leader_shown(),
                                named_obelisk_body(),
                                {"log HARVESTER: stock .* destroyed a skull. ,, ours",
                                 "the stock game puts a comma after this line's end"}}});
}

TEST(StockMatch, HarvesterHasNoFreeSkullsAndLosesNone) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oasago2",
       .script = R"(
{"settings":{"seconds":1,"cvars":{"g_gametype":7,"g_teamAutoJoin":1}}}
{"add_entity":{"classname":"team_CTF_redflag","origin":"-1264 -1216 48"}}
{"t":500,"client":0}
{"t":500,"client":1}
{"t":600,"client":1,"command":"kill"}
{"t":900,"client":0,"place":[-1264,-1216,48]}
)",
       .reaches = {"Kill: 1 1", "Item: 0 team_CTF_redflag"},
       .except = {
           named_obelisk_body(),
           {R"(entity 30[01]\b)", "the stock game makes no skull until a slot has been freed"},
           {R"(log (Item|HARVESTER): stock .*, ours nothing|player 0 generic1: stock 1|entity 0 player generic1: stock 1|entity \d+: stock nothing, ours a team_CTF_redflag)",
            "the stock game takes a flag for a skull", 950ms}}});
}

// Blue's first hold is broken early. Its second is defended and scores. Red's hold is broken late, and blue scores
// again.
TEST(StockMatch, DoubleDomination) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oasago2",
       .script = R"(
{"settings":{"seconds":49,"cvars":{"g_gametype":11,"g_teamAutoJoin":1,"capturelimit":2,"g_runes":1}}}
{"add_entity":{"classname":"item_guard","origin":"-1464 -1216 48"}}
{"add_entity":{"classname":"info_player_dd_red","origin":"-1064 -1216 48","angle":"90"}}
{"t":500,"client":0}
{"t":500,"client":1}
{"t":500,"client":2}
{"t":1000,"client":0,"place":[-1664,-1216,48]}
{"t":2000,"client":0,"place":[1536,1216,48]}
{"t":3000,"client":1,"place":[-1664,-1216,48]}
{"t":3500,"client":1,"place":[-1464,-1216,48]}
{"t":4000,"client":2,"place":[-1664,-1216,48]}
{"t":4500,"client":2,"place":[-64,0,96]}
{"t":5000,"client":1,"health":1}
{"t":5100,"client":0,"fire":{"missile":"rocket","from":[-1464,-1216,138],"dir":[0,0,-1]}}
{"t":11500,"client":1,"place":[-1464,-1216,48],"health":1}
{"t":11600,"client":0,"fire":{"missile":"rocket","from":[-1464,-1216,138],"dir":[0,0,-1]}}
{"t":14200,"client":0,"place":[1336,1216,48]}
{"t":25000,"client":0,"place":[1536,1216,48]}
{"t":25500,"client":0,"place":[1336,1216,48]}
{"t":26000,"client":1,"place":[-1664,-1216,48]}
{"t":27000,"client":1,"place":[1536,1216,48]}
{"t":27500,"client":1,"place":[-1464,-1216,48]}
{"t":35000,"client":0,"place":[-1664,-1216,48]}
{"t":36000,"client":0,"place":[1536,1216,48]}
{"t":36500,"client":0,"place":[1336,1216,48]}
)",
       .reaches = {"DD: 0 2 0", "DD: 0 2 1", "ddtaken 2000", "DD: 1 1 0", "DD: 2 2 0", "DEFENCE", "DEFENCE",
                   "DD: -1 2 2", "configstring 23 33", "configstring 23 00", "ddtaken 27000", "DD: 0 2 0", "DD: -1 2 2",
                   "Exit: Capturelimit", "red:0  blue:2"},
       .except = {{"log Item: stock Item: 0 team_CTF_blueflag, ours nothing",
                   "the stock game logs a pickup for each command of a player who stands on a point that is away", 14s,
                   14200ms},
                  {"log order: stock Award: 0 3.*, ours Challenge",
                   "a defence has its two lines in the other types' order"}}});
}

// In the types with rounds, lava kills at once while the clients count down.
TEST(StockMatch, LavaIsNoWorseWhileDoubleDominationsPointsAreAway) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "am_lavactf",
                     .script = R"(
{"settings":{"seconds":14,"cvars":{"g_gametype":11,"g_teamAutoJoin":1}}}
{"t":500,"client":0,"place":[800,800,30]}
{"t":1000,"client":0,"place":[-800,-800,30]}
{"t":1500,"client":0,"place":[0,0,100]}
{"t":12000,"client":0,"place":[877,580,-290],"health":120}
)",
                     .reaches = {"DD: -1 2 2", R"(^(12[5-9]|13\d)\d\d log Kill: 1022 0 16)"}});
}

// The second point has a long name, and hangs in the air. The map's flag counts as a base.
TEST(StockMatch, Domination) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oasago2",
                     .script = R"(
{"settings":{"seconds":14,"cvars":{"g_gametype":12,"g_teamAutoJoin":1,"capturelimit":8}}}
{"add_entity":{"classname":"domination_point","origin":"-1364 -1216 48"}}
{"add_entity":{"classname":"domination_point","origin":"-64 0 150","spawnflags":"1","angle":"90","message":"A name that is too long to show"}}
{"add_entity":{"classname":"team_CTF_blueflag","origin":"-1664 -1216 48"}}
{"t":500,"client":0}
{"t":500,"client":1}
{"t":1000,"client":0,"place":[-1364,-1216,48]}
{"t":3000,"client":1,"place":[-64,0,96]}
{"t":3500,"client":1,"place":[-1664,-1216,48],"health":1}
{"t":3600,"client":0,"fire":{"missile":"rocket","from":[-1664,-1216,138],"dir":[0,0,-1]}}
{"t":4500,"client":2}
{"t":5000,"client":0,"place":[-64,0,96]}
{"t":7000,"client":1,"command":"team spectator"}
)",
                     .reaches = {"dompointnames 2", "DOM: -1 0 1 3", "DOM: 0 0 0 2", "DOM: 1 1 0 1", "DEFENCE",
                                 "DOM: 0 1 0 2", "Exit: Capturelimit", "red:1  blue:8"},
                     .except = {quirk::new_leader_shown()}});
}

// With more than three points a tick is twice as long, and a sixth name is sent unpadded.
TEST(StockMatch, DominationWithSixPoints) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "islanddm",
       .script = R"(
{"settings":{"seconds":9,"cvars":{"g_gametype":12,"g_teamAutoJoin":1}}}
{"t":2500,"client":0}
)",
       .reaches = {"dompointnames 6", "^2550 log DOM: -1 5 1 3", "^4000 log DOM: -1 5", "^8000 log DOM: -1 5"}});
}

// Mines do not last near their team's flag, and a kill there is a defence, even where nobody can take the flag.
TEST(StockMatch, AFlagIsABaseInTeamDeathmatch) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oasago2",
                     .script = R"(
{"settings":{"seconds":8,"cvars":{"g_gametype":3,"g_teamAutoJoin":1}}}
{"add_entity":{"classname":"team_CTF_redflag","origin":"-1664 -1216 48"}}
{"t":500,"client":0,"place":[-1664,-1216,48],"health":1}
{"t":500,"client":1,"place":[-1464,-1266,48],"give":{"prox":5},"cmd":{"weapon":"prox","pitch":80}}
{"t":1500,"client":1,"fire":{"missile":"plasma","from":[-1664,-1216,138],"dir":[0,0,-1]}}
{"t":2000,"client":1,"cmd":{"buttons":1}}
{"t":2100,"client":1,"cmd":{"buttons":0}}
{"t":2500,"client":1,"place":[236,0,96]}
)",
                     .reaches = {"Kill: 1 0", "DEFENCE", "wstbtick"}});
}

}  // namespace
}  // namespace gentity::test
