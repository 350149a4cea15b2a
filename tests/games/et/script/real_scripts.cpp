// Real maps and scripts, against recordings of W:ET 2.60.
#include <fmt/core.h>

#include "../reference.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/make_level.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/rules.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/queries.hpp"
#include "gentity/et/team.hpp"
#include "platform/file.hpp"
#include "stage.hpp"

namespace gentity::et {
namespace {

using nlohmann::json;

/// One line of a script log: time, kind, the entity, how many actions are running around it, and the text.
std::string log_line(std::int64_t time, std::string_view kind, std::string_view who, int depth, std::string_view text) {
  return fmt::format("{} {} {} {} {}", time, kind, lowercase(who), depth, lowercase(text));
}

std::vector<std::string> recorded_log(const std::vector<json>& records) {
  std::vector<std::string> lines;
  for (const json& record : records) {
    const std::string kind = record["kind"];
    const std::string ours = kind == "done"      ? "resumes"
                             : kind != "event"   ? kind
                             : record["handled"] ? "script"
                                                 : "unhandled";
    const std::string who =
        record.contains("index") ? std::to_string(record["index"].get<int>()) : record["scriptname"].get<std::string>();
    lines.push_back(log_line(record["t"], ours, who, record["depth"], record["text"].get<std::string>()));
  }
  return lines;
}

/// The actions among an event's causes that are still running, so that this checks the causes too.
int depth_of(const Stage& stage, const Stage::Entry& entry) {
  int depth = entry.kind == "blocks" ? -1 : 0;
  for (const Stage::Entry* at = &entry; at->cause != 0 && at->kind != "resumes" && at->kind != "think";) {
    at = &stage.log.at(at->cause - 1);
    if (at->time == entry.time && at->kind == "action") ++depth;
  }
  return depth;
}

/// With the given names for the slots. `spawn` events are left out unless asked for.
std::vector<std::string> own_log(const Stage& stage, const auto& name_of, bool with_spawns) {
  const std::set<std::string> kinds{"script", "unhandled", "action", "blocks", "resumes"};
  std::vector<std::string> lines;
  for (const Stage::Entry& entry : stage.log) {
    if (!kinds.contains(entry.kind)) continue;
    const std::string text = entry.kind == "unhandled" ? entry.text : entry.text.substr(entry.text.find(": ") + 2);
    if (with_spawns || text != "spawn") {
      lines.push_back(log_line(entry.time.count(), entry.kind, name_of(entry.entity), depth_of(stage, entry), text));
    }
  }
  return lines;
}

testing::AssertionResult same_lines(const std::vector<std::string>& ours, const std::vector<std::string>& recorded) {
  const auto [own, other] = std::ranges::mismatch(ours, recorded);
  if (own == ours.end() && other == recorded.end()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "line " << own - ours.begin() + 1 << " is \"" << (own != ours.end() ? *own : "")
                                     << "\", not \"" << (other != recorded.end() ? *other : "") << '"';
}

/// The diagnostics that would have stopped the game.
std::string fatal_faults(const Level& level) {
  std::string text;
  for (const Diagnostic& fault : level.diagnostics()) {
    if (fault.fatal) text += to_string(fault) + '\n';
  }
  return text;
}

json team_number(std::optional<Team> team) {
  return team ? json(*team == axis ? 0 : *team == allies ? 1 : -1) : json();
}

json summary_of(Level& level) {
  const RoundState& round = round_of(level);
  const auto& places = level.get<SpawnLists>(world_entity);
  const auto description = [&](int area) { return level.get<SpawnArea>(places.areas.at(area - 1)).description; };
  json areas = json::array();
  for (int area = 1; area <= std::ssize(places.areas); ++area) areas.push_back(description(area));
  json defaults = json::object();
  if (places.axis_area != 0) defaults["axis"] = description(places.axis_area);
  if (places.allied_area != 0) defaults["allies"] = description(places.allied_area);
  std::map<std::string, int> states{{"default", 0}, {"invisible", 0}, {"underconstruction", 0}};
  for (const Entity entity : level.entities()) ++states[std::string(to_string(state_of(level, entity)))];
  const Accumulators& globals = script_globals(level).accumulators;
  return {{"timelimit_min", round.time_limit},
          {"wave_ms", {{"axis", wave_period(level, axis).count()}, {"allies", wave_period(level, allies).count()}}},
          {"objectives", round.objective_count ? json(*round.objective_count) : json()},
          {"defender", team_number(round.defender)},
          {"winner", team_number(round.winner)},
          {"spawn_areas", areas},
          {"autospawn", defaults},
          {"tracemap", level.map().data().content().trace_map.has_value()},
          {"global_accum", std::vector(globals.begin(), globals.begin() + 8)},
          {"entities", level.entity_count()},
          {"states", states}};
}

class RealScript : public testing::TestWithParam<std::string> {
 protected:
  static json recorded_summary() {
    for (json& summary : read_recordings("load/summary.jsonl")) {
      if (lowercase(summary["map"].get<std::string>()) == GetParam()) return summary;
    }
    throw std::runtime_error("no summary of " + GetParam());
  }
};

TEST_P(RealScript, StartsAsRecorded) {
  NEEDS_REFERENCE_DATA();
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> positions;
  Stage stage(load_map(GetParam()));
  const auto note_positions = [&] {
    for (const Entity entity : stage.level.entities()) {
      positions[{entity.slot, entity.generation}] = record_of(stage.level, entity).map_index;
    }
  };
  note_positions();
  stage.run_to(5s);
  note_positions();
  const auto position_of = [&](Entity entity) { return std::to_string(positions[{entity.slot, entity.generation}]); };
  EXPECT_TRUE(same_lines(own_log(stage, position_of, true),
                         recorded_log(read_recordings("load/" + GetParam() + ".script.jsonl"))));

  json recorded = recorded_summary();
  // The game fills in a complaint where a spawn area has no description.
  for (json& area : recorded["spawn_areas"]) {
    if (area.get<std::string>().starts_with("WARNING")) area = "";
  }
  const json ours = summary_of(stage.level);
  for (const auto& [key, value] : ours.items())
    EXPECT_EQ(value.dump(), (value.is_number_float() ? json(recorded[key].get<float>()) : recorded[key]).dump()) << key;
}

TEST_P(RealScript, LeftAloneEndsAtItsTimeLimit) {
  NEEDS_REFERENCE_DATA();
  const json recorded = recorded_summary();
  const Time limit = recorded["timelimit_min"].get<int>() * 60s;
  const Map loaded = load_map(GetParam());
  for (const Edition edition : editions) {
    SCOPED_TRACE(name_of(edition));
    const Map map = loaded.with_edition(edition);
    Level level = make_level(map, make_rules(map), {});
    level.run(limit - 50ms);
    EXPECT_FALSE(round_outcome(level));
    level.run(1s);
    const GameOutcome outcome = round_outcome(level).value();
    EXPECT_EQ(outcome.time, limit);
    EXPECT_EQ(outcome.winner, recorded["winner"] == 1 ? "allies" : "axis");
    EXPECT_TRUE(round_of(level).intermission);
    EXPECT_EQ(fatal_faults(level), "");
  }
}

TEST_P(RealScript, RunsTheSameAwakeAndAcrossASave) {
  NEEDS_REFERENCE_DATA();
  const Map map = load_map(GetParam());
  Level sleeping = make_level(map, make_rules(map), {});
  Stage waking(map, {.sleep = false});
  sleeping.run(300ms);
  Level restored = make_level(map, make_rules(map), {});
  restored.restore(sleeping.save());
  sleeping.run(9700ms);
  restored.run(9700ms);
  EXPECT_EQ(sleeping.hash(), waking.run_to(10s).level.hash());
  EXPECT_EQ(sleeping.hash(), restored.hash());
}

INSTANTIATE_TEST_SUITE_P(Archives, RealScript,
                         testing::Values("te_valhalla", "karsiah_te2", "erdenberg_t2", "supply", "tc_base",
                                         "braundorf_b4", "sp_delivery_te", "sw_battery_b4", "ga_el_kef",
                                         "townsquare_final"),
                         [](const auto& map) { return map.param; });

std::vector<std::filesystem::path> loose_scripts() {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(test::reference_file("data/et/scripts"))) {
    if (entry.path().extension() == ".script") paths.push_back(entry.path());
  }
  return paths;
}

TEST(RealScripts, AllParse) {
  NEEDS_REFERENCE_DATA();
  const std::vector<std::filesystem::path> paths = loose_scripts();
  EXPECT_EQ(paths.size(), 25U);
  for (const std::filesystem::path& path : paths) {
    const Script script = parse_script(read_file(path), path.native());
    std::vector<EditionDiagnostic> diagnostics = script.diagnostics;
    for (const ScriptBlock& block : script.blocks) {
      diagnostics.insert(diagnostics.end(), block.diagnostics.begin(), block.diagnostics.end());
      diagnostics.insert(diagnostics.end(), block.diagnostics_when_skipped.begin(),
                         block.diagnostics_when_skipped.end());
    }
    for (const EditionDiagnostic& diagnostic : diagnostics)
      ADD_FAILURE() << path << ':' << diagnostic.line << ": " << diagnostic.message;
    EXPECT_TRUE(script.find_block("game_manager")) << path;
    if (path.filename() == "railgun.script") {
      std::size_t handlers = 0;
      std::size_t actions = 0;
      for (const ScriptBlock& block : script.blocks) {
        handlers += block.handlers.size();
        for (const ScriptHandler& handler : block.handlers) actions += handler.actions.size();
      }
      EXPECT_EQ(std::pair(handlers, actions), std::pair(726UL, 3019UL));
    }
  }
}

TEST(RealScripts, OverridesRunOnTheirMaps) {
  NEEDS_REFERENCE_DATA();
  int played = 0;
  for (const std::filesystem::path& path : loose_scripts()) {
    if (!std::filesystem::exists(test::reference_file("data/et/pk3") / path.stem().concat(".pk3"))) continue;
    SCOPED_TRACE(path);
    const Map map = load_map(path.stem(), path);
    Level level = make_level(map, make_rules(map), {});
    level.run(5s);
    EXPECT_GE(time_limit(level), 10 * 60s);
    level.run(time_limit(level));
    EXPECT_EQ(round_outcome(level).value().winner, "axis");
    EXPECT_EQ(fatal_faults(level), "");
    ++played;
  }
  EXPECT_EQ(played, 8);
}

/// Frames are recorded only when something has changed.
void expect_frames(Stage& stage, Entity watched, const json& probe) {
  constexpr float tolerance = 0.01F;
  const json& frames = probe["frames"];
  std::size_t latest = 0;
  for (Time time = 750ms; time <= 8500ms; time += 50ms) {
    if (!stage.run_to(time).level.alive(watched)) {
      EXPECT_EQ(probe["freed"].dump(), std::to_string(time.count()));
      return;
    }
    if (latest + 1 < frames.size() && frames[latest + 1][0] == time.count()) ++latest;
    const json& frame = frames[latest];
    const SharedState& shared = stage.level.shared(watched);
    for (int i = 0; i < 3; ++i) {
      ASSERT_NEAR(shared.origin[i], frame[1 + i].get<float>(), tolerance) << "origin " << i << " at " << time.count();
      ASSERT_NEAR(std::remainder(shared.angles[i] - frame[4 + i].get<float>(), 360), 0, tolerance)
          << "angle " << i << " at " << time.count();
    }
    ASSERT_EQ(shared.link.linked, frame[7] == 1) << time.count();
  }
  EXPECT_TRUE(probe["freed"].is_null());
  const Accumulators& values = stage.level.get<ScriptInstance>(watched).accumulators;
  EXPECT_EQ(std::vector(values.begin(), values.begin() + 4), probe["accum"].get<std::vector<int>>());
}

TEST(RealScripts, ProbesMatch) {
  NEEDS_REFERENCE_DATA();
  const Map erdenberg = load_map("erdenberg_t2");
  const std::vector<json> probes = read_recordings("script-probes.jsonl");
  EXPECT_EQ(probes.size(), 26U);
  for (const json& probe : probes) {
    SCOPED_TRACE(probe["case"].get<std::string>());
    const Map map = erdenberg.with_script(probe["script"].get<std::string>(), "probe.script");
    Stage stage(map);
    std::map<std::uint32_t, std::string> names;
    for (const Entity entity : stage.level.entities()) names[entity.slot] = script_name(stage.level, entity);

    expect_frames(stage, stage.named(probe["watched"].get<std::string>()), probe);
    stage.run_to(8500ms);
    const auto name_of = [&](Entity entity) { return names[entity.slot]; };
    EXPECT_TRUE(same_lines(own_log(stage, name_of, false), recorded_log(probe["log"])));
    EXPECT_EQ(stage.level.hash(), Stage(map, {.sleep = false}).run_to(8500ms).level.hash());
  }
}

}  // namespace
}  // namespace gentity::et
