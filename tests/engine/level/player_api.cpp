// gentity/player.hpp and gentity/et/player.hpp, in both games.
#include <gmock/gmock.h>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/command.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::ThrowsMessage;

auto refused(const std::string& words) { return ThrowsMessage<CallError>(HasSubstr(words)); }

/// A red player at (0 0 0) and a blue one 300 units ahead, past their spawn protection.
class PlayerApi : public testing::TestWithParam<GameKind> {
 protected:
  explicit PlayerApi(GameKind game = GetParam())
      : is_et(game == GameKind::et),
        scene(Map::from_source(MapText().add("item_health", {{"origin", "0 400 20"}}).text(), "test.map", game),
              {.settings = is_et ? std::vector<KeyValue>() : std::vector<KeyValue>{{"g_gametype", "3"}}}),
        red(scene.place(0, {}, Team::red)),
        blue(scene.place(1, {300, 0, 0}, Team::blue)) {
    scene.play(2s);
  }

  Vec3 origin_of(Entity player) { return level.player_state(player)->origin; }
  float run_for_a_second() {
    const Vec3 start = origin_of(red);
    scene.keys[0].right = 127;
    scene.play(1s);
    scene.keys[0].right = 0;
    return length(origin_of(red) - start);
  }

  bool is_et;
  Scene scene;
  Level& level = scene.level;
  Entity red;
  Entity blue;
};

TEST_P(PlayerApi, SpeedAndGravityAreOnePlayersForOneLife) {
  const float usual = run_for_a_second();
  scene.play(1s);
  set_player_speed(level, red, 160);
  EXPECT_NEAR(run_for_a_second(), usual / 2, usual / 10);

  set_player_gravity(level, red, 80);
  for (const Entity player : {red, blue}) level.set_origin(player, origin_of(player) + Vec3{0, 0, 60});
  scene.play(1s);
  EXPECT_NEAR(origin_of(red).z, 44, 4);
  EXPECT_TRUE(is_on_ground(level, blue));
  EXPECT_FALSE(is_on_ground(level, red));

  respawn(level, red);
  scene.step();
  EXPECT_EQ(level.player_state(red)->speed, 320);
  EXPECT_EQ(level.player_state(red)->gravity, 800);
  EXPECT_THAT([&] { set_player_speed(level, red, -1); }, refused("must be from 0 to 20000"));
}

TEST_P(PlayerApi, AFrozenPlayerOnlyLooksAroundAndCanBeHurt) {
  const Vec3 spot = origin_of(red);
  const Bounds box = level.shared(red).box;
  set_move_type(level, red, MoveType::freeze);
  scene.keys[0].buttons = button::attack;
  scene.keys[0].up = 127;
  EXPECT_EQ(run_for_a_second(), 0);
  EXPECT_GE(level.health(blue), 100);
  EXPECT_EQ(level.net(red).flags & entity_flag::firing, 0);
  scene.keys[0].angles[1] = angle_to_short(90);
  const int health = level.health(red);
  level.damage(red, {.amount = 20, .attacker = blue, .direction = Vec3{1, 0, 0}});
  scene.step();
  EXPECT_EQ(level.player_state(red)->view_angles.y, 90);
  EXPECT_EQ(level.health(red), health - 20);
  EXPECT_EQ(level.shared(red).box, box);

  scene.keys[0] = {.weapon = scene.keys[0].weapon};
  set_move_type(level, red, MoveType::normal);
  scene.play(500ms);
  EXPECT_NEAR(length(origin_of(red) - spot), 0, 0.5);
  EXPECT_GT(run_for_a_second(), 150);
}

TEST_P(PlayerApi, ASpectatingPlayerKeepsTheirTeamAndTouchesNothing) {
  level.set_health(red, 10);
  set_move_type(level, red, MoveType::spectator);
  level.damage(red, {.amount = 500});
  teleport(level, red, origin_of(blue));
  scene.step();
  level.set_origin(red, {0, 400, 30});
  set_velocity(level, red, {});
  scene.play(500ms);
  EXPECT_EQ(level.health(red), 10);
  EXPECT_TRUE(is_living(level, blue));
  EXPECT_EQ(player_team(level, red), Team::red);
  EXPECT_FALSE(level.shared(red).link.linked);
  EXPECT_EQ(level.net(red).type, EntityType::invisible);
  EXPECT_EQ(origin_of(red).z, 30);

  set_move_type(level, red, MoveType::normal);
  scene.step();
  EXPECT_GT(level.health(red), 10);
  EXPECT_TRUE(level.shared(red).link.linked);
}

TEST_P(PlayerApi, AWoundedPlayerIsRevivedWhereTheyLie) {
  EXPECT_FALSE(revive_player(level, red));
  level.set(red, Trait::god);
  wound_player(level, red, blue);
  level.set(red, Trait::god, false);
  scene.play(500ms);
  EXPECT_EQ(move_type_of(level, red), MoveType::dead);
  EXPECT_EQ(level.player_state(red)->standing.deaths, 1);
  EXPECT_THAT([&] { set_move_type(level, red, MoveType::freeze); }, refused("revive or respawn them first"));

  ASSERT_TRUE(revive_player(level, red, 40));
  EXPECT_EQ(level.health(red), 40);
  EXPECT_LT(length(origin_of(red)), 30);
  scene.play(4s);
  EXPECT_TRUE(held_weapon(level, red));
  EXPECT_GT(run_for_a_second(), 150);
  level.damage(red, {.amount = 60, .attacker = blue});
  EXPECT_EQ(level.player_state(red)->standing.deaths, 2);
  EXPECT_THAT(scene.warnings("dead-entity"), IsEmpty());
}

TEST_P(PlayerApi, RespawnAndTeamTakeEffectAtOnce) {
  slay(level, red);
  EXPECT_FALSE(is_living(level, red));
  respawn(level, red);
  EXPECT_TRUE(is_living(level, red));
  EXPECT_LT(origin_of(red).x, -1900);
  scene.place(0, {});

  set_team(level, blue, Team::red);
  EXPECT_TRUE(is_living(level, blue));
  EXPECT_EQ(level.player_state(blue)->standing.team, Team::red);
  set_team(level, blue, Team::spectator);
  EXPECT_EQ(move_type_of(level, blue), MoveType::spectator);
  EXPECT_THAT([&] { respawn(level, blue); }, refused("is a spectator"));
  EXPECT_THAT([&] { set_team(level, blue, Team::free); }, refused("teams are"));
  EXPECT_THAT([&] { slay(level, world_entity); }, refused("the world is not a player"));
}

TEST_P(PlayerApi, ProtectionAndPowerupsLastAsLongAsGiven) {
  const std::string_view powerup = is_et ? "adrenaline" : "battle_suit";
  const auto lost_to_a_shot = [&] {
    level.set_health(red, 100);
    level.damage(red, {.amount = 40, .attacker = blue, .means = Means::machinegun});
    return 100 - level.health(red);
  };
  set_spawn_protection(level, red, 1s);
  set_powerup(level, red, powerup, 2s);
  EXPECT_EQ(lost_to_a_shot(), 0);
  scene.play(1s);
  EXPECT_EQ(spawn_protection_of(level, red), 0ms);
  EXPECT_EQ(powerup_left(level, red, powerup), 1s);
  EXPECT_EQ(lost_to_a_shot(), 20);
  set_powerup(level, red, powerup, 0s);
  EXPECT_EQ(lost_to_a_shot(), 40);
  EXPECT_THAT([&] { set_powerup(level, red, "wings", 1s); }, refused("the choices are"));
}

TEST_P(PlayerApi, AHiddenPlayerIsStillInTheWayAndSaved) {
  set_visible(level, blue, false);
  set_max_health(level, blue, 300);
  level.set_health(blue, 300);
  level.apply(input::UserInfo{1, {{"name", "Baker"}}});
  level.restore(level.save());
  scene.play(2s);
  EXPECT_EQ(level.net(blue).type, EntityType::invisible);
  EXPECT_EQ(level.trace({.start = {100, 0, 30}, .end = {400, 0, 30}, .mask = mask::shot}).entity, blue);
  EXPECT_EQ(level.health(blue), 300);
  respawn(level, blue);
  EXPECT_EQ(level.net(blue).type, EntityType::player);
}

TEST_P(PlayerApi, WeaponsAreGivenHeldAndTaken) {
  const std::string_view gun = is_et ? "fg42" : "railgun";
  for (const std::string_view each : weapons_of(level, red)) take_weapon(level, red, each);
  EXPECT_THAT(weapons_of(level, red), IsEmpty());
  EXPECT_EQ(held_weapon(level, red), std::nullopt);
  give_weapon(level, red, gun, 7);
  hold_weapon(level, red, gun);
  scene.play(1s);
  EXPECT_EQ(held_weapon(level, red), gun);
  EXPECT_EQ(ammo_of(level, red, gun), 7);
  take_weapon(level, red, gun);
  EXPECT_THAT(weapons_of(level, red), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(BothGames, PlayerApi, testing::Values(GameKind::arena, GameKind::et));

struct ArenaPlayerApi : PlayerApi {
  ArenaPlayerApi() : PlayerApi(GameKind::arena) {}
};

/// A client predicts by playing its commands on the latest player state that it has been sent.
TEST_F(ArenaPlayerApi, MovesFollowFromThePlayerStateAlone) {
  set_player_speed(level, red, 500);
  set_player_gravity(level, red, 200);
  for (const MoveType type : {MoveType::freeze, MoveType::spectator, MoveType::noclip, MoveType::normal}) {
    set_move_type(level, red, type);
    scene.keys[0] = {.angles = {0, 20000, 0}, .buttons = button::attack, .weapon = 2, .forward = 127, .up = 127};
    scene.step();
    PlayerState predicted = *level.player_state(red);
    for (int frame = 0; frame < 10; ++frame) {
      scene.step();
      arena::move_player(space_of(level), predicted, scene.keys[0],
                         arena::move_options(level, red, mask::player_solid));
    }
    EXPECT_EQ(predicted.origin, origin_of(red)) << static_cast<int>(type);
    EXPECT_EQ(predicted.velocity, velocity_of(level, red));
    EXPECT_EQ(predicted.flags, level.player_state(red)->flags);
  }
}

TEST_F(ArenaPlayerApi, AModelOutlastsLivesAndUserInfo) {
  constexpr int first_player = 544;
  set_model(level, red, "major/red");
  respawn(level, red);
  level.apply(input::UserInfo{0, {{"name", "Able"}, {"team_model", "grism"}}});
  EXPECT_THAT(outbox_of(level).configstring(first_player), HasSubstr(R"(\model\major/red\hmodel\major/red\)"));
  set_model(level, red, "");
  EXPECT_EQ(model_of(level, red), "grism");
  EXPECT_THAT([&] { set_model(level, red, R"(x\n\y)"); }, refused("a name such as"));
}

TEST_F(ArenaPlayerApi, AHoldableCanBeUsed) {
  level.set_health(red, 10);
  set_holdable(level, red, "medkit");
  EXPECT_EQ(holdable_of(level, red), "medkit");
  scene.keys[0].buttons = button::use_holdable;
  scene.step();
  EXPECT_GT(level.health(red), 120);
  EXPECT_EQ(holdable_of(level, red), std::nullopt);
  EXPECT_THAT([&] { et::set_charge_share(level, red, 1); }, refused("only W:ET's players"));
  EXPECT_FALSE(et::is_wounded(level, red));
}

TEST_F(ArenaPlayerApi, ARevivedPlayerGetsUpBesideWhoeverStandsOnThem) {
  wound_player(level, red);
  scene.place(1, {});
  ASSERT_TRUE(revive_player(level, red));
  EXPECT_NEAR(length(origin_of(red) - origin_of(blue)), 32, 1);
}

struct EtPlayerApi : PlayerApi {
  EtPlayerApi() : PlayerApi(GameKind::et) {}
};

TEST_F(EtPlayerApi, AClassBringsItsWeaponsAndOutlastsALife) {
  et::set_player_class(level, red, et::PlayerClass::engineer);
  EXPECT_THAT(weapons_of(level, red), Contains("pliers"));
  et::set_player_class(level, red, et::PlayerClass::soldier, "panzerfaust");
  EXPECT_THAT(weapons_of(level, red), Not(Contains("pliers")));
  respawn(level, red);
  EXPECT_EQ(held_weapon(level, red), "panzerfaust");
  EXPECT_THAT([&] { et::set_player_class(level, red, et::PlayerClass::medic, "panzerfaust"); }, refused("cannot have"));
  EXPECT_EQ(et::player_class_of(level, red), et::PlayerClass::soldier);
  EXPECT_THAT([&] { set_model(level, red, "major"); }, refused("team and class"));
}

TEST_F(EtPlayerApi, ChargeFillsFromWhereItIsSetAndSkillsReachTheScore) {
  et::set_charge_share(level, red, 0.25F);
  scene.play(5s);
  EXPECT_FLOAT_EQ(et::charge_share(level, red), 0.5F);
  set_score(level, red, 100);
  et::add_skill_points(level, red, et::Skill::signals, 55);
  et::set_skill_level(level, red, et::Skill::covert, 4);
  scene.step();
  EXPECT_EQ(player_score(level, red), 155);
  EXPECT_THAT(
      (std::array{et::skill_level(level, red, et::Skill::signals), et::skill_level(level, red, et::Skill::covert)}),
      ElementsAre(2, 4));
}

}  // namespace
}  // namespace gentity::test
