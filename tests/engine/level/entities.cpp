// The entity model, as a mod sees it.
#include <gmock/gmock.h>

#include "support/scene.hpp"

namespace gentity::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Probe {
  static constexpr std::string_view part_name = "probe";

  int period = 0;
  Vec3 step;
  Entity other;
  int uses = 0;

  void declare(Fields& fields) {
    fields.key("period", period, "Milliseconds between thinks.");
    fields.key("step", step, "How far each think moves it.");
    fields.state("other", other);
    fields.state("uses", uses);
  }
};

void spawn_probe(Level& level, Entity self) {
  if (const int period = level.get<Probe>(self).period) level.think(self, Time(period));
}

void step_probe(Level& level, Entity self) {
  level.shared(self).origin += level.get<Probe>(self).step;
  spawn_probe(level, self);
}

void count_use(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) { ++level.get<Probe>(self).uses; }
void poke_other(Level& level, Entity self) { level.think(level.get<Probe>(self).other, 0ms); }
void read_other(Level& level, Entity self) { level.set_health(level.get<Probe>(self).other, 5); }
void free_self(Level& level, Entity self) { level.free(self); }
void free_firer(Level& level, Entity /*self*/, Entity other, Entity /*activator*/) { level.free(other); }
void ignore_hit(Level& /*level*/, Entity /*self*/, const Hit& /*hit*/) {}
void run_a_frame(Level& level, Entity /*self*/) { level.frame(); }

void declare_probe(Registry& registry) {
  registry.add({.name = "probe",
                .parts = {part<Probe>},
                .spawn = spawn_probe,
                .think = step_probe,
                .use = count_use,
                .pain = ignore_hit,
                .die = ignore_hit});
  registry.add("poke_other", poke_other);
  registry.add("read_other", read_other);
  registry.add("free_self", free_self);
  registry.add("free_firer", free_firer);
  registry.add("run_a_frame", run_a_frame);
}

class Entities : public testing::Test {
 protected:
  Entity probe(std::vector<KeyValue> keys = {}) {
    keys.push_back({"classname", "probe"});
    return level.spawn_from_keys(keys);
  }

  [[nodiscard]] std::vector<Entity> thinkers() const {
    std::vector<Entity> order;
    for (const Scene::Happening& each : scene.log) {
      if (each.kind == "think") order.push_back(each.entity);
    }
    return order;
  }

  Scene scene{MapText(), {.mods = {declare_probe}}};
  Level& level = scene.level;
};

TEST_F(Entities, AThinkRoundsUpToTheNextFrameAndDoesNotCatchUp) {
  probe({{"period", "101"}});
  level.run(500ms);
  EXPECT_THAT(scene.times("think", "probe"), ElementsAre(150ms, 300ms, 450ms));
}

TEST_F(Entities, ADueThinkRunsThisFrameOnlyIfItsSlotIsStillToCome) {
  const Entity early = probe();
  const Entity middle = probe();
  const Entity late = probe();
  for (const Entity poked : {late, early}) {
    level.get<Probe>(middle).other = poked;
    level.think(middle, poke_other, 50ms);
    level.run(100ms);
  }
  EXPECT_THAT(thinkers(), ElementsAre(middle, late, middle, early));
  EXPECT_THAT(scene.times("think", "probe"), ElementsAre(50ms, 50ms, 150ms, 200ms));
}

TEST_F(Entities, AnEntityPaysOnlyForThePartsItHas) {
  const Entity relay = level.spawn("target_relay");
  EXPECT_EQ(level.find_net(relay), nullptr);
  EXPECT_EQ(level.find<Probe>(relay), nullptr);
  level.add<Probe>(relay).uses = 3;
  EXPECT_EQ(level.add<Probe>(relay).uses, 3);
}

TEST_F(Entities, CommonKeysTakeTheLastDuplicateAndAClassesOwnTheFirst) {
  const Entity entity =
      probe({{"HEALTH", "1"}, {"health", "2.9"}, {"Period", "100"}, {"period", "200"}, {"angle", "90"}});
  EXPECT_EQ(level.health(entity), 2);
  EXPECT_EQ(level.get<Probe>(entity).period, 100);
  EXPECT_EQ(level.shared(entity).angles, (Vec3{0, 90, 0}));
}

TEST_F(Entities, PainComesWhileHealthIsLeftAndThenDie) {
  const Entity target = probe({{"health", "30"}});
  level.damage(target, {.amount = 20});
  EXPECT_EQ(level.health(target), 30) << "it is not damageable yet";
  level.set(target, Trait::damageable);
  for (int i = 0; i < 3; ++i) level.damage(target, {.amount = 20});
  EXPECT_EQ(scene.times("pain", "probe").size(), 1U);
  EXPECT_EQ(scene.times("die", "probe").size(), 2U);
}

TEST_F(Entities, ABlastFindsWhatBecameDamageableAfterItWasLinked) {
  const Entity target = probe({{"health", "100"}, {"origin", "51 0 50"}});
  level.link(target);
  level.set(target, Trait::damageable);
  level.damage(Blast{.center = {0, 0, 50}, .damage = 40, .radius = 100});
  EXPECT_EQ(level.health(target), 80);
}

TEST_F(Entities, FreeIsCalledOnceEvenIfItFreesAgain) {
  const Entity entity = probe();
  level.on_free(entity, free_self);
  level.free(entity);
  level.free(entity);
  EXPECT_FALSE(level.alive(entity));
  EXPECT_EQ(scene.times("free", "probe").size(), 1U);
}

TEST_F(Entities, EventsLast300Milliseconds) {
  const Entity bearer = probe();
  level.run(1s);
  level.add_event(bearer, Event::general_sound, 3);
  level.add_event(bearer, Event::item_pop);
  const Entity temporary = level.temp_entity({1.9F, -1.9F, 0}, Event::teleport_in);
  level.run(300ms);
  EXPECT_EQ(level.net(bearer).event.packed(), 41 + 2 * 256);
  EXPECT_EQ(level.shared(temporary).origin, (Vec3{1, -1, 0}));
  level.frame();
  EXPECT_EQ(level.net(bearer).event.packed(), 0);
  EXPECT_FALSE(level.alive(temporary));
}

TEST_F(Entities, AParentRunsOnceAndBeforeWhatIsAttachedToIt) {
  const Entity child = probe({{"period", "1"}});
  const Entity parent = probe({{"period", "1"}});
  const Entity grandparent = probe({{"period", "1"}, {"step", "10 0 0"}, {"angle", "90"}});
  level.attach(child, parent, {0, 0, 5});
  level.attach(parent, grandparent, {8, 0, 0});
  level.run(100ms);
  EXPECT_THAT(thinkers(), ElementsAre(grandparent, parent, child, grandparent, parent, child));
  EXPECT_LT(length(level.shared(child).origin - Vec3{20, 8, 5}), 0.001);
  EXPECT_EQ(level.instant_velocity(child), Vec3{}) << "being carried does not count";
}

TEST_F(Entities, ALoopOfAttachmentsRunsEachOnce) {
  const Entity a = probe({{"period", "1"}});
  const Entity b = probe({{"period", "1"}});
  level.attach(a, b);
  level.attach(b, a);
  level.frame();
  EXPECT_THAT(thinkers(), ElementsAre(b, a));
}

TEST_F(Entities, InstantVelocityIsThatOfTheLatestTurn) {
  const Entity walker = probe({{"period", "200"}, {"step", "10 0 0"}});
  level.run(200ms);
  EXPECT_EQ(level.instant_velocity(walker), (Vec3{200, 0, 0}));
  EXPECT_EQ(level.old_origin(walker), Vec3{});
  level.frame();
  EXPECT_EQ(level.instant_velocity(walker), Vec3{});
  EXPECT_EQ(level.old_origin(walker), (Vec3{10, 0, 0}));
}

TEST_F(Entities, AHandleStaysDeadHoweverOftenItsSlotIsReused) {
  const Entity gone = probe();
  level.free(gone);
  for (int i = 0; i < 100'000; ++i) {
    const Entity successor = level.spawn("probe");
    ASSERT_EQ(successor.slot, gone.slot);
    ASSERT_FALSE(level.alive(gone));
    level.free(successor);
    scene.log.clear();
  }
  const Entity heir = probe({{"health", "10"}});
  level.set(heir, Trait::damageable);
  level.use(gone, {}, {});
  level.damage(gone, {.amount = 5});
  level.free(gone);
  EXPECT_EQ(level.find<Probe>(gone), nullptr);
  EXPECT_THROW(level.think(gone, 1ms), DeadEntity);
  EXPECT_EQ(level.get<Probe>(heir).uses, 0);
  EXPECT_EQ(level.health(heir), 10);
}

TEST_F(Entities, AFirerRemovedInMidFiringUsesNoMoreTargets) {
  const Entity firer = probe({{"target", "Both"}});
  level.on_use(probe({{"targetname", "both"}}), free_firer);
  const Entity second = probe({{"targetname", "BOTH"}});
  ASSERT_EQ(level.named("both").size(), 2U);
  level.fire_targets(firer, {});
  EXPECT_FALSE(level.alive(firer));
  EXPECT_EQ(level.get<Probe>(second).uses, 0);
}

TEST_F(Entities, ACallbackThatUsesADeadHandleIsReportedAndTheLevelGoesOn) {
  const Entity careless = probe();
  level.free(level.get<Probe>(careless).other = probe());
  const Entity heir = probe({{"period", "50"}});
  level.think(careless, read_other, 50ms);
  level.run(100ms);
  EXPECT_EQ(scene.warnings("dead-entity").size(), 1U);
  EXPECT_EQ(level.health(heir), 0);
  EXPECT_THAT(thinkers(), ElementsAre(careless, heir, heir));
}

TEST_F(Entities, AModsOwnMistakesAreRefused) {
  const Entity entity = probe();
  EXPECT_THROW(level.on_think(entity, [](Level& /*level*/, Entity /*self*/) {}), std::logic_error);
  level.think(entity, run_a_frame, 1ms);
  EXPECT_THROW(level.frame(), std::logic_error);
  EXPECT_FALSE(level.spawn("prob"));
  EXPECT_THAT(scene.warnings("unknown-class"), ElementsAre(HasSubstr("did you mean probe?")));
}

MapText thousand_relays() {
  MapText source;
  for (int i = 0; i < 1000; ++i) source.add("target_relay");
  return source;
}

TEST(FullPool, PlayGoesOnPastTheOriginalsLimit) {
  Scene scene(thousand_relays());
  scene.place(0, {-1000, 0, 0});
  for (int i = 0; i < 500; ++i)
    scene.level.apply(input::Fire{.missile = "grenade", .from = {0, 0, 64}, .direction = {1, 0, 1}});
  EXPECT_GT(scene.level.entity_count(), 1500U);
  scene.play(3s);
  EXPECT_EQ(scene.times("explode", "grenade").size(), 500U);
  EXPECT_TRUE(scene.level.diagnostics().empty());
}

TEST(FullPool, ACapFailsTheSpawnAndNamesTheMostNumerousClasses) {
  Scene scene(thousand_relays(), {.max_entities = 1010});
  const Entity last = scene.level.spawn("info_notnull");
  EXPECT_TRUE(last);
  EXPECT_FALSE(scene.level.spawn("info_notnull"));
  EXPECT_THAT(scene.warnings("entity-cap"), ElementsAre(HasSubstr("1000 target_relay, 8 bodyque")));
  scene.level.free(last);
  EXPECT_TRUE(scene.level.spawn("info_notnull"));
}

TEST(MapFaults, SayWhereTheyAreAndTheLevelGoesOn) {
  const Scene scene(MapText()
                        .add("func_door", {{"targetname", "gate"}, {"origin", "1 2 3"}})
                        .add("func_dor")
                        .add("func_dor")
                        .add("info_notnull", {{"targetname", "a\\b"}}));
  EXPECT_THAT(scene.warnings("missing-model"),
              ElementsAre(testing::ContainsRegex(
                  R"(test.map:[0-9]+: .*entity 2: func_door 'gate' at \(1 2 3\): has no brushes)")));
  EXPECT_EQ(scene.level.unknown_classes(), (std::map<std::string, int>{{"func_dor", 2}}));
  EXPECT_EQ(scene.warnings("backslash").size(), 1U);
  EXPECT_TRUE(scene.first("info_notnull"));
}

}  // namespace
}  // namespace gentity::test
