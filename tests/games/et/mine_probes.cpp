// Spotting, defusing and placing landmines: as ET: Legacy was seen to do them, and as 2.60 does.
#include "engine/level/make_level.hpp"
#include "games/et/engineering/landmine.hpp"
#include "probe.hpp"
#include "workshop.hpp"

namespace gentity::et {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr int layer = 0;
constexpr int spotter = 1;
constexpr int defuser = 2;
constexpr Vec3 on_soft_ground{0, 2000, 25};

Map earth(Edition edition, const std::string& entities = {}) { return field_with(entities).with_edition(edition); }

/// An Allied mine that is live, and an Axis covert ops 300 units from it.
class Minefield : public Workshop {
 public:
  Minefield(const Map& map, Vec3 site, LevelOptions options = {}) : Workshop(map, std::move(options)), site_(site) {
    hire(layer, allies, site);
    mine = lay(layer, Weapon::landmine, "landmine");
    strokes(layer, 21);
    go(layer, site + Vec3{0, 150, 0});
    add_spotter(spotter, 0);
  }

  void add_spotter(int client, float y) {
    hire(client, axis, {place().x + 300, place().y + y, site_.z}, Weapon::satchel);
    aim(client, {});
  }

  /// At the mine, and then turned by these angles.
  void aim(int client, Vec3 aside) { look(client, angles_of(place() - eye_of(level, level.player(client))) + aside); }

  /// Looks come every 500 ms of the level's clock, so a time to spot depends on where in that period it starts.
  void wait_until_before_a_look(Time lead) {
    while ((level.now() + lead) % 500ms != 0ms) play(50ms);
  }

  /// In ms; nothing if 6 s of binoculars do not reveal it.
  std::optional<int> time_to_spot() {
    const Time start = level.now();
    hold(spotter, button::zoom, 6s);
    const std::vector<int> found = times("spotted", mine, start);
    return found.empty() ? std::nullopt : std::optional(found.front());
  }

  /// Of 1 s each, with 3 s between.
  int looks_to_spot() {
    int looks = 0;
    for (; events("spotted").empty() && looks < 10; ++looks) {
      hold(spotter, button::zoom, 1s);
      play(3s);
    }
    return looks;
  }

  /// By a crouching Axis engineer who is too far away to trigger it. In ms; nothing if 8 s are not enough.
  std::optional<int> time_to_defuse() {
    hire(defuser, axis, {place().x + 62, place().y, site_.z});
    keys[defuser].up = -127;
    play(500ms);
    aim(defuser, {});
    const Time start = level.now();
    keys[defuser].buttons = button::attack;
    while (level.alive(mine) && level.now() < start + 8s) play(50ms);
    EXPECT_THAT(events("triggered"), IsEmpty());
    return level.alive(mine) ? std::nullopt : std::optional(static_cast<int>((level.now() - start).count()));
  }

  [[nodiscard]] bool stops_shots() const {
    const Entity shooter = level.player(spotter);
    return level.trace({.start = eye_of(level, shooter), .end = place(), .mask = mask::shot}, shooter).entity == mine;
  }

  [[nodiscard]] Vec3 place() const { return level.shared(mine).origin; }
  [[nodiscard]] int score_of(int client) const { return level.player_state(level.player(client))->standing.score; }

  Entity mine;

 private:
  Vec3 site_;
};

TEST(MineProbes, SpottedMine) {
  NEEDS_REFERENCE_DATA();
  const Probe probe("spotted-mine");
  const nlohmann::json& observed = probe.observed();
  Minefield field(probe.map(), probe_start);
  EXPECT_EQ(field.level.shared(field.mine).contents, observed.at("contents_before").get<Contents>());
  field.wait_until_before_a_look(250ms);
  EXPECT_EQ(field.time_to_spot(), observed.at("ms_to_spot").get<int>());
  EXPECT_EQ(field.level.shared(field.mine).contents, observed.at("contents_after").get<Contents>());
  EXPECT_EQ(field.stops_shots(), observed.at("a_bullets_path_stops_at_it").get<bool>());
}

TEST(MineProbes, DefuseMine) {
  NEEDS_REFERENCE_DATA();
  const Probe probe("defuse-mine");
  const Map map = probe.map();
  EXPECT_EQ(Minefield(map, probe_start).time_to_defuse(), probe.observed().at("ms_to_defuse_unspotted").get<int>());
  Minefield field(map, probe_start);
  ASSERT_TRUE(field.time_to_spot());
  EXPECT_EQ(field.time_to_defuse(), probe.observed().at("ms_to_defuse_spotted").get<int>());
}

TEST(MineProbes, SpottingField) {
  NEEDS_REFERENCE_DATA();
  const Probe probe("spotting-field");
  const Map map = probe.map();
  for (const auto& [degrees, ms] : probe.observed().at("ms_to_spot_by_degrees").items()) {
    Minefield field(map, probe_start);
    field.aim(spotter, {0, std::stof(degrees), 0});
    field.wait_until_before_a_look(150ms);
    EXPECT_EQ(field.time_to_spot(), ms.is_null() ? std::nullopt : std::optional(ms.get<int>())) << degrees;
  }
  EXPECT_EQ(Minefield(map, probe_start).looks_to_spot(), probe.observed().at("looks_needed").get<int>());
}

TEST(MineProbes, PlacedMine) {
  NEEDS_REFERENCE_DATA();
  const Probe probe("placed-mine");
  Workshop shop(probe.map());
  const Entity mine = shop.all("misc_landmine").at(0);
  ASSERT_EQ(shop.level.now(), 1s);
  EXPECT_EQ(shop.level.shared(mine).contents, probe.observed().at("contents").get<Contents>());
  const Vec3 on_it = shop.level.shared(mine).origin + Vec3{0, 0, 25};
  shop.join(0, allies, on_it);
  shop.play(300ms);
  shop.go(0, on_it + Vec3{0, 0, 1000});
  shop.play(1s);
  EXPECT_THAT(shop.times("explode", mine, 0ms), ElementsAre(probe.observed().at("exploded_at").get<int>()));
}

TEST(MinesOf260, StopShotsAndCanBeDefusedOnlyOnceSpotted) {
  const Map map = earth(Edition::v2_60);
  Minefield unspotted(map, on_soft_ground);
  EXPECT_FALSE(unspotted.stops_shots());
  EXPECT_EQ(unspotted.time_to_defuse(), std::nullopt);

  Minefield field(map, on_soft_ground);
  ASSERT_TRUE(field.time_to_spot());
  EXPECT_EQ(field.level.shared(field.mine).contents, contents::corpse);
  EXPECT_TRUE(field.stops_shots());
  EXPECT_EQ(field.time_to_defuse(), 4250);
  EXPECT_EQ(field.score_of(spotter), 3);
  EXPECT_EQ(field.score_of(defuser), 4);
}

TEST(MinesOf260, AreSpottedInASquareOfFiveDegrees) {
  const Map map = earth(Edition::v2_60);
  for (const auto& [aside, seen] : {std::pair(Vec3{0, 4.5F, 0}, true),
                                    {Vec3{0, -4.5F, 0}, true},
                                    {Vec3{-4.5F, 4.5F, 0}, true},
                                    {Vec3{0, 6, 0}, false},
                                    {Vec3{0, -8, 0}, false},
                                    {Vec3{6, 0, 0}, false},
                                    {Vec3{0, 180, 0}, false}}) {
    Minefield field(map, on_soft_ground);
    field.aim(spotter, aside);
    EXPECT_EQ(field.time_to_spot().has_value(), seen) << testing::PrintToString(aside);
  }
}

TEST(MinesOf260, NeedFiveSightingsThatNeverLapseAndAddUp) {
  const Map map = earth(Edition::v2_60);
  EXPECT_EQ(Minefield(map, on_soft_ground).looks_to_spot(), 3);

  Minefield field(map, on_soft_ground);
  field.add_spotter(defuser, 100);
  field.wait_until_before_a_look(500ms);
  field.keys[defuser].buttons = button::zoom;
  EXPECT_EQ(field.time_to_spot(), 1500);
}

TEST(Mines, AreSpottedAsFastAt20And125Hz) {
  for (const Time frame_length : {50ms, 8ms}) {
    Minefield field(earth(Edition::legacy), on_soft_ground, {.frame_length = frame_length});
    EXPECT_THAT(field.time_to_spot(), testing::Optional(testing::AllOf(testing::Gt(2000), testing::Le(2550))));
  }
}

TEST(Mines, EarnNothingWhenTheirOwnTeamDefusesThem) {
  Minefield field(earth(Edition::legacy), on_soft_ground);
  field.go(layer, field.place() + Vec3{20, 0, 25});
  field.aim(layer, {});
  field.strokes(layer, 84);
  EXPECT_FALSE(field.level.alive(field.mine));
  EXPECT_EQ(field.score_of(layer), 0);
}

TEST(Mines, OutlastTheirOwnerWithoutTheTimeout) {
  Minefield field(earth(Edition::v2_60), on_soft_ground);
  field.level.apply(input::Set{"g_landminetimeout", "0"});
  field.level.apply(input::Leave{layer});
  EXPECT_TRUE(field.level.alive(field.mine));
}

TEST(Mines, OfASaveWithoutTheirListCanStillBeSpotted) {
  Minefield field(earth(Edition::v2_60), on_soft_ground);
  field.level.get<Mine>(field.mine).waiting = false;
  field.level.get<Minefields>(world_entity).waiting.clear();
  field.level.restore(field.level.save());
  EXPECT_TRUE(field.time_to_spot());
}

TEST(PlacedMines, AreLiveAt600MsAndCanBeDefusedUnspotted) {
  for (const Edition edition : {Edition::v2_60, Edition::legacy}) {
    const Map map = earth(edition, placed("misc_landmine", "origin=0 2000 30|spawnflags=1|targetname=mine"));
    bool is_triggered = false;
    const auto note = [&](const auto& event) { is_triggered = is_triggered || event.kind == "triggered"; };
    Level early = make_level(map, make_rules(map), {.event_log = note});
    early.apply(input::Join{.team = allies});
    early.apply(input::Place{.origin = on_soft_ground});
    while (!is_triggered) {
      ASSERT_LT(early.now(), 3s);
      early.frame();
    }
    EXPECT_EQ(early.now(), 600ms);

    Workshop shop(map);
    const Entity mine = shop.named("mine");
    EXPECT_EQ(shop.level.shared(mine).contents, contents::corpse);
    shop.hire(0, allies, on_soft_ground + Vec3{62, 0, 0});
    shop.keys[0].up = -127;
    shop.play(500ms);
    shop.look_at(0, shop.level.shared(mine).origin);
    shop.strokes(0, 84);
    EXPECT_FALSE(shop.level.alive(mine));
    EXPECT_THAT(shop.events("triggered"), IsEmpty());
  }
}

}  // namespace
}  // namespace gentity::et
