#include "games/et/script/script_classes.hpp"

#include "engine/level/diagnostics.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/script/class_events.hpp"
#include "games/et/script/runner.hpp"
#include "games/et/shown/numbers.hpp"

namespace gentity::et {
namespace {

struct FakeBrush {
  static constexpr std::string_view part_name = "fake_brush";

  std::optional<Vec3> origin;
  std::optional<Vec3> mins;
  std::optional<Vec3> maxs;
  std::optional<Contents> contents;

  void declare(Fields& fields) {
    fields.key("origin", origin, "Where it is.");
    fields.key("mins", mins, "The box's least corner, from the origin.");
    fields.key("maxs", maxs, "Its greatest corner.");
    fields.key("contents", contents, "1 is solid; 65536 stops only players.");
  }
};

void spawn_fake_brush(Level& level, Entity self) {
  const auto& brush = level.get<FakeBrush>(self);
  if (!brush.origin || !brush.mins || !brush.maxs || !brush.contents) {
    warn_fatal(level, self, "missing-key", "needs `origin`, `mins`, `maxs` and `contents`, and is left out");
    return level.free(self);
  }
  SharedState& shared = level.shared(self);
  shared.box = {min(*brush.mins, *brush.maxs), max(*brush.mins, *brush.maxs)};
  shared.contents = *brush.contents;
  level.net(self);
  level.link(self);
}

void spawn_game_manager(Level& level, Entity self) {
  if (game_manager(level)) {
    warn_fatal(level, self, "duplicate-entity", "a map has only one of these, so it is left out");
    return level.free(self);
  }
  script_globals(level).game_manager = self;
  level.add<ScriptName>(self).name = manager_name;
  level.shared(self).server_flags = server_flag::broadcast;
  level.net(self).type = EntityType::game_manager;
  fixed_number(level, self);
  level.link(self);
}

void use_script_trigger(Level& level, Entity self, Entity other, Entity /*activator*/) {
  const std::string name(level.target(self));
  if (!name.empty()) raise_event(level, self, ScriptEvent::trigger, name);
  // The `target` is usually only a handler's name, so it is no fault if no entity has that name.
  if (!level.named(name).empty()) level.fire_targets(self, other);
}

}  // namespace

std::vector<ClassEvent> script_class_events() {
  return {
      {{"script_multiplayer"},
       ScriptEvent::trigger,
       "Time is up, and the winner is not -1. The round ends straight after.",
       {"timelimit_hit"}},
      {{"script_multiplayer"},
       ScriptEvent::trigger,
       "That happens to a `team_CTF_redflag`. The game names the other team for a drop.",
       {"axis_object_stolen", "axis_object_returned", "allied_object_dropped"}},
      {{"script_multiplayer"},
       ScriptEvent::trigger,
       "The same for a `team_CTF_blueflag`.",
       {"allied_object_stolen", "allied_object_returned", "axis_object_dropped"}},
      {.classes = {"target_script_trigger"},
       .event = ScriptEvent::trigger,
       .help = "It is used.",
       .cause = ClassEvent::Cause::use,
       .parameter_key = "target"},
  };
}

void declare_script_classes(Registry& registry) {
  registry.add({.name = "script_multiplayer",
                .help = "Runs the script's `game_manager` block, which sets up the round. A map has one.",
                .spawn = spawn_game_manager});
  registry.add({.name = "target_script_trigger",
                .help = "When used, raises `trigger` on its own script with its `target` as the name, then fires it.",
                .use = use_script_trigger});
  registry.add({.name = "func_fakebrush",
                .help = "An unseen box, with which a script closes a gap in a compiled map.",
                .parts = {part<FakeBrush>},
                .spawn = spawn_fake_brush});
}

}  // namespace gentity::et
