// Seeded random matches of four players, from `peer brawl`.
#include <fmt/core.h>

#include "quirks.hpp"
#include "stock_match.hpp"

namespace gentity::test {
namespace {

struct Brawl {
  std::string name;
  std::string map;
  int seed = 0;
  std::vector<std::string> cvars;
  std::vector<std::string> reaches;
  std::vector<MeantDifference> except;
};

void PrintTo(const Brawl& brawl, std::ostream* out) { *out << brawl.name; }

MeantDifference accuracy_is_counted_otherwise() {
  return {
      R"(command (scores .*\(accuracy\)$|accs))",
      "we count a shotgun or lightning hit that kills, and show at most 100% though a script's missiles are not shots"};
}

MeantDifference given_weapon_is_loaded() {
  return {"configstring 27", "we have clients load a weapon that a script gave, once it is dropped"};
}

MeantDifference obelisk_has_a_class() {
  return {R"(entity \d+ noclass classname)", "an obelisk's body has no class name in the stock game"};
}

std::vector<Brawl> brawls() {
  return {
      {"TeamDeathmatch", "oa_shine", 101, {"g_gametype=3", "g_friendlyFire=1", "fraglimit=4"}, {"TeamScore"}, {}},
      {"CaptureTheFlag",
       "oa_bases3p3ta",
       102,
       {"g_gametype=4", "g_runes=1"},
       {"CTF: . . 0", "Award: . 3"},
       {accuracy_is_counted_otherwise()}},
      {"OneFlag", "oa_reptctf11", 103, {"g_gametype=5"}, {"1FCTF: . . 0"}, {}},
      {"Overload",
       "oa_bases3plus3",
       104,
       {"g_gametype=6", "g_obeliskHealth=200", "g_obeliskRespawnDelay=3"},
       {"OBELISK: . . 1"},
       {obelisk_has_a_class(),
        given_weapon_is_loaded(),
        {"command oh .*oh 100 100", "we send the health as a player enters, and so need not after a second", 0s, 1s}}},
      {"Harvester",
       "am_lavactf",
       105,
       {"g_gametype=7", "g_cubeTimeout=5"},
       {"HARVESTER"},
       {obelisk_has_a_class(),
        accuracy_is_counted_otherwise(),
        {"log HARVESTER: .*skull. ,, ours .*skull.$", "the stock line has a stray comma"},
        {R"(entity \d+ tempEntity generic1)",
         "the stock game copies the count of skulls into a player's extra event"}}},
      {"Domination", "aggressor", 116, {"g_gametype=12"}, {"DOM: . . 0"}, {}},
      {"Instagib",
       "wrackdm17",
       112,
       {"g_instantgib=2", "g_awardpushing=1", "g_spawnprotect=500", "pmove_float=1"},
       {"Kill"},
       {accuracy_is_counted_otherwise(),
        {R"(player \d persistant.6: .*ours 1022)", "an attacker that a client is not sent has no number there"}}},
      {"RocketsInWaves",
       "suspended",
       113,
       {"g_rockets=1", "g_respawntime=3", "g_damageModifier=1.5", "g_awardpushing=1"},
       {"Kill"},
       {accuracy_is_counted_otherwise()}},
  };
}

class RandomMatch : public testing::TestWithParam<Brawl> {};

TEST_P(RandomMatch, EqualsTheStockServers) {
  NEEDS_OPENARENA();
  const Brawl& brawl = GetParam();
  std::vector<std::string> call{
      "brawl", brawl.map, "--steady", "--seconds", "20", "--seed", std::to_string(brawl.seed)};
  for (const std::string& cvar : brawl.cvars) call.insert(call.end(), {"--cvar", cvar});
  expect_same_match({.map = brawl.map,
                     .script = run_peer(call),
                     .reaches = brawl.reaches,
                     .except = brawl.except,
                     .only_living = true});
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomMatch, testing::ValuesIn(brawls()));

}  // namespace
}  // namespace gentity::test
