// What each action would meet when it runs: its arguments, and the entities and handlers that it names.
#include <fmt/core.h>

#include "check/passes.hpp"
#include "core/text.hpp"
#include "et/script/given_keys.hpp"
#include "game/map_data.hpp"

namespace gentity::check {
namespace {

using enum Severity;

bool is_named_point(const Thing* thing) { return thing->is({"path_corner_2", "info_train_spline_control"}); }
bool is_spline(const Thing* thing) { return thing->is({"info_train_spline_main"}); }
bool is_brush_model(const Thing* thing) { return thing->is({"func_brushmodel"}); }

/// What the bearers of one name are good for.
struct Bearers {
  bool has_point = false;
  bool has_spline = false;
  bool has_brush_model = false;
  const Thing* first_lasting = nullptr;
  const Thing* unusable = nullptr;
  const Thing* crashing = nullptr;
};

class ActionChecker {
 public:
  explicit ActionChecker(const Inspection& inspection)
      : survey_(inspection.survey),
        flow_(inspection.flow),
        start_up_(inspection.start_up),
        findings_(inspection.findings) {
    for (std::size_t i = 0; i < survey_.script.blocks.size(); ++i) {
      if (survey_.is_used(i)) block_names_.names.push_back(survey_.script.blocks[i].name);
    }
    for (const Thing* area : survey_.of_class("team_WOLF_objective")) {
      area_names_.names.push_back(survey_.keys(*area).text("description"));
    }
  }

  void check(std::size_t routine) {
    routine_ = &survey_.routines[routine];
    bool is_loading = flow_.can_run_at_load(routine);
    for (std::size_t i = 0; i < routine_->readings.size(); ++i) {
      const Reading& reading = routine_->readings[i];
      action_ = &routine_->action(i);
      can_run_ = flow_.can_run(routine, i);
      for (const Objection& objection : reading.objections) tell(objection.severity, objection.rule, objection.message);
      for (const Mention& mention : reading.mentions) {
        if (mention.triggers()) {
          check_trigger(mention);
        } else if (survey_.has_map()) {
          check_name(mention);
        }
      }
      if (action_->form().takes_pairs()) check_pairs(is_loading);
      is_loading = is_loading && reading.pace != Pace::blocks;
    }
  }

 private:
  void tell(Severity severity, std::string_view rule, std::string_view message, std::string repeat = {}) {
    const bool is_dormant = severity == error && !can_run_;
    findings_.at_line(
        action_->line, routine_->block,
        {is_dormant ? warning : severity, rule,
         fmt::format("{}: {}{}", action_->form().name, message, is_dormant ? " (fatal once anything leads here)" : ""),
         repeat.empty() ? std::string(message) : std::move(repeat)});
  }

  void check_trigger(const Mention& mention) {
    const std::string handler = in_quotes("trigger " + mention.trigger);
    if (mention.sought == Sought::everyone) {
      if (!flow_.anyone_handles(mention.trigger))
        tell(warning, "script-no-handler", "no block has a handler " + handler);
      return;
    }
    if (!flow_.callees(routine_->block, mention).empty()) return;
    const bool is_own = mention.sought == Sought::self;
    const std::optional<std::size_t> block = is_own ? routine_->block : survey_.script.find_block(mention.name);
    const bool exists = is_own || (survey_.has_map() ? !survey_.script_named(mention.name).empty() : block.has_value());
    if (exists && block) {
      const et::Block& receiver = survey_.script.blocks[*block];
      tell(warning, "script-no-handler",
           fmt::format("the block {} has no handler {}{}", in_quotes(receiver.name), handler,
                       survey_.suggest(mention.trigger, trigger_names(receiver))));
    } else if (equal_ignoring_case(mention.name, "self") || equal_ignoring_case(mention.name, "global")) {
      tell(warning, "script-no-match",
           fmt::format("trigger_if_equal takes {} for a script name; write the block's name", in_quotes(mention.name)));
    } else {
      const bool lacks_entity = survey_.has_map() && !exists;
      tell(warning, lacks_entity ? "script-no-match" : "script-no-handler",
           fmt::format("{} {}{}", lacks_entity ? "no entity has the script name" : "the script has no block",
                       in_quotes(mention.name), survey_.suggest(mention.name, block_names_)));
    }
  }

  void check_name(const Mention& mention) {
    const Things& found = survey_.found_by(mention);
    const std::string name = in_quotes(mention.name);
    if (mention.sought == Sought::spawn_area) return check_spawn_area(mention, found);
    const bool is_optional = mention.sought == Sought::any_targets;
    const Severity severity = is_optional ? warning : error;
    const std::string_view rule = is_optional ? "script-no-match" : "script-bad-reference";
    if (found.empty()) {
      const bool is_script_name = !survey_.script_named(mention.name).empty();
      return tell(severity, rule,
                  fmt::format("nothing has the targetname {}{}", name,
                              is_script_name ? ", which is a script name" : survey_.suggest_targetname(mention.name)));
    }
    const Bearers& bearers = bearers_of(found);
    const auto require = [&](bool is_there, std::string_view classname) {
      if (!is_there) tell(error, rule, fmt::format("{} is no {}", describe(*found.front()), classname));
    };
    if (mention.sought == Sought::spline) return require(bearers.has_spline, "info_train_spline_main");
    if (mention.sought == Sought::brush_model) return require(bearers.has_brush_model, "func_brushmodel");
    if ((mention.sought == Sought::marker && bearers.has_point) || action_->form().name == "spawnrubble") return;
    if (bearers.first_lasting == nullptr) {
      // One that ran during the start-up was in time, or else the level has said that it was not.
      if (!start_up_.ran(action_->line)) {
        tell(severity, rule, fmt::format("{} is gone before play begins", describe(*found.front())));
      }
      return;
    }
    const Thing& first = *bearers.first_lasting;
    if (mention.sought == Sought::constructible) require(first.is({"func_constructible"}), "func_constructible");
    if (mention.sought == Sought::vehicle) require(first.is({"script_mover"}), "script_mover");
    if (mention.sought == Sought::usable) check_use(bearers);
    if (action_->form().name == "attachtotag" && action_->words.size() > 1) check_tag(first, action_->words[1]);
  }

  const Bearers& bearers_of(const Things& found) {
    const auto [entry, is_new] = bearers_.try_emplace(&found);
    Bearers& bearers = entry->second;
    if (!is_new) return bearers;
    bearers = {.has_point = std::ranges::any_of(found, is_named_point),
               .has_spline = std::ranges::any_of(found, is_spline),
               .has_brush_model = std::ranges::any_of(found, is_brush_model),
               .crashing = needs_activator(survey_, found, true)};
    for (const Thing* thing : found | std::views::reverse) {
      if (!start_up_.lasts(*thing)) continue;
      bearers.first_lasting = thing;
      if (!start_up_.can_be_used(*thing)) bearers.unusable = thing;
    }
    return bearers;
  }

  void check_use(const Bearers& bearers) {
    if (bearers.unusable != nullptr)
      tell(error, "script-bad-reference", describe(*bearers.unusable) + " cannot be used");
    if (bearers.crashing != nullptr) {
      tell(error, "missing-activator",
           fmt::format("there is no activator, which crashes the stock game in {}", describe(*bearers.crashing)));
    }
  }

  void check_spawn_area(const Mention& mention, const Things& found) {
    const auto is_there = [&](const Thing* thing) {
      return thing->is({"team_WOLF_objective"}) || start_up_.lasts(*thing);
    };
    const auto first = std::ranges::find_if(found, is_there);
    if (first == found.end()) {
      tell(error, "script-bad-reference",
           fmt::format("no team_WOLF_objective has the description {}{}", in_quotes(mention.name),
                       survey_.suggest(mention.name, area_names_)));
    } else if (!(*first)->is({"team_WOLF_objective"})) {
      tell(warning, "script-blocks-for-ever",
           fmt::format("the first entity with the message {} is {}, so the handler stops here for good",
                       in_quotes(mention.name), describe(**first)));
    }
  }

  /// The stock models' tag files are in no map's archive, so only a file that is at hand can be judged.
  void check_tag(const Thing& parent, const std::string& tag) {
    const auto& files = survey_.map.data().content().tags;
    std::vector<std::string> known;
    for (const char* key : {"model2", "model"}) {
      const auto file = files.find(tag_file_of(survey_.keys(parent).text(key)));
      if (file == files.end()) continue;
      for (const Tag& each : file->second) known.push_back(each.name);
    }
    if (std::ranges::any_of(known, [&](const std::string& each) { return equal_ignoring_case(each, tag); })) return;
    if (known.empty()) {
      tell(note, "missing-tag", fmt::format("the .tag file of {} is not at hand", in_quotes(action_->words[0])));
    } else {
      tell(warning, "missing-tag",
           fmt::format("the model of {} has no tag {}{}", in_quotes(action_->words[0]), in_quotes(tag),
                       survey_.suggest(tag, known)));
    }
  }

  void check_pairs(bool is_loading) {
    constexpr std::size_t most_pairs = 64;
    constexpr std::size_t most_bytes = 2048;
    const std::string_view name = action_->form().name;
    const std::vector<std::string>& words = action_->words;
    if (words.size() % 2 != 0)
      tell(error, "script-argument", fmt::format("the key {} has no value", in_quotes(words.back())));
    std::size_t bytes = 0;
    for (const std::string& word : words) bytes += word.size() + 1;
    if (words.size() > 2 * most_pairs || bytes > most_bytes) {
      tell(error, "script-argument",
           fmt::format("it takes at most {} keys, and {} bytes in all", most_pairs, most_bytes));
    }
    if (name == "create") {
      if (!is_loading) tell(error, "script-too-late", "it works only from a spawn handler, before anything that waits");
      return;
    }
    if (name == "delete" && words.empty()) tell(error, "script-argument", "it needs at least one key");
    const MapEntity listed = pairs_of(*action_);
    const std::string_view classname = value_of(listed, "classname");
    if (!classname.empty() && survey_.catalogue.find(classname) == nullptr && name == "set") {
      tell(warning, "unknown-class",
           fmt::format("unknown class {}{}", in_quotes(classname),
                       survey_.suggest(classname, survey_.catalogue.names())));
    }
    for (const KeyValue& pair : listed.pairs) {
      if (et::is_script_key(survey_.blank, pair.key) || (name == "set" && !classname.empty())) continue;
      tell(name == "delete" ? error : warning, "script-argument",
           fmt::format("{} is not a key that every class has", in_quotes(pair.key)));
    }
  }

  const Survey& survey_;
  const Flow& flow_;
  const StartUp& start_up_;
  Findings& findings_;
  Candidates block_names_;
  Candidates area_names_;
  std::map<const Things*, Bearers> bearers_;

  // The action in hand.
  const Routine* routine_ = nullptr;
  const et::Action* action_ = nullptr;
  bool can_run_ = false;
};

}  // namespace

void check_script_actions(const Inspection& inspection) {
  ActionChecker checker(inspection);
  for (std::size_t i = 0; i < inspection.survey.routines.size(); ++i) checker.check(i);
}

}  // namespace gentity::check
