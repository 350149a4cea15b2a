// Every weapon and holdable, played here and on the stock server: all entities and players must agree in every frame.
#include "games/arena/stock.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "gentity/random.hpp"

namespace gentity::test {
namespace {

constexpr std::array weapons{"gauntlet", "machinegun", "shotgun", "grenade", "rocket", "lightning", "railgun",
                             "plasma",   "bfg",        "hook",    "nailgun", "prox",   "chaingun"};

std::string json(Vec3 v) { return fmt::format("[{},{},{}]", v.x, v.y, v.z); }

/// An input script, whose lines may be given in any order.
class Script {
 public:
  explicit Script(int seconds, std::string_view cvars = "", int cmd_ms = 50)
      : head_(fmt::format(R"({{"settings":{{"seconds":{},"cmd_ms":{},"cvars":{{{}}}}}}})"
                          "\n",
                          seconds, cmd_ms, cvars)) {}

  void add(std::string_view classname, Vec3 at, std::string_view keys = "") {
    head_ += fmt::format(R"({{"add_entity":{{"classname":"{}","origin":"{} {} {}"{}{}}}}})"
                         "\n",
                         classname, at.x, at.y, at.z, keys.empty() ? "" : ",", keys);
  }
  void line(int t, int client, std::string_view rest) {
    lines_.emplace(t, fmt::format("{{\"t\":{},\"client\":{},{}}}\n", t, client, rest));
  }
  void place(int t, int client, Vec3 at) { line(t, client, "\"place\":" + json(at)); }
  void health(int t, int client, int points) { line(t, client, fmt::format("\"health\":{}", points)); }
  void look(int t, int client, float pitch, float yaw) {
    line(t, client, fmt::format(R"("cmd":{{"pitch":{},"yaw":{}}})", pitch, yaw));
  }
  void press(int t, int client, int buttons, int ms) {
    line(t, client, fmt::format(R"("cmd":{{"buttons":{}}})", buttons));
    line(t + ms, client, R"("cmd":{"buttons":0})");
  }
  void attack(int t, int client, int ms = 50) { press(t, client, 1, ms); }
  void use_holdable(int t, int client) { press(t, client, 4, 50); }
  /// It is ready to fire half a second later.
  void wield(int t, int client, std::string_view weapon) {
    line(t, client, fmt::format(R"("give":{{"{0}":200}},"cmd":{{"weapon":"{0}"}})", weapon));
  }

  [[nodiscard]] std::string text() const {
    std::string all = head_;
    for (const auto& [time, text] : lines_) all += text;
    return all;
  }

 private:
  std::string head_;
  std::multimap<int, std::string> lines_;
};

// A straight stretch of floor on oa_dm1, along the y axis.
constexpr Vec3 near_end{-560, 768, 25};
constexpr Vec3 within_reach{-560, 815, 25};
constexpr Vec3 midway{-560, 900, 25};
constexpr Vec3 far_end{-560, 960, 25};

/// Client 0 stands at the near end and faces client 1.
Script duel(int seconds, std::string_view cvars = "", Vec3 target = midway, int cmd_ms = 50) {
  Script script(seconds, cvars, cmd_ms);
  script.place(300, 0, near_end);
  script.place(300, 1, target);
  script.look(300, 0, 5, 90);
  return script;
}

/// Client 0 empties each weapon in turn into client 1, who is put back before each.
void try_each_weapon(Script& script, int start, int health, int ms_each = 2000) {
  for (const std::string_view weapon : weapons) {
    script.place(start, 0, near_end);
    script.place(start, 1, weapon == "gauntlet" ? within_reach : midway);
    script.health(start, 0, 1000);
    script.health(start, 1, health);
    script.wield(start, 0, weapon);
    script.attack(start + 50, 0, ms_each - 100);
    start += ms_each;
  }
}

void play(const Script& script, const std::string& map = "oa_dm1") { expect_same_as_stock(map, script.text()); }

class StockWeapons : public ::testing::Test {
  void SetUp() override { NEEDS_OPENARENA(); }
};

TEST_F(StockWeapons, EachWoundsAndKills) {
  for (const int health : {5000, 30}) {
    Script script = duel(30);
    try_each_weapon(script, 500, health);
    play(script);
  }
}

TEST_F(StockWeapons, QuadAndDoublerMultiply) {
  Script script = duel(28, R"("g_runes":1,"g_quadfactor":2.5)");
  script.add("item_doubler", near_end);
  script.add("item_quad", near_end, R"("targetname":"gift","count":"100")");
  script.add("target_give", near_end, R"("targetname":"giver","target":"gift")");
  script.add("trigger_always", near_end, R"("target":"gift")");
  try_each_weapon(script, 1000, 9000);
  play(script);
}

TEST_F(StockWeapons, CommandsNeedNotKeepStepWithFrames) {
  Script script = duel(28, R"("pmove_fixed":1,"pmove_msec":11,"g_spawnprotect":500)", midway, 17);
  try_each_weapon(script, 500, 150);
  play(script);
}

TEST_F(StockWeapons, TeamMatesAreSpared) {
  Script script = duel(30, R"("g_gametype":3,"g_teamAutoJoin":1)");
  script.place(300, 2, {-560, 850, 25});
  try_each_weapon(script, 500, 5000);
  play(script);
}

TEST_F(StockWeapons, ARailPiercesFourAndImpresses) {
  Script script = duel(9, "", within_reach);
  for (int client = 2; client <= 5; ++client) script.place(300, client, within_reach + Vec3{0, 35, 0} * (client - 1));
  for (int client = 1; client <= 5; ++client) script.health(300, client, 250);
  script.wield(300, 0, "railgun");
  script.attack(1000, 0, 7000);
  script.look(3000, 0, 0, 270);
  script.look(5000, 0, 8, 90);
  play(script);
}

TEST_F(StockWeapons, ShotsGlanceOffTheInvulnerable) {
  for (const float yaw : {90.0F, 97.0F, 108.0F}) {
    Script script = duel(29);
    script.add("holdable_invulnerability", midway, R"("wait":"1")");
    script.look(300, 0, 8, yaw);
    for (int t = 450; t < 28'000; t += 4000) script.use_holdable(t + 100, 1);
    try_each_weapon(script, 500, 500);
    play(script);
  }
}

TEST_F(StockWeapons, TheHookPullsToWallsAndPlayers) {
  Script script = duel(9);
  script.wield(300, 0, "hook");
  script.attack(1000, 0, 800);
  script.line(1200, 1, R"("cmd":{"right":127})");
  script.line(1600, 1, R"("cmd":{"right":0})");
  script.look(2000, 0, -60, 200);
  script.attack(2500, 0, 1500);
  script.attack(4500, 0, 1500);
  script.wield(5000, 0, "machinegun");
  script.wield(6000, 0, "hook");
  script.attack(7000, 0, 1000);
  script.health(7400, 0, 1);
  script.line(7400, 1, R"("fire":{"missile":"grenade","from":[-560,800,100],"dir":[0,0,-1]})");
  play(script);
}

TEST_F(StockWeapons, MinesArmTripChainAndExpire) {
  Script script = duel(16, R"("g_proxMineTimeout":4000)", far_end);
  script.wield(300, 0, "prox");
  script.look(300, 0, 85, 90);
  script.attack(1000, 0, 1700);
  script.place(2900, 0, far_end + Vec3{0, 40, 0});
  script.place(6000, 1, within_reach);
  script.place(7000, 1, far_end);
  script.place(7000, 0, near_end);
  script.attack(7100, 0);
  script.place(7500, 0, far_end + Vec3{0, 40, 0});
  play(script);
}

TEST_F(StockWeapons, MinesClingAndAddUp) {
  for (const int health : {2000, 100}) {
    Script script = duel(24);
    script.wield(300, 0, "prox");
    script.look(300, 0, 10, 90);
    script.health(300, 1, health);
    script.attack(1000, 0, 1700);
    script.place(12'000, 1, midway);
    script.attack(12'500, 0);
    script.health(14'000, 1, 50);
    script.line(14'000, 0, R"("fire":{"missile":"rocket","from":[-560,850,30],"dir":[0,1,0]})");
    play(script);
  }
}

TEST_F(StockWeapons, AMineJuicesTheInvulnerable) {
  for (const char* god : {"false", "true"}) {
    Script script = duel(8);
    script.add("holdable_invulnerability", midway);
    script.line(300, 1, fmt::format("\"god\":{}", god));
    script.use_holdable(600, 1);
    script.wield(300, 0, "prox");
    script.attack(1000, 0);
    play(script);
  }
}

TEST_F(StockWeapons, TeleporterAndMedkit) {
  Script script = duel(4);
  script.add("holdable_teleporter", near_end);
  script.add("holdable_medkit", midway);
  script.health(500, 1, 20);
  script.use_holdable(1000, 0);
  script.use_holdable(1000, 1);
  play(script);
}

TEST_F(StockWeapons, KamikazesShakeAndKillEvenTeamMates) {
  Script script = duel(6, R"("g_gametype":3,"g_teamAutoJoin":1)");
  script.add("holdable_kamikaze", near_end);
  script.add("holdable_kamikaze", midway);
  script.place(300, 2, far_end);
  script.health(300, 1, 2000);
  script.health(300, 2, 2000);
  script.use_holdable(1000, 0);
  script.use_holdable(1500, 1);
  play(script);
}

TEST_F(StockWeapons, AKamikazeThrowsWhatIsLeftOfItsBomber) {
  Script script = duel(4);
  script.add("holdable_kamikaze", near_end);
  script.place(900, 0, near_end + Vec3{0, 0, 60});
  script.use_holdable(1000, 0);
  play(script);
}

TEST_F(StockWeapons, SplashIsRoundedAlikeAtEveryDistance) {
  Script script = duel(20, R"("g_knockback":0)", far_end + Vec3{0, 60, 0});
  script.health(300, 0, 30'000);
  for (int step = 1; step <= 150; ++step) {
    script.line(400 + 100 * step, 1,
                fmt::format(R"("fire":{{"missile":"grenade","from":[-560,{},2],"dir":[0,0,0]}})", 784 + step));
  }
  play(script);
}

TEST_F(StockWeapons, AKamikazeGoesOffOnABodyUnlessItIsGibbed) {
  for (const bool respawns : {false, true}) {
    for (const bool gibbed : {false, true}) {
      Script script = duel(10);
      script.add("holdable_kamikaze", midway, R"("wait":"-1")");
      script.health(900, 1, 5);
      script.attack(1000, 0);
      if (respawns) script.place(3000, 1, far_end);
      if (gibbed) script.line(4000, 0, R"("fire":{"missile":"rocket","from":[-560,900,80],"dir":[0,0,-1]})");
      play(script);
    }
  }
}

TEST_F(StockWeapons, APortalCarriesOrKills) {
  Script script = duel(9, "", far_end);
  script.add("holdable_portal", near_end);
  script.use_holdable(1000, 0);
  script.place(1200, 0, midway);
  script.use_holdable(1300, 0);
  script.wield(3000, 1, "railgun");
  script.place(3000, 0, near_end + Vec3{60, 0, 0});
  script.place(3000, 1, within_reach + Vec3{0, 20, 0});
  script.look(3000, 1, 10, 270);
  script.attack(3600, 1, 1700);
  script.place(6000, 0, midway);
  play(script);
}

TEST_F(StockWeapons, ShootersFireAtTargetsOrAlongTheirAngles) {
  Script script = duel(8);
  script.health(300, 1, 3000);
  script.add("func_timer", near_end, R"("target":"guns","wait":"0.7","random":"0.2","spawnflags":"1")");
  script.add("target_position", midway, R"("targetname":"aim")");
  script.add("shooter_rocket", {-560, 810, 90}, R"("targetname":"guns","target":"aim","random":"10")");
  script.add("shooter_grenade", {-560, 830, 90}, R"("targetname":"guns","angles":"-20 80 0")");
  script.add("shooter_plasma", {-560, 850, 90}, R"("targetname":"guns","angle":"-2","random":"30")");
  play(script);
}

std::vector<Vec3> spawn_points(const Map& map) {
  std::vector<Vec3> points;
  for (const MapEntity& entity : map.data().entities()) {
    if (value_of(entity, "classname") != "info_player_deathmatch") continue;
    points.push_back(leading_vector(value_of(entity, "origin")) + Vec3{0, 0, 9});
  }
  return points;
}

/// Whole numbers up to `reach` either way.
Vec3 scatter(Random& random, Vec3 reach) {
  return truncated({static_cast<float>(random.spread() * reach.x), static_cast<float>(random.spread() * reach.y),
                    static_cast<float>(random.spread() * reach.z)});
}

TEST_F(StockWeapons, MissilesFromRandomPlaces) {
  for (const std::string name : {"oa_dm1", "oa_dm4", "oa_shine", "aggressor"}) {
    const std::vector<Vec3> points = spawn_points(Map::load(name));
    Random random(7);
    Script script(5);
    script.place(300, 0, points.front());
    script.line(300, 0, R"("god":true)");
    for (int shot = 0; shot < 80; ++shot) {
      const Vec3 from = points[random.pick(points.size())] + Vec3{0, 0, 30} + scatter(random, {60, 60, 30});
      const char* missile = shot % 10 == 0 ? "rocket" : shot % 10 == 1 ? "plasma" : "grenade";
      script.line(400 + shot * 20, 0,
                  fmt::format(R"("fire":{{"missile":"{}","from":{},"dir":{}}})", missile, json(from),
                              json(scatter(random, {100, 100, 100}))));
    }
    play(script, name);
  }
}

/// Every 1.5 seconds the players meet at another spawn point, and fire whatever they are handed toward it.
/// Client 0 stays out: when a tripped mine goes off, a stale pointer in the stock game makes that client intangible for
/// the rest of the frame, and gentity does not copy that.
Script brawl(const Map& map, std::uint32_t seed) {
  constexpr int players = 4;
  constexpr int rounds = 16;
  const std::vector<Vec3> points = spawn_points(map);
  Random random(seed);
  Script script(rounds * 3 / 2 + 2);
  for (int round = 0; round < rounds; ++round) {
    const int start = 300 + round * 1500;
    const Vec3 middle = points[random.pick(points.size())];
    for (int client = 1; client <= players; ++client) {
      const Sweep walk{
          middle, middle + scatter(random, {250, 250, 0}), {{-16, -16, -24}, {16, 16, 32}}, mask::player_solid};
      const Vec3 at = truncated(map.trace(walk).end);
      const Vec3 aim = angles_of(middle + scatter(random, {40, 40, 30}) - at - Vec3{0, 0, 26});
      script.place(start, client, at);
      script.look(start, client, aim.x, aim.y);
      script.health(start, client, 200);
      script.wield(start, client, weapons.at(random.pick(weapons.size())));
      script.attack(start + 100, client, 1300);
    }
  }
  return script;
}

TEST_F(StockWeapons, Brawls) {
  for (const std::string name : {"oa_dm1", "oa_dm2", "oa_dm4", "oa_shine"}) play(brawl(Map::load(name), 1), name);
}

}  // namespace
}  // namespace gentity::test
