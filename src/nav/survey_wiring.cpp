// Follows targets and script handlers, to learn what a trigger sets off and where a script moves an entity.
#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/level/classes/classes.hpp"
#include "games/et/queries.hpp"
#include "games/et/script/language.hpp"
#include "games/et/script/splines.hpp"
#include "nav/survey_parts.hpp"

namespace gentity::nav {
namespace {

constexpr std::size_t most_fired = 64;
constexpr std::size_t most_scripted_positions = 12;
constexpr int longest_delay_ms = 600'000;

/// The names that the handler always passes to `alertentity`, with the time that it has waited by then.
std::vector<std::pair<std::string_view, int>> alerted_by(const et::ScriptHandler& handler) {
  std::vector<std::pair<std::string_view, int>> names;
  int waited = 0;
  for (const et::ScriptAction& action : handler.actions) {
    const et::ActionArguments& arguments = action.arguments;
    const std::string_view verb = action.definition().name;
    if (verb == "wait" && !arguments.given.empty()) {
      waited = std::min(waited + std::clamp(arguments.given.back().integer, 0, longest_delay_ms), longest_delay_ms);
    } else if (arguments.blocking != et::Blocking::goes_on) {
      break;
    } else if (verb == "alertentity" && !action.words.empty()) {
      names.emplace_back(action.words.front(), waited);
    }
  }
  return names;
}

class TargetWalker {
 public:
  explicit TargetWalker(const Level& level) : level_(level) {}

  std::vector<FiredTarget> from(Entity source) {
    fire({source});
    // `fire` adds to the list.
    for (std::size_t i = 0; i < fired_.size(); ++i) {  // NOLINT(modernize-loop-convert)
      FiredTarget target = fired_[i];
      const std::string_view classname = level_.classname(target.entity);
      if (classname == "target_relay" || classname == "trigger_multiple") {
        target.teams &= admitted_teams(level_, target.entity);
        fire(target);
      } else if (classname == "target_delay" || classname == "func_button") {
        target.delay_ms += std::clamp(to_int(delay_of(level_, target.entity) * 1000), 0, longest_delay_ms);
        fire(target);
      } else if (classname == "target_script_trigger") {
        run_handlers(target, et::ScriptEvent::trigger, level_.target(target.entity));
      }
    }
    return std::move(fired_);
  }

 private:
  void fire(const FiredTarget& firer) {
    add(level_.target(firer.entity), firer);
    run_handlers(firer, et::ScriptEvent::activate, {});
  }

  void run_handlers(const FiredTarget& owner, et::ScriptEvent event, std::string_view parameter) {
    const et::ScriptBlock* block =
        level_.map().game() == GameKind::et ? et::script_status(level_, owner.entity).block : nullptr;
    if (block == nullptr) return;
    for (const et::ScriptHandler& handler : block->handlers) {
      if (handler.event != event || (!parameter.empty() && !equal_ignoring_case(handler.parameter, parameter)))
        continue;
      FiredTarget cause = owner;
      if (equal_ignoring_case(handler.parameter, "axis")) cause.teams &= team_bit(Team::red) | team_bit(Team::free);
      if (equal_ignoring_case(handler.parameter, "allies")) cause.teams &= team_bit(Team::blue) | team_bit(Team::free);
      cause.by_script = true;
      for (const auto& [name, waited] : alerted_by(handler)) {
        cause.delay_ms = owner.delay_ms + waited;
        add(name, cause);
      }
    }
  }

  void add(std::string_view name, FiredTarget cause) {
    if (name.empty()) return;
    for (const Entity entity : level_.named(name)) {
      cause.entity = entity;
      const auto known = std::ranges::find(fired_, entity, &FiredTarget::entity);
      if (known != fired_.end()) {
        known->teams |= cause.teams;
      } else if (fired_.size() < most_fired) {
        fired_.push_back(cause);
      }
    }
  }

  const Level& level_;
  std::vector<FiredTarget> fired_;
};

std::optional<Vec3> marker_origin(Level& level, const et::ActionArgument* name) {
  if (name == nullptr) return std::nullopt;
  if (const et::PathCorner* point = et::splines_of(level).find_point(name->text)) return point->origin;
  const std::vector<Entity> named = level.named(name->text);
  return named.empty() ? std::nullopt : std::optional(level.shared(named.front()).origin);
}

}  // namespace

std::vector<FiredTarget> fired_by(const Level& level, Entity source) { return TargetWalker(level).from(source); }

std::uint8_t admitted_teams(const Level& level, Entity entity) {
  const std::uint32_t flags = level.spawnflags(entity);
  // In W:ET, `Team::free` stands for either team. In the arena it is a team that these flags shut out.
  const std::uint8_t either = level.map().game() == GameKind::et ? team_bit(Team::free) : 0;
  if ((flags & 1) != 0) return either | team_bit(Team::red);
  return (flags & 2) != 0 ? either | team_bit(Team::blue) : all_teams;
}

std::vector<Volume> scripted_positions(Level& level, Entity entity) {
  std::vector<Volume> positions;
  const et::ScriptBlock* block = level.map().game() == GameKind::et ? et::script_status(level, entity).block : nullptr;
  if (block == nullptr) return positions;
  for (const et::ScriptHandler& handler : block->handlers) {
    // Only the position in which a handler leaves the entity lasts.
    Volume position = Volume::of(level.shared(entity));
    const Volume before = position;
    for (const et::ScriptAction& action : handler.actions) {
      const et::ActionArguments& arguments = action.arguments;
      const std::string_view verb = action.definition().name;
      if (verb == "followspline" || verb == "followpath") return {};
      if (verb == "gotomarker" || verb == "setposition") {
        const std::optional<Vec3> marker = marker_origin(level, arguments.find("MARKER"));
        const std::optional<Vec3> other = marker_origin(level, arguments.find("OTHER"));
        if (marker) position.origin = other ? position.origin + (*marker - *other) : *marker;
      } else if (verb == "faceangles" && position.model != 0 && arguments.find("ROLL") != nullptr) {
        const auto angle = [&](std::string_view name) { return static_cast<float>(arguments.at(name).integer); };
        position.angles = {angle("PITCH"), angle("YAW"), angle("ROLL")};
      }
    }
    if (position != before && positions.size() < most_scripted_positions) positions.push_back(position);
  }
  return positions;
}

}  // namespace gentity::nav
