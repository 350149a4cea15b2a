#include "engine/content/samples.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <bit>

#include "platform/file.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

std::string floats(std::initializer_list<float> values) {
  std::string bytes;
  for (const float value : values) bytes += words({std::bit_cast<std::int32_t>(value)});
  return bytes;
}

std::string zeros(std::size_t word_count) { return std::string(word_count * 4, '\0'); }

bool fits(IndexRange range, std::size_t size) { return std::size_t{range.first} + range.count <= size; }
bool is_finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }
bool is_finite(const Plane& plane) { return is_finite(plane.normal) && std::isfinite(plane.dist); }

std::string broken_tree_promise(const Geometry& geometry) {
  const BspTree& tree = geometry.tree;
  std::vector<std::int32_t> pending(tree.nodes.empty() ? 0 : 1);
  for (std::size_t visits = 0; !pending.empty(); ++visits) {
    const std::int32_t at = pending.back();
    pending.pop_back();
    if (visits > 2 * tree.nodes.size()) return "cycle";
    if (at < 0 ? -1 - at >= std::ssize(tree.leaves) : at >= std::ssize(tree.nodes)) return "child";
    if (at < 0) continue;
    if (!is_finite(tree.nodes[at].plane)) return "node plane";
    pending.insert(pending.end(), tree.nodes[at].children.begin(), tree.nodes[at].children.end());
  }
  for (const BspLeaf& leaf : tree.leaves) {
    if (!fits(leaf.brushes, tree.leaf_brushes.size()) || !fits(leaf.patches, tree.leaf_patches.size())) return "leaf";
    if (tree.visibility.empty() || leaf.cluster < 0) continue;
    const std::size_t cluster = leaf.cluster;
    if ((cluster + 1) * tree.cluster_bytes > tree.visibility.size() || cluster / 8 >= tree.cluster_bytes) return "row";
  }
  if (std::ranges::any_of(tree.leaf_brushes, [&](auto i) { return i >= geometry.brushes.size(); })) return "leaf brush";
  if (std::ranges::any_of(tree.leaf_patches, [&](auto i) { return i >= geometry.patches.size(); })) return "leaf patch";
  return {};
}

}  // namespace

std::string words(std::initializer_list<std::int32_t> values) {
  std::string bytes;
  for (const std::int32_t value : values) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
  }
  return bytes;
}

SampleBsp::SampleBsp(std::string_view label, int format_version) : version(format_version) {
  lumps[entities] = entity_text("worldspawn", fmt::format("\"message\" \"{}\"\n", label)) +
                    entity_text("func_door", "\"model\" \"*1\"\n") + '\0';
  lumps[shaders] = zeros(16) + words({0, contents::solid}) + zeros(16) + words({surface::slick, contents::water});
  lumps[planes] = floats({-1, 0, 0, 0, 1, 0, 0, 64, 0, -1, 0, 0, 0, 1, 0, 64, 0, 0, -1, 0, 0, 0, 1, 64});
  lumps[nodes] = words({1, -1, 1}) + zeros(6) + words({3, -2, -3}) + zeros(6);
  lumps[leaves] = words({0, 0}) + zeros(6) + words({0, 1, 0, 0}) +  //
                  words({1, 1}) + zeros(6) + words({1, 2, 0, 0}) +  //
                  words({-1, -1}) + zeros(6) + words({0, 0, 0, 1});
  lumps[leaf_surfaces] = words({0, 0, 1});
  lumps[leaf_brushes] = words({0});
  lumps[models] =
      floats({0, 0, 0, 64, 64, 64}) + words({0, 2, 0, 1}) + floats({0, 0, 0, 64, 64, 64}) + words({2, 0, 1, 1});
  lumps[brushes] = words({0, 6, 0, 6, 6, 1});
  for (int side = 0; side < 12; ++side) lumps[sides] += words({side % 6, side == 5 ? 1 : 0});
  for (const float y : {0.F, 10.F, 20.F}) {
    for (const float x : {0.F, 1.F, 2.F, 3.F, 4.F}) lumps[vertices] += floats({x, y, 70}) + zeros(8);
  }
  lumps[surfaces] = words({0, -1, 1, 0, 0}) + zeros(21) + words({1, -1, 2, 0, 15}) + zeros(19) + words({5, 3});
  lumps[visibility] = words({2, 4, 1, 3});
}

SampleBsp& SampleBsp::set(Lump lump, std::size_t word, std::int32_t value) {
  lumps[lump].replace(word * 4, 4, words({value}));
  return *this;
}

SampleBsp& SampleBsp::set(Lump lump, std::size_t word, float value) {
  return set(lump, word, std::bit_cast<std::int32_t>(value));
}

std::string SampleBsp::bytes() const {
  constexpr std::size_t header_bytes = 144;
  std::string header = "IBSP" + words({version});
  std::string body;
  for (const std::string& lump : lumps) {
    header += words({static_cast<int>(header_bytes + body.size()), static_cast<int>(lump.size())});
    body += lump;
    body.resize((body.size() + 3) / 4 * 4);
  }
  return header + body;
}

std::string zipped(const Members& members) {
  const ScratchFolder scratch;
  zip_t* const zip = zip_open(scratch.file("zip").c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : members) {
    zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
  }
  zip_close(zip);
  return scratch.read("zip");
}

std::string gzipped(std::string_view bytes) {
  const ScratchFolder scratch;
  OutputFile file(scratch.file("a.gz"));
  file.write(bytes);
  file.commit();
  return scratch.read("a.gz");
}

std::string box_brush(Bounds box, std::string_view shader, std::string_view alignment, std::string_view matrix) {
  const auto text = [](Vec3 p) { return fmt::format("( {} {} {} )", p.x, p.y, p.z); };
  std::string result = "{\n";
  // Top first, as editors write them, so that the reader has to put the sides in order.
  for (int side = 5; side >= 0; --side) {
    const bool upper = side % 2 == 1;
    std::array<Vec3, 3> points;
    points.fill(upper ? box.maxs : box.mins);
    points[upper ? 2 : 1][(side / 2 + 1) % 3] += 8;
    points[upper ? 1 : 2][(side / 2 + 2) % 3] += 8;
    result += fmt::format("{} {} {} {} {} {}\n", text(points[0]), text(points[1]), text(points[2]), matrix, shader,
                          alignment);
  }
  return result + "}\n";
}

std::string entity_text(std::string_view classname, std::string_view body) {
  return fmt::format("{{\n\"classname\" \"{}\"\n{}}}\n", classname, body);
}

std::string error_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

std::vector<std::string> rules_of(const std::vector<Diagnostic>& warnings) {
  std::vector<std::string> rules(warnings.size());
  std::ranges::transform(warnings, rules.begin(), &Diagnostic::rule);
  return rules;
}

std::string summary(const std::vector<MapEntity>& entities) {
  std::string text;
  for (const MapEntity& entity : entities) {
    if (!text.empty()) text += ';';
    for (const KeyValue& pair : entity.pairs)
      text += fmt::format("{}{}={}", text.empty() ? "" : " ", pair.key, pair.value);
  }
  return text;
}

std::string summary(const Geometry& geometry) {
  const auto text_of = [](Vec3 p) { return fmt::format("({} {} {})", p.x, p.y, p.z); };
  std::string text;
  for (const BrushSide& side : geometry.sides) {
    text += fmt::format("side {} {} {:x}\n", text_of(side.plane.normal), side.plane.dist, side.surface_flags);
  }
  for (const Brush& brush : geometry.brushes) text += fmt::format("brush {} {:x}\n", brush.sides.count, brush.contents);
  for (const Patch& patch : geometry.patches) {
    text += fmt::format("patch {} {:x} {:x}\n", patch.width, patch.contents, patch.surface_flags);
    for (const Vec3 point : patch.points) text += text_of(point);
  }
  for (const BrushModel& model : geometry.models) {
    text += fmt::format("model {} {} {} {}\n", text_of(model.bounds.mins), text_of(model.bounds.maxs),
                        model.brushes.count, model.patches.count);
  }
  return text;
}

std::string broken_promise(const Geometry& geometry) {
  if (geometry.models.empty()) return "no world";
  for (const BrushModel& model : geometry.models) {
    if (!fits(model.brushes, geometry.brushes.size()) || !fits(model.patches, geometry.patches.size())) return "model";
    if (!is_finite(model.bounds.mins) || !is_finite(model.bounds.maxs)) return "model bounds";
  }
  for (const Brush& brush : geometry.brushes) {
    if (brush.sides.count < 6 || !fits(brush.sides, geometry.sides.size())) return "brush";
    for (int i = 0; i < 6; ++i) {
      if (geometry.sides[brush.sides.first + i].plane.normal[i / 2] * (i % 2 == 0 ? -1.F : 1.F) < 0.99F) return "axial";
    }
  }
  if (!std::ranges::all_of(geometry.sides, [](const BrushSide& side) { return is_finite(side.plane); })) return "side";
  for (const Patch& patch : geometry.patches) {
    if (patch.width < 3 || patch.height < 3 || patch.width * patch.height != static_cast<int>(patch.points.size()))
      return "patch";
    if (!std::ranges::all_of(patch.points, [](Vec3 point) { return is_finite(point); })) return "patch point";
  }
  return broken_tree_promise(geometry);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

}  // namespace gentity::test
