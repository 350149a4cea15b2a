// Checks that players have somewhere to spawn.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "games/arena/player.hpp"
#include "games/et/player.hpp"
#include "gentity/game_type.hpp"
#include "tools/check/passes/passes.hpp"

namespace gentity::check {
namespace {

/// Players appear this far above the marker.
constexpr Vec3 spawn_offset{0, 0, 9};

/// W:ET's teams take a deathmatch spot only if they have none of their own.
bool is_fallback_spot(const MapIndex& index, const MapEntityInfo& spot) {
  return index.is_et() && spot.classname.starts_with("info_player_") && !index.of_class("team_CTF_redspawn").empty() &&
         !index.of_class("team_CTF_bluespawn").empty();
}

void check_spawn_in_solid(const MapIndex& index, const MapEntityInfo& spot, FindingCollector& findings) {
  const Vec3 origin = spot.position + spawn_offset;
  const Bounds body = index.is_et() ? et::standing_box : arena::standing_box;
  const Sweep standing{.start = origin, .end = origin, .box = body, .mask = mask::dead_solid, .capsule = index.is_et()};
  if (!index.map.trace(standing).start_solid) return;
  const MapContent& map = index.map.data().content();
  const std::string guess = guess_about_solid(map.guesses, map.geometry, body + origin);
  findings.at(spot, "origin",
              make_finding(is_fallback_spot(index, spot) ? note : warning, "spawn-in-solid",
                           "a player who spawns here is stuck in a brush" + guess),
              guess);
}

std::size_t count_admitted(const MapIndex& index, const DryRun& run,
                           std::initializer_list<std::string_view> classnames) {
  std::size_t count = 0;
  for (const std::string_view classname : classnames) {
    count +=
        std::ranges::count_if(index.of_class(classname), [&](const MapEntityInfo* spot) { return run.admits(*spot); });
  }
  return count;
}

void check_arena_spawns(const CheckContext& context) {
  const auto& [index, flow, dry_runs, findings] = context;
  std::vector<std::string_view> unplayable;
  std::size_t offered = 0;
  for (const std::unique_ptr<DryRun>& run : dry_runs.runs) {
    const bool is_flag_match = game_type(run->level).map_key == "ctf";
    const bool has_teams = is_flag_match && count_admitted(index, *run, {"team_CTF_redspawn"}) > 0 &&
                           count_admitted(index, *run, {"team_CTF_bluespawn"}) > 0;
    const bool has_flags = count_admitted(index, *run, {"team_CTF_redflag", "team_CTF_blueflag"}) > 0;
    if (is_flag_match && !has_flags && !has_teams && dry_runs.runs.size() > 1) continue;
    ++offered;
    if (!has_teams && count_admitted(index, *run, {"info_player_deathmatch", "info_player_start"}) == 0) {
      unplayable.push_back(run->game_type);
    }
  }
  if (unplayable.size() == offered) {
    findings.at_map(stops_start(
        make_finding(error, "no-spawn-point", "the map has no info_player_deathmatch, so nobody can spawn")));
  } else if (!unplayable.empty()) {
    findings.at_map(make_finding(warning, "no-spawn-point",
                                 fmt::format("the map has no info_player_deathmatch in {}, where the game then stops",
                                             joined(unplayable, " or "))));
  }
  for (const auto& [red, blue] :
       {std::pair("team_CTF_redspawn", "team_CTF_bluespawn"), std::pair("team_CTF_redplayer", "team_CTF_blueplayer")}) {
    const bool has_red = !index.of_class(red).empty();
    if (has_red == !index.of_class(blue).empty()) continue;
    findings.at(
        *index.of_class(has_red ? red : blue).front(), {},
        make_finding(warning, "no-spawn-point", fmt::format("the map has no {} to match", has_red ? blue : red)));
  }
}

void check_et_spawns(const CheckContext& context) {
  const auto& [index, flow, dry_runs, findings] = context;
  const DryRun& run = *dry_runs.runs.front();
  const bool has_fall_back =
      count_admitted(index, run, {"info_player_deathmatch", "info_player_start", "info_player_checkpoint"}) > 0;
  const MapEntityInfo* any_spot = nullptr;
  for (const auto& [classname, team] :
       {std::pair("team_CTF_redspawn", "Axis"), std::pair("team_CTF_bluespawn", "Allies")}) {
    const MapEntityList& spots = index.of_class(classname);
    if (spots.empty()) {
      findings.at_map(make_finding(has_fall_back ? warning : error, "no-spawn-point",
                                   fmt::format("the map has no {}, so the {} {}", classname, team,
                                               has_fall_back ? "spawn at the deathmatch spots" : "cannot spawn")));
      continue;
    }
    const auto can_be_active = [&](const MapEntityInfo* spot) {
      return spot->has_flag("start_active") || index.is_fired(*spot);
    };
    if (std::ranges::any_of(spots, can_be_active)) {
      any_spot = spots.front();
    } else {
      findings.at(
          *spots.front(), "spawnflags",
          make_finding(
              warning, "no-spawn-point",
              fmt::format("no spot of the {} is ever active (spawnflag 2), so they all spawn at this one", team)));
    }
  }
  if (any_spot != nullptr && index.of_class("team_WOLF_objective").empty()) {
    findings.at(
        *any_spot, {},
        stops_start(make_finding(error, "no-spawn-area",
                                 "the map has no team_WOLF_objective, so the game stops when a player spawns")));
  }
}

}  // namespace

void check_spawn_points(const CheckContext& context) {
  const MapIndex& index = context.index;
  if (!index.has_map()) return;
  for (const MapEntityInfo& entity : index.entities) {
    if (is_spawn_point(entity.classname) && !entity.excluded) check_spawn_in_solid(index, entity, context.findings);
  }
  (index.is_et() ? check_et_spawns : check_arena_spawns)(context);
}

}  // namespace gentity::check
