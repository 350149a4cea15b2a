#include <gtest/gtest.h>

#include <algorithm>

#include "gentity/net_state.hpp"
#include "player_move_runner.hpp"

namespace gentity::test {
namespace {

using namespace arena;
using Events = std::vector<Event>;

constexpr int medkit_item = 27;

int refire_ms(int which_weapon, int which_powerup = powerup::none) {
  Runner runner;
  runner.give_weapon(which_weapon, 10);
  runner.player.weapon = runner.keys.weapon = which_weapon;
  runner.player.powerups[which_powerup] = 60s;
  runner.keys.buttons = button::attack;
  runner.step();
  return runner.player.weapon_time;
}

TEST(WeaponTiming, PowerupsShortenTheWait) {
  EXPECT_EQ(refire_ms(weapon::railgun), 1500);
  EXPECT_EQ(refire_ms(weapon::railgun, powerup::haste), 1153);
  EXPECT_EQ(refire_ms(weapon::railgun, powerup::ammo_regen), 1153);
  EXPECT_EQ(refire_ms(weapon::railgun, powerup::scout), 1000);
  EXPECT_EQ(refire_ms(weapon::chaingun, powerup::scout), 20);
}

TEST(WeaponTiming, TheRateOfFireDoesNotDependOnTheSlice) {
  for (const Time each : {8ms, 33ms, 50ms}) {
    Runner runner;
    runner.keys.buttons = button::attack;
    runner.run(2950ms, each);
    EXPECT_EQ(runner.player.ammo[weapon::machinegun], 70);
    EXPECT_EQ(runner.torso(), animation::attack);
  }
}

TEST(WeaponTiming, AnEmptyWeaponClicksAndAnEndlessOneIsNeverSpent) {
  Runner runner;
  runner.keys.buttons = button::attack;
  runner.give_weapon(weapon::machinegun, 1);
  runner.run(600ms);
  EXPECT_EQ(runner.events, (Events{Event::fire_weapon, Event::no_ammo}));
  EXPECT_EQ(runner.player.flags & entity_flag::firing, 0U);
  runner.give_weapon(weapon::machinegun, 999);
  runner.run(600ms);
  EXPECT_EQ(runner.player.ammo[weapon::machinegun], 999);
  EXPECT_NE(runner.player.flags & entity_flag::firing, 0U);
}

TEST(WeaponTiming, ASwitchDropsAndThenRaises) {
  Runner runner;
  runner.keys.weapon = weapon::gauntlet;
  runner.run(200ms);
  EXPECT_EQ(runner.player.weapon, weapon::machinegun);
  EXPECT_EQ(runner.torso(), animation::drop);
  runner.run(250ms);
  EXPECT_EQ(runner.player.weapon, weapon::gauntlet);
  EXPECT_EQ(runner.torso(), animation::raise);
  runner.step();
  EXPECT_EQ(runner.player.weapon_state, WeaponState::ready);
  EXPECT_EQ(runner.torso(), animation::gauntlet_stand);
  EXPECT_EQ(runner.events, Events{Event::change_weapon});
}

TEST(WeaponTiming, ASwitchCanBeInstantButNeverToAWeaponNotOwned) {
  Runner runner;
  runner.options.dmflags = dmflag::instant_weapon_change;
  runner.keys.weapon = weapon::bfg;
  runner.step();
  EXPECT_EQ(runner.player.weapon, weapon::machinegun);
  runner.give_weapon(weapon::bfg, 1);
  runner.step();
  EXPECT_EQ(runner.player.weapon, weapon::bfg);
  EXPECT_EQ(runner.events, Events{});
}

TEST(WeaponTiming, TheGauntletFiresOnlyWhenItHits) {
  Runner runner;
  runner.player.weapon = runner.keys.weapon = weapon::gauntlet;
  runner.keys.buttons = button::attack;
  runner.step();
  EXPECT_EQ(runner.events, Events{});
  runner.options.gauntlet_hit = true;
  runner.step();
  EXPECT_EQ(runner.events, Events{Event::fire_weapon});
  EXPECT_EQ(runner.torso(), animation::gauntlet_attack);
}

TEST(WeaponTiming, TheClickThatRespawnsDoesNotFire) {
  Runner runner;
  runner.player.move_flags = move_flag::respawned;
  runner.keys.buttons = button::attack;
  runner.run(1s);
  EXPECT_EQ(runner.events, Events{});
  runner.keys.buttons = 0;
  runner.step();
  runner.keys.buttons = button::attack;
  runner.step();
  EXPECT_EQ(runner.events, Events{Event::fire_weapon});
}

TEST(Holdable, IsUsedOncePerPress) {
  Runner runner;
  runner.player.holdable_item = medkit_item;
  runner.keys.buttons = button::use_holdable;
  runner.run(1s);
  EXPECT_EQ(runner.player.holdable_item, 0);
  runner.keys.buttons = 0;
  runner.step();
  runner.keys.buttons = button::use_holdable;
  runner.step();
  EXPECT_EQ(runner.events, (Events{Event::use_item + holdable::medkit, Event::use_item}));
}

TEST(Holdable, AMedkitIsKeptAtFullHealthButStillBlocksTheWeapon) {
  Runner runner;
  runner.player.holdable_item = medkit_item;
  runner.player.health = 125;
  runner.keys.buttons = button::use_holdable | button::attack;
  runner.run(1s);
  EXPECT_EQ(runner.player.holdable_item, medkit_item);
  EXPECT_EQ(runner.events, Events{});
}

}  // namespace
}  // namespace gentity::test
