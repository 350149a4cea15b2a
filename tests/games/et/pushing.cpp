// W:ET's own rules for movers and loose objects.
#include <random>

#include "engine/level/classes/classes.hpp"
#include "engine/level/physics.hpp"
#include "games/et/engineering/charge.hpp"
#include "games/et/movement/player_move.hpp"
#include "games/et/weapons/fire.hpp"
#include "workshop.hpp"

namespace gentity::et {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

constexpr float standing = 24.125F;
constexpr Bounds cart_box{{-32, -32, 0}, {32, 32, 64}};

/// From 5 s on, the cart drives 400 units along x at 100 units a second.
Map cart_field(const std::string& more = {}, const Bounds& box = cart_box) {
  return field_with(placed("script_mover", "scriptname=cart|targetname=cart|spawnflags=2", box) +
                        placed("path_corner", "origin=400 0 0|targetname=stop") + more,
                    "cart\n{\nspawn\n{\nwait 5000\ngotomarker stop 100 wait\n}\n}\n");
}

Entity stand(Workshop& shop, int client, float x, float y, float floor = 0) {
  shop.keys[client] = {};
  return shop.join(client, allies, {x, y, floor + standing});
}

Vec3 origin_of(const Workshop& shop, Entity player) { return shop.level.player_state(player)->origin; }

/// Stands players in a row before the cart, and returns how many survive its drive.
int survivors_of_row(int count) {
  Workshop shop(cart_field());
  for (int client = 0; client < count; ++client) stand(shop, client, 121 + 37 * static_cast<float>(client), 0);
  shop.play(9s);
  EXPECT_EQ(shop.level.shared(shop.named("cart")).origin.x, 400);
  return count - static_cast<int>(shop.events("die").size());
}

TEST(Pushing, ThatEndsInContactTriesNearbySpots) {
  Workshop shop(cart_field());
  const Entity player = stand(shop, 0, 120, -10);
  shop.play(9s);
  EXPECT_THAT(shop.events("blocked"), IsEmpty());
  EXPECT_GT(origin_of(shop, player).x, 450);
}

TEST(Pushing, IsPassedOnThroughTwoPlayers) {
  EXPECT_EQ(survivors_of_row(2), 2);
  EXPECT_EQ(survivors_of_row(3), 3);
}

TEST(Pushing, ByAVehicleThatTurnsHurtsNobodyInSmallGroupsInTheOpen) {
  std::mt19937 random(1);
  const auto between = [&](int low, int high) { return low + static_cast<int>(random() % (high - low)); };
  for (int round = 0; round < 40; ++round) {
    const std::string script =
        fmt::format("cart\n{{\nspawn\n{{\nwait 1500\nsetrotation 0 {} 0\ngotomarker stop {}\n}}\n}}\n",
                    between(-25, 25), between(60, 160));
    Workshop shop(
        field_with(placed("script_mover", "scriptname=cart|spawnflags=2", Bounds{{-140, -58, 0}, {140, 58, 100}}) +
                       placed("path_corner", fmt::format("origin=400 {} 0|targetname=stop", between(-200, 200))),
                   script));
    const auto x = static_cast<float>(between(165, 260));
    const auto y = static_cast<float>(between(-110, 70));
    stand(shop, 0, x, y);
    stand(shop, 1, x + static_cast<float>(between(0, 40)), y + 36.5F);
    shop.play(4s);
    EXPECT_EQ(shop.events("blocked").size(), 0U) << "round " << round;
  }
}

TEST(Pushing, TakesAPlayerPastACornerByTheFirstFreeSpot) {
  Workshop shop(cart_field(placed("func_static", "", Bounds{{200, 15, 0}, {216, 100, 100}})));
  const Entity player = stand(shop, 0, 121, 0);
  shop.play(9s);
  EXPECT_THAT(shop.events("blocked"), IsEmpty());
  EXPECT_LE(origin_of(shop, player).y, -4);
  EXPECT_GT(origin_of(shop, player).x, 450);
}

TEST(Pushing, CarriesACrowdOfRidersAndPushesAnItem) {
  Workshop shop(cart_field(placed("item_health", "origin=150 -60 16"), {{-100, -100, 0}, {32, 100, 64}}));
  for (int client = 0; client < 3; ++client) stand(shop, client, -80 + 37 * static_cast<float>(client), 0, 64);
  shop.play(9s);
  EXPECT_THAT(shop.events("blocked"), IsEmpty());
  for (int client = 0; client < 3; ++client) {
    EXPECT_NEAR(origin_of(shop, shop.level.player(client)).x, 320 + 37 * client, 0.01);
  }
  EXPECT_GT(shop.level.shared(shop.all("item_health").at(0)).origin.x, 432);
}

TEST(Pushing, AgainstAWallPutsTheWholeRowBackAndCrushes) {
  Workshop shop(cart_field(placed("func_static", "", Bounds{{250, -200, 0}, {266, 200, 200}})));
  const Entity near = stand(shop, 0, 121, 0);
  const Entity far = stand(shop, 1, 158, 0);
  Vec3 before;
  while (shop.events("blocked").empty() && shop.level.now() < 9s) {
    before = origin_of(shop, far);
    shop.play(50ms);
  }
  EXPECT_LE(shop.level.health(near), 0);
  EXPECT_EQ(shop.level.health(far), 100);
  EXPECT_EQ(origin_of(shop, far), before);
}

TEST(Pushing, SkipsAPlayerWithNoclip) {
  Workshop shop(cart_field());
  const Entity player = stand(shop, 0, 121, 0);
  shop.level.player_state(player)->move_type = MoveType::noclip;
  shop.level.run(9s);
  EXPECT_EQ(origin_of(shop, player).x, 121);
}

TEST(Pushing, MeetsAPronePlayersLegs) {
  Workshop shop(cart_field());
  const Entity player = stand(shop, 0, 201, 0);
  shop.level.add<Stance>(player).prone = true;
  shop.level.run(9s);
  EXPECT_THAT(shop.events("blocked"), IsEmpty());
  // The legs are a capsule of radius 4.8, 32 behind the origin, and a push is 5 long.
  EXPECT_NEAR(origin_of(shop, player).x, 432 + 4.8 + 32 + 2.5, 2.5);
}

void expect_riders_turned(Edition edition, float upright_degrees) {
  const std::string disc = placed("func_rotating", "spawnflags=1|speed=30", Bounds{{-300, -300, 0}, {300, 300, 8}});
  Workshop shop(field_with(disc).with_edition(edition));
  const Entity upright = stand(shop, 0, 100, 0, 8);
  const Entity prone = stand(shop, 1, -100, 0, 8);
  shop.play(200ms);
  shop.level.get<Stance>(prone).prone = true;
  const auto yaw = [&](Entity player) { return shop.level.player_state(player)->delta_angles[1]; };
  const std::pair before{yaw(upright), yaw(prone)};
  shop.level.run(1s);
  EXPECT_GT(origin_of(shop, upright).y, 45);
  EXPECT_NEAR(yaw(upright) - before.first, angle_to_short(upright_degrees), 20);
  EXPECT_NEAR(yaw(prone) - before.second, angle_to_short(30), 20);
}

TEST(Pushing, TurnsOnlyAPronePlayerIn260AndEveryRiderInLegacy) {
  expect_riders_turned(Edition::v2_60, 0);
  expect_riders_turned(Edition::legacy, 30);
}

TEST(Pushing, SetsOffAnArmedMineAndPushesOneThatIsNot) {
  Workshop shop(cart_field({}, {{-32, -100, 0}, {32, 100, 64}}));
  const Entity engineer = stand(shop, 0, 2000, 0);
  const Entity armed = throw_landmine(shop.level, engineer, {.from = {200, 50, 10}});
  const Entity unarmed = throw_landmine(shop.level, engineer, {.from = {200, -50, 10}});
  shop.level.get<Charge>(armed).armed_at = shop.level.now();
  shop.play(9s);
  EXPECT_THAT(shop.events("explode", armed), SizeIs(1));
  EXPECT_NEAR(shop.level.shared(unarmed).origin.x, 432 + 4, 0.2);  // Legacy's mine is 8 units wide.
}

TEST(Pushing, CarriesAGrenadeThatIsScrapedOffWithoutStopping) {
  Workshop shop(cart_field(placed("func_static", "", Bounds{{200, -200, 64}, {216, 200, 200}})));
  stand(shop, 0, 2000, 0);
  const Entity grenade = shop.fire(0, "hand_grenade", {0, 0, 70}, {}, 20s);
  shop.play(9s);
  EXPECT_THAT(shop.events("blocked"), IsEmpty());
  EXPECT_NEAR(shop.level.shared(grenade).origin.x, 197, 3);
}

TEST(Door, HurtsACorpseAndTurnsBack) {
  Workshop shop(
      field_with(placed("func_door", "targetname=door|angle=-2|dmg=7", Bounds{{-64, -64, 64}, {64, 64, 164}})));
  const Entity corpse = shop.level.spawn("info_notnull", {0, 0, 0.125F});
  shop.level.shared(corpse).box = {{-18, -18, 0}, {18, 18, 24}};
  shop.level.shared(corpse).contents = contents::corpse;
  shop.level.set_origin(corpse, {0, 0, 0.125F});
  shop.level.net(corpse).pos.base = shop.level.shared(corpse).origin;
  make_physical(shop.level, corpse, {});
  shop.level.set(corpse, Trait::damageable);
  shop.level.link(corpse);
  shop.level.use(shop.named("door"), {}, {});
  shop.level.run(1s);
  EXPECT_EQ(shop.level.health(corpse), -7);
  EXPECT_EQ(shop.level.shared(shop.named("door")).origin, Vec3{});
}

TEST(Door, OfATeamTurnsBackFromWhereItIs) {
  Workshop shop(
      field_with(placed("func_door", "targetname=door|team=pair|speed=100|lip=2", Bounds{{0, 0, 0}, {100, 8, 64}}) +
                 placed("func_door", "team=pair|speed=100|lip=2", Bounds{{0, 20, 0}, {300, 28, 64}})));
  shop.level.use(shop.named("door"), {}, {});
  shop.level.run(550ms);
  shop.level.use(shop.named("door"), {}, {});
  shop.level.run(100ms);
  for (const Entity leaf : shop.all("func_door")) EXPECT_NEAR(shop.level.shared(leaf).origin.x, 40, 0.01);
}

TEST(Door, IsUsedSilentlyInTheFirstFourSeconds) {
  for (const Time wait : {3000ms, 3050ms}) {
    Workshop shop(field_with(placed("func_door", "targetname=door|type=1", cart_box)));
    shop.level.run(wait);
    shop.level.use(shop.named("door"), {}, {});
    EXPECT_EQ(shop.level.net(shop.named("door")).event.event == Event::general_sound, shop.level.now() > 4000ms);
  }
}

TEST(Door, ThatRotatesKeepsItsNameInATeam) {
  const auto pair = [](std::string_view classname, const std::string& name) {
    const std::string leaf = placed(classname, "targetname=" + name + "|team=" + name, cart_box);
    return leaf + leaf;
  };
  const Workshop shop(field_with(pair("func_door_rotating", "swings") + pair("func_door", "slides")));
  EXPECT_THAT(shop.level.named("swings"), SizeIs(2));
  EXPECT_THAT(shop.level.named("slides"), SizeIs(1));
}

TEST(RotatingTeam, KeepsItsSlavesUnlinked) {
  const std::string rotor = placed("func_rotating", "team=fan|spawnflags=1", cart_box);
  const Workshop shop(field_with(rotor + rotor));
  const std::vector<Entity> rotors = shop.all("func_rotating");
  EXPECT_TRUE(shop.level.shared(rotors.at(0)).link.linked);
  EXPECT_FALSE(shop.level.shared(rotors.at(1)).link.linked);
  EXPECT_EQ(shop.level.shared(rotors.at(1)).angles, shop.level.shared(rotors.at(0)).angles);
}

TEST(LooseObject, RunsItsScriptBeforeItThinks) {
  Workshop shop(field_with(placed("item_health", "origin=0 0 16|scriptname=pack"),
                           "pack\n{\nspawn\n{\nwait 2000\nwm_announce \"in time\"\n}\n}\n"));
  shop.level.think(shop.all("item_health").at(0), remove_self, 2050ms - shop.level.now());
  shop.level.run(2s);
  EXPECT_THAT(shop.times("announce", {}, 0ms), testing::ElementsAre(2050));
  EXPECT_THAT(shop.all("item_health"), IsEmpty());
}

TEST(LooseObject, FallsThroughPlayerClip) {
  Workshop shop(field_with({}));
  const Entity clip = shop.level.spawn("info_notnull");
  shop.level.shared(clip).box = cart_box;
  shop.level.shared(clip).contents = contents::player_clip;
  shop.level.link(clip);
  const Entity object = shop.level.spawn("info_notnull", {0, 0, 100});
  make_physical(shop.level, object, {});
  shop.level.net(object).pos = {.type = TrajectoryType::gravity, .time = shop.level.now(), .base = {0, 0, 100}};
  shop.level.run(1s);
  EXPECT_EQ(shop.level.shared(object).origin.z, 1);
}

TEST(SmokeBomb, AtRestBelongsToTheWorld) {
  Workshop shop(field_with({}));
  throw_smoke_bomb(shop.level, stand(shop, 0, 200, 0), {.from = {0, 0, 10}}, 4s);
  shop.level.run(1s);
  EXPECT_EQ(shop.level.shared(shop.all("smoke_bomb").at(0)).owner, world_entity);
}

}  // namespace
}  // namespace gentity::et
