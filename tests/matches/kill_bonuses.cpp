// One fight round the bases, under each game type that has bonuses for kills there.
#include <fmt/core.h>

#include "stock_match.hpp"

namespace gentity::test {
namespace {

constexpr std::string_view fight_round_the_bases = R"(
{"t":500,"client":0}
{"t":500,"client":1}
{"t":500,"client":2}
{"t":500,"client":3}
# The first 10 s give everyone assists, so play begins after them. Red's 3 takes the flag in the middle, or blue's.
{"t":10500,"client":3,"place":[512,0,-590]}
{"t":10700,"client":3,"place":[512,1424,-590]}
# Blue's 0 hurts the carrier, and pays for it.
{"t":11000,"client":3,"place":[512,200,-590]}
{"t":11000,"client":0,"place":[512,-200,-590],"health":1}
{"t":11000,"client":1,"place":[700,0,-590]}
{"t":11100,"client":0,"fire":{"missile":"plasma","from":[512,200,-540],"dir":[0,0,-1]}}
{"t":11400,"client":1,"fire":{"missile":"plasma","from":[512,-200,-540],"dir":[0,0,-1]}}
# Blue's 2 dies near the carrier.
{"t":11700,"client":2,"place":[512,-200,-590],"health":1}
{"t":11800,"client":1,"fire":{"missile":"plasma","from":[512,-200,-540],"dir":[0,0,-1]}}
# Blue's 0 takes red's flag, and dies just short of home. Red's 1 returns the flag, and assists twice in the capture.
{"t":14500,"client":0,"place":[512,-1440,-590]}
{"t":14800,"client":0,"place":[512,1280,-590],"health":1}
{"t":15000,"client":1,"fire":{"missile":"plasma","from":[512,1280,-540],"dir":[0,0,-1]}}
{"t":16200,"client":1,"place":[557,1325,-590]}
{"t":16600,"client":3,"place":[512,-1440,-590]}
# Blue's 2 dies at red's base, and red's 3 at blue's.
{"t":17000,"client":2,"place":[512,-1250,-590],"health":1}
{"t":17100,"client":3,"fire":{"missile":"plasma","from":[512,-1250,-540],"dir":[0,0,-1]}}
{"t":18000,"client":3,"place":[512,1250,-590],"health":1}
{"t":18100,"client":0,"fire":{"missile":"plasma","from":[512,1250,-540],"dir":[0,0,-1]}}
)";

MeantDifference challenge_comes_first() {
  return {R"(log order: stock Award: \d 3)", "for some defences the stock game logs the award before the challenge"};
}

void expect_same_bonuses(int game_type, std::vector<std::string> reaches, std::vector<MeantDifference> except = {}) {
  const std::string settings =
      fmt::format(R"({{"settings":{{"cvars":{{"g_gametype":{},"g_teamAutoJoin":1,"g_forcerespawn":1}}}}}})", game_type);
  expect_same_match({.map = "am_thornish",
                     .script = settings + std::string(fight_round_the_bases),
                     .reaches = std::move(reaches),
                     .except = std::move(except),
                     .only_living = true});
}

TEST(StockMatch, BonusesInCaptureTheFlag) {
  NEEDS_OPENARENA();
  expect_same_bonuses(4,
                      {"^11450 log PlayerScore: 1 3", "^11850 log Award: 1 3", "CTF: 1 2 3", "CTF: 1 1 2", "CTF: 3 2 1",
                       "Award: 1 5", "Award: 1 5", "^17150 log Award: 3 3"},
                      {challenge_comes_first()});
}

// Only in the first seconds after a map's load is every kill excellent, and every team mate an assistant.
TEST(StockMatch, NoBonusesAreFreeAfterARestart) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "am_thornish",
                     .script = R"(
{"settings":{"cvars":{"g_gametype":4,"g_teamAutoJoin":1}}}
{"t":500,"client":0}
{"t":500,"client":1}
{"t":500,"client":2}
{"t":10000,"console":"map_restart 0"}
{"t":10600,"client":1,"place":[512,1424,-590]}
{"t":10800,"client":1,"place":[512,0,-590],"health":1}
{"t":10800,"client":0,"place":[512,-1440,-590]}
{"t":11000,"client":1,"command":"kill"}
{"t":11200,"client":0,"place":[512,1424,-590]}
{"t":12900,"client":1,"place":[512,0,-590],"health":1}
{"t":12900,"client":2,"fire":{"missile":"plasma","from":[512,0,-540],"dir":[0,0,-1]}}
)",
                     .reaches = {"ShutdownGame", "CTF: 1 2 0", "CTF: 0 1 0", "CTF: 0 . 1", "Kill: 2 1"}});
}

TEST(StockMatch, BonusesInOneFlag) {
  NEEDS_OPENARENA();
  expect_same_bonuses(5, {"1FCTF: 3 -1 1", "^17150 log Award: 3 3", "^18150 log Award: 0 3"});
}

TEST(StockMatch, BonusesInDoubleDomination) {
  NEEDS_OPENARENA();
  expect_same_bonuses(11, {"DD: 3 1 1", "DD: 0 2 0", "^15050 log Award: 1 3", "^17150 log Award: 3 3"},
                      {challenge_comes_first()});
}

}  // namespace
}  // namespace gentity::test
