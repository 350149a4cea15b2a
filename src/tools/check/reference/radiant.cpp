// Entity definitions for the Radiant editors.
#include <fmt/core.h>
#include <pugixml.hpp>

#include <bit>
#include <map>
#include <sstream>

#include "engine/core/text.hpp"
#include "games/arena/player.hpp"
#include "games/et/player.hpp"
#include "tools/check/reference/reference.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

constexpr std::string_view keys_heading = "-------- KEYS --------";
constexpr std::string_view flags_heading = "-------- SPAWNFLAGS --------";

std::string_view color_of(const ClassInfo& entry) {
  if (entry.from_mod) return "1 0.5 0";
  if (entry.name == "worldspawn") return "0 0 0";
  if (entry.is_item) return "0.3 0.3 1";
  if (entry.name.starts_with("team_CTF_red")) return "1 0 0";
  if (entry.name.starts_with("team_CTF_blue")) return "0 0 1";
  if (is_spawn_point(entry.name)) return "1 0 1";
  if (entry.name.starts_with("trigger_")) return "0.5 0.5 0.5";
  return entry.shape == Shape::brush ? "0 0.5 0.8" : "0 0.6 0.3";
}

/// The mins and maxs of the box that the editor draws for a point class.
std::array<std::string, 2> corners_of(const ClassInfo& entry, GameKind game) {
  Bounds box = grown({}, entry.is_item ? 16 : 8);
  if (is_spawn_point(entry.name)) box = game == GameKind::et ? et::standing_box : arena::standing_box;
  const auto text = [](Vec3 corner) { return fmt::format("{} {} {}", corner.x, corner.y, corner.z); };
  return {text(box.mins), text(box.maxs)};
}

/// The class's own keys, then the common keys that neither the editor nor the compiler writes.
std::vector<KeyDescription> keys_to_offer(const ClassInfo& entry, const ClassCatalog& catalog) {
  std::vector<KeyDescription> keys = entry.keys;
  if (entry.name == "worldspawn") return keys;
  for (const KeyDescription& key : catalog.common_keys) {
    const bool is_written =
        is_one_of(key.name, {"classname", "origin", "spawnflags", "model", "mins", "maxs", "contents"});
    if (!is_written && find_key(entry.keys, key.name) == nullptr) keys.push_back(key);
  }
  return keys;
}

/// The spawnflags that get a check box, which must be single bits.
std::vector<Spawnflag> flags_to_offer(const ClassInfo& entry) {
  std::vector<Spawnflag> flags = entry.spawnflags;
  std::erase_if(flags, [](const Spawnflag& flag) { return !std::has_single_bit(flag.bit); });
  flags.erase(std::ranges::unique(flags, {}, &Spawnflag::bit).begin(), flags.end());
  return flags;
}

/// Escapes text so that it neither ends the `/* */` comment nor begins another.
std::string comment_text(std::string_view text) {
  return replaced(replaced(escaped_text(text), "*/", "* /"), "/*", "/ *");
}

/// Makes a name safe as one word of a `QUAKED` line.
std::string word_of(std::string_view name) {
  std::string word = name.empty() ? "-" : comment_text(name);
  std::ranges::replace_if(
      word, [](char c) { return std::string_view(" ()\"").find(c) != std::string_view::npos; }, '_');
  return word;
}

std::string uppercased(std::string text) {
  std::ranges::transform(text, text.begin(),
                         [](char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; });
  return text;
}

/// The XML element for a key, which decides the editor's control and whether it draws a connection.
std::string_view element_of(const KeyDescription& key, const ClassInfo& entry) {
  using enum KeyDescription::Kind;
  if (key.name == "angle" && entry.shape == Shape::brush) return "direction";
  if (is_one_of(key.name, {"target", "targetname", "angle", "angles"})) return key.name;
  if (key.kind == vector) return key.name.ends_with("color") ? "color" : "real3";
  if (key.kind != text) return key.kind == integer ? "integer" : "real";
  if (is_one_of(key.name, {"model", "model2"})) return "model";
  return is_one_of(key.name, {"noise", "offnoise", "sound", "music"}) ? "sound" : "string";
}

void set_attribute(pugi::xml_node node, const char* attribute, std::string_view value) {
  node.append_attribute(attribute) = escaped_text(value).c_str();
}

/// The editor shows a class's text with the line ends that it has in the file.
void add_line(pugi::xml_node node, std::string_view text = {}) {
  node.append_child(pugi::node_pcdata).set_value((escaped_text(text) + '\n').c_str());
}

pugi::xml_node add_key_element(pugi::xml_node owner, const std::string& element, std::string_view key,
                               std::string_view name, std::string_view help) {
  pugi::xml_node node = owner.append_child(element.c_str());
  set_attribute(node, "key", key);
  set_attribute(node, "name", name);
  node.text() = escaped_text(help).c_str();
  add_line(owner);
  return node;
}

/// The menus of an `.ent` file. Each must be defined before the first class that uses it.
class EntMenus {
 public:
  /// Returns the name of the menu with the key's words. A new menu is inserted before `owner`.
  const std::string& name_for(const KeyDescription& key, pugi::xml_node owner) {
    const auto [list, is_new] = names_.try_emplace(key.words, fmt::format("choices_{}", names_.size() + 1));
    if (!is_new) return list->second;
    pugi::xml_node node = owner.parent().insert_child_before("list", owner);
    set_attribute(node, "name", list->second);
    for (const std::string& word : key.words) {
      const pugi::xml_node item = node.append_child("item");
      set_attribute(item, "name", word);
      set_attribute(item, "value", word);
    }
    return list->second;
  }

 private:
  std::map<std::vector<std::string>, std::string> names_;
};

void add_class(pugi::xml_node classes, const ClassInfo& entry, const ClassCatalog& catalog, EntMenus& lists) {
  const pugi::xml_node node = classes.append_child(entry.shape == Shape::brush ? "group" : "point");
  set_attribute(node, "name", entry.name);
  set_attribute(node, "color", color_of(entry));
  if (entry.shape != Shape::brush) set_attribute(node, "box", joined(corners_of(entry, catalog.game)));
  for (const std::string_view line : {std::string_view(), std::string_view(entry.help), keys_heading})
    add_line(node, line);
  for (const KeyDescription& key : keys_to_offer(entry, catalog)) {
    // A menu gives one word, so a key that may hold several stays a text field.
    const bool has_menu = !key.words.empty() && key.match == Choices::Match::whole;
    const std::string element = has_menu ? lists.name_for(key, node) : std::string(element_of(key, entry));
    const pugi::xml_node attribute = add_key_element(node, element, key.name, key.name, help_of(key));
    if (!key.default_value.empty()) set_attribute(attribute, "value", key.default_value);
  }
  const std::vector<Spawnflag> flags = flags_to_offer(entry);
  if (!flags.empty()) add_line(node, flags_heading);
  for (const Spawnflag& flag : flags) {
    set_attribute(add_key_element(node, "flag", uppercased(flag.name), flag.name, flag.help), "bit",
                  std::to_string(std::countr_zero(flag.bit)));
  }
}

}  // namespace

std::string classes_as_def(const ClassCatalog& catalog) {
  std::string text = "// Entity definitions for GtkRadiant, written by gentity from its class declarations.\n";
  for (const ClassInfo& entry : catalog.classes) {
    const auto [mins, maxs] = corners_of(entry, catalog.game);
    text += fmt::format("\n/*QUAKED {} ({}) {}", word_of(entry.name), color_of(entry),
                        entry.shape == Shape::brush ? "?" : fmt::format("({}) ({})", mins, maxs));
    // A flag's place in the line is its bit.
    const std::vector<Spawnflag> flags = flags_to_offer(entry);
    int next_bit = 0;
    for (const Spawnflag& flag : flags) {
      for (; next_bit < std::countr_zero(flag.bit); ++next_bit) text += " -";
      text += ' ' + uppercased(word_of(flag.name));
      ++next_bit;
    }
    text += fmt::format("\n{}\n{}\n", comment_text(entry.help), keys_heading);
    for (const KeyDescription& key : keys_to_offer(entry, catalog)) {
      const std::string initial = key.default_value.empty() ? "" : fmt::format(" Default {}.", key.default_value);
      text += comment_text(fmt::format("{} : {}{}", key.name, help_of(key), initial)) + '\n';
    }
    if (!flags.empty()) text += fmt::format("{}\n", flags_heading);
    for (const Spawnflag& flag : flags) {
      text += fmt::format("{} : {}\n", uppercased(word_of(flag.name)), comment_text(flag.help));
    }
    text += "*/\n";
  }
  return text;
}

std::string classes_as_ent(const ClassCatalog& catalog) {
  pugi::xml_document document;
  const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set_attribute(declaration, "version", "1.0");
  set_attribute(declaration, "encoding", "UTF-8");
  document.append_child(pugi::node_comment)
      .set_value(" Entity definitions for NetRadiant, written by gentity from its class declarations. ");
  const pugi::xml_node classes = document.append_child("classes");
  EntMenus lists;
  for (const ClassInfo& entry : catalog.classes) add_class(classes, entry, catalog, lists);
  std::ostringstream text;
  document.save(text, "");
  return text.str();
}

}  // namespace gentity::check
