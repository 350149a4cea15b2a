// What earns skill points, and the score that they add up to.
#include "firing_range.hpp"
#include "games/et/classes/items.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/players/life.hpp"

namespace gentity::et {
namespace {

float points_of(const Level& level, Entity player, Skill skill) {
  return level.get<ClientPersistent>(player).skill_points.at(static_cast<std::size_t>(skill));
}

int score_of(const Level& level, Entity player) { return level.player_state(player)->standing.score; }

TEST(SkillPoints, EachMeansOfAKillHasItsSkillAndPoints) {
  for (const auto& [means, skill, points] : {std::tuple(Means::knife, Skill::light_weapons, 3),
                                             {Means::rifle, Skill::light_weapons, 3},
                                             {Means::hand_grenade, Skill::light_weapons, 3},
                                             {Means::smoke_canister, Skill::light_weapons, 3},
                                             {Means::panzerfaust, Skill::heavy_weapons, 3},
                                             {Means::rifle_grenade, Skill::engineering, 3},
                                             {Means::dynamite, Skill::engineering, 4},
                                             {Means::landmine, Skill::engineering, 4},
                                             {Means::air_strike, Skill::signals, 3},
                                             {Means::artillery, Skill::signals, 4},
                                             {Means::satchel, Skill::covert, 5}}) {
    FiringRange260 range;
    const Entity killer = range.enlist(allies, "soldier", on_foot(0));
    for (const Team team : {axis, allies}) {
      const Entity victim = range.enlist(team, "soldier", on_foot(0, team == axis ? 200 : -200));
      range.level.damage(victim, {.amount = 120, .attacker = killer, .inflictor = killer, .means = means});
    }
    EXPECT_EQ(points_of(range.level, killer, skill), points) << to_string(means);
    EXPECT_EQ(score_of(range.level, killer), points) << to_string(means);
  }
}

TEST(SkillPoints, AHeadShotEarnsFiveAndAScopeTrainsCovert) {
  for (const auto& [weapon, pitch, skill, points] : {std::tuple(Weapon::covert_garand, 0.0F, Skill::light_weapons, 5),
                                                     {Weapon::covert_garand, 25.0F, Skill::light_weapons, 3},
                                                     {Weapon::scoped_garand, 0.0F, Skill::covert, 5},
                                                     {Weapon::scoped_garand, 25.0F, Skill::covert, 3}}) {
    FiringRange range;
    const Entity killer = range.enlist(allies, "covertops", on_foot(0), "covert_garand");
    range.enlist(axis, "soldier", on_foot(60));
    range.level.apply(input::Condition{.client = 1, .health = 10});
    range.look(killer, pitch, 0);
    range.select(killer, weapon);
    range.tap(killer, 200ms);
    EXPECT_EQ(points_of(range.level, killer, skill), points) << name_of(weapon) << " at " << pitch;
    EXPECT_EQ(score_of(range.level, killer), points);
  }
}

TEST(SkillPoints, AReviveEarnsNothingAfterATeamKill) {
  for (const auto& [team, points] : {std::pair(axis, 4), {allies, 0}}) {
    FiringRange range;
    const Entity medic = range.enlist(allies, "medic", on_foot(0));
    const Entity victim = range.enlist(allies, "soldier", on_foot(100));
    const Entity killer = range.enlist(team, "soldier", on_foot(200));
    range.level.damage(victim, {.amount = 120, .attacker = killer, .means = Means::pistol});
    revive(range.level, victim, medic);
    EXPECT_EQ(points_of(range.level, medic, Skill::first_aid), points);
  }
}

TEST(SkillPoints, AUniformEarnsFiveAndADefusedSatchelSix) {
  FiringRange range;
  const Entity covert = range.enlist(allies, "covertops", on_foot(0));
  range.enlist(axis, "soldier", on_foot(50));
  range.command(1, "kill");
  range.look(covert, 50, 0);
  range.hold(covert, button::activate, 2550ms);
  EXPECT_EQ(points_of(range.level, covert, Skill::covert), 5);

  const Entity engineer = range.enlist(axis, "engineer", on_foot(500));
  const Entity satchel = throw_satchel(range.level, covert, {.from = {510, 0, 5}});
  range.look(engineer, 80, 0);
  range.select(engineer, Weapon::pliers);
  range.hold(engineer, button::attack, 5s);
  EXPECT_FALSE(range.level.alive(satchel));
  EXPECT_EQ(points_of(range.level, engineer, Skill::engineering), 6);
}

TEST(SkillPoints, APackEarnsNothingFromTheClassThatMakesIt) {
  for (const auto& [taker_class, for_health, for_ammo] :
       {std::tuple("soldier", 1, 1), {"medic", 0, 1}, {"fieldops", 1, 0}}) {
    FiringRange260 range;
    const Entity giver = range.enlist(allies, "soldier", on_foot(500));
    range.hurt(range.enlist(allies, taker_class, on_foot(0)), 50);
    drop_health_pack(range.level, {.dropper = giver, .from = on_foot(0)});
    drop_ammo_pack(range.level, {.dropper = giver, .from = on_foot(0)}, 1);
    range.play(500ms);
    ASSERT_EQ(range.events("pickup").size(), 2) << taker_class;
    EXPECT_EQ(points_of(range.level, giver, Skill::first_aid), for_health) << taker_class;
    EXPECT_EQ(points_of(range.level, giver, Skill::signals), for_ammo) << taker_class;
  }
}

TEST(SkillPoints, OnlyAnExplosiveEarnsAStructuresPoints) {
  for (const auto& [means, points] : {std::pair(Means::pistol, 0), {Means::flamethrower, 0}, {Means::panzerfaust, 5}}) {
    FiringRange range(field({}, R"({ "classname" "func_explosive" "constructible_destructxpbonus" "5")" +
                                    brush_text({{100, -50, 0}, {120, 50, 100}}) + "}"));
    const Entity player = range.enlist(allies, "soldier", on_foot(0));
    range.level.damage(range.all("func_explosive").at(0),
                       {.amount = 150, .attacker = player, .inflictor = player, .means = means});
    range.play(200ms);
    EXPECT_THAT(range.all("func_explosive"), testing::IsEmpty());
    EXPECT_EQ(score_of(range.level, player), points) << to_string(means);
  }
}

TEST(Score, IsTheSumOfTheSkillPointsWithoutThoseForObjectives) {
  FiringRange range;
  const Entity player = range.enlist(allies, "engineer", on_foot(0));
  add_skill_points(range.level, player, Skill::engineering, 7.5F);
  EXPECT_EQ(score_of(range.level, player), 7);
  add_skill_points(range.level, player, Skill::covert, 7.5F);
  add_objective_points(range.level, player, 10);
  range.command(0, "kill");
  range.play(31s);
  EXPECT_EQ(score_of(range.level, player), 15);
  EXPECT_EQ(range.level.get<ClientPersistent>(player).objective_points, 10);
}

TEST(Score, KeepsWhatAModSets) {
  FiringRange range;
  const Entity player = range.enlist(allies, "engineer", on_foot(0));
  range.level.player_state(player)->standing.score = 100;
  add_skill_points(range.level, player, Skill::engineering, 3);
  range.level.get<ClientPersistent>(player).skill_points.at(0) = 20;
  range.play(50ms);
  EXPECT_EQ(score_of(range.level, player), 123);
}

}  // namespace
}  // namespace gentity::et
