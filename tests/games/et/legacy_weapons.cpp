// ET: Legacy's weapons, where no recorded scene shows them: their tables, their shots, and what falls from the sky.
#include "firing_range.hpp"
#include "games/et/means.hpp"
#include "games/et/players/hit_boxes.hpp"
#include "games/et/players/life.hpp"
#include "games/et/weapons/fire_support.hpp"
#include "gentity/missile.hpp"
#include "reference.hpp"

namespace gentity::et {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

std::vector<Row> legacy_table(const std::string& name) {
  return read_table(std::istringstream(read_file(test::reference_file("data/legacy/" + name))));
}

/// An Axis soldier who faces the shooter, is not pushed, and survives anything up to 190 at a time.
Entity stand_dummy(FiringRange& range, Vec3 origin) {
  const Entity dummy = range.enlist(axis, "soldier", origin);
  range.look(dummy, 0, 180);
  range.level.apply(input::Condition{.client = static_cast<int>(dummy.slot), .health = 1000});
  range.level.player_state(dummy)->max_health = 1000;
  range.level.set(dummy, Trait::no_knockback);
  range.play(50ms);
  return dummy;
}

int damage_of_bullet(FiringRange& range, Entity shooter, Entity victim, Vec3 from, Vec3 angles,
                     std::optional<Time> seen_at = {}) {
  const int before = range.level.health(victim);
  fire_bullet(range.level, {.shooter = shooter,
                            .from = from,
                            .angles = angles,
                            .damage = 18,
                            .means = Means::submachine_gun,
                            .fall_off = 0.5F,
                            .hits_heads = true,
                            .seen_at = seen_at});
  return before - range.level.health(victim);
}

TEST(LegacyWeapons, HaveTheFiguresOfTheReferenceTable) {
  NEEDS_REFERENCE_DATA();
  const WeaponTable table(Edition::legacy);
  int compared = 0;
  for (const Row& row : legacy_table("players/weapons.tsv")) {
    const WeaponInfo& own = table[weapon_of_legacy_number(std::stoi(row.at("number")))];
    if (!own.is_held()) continue;
    ++compared;
    SCOPED_TRACE(row.at("name"));
    const auto number = [&](const char* column) { return row.at(column) == "-" ? 0 : std::stod(row.at(column)); };
    const auto has = [&](const char* trait) {
      return ("," + row.at("traits") + ",").find(fmt::format(",{},", trait)) != std::string::npos;
    };
    EXPECT_EQ(own.name, row.at("name"));
    EXPECT_EQ(legacy_number(own.alternate), number("alt"));
    EXPECT_EQ(own.to_alternate_ms, number("to_alt_ms"));
    EXPECT_EQ(legacy_number(own.slots.spare), number("ammo_slot"));
    EXPECT_EQ(legacy_number(own.slots.clip), number("clip_slot"));
    EXPECT_EQ(legacy_number(own.slots.second_clip), number("second_clip_slot"));
    EXPECT_EQ(own.fuse_ms, number("fuse_ms"));
    EXPECT_EQ(own.charge.usual, number("charge"));
    EXPECT_EQ(own.charge.reduced, number("charge_reduced"));
    EXPECT_EQ(own.charge.least_level, number("reduced_from_level"));
    EXPECT_EQ(own.barrel.heat_limit, number("heat_limit"));
    EXPECT_EQ(own.barrel.cooling_per_second, number("cooling"));
    EXPECT_NEAR(own.aim_recovery != 0 ? 200 / own.aim_recovery : 0, number("calm"), 1e-9);
    EXPECT_EQ(own.aim_kick, 3 * number("disturb"));
    EXPECT_EQ(own.recoil.ms, number("recoil_ms"));
    EXPECT_EQ(own.slick_push, number("slick_push"));
    EXPECT_EQ(own.noise, row.at("disguise") == "kept"   ? Noise::unnoticed
                         : row.at("disguise") == "lost" ? Noise::loud
                                                        : Noise::noticed_if_seen);
    EXPECT_EQ(own.is(weapon_trait::semi_automatic), has("semi"));
    EXPECT_EQ(own.is(weapon_trait::automatic), has("auto"));
    EXPECT_EQ(own.is(weapon_trait::single_use), has("single"));
    EXPECT_EQ(own.is(weapon_trait::fast_reload), has("fast_reload"));
    EXPECT_EQ(own.is(weapon_trait::works_under_water), has("underwater"));
    EXPECT_EQ(own.fall_off != 0, has("falls_off"));
    EXPECT_EQ(own.ammunition.clip, number("per_shot") * number("clip"));
    if (has("magazine")) {
      EXPECT_EQ(own.ammunition.most_spare, number("most_spare"));
      EXPECT_EQ(own.ammunition.reload_ms, number("reload_ms"));
      EXPECT_EQ(own.damage, number("damage"));
    }
    // The table has figures for these that the game never uses.
    if (has("knife") || own.weapon == Weapon::binoculars || (has("mortar") && has("carried"))) continue;
    EXPECT_EQ(own.delay_ms, number("delay_ms"));
    EXPECT_EQ(own.cycle_ms, number("cycle_ms"));
  }
  EXPECT_EQ(compared, 49);
}

TEST(LegacyWeapons, KillWithTheMeansOfTheReferenceTable) {
  NEEDS_REFERENCE_DATA();
  FiringRange range;
  const Entity shooter = range.enlist(allies, "soldier", on_foot(0));
  int compared = 0;
  for (const Row& row : legacy_table("players/weapons.tsv")) {
    const Weapon weapon = weapon_of_legacy_number(std::stoi(row.at("number")));
    const LegacyMeans& recorded = all_legacy_means()[std::stoul(row.at("means"))];
    if (!weapon_info(weapon).is_held() || recorded.means == Means::unknown) continue;
    ++compared;
    range.level.player_state(shooter)->weapon = static_cast<int>(weapon);
    EXPECT_EQ(legacy_means(range.level, {.attacker = shooter, .inflictor = shooter, .means = recorded.means}).number,
              recorded.number)
        << row.at("name");
  }
  EXPECT_GT(compared, 35);
}

TEST(LegacyWeapons, AScriptGetsItsTeamsVersionByEitherName) {
  FiringRange range;
  const Entity soldier = range.enlist(allies, "soldier", on_foot(0), "panzerfaust");
  EXPECT_EQ(weapon_in_hand(range.level, soldier), Weapon::bazooka);
  for (const auto& [asked, held] : {std::pair(Weapon::knife, Weapon::kabar), {Weapon::panzerfaust, Weapon::bazooka}}) {
    range.keys(soldier).weapon = static_cast<std::uint8_t>(asked);
    range.play(1s);
    EXPECT_EQ(weapon_in_hand(range.level, soldier), held);
  }
}

TEST(LegacyWeapons, TheLastGrenadeGoesAndAnAmmoPackBringsItBack) {
  FiringRange range;
  const Entity medic = range.enlist(allies, "medic", on_foot(0));
  range.level.apply(input::Condition{.god = true});
  range.select(medic, Weapon::allied_grenade);
  range.tap(medic, 2s);
  EXPECT_FALSE(has_weapon(range.level, medic, Weapon::allied_grenade));
  EXPECT_TRUE(give_ammo(range.level, medic, 2));
  EXPECT_TRUE(has_weapon(range.level, medic, Weapon::allied_grenade));
  EXPECT_EQ(rounds_for(range.level, medic, Weapon::allied_grenade), 1);
}

TEST(LegacyBullets, MeetTheBoxesOfEachPosture) {
  FiringRange range;
  const Entity shooter = range.enlist(allies, "soldier", on_foot(0, 500));
  const Entity dummy = stand_dummy(range, on_foot(100));
  // The dummy faces the shot, so its head is 5 units to the shot's left.
  const auto shot_at = [&](float height) { return damage_of_bullet(range, shooter, dummy, {0, 5, height}, {}); };
  EXPECT_EQ(shot_at(58), 18);
  EXPECT_EQ(shot_at(62), 40);
  EXPECT_EQ(shot_at(71), 50);
  EXPECT_EQ(shot_at(73), 0);

  range.keys(dummy).up = -127;
  range.play(200ms);
  EXPECT_EQ(shot_at(41), 18);
  EXPECT_EQ(shot_at(53), 50);
  EXPECT_EQ(shot_at(55), 0);

  range.keys(dummy).up = 0;
  range.hold(dummy, button::prone, 50ms);
  range.play(1s);
  EXPECT_EQ(shot_at(20), 50);
  EXPECT_EQ(shot_at(24), 0);
  EXPECT_EQ(damage_of_bullet(range, shooter, dummy, {138, 0, 100}, {90, 0, 0}), 18) << "the legs";
}

TEST(LegacyBullets, WeakenInStepWithTheDistance) {
  FiringRange range;
  const Entity shooter = range.enlist(allies, "soldier", on_foot(0, 500));
  const Entity dummy = stand_dummy(range, on_foot(18));
  for (const auto& [distance, damage] : {std::pair(1400, 18), {1830, 15}, {2150, 12}, {4000, 9}}) {
    EXPECT_EQ(damage_of_bullet(range, shooter, dummy, {-static_cast<float>(distance), 0, 30}, {}), damage) << distance;
  }
}

TEST(LegacyBullets, FindPlayersWhereTheShooterSawThem) {
  for (const bool compensates : {true, false}) {
    FiringRange range(field(), {.settings = {{"g_antilag", compensates ? "1" : "0"}}});
    const Entity shooter = range.enlist(allies, "soldier", on_foot(0, 500));
    const Entity runner = stand_dummy(range, on_foot(300));
    range.keys(runner).right = 127;
    range.play(3s);
    const Time now = range.level.now();
    const float place = range.level.shared(runner).origin.y;
    const auto hits = [&](float behind, Time seen_at) {
      return damage_of_bullet(range, shooter, runner, {0, place - behind, 30}, {}, seen_at) > 0;
    };
    // The runner covers 256 units in a second, and is 36 wide.
    EXPECT_TRUE(hits(0, now + 25ms));
    EXPECT_EQ(hits(0, now - 225ms), !compensates);
    EXPECT_EQ(hits(57.6F + 17, now - 225ms), compensates);
    EXPECT_FALSE(hits(57.6F + 19, now - 225ms));
    EXPECT_EQ(hits(499, now - 2500ms), compensates) << "the oldest of 40 frames";

    range.level.apply(input::Place{.client = 1, .origin = on_foot(300, place + 200)});
    EXPECT_TRUE(hits(-200, now - 225ms)) << "a teleport ends the history";
  }
}

TEST(LegacyBullets, PassTheBodiesOfThoseInLimbo) {
  FiringRange range;
  const Entity shooter = range.enlist(allies, "soldier", on_foot(0, 500));
  range.enlist(axis, "soldier", on_foot(100));
  const Entity dummy = stand_dummy(range, on_foot(300));
  range.command(1, "kill");
  EXPECT_EQ(damage_of_bullet(range, shooter, dummy, {0, 0, 10}, {}), 18);
}

TEST(LegacyBullets, AScopeSwaysTheShot) {
  FiringRange range(field(brush_text({{8000, -500, 0}, {8016, 500, 500}})));
  const Entity sniper = range.enlist(allies, "covertops", on_foot(0), "covert_garand");
  range.select(sniper, Weapon::scoped_garand);
  range.play(15'000ms - range.level.now());
  range.hold(sniper, button::attack, 50ms);
  // At 15 s the calm sway is 0.1 sin(2 pi 3.6) degrees down, and 0.2 sin(2 pi 1.8) to the left.
  const Vec3 impact = range.level.shared(range.all("tempEntity").at(0)).origin;
  EXPECT_NEAR(impact.z - 64, 8.2, 1.5);
  EXPECT_NEAR(impact.y, -26.6, 1.5);
}

TEST(LegacyThrows, ComeBackThroughTheSkyWithoutATraceMap) {
  Scene scene(demo_map().with_edition(Edition::legacy));
  scene.join(0, allies, {-900, 400, 25});
  const Entity grenade = scene.fire(0, "hand_grenade", {0, 400, 900}, {0, 0, 900}, 6s);
  scene.level.run(6s);
  ASSERT_THAT(scene.events("explode", grenade), SizeIs(1));
  EXPECT_LT(scene.events("explode", grenade)[0].origin.z, 100);
}

TEST(LegacyAirStrike, FliesAPlaneForEachPassWhoseBombsFall) {
  FiringRange range(field(brush_text({{-4000, -4000, 1000}, {4000, 4000, 1016}}, "skies/blue")));
  range.enlist(allies, "fieldops", on_foot(-3000));
  range.command(0, "skill signals 3");
  const Time start = range.level.now();
  const Entity canister = range.fire(0, "smoke_canister", {0, 0, 1});
  range.play(5s);
  EXPECT_THAT(range.times("air_strike", canister, start), ElementsAre(2500, 5000));
  const std::vector<Entity> planes = range.all("air_strike_plane");
  ASSERT_THAT(planes, SizeIs(2));
  EXPECT_EQ(range.level.find_net(planes[1])->pos.time - start, 7250ms);
  EXPECT_NEAR(length(range.level.find_net(planes[0])->pos.delta), 1500, 2);

  range.play(10s);
  std::vector<Logged> blasts = range.events("explode");
  std::erase_if(blasts, [](const Logged& blast) { return blast.classname != "air strike"; });
  ASSERT_THAT(blasts, SizeIs(20));
  EXPECT_NEAR(static_cast<double>((blasts.front().time - start).count()), 6000, 100);
  EXPECT_NEAR(static_cast<double>((blasts.back().time - start).count()), 8900, 100);
  EXPECT_THAT(range.all("air_strike_plane"), IsEmpty());
}

TEST(LegacyAirStrike, CostsNothingIfAbortedAndLeavesTheArtilleryAlone) {
  FiringRange range(field(brush_text({{-100, -100, 200}, {100, 100, 216}})));
  range.enlist(allies, "fieldops", on_foot(-3000));
  for (int i = 0; i < 3; ++i) range.fire(0, "smoke_canister", {0, 0, 1});
  range.play(6s);
  EXPECT_THAT(range.all("air_strike_plane"), SizeIs(3));
  EXPECT_THAT(range.all("air strike"), IsEmpty());

  // A lone player's budget buys two strikes, and a third is allowed with the debt exactly at the budget.
  for (int strike = 0; strike < 3; ++strike) {
    EXPECT_EQ(support_shortage(range.level, allies), 0);
    charge_for_support(range.level, allies);
  }
  EXPECT_EQ(support_shortage(range.level, allies), 1);
}

TEST(LegacyArtillery, TimesEachShellFromTheLastAndItsSpotterThrowsSmoke) {
  FiringRange range;
  const Entity caller = range.enlist(allies, "fieldops", on_foot(0));
  range.look(caller, 2.5F, 0);
  const Time call = range.level.now();
  range.hold(caller, button::zoom | button::attack, 50ms);
  range.play(6300ms);
  EXPECT_THAT(range.all("smoke_trail"), SizeIs(7));
  range.play(17s);
  const std::vector<int> times = range.times("explode", {}, call);
  ASSERT_THAT(times, SizeIs(5));
  EXPECT_NEAR(times[0], 5700, 50);
  EXPECT_NEAR(times[1] - times[0], 5950, 850);
  for (std::size_t shell = 2; shell < times.size(); ++shell) EXPECT_NEAR(times[shell] - times[shell - 1], 2000, 850);
  EXPECT_THAT(range.all("fire_mission"), IsEmpty());
  EXPECT_THAT(range.all("smoke_trail"), IsEmpty());
}

}  // namespace
}  // namespace gentity::et
