// What a source does not say itself: what its shaders are made of.
#pragma once

#include "engine/content/map_source.hpp"
#include "engine/content/shader_library.hpp"

namespace gentity {

/// One entry for each of the source's shaders. A shader that is not defined is solid, and a sky if it is under
/// `skies/`.
std::vector<Material> materials_of(const MapSource& source, const ShaderLibrary& library);

/// Warns of the shaders whose material is a guess: they have no definition, and no image that would make them plain.
/// Returns their names, but not the skies, which are solid in any case.
std::set<std::string> warn_of_missing_shaders(const MapSource& source, const ShaderLibrary& library,
                                              const SearchPath& search_path, WarningList& warnings);

}  // namespace gentity
