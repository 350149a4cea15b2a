// The table `objectives`, and the hook on W:ET's deeds.
#include "gentity/et/deeds.hpp"
#include "gentity/et/objectives.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

template <>
struct EnumNames<et::ObjectiveKind> {
  static constexpr std::string_view type = "ObjectiveKind";
  static constexpr auto names =
      std::to_array<std::string_view>({"construction", "demolition", "carried", "checkpoint"});
};

template <>
struct EnumNames<et::ObjectiveStatus> {
  static constexpr std::string_view type = "ObjectiveStatus";
  static constexpr const auto& names = et::objective_status_names;
};

template <>
struct EnumNames<et::DeedKind> {
  static constexpr std::string_view type = "DeedKind";
  static constexpr const auto& names = et::deed_names;
};

template <>
struct TableOf<et::Objective> {
  static constexpr std::string_view type = "Objective";
  static void entries(auto& entry, et::Objective& objective) {
    entry("entity", objective.entity);
    entry("kind", objective.kind);
    entry({"name", "As players see it. If they see none, it is the script name."}, objective.name);
    entry({"team", "Who builds, defends or holds it."}, objective.team);
    entry({"trigger?", "The `trigger_objective_info` of a construction or demolition."}, objective.trigger);
    entry({"stages", "Of a construction."}, objective.stages);
    entry("stages_built", objective.stages_built);
    entry({"on_stand", "There is something to steal."}, objective.on_stand);
    entry({"carrier?", "The first player who carries it."}, objective.carrier);
  }
};

namespace {

void declare_objective_list(Api& api) {
  const Argument number("number", 1, et::most_objectives);
  api.function(
      {.name = "objectives.count", .binds = "objective_count", .help = "How many objectives players are shown."},
      et::objective_count);
  api.function({.name = "objectives.set_count",
                .arguments = {{"count", 1, et::most_objectives}},
                .binds = "set_objective_count",
                .help = "As `wm_number_of_objectives`."},
               et::set_objective_count);
  api.function({.name = "objectives.status",
                .arguments = {number, "team"},
                .binds = "objective_status",
                .help = "How a team is shown one of those objectives."},
               et::objective_status);
  api.function({.name = "objectives.set_status",
                .arguments = {number, "team", "status"},
                .binds = "set_objective_status",
                .help = "As `wm_objective_status`."},
               et::set_objective_status);
}

}  // namespace

void declare_objective_calls(Api& api) {
  declare_objective_list(api);
  api.function({.name = "objectives.list",
                .binds = "objectives",
                .help = "The map's objectives as they stand, in order of entity number. It is whole from 300 ms on."},
               [](lua_State* lua, const Level& level) {
                 Sandbox::of(lua).charge(static_cast<std::int64_t>(level.entity_count()));
                 return et::objectives(level);
               });
  api.function({.name = "objectives.build",
                .arguments = {"construction"},
                .binds = "build_objective",
                .help = "Finishes a construction's next stage. Returns false if there is none to build."},
               et::build_objective);
  api.function({.name = "objectives.send_home",
                .arguments = {"stand"},
                .binds = "return_objective",
                .help = "Returns a stolen objective to its stand. Returns false if it was not away."},
               et::return_objective);
  api.function({.name = "objectives.carries",
                .arguments = {"player"},
                .binds = "carries_objective",
                .help = "Whether the player carries an objective."},
               et::carries_objective);
  api.function({.name = "objectives.drop",
                .arguments = {"player"},
                .binds = "drop_objective",
                .help = "Drops the player's objective, if any, where they stand."},
               et::drop_objective);
  api.function({.name = "objectives.capture",
                .arguments = {"checkpoint", "player"},
                .binds = "take_checkpoint",
                .help = "Has a standing player take a checkpoint. Returns false if they cannot, or it is theirs."},
               et::take_checkpoint);
  api.function({.name = "objectives.add_points",
                .arguments = {"player", "points"},
                .binds = "add_objective_points",
                .help = "Adds to the player's tally for objectives, which is no part of the score."},
               [](Level& level, Entity player, int points) {
                 require_match(level, player, EntityFilter::player, "objectives.add_points");
                 et::add_objective_points(level, player, points);
               });
  api.function({.name = "objectives.team_of",
                .arguments = {"entity"},
                .binds = "team_of",
                .help = "The side of a player, a missile, a charge or a construction; \"free\" if it has none."},
               et::team_of);
  api.function({.name = "objectives.raise_deed",
                .arguments = {"kind", "player?", "subject"},
                .binds = "raise_deed",
                .help = "Tells every mod's `deed` hook of a deed at an objective of this mod's own."},
               et::raise_deed);
  api.hook<hook::Deed>({.arguments = {"kind", "player?", "subject"},
                        .help = "W:ET: a player, or with none a script or a timer, has done a deed."},
                       &hook::Deed::kind, &hook::Deed::player, &hook::Deed::subject);
}

}  // namespace gentity::lua
