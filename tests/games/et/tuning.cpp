// Tuning W:ET's weapons, from C++ and from Lua.
#include <set>

#include "gentity/et/fire_support.hpp"
#include "gentity/figures.hpp"
#include "modded.hpp"

namespace gentity::et {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::ThrowsMessage;

constexpr Vec3 on_soft_ground{0, 2000, 25};

LevelOptions tuning(const std::string& weapon, const std::vector<FigureValue>& values) {
  return {.mods = {[=](Registry& registry) { tune_weapon(registry, weapon, values); }}};
}

/// When each entity of a class exploded, in ms from `start`.
std::vector<int> explosions_of(const Scene& scene, std::string_view classname, Time start) {
  std::vector<int> times;
  for (const Logged& event : scene.events("explode")) {
    if (event.classname == classname) times.push_back(static_cast<int>((event.time - start).count()));
  }
  return times;
}

TEST(EtTuning, SetsTheAirStrikesDelaysBombsAndPasses) {
  Workshop shop(field_with("").with_edition(Edition::v2_60), tuning("air_strike", {{"check_delay", 500},
                                                                                   {"second_plane_delay", 100},
                                                                                   {"call_delay", 300},
                                                                                   {"first_bomb_delay", 200},
                                                                                   {"passes", 3},
                                                                                   {"pass_interval", 1000},
                                                                                   {"bombs", 2},
                                                                                   {"bomb_interval", 250},
                                                                                   {"time_spread", 0},
                                                                                   {"bomb_spacing", 400},
                                                                                   {"bomb_scatter", 0},
                                                                                   {"heading_spread", 0},
                                                                                   {"splash_damage", 77}}));
  shop.join(0, allies, {-2000, 0, 25});
  const Time start = shop.level.now();
  const Entity canister = shop.fire(0, "smoke_canister", {0, 0, 1});
  shop.play(900ms);
  EXPECT_THAT(shop.times("air_strike", canister, start), ElementsAre(600, 900));
  const std::vector<Entity> bombs = shop.all("air strike");
  ASSERT_THAT(bombs, SizeIs(6));
  EXPECT_NEAR(length(shop.level.shared(bombs[0]).origin - shop.level.shared(bombs[1]).origin), 400, 1.5);
  EXPECT_EQ(shop.level.get<Missile>(bombs[0]).splash_damage, 77);
  shop.play(4s);
  EXPECT_THAT(explosions_of(shop, "air strike", start), ElementsAre(1150, 1400, 2150, 2400, 3150, 3400));
}

TEST(EtTuning, SetsTheBudgetThatAirStrikesAndArtilleryShare) {
  Workshop shop(field_with("").with_edition(Edition::v2_60),
                tuning("artillery", {{"budget", 9000}, {"strikes_per_player", 3}}));
  shop.join(0, allies, {-2000, 0, 25});
  EXPECT_EQ(weapon_figure(shop.level, "air_strike", "budget"), 9000);
  for (int strike = 0; strike < 3; ++strike) {
    EXPECT_TRUE(support_available(shop.level, allies));
    charge_for_support(shop.level, allies);
  }
  EXPECT_FALSE(take_plane(shop.level, allies));
  EXPECT_TRUE(take_plane(shop.level, axis));
  shop.play(50ms);
  EXPECT_TRUE(support_available(shop.level, allies));
  EXPECT_THROW(return_plane(shop.level, allies), CallError);
  EXPECT_THROW(take_plane(shop.level, Team::spectator), CallError);
}

TEST(EtTuning, SetsArtillerysShellsAndCost) {
  Workshop shop(field_with(""), lua(R"(mod.tune_weapon("artillery", { spotter_delay = 500, first_shell_delay = 1000,
    shell_interval = 300, time_spread = 0, shells = 2, charge = 0.25 }))"));
  const Entity officer = shop.join(0, allies, {0, 0, 25}, "fieldops");
  shop.look(0, {2, 0, 0});
  shop.play(1500ms);
  const Time start = shop.level.now();
  shop.hold(0, button::zoom | button::attack, 50ms);
  EXPECT_NEAR(static_cast<double>(charge_of(shop.level, officer).count()), 30'000, 50);
  shop.play(3s);
  EXPECT_THAT(explosions_of(shop, "artillery_shell", start), ElementsAre(1250, 1750, 2050));
}

TEST(EtTuning, SetsFuses) {
  Workshop shop(field_with(""), lua(R"(mod.tune_weapon("allied_grenade", { fuse = 1000, engineer_rounds = 9 })
    mod.tune_weapon("dynamite", { fuse = 2000, arming_step = 49 })
    mod.on("join", function(player) print(level.weapon_figure("axis_grenade", "fuse")) end))"));
  shop.hire(0, allies, {0, 0, 25}, Weapon::allied_grenade);
  const Time lit = shop.level.now();
  shop.hold(0, button::attack, 50ms);
  shop.play(2s);
  EXPECT_THAT(explosions_of(shop, "grenade", lit), ElementsAre(1000));

  const Entity dynamite = shop.lay(0, Weapon::dynamite, "dynamite");
  shop.strokes(0, 5);
  shop.play(3s);
  EXPECT_THAT(shop.times("explode", dynamite, shop.events("armed").at(0).time), ElementsAre(2000));
  EXPECT_THAT(output_of(shop), ElementsAre("4000.0"));
}

TEST(EtTuning, SetsAGunsClipAndReload) {
  Workshop shop(field_with(""), tuning("thompson", {{"clip", 3}, {"reload", 500}, {"refire", 100}, {"delay", 0}}));
  const Entity player = shop.hire(0, allies, {0, 0, 25}, Weapon::thompson);
  const Time start = shop.level.now();
  shop.hold(0, button::attack, 3s);
  EXPECT_THAT(shop.times("fire", player, start), ElementsAre(0, 100, 200, 800, 900, 1000));
}

TEST(EtTuning, SetsAMountedGunsRateAndHeat) {
  Workshop shop(field_with(placed("misc_mg42", "origin=0 0 24")),
                tuning("mounted_mg42", {{"refire", 200}, {"heat", 100}, {"heat_limit", 300}, {"cooling", 0}}));
  shop.hire(0, allies, {-40, 0, 25});
  shop.hold(0, button::activate, 50ms);
  shop.play(200ms);
  const Time start = shop.level.now();
  shop.hold(0, button::attack, 2s);
  EXPECT_THAT(shop.times("shot", {}, start), ElementsAre(0, 200, 400));
  EXPECT_THAT(shop.events("overheat"), SizeIs(1));
}

TEST(EtTuning, RefusesAWrongNameOrValueAndChangesNothing) {
  const auto refusal = [](const std::string& weapon, const std::vector<FigureValue>& values) {
    std::string message;
    const Mod mod = [&](Registry& registry) {
      try {
        tune_weapon(registry, weapon, values);
      } catch (const CallError& error) {
        message = error.what();
      }
    };
    EXPECT_EQ(weapon_figure(open_level(demo_map(), {.mods = {mod}}), "air_strike", "passes"), 1);
    return message;
  };
  EXPECT_THAT(refusal("airstrike", {}), HasSubstr("there is no weapon 'airstrike'; did you mean air_strike"));
  EXPECT_THAT(refusal("air_strike", {{"passes", 2}, {"bomb", 1}}), HasSubstr("did you mean bombs"));
  EXPECT_THAT(refusal("air_strike", {{"passes", 2}, {"bombs", 201}}),
              HasSubstr("bombs of air_strike must be a number from 0 to 200, but is 201"));
  EXPECT_THAT(refusal("air_strike", {{"bombs", std::nan("")}}), HasSubstr("must be a number"));
  EXPECT_THAT([] { open_level(demo_map(), lua("\nmod.tune_weapon('landmine', { team_limit = 'many' })")); },
              ThrowsMessage<InputError>(HasSubstr("test.lua:2: team_limit must be a number")));
}

TEST(EtTuning, ALaterModTunesTheFiguresOfAnEarlierOne) {
  Scene scene(demo_map(), {.lua_mods = {{"nails.lua", R"(
    mod.figures("nail_bomb", { nails = { default = 12, least = 1, most = 100 }, speed = 900 })
    mod.on("start", function() print(level.weapon_figure("nail_bomb", "nails"), #level.figures() > 500) end))"},
                                        {"more.lua", "mod.tune_weapon('nail_bomb', { nails = 30 })"}}});
  EXPECT_THAT(output_of(scene), ElementsAre(testing::MatchesRegex("30.0.true")));
  EXPECT_THAT([] { open_level(demo_map(), lua("mod.figures('landmine', { fuse = 1 })")); },
              ThrowsMessage<InputError>(HasSubstr("the figure 'fuse' of 'landmine' exists already")));
}

/// No figure within its range may crash, hang or upset either game.
TEST(Tuning, EveryWeaponWorksWithAllFiguresAtEitherEnd) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    const Map map = Map::from_source(project_text("assets/demo.map"), "demo.map", game);
    const Level stock = open_level(map);
    std::vector<std::string> weapons;
    for (const Figure& figure : all_figures(stock)) {
      const bool is_held = figure.name == "change_time" || figure.name == "raise_time";
      if (is_held) weapons.emplace_back(figure.subject);
    }
    for (const bool highest : {false, true}) {
      const Mod extreme = [&](Registry& registry) {
        for (const Figure& figure : all_figures(stock)) {
          // These stay low, so that each weapon gets to fire in its time.
          const bool is_wait =
              std::set<std::string_view>{"delay", "refire", "reload", "charge", "overheat_time"}.contains(
                  figure.name) ||
              figure.name.ends_with("_time");
          const double value = highest && !is_wait ? figure.range.most : figure.range.least;
          const bool is_rate = highest && figure.name == "refire";
          (figure.owner == FigureOwner::weapon ? tune_weapon : tune_item)(
              registry, figure.subject, {{std::string(figure.name), is_rate ? 100 : value}});
        }
      };
      Workshop shop(map, {.mods = {extreme}});
      shop.level.apply(input::Join{.client = 0});
      shop.level.apply(input::Condition{.client = 0, .god = true});
      shop.play(1200ms);
      const std::vector<std::string> faults_of_map = output_of(shop);
      for (const std::string& weapon : weapons) {
        shop.level.apply(input::Give{.weapon = weapon, .ammo = 3});
        const auto held = weapon_named(weapon);
        shop.keys[0].weapon = game == GameKind::et ? static_cast<std::uint8_t>(*held) : shop.keys[0].weapon + 1;
        shop.play(150ms);
        shop.hold(0, button::attack, 150ms);
        shop.play(100ms);
      }
      std::set<std::string> fired;
      for (const Logged& shot : shop.events("fire")) fired.insert(shot.text);
      EXPECT_GE(fired.size(), weapons.size() * 3 / 4) << highest;
      EXPECT_EQ(output_of(shop), faults_of_map);
      EXPECT_NO_THROW(shop.level.restore(shop.level.save()));
    }
  }
}

TEST(HeavyAirStrike, DropsThirtyTwoHeavyBombsAndKeepsTheNextStrikeWaiting) {
  Workshop shop(field_with(""), lua(project_text("assets/mods/heavy_airstrike.lua")));
  shop.join(0, allies, {-3000, 0, 25});
  shop.fire(0, "smoke_canister", {0, 0, 1});
  shop.fire(0, "smoke_canister", {0, 0, 1});
  shop.play(5500ms);
  EXPECT_EQ(shop.level.get<Missile>(shop.all("air strike").at(0)).splash_damage, 600);
  shop.play(6s);
  EXPECT_THAT(explosions_of(shop, "air strike", {}), SizeIs(32));
  EXPECT_THAT(shop.news(), testing::Contains(HasSubstr("planes are busy")));
  EXPECT_THAT(output_of(shop), IsEmpty());
}

TEST(ExtraMine, LetsATeamArmElevenAndSaysHowManyAreLeft) {
  Workshop shop(field_with(""), lua(project_text("assets/mods/extra_mine.lua")));
  const Entity engineer = shop.hire(0, allies, on_soft_ground);
  EXPECT_LE(3 * charge_cost(shop.level, engineer, Weapon::landmine), full_charge(shop.level, engineer));
  for (int mine = 0; mine <= 11; ++mine) {
    EXPECT_EQ(shop.level.alive(bury_mine(shop, on_soft_ground + Vec3{200 * static_cast<float>(mine), 0, 0})),
              mine < 11);
  }
  EXPECT_THAT(shop.log, testing::Contains(testing::Field(&Logged::text, HasSubstr("Mines left: 0"))));
  EXPECT_THAT(output_of(shop), IsEmpty());
}

}  // namespace
}  // namespace gentity::et
