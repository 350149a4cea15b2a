#include "engine/content/source_compiler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "engine/content/brush_shape.hpp"
#include "engine/content/limits.hpp"
#include "engine/core/text.hpp"

namespace gentity {
namespace {

constexpr std::array editor_only_classes{"group_info", "_decal", "_skybox", "misc_model"};
constexpr int solid_model_spawnflag = 2;

struct SolidBrush {
  BrushShape shape;
  Contents contents = 0;
  std::optional<CollisionGuesses::Solid> guess;
};

/// The brushes and patches of one model.
struct ModelGeometry {
  std::vector<SolidBrush> brushes;
  std::vector<Patch> patches;
};

bool is_class(const MapEntity& entity, std::string_view name) {
  return equal_ignoring_case(value_of(entity, "classname"), name);
}

/// Sorts brushes into the compiler's order, which decides between brushes that a trace meets at the same point.
void put_in_compiled_order(std::vector<SolidBrush>& brushes) {
  const auto opaque = [](Contents bits) {
    return (bits & (contents::solid | contents::translucent)) == contents::solid;
  };
  std::vector<SolidBrush> ordered;
  ordered.reserve(brushes.size());
  for (SolidBrush& brush : brushes | std::views::reverse) {
    if (opaque(brush.contents)) ordered.push_back(std::exchange(brush, {.contents = brush.contents}));
  }
  for (SolidBrush& brush : brushes) {
    if (!opaque(brush.contents)) ordered.push_back(std::move(brush));
  }
  brushes = std::move(ordered);
}

Bounds bounds_of(const ModelGeometry& solids) {
  std::optional<Bounds> all;
  const auto add = [&all](const Bounds& part) { all = merged(all.value_or(part), part); };
  for (const SolidBrush& brush : solids.brushes) add(brush.shape.bounds);
  for (const Patch& patch : solids.patches) {
    for (const Vec3 point : patch.points) add({point, point});
  }
  return all.value_or(Bounds{});
}

template <class Item>
IndexRange append(std::vector<Item>& list, std::vector<Item>& more) {
  const IndexRange added{static_cast<std::uint32_t>(list.size()), static_cast<std::uint32_t>(more.size())};
  list.insert(list.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
  return added;
}

class SourceCompiler {
 public:
  SourceCompiler(std::string file, std::span<const Material> materials, std::vector<std::string> guessed,
                 WarningList& warnings)
      : file_(std::move(file)), materials_(materials), guessed_(std::move(guessed)), warnings_(warnings) {}

  CompiledSource compile(std::vector<DrawnEntity> entities) && {
    add_world(entities);
    keep(entities.front().keys);
    for (DrawnEntity& entity : entities | std::views::drop(1)) {
      if (is_class(entity.keys, "func_group")) continue;
      if (std::ranges::any_of(editor_only_classes, [&](const char* name) { return is_class(entity.keys, name); }))
        continue;
      add_inline_model(entity);
      keep(entity.keys);
    }
    warn_of_mixed_contents();
    warn_of_solid_models(entities);
    return std::move(result_);
  }

 private:
  void keep(MapEntity& keys) {
    keys.index = static_cast<int>(result_.entities.size());
    result_.entities.push_back(std::exchange(keys, {}));
  }

  void add_world(std::vector<DrawnEntity>& entities) {
    ModelGeometry world = solids_of(entities.front(), {});
    for (DrawnEntity& entity : entities) {
      if (!is_class(entity.keys, "func_group")) continue;
      ModelGeometry group = solids_of(entity, {});
      // A group is put in order once by itself and once with the world, so its opaque brushes end up as drawn.
      put_in_compiled_order(group.brushes);
      append(world.brushes, group.brushes);
      append(world.patches, group.patches);
    }
    add_model(std::move(world));
  }

  void add_inline_model(DrawnEntity& entity) {
    if (entity.brushes.empty() && entity.patches.empty()) return;
    std::erase_if(entity.brushes, [this](const DrawnBrush& brush) {
      if ((contents_of(brush) & contents::area_portal) == 0) return false;
      warn("misplaced-areaportal", brush.line, "an area portal must belong to the world; this one is dropped");
      return true;
    });
    take_origin_from_brush(entity);
    ModelGeometry solids = solids_of(entity, origin_of(entity.keys));
    if (solids.brushes.empty() && solids.patches.empty()) return;
    set_value(entity.keys, "model", fmt::format("*{}", result_.geometry.models.size()));
    add_model(std::move(solids));
  }

  void take_origin_from_brush(DrawnEntity& entity) {
    for (const DrawnBrush& brush : entity.brushes) {
      if ((contents_of(brush) & contents::origin) == 0) continue;
      if (const std::optional<BrushShape> shape = shape_of(brush, {})) {
        const Vec3 middle = center(shape->bounds) + Vec3{};  // Adding zero turns -0 into 0.
        set_value(entity.keys, "origin", fmt::format("{} {} {}", middle.x, middle.y, middle.z));
      }
    }
  }

  [[nodiscard]] Vec3 origin_of(const MapEntity& keys) const {
    const Vec3 origin = leading_vector(value_of(keys, "origin"));
    const Vec3 reach = abs(origin);
    if (std::max({reach.x, reach.y, reach.z}) > limits::coordinate) {
      refuse(file_, keys.line, fmt::format("this brush entity's origin is not within {} of 0", limits::coordinate));
    }
    return origin;
  }

  ModelGeometry solids_of(DrawnEntity& entity, Vec3 origin) {
    ModelGeometry solids;
    const bool is_trigger = value_of(entity.keys, "classname").starts_with("trigger_");
    for (const DrawnBrush& brush : entity.brushes) {
      if ((contents_of(brush) & contents::origin) != 0) continue;
      if (std::optional<BrushShape> shape = shape_of(brush, origin)) {
        std::optional<CollisionGuesses::Solid> guess =
            is_trigger ? std::nullopt : guess_of(brush, shape->bounds, origin);
        solids.brushes.push_back({std::move(*shape), contents_of(brush), std::move(guess)});
        if (has_mixed_contents(brush)) mixed_brush_lines_.push_back(brush.line);
      }
    }
    for (DrawnPatch& drawn : entity.patches) {
      Patch& patch = solids.patches.emplace_back(std::move(drawn.grid));
      patch.contents = materials_[drawn.shader].contents;
      patch.surface_flags = materials_[drawn.shader].surface_flags;
      if (!guessed_[drawn.shader].empty()) {
        result_.guesses.solids.push_back({.bounds = bounds_of({.patches = {patch}}), .shader = guessed_[drawn.shader]});
      }
      for (Vec3& point : patch.points) point -= origin;
    }
    return solids;
  }

  [[nodiscard]] std::optional<CollisionGuesses::Solid> guess_of(const DrawnBrush& brush, const Bounds& bounds,
                                                                Vec3 origin) const {
    const auto side =
        std::ranges::find_if(brush.sides, [this](const DrawnSide& each) { return !guessed_[each.shader].empty(); });
    const bool is_mixed = has_mixed_contents(brush);
    if (side == brush.sides.end() && !is_mixed) return {};
    return CollisionGuesses::Solid{.bounds = bounds + origin,
                                   .origin = origin,
                                   .shader = side != brush.sides.end() ? guessed_[side->shader] : "",
                                   .decides_contents = side == brush.sides.begin() || is_mixed};
  }

  [[nodiscard]] Contents contents_of(const DrawnBrush& brush) const {
    return brush.sides.empty() ? 0 : materials_[brush.sides.front().shader].contents;
  }

  std::optional<BrushShape> shape_of(const DrawnBrush& brush, Vec3 origin) {
    std::vector<BrushSide> sides;
    for (const DrawnSide& side : brush.sides) {
      if (const std::optional<Plane> plane = plane_through(side.points)) {
        sides.push_back({*plane, materials_[side.shader].surface_flags});
      }
    }
    std::optional<BrushShape> shape = shape_brush(sides, origin);
    if (!shape) warn("bad-brush", brush.line, "this brush encloses no volume, or is open on one side; it is dropped");
    return shape;
  }

  void add_model(ModelGeometry solids) {
    Geometry& geometry = result_.geometry;
    const Bounds bounds = bounds_of(solids);
    put_in_compiled_order(solids.brushes);
    std::vector<Brush> brushes;
    brushes.reserve(solids.brushes.size());
    for (SolidBrush& brush : solids.brushes) {
      if (brush.guess) {
        brush.guess->brush = static_cast<std::uint32_t>(geometry.brushes.size() + brushes.size());
        result_.guesses.solids.push_back(std::move(*brush.guess));
      }
      brushes.push_back({append(geometry.sides, brush.shape.sides), brush.contents});
    }
    geometry.models.push_back({bounds, append(geometry.brushes, brushes), append(geometry.patches, solids.patches)});
  }

  /// Whether the first side makes the brush solid although another side is not.
  [[nodiscard]] bool has_mixed_contents(const DrawnBrush& brush) const {
    const auto is_solid = [this](const DrawnSide& side) {
      return (materials_[side.shader].contents & contents::solid) != 0;
    };
    return is_solid(brush.sides.front()) && !std::ranges::all_of(brush.sides, is_solid);
  }

  void warn_of_mixed_contents() {
    if (mixed_brush_lines_.empty()) return;
    warn("mixed-contents", std::ranges::min(mixed_brush_lines_),
         fmt::format(
             "this brush is solid like its first side, but some compilers go by its nonsolid side; the map has {} such",
             mixed_brush_lines_.size()));
  }

  void warn_of_solid_models(const std::vector<DrawnEntity>& entities) {
    const auto is_solid_model = [](const DrawnEntity& entity) {
      return is_class(entity.keys, "misc_model") &&
             (leading_int(value_of(entity.keys, "spawnflags")) & solid_model_spawnflag) != 0;
    };
    const auto first = std::ranges::find_if(entities, is_solid_model);
    if (first == entities.end()) return;
    for (const DrawnEntity& model : entities | std::views::filter(is_solid_model)) {
      result_.guesses.models.push_back(
          {leading_vector(value_of(model.keys, "origin")), std::string(value_of(model.keys, "model"))});
    }
    warn(
        "solid-model", first->keys.line,
        fmt::format("a misc_model with spawnflag 2 is solid only in the compiled map; there are {}, the first being {}",
                    std::ranges::count_if(entities, is_solid_model), in_quotes(value_of(first->keys, "model"))));
  }

  void warn(const char* rule, int line, std::string message) { warnings_.add({rule, std::move(message), file_, line}); }

  std::string file_;
  std::span<const Material> materials_;
  std::vector<std::string> guessed_;  ///< For each shader, its name if its material is a guess.
  WarningList& warnings_;
  std::vector<int> mixed_brush_lines_;
  CompiledSource result_;
};

}  // namespace

CompiledSource compile_source(MapSource source, std::span<const Material> materials, WarningList& warnings,
                              const std::set<std::string>& guessed_shaders) {
  std::vector<std::string> guessed;
  guessed.reserve(source.shaders.size());
  for (const ShaderUse& shader : source.shaders)
    guessed.push_back(guessed_shaders.contains(shader.name) ? shader.name : "");
  return SourceCompiler(std::move(source.file), materials, std::move(guessed), warnings)
      .compile(std::move(source.entities));
}

}  // namespace gentity
