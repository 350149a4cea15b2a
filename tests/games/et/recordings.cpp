// Against recordings of W:ET 2.60.

#include <set>

#include "engine/level/level_access.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/player.hpp"
#include "games/et/queries.hpp"
#include "games/et/script/events.hpp"
#include "games/et/weapons/fire_support.hpp"
#include "gentity/missile.hpp"
#include "reference.hpp"
#include "scene.hpp"

namespace gentity::et {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr float tolerance = 0.1F;

Vec3 vector_of(const json& list, int first = 0) { return {list[first], list[first + 1], list[first + 2]}; }
Time time_of(const json& value) { return Time(value.get<int>()); }
bool has(const json& recording, const char* key) { return recording.contains(key) && !recording[key].is_null(); }

testing::AssertionResult near(Vec3 actual, Vec3 expected) {
  if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << to_string(actual) << " is not " << to_string(expected);
}

std::vector<int> time_if_any(const json& recording, const char* key) {
  return has(recording, key) ? std::vector{recording[key]["t"].get<int>()} : std::vector<int>();
}

void join_god(Scene& scene, int client, Team team, Vec3 origin) {
  scene.join(client, team, origin);
  scene.level.apply(input::Condition{.client = client, .god = true});
}

/// Follows one thrown object, frame by frame.
class Flight {
 public:
  Flight(Scene& scene, const json& recording, const char* missile)
      : start(scene.level.now()),
        object(scene.fire(0, missile, vector_of(recording["start"]), vector_of(recording["velocity"]),
                          has(recording, "fuse") ? std::optional(time_of(recording["fuse"])) : std::nullopt)),
        scene_(scene),
        recording_(recording) {}

  /// Returns the new time, from the throw.
  int check_next_frame() {
    scene_.level.frame();
    const auto now = static_cast<int>((scene_.level.now() - start).count());
    const json& frames = recording_["frames"];
    if (next_frame_ < frames.size() && frames[next_frame_][0] == now) {
      const Vec3 expected = vector_of(frames[next_frame_++], 1);
      EXPECT_TRUE(scene_.level.alive(object) && near(scene_.level.shared(object).origin, expected)) << "at " << now;
    }
    for (const json& bounce : recording_["bounces"]) {
      if (bounce["t"] != now) continue;
      EXPECT_EQ(scene_.level.find_net(object)->pos.base, vector_of(bounce["base"])) << "at " << now;
      EXPECT_EQ(scene_.level.find_net(object)->pos.delta, vector_of(bounce["velocity"])) << "at " << now;
    }
    if (has(recording_, "explosion") && recording_["explosion"]["t"] == now) check_explosion(recording_["explosion"]);
    return now;
  }

  void check_times() const {
    EXPECT_EQ(next_frame_, recording_["frames"].size());
    std::vector<int> bounces;
    for (const json& bounce : recording_["bounces"]) bounces.push_back(bounce["t"]);
    // The recorder knew a bounce by the new trajectory, which an explosion in the same frame wipes out.
    std::vector<int> seen = scene_.times("bounce", object, start);
    for (const int explosion : time_if_any(recording_, "explosion")) std::erase(seen, explosion);
    EXPECT_EQ(seen, bounces);
    EXPECT_EQ(scene_.times("rest", object, start), time_if_any(recording_, "rest"));
    EXPECT_EQ(scene_.times("explode", object, start), time_if_any(recording_, "explosion"));
    EXPECT_THAT(scene_.times("free", object, start), ElementsAre(recording_["freed"].get<int>()));
  }

  const Time start;
  const Entity object;

 private:
  void check_explosion(const json& explosion) const {
    const std::vector<Logged> blasts = scene_.events("explode", object);
    ASSERT_EQ(blasts.size(), 1);
    EXPECT_TRUE(near(blasts[0].origin, vector_of(explosion["origin"])));
    EXPECT_EQ(scene_.level.find_net(object)->pos.base, vector_of(explosion["event_origin"]));
    EXPECT_EQ(scene_.level.get<Missile>(object).splash_damage, explosion["damage"].get<int>());
    EXPECT_EQ(scene_.level.get<Missile>(object).splash_radius, explosion["radius"].get<int>());
  }

  Scene& scene_;
  const json& recording_;
  std::size_t next_frame_ = 0;
};

TEST(RecordedGrenades, FlyBounceRestAndExplodeAsInTheGame) {
  NEEDS_REFERENCE_DATA();
  const std::map<std::string, Map> maps{{"Karsiah_te2", load_map("Karsiah_te2")}, {"tc_base", load_map("tc_base")}};
  const std::vector<json> recordings = read_recordings("grenades.jsonl");
  ASSERT_EQ(recordings.size(), 109);

  for (const json& recording : recordings) {
    SCOPED_TRACE(recording["map"].dump() + " " + recording["id"].dump());
    Scene scene(maps.at(recording["map"]));
    join_god(scene, 0, recording["thrower"]["team"] == 1 ? axis : allies, vector_of(recording["thrower"]["origin"]));
    Flight flight(scene, recording, "hand_grenade");
    EXPECT_EQ(scene.level.find_net(flight.object)->weapon, recording["weapon"].get<int>());
    while (scene.level.alive(flight.object) && flight.check_next_frame() < 5000) continue;
    flight.check_times();
  }
}

/// Each recorded call drew from the start of some small seed's sequence.
Random generator_of(const std::vector<int>& draws) {
  for (std::uint32_t seed = 1; seed < 1000; ++seed) {
    Random random(seed);
    if (std::ranges::all_of(draws, [&](int draw) { return (random.next() & 0x7fff) == draw; })) return Random(seed);
  }
  throw std::runtime_error("no seed gives the recorded draws");
}

void check_budget(Scene& scene, const json& expected) {
  const SupportBudget& budget = scene.level.add<FireSupport>(world_entity).allied_budget;
  EXPECT_EQ(std::max(budget.paid_off_at - scene.level.now(), 0ms).count(), expected["debt"].get<int>());
  EXPECT_EQ(budget.strikes_under_way, expected["under_way"].get<int>());
}

void check_bomb(const Scene& scene, const json& bomb, Time start, const std::map<std::uint32_t, Time>& due_by_slot) {
  const std::vector<Logged> blasts = scene.events("explode");
  const auto blast = std::ranges::find_if(blasts, [&](const Logged& event) {
    return event.time > start && event.classname == "air strike" && near(event.origin, vector_of(bomb["origin"]));
  });
  ASSERT_NE(blast, blasts.end()) << bomb;
  EXPECT_EQ((blast->time - start).count(), bomb["explodes"].get<int>()) << bomb;
  if (!has(bomb, "due")) return;
  EXPECT_EQ((due_by_slot.at(blast->entity.slot) - start).count(), bomb["due"].get<int>());
  EXPECT_THAT(scene.times("think", blast->entity, start),
              ElementsAre(bomb["appears"].get<int>(), bomb["explodes"].get<int>()));
}

void check_outcome(const Scene& scene, const json& recording, const Flight& flight) {
  std::vector<int> thinks;
  for (const char* step : {"check", "second_plane", "call"}) {
    if (has(recording, step)) thinks.push_back(recording[step]);
  }
  thinks.push_back(recording["explosion"]["t"]);
  EXPECT_EQ(scene.times("think", flight.object, flight.start), thinks);
  if (has(recording, "told")) {
    // The words are our own; who speaks tells an abort from a refusal.
    const auto speaker = [](const std::string& text) { return text.substr(0, text.find(':')); };
    EXPECT_EQ(speaker(scene.events("announce", flight.object).at(0).text),
              speaker(recording["told"].get<std::string>()));
  }
  const auto count_bombs = [&](std::string_view kind) {
    return std::ranges::count_if(scene.events(kind), [&](const Logged& event) {
      return event.time > flight.start && event.classname == "air strike";
    });
  };
  EXPECT_EQ(count_bombs("explode"), recording["bombs"].size());
  EXPECT_EQ(count_bombs("spawn") - count_bombs("explode"), recording.value("culled", 0));
}

void replay_strike(Scene& scene, const json& recording) {
  Level& level = scene.level;
  level.run(time_of(recording["level_time"]) - level.now());
  ASSERT_EQ(level.now(), time_of(recording["level_time"]));
  const Time paid_off_at = level.add<FireSupport>(world_entity).allied_budget.paid_off_at;
  EXPECT_EQ(std::max(paid_off_at - level.now(), 0ms).count(), recording["debt_at_throw"].get<int>());
  scene.command(0, recording["passes"] == 2 ? "skill signals 3" : "skill signals 0");

  Flight flight(scene, recording, "smoke_canister");
  const int call = recording.value("call", 0);
  int end = recording["freed"];
  for (const json& bomb : recording["bombs"]) end = std::max(end, bomb["explodes"].get<int>());

  std::map<std::uint32_t, Time> due_by_slot;
  for (int now = 0; now < end;) {
    if (now + 50 == call) {
      level.apply(input::Place{.origin = vector_of(recording["thrower_at_call"])});
      level.random() = generator_of(recording["draws"]);
    }
    if (has(recording, "intruder") && recording["intruder"]["t"] == now) {
      join_god(scene, 1, axis, vector_of(recording["intruder"]["origin"]));
    }
    now = flight.check_next_frame();
    for (const std::string step : {"check", "second_plane", "call"}) {
      if (recording.value(step, 0) == now) check_budget(scene, recording[step + "_after"]);
    }
    if (now != call) continue;
    for (const Entity bomb : scene.all("air strike")) due_by_slot[bomb.slot] = level.next_think(bomb);
  }
  flight.check_times();
  check_outcome(scene, recording, flight);
  for (const json& bomb : recording["bombs"]) check_bomb(scene, bomb, flight.start, due_by_slot);
}

TEST(RecordedAirStrikes, MatchInEveryTimeAndBomb) {
  NEEDS_REFERENCE_DATA();
  const Map map = load_map("Karsiah_te2");
  const std::vector<json> recordings = read_recordings("airstrikes.jsonl");
  ASSERT_EQ(recordings.size(), 15);

  std::optional<Scene> scene;
  for (const json& recording : recordings) {
    const std::string name = recording["case"];
    SCOPED_TRACE(name);
    // A throw with a debt continues the level of the one before.
    if (recording["debt_at_throw"] == 0) {
      scene.emplace(map);
      join_god(*scene, 0, allies, vector_of(recording["thrower"]["origin"]));
      const int team_size = name.starts_with("team of") ? name.back() - '0' : 1;
      for (int client = 1; client < team_size; ++client) scene->level.apply(input::Join{.client = client});
    }
    replay_strike(*scene, recording);
  }
}

/// Holds fire as the recorded player did. Returns what the last command, stamped 50 on the recording's clock, threw.
Entity throw_by_hand(Scene& scene, const json& recording) {
  const json& thrower = recording["thrower"];
  Command command{.weapon = recording["weapon"]};
  for (int angle = 0; angle < 2; ++angle) {
    command.angles.at(angle) =
        static_cast<std::uint16_t>(std::lround(thrower["view"][angle].get<double>() * 65536 / 360));
  }
  const int press = recording["press_cmd"];
  for (int stamp = press - 1000; stamp <= 50; stamp += 50) {
    scene.level.frame();
    EXPECT_THAT(scene.all("grenade"), IsEmpty()) << "before " << stamp;
    // This speed cancels one command's fall, since some throws were made in mid-air.
    scene.level.apply(input::Place{.origin = vector_of(thrower["origin"]), .velocity = {0, 0, 20}});
    command.time = scene.level.next_frame_time();
    command.buttons = stamp >= press && stamp < press + recording["hold_ms"].get<int>() ? button::attack : 0;
    scene.level.apply(input::Move{0, command});
  }
  return scene.all("grenade").at(0);
}

TEST(RecordedThrows, LeaveThePlayersHandAsInTheGame) {
  NEEDS_REFERENCE_DATA();
  const std::map<std::string, Map> maps{{"Karsiah_te2", load_map("Karsiah_te2")}, {"tc_base", load_map("tc_base")}};
  std::vector<json> recordings = read_recordings("grenades.jsonl");
  std::ranges::copy(read_recordings("airstrikes.jsonl"), std::back_inserter(recordings));
  ASSERT_EQ(recordings.size(), 124);

  for (const json& recording : recordings) {
    SCOPED_TRACE(recording["map"].dump() + " " + recording["thrower"].dump());
    Scene scene(maps.at(recording["map"]));
    scene.join(0, recording["thrower"]["team"] == 1 ? axis : allies, {}, "fieldops");
    const Entity thrown = throw_by_hand(scene, recording);
    const Trajectory& flight = scene.level.find_net(thrown)->pos;
    EXPECT_EQ(flight.time, scene.level.now() - 50ms);
    if (has(recording, "fuse")) {
      EXPECT_EQ(scene.level.next_think(thrown) - scene.level.now(), time_of(recording["fuse"]));
    }
    EXPECT_EQ(flight.base, vector_of(recording["start"]));
    EXPECT_EQ(flight.delta, vector_of(recording["velocity"]));
  }
}

TEST(RecordedThrowers, StandWhereACapsuleComesToRestAndABoxWouldNot) {
  NEEDS_REFERENCE_DATA();
  const std::map<std::string, Map> maps{{"Karsiah_te2", load_map("Karsiah_te2")}, {"tc_base", load_map("tc_base")}};
  int capsules_resting = 0;
  int boxes_stuck = 0;
  for (const json& recording : read_recordings("grenades.jsonl")) {
    const Map& map = maps.at(recording["map"]);
    const Vec3 origin = vector_of(recording["thrower"]["origin"]);
    Sweep down{.start = origin, .end = origin - Vec3{0, 0, 0.25F}, .box = standing_box, .mask = mask::dead_solid};
    boxes_stuck += map.trace(down).start_solid ? 1 : 0;
    down.capsule = true;
    EXPECT_FALSE(map.trace(down).start_solid) << recording["thrower"];
    capsules_resting += map.trace(down).fraction < 1 ? 1 : 0;
  }
  EXPECT_EQ(capsules_resting, 100) << "nine of the 109 threw from mid-air";
  EXPECT_GT(boxes_stuck, 0);
}

Vec3 vector_of(const Row& row, const std::string& name) {
  return {std::stof(row.at(name + "_x")), std::stof(row.at(name + "_y")), std::stof(row.at(name + "_z"))};
}

/// The original has current angles and resting ones, and leaves the first at zero for most point entities. Here an
/// entity with only the map's angles has them as its current ones, unless its class tells the two apart.
bool faces_as_recorded(const SharedState& shared, const Row& row) {
  const auto matches = [&](const std::string& name) {
    const Vec3 error = shared.angles - Vec3{std::stof(row.at(name + "_p")), std::stof(row.at(name + "_y")),
                                            std::stof(row.at(name + "_r"))};
    return length({std::remainder(error.x, 360.0F), std::remainder(error.y, 360.0F), std::remainder(error.z, 360.0F)}) <
           0.1F;
  };
  return matches("angles") || (shared.brush_model == 0 && matches("rest_angles"));
}

/// The columns of the recording in which the entity differs.
std::string differences(const Level& level, Entity entity, const Row& row) {
  const SharedState& shared = level.shared(entity);
  std::string wrong;
  const auto check = [&](const std::string& column, bool same) { wrong += same ? "" : " " + column; };
  const auto text = [&](const std::string& column, std::string_view ours) {
    check(column, equal_ignoring_case(row.at(column), ours.empty() ? "-" : ours));
  };
  const auto number = [&](const std::string& column, std::int64_t ours) { text(column, std::to_string(ours)); };

  number("index", record_of(level, entity).map_index);
  text("classname", level.classname(entity));
  text("scriptname", script_name(level, entity));
  text("targetname", level.targetname(entity));
  text("state", to_string(state_of(level, entity)));
  number("linked", shared.link.linked ? 1 : 0);
  check("origin", near(shared.origin, vector_of(row, "origin")));
  // A rotor goes by the server's clock, which in the recording had run through the warm-up.
  if (row.at("classname") != "func_rotating") check("angles", faces_as_recorded(shared, row));
  number("contents", static_cast<std::int32_t>(shared.contents));
  number("damageable", level.has(entity, Trait::damageable) ? 1 : 0);
  number("spawnflags", level.spawnflags(entity));
  // The original keeps a counter or a key of these classes where others have their health.
  const std::set<std::string> healthless{"team_WOLF_checkpoint", "dlight", "target_effect"};
  if (!healthless.contains(row.at("classname"))) number("health", level.health(entity));
  if (shared.link.linked && row.at("linked") == "1") {
    check("absmin", near(shared.link.bounds.mins, vector_of(row, "absmin")));
    check("absmax", near(shared.link.bounds.maxs, vector_of(row, "absmax")));
  }
  return wrong;
}

/// The game makes a passing entity for each speaker of an `.sps` file that a script switches. Those files are not read
/// here, so on the one map that does so early, the indicators that come next have lower numbers.
bool may_have_another_number(const std::string& map, const Row& row) {
  return map == "supply" && row.at("classname").ends_with("_indicator");
}

void expect_table_as_recorded(const Level& level, const std::string& map) {
  const std::vector<Row> rows = read_table("load/" + map + ".entities.tsv");
  const std::vector<Entity> entities = level.entities();
  ASSERT_EQ(entities.size(), rows.size());
  std::string faults;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    std::string wrong = differences(level, entities[i], row);
    if (entities[i].slot != std::stoul(row.at("number")) && !may_have_another_number(map, row)) wrong += " number";
    if (!wrong.empty()) faults += row.at("number") + " " + row.at("classname") + ":" + wrong + "\n";
  }
  EXPECT_TRUE(faults.empty()) << faults;
}

void expect_areas_as_recorded(const Level& level, const json& summary) {
  const auto& places = level.get<SpawnLists>(world_entity);
  std::vector<std::string> names;
  names.reserve(places.areas.size());
  for (const Entity area : places.areas) names.push_back(level.get<SpawnArea>(area).description);
  auto recorded = summary["spawn_areas"].get<std::vector<std::string>>();
  // The game puts a warning in place of a missing name.
  std::ranges::replace_if(recorded, [](const std::string& name) { return name.starts_with("WARNING:"); }, "");
  EXPECT_EQ(names, recorded);
  for (const auto& [team, area] : {std::pair("axis", places.axis_area), std::pair("allies", places.allied_area)}) {
    EXPECT_EQ(area != 0 ? lowercase(names.at(area - 1)) : "", lowercase(summary["autospawn"].value(team, "")));
  }
}

TEST(RecordedMaps, HaveTheGamesEntityTableAndSpawnAreasAfterFiveSeconds) {
  NEEDS_REFERENCE_DATA();
  int maps = 0;
  for (const json& summary : read_recordings("load/summary.jsonl")) {
    const std::string name = lowercase(summary["map"].get<std::string>());
    SCOPED_TRACE(name);
    Level level = open_level(load_map(name));
    level.run(5s);
    EXPECT_THAT(level.unknown_classes(), IsEmpty());
    expect_table_as_recorded(level, name);
    expect_areas_as_recorded(level, summary);
    ++maps;
  }
  EXPECT_EQ(maps, 10);
}

}  // namespace
}  // namespace gentity::et
