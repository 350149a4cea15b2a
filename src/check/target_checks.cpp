// Keys that name other entities, and entities that wait to be named.
#include <fmt/core.h>

#include "check/passes.hpp"
#include "check/spawnflags.hpp"
#include "core/text.hpp"
#include "game/map_data.hpp"

namespace gentity::check {
namespace {

using enum Severity;

/// A mapper's `target` on these is at most for the compiler, or left over.
bool ignores_target(const Thing& thing) {
  return thing.entry == nullptr ||
         thing.is({"worldspawn", "light", "lightJunior", "misc_model", "misc_gamemodel", "func_group", "info_null",
                   "info_notnull", "target_position", "misc_teleporter_dest", "target_location", "trigger_hurt",
                   "team_WOLF_objective", "misc_commandmap_marker"});
}

/// These carry players to their targets, so without one a way through the map is gone.
bool leads_to_target(const Survey& survey, const Thing& thing) {
  return thing.is({"trigger_teleport", "func_train", "func_train_rotating"}) ||
         (thing.is({"trigger_push"}) && !survey.is_et()) || (thing.is({"target_teleporter"}) && survey.is_fired(thing));
}

/// W:ET stops the map if one of these has no `target`.
bool must_have_target(const Survey& survey, const Thing& thing) {
  return survey.is_et() && (thing.is({"info_limbo_camera", "misc_constructiblemarker", "func_debris"}) ||
                            (thing.is({"target_speaker"}) && thing.has_flag(flag::speaker_seen_from_target)));
}

/// Their whole job is to use their targets.
bool only_fires(const Thing& thing) {
  return thing.is({"trigger_multiple", "trigger_once", "trigger_always", "func_button", "func_timer", "target_relay",
                   "target_delay", "target_counter", "func_invisible_user"});
}

/// Whether the entity does nothing, or stays shut or hidden, until it is used.
bool waits_for_use(const Survey& survey, const Thing& thing) {
  const MapKeys keys = survey.keys(thing);
  if (thing.is({"target_speaker"})) return !thing.has_flag(flag::starts_on) && !keys.find("wait");
  if (survey.is_et() && thing.is({"team_CTF_redspawn", "team_CTF_bluespawn"}))
    return !thing.has_flag(flag::spawn_starts_active);
  if (thing.is({"func_timer", "target_laser"})) return !thing.has_flag(flag::starts_on);
  if (thing.is({"func_door"})) return !survey.is_et() && keys.integer("health") == 0;
  if (thing.entry->is_item || thing.is({"func_plat", "target_push", "misc_spawner"}) ||
      thing.classname.starts_with("shooter_"))
    return true;
  return thing.entry->callbacks == std::vector<std::string>{"use"} || thing.is({"target_delay"});
}

class TargetChecker {
 public:
  explicit TargetChecker(const Inspection& inspection)
      : survey_(inspection.survey),
        flow_(inspection.flow),
        start_up_(inspection.start_up),
        findings_(inspection.findings) {
    for (const Thing* train : survey_.of_class("func_train")) follow_route(*train);
    for (const Thing* train : survey_.of_class("func_train_rotating")) follow_route(*train);
  }

  void check(const Thing& thing) {
    if (thing.left_out) return;
    if (thing.target.empty() && (leads_to_target(survey_, thing) || must_have_target(survey_, thing))) {
      findings_.at(thing, {}, {error, "missing-target", "needs a 'target'"});
    }
    for (const KeyMention& mention : thing.mentions) check_mention(thing, mention);
    if (thing.is({"func_constructible"})) check_stage_lists(thing);
    if (thing.entry != nullptr) check_name(thing);
  }

 private:
  void follow_route(const Thing& train) {
    for (const Thing* at = &train; at != nullptr;) {
      const Things& next = survey_.named(at->target);
      const auto corner = std::ranges::find_if(next, [](const Thing* each) { return each->is({"path_corner"}); });
      at = corner != next.end() && on_routes_.insert(*corner).second ? *corner : nullptr;
    }
  }

  [[nodiscard]] Severity weight_of_loss(const Thing& thing, std::string_view key) const {
    if (key != "target") return key == "damageparent" ? error : warning;
    const bool stops_game = must_have_target(survey_, thing) ||
                            (survey_.is_et() && thing.is({"trigger_objective_info", "trigger_heal", "trigger_ammo"}));
    if (stops_game || leads_to_target(survey_, thing) || on_routes_.contains(&thing)) return error;
    return ignores_target(thing) ? note : warning;
  }

  void check_mention(const Thing& thing, const KeyMention& mention) {
    const Things& found = survey_.named(mention.name);
    const bool is_stage = mention.key.ends_with("stages");
    if (thing.is({"target_script_trigger"}) && mention.key == "target") {
      check_script_trigger(thing);
    } else if (found.empty()) {
      const Severity severity = weight_of_loss(thing, mention.key);
      findings_.at(thing, mention.key,
                   {severity, is_stage ? "missing-stage" : "missing-target",
                    fmt::format("nothing has the targetname {}{}", in_quotes(mention.name),
                                survey_.suggest_targetname(mention.name)),
                    thing.classname + ' ' + mention.name});
    } else if (is_stage && !found.front()->is({"func_brushmodel"})) {
      findings_.at(thing, mention.key,
                   {error, "missing-stage",
                    fmt::format("the stage {} is a {}, not a func_brushmodel", in_quotes(mention.name),
                                found.front()->classname)});
    } else if (mention.key == "target") {
      check_found_targets(thing, found);
    }
  }

  void check_script_trigger(const Thing& thing) {
    const bool is_handled = thing.block && flow_.handler_for(*thing.block, {et::ScriptEvent::trigger, thing.target});
    const Things& targets = survey_.named(thing.target);
    if (is_handled || targets.size() > 1 || (targets.size() == 1 && targets.front() != &thing)) return;
    std::string why = "it has no script name";
    if (thing.block) {
      why = fmt::format("its block has no handler {}{}", in_quotes("trigger " + thing.target),
                        survey_.suggest(thing.target, trigger_names(survey_.script.blocks[*thing.block])));
    } else if (!thing.scriptname.empty()) {
      why = "the script has no block " + in_quotes(thing.scriptname);
    }
    findings_.at(thing, "target", {warning, "script-no-handler", "does nothing: " + why});
  }

  void check_found_targets(const Thing& thing, const Things& found) {
    const bool fires = only_fires(thing);
    const bool teleports = thing.is({"trigger_teleport", "target_teleporter"});
    if (fires && equal_ignoring_case(thing.target, thing.targetname)) {
      findings_.at(thing, "target", {warning, "self-target", "targets itself, which the game skips"});
    }
    if (on_routes_.contains(&thing)) {
      if (const Thing* victim = needs_activator(survey_, found, false)) {
        findings_.at(thing, "target",
                     {error, "missing-activator",
                      fmt::format("a train fires this with no activator, which crashes the stock game in {}",
                                  describe(*victim))});
      }
    }
    if (!fires && !teleports) return;
    const auto [answer, is_new] = answers_.try_emplace({&found, fires});
    if (is_new) {
      answer->second = std::ranges::any_of(found, [&](const Thing* target) {
        return fires ? start_up_.can_be_used(*target) : start_up_.lasts(*target);
      });
    }
    if (answer->second) return;
    const Thing& first = *found.front();
    findings_.at(thing, "target",
                 {teleports ? weight_of_loss(thing, "target") : warning, "inert-target",
                  fmt::format("its target, {}, {}", describe(first),
                              start_up_.lasts(first) ? "cannot be used" : "is gone before play begins"),
                  thing.target});
  }

  void check_stage_lists(const Thing& thing) {
    const auto count = [&](const char* key) {
      const std::string list = survey_.keys(thing).text(key);
      if (!list.empty() && !list.ends_with(';')) {
        findings_.at(thing, key, {warning, "missing-stage", "the game ignores a last stage that no semicolon ends"});
      }
      return std::ranges::count(list, ';');
    };
    const auto stages = count("constages");
    if (const auto ruins = count("desstages"); ruins != 0 && ruins != stages) {
      findings_.at(thing, "desstages",
                   {error, "missing-stage", fmt::format("lists {} 'desstages' for {} 'constages'", ruins, stages)});
    }
  }

  void check_name(const Thing& thing) {
    if (thing.targetname.empty() || survey_.is_fired(thing)) return;
    const std::string name = in_quotes(thing.targetname);
    const bool is_mentioned = survey_.is_mentioned(thing.targetname);
    const auto meant = is_mentioned ? std::nullopt : survey_.mistyped(thing.targetname, survey_.mentioned_names());
    const std::string hint = meant ? fmt::format("; did you mean {}?", *meant) : "";
    // Mappers take these for mere markers too.
    const bool is_aimed_at = is_mentioned && thing.is({"target_push", "target_teleporter"});
    if (waits_for_use(survey_, thing) && !is_aimed_at) {
      findings_.at(thing, "targetname",
                   {warning, "never-fired", fmt::format("waits to be used, but nothing fires {}{}", name, hint),
                    thing.targetname});
      return;
    }
    // The compiler takes out the lights that aim at markers.
    const bool has_lights = !survey_.is_compiled();
    const bool is_marker = thing.is({"info_null", "info_notnull", "target_position"});
    const bool matters =
        (meant && !is_marker) || thing.is({"misc_teleporter_dest"}) || (has_lights && thing.is({"target_position"}));
    const bool is_customary = thing.is({"info_null", "info_notnull"}) || !thing.scriptname.empty();
    if (is_mentioned || (is_customary && !matters)) return;
    findings_.at(thing, "targetname",
                 {matters ? warning : note, "unused-name",
                  fmt::format("nothing refers to {}{}", name, matters ? hint : ""), thing.targetname});
  }

  const Survey& survey_;
  const Flow& flow_;
  const StartUp& start_up_;
  Findings& findings_;
  std::set<const Thing*> on_routes_;
  std::map<std::pair<const Things*, bool>, bool> answers_;
};

/// Only a change to a compiled map's entity text leaves brushes behind.
void check_models(const Survey& survey, Findings& findings) {
  const World& world = survey.map.data().world();
  std::vector<bool> is_owned(world.model_count());
  for (const Thing& thing : survey.things) {
    if (thing.brush_model != 0) is_owned[thing.brush_model] = true;
  }
  for (int number = 1; number < world.model_count(); ++number) {
    if (is_owned[number]) continue;
    findings.at_map({warning, "unused-model",
                     fmt::format("no entity has the model *{}, so its brushes at {} are not in the game", number,
                                 to_string(center(world.model_bounds(number))))});
  }
}

}  // namespace

const Thing* needs_activator(const Survey& survey, const Things& used, bool by_script) {
  // Relays behind more than this are passed over, so that many users of one long chain do not take quadratic time.
  constexpr std::size_t most_followed = 256;
  Things open(used.begin(), used.begin() + std::min<std::ptrdiff_t>(std::ssize(used), most_followed));
  const std::size_t direct = open.size();
  for (std::size_t i = 0; i < open.size(); ++i) {
    const Thing& thing = *open[i];
    const bool holds = thing.is({"team_WOLF_checkpoint"}) && thing.has_flag(flag::checkpoint_must_be_held) &&
                       !thing.has_flag(flag::checkpoint_controls_spawns);
    if (thing.is({"target_teleporter", "target_give", "target_push", "target_remove_powerups"}) || holds ||
        (thing.is({"target_print"}) && thing.has_flag(flag::print_is_private) && survey.is_et()) ||
        (thing.is({"func_invisible_user"}) && by_script && i < direct)) {
      return &thing;
    }
    if (!thing.is({"target_relay", "target_delay", "target_counter", "target_alarm"})) continue;
    for (const Thing* next : survey.named(thing.target) | std::views::take(most_followed - open.size())) {
      open.push_back(next);
    }
  }
  return nullptr;
}

void check_targets(const Inspection& inspection) {
  if (!inspection.survey.has_map()) return;
  TargetChecker checker(inspection);
  for (const Thing& thing : inspection.survey.things) checker.check(thing);
  check_models(inspection.survey, inspection.findings);
}

}  // namespace gentity::check
