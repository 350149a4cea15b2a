// ET: Legacy's rules for a player's health, wounds, skill points and hints.
#include "firing_range.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/players/life.hpp"
#include "games/et/players/readout.hpp"
#include "workshop.hpp"

namespace gentity::et {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

void wound(FiringRange& range, Entity victim, Entity attacker, int amount) {
  range.level.damage(victim, {.amount = amount, .attacker = attacker, .inflictor = attacker, .means = Means::pistol});
}

Hint hint_of(FiringRange& range, Entity player) {
  range.play(200ms);
  return range.level.get<Readout>(player).hint;
}

TEST(LegacyHealth, TheMaximumFollowsTheTeamsMedicsAndKeepsWhatAModAdds) {
  FiringRange range;
  const Entity soldier = range.enlist(allies, "soldier", on_foot(0));
  range.level.player_state(soldier)->max_health += 50;
  const Entity medic = range.enlist(allies, "medic", on_foot(100));
  EXPECT_EQ(range.level.player_state(soldier)->max_health, 160);
  EXPECT_EQ(range.level.player_state(medic)->max_health, 123);
  for (const int health : {109, 111, 113}) {
    EXPECT_EQ(range.level.health(medic), health);
    range.play(1s);
  }
  range.command(1, "team axis");
  range.play(50ms);
  EXPECT_EQ(range.level.player_state(soldier)->max_health, 150);
}

TEST(LegacyDamage, ABlastIsRoundedAndItsPushIsLimited) {
  FiringRange range;
  const Entity thrower = range.enlist(allies, "soldier", on_foot(-2000));
  const Entity victim = range.enlist(axis, "soldier", on_foot(0));
  range.level.apply(input::Condition{.client = 1, .health = 500});
  range.level.damage(Blast{on_foot(-100.4F), 250, 250, thrower, thrower, Means::hand_grenade});
  EXPECT_EQ(range.level.health(victim), 350);
  EXPECT_EQ(range.level.player_state(victim)->velocity.x, 480);
}

TEST(LegacyDamage, ATeamMateDoesNotEvenPushWithoutFriendlyFire) {
  FiringRange range(field(), {.settings = {{"g_friendlyFire", "0"}}});
  const Entity shooter = range.enlist(allies, "soldier", on_foot(-100));
  const Entity mate = range.enlist(allies, "soldier", on_foot(0));
  range.level.damage(mate, {.amount = 50, .attacker = shooter, .direction = {{1, 0, 0}}});
  EXPECT_EQ(range.level.player_state(mate)->velocity, Vec3{});
}

TEST(LegacyWounds, LastUntilBelowMinus113AndKeepTheSatchel) {
  FiringRange range;
  const Entity covert = range.enlist(allies, "covertops", on_foot(0));
  const Entity satchel = throw_satchel(range.level, covert, {.from = {500, 0, 5}});
  range.hurt(covert, 150);
  range.hurt(covert, 63);
  EXPECT_TRUE(is_wounded(range.level, covert));
  EXPECT_TRUE(range.level.alive(satchel));
  range.hurt(covert, 1);
  EXPECT_TRUE(is_in_limbo(range.level, covert));
  EXPECT_FALSE(range.level.alive(satchel));
}

TEST(LegacyWounds, ASyringeReachesPastAnEnemyAndRestoresTheViewButNotTheScope) {
  FiringRange range;
  const Entity medic = range.enlist(allies, "medic", on_foot(0));
  const Entity sniper = range.enlist(allies, "covertops", on_foot(70), "covert_garand");
  const Entity enemy = range.enlist(axis, "soldier", on_foot(37, 200));
  range.look(sniper, 10, 90);
  range.select(sniper, Weapon::scoped_garand);
  range.hurt(sniper, 120);
  range.look(sniper, 0, -45);
  range.look(medic, 20, 0);
  range.select(medic, Weapon::syringe);
  EXPECT_EQ(range.level.get<Inventory>(sniper).view_lock, ViewLock::medic);
  EXPECT_EQ(range.level.get<Inventory>(sniper).view_lock_entity, medic);

  range.level.apply(input::Place{.client = static_cast<int>(enemy.slot), .origin = on_foot(37, 0)});
  range.tap(medic, 100ms);
  ASSERT_TRUE(is_standing(range.level, sniper));
  EXPECT_NEAR(range.level.player_state(sniper)->view_angles.y, 90, 0.1);
  EXPECT_EQ(range.level.get<ClientPersistent>(sniper).revives, 1);
  EXPECT_EQ(range.level.health(sniper), 55);
}

TEST(LegacySkills, HelpersOfAKillShareBattleSense) {
  FiringRange range;
  const Entity victim = range.enlist(axis, "soldier", on_foot(0));
  const Entity early = range.enlist(allies, "soldier", on_foot(100));
  const Entity helper = range.enlist(allies, "soldier", on_foot(200));
  const Entity killer = range.enlist(allies, "soldier", on_foot(300));
  wound(range, victim, early, 20);
  range.play(1550ms);
  wound(range, victim, helper, 50);
  wound(range, victim, killer, 50);
  EXPECT_EQ(skill_points_of(range.level, early, Skill::battle_sense), 0);
  EXPECT_EQ(skill_points_of(range.level, helper, Skill::battle_sense), 1.5);
  EXPECT_EQ(skill_points_of(range.level, killer, Skill::battle_sense), 0);
  EXPECT_EQ(skill_points_of(range.level, killer, Skill::light_weapons), 3);
}

TEST(LegacySkills, FightingEarnsBattleSenseEvery45Seconds) {
  FiringRange range;
  const Entity killer = range.enlist(allies, "soldier", on_foot(0));
  const Entity trader = range.enlist(axis, "soldier", on_foot(100));
  const Entity target = range.enlist(axis, "soldier", on_foot(200));
  const Entity idler = range.enlist(axis, "soldier", on_foot(300));
  const Entity fallen = range.enlist(axis, "soldier", on_foot(400));
  wound(range, killer, trader, 10);
  wound(range, trader, killer, 10);
  wound(range, target, killer, 10);
  wound(range, fallen, killer, 110);
  range.play(44s);
  EXPECT_EQ(skill_points_of(range.level, killer, Skill::battle_sense), 0);
  range.play(47s);
  for (const auto& [player, points] : {std::pair(killer, 8), {trader, 5}, {target, 2}, {idler, 0}}) {
    EXPECT_EQ(skill_points_of(range.level, player, Skill::battle_sense), points);
  }
}

TEST(LegacyHints, TellWhatThePlayerCanDoFromHere) {
  const Bounds ahead{{60, -40, 0}, {70, 40, 100}};
  for (const auto& [classname, keys, hint] : {std::tuple("func_door", "", Hint::door),
                                              {"func_door", "key=-1", Hint::locked_door},
                                              {"func_door", "allowteams=axis", Hint::locked_door},
                                              {"func_button", "", Hint::button},
                                              {"func_explosive", "health=50", Hint::breakable},
                                              {"func_explosive", "constructible_class=2", Hint::needs_satchel},
                                              {"func_explosive", "spawnflags=32", Hint::needs_tank},
                                              {"func_invisible_user", "", Hint::faulty},
                                              {"func_invisible_user", "cursorhint=HINT_ACTIVATE", Hint::use},
                                              {"func_static", "", Hint::none}}) {
    FiringRange range(field({}, placed(classname, keys, ahead)));
    const Entity player = range.enlist(allies, "soldier", on_foot(0));
    EXPECT_EQ(hint_of(range, player), hint) << classname << ' ' << keys;
    range.level.apply(input::Place{.origin = on_foot(-80)});
    EXPECT_EQ(hint_of(range, player), Hint::none) << classname << ' ' << keys;
  }
}

TEST(LegacyHints, FollowTheTakingOfAUniform) {
  FiringRange range;
  const Entity covert = range.enlist(allies, "covertops", on_foot(0));
  range.enlist(axis, "medic", on_foot(40));
  range.command(1, "kill");
  range.look(covert, 60, 0);
  range.keys(covert).up = -127;
  range.hold(covert, button::activate, 1s);
  EXPECT_EQ(hint_of(range, covert), Hint::uniform);
  EXPECT_EQ(range.level.get<Readout>(covert).hint_value, 100);
  range.hold(covert, button::activate, 1500ms);
  EXPECT_FALSE(is_disguised(range.level, covert));
  range.hold(covert, button::activate, 50ms);
  EXPECT_TRUE(is_disguised(range.level, covert));
  EXPECT_EQ(range.level.get<ClientPersistent>(covert).uniform_class, PlayerClass::medic);
  EXPECT_EQ(hint_of(range, covert), Hint::done);
}

TEST(LegacyDynamite, TakesOtherArmedDynamiteNearbyWithIt) {
  Workshop shop(field_with(""));
  shop.hire(0, allies, {0, 0, 25});
  std::vector<Entity> charges;
  for (const float x : {0.0F, 500.0F, 1200.0F}) {
    shop.go(0, {x, 0, 25});
    charges.push_back(shop.lay(0, Weapon::dynamite, "dynamite"));
    shop.strokes(0, 35);
  }
  shop.play(31s);
  EXPECT_THAT(shop.events("explode", charges[0]), SizeIs(1));
  EXPECT_THAT(shop.events("explode", charges[1]), IsEmpty());
  EXPECT_THAT(shop.events("explode", charges[2]), SizeIs(1));
}

TEST(LegacyMg42, IsRepairedBy85StrokesThatEachEarnAShare) {
  Workshop shop(field_with(placed("misc_mg42", "origin=0 0 24|health=100")));
  const Entity engineer = shop.hire(0, allies, {-40, 0, 25});
  shop.hire(1, axis, {600, 0, 25});
  shop.blast(1, {0, 30, 48}, Means::hand_grenade);
  shop.strokes(0, 84);
  EXPECT_THAT(shop.events("repaired"), IsEmpty());
  EXPECT_NEAR(skill_points_of(shop.level, engineer, Skill::engineering), 84 * 0.0353, 0.001);
  shop.strokes(0, 1);
  EXPECT_THAT(shop.events("repaired"), SizeIs(1));
}

}  // namespace
}  // namespace gentity::et
