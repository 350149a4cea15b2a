// Brushes that a map keeps under a name, for a stage of building or for a script to put on an entity.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Declares func_brushmodel.
void declare_brush_models(Registry& registry);

/// The game keeps this many bytes of a name for `setmodelfrombrushmodel`.
inline constexpr std::size_t longest_model_name = 31;

/// The brush model of the `func_brushmodel` of that name, for a stage of building; 0 if there is none.
int stage_model_named(const Level& level, std::string_view name);

/// Like `stage_model_named`, but compares only the first `longest_model_name` bytes of each model's name, as scripts
/// do.
int brush_model_named(const Level& level, std::string_view name);

/// Gives the entity this brush model and its bounds, without changing its contents or relinking it. Does nothing for
/// model 0, which an entity made from `mins` and `maxs` has.
void set_brush_model(Level& level, Entity entity, int model);

}  // namespace gentity::et
