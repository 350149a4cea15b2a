#include "check/catalogue.hpp"

#include "check/outside_keys.hpp"
#include "check/words.hpp"
#include "core/text.hpp"
#include "game/items.hpp"
#include "game/level_state.hpp"
#include "gentity/gentity.hpp"

namespace gentity::check {
namespace {

/// Of two keys with one name the first stays.
void add_keys(std::vector<KeyDescription>& keys, std::vector<KeyDescription> more) {
  for (KeyDescription& key : more) {
    if (find_key(keys, key.name) == nullptr) keys.push_back(std::move(key));
  }
}

ClassEntry entry_of(const ClassDefinition& definition, GameKind game) {
  ClassEntry entry{.name = definition.name,
                   .help = definition.help,
                   .shape = definition.shape == Shape::point ? Shape::point : Shape::brush,
                   .spawnflags = definition.spawnflags};
  for (const PartType& type : definition.parts) {
    add_keys(entry.keys, describe_keys(type));
    entry.is_item = entry.is_item || type.name.text == Item::part_name;
  }
  add_keys(entry.keys, outside_keys(game, entry.name));
  std::ranges::sort(entry.spawnflags, {}, &Spawnflag::bit);
  if (definition.spawn != nullptr) entry.callbacks.emplace_back("spawn");
  for (std::size_t i = 0; i < detail::callback_count; ++i) {
    if (definition.callbacks.at(i) != 0) entry.callbacks.emplace_back(to_string(static_cast<Callback>(i)));
  }
  return entry;
}

}  // namespace

bool ClassEntry::has(std::string_view callback) const {
  return std::ranges::find(callbacks, callback) != callbacks.end();
}

const ClassEntry* Catalogue::find(std::string_view name) const {
  const auto found =
      std::ranges::lower_bound(classes, name, {}, [](const ClassEntry& entry) { return std::string_view(entry.name); });
  return found != classes.end() && found->name == name ? &*found : nullptr;
}

std::vector<std::string> Catalogue::names() const {
  std::vector<std::string> all(classes.size());
  std::ranges::transform(classes, all.begin(), &ClassEntry::name);
  return all;
}

Catalogue catalogue_of(GameKind game, const LevelOptions& options) {
  const Level modded = blank_level(game, options);
  const Level stock = blank_level(game, {});
  const Definitions& definitions = modded.state().definitions;

  Catalogue catalogue{.game = game, .common_keys = spawner_keys(game)};
  for (const std::uint16_t type : definitions.common_parts()) {
    add_keys(catalogue.common_keys, describe_keys(definitions.part_at(type)));
  }
  for (const ClassDefinition& definition : definitions.classes()) {
    if (definition.shape == Shape::runtime && definition.name != "worldspawn") continue;
    ClassEntry& entry = catalogue.classes.emplace_back(entry_of(definition, game));
    entry.from_mod = stock.state().definitions.find_class(definition.name) == 0;
  }
  std::ranges::sort(catalogue.classes, {}, &ClassEntry::name);
  return catalogue;
}

Map blank_map(GameKind game) { return Map::from_source("{\n\"classname\" \"worldspawn\"\n}\n", "blank.map", game); }

Level blank_level(GameKind game, const LevelOptions& options) {
  return open_level(blank_map(game), {.mods = options.mods, .lua_mods = options.lua_mods});
}

bool is_spawn_point(std::string_view classname) {
  return is_one_of(classname, {"info_player_deathmatch", "info_player_start", "info_player_checkpoint",
                               "info_player_dd", "info_player_dd_red", "info_player_dd_blue", "team_CTF_redspawn",
                               "team_CTF_bluespawn", "team_CTF_redplayer", "team_CTF_blueplayer"});
}

const KeyDescription* find_key(std::span<const KeyDescription> keys, std::string_view name) {
  const auto found =
      std::ranges::find_if(keys, [&](const KeyDescription& key) { return equal_ignoring_case(key.name, name); });
  return found != keys.end() ? &*found : nullptr;
}

}  // namespace gentity::check
