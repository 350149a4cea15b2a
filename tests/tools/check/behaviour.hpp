// What a map does when it is played, as the yardstick of whether a change has broken it. It knows nothing of the
// checker.
#pragma once

#include <fmt/core.h>

#include <ranges>
#include <set>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "games/et/classes/activation.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/script/runner.hpp"
#include "gentity/gentity.hpp"

namespace gentity::test {

/// One action on a level that has just started.
struct Stimulus {
  int entity = 0;                              ///< Index in the map. With 0, only the start-up is watched.
  const et::ScriptHandler* handler = nullptr;  ///< The event to raise. If null, a player of each team tries the entity.
};

/// Something that follows: an entity is used, changes state or arrives; a line of the script runs or blocks; or the
/// player is moved.
struct Effect {
  std::string what;
  int entity = -1;
  int line = 0;

  auto operator<=>(const Effect&) const = default;
};

using Effects = std::set<Effect>;

/// Plays each stimulus from the same saved start.
class StimulusPlayer {
 public:
  explicit StimulusPlayer(const Map& map) : level_(open_level(map, watched())) {
    is_open_ = true;
    level_.run(1s);
    start_up_ = effects_;
    const bool is_et = map.game() == GameKind::et;
    for (const int client : {0, 1}) {
      const std::optional<Team> team = is_et ? std::optional(client == 0 ? Team::red : Team::blue) : std::nullopt;
      level_.apply(input::Join{.client = client, .team = team, .in_transit = true});
      level_.apply(input::Place{client, {0, 200.0F * static_cast<float>(client), 30000}});
    }
    start_ = level_.save();
  }
  StimulusPlayer(const StimulusPlayer&) = delete;
  StimulusPlayer& operator=(const StimulusPlayer&) = delete;

  Effects play(const Stimulus& stimulus) {
    if (stimulus.entity == 0) return start_up_;
    level_.restore(start_);
    level_.random() = Random(1);
    effects_.clear();
    subject_ = stimulus.entity;
    for (const Entity entity : level_.entities()) {
      if (!level_.alive(entity) || record_of(level_, entity).map_index != stimulus.entity) continue;
      if (stimulus.handler != nullptr) {
        et::raise_event(level_, entity, stimulus.handler->event, stimulus.handler->parameter);
      } else {
        for (const int client : {0, 1}) try_out(entity, level_.player(client));
      }
    }
    level_.run(2500ms);
    return effects_;
  }

 private:
  LevelOptions watched() {
    return {.event_log = [this](const LogEvent& event) { note(event); }};
  }

  void note(const LogEvent& event) {
    if (event.kind == "action" || event.kind == "blocks" || event.kind == "warning") {
      // `wait` and `remove` affect only the running entity.
      const bool is_idle = event.text.starts_with("wait") || event.text == "remove";
      // A warning is about the action before it.
      if (event.kind != "warning") line_ = event.line;
      if (!is_idle) effects_.insert({std::string(event.kind), -1, line_});
    }
    // Until the level has been opened, it cannot be asked which entity this is.
    if ((event.kind != "use" && event.kind != "state" && event.kind != "reached") || !is_open_) return;
    const int entity = level_.alive(event.entity) ? record_of(level_, event.entity).map_index : -1;
    const std::string_view detail = event.kind == "state" ? event.text : "";
    if (entity != subject_) effects_.insert({fmt::format("{} {} {}", event.kind, event.classname, detail), entity});
  }

  void try_out(Entity entity, Entity player) {
    if (!level_.alive(entity)) return;
    const std::string classname(level_.classname(entity));
    PlayerState& state = *level_.player_state(player);
    const std::pair before(state.origin, state.velocity);
    call(level_, Callback::touch, entity, player);
    if (std::pair(state.origin, state.velocity) != before) {
      effects_.insert(
          {fmt::format("moves the player to {} at {}", to_string(state.origin), to_string(state.velocity))});
      level_.apply(input::Place{static_cast<int>(player.slot), before.first});
    }
    if (level_.map().game() == GameKind::et) et::activate(level_, entity, player);
    if (classname == "func_constructible" && level_.alive(entity)) et::construct(level_, entity);
    // Dynamite and spawning players fire the targets of these classes.
    if (classname == "trigger_objective_info" || classname.starts_with("info_player_") ||
        classname.ends_with("spawn")) {
      level_.fire_targets(entity, player);
    }
    level_.damage(entity, {.amount = 10000, .attacker = player, .inflictor = player, .means = Means::dynamite});
  }

  Effects effects_;
  Effects start_up_;
  int subject_ = 0;
  int line_ = 0;
  bool is_open_ = false;
  Level level_;
  std::string start_;
};

/// An unchanged map's effects, against which changed ones are played.
class BaselineEffects {
 public:
  explicit BaselineEffects(const Map& map) : map_(map) {
    const et::Script& script = et::script_of(map_);
    std::set<std::size_t> blocks;
    stimuli_.emplace_back();
    for (const MapEntity& entity : map_.data().entities() | std::views::drop(1)) {
      const bool is_manager = value_of(entity, "classname") == "script_multiplayer";
      const auto block = script.find_block(is_manager ? "game_manager" : value_of(entity, "scriptname"));
      if (block || !value_of(entity, "target").empty()) stimuli_.push_back({entity.index});
      if (!block || !blocks.insert(*block).second) continue;
      for (const et::ScriptHandler& handler : script.blocks[*block].handlers) {
        if (handler.event != et::ScriptEvent::spawn) stimuli_.push_back({entity.index, &handler});
      }
    }
    StimulusPlayer stimulus_player(map_);
    for (const Stimulus& stimulus : stimuli_) effects_.push_back(stimulus_player.play(stimulus));
  }

  /// Whether an effect is lost once this entity has been changed. What was done to it, or by it, does not count if
  /// it has been removed and others of its kind still do and suffer the same.
  [[nodiscard]] bool is_broken_at_entity(const Map& changed, int entity, bool removed) const {
    StimulusPlayer stimulus_player(changed);
    Effects orphaned;
    std::vector<Effects> played;
    for (std::size_t i = 0; i < stimuli_.size(); ++i) {
      const Effects& now = played.emplace_back(stimulus_player.play(stimuli_[i]));
      for (const Effect& effect : effects_[i]) {
        if (now.contains(effect)) continue;
        if (removed && effect.entity == entity && (stimuli_[i].entity == 0 || befalls_namesake(effect, now))) continue;
        if (!removed || stimuli_[i].entity != entity) return true;
        orphaned.insert(effect);
      }
    }
    const auto has_stopped = [&](const Effect& effect) {
      return std::ranges::none_of(played, [&](const Effects& now) { return now.contains(effect); });
    };
    // Its namesakes' handlers were not raised, and would do as its own did.
    if (has_script_namesake(entity))
      std::erase_if(orphaned, [&](const Effect& each) { return !by_players(each, entity); });
    return std::ranges::any_of(orphaned, has_stopped);
  }

  /// Whether the effects differ once this line of the script has been changed.
  [[nodiscard]] bool is_broken_at_line(const Map& changed, int line) const {
    StimulusPlayer stimulus_player(changed);
    for (std::size_t i = 0; i < stimuli_.size(); ++i) {
      if (effects_[i].contains({"action", -1, line}) && stimulus_player.play(stimuli_[i]) != effects_[i]) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] std::string key_of(int entity, std::string_view key) const {
    return lowercase(value_of(map_.data().entities().at(entity), key));
  }

  [[nodiscard]] bool befalls_namesake(const Effect& lost, const Effects& now) const {
    return std::ranges::any_of(now, [&](const Effect& other) {
      return other.what == lost.what && other.entity >= 0 &&
             key_of(other.entity, "targetname") == key_of(lost.entity, "targetname");
    });
  }

  [[nodiscard]] bool has_script_namesake(int entity) const {
    const std::string name = key_of(entity, "scriptname");
    return !name.empty() && std::ranges::count_if(map_.data().entities(), [&](const MapEntity& other) {
                              return equal_ignoring_case(value_of(other, "scriptname"), name);
                            }) > 1;
  }

  [[nodiscard]] bool by_players(const Effect& effect, int entity) const {
    for (std::size_t i = 0; i < stimuli_.size(); ++i) {
      if (stimuli_[i].entity == entity && stimuli_[i].handler == nullptr) return effects_[i].contains(effect);
    }
    return false;
  }

  Map map_;
  std::vector<Stimulus> stimuli_;
  std::vector<Effects> effects_;  ///< Indexed like `stimuli_`.
};

/// The handlers and actions that the game gives an entity of each of these script names.
inline std::string programs_of(const et::Script& script, const std::set<std::string>& names) {
  std::string text;
  for (const std::string& name : names) {
    const std::optional<std::size_t> block = script.find_block(name);
    if (!block) continue;
    text += name + '\n';
    for (const et::ScriptHandler& handler : script.blocks[*block].handlers) {
      text += fmt::format(" {} {}\n", to_string(handler.event), handler.parameter);
      for (const et::ScriptAction& action : handler.actions) text += fmt::format("  {} {}\n", action.verb, action.text);
    }
  }
  return text;
}

}  // namespace gentity::test
