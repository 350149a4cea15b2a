// The flag pole that a team takes by walking into it.
#include <utility>

#include "engine/level/classes/classes.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/objectives/objective_list.hpp"
#include "games/et/player.hpp"
#include "games/et/players/rewards.hpp"
#include "games/et/round.hpp"
#include "games/et/script/class_events.hpp"
#include "games/et/script/events.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/team.hpp"
#include "gentity/logging.hpp"

namespace gentity::et {
namespace {

constexpr Bounds pole_box{{-8, -8, 0}, {8, 8, 128}};
/// The flag takes this long to go up or down, and the pole ignores touches meanwhile.
constexpr Time flag_animation_time = 1000ms;
constexpr int uses_to_capture = 11;
constexpr Time longest_pause = 2000ms;

/// The frames of the pole's model.
enum class FlagAnimation : std::uint8_t {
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
  int uses = 0;  ///< With `cp_hold`: how many uses in a row the other team has made.
  Time last_use{};

  void declare(Fields& fields) {
    fields.key("model", model, "The pole's model.");
    fields.key("noise", noise, "Played when it is taken.");
    fields.state("owner", owner);
    fields.state("uses", uses);
    fields.state("last_use", last_use);
    fields.digest(owner);
  }
};

FlagAnimation flag_animation_of(Level& level, Entity self) { return static_cast<FlagAnimation>(level.net(self).frame); }

void set_flag_animation(Level& level, Entity self, FlagAnimation animation) {
  level.net(self).frame = static_cast<int>(animation);
}

bool flies_flag_of(const Level& level, Entity self, Team team) {
  const std::uint32_t shuts_out = team == axis ? Checkpoint::allied_flag_only : Checkpoint::axis_flag_only;
  return !has_flag(level, self, Checkpoint::controls_spawns) || !has_flag(level, self, shuts_out);
}

FlagAnimation capture_animation(Team team, bool bare, bool flies_flag) {
  if (!flies_flag) return team == axis ? FlagAnimation::lowering_allied : FlagAnimation::lowering_axis;
  if (bare) return team == axis ? FlagAnimation::raising_axis : FlagAnimation::raising_allied;
  return team == axis ? FlagAnimation::allied_to_axis : FlagAnimation::axis_to_allied;
}

int capture_points(bool controls_spawns, bool bare) {
  if (controls_spawns) return bare ? 1 : 2;
  return bare ? 3 : 5;
}

void capture_checkpoint(Level& level, Entity self, Entity player) {
  const Team team = team_of(level, player);
  auto& pole = level.get<Checkpoint>(self);
  const bool controls_spawns = has_flag(level, self, Checkpoint::controls_spawns);
  const bool bare = flag_animation_of(level, self) == FlagAnimation::bare;
  const bool flies_flag = flies_flag_of(level, self, team);
  pole.owner = team;
  if (bare && !flies_flag) return;

  level.log("capture", self, side_name(team));
  add_objective_points(level, player, capture_points(controls_spawns, bare));
  earn_for_objective(level, player, reward::checkpoint_taken);
  set_flag_animation(level, self, capture_animation(team, bare, flies_flag));
  end_disguise(level, player);
  level.add_event(self, Event::general_sound, level.sound_index(pole.noise));
  level.think(self, flag_animation_time);
  // The script may remove the pole, and the spots change hands all the same.
  const std::string spots(level.target(self));
  raise_event(level, self, ScriptEvent::trigger, team == axis ? "axis_capture" : "allied_capture");
  if (controls_spawns) {
    for (const Entity spot : level.named(spots)) hand_spot_to(level, spot, team);
  }
  raise_deed(level, DeedKind::capture, player, self);
}

bool can_capture(const Level& level, Entity self, Entity player) {
  return is_standing(level, player) && team_of(level, player) != level.get<Checkpoint>(self).owner;
}

void touch_pole(Level& level, Entity self, Entity player) {
  if (level.player_state(player) == nullptr) return;
  if (is_in_play(level, self) && level.next_think(self) == 0ms && can_capture(level, self, player)) {
    capture_checkpoint(level, self, player);
  }
}

void use_held_pole(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (required_player(level, self, activator) == nullptr || !can_capture(level, self, activator)) return;
  auto& pole = level.get<Checkpoint>(self);
  if (pole.owner != Team::free) {
    const Time pause = level.now() - std::exchange(pole.last_use, level.now());
    if (pause == 0ms) return;
    pole.uses = pause < longest_pause ? pole.uses + 1 : 1;
    if (pole.uses < uses_to_capture) return;
  }
  pole.uses = 0;
  capture_checkpoint(level, self, activator);
}

void finish_flag_animation(Level& level, Entity self) {
  const Team owner = level.get<Checkpoint>(self).owner;
  const FlagAnimation flying = owner == axis ? FlagAnimation::axis_flying : FlagAnimation::allied_flying;
  set_flag_animation(level, self, flies_flag_of(level, self, owner) ? flying : FlagAnimation::bare);
}

void spawn_pole(Level& level, Entity self) {
  if (!require_script_name(level, self)) return;
  if (has_flag(level, self, Checkpoint::held) && !has_flag(level, self, Checkpoint::controls_spawns)) {
    level.on_touch(self, nullptr);
    level.on_use(self, use_held_pole);
  }
  show_model(level, self, level.get<Checkpoint>(self).model);
  level.net(self).type = EntityType::flag_pole;
  level.sound_index(level.get<Checkpoint>(self).noise);
  make_solid(level, self, pole_box);
}

}  // namespace

void declare_checkpoints(Registry& registry) {
  registry.add("team_WOLF_checkpoint.wrest", use_held_pole);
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
       .think = finish_flag_animation,
       .touch = touch_pole});
}

std::optional<Objective> describe_checkpoint(const Level& level, Entity entity) {
  const auto* pole = level.find<Checkpoint>(entity);
  if (pole == nullptr) return std::nullopt;
  return Objective{.entity = entity, .kind = ObjectiveKind::checkpoint, .team = pole->owner};
}

bool take_checkpoint(Level& level, Entity checkpoint, Entity player) {
  if (level.find<Checkpoint>(checkpoint) == nullptr || !is_in_play(level, checkpoint)) return false;
  if (!can_capture(level, checkpoint, player)) return false;
  const CallScope nested(level);
  capture_checkpoint(level, checkpoint, player);
  return true;
}

std::vector<ClassEvent> checkpoint_events() {
  return {{{"team_WOLF_checkpoint"}, ScriptEvent::trigger, "That team takes it.", {"axis_capture", "allied_capture"}}};
}

}  // namespace gentity::et
