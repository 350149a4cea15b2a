// Checks classnames, keys, values and spawnflags against the classes' declarations.
#include <fmt/core.h>

#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "games/et/script/language.hpp"
#include "tools/check/passes/key_values.hpp"
#include "tools/check/passes/passes.hpp"
#include "tools/check/reference/class_catalog.hpp"
#include "tools/check/reference/undeclared_keys.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

constexpr et::PerEdition<bool> plain_game_lacks_fakebrush{.v2_60 = true, .legacy = false};

const KeyDescription* declared_key(const ClassCatalog& catalog, const ClassInfo& entry, std::string_view name) {
  const KeyDescription* own = find_key(entry.keys, name);
  return own != nullptr ? own : find_key(catalog.common_keys, name);
}

class KeyChecker {
 public:
  explicit KeyChecker(const CheckContext& context)
      : index_(context.index), findings_(context.findings), classnames_{index_.catalog.names()} {
    std::erase(classnames_.names, "worldspawn");
    if (index_.is_et()) other_ = class_catalog(GameKind::et, other_edition(index_.map.edition()));
    for (const ClassInfo& entry : index_.catalog.classes) {
      for (const KeyDescription& key : entry.keys) keys_of_any_class_.insert(lowercase(key.name));
    }
  }

  void check(const MapEntityInfo& entity) {
    if (entity.excluded) return;
    if (entity.class_info == nullptr) return check_unknown_class(entity);
    std::map<std::string, std::string_view> earlier;
    for (std::size_t i = 0; i < entity.source->pairs.size(); ++i) {
      const KeyValue& pair = entity.source->pairs[i];
      check_pair(entity, i);
      const auto [first, is_new] = earlier.try_emplace(lowercase(pair.key), pair.value);
      if (!is_new && first->second != pair.value && !is_tool_key(pair.key)) {
        findings_.at_pair(entity, i,
                          make_finding(warning, "duplicate-key",
                                       fmt::format("has the key {} twice; the game takes the {}", in_quotes(pair.key),
                                                   index_.keys(entity).is_common(pair.key) ? "last" : "first")));
      }
    }
    check_spawnflags(entity);
    if (!index_.is_et()) return;
    check_fatal_values(entity);
    check_effects(entity);
    if (entity.is({"func_fakebrush"}) && plain_game_lacks_fakebrush(index_.map.edition())) {
      findings_.at(entity, {}, make_finding(note, "needs-etpro", "this class needs ETPro: plain W:ET 2.60 refuses it"),
                   entity.classname);
    }
  }

  /// Checks values that `set` gives to keys with a fixed list of words. The script passes check its other values.
  void check_set_values(const MapEntityInfo& entity) {
    if (entity.class_info == nullptr || !entity.block || index_.entities_with_block(*entity.block).front() != &entity)
      return;
    for (const ScriptSetKey& set : index_.keys_set_on(entity)) {
      const KeyDescription* key = declared_key(index_.catalog, *entity.class_info, set.key);
      if (key == nullptr || key->words.empty()) continue;
      check_value(*key, set.value, [&](Diagnostic finding, std::string group) {
        findings_.at_line(set.line, entity.block, std::move(finding), std::move(group));
      });
    }
  }

 private:
  /// Such as "only ET: Legacy has the key 'id'".
  [[nodiscard]] std::string only_other_has(std::string_view what) const {
    return fmt::format("only {} has {}", title_of(other_edition(index_.map.edition())), what);
  }

  [[nodiscard]] std::string_view own_title() const { return title_of(index_.map.edition()); }

  void check_unknown_class(const MapEntityInfo& entity) {
    if (entity.classname.empty())
      return findings_.at(entity, {}, make_finding(warning, "unknown-class", "has no classname"));
    if (entity.classname != "worldspawn" && other_.find(entity.classname) != nullptr) {
      return findings_.at(
          entity, {},
          make_finding(warning, "unknown-class",
                       fmt::format("{}, so {} leaves it out", only_other_has("this class"), own_title())),
          entity.classname);
    }
    const std::string hint = index_.suggest(entity.classname, classnames_);
    findings_.at(entity, {},
                 make_finding(warning, "unknown-class",
                              fmt::format("unknown class {}, so it is left out{}", in_quotes(entity.classname), hint)),
                 entity.classname);
  }

  void check_pair(const MapEntityInfo& entity, std::size_t index) {
    const auto& [name, value] = entity.source->pairs[index];
    const KeyDescription* key = declared_key(index_.catalog, *entity.class_info, name);
    if (key == nullptr) return check_undeclared(entity, index);
    if (index_.is_et() && name != key->name && !index_.keys(entity).is_common(name)) {
      findings_.at_pair(
          entity, index,
          make_finding(warning, "key-case", fmt::format("W:ET reads this key only as {}", in_quotes(key->name))), name);
    } else {
      check_value(*key, value, [&](Diagnostic finding, std::string group) {
        findings_.at_pair(entity, index, std::move(finding), std::move(group));
      });
    }
  }

  /// W:ET reads some keys into the field of another, such as `time` into `speed`.
  [[nodiscard]] bool is_alias(const MapEntityInfo& entity, std::size_t index) const {
    const MapKeys alone = et::as_keys(index_.blank, std::span(entity.source->pairs).subspan(index, 1));
    return std::ranges::any_of(entity.class_info->keys,
                               [&](const KeyDescription& key) { return alone.find(key.name).has_value(); });
  }

  /// Reports keys that look right in an editor, but do nothing in W:ET.
  void check_effects(const MapEntityInfo& entity) {
    if (entity.is({"func_button"}) && index_.keys(entity).find("allowteams")) {
      findings_.at(entity, "allowteams",
                   make_finding(warning, "no-effect", "either team can press a button, whatever 'allowteams' says"),
                   entity.classname);
    }
    if (entity.is({"target_give"}) && !entity.target.empty()) {
      findings_.at(entity, "target",
                   make_finding(warning, "no-effect", "gives nothing in W:ET, and only hides its items"),
                   entity.classname);
    }
  }

  void check_undeclared(const MapEntityInfo& entity, std::size_t index) {
    const std::string& name = entity.source->pairs[index].key;
    if (index_.is_et() && is_alias(entity, index)) return;
    if (const ClassInfo* there = other_.find(entity.classname);
        there != nullptr && declared_key(other_, *there, name) != nullptr) {
      return findings_.at_pair(
          entity, index,
          make_finding(warning, "unknown-key",
                       fmt::format("{}, so {} ignores it", only_other_has("the key " + in_quotes(name)), own_title())),
          name);
    }
    if (is_tool_key(name) || (entity.created && et::is_script_key(index_.blank, name))) return;
    if (index_.keys(entity).is_common(name) || keys_of_any_class_.contains(lowercase(name))) {
      return findings_.at_pair(
          entity, index,
          make_finding(note, "unused-key", fmt::format("this class makes no use of {}", in_quotes(name))),
          entity.classname + ' ' + name);
    }
    std::vector<std::string> known;
    for (const auto* keys : {&entity.class_info->keys, &index_.catalog.common_keys}) {
      for (const KeyDescription& key : *keys) known.push_back(key.name);
    }
    const std::string hint = index_.suggest(name, known);
    // Authors often sign their maps with made-up keys of the worldspawn.
    const bool is_remark = entity.is({"worldspawn"}) && hint.empty();
    findings_.at_pair(
        entity, index,
        make_finding(is_remark ? note : warning, "unknown-key", fmt::format("unknown key {}{}", in_quotes(name), hint)),
        name);
  }

  void check_spawnflags(const MapEntityInfo& entity) {
    std::uint32_t unknown = entity.spawnflags & ~entity.class_info->known_flags();
    if (const ClassInfo* there = other_.find(entity.classname);
        there != nullptr && (unknown & there->known_flags()) != 0) {
      const std::string flags = fmt::format("the spawnflag {}", unknown & there->known_flags());
      findings_.at(entity, "spawnflags",
                   make_finding(note, "unknown-spawnflag",
                                fmt::format("{}, so {} ignores it", only_other_has(flags), own_title())),
                   flags);
      unknown &= ~there->known_flags();
    }
    if (unknown == 0) return;
    findings_.at(
        entity, "spawnflags",
        make_finding(note, "unknown-spawnflag", fmt::format("this class has no use for {} of its spawnflags", unknown)),
        fmt::format("{} {}", entity.classname, unknown));
  }

  /// Reports values that stop W:ET, but that gentity's classes accept silently.
  void check_fatal_values(const MapEntityInfo& entity) {
    if (entity.is({"info_train_spline_main"}) && index_.keys(entity).find("control5")) {
      findings_.at(entity, "control5",
                   stops_start(make_finding(error, "stock-limit", "the stock game allows a spline 4 controls")));
    }
    if (entity.is({"shooter_grenade"}) && index_.is_fired(entity)) {
      findings_.at(entity, {}, make_finding(error, "crashing-class", "crashes the stock game when it is fired"));
    }
  }

  const MapIndex& index_;
  FindingCollector& findings_;
  ClassCatalog other_;  ///< The other edition's classes; empty for an arena map.
  SuggestionList classnames_;
  std::set<std::string> keys_of_any_class_;
};

}  // namespace

void check_keys(const CheckContext& context) {
  KeyChecker checker(context);
  for (const MapEntityInfo& entity : context.index.entities) {
    checker.check(entity);
    checker.check_set_values(entity);
  }
}

}  // namespace gentity::check
