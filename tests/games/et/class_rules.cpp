// The finer rules of the map classes, under each edition.
#include "engine/core/definitions.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/movers/mover.hpp"
#include "games/et/classes/activation.hpp"
#include "games/et/classes/carried.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/objectives/brush_models.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/queries.hpp"
#include "games/et/weapons/inventory.hpp"
#include "workshop.hpp"

namespace gentity::et {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr Bounds booth{{-64, -64, 0}, {64, 64, 96}};
constexpr Bounds slab{{200, -100, 1}, {208, 108, 96}};
constexpr Vec3 inside{0, 0, 25};
constexpr Vec3 outside{-500, 0, 25};

class Yard : public Workshop {
 public:
  /// `bell` counts its uses, and `axis_bell` those that no Allied player is behind.
  Yard(Edition edition, const std::string& entities, std::string_view script = {})
      : Workshop(field_with(placed("target_alarm", "targetname=bell") +
                                placed("target_relay", "targetname=axis_bell|target=bell|spawnflags=1") + entities,
                            script)
                     .with_edition(edition)) {}

  Entity enter(int client, Vec3 origin, Team team = allies, std::string player_class = {}) {
    const Entity player = join(client, team, origin, std::move(player_class));
    keys[client].weapon = level.player_state(player)->weapon;
    return player;
  }

  void visit(int client, Vec3 origin, Time span = 50ms) {
    go(client, origin);
    play(span);
    go(client, outside + Vec3{0, 100.0F * static_cast<float>(client), 0});
  }

  [[nodiscard]] Entity it() const { return named("it"); }
  [[nodiscard]] std::size_t rings() const { return events("use", named("bell")).size(); }
  [[nodiscard]] bool warned(std::string_view rule) const {
    return std::ranges::count(level.diagnostics(), rule, &Diagnostic::rule) != 0;
  }
  /// Each as "rule: message", without the description of the entity.
  [[nodiscard]] std::vector<std::string> fatal_faults() const {
    std::vector<std::string> faults;
    for (const Diagnostic& each : level.diagnostics()) {
      if (each.fatal) faults.push_back(each.rule + each.message.substr(each.message.rfind("): ") + 1));
    }
    return faults;
  }
  void hurt(Entity target, int amount) {
    level.damage(target, {.amount = amount, .attacker = level.player(0), .inflictor = level.player(0)});
  }
  MoverState state_after(Time span) {
    play(span);
    return level.get<Mover>(it()).state;
  }
};

class ClassRules : public testing::TestWithParam<Edition> {
 protected:
  static bool legacy() { return GetParam() == Edition::legacy; }
};

INSTANTIATE_TEST_SUITE_P(Editions, ClassRules, testing::Values(Edition::v2_60, Edition::legacy),
                         [](const auto& edition) { return edition.param == Edition::legacy ? "legacy" : "v2_60"; });

TEST_P(ClassRules, OnlyAUseSwitchesAHurtTrigger) {
  Yard yard(GetParam(), placed("trigger_hurt", "targetname=it|spawnflags=1", booth));
  const Entity player = yard.enter(0, outside);
  set_state(yard.level, yard.it(), EntityState::invisible);
  set_state(yard.level, yard.it(), EntityState::normal);
  yard.visit(0, inside, 1s);
  EXPECT_EQ(yard.level.health(player), 100);

  set_state(yard.level, yard.it(), EntityState::invisible);
  yard.level.use(yard.it(), {}, {});
  yard.visit(0, inside, 1s);
  EXPECT_EQ(yard.level.health(player), 100);
  set_state(yard.level, yard.it(), EntityState::normal);
  yard.visit(0, inside);
  EXPECT_EQ(yard.level.health(player), 95);
  const std::vector<Entity> sounds = yard.all("tempEntity");
  ASSERT_EQ(sounds.size(), 1);
  EXPECT_EQ(yard.level.net(sounds[0]).event.parameter, yard.level.sound_index("sound/player/hurt_barbwire.wav"));
}

/// Empties an optional field in each part of an entity, as restoring a save that lacks the field does.
class FieldEraser final : public Fields {
 public:
  FieldEraser(Level& level, Entity entity, std::string_view name) : name_(name) {
    for (detail::PartHeader* header = record_of(level, entity).parts; header != nullptr; header = header->next) {
      definitions_of(level).part_at(header->type).declare(header->part(), *this);
    }
  }

 private:
  void value(const Field& /*field*/, Value /*member*/) override {}
  bool enter(const Field& /*field*/) override { return false; }
  void leave() override {}
  bool present(const Field& field, bool current) override { return current && field.name != name_; }

  std::string_view name_;
};

TEST(OlderSave, TellsByTheLinkWhetherAHurtTriggerIsOn) {
  for (const bool was_on : {false, true}) {
    Yard yard(Edition::v2_60, placed("trigger_hurt", "targetname=it", booth));
    const FieldEraser eraser(yard.level, yard.it(), "on");
    if (!was_on) yard.level.unlink(yard.it());
    const Entity player = yard.enter(0, outside);
    yard.visit(0, inside, 100ms);
    EXPECT_EQ(yard.level.health(player), was_on ? 95 : 100);
    yard.level.use(yard.it(), {}, {});
    yard.visit(0, inside, 100ms);
    EXPECT_EQ(yard.level.health(player), 95);
  }
}

TEST_P(ClassRules, AToggleDoorThatAPlayerOpenedClosesOnlyWithNoActivator) {
  for (const char* classname : {"func_door", "func_door_rotating"}) {
    SCOPED_TRACE(classname);
    Yard yard(GetParam(), placed(classname, "targetname=it|spawnflags=2|target=bell", slab));
    const Entity player = yard.enter(0, outside);
    activate(yard.level, yard.it(), player);
    EXPECT_EQ(yard.state_after(2s), MoverState::at_end);
    activate(yard.level, yard.it(), player);
    yard.level.use(yard.it(), player, player);
    EXPECT_EQ(yard.state_after(2s), MoverState::at_end);
    EXPECT_EQ(yard.rings(), 2);
    yard.level.use(yard.it(), {}, {});
    EXPECT_EQ(yard.state_after(2s), MoverState::at_start);

    yard.level.use(yard.it(), {}, {});
    EXPECT_EQ(yard.state_after(2s), MoverState::at_end);
    activate(yard.level, yard.it(), player);
    EXPECT_EQ(yard.state_after(2s), MoverState::at_start) << "a player can close what no activator opened";
  }
}

TEST_P(ClassRules, AToggleDoorsOwnTriggerDoesNotCloseIt) {
  Yard yard(GetParam(), placed("func_door", "spawnflags=10|angle=-1", slab));
  yard.enter(0, {150, 0, 25});
  yard.play(3s);
  EXPECT_EQ(yard.events("reached").size(), 1);
}

TEST_P(ClassRules, AnOpenDoorAnswersAPlayerOnlyIfNoActivatorOpenedIt) {
  Yard yard(GetParam(), placed("func_door", "targetname=it|angle=-1|wait=5|target=bell", slab));
  const Entity player = yard.enter(0, outside);
  yard.level.use(yard.it(), {}, {});
  yard.play(3s);
  for (int attempt = 0; attempt < 2; ++attempt) activate(yard.level, yard.it(), player);
  EXPECT_EQ(yard.rings(), 2) << "on arriving, and at the first attempt";
  EXPECT_EQ(yard.state_after(4s), MoverState::at_end);
}

TEST_P(ClassRules, ADoorThatStartsOpenShutsAtItsClosespeed) {
  Yard yard(GetParam(),
            placed("func_door", "targetname=it|spawnflags=1|angle=90|lip=10|speed=100|closespeed=400", slab));
  yard.level.use(yard.it(), {}, {});
  yard.play(6s);
  EXPECT_THAT(yard.times("reached", yard.it(), 1s), ElementsAre(550, 550 + 2000 + 2000));
}

TEST_P(ClassRules, TimeShardAndOverrideAreOtherNamesOfCommonKeys) {
  Yard yard(GetParam(), placed("func_door", "targetname=it|angle=90|lip=10|speed=50|TIME=200", slab) +
                            placed("target_counter", "targetname=count|shard=1|target=bell") +
                            placed("misc_spawner", "targetname=source|override=Small Health|origin=0 0 30"));
  for (const char* name : {"it", "count", "source"}) yard.level.use(yard.named(name), {}, {});
  yard.play(2s);
  EXPECT_THAT(yard.times("reached", yard.it(), 1s), ElementsAre(1050));
  EXPECT_EQ(yard.rings(), 1);
  EXPECT_EQ(yard.all("item_health_small").size(), 1);
}

TEST_P(ClassRules, AllowteamsBarsOnlyWhatTargetsAButton) {
  Yard yard(GetParam(), placed("func_button", "targetname=it|allowteams=axis|target=bell", slab));
  const Entity player = yard.enter(0, outside);
  yard.level.use(yard.it(), yard.named("bell"), player);
  EXPECT_EQ(yard.state_after(50ms), MoverState::at_start);
  activate(yard.level, yard.it(), player);
  yard.play(1s);
  EXPECT_EQ(yard.rings(), 1);
  EXPECT_EQ(yard.level.get<Mover>(yard.it()).activator, player);
}

TEST_P(ClassRules, AButtonWithAWaitOfMinusOneStaysIn) {
  Yard yard(GetParam(), placed("func_button", "targetname=it|wait=-1", slab));
  activate(yard.level, yard.it(), yard.enter(0, outside));
  EXPECT_EQ(yard.state_after(5s), MoverState::at_end);
}

TEST_P(ClassRules, ConstructFinishesOnlyAStageThatHasBeenBegun) {
  Yard yard(GetParam(),
            placed("trigger_objective_info", "track=wall|target=it", booth) +
                placed("func_constructible", "targetname=it|scriptname=it|spawnflags=8|constages=low;", slab) +
                placed("func_brushmodel", "targetname=low", Bounds{slab.mins, {208, 108, 30}}),
            announcing("it", {"built stage1", "built final"}));
  const auto height = [&] { return to_int(yard.level.trace({.start = {204, 0, 200}, .end = {204, 0, -9}}).end.z); };
  construct(yard.level, yard.it());
  EXPECT_THAT(yard.news(), IsEmpty());
  EXPECT_EQ(height(), 0);
  EXPECT_TRUE(yard.warned("construct-no-stage"));

  yard.hire(0, allies, inside);
  yard.strokes(0, 5);
  construct(yard.level, yard.it());
  construct(yard.level, yard.it());
  EXPECT_THAT(yard.news(), ElementsAre("built stage1", "built stage1"));
  EXPECT_EQ(height(), 30);
}

TEST_P(ClassRules, AScriptKnowsBrushModelsByTheStartOfALongName) {
  const std::string name(longest_model_name + 1, 'a');
  const Yard yard(GetParam(), placed("func_brushmodel", "targetname=" + name, slab));
  EXPECT_EQ(stage_model_named(yard.level, name), 1);
  EXPECT_EQ(brush_model_named(yard.level, name), 0);
  EXPECT_EQ(brush_model_named(yard.level, name.substr(1)), 1);
}

TEST_P(ClassRules, TargetGiveOnlyHidesItsItems) {
  Yard yard(GetParam(), placed("target_give", "targetname=it|target=kit") +
                            placed("item_health_large", "targetname=kit|origin=0 0 30|target=bell"));
  const Entity player = yard.enter(0, outside);
  yard.level.apply(input::Condition{.health = 10});
  yard.level.use(yard.named("kit"), {}, {});
  yard.level.use(yard.it(), player, player);
  yard.visit(0, inside);
  EXPECT_EQ(yard.level.health(player), 10);
  EXPECT_EQ(yard.rings(), 0);
}

TEST_P(ClassRules, AmmunitionIsExactlyItsCount) {
  const auto rounds_from = [](const char* classname, const std::string& count) {
    Yard yard(GetParam(), placed(classname, "origin=0 0 30" + count));
    Magazine& magazine = yard.level.get<Inventory>(yard.enter(0, outside)).magazine(Weapon::thompson);
    magazine.spare = 0;
    yard.visit(0, inside);
    return magazine.spare;
  };
  EXPECT_EQ(rounds_from("weapon_magicammo", ""), 0);
  EXPECT_EQ(rounds_from("weapon_magicammo2", "|count=1"), 30);
  EXPECT_EQ(rounds_from("weapon_thompson", ""), 0);
  EXPECT_EQ(rounds_from("weapon_thompson", "|count=7"), 7);
}

TEST_P(ClassRules, HealthIgnoresCountAndNeverComesBackByTime) {
  for (const std::string timing : {"wait=2", "random=1"}) {
    Yard yard(GetParam(), placed("item_health", "origin=0 0 30|count=70|" + timing));
    const Entity player = yard.enter(0, outside);
    yard.level.apply(input::Condition{.health = 10});
    yard.visit(0, inside, 5s);
    EXPECT_EQ(yard.level.health(player), 30) << timing;
  }
}

TEST_P(ClassRules, AUseHidesADecorationAndOnlyDamageBreaksIt) {
  Yard yard(GetParam(), placed("props_decoration", "targetname=it|health=50|target=axis_bell"));
  const Entity player = yard.enter(0, outside);
  for (const bool shown : {false, true}) {
    yard.level.use(yard.it(), player, player);
    EXPECT_EQ(yard.level.shared(yard.it()).link.linked, shown);
  }
  EXPECT_EQ(yard.rings(), 0);
  yard.hurt(yard.it(), 50);
  EXPECT_EQ(yard.rings(), 1);
}

TEST_P(ClassRules, AUsePlaysAnAnimatedDecoration) {
  for (const bool loops : {false, true}) {
    Yard yard(GetParam(),
              placed("props_decoration",
                     fmt::format("targetname=it|frames=3|startonframe=1|loop=2|spawnflags={}", loops ? 36 : 4)));
    yard.level.use(yard.it(), {}, {});
    std::vector<int> frames;
    for (int step = 0; step < 4; ++step, yard.play(50ms)) frames.push_back(yard.level.net(yard.it()).frame);
    EXPECT_THAT(frames, ElementsAre(1, 2, 3, loops ? 2 : 3));
    EXPECT_TRUE(yard.level.shared(yard.it()).link.linked);
  }
}

TEST_P(ClassRules, DecorationsAndStatuesAreAsWideAndHighAsTheirKeys) {
  for (const char* classname : {"props_decoration", "props_decoration_scale", "props_statue"}) {
    const Yard yard(GetParam(), placed(classname, "targetname=it|health=5|wide=64|high=100") +
                                    placed(classname, "targetname=plain|health=5"));
    EXPECT_EQ(yard.level.shared(yard.it()).box, (Bounds{{-32, -32, 0}, {32, 32, 100}})) << classname;
    EXPECT_EQ(yard.level.shared(yard.named("plain")).box, (Bounds{{-2, -2, 0}, {2, 2, 4}})) << classname;
  }
}

TEST_P(ClassRules, AFootlockerGivesUpItsItemOnlyWhenBrokenAndNeverFires) {
  Yard yard(GetParam(), placed("props_footlocker", "targetname=it|target=bell|spawnitem=Med Health|origin=0 0 1"));
  EXPECT_TRUE(activate(yard.level, yard.it(), yard.enter(0, outside)));
  EXPECT_THAT(yard.all("item_health"), IsEmpty());
  yard.hurt(yard.it(), 10);
  EXPECT_EQ(yard.all("item_health").size(), 1);
  EXPECT_EQ(yard.rings(), 0);
}

TEST_P(ClassRules, AHurtStaticFiresWithNoActivatorUnlessItShedsChips) {
  for (const int flags : {2, 4, 6}) {
    Yard yard(GetParam(),
              placed("func_static", fmt::format("targetname=it|target=axis_bell|spawnflags={}", flags), slab));
    yard.enter(0, outside);
    yard.hurt(yard.it(), 10);
    EXPECT_EQ(yard.level.health(yard.it()), 9989) << flags;
    EXPECT_EQ(yard.rings(), flags == 2 ? 1 : 0) << flags;
  }
}

TEST_P(ClassRules, AnObjectiveFiresAtEachTheftAndIsGoneForASecond) {
  Yard yard(GetParam(), placed("team_CTF_redflag", "origin=0 0 30|count=2|target=bell"));
  yard.enter(0, inside - Vec3{0, 20, 0});
  yard.enter(1, inside + Vec3{0, 20, 0});
  yard.play(3s);
  const std::vector<Logged> thefts = yard.events("steal");
  ASSERT_EQ(thefts.size(), 2);
  EXPECT_EQ(thefts[1].time - thefts[0].time, 1s);
  EXPECT_EQ(yard.rings(), 2);
  EXPECT_EQ(yard.level.shared(yard.all("team_CTF_redflag").at(0)).contents, 0);
}

TEST_P(ClassRules, SpeedscaleSlowsOnlyAThiefWhoTakesItFromItsHome) {
  Yard yard(GetParam(), placed("team_CTF_redflag", "origin=0 0 30|speedscale=50"));
  const Entity thief = yard.enter(0, outside);
  yard.visit(0, inside);
  EXPECT_EQ(carrier_speed_scale(yard.level, thief), 0.5F);
  yard.level.apply(input::Leave{0});
  const Entity second = yard.enter(1, outside);
  yard.play(500ms);
  EXPECT_TRUE(carries_objective(yard.level, second));
  EXPECT_EQ(carrier_speed_scale(yard.level, second), 1);
}

TEST_P(ClassRules, ACabinetHealsAMedicBeyondTheMaximumOnlyInLegacy) {
  Yard yard(GetParam(), placed("trigger_heal", "healrate=50", booth));
  const Entity medic = yard.enter(0, outside, allies, "medic");
  yard.play(50ms);
  yard.level.apply(input::Condition{.health = 100});
  yard.visit(0, inside);
  EXPECT_EQ(yard.level.health(medic), legacy() ? 123 : 110);
}

TEST_P(ClassRules, ATriggerTellsItsScriptThePlayersTeamOnlyInLegacy) {
  for (const char* classname : {"trigger_multiple", "trigger_once"}) {
    Yard yard(GetParam(), placed(classname, "targetname=it|scriptname=it", booth),
              announcing("it", {"activate axis", "activate allies", "activate"}));
    yard.enter(0, outside, axis);
    yard.visit(0, inside);
    yard.level.use(yard.it(), {}, {});
    EXPECT_THAT(yard.news(), ElementsAre(legacy() ? "activate axis" : "activate", "activate")) << classname;
  }
}

TEST_P(ClassRules, ATriggerCountsPlayersOnlyInLegacy) {
  for (const char* key : {"numPlayers", "numplayers"}) {
    Yard yard(GetParam(), placed("trigger_once", fmt::format("target=bell|{}=2", key), booth));
    yard.enter(0, inside);
    yard.play(100ms);
    EXPECT_EQ(yard.rings(), legacy() ? 0 : 1);
    yard.enter(1, inside + Vec3{40, 0, 0}, axis);
    yard.play(100ms);
    EXPECT_EQ(yard.rings(), 1);
  }
  const Yard moved(GetParam(), placed("trigger_multiple", "numPlayers=2|origin=900 0 0|mins=-9 -9 -9|maxs=9 9 9"));
  EXPECT_EQ(moved.warned("players-miscounted"), legacy());
}

TEST_P(ClassRules, ATriggerAsksForADisguiseOrAnObjectiveOnlyInLegacy) {
  Yard yard(GetParam(), placed("trigger_multiple", "targetname=spies|spawnflags=512", slab) +
                            placed("trigger_multiple", "targetname=thieves|spawnflags=1024", slab) +
                            placed("team_CTF_redflag", "origin=0 0 30"));
  const Entity player = yard.enter(0, outside);
  const auto admitted = [&] {
    return std::pair(admits(yard.level, yard.named("spies"), player),
                     admits(yard.level, yard.named("thieves"), player));
  };
  EXPECT_EQ(admitted(), std::pair(!legacy(), !legacy()));
  yard.level.get<ClientPersistent>(player).disguised = true;
  EXPECT_EQ(admitted(), std::pair(true, !legacy()));
  yard.visit(0, inside);
  EXPECT_EQ(admitted(), std::pair(!legacy(), true));
}

TEST_P(ClassRules, AnObjectiveTriggerHearsOfItsLossOnlyInLegacy) {
  Yard yard(GetParam(),
            placed("trigger_objective_info", "track=gate|target=it|scriptname=site|spawnflags=1", booth) +
                placed("func_explosive", "targetname=it|constructible_class=3", slab),
            announcing("site", {"destroyed", "death"}));
  yard.hire(0, allies, inside);
  yard.lay(0, Weapon::dynamite, "dynamite");
  yard.strokes(0, 35);
  yard.play(31s);
  EXPECT_THAT(yard.all("func_explosive"), IsEmpty());
  EXPECT_EQ(yard.news(), (legacy() ? std::vector<std::string>{"death", "destroyed"} : std::vector<std::string>()));
}

TEST_P(ClassRules, AnObjectiveThatSharesItsTriggersScriptNameDiesOnce) {
  Yard yard(GetParam(),
            placed("trigger_objective_info", "track=gate|target=it|scriptname=Gate|spawnflags=1", booth) +
                placed("func_explosive", "targetname=it|scriptname=gate", slab),
            announcing("gate", {"death"}));
  yard.level.use(yard.it(), {}, {});
  EXPECT_THAT(yard.news(), ElementsAre("death"));
}

std::string two_areas() {
  return placed("team_WOLF_objective", "origin=0 0 64|description=West|spawnflags=2") +
         placed("team_WOLF_objective", "origin=900 0 64|description=East|spawnflags=1") +
         placed("team_CTF_bluespawn", "origin=800 0 24|spawnflags=2|id=3") +
         placed("team_CTF_bluespawn", "origin=100 0 24|spawnflags=2|id=1") +
         placed("team_CTF_bluespawn", "origin=200 0 24|spawnflags=2|id=2");
}

TEST_P(ClassRules, APlayerCanAskForASpotOfTheirAreaOnlyInLegacy) {
  Yard yard(GetParam(), two_areas());
  const Entity player = yard.enter(0, outside);
  const auto x_after = [&](const char* command) {
    yard.command(0, command);
    return yard.level.shared(choose_spawn_spot(yard.level, allies, 1, player)).origin.x;
  };
  EXPECT_EQ(x_after("setspawnpt 1 2"), legacy() ? 200 : 100);
  EXPECT_EQ(x_after("setspawnpt 1 3"), 100);
  EXPECT_EQ(x_after("setspawnpt 1"), 100);
}

TEST_P(ClassRules, TheEnemysAreaStandsForTheNearestOwnOnlyInLegacy) {
  Yard yard(GetParam(), two_areas());
  EXPECT_EQ(yard.level.shared(choose_spawn_spot(yard.level, allies, 2)).origin.x, legacy() ? 100 : 800);
}

TEST_P(ClassRules, AnAreaCanBeNamedByItsSpawnHandler) {
  const std::string area = placed("team_WOLF_objective", "scriptname=area");
  EXPECT_TRUE(Yard(GetParam(), area).warned("missing-key"));
  EXPECT_FALSE(Yard(GetParam(), area, "area\n{\nspawn\n{\nset { message Camp }\n}\n}\n").warned("missing-key"));
}

TEST_P(ClassRules, ACoronaThatNothingCanChangeIsDroppedOnlyInLegacy) {
  const Yard yard(GetParam(), placed("corona", "") + placed("corona", "targetname=lamp"));
  EXPECT_EQ(yard.all("corona").size(), legacy() ? 1 : 2);
}

TEST_P(ClassRules, KeysThatStopTheRealServerAreFatal) {
  const auto faults = [](std::string_view classname, const std::string& keys, std::optional<Bounds> box = slab) {
    return Yard(GetParam(), placed(classname, keys, box)).fatal_faults();
  };
  for (const char* door : {"func_door", "func_door_rotating", "func_secret"}) {
    EXPECT_THAT(faults(door, "key=19"), ElementsAre("bad-value: 'key' must be from -2 to 18, not 19")) << door;
    EXPECT_THAT(faults(door, "key=-3"), ElementsAre("bad-value: 'key' must be from -2 to 18, not -3")) << door;
    EXPECT_THAT(faults(door, "key=18"), IsEmpty()) << door;
    EXPECT_THAT(faults(door, "key=-2"), IsEmpty()) << door;
  }
  EXPECT_THAT(faults("trigger_objective_info", "track=x|spawnflags=4"),
              ElementsAre("missing-key: needs 'override', since it has spawnflag 4"));
  EXPECT_THAT(faults("trigger_objective_info", "track=x|spawnflags=4|override=Here"), IsEmpty());
  EXPECT_THAT(faults("misc_gamemodel", "spawnflags=2", {}),
              ElementsAre("missing-key: needs 'frames', since it is animated"));
  EXPECT_THAT(faults("misc_gamemodel", "spawnflags=2|frames=10", {}), IsEmpty());
  EXPECT_THAT(faults("func_debris", "target=bell"), ElementsAre("missing-key: needs 'targetname'"));
  EXPECT_THAT(faults("func_debris", "target=bell|targetname=it"), IsEmpty());
}

TEST_P(ClassRules, APrivatePrintWithNoActivatorIsFatal) {
  Yard yard(GetParam(), placed("target_print", "targetname=it|message=Hi|spawnflags=4") +
                            placed("target_print", "targetname=public|message=Hi"));
  const Entity player = yard.enter(0, outside);
  yard.level.use(yard.it(), player, player);
  yard.level.use(yard.named("public"), {}, {});
  EXPECT_THAT(yard.fatal_faults(), IsEmpty());
  yard.level.use(yard.it(), {}, {});
  EXPECT_THAT(yard.fatal_faults(), ElementsAre(testing::StartsWith("missing-activator: ")));
}

TEST_P(ClassRules, FiringAGrenadeShooterIsFatal) {
  Yard yard(GetParam(), placed("shooter_grenade", "targetname=it|origin=0 0 100"));
  EXPECT_THAT(yard.fatal_faults(), IsEmpty());
  yard.level.use(yard.it(), {}, {});
  EXPECT_THAT(yard.fatal_faults(), ElementsAre("crashing-class: crashes the stock game when it is fired"));
}

TEST_P(ClassRules, TheEditionDecidesWhichClassesExist) {
  const Yard yard(GetParam(), "");
  const std::vector<std::string> classnames = definitions_of(yard.level).map_classnames();
  const auto exists = [&](const char* name) { return std::ranges::count(classnames, name) == 1; };
  EXPECT_TRUE(exists("func_fakebrush"));
  for (const char* name :
       {"weapon_mp34", "weapon_bazooka", "weapon_knife_kabar", "weapon_mortar2", "weapon_mortar2_set",
        "weapon_mobile_browning", "weapon_mobile_browning_set", "weapon_airstrike"}) {
    EXPECT_EQ(exists(name), legacy()) << name;
  }
  for (const char* name : {"bot_sniper_spot", "ai_marker", "misc_grabber_trap", "misc_spotlight", "target_autosave",
                           "target_score", "test_gas", "trigger_aidoor", "team_CTF_redplayer", "item_treasure"}) {
    EXPECT_EQ(exists(name), !legacy()) << name;
  }
}

}  // namespace
}  // namespace gentity::et
