// `gentity classes`: the class reference, and entity definitions for map editors.
#include <set>

#include "cli/commands.hpp"
#include "cli/map_arguments.hpp"
#include "cli/output.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "lua/mods/mods.hpp"
#include "tools/check/reference/reference.hpp"
#include "tools/check/strings.hpp"

namespace gentity::cli {
namespace {

using check::ClassCatalog;

struct ClassesOptions {
  std::vector<std::string> patterns;
  MapOptions rules;  ///< Only the game and the edition are used.
  std::vector<std::string> mod_files;
  std::optional<std::string> format;
  std::optional<std::string> out;
  bool mods_only = false;
  bool figures_only = false;
  bool json = false;
};

std::string format_of(const ClassesOptions& options) {
  if (options.json && options.format && options.format != "json")
    throw InputError("choose --json or --format, not both");
  if (options.json) return "json";
  if (options.format) return *options.format;
  const std::string ending = lowercase(std::filesystem::path(options.out.value_or("")).extension().string());
  if (ending == ".md") return "markdown";
  return check::is_one_of(ending, {".def", ".ent", ".json"}) ? ending.substr(1) : "text";
}

bool is_for_editor(std::string_view format) { return format == "def" || format == "ent"; }

ClassCatalog catalog_for(GameKind game, const ClassesOptions& options, const LevelOptions& level) {
  const std::string format = format_of(options);
  ClassCatalog catalog =
      check::class_catalog(game, options.rules.edition.value_or(Edition::legacy), level,
                           is_for_editor(format) ? check::ClassFilter::map_classes : check::ClassFilter::all_classes);
  mark_own_edition(catalog);
  if (is_for_editor(format)) {
    add_compiler_keys(catalog);
  } else if (!options.rules.edition && format != "json") {
    add_other_edition(catalog);
  }
  return catalog;
}

/// Why a class is not among those listed, if it exists elsewhere.
std::string why_not_listed(const std::string& pattern, const ClassCatalog& catalog) {
  const auto has = [&](Edition edition) {
    return std::ranges::any_of(check::class_catalog(catalog.game, edition, {}, check::ClassFilter::all_classes).names(),
                               [&](const std::string& name) { return check::matches_glob(pattern, name); });
  };
  const Edition edition = catalog.edition.value_or(Edition::legacy);
  if (has(edition)) return " for an editor: it is made only during play";
  const Edition other = check::other_edition(edition);
  if (!has(other)) return {};
  return fmt::format(" in {}: only {} has it", title_of(edition), title_of(other));
}

/// The catalog of the chosen game, or else of each game that the mods load in.
std::vector<ClassCatalog> catalogs_of(const ClassesOptions& options, const LevelOptions& level) {
  if (options.rules.game) return {catalog_for(*options.rules.game, options, level)};
  std::vector<ClassCatalog> catalogs;
  std::exception_ptr refusal;
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    try {
      catalogs.push_back(catalog_for(game, options, level));
    } catch (const InputError&) {
      if (refusal) std::rethrow_exception(refusal);
      refusal = std::current_exception();
    }
  }
  return catalogs;
}

void filter_classes(std::vector<ClassCatalog>& catalogs, const ClassesOptions& options) {
  std::set<std::string> names;
  for (ClassCatalog& catalog : catalogs) {
    if (options.figures_only) {
      catalog.classes.clear();
      catalog.common_keys.clear();
    }
    for (const check::ClassInfo& entry : catalog.classes) names.insert(entry.name);
    for (const check::TunableInfo& entry : catalog.tunables) names.insert(entry.name);
  }
  for (const std::string& pattern : options.patterns) {
    if (std::ranges::any_of(names, [&](const std::string& name) { return check::matches_glob(pattern, name); }))
      continue;
    std::string hint = options.figures_only ? "" : why_not_listed(pattern, catalogs.back());
    if (hint.empty()) hint = did_you_mean(pattern, std::vector(names.begin(), names.end()));
    throw InputError(fmt::format("there is no {} {}{}", options.figures_only ? "weapon or item" : "class",
                                 in_quotes(pattern), hint));
  }
  for (ClassCatalog& catalog : catalogs) {
    const auto is_unwanted = [&](const auto& entry) {
      const auto fits = [&](const std::string& pattern) { return check::matches_glob(pattern, entry.name); };
      return (options.mods_only && !entry.from_mod) ||
             (!options.patterns.empty() && std::ranges::none_of(options.patterns, fits));
    };
    std::erase_if(catalog.classes, is_unwanted);
    std::erase_if(catalog.tunables, is_unwanted);
  }
}

ExitStatus run_classes(const ClassesOptions& options, const std::vector<Mod>& mods) {
  const std::string format = format_of(options);
  if (options.figures_only && is_for_editor(format)) throw InputError("an editor's definitions have no figures");
  if (format == "lua") {
    if (!options.patterns.empty() || !options.mod_files.empty() || options.mods_only) {
      throw InputError("--format lua describes the API of mods, so it takes no classes and no mods");
    }
    write_result(lua::type_definitions(), options.out);
    return ExitStatus::done;
  }
  std::vector<ClassCatalog> catalogs = catalogs_of(options, {.mods = mods, .lua_mods = read_mods(options.mod_files)});
  filter_classes(catalogs, options);
  std::string text;
  if (is_for_editor(format)) {
    if (catalogs.size() > 1)
      throw InputError("an editor's definitions are for one game: add --game arena or --game et");
    text = (format == "def" ? check::classes_as_def : check::classes_as_ent)(catalogs.front());
  } else if (format == "json") {
    text = check::classes_as_json(catalogs);
  } else {
    // Someone who looks up a class does not want the common keys too.
    for (ClassCatalog& catalog : catalogs) {
      if (!options.patterns.empty()) catalog.common_keys.clear();
    }
    text = (format == "markdown" ? check::classes_as_markdown : check::classes_as_text)(catalogs);
  }
  write_result(text, options.out);
  return ExitStatus::done;
}

}  // namespace

CommandFunction declare_classes(Options& options) {
  const auto chosen = std::make_shared<ClassesOptions>();
  ClassesOptions& own = *chosen;
  options.words("CLASS", "", "Only these classes and weapons; * and ? are wild cards", own.patterns);
  add_game(options, own.rules, "Whose classes; by default both games'");
  add_mods(options, own.mod_files);
  options.flag("--mods-only", "Only the classes that mods add, and the figures that they add or tune", own.mods_only);
  options.flag("--figures", "Only the figures of weapons and items, which mods tune", own.figures_only);
  options.text("--format", "FORM",
               "text, markdown, json, def (GtkRadiant), ent (NetRadiant) or lua (the types of the API of mods); by "
               "default as --out ends",
               [&own](const std::string& given) {
                 own.format = lowercase(given);
                 if (check::is_one_of(*own.format, {"text", "markdown", "json", "def", "ent", "lua"})) return;
                 throw InputError("--format needs text, markdown, json, def, ent or lua, not " + in_quotes(given));
               });
  options.json(own.json);
  options.output("--out", OutputKind::class_reference, "Where the result goes; by default standard output", own.out);
  return [chosen](const std::vector<Mod>& mods) { return run_classes(*chosen, mods); };
}

}  // namespace gentity::cli
