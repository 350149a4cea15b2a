// The class reference as text, Markdown and JSON.
#include <fmt/core.h>

#include "app/game_names.hpp"
#include "app/json_writer.hpp"
#include "check/class_forms.hpp"
#include "check/words.hpp"

namespace gentity::check {
namespace {

std::string_view title_of(GameKind game) {
  return game == GameKind::et ? "Wolfenstein: Enemy Territory" : "OpenArena and Quake 3";
}

std::string_view name_of(KeyDescription::Kind kind) {
  constexpr auto names = std::to_array<std::string_view>({"integer", "number", "vector", "text"});
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Shape shape) { return shape == Shape::brush ? "brush" : "point"; }

std::string keys_as_text(std::span<const KeyDescription> keys) {
  std::string text;
  for (const KeyDescription& key : keys) {
    const std::string initial = key.default_value.empty() ? "" : fmt::format(" Default {}.", key.default_value);
    text += legible(fmt::format("    {:<20} {:<8} {}{}", key.name, name_of(key.kind), key.help, initial)) + '\n';
  }
  return text;
}

/// Help is plain text in which backticks mark names. Nothing else in it may act as markup, and no `|` may end a cell.
std::string markdown_text(std::string_view help) {
  const std::string text = legible(help);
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
                        markdown_name(key.default_value), markdown_text(key.help));
  }
  return text;
}

std::string tables_of(const ClassEntry& entry) {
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
    json.end_object();
  }
  json.end_array();
}

}  // namespace

std::string classes_as_text(std::span<const Catalogue> catalogues) {
  std::string text;
  for (const Catalogue& catalogue : catalogues) {
    if (catalogue.classes.empty()) continue;
    text += fmt::format("{}{}\n", text.empty() ? "" : "\n", title_of(catalogue.game));
    if (!catalogue.common_keys.empty()) text += "\nEvery class\n" + keys_as_text(catalogue.common_keys);
    for (const ClassEntry& entry : catalogue.classes) {
      text +=
          fmt::format("\n{} ({}{})\n", legible(entry.name), name_of(entry.shape), entry.from_mod ? ", from a mod" : "");
      if (!entry.help.empty()) text += fmt::format("  {}\n", legible(entry.help));
      text += keys_as_text(entry.keys);
      for (const Spawnflag& flag : entry.spawnflags) {
        text += legible(fmt::format("    spawnflag {:<10} {}: {}", flag.bit, flag.name, flag.help)) + '\n';
      }
    }
  }
  return text;
}

std::string classes_as_markdown(std::span<const Catalogue> catalogues) {
  std::string text = "# Classes\n\n`gentity classes --format markdown` writes this page from the declarations.\n";
  for (const Catalogue& catalogue : catalogues) {
    if (catalogue.classes.empty()) continue;
    text += fmt::format("\n## {}\n", title_of(catalogue.game));
    if (!catalogue.common_keys.empty())
      text += "\nEvery class takes these keys.\n" + keys_as_markdown(catalogue.common_keys);
    std::map<std::string, std::string_view> first_with_tables;
    for (const ClassEntry& entry : catalogue.classes) {
      text += fmt::format("\n### {}\n\n{} class{}. {}", markdown_name(entry.name),
                          entry.shape == Shape::brush ? "Brush" : "Point", entry.from_mod ? " of a mod" : "",
                          markdown_text(entry.help));
      const std::string tables = tables_of(entry);
      const auto [first, is_new] = first_with_tables.try_emplace(tables, entry.name);
      constexpr int most_lines_repeated = 5;
      const bool repeats = !is_new && std::ranges::count(tables, '\n') > most_lines_repeated;
      text += repeats ? fmt::format(" Keys and spawnflags as for {}.\n", markdown_name(first->second)) : '\n' + tables;
    }
  }
  return text;
}

std::string classes_as_json(std::span<const Catalogue> catalogues) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("common_keys").begin_object();
  for (const Catalogue& catalogue : catalogues)
    write_keys(json.key(gentity::name_of(catalogue.game)), catalogue.common_keys);
  json.end_object().key("classes").begin_array();
  for (const Catalogue& catalogue : catalogues) {
    for (const ClassEntry& entry : catalogue.classes) {
      json.begin_object().member("name", entry.name).member("game", gentity::name_of(catalogue.game));
      json.member("shape", name_of(entry.shape)).member("help", entry.help);
      json.key("from_mod").raw(entry.from_mod ? "true" : "false").member("callbacks", entry.callbacks);
      write_keys(json.key("keys"), entry.keys);
      json.key("spawnflags").begin_array();
      for (const Spawnflag& flag : entry.spawnflags) {
        json.begin_object().member("value", flag.bit).member("name", flag.name).member("help", flag.help).end_object();
      }
      json.end_array().end_object();
    }
  }
  json.end_array().end_object();
  return text + '\n';
}

}  // namespace gentity::check
