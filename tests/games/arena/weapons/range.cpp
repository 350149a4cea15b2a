// What a recording of the stock server cannot show, on a flat range made here.
#include <gmock/gmock.h>

#include "engine/level/level_state.hpp"
#include "games/arena/items.hpp"
#include "games/arena/player.hpp"
#include "games/arena/rules.hpp"
#include "games/arena/weapons/weapons.hpp"
#include "gentity/missile.hpp"
#include "support/map_text.hpp"

namespace gentity::arena {
namespace {

using test::MapText;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::ThrowsMessage;

/// A floor at height 0, with a wall across it at x = 1000.
MapText range_text() {
  MapText text;
  text.block({{1000, -2000, 0}, {1064, 2000, 1024}}).add("info_player_deathmatch", {{"origin", "-900 400 24"}});
  return text;
}

constexpr Vec3 firing_line{0, 0, 24.125F};
constexpr Vec3 downrange{200, 0, 24.125F};

/// Client 0 stands on the firing line and faces client 1.
class Range {
 public:
  explicit Range(const LevelOptions& options = {}, const MapText& source = range_text())
      : level(make_level(Map::from_source(source.text(), "range.map", GameKind::arena), make_rules(), options)) {
    level.run(500ms);
    join(0, firing_line);
    join(1, downrange);
    run(200ms);
  }

  void join(int client, Vec3 at) {
    level.apply(input::Join{.client = client, .in_transit = true});
    level.apply(input::Place{.client = client, .origin = at});
    commands.at(client).weapon = weapon::machinegun;
  }

  void run(Time span) {
    for (const Time end = level.now() + span; level.now() < end; level.frame()) {
      for (int client = 0; client < std::ssize(commands); ++client) {
        commands.at(client).time = level.next_frame_time() - lag.at(client);
        if (level.player(client)) level.apply(input::Move{client, commands.at(client)});
      }
    }
  }

  void wield(std::string_view name, int client = 0) {
    level.apply(input::Give{client, std::string(name), -1});
    commands.at(client).weapon = weapon_number(name);
    run(600ms);
  }

  void tap(std::uint16_t buttons, int client = 0) {
    commands.at(client).buttons = buttons;
    run(50ms);
    commands.at(client).buttons = 0;
  }

  void use(int which_holdable, int client = 0) {
    state(client).holdable_item = item_index(ItemKind::holdable, which_holdable);
    tap(button::use_holdable, client);
    run(50ms);
  }

  PlayerState& state(int client) { return *level.player_state(level.player(client)); }

  [[nodiscard]] std::vector<Entity> all(std::string_view classname) const {
    std::vector<Entity> found = level.entities();
    std::erase_if(found, [&](Entity entity) { return level.classname(entity) != classname; });
    return found;
  }

  /// Of the temporary entities that carry this event.
  [[nodiscard]] std::vector<NetState> shown(Event event) const {
    std::vector<NetState> found;
    for (const Entity entity : all("tempEntity")) {
      if (level.find_net(entity)->carried.event == event) found.push_back(*level.find_net(entity));
    }
    return found;
  }

  [[nodiscard]] std::vector<std::string> broken_rules() const {
    std::vector<std::string> rules;
    for (const Diagnostic& diagnostic : level.diagnostics()) rules.push_back(diagnostic.rule);
    return rules;
  }

  Level level;
  std::array<Command, 4> commands{};
  std::array<Time, 4> lag{};
};

constexpr std::array weapon_names{"gauntlet", "machinegun", "shotgun", "grenade", "rocket", "lightning", "railgun",
                                  "plasma",   "bfg",        "hook",    "nailgun", "prox",   "chaingun"};

LevelOptions with_rewinding() { return {.settings = {{"g_delagHitscan", "1"}}}; }

/// Client 0 lags by 400 ms, and fires at where client 1 stood until 350 ms ago. Returns whether that hit.
bool hits_where_the_target_was(Range& range, std::string_view weapon_name, const std::function<void()>& dodge) {
  range.lag[0] = 400ms;
  range.run(500ms);
  range.wield(weapon_name);
  dodge();
  const int hits_before = range.state(0).standing.hits;
  range.tap(button::attack);
  return range.state(0).standing.hits > hits_before;
}

std::function<void()> sidestep(Range& range) {
  return [&range] {
    range.commands[1].right = 127;
    range.run(300ms);
  };
}

TEST(Rewinding, InstantShotsMeetPlayersWhereTheShooterSawThem) {
  for (const char* name : {"machinegun", "shotgun", "lightning", "railgun", "chaingun"}) {
    Range compensated(with_rewinding());
    EXPECT_TRUE(hits_where_the_target_was(compensated, name, sidestep(compensated))) << name;
    Range plain;
    EXPECT_FALSE(hits_where_the_target_was(plain, name, sidestep(plain))) << name;
  }
}

TEST(Rewinding, LightningIsTestedFiftyMillisecondsLaterUnlessThatIsOff) {
  // The longest time since the target began to step aside after which a bolt, fired 400 ms late, still hits.
  const auto latest_hit = [](const char* leads) {
    Time latest{};
    for (Time dodge = 250ms; dodge <= 600ms; dodge += 50ms) {
      Range range({.settings = {{"g_delagHitscan", "1"}, {"g_lagLightning", leads}}});
      const auto step_aside = [&] {
        range.commands[1].right = 127;
        range.run(dodge);
      };
      if (hits_where_the_target_was(range, "lightning", step_aside)) latest = dodge;
    }
    return latest;
  };
  EXPECT_EQ(latest_hit("1") + 50ms, latest_hit("0"));
}

TEST(Rewinding, BlendsBetweenFramesAndPutsPlayersBack) {
  Range range(with_rewinding());
  range.lag[0] = 175ms;
  range.commands[1].forward = 127;
  range.run(400ms);
  range.wield("lightning");
  // The beam is judged 50 ms after its command, which is 75 ms before the latest frame.
  const float earlier = range.level.net(range.level.player(1)).pos.base.x;
  range.run(50ms);
  const float later = range.level.net(range.level.player(1)).pos.base.x;
  range.run(50ms);
  const SharedState before = range.level.shared(range.level.player(1));
  range.level.apply(
      input::Move{0, {.time = range.level.now() - 125ms, .buttons = button::attack, .weapon = weapon::lightning}});

  const std::vector<NetState> hits = range.shown(Event::missile_hit);
  ASSERT_THAT(hits, SizeIs(1));
  EXPECT_NEAR(hits[0].pos.base.x, (earlier + later) / 2 - 15.125F, 1);
  EXPECT_EQ(range.level.shared(range.level.player(1)).origin, before.origin);
  EXPECT_NEAR(range.level.shared(range.level.player(1)).link.bounds.mins.x, before.link.bounds.mins.x, 1);
}

TEST(Rewinding, DoesNotReachBackAcrossAJump) {
  Range range(with_rewinding());
  EXPECT_FALSE(hits_where_the_target_was(range, "railgun", [&] {
    range.level.apply(input::Place{.client = 1, .origin = downrange + Vec3{0, 300, 0}});
    range.run(100ms);
  }));
}

TEST(Rewinding, AVictimKeepsTheBoxOfACorpse) {
  Range range(with_rewinding());
  range.level.apply(input::Condition{.client = 1, .health = 90});
  ASSERT_TRUE(hits_where_the_target_was(range, "railgun", sidestep(range)));
  const SharedState& body = range.level.shared(range.level.player(1));
  EXPECT_EQ(body.box.maxs.z, -8);
  EXPECT_LT(body.link.bounds.maxs.y, -20);
}

TEST(Weapons, EventsCarryWhatClientsNeedToDrawAShot) {
  Range range;
  range.level.apply(input::Place{.client = 1, .origin = {0, 500, 25}});
  range.wield("shotgun");
  range.tap(button::attack);
  const NetState blast = range.shown(Event::shotgun).at(0);
  EXPECT_EQ(blast.origin2, (Vec3{4096, 0, 0}));
  EXPECT_EQ(blast.event.parameter, range.level.now().count() % 256);

  range.run(1s);
  range.wield("railgun");
  range.tap(button::attack);
  const NetState trail = range.shown(Event::rail_trail).at(0);
  EXPECT_EQ(trail.origin2, (Vec3{14, -4, 49}));
  EXPECT_EQ(trail.pos.base, (Vec3{999, 0, 50}));
}

TEST(Weapons, EverySecondRailHitInARowIsImpressive) {
  Range range;
  range.level.apply(input::Condition{.client = 1, .health = 1000});
  range.wield("railgun");
  std::vector<int> counts;
  for (const bool on_target : {true, false, true, true, true, true}) {
    range.level.apply(input::Place{.client = 1, .origin = downrange + Vec3{0, on_target ? 0.0F : 100.0F, 0}});
    range.tap(button::attack);
    range.run(1500ms);
    counts.push_back(range.state(0).standing.impressive);
  }
  EXPECT_THAT(counts, ElementsAre(0, 0, 0, 1, 1, 2));
}

TEST(Weapons, FiringEndsSpawnProtection) {
  Range range({.settings = {{"g_spawnprotect", "9000"}}});
  const Hit bullet{.amount = 10, .attacker = range.level.player(1), .means = Means::machinegun};
  range.level.damage(range.level.player(0), bullet);
  EXPECT_EQ(range.level.health(range.level.player(0)), 125);
  range.tap(button::attack);
  range.level.damage(range.level.player(0), bullet);
  EXPECT_EQ(range.level.health(range.level.player(0)), 115);
}

TEST(FireInput, TakesAVelocityAndAFuse) {
  Range range;
  range.level.apply(input::Fire{.missile = "rocket", .from = {0, 100, 50}, .velocity = Vec3{0, 100.5F, 0}, .fuse = 1s});
  const Entity rocket = range.all("rocket").at(0);
  range.run(950ms);
  EXPECT_EQ(range.level.net(rocket).type, EntityType::missile);
  range.run(50ms);
  EXPECT_EQ(range.level.net(rocket).event.event, Event::missile_miss);
  EXPECT_EQ(range.level.shared(rocket).origin, (Vec3{0, 205, 50}));
}

TEST(FireInput, AnUnknownNameListsTheChoices) {
  Range range;
  EXPECT_THAT([&] { range.level.apply(input::Fire{.missile = "hand_grenade"}); },
              ThrowsMessage<InputError>(AllOf(HasSubstr("grenade, rocket and plasma"), HasSubstr("--game et"))));
  EXPECT_THAT([] { weapon_number("rail"); }, ThrowsMessage<InputError>(HasSubstr("lightning, railgun, plasma")));
}

TEST(FireInput, TheLogTracesAnExplosionBackToItsShot) {
  struct Entry {
    std::string kind;
    std::uint64_t cause = 0;
  };
  std::map<std::uint64_t, Entry> log;
  Range range({.event_log = [&](const LogEvent& event) { log[event.id] = {std::string(event.kind), event.cause}; }});
  const auto story_of = [&](std::string_view kind) {
    std::vector<std::string> kinds;
    const auto last = std::ranges::find(log.rbegin(), log.rend(), kind, [](auto& entry) { return entry.second.kind; });
    for (std::uint64_t id = last != log.rend() ? last->first : 0; id != 0; id = log[id].cause) {
      if (kinds.empty() || kinds.back() != log[id].kind) kinds.push_back(log[id].kind);
    }
    return kinds;
  };

  range.level.apply(input::Fire{.missile = "grenade", .from = {200, 60, 10}, .velocity = Vec3{}});
  range.run(3s);
  EXPECT_THAT(story_of("rest"), ElementsAre("rest", "bounce", "spawn", "fire"));
  EXPECT_THAT(story_of("pain"), ElementsAre("pain", "explode", "think", "fire"));

  range.level.apply(input::Place{.client = 1, .origin = downrange});
  range.level.apply(input::Condition{.client = 1, .health = 1});
  range.wield("rocket");
  range.tap(button::attack);
  range.run(1s);
  EXPECT_THAT(story_of("die"), ElementsAre("die", "explode", "spawn", "fire"));
}

TEST(FireInput, ThousandsOfGrenadesComeToRestSleepAndGoOff) {
  constexpr int count = 5000;
  int explosions = 0;
  Range range({.event_log = [&](const LogEvent& event) { explosions += event.kind == "explode" ? 1 : 0; }});
  const std::size_t entities_before = range.level.entity_count();
  for (int i = 0; i < count; ++i) {
    range.level.apply(input::Fire{.missile = "grenade", .from = {-500, static_cast<float>(i % 999), 8}});
  }
  range.run(2s);
  EXPECT_EQ(level_state(range.level).flying.next(0), SlotSet::none);
  range.run(1s);
  EXPECT_EQ(explosions, count);
  EXPECT_LE(range.level.entity_count(), entities_before);
}

TEST(Weapons, OutliveWhoeverFiredThem) {
  for (const char* name : weapon_names) {
    Range range({.settings = {{"g_proxMineTimeout", "1000"}}});
    range.level.apply(input::Condition{.client = 1, .health = 5000});
    range.wield(name);
    range.tap(button::attack);
    range.level.apply(input::Leave{0});
    range.join(0, {0, 900, 25});
    range.run(16s);
    EXPECT_THAT(range.broken_rules(), IsEmpty()) << name;
    EXPECT_EQ(range.state(0).standing.hits, 0) << name << " credited the slot's next owner";
    for (const Entity entity : range.level.entities()) EXPECT_EQ(range.level.find<Missile>(entity), nullptr) << name;
  }
}

TEST(Weapons, AMineGoesWithThePlayerItClingsTo) {
  Range range;
  range.wield("prox");
  range.commands[0].angles[0] = angle_to_short(5);
  range.tap(button::attack);
  range.run(500ms);
  ASSERT_NE(range.state(1).flags & entity_flag::ticking, 0U);
  range.level.apply(input::Leave{1});
  range.run(100ms);
  EXPECT_THAT(range.all("prox mine"), IsEmpty());
  EXPECT_THAT(range.broken_rules(), IsEmpty());
}

TEST(Weapons, AMineCanFallOnItsThrower) {
  Range range;
  range.wield("prox");
  range.commands[0].angles[0] = angle_to_short(-90);
  range.tap(button::attack);
  range.run(100ms);
  EXPECT_EQ(range.state(0).flags & entity_flag::ticking, 0U);
  range.level.apply(input::Place{.client = 0, .origin = firing_line + Vec3{30, 0, 0}});
  range.run(2s);
  EXPECT_NE(range.state(0).flags & entity_flag::ticking, 0U);
}

TEST(Weapons, AMineNearItsOwnFlagExpiresEarly) {
  const auto mines_left = [](const std::string& flag) {
    Range range({.settings = {{"g_gametype", "4"}, {"g_teamAutoJoin", "1"}}},
                range_text().add(flag, {{"origin", "0 300 30"}}));
    EXPECT_EQ(range.state(0).standing.team, Team::blue);
    range.wield("prox");
    range.commands[0].angles[0] = angle_to_short(85);
    range.tap(button::attack);
    range.run(4s);
    return range.all("prox mine").size() + range.all("proxmine_trigger").size();
  };
  EXPECT_EQ(mines_left("team_CTF_blueflag"), 0U);
  EXPECT_EQ(mines_left("team_CTF_redflag"), 2U);
}

TEST(Weapons, AShooterWithNoTargetWarnsAndFiresAlongItsAngles) {
  Range range({}, range_text().add("shooter_rocket", {{"origin", "0 0 300"}, {"angle", "90"}, {"target", "nothing"}}));
  range.level.use(range.all("shooter_rocket").at(0), {}, {});
  EXPECT_THAT(range.broken_rules(), SizeIs(1));
  EXPECT_GT(range.level.net(range.all("rocket").at(0)).pos.delta.y, 890);
}

TEST(Weapons, AShooterFiresItsOwnMissileWhateverWeaponItShows) {
  Range range({}, range_text().add("shooter_rocket", {{"origin", "0 0 300"}}));
  const Entity shooter = range.all("shooter_rocket").at(0);
  range.level.net(shooter).weapon = 0;
  range.level.use(shooter, {}, {});
  EXPECT_THAT(range.all("rocket"), SizeIs(1));
}

/// Four players in a ring fire everything at its middle and use every holdable, for one second of a long fight.
void fight(Range& range, int second) {
  constexpr std::array<Vec3, 4> corners{{{-60, 0, 25}, {0, -60, 25}, {60, 0, 25}, {0, 60, 25}}};
  for (int client = 0; client < 4; ++client) {
    const Vec3 at = corners.at(client);
    if (!range.level.player(client)) range.join(client, at);
    range.level.apply(input::Place{.client = client, .origin = at});
    range.level.apply(input::Condition{.client = client, .health = 300});
    const char* name = weapon_names.at((second / 2 + 3 * client) % weapon_names.size());
    range.level.apply(input::Give{client, name, -1});
    Command& command = range.commands.at(client);
    command.weapon = weapon_number(name);
    command.angles = {2000, static_cast<std::uint16_t>(angle_to_short(90.0F * static_cast<float>(client))), 0};
    command.buttons = 0;
    range.lag.at(client) = client * 40ms;
  }
  range.run(50ms);
  if (second % 2 == 1) range.use(holdable::teleporter + second / 2 % 5, second / 2 % 3);
  for (Command& command : range.commands) command.buttons = button::attack;
  range.run(850ms);
}

constexpr int fight_seconds = 30;

TEST(Weapons, AFightRunsTheSameWithoutSleepAndAcrossSaves) {
  LevelOptions sleepless = with_rewinding();
  sleepless.sleep = false;
  std::set<std::string> classes;
  LevelOptions logged = with_rewinding();
  logged.event_log = [&](const LogEvent& event) { classes.emplace(event.classname); };
  Range usual(logged);
  Range awake(sleepless);
  Range restored(with_rewinding());
  for (int second = 0; second < fight_seconds; ++second) {
    Level fresh = make_level(usual.level.map(), make_rules(), with_rewinding());
    fresh.restore(restored.level.save());
    restored.level = std::move(fresh);
    for (Range* range : {&usual, &awake, &restored}) fight(*range, second);
    ASSERT_EQ(awake.level.hash(), usual.level.hash()) << "in second " << second;
    ASSERT_EQ(restored.level.hash(), usual.level.hash()) << "in second " << second;
  }
  EXPECT_THAT(classes, ::testing::IsSupersetOf({"grenade", "rocket", "plasma", "bfg", "hook", "nail", "prox mine",
                                                "kamikaze", "hi_portal destination"}));
  EXPECT_THAT(usual.broken_rules(), IsEmpty());
}

TEST(Weapons, AFightSurvivesTheEntityCap) {
  for (const std::size_t cap : {15, 16, 17, 19, 24}) {
    Range range({.max_entities = cap});
    for (int second = 0; second < fight_seconds; ++second) fight(range, second);
    EXPECT_THAT(range.broken_rules(), ElementsAre("entity-cap")) << cap;
  }
}

}  // namespace
}  // namespace gentity::arena
