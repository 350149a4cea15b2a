// Each setting that changes load-outs, damage, health or respawning.
#include "script_lines.hpp"
#include "stock_match.hpp"

namespace gentity::test {
namespace {

// Places on oa_dm1.
constexpr Vec3 shooters_spot{-560, 768, 25};
constexpr Vec3 targets_spot{-440, 768, 25};
constexpr Vec3 within_reach{-520, 768, 25};

/// Client 0 faces client 1.
std::string face_off(int seconds, std::string_view cvars, std::string_view weapon) {
  return match_settings(seconds, cvars) +
         place_at(500, 0, shooters_spot, fmt::format(R"("angles":[0,0,0],"cmd":{{"weapon":"{}"}})", weapon)) +
         place_at(500, 1, targets_spot);
}

TEST(StockMatch, Instagib) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_dm1",
                     .script = face_off(7, R"("g_instantgib":2)", "railgun") + script_line(900, 1, R"("health":700)") +
                               tap(1000, 0, 1) + script_line(2600, 0, R"("cmd":{"weapon":"gauntlet"})") +
                               place_at(3500, 1, within_reach, R"("health":600)") + tap(3500, 0, 1),
                     .reaches = {"Kill: 0 1 10"}});
}

TEST(StockMatch, InstagibInCaptureTheFlag) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_ctf4ish",
                     .script = match_settings(4, R"("g_instantgib":1,"g_gametype":4,"g_teamAutoJoin":1)") +
                               script_line(500, 0) + script_line(500, 1) + place_at(1000, 0, {-1792, -2, 1560}) +
                               kill_at(1500, 1, 0, {-1700, -2, 1560}),
                     .reaches = {"CTF: 0 1 0", "CTF: 1 2 3"}});
}

TEST(StockMatch, RocketsOnly) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_dm1",
                     .script = face_off(6, R"("g_rockets":1)", "rocket") + script_line(900, 1, R"("health":50)") +
                               tap(1000, 0, 1) + tap(4000, 1, 1),
                     .reaches = {"Kill: 0 1 6"}});
}

TEST(StockMatch, EliminationLoadOutInFreeForAll) {
  NEEDS_OPENARENA();
  constexpr std::string_view cvars =
      R"("g_elimination":1,"elimination_bfg":7,"elimination_shotgun":0,)"
      R"("elimination_startHealth":120,"elimination_startArmor":30,"elimination_grapple":1)";
  expect_same_match({.map = "oa_dm1",
                     .script = face_off(7, cvars, "rocket") + script_line(1100, 1, R"("health":50)") + tap(1200, 0, 1) +
                               launch_at(2000, 0, shooters_spot - Vec3{60, 0, 0}, "grenade") +
                               place_at(3000, 0, shooters_spot, R"("velocity":[0,0,-900])") +
                               "{\"t\":3500,\"set\":{\"elimination_selfdamage\":1}}\n" +
                               place_at(4000, 0, shooters_spot, R"("velocity":[0,0,-900])") + tap(4500, 1, 1),
                     .reaches = {"Kill: 0 1 6"},
                     .except = {{"configstring 27", "clients load the hook too, if the load-out has it"}}});
}

TEST(StockMatch, VampireAndRegeneration) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_dm1",
                     .script = face_off(9, R"("g_vampire":0.75,"g_vampire_max_health":190,"g_regen":7)", "railgun") +
                               script_line(500, 0, R"("give":{"railgun":10},"health":40)") +
                               script_line(1400, 1, R"("armor":50)") + tap(1500, 0, 1) +
                               place_at(3400, 1, targets_spot) + tap(3500, 0, 1) + place_at(5400, 1, targets_spot) +
                               tap(5500, 0, 1) + place_at(7400, 1, targets_spot) + tap(7500, 0, 1),
                     .reaches = {"Kill: 0 1 10"}});
}

TEST(StockMatch, CatchUpAndDamageModifier) {
  NEEDS_OPENARENA();
  std::string script = face_off(8, R"("g_catchup":9,"g_damageModifier":1.7,"g_spreeDiv":50)", "machinegun");
  for (int time = 1000; time < 7000; time += 500) {
    script += place_at(time, 1, targets_spot, R"("health":100)") + launch_at(time, 0, targets_spot) +
              kill_at(time + 200, 0, 1, targets_spot);
  }
  expect_same_match({.map = "oa_dm1", .script = script, .reaches = {"PlayerScore: 0 12"}});
}

TEST(StockMatch, RespawnWavesAndNoSelfDamage) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_dm1",
                     .script = face_off(10, R"("g_respawntime":4,"dmflags":1024)", "rocket") +
                               script_line(500, 0, R"("give":{"rocket":10},"cmd":{"pitch":80})") +
                               kill_at(1000, 0, 1, targets_spot) + script_line(1200, 1, R"("cmd":{"buttons":1})") +
                               script_line(4200, 1, R"("cmd":{"buttons":0})") + kill_at(5000, 0, 1, targets_spot) +
                               script_line(5200, 1, R"("cmd":{"buttons":1})") + tap(5500, 0, 1),
                     .reaches = {"respawn 4000", "respawn 8000"}});
}

TEST(StockMatch, SynchronousClients) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_dm1",
                     .script = face_off(3, R"("g_synchronousClients":1)", "machinegun") +
                               script_line(600, 1, R"("health":30,"cmd":{"up":127})") +
                               script_line(1500, 0, R"("cmd":{"buttons":1,"forward":30})"),
                     .reaches = {"Kill: 0 1 3"},
                     .except = {}});
}

}  // namespace
}  // namespace gentity::test
