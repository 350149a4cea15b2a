// The class reference as text, Markdown and JSON.
#include <fmt/core.h>

#include "app/json_writer.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "tools/check/formats/edition_json.hpp"
#include "tools/check/reference/reference.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

std::string_view title_of(GameKind game) {
  return game == GameKind::et ? "Wolfenstein: Enemy Territory" : "OpenArena and Quake 3";
}

std::string_view name_of(KeyDescription::Kind kind) {
  constexpr auto names = std::to_array<std::string_view>({"integer", "number", "vector", "text"});
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Shape shape) {
  if (shape == Shape::runtime) return "runtime";
  return shape == Shape::brush ? "brush" : "point";
}

std::string_view title_of(Shape shape) {
  if (shape == Shape::runtime) return "Runtime";
  return shape == Shape::brush ? "Brush" : "Point";
}

std::string keys_as_text(std::span<const KeyDescription> keys) {
  std::string text;
  for (const KeyDescription& key : keys) {
    const std::string initial = key.default_value.empty() ? "" : fmt::format(" Default {}.", key.default_value);
    text +=
        escaped_text(fmt::format("    {:<20} {:<8} {}{}", key.name, name_of(key.kind), help_of(key), initial)) + '\n';
  }
  return text;
}

/// Help is plain text in which backticks mark names. Nothing else in it may act as markup, and no `|` may end a cell.
std::string markdown_text(std::string_view help) {
  const std::string text = escaped_text(help);
  const bool has_code = std::ranges::count(text, '`') % 2 == 0 && text.find("``") == std::string::npos;
  const std::string_view markup = "\\`*_<>[]&#~!";
  std::string escaped;
  bool in_code = false;
  for (const char c : text) {
    const bool is_code_mark = c == '`' && has_code;
    in_code = in_code != is_code_mark;
    if (c == '|' || (!in_code && !is_code_mark && markup.find(c) != std::string_view::npos)) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string markdown_name(std::string_view name) {
  if (name.empty()) return {};
  return markdown_text(name.find('`') == std::string_view::npos ? fmt::format("`{}`", name)
                                                                : fmt::format("{}``", name));
}

std::string keys_as_markdown(std::span<const KeyDescription> keys) {
  if (keys.empty()) return {};
  std::string text = "\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n";
  for (const KeyDescription& key : keys) {
    text += fmt::format("| {} | {} | {} | {} |\n", markdown_name(key.name), name_of(key.kind),
                        markdown_name(key.default_value), markdown_text(help_of(key)));
  }
  return text;
}

std::string tables_of(const ClassInfo& entry) {
  std::string text = keys_as_markdown(entry.keys);
  if (!entry.spawnflags.empty()) text += "\n| Spawnflag | Name | Meaning |\n|---|---|---|\n";
  for (const Spawnflag& flag : entry.spawnflags) {
    text += fmt::format("| {} | {} | {} |\n", flag.bit, markdown_name(flag.name), markdown_text(flag.help));
  }
  return text;
}

void write_keys(JsonWriter& json, std::span<const KeyDescription> keys) {
  json.begin_array();
  for (const KeyDescription& key : keys) {
    json.begin_object().member("name", key.name).member("type", name_of(key.kind)).member("help", key.help);
    if (!key.default_value.empty()) json.member("default", key.default_value);
    if (!key.words.empty()) json.member(key.match == Choices::Match::whole ? "one_of" : "any_of", key.words);
    json.end_object();
  }
  json.end_array();
}

/// Figures are floats at best, so seven digits say all.
std::string figure_text(std::optional<double> number) { return number ? fmt::format("{:.7g}", *number) : ""; }

std::string range_text(const FigureRange& range) { return figure_text(range.least) + " to " + figure_text(range.most); }

std::string figure_help(const FigureInfo& figure) {
  return figure.value == figure.usual ? figure.help
                                      : fmt::format("{} A mod makes it {}.", figure.help, figure_text(figure.value));
}

std::string_view name_of(FigureOwner owner) { return owner == FigureOwner::weapon ? "weapon" : "item"; }

std::string figures_as_text(const TunableInfo& entry) {
  std::string text = fmt::format("\n{} ({} figures)\n", escaped_text(entry.name), name_of(entry.owner));
  for (const FigureInfo& figure : entry.figures) {
    text += escaped_text(fmt::format("    {:<20} {:<8} {} From {}.", figure.name, figure_text(figure.usual),
                                     figure_help(figure), range_text(figure.range))) +
            '\n';
  }
  return text;
}

std::string figures_as_markdown(std::span<const TunableInfo> tunables) {
  // Subjects with equal figures, such as most items, share one table.
  std::vector<std::pair<std::string, std::string>> tables;
  for (const TunableInfo& entry : tunables) {
    std::string table = fmt::format("For `tune_{}`.\n\n| Figure | Default | Range | Meaning |\n|---|---|---|---|\n",
                                    name_of(entry.owner));
    for (const FigureInfo& figure : entry.figures) {
      table += fmt::format("| {} | {} | {} | {} |\n", markdown_name(figure.name), figure_text(figure.usual),
                           range_text(figure.range), markdown_text(figure_help(figure)));
    }
    const auto same = std::ranges::find(tables, table, &std::pair<std::string, std::string>::second);
    if (same != tables.end()) {
      same->first += ", " + markdown_name(entry.name);
    } else {
      tables.emplace_back(markdown_name(entry.name), std::move(table));
    }
  }
  std::string text;
  for (const auto& [names, table] : tables) text += fmt::format("\n{}. {}", names, table);
  return text;
}

void write_figures(JsonWriter& json, const ClassCatalog& catalog) {
  for (const TunableInfo& entry : catalog.tunables) {
    for (const FigureInfo& figure : entry.figures) {
      json.begin_object().member("game", gentity::name_of(catalog.game)).member(name_of(entry.owner), entry.name);
      json.member("name", figure.name).member("help", figure.help);
      json.key("least").raw(figure_text(figure.range.least)).key("most").raw(figure_text(figure.range.most));
      if (figure.usual) json.key("default").raw(figure_text(figure.usual));
      if (figure.value) json.key("value").raw(figure_text(figure.value));
      json.end_object();
    }
  }
}

}  // namespace

std::string help_of(const KeyDescription& key) {
  if (key.words.empty()) return key.help;
  return fmt::format("{} {} of {}.", key.help, key.match == Choices::Match::whole ? "One" : "Any",
                     joined(key.words, ", "));
}

std::string classes_as_text(std::span<const ClassCatalog> catalogs) {
  std::string text;
  for (const ClassCatalog& catalog : catalogs) {
    if (catalog.classes.empty() && catalog.tunables.empty()) continue;
    text += fmt::format("{}{}\n", text.empty() ? "" : "\n", title_of(catalog.game));
    if (!catalog.common_keys.empty()) text += "\nEvery class\n" + keys_as_text(catalog.common_keys);
    for (const ClassInfo& entry : catalog.classes) {
      text += fmt::format("\n{} ({}{})\n", escaped_text(entry.name), name_of(entry.shape),
                          entry.from_mod ? ", from a mod" : "");
      if (!entry.help.empty()) text += fmt::format("  {}\n", escaped_text(entry.help));
      text += keys_as_text(entry.keys);
      for (const Spawnflag& flag : entry.spawnflags) {
        text += escaped_text(fmt::format("    spawnflag {:<10} {}: {}", flag.bit, flag.name, flag.help)) + '\n';
      }
    }
    for (const TunableInfo& entry : catalog.tunables) text += figures_as_text(entry);
  }
  return text;
}

std::string classes_as_markdown(std::span<const ClassCatalog> catalogs) {
  std::string text =
      "# Classes\n\n`gentity classes --format markdown` writes this page from the declarations.\n"
      "A runtime class is made only during play, and cannot be placed in a map.\n";
  for (const ClassCatalog& catalog : catalogs) {
    if (catalog.classes.empty() && catalog.tunables.empty()) continue;
    text += fmt::format("\n## {}\n", title_of(catalog.game));
    if (!catalog.common_keys.empty())
      text += "\nEvery class takes these keys.\n" + keys_as_markdown(catalog.common_keys);
    std::map<std::string, std::string_view> first_with_tables;
    for (const ClassInfo& entry : catalog.classes) {
      text += fmt::format("\n### {}\n\n{} class{}. {}", markdown_name(entry.name), title_of(entry.shape),
                          entry.from_mod ? " of a mod" : "", markdown_text(entry.help));
      const std::string tables = tables_of(entry);
      const auto [first, is_new] = first_with_tables.try_emplace(tables, entry.name);
      constexpr int most_lines_repeated = 5;
      const bool repeats = !is_new && std::ranges::count(tables, '\n') > most_lines_repeated;
      text += repeats ? fmt::format(" Keys and spawnflags as for {}.\n", markdown_name(first->second)) : '\n' + tables;
    }
    if (catalog.tunables.empty()) continue;
    text += fmt::format("\n## Figures: {}\n\nA figure with no default is left to the game.\n{}", title_of(catalog.game),
                        figures_as_markdown(catalog.tunables));
  }
  return text;
}

std::string classes_as_json(std::span<const ClassCatalog> catalogs) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("common_keys").begin_object();
  for (const ClassCatalog& catalog : catalogs)
    write_keys(json.key(gentity::name_of(catalog.game)), catalog.common_keys);
  json.end_object().key("classes").begin_array();
  for (const ClassCatalog& catalog : catalogs) {
    for (const ClassInfo& entry : catalog.classes) {
      json.begin_object().member("name", entry.name).member("game", gentity::name_of(catalog.game));
      json.member("shape", name_of(entry.shape)).member("help", entry.help);
      json.key("from_mod").raw(entry.from_mod ? "true" : "false").member("callbacks", entry.callbacks);
      if (entry.only_in) json.member("only_in", gentity::name_of(*entry.only_in));
      write_keys(json.key("keys"), entry.keys);
      json.key("spawnflags").begin_array();
      for (const Spawnflag& flag : entry.spawnflags) {
        json.begin_object().member("value", flag.bit).member("name", flag.name).member("help", flag.help).end_object();
      }
      json.end_array().end_object();
    }
  }
  json.end_array().key("figures").begin_array();
  for (const ClassCatalog& catalog : catalogs) write_figures(json, catalog);
  write_edition(json.end_array(), first_edition(catalogs)).end_object();
  return text + '\n';
}

}  // namespace gentity::check
