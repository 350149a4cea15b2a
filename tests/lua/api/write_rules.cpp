// Whatever a mod writes takes effect, or is an error that says why not.
#include "engine/level/write_rules.hpp"

#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/core/keys.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "games/arena/match.hpp"
#include "gentity/missile.hpp"
#include "lua/api/subjects.hpp"
#include "lua/mod_scene.hpp"

namespace gentity::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Bounds plate{{100, -50, 0}, {120, 50, 100}};

void run(Scene& scene, const std::string& command) { scene.level.apply(input::ConsoleCommand{command}); }

constexpr const char* writer = R"(
  mod.class("thing", { think = function() end })
  local IS_ET = mod.game == "et"
  local SUBJECTS = {
    player = function() return level.player(0) end,
    missile = function()
      level.player(0):shoot(IS_ET and "hand_grenade" or "rocket", vec(0, 500, 300), vec(0, 1, 0))
      return level.find(IS_ET and "grenade" or "rocket")[1]
    end,
    mover = function() return level.find("func_door")[1] end,
    item = function() return level.find("item_health")[1] end,
    thing = function() return level.spawn("thing", vec(0, 300, 50)) end,
    world = level.world,
  }
  local VALUES = { origin = vec(700, 700, 400), angles = vec(0, 90, 0), velocity = vec(0, 200, 300), mins = vec(-3, -3, -3),
    maxs = vec(3, 3, 3), solid = "corpse", model = "a.md3", loop_sound = "a.wav", targetname = "a", target = "b",
    weapon = IS_ET and "colt" or "gauntlet", health = 77, armor = 33, max_health = 150, team = IS_ET and "axis" or "spectator",
    move_type = "frozen", holdable = "medkit", class = "medic", charge = 0.5, spawn_protection = 5000 }
  local function changed(name, old)
    if name == "model" and state.subject.is_player then return "major" end
    if name == "owner" then return level.player(0) end
    if type(old) == "boolean" then return not old end
    return VALUES[name] or 1
  end

  mod.console("set", function(words)
    state.subject, state.name = SUBJECTS[words[1]](), words[2]
    local value = changed(state.name, state.subject[state.name])
    local worked, why = pcall(function() state.subject[state.name] = value end)
    state.value, state.why = value, not worked and why
  end)
  mod.console("get", function()
    if state.why then return print(state.why) end
    local now, wanted = state.subject[state.name], state.value
    -- A frame has passed, in which things fly, fall and slow down.
    local moves = state.name == "origin" or state.name == "velocity"
    local runs = state.name == "spawn_protection" and now == wanted - 50 or state.name == "charge" and now - wanted < 0.01
    print((now == wanted or runs or moves and now:distance(wanted) < 150) and "holds" or "undone")
  end)

  local function try_all(group, path, accepted)
    for name, old in pairs(group) do
      local here = type(name) == "number" and path or path .. "." .. name
      if pcall(pairs, old) and tostring(old) == "a userdata" then
        try_all(old, here, accepted)
      elseif pcall(function() group[name] = old end) and accepted[#accepted] ~= here:sub(2) then
        accepted[#accepted + 1] = here:sub(2)
      end
    end
    return accepted
  end
  mod.console("parts", function(words) print(table.concat(try_all(SUBJECTS[words[1]]().parts, "", {}), " ")) end))";

class EveryWrite : public testing::TestWithParam<GameKind> {
 protected:
  EveryWrite()
      : scene(map_of(MapText().add("func_door", {}, plate).add("item_health", {{"origin", "-300 0 20"}}), GetParam()),
              with_mod(writer)) {
    scene.place(0, {});
    scene.play(1s);
  }

  std::string answer_to(const std::string& command) {
    run(scene, command);
    return printed(scene).empty() ? "" : printed(scene).back();
  }

  Scene scene;
};

TEST_P(EveryWrite, OfAPropertyHoldsOrSaysWhyNot) {
  const std::string start = scene.level.save();
  for (const std::string subject : {"player", "missile", "mover", "item", "thing", "world"}) {
    int held = 0;
    for (const lua::ApiProperty& property : lua::shared_api().properties) {
      scene.level.restore(start);
      run(scene, fmt::format("set {} {}", subject, property.value.name));
      scene.step();
      const std::string answer = answer_to("get");
      held += answer == "holds" ? 1 : 0;
      EXPECT_THAT(answer, ContainsRegex(
                              "^holds$|read-only|is for|cannot be moved|no velocity|no armor|linked again|its brushes|"
                              "has no holdable|have no model|only W:ET's|does not read"))
          << subject << '.' << property.value.name;
    }
    EXPECT_EQ(held > 0, subject != "world") << subject;
  }
  EXPECT_THAT(mod_errors(scene), IsEmpty());
}

TEST_P(EveryWrite, OfAPartIsAcceptedOnlyWhereTheGameReadsItAgain) {
  const bool is_et = GetParam() == GameKind::et;
  EXPECT_EQ(
      answer_to("parts player"),
      fmt::format("{}client.state.max_health client.state.standing.score client.state.weapon_time net.constant_light",
                  is_et ? "" : "client.state.ammo "));
  EXPECT_EQ(answer_to("parts missile"),
            "missile.can_return missile.damage missile.splash_damage missile.splash_radius net.constant_light");
  EXPECT_EQ(answer_to("parts mover"), fmt::format("{}mover.crusher mover.damage mover.wait net.constant_light",
                                                  is_et ? "door_sounds.type " : ""));
  EXPECT_EQ(answer_to("parts item"), fmt::format("item.count item.random item.wait net.constant_light physics.bounce{}",
                                                 is_et ? " pickup.noise" : ""));
  EXPECT_EQ(answer_to("parts world"), "");
  EXPECT_THAT(mod_errors(scene), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(BothGames, EveryWrite, testing::Values(GameKind::arena, GameKind::et));

TEST(Write, MayChangeOnlyKeysThatExist) {
  std::set<std::string> keys;
  const Map et_map = map_of({}, GameKind::et);
  for (const Map& map : {map_of({}), et_map, et_map.with_edition(Edition::v2_60)}) {
    const Level level = open_level(map);
    const Definitions& definitions = definitions_of(level);
    for (std::size_t index = 1; index < definitions.part_count(); ++index) {
      const PartType& type = definitions.part_at(index);
      for (const KeyDescription& key : describe_keys(type)) keys.insert(fmt::format("{}.{}", type.name.text, key.name));
    }
  }
  for (const std::string_view key : keys_read_in_play()) EXPECT_TRUE(keys.contains(std::string(key))) << key;
}

TEST(Write, ThatTheGameWouldIgnoreIsAnError) {
  const MapText map = MapText()
                          .add("func_door", {{"targetname", "door"}}, plate)
                          .add("func_door", {{"team", "pair"}}, plate)
                          .add("func_door", {{"team", "pair"}}, plate)
                          .add("func_bobbing", {{"targetname", "bob"}}, plate)
                          .add("trigger_push", {{"targetname", "pad"}, {"target", "spot"}}, plate)
                          .add("info_notnull", {{"targetname", "spot"}, {"origin", "0 0 500"}})
                          .add("target_delay", {{"targetname", "delay"}});
  const std::string names = "mod.class('thing', {}) local function get(name) return level.named(name)[1] end";
  for (const auto& [code, error] : std::initializer_list<std::pair<const char*, const char*>>{
           {"get('door').speed = 5", "does not read 'speed' once a func_door has spawned"},
           {"get('door').wait = 5", "parts.mover.wait"},
           {"get('bob').parts.mover.wait = 5", "does not go back"},
           {"level.find('func_door')[3]:think(5)", "the first mover of its team"},
           {"get('spot'):think(5)", "has no 'think'"},
           {"get('pad').target = 'door'", "has found its target already"},
           {"get('delay').per_player = 2", "cannot hold 2"},
           {"level.world().health = 5", "the world is read-only"},
           {"level.set('g_gametype', 3)", "only as a level starts"},
           {"level.set('disable_item_qaud', 1)", "no such item"},
           {"local p = level.player(0) p:hurt(999, { no_protection = true }) p.weapon = 'gauntlet'", "living"},
           {"local t = level.spawn('thing') t:attach(get('door')) t.origin = vec()", "where its parent goes"},
           {"local t = level.spawn('thing') t:launch { velocity = vec() } t.model = 'a.md3'", "launched with"},
           {"local t = level.spawn('thing') t:launch { velocity = vec() } t:explode() t:think(1)", "out of play"}}) {
    EXPECT_THAT(outcome_of(code, names, map), HasSubstr(error)) << code;
  }
  for (const auto& [code, error] : std::initializer_list<std::pair<const char*, const char*>>{
           {"level.player(0).armor = 5", "no armor"},
           {"level.player(0).parts.client.state.ammo[3] = 5", "use 'give'"},
           {"level.player(0):give('knife', 5)", "has no ammunition"},
           {"level.player(0):give('landmine', 0)", "with a count"}}) {
    EXPECT_THAT(outcome_of(code, "", {}, GameKind::et), HasSubstr(error)) << code;
  }
}

TEST(Write, OfAPropertyBeforeTheSpawnReachesTheKeyOfThatName) {
  EXPECT_EQ(
      outcome_of("print(level.find('func_explosive')[1].health)",
                 "mod.extend('func_explosive', { spawn = function(self, original) self.health = 7 original() end })",
                 MapText().add("func_explosive", {{"health", "50"}}, plate), GameKind::et),
      "7");
}

TEST(Write, OfAWeaponHoldsUntilThePlayerChoosesAnother) {
  Scene scene(MapText(), with_mod(R"(mod.console("go", function()
    local p = level.player(0) p:give("bfg", 5) p.weapon = "bfg" end))"));
  const Entity player = scene.place(0, {});
  scene.play(1s);
  run(scene, "go");
  scene.play(1s);
  EXPECT_EQ(scene.level.player_state(player)->weapon, 9);
  for (const int wanted : {1, 2}) {
    scene.keys[0].weapon = wanted;
    scene.play(1s);
    EXPECT_EQ(scene.level.player_state(player)->weapon, wanted);
  }
}

TEST(Write, OfACountLimitsWhatUsuallyCostsOnlyCharge) {
  EXPECT_EQ(outcome_of("local p = level.player(0) p:give('landmine', 3) print(p:ammo('landmine')) "
                       "p:give('landmine', -1) print(p:ammo('landmine'))",
                       "", {}, GameKind::et),
            "3|-1");
  Scene scene(map_of({}, GameKind::et), with_mod(R"(
    mod.on("fire", function(_, weapon) print(weapon) end)
    mod.console("go", function() local p = level.player(0) p:give("health_pack", 2) p.weapon = "health_pack" end))"));
  scene.place(0, {});
  scene.play(1s);
  run(scene, "go");
  scene.keys[0].buttons = button::attack;
  scene.play(10s);
  EXPECT_THAT(printed(scene), ElementsAre("health_pack", "health_pack"));
}

constexpr const char* scorer =
    "mod.console('score', function(w) level.player(1).parts.client.state.standing.score = tonumber(w[1]) end)";

TEST(Write, OfAScoreReachesRanksAndLimits) {
  LevelOptions options = with_mod(scorer);
  options.settings = {{"fraglimit", "5"}};
  Scene scene(MapText(), options);
  const Entity first = scene.place(0, {});
  const Entity second = scene.place(1, {300, 0, 0});
  run(scene, "score 3");
  scene.step();
  EXPECT_EQ(scene.level.player_state(first)->standing.rank, 1);
  EXPECT_EQ(scene.level.player_state(second)->standing.rank, 0);
  EXPECT_FALSE(rules_of(scene.level).outcome(scene.level));
  run(scene, "score 9");
  scene.step();
  EXPECT_EQ(rules_of(scene.level).outcome(scene.level).value_or(GameOutcome{}).winner, "p1");
}

TEST(Write, OfAScoreFromLuaOrAProgramReachesTheTeam) {
  LevelOptions options = with_mod(scorer);
  options.settings = {{"fraglimit", "5"}, {"g_gametype", "3"}};
  Scene scene(MapText(), options);
  const Entity red = scene.place(0, {}, Team::red);
  scene.place(1, {300, 0, 0}, Team::blue);
  run(scene, "score 3");
  scene.play(200ms);
  EXPECT_EQ(team_score(scene.level, Team::blue), 3);
  scene.level.player_state(red)->standing.score = 6;
  scene.step();
  EXPECT_EQ(rules_of(scene.level).outcome(scene.level).value_or(GameOutcome{}).winner, "red");
}

TEST(SpawnWrapper, HasTheLastWordOnAMissile) {
  for (const auto& [game, missile, classname] :
       {std::tuple(GameKind::arena, "rocket", "rocket"), {GameKind::et, "hand_grenade", "grenade"}}) {
    Scene scene(map_of({}, game), with_mod(fmt::format(R"(
      mod.extend("{1}", {{ spawn = function(self, original)
        original() self:think(9000) self.parts.missile.splash_damage = 1
      end }})
      mod.console("go", function()
        level.player(0):shoot("{0}", vec(0, 0, 300), vec(1, 0, 0)) print(level.find("{1}")[2].next_think - level.now())
      end))",
                                                       missile, classname)));
    scene.place(0, {});
    scene.level.apply(input::Fire{.missile = missile, .from = {0, 0, 300}, .direction = {1, 0, 0}});
    EXPECT_EQ(scene.level.next_think(scene.first(classname)) - scene.level.now(), 9s);
    EXPECT_EQ(scene.level.get<Missile>(scene.first(classname)).splash_damage, 1);
    run(scene, "go");
    EXPECT_THAT(printed(scene), ElementsAre("9000"));
    EXPECT_THAT(mod_errors(scene), IsEmpty());
  }
}

TEST(SpawnWrapper, HasTheLastWordOnADroppedItem) {
  Scene scene(MapText(), with_mod(R"(
    mod.extend("weapon_bfg", { spawn = function(self, original) original() self:think(700) end })
    mod.on("player_spawn", function(p) p:give("bfg", 5) p.weapon = "bfg" end)
    mod.console("go", function() level.player(0):hurt(130, { no_protection = true }) end))"));
  scene.place(0, {});
  scene.play(1s);
  run(scene, "go");
  ASSERT_TRUE(scene.first("weapon_bfg"));
  EXPECT_EQ(scene.level.next_think(scene.first("weapon_bfg")) - scene.level.now(), 700ms);
}

TEST(Searches, ListOnlyWhatIsInPlay) {
  Scene scene(MapText().block(plate), with_mod(R"(
    mod.extend("rocket", { spawn = function(self) self.targetname = "shot" state.rocket = self end })
    mod.console("go", function() print(state.rocket.alive, state.rocket.in_play, #level.find("rocket"), #level.named("shot")) end))"));
  scene.place(0, {-500, 0, 0});
  scene.level.apply(input::Fire{.missile = "rocket", .from = {0, 0, 50}, .direction = {1, 0, 0}});
  run(scene, "go");
  scene.play(200ms);
  run(scene, "go");
  EXPECT_THAT(printed(scene), ElementsAre("true true 1 1", "true false 0 0"));
}

}  // namespace
}  // namespace gentity::test
