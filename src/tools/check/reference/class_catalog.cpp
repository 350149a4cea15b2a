#include "tools/check/reference/class_catalog.hpp"

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/items.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "games/et/script/language.hpp"
#include "gentity/gentity.hpp"
#include "tools/check/reference/undeclared_keys.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

/// Some classes are drawn with brushes although the game asks for none. An editor drops the brushes of a point class.
Shape shape_in_editor(const ClassDefinition& definition, GameKind game) {
  const bool is_drawn = is_one_of(definition.name, {"worldspawn", "func_group"}) ||
                        (game == GameKind::et && is_one_of(definition.name, {"trigger_push", "trigger_always",
                                                                             "trigger_aidoor", "bot_landmine_area"}));
  return is_drawn ? Shape::brush : definition.shape;
}

ClassInfo entry_of(const ClassDefinition& definition, GameKind game) {
  ClassInfo entry{.name = definition.name,
                  .help = definition.help,
                  .shape = shape_in_editor(definition, game),
                  .spawnflags = definition.spawnflags};
  for (const PartType& type : definition.parts) {
    add_keys(entry.keys, describe_keys(type));
    entry.is_item = entry.is_item || type.name.text == Item::part_name;
  }
  if (entry.shape != Shape::runtime) add_keys(entry.keys, client_keys(game, entry.name));
  std::ranges::sort(entry.spawnflags, {}, &Spawnflag::bit);
  if (definition.spawn != nullptr) entry.callbacks.emplace_back("spawn");
  for (std::size_t i = 0; i < detail::callback_count; ++i) {
    if (definition.callbacks.at(i) != 0) entry.callbacks.emplace_back(to_string(static_cast<Callback>(i)));
  }
  return entry;
}

std::vector<TunableInfo> tunables_of(const Level& modded, const Level& stock) {
  std::map<std::pair<FigureOwner, std::string_view>, TunableInfo> by_name;
  // The game declares its figures first, so the rest are the mods'.
  for (std::size_t place = 0; const Figure& figure : all_figures(modded)) {
    TunableInfo& entry = by_name[{figure.owner, figure.subject}];
    entry.owner = figure.owner;
    entry.name = figure.subject;
    entry.figures.push_back(
        {std::string(figure.name), std::string(figure.help), figure.range, figure.usual, figure.value()});
    if (place++ >= all_figures(stock).size() || figure.value() != figure.usual) entry.from_mod = true;
  }
  std::vector<TunableInfo> all;
  for (auto& [name, entry] : by_name) {
    std::ranges::sort(entry.figures, {}, &FigureInfo::name);
    all.push_back(std::move(entry));
  }
  return all;
}

}  // namespace

bool ClassInfo::has(std::string_view callback) const {
  return std::ranges::find(callbacks, callback) != callbacks.end();
}

std::uint32_t ClassInfo::known_flags() const {
  std::uint32_t bits = 0;
  for (const Spawnflag& flag : spawnflags) bits |= flag.bit;
  return bits;
}

void ClassCatalog::add(ClassInfo entry) {
  const auto place = std::ranges::lower_bound(classes, entry.name, {}, &ClassInfo::name);
  if (place == classes.end() || place->name != entry.name) classes.insert(place, std::move(entry));
}

const ClassInfo* ClassCatalog::find(std::string_view name) const {
  const auto found =
      std::ranges::lower_bound(classes, name, {}, [](const ClassInfo& entry) { return std::string_view(entry.name); });
  return found != classes.end() && found->name == name ? &*found : nullptr;
}

std::vector<std::string> ClassCatalog::names() const {
  std::vector<std::string> all(classes.size());
  std::ranges::transform(classes, all.begin(), &ClassInfo::name);
  return all;
}

ClassCatalog class_catalog(GameKind game, Edition edition, const LevelOptions& options, ClassFilter filter) {
  const Level modded = blank_level(game, edition, options);
  const Level stock = blank_level(game, edition, {});
  const Definitions& definitions = definitions_of(modded);

  ClassCatalog catalog{
      .game = game, .edition = edition_of(stock.map()), .common_keys = rules_of(stock).constants.keys.describe()};
  for (const std::uint16_t type : definitions.common_parts()) {
    add_keys(catalog.common_keys, describe_keys(definitions.part_at(type)));
  }
  for (const ClassDefinition& definition : definitions.classes()) {
    if (filter == ClassFilter::map_classes && shape_in_editor(definition, game) == Shape::runtime) continue;
    ClassInfo& entry = catalog.classes.emplace_back(entry_of(definition, game));
    entry.from_mod = definitions_of(stock).find_class(definition.name) == 0;
  }
  std::ranges::sort(catalog.classes, {}, &ClassInfo::name);
  catalog.mod_events = {shared_definitions_of(modded), et::mod_events_of(modded)};
  if (filter == ClassFilter::all_classes) catalog.tunables = tunables_of(modded, stock);
  return catalog;
}

Map blank_map(GameKind game, Edition edition) {
  return Map::from_source("{\n\"classname\" \"worldspawn\"\n}\n", "blank.map", game).with_edition(edition);
}

Level blank_level(GameKind game, Edition edition, const LevelOptions& options) {
  return open_level(blank_map(game, edition), {.mods = options.mods, .lua_mods = options.lua_mods});
}

std::optional<Edition> edition_of(const Map& map) {
  return map.game() == GameKind::et ? std::optional(map.edition()) : std::nullopt;
}

bool is_spawn_point(std::string_view classname) {
  return is_one_of(classname, {"info_player_deathmatch", "info_player_start", "info_player_checkpoint",
                               "info_player_dd", "info_player_dd_red", "info_player_dd_blue", "team_CTF_redspawn",
                               "team_CTF_bluespawn", "team_CTF_redplayer", "team_CTF_blueplayer"});
}

void add_keys(std::vector<KeyDescription>& keys, std::vector<KeyDescription> more) {
  for (KeyDescription& key : more) {
    if (find_key(keys, key.name) == nullptr) keys.push_back(std::move(key));
  }
}

const KeyDescription* find_key(std::span<const KeyDescription> keys, std::string_view name) {
  const auto found =
      std::ranges::find_if(keys, [&](const KeyDescription& key) { return equal_ignoring_case(key.name, name); });
  return found != keys.end() ? &*found : nullptr;
}

}  // namespace gentity::check
