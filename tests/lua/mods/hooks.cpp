// Hooks, commands, changed figures, and a mod's life across saves and reloads.
#include "engine/level/level_state.hpp"
#include "engine/level/settings.hpp"
#include "gentity/missile.hpp"
#include "lua/mod_scene.hpp"

namespace gentity::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Hooks, FollowAPlayerThroughBothGames) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    Scene scene(map_of({}, game), with_mod(R"(
      print("loading")
      for _, event in ipairs({ "start", "join", "user_info", "player_spawn", "leave" }) do
        mod.on(event, function(player) print(event, player and player.name, player and player:user_info("Rate")) end)
      end
      mod.on("death", function(player, hit) print("death", player, hit.means) end))"));
    scene.place(0, {});
    scene.level.apply(input::UserInfo{0, {{"name", "Ann"}, {"rate", "9"}}});
    scene.level.apply(input::ClientCommand{0, "kill"});
    scene.level.apply(input::Damage{scene.level.player(0), 500});
    scene.place(0, {});
    scene.level.apply(input::Leave{0});
    Lines lines = printed(scene);
    lines.resize(8);
    EXPECT_THAT(lines, ElementsAre("loading", "start nil nil", "join p0 nil", "player_spawn p0 nil", "user_info Ann 9",
                                   "death player 0 suicide", "player_spawn Ann 9", "leave Ann 9"));
  }
}

TEST(Hooks, AHitNeverLandsOnTheLifeThatItsHookBegins) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    for (const char* mod :
         {"mod.on('damage', function(p) p:respawn() end)", "mod.on('lethal_damage', function(p) p:respawn() end)"}) {
      Scene scene(map_of({}, game), with_mod(mod));
      const Entity player = scene.place(0, {});
      scene.level.damage(player, {.amount = 500, .flags = damage_flag::no_protection});
      EXPECT_GE(scene.level.health(player), 100) << mod;
      EXPECT_THAT(mod_errors(scene), testing::IsEmpty());
    }
  }
}

TEST(Hooks, ASpectatorDoesNotDie) {
  Scene scene(MapText(), with_mod("mod.on('death', function() print('death') end)"));
  scene.level.damage(scene.place(0, {}, Team::spectator), {.amount = 500});
  EXPECT_THAT(printed(scene), testing::IsEmpty());
}

TEST(Hooks, TellOnceOfTheRoundsEnd) {
  const Map map =
      map_of(MapText().add("script_multiplayer", {{"scriptname", "game_manager"}}), GameKind::et)
          .with_script("game_manager { spawn { wait 1000\n wm_setwinner 1\n wm_endround\n } }", "test.script");
  Scene scene(map, with_mod("mod.on('finish', function(winner) print(winner) end)"));
  scene.play(3s);
  EXPECT_THAT(printed(scene), ElementsAre("allies"));

  Scene duel(MapText(), with_mod("mod.set('fraglimit', 1) mod.on('finish', print)"));
  duel.level.apply(input::Damage{duel.place(0, {}), 500, duel.place(1, {500, 0, 0})});
  duel.play(3s);
  EXPECT_THAT(printed(duel), ElementsAre("p1"));
}

TEST(Hooks, ARefusedInputLeavesNoTrace) {
  Scene scene(MapText(), with_mod(R"(
    mod.on("connect", function(request)
      pcall(math.random)
      print("asked")
      pcall(function() state.tries = 1 end)
      if request.user_info.password ~= "open" then return "Wrong password, " .. request.name end
    end)
    mod.on("console", function() state.typed = true end))"));
  const std::uint64_t before = scene.level.hash();
  EXPECT_EQ(refusal_of([&] { scene.level.apply(input::Join{.name = "Ann"}); }), "Wrong password, Ann");
  EXPECT_EQ(refusal_of([&] { scene.level.apply(input::ConsoleCommand{"nothing here"}); }), "unknown command nothing");
  EXPECT_EQ(scene.level.hash(), before);
  scene.level.apply(input::Join{.user_info = {{"Password", "open"}}});
  EXPECT_TRUE(scene.level.player(0));
}

TEST(Hooks, VetoOrChangeDamage) {
  Scene scene(MapText(), with_mod(R"(
    mod.on("damage", function(_, hit) if hit.means == "lava" then return false end return hit.amount * 1.5 end)
    mod.on("damage", function(_, hit) print(hit.amount) end))"));
  const Entity player = scene.place(0, {});
  scene.level.set_health(player, 100);
  scene.level.apply(input::Damage{.entity = player, .amount = 10, .means = Means::lava});
  scene.level.apply(input::Damage{.entity = player, .amount = 11, .means = Means::slime});
  EXPECT_EQ(scene.level.health(player), 84);
  EXPECT_THAT(printed(scene), ElementsAre("16"));
  EXPECT_EQ(scene.times("veto", "player").size(), 1);
}

TEST(Hooks, VetoShotsInBothGames) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    Scene scene(
        map_of({}, game),
        with_mod("mod.on('fire', function(p, weapon) assert(weapon == p.weapon) return level.now() > 2000 end)"));
    scene.place(0, {});
    scene.play(1s);
    scene.keys[0].buttons = button::attack;
    scene.play(2s);
    EXPECT_GT(scene.times("fire", "player").at(0), 2s);
    EXPECT_THAT(mod_errors(scene), IsEmpty());
  }
}

TEST(Hooks, SeeAndVetoCommandsAndChat) {
  Scene scene(MapText(), with_mod(R"(
    mod.on("command", function(_, verb) return verb ~= "kill" end)
    mod.on("chat", function(player, text, verb) print(player, text, verb) return false end)
    mod.on("console", function(_, words) return words[1] ~= "not" end)
    mod.command("Wave", function(player, words) print(player, #words, words[2]) end)
    mod.console("echo", function(words) print(table.unpack(words)) end))"));
  const Entity player = scene.place(0, {});
  for (const char* text : {"kill", "say \"hi there\"", "tell 0 psst", "WAVE  at \"all of you\" "}) {
    scene.level.apply(input::ClientCommand{0, text});
  }
  for (const char* text : {"echo not this", "echo but this"}) scene.level.apply(input::ConsoleCommand{text});
  scene.step();
  EXPECT_GT(scene.level.health(player), 0);
  EXPECT_THAT(printed(scene),
              ElementsAre("player 0 hi there say", "player 0 psst tell", "player 0 2 all of you", "but this"));
  EXPECT_THAT(sent(scene.level), testing::Each(testing::Not(HasSubstr("hi there"))));
}

TEST(Tuning, ChangeOpenArenasWeaponsAndItems) {
  Scene scene(MapText().add("item_armor_shard", {{"origin", "0 0 20"}}), with_mod(R"(
    mod.tune_weapon("machinegun", { damage = 2, refire = 500, spread = 0 })
    mod.tune_weapon("rocket", { speed = 100, fuse = 300, splash_radius = 7 })
    mod.tune_item("item_armor_shard", { amount = 11, respawn = 2 }))"));
  scene.play(500ms);
  const Entity shooter = scene.place(0, {});
  const Entity victim = scene.place(1, {2000, 0, 0});
  scene.play(1s);
  EXPECT_EQ(scene.level.player_state(shooter)->armor, 11);
  scene.level.set_health(victim, 100);
  scene.keys[0].buttons = button::attack;
  scene.play(1900ms);
  EXPECT_EQ(scene.level.health(victim), 100 - 4 * 2);
  EXPECT_EQ(scene.level.player_state(shooter)->armor, 22);

  scene.level.apply(input::Fire{.missile = "rocket", .from = {0, 0, 500}, .direction = {1, 0, 0}});
  const Entity rocket = scene.first("rocket");
  EXPECT_EQ(scene.level.net(rocket).pos.delta, (Vec3{100, 0, 0}));
  EXPECT_EQ(scene.level.next_think(rocket), scene.level.now() + 300ms);
  EXPECT_EQ(scene.level.get<Missile>(rocket).splash_radius, 7);
}

TEST(Tuning, ChangeEnemyTerritorysWeaponsAndItems) {
  Scene scene(map_of(MapText().add("item_health", {{"origin", "500 0 20"}}), GameKind::et), with_mod(R"(
    mod.tune_weapon("thompson", { damage = 3, refire = 1000, spread = 0 })
    mod.tune_weapon("allied_grenade", { splash_damage = 9 })
    mod.tune_item("item_health", { amount = 1 }))"));
  scene.play(1s);
  scene.place(0, {0, 0, 0}, Team::blue);
  const Entity victim = scene.place(1, {500, 0, 0}, Team::red);
  scene.play(1s);
  scene.keys[0].angles[0] = angle_to_short(3);
  scene.keys[0].buttons = button::attack;
  const int health = scene.level.health(victim);
  scene.play(2500ms);
  EXPECT_EQ(scene.level.health(victim), health - 3 * 3 + 1);
  scene.level.apply(input::Fire{.missile = "hand_grenade", .from = {0, 0, 500}});
  EXPECT_EQ(scene.level.get<Missile>(scene.first("grenade")).splash_damage, 9);
}

TEST(ModSettings, YieldToTheOperator) {
  LevelOptions options = with_mod(R"(
    mod.set("g_gravity", 100) mod.set("g_speed", 100)
    mod.setting("motd", "hello") mod.setting("cruel", false) mod.setting("lives", { default = 3 })
    mod.on("start", function() level.set("lives", level.setting("lives") + 1) print(level.setting("motd"), level.setting("cruel"), level.setting("lives")) end))");
  options.settings = {{"g_speed", "200"}, {"CRUEL", "1"}};
  const Scene scene(MapText(), options);
  EXPECT_EQ(settings_of(scene.level).gravity, 100);
  EXPECT_EQ(settings_of(scene.level).speed, 200);
  EXPECT_THAT(printed(scene), ElementsAre("hello true 4"));
  EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
}

TEST(ModSettings, TakeThePlaceOfTheGamesOfThatName) {
  LevelOptions options = with_mod(R"(
    mod.setting("G_Speed", "slow") mod.on("start", function() print(level.setting("g_speed")) end))");
  options.settings = {{"g_speed", "fast"}};
  const Scene scene(MapText(), options);
  EXPECT_THAT(printed(scene), ElementsAre("fast"));
  EXPECT_EQ(settings_of(scene.level).speed, 320);
  EXPECT_THAT(scene.warnings("shadowed-setting"), ElementsAre(testing::HasSubstr("g_speed")));

  options.lua_mods.push_back({"other.lua", "mod.setting('g_speed', 1)"});
  EXPECT_THROW(Scene(MapText(), options), InputError);
}

TEST(ModSettings, MayBeNamedLikeAnEntitysKey) {
  EXPECT_EQ(outcome_of("print(level.setting('health'), level.world().health)", "mod.setting('health', 150)"), "150 0");
}

constexpr const char* keeper = R"(
  mod.class("keeper", { keys = { step = 1 }, fields = { count = 0, bag = false, friend = true },
    spawn = function(self) self.bag, self.friend = { self }, nil self:think(50, "tick") end,
    thinks = { tick = function(self) self.count = self.count + self.step self:think(50, "tick") end } })
  mod.on("start", function() state.all = { 0.1, -0.0, 1 / 0, math.mininteger, "\0", vec(1, 2, 3), false, bag = level.find("keeper")[1].bag } end)
  mod.console("show", function()
    local self = level.find("keeper")[1]
    print(self.count, self.friend, self.bag == state.all.bag, self.bag[1] == self, table.unpack(state.all))
  end))";
constexpr const char* kept = " nil true true 0.1 -0.0 inf -9223372036854775808 \\x00 (1 2 3) false";

TEST(ModSaves, BringBackTheCodeAndEveryValue) {
  const MapText map = MapText().add("keeper", {{"step", "2"}});
  Scene original(map, with_mod(keeper));
  const std::string without_mods = open_level(original.level.map()).save();
  original.play(200ms);
  Scene restored(map);
  restored.level.restore_with_mods(original.level.save());
  EXPECT_EQ(restored.level.hash(), original.level.hash());
  EXPECT_NE(level_state(restored.level).setup.mod_host, level_state(original.level).setup.mod_host);
  restored.play(100ms);
  restored.level.apply(input::ConsoleCommand{"show"});
  EXPECT_THAT(printed(restored), ElementsAre(std::string("12") + kept));

  restored.level.restore_with_mods(without_mods);
  EXPECT_THROW(restored.level.apply(input::ConsoleCommand{"show"}), InputError);
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  return text.replace(text.find(old), old.size(), with);
}

TEST(Reload, CarriesEntitiesAndStateOnUnderNewCode) {
  Scene scene(MapText().add("keeper", {{"targetname", "k"}, {"bonus", "100"}}),
              with_mod(std::string(keeper) + " mod.set('g_speed', 1)"));
  scene.play(100ms);
  std::string next = replaced(keeper, "+ self.step", "+ self.bonus");
  next = replaced(next, "{ step = 1 }", "{ bonus = 0 }, use = function() print('used') end");
  scene.level.apply(
      input::LoadMod{{"test.lua", next + " mod.on('reload', function() print('reloaded') end) mod.set('g_speed', 2)"}});
  scene.step();
  scene.level.apply(input::Use{scene.named("k")});
  scene.level.apply(input::ConsoleCommand{"show"});
  EXPECT_THAT(printed(scene), ElementsAre("reloaded", "used", std::string("102") + kept));
  EXPECT_EQ(settings_of(scene.level).speed, 2);
}

TEST(Reload, ThatFailsChangesNothing) {
  Scene scene(MapText().add("keeper"), with_mod(keeper));
  scene.play(100ms);
  const std::uint64_t before = scene.level.hash();
  const auto refusal = [&](const std::string& source) {
    return refusal_of([&] { scene.level.apply(input::LoadMod{{"test.lua", source}}); });
  };
  EXPECT_THAT(refusal("oops("), HasSubstr("test.lua:1:"));
  EXPECT_THAT(refusal(""), HasSubstr("'keeper', so the mod must still declare it"));
  EXPECT_THAT(refusal(replaced(keeper, "{ tick =", "{ tock =")), HasSubstr("its think 'tick'"));
  EXPECT_THAT(refusal(replaced(keeper, "step = 1", "step = 'one'")), HasSubstr("'step' has another type"));
  EXPECT_THAT(refusal(std::string(keeper) + " mod.set('g_gravity', 'x')"), HasSubstr("needs a number"));
  EXPECT_EQ(scene.level.hash(), before);
  scene.step();
  scene.level.apply(input::ConsoleCommand{"show"});
  EXPECT_THAT(printed(scene), ElementsAre(std::string("3") + kept));
}

TEST(Reload, AddsAModToALevelThatHadNoneAndTakesItsExtensionsBack) {
  std::vector<Input> inputs;
  Scene scene(MapText(), {.input_log = [&](const Input& input) { inputs.push_back(input); }});
  scene.place(0, {});
  scene.level.apply(input::LoadMod{{"late.lua", R"(
    mod.extend("player", { fields = { coins = 3 } })
    mod.setting("prize", 4)
    mod.on("player_spawn", function() print("no news") end)
    mod.on("start", function() print(level.player(0).coins, level.setting("prize")) end))"}});
  scene.level.apply(input::LoadMod{{"late.lua", ""}});
  scene.step();
  EXPECT_THAT(printed(scene), ElementsAre("3 4"));
  EXPECT_THAT(sent(scene.level), Contains(HasSubstr("entered the game")));

  Level replayed = open_level(scene.level.map());
  for (const Input& input : inputs) replayed.apply(input);
  replayed.frame();
  EXPECT_EQ(replayed.hash(), scene.level.hash());
}

}  // namespace
}  // namespace gentity::test
