// Grenades, air strikes and damage, on the built-in level.
#include "app/demo.hpp"
#include "app/input_script_player.hpp"
#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/trait_bits.hpp"
#include "games/et/weapons/fire_support.hpp"
#include "gentity/missile.hpp"
#include "scene.hpp"

namespace gentity::et {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr Vec3 west_end{-900, 400, 25};
constexpr Vec3 open_ground{-300, 300, 1};
constexpr Vec3 in_the_hut{768, 600, 1};

Map demo_of_2_60() { return demo_map().with_edition(Edition::v2_60); }

const SupportBudget& allied_budget(const Scene& scene) {
  return scene.level.get<FireSupport>(world_entity).allied_budget;
}

LevelOptions without_friendly_fire() { return {.settings = {{"g_friendlyFire", "0"}}}; }

void blast_at(Scene& scene, Vec3 center, Entity attacker) {
  scene.level.damage({.center = center,
                      .damage = 250,
                      .radius = 250,
                      .attacker = attacker,
                      .inflictor = attacker,
                      .means = Means::hand_grenade});
}

TEST(Grenade, CarriesItsThrowAndExplodesByItsThink) {
  Scene scene;
  const Entity thrower = scene.join(0, axis, west_end);
  scene.level.apply(input::Fire{.missile = "hand_grenade", .from = {-800, 400, 50}, .direction = {2, 0, 0}});
  const Entity grenade = scene.all("grenade").at(0);

  const NetState& net = *scene.level.find_net(grenade);
  EXPECT_EQ(net.pos.delta, (Vec3{900, 0, 0}));
  EXPECT_EQ(net.pos.time, 950ms);
  EXPECT_EQ(net.weapon, 4);
  EXPECT_EQ(scene.level.get<Missile>(grenade).parent, thrower);
  EXPECT_EQ(team_of(scene.level, grenade), axis);
  scene.level.run(3s);
  EXPECT_THAT(scene.times("explode", grenade, 1s), ElementsAre(2500));
  EXPECT_THAT(scene.times("free", grenade, 1s), ElementsAre(2850));
}

TEST(Grenade, BouncesOffAPlayerWithoutHurtingThem) {
  Scene scene;
  scene.join(0, allies, west_end);
  const Entity victim = scene.join(1, axis, {-700, 400, 25});
  const Entity grenade = scene.fire(0, "hand_grenade", {-850, 400, 60}, {600, 0, 0});
  scene.level.run(200ms);
  EXPECT_THAT(scene.events("bounce", grenade).at(0).text, HasSubstr("player 1"));
  EXPECT_EQ(scene.level.find_net(grenade)->pos.delta.x, -105);
  EXPECT_EQ(scene.level.health(victim), 100);
}

TEST(Grenade, FliesThroughAWindowAndVanishesInTheSky) {
  Scene scene(demo_of_2_60());
  scene.join(0, allies, west_end);
  const Entity through = scene.fire(0, "hand_grenade", {400, 512, 100}, {900, 0, 0});
  const Entity upward = scene.fire(0, "hand_grenade", {0, 400, 900}, {0, 0, 900});
  scene.level.run(500ms);
  EXPECT_THAT(scene.all("func_explosive"), testing::SizeIs(1)) << "only the gate is left";
  EXPECT_GT(scene.level.shared(through).origin.x, 600);
  EXPECT_FALSE(scene.level.alive(upward));
  EXPECT_THAT(scene.events("explode"), IsEmpty());
}

TEST(Grenade, AtRestIsWokenByASolidButNotByAPlayer) {
  std::vector<std::uint64_t> hashes;
  for (const bool sleep : {true, false}) {
    Scene scene(demo_map(), {.sleep = sleep});
    scene.join(0, allies, west_end);
    const Entity grenade = scene.fire(0, "hand_grenade", open_ground, {}, 10s);
    scene.level.run(1s);
    scene.join(1, axis, {open_ground.x, open_ground.y, 24});
    scene.level.run(1s);
    EXPECT_EQ((record_of(scene.level, grenade).traits & mark::resting) != 0, sleep);
    EXPECT_THAT(scene.events("bounce", grenade), IsEmpty());

    const Entity block = scene.level.spawn("info_notnull", open_ground);
    scene.level.shared(block).box = grown({}, 16);
    scene.level.shared(block).contents = contents::solid;
    scene.level.link(block);
    scene.level.frame();
    EXPECT_THAT(scene.events("bounce", grenade), SizeIs(1));
    hashes.push_back(scene.level.hash());
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(Damage, FallsOffWithDistanceAndKnocksBack) {
  Scene scene(demo_of_2_60());
  const Entity attacker = scene.join(0, allies, west_end);
  const Entity victim = scene.join(1, axis, {-300, 300, 25});
  blast_at(scene, {-487.5F, 300, 25}, attacker);
  EXPECT_EQ(scene.level.health(victim), 100 - 62);
  const Vec3 velocity = scene.level.player_state(victim)->velocity;
  EXPECT_NEAR(length(velocity), 5 * 62, 0.01);
  EXPECT_NEAR(velocity.z / velocity.x, 24 / 187.5, 0.0001);
  scene.level.frame();
  const EventRing& events = scene.level.player_state(victim)->events;
  EXPECT_EQ(events.event(events.sequence - 1), Event::pain);
}

TEST(Damage, IsStoppedByCoverExceptForATenthAtCloseRange) {
  Scene scene;
  const Entity attacker = scene.join(0, allies, west_end);
  const Entity victim = scene.join(1, axis, {35, 0, 25});
  blast_at(scene, {-60, 0, 25}, attacker);
  EXPECT_EQ(scene.level.health(victim), 100);
  blast_at(scene, {-1, 0, 25}, attacker);
  EXPECT_EQ(scene.level.health(victim), 100 - 21);
}

TEST(Damage, BetweenTeamMatesEitherHurtsOrPushes) {
  for (const bool friendly_fire : {true, false}) {
    Scene scene(demo_of_2_60(), friendly_fire ? LevelOptions{} : without_friendly_fire());
    const Entity attacker = scene.join(0, allies, west_end);
    const Entity mate = scene.join(1, allies, {-300, 300, 25});
    blast_at(scene, {-487.5F, 300, 25}, attacker);
    EXPECT_EQ(scene.level.health(mate), friendly_fire ? 38 : 100);
    EXPECT_EQ(scene.level.player_state(mate)->velocity == Vec3{}, friendly_fire);
  }
}

TEST(Damage, KillsOnceThenBlowsTheBodyApart) {
  Scene scene;
  const Entity victim = scene.join(0, axis, west_end);
  scene.level.damage(victim, {.amount = 90});
  scene.level.damage(victim, {.amount = 190});
  EXPECT_EQ(scene.level.shared(victim).contents, contents::corpse);
  EXPECT_EQ(scene.level.health(victim), -174);
  scene.level.frame();
  EXPECT_EQ(scene.level.find_net(victim)->type, EntityType::player);

  scene.level.damage(victim, {.amount = 1, .means = Means::hand_grenade});
  scene.level.frame();
  EXPECT_EQ(scene.level.find_net(victim)->type, EntityType::invisible);
  EXPECT_THAT(scene.events("die"), SizeIs(1));

  scene.level.apply(input::Place{.origin = west_end});
  EXPECT_EQ(scene.level.health(victim), 100);
  scene.level.damage(victim, {.amount = 191});
  EXPECT_EQ(scene.level.health(victim), -176);
}

TEST(Damage, FromExplosivesIsHalvedForAMasterEngineer) {
  Scene scene;
  const Entity engineer = scene.join(0, axis, west_end, "engineer");
  scene.command(0, "skill engineering 4");
  scene.level.damage(engineer, {.amount = 40, .means = Means::air_strike});
  scene.level.damage(engineer, {.amount = 10});
  EXPECT_EQ(scene.level.health(engineer), 70);
}

TEST(Player, SpawnsProtectedAtAFreeSpotOfTheTeam) {
  Scene scene;
  scene.level.apply(input::Join{.client = 0});
  scene.level.apply(input::Join{.client = 1, .player_class = "medic"});
  scene.level.apply(input::Join{.client = 2, .team = axis});
  const Entity first = scene.level.player(0);
  EXPECT_EQ(scene.level.shared(first).origin, (Vec3{-896, 0, 33}));
  EXPECT_EQ(scene.level.shared(scene.level.player(1)).origin, (Vec3{-896, 96, 33}));
  EXPECT_EQ(scene.level.shared(scene.level.player(2)).origin, (Vec3{800, -640, 33}));
  EXPECT_EQ(scene.level.health(scene.level.player(1)), 110);

  for (const int expected : {100, 90}) {
    scene.level.damage(first, {.amount = 10, .flags = damage_flag::no_protection});
    EXPECT_EQ(scene.level.health(first), expected);
    scene.level.run(3s);
  }
  scene.command(0, "kill");
  EXPECT_EQ(scene.level.health(first), 0);
}

TEST(Player, IsRefusedWhatTheGameDoesNotHave) {
  Scene scene;
  EXPECT_THROW(scene.level.apply(input::Join{.player_class = "wizard"}), InputError);
  EXPECT_THROW(scene.level.apply(input::Join{.team = Team::free}), InputError);
  scene.join(0, allies, west_end);
  EXPECT_THROW(scene.level.apply(input::Give{.weapon = "rocket"}), InputError);
  EXPECT_THROW(scene.fire(0, "rocket", open_ground), InputError);
  scene.command(0, "skill signals 9");
  scene.level.frame();
  EXPECT_THAT(outbox_of(scene.level).commands().at(0).text, HasSubstr("usage: skill"));
}

TEST(AirStrike, IsAcceptedCalledAndFlownWithEveryCauseKept) {
  Scene scene;
  scene.join(0, allies, west_end);
  const Entity victim = scene.join(1, axis, {-300, 200, 25});
  const Entity canister = scene.fire(0, "smoke_canister", open_ground);
  scene.level.run(7s);
  EXPECT_THAT(scene.times("air_strike", canister, 1s), ElementsAre(2500, 4000));
  EXPECT_EQ(allied_budget(scene).strikes_under_way, 0);

  std::vector<std::string> chain;
  for (Logged event = scene.events("die", victim).at(0); event.cause != 0; event = scene.log.at(event.cause - 1)) {
    chain.push_back(event.kind);
  }
  EXPECT_THAT(chain, testing::IsSupersetOf({"die", "explode", "air_strike"}));
  EXPECT_EQ(std::ranges::count(chain, "air_strike"), 2);
}

TEST(AirStrike, IsAbortedUnderARoofButStillCharged) {
  Scene scene(demo_of_2_60());
  scene.join(0, allies, west_end);
  const Entity canister = scene.fire(0, "smoke_canister", in_the_hut);
  scene.level.run(4s);
  EXPECT_THAT(outbox_of(scene.level).commands().at(0).text, HasSubstr("Aborting"));
  EXPECT_THAT(scene.all("air strike"), IsEmpty());
  EXPECT_EQ(allied_budget(scene).paid_off_at - scene.level.now(), 30s);
  scene.level.run(3s);
  EXPECT_THAT(scene.events("explode", canister), SizeIs(1));
  EXPECT_EQ(allied_budget(scene).strikes_under_way, 0);
}

TEST(AirStrike, MakesTwoPassesWithSignals3) {
  Scene scene(demo_of_2_60());
  scene.join(0, allies, west_end);
  scene.command(0, "skill signals 3");
  const Entity canister = scene.fire(0, "smoke_canister", open_ground);
  scene.level.run(5s);
  EXPECT_THAT(scene.times("air_strike", canister, 1s), ElementsAre(3500, 5000));
  const auto is_bomb = [](const Logged& event) { return event.classname == "air strike"; };
  EXPECT_EQ(std::ranges::count_if(scene.events("spawn"), is_bomb), 20);
}

TEST(AirStrike, IsRefusedWithoutPlanesOrCreditButOnlyForThatTeam) {
  Scene scene(demo_of_2_60());
  scene.join(0, allies, west_end);
  scene.join(1, axis, {-900, -400, 25});
  for (int i = 0; i < 6; ++i) scene.fire(0, "smoke_canister", in_the_hut);
  const Entity seventh = scene.fire(0, "smoke_canister", in_the_hut);
  scene.level.run(7s);
  EXPECT_THAT(scene.times("announce", seventh, 1s), ElementsAre(2500));
  EXPECT_THAT(scene.times("explode", seventh, 1s), ElementsAre(3500));

  const Entity in_debt = scene.fire(0, "smoke_canister", in_the_hut);
  const Entity other_team = scene.fire(1, "smoke_canister", in_the_hut);
  scene.level.run(2500ms);
  EXPECT_THAT(scene.events("announce", in_debt).at(0).text, HasSubstr("planes"));
  EXPECT_THAT(scene.events("air_strike", other_team), SizeIs(1));
}

TEST(AirStrike, OutlivesItsThrowerAndReturnsItsPlaneIfRemoved) {
  Scene scene;
  scene.join(0, allies, west_end);
  scene.fire(0, "smoke_canister", open_ground);
  const Entity removed = scene.fire(0, "smoke_canister", open_ground);
  scene.level.apply(input::Leave{});
  scene.level.run(3s);
  scene.level.free(removed);
  EXPECT_EQ(allied_budget(scene).strikes_under_way, 1);
  scene.level.run(2s);
  EXPECT_THAT(scene.all("air strike"), testing::Not(IsEmpty()));
}

TEST(AirStrike, OfASpectatorFizzlesWhenFriendlyFireIsOff) {
  Scene scene(demo_map(), without_friendly_fire());
  scene.join(0, allies, west_end);
  const Entity bystander = scene.join(1, allies, {-300, 260, 25});
  const Entity canister = scene.fire(0, "smoke_canister", open_ground);
  scene.command(0, "team spectator");
  scene.level.run(7s);
  EXPECT_THAT(scene.times("explode", canister, 1s), ElementsAre(3500));
  EXPECT_EQ(scene.level.health(bystander), 100);
}

TEST(AirStrike, GoesOnAtTheEntityCap) {
  Scene scene(demo_map(), {.max_entities = Scene().level.entity_count() + 2});
  scene.join(0, allies, west_end);
  const Entity canister = scene.fire(0, "smoke_canister", open_ground);
  EXPECT_FALSE(scene.fire(0, "hand_grenade", open_ground));
  scene.level.run(7s);
  EXPECT_THAT(scene.events("explode", canister), SizeIs(1));
  ASSERT_THAT(scene.level.diagnostics(), SizeIs(1));
  EXPECT_EQ(scene.level.diagnostics()[0].rule, "entity-cap");
}

TEST(Demo, IsWonByTheAlliesWithoutAWarning) {
  const InputScript script = demo_script();
  std::vector<std::string> story;
  const auto note = [&](const LogEvent& event) {
    if (event.kind == "announce" || event.kind == "round_end") {
      story.emplace_back(event.text.substr(0, event.text.find(',')));
    } else if ((event.kind == "pain" || event.kind == "die") && event.classname == "player") {
      story.push_back(std::string(event.kind) + " " + std::to_string(event.entity.slot));
    }
  };
  Level level = open_level(demo_map(), script, {.event_log = note});
  InputScriptPlayer(script).play_to_end(level);
  EXPECT_THAT(
      story, testing::ElementsAreArray({"The Allies have built the gun nest!", "Dynamite planted near the depot gate!",
                                        "pain 4", "Pilot: Target in sight", "pain 4", "die 4", "Pilot: Aborting",
                                        "The cart is rolling!", "The cart is waiting for the gate!",
                                        "The Allies have blown the depot gate!", "The cart is rolling again!",
                                        "The Allies have brought the cart into the depot!", "won by allies (script)"}));
  EXPECT_THAT(level.diagnostics(), IsEmpty());
  EXPECT_THAT(level.map().warnings(), IsEmpty());
}

TEST(Demo, HashesTheSameWithoutSleepAndAcrossRestores) {
  const InputScript script = demo_script();
  const Map map = demo_map();
  Level plain = open_level(map, script);
  Level sleepless = open_level(map, script, {.sleep = false});
  Level restored = open_level(map, script);
  std::array players{InputScriptPlayer(script), InputScriptPlayer(script), InputScriptPlayer(script)};
  while (!players[0].finished(plain)) {
    if (plain.now() % 350ms == 0ms) {
      const std::string saved = restored.save();
      restored = open_level(map, script);
      restored.restore(saved);
    }
    players[0].play_frame(plain);
    players[1].play_frame(sleepless);
    players[2].play_frame(restored);
    ASSERT_EQ(sleepless.hash(), plain.hash()) << "at " << plain.now().count();
    ASSERT_EQ(restored.hash(), plain.hash()) << "at " << plain.now().count();
  }
  EXPECT_EQ(plain.now(), 44s);
}

}  // namespace
}  // namespace gentity::et
