// Brushes that a map keeps under a name, for a stage of building or for a script to put on an entity.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// func_brushmodel.
void declare_brush_models(Registry& registry);

/// The brush model of the `func_brushmodel` of that name; 0 if there is none.
int brush_model_named(const Level& level, std::string_view name);

/// Leaves the contents alone, and does not relink. With 0, the model of one made from `mins` and `maxs`, it does
/// nothing.
void wear_brush_model(Level& level, Entity entity, int model);

}  // namespace gentity::et
