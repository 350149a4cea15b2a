// The weapons that players hold in 2.60, fired with their own commands.
#include "firing_range.hpp"

namespace gentity::et {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

/// Counted from the first command with fire held.
std::vector<int> shots_while_holding(FiringRange& range, Entity player, Time span) {
  range.log.clear();
  const Time start = range.level.now();
  range.hold(player, button::attack, span);
  return range.times("fire", player, start);
}

/// An Axis soldier who faces the shooter, and survives anything up to 190 at a time.
Entity put_up_target(FiringRange& range, float x) {
  const Entity target = range.enlist(axis, "soldier", on_foot(x));
  range.look(target, 0, 180);
  range.level.apply(input::Condition{.client = static_cast<int>(target.slot), .health = 1000});
  range.level.player_state(target)->max_health = 1000;
  range.level.set(target, Trait::no_knockback);
  return target;
}

Entity only(const FiringRange& range, std::string_view classname) {
  const std::vector<Entity> found = range.all(classname);
  EXPECT_THAT(found, SizeIs(1)) << classname;
  return found.at(0);
}

TEST(WeaponHandling, HeldFireRepeatsAtTheCycleThenReloads) {
  FiringRange260 range;
  const Entity soldier = range.enlist(allies, "soldier", on_foot(0));
  const std::vector<int> shots = shots_while_holding(range, soldier, 7300ms);
  ASSERT_THAT(shots, SizeIs(32));
  EXPECT_EQ(shots[0], 100);
  EXPECT_EQ(shots[29], 100 + 29 * 150);
  EXPECT_EQ(shots[30], shots[29] + 150 + 2400 + 100);
}

TEST(WeaponHandling, ChangingTakesHalfASecondAndOnlyToWhatIsOwned) {
  FiringRange260 range;
  const Entity soldier = range.enlist(allies, "soldier", on_foot(0));
  range.keys(soldier).weapon = static_cast<std::uint8_t>(Weapon::dynamite);
  range.play(1s);
  EXPECT_EQ(weapon_in_hand(range.level, soldier), Weapon::thompson);
  range.keys(soldier).weapon = static_cast<std::uint8_t>(Weapon::colt);
  EXPECT_THAT(shots_while_holding(range, soldier, 1100ms), ElementsAre(650, 1050));
  EXPECT_EQ(range.magazine(soldier, Weapon::colt).clip, 6);

  range.hold(soldier, button::reload, 500ms);
  range.play(1500ms);
  EXPECT_EQ(range.magazine(soldier, Weapon::colt).clip, 8);
  EXPECT_EQ(range.magazine(soldier, Weapon::colt).spare, 22);
}

/// From the first command that asks for the weapon until it is ready, with commands this long.
int change_ms(const char* from, const char* to, int rounds, Time command_length) {
  FiringRange260 range(field(), {.frame_length = command_length});
  const Entity player = range.enlist(allies, "soldier", on_foot(0));
  range.hold(player, button::prone, std::string_view(from).ends_with("mg42") ? 50ms : 0ms);
  for (const char* name : {to, from}) range.level.apply(input::Give{.weapon = name, .ammo = rounds});
  range.select(player, *weapon_named(from));
  range.keys(player).weapon = static_cast<std::uint8_t>(*weapon_named(to));
  range.play(command_length);
  const Time start = range.level.now();
  const PlayerState& state = *range.level.player_state(player);
  while (state.weapon_state != WeaponState::ready && range.level.now() < start + 5s) range.play(command_length);
  EXPECT_EQ(weapon_in_hand(range.level, player), *weapon_named(to));
  return static_cast<int>((range.level.now() - start).count());
}

TEST(WeaponHandling, EachAttachmentTakesItsOwnTime) {
  for (const auto& [plain, fitted, on_ms, off_ms] : {std::tuple("mortar", "set_mortar", 1667, 1000),
                                                     {"mobile_mg42", "set_mg42", 1250, 1722},
                                                     {"k43", "axis_rifle_grenade", 2350, 1347},
                                                     {"garand", "allied_rifle_grenade", 2350, 1347},
                                                     {"luger", "silenced_luger", 1190, 1000},
                                                     {"colt", "silenced_colt", 1190, 1000},
                                                     {"fg42", "scoped_fg42", 100, 100},
                                                     {"covert_k43", "scoped_k43", 500, 500},
                                                     {"covert_garand", "scoped_garand", 500, 500},
                                                     {"knife", "colt", 500, 500}}) {
    for (const int step : {50, 8}) {
      // Lowering and raising each end with a whole command.
      const auto about = [&](int ms) { return testing::AllOf(testing::Ge(ms), testing::Lt(ms + 2 * step)); };
      EXPECT_THAT(change_ms(plain, fitted, 5, Time(step)), about(on_ms)) << "to " << fitted;
      EXPECT_THAT(change_ms(fitted, plain, 5, Time(step)), about(off_ms)) << "from " << fitted;
    }
  }
  EXPECT_EQ(change_ms("allied_rifle_grenade", "garand", 0, 50ms), 50) << "an empty launcher";
}

TEST(WeaponHandling, NoChangeBeginsInTheFirstSecondUnlessThePlayerIsPlaced) {
  for (const bool is_placed : {false, true}) {
    Scene scene(field().with_edition(Edition::v2_60));
    scene.level.apply(input::Join{.team = allies});
    if (is_placed) scene.level.apply(input::Place{.origin = on_foot(0)});
    const Time spawn = scene.level.now();
    const PlayerState& state = *scene.level.player_state(scene.level.player(0));
    for (; state.weapon_state != WeaponState::dropping && scene.level.now() < spawn + 2s; scene.level.frame()) {
      scene.level.apply(
          input::Move{0, {.time = scene.level.next_frame_time(), .weapon = static_cast<std::uint8_t>(Weapon::knife)}});
    }
    EXPECT_EQ(scene.level.now() - spawn, is_placed ? 50ms : 1000ms);
  }
}

/// How long a reload takes that the key asks for with one round gone; 0 if none begins.
int reload_ms_of(const char* name, int light_weapons) {
  FiringRange260 range;
  const Entity player = range.enlist(allies, "soldier", on_foot(0));
  range.command(0, fmt::format("skill lightweapons {}", light_weapons));
  range.level.apply(input::Give{.weapon = name, .ammo = 200});
  range.select(player, *weapon_named(name));
  --range.level.get<Inventory>(player).magazine(*weapon_named(name)).clip;
  range.hold(player, button::reload, 50ms);
  return range.level.player_state(player)->weapon_time;
}

/// Plays until the next command fires at a moment when a scope's sway passes through the middle.
void wait_for_steady_scope(FiringRange& range) {
  constexpr Time period = 25s;
  range.play(period - (range.level.now() + 50ms) % period);
}

TEST(WeaponHandling, SkillShortensSomeReloadsAndSomeGunsReloadOnlyWhenEmpty) {
  for (const auto& [name, usual, skilled] : {std::tuple("luger", 1500, 974),
                                             {"silenced_colt", 1500, 974},
                                             {"mp40", 2400, 1560},
                                             {"thompson", 2400, 1560},
                                             {"sten", 3100, 2014},
                                             {"fg42", 2000, 1300},
                                             {"twin_colts", 2700, 2700},
                                             {"k43", 2500, 2500},
                                             {"garand", 0, 0},
                                             {"covert_garand", 0, 0},
                                             {"scoped_garand", 0, 0},
                                             {"mobile_mg42", 0, 0}}) {
    EXPECT_EQ(reload_ms_of(name, 1), usual) << name;
    EXPECT_EQ(reload_ms_of(name, 2), skilled) << name;
  }
  FiringRange260 range;
  const Entity engineer = range.enlist(allies, "engineer", on_foot(0), "garand");
  const std::vector<int> shots = shots_while_holding(range, engineer, 5s);
  ASSERT_THAT(shots, SizeIs(9));
  EXPECT_EQ(shots[8] - shots[7], 400 + 1500 + 100);
}

TEST(WeaponHandling, AimCalmsAtEachGunsOwnRateAndTwiceAsFastCrouched) {
  for (const auto& [name, covert, per_second] : {std::tuple("colt", 0, 500),
                                                 {"twin_colts", 0, 500},
                                                 {"k43", 0, 400},
                                                 {"mp40", 0, 333},
                                                 {"fg42", 3, 333},
                                                 {"mobile_mg42", 0, 222},
                                                 {"scoped_k43", 2, 20},
                                                 {"scoped_fg42", 3, 40}}) {
    FiringRange260 range;
    const Entity player = range.enlist(allies, "soldier", on_foot(0));
    range.command(0, fmt::format("skill covert {}", covert));
    range.level.apply(input::Give{.weapon = name, .ammo = 10});
    range.select(player, *weapon_named(name));
    for (const int factor : {1, 2}) {
      range.keys(player).up = factor == 2 ? -127 : 0;
      range.play(100ms);
      float& aim_spread = range.level.get<Inventory>(player).aim_spread = 255;
      range.play(200ms);
      EXPECT_NEAR((255 - aim_spread) * 5, per_second * factor, 1) << name;
    }
  }
}

TEST(WeaponHandling, HeavyWeapons2DoublesOnlyASoldiersCooling) {
  for (const auto& [player_class, skill, lost] :
       {std::tuple("soldier", 1, 300), {"soldier", 2, 600}, {"covertops", 2, 300}}) {
    FiringRange260 range;
    const Entity player = range.enlist(allies, player_class, on_foot(0));
    range.command(0, fmt::format("skill heavyweapons {}", skill));
    range.level.apply(input::Give{.weapon = "mobile_mg42"});
    range.level.get<Inventory>(player).magazine(Weapon::mobile_mg42).heat = 1000;
    range.play(1s);
    EXPECT_EQ(1000 - range.magazine(player, Weapon::mobile_mg42).heat, lost) << player_class << skill;
  }
}

TEST(WeaponHandling, APistolCanBeTappedFaster) {
  FiringRange260 range;
  const Entity soldier = range.enlist(allies, "soldier", on_foot(0));
  range.select(soldier, Weapon::colt);
  range.hold(soldier, button::attack, 150ms);
  range.play(50ms);
  EXPECT_THAT(shots_while_holding(range, soldier, 300ms), ElementsAre(150));
}

TEST(WeaponHandling, AStenOverheats) {
  FiringRange260 range;
  const Entity covert = range.enlist(allies, "covertops", on_foot(0));
  const std::vector<int> shots = shots_while_holding(range, covert, 4100ms);
  // Each shot adds 150, and 69 is lost between two.
  ASSERT_THAT(shots, SizeIs(15));
  EXPECT_EQ(shots[13] - shots[12], 150);
  EXPECT_EQ(shots[14] - shots[13], 2000);
}

TEST(WeaponHandling, GunsDoNotFireLeaningCrawlingOrUnderWater) {
  FiringRange260 range(field(brush_text({{1000, -100, 0}, {1200, 100, 200}}, "common/nodrawwater")));
  const Entity soldier = range.enlist(allies, "soldier", on_foot(0));
  range.hold(soldier, button::lean_left, 200ms);
  range.hold(soldier, button::lean_left | button::attack, 200ms);
  range.hold(soldier, button::prone, 50ms);
  range.keys(soldier).forward = 127;
  range.play(1s);
  range.hold(soldier, button::attack, 500ms);
  range.keys(soldier).forward = 0;
  range.level.apply(input::Place{.origin = on_foot(1100)});
  range.play(500ms);
  range.hold(soldier, button::attack, 500ms);
  EXPECT_THAT(range.events("fire"), IsEmpty());
  range.select(soldier, Weapon::knife);
  EXPECT_THAT(shots_while_holding(range, soldier, 300ms), ElementsAre(50, 250));
}

TEST(HandGuns, EachDoesItsDamageToTheBody) {
  for (const auto& [name, damage] : {std::pair("luger", 18),
                                     {"silenced_colt", 18},
                                     {"twin_colts", 18},
                                     {"mp40", 18},
                                     {"sten", 14},
                                     {"fg42", 15},
                                     {"scoped_fg42", 30},
                                     {"k43", 34},
                                     {"covert_garand", 34},
                                     {"scoped_k43", 50},
                                     {"mobile_mg42", 18}}) {
    FiringRange260 range;
    const Entity shooter = range.enlist(allies, "soldier", on_foot(0));
    const Entity target = put_up_target(range, 50);
    range.level.apply(input::Give{.weapon = name, .ammo = 1});
    range.look(shooter, 45, 0);
    range.select(shooter, *weapon_named(name));
    range.hold(shooter, button::attack, 1s);
    EXPECT_EQ(1000 - range.level.health(target), damage) << name;
  }
}

TEST(HandGuns, AHelmetSoftensTheFirstHeadShotButNotAScopedOne) {
  FiringRange260 range;
  const Entity shooter = range.enlist(allies, "soldier", on_foot(0));
  const Entity target = put_up_target(range, 60);
  range.tap(shooter, 1s);
  EXPECT_EQ(range.level.health(target), 960);
  range.tap(shooter, 1s);
  EXPECT_EQ(range.level.health(target), 910);

  const Entity sniper = range.enlist(allies, "covertops", on_foot(1000), "covert_garand");
  const Entity far_target = put_up_target(range, 4000);
  range.select(sniper, Weapon::scoped_garand);
  wait_for_steady_scope(range);
  range.tap(sniper, 0ms);
  EXPECT_EQ(range.level.health(far_target), 900);
}

TEST(HandGuns, TheScopedFg42DoesNotPierceAHelmet) {
  FiringRange260 range;
  const Entity sniper = range.enlist(allies, "covertops", on_foot(0), "fg42");
  const Entity target = put_up_target(range, 100);
  range.select(sniper, Weapon::scoped_fg42);
  range.tap(sniper, 1s);
  EXPECT_EQ(range.level.health(target), 1000 - 48);
  range.tap(sniper, 1s);
  EXPECT_EQ(range.level.health(target), 1000 - 48 - 60);
}

TEST(HandGuns, ASubmachineGunDoesHalfItsDamageFarAway) {
  FiringRange260 range;
  const Entity shooter = range.enlist(allies, "soldier", on_foot(0));
  const Entity target = put_up_target(range, 2600);
  range.look(shooter, 0.8F, 0);
  for (int shot = 0; shot < 30 && range.level.health(target) == 1000; ++shot) range.tap(shooter, 1s);
  EXPECT_EQ(range.level.health(target), 991);
}

TEST(HandGuns, ABulletGoesThroughGlass) {
  FiringRange260 range(
      field({}, R"({ "classname" "func_explosive" "health" "30")" + brush_text({{20, -50, 0}, {22, 50, 100}}) + "}"));
  const Entity shooter = range.enlist(allies, "soldier", on_foot(0));
  const Entity target = put_up_target(range, 60);
  const Entity glass = only(range, "func_explosive");
  range.tap(shooter, 500ms);
  EXPECT_FALSE(range.level.alive(glass));
  EXPECT_LT(range.level.health(target), 1000);
}

TEST(Knife, DoesMuchMoreFromBehind) {
  FiringRange260 range;
  const Entity attacker = range.enlist(allies, "soldier", on_foot(0));
  const Entity target = put_up_target(range, 50);
  range.select(attacker, Weapon::knife);
  range.tap(attacker, 500ms);
  const int after_first = range.level.health(target);
  EXPECT_NEAR(1000 - after_first, 12, 2);
  range.look(target, 0, 0);
  range.tap(attacker, 500ms);
  EXPECT_NEAR(after_first - range.level.health(target), 102, 2);
}

TEST(CookedGrenades, BurnInTheHandUntilTheThrowIsForced) {
  for (const auto& [held, leaves, fuse] : {std::tuple(50, 250, 3750), {1000, 1200, 2800}, {4200, 4100, 100}}) {
    FiringRange260 range;
    const Entity soldier = range.enlist(axis, "soldier", on_foot(0));
    range.select(soldier, Weapon::axis_grenade);
    const Time start = range.level.now();
    range.hold(soldier, button::attack, Time(held));
    range.play(4300ms - Time(held));
    EXPECT_THAT(range.times("fire", soldier, start), ElementsAre(leaves));
    EXPECT_THAT(range.times("explode", {}, start), ElementsAre(leaves + fuse));
    EXPECT_EQ(range.magazine(soldier, Weapon::axis_grenade).clip, 3);
  }
}

TEST(CookedGrenades, AreDroppedByAPlayerWhoFalls) {
  FiringRange260 range;
  const Entity soldier = range.enlist(axis, "soldier", on_foot(0));
  range.select(soldier, Weapon::axis_grenade);
  range.hold(soldier, button::attack, 1050ms);
  range.hurt(soldier, 100);
  EXPECT_EQ(range.level.next_think(only(range, "grenade")) - range.level.now(), 3s);
}

TEST(Throws, DynamiteStaysInTheHandAndNeedsAFullBar) {
  FiringRange260 range;
  const Entity engineer = range.enlist(allies, "engineer", on_foot(0));
  range.select(engineer, Weapon::dynamite);
  EXPECT_THAT(shots_while_holding(range, engineer, 6s), IsEmpty());
  range.play(200ms);
  EXPECT_THAT(range.all("dynamite"), IsEmpty());
  range.play(50ms);
  EXPECT_NEAR(length(range.level.find_net(only(range, "dynamite"))->pos.delta), 260, 1.5);
  EXPECT_EQ(charge_of(range.level, engineer), 0ms);

  range.play(2s);
  range.tap(engineer, 1s);
  EXPECT_THAT(range.all("dynamite"), SizeIs(1));
  range.command(0, "recharge");
  range.tap(engineer, 1s);
  EXPECT_THAT(range.all("dynamite"), SizeIs(2));
}

TEST(Throws, NothingIsThrownThroughAWall) {
  FiringRange260 range(field(brush_text({{-100, -21, 0}, {100, -19, 200}})));
  const Entity soldier = range.enlist(axis, "soldier", on_foot(0));
  range.select(soldier, Weapon::axis_grenade);
  range.tap(soldier, 250ms);
  EXPECT_GE(range.level.find_net(only(range, "grenade"))->pos.base.y, -15);
}

TEST(Throws, ASatchelGivesWayToTheDetonatorAndComesBack) {
  FiringRange260 range;
  const Entity covert = range.enlist(allies, "covertops", on_foot(0));
  range.level.apply(input::Condition{.god = true});
  range.select(covert, Weapon::satchel);
  range.tap(covert, 2s);
  const Entity satchel = only(range, "satchel_charge");
  EXPECT_EQ(weapon_in_hand(range.level, covert), Weapon::detonator);
  const Time press = range.level.now();
  range.tap(covert, 2s);
  EXPECT_THAT(range.times("explode", satchel, press), ElementsAre(750));
  EXPECT_EQ(weapon_in_hand(range.level, covert), Weapon::satchel);
}

TEST(Throws, ASatchelCanGoOff1300MsAfterTheThrow) {
  FiringRange260 range;
  const Entity covert = range.enlist(allies, "covertops", on_foot(0));
  range.select(covert, Weapon::satchel);
  range.hold(covert, button::attack, 2s);
  EXPECT_THAT(range.times("explode", {}, range.events("fire").at(0).time), ElementsAre(1300));
}

TEST(Throws, OnlyTheAxisGrenadeLosesItsLiftOnItsThrower) {
  const auto lift_of = [](Team team) {
    FiringRange260 range;
    const Entity player = range.enlist(team, "soldier", on_foot(0));
    range.level.apply(input::Set{"g_friendlyFire", "0"});
    range.level.damage(player, {.amount = 40,
                                .attacker = player,
                                .inflictor = player,
                                .means = Means::hand_grenade,
                                .direction = {{0, 0, 1}}});
    return range.level.player_state(player)->velocity.z;
  };
  EXPECT_EQ(lift_of(allies), 200);
  EXPECT_EQ(lift_of(axis), 50);
}

TEST(Throws, ALandmineCostsHalfTheBar) {
  FiringRange260 range;
  const Entity engineer = range.enlist(allies, "engineer", on_foot(0));
  range.select(engineer, Weapon::landmine);
  EXPECT_THAT(shots_while_holding(range, engineer, 2s), ElementsAre(100, 300));
  EXPECT_THAT(range.all("landmine"), SizeIs(2));
}

TEST(Throws, SmokeGrowsStopsAndClears) {
  FiringRange260 range;
  const Entity covert = range.enlist(allies, "covertops", on_foot(0));
  range.select(covert, Weapon::smoke_bomb);
  range.tap(covert, 3950ms);
  const Entity bomb = only(range, "smoke_bomb");
  for (const auto& [wait, radius] : {std::pair(0, 16), {500, 328}, {500, 640}, {14'900, 640}, {100, -1}, {1900, -1}}) {
    range.play(Time(wait));
    EXPECT_EQ(range.level.find_net(bomb)->frame, radius);
  }
  range.play(100ms);
  EXPECT_FALSE(range.level.alive(bomb));
}

TEST(Launchers, APanzerfaustBlowsItsTargetApart) {
  FiringRange260 range;
  const Entity soldier = range.enlist(allies, "soldier", on_foot(0), "panzerfaust");
  const Entity target = put_up_target(range, 1000);
  EXPECT_THAT(shots_while_holding(range, soldier, 800ms), ElementsAre(750));
  EXPECT_EQ(range.level.find_net(only(range, "rocket"))->pos.delta, (Vec3{2500, 0, 0}));
  EXPECT_EQ(range.level.player_state(soldier)->velocity.x, -64);
  range.play(400ms);
  EXPECT_EQ(range.level.health(target), gib_health - 1);
  EXPECT_THAT(shots_while_holding(range, soldier, 10s), IsEmpty());
}

TEST(Launchers, AMortarMustBeSetUpAndThenHoldsItsCrew) {
  FiringRange260 range;
  const Entity soldier = range.enlist(allies, "soldier", on_foot(0), "mortar");
  EXPECT_THAT(shots_while_holding(range, soldier, 1s), IsEmpty());
  range.select(soldier, Weapon::set_mortar);
  range.keys(soldier).forward = 127;
  EXPECT_THAT(shots_while_holding(range, soldier, 800ms), ElementsAre(750));
  const Entity shell = only(range, "mortar_grenade");
  EXPECT_LE(length(range.level.find_net(shell)->pos.delta - Vec3{1650, 0, 1428}), 1);
  EXPECT_EQ(range.level.shared(soldier).origin.x, 0);

  for (int step = 1; step <= 20; ++step) {
    range.look(soldier, 0, 10.0F * static_cast<float>(step));
    range.play(50ms);
    EXPECT_NEAR(range.level.player_state(soldier)->view_angles.y, std::min(3 * step, 30), 0.1);
  }
  range.play(3s);
  ASSERT_THAT(range.events("explode", shell), SizeIs(1));
  EXPECT_NEAR(range.events("explode", shell)[0].origin.x, 5960, 30);
}

TEST(Launchers, ARifleGrenadeBouncesUntilItIsArmed) {
  for (const float pitch : {80.0F, -15.0F}) {
    FiringRange260 range;
    const Entity engineer = range.enlist(axis, "engineer", on_foot(0), "k43");
    range.look(engineer, pitch, 0);
    range.select(engineer, Weapon::axis_rifle_grenade);
    range.tap(engineer, 100ms);
    const Entity grenade = only(range, "gpg40_grenade");
    range.play(3s);
    EXPECT_EQ(range.events("bounce", grenade).empty(), pitch < 0);
    ASSERT_THAT(range.events("explode", grenade), SizeIs(1));
    EXPECT_LT(range.events("explode", grenade)[0].origin.z, 1);
  }
}

TEST(Flamethrower, BurnsOnceAFrameWithinItsReach) {
  FiringRange260 range;
  const Entity soldier = range.enlist(allies, "soldier", on_foot(0), "flamethrower");
  const Entity near = put_up_target(range, 300);
  const Entity far = put_up_target(range, 700);
  range.hold(soldier, button::attack, 1050ms);
  EXPECT_THAT(range.all("flamechunk"), SizeIs(10));
  const int before = range.level.health(near);
  range.play(500ms);
  EXPECT_EQ(before - range.level.health(near), 50);
  range.play(2s);
  EXPECT_THAT(range.all("flamechunk"), IsEmpty());
  EXPECT_EQ(range.level.health(far), 1000);
  EXPECT_EQ(range.level.health(soldier), 100);
  EXPECT_EQ(range.magazine(soldier, Weapon::flamethrower).clip, 180);
}

/// One puff touches a target, who is then moved to `refuge`. Returns the health that they lose there in each 400 ms.
std::vector<int> burns_after_a_touch(Vec3 refuge, Time frame_length) {
  FiringRange260 range(field(brush_text({{-100, 2900, 0}, {100, 3100, 200}}, "common/nodrawwater")),
                       {.frame_length = frame_length});
  const Entity soldier = range.enlist(allies, "soldier", on_foot(0), "flamethrower");
  const Entity target = put_up_target(range, 200);
  range.hold(soldier, button::attack, 100ms);
  while (range.level.health(target) == 1000 && range.level.now() < 5s) range.play(frame_length);
  range.level.apply(input::Place{.client = 1, .origin = refuge});
  std::vector<int> losses;
  for (int period = 0; period < 7; ++period) {
    const int before = range.level.health(target);
    range.play(400ms);
    losses.push_back(before - range.level.health(target));
  }
  return losses;
}

TEST(Flamethrower, LeavesItsVictimBurningForTwoSecondsUnlessTheyDive) {
  for (const Time frame_length : {50ms, 8ms}) {
    EXPECT_THAT(burns_after_a_touch(on_foot(0, -3000), frame_length), ElementsAre(5, 5, 5, 5, 5, 0, 0));
    EXPECT_THAT(burns_after_a_touch(on_foot(0, 3000), frame_length), testing::Each(0));
  }
}

TEST(Flamethrower, DoesNotReachASubmergedPlayer) {
  FiringRange260 range(field(brush_text({{180, -30, 0}, {240, 30, 200}}, "common/nodrawwater")));
  const Entity soldier = range.enlist(allies, "soldier", on_foot(0), "flamethrower");
  const Entity diver = put_up_target(range, 200);
  range.hold(soldier, button::attack, 1s);
  EXPECT_EQ(range.level.health(diver), 1000);
}

TEST(Flamethrower, BurnsAsMuchAt20And40And125Hz) {
  const auto damage_with = [](Time frame_length) {
    FiringRange260 range(field(), {.frame_length = frame_length});
    const Entity soldier = range.enlist(allies, "soldier", on_foot(0), "flamethrower");
    const Entity target = put_up_target(range, 300);
    range.hold(soldier, button::attack, 3s);
    return 1000 - range.level.health(target);
  };
  const int usual = damage_with(50ms);
  ASSERT_GT(usual, 200);
  for (const Time frame_length : {25ms, 8ms}) EXPECT_NEAR(damage_with(frame_length), usual, 0.05 * usual);
}

TEST(Artillery, FallsWhereAFieldOpsLooksUnlessThereIsARoof) {
  FiringRange260 range(field(brush_text({{-2000, -500, 200}, {-1000, 500, 216}})));
  const Entity caller = range.enlist(allies, "fieldops", on_foot(0));
  range.look(caller, 2.5F, 180);
  range.hold(caller, button::zoom | button::attack, 50ms);
  EXPECT_THAT(range.events("announce"), SizeIs(1));
  EXPECT_EQ(charge_of(range.level, caller), 40s);

  range.look(caller, 2.5F, 0);
  range.play(500ms);
  const Time call = range.level.now();
  range.hold(caller, button::zoom | button::attack, 2s);
  EXPECT_EQ(range.magazine(caller, Weapon::thompson).clip, 30);
  EXPECT_EQ(charge_of(range.level, caller), 2s);
  range.play(17s);
  const std::vector<int> times = range.times("explode", {}, call);
  ASSERT_THAT(times, SizeIs(5));
  EXPECT_EQ(times[0], 5050);
  for (int shell = 1; shell <= 4; ++shell) EXPECT_NEAR(times[shell], 9025 + 2000 * shell, 825);
  for (const Logged& blast : range.events("explode")) EXPECT_NEAR(blast.origin.x, 1468, 255);
}

TEST(Packs, HealAndResupplyWhoeverNeedsThem) {
  FiringRange260 range;
  const Entity medic = range.enlist(allies, "medic", on_foot(0));
  const Entity field_ops = range.enlist(allies, "fieldops", on_foot(200));
  const Entity needy = range.enlist(axis, "soldier", on_foot(100));
  range.hurt(needy, 50);
  range.look(field_ops, 0, 180);
  range.select(medic, Weapon::health_pack);
  range.select(field_ops, Weapon::ammo_pack);
  range.tap(medic, 2s);
  EXPECT_EQ(charge_of(range.level, medic), 33'700ms + 2s);
  range.tap(field_ops, 2s);
  EXPECT_EQ(range.level.health(needy), 70);
  EXPECT_EQ(range.magazine(needy, Weapon::mp40).spare, 90);
  EXPECT_FALSE(needs_ammo(range.level, needy));
}

TEST(Adrenaline, HalvesDamageForTenSeconds) {
  FiringRange260 range;
  const Entity medic = range.enlist(allies, "medic", on_foot(0));
  range.level.apply(input::Give{.weapon = "adrenaline", .ammo = 10});
  range.select(medic, Weapon::adrenaline);
  range.tap(medic, 9900ms);
  EXPECT_EQ(range.magazine(medic, Weapon::syringe).clip, 9);
  const int health = range.level.health(medic);
  range.hurt(medic, 40);
  EXPECT_EQ(range.level.health(medic), health - 20);
  range.level.run(200ms);
  range.hurt(medic, 40);
  EXPECT_EQ(range.level.health(medic), health - 60);
}

}  // namespace
}  // namespace gentity::et
