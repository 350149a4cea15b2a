// Entity definitions for the Radiant editors.
#include <fmt/core.h>

#include <bit>

#include "arena/player_move.hpp"
#include "check/class_forms.hpp"
#include "check/words.hpp"
#include "et/player.hpp"

namespace gentity::check {
namespace {

std::string_view color_of(const ClassEntry& entry) {
  if (entry.from_mod) return "1 0.5 0";
  if (entry.name == "worldspawn") return "0 0 0";
  if (entry.is_item) return "0.3 0.3 1";
  if (entry.name.starts_with("team_CTF_red")) return "1 0 0";
  if (entry.name.starts_with("team_CTF_blue")) return "0 0 1";
  if (is_spawn_point(entry.name)) return "1 0 1";
  if (entry.name.starts_with("trigger_")) return "0.5 0.5 0.5";
  return entry.shape == Shape::brush ? "0 0.5 0.8" : "0 0.6 0.3";
}

/// The least and the greatest corner of what the editor draws for a point class.
std::array<std::string, 2> corners_of(const ClassEntry& entry, GameKind game) {
  Bounds box = grown({}, entry.is_item ? 16 : 8);
  if (is_spawn_point(entry.name)) box = game == GameKind::et ? et::standing_box : arena::standing_box;
  const auto text = [](Vec3 corner) { return fmt::format("{} {} {}", corner.x, corner.y, corner.z); };
  return {text(box.mins), text(box.maxs)};
}

/// Its own, then the common ones that are not the editor's or the compiler's to write.
std::vector<KeyDescription> keys_to_offer(const ClassEntry& entry, const Catalogue& catalogue) {
  std::vector<KeyDescription> keys = entry.keys;
  if (entry.name == "worldspawn") return keys;
  for (const KeyDescription& key : catalogue.common_keys) {
    const bool is_written =
        is_one_of(key.name, {"classname", "origin", "spawnflags", "model", "mins", "maxs", "contents"});
    if (!is_written && find_key(entry.keys, key.name) == nullptr) keys.push_back(key);
  }
  return keys;
}

/// Only single bits get a check box.
std::vector<Spawnflag> flags_to_offer(const ClassEntry& entry) {
  std::vector<Spawnflag> flags = entry.spawnflags;
  std::erase_if(flags, [](const Spawnflag& flag) { return !std::has_single_bit(flag.bit); });
  flags.erase(std::ranges::unique(flags, {}, &Spawnflag::bit).begin(), flags.end());
  return flags;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// Text that neither ends the comment nor begins another.
std::string comment_text(std::string_view text) { return replaced(replaced(legible(text), "*/", "* /"), "/*", "/ *"); }

/// One word of a definition's first line.
std::string word_of(std::string_view name) {
  std::string word = name.empty() ? "-" : comment_text(name);
  std::ranges::replace_if(
      word, [](char c) { return std::string_view(" ()\"").find(c) != std::string_view::npos; }, '_');
  return word;
}

std::string capitals(std::string text) {
  std::ranges::transform(text, text.begin(),
                         [](char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; });
  return text;
}

std::string xml_text(std::string_view text) {
  return replaced(replaced(replaced(replaced(legible(text), "&", "&amp;"), "<", "&lt;"), ">", "&gt;"), "\"", "&quot;");
}

/// The element decides which control the editor shows, and which keys it draws connections for.
std::string_view element_of(const KeyDescription& key, const ClassEntry& entry) {
  using enum KeyDescription::Kind;
  if (key.name == "angle" && entry.shape == Shape::brush) return "direction";
  if (is_one_of(key.name, {"target", "targetname", "angle", "angles"})) return key.name;
  if (key.kind == vector) return key.name.ends_with("color") ? "color" : "real3";
  if (key.kind != text) return key.kind == integer ? "integer" : "real";
  if (is_one_of(key.name, {"model", "model2"})) return "model";
  return is_one_of(key.name, {"noise", "offnoise", "sound", "music"}) ? "sound" : "string";
}

}  // namespace

std::string classes_as_def(const Catalogue& catalogue) {
  std::string text = "// Entity definitions for GtkRadiant, written by gentity from its class declarations.\n";
  for (const ClassEntry& entry : catalogue.classes) {
    const auto [mins, maxs] = corners_of(entry, catalogue.game);
    text += fmt::format("\n/*QUAKED {} ({}) {}", word_of(entry.name), color_of(entry),
                        entry.shape == Shape::brush ? "?" : fmt::format("({}) ({})", mins, maxs));
    // A flag's place in the line is its bit.
    const std::vector<Spawnflag> flags = flags_to_offer(entry);
    int next_bit = 0;
    for (const Spawnflag& flag : flags) {
      for (; next_bit < std::countr_zero(flag.bit); ++next_bit) text += " -";
      text += ' ' + capitals(word_of(flag.name));
      ++next_bit;
    }
    text += fmt::format("\n{}\n-------- KEYS --------\n", comment_text(entry.help));
    for (const KeyDescription& key : keys_to_offer(entry, catalogue)) {
      const std::string initial = key.default_value.empty() ? "" : fmt::format(" Default {}.", key.default_value);
      text += comment_text(fmt::format("{} : {}{}", key.name, key.help, initial)) + '\n';
    }
    if (!flags.empty()) text += "-------- SPAWNFLAGS --------\n";
    for (const Spawnflag& flag : flags) {
      text += fmt::format("{} : {}\n", capitals(word_of(flag.name)), comment_text(flag.help));
    }
    text += "*/\n";
  }
  return text;
}

std::string classes_as_ent(const Catalogue& catalogue) {
  std::string text =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<!-- Entity definitions for NetRadiant, written by gentity from its class declarations. -->\n<classes>\n";
  for (const ClassEntry& entry : catalogue.classes) {
    const std::string_view kind = entry.shape == Shape::brush ? "group" : "point";
    const auto [mins, maxs] = corners_of(entry, catalogue.game);
    text += fmt::format("\n<{} name=\"{}\" color=\"{}\"{}>\n{}\n-------- KEYS --------\n", kind, xml_text(entry.name),
                        color_of(entry), entry.shape == Shape::brush ? "" : fmt::format(" box=\"{} {}\"", mins, maxs),
                        xml_text(entry.help));
    for (const KeyDescription& key : keys_to_offer(entry, catalogue)) {
      const std::string initial =
          key.default_value.empty() ? "" : fmt::format(" value=\"{}\"", xml_text(key.default_value));
      text += fmt::format("<{0} key=\"{1}\" name=\"{1}\"{2}>{3}</{0}>\n", element_of(key, entry), xml_text(key.name),
                          initial, xml_text(key.help));
    }
    const std::vector<Spawnflag> flags = flags_to_offer(entry);
    if (!flags.empty()) text += "-------- SPAWNFLAGS --------\n";
    for (const Spawnflag& flag : flags) {
      text += fmt::format("<flag key=\"{}\" name=\"{}\" bit=\"{}\">{}</flag>\n", xml_text(capitals(flag.name)),
                          xml_text(flag.name), std::countr_zero(flag.bit), xml_text(flag.help));
    }
    text += fmt::format("</{}>\n", kind);
  }
  return text + "\n</classes>\n";
}

}  // namespace gentity::check
