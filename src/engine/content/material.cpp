#include "engine/content/material.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace gentity {
namespace {

struct Surfaceparm {
  std::string_view name;
  Material adds;
  bool removes_solid = false;
};

constexpr Surfaceparm volume(std::string_view name, Contents bits) { return {name, {bits, 0}, true}; }
constexpr Surfaceparm quality(std::string_view name, Contents bits) { return {name, {bits, 0}}; }
constexpr Surfaceparm flag(std::string_view name, SurfaceFlags bits) { return {name, {0, bits}}; }

constexpr std::array shared_parms{
    volume("water", contents::water),
    volume("lava", contents::lava),
    volume("fog", contents::fog),
    volume("playerclip", contents::player_clip),
    volume("monsterclip", 0x20000),
    volume("nodrop", contents::no_drop),
    volume("origin", contents::origin),
    volume("areaportal", contents::area_portal),
    volume("clusterportal", 0x100000),
    volume("donotenter", 0x200000),
    volume("trigger", contents::trigger),
    volume("slime", contents::slime),
    Surfaceparm{"nonsolid", {0, 0x4000}, true},
    quality("trans", contents::translucent),
    quality("detail", contents::detail),
    quality("structural", 0x10000000),
    flag("nodamage", surface::no_damage),
    flag("slick", surface::slick),
    flag("sky", surface::sky),
    flag("ladder", surface::ladder),
    flag("noimpact", surface::no_impact),
    flag("nomarks", 0x20),
    flag("nodraw", 0x80),
    flag("hint", 0x100),
    flag("nolightmap", 0xC00),
    flag("pointlight", 0xC00),
    flag("metalsteps", surface::metal_steps),
    flag("nosteps", surface::no_steps),
    flag("lightfilter", 0x8000),
    flag("alphashadow", 0x10000),
    flag("nodlight", 0x20000),
};

constexpr std::array arena_parms{
    volume("botclip", 0x400000),
    flag("flesh", 0x40),
    flag("dust", 0x40000),
};

constexpr std::array et_parms{
    volume("slag", contents::slime),
    volume("clipmissile", contents::missile_clip),
    volume("clipshot", 0x2000),
    volume("ai_nosight", 0x1000),
    volume("ai_nopass", 0x200000),
    volume("ai_nopasslarge", 0x400000),
    volume("donotenterlarge", 0x400000),
    flag("splash", 0x40),
    flag("metal", surface::metal_steps),
    flag("woodsteps", 0x40000),
    flag("grasssteps", 0x80000),
    flag("gravelsteps", 0x100000),
    flag("glass", 0x200000),
    flag("snowsteps", 0x400000),
    flag("roofsteps", 0x800000),
    flag("rubble", 0x1000000),
    flag("carpetsteps", 0x2000000),
    flag("monsterslick", 0x4000000),
    flag("monsterslickwest", 0x8000000),
    flag("monsterslicknorth", 0x10000000),
    flag("monsterslickeast", 0x20000000),
    flag("monsterslicksouth", 0x40000000),
    flag("landmine", 0x80000000),
};

struct CommonShader {
  std::string_view name;
  Material material;
};

// Contents and surface flags as the games' compiled maps store them. Some surprise: `trigger` and `weapclip` are
// solid, `nodraw` is not, and OpenArena's `missileclip` stops only players.
constexpr auto arena_common = std::to_array<CommonShader>({
    {"antiportal", {0x30000000, 0x4080}},
    {"areaportal", {0x30008000, 0x4CA0}},
    {"botclip", {0x20400000, 0x4CB0}},
    {"caulk", {0x1, 0xCA0}},
    {"clip", {0x10000, 0x4CB0}},
    {"clusterportal", {0x20100000, 0x40A0}},
    {"cushion", {0x20000001, 0xA1}},
    {"donotenter", {0x20200000, 0x40A0}},
    {"full_clip", {0x10000, 0x80}},
    {"hint", {0x30000000, 0x4190}},
    {"invisible", {0x1, 0xC00}},
    {"lightgrid", {0x28000000, 0x4CA0}},
    {"metalclip", {0x20010000, 0x5CB0}},
    {"missileclip", {0x20010000, 0xA1}},
    {"nodraw", {0x20000000, 0x40A0}},
    {"nodrawnonsolid", {0x0, 0x4080}},
    {"nodrop", {0xA0000000, 0x4CA0}},
    {"origin", {0x1000000, 0x4080}},
    {"portal", {0x1, 0xC00}},
    {"skip", {0x30000000, 0x4080}},
    {"slick", {0x20000001, 0xA2}},
    {"terrain", {0x1, 0xCA0}},
    {"terrain2", {0x1, 0x40CA0}},
    {"trigger", {0x1, 0x80}},
    {"weapclip", {0x20000001, 0xA0}},
});

constexpr auto et_common = std::to_array<CommonShader>({
    {"ai_nopass", {0x20200000, 0x40A0}},
    {"antiportal", {0x30000000, 0x4080}},
    {"areaportal", {0x30008000, 0x40A0}},
    {"caulk", {0x1, 0xA0}},
    {"caulkterrain", {0x1, 0xA0}},
    {"clip", {0x20010000, 0x40A0}},
    {"clip_metal", {0x20010080, 0x10A0}},
    {"clipfull", {0x20010000, 0x80}},
    {"clipmissile", {0x20010080, 0xA0}},
    {"clipmonster", {0x20020000, 0x40A0}},
    {"clipshot", {0x20002000, 0x40A0}},
    {"clipweap", {0x20000001, 0xA0}},
    {"clipweap_metal", {0x20000001, 0x10A0}},
    {"clipweap_wood", {0x20000001, 0x400A0}},
    {"clusterportal", {0x28100000, 0x40A0}},
    {"cushion", {0x20000001, 0xA1}},
    {"hint", {0x30000000, 0x4180}},
    {"hintskip", {0x30000000, 0x4080}},
    {"ladder", {0x20010000, 0x40A8}},
    {"lightgrid", {0x28000000, 0x4CA0}},
    {"nodraw", {0x20000000, 0x40A0}},
    {"nodrawnonsolid", {0x0, 0x4080}},
    {"nodrawwater", {0x20000020, 0x4080}},
    {"nodrop", {0xA0000000, 0x4CA0}},
    {"origin", {0x21000000, 0x4080}},
    {"skip", {0x30000000, 0x4080}},
    {"slick", {0x20000001, 0xA2}},
    {"terrain", {0x1, 0x80CA0}},
    {"terrain2", {0x1, 0x80CA0}},
    {"trigger", {0x20000001, 0x80}},
});

template <class Row>
const Row* row_named(std::span<const Row> rows, std::string_view name) {
  const auto found = std::ranges::find(rows, name, &Row::name);
  return found == rows.end() ? nullptr : &*found;
}

}  // namespace

void apply_surfaceparm(Material& material, std::string_view name, GameKind game) {
  const auto* parm =
      game == GameKind::et ? row_named<Surfaceparm>(et_parms, name) : row_named<Surfaceparm>(arena_parms, name);
  if (parm == nullptr) parm = row_named<Surfaceparm>(shared_parms, name);
  if (parm == nullptr) return;
  if (parm->removes_solid) material.contents &= ~contents::solid;
  material.contents |= parm->adds.contents;
  material.surface_flags |= parm->adds.surface_flags;
}

std::optional<Material> common_material(std::string_view shader, GameKind game) {
  constexpr std::string_view folder = "textures/common/";
  if (!shader.starts_with(folder)) return {};
  shader.remove_prefix(folder.size());
  const auto* const row =
      game == GameKind::et ? row_named<CommonShader>(et_common, shader) : row_named<CommonShader>(arena_common, shader);
  if (row == nullptr) return {};
  return row->material;
}

}  // namespace gentity
