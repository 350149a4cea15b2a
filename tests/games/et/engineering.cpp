// Constructibles, objectives and charges, worked with players' own commands.
#include "games/et/engineering/engineering.hpp"

#include <utility>

#include "engine/level/level_state.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/script/events.hpp"
#include "reference.hpp"
#include "workshop.hpp"

namespace gentity::et {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

constexpr Vec3 at_the_site{0, 0, 25};
constexpr Vec3 on_earth{0, 2000, 25};
constexpr Vec3 out_of_range{-2000, -2000, 25};
constexpr Bounds site_box{{-64, -64, 0}, {64, 64, 96}};
constexpr Bounds wall_box{{100, -64, 0}, {132, 64, 96}};
constexpr Vec3 in_the_wall{116, 0, 25};
constexpr Vec3 by_the_wall{90, 0, 10};

std::string site(const std::string& flags = "0") {
  return placed("trigger_objective_info", "track=the wall|target=wall|scriptname=site|spawnflags=" + flags, site_box);
}

std::string wall(const std::string& keys) {
  return placed("func_constructible", "targetname=wall|scriptname=wall|" + keys, wall_box);
}

std::string wall_script() {
  return announcing("wall", {"buildstart stage1", "buildstart stage2", "buildstart final", "built stage1",
                             "built stage2", "built final", "decayed stage2", "decayed final", "failed",
                             "destroyed final", "destroyed stage2", "death", "dynamited", "defused"});
}

std::string low_wall(const char* name, float height) {
  return placed("func_brushmodel", std::string("targetname=") + name, Bounds{wall_box.mins, {132, 64, height}});
}

Map staged_wall(const std::string& more = {}) {
  return field_with(site() + wall("spawnflags=8|track=t|constages=s1;s2;|desstages=r1;r2;") + low_wall("s1", 30) +
                        low_wall("s2", 60) + low_wall("r1", 20) + low_wall("r2", 50) + more,
                    wall_script());
}

Map gate(const std::string& keys = "constructible_class=3") {
  return field_with(site("1") + placed("func_explosive", "targetname=wall|scriptname=wall|" + keys, wall_box),
                    wall_script() + announcing("site", {"dynamited"}));
}

/// Of whatever is solid in the wall's place.
int height_of_wall(const Level& level) {
  return to_int(level.trace({.start = {116, 50, 200}, .end = {116, 50, -10}}).end.z);
}

void build_a_stage(Workshop& shop) {
  shop.play(500ms);
  fill_charge(shop.level, shop.level.player(0));
  shop.strokes(0, 50);
}

Entity plant(Workshop& shop, int client) {
  const Entity dynamite = shop.lay(client, Weapon::dynamite, "dynamite");
  shop.strokes(client, 35);
  return dynamite;
}

Entity bury_a_mine(Workshop& shop, Vec3 where) {
  shop.go(0, where);
  const Entity mine = shop.lay(0, Weapon::landmine, "landmine");
  shop.strokes(0, 21);
  shop.go(0, out_of_range);
  return mine;
}

/// Returns the rows that the recording would have, from the start of one of its cases.
std::vector<std::string> replay_construction(const Map& map, const Row& first, Time end) {
  const std::string name = first.at("case");
  Workshop shop(
      map.with_script(announcing("allied_cp_open", {"buildstart final", "built final", "decayed final", "failed"},
                                 "spawn\n{\nconstructible_class " + first.at("class") + "\n}"),
                      "test.script"));
  Level& level = shop.level;
  const Entity player = shop.hire(0, allies, {5548, -2276, -471});
  if (name == "engineering3") shop.command(0, "skill engineering 3");
  const Entity post = script_named(level, "allied_cp_open").at(0);
  const Time start = level.now();
  const auto fires_at = [&](Time t) {
    if (name == "decay") return t <= 1000ms || t > 32'000ms;
    return name != "pause" || t <= 500ms || (t > 20'500ms && t <= 21'000ms);
  };

  std::vector<std::string> rows;
  std::string last;
  const auto note = [&](Time t, std::string_view after) {
    const std::string now =
        fmt::format("{} {} {:d} {:d} {} {:d}", level.get<Constructible>(post).progress,
                    to_string(state_of(level, post)), level.shared(post).link.linked, level.shared(post).contents != 0,
                    level.health(post), level.has(post, Trait::damageable));
    if (std::exchange(last, now) == now) return;
    std::string events;
    for (const std::string& text : shop.news()) events += (events.empty() ? "" : ";") + text;
    rows.push_back(fmt::format("{} {} {} {} {}", t.count(), after, now, charge_of(level, player).count(),
                               events.empty() ? "-" : events));
  };
  note(0ms, "frame");
  const Time interval(std::stoi(first.at("cmd_ms")));
  for (Time stamp = interval; level.now() - start < end + 200ms;) {
    for (; start + stamp <= level.next_frame_time(); stamp += interval) {
      shop.keys[0].buttons = fires_at(stamp) ? button::attack : 0;
      shop.send_commands(start + stamp);
      note(stamp, "cmd");
    }
    level.frame();
    note(level.now() - start, "frame");
  }
  return rows;
}

TEST(Construction, MatchesEveryRowOfTheRecording) {
  NEEDS_REFERENCE_DATA();
  const Map map = load_map("erdenberg_t2");
  const std::vector<Row> rows = read_table("construction.tsv");
  int cases = 0;
  for (auto row = rows.begin(); row != rows.end(); ++cases) {
    const Row& first = *row;
    std::vector<std::string> recorded;
    do {
      std::string& text = recorded.emplace_back(row->at("t"));
      for (const char* column :
           {"after", "progress", "state", "linked", "solid", "health", "damageable", "charge", "events"}) {
        // A float can have more than one shortest text.
        text +=
            ' ' + (column == std::string("progress") ? fmt::format("{}", std::stof(row->at(column))) : row->at(column));
      }
    } while (++row != rows.end() && row->at("t") != "0");
    EXPECT_EQ(replay_construction(map, first, Time(std::stoi(recorded.back()))), recorded)
        << first.at("case") << " of class " << first.at("class") << " with " << first.at("cmd_ms") << " ms commands";
  }
  EXPECT_EQ(cases, 7);
}

/// How long fire must be held for something to be logged, with frames and commands this far apart.
double time_to(std::string_view kind, Time tick) {
  Workshop shop(kind == "built" ? field_with(site() + wall("spawnflags=8")) : gate(), {.frame_length = tick});
  shop.command_interval = tick;
  shop.hire(0, allies, at_the_site);
  if (kind != "built") shop.lay(0, Weapon::dynamite, "dynamite");
  const Time start = shop.level.now();
  shop.hold(0, button::attack, 8s);
  return shop.times(kind, {}, start).at(0);
}

TEST(Pliers, TakeTheSameTimeAt20And40And125Hz) {
  for (const char* job : {"built", "armed", "defused"}) {
    const double usual = time_to(job, 50ms);
    for (const Time tick : {25ms, 8ms}) EXPECT_NEAR(time_to(job, tick), usual, 0.05 * usual) << job << tick.count();
  }
}

TEST(Construction, RisesStageByStageAndFallsBackThroughItsRuins) {
  Workshop shop(staged_wall());
  shop.hire(0, allies, at_the_site);
  shop.hire(1, axis, out_of_range);
  EXPECT_EQ(height_of_wall(shop.level), 0);
  for (const int height : {30, 60, 96}) {
    build_a_stage(shop);
    EXPECT_EQ(height_of_wall(shop.level), height);
  }
  EXPECT_THAT(shop.news(), ElementsAre("buildstart stage1", "built stage1", "buildstart stage2", "built stage2",
                                       "buildstart final", "built final"));
  EXPECT_THAT(shop.all("constructible_indicator"), IsEmpty());

  shop.blast(0, by_the_wall, Means::hand_grenade);
  EXPECT_EQ(height_of_wall(shop.level), 96) << "its own team cannot harm it";
  for (const int height : {50, 20, 0}) {
    shop.blast(1, by_the_wall, Means::hand_grenade);
    EXPECT_EQ(height_of_wall(shop.level), height);
  }
  EXPECT_THAT(shop.news(), ElementsAre("destroyed final", "destroyed stage2", "death"));
  EXPECT_THAT(shop.all("constructible_indicator"), SizeIs(1));
  build_a_stage(shop);
  EXPECT_EQ(height_of_wall(shop.level), 30);
  EXPECT_EQ(shop.level.health(shop.named("wall")), 4);
}

TEST(Construction, FallsToBulletsAfterABlastHasTakenAStage) {
  Workshop shop(staged_wall());
  shop.hire(0, allies, at_the_site);
  const Entity enemy = shop.hire(1, axis, out_of_range);
  for (int stage = 0; stage < 3; ++stage) build_a_stage(shop);
  shop.blast(1, by_the_wall, Means::hand_grenade);
  for (const int height : {20, 0}) {
    shop.level.damage(shop.named("wall"),
                      {.amount = 18, .attacker = enemy, .inflictor = enemy, .means = Means::pistol});
    EXPECT_EQ(height_of_wall(shop.level), height);
  }
}

TEST(Construction, DecaysToTheLastFinishedStage) {
  Workshop shop(staged_wall());
  shop.hire(0, allies, at_the_site);
  build_a_stage(shop);
  shop.play(10s);
  shop.strokes(0, 5);
  shop.news();
  shop.play(29'500ms);
  EXPECT_THAT(shop.news(), IsEmpty());
  shop.play(500ms);
  EXPECT_THAT(shop.news(), ElementsAre("decayed stage2", "failed"));
  EXPECT_EQ(height_of_wall(shop.level), 30);
}

TEST(Construction, WarnsAndThenCrushesWhoeverIsInItOrInACompanionOfThatStage) {
  const auto companion = [](const char* keys, float y) {
    return placed("func_static", std::string("track=t|") + keys, Bounds{{0, y, 0}, {64, y + 64, 96}});
  };
  Workshop shop(staged_wall(companion("targetname=first|partofstage=1", 200) +
                            companion("targetname=second|partofstage=2", 400)));
  shop.hire(0, allies, at_the_site);
  shop.strokes(0, 1);
  const Entity inside = shop.join(1, axis, in_the_wall);
  const Entity beside = shop.join(2, axis, {32, 232, 25});
  shop.strokes(0, 48);
  EXPECT_THAT(shop.events("notice", inside), SizeIs(1));
  EXPECT_THAT(shop.events("notice", beside), SizeIs(1));
  EXPECT_TRUE(is_standing(shop.level, inside));
  shop.strokes(0, 1);
  EXPECT_FALSE(is_standing(shop.level, inside));
  EXPECT_FALSE(is_standing(shop.level, beside));
  EXPECT_EQ(state_of(shop.level, shop.named("first")), EntityState::under_construction);
  EXPECT_EQ(state_of(shop.level, shop.named("second")), EntityState::normal);
}

TEST(Construction, RemovesAChargeThatLiesInIt) {
  Workshop shop(staged_wall(placed("func_static", "track=t|partofstage=1", Bounds{{0, 200, 0}, {64, 264, 96}})));
  const Entity player = shop.hire(0, allies, at_the_site);
  shop.strokes(0, 1);
  const Entity in_wall = throw_dynamite(shop.level, player, {.from = in_the_wall});
  const Entity in_companion = throw_landmine(shop.level, player, {.from = {32, 232, 25}});
  shop.strokes(0, 48);
  EXPECT_TRUE(shop.level.alive(in_wall) && shop.level.alive(in_companion));
  shop.strokes(0, 1);
  EXPECT_FALSE(shop.level.alive(in_wall) || shop.level.alive(in_companion));
}

TEST(Construction, ShutsOutTheRivalOnTheSameTriggerUntilItIsReset) {
  Workshop shop(field_with(site() + wall("spawnflags=8") + wall("spawnflags=4")));
  const std::vector<Entity> posts = shop.level.named("wall");
  shop.hire(0, allies, at_the_site);
  shop.hire(1, axis, at_the_site + Vec3{0, 50, 0});
  shop.strokes(0, 1);
  shop.strokes(1, 50);
  EXPECT_FALSE(shop.level.get<Constructible>(posts.at(1)).started());
  shop.level.use(posts.at(0), {}, {});
  shop.strokes(1, 50);
  EXPECT_TRUE(shop.level.get<Constructible>(posts.at(1)).complete());
}

TEST(Construction, ThatStartsBuiltHasItsIndicatorBeforeItsTriggerBinds) {
  const Workshop shop(field_with(site() + wall("spawnflags=9")));
  EXPECT_THAT(shop.times("spawn", shop.all("explosive_indicator").at(0), 0ms), ElementsAre(200));
}

TEST(Construction, ObeysTheScriptsConstructAndKill) {
  Workshop shop(field_with(site() + wall("spawnflags=8"),
                           announcing("wall", {"built", "death"}, "spawn\n{\nconstructible_class 1\n}") +
                               "site\n{\nspawn\n{\nwait 500\nconstruct wall\nwait 1000\nkill wall\n}\n}\n"));
  EXPECT_EQ(height_of_wall(shop.level), 96);
  EXPECT_EQ(shop.level.health(shop.named("wall")), 350);
  shop.play(1s);
  EXPECT_EQ(height_of_wall(shop.level), 0);
  EXPECT_THAT(shop.news(), ElementsAre("built"));
}

TEST(Construction, MadeFromMinsAndMaxsKeepsThatBox) {
  Workshop shop(field_with(
      site() + placed("func_constructible", "targetname=wall|spawnflags=8|contents=1|mins=100 -64 0|maxs=132 64 96")));
  shop.hire(0, allies, at_the_site);
  build_a_stage(shop);
  EXPECT_EQ(shop.level.shared(shop.named("wall")).box, wall_box);
  EXPECT_EQ(height_of_wall(shop.level), 96);
}

TEST(Construction, ReportsBadKeysAndGoesOn) {
  Workshop shop(field_with(site() + wall("spawnflags=8|constages=nowhere;s1|constructible_duration=0") +
                           placed("func_constructible", "targetname=teamless", wall_box)));
  std::vector<std::string> rules;
  for (const Diagnostic& diagnostic : shop.level.diagnostics()) rules.push_back(diagnostic.rule);
  EXPECT_THAT(rules, testing::IsSupersetOf({"missing-key", "missing-stage", "missing-stage"}));
  EXPECT_THAT(shop.level.named("teamless"), IsEmpty());
  shop.hire(0, allies, at_the_site);
  shop.strokes(0, 3);
  EXPECT_FALSE(shop.level.get<Constructible>(shop.named("wall")).started()) << "one stroke costs a hundred bars";
}

TEST(Dynamite, DestroysItsObjectiveThirtySecondsAfterThe35thStroke) {
  Workshop shop(gate());
  const Entity target = shop.named("wall");
  shop.hire(0, allies, at_the_site);
  const Entity dynamite = shop.lay(0, Weapon::dynamite, "dynamite");
  shop.strokes(0, 34);
  EXPECT_EQ(count_dynamite_at(shop.level, target), 0);
  shop.strokes(0, 1);
  EXPECT_EQ(count_dynamite_at(shop.level, target), 1);
  EXPECT_THAT(shop.news(), ElementsAre("dynamited"));
  shop.level.apply(input::Leave{0});
  shop.play(31s);
  EXPECT_THAT(shop.times("explode", dynamite, shop.events("armed").at(0).time), ElementsAre(30'000));
  EXPECT_THAT(shop.news(), ElementsAre("death"));
  EXPECT_FALSE(shop.level.alive(target));
  EXPECT_THAT(shop.all("trigger_objective_info"), IsEmpty());
  EXPECT_THAT(shop.all("explosive_indicator"), IsEmpty());
}

TEST(Dynamite, SparesAnObjectiveFromOutsideItsTrigger) {
  Workshop shop(gate());
  shop.hire(0, allies, {170, 0, 25});
  const Entity dynamite = plant(shop, 0);
  shop.play(31s);
  EXPECT_THAT(shop.events("explode", dynamite), SizeIs(1));
  EXPECT_EQ(shop.level.health(shop.named("wall")), 100);
}

TEST(Dynamite, CannotBeArmedAtOnesOwnObjective) {
  Workshop shop(gate());
  shop.hire(0, axis, at_the_site);
  const Entity dynamite = shop.lay(0, Weapon::dynamite, "dynamite");
  shop.strokes(0, 1);
  EXPECT_FALSE(shop.level.alive(dynamite));
  EXPECT_THAT(shop.events("notice"), SizeIs(1));
}

TEST(Dynamite, IsDefusedBy81StrokesOrHalfAsManySkilledOnes) {
  for (const auto& [skill, needed] : {std::pair("0", 81), std::pair("2", 41)}) {
    Workshop shop(gate());
    shop.hire(0, allies, at_the_site);
    const Entity defender = shop.hire(1, axis, out_of_range);
    shop.command(1, std::string("skill engineering ") + skill);
    const Entity dynamite = plant(shop, 0);
    shop.go(0, on_earth);
    shop.go(1, at_the_site);
    shop.look_at(1, shop.level.shared(dynamite).origin);
    shop.play(1s);
    shop.strokes(1, needed - 1);
    EXPECT_THAT(shop.news(), ElementsAre("dynamited"));
    shop.strokes(1, 1);
    EXPECT_THAT(shop.news(), ElementsAre("defused"));
    EXPECT_EQ(shop.level.get<ClientPersistent>(defender).objective_points, 5);
    shop.play(30s);
    EXPECT_THAT(shop.events("explode"), IsEmpty());
  }
}

TEST(Dynamite, SinksIfLeftUnarmedAndFallsIfItsSupportGoes) {
  Workshop shop(field_with(placed("func_explosive", "targetname=floor", Bounds{{-99, -99, 0}, {99, 99, 50}})));
  shop.hire(0, allies, at_the_site + Vec3{0, 0, 50});
  const Entity dynamite = shop.lay(0, Weapon::dynamite, "dynamite");
  EXPECT_NEAR(shop.level.shared(dynamite).origin.z, 50, 1);
  const Vec3 place = shop.level.shared(dynamite).origin;
  const Sweep shot{.start = place + Vec3{0, 0, 40}, .end = place, .mask = mask::shot};
  EXPECT_EQ(shop.level.trace(shot, shop.level.player(0)).entity, dynamite);
  shop.level.use(shop.named("floor"), {}, {});
  shop.play(2s);
  EXPECT_NEAR(shop.level.shared(dynamite).origin.z, 0, 1);
  shop.play(15s);
  EXPECT_THAT(shop.times("free", dynamite, shop.events("spawn", dynamite).at(0).time), ElementsAre(16'650));
}

TEST(Dynamite, HarmsOnlyAConstructionThatItWasArmedAgainst) {
  for (const int weapon_class : {1, 3}) {
    Workshop shop(field_with(site() + wall(fmt::format("spawnflags=5|constructible_weaponclass={}", weapon_class)),
                             wall_script()));
    shop.hire(0, allies, at_the_site);
    plant(shop, 0);
    shop.play(31s);
    EXPECT_EQ(height_of_wall(shop.level), weapon_class == 3 ? 0 : 96);
    EXPECT_EQ(shop.news(),
              (weapon_class == 3 ? std::vector<std::string>{"dynamited", "death"} : std::vector<std::string>()));
  }
}

TEST(Satchel, DestroysWhatGrenadesCannotWhenItsDetonatorIsInRange) {
  Workshop shop(field_with(site() + wall("spawnflags=5|constructible_class=2"), wall_script()));
  const Entity player = shop.hire(0, allies, {60, 0, 25}, Weapon::satchel);
  shop.blast(0, by_the_wall, Means::hand_grenade);
  shop.lay(0, Weapon::satchel, "satchel_charge");
  EXPECT_EQ(weapon_in_hand(shop.level, player), Weapon::detonator);
  shop.go(0, out_of_range);
  shop.hold(0, button::attack, 50ms);
  shop.play(3s);
  EXPECT_EQ(height_of_wall(shop.level), 96);

  shop.go(0, {-1500, 0, 25});
  shop.hold(0, button::attack, 50ms);
  shop.play(3s);
  EXPECT_THAT(shop.news(), ElementsAre("death"));
  EXPECT_EQ(weapon_in_hand(shop.level, player), Weapon::satchel);
  EXPECT_EQ(shop.level.get<ClientPersistent>(player).skill_points.at(static_cast<std::size_t>(Skill::covert)), 7.5F);
}

TEST(Satchel, GoesWith82StrokesOrWithItsOwner) {
  Workshop shop(field_with(""));
  const Entity owner = shop.hire(0, allies, at_the_site, Weapon::satchel);
  shop.hire(1, axis, at_the_site + Vec3{10, -40, 0});
  const Entity first = shop.lay(0, Weapon::satchel, "satchel_charge");
  shop.look_at(1, shop.level.shared(first).origin);
  shop.strokes(1, 81);
  EXPECT_TRUE(has_satchel_out(shop.level, owner));
  shop.strokes(1, 1);
  EXPECT_FALSE(shop.level.alive(first));

  const Entity second = shop.lay(0, Weapon::satchel, "satchel_charge");
  shop.command(0, "kill");
  EXPECT_FALSE(shop.level.alive(second));
  EXPECT_THAT(shop.events("explode"), IsEmpty());
}

TEST(Landmine, ExplodesOnlyWhenWhoeverTriggeredItStepsOff) {
  Workshop shop(field_with(""));
  shop.hire(0, allies, out_of_range);
  const Entity mine = bury_a_mine(shop, on_earth);
  EXPECT_EQ(mines_left(shop.level, allies), 9);
  const Entity victim = shop.join(1, axis, on_earth);
  shop.play(5s);
  EXPECT_THAT(shop.times("triggered", mine, shop.events("armed").at(0).time), ElementsAre(2100));
  EXPECT_THAT(shop.events("explode"), IsEmpty());
  shop.go(1, on_earth + Vec3{100, 0, 0});
  shop.play(450ms);
  EXPECT_THAT(shop.events("explode", mine), SizeIs(1));
  EXPECT_FALSE(is_standing(shop.level, victim));
  EXPECT_EQ(mines_left(shop.level, allies), 10);
}

TEST(Landmine, IsDefusedByAnEngineerWhoStaysOnIt) {
  Workshop shop(field_with(""));
  shop.hire(0, allies, out_of_range);
  const Entity mine = bury_a_mine(shop, on_earth);
  shop.hire(1, axis, on_earth);
  shop.look_at(1, shop.level.shared(mine).origin);
  shop.strokes(1, 83);
  EXPECT_TRUE(shop.level.alive(mine));
  shop.strokes(1, 1);
  EXPECT_FALSE(shop.level.alive(mine));
  EXPECT_THAT(shop.events("explode"), IsEmpty());
}

TEST(Landmine, NeedsEarthAndAFreePlaceAmongTenAndGoesWithItsOwner) {
  Workshop shop(field_with(""));
  const Entity player = shop.hire(0, allies, out_of_range);
  EXPECT_FALSE(shop.level.alive(bury_a_mine(shop, at_the_site)));
  EXPECT_EQ(charge_of(shop.level, player), full_charge(shop.level, player));
  for (int i = 0; i <= 10; ++i) {
    EXPECT_EQ(shop.level.alive(bury_a_mine(shop, on_earth + Vec3{200 * static_cast<float>(i), 0, 0})), i < 10);
  }
  shop.command(0, "team axis");
  EXPECT_THAT(shop.all("landmine"), IsEmpty());
  EXPECT_EQ(mines_left(shop.level, allies), 10);
}

TEST(Landmine, OfTheMapNeedsSoftGroundAndIsSetOffByAVehicle) {
  Workshop shop(
      field_with(placed("misc_landmine", "origin=0 2000 30|spawnflags=1|targetname=soft") +
                     placed("misc_landmine", "origin=0 0 30|spawnflags=1|targetname=hard") +
                     placed("script_mover", "scriptname=cart|spawnflags=2", Bounds{{-600, 1950, 4}, {-500, 2050, 50}}) +
                     placed("path_corner", "targetname=stop|origin=1200 0 0"),
                 "cart\n{\nspawn\n{\nwait 3000\ngotomarker stop 200 wait\n}\n}\n"));
  EXPECT_THAT(shop.level.named("hard"), IsEmpty());
  const Entity mine = shop.named("soft");
  shop.play(4s);
  EXPECT_THAT(shop.events("triggered"), IsEmpty());
  shop.play(2s);
  EXPECT_THAT(shop.events("explode", mine), SizeIs(1));
  for (const Logged& rest : shop.events("rest", mine)) EXPECT_THAT(rest.text, testing::Not(testing::HasSubstr("mine")));
}

TEST(Landmine, CanBeBlownUpOnlyOnceACovertOpsHasSpottedIt) {
  Workshop shop(field_with(placed("misc_landmine", "origin=0 2000 30|spawnflags=1|targetname=mine")));
  const Entity mine = shop.named("mine");
  const Vec3 place = shop.level.shared(mine).origin;
  shop.hire(0, allies, on_earth + Vec3{400, 0, 0}, Weapon::satchel);
  shop.blast(0, place + Vec3{0, 0, 20}, Means::hand_grenade);
  EXPECT_THAT(shop.events("explode"), IsEmpty());
  shop.look_at(0, place);
  shop.hold(0, button::zoom, 3s);
  shop.blast(0, place + Vec3{0, 0, 20}, Means::smoke_canister);
  shop.level.damage(mine, {.amount = 18, .means = Means::pistol});
  EXPECT_THAT(shop.events("explode"), IsEmpty()) << "neither is an explosive";
  shop.level.damage(mine, {.amount = 400, .means = Means::panzerfaust});
  EXPECT_THAT(shop.events("explode", mine), SizeIs(1));
}

TEST(Engineering, RefusesASaveWithAnImpossibleRuinOrWeapon) {
  Workshop shop(staged_wall());
  const Entity player = shop.hire(0, allies, at_the_site);
  const std::string sound = shop.level.save();
  shop.level.player_state(player)->weapon = weapon_count;
  EXPECT_THROW(shop.level.restore(shop.level.save()), InputError);
  shop.level.restore(sound);
  shop.level.get<Constructible>(shop.named("wall")).ruin_models.pop_back();
  EXPECT_THROW(shop.level.restore(shop.level.save()), InputError);
}

TEST(Engineering, GoesOnAtTheEntityCap) {
  Workshop shop(field_with(site() + wall("spawnflags=8|constructible_class=2")));
  const Entity player = shop.hire(0, allies, at_the_site);
  level_state(shop.level).max_entities = 1;
  for (const auto toss : {throw_dynamite, throw_satchel, throw_landmine}) EXPECT_FALSE(toss(shop.level, player, {}));
  build_a_stage(shop);
  EXPECT_EQ(height_of_wall(shop.level), 96);
}

}  // namespace
}  // namespace gentity::et
