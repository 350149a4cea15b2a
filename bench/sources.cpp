// How often a trace through a map's source ends as it does in the compiled map.
//
//   bench_sources [--differences]     the option lists the traces that end elsewhere
#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <random>

#include "engine/collision/trace_table.hpp"
#include "engine/content/map_content.hpp"
#include "engine/core/text.hpp"
#include "support/outside.hpp"
#include "support/trace_agreement.hpp"

namespace gentity {
namespace {

constexpr std::size_t query_count = 20000;
constexpr float end_tolerance = 0.05F;
constexpr Bounds et_player{{-18, -18, -24}, {18, 18, 48}};

constexpr std::array community_maps{"oacmpdm1",  "oacmpdm2",  "oacmpdm3", "oacmpdm4", "oacmpdm5",
                                    "oacmpdm6",  "oacmpdm7",  "oacmpdm8", "oacmpdm9", "oacmpdm10",
                                    "oacmpctf1", "oacmpctf2", "oacmpctf3"};

/// Players who wander off from the spawn points, and move, look for the ground, shoot and throw as they go.
std::vector<TraceQuery> wander(const MapContent& map, const CollisionWorld& world) {
  constexpr int stops_per_walk = 25;
  std::vector<Vec3> spawns;
  for (const MapEntity& entity : map.entities) {
    if (value_of(entity, "classname").starts_with("team_CTF_") && value_of(entity, "classname").ends_with("spawn")) {
      spawns.push_back(leading_vector(value_of(entity, "origin")) + Vec3{0, 0, 9});
    }
  }
  if (spawns.empty()) throw std::runtime_error(map.name + " has no spawn points");

  std::mt19937 random(1);
  const auto signed_unit = [&random] { return static_cast<float>(random() % 2001) / 1000 - 1; };
  const auto heading = [&](float rise) { return normalized({signed_unit(), signed_unit(), signed_unit() * rise}); };
  std::vector<TraceQuery> queries;
  const auto ask = [&](const char* kind, Vec3 from, Vec3 move, Bounds box, Contents stoppers) {
    return world.trace(queries.emplace_back(TraceQuery{kind, {from, from + move, box, stoppers}}).sweep).end;
  };
  Vec3 at;
  for (int stop = 0; queries.size() < query_count; ++stop) {
    if (stop % stops_per_walk == 0) at = spawns[random() % spawns.size()];
    at = ask("longbox", at, heading(0.3F) * 1024 + Vec3{0, 0, 128}, et_player, mask::player_solid);
    at = ask("fall", at, {0, 0, -4096}, et_player, mask::player_solid);
    ask("move", at, heading(0) * 35, et_player, mask::player_solid);
    ask("hitscan", at + Vec3{0, 0, 40}, heading(0.5F) * 8192, {}, mask::shot);
    ask("missile", at, heading(1) * 100, {}, mask::shot | contents::missile_clip);
  }
  return queries;
}

std::string describe(const Trace& trace) {
  return fmt::format("{} on contents {:x}, normal ({:.3f} {:.3f} {:.3f})", to_string(trace.end), trace.contents,
                     trace.plane.normal.x, trace.plane.normal.y, trace.plane.normal.z);
}

/// A line for each query that ends elsewhere in the source.
std::vector<std::string> different_ends(const CollisionWorld& compiled, const CollisionWorld& drawn,
                                        std::span<const TraceQuery> queries) {
  std::vector<std::string> lines;
  for (const TraceQuery& query : queries) {
    const Trace expected = compiled.trace(query.sweep);
    const Trace actual = drawn.trace(query.sweep);
    if (length(expected.end - actual.end) <= end_tolerance) continue;
    lines.push_back(fmt::format("  {}: compiled {}; source {}", query.kind, describe(expected), describe(actual)));
  }
  return lines;
}

/// `answers` holds the queries and what the compiled map makes of them.
void report(const CollisionWorld& compiled, const MapContent& source, const std::string& answers,
            bool show_differences) {
  const CollisionWorld drawn(source.geometry, source.game);
  const std::vector<TraceQuery> queries = read_trace_queries(answers, source.name);
  const test::TraceAgreement agreement = test::compare_trace_tables(answers, answer_trace_queries(drawn, queries));
  const std::vector<std::string> differences = different_ends(compiled, drawn, queries);
  fmt::print("{:<24}{:10.3f}{:12.3f}\n", source.name, 100 * agreement.traces,
             100 - 100.0 * differences.size() / queries.size());
  if (show_differences) {
    for (const std::string& line : differences) fmt::print("{}\n", line);
  }
  std::fflush(stdout);
}

void compare_with_the_engine(const std::string& name, bool show_differences) {
  const test::ScratchFolder scratch;
  test::run_peer({"traces", name, "--seed", "1", "--count", std::to_string(query_count), "--passes", "0", "--out",
                  scratch.file("traces.tsv")});
  const MapContent map = read_map(name);
  report(CollisionWorld(map.geometry, map.game), read_map(name + ".map"), scratch.read("traces.tsv"), show_differences);
}

/// The stock engine does not read W:ET's maps, so here both sides are answered by gentity.
void compare_et(const std::string& archive_name, const std::string& source_name, bool show_differences) {
  const std::filesystem::path archive = test::reference_file("data/et/pk3/" + archive_name);
  const MapContent map = read_map(archive.native());
  const CollisionWorld world(map.geometry, map.game);
  const MapContent source = read_map(test::reference_file("data/et/source/" + source_name).native(), {archive});
  report(world, source, answer_trace_queries(world, wander(map, world)), show_differences);
}

void run(bool show_differences) {
  fmt::print("{:<24}{:>10}{:>12}\n", "source", "agree %", "same end %");
  for (const char* const name : community_maps) compare_with_the_engine(name, show_differences);
  if (!test::has_reference_data()) return fmt::print("W:ET's sources are skipped: they are in the reference folder\n");
  compare_et("erdenberg_t2.pk3", "erdenberg_t2.map.gz", show_differences);
  compare_et("tc_base.pk3", "tc_base_source_rebuild.map.gz", show_differences);
}

}  // namespace
}  // namespace gentity

int main(int argc, char** argv) {
  try {
    const bool show_differences = argc == 2 && std::string_view(argv[1]) == "--differences";
    if (argc > 1 && !show_differences) throw std::runtime_error("the only option is --differences");
    gentity::run(show_differences);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench_sources: %s\n", error.what());
    return 2;
  }
}
