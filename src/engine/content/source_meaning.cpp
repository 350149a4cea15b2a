#include "engine/content/source_meaning.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"

namespace gentity {
namespace {

constexpr std::array image_extensions{".tga", ".jpg", ".png"};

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

std::vector<Material> materials_of(const MapSource& source, const ShaderLibrary& library) {
  constexpr Material sky{contents::solid, surface::sky | surface::no_impact};
  std::vector<Material> materials;
  materials.reserve(source.shaders.size());
  for (const ShaderUse& shader : source.shaders) {
    materials.push_back(library.find(shader.name).value_or(looks_like_sky(shader.name) ? sky : Material{}));
  }
  return materials;
}

std::set<std::string> warn_of_missing_shaders(const MapSource& source, const ShaderLibrary& library,
                                              const SearchPath& search_path, WarningList& warnings) {
  constexpr std::size_t most_named = 6;
  MissingShaders skies{"assumed-sky", "taken to be sky"};
  MissingShaders tools{"missing-common-shader", "taken to be solid, which a common shader seldom is"};
  MissingShaders others{"missing-shader", "taken to be solid, which is wrong for water, fog or foliage"};
  std::set<std::string> guessed;
  for (const ShaderUse& shader : source.shaders) {
    if (library.find(shader.name)) continue;
    MissingShaders& kind = looks_like_sky(shader.name)                   ? skies
                           : shader.name.starts_with("textures/common/") ? tools
                                                                         : others;
    if (&kind == &others && has_image(shader.name, search_path)) continue;
    if (&kind != &skies) guessed.insert(shader.name);
    if (kind.names.empty()) kind.first_line = shader.first_line;
    kind.names.push_back(in_quotes(shader.name));
  }
  for (const MissingShaders* kind : {&tools, &skies, &others}) {
    if (kind->names.empty()) continue;
    warnings.add({kind->rule,
                  fmt::format("no shader script defines {}: {}", listed(kind->names, most_named), kind->consequence),
                  source.file, kind->first_line});
  }
  return guessed;
}

}  // namespace gentity
