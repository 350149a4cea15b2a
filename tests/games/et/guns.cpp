// Mounted guns, worked with players' own commands.
#include "games/et/entity_state.hpp"
#include "games/et/guns/gun.hpp"
#include "games/et/guns/standing_gun.hpp"
#include "games/et/round.hpp"
#include "reference.hpp"
#include "workshop.hpp"

namespace gentity::et {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

constexpr Vec3 behind_the_gun{-40, 0, 25};
constexpr Vec3 beside_the_tank{0, -90, 25};
constexpr Vec3 downrange{600, 0, 25};

Map nest(const std::string& keys = {}, std::string_view classname = "misc_mg42") {
  return field_with(placed(classname, "origin=0 0 24|targetname=gun|" + keys));
}

Map tank(const std::string& more = {}) {
  return field_with(
      placed("script_mover", "targetname=tank|scriptname=tank|health=500|spawnflags=138",
             Bounds{{-80, -50, 1}, {80, 50, 80}}) +
          placed("info_notnull", "targetname=stop|origin=400 0 0") + more,
      announcing("tank", {"mg42 mount", "mg42 unmount"}, "spawn\n{\nwait 6000\ngotomarker stop 200 wait\n}"));
}

Entity the_gun(const Workshop& shop) {
  for (const Entity entity : shop.level.entities()) {
    if (shop.level.find<GunEmplacement>(entity) != nullptr) return entity;
  }
  throw std::runtime_error("there is no gun");
}

void press_activate(Workshop& shop, int client = 0) {
  shop.hold(client, button::activate, 50ms);
  shop.play(50ms);
}

Entity man_the_gun(Workshop& shop) {
  const Entity player = shop.hire(0, allies, behind_the_gun);
  press_activate(shop);
  return player;
}

Vec3 view_after_turning(Workshop& shop, Vec3 toward, Time span = 1s) {
  for (Time spent = 0ms; spent < span; spent += 50ms) {
    shop.look(0, toward);
    shop.play(50ms);
  }
  const Vec3 view = shop.level.player_state(shop.level.player(0))->view_angles;
  return {std::round(std::remainder(view.x, 360.0F)), std::round(std::remainder(view.y, 360.0F)), 0};
}

TEST(Mg42, MatchesEveryRowOfTheRecording) {
  NEEDS_REFERENCE_DATA();
  const Map map = load_map("erdenberg_t2");
  const std::vector<Row> rows = read_table("mg42.tsv.gz");
  int cases = 0;
  for (auto row = rows.begin(); row != rows.end(); ++cases) {
    Workshop shop(map);
    Level& level = shop.level;
    const Entity player = shop.hire(0, axis, {7612, -144, -391});
    const Entity gun = the_gun(shop);
    shop.look(0, {15, -90, 0});
    const Time start = level.now();
    for (const Row& first = *row;
         row != rows.end() && row->at("case") == first.at("case") && row->at("cmd_ms") == first.at("cmd_ms"); ++row) {
      const std::size_t logged = shop.log.size();
      shop.keys[0].buttons =
          (row->at("fire") == "1" ? button::attack : 0) | (row->at("activate") == "1" ? button::activate : 0);
      if (row->at("after") == "cmd") {
        shop.send_commands(start + Time(std::stoi(row->at("t"))));
      } else {
        level.frame();
      }
      const auto count = [&](const char* kind) {
        return std::ranges::count(std::span(shop.log).subspan(logged), kind, &Logged::kind);
      };
      std::string recorded;
      for (const char* column :
           {"mounted", "shot", "overheat", "player_heat", "player_timer", "gun_heat", "gun_timer", "gun_flag"}) {
        recorded += row->at(column) + ' ';
      }
      ASSERT_EQ(
          fmt::format("{:d} {} {} {} {} {} {} {:d} ", is_mounted(level, player), count("shot"), count("overheat"),
                      level.get<Gunner>(player).heat, level.player_state(player)->weapon_time, level.get<Gun>(gun).heat,
                      level.get<Gun>(gun).backup_weapon_time, level.get<GunEmplacement>(gun).hot_until.has_value()),
          recorded)
          << row->at("case") << " with " << row->at("cmd_ms") << " ms commands, after the " << row->at("after")
          << " at " << row->at("t");
    }
  }
  EXPECT_EQ(cases, 6);
}

TEST(Mg42, OverheatsOnThe33rdShotAndKeepsItsHeatForTheNextGunner) {
  Workshop shop(nest().with_edition(Edition::v2_60));
  man_the_gun(shop);
  const Entity next = shop.hire(1, axis, {-40, 60, 25});
  shop.hold(0, button::attack, 3s);
  EXPECT_THAT(shop.events("shot"), SizeIs(33));
  EXPECT_THAT(shop.events("overheat"), SizeIs(1));
  press_activate(shop);
  const int heat = shop.level.get<Gun>(the_gun(shop)).heat;
  EXPECT_GT(heat, 1000);
  shop.look_at(1, {0, 0, 64});
  shop.hold(1, button::activate, 50ms);
  EXPECT_EQ(shop.level.get<Gunner>(next).heat, heat);
  shop.play(50ms);
  press_activate(shop, 1);
  shop.play(3s);
  EXPECT_EQ(shop.level.next_think(the_gun(shop)), 0ms) << "a cold gun sleeps";
}

TEST(Mg42, CoolsAsFastAt20And125Hz) {
  for (const Time frame_length : {50ms, 8ms}) {
    Workshop shop(nest(), {.frame_length = frame_length});
    man_the_gun(shop);
    press_activate(shop);
    int& heat = shop.level.get<Gun>(the_gun(shop)).heat;
    heat = 1400;
    shop.level.think(the_gun(shop), 50ms);
    shop.play(2s);
    EXPECT_NEAR(heat, 1400 - 2 * 600, 30) << frame_length.count();
  }
}

TEST(Mg42, ParksThePlayersOwnWeaponTimer) {
  Workshop shop(nest());
  const Entity player = shop.hire(0, allies, behind_the_gun);
  PlayerState& state = *shop.level.player_state(player);
  state.weapon_time = 1050;
  press_activate(shop);
  EXPECT_EQ(state.weapon_time, 0);
  shop.hold(0, button::attack, 500ms);
  shop.hold(0, button::activate, 50ms);
  EXPECT_EQ(state.weapon_time, 1000);
}

TEST(Mg42, TurnsAtALimitedRateWithinItsArcsAndHurtsWhatItHits) {
  Workshop shop(nest("harc=60|varc=40"));
  const Entity player = man_the_gun(shop);
  EXPECT_EQ(view_after_turning(shop, {0, 90, 0}, 100ms), (Vec3{0, 30, 0}));
  EXPECT_EQ(view_after_turning(shop, {-80, 90, 0}), (Vec3{-40, 60, 0}));
  EXPECT_EQ(view_after_turning(shop, {80, -90, 0}), (Vec3{20, -60, 0}));
  EXPECT_GT(shop.level.shared(player).origin.y, 25) << "the gunner swings round behind it";
  view_after_turning(shop, {});
  const Entity victim = shop.join(1, axis, downrange);
  const int health = shop.level.health(victim);
  shop.hold(0, button::attack, 50ms);
  EXPECT_EQ(shop.level.health(victim), health - 20);
}

TEST(Mg42, CannotBeTakenFromTheFrontOrCrouchingOrTwice) {
  Workshop shop(nest());
  const Entity player = shop.hire(0, allies, {40, 0, 25});
  shop.look(0, {0, 180, 0});
  press_activate(shop);
  EXPECT_FALSE(is_mounted(shop.level, player));
  shop.go(0, behind_the_gun);
  shop.look(0, {});
  shop.keys[0].up = -127;
  shop.play(300ms);
  press_activate(shop);
  EXPECT_FALSE(is_mounted(shop.level, player));
  shop.keys[0].up = 0;
  shop.play(300ms);
  press_activate(shop);
  EXPECT_TRUE(is_mounted(shop.level, player));
  EXPECT_FALSE(try_mount(shop.level, the_gun(shop), shop.join(1, allies, {-40, 60, 25})));
}

TEST(Mg42, LosesItsGunnerInEveryWay) {
  const std::vector<std::function<void(Workshop&)>> ways{
      [](Workshop& shop) { shop.command(0, "kill"); },
      [](Workshop& shop) { shop.command(0, "team spectator"); },
      [](Workshop& shop) { shop.level.apply(input::Leave{0}); },
      [](Workshop& shop) { shop.go(0, downrange); },
      [](Workshop& shop) { set_state(shop.level, the_gun(shop), EntityState::invisible); },
      [](Workshop& shop) { shop.blast(0, {0, 30, 48}, Means::panzerfaust, 500); },
  };
  for (const auto& way : ways) {
    Workshop shop(nest());
    const Entity player = man_the_gun(shop);
    ASSERT_TRUE(is_mounted(shop.level, player));
    way(shop);
    shop.play(100ms);
    EXPECT_FALSE(is_mounted(shop.level, player)) << &way - ways.data();
    EXPECT_FALSE(shop.level.get<Gun>(the_gun(shop)).gunner) << &way - ways.data();
  }
}

TEST(Mg42, IsRepairedBy86Strokes) {
  for (const bool has_tripod : {true, false}) {
    Workshop shop(nest(has_tripod ? "health=100" : "health=100|spawnflags=2").with_edition(Edition::v2_60));
    const Entity player = shop.hire(0, allies, behind_the_gun);
    shop.hire(1, axis, downrange);
    const Entity gun = the_gun(shop);
    shop.blast(1, {0, 30, 48}, Means::hand_grenade);
    press_activate(shop);
    EXPECT_FALSE(is_mounted(shop.level, player));
    shop.strokes(0, 85);
    EXPECT_TRUE(is_broken_gun(shop.level, gun));
    shop.strokes(0, 1);
    EXPECT_FALSE(is_broken_gun(shop.level, gun));
    EXPECT_EQ(shop.level.health(gun), has_tripod ? 0 : 350);
    EXPECT_EQ(shop.level.health(shop.all("misc_mg42base").at(0)), has_tripod ? 350 : 100);
    EXPECT_EQ(shop.level.get<ClientPersistent>(player).objective_points, 2);
    EXPECT_EQ(shop.level.player_state(player)->standing.score, 3);
    press_activate(shop);
    EXPECT_TRUE(is_mounted(shop.level, player));
  }
}

TEST(AaGun, TurnsRightRoundButNotDownAndNeverOverheats) {
  Workshop shop(nest("", "misc_aagun"));
  shop.hire(0, allies, {-70, 0, 25});
  press_activate(shop);
  EXPECT_EQ(view_after_turning(shop, {30, 170, 0}), (Vec3{0, 170, 0}));
  shop.hold(0, button::attack, 5s);
  EXPECT_THAT(shop.events("shot"), SizeIs(50));
  EXPECT_THAT(shop.events("overheat"), IsEmpty());
}

TEST(AaGun, HasABoxOfItsOwnAndPutsItsGunnerBackOutsideIt) {
  Workshop shop(nest("", "misc_aagun"));
  EXPECT_EQ(shop.level.shared(the_gun(shop)).box, (Bounds{{-48, -48, -24}, {48, 48, 56}}));
  const Entity player = shop.hire(0, allies, {-70, 0, 25});
  press_activate(shop);
  ASSERT_TRUE(is_mounted(shop.level, player));
  press_activate(shop);
  EXPECT_EQ(shop.level.shared(player).origin.x, -70);
}

TEST(Mg42, LosesItsHeatWhenItBreaksUnmanned) {
  Workshop shop(nest());
  shop.hire(0, allies, downrange);
  shop.level.get<Gun>(the_gun(shop)).heat = 1000;
  shop.blast(0, {0, 30, 48}, Means::panzerfaust, 500);
  EXPECT_EQ(shop.level.get<Gun>(the_gun(shop)).heat, 0);
}

TEST(MountedGuns, EachKindRefusesItsOwnSetOfWeapons) {
  struct Case {
    const char* weapon;
    bool fire_held;
    bool mounts_mg42;
    bool mounts_vehicle;
  };
  for (const Case& each : {Case{"thompson", true, true, true}, Case{"scoped_garand", false, false, true},
                           Case{"allied_grenade", true, false, false}, Case{"dynamite", true, false, false},
                           Case{"mortar", false, true, true}, Case{"set_mortar", false, false, false}}) {
    for (const bool vehicle : {false, true}) {
      Workshop shop(vehicle ? tank() : nest());
      const Entity player = shop.hire(0, allies, vehicle ? beside_the_tank : behind_the_gun);
      shop.look(0, {0, vehicle ? 90.0F : 0.0F, 0});
      shop.level.apply(input::Give{.weapon = each.weapon, .ammo = 10});
      shop.keys[0].weapon = static_cast<std::uint8_t>(*weapon_named(each.weapon));
      shop.play(600ms);
      const std::uint16_t fire = each.fire_held ? button::attack : 0;
      shop.hold(0, fire, 300ms);
      shop.hold(0, fire | button::activate, 100ms);
      EXPECT_EQ(is_mounted(shop.level, player), vehicle ? each.mounts_vehicle : each.mounts_mg42)
          << each.weapon << (vehicle ? " at a vehicle" : " at an MG42");
    }
  }
}

TEST(VehicleGun, IsLeftAtTheFirstSpotThatIsNotInASolid) {
  const auto exit_with = [](const std::string& obstacle, bool bystander) {
    Workshop shop(tank(obstacle));
    const Entity player = shop.hire(0, allies, beside_the_tank);
    if (bystander) shop.join(1, allies, {0, 128, 25});
    EXPECT_TRUE(try_mount(shop.level, shop.named("tank"), player));
    step_off_gun(shop.level, player);
    return shop.level.shared(player).origin.y;
  };
  EXPECT_EQ(exit_with(placed("func_static", "", Bounds{{-200, 70, 0}, {200, 80, 200}}), false), 128 - 2.5F);
  EXPECT_EQ(exit_with("", true), 128 - 2.5F);
  EXPECT_EQ(exit_with(placed("func_static", "", Bounds{{-200, 120, 0}, {200, 130, 200}}), false), -128 - 2.5F);
}

TEST(VehicleGun, CarriesItsGunnerAndKeepsItsLock) {
  Workshop shop(tank());
  const Entity player = shop.hire(0, allies, beside_the_tank);
  shop.look(0, {0, 90, 0});
  press_activate(shop);
  EXPECT_EQ(view_after_turning(shop, {60, 180 - 10, 0}, 500ms), (Vec3{14, 170, 0}));
  shop.play(4550ms);
  EXPECT_NEAR(shop.level.shared(player).origin.x, 403.3, 0.1);

  shop.hold(0, button::attack, 2300ms);
  round_of(shop.level).tanks_can_be_left = false;
  press_activate(shop);
  EXPECT_TRUE(rides_vehicle(shop.level, player));
  round_of(shop.level).tanks_can_be_left = true;
  press_activate(shop);
  EXPECT_NEAR(shop.level.shared(player).origin.y, 128 - 2.5, 0.1);
  EXPECT_THAT(shop.news(), ElementsAre("mg42 mount", "mg42 unmount"));

  const int lock = shop.level.get<Gun>(shop.named("tank")).backup_weapon_time;
  EXPECT_GT(lock, 1500);
  shop.play(400ms);
  ASSERT_TRUE(try_mount(shop.level, shop.named("tank"), player));
  EXPECT_EQ(shop.level.player_state(player)->weapon_time, lock - 500);
}

TEST(VehicleGun, LetsGoOfAGunnerWhoIsPlacedElsewhere) {
  Workshop shop(tank());
  const Entity player = shop.hire(0, allies, beside_the_tank);
  ASSERT_TRUE(try_mount(shop.level, shop.named("tank"), player));
  shop.go(0, downrange);
  shop.play(100ms);
  EXPECT_EQ(shop.level.shared(player).origin.x, downrange.x);
  EXPECT_THAT(shop.news(), ElementsAre("mg42 mount", "mg42 unmount"));
}

TEST(VehicleGun, EjectsItsGunnerWhenTheVehicleIsDestroyed) {
  Workshop shop(tank());
  const Entity player = shop.hire(0, allies, beside_the_tank);
  ASSERT_TRUE(try_mount(shop.level, shop.named("tank"), player));
  shop.level.damage(shop.named("tank"), {.amount = 500, .means = Means::panzerfaust});
  shop.play(50ms);
  EXPECT_FALSE(is_mounted(shop.level, player));
  EXPECT_FALSE(try_mount(shop.level, shop.named("tank"), player));
}

}  // namespace
}  // namespace gentity::et
