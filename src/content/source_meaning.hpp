// What a source does not say itself: which game it is for, and what its shaders are made of.
#pragma once

#include "content/map_source.hpp"
#include "content/shader_library.hpp"

namespace gentity {

/// W:ET if the source uses a class, key or common shader that only W:ET has.
GameKind guess_game(const MapSource& source);

/// One entry for each of the source's shaders. One that is not defined is solid, and a sky if it is under `skies/`.
std::vector<Material> materials_of(const MapSource& source, const ShaderLibrary& library);

/// Warns of the shaders whose material is a guess: they have no definition, and no image that would make them plain.
void warn_of_missing_shaders(const MapSource& source, const ShaderLibrary& library, const SearchPath& search_path,
                             Warnings& warnings);

}  // namespace gentity
