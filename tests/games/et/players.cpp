#include <set>

#include "firing_range.hpp"
#include "games/et/players/life.hpp"
#include "games/et/round.hpp"

namespace gentity::et {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

/// Each weapon that has ammunition of its own shows it as clip+spare.
std::string kit_of(const FiringRange& range, Entity player) {
  std::string text;
  for (std::size_t number = 0; number < weapon_count; ++number) {
    const auto weapon = static_cast<Weapon>(number);
    if (!has_weapon(range.level, player, weapon)) continue;
    text += fmt::format("{}{}", text.empty() ? "" : " ", name_of(weapon));
    if (weapon_info(weapon).ammunition.clip == 0 || magazine_of(weapon) != weapon) continue;
    text += fmt::format(":{}+{}", range.magazine(player, weapon).clip, range.magazine(player, weapon).spare);
  }
  return text;
}

TEST(EtPlayers, EachClassHasItsLoadOutAndBar) {
  const auto check = [](Team team, const char* player_class, const char* weapon, Time bar, std::string_view kit) {
    FiringRange260 range;
    const Entity player = range.enlist(team, player_class, on_foot(0), weapon);
    EXPECT_EQ(kit_of(range, player), kit);
    EXPECT_EQ(charge_of(range.level, player), bar) << player_class;
  };
  check(axis, "soldier", "", 20s, "knife luger:8+24 mp40:30+60 axis_grenade:4+0");
  check(allies, "soldier", "mortar", 20s, "knife colt:8+24 allied_grenade:4+0 mortar:12+0 set_mortar");
  check(allies, "medic", "", 45s, "knife colt:8+24 thompson:30+0 allied_grenade:1+0 syringe:10+0 health_pack");
  check(allies, "engineer", "k43", 30s,
        "knife colt:8+24 allied_grenade:4+0 dynamite pliers garand:8+16 landmine allied_rifle_grenade:1+4");
  check(axis, "fieldops", "", 40s, "knife luger:8+24 mp40:30+30 axis_grenade:1+0 ammo_pack binoculars smoke_canister");
  check(axis, "covertops", "", 30s,
        "knife luger:8+24 axis_grenade:2+0 sten:32+64 silenced_luger binoculars satchel detonator smoke_bomb");
  EXPECT_THROW(FiringRange().enlist(axis, "medic", {}, "panzerfaust"), InputError);
}

TEST(EtPlayers, SkillsComeWithPointsAndShowAtTheNextSpawn) {
  FiringRange260 range;
  const Entity medic = range.enlist(allies, "medic", on_foot(0));
  EXPECT_EQ(charge_cost(range.level, medic, Weapon::health_pack), 11'250ms);
  for (const auto& [points, reached] : {std::pair(19, 0), {1, 1}, {30, 2}, {40, 3}, {49, 3}, {1, 4}}) {
    add_skill_points(range.level, medic, Skill::first_aid, static_cast<float>(points));
    EXPECT_EQ(skill_level(range.level, medic, Skill::first_aid), reached);
  }
  EXPECT_EQ(charge_cost(range.level, medic, Weapon::health_pack), 6750ms);
  range.command(0, "skill lightweapons 4");
  range.command(0, "kill");
  range.play(30s);
  EXPECT_EQ(kit_of(range, medic),
            "knife colt:8+32 thompson:30+60 allied_grenade:2+0 syringe:12+0 health_pack twin_colts:16+64 adrenaline");
}

TEST(EtPlayers, AMedicHealsBeyondTheMaximumAndOthersFallBackToIt) {
  FiringRange260 range;
  const Entity medic = range.enlist(allies, "medic", on_foot(0));
  const Entity soldier = range.enlist(allies, "soldier", on_foot(100));
  range.level.apply(input::Condition{.client = 1, .health = 115});
  range.hurt(medic, 30);
  range.play(3s);
  EXPECT_EQ(range.level.health(medic), 89);
  EXPECT_EQ(range.level.health(soldier), 112);
  range.play(20s);
  EXPECT_EQ(range.level.health(medic), 123);
  EXPECT_EQ(range.level.health(soldier), 110);
}

TEST(EtPlayers, ASyringeRevivesOnlyAWoundedTeamMate) {
  FiringRange260 range;
  const Entity medic = range.enlist(allies, "medic", on_foot(0));
  const Entity comrade = range.enlist(allies, "soldier", on_foot(40));
  const Entity enemy = range.enlist(axis, "soldier", on_foot(-40));
  range.hold(comrade, button::attack, 150ms);
  range.hurt(comrade, 120);
  range.hurt(enemy, 120);
  range.look(medic, 30, 180);
  range.select(medic, Weapon::syringe);
  range.tap(medic, 40s);
  EXPECT_TRUE(is_wounded(range.level, enemy));
  EXPECT_TRUE(is_wounded(range.level, comrade)) << "no wave takes the wounded";
  EXPECT_EQ(range.magazine(medic, Weapon::syringe).clip, 10);

  range.look(medic, 30, 0);
  range.keys(comrade).forward = 127;
  range.tap(medic, 2s);
  ASSERT_TRUE(is_standing(range.level, comrade));
  range.hurt(comrade, 50);
  EXPECT_EQ(range.level.health(comrade), 55);
  EXPECT_EQ(range.magazine(comrade, Weapon::thompson).clip, 29);
  EXPECT_EQ(range.magazine(medic, Weapon::syringe).clip, 9);
  EXPECT_EQ(range.level.shared(comrade).origin.x, 40);
  range.play(500ms);
  EXPECT_GT(range.level.shared(comrade).origin.x, 60);
}

TEST(EtPlayers, AHelmetStaysLostThroughAReviveUntilTheNextSpawn) {
  FiringRange range;
  const Entity shooter = range.enlist(axis, "soldier", on_foot(0));
  const Entity medic = range.enlist(allies, "medic", on_foot(0, 200));
  const Entity victim = range.enlist(allies, "soldier", on_foot(60));
  const auto head_shot = [&] {
    range.level.apply(input::Place{.client = 2, .origin = on_foot(60)});
    range.level.apply(input::Condition{.client = 2, .health = 100});
    range.tap(shooter, 1s);
    return 100 - range.level.health(victim);
  };
  EXPECT_EQ(head_shot(), 40);
  range.hurt(victim, 100);
  revive(range.level, victim, medic);
  EXPECT_EQ(head_shot(), 50);
  spawn_player(range.level, victim);
  EXPECT_EQ(head_shot(), 40);
}

TEST(EtPlayers, ABodyFallsAndRidesALift) {
  FiringRange range(field({}, R"({ "classname" "func_door" "targetname" "lift" "angle" "-1" "wait" "-1" "lip" "0")" +
                                  brush_text({{-64, -64, 0}, {64, 64, 100}}) + "}"));
  range.enlist(allies, "soldier", {0, 0, 300});
  range.command(0, "kill");
  const Entity body = range.all("bodyque").at(0);
  range.play(1s);
  EXPECT_NEAR(range.level.shared(body).origin.z, 124, 2);
  range.level.use(range.level.named("lift").at(0), {}, {});
  range.play(1s);
  EXPECT_NEAR(range.level.shared(body).origin.z, 226, 4);
  range.play(10s);
  EXPECT_FALSE(range.level.shared(body).link.linked);
}

TEST(EtPlayers, EachWayIntoLimbo) {
  FiringRange260 range;
  const Entity quitter = range.enlist(axis, "soldier", on_foot(0));
  const Entity finished = range.enlist(axis, "soldier", on_foot(200));
  const Entity blown_up = range.enlist(axis, "soldier", on_foot(400));
  const Entity patient = range.enlist(axis, "soldier", on_foot(600));
  round_of(range.level).side(axis).wave_period = 1000s;
  for (const Entity player : {quitter, finished, patient}) range.hurt(player, 175);
  range.hurt(blown_up, 191, Means::hand_grenade);
  range.keys(quitter).up = 127;
  range.play(800ms);
  EXPECT_THAT(range.events("limbo"), IsEmpty());
  range.hurt(finished, 1);
  range.play(100ms);
  for (const Entity player : {quitter, finished, blown_up}) EXPECT_TRUE(is_in_limbo(range.level, player));
  EXPECT_TRUE(is_wounded(range.level, patient));
  EXPECT_EQ(range.level.player_state(quitter)->origin, range.level.player_state(patient)->origin) << "it follows";
  EXPECT_THAT(range.all("weapon_mp40"), SizeIs(3));

  const auto bodies = [&] { return range.level.entities_in({{-100, -100, 0}, {500, 100, 100}}, contents::corpse); };
  EXPECT_THAT(bodies(), SizeIs(2));
  range.level.apply(input::Set{"g_forcerespawn", "5"});
  range.play(10s);
  EXPECT_THAT(bodies(), IsEmpty());
  EXPECT_TRUE(is_in_limbo(range.level, patient));
}

TEST(EtPlayers, WavesBringATeamBackTogetherAsTheClassTheyChose) {
  FiringRange range;
  const Entity first = range.enlist(allies, "soldier", on_foot(0));
  const Entity second = range.enlist(allies, "soldier", on_foot(100));
  round_of(range.level).side(allies).wave_period = 20s;
  range.command(0, "class engineer garand");
  EXPECT_TRUE(is_class(range.level, first, PlayerClass::soldier));
  range.command(0, "kill");
  while (is_in_limbo(range.level, first) && range.level.now() < 30s) range.play(50ms);
  const Time wave = range.level.now();
  EXPECT_EQ(wave % 1s, 0ms);
  EXPECT_EQ(weapon_in_hand(range.level, first), Weapon::garand);
  EXPECT_EQ(range.level.shared(first).origin, (Vec3{512, 1024, 29.125F}));

  range.command(0, "kill");
  range.play(15s);
  range.command(1, "kill");
  range.play(10s);
  EXPECT_EQ(range.times("respawn", first, wave), (std::vector{0, 20'000}));
  EXPECT_EQ(range.times("respawn", second, wave), std::vector{20'000});
}

TEST(EtPlayers, AWaveSpawnsTheBestScoreFirst) {
  FiringRange range;
  const Entity novice = range.enlist(allies, "soldier", on_foot(0));
  const Entity veteran = range.enlist(allies, "soldier", on_foot(100));
  add_skill_points(range.level, veteran, Skill::light_weapons, 3);
  range.command(0, "kill");
  range.command(1, "kill");
  range.log.clear();
  range.play(31s);
  const std::vector<Logged> wave = range.events("respawn");
  ASSERT_THAT(wave, SizeIs(2));
  EXPECT_EQ(wave[0].entity, veteran);
  EXPECT_EQ(wave[1].entity, novice);
}

TEST(EtPlayers, DrownAfterTwelveSeconds) {
  FiringRange range(field(brush_text({{-100, -100, 0}, {100, 100, 200}}, "common/nodrawwater")));
  const Entity diver = range.enlist(allies, "soldier", on_foot(0));
  range.play(11'900ms);
  EXPECT_EQ(range.level.health(diver), 100);
  range.play(2200ms);
  EXPECT_EQ(range.level.health(diver), 100 - 4 - 6 - 8);
}

TEST(EtPlayers, TheActivateKeyActsOncePerPressAndWithinReach) {
  FiringRange range(field({}, R"({ "classname" "func_invisible_user" "target" "bell")" +
                                  brush_text({{100, -20, 0}, {120, 20, 100}}, "common/trigger") +
                                  R"(} { "classname" "target_relay" "targetname" "bell" })"));
  const Entity player = range.enlist(allies, "soldier", on_foot(0));
  const Entity bell = range.level.named("bell").at(0);
  range.hold(player, button::activate, 50ms);
  range.play(50ms);
  EXPECT_THAT(range.events("use", bell), IsEmpty());
  range.level.apply(input::Place{.origin = on_foot(10)});
  range.hold(player, button::activate, 5s);
  EXPECT_THAT(range.events("use", bell), SizeIs(1));
}

TEST(EtPlayers, AMoverPushesAPlayerWhoStandsOnASlope) {
  // The ramp rises along x by 3 in 4, and a door sweeps across it along y.
  std::string ramp = brush_text({{0, -200, 0}, {400, 200, 300}});
  ramp.insert(ramp.rfind('}'), "( 0 0 0 ) ( 0 64 0 ) ( 64 0 48 ) common/caulk 0 0 0 0.5 0.5 0 0 0\n");
  FiringRange range(field(ramp, R"({ "classname" "func_door" "targetname" "door" "angle" "90" "wait" "-1")" +
                                    brush_text({{0, -140, 0}, {400, -40, 400}}) + "}"));
  const Entity player = range.enlist(allies, "soldier", {200, 0, 180});
  range.play(500ms);
  range.level.use(range.level.named("door").at(0), {}, {});
  range.play(2s);
  EXPECT_THAT(range.events("blocked"), IsEmpty());
  EXPECT_GT(range.level.shared(player).origin.y, 60);
}

TEST(EtPlayers, ACovertOpsWearsAnEnemyUniformUntilALoudShot) {
  FiringRange range;
  const Entity covert = range.enlist(allies, "covertops", on_foot(0));
  range.enlist(axis, "soldier", on_foot(50));
  range.command(1, "kill");
  range.look(covert, 50, 0);
  range.hold(covert, button::activate, 2550ms);
  range.tap(covert, 500ms);
  EXPECT_TRUE(is_disguised(range.level, covert));
  range.select(covert, Weapon::colt);
  range.tap(covert, 500ms);
  EXPECT_FALSE(is_disguised(range.level, covert));
}

enum class Witness : std::uint8_t { looking, looking_away, behind_a_wall, wounded, team_mate };

bool keeps_disguise(const char* weapon, Witness witness) {
  FiringRange260 range(field(witness == Witness::behind_a_wall ? brush_text({{-300, -100, 0}, {-290, 100, 200}}) : ""));
  const Entity covert = range.enlist(allies, "covertops", on_foot(0));
  const Entity onlooker = range.enlist(witness == Witness::team_mate ? allies : axis, "soldier", on_foot(-500));
  range.look(onlooker, 0, witness == Witness::looking_away ? 60 : 30);
  if (witness == Witness::wounded) range.hurt(onlooker, 110);
  range.level.get<ClientPersistent>(covert).disguised = true;
  range.level.apply(input::Condition{.god = true});
  range.level.apply(input::Give{.weapon = weapon, .ammo = 10});
  range.select(covert, *weapon_named(weapon));
  range.tap(covert, 1s);
  // The second shot of a satchel is its detonator's.
  range.tap(covert, 1s);
  EXPECT_THAT(range.events("fire"), testing::Not(IsEmpty())) << weapon;
  return is_disguised(range.level, covert);
}

TEST(EtPlayers, AQuietWeaponEndsADisguiseOnlyBeforeAWitness) {
  for (const char* weapon : {"knife", "sten", "silenced_luger", "twin_silenced_colts", "covert_k43", "scoped_garand",
                             "allied_grenade", "axis_grenade"}) {
    EXPECT_FALSE(keeps_disguise(weapon, Witness::looking)) << weapon;
    EXPECT_TRUE(keeps_disguise(weapon, Witness::looking_away)) << weapon;
  }
  for (const Witness witness : {Witness::behind_a_wall, Witness::wounded, Witness::team_mate}) {
    EXPECT_TRUE(keeps_disguise("sten", witness)) << static_cast<int>(witness);
  }
  for (const char* weapon : {"satchel", "smoke_bomb"}) EXPECT_TRUE(keeps_disguise(weapon, Witness::looking)) << weapon;
  for (const char* weapon : {"colt", "fg42", "scoped_fg42"}) {
    EXPECT_FALSE(keeps_disguise(weapon, Witness::looking_away)) << weapon;
  }
}

TEST(EtPlayers, TheActivateKeyDoesNothingBehindAMortarOrASetMg42) {
  for (const auto& [gun, set_up] :
       {std::pair(Weapon::mortar, Weapon::set_mortar), {Weapon::mobile_mg42, Weapon::set_mg42}}) {
    FiringRange range(field({}, R"({ "classname" "func_invisible_user")" +
                                    brush_text({{50, -20, 0}, {70, 20, 100}}, "common/trigger") + "}"));
    const Entity soldier = range.enlist(allies, "soldier", on_foot(0), std::string(name_of(gun)));
    if (gun == Weapon::mobile_mg42) range.hold(soldier, button::prone, 50ms);
    for (const Weapon form : {set_up, gun}) {
      range.select(soldier, form);
      range.hold(soldier, button::activate, 50ms);
      EXPECT_THAT(range.events("use"), SizeIs(form == gun ? 1 : 0)) << name_of(form);
    }
  }
}

TEST(EtPlayers, ASpectatorFliesUnseenAndFollows) {
  FiringRange range;
  const Entity spectator = range.enlist(Team::spectator, "", {0, 0, 500});
  const Entity player = range.enlist(axis, "soldier", on_foot(300));
  range.keys(spectator).forward = 127;
  range.play(2s);
  EXPECT_NEAR(range.level.player_state(spectator)->velocity.x, 640, 1);
  EXPECT_EQ(range.level.player_state(spectator)->origin.z, 500);
  EXPECT_FALSE(range.level.shared(spectator).link.linked);
  range.tap(spectator, 0ms);
  EXPECT_EQ(range.level.player_state(spectator)->origin, range.level.player_state(player)->origin);
}

/// Twelve players in a walled yard, who hold random keys for a random while.
class Brawl {
 public:
  static constexpr int players = 12;

  static Map yard() {
    std::string walls = brush_text({{-100, 900, 0}, {100, 1100, 40}}, "common/nodrawwater") +
                        brush_text({{200, 1100, 0}, {264, 1164, 128}}, "common/ladder");
    for (const float side : {-1.0F, 1.0F}) {
      walls += brush_text(Bounds{{-16, 0, 0}, {16, 2048, 512}} + Vec3{side * 700, 0, 0});
      walls += brush_text(Bounds{{-700, -16, 0}, {700, 16, 512}} + Vec3{0, 1024 + side * 300, 0});
    }
    std::string entities = R"({ "classname" "misc_mg42" "origin" "-300 1024 24" })";
    for (int spot = 0; spot < players; ++spot) {
      entities += fmt::format(R"( {{ "classname" "team_CTF_{}spawn" "origin" "{} {} 24" "spawnflags" "2" }})",
                              spot % 2 == 0 ? "red" : "blue", spot % 2 == 0 ? -420 : 420, 800 + spot * 40);
    }
    return field(walls, entities);
  }

  static void start(Level& level) {
    constexpr std::array classes{"soldier", "medic", "engineer", "fieldops", "covertops"};
    for (TeamRoundState& side : round_of(level).sides) side.wave_period = 2s;
    for (int client = 0; client < players; ++client) {
      level.apply(input::Join{.client = client,
                              .team = client % 2 == 0 ? axis : allies,
                              .player_class = classes.at(client % classes.size())});
    }
  }

  void play(Level& level, Time span) {
    for (const Time end = level.now() + span; level.now() < end; level.frame()) {
      for (int client = 0; client < players; ++client) {
        if (dice_.pick(30) == 0) change_mind(level, client);
        held_.at(client).time = level.next_frame_time() - Time(dice_.pick(40));
        level.apply(input::Move{client, held_.at(client)});
        held_.at(client).buttons &= static_cast<std::uint16_t>(~button::prone);
      }
    }
  }

 private:
  void change_mind(Level& level, int client) {
    const auto any = [&] { return dice_.next(); };
    Command& command = held_.at(client);
    // Any bytes at all now and then; mostly keys that let weapons fire.
    const bool wild = dice_.pick(4) == 0;
    const bool stands = dice_.pick(2) == 0;
    command = {
        .angles = {static_cast<std::uint16_t>(wild ? any() : any() % 4000), static_cast<std::uint16_t>(any()), 0},
        .buttons = static_cast<std::uint16_t>(wild ? any() : button::attack),
        .weapon = static_cast<std::uint8_t>(wild ? any() : next_weapon_++ % weapon_count),
        .forward = static_cast<std::int8_t>(stands ? 0 : any()),
        .right = static_cast<std::int8_t>(wild ? any() : 0),
        .up = static_cast<std::int8_t>(wild || level.health(level.player(client)) <= 0 ? any() : 0)};
    const auto weapon = static_cast<Weapon>(command.weapon);
    if (name_of(weapon).empty()) return;
    const bool lies_down = weapon == Weapon::set_mg42 || weapon == Weapon::set_browning;
    if (is_prone(level, level.player(client)) != lies_down) command.buttons |= button::prone;
    if (lies_down) command.forward = 0;
    level.apply(input::Give{client, std::string(name_of(weapon)), 20});
    level.apply(input::ClientCommand{client, "recharge"});
  }

  Random dice_{7};
  std::size_t next_weapon_ = 0;
  std::array<Command, players> held_{};
};

std::set<std::string> unfired_weapons(const Scene& scene) {
  std::set<std::string> names;
  for (std::size_t number = 0; number < weapon_count; ++number) {
    const auto weapon = static_cast<Weapon>(number);
    const bool is_folded = weapon == Weapon::mortar || weapon == Weapon::axis_mortar;
    if (!name_of(weapon).empty() && !is_folded && weapon != Weapon::binoculars) names.emplace(name_of(weapon));
  }
  for (const Logged& shot : scene.events("fire")) names.erase(shot.text);
  return names;
}

TEST(EtBrawl, IsCleanAndTheSameAwakeAndAcrossASave) {
  const Map map = Brawl::yard();
  Scene scene(map);
  Brawl brawl;
  Brawl::start(scene.level);
  brawl.play(scene.level, 90s);
  const std::string saved = scene.level.save();
  Brawl resumed = brawl;
  brawl.play(scene.level, 90s);
  for (const Diagnostic& diagnostic : scene.level.diagnostics()) ADD_FAILURE() << diagnostic.message;

  EXPECT_GT(scene.events("respawn").size(), 10);

  Scene restored(map);
  restored.level.restore(saved);
  resumed.play(restored.level, 90s);
  EXPECT_EQ(restored.level.hash(), scene.level.hash());

  Scene awake(map, {.sleep = false});
  Brawl::start(awake.level);
  Brawl().play(awake.level, 180s);
  EXPECT_EQ(awake.level.hash(), scene.level.hash());

  // Chance decides when each weapon gets its turn.
  while (!unfired_weapons(scene).empty() && scene.level.now() < 600s) brawl.play(scene.level, 20s);
  EXPECT_THAT(unfired_weapons(scene), IsEmpty());
}

TEST(EtBrawl, SurvivesTheEntityCap) {
  Scene scene(Brawl::yard(), {.max_entities = 28});
  Brawl::start(scene.level);
  Brawl().play(scene.level, 40s);
  ASSERT_THAT(scene.level.diagnostics(), SizeIs(1));
  EXPECT_EQ(scene.level.diagnostics()[0].rule, "entity-cap");
}

}  // namespace
}  // namespace gentity::et
