// W:ET's scripts, objectives, deeds and guns, as mods in C++ and Lua reach them.
#include "gentity/et/deeds.hpp"
#include "gentity/et/guns.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/et/script.hpp"
#include "gentity/figures.hpp"
#include "modded.hpp"

namespace gentity::et {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using Texts = std::vector<std::string>;

Map vault() {
  return field_with(placed("script_multiplayer", "origin=0 0 0") +
                        placed("func_static", "scriptname=vault|targetname=vault", Bounds{{500, 0, 0}, {600, 90, 90}}),
                    R"(game_manager
{
  trigger count
  {
    globalaccum 2 inc 5
  }
}
vault
{
  spawn
  {
    accum 3 wait_while_equal 0
    wm_announce "open"
  }
  activate allies
  {
    wm_announce "knock"
  }
})");
}

/// What a mod prints when it runs this code as a console command, and then its errors.
Texts lua_outcome(const Map& map, const std::string& code, const std::string& declarations = {}) {
  Workshop shop(map, lua(declarations + " mod.console('go', function() local me = level.player(0) " + code + "\nend)"));
  shop.level.apply(input::Join{.client = 0});
  shop.level.apply(input::ConsoleCommand{"go"});
  shop.play(200ms);
  return output_of(shop);
}

/// Notes each deed as "kind client classname".
LevelOptions noting_deeds(Texts& deeds) {
  return {.mods = {[&](Registry& registry) {
            registry.on<hook::Deed>([&](Level& level, hook::Deed& deed) {
              deeds.push_back(fmt::format("{} {} {}", deed_names.at(static_cast<std::size_t>(deed.kind)),
                                          deed.player ? std::to_string(deed.player.slot) : "-",
                                          level.classname(deed.subject)));
            });
          }}};
}

Objective objective_of(const Level& level, Entity entity) {
  const std::vector<Objective> all = objectives(level);
  return all.at(std::ranges::find(all, entity, &Objective::entity) - all.begin());
}

TEST(EtScriptApi, SharesAccumulatorsWithTheScript) {
  Workshop shop(vault());
  raise_event(shop.level, game_manager(shop.level), ScriptEvent::trigger, "COUNT");
  EXPECT_EQ(global_accumulator(shop.level, 2), 5);
  EXPECT_THAT(shop.news(), IsEmpty());
  set_accumulator(shop.level, shop.named("vault"), 3, 7);
  shop.play(50ms);
  EXPECT_THAT(shop.news(), ElementsAre("open"));
  EXPECT_EQ(accumulator(shop.level, shop.named("vault"), 3), 7);

  const Entity player = shop.join(0, allies, {0, 0, 25});
  EXPECT_THROW(set_accumulator(shop.level, player, 0, 1), CallError);
  EXPECT_THROW(set_global_accumulator(shop.level, 10, 1), CallError);
  EXPECT_THROW(set_state(shop.level, player, EntityState::invisible), CallError);
}

TEST(EtScriptApi, IsTheSameFromLua) {
  EXPECT_THAT(lua_outcome(vault(), R"(
    local vault = script.named("VAULT")[1]
    script.set_global_accum(2, 10) script.trigger("game_manager", "count") print(script.global_accum(2))
    script.set_accum(vault, 9, -4) print(script.accum(vault, 9))
    script.set_state(vault, "invisible") print(script.state(vault)) print(vault.linked)
    print(script.name(script.game_manager())) print(script.name(me))
    script.accum(vault, 10))"),
              ElementsAre("15", "-4", "invisible", "false", "game_manager", "nil", HasSubstr("'index'")));
  EXPECT_THAT(lua_outcome(vault(), "script.trigger('valut', 'x')"), ElementsAre(HasSubstr("no entity has the script")));
  EXPECT_THAT(lua_outcome(vault(), "script.set_state(me, 'hidden')"),
              ElementsAre(HasSubstr("default, invisible, underconstruction")));
}

TEST(EtScriptApi, AHookHearsEventsAndCanStopThem) {
  EXPECT_THAT(lua_outcome(vault(), "script.trigger('game_manager', 'count') print(script.global_accum(2))", R"(
    mod.on("script_event", function(entity, event, parameter)
      print(script.name(entity) .. " " .. event .. " " .. parameter)
      return event ~= "trigger"
    end))"),
              ElementsAre("game_manager spawn ", "vault spawn ", "game_manager trigger count", "0"));
  EXPECT_THAT(
      lua_outcome(vault(), "script.raise(script.named('vault')[1], 'trigger', 'x') print(#script.named('vault'))",
                  "mod.on('script_event', function(entity, event) if event == 'trigger' then entity:free() end end)"),
      ElementsAre("0"));
}

TEST(EtScriptApi, WarnsOfAnEventThatTheClassDoesNotDeclare) {
  const std::string knock = "script.raise(script.named('vault')[1], 'activate', 'Allies')";
  EXPECT_THAT(lua_outcome(vault(), knock), ElementsAre(HasSubstr("'activate Allies' was raised")));
  EXPECT_THAT(lua_outcome(vault(), knock,
                          "mod.extend('func_static', { events = { activate = { parameters = { 'allies' } } } })"),
              IsEmpty());
}

TEST(EtModApi, RefusesEachCallThatChangesAnArenaLevel) {
  const Map arena = Map::from_source(project_text("assets/demo.map"), "demo.map", GameKind::arena);
  for (const char* call :
       {"script.set_global_accum(0, 1)", "script.set_state(me, 'invisible')", "objectives.set_count(2)",
        "objectives.set_status(1, 'red', 'done')", "weapons.throw(me, 'grenade')", "weapons.take_plane('red')",
        "weapons.launch(me, { from = me.eye, velocity = me.eye })", "weapons.mines_left('red')",
        "weapons.bomb(me.eye, { damage = 1, radius = 1 })", "weapons.spend_charge(me, 5)", "weapons.mount(me, me)",
        "weapons.fire_bullet({ shooter = me, from = me.eye, angles = me.angles, damage = 1 })"}) {
    EXPECT_THAT(lua_outcome(arena, call), Contains(HasSubstr("W:ET"))) << call;
  }
}

TEST(EtDeeds, AreRaisedForBuildingAndDestroying) {
  Texts deeds;
  Workshop shop(crossing(), noting_deeds(deeds));
  const Entity bridge = shop.named("bridge");
  EXPECT_EQ(objective_of(shop.level, bridge).team, allies);
  deeds.clear();
  for (const int stage : {1, 2}) {
    EXPECT_TRUE(build_objective(shop.level, bridge));
    EXPECT_EQ(objective_of(shop.level, bridge).stages_built, stage);
  }
  EXPECT_FALSE(build_objective(shop.level, bridge));
  EXPECT_NE(shop.level.shared(bridge).link.contents, 0);
  EXPECT_EQ(accumulator(shop.level, shop.named("tank"), 1) & 4, 4) << "the script knows that the bridge is complete";
  shop.level.apply(input::Join{.client = 3, .team = axis});
  shop.level.apply(input::Damage{bridge, 9999, shop.level.player(3), Means::dynamite});
  EXPECT_EQ(objective_of(shop.level, bridge).stages_built, 1);
  EXPECT_THAT(deeds,
              ElementsAre("build - func_constructible", "build - func_constructible", "destroy 3 func_constructible"));
}

TEST(EtDeeds, AreRaisedForCarriedObjectivesAndCheckpoints) {
  Texts deeds;
  Workshop shop(crossing(), noting_deeds(deeds));
  const Entity book = script_named(shop.level, "code_book").at(0);
  const Vec3 stand = shop.level.shared(book).origin + Vec3{0, 0, 10};
  const Entity thief = shop.join(0, allies, stand + Vec3{0, 100, 0});
  deeds.clear();
  shop.step_to(0, stand);
  EXPECT_EQ(objective_of(shop.level, book).carrier, thief);
  EXPECT_FALSE(objective_of(shop.level, book).on_stand);
  shop.go(0, stand + Vec3{0, 100, 0});
  drop_objective(shop.level, thief);
  EXPECT_TRUE(return_objective(shop.level, book));
  EXPECT_FALSE(return_objective(shop.level, book));
  shop.play(100ms);
  shop.step_to(0, stand);
  shop.play(50ms);
  shop.step_to(0, center(shop.level.shared(shop.named("radio")).link.bounds));
  EXPECT_TRUE(take_checkpoint(shop.level, shop.named("mill_flag"), thief));
  EXPECT_FALSE(take_checkpoint(shop.level, shop.named("mill_flag"), thief));
  EXPECT_EQ(objective_of(shop.level, shop.named("mill_flag")).team, allies);
  EXPECT_THAT(deeds,
              ElementsAre("steal 0 team_CTF_redflag", "drop 0 team_CTF_redflag", "return - team_CTF_redflag",
                          "steal 0 team_CTF_redflag", "deliver 0 team_CTF_redflag", "capture 0 team_WOLF_checkpoint"));
  EXPECT_EQ(objective_status(shop.level, 7, allies), ObjectiveStatus::done);
}

TEST(EtDeeds, AreRaisedForChargesAndCreditThePlanter) {
  Texts deeds;
  Workshop shop(field_with(placed("func_explosive", "targetname=wall|constructible_class=3|health=100",
                                  Bounds{{100, -50, 0}, {120, 50, 90}}) +
                           placed("trigger_objective_info", "target=wall|track=the Wall|spawnflags=1",
                                  Bounds{{-100, -100, 0}, {130, 100, 90}})),
                noting_deeds(deeds));
  const Objective wall = objective_of(shop.level, shop.named("wall"));
  EXPECT_EQ(std::tuple(wall.kind, wall.name, wall.team), std::tuple(ObjectiveKind::demolition, "the Wall", axis));
  shop.hire(0, allies, {0, 0, 25});
  for (const bool defused : {true, false}) {
    shop.lay(0, Weapon::dynamite, "dynamite");
    shop.strokes(0, 35);
    shop.play(1s);
    if (defused) shop.strokes(0, 81);
  }
  bury_mine(shop, {0, 2000, 25});
  shop.play(30s);
  EXPECT_THAT(deeds, ElementsAre("plant 0 dynamite", "defuse 0 dynamite", "plant 0 dynamite", "plant 0 landmine",
                                 "destroy 0 func_explosive"));
}

TEST(EtDeeds, AreRaisedForGunsAndRevives) {
  Texts deeds;
  Workshop shop(field_with(placed("misc_mg42", "origin=0 0 24")), noting_deeds(deeds));
  const Entity gun = shop.all("misc_mg42").at(0);
  const Entity gunner = shop.join(0, allies, {-40, 0, 25});
  const Entity medic = shop.join(1, allies, {-500, 0, 25}, "medic");
  EXPECT_TRUE(try_mount(shop.level, gun, gunner));
  EXPECT_EQ(mounted_gun(shop.level, gunner), gun);
  shop.level.apply(input::Damage{gun, 999, medic, Means::dynamite});
  EXPECT_FALSE(mounted_gun(shop.level, gunner));
  repair_mg42(shop.level, gun);

  shop.go(0, {-460, 0, 25});
  shop.level.apply(input::Damage{gunner, 130});
  shop.look(1, {45, 0, 0});
  shop.draw(1, Weapon::syringe);
  shop.hold(1, button::attack, 200ms);
  EXPECT_THAT(deeds, ElementsAre("mount 0 misc_mg42", "destroy 1 misc_mg42", "repair - misc_mg42", "revive 1 player"));
}

TEST(EtWeaponApi, AHookStopsAMountedGunOrTakesItsGunnerOff) {
  Workshop shop(field_with(placed("misc_mg42", "origin=0 0 24")), lua(R"(
    mod.command("man", function(player) print(weapons.mount(level.find("misc_mg42")[1], player)) end)
    mod.on("mounted_fire", function(player, gun)
      state.shots = (state.shots or 0) + 1
      if state.shots == 5 then weapons.dismount(player) print(weapons.mounted_gun(player)) end
      return state.shots ~= 2
    end))"));
  shop.hire(0, allies, {-40, 0, 25});
  shop.command(0, "man");
  shop.hold(0, button::attack, 1s);
  EXPECT_THAT(shop.events("shot"), SizeIs(3));
  EXPECT_THAT(output_of(shop), ElementsAre("true", "nil"));
}

TEST(EtObjectives, AreTheSameFromLua) {
  EXPECT_THAT(lua_outcome(crossing(), R"(
    for _, each in ipairs(objectives.list()) do
      if each.kind == "construction" and each.stages == 2 then objectives.build(each.entity) end
    end
    objectives.set_status(8, "axis", "failed") print(objectives.status(8, "axis")) print(objectives.count())
    objectives.status(1, "spectator"))",
                          R"(mod.on("deed", function(kind, player, subject)
      if subject.targetname == "bridge" then print(kind .. " " .. tostring(player)) end end))"),
              ElementsAre("build nil", "failed", "7", HasSubstr("axis or allies")));
}

TEST(EtWeaponApi, FiresLaunchesThrowsAndBombsFromLua) {
  Workshop shop(field_with(""), lua(R"(mod.console("go", function(words)
    local me, foe = level.player(0), level.player(1)
    if words[1] == "bullet" then weapons.fire_bullet({ shooter = me, from = me.origin, angles = vec(0, 0, 0), damage = 7 })
    elseif words[1] == "missile" then weapons.launch(me, { from = me.origin, velocity = vec(2000, 0, 0), damage = 11 })
    elseif words[1] == "bomb" then
      local ground = weapons.ground_below(weapons.sky_above(foe.origin + vec(100, 0, 0)))
      print(objectives.team_of(weapons.bomb(ground, { caller = me, damage = 20, radius = 10000, delay = 100 })))
    else
      print(weapons.throw(me, "dynamite").classname)
      weapons.throw(me, "allied_grenade", { from = vec(0, 3000, 9), velocity = vec(0, 0, 0) }, 100)
      weapons.throw(me, "thompson")
    end
  end))"));
  shop.join(0, allies, {0, 0, 25});
  const Entity foe = shop.join(1, axis, {500, 0, 25});
  for (const auto& [weapon, damage] : {std::pair("bullet", 7), {"missile", 11}, {"bomb", 20}, {"throw", 0}}) {
    const int before = shop.level.health(foe);
    shop.level.apply(input::ConsoleCommand{std::string("go ") + weapon});
    shop.play(400ms);
    EXPECT_EQ(before - shop.level.health(foe), damage) << weapon;
  }
  EXPECT_THAT(shop.events("explode"), SizeIs(3));
  EXPECT_THAT(output_of(shop), ElementsAre("allies", "dynamite", HasSubstr("must be axis_grenade")));
}

/// The code blocks of docs/et-mods.md in one language.
Texts manual_blocks(const std::string& language) {
  const std::string page = project_text("docs/et-mods.md");
  const std::string fence = "```" + language + "\n";
  Texts blocks;
  for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    blocks.push_back(page.substr(at, page.find("```", at) - at));
  }
  return blocks;
}

// clang-format off
void bridge_builders(Registry& registry) {
  tune_weapon(registry, "dynamite", {{"fuse", 20'000}});
  registry.on<hook::Deed>([](Level& level, hook::Deed& deed) {
    if (deed.kind != et::DeedKind::build) return;
    et::set_global_accumulator(level, 7, et::global_accumulator(level, 7) + 1);
  });
}
// clang-format on

TEST(EtFigures, OfASharedWeaponAreThoseOfEachSidesVersionUntilThatIsTuned) {
  const auto mod = [](Registry& registry) {
    for (const char* const weapon : {"knife", "sten", "panzerfaust", "mobile_mg42", "set_mg42", "mortar", "set_mortar"})
      tune_weapon(registry, weapon, {{"change_time", 123}});
    tune_weapon(registry, "mp40", {{"change_time", 123}});
    tune_weapon(registry, "bazooka", {{"change_time", 45}});
  };
  const Level level = open_level(vault(), {.mods = {mod}});
  for (const char* const weapon : {"panzerfaust", "kabar", "mp34", "mobile_browning", "set_browning", "axis_mortar"})
    EXPECT_EQ(weapon_figure(level, weapon, "change_time"), 123) << weapon;
  EXPECT_EQ(weapon_figure(level, "bazooka", "change_time"), 45);
  EXPECT_EQ(weapon_figure(level, "thompson", "change_time"), 500);
}

TEST(EtManual, HasExamplesThatDoWhatItSays) {
  const Texts blocks = manual_blocks("lua");
  ASSERT_THAT(blocks, SizeIs(6));
  EXPECT_EQ(blocks[0], project_text("assets/mods/heavy_airstrike.lua"));
  EXPECT_EQ(blocks[1], project_text("assets/mods/extra_mine.lua"));
  EXPECT_THAT(project_text("tests/games/et/mod_api.cpp"), HasSubstr(manual_blocks("cpp").at(0)));
  LevelOptions options{.mods = {bridge_builders}};
  for (const std::string& source : blocks)
    options.lua_mods.push_back({std::to_string(options.lua_mods.size()), source});

  Workshop shop(crossing(), options);
  const int built_at_start = global_accumulator(shop.level, 7);
  const Entity player = shop.join(0, allies, {0, 0, 200}, "fieldops");
  shop.command(0, "rebuild");
  EXPECT_EQ(objective_of(shop.level, shop.named("bridge")).stages_built, 1);
  EXPECT_GT(global_accumulator(shop.level, 7), built_at_start);
  EXPECT_EQ(weapon_figure(shop.level, "dynamite", "fuse"), 20'000);

  const Entity bell =
      shop.level.spawn_from_keys(std::vector<KeyValue>{{"classname", "misc_bell"}, {"scriptname", "b"}});
  shop.level.apply(input::Use{bell, player});
  EXPECT_THAT(shop.log, Contains(testing::Field(&Logged::text, "activate allies")));
  shop.command(0, "barrage");
  EXPECT_THAT(shop.all("air strike"), SizeIs(5));
  take_checkpoint(shop.level, shop.named("mill_flag"), player);
  EXPECT_THAT(output_of(shop), Contains("mill_flag: allied_capture"));
  EXPECT_THAT(shop.level.diagnostics(), IsEmpty());
}

}  // namespace
}  // namespace gentity::et
