// Spawn areas, checkpoints, carried objectives, supplies, switches and the other classes that players meet.
#include <gmock/gmock.h>

#include "engine/core/definitions.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/classes/activation.hpp"
#include "games/et/classes/carried.hpp"
#include "games/et/classes/items.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/player.hpp"
#include "gentity/et/team.hpp"
#include "support/scene.hpp"

namespace gentity::et {
namespace {

using test::MapText;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr Vec3 away{1000, 1000, 0};
constexpr Bounds cubicle{{-64, -64, 0}, {64, 64, 96}};
constexpr Bounds panel{{64, -32, 0}, {72, 32, 96}};

/// An ET level that has run for a second, and whose script reports by announcing.
class Field : public test::Scene {
 public:
  explicit Field(const MapText& source, std::string_view script = {}, LevelOptions options = {})
      : Scene(Map::from_source(source.text(), "test.map", GameKind::et).with_script(script, "test.script"),
              std::move(options)) {
    play(1s);
  }

  /// Puts a player there for one frame.
  Entity visit(int client, Team team, Vec3 where) {
    const Entity player = place(client, where, team);
    step();
    return player;
  }

  void walk_east(int client, Team team, Vec3 from, Time span) {
    place(client, from, team);
    keys.at(client).forward = 127;
    play(span);
    keys.at(client).forward = 0;
    place(client, away + Vec3{0, 100.0F * static_cast<float>(client), 0});
  }

  void press_activate(int client, std::uint16_t more_buttons = 0) {
    keys.at(client).buttons = button::activate | more_buttons;
    step();
    keys.at(client).buttons = 0;
  }

  void kill(int client) { level.apply(input::ClientCommand{client, "kill"}); }
  void alert(std::string_view name) { level.use(named(name), {}, {}); }
  Vec3 origin(std::string_view name) { return level.shared(named(name)).origin; }
  int score(int client) { return level.get<ClientPersistent>(level.player(client)).objective_points; }
  std::size_t rings() const { return times("use", "target_alarm").size(); }

  /// The announcements since the last call.
  std::vector<std::string> news() {
    std::vector<std::string> texts;
    for (; heard_ < log.size(); ++heard_) {
      if (log[heard_].kind == "announce") texts.push_back(log[heard_].text);
    }
    return texts;
  }

 private:
  std::size_t heard_ = 0;
};

/// A script block whose handlers each announce the block's name and their own last word.
std::string reporter(const std::string& name, std::initializer_list<std::string> handlers) {
  std::string block = name + " {\n";
  for (const std::string& handler : handlers) {
    block.append(handler).append(" {\nwm_announce \"").append(name).append(" ");
    block.append(handler.substr(handler.rfind(' ') + 1)).append("\"\n}\n");
  }
  return block + "}\n";
}

/// With something to target, whose uses `Field::rings` counts.
MapText with_bell() { return MapText().add("target_alarm", {{"targetname", "bell"}}); }

MapText two_spawn_areas() {
  return MapText()
      .add("team_WOLF_objective",
           {{"origin", "0 0 64"}, {"description", "West"}, {"targetname", "west_area"}, {"spawnflags", "2"}})
      .add("team_WOLF_objective", {{"origin", "900 0 64"}, {"description", "East"}})
      .add("team_CTF_bluespawn", {{"origin", "800 0 24"}, {"spawnflags", "2"}, {"targetname", "east"}})
      .add("team_CTF_bluespawn", {{"origin", "100 0 24"}, {"spawnflags", "2"}, {"targetname", "west"}})
      .add("team_CTF_bluespawn", {{"origin", "0 0 24"}, {"targetname", "spare"}});
}

TEST(SpawnSpots, TheNearestThatIsActiveInPlayAndFreeIsChosen) {
  Field field(two_spawn_areas());
  const auto chosen = [&] { return field.level.targetname(choose_spawn_spot(field.level, allies)); };
  EXPECT_EQ(chosen(), "west");
  field.alert("spare");
  EXPECT_EQ(chosen(), "spare");
  set_state(field.level, field.named("spare"), EntityState::invisible);
  EXPECT_EQ(chosen(), "west");
  field.visit(0, allies, {100, 0, 0});
  EXPECT_EQ(chosen(), "east");
  field.visit(1, allies, {800, 0, 0});
  EXPECT_EQ(chosen(), "east") << "with none free, the first that is active";
  EXPECT_EQ(field.level.classname(choose_spawn_spot(field.level, axis)), "info_player_deathmatch");
}

TEST(SpawnAreas, ThePlayersPickBeatsTheScriptsDefault) {
  Field field(two_spawn_areas().add("script_multiplayer"), "game_manager { spawn {\nsetautospawn \"east\" 1\n} }");
  EXPECT_EQ(choose_spawn_spot(field.level, allies), field.named("east"));
  EXPECT_EQ(choose_spawn_spot(field.level, allies, 1), field.named("west"));
  EXPECT_EQ(choose_spawn_spot(field.level, allies, 99), field.named("east"));
  field.alert("west_area");
  EXPECT_EQ(field.level.get<SpawnArea>(field.named("west_area")).owner, axis);
}

TEST(SpawnAreas, AnEarlierMessageHidesOneForAsLongAsItLasts) {
  Field field(MapText()
                  .add("script_multiplayer")
                  .add("info_notnull", {{"shortname", "Camp"}, {"targetname", "sign"}})
                  .add("team_WOLF_objective", {{"description", "Camp"}}),
              "game_manager { spawn {\nwait 0\nsetautospawn fort 0\nsetautospawn camp 0\nwm_announce done\n} }");
  EXPECT_THAT(field.warnings("script-bad-reference"), ElementsAre(testing::HasSubstr("fort")));
  EXPECT_THAT(field.warnings("script-blocks-for-ever"), ElementsAre(testing::HasSubstr("camp")));
  EXPECT_THAT(field.news(), IsEmpty());
  field.level.free(field.named("sign"));
  field.step();
  EXPECT_THAT(field.news(), ElementsAre("done"));
  EXPECT_EQ(field.level.get<SpawnLists>(world_entity).axis_area, 1);
}

MapText pole(const std::string& flags) {
  return MapText()
      .add("team_WOLF_checkpoint",
           {{"scriptname", "pole"}, {"targetname", "pole"}, {"target", "forward"}, {"spawnflags", flags}})
      .add("team_CTF_redspawn", {{"origin", "500 500 24"}, {"spawnflags", "2"}, {"targetname", "forward"}})
      .add("team_CTF_bluespawn", {{"origin", "-900 500 24"}, {"spawnflags", "2"}})
      .add("team_CTF_bluespawn", {{"origin", "400 500 24"}, {"targetname", "forward"}});
}

std::string pole_script() { return reporter("pole", {"trigger axis_capture", "trigger allied_capture"}); }

TEST(Checkpoint, IsTakenByWalkingIntoItAndHandsOverItsSpots) {
  Field field(pole("1"), pole_script());
  const auto allied_x = [&] { return field.level.shared(choose_spawn_spot(field.level, allies)).origin.x; };
  const auto frame = [&] { return field.level.net(field.named("pole")).frame; };
  EXPECT_EQ(allied_x(), -900);
  field.walk_east(0, allies, {-40, 0, 0}, 300ms);
  EXPECT_EQ(allied_x(), 400);
  EXPECT_EQ(frame(), 2);
  field.walk_east(1, axis, {-40, 0, 0}, 300ms);
  EXPECT_THAT(field.news(), ElementsAre("pole allied_capture")) << "it rests for a second";
  field.walk_east(0, allies, {-40, 0, 0}, 1s);
  EXPECT_EQ(frame(), 4);
  field.walk_east(1, axis, {-40, 0, 0}, 300ms);
  EXPECT_THAT(field.news(), ElementsAre("pole axis_capture"));
  EXPECT_EQ(allied_x(), -900);
  EXPECT_EQ(field.score(0), 1);
  EXPECT_EQ(field.score(1), 2);
}

TEST(Checkpoint, ThatFliesOneFlagSaysNothingOfTheOtherTeamsFirstTouch) {
  Field field(pole("5"), pole_script());
  field.walk_east(0, allies, {-40, 0, 0}, 1500ms);
  EXPECT_THAT(field.news(), IsEmpty());
  field.walk_east(1, axis, {-40, 0, 0}, 1500ms);
  field.walk_east(0, allies, {-40, 0, 0}, 1500ms);
  EXPECT_THAT(field.news(), ElementsAre("pole axis_capture", "pole allied_capture"));
  EXPECT_EQ(field.level.net(field.named("pole")).frame, 0);
}

TEST(Checkpoint, OfTheHoldTypeTakesElevenUsesInARowOnceOwned) {
  Field field(pole("2"), pole_script());
  const Entity defender = field.visit(0, axis, away);
  const Entity attacker = field.visit(1, allies, -away);
  const auto use = [&](Entity player, int times) {
    for (int i = 0; i < times; ++i, field.step()) field.level.use(field.named("pole"), player, player);
  };
  use(defender, 1);
  use(attacker, 10);
  field.play(2s);
  use(attacker, 10);
  EXPECT_THAT(field.news(), ElementsAre("pole axis_capture"));
  use(attacker, 1);
  EXPECT_THAT(field.news(), ElementsAre("pole allied_capture"));
}

constexpr Vec3 safe{500, 0, 0};

MapText documents(const std::string& delivery = "trigger_flagonly_multiple", const std::string& count = "1") {
  return MapText()
      .add("script_multiplayer")
      .add("team_CTF_redflag", {{"origin", "500 0 40"}, {"scriptname", "docs"}, {"speedscale", "50"}, {"count", count}})
      .add(delivery, {{"scriptname", "radio"}, {"spawnflags", "1"}}, cubicle);
}

std::string documents_script() {
  return reporter("game_manager",
                  {"trigger axis_object_stolen", "trigger axis_object_returned", "trigger allied_object_dropped"}) +
         reporter("docs", {"trigger stolen", "trigger dropped", "trigger returned", "trigger captured"}) +
         reporter("radio", {"death"});
}

TEST(CarriedObjective, IsStolenOnlyByTheEnemyAndDelivered) {
  Field field(documents(), documents_script());
  EXPECT_EQ(field.level.shared(field.first("team_CTF_redflag")).origin.z, 0.125F);
  field.visit(1, axis, safe);
  field.visit(1, axis, away);
  EXPECT_THAT(field.news(), IsEmpty());
  const Entity thief = field.visit(0, allies, safe);
  EXPECT_THAT(field.news(), ElementsAre("game_manager axis_object_stolen", "docs stolen"));
  EXPECT_EQ(carrier_speed_scale(field.level, thief), 0.5F);
  field.visit(0, allies, {});
  EXPECT_THAT(field.news(), ElementsAre("radio death", "docs captured"));
  EXPECT_EQ(carrier_speed_scale(field.level, thief), 1);
  EXPECT_EQ(field.score(0), 30);
  field.visit(0, allies, safe);
  EXPECT_FALSE(carries_objective(field.level, thief)) << "delivery does not restock it";
}

/// Client 0 has stolen the documents and died far away.
class DroppedObjective : public testing::Test {
 protected:
  DroppedObjective() {
    field.visit(0, allies, safe);
    field.visit(0, allies, away);
    field.news();
    field.kill(0);
    EXPECT_THAT(field.news(), ElementsAre("game_manager allied_object_dropped", "docs dropped"));
    field.level.apply(input::Leave{0});
    field.play(500ms);
  }

  bool is_home() { return carries_objective(field.level, field.visit(2, allies, safe)); }

  Field field{documents(), documents_script()};
};

TEST_F(DroppedObjective, IsTakenOnWithoutTellingItsHomeAndFallsAgainWhenItsCarrierLeaves) {
  EXPECT_TRUE(carries_objective(field.level, field.visit(1, allies, away)));
  EXPECT_THAT(field.news(), ElementsAre("game_manager axis_object_stolen"));
  EXPECT_FALSE(is_home());
  field.level.apply(input::Leave{1});
  EXPECT_THAT(field.news(), ElementsAre("game_manager allied_object_dropped", "docs dropped"));
}

TEST_F(DroppedObjective, IsReturnedByItsOwner) {
  field.visit(1, axis, away);
  EXPECT_THAT(field.news(), ElementsAre("game_manager axis_object_returned", "docs returned"));
  EXPECT_EQ(field.score(1), 10);
  EXPECT_TRUE(is_home());
}

TEST_F(DroppedObjective, GoesHomeAfterThirtySeconds) {
  field.play(29450ms);
  EXPECT_THAT(field.news(), IsEmpty());
  field.step();
  EXPECT_THAT(field.news(), ElementsAre("docs returned", "game_manager axis_object_returned"));
  EXPECT_TRUE(is_home());
}

TEST_F(DroppedObjective, GoesHomeWhenCrushed) {
  for (const Entity entity : field.level.entities_in(grown({away, away}, 64), contents::trigger)) {
    crush(field.level, world_entity, entity);
  }
  EXPECT_THAT(field.news(), ElementsAre("docs returned", "game_manager axis_object_returned"));
  EXPECT_TRUE(is_home());
}

TEST(CarriedObjective, ThatCannotBeDroppedAtTheEntityCapGoesHome) {
  const std::size_t count = Field(documents()).level.entity_count();
  Field field(documents(), documents_script(), {.max_entities = count + 1});
  field.visit(0, allies, safe);
  field.news();
  field.kill(0);
  EXPECT_THAT(field.news(), ElementsAre("docs returned", "game_manager axis_object_returned"));
}

TEST(CarriedObjective, WhoseScriptBlowsUpTheFallenCarrierLeavesNothingOfThem) {
  Field field(documents().add("target_explosion", {{"targetname", "trap"}, {"origin", "500 0 30"}, {"dmg", "400"}}),
              "docs { trigger dropped { alertentity trap\n} }");
  const Entity thief = field.visit(0, allies, safe);
  field.level.damage(thief, {.amount = 100});
  EXPECT_TRUE(is_in_limbo(field.level, thief));
  EXPECT_EQ(field.level.shared(thief).contents, 0);
  EXPECT_FALSE(field.level.shared(thief).link.linked);
}

TEST(CarriedObjective, LastsForItsCountAndAPlainDeliveryWorksOnce) {
  Field field(documents("trigger_flagonly", "2"), documents_script());
  for (const int client : {0, 1, 2}) {
    field.play(1s);
    field.visit(client, allies, safe);
    EXPECT_EQ(carries_objective(field.level, field.visit(client, allies, away * (client + 1))), client < 2);
  }
  field.news();
  EXPECT_TRUE(carries_objective(field.level, field.visit(0, allies, {}))) << "without kill_flag";
  field.visit(1, allies, {40, 40, 0});
  EXPECT_THAT(field.news(), ElementsAre("radio death", "docs captured"));
  EXPECT_FALSE(field.first("trigger_flagonly"));
}

TEST(Cabinet, HealsOnceASecondWhileItsStockLastsAndRefills) {
  Field field(MapText()
                  .add("trigger_heal", {{"healtotal", "50"}, {"target", "shelf"}}, cubicle)
                  .add("misc_cabinet_health", {{"origin", "100 0 0"}, {"targetname", "shelf"}}));
  const Entity player = field.place(0, {}, axis);
  field.level.apply(input::Condition{.health = 10});
  std::vector<int> health;
  for (const Time span : {500ms, 1000ms, 1000ms, 6000ms, 2000ms}) {
    field.play(span);
    health.push_back(field.level.health(player));
  }
  EXPECT_THAT(health, ElementsAre(30, 50, 60, 60, 80));
}

TEST(Cabinet, GivesItsLastAmmunitionToTheBestScore) {
  Field field(MapText().add("trigger_ammo", {{"ammototal", "3"}, {"ammorate", "2"}}, cubicle));
  for (const int client : {0, 1}) {
    const Entity player = field.place(client, {client == 0 ? -30.0F : 30.0F, 0, 0}, allies);
    give_weapon(field.level, player, Weapon::thompson, 30);
    add_skill_points(field.level, player, Skill::signals, static_cast<float>(client));
    give_ammo(field.level, player, 1);
  }
  field.play(3s);
  EXPECT_TRUE(needs_ammo(field.level, field.level.player(0)));
  EXPECT_FALSE(needs_ammo(field.level, field.level.player(1)));
  EXPECT_EQ(field.level.health(field.first("trigger_ammo")), 1);
}

TEST(Item, IsTakenOnceByOneWhoNeedsItAndWaitsForAUseIfNamed) {
  Field field(with_bell().add("item_health_large", {{"origin", "0 0 30"}, {"targetname", "kit"}, {"target", "bell"}}));
  const Entity player = field.place(0, {}, allies);
  const auto health_from = [&](int health) {
    field.level.apply(input::Condition{.health = health});
    field.step();
    return field.level.health(player);
  };
  EXPECT_EQ(health_from(10), 10);
  field.alert("kit");
  EXPECT_EQ(health_from(100), 100);
  EXPECT_EQ(health_from(10), 60);
  field.play(40s);
  EXPECT_EQ(health_from(10), 10);
  EXPECT_EQ(field.rings(), 1);
}

TEST(Item, AWeaponIsSwappedOnlyByTheActivateKey) {
  Field field(MapText().add("weapon_panzerfaust", {{"origin", "0 0 30"}}));
  const Entity player = field.visit(0, allies, {});
  EXPECT_FALSE(has_weapon(field.level, player, Weapon::panzerfaust));
  EXPECT_TRUE(activate(field.level, field.first("weapon_panzerfaust"), player));
  EXPECT_TRUE(has_weapon(field.level, player, Weapon::panzerfaust));
  EXPECT_TRUE(field.first("weapon_thompson"));
}

TEST(Pack, RewardsItsGiverOrSinksAndGoes) {
  Field field{MapText()};
  const Entity medic = field.visit(0, allies, away);
  const Entity patient = field.place(1, {}, allies);
  field.level.apply(input::Condition{.client = 1, .health = 10});
  drop_health_pack(field.level, {.dropper = medic, .from = {0, 0, 30}});
  const Entity spare = drop_ammo_pack(field.level, {.dropper = medic, .from = {300, 0, 30}}, 1);
  field.play(32s);
  EXPECT_EQ(field.level.health(patient), 30);
  EXPECT_EQ(field.level.get<ClientPersistent>(medic).skill_points.at(static_cast<std::size_t>(Skill::first_aid)), 1);
  EXPECT_FALSE(field.first("item_health"));
  EXPECT_NEAR(field.level.net(spare).pos.position(field.level.now()).z, -9, 0.2);
  field.play(2s);
  EXPECT_FALSE(field.level.alive(spare));
}

TEST(InvisibleUser, TellsItsScriptTheTeamWaitsAndCanBeSwitchedOff) {
  Field field(
      with_bell().add("func_invisible_user",
                      {{"scriptname", "lever"}, {"targetname", "lever"}, {"target", "bell"}, {"delay", "1"}}, panel),
      reporter("lever", {"activate axis", "activate allies"}));
  field.visit(0, axis, {});
  for (const Time pause : {500ms, 1000ms, 1100ms}) {
    field.press_activate(0);
    field.play(pause);
  }
  EXPECT_THAT(field.news(), ElementsAre("lever axis", "lever axis"));
  field.alert("lever");
  field.play(2s);
  field.press_activate(0);
  EXPECT_EQ(field.rings(), 2);
}

/// Hinged at (0 0), and closing the way north.
MapText hinged_door(std::vector<KeyValue> keys = {}) {
  keys.push_back({"targetname", "door"});
  return MapText().add("func_door_rotating", keys, Bounds{{0, -4, 1}, {64, 4, 96}});
}

TEST(TeamDoor, OpensForItsTeamAndForADisguise) {
  Field field(hinged_door({{"allowteams", "axis,cvops"}}));
  const Entity spy = field.visit(0, allies, {32, -60, 0});
  const auto yaw_after_trying = [&] {
    activate(field.level, field.named("door"), spy);
    field.play(1100ms);
    return field.level.shared(field.named("door")).angles.y;
  };
  EXPECT_EQ(yaw_after_trying(), 0);
  field.level.get<ClientPersistent>(spy).disguised = true;
  set_state(field.level, field.named("door"), EntityState::under_construction);
  EXPECT_EQ(yaw_after_trying(), 0);
  set_state(field.level, field.named("door"), EntityState::normal);
  EXPECT_EQ(yaw_after_trying(), 90);
}

TEST(RotatingDoor, TakesTwiceAsLongForAPlayerWhoWalks) {
  for (const bool walks : {false, true}) {
    Field field(hinged_door());
    field.keys[0].angles[1] = angle_to_short(90);
    field.visit(0, allies, {32, -60, 0});
    field.level.apply(input::Place{.origin = {32, -60, 24.125F}, .angles = {0, 90, 0}});
    const Time start = field.level.now();
    field.press_activate(0, walks ? button::walking : 0);
    field.play(6s);
    const Time open = start + (walks ? 2050ms : 1050ms);
    EXPECT_THAT(field.times("reached", "func_door_rotating"), ElementsAre(open, open + 3s));
  }
}

TEST(Button, NeedsTheActivateKeyUnlessItIsForTouching) {
  for (const bool by_touch : {false, true}) {
    Field field(with_bell().add("func_button", {{"target", "bell"}, {"spawnflags", by_touch ? "8" : "0"}}, panel));
    field.walk_east(0, allies, {}, 700ms);
    EXPECT_EQ(field.rings(), by_touch ? 1 : 0);
    field.play(2s);
    field.visit(0, allies, {});
    field.press_activate(0);
    field.play(500ms);
    EXPECT_EQ(field.rings(), by_touch ? 2 : 1);
  }
}

TEST(SecretDoor, SinksPausesSlidesAsideAndComesBack) {
  Field field(with_bell().add("func_secret", {{"targetname", "door"}, {"target", "bell"}, {"lip", "2"}},
                              Bounds{{0, 0, 1}, {50, 100, 96}}));
  field.alert("door");
  field.play(1500ms);
  EXPECT_EQ(field.origin("door"), (Vec3{50, 0, 0}));
  EXPECT_EQ(field.rings(), 0);
  field.play(1500ms);
  EXPECT_NEAR(length(field.origin("door") - Vec3{50, 100, 0}), 0, 0.01);
  EXPECT_EQ(field.rings(), 1);
  field.play(5s);
  EXPECT_EQ(field.origin("door"), Vec3{});
}

TEST(Train, WaitsForAUseAtEachHaltAndTurnsOnTheWay) {
  Field field(
      MapText()
          .add("func_train_rotating", {{"targetname", "train"}, {"target", "a"}, {"spawnflags", "2"}}, cubicle)
          .add("path_corner", {{"targetname", "a"}, {"target", "b"}, {"origin", "0 0 10"}, {"rotate", "90 0 0"}})
          .add("path_corner", {{"targetname", "b"}, {"target", "a"}, {"origin", "200 0 10"}, {"wait", "-1"}}));
  EXPECT_EQ(field.origin("train").x, 0);
  field.alert("train");
  field.play(5s);
  EXPECT_EQ(field.origin("train").x, 200);
  EXPECT_NEAR(field.level.shared(field.named("train")).angles.y, 90, 0.01);
  field.alert("train");
  field.play(1s);
  EXPECT_NEAR(field.origin("train").x, 100, 0.01);
}

TEST(Shooter, LobsAShellWhoseArcIsHighestAtItsTarget) {
  Field field(
      MapText()
          .add("shooter_mortar", {{"targetname", "gun"}, {"target", "top"}, {"origin", "0 0 1"}, {"random", "0.001"}})
          .add("info_notnull", {{"targetname", "top"}, {"origin", "500 0 401"}}));
  const Entity victim = field.visit(0, axis, {1000, 60, 0});
  field.alert("gun");
  field.play(950ms);
  EXPECT_NEAR(length(field.level.shared(field.first("map_missile")).origin - Vec3{500, 0, 401}), 0, 3);
  field.play(1100ms);
  EXPECT_LT(field.level.health(victim), 10);
}

TEST(Chair, CanBeShovedAndBroken) {
  Field field(with_bell().add("props_chair", {{"targetname", "chair"}, {"target", "bell"}}));
  field.walk_east(0, allies, {-40, 0, 0}, 1s);
  EXPECT_GT(field.origin("chair").x, 20);
  field.level.damage(field.named("chair"), {.amount = 10});
  field.play(100ms);
  EXPECT_FALSE(field.first("props_chair"));
  EXPECT_EQ(field.rings(), 1);
}

TEST(Trigger, TellsItsScriptOfEveryTouchButFiresOnlyAfterItsWait) {
  Field field(with_bell().add("trigger_multiple", {{"scriptname", "zone"}, {"target", "bell"}}, cubicle),
              reporter("zone", {"activate"}));
  field.place(0, {}, axis);
  field.play(1s);
  EXPECT_EQ(field.news().size(), 20);
  EXPECT_EQ(field.rings(), 2);
}

TEST(EveryClass, CanBeTouchedActivatedUsedHurtAndSaved) {
  const std::vector<std::string> classnames = definitions_of(Field(MapText()).level).map_classnames();
  for (const std::string& classname : classnames) {
    SCOPED_TRACE(classname);
    Field field(with_bell().add(
        classname, {{"targetname", "it"}, {"target", "bell"}, {"scriptname", "it"}, {"noise", "it"}, {"health", "5"}},
        cubicle));
    const Entity player = field.visit(0, allies, {});
    for (const Entity entity : field.level.named("it")) {
      activate(field.level, entity, player);
      field.level.use(entity, player, player);
      field.play(300ms);
      field.level.damage(entity, {.amount = 500, .attacker = player, .inflictor = player, .means = Means::satchel});
    }
    field.play(300ms);
    EXPECT_THAT(field.warnings("dead-entity"), IsEmpty());
    const std::uint64_t hash = field.level.hash();
    field.level.restore(field.level.save());
    EXPECT_EQ(field.level.hash(), hash);
  }
}

}  // namespace
}  // namespace gentity::et
