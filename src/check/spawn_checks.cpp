// Whether players have somewhere to start.
#include <fmt/core.h>

#include "arena/match.hpp"
#include "arena/player_move.hpp"
#include "check/passes.hpp"
#include "check/spawnflags.hpp"
#include "core/text.hpp"
#include "et/player.hpp"

namespace gentity::check {
namespace {

using enum Severity;

/// Players appear this far above the marker.
constexpr Vec3 lift{0, 0, 9};

void check_room(const Survey& survey, const Thing& spot, Findings& findings) {
  const Vec3 origin = spot.position + lift;
  const Bounds body = survey.is_et() ? et::standing_box : arena::standing_box;
  const Sweep standing{
      .start = origin, .end = origin, .box = body, .mask = mask::dead_solid, .capsule = survey.is_et()};
  if (!survey.map.trace(standing).start_solid) return;
  findings.at(spot, "origin", {warning, "spawn-in-solid", "a player who spawns here is stuck in a brush"});
}

std::size_t count_admitted(const Survey& survey, const Rehearsal& rehearsal,
                           std::initializer_list<std::string_view> classnames) {
  std::size_t count = 0;
  for (const std::string_view classname : classnames) {
    count +=
        std::ranges::count_if(survey.of_class(classname), [&](const Thing* spot) { return rehearsal.admits(*spot); });
  }
  return count;
}

void check_arena(const Inspection& inspection) {
  const auto& [survey, flow, start_up, findings] = inspection;
  std::vector<std::string_view> unplayable;
  std::size_t offered = 0;
  for (const std::unique_ptr<Rehearsal>& rehearsal : start_up.rehearsals) {
    const bool is_flag_match = arena::game_type(rehearsal->level) == arena::GameType::capture_the_flag;
    const bool has_teams = is_flag_match && count_admitted(survey, *rehearsal, {"team_CTF_redspawn"}) > 0 &&
                           count_admitted(survey, *rehearsal, {"team_CTF_bluespawn"}) > 0;
    const bool has_flags = count_admitted(survey, *rehearsal, {"team_CTF_redflag", "team_CTF_blueflag"}) > 0;
    if (is_flag_match && !has_flags && !has_teams && start_up.rehearsals.size() > 1) continue;
    ++offered;
    if (!has_teams && count_admitted(survey, *rehearsal, {"info_player_deathmatch", "info_player_start"}) == 0) {
      unplayable.push_back(rehearsal->game_type);
    }
  }
  if (unplayable.size() == offered) {
    findings.at_map({error, "no-spawn-point", "the map has no info_player_deathmatch, so nobody can spawn"});
  } else if (!unplayable.empty()) {
    findings.at_map({warning, "no-spawn-point",
                     fmt::format("the map has no info_player_deathmatch in {}, where the game then stops",
                                 joined(unplayable, " or "))});
  }
  for (const auto& [red, blue] :
       {std::pair("team_CTF_redspawn", "team_CTF_bluespawn"), std::pair("team_CTF_redplayer", "team_CTF_blueplayer")}) {
    const bool has_red = !survey.of_class(red).empty();
    if (has_red == !survey.of_class(blue).empty()) continue;
    findings.at(*survey.of_class(has_red ? red : blue).front(), {},
                {warning, "no-spawn-point", fmt::format("the map has no {} to match", has_red ? blue : red)});
  }
}

void check_et(const Inspection& inspection) {
  const auto& [survey, flow, start_up, findings] = inspection;
  const Rehearsal& rehearsal = *start_up.rehearsals.front();
  const bool has_fall_back =
      count_admitted(survey, rehearsal, {"info_player_deathmatch", "info_player_start", "info_player_checkpoint"}) > 0;
  const Thing* any_spot = nullptr;
  for (const auto& [classname, team] :
       {std::pair("team_CTF_redspawn", "Axis"), std::pair("team_CTF_bluespawn", "Allies")}) {
    const Things& spots = survey.of_class(classname);
    if (spots.empty()) {
      findings.at_map({has_fall_back ? warning : error, "no-spawn-point",
                       fmt::format("the map has no {}, so the {} {}", classname, team,
                                   has_fall_back ? "spawn at the deathmatch spots" : "cannot spawn")});
      continue;
    }
    const auto can_be_active = [&](const Thing* spot) {
      return spot->has_flag(flag::spawn_starts_active) || survey.is_fired(*spot);
    };
    if (std::ranges::any_of(spots, can_be_active)) {
      any_spot = spots.front();
    } else {
      findings.at(*spots.front(), "spawnflags",
                  {warning, "no-spawn-point",
                   fmt::format("no spot of the {} is ever active (spawnflag 2), so they all spawn at this one", team)});
    }
  }
  if (any_spot != nullptr && survey.of_class("team_WOLF_objective").empty()) {
    findings.at(*any_spot, {},
                {error, "no-spawn-area", "the map has no team_WOLF_objective, so the game stops when a player spawns"});
  }
}

}  // namespace

void check_spawn_points(const Inspection& inspection) {
  const Survey& survey = inspection.survey;
  if (!survey.has_map()) return;
  for (const Thing& thing : survey.things) {
    if (is_spawn_point(thing.classname) && !thing.left_out) check_room(survey, thing, inspection.findings);
  }
  (survey.is_et() ? check_et : check_arena)(inspection);
}

}  // namespace gentity::check
