// The map classes against what was recorded on ET: Legacy: its experiments, its items and the start of ten maps.
#include <set>
#include <utility>

#include "games/et/classes/activation.hpp"
#include "games/et/classes/carried.hpp"
#include "games/et/classes/item_table.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/script/runner.hpp"
#include "games/et/weapons/inventory.hpp"
#include "probe.hpp"
#include "workshop.hpp"

namespace gentity::et {
namespace {

using nlohmann::json;

/// A probe's level after a second. Each test fills `seen` by the probe's steps, and it must equal what was observed.
class Trial : public Workshop {
 public:
  explicit Trial(std::string_view name) : Trial(Probe(name)) {}

  Entity enter(int client, Team team = allies) {
    const Entity player = join(client, team, probe_start + Vec3{0, 60.0F * static_cast<float>(client), 0});
    keys[client].weapon = level.player_state(player)->weapon;
    play(500ms);
    return player;
  }

  /// On the line that runs east from the start.
  void stand_at(int client, float x, Time span = 50ms) {
    go(client, {x, probe_start.y, probe_start.z});
    play(span);
  }

  Entity scripted(std::string_view name) { return script_named(level, name).at(0); }
  int accum(std::string_view name, int index = 0) {
    return level.get<ScriptInstance>(scripted(name)).accumulators.at(index);
  }
  void trigger_go() { raise_event(level, scripted("ctl"), ScriptEvent::trigger, "go"); }
  void set_health(int health) { level.apply(input::Condition{.health = health}); }
  void hurt(Entity target, int amount) {
    level.damage(target, {.amount = amount, .attacker = level.player(0), .inflictor = level.player(0)});
  }
  void use(Entity target) { level.use(target, level.player(0), level.player(0)); }
  int linked(Entity entity) { return level.shared(entity).link.linked ? 1 : 0; }

  json observed;
  json seen;

 private:
  explicit Trial(const Probe& probe) : Workshop(probe.map()), observed(probe.observed()) {}
};

json numbers(Vec3 first, Vec3 second) { return {first.x, first.y, first.z, second.x, second.y, second.z}; }
json numbers(const Bounds& box) { return numbers(box.mins, box.maxs); }

class Probes : public testing::Test {
 protected:
  void SetUp() override { NEEDS_REFERENCE_DATA(); }
};

TEST_F(Probes, HurtState) {
  Trial trial("hurt-state");
  const Entity player = trial.enter(0);
  trial.trigger_go();
  trial.stand_at(0, 1308, 1s);
  trial.seen["health_after_setstate"] = trial.level.health(player);
  trial.use(trial.named("x"));
  // The game's half second has a command at either end.
  trial.play(550ms);
  trial.seen["health_after_use"] = trial.level.health(player);
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, HurtSound) {
  Trial trial("hurt-sound");
  trial.enter(0);
  trial.stand_at(0, 1308);
  std::set<int> sounds;
  for (const Entity entity : trial.level.entities()) {
    const NetState* net = trial.level.find_net(entity);
    if (net != nullptr && trial.level.classname(entity) == "tempEntity") sounds.insert(net->event.parameter);
  }
  const std::string sound = trial.observed["configstrings"].front();
  EXPECT_THAT(sounds, testing::ElementsAre(trial.level.sound_index(sound)));
}

TEST_F(Probes, ToggleDoors) {
  for (const char* name : {"toggle-door", "toggle-rotating-door"}) {
    Trial trial(name);
    const Entity door = trial.scripted("door");
    const Entity player = trial.enter(0);
    const auto pose_after_a_while = [&] {
      trial.play(3s);
      return numbers(trial.level.shared(door).origin, trial.level.shared(door).angles);
    };
    trial.seen["shut"] = pose_after_a_while();
    for (const char* step : {"after_activate", "after_second_activate"}) {
      EXPECT_TRUE(activate(trial.level, door, player));
      trial.seen[step] = pose_after_a_while();
    }
    trial.level.use(door, {}, {});
    trial.seen["after_use_without_activator"] = pose_after_a_while();
    // That only shows that the recorded player could reach the door.
    trial.observed.erase("distance_to_door_at_second");
    EXPECT_EQ(trial.seen, trial.observed) << name;
  }
}

TEST_F(Probes, ConstructStaged) {
  Trial trial("construct-staged");
  trial.trigger_go();
  const Entity site = trial.scripted("allied_cp_open");
  trial.seen = {{"stage", trial.level.get<Constructible>(site).stages_built},
                {"built_stage1", trial.accum("allied_cp_open", 0)},
                {"built_final", trial.accum("allied_cp_open", 1)},
                {"linked", trial.linked(site)}};
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, TargetGive) {
  Trial trial("target-give");
  const Entity player = trial.enter(0);
  trial.set_health(10);
  trial.use(trial.named("h"));
  trial.seen["item_linked_before"] = trial.linked(trial.named("h"));
  trial.use(trial.named("x"));
  trial.seen["item_linked_after"] = trial.linked(trial.named("h"));
  trial.seen["health"] = trial.level.health(player);
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, ItemCount) {
  Trial trial("item-count");
  const Entity player = trial.enter(0);
  Magazine& magazine = trial.level.get<Inventory>(player).magazine(Weapon::thompson);
  float x = 1208;
  for (const char* item : {"ammo_pack", "ammo_pack_count_1", "thompson", "thompson_count_7"}) {
    magazine.spare = 5;
    trial.stand_at(0, std::exchange(x, x + 100));
    trial.seen[item] = magazine.spare - 5;
  }
  trial.set_health(10);
  trial.stand_at(0, x);
  trial.seen["health_count_70"] = trial.level.health(player) - 10;
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, ItemWait) {
  Trial trial("item-wait");
  const Entity player = trial.enter(0);
  trial.set_health(10);
  trial.stand_at(0, 1208);
  trial.seen["health_after_first"] = trial.level.health(player);
  trial.play(10s);
  trial.seen["after_second"] = trial.level.health(player);
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, DecorationUse) {
  Trial trial("decoration-use");
  trial.enter(0);
  const Entity decoration = trial.named("x");
  for (int use = 0; use < 2; ++use) {
    trial.use(decoration);
    trial.seen["linked_after_uses"].push_back(trial.linked(decoration));
  }
  trial.seen["fired_by_uses"] = trial.accum("counter");
  trial.hurt(decoration, 100);
  trial.play(1s);
  trial.seen["fired_by_damage"] = trial.accum("counter");
  trial.seen["gone"] = !trial.level.alive(decoration);
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, DecorationBox) {
  Trial trial("decoration-box");
  const auto box = [&](std::string_view name) { return numbers(trial.level.shared(trial.named(name)).box); };
  trial.seen = {{"decoration", box("x")}, {"default", box("y")}, {"statue", box("z")}};
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, Footlocker) {
  Trial trial("footlocker");
  trial.enter(0);
  trial.use(trial.named("x"));
  trial.seen["items_after_use"] = trial.all("item_health").size();
  trial.hurt(trial.named("x"), 1000);
  trial.seen["items_after_damage"] = trial.all("item_health").size();
  trial.seen["fired"] = trial.accum("counter");
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, FuncStatic) {
  Trial trial("func-static");
  trial.enter(0);
  for (const std::string flags : {"2", "4", "6"}) {
    const int before = trial.accum("counter");
    const Entity fixture = trial.named("s" + flags);
    trial.hurt(fixture, 10);
    trial.seen["flags_" + flags] = {{"fired", trial.accum("counter") - before},
                                    {"health", trial.level.health(fixture)}};
  }
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, ButtonTeam) {
  Trial trial("button-team");
  trial.enter(0);
  trial.look_at(0, center(trial.level.shared(trial.all("func_button").back()).link.bounds));
  trial.hold(0, button::activate, 100ms);
  trial.play(5s);
  trial.seen["fired"] = trial.accum("counter");
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, ObjectiveStock) {
  Trial trial("objective-stock");
  const Entity thief = trial.enter(0);
  const Entity second = trial.enter(2);
  trial.stand_at(0, 1308);
  const Time theft = trial.events("steal").at(0).time;
  trial.stand_at(0, 1508);
  trial.seen["thief_speed"] = trial.level.player_state(thief)->speed;
  trial.seen["fired_at_first_theft"] = trial.accum("counter");
  while (trial.level.shared(trial.scripted("obj")).contents == 0 && trial.level.now() < theft + 5s) trial.play(50ms);
  trial.seen["gone_ms"] = (trial.level.now() - theft).count();
  trial.command(0, "kill");
  trial.play(500ms);
  trial.stand_at(2, 1508, 200ms);
  trial.seen["second_has_it"] = carries_objective(trial.level, second);
  trial.seen["second_speed"] = trial.level.player_state(second)->speed;
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, DoorClosespeed) {
  Trial trial("door-closespeed");
  const Entity door = trial.named("x");
  const auto speed = [&] { return std::round(length(trial.level.net(door).pos.delta)); };
  trial.level.use(door, {}, {});
  trial.seen["leaving"] = speed();
  trial.play(2500ms);
  trial.seen["returning"] = speed();
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, ActivateTeam) {
  Trial trial("activate-team");
  for (const auto& [client, step] : {std::pair(0, "after_allied"), std::pair(1, "after_axis")}) {
    trial.enter(client, client == 0 ? allies : axis);
    trial.stand_at(client, 1408);
    trial.go(client, probe_start);
    trial.seen[step] = {trial.accum("t", 0), trial.accum("t", 1)};
  }
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, TriggerPlayers) {
  for (const char* name : {"trigger-players", "trigger-players-origin"}) {
    Trial trial(name);
    const SharedState& trigger = trial.level.shared(trial.all("trigger_multiple").back());
    if (trial.observed.contains("box")) trial.seen["box"] = numbers(trigger.link.bounds);
    for (const auto& [client, step] : {std::pair(0, "fired_with_one"), std::pair(1, "fired_with_two")}) {
      trial.enter(client);
      trial.go(client, center(trigger.link.bounds) + Vec3{client == 0 ? -20.0F : 20.0F, 0, 0});
      trial.play(200ms);
      trial.seen[step] = trial.accum("counter");
    }
    EXPECT_EQ(trial.seen, trial.observed) << name;
  }
}

TEST_F(Probes, TriggerFlags) {
  Trial trial("trigger-flags");
  trial.enter(0);
  for (const char* step : {"plain", "carrier"}) {
    for (const float x : {1308.0F, 1628.0F, 908.0F}) trial.stand_at(0, x);
    trial.seen[step] = {trial.accum("a"), trial.accum("b")};
  }
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST_F(Probes, ObjectiveEvents) {
  for (const std::string way : {"dynamite", "use"}) {
    Trial trial("objective-events");
    if (way == "use") {
      trial.level.use(trial.scripted("main_gate"), {}, {});
    } else {
      const Bounds site = trial.level.shared(trial.scripted("toi")).link.bounds;
      const Bounds gate = trial.level.shared(trial.scripted("main_gate")).link.bounds;
      const int thin = gate.maxs.x - gate.mins.x < gate.maxs.y - gate.mins.y ? 0 : 1;
      Vec3 beside_gate = center(site);
      beside_gate[thin] = gate.mins[thin] - 40;
      trial.hire(0, allies, beside_gate);
      trial.lay(0, Weapon::dynamite, "dynamite");
      trial.strokes(0, 35);
      trial.play(31s);
    }
    trial.seen = {{"destroyed", trial.accum("ctl", 0)}, {"death", trial.accum("ctl", 1)}};
    EXPECT_EQ(trial.seen, trial.observed[way]) << way;
  }
}

TEST_F(Probes, NewItems) {
  Trial trial("new-items");
  for (const auto& [classname, value] : trial.observed.items()) {
    const std::vector<Entity> items = trial.all(classname);
    trial.seen[classname] = items.size() == 1 && trial.level.net(items[0]).type == EntityType::item;
  }
  EXPECT_EQ(trial.seen, trial.observed);
}

TEST(LegacyItems, AreThoseOfItsTable) {
  NEEDS_REFERENCE_DATA();
  std::istringstream table(read_file(test::reference_file("data/legacy/tables/items.tsv")));
  std::set<std::string> recorded;
  std::string rest;
  std::getline(table, rest);
  for (std::string number, classname; table >> number >> classname && std::getline(table, rest);) {
    recorded.insert(classname);
  }
  std::set<std::string> ours{"team_CTF_redflag", "team_CTF_blueflag"};
  for (const ItemType& type : item_types()) {
    if (type.exists_in(Edition::legacy)) ours.emplace(type.classname);
  }
  EXPECT_EQ(ours, recorded);
}

class LegacyStart : public Probes, public testing::WithParamInterface<std::string> {};

TEST_P(LegacyStart, HasTheRecordedEntitiesUnderTheirNumbers) {
  const json recorded = json::parse(read_file(test::reference_file("data/legacy/start/" + GetParam() + ".json.gz")));
  // ET: Legacy brings scripts of its own for some maps.
  const std::filesystem::path script = test::reference_file("data/et/scripts/legacy/" + GetParam() + ".script");
  Scene scene(Map::load(GetParam(), {.data_folders = {test::reference_file("data/et/pk3")},
                                     .script = exists(script) ? script : std::filesystem::path()}));
  scene.level.run(4s);

  std::map<std::string, int> surplus;
  std::set<std::string> classnames;
  for (const json& entity : recorded["entities"]) {
    classnames.insert(entity["classname"].get<std::string>());
    --surplus[fmt::format("{} {}", entity.value("classname", ""), lowercase(entity.value("targetname", "")))];
  }
  for (const Entity entity : scene.level.entities()) {
    const std::string classname(scene.level.classname(entity));
    if (!classnames.contains(classname) || !scene.level.shared(entity).link.linked) continue;
    ++surplus[fmt::format("{} {}", classname, lowercase(scene.level.targetname(entity)))];
  }
  std::erase_if(surplus, [](const auto& entry) { return entry.second == 0; });
  EXPECT_THAT(surplus, testing::IsEmpty());

  // Indicators and guns are made during the first frames, and there ET: Legacy chooses other slots.
  for (const auto& [number, entity] : recorded["entities"].items()) {
    const std::string classname = entity["classname"];
    if (classname.ends_with("_indicator") || classname.starts_with("misc_mg42")) continue;
    EXPECT_THAT(scene.all(classname), testing::Contains(testing::Field(&Entity::slot, std::stoul(number))))
        << classname;
  }
}

INSTANTIATE_TEST_SUITE_P(Maps, LegacyStart,
                         testing::Values("braundorf_b4", "erdenberg_t2", "ga_el_kef", "karsiah_te2", "sp_delivery_te",
                                         "supply", "sw_battery_b4", "tc_base", "te_valhalla", "townsquare_final"),
                         [](const auto& map) { return map.param; });

}  // namespace
}  // namespace gentity::et
