// Seeded mistakes in maps and scripts, and how often the checker points at those that break something.
#pragma once

#include <random>

#include "games/et/script/tokens.hpp"
#include "support/map_text.hpp"
#include "tools/check/behaviour.hpp"
#include "tools/check/check.hpp"

namespace gentity::test {

struct MutationCounts {
  int made = 0;
  int broken = 0;
  int caught = 0;  ///< Counts only mutants that are broken.

  MutationCounts& operator+=(const MutationCounts& other) {
    made += other.made;
    broken += other.broken;
    caught += other.caught;
    return *this;
  }
};

struct MutationResults {
  std::map<std::string, MutationCounts> tallies;  ///< By kind of mutation.
  std::vector<std::string> misses;
  int caught_by_brushes_alone = 0;  ///< Removals that show only as brushes left behind, which a source would not have.

  [[nodiscard]] MutationCounts total() const {
    MutationCounts sum;
    for (const auto& [kind, tally] : tallies) sum += tally;
    return sum;
  }
};

/// A mutant is caught if it has a warning or an error at the right place, and the original has none of that rule there.
class Mutator {
 public:
  /// With `script_alone`, the checker is given only the map's script.
  Mutator(const Map& map, bool script_alone, std::uint32_t seed, MutationResults& study)
      : map_(map),
        script_alone_(script_alone),
        file_(map.data().script->file()),
        script_(et::script_of(map_)),
        baseline_(map),
        random_(seed),
        study_(study) {
    std::vector<Diagnostic> ignored;
    tokens_ = et::tokenize(file_.bytes, ignored);
    for (const Diagnostic& finding : findings_of(map_)) known_.insert(identity_of(finding));
    for (const MapEntity& entity : entities()) {
      const bool is_manager = value_of(entity, "classname") == "script_multiplayer";
      script_names_.emplace(is_manager ? "game_manager" : value_of(entity, "scriptname"));
    }
  }

  /// Makes up to this many of each kind, each at another place.
  void mutate(std::size_t count) {
    if (!script_alone_) {
      for (const char* key : {"target", "targetname", "scriptname"}) {
        for (const int entity : some(entities_with({key}), count)) rename(entity, key);
      }
      for (const int entity : some(entities_with({"target", "targetname", "scriptname"}), count)) remove(entity);
    }
    std::vector<int> actions;
    std::vector<int> names;
    std::vector<int> braces;
    find_places(actions, names, braces);
    for (const int token : some(actions, count)) misspell_action(token);
    for (const int token : some(names, count)) rename_in_script(token);
    for (const int token : some(braces, count)) drop_brace(token);
  }

 private:
  using Identity = std::tuple<std::string, Severity, std::string, int, std::string>;
  using Place = std::function<bool(const Diagnostic&)>;

  [[nodiscard]] const std::vector<MapEntity>& entities() const { return map_.data().entities(); }

  static Identity identity_of(const Diagnostic& finding) {
    // Findings about the whole map share the worldspawn's line, so their messages tell them apart.
    const bool is_of_map = finding.rule == "unused-model" || finding.entity == 0;
    return {finding.rule, finding.severity, finding.file, finding.line, is_of_map ? finding.message : ""};
  }

  [[nodiscard]] std::vector<Diagnostic> findings_of(const Map& map) const {
    const GameFile& file = map.data().script->file();
    return (script_alone_ ? check::check_script(file.bytes, file.name) : check::check_map(map)).findings;
  }

  std::size_t pick(std::size_t count) { return random_() % count; }

  std::vector<int> some(std::vector<int> all, std::size_t count) {
    for (std::size_t i = 0; i < std::min(count, all.size()); ++i) std::swap(all[i], all[i + pick(all.size() - i)]);
    all.resize(std::min(count, all.size()));
    return all;
  }

  /// A letter added, lost, changed or swapped; or, one time in five, another word altogether.
  std::string mistyped(const std::string& word) {
    for (;;) {
      std::string typed = word;
      const std::size_t at = pick(word.size());
      const char letter = static_cast<char>('a' + pick(26));
      switch (pick(5)) {
        case 0: typed.insert(at, 1, letter); break;
        case 1: typed.erase(at, 1); break;
        case 2: typed[at] = letter; break;
        case 3: std::swap(typed[at], typed[(at + 1) % word.size()]); break;
        default: typed = fmt::format("renamed{}", letter);
      }
      if (!typed.empty() && !equal_ignoring_case(typed, word)) return typed;
    }
  }

  [[nodiscard]] std::vector<int> entities_with(std::initializer_list<std::string_view> keys) const {
    std::vector<int> found;
    for (const MapEntity& entity : entities() | std::views::drop(1)) {
      if (std::ranges::any_of(keys, [&](std::string_view key) { return !value_of(entity, key).empty(); })) {
        found.push_back(entity.index);
      }
    }
    return found;
  }

  void find_places(std::vector<int>& actions, std::vector<int>& names, std::vector<int>& braces) const {
    // For each action that names something, the argument that does.
    const std::map<std::string_view, std::vector<int>> naming{
        {"trigger", {1, 2}}, {"setstate", {1}},  {"alertentity", {1}}, {"gotomarker", {1}},  {"followspline", {2}},
        {"kill", {1}},       {"construct", {1}}, {"attachtotag", {1}}, {"setautospawn", {1}}};
    std::map<int, const et::ScriptAction*> by_line;
    for (const et::ScriptBlock& block : script_.blocks) {
      for (const et::ScriptHandler& handler : block.handlers) {
        for (const et::ScriptAction& action : handler.actions) by_line[action.line] = &action;
      }
    }
    for (int i = 0; i < std::ssize(tokens_); ++i) {
      if (tokens_[i].opens() || tokens_[i].closes()) braces.push_back(i);
      const auto action = by_line.find(tokens_[i].line);
      if (action == by_line.end() || et::find_action(tokens_[i].text) != action->second->verb ||
          !tokens_[i].begins_line)
        continue;
      actions.push_back(i);
      const auto positions = naming.find(action->second->definition().name);
      for (const int position : positions != naming.end() ? positions->second : std::vector<int>()) {
        if (position <= std::ssize(action->second->words)) names.push_back(i + position);
      }
    }
  }

  void rename(int index, const std::string& key) {
    const MapEntity& entity = entities()[index];
    const KeyValue& pair =
        *std::ranges::find_if(entity.pairs, [&](const KeyValue& each) { return equal_ignoring_case(each.key, key); });
    const std::string name = mistyped(pair.value);
    const Map mutant = map_.edited(std::array{EntityEdit{index, {{pair.key, name}}}});
    const Place at_entity = [&](const Diagnostic& finding) {
      return finding.file != file_.name && finding.entity == index;
    };
    judge("renamed " + key,
          fmt::format("entity {} ({}): {} -> {}", index, value_of(entity, "classname"), pair.value, name), mutant,
          baseline_.is_broken_at_entity(mutant, index, false), [&](const Diagnostic& finding) {
            return at_entity(finding) || (key != "target" && refers_to(finding, entity));
          });
  }

  /// Its place in the list is kept by what the game frees at once, so that the findings can be compared.
  void remove(int index) {
    const MapEntity& entity = entities()[index];
    EntityEdit edit{index};
    for (const KeyValue& pair : entity.pairs) edit.keys.emplace_back(pair.key, std::nullopt);
    edit.keys.emplace_back("classname", "info_null");
    const Map mutant = map_.edited(std::array{edit});
    const std::string model = fmt::format("model {},", value_of(entity, "model"));
    bool by_wiring = false;
    const bool caught =
        judge("removed entity",
              fmt::format("entity {} ({} {})", index, value_of(entity, "classname"), value_of(entity, "targetname")),
              mutant, baseline_.is_broken_at_entity(mutant, index, true), [&](const Diagnostic& finding) {
                const bool is_wiring = refers_to(finding, entity) || is_target_of(finding, entity);
                by_wiring = by_wiring || is_wiring;
                return is_wiring || finding.message.find(model) != std::string::npos;
              });
    study_.caught_by_brushes_alone += caught && !by_wiring ? 1 : 0;
  }

  /// Whether the finding is at a line that names the entity, or in the entity's block.
  [[nodiscard]] bool refers_to(const Diagnostic& finding, const MapEntity& entity) const {
    const std::string line = lowercase(finding.excerpt);
    for (const char* key : {"targetname", "scriptname", "description"}) {
      const std::string name = lowercase(value_of(entity, key));
      if (!name.empty() && line.find(name) != std::string::npos) return true;
    }
    const std::optional<std::size_t> block = script_.find_block(value_of(entity, "scriptname"));
    return block && finding.file == file_.name && finding.line >= script_.blocks[*block].line &&
           (*block + 1 == script_.blocks.size() || finding.line < script_.blocks[*block + 1].line);
  }

  [[nodiscard]] bool is_target_of(const Diagnostic& finding, const MapEntity& entity) const {
    const std::string_view target = value_of(entity, "target");
    return !target.empty() && finding.entity &&
           equal_ignoring_case(value_of(entities().at(*finding.entity), "targetname"), target);
  }

  [[nodiscard]] Map with_word(const et::ScriptToken& token, const std::string& word) const {
    std::string text = file_.bytes;
    text.replace(token.offset + (text[token.offset] == '"' ? 1 : 0), token.text.size(), word);
    return map_.with_script(text, file_.name);
  }

  [[nodiscard]] bool changes_programs(const Map& mutant) const {
    return programs_of(et::script_of(mutant), script_names_) != programs_of(script_, script_names_);
  }

  [[nodiscard]] Place between(int first_line, int last_line) const {
    return [=, this](const Diagnostic& finding) {
      return finding.file == file_.name && finding.line >= first_line && finding.line <= last_line;
    };
  }

  void misspell_action(int index) {
    const et::ScriptToken& token = tokens_[index];
    const std::string word = mistyped(token.text);
    const Map mutant = with_word(token, word);
    judge("misspelt action", fmt::format("line {}: {}", token.line, word), mutant, changes_programs(mutant),
          between(token.line, token.line));
  }

  void rename_in_script(int index) {
    const et::ScriptToken& token = tokens_[index];
    const std::string word = mistyped(token.text);
    const Map mutant = with_word(token, word);
    judge("renamed in script", fmt::format("line {}: {} -> {}", token.line, token.text, word), mutant,
          baseline_.is_broken_at_line(mutant, token.line), between(token.line, token.line));
  }

  /// The right place is from the word before the brace to the word after it. Of several closing braces in a row,
  /// nothing can tell which was lost.
  void drop_brace(int index) {
    const Map mutant = with_word(tokens_[index], "");
    int last = index;
    while (tokens_[index].closes() && last + 1 < std::ssize(tokens_) && tokens_[last + 1].closes()) ++last;
    judge("dropped brace", fmt::format("line {}: {}", tokens_[index].line, tokens_[index].text), mutant,
          changes_programs(mutant),
          between(tokens_[std::max(index - 1, 0)].line,
                  tokens_[std::min<std::size_t>(last + 1, tokens_.size() - 1)].line));
  }

  bool judge(const std::string& kind, const std::string& what, const Map& mutant, bool is_broken,
             const Place& is_right_place) {
    bool caught = false;
    for (const Diagnostic& finding : is_broken ? findings_of(mutant) : std::vector<Diagnostic>()) {
      const bool is_news = finding.severity != Severity::note && !known_.contains(identity_of(finding));
      if (is_news && is_right_place(finding)) caught = true;
    }
    study_.tallies[kind] += {1, is_broken ? 1 : 0, caught ? 1 : 0};
    if (is_broken && !caught)
      study_.misses.push_back(fmt::format("{}: {}, {}", script_alone_ ? file_.name : map_.name(), kind, what));
    return caught;
  }

  const Map map_;
  const bool script_alone_;
  const GameFile& file_;
  const et::Script& script_;
  const BaselineEffects baseline_;
  std::mt19937 random_;
  MutationResults& study_;
  std::vector<et::ScriptToken> tokens_;
  std::set<Identity> known_;
  std::set<std::string> script_names_;
};

/// A script whose map is not at hand is played with a plain entity for each block.
inline Map stand_in_for(std::string_view script, std::string_view file_name) {
  MapText source;
  for (const et::ScriptBlock& block : et::parse_script(script, file_name).blocks) {
    source.add("info_notnull", {{"scriptname", block.name}});
  }
  return Map::from_source(source.text(), "stand_in.map", GameKind::et).with_script(script, file_name);
}

}  // namespace gentity::test
