// The models, skins, shaders and sounds that entities and script actions name.
#include <array>

#include "engine/core/text.hpp"
#include "tools/check/release/release.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

struct AssetKey {
  std::string_view key;
  AssetKind kind;
  bool on_any_class = false;  ///< Otherwise the key counts only where the entity's class declares it.
};

constexpr auto asset_keys = std::to_array<AssetKey>({
    {"model", AssetKind::model},
    {"model2", AssetKind::model},
    {"skin", AssetKind::skin},
    {"noise", AssetKind::sound},
    {"offnoise", AssetKind::sound},
    {"sound", AssetKind::sound},
    {"music", AssetKind::sound},
    {"shader", AssetKind::shader},
    {"customimage", AssetKind::shader},
    {"customaxisimage", AssetKind::shader},
    {"customalliesimage", AssetKind::shader},
    {"customalliedimage", AssetKind::shader},
    {"targetShaderNewName", AssetKind::shader, true},
});

struct AssetArgument {
  std::string_view action;
  std::string_view parameter;
  AssetKind kind;
};

constexpr auto asset_arguments = std::to_array<AssetArgument>({
    {"changemodel", "PATH", AssetKind::model},
    {"remapshader", "NEW", AssetKind::shader},
    {"playsound", "SOUND", AssetKind::sound},
    {"wm_teamvoiceannounce", "SOUND", AssetKind::sound},
    {"wm_addteamvoiceannounce", "SOUND", AssetKind::sound},
    {"mu_start", "FILE", AssetKind::sound},
    {"mu_play", "FILE", AssetKind::sound},
    {"mu_queue", "FILE", AssetKind::sound},
});

void follow_value(AssetReference reference, std::string_view key, const std::string& value, AssetFinder& finder) {
  // A star begins the number of a brush model, or a sound of the player's own model.
  if (value.starts_with('*') || equal_ignoring_case(value, "nosound")) return;
  // Music is an introduction and then a loop.
  for (const std::string_view name : split(value, key == "music" ? " " : "")) {
    reference.asset.name = name;
    finder.follow(reference);
  }
}

void follow_entity(const MapIndex& index, const MapEntityInfo& entity, AssetFinder& finder) {
  const MapKeys keys = index.keys(entity);
  const auto declares = [&](std::string_view key) { return find_key(entity.class_info->keys, key) != nullptr; };
  for (const AssetKey& row : asset_keys) {
    if (!row.on_any_class && !declares(row.key)) continue;
    const bool has_skin = row.kind == AssetKind::model && declares("skin") && !keys.text("skin").empty();
    follow_value({.asset = {row.kind}, .entity = &entity, .key = std::string(row.key), .has_skin = has_skin}, row.key,
                 keys.text(row.key), finder);
    for (const ScriptSetKey& set : index.keys_set_on(entity)) {
      if (!equal_ignoring_case(set.key, row.key)) continue;
      follow_value({.asset = {row.kind, {}, set.line}, .file = index.script.file, .has_skin = has_skin}, row.key,
                   set.value, finder);
    }
  }
}

void follow_action(const MapIndex& index, const et::ScriptAction& action, AssetFinder& finder) {
  const auto* row = std::ranges::find(asset_arguments, action.definition().name, &AssetArgument::action);
  if (row == asset_arguments.end()) return;
  if (const et::ActionArgument* argument = action.arguments.find(row->parameter))
    finder.follow({.asset = {row->kind, argument->text, action.line}, .file = index.script.file});
}

}  // namespace

void follow_keys_and_actions(const MapIndex& index, AssetFinder& finder) {
  for (const MapEntityInfo& entity : index.entities) {
    if (entity.class_info != nullptr && !entity.excluded) follow_entity(index, entity, finder);
  }
  for (const HandlerInfo& handler : index.handlers) {
    for (const et::ScriptAction& action : handler.source->actions) follow_action(index, action, finder);
  }
}

}  // namespace gentity::check
