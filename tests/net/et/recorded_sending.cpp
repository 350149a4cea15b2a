// Plays the recordings of ET: Legacy's server in data/legacy/start and deeds, and compares what each client is sent.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <set>

#include "games/et/configstrings.hpp"
#include "games/et/match/waves.hpp"
#include "games/et/players/life.hpp"
#include "gentity/gentity.hpp"
#include "net/et/known_differences.hpp"
#include "net/et/sent_facts.hpp"
#include "net/et/translate_move.hpp"
#include "net/q3/text.hpp"
#include "support/net/legacy_states.hpp"
#include "support/outside.hpp"

namespace gentity::net::et {
namespace {

using nlohmann::json;

constexpr Time recorded_command_length = 25ms;

/// The mod has its own scripts for some maps.
Map recorded_map(const std::string& name, const json& edits) {
  const std::filesystem::path script = test::reference_file("data/et/scripts/legacy/" + name + ".script");
  const Map map = Map::load(name, {.data_folders = {test::reference_file("data/et/pk3")},
                                   .script = exists(script) ? script : std::filesystem::path()});
  std::vector<EntityEdit> changes;
  for (const json& edit : edits) {
    EntityEdit& change = changes.emplace_back();
    if (edit.contains("edit_entity")) change.index = edit["edit_entity"].get<int>();
    for (const auto& [key, value] : edit.at(change.index ? "set" : "add_entity").items()) {
      change.keys.emplace_back(key, value.get<std::string>());
    }
  }
  return changes.empty() ? map : map.edited(changes);
}

void set_recorded_waves(Level& level, const std::string& coded) {
  constexpr std::array divisors{11, 3, 13, 7, 2, 5, 1, 17};
  const std::vector<std::string> numbers = q3::split_command(coded);
  const auto offset = [&](int place) { return std::stoi(numbers.at(2 + place)) / divisors.at(place) * 1000ms; };
  level.get<gentity::et::RespawnWaves>(world_entity) = {.axis_offset = offset(std::stoi(numbers.at(1)) / 4),
                                                        .allied_offset = offset(std::stoi(numbers.at(0)) / 8)};
}

SentStrings strings_in(const json& recorded) {
  SentStrings strings;
  for (const auto& [index, text] : recorded.items()) strings[std::stoi(index)] = text.get<std::string>();
  return strings;
}

void connect_recorded_client(Level& level, int client, const std::string& name) {
  level.apply(input::Join{.client = client,
                          .name = name,
                          .team = Team::spectator,
                          .user_info = {{"name", name}, {"cg_uinfo", "15 0 125"}}});
}

void apply_recorded_input(Level& level, const json& input) {
  const int client = input.at("client");
  if (input.contains("connect")) return connect_recorded_client(level, client, input["connect"]);
  if (input.contains("command")) return level.apply(input::ClientCommand{client, input["command"]});
  if (input.contains("recharge")) return level.apply(input::ClientCommand{client, "recharge"});
  if (input.contains("health"))
    return level.apply(input::Condition{.client = client, .health = input["health"].get<int>()});
  if (input.contains("respawn")) return gentity::et::spawn_player(level, level.player(client));
  PlayerState& state = *level.player_state(level.player(client));
  const json& place = input.at("place");
  level.apply(input::Place{.client = client,
                           .origin = {place[0].get<float>(), place[1].get<float>(), place[2].get<float>()},
                           .angles = state.view_angles});
  state.flags ^= entity_flag::teleport;
}

/// Gathers the facts of one client's frames.
class FactCollector {
 public:
  void add(Time now, const SentFrame& frame, const SentStrings& strings) {
    const auto note = [&](const std::string& fact) { facts.emplace(fact, now); };
    for (const auto& [number, entity] : frame.entities) {
      if (const auto earlier = entities_.find(number); earlier != entities_.end() && earlier->second == entity)
        continue;
      std::vector<std::string> found = entity_facts(kind_of(entity), entity, strings, false);
      // An event counts as the same whatever carries it.
      if (kind_of(entity).starts_with("event")) found.erase(found.begin());
      std::ranges::for_each(found, note);
      if (notes_flights_ && kind_of(entity).starts_with("missile")) note(flight_fact(entity));
    }
    entities_ = frame.entities;
    for (const SentEvent& event : frame.events) note(event_fact(event, strings));
    for (const std::string& command : frame.commands) {
      if (!command.starts_with("cs ")) note(command_fact(command));
    }
    if (strings == strings_) return;
    for (int index = 0; index < q3::configstring::count; ++index) {
      const auto text_in = [&](const SentStrings& all) { return all.contains(index) ? all.at(index) : ""; };
      if (text_in(strings) != text_in(strings_))
        std::ranges::for_each(configstring_facts(index, strings, entities_), note);
    }
    strings_ = strings;
  }

  FactCollector(SentStrings strings, bool notes_flights)
      : strings_(std::move(strings)), notes_flights_(notes_flights) {}

  SentFacts facts;

 private:
  SentEntities entities_;
  SentStrings strings_;
  bool notes_flights_;
};

/// What the recording says that one client has.
struct RecordedClient {
  SentStrings strings;
  SentFrame frame;

  void advance(const json& sent) {
    frame.events.clear();
    frame.commands = sent.value("commands", std::vector<std::string>());
    for (const json& number : sent.value("gone", json::array())) frame.entities.erase(number.get<int>());
    const json entities = sent.value("entities", json::object());
    for (const auto& [number, entity] : entities.items())
      frame.entities[std::stoi(number)] = test::legacy_entity(entity);
    for (const json& event : sent.value("events", json::array())) {
      frame.events.push_back({event[0] == "ps", event[1], event[2], event[3]});
    }
    for (const auto& [index, text] : strings_in(sent.value("configstrings", json::object()))) strings[index] = text;
    std::erase_if(strings, [](const auto& entry) { return entry.second.empty(); });
  }
};

void play_recorded_frame(Level& level, const json& line, std::map<int, Command>& held) {
  for (const json& input : line.value("inputs", json::array())) apply_recorded_input(level, input);
  const json commands = line.value("cmds", json::object());
  for (const auto& [client, move] : commands.items()) held[std::stoi(client)] = command_from(test::legacy_move(move));
  for (auto& [client, command] : held) {
    for (command.time = level.now(); command.time < level.next_frame_time();) {
      command.time += recorded_command_length;
      level.apply(input::Move{client, command});
    }
  }
  level.frame();
}

/// Fails with a line for each difference that is not a known one.
void expect_only_known(const std::string& recording, const std::map<std::string, std::string>& differences) {
  std::string unknown;
  for (const auto& [line, when] : differences) {
    if (!is_known_difference(recording, line)) unknown += fmt::format("{}  [{}; {}]\n", line, recording, when);
  }
  EXPECT_TRUE(unknown.empty()) << unknown;
}

/// In the others, what is sent depends on the seed, so only its kinds are compared, and neither times nor flights.
bool is_free_of_chance(const std::string& deed) {
  static const std::set<std::string_view> deeds{
      "bump",        "cabinets",      "door",    "flag-pole", "grenade", "mine", "mortar", "objective-deliver",
      "panzerfaust", "rifle-grenade", "satchel", "smoke",     "truck"};
  return deeds.contains(deed) || deed.starts_with("build") || deed.starts_with("dynamite");
}

class RecordedDeed : public testing::TestWithParam<std::string> {};

TEST_P(RecordedDeed, SendsEachClientTheSame) {
  NEEDS_REFERENCE_DATA();
  const std::vector<json> lines =
      test::json_lines(test::reference_file("data/legacy/deeds/" + GetParam() + ".jsonl.gz"));
  const json& header = lines.at(0);
  Level level = open_level(recorded_map(header["map"], header.value("edits", json::array())));
  const SentStrings first_strings = strings_in(header["configstrings"]);
  set_recorded_waves(level, first_strings.at(gentity::et::configstring::reinforcements));
  while (level.now() < Time(header["t0"].get<int>())) level.frame();
  const SentStrings our_first_strings = configstrings_of(level);

  const bool is_exact = is_free_of_chance(GetParam());
  struct Comparison {
    RecordedClient client;
    FactCollector recorded;
    FactCollector ours;
  };
  std::map<int, Comparison> comparisons;
  std::map<int, Command> held;
  Onlookers onlookers;
  onlookers.look(level);
  for (const json& line : std::span(lines).subspan(1)) {
    play_recorded_frame(level, line, held);
    ASSERT_EQ(level.now().count(), line["t"].get<int>());
    onlookers.look(level);
    const SentStrings strings = configstrings_of(level);
    for (int client = 0; level.player(client); ++client) {
      if (!comparisons.contains(client)) {
        comparisons.emplace(client, Comparison{{first_strings},
                                               FactCollector(first_strings, is_exact),
                                               FactCollector(our_first_strings, is_exact)});
      }
      Comparison& each = comparisons.at(client);
      const json::json_pointer own(fmt::format("/sent/{}", client));
      each.client.advance(line.value(own, json::object()));
      each.recorded.add(level.now(), each.client.frame, each.client.strings);
      each.ours.add(level.now(), onlookers.sent_to(client), strings);
    }
  }

  ASSERT_FALSE(comparisons.empty());
  std::map<std::string, std::string> differences;
  for (const auto& [client, each] : comparisons) {
    const auto tolerance = is_exact ? std::optional<Time>(50ms) : std::nullopt;
    for (const auto& [line, when] : compare_facts(each.recorded.facts, each.ours.facts, tolerance)) {
      differences[line] += fmt::format(" client {} at {}", client, when);
    }
  }
  expect_only_known(GetParam(), differences);
}

std::string recording_test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Legacy, RecordedDeed,
                         testing::Values("air-strike", "artillery", "build-and-satchel", "build-crane", "build-decay",
                                         "build-staged", "bump", "cabinets", "disguise", "door", "dynamite-defuse",
                                         "dynamite-kill", "dynamite-objective", "flag-pole", "flame", "grenade",
                                         "gunfire", "head-shot", "join-and-kill", "knife", "limbo-wave", "mg42",
                                         "mine-spotted", "mine", "mortar", "objective-deliver", "objective-drop",
                                         "objective-return", "packs", "panzerfaust", "revive", "rifle-grenade",
                                         "satchel", "seen-moving", "smoke", "take-weapon", "talk", "truck"),
                         recording_test_name);

/// All that could be sent at one moment, and what of it one client is sent.
struct Census {
  SentEntities entities;
  std::set<int> sent_to_all;
  std::vector<WireEntity> in_snapshot;
  SentStrings strings;
  std::vector<std::string> commands;

  [[nodiscard]] SentFacts facts() const {
    SentFacts facts;
    const auto note = [&](const std::string& fact) { facts[fact]; };
    for (const auto& [number, entity] : entities) {
      std::ranges::for_each(entity_facts(identity_of(entity), entity, strings, true), note);
      if (sent_to_all.contains(number)) note(identity_of(entity) + ": sent to all");
    }
    for (const WireEntity& entity : in_snapshot) note(identity_of(entity) + ": sent to the spectator");
    for (const auto& [index, text] : strings) std::ranges::for_each(configstring_facts(index, strings, entities), note);
    for (const std::string& command : commands) {
      if (!command.starts_with("cs ")) note(command_fact(command));
    }
    return facts;
  }
};

Census recorded_census(const json& start) {
  Census census{.strings = strings_in(start["configstrings"])};
  for (const auto& [number, entity] : start["entities"].items()) {
    census.entities[std::stoi(number)] = test::legacy_entity(entity["state"]);
    if (entity["sent"] == "all") census.sent_to_all.insert(std::stoi(number));
  }
  for (const json& number : start["spectator"]["entityNumbers"])
    census.in_snapshot.push_back(census.entities.at(number));
  for (const json& command : start["commands"]) census.commands.push_back(command[1]);
  return census;
}

void add_our_entities(Census& census, const SnapshotScene& scene) {
  // Those without a fixed number need only be told apart.
  int spare_number = q3::no_number;
  for (const SendableEntity& sendable : scene.entities()) {
    std::optional<WireEntity> wire = translate(sendable, scene, {.now = scene.now()});
    if (!wire) continue;
    set_client_fields(*wire, {.number = max_clients, .sendable = &sendable},
                      ClientView(0, q3::world_number, view_rules()));
    const int number = sendable.fixed_number != 0 ? sendable.fixed_number : ++spare_number;
    census.entities[number] = *wire;
    if ((sendable.shared->server_flags & server_flag::broadcast) != 0) census.sent_to_all.insert(number);
  }
}

class RecordedStart : public testing::TestWithParam<std::string> {};

TEST_P(RecordedStart, HasTheSameToSend) {
  NEEDS_REFERENCE_DATA();
  const json start = test::json_lines(test::reference_file("data/legacy/start/" + GetParam() + ".json.gz")).at(0);
  Level level = open_level(recorded_map(GetParam(), json::array()));
  while (level.now() < 1000ms) level.frame();
  connect_recorded_client(level, 0, "p0");
  Census ours;
  Onlookers onlookers;
  std::map<int, Command> held{{0, {}}};
  while (level.now() < 5000ms) {
    play_recorded_frame(level, json::object(), held);
    onlookers.look(level);
    std::ranges::copy(onlookers.sent_to(0).commands, std::back_inserter(ours.commands));
  }
  ours.strings = configstrings_of(level);
  add_our_entities(ours, onlookers.scene());
  for (const auto& [number, entity] : onlookers.sent_to(0).entities) ours.in_snapshot.push_back(entity);
  expect_only_known(GetParam(), compare_facts(recorded_census(start).facts(), ours.facts()));
}

INSTANTIATE_TEST_SUITE_P(Legacy, RecordedStart,
                         testing::Values("braundorf_b4", "erdenberg_t2", "ga_el_kef", "karsiah_te2", "sp_delivery_te",
                                         "supply", "sw_battery_b4", "tc_base", "te_valhalla", "townsquare_final"),
                         recording_test_name);

}  // namespace
}  // namespace gentity::net::et
