#include "engine/content/bsp.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "engine/content/limits.hpp"
#include "engine/content/little_endian.hpp"
#include "engine/content/report.hpp"

namespace gentity {
namespace {

constexpr std::size_t header_bytes = 144;
constexpr int arena_version = 46;
constexpr int et_version = 47;
constexpr int patch_surface = 2;
constexpr std::uint32_t no_draw_flag = 0x80;

/// The byte offsets of the fields that are read, by record.
// clang-format off
namespace shader_at { constexpr std::size_t surface_flags = 64, contents = 68; }
namespace plane_at { constexpr std::size_t normal = 0, dist = 12; }
namespace node_at { constexpr std::size_t plane = 0, children = 4; }
namespace leaf_at { constexpr std::size_t cluster = 0, area = 4, surfaces = 32, brushes = 40; }
namespace model_at { constexpr std::size_t mins = 0, maxs = 12, surfaces = 24, brushes = 32; }
namespace brush_at { constexpr std::size_t sides = 0, shader = 8; }
namespace side_at { constexpr std::size_t plane = 0, shader = 4; }
namespace surface_at { constexpr std::size_t shader = 0, type = 8, vertices = 12, lightmap = 28, width = 96, height = 100; }
// clang-format on

/// One of the file's tables, known to lie within the file and to hold whole records.
class BspLump {
 public:
  BspLump(std::string_view bytes, std::string_view file, std::size_t number, const char* record,
          std::size_t record_bytes)
      : file_(file), record_(record), record_bytes_(record_bytes) {
    const std::size_t offset = uint32_at(bytes, 8 + number * 8);
    const std::size_t length = uint32_at(bytes, 12 + number * 8);
    if (length == 0) return;
    if (offset > bytes.size() || length > bytes.size() - offset) {
      refuse(file, fmt::format("is cut short or damaged: its {} lump ends at byte {}, but the file has {}", record,
                               std::uint64_t{offset} + length, bytes.size()));
    }
    if (length % record_bytes != 0) refuse(file, fmt::format("is damaged: its {} lump ends in mid-record", record));
    bytes_ = bytes.substr(offset, length);
  }

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bytes_.size() / record_bytes_); }

  [[nodiscard]] std::int32_t integer(std::size_t i, std::size_t field) const { return int32_at(bytes_, at(i, field)); }
  [[nodiscard]] std::uint32_t bits(std::size_t i, std::size_t field) const { return uint32_at(bytes_, at(i, field)); }

  /// The name that a record begins with.
  [[nodiscard]] std::string_view name(std::size_t i) const { return name_at(bytes_, at(i, 0)); }

  [[nodiscard]] float number(std::size_t i, std::size_t field, float largest) const {
    const float value = float_at(bytes_, at(i, field));
    if (!(std::fabs(value) <= largest)) fail(i, fmt::format("holds the impossible number {}", value));
    return value;
  }

  [[nodiscard]] Vec3 vector(std::size_t i, std::size_t field, float largest) const {
    return {number(i, field, largest), number(i, field + 4, largest), number(i, field + 8, largest)};
  }

  /// A field that picks a record of another lump.
  [[nodiscard]] std::uint32_t index(std::size_t i, std::size_t field, const BspLump& target) const {
    return checked(i, integer(i, field), target);
  }

  [[nodiscard]] std::uint32_t checked(std::size_t i, std::int32_t index, const BspLump& target) const {
    if (static_cast<std::uint32_t>(index) >= target.size()) {
      fail(i, fmt::format("refers to {} {}, but there are {}", target.record_, index, target.size()));
    }
    return index;
  }

  /// Two fields, first and count, that pick a run of another lump's records.
  [[nodiscard]] IndexRange range(std::size_t i, std::size_t field, BspLump& target) const {
    const IndexRange run{bits(i, field), bits(i, field + 4)};
    if (run.count == 0) return {};
    if (run.first > target.size() || run.count > target.size() - run.first) {
      fail(i, fmt::format("refers to {} records from {} {}, but there are {}", run.count, target.record_, run.first,
                          target.size()));
    }
    // Compilers never share records. Unbounded sharing would let a small file ask for any amount of work.
    constexpr std::uint64_t most_uses_per_record = 4;
    target.claimed_ += run.count;
    if (target.claimed_ > most_uses_per_record * target.size()) {
      fail(i, fmt::format("reuses {} records that belong to others", target.record_));
    }
    return run;
  }

  void require_some() const {
    if (size() == 0) refuse(file_, fmt::format("is damaged: its {} lump is empty", record_));
  }

  [[noreturn]] void fail(std::size_t i, std::string_view fault) const {
    refuse(file_, fmt::format("is damaged: {} {} {}", record_, i, fault));
  }

 private:
  [[nodiscard]] std::size_t at(std::size_t i, std::size_t field) const { return i * record_bytes_ + field; }

  std::string_view file_;
  const char* record_;
  std::size_t record_bytes_;
  std::string_view bytes_;
  std::uint64_t claimed_ = 0;
};

/// Renumbers a list of surfaces into the list of those that are patches. Entry i counts the patches before surface i.
using PatchesBefore = std::vector<std::uint32_t>;

IndexRange patches_among(IndexRange surfaces, const PatchesBefore& before) {
  return {before[surfaces.first], before[surfaces.first + surfaces.count] - before[surfaces.first]};
}

class BspReader {
 public:
  BspReader(std::string_view bytes, std::string_view file) : bytes_(bytes), file_(file) {}

  Bsp read(GameKind game) {
    for (const BspLump* needed : {&shaders_, &planes_, &nodes_, &leaves_, &models_}) needed->require_some();
    read_brushes();
    const PatchesBefore patches_before = read_patches();
    read_models(patches_before);
    read_nodes();
    require_tree();
    read_leaves(read_leaf_lists(patches_before), read_visibility());
    return {game, entity_text_, std::move(geometry_)};
  }

  [[nodiscard]] BspAssets assets() const {
    const BspLump fogs(bytes_, file_, 12, "fog", 72);
    const BspLump lightmaps(bytes_, file_, 14, "lightmap", 1);
    BspAssets assets;
    for (std::uint32_t i = 0; i < surfaces_.size(); ++i) {
      const std::uint32_t shader = surfaces_.index(i, surface_at::shader, shaders_);
      if ((shaders_.bits(shader, shader_at::surface_flags) & no_draw_flag) != 0) continue;
      assets.shaders.emplace(shaders_.name(shader));
      const int lightmap = surfaces_.integer(i, surface_at::lightmap);
      if (lightmap >= 0 && lightmaps.size() == 0) assets.external_lightmaps.insert(lightmap);
      if (assets.shaders.size() + assets.external_lightmaps.size() > limits::asset_names) break;
    }
    for (std::uint32_t i = 0; i < fogs.size() && assets.shaders.size() <= limits::asset_names; ++i)
      assets.shaders.emplace(fogs.name(i));
    if (assets.shaders.size() + assets.external_lightmaps.size() > limits::asset_names)
      refuse(file_, fmt::format("names more than {} shaders and lightmaps", limits::asset_names));
    // The compiler's name for a side that was given no shader.
    assets.shaders.erase("noshader");
    return assets;
  }

 private:
  [[nodiscard]] Plane plane(std::uint32_t i) const {
    constexpr float tolerance = 0.01F;
    const Plane result{planes_.vector(i, plane_at::normal, 1 + tolerance),
                       planes_.number(i, plane_at::dist, limits::coordinate)};
    if (std::fabs(length(result.normal) - 1) > tolerance) planes_.fail(i, "has a normal that is not of unit length");
    return result;
  }

  void read_brushes() {
    geometry_.sides.reserve(sides_.size());
    for (std::size_t i = 0; i < sides_.size(); ++i) {
      geometry_.sides.push_back({plane(sides_.index(i, side_at::plane, planes_)),
                                 shaders_.bits(sides_.index(i, side_at::shader, shaders_), shader_at::surface_flags)});
    }
    for (std::size_t i = 0; i < brushes_.size(); ++i) {
      const Brush brush{brushes_.range(i, brush_at::sides, sides_),
                        shaders_.bits(brushes_.index(i, brush_at::shader, shaders_), shader_at::contents)};
      require_axial_sides(i, brush.sides);
      geometry_.brushes.push_back(brush);
    }
  }

  void require_axial_sides(std::size_t brush, IndexRange sides) const {
    constexpr int axial_sides = 6;
    constexpr float nearly_one = 0.999F;
    if (sides.count < axial_sides || sides.count > limits::brush_sides) {
      brushes_.fail(brush,
                    fmt::format("has {} sides; {} to {} are allowed", sides.count, axial_sides, limits::brush_sides));
    }
    for (int i = 0; i < axial_sides; ++i) {
      const float along = geometry_.sides[sides.first + i].plane.normal[i / 2];
      if ((i % 2 == 0 ? -along : along) < nearly_one) brushes_.fail(brush, "does not begin with its six axial sides");
    }
  }

  PatchesBefore read_patches() {
    PatchesBefore before{0};
    for (std::size_t i = 0; i < surfaces_.size(); ++i) {
      if (surfaces_.integer(i, surface_at::type) == patch_surface) geometry_.patches.push_back(read_patch(i));
      before.push_back(geometry_.patches.size());
    }
    return before;
  }

  Patch read_patch(std::size_t i) {
    const std::uint32_t shader = surfaces_.index(i, surface_at::shader, shaders_);
    Patch patch{.width = surfaces_.integer(i, surface_at::width),
                .height = surfaces_.integer(i, surface_at::height),
                .contents = shaders_.bits(shader, shader_at::contents),
                .surface_flags = shaders_.bits(shader, shader_at::surface_flags)};
    const IndexRange vertices = surfaces_.range(i, surface_at::vertices, vertices_);
    if (!limits::is_patch_size(patch.width, patch.height) ||
        patch.width * patch.height > static_cast<int>(vertices.count)) {
      surfaces_.fail(i,
                     fmt::format("is a patch of {} by {} with {} points", patch.width, patch.height, vertices.count));
    }
    for (int point = 0; point < patch.width * patch.height; ++point) {
      patch.points.push_back(vertices_.vector(vertices.first + point, 0, limits::coordinate));
    }
    return patch;
  }

  /// Compilers give a model with nothing in it bounds that are inside out, and some make them huge.
  [[nodiscard]] Vec3 model_corner(std::size_t i, std::size_t field) const {
    constexpr Vec3 farthest{limits::coordinate, limits::coordinate, limits::coordinate};
    return min(max(models_.vector(i, field, std::numeric_limits<float>::max()), -farthest), farthest);
  }

  void read_models(const PatchesBefore& patches_before) {
    for (std::size_t i = 0; i < models_.size(); ++i) {
      geometry_.models.push_back({{model_corner(i, model_at::mins), model_corner(i, model_at::maxs)},
                                  models_.range(i, model_at::brushes, brushes_),
                                  patches_among(models_.range(i, model_at::surfaces, surfaces_), patches_before)});
    }
  }

  void read_nodes() {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const auto child = [&](std::size_t side) -> std::int32_t {
        const std::int32_t value = nodes_.integer(i, node_at::children + side * 4);
        if (value >= 0) return static_cast<std::int32_t>(nodes_.checked(i, value, nodes_));
        return -1 - static_cast<std::int32_t>(nodes_.checked(i, -1 - value, leaves_));
      };
      geometry_.tree.nodes.push_back({plane(nodes_.index(i, node_at::plane, planes_)), {child(0), child(1)}});
    }
  }

  /// A node with two parents is refused like a cycle: a chain of them makes a walk take exponential time.
  void require_tree() const {
    const std::vector<BspNode>& nodes = geometry_.tree.nodes;
    std::vector<bool> has_parent(nodes.size());
    for (const BspNode& node : nodes) {
      for (const std::int32_t child : node.children) {
        if (child < 0) continue;
        if (child == 0 || has_parent[child]) nodes_.fail(child, "is reached twice, so the nodes are not a tree");
        has_parent[child] = true;
      }
    }

    std::vector<int> depth(nodes.size());
    std::vector<std::size_t> pending;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (!has_parent[i]) pending.push_back(i);
    }
    while (!pending.empty()) {
      const std::size_t at = pending.back();
      pending.pop_back();
      if (++depth[at] > limits::tree_depth) nodes_.fail(at, fmt::format("is more than {} deep", limits::tree_depth));
      for (const std::int32_t child : nodes[at].children) {
        if (child < 0) continue;
        depth[child] = depth[at];
        pending.push_back(child);
      }
    }
    if (const auto unreached = std::ranges::find(depth, 0); unreached != depth.end()) {
      nodes_.fail(unreached - depth.begin(), "hangs from a cycle, so the nodes are not a tree");
    }
  }

  PatchesBefore read_leaf_lists(const PatchesBefore& patches_before) {
    BspTree& tree = geometry_.tree;
    for (std::size_t i = 0; i < leaf_brushes_.size(); ++i)
      tree.leaf_brushes.push_back(leaf_brushes_.index(i, 0, brushes_));
    PatchesBefore leaf_patches_before{0};
    for (std::size_t i = 0; i < leaf_surfaces_.size(); ++i) {
      const IndexRange patch = patches_among({leaf_surfaces_.index(i, 0, surfaces_), 1}, patches_before);
      if (patch.count == 1) tree.leaf_patches.push_back(patch.first);
      leaf_patches_before.push_back(tree.leaf_patches.size());
    }
    return leaf_patches_before;
  }

  /// Returns how many clusters there can be.
  std::int64_t read_visibility() {
    constexpr std::size_t prefix_bytes = 8;
    const std::string_view bytes = visibility_.bytes();
    if (bytes.empty()) return leaves_.size();
    if (bytes.size() < prefix_bytes) refuse(file_, "is damaged: its visibility lump is too short");
    const std::uint64_t clusters = uint32_at(bytes, 0);
    const std::uint64_t row_bytes = uint32_at(bytes, 4);
    if (clusters == 0) return leaves_.size();
    if (row_bytes * 8 < clusters || clusters * row_bytes > bytes.size() - prefix_bytes) {
      refuse(file_,
             fmt::format("is damaged: its visibility lump cannot hold {} rows of {} bytes", clusters, row_bytes));
    }
    const std::string_view rows = bytes.substr(prefix_bytes, clusters * row_bytes);
    geometry_.tree.cluster_bytes = row_bytes;
    geometry_.tree.visibility.assign(rows.begin(), rows.end());
    return static_cast<std::int64_t>(clusters);
  }

  void read_leaves(const PatchesBefore& leaf_patches_before, std::int64_t clusters) {
    for (std::size_t i = 0; i < leaves_.size(); ++i) {
      const BspLeaf leaf{leaves_.integer(i, leaf_at::cluster), leaves_.integer(i, leaf_at::area),
                         leaves_.range(i, leaf_at::brushes, leaf_brushes_),
                         patches_among(leaves_.range(i, leaf_at::surfaces, leaf_surfaces_), leaf_patches_before)};
      if (leaf.cluster < -1 || leaf.cluster >= clusters) {
        leaves_.fail(i, fmt::format("is in cluster {}, but there are {}", leaf.cluster, clusters));
      }
      if (leaf.area < -1 || leaf.area >= limits::areas) {
        leaves_.fail(i, fmt::format("is in area {}, but {} areas are allowed", leaf.area, limits::areas));
      }
      geometry_.tree.leaves.push_back(leaf);
    }
  }

  std::string_view bytes_;
  std::string_view file_;
  std::string_view entity_text_ = entity_text_of_bsp(bytes_, file_);
  BspLump shaders_{bytes_, file_, 1, "shader", 72};
  BspLump planes_{bytes_, file_, 2, "plane", 16};
  BspLump nodes_{bytes_, file_, 3, "node", 36};
  BspLump leaves_{bytes_, file_, 4, "leaf", 48};
  BspLump leaf_surfaces_{bytes_, file_, 5, "leaf surface", 4};
  BspLump leaf_brushes_{bytes_, file_, 6, "leaf brush", 4};
  BspLump models_{bytes_, file_, 7, "model", 40};
  BspLump brushes_{bytes_, file_, 8, "brush", 12};
  BspLump sides_{bytes_, file_, 9, "brush side", 8};
  BspLump vertices_{bytes_, file_, 10, "vertex", 44};
  BspLump surfaces_{bytes_, file_, 13, "surface", 104};
  BspLump visibility_{bytes_, file_, 16, "visibility", 1};
  Geometry geometry_;
};

/// Names the format of a file that does not begin with "IBSP", for the error message.
std::string_view foreign_kind(std::string_view bytes) {
  constexpr int quake_version = 29;
  constexpr int half_life_version = 30;
  if (bytes.starts_with("VBSP")) return "a Source engine map (VBSP)";
  if (bytes.starts_with("RBSP")) return "a Raven map (RBSP)";
  if (bytes.starts_with("FBSP")) return "a Qfusion map (FBSP)";
  if (bytes.starts_with("PK")) return "a ZIP archive, whose name should end in .pk3";
  if (bytes.size() >= 4 && int32_at(bytes, 0) == quake_version) return "a Quake 1 map";
  if (bytes.size() >= 4 && int32_at(bytes, 0) == half_life_version) return "a Half-Life map";
  return "some other kind of file: it does not begin with IBSP";
}

}  // namespace

GameKind game_of_bsp(std::string_view bytes, std::string_view file) {
  constexpr int quake2_version = 38;
  if (bytes.empty()) refuse(file, "is empty");
  if (!bytes.starts_with("IBSP"))
    refuse(file, fmt::format("is not a Quake 3 or W:ET map, but {}", foreign_kind(bytes)));
  if (bytes.size() < header_bytes) refuse(file, "is cut short: it ends inside its header");
  const int version = int32_at(bytes, 4);
  if (version == arena_version) return GameKind::arena;
  if (version == et_version) return GameKind::et;
  refuse(file, fmt::format("is IBSP version {}{}; only {} (Quake 3, OpenArena) and {} (W:ET) can be read", version,
                           version == quake2_version ? " (Quake 2)" : "", arena_version, et_version));
}

std::string_view entity_text_of_bsp(std::string_view bytes, std::string_view file) {
  return BspLump(bytes, file, 0, "entity", 1).bytes();
}

BspAssets assets_of_bsp(std::string_view bytes, std::string_view file) {
  game_of_bsp(bytes, file);
  return BspReader(bytes, file).assets();
}

Bsp read_bsp(std::string_view bytes, std::string_view file) {
  const GameKind game = game_of_bsp(bytes, file);
  return BspReader(bytes, file).read(game);
}

}  // namespace gentity
