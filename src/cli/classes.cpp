// `gentity classes`: the class reference, and entity definitions for map editors.
#include "check/class_forms.hpp"
#include "check/words.hpp"
#include "cli/commands.hpp"
#include "cli/level_choice.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"

namespace gentity::cli {
namespace {

using check::Catalogue;

struct ClassesOptions {
  std::vector<std::string> patterns;
  std::optional<GameKind> game;
  std::vector<std::string> mod_files;
  std::optional<std::string> format;
  std::optional<std::string> out;
  bool mods_only = false;
  bool json = false;
};

std::string format_of(const ClassesOptions& options) {
  if (options.json && options.format && options.format != "json")
    throw InputError("choose --json or --format, not both");
  if (options.json) return "json";
  if (options.format) return *options.format;
  const std::string ending = lowercase(std::filesystem::path(options.out.value_or("")).extension().native());
  if (ending == ".md") return "markdown";
  return check::is_one_of(ending, {".def", ".ent", ".json"}) ? ending.substr(1) : "text";
}

/// With no game chosen, those of each game that the mods load in.
std::vector<Catalogue> catalogues_of(const ClassesOptions& options, const LevelOptions& level) {
  if (options.game) return {check::catalogue_of(*options.game, level)};
  std::vector<Catalogue> catalogues;
  std::exception_ptr refusal;
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    try {
      catalogues.push_back(check::catalogue_of(game, level));
    } catch (const InputError&) {
      if (refusal) std::rethrow_exception(refusal);
      refusal = std::current_exception();
    }
  }
  return catalogues;
}

void narrow(std::vector<Catalogue>& catalogues, const ClassesOptions& options) {
  std::set<std::string> names;
  for (const Catalogue& catalogue : catalogues) {
    for (const check::ClassEntry& entry : catalogue.classes) names.insert(entry.name);
  }
  for (const std::string& pattern : options.patterns) {
    if (std::ranges::any_of(names, [&](const std::string& name) { return check::matches(pattern, name); })) continue;
    throw InputError(fmt::format("there is no class {}{}", in_quotes(pattern),
                                 did_you_mean(pattern, std::vector(names.begin(), names.end()))));
  }
  for (Catalogue& catalogue : catalogues) {
    std::erase_if(catalogue.classes, [&](const check::ClassEntry& entry) {
      const auto fits = [&](const std::string& pattern) { return check::matches(pattern, entry.name); };
      return (options.mods_only && !entry.from_mod) ||
             (!options.patterns.empty() && std::ranges::none_of(options.patterns, fits));
    });
  }
}

Status classes(const ClassesOptions& options, const std::vector<Mod>& mods) {
  const std::string format = format_of(options);
  std::vector<Catalogue> catalogues = catalogues_of(options, {.mods = mods, .lua_mods = read_mods(options.mod_files)});
  narrow(catalogues, options);
  std::string text;
  if (format == "def" || format == "ent") {
    if (catalogues.size() > 1)
      throw InputError("an editor's definitions are for one game: add --game arena or --game et");
    text = (format == "def" ? check::classes_as_def : check::classes_as_ent)(catalogues.front());
  } else if (format == "json") {
    text = check::classes_as_json(catalogues);
  } else {
    // Someone who looks up a class wants only that.
    for (Catalogue& catalogue : catalogues) {
      if (!options.patterns.empty()) catalogue.common_keys.clear();
    }
    text = (format == "markdown" ? check::classes_as_markdown : check::classes_as_text)(catalogues);
  }
  deliver(text, options.out, options.mod_files);
  return Status::done;
}

}  // namespace

Action declare_classes(Options& options) {
  const auto chosen = std::make_shared<ClassesOptions>();
  ClassesOptions& own = *chosen;
  options.words("CLASS", "", "Only these classes; * and ? are wild cards", own.patterns);
  add_game(options, own.game, "Whose classes; by default both games'");
  add_mods(options, own.mod_files);
  options.flag("--mods-only", "Only the classes that mods add", own.mods_only);
  options.text("--format", "FORM",
               "text, markdown, json, def (GtkRadiant) or ent (NetRadiant); by default as --out ends",
               [&own](const std::string& given) {
                 own.format = lowercase(given);
                 if (check::is_one_of(*own.format, {"text", "markdown", "json", "def", "ent"})) return;
                 throw InputError("--format needs text, markdown, json, def or ent, not " + in_quotes(given));
               });
  options.json(own.json);
  options.file("--out", "Where the result goes; by default standard output", own.out);
  return [chosen](const std::vector<Mod>& mods) { return classes(*chosen, mods); };
}

}  // namespace gentity::cli
