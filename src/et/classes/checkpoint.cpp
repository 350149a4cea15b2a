// The flag pole that a team takes by walking into it.
#include <utility>

#include "et/classes/classes.hpp"
#include "et/classes/spawn_spots.hpp"
#include "et/entity_state.hpp"
#include "et/player.hpp"
#include "et/round.hpp"
#include "et/script/events.hpp"
#include "et/team.hpp"

namespace gentity::et {
namespace {

constexpr Bounds pole_box{{-8, -8, 0}, {8, 8, 128}};
/// The flag takes this long to go up or down, and the pole ignores touches meanwhile.
constexpr Time hoisting_time = 1000ms;
constexpr int uses_to_wrest = 11;
constexpr Time longest_pause = 2000ms;

/// The frames of the pole's model.
enum class Hoist : std::uint8_t {
  bare,
  raising_axis,
  raising_allied,
  axis_flying,
  allied_flying,
  axis_to_allied,
  allied_to_axis,
  lowering_axis,
  lowering_allied,
};

struct Checkpoint {
  static constexpr std::string_view part_name = "checkpoint";
  static constexpr std::uint32_t controls_spawns = 1;
  static constexpr std::uint32_t held = 2;
  static constexpr std::uint32_t axis_flag_only = 4;
  static constexpr std::uint32_t allied_flag_only = 8;

  std::string model = "models/multiplayer/flagpole/flagpole.md3";
  std::string noise = "sound/movers/doors/door6_open.wav";
  Team owner = Team::free;
  int uses = 0;  ///< Of the hold type, by the challengers.
  Time last_use{};

  void declare(Fields& fields) {
    fields.key("model", model, "The pole's model.");
    fields.key("noise", noise, "Played when it is taken.");
    fields.state("owner", owner);
    fields.state("uses", uses);
    fields.state("last_use", last_use);
  }
};

Hoist hoist_of(Level& level, Entity self) { return static_cast<Hoist>(level.net(self).frame); }

void show(Level& level, Entity self, Hoist hoist) { level.net(self).frame = static_cast<int>(hoist); }

bool flies_flag_of(const Level& level, Entity self, Team team) {
  const std::uint32_t shuts_out = team == axis ? Checkpoint::allied_flag_only : Checkpoint::axis_flag_only;
  return !has_flag(level, self, Checkpoint::controls_spawns) || !has_flag(level, self, shuts_out);
}

Hoist hoist_for(Team team, bool bare, bool flies_flag) {
  if (!flies_flag) return team == axis ? Hoist::lowering_allied : Hoist::lowering_axis;
  if (bare) return team == axis ? Hoist::raising_axis : Hoist::raising_allied;
  return team == axis ? Hoist::allied_to_axis : Hoist::axis_to_allied;
}

int points_for(bool controls_spawns, bool bare) {
  if (controls_spawns) return bare ? 1 : 2;
  return bare ? 3 : 5;
}

void take(Level& level, Entity self, Entity player) {
  const Team team = team_of(level, player);
  auto& pole = level.get<Checkpoint>(self);
  const bool controls_spawns = has_flag(level, self, Checkpoint::controls_spawns);
  const bool bare = hoist_of(level, self) == Hoist::bare;
  const bool flies_flag = flies_flag_of(level, self, team);
  pole.owner = team;
  if (bare && !flies_flag) return;

  level.log("capture", self, side_name(team));
  add_score(level, player, points_for(controls_spawns, bare));
  show(level, self, hoist_for(team, bare, flies_flag));
  end_disguise(level, player);
  level.add_event(self, Event::general_sound, level.sound_index(pole.noise));
  level.think(self, hoisting_time);
  // The script may remove the pole, and the spots change hands all the same.
  const std::string spots(level.target(self));
  raise_event(level, self, ScriptEvent::trigger, team == axis ? "axis_capture" : "allied_capture");
  if (!controls_spawns) return;
  for (const Entity spot : level.named(spots)) hand_spot_to(level, spot, team);
}

bool challenges(const Level& level, Entity self, Entity player) {
  return is_standing(level, player) && team_of(level, player) != level.get<Checkpoint>(self).owner;
}

void touch_pole(Level& level, Entity self, Entity player) {
  if (is_in_play(level, self) && level.next_think(self) == 0ms && challenges(level, self, player)) {
    take(level, self, player);
  }
}

void wrest_pole(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (!challenges(level, self, activator)) return;
  auto& pole = level.get<Checkpoint>(self);
  if (pole.owner != Team::free) {
    const Time pause = level.now() - std::exchange(pole.last_use, level.now());
    if (pause == 0ms) return;
    pole.uses = pause < longest_pause ? pole.uses + 1 : 1;
    if (pole.uses < uses_to_wrest) return;
  }
  pole.uses = 0;
  take(level, self, activator);
}

void finish_hoisting(Level& level, Entity self) {
  const Team owner = level.get<Checkpoint>(self).owner;
  const Hoist flying = owner == axis ? Hoist::axis_flying : Hoist::allied_flying;
  show(level, self, flies_flag_of(level, self, owner) ? flying : Hoist::bare);
}

void spawn_pole(Level& level, Entity self) {
  if (!require_script_name(level, self)) return;
  if (has_flag(level, self, Checkpoint::held) && !has_flag(level, self, Checkpoint::controls_spawns)) {
    level.on_touch(self, nullptr);
    level.on_use(self, wrest_pole);
  }
  show_model(level, self, level.get<Checkpoint>(self).model);
  make_solid(level, self, pole_box);
}

}  // namespace

void declare_checkpoints(Registry& registry) {
  registry.add("team_WOLF_checkpoint.wrest", wrest_pole);
  registry.add(
      {.name = "team_WOLF_checkpoint",
       .help = "A flag pole, unowned at first, that a player takes by walking into it. Its script, which it needs, "
               "gets `trigger axis_capture` or `trigger allied_capture`.",
       .parts = {part<Checkpoint>},
       .spawnflags = {{Checkpoint::controls_spawns, "spawnpoint", "The spawn spots that it targets serve its owner."},
                      {Checkpoint::held, "cp_hold", "Taken by use, not touch: 11 uses in a row once it is owned."},
                      {Checkpoint::axis_flag_only, "axis_only", "With `spawnpoint`, only the Axis flag is raised."},
                      {Checkpoint::allied_flag_only, "allied_only", "Likewise the Allied flag."}},
       .spawn = spawn_pole,
       .think = finish_hoisting,
       .touch = touch_pole});
}

}  // namespace gentity::et
