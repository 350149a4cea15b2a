#include "content/source_meaning.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace gentity {
namespace {

constexpr std::array et_class_prefixes{"script_",
                                       "team_wolf_",
                                       "func_constructible",
                                       "func_explosive",
                                       "func_invisible_user",
                                       "info_limbo_camera",
                                       "info_train_spline_",
                                       "misc_cabinet_",
                                       "misc_commandmap_marker",
                                       "misc_gamemodel",
                                       "misc_mg42",
                                       "target_script_trigger",
                                       "trigger_flagonly",
                                       "trigger_objective_info"};
constexpr std::array et_worldspawn_keys{"mapcoordsmins", "mapcoordsmaxs", "cclayers"};
constexpr std::array image_extensions{".tga", ".jpg", ".png"};

bool has_et_class(const DrawnEntity& entity) {
  const std::string classname = lowercase(value_of(entity.keys, "classname"));
  return std::ranges::any_of(et_class_prefixes, [&](const char* prefix) { return classname.starts_with(prefix); });
}

bool is_only_common_in(GameKind game, const ShaderUse& shader) {
  const GameKind other = game == GameKind::et ? GameKind::arena : GameKind::et;
  return common_material(shader.name, game) && !common_material(shader.name, other);
}

/// W:ET keeps its skies in `skies_sd` too.
bool looks_like_sky(std::string_view shader) {
  return shader.starts_with("textures/skies/") || shader.starts_with("textures/skies_");
}

bool has_image(const std::string& shader, const SearchPath& search_path) {
  return std::ranges::any_of(image_extensions, [&](const char* extension) {
    return search_path.find(shader + extension, GameKind::arena) != nullptr;
  });
}

/// One warning for all the shaders of one kind, placed at the first use of any.
struct MissingShaders {
  const char* rule;
  const char* consequence;
  std::vector<std::string> names;
  int first_line = 0;
};

}  // namespace

GameKind guess_game(const MapSource& source) {
  const MapEntity& world = source.entities.front().keys;
  if (std::ranges::any_of(source.entities, has_et_class) ||
      std::ranges::any_of(et_worldspawn_keys, [&](const char* key) { return !value_of(world, key).empty(); })) {
    return GameKind::et;
  }
  const auto votes_for = [&](GameKind game) {
    return std::ranges::count_if(source.shaders, [game](const ShaderUse& use) { return is_only_common_in(game, use); });
  };
  return votes_for(GameKind::et) > votes_for(GameKind::arena) ? GameKind::et : GameKind::arena;
}

std::vector<Material> materials_of(const MapSource& source, const ShaderLibrary& library) {
  constexpr Material sky{contents::solid, surface::sky | surface::no_impact};
  std::vector<Material> materials;
  materials.reserve(source.shaders.size());
  for (const ShaderUse& shader : source.shaders) {
    materials.push_back(library.find(shader.name).value_or(looks_like_sky(shader.name) ? sky : Material{}));
  }
  return materials;
}

void warn_of_missing_shaders(const MapSource& source, const ShaderLibrary& library, const SearchPath& search_path,
                             Warnings& warnings) {
  constexpr std::size_t most_named = 6;
  MissingShaders skies{"assumed-sky", "taken to be sky"};
  MissingShaders tools{"missing-common-shader", "taken to be solid, which a common shader seldom is"};
  MissingShaders others{"missing-shader", "taken to be solid, which is wrong for water, fog or foliage"};
  for (const ShaderUse& shader : source.shaders) {
    if (library.find(shader.name)) continue;
    MissingShaders& kind = looks_like_sky(shader.name)                   ? skies
                           : shader.name.starts_with("textures/common/") ? tools
                                                                         : others;
    if (&kind == &others && has_image(shader.name, search_path)) continue;
    if (kind.names.empty()) kind.first_line = shader.first_line;
    kind.names.push_back(in_quotes(shader.name));
  }
  for (const MissingShaders* kind : {&tools, &skies, &others}) {
    if (kind->names.empty()) continue;
    warnings.add({kind->rule,
                  fmt::format("no shader script defines {}: {}", listed(kind->names, most_named), kind->consequence),
                  source.file, kind->first_line});
  }
}

}  // namespace gentity
