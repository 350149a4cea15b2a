// The files that say what is solid and where, and the queries put to it.
#include <fmt/core.h>

#include "engine/collision/trace_table.hpp"
#include "engine/content/bsp.hpp"
#include "engine/content/entity_text.hpp"
#include "engine/content/samples.hpp"
#include "engine/content/source_compiler.hpp"
#include "engine/content/source_meaning.hpp"
#include "engine/core/text.hpp"
#include "fuzz/probe.hpp"
#include "fuzz/target.hpp"

namespace gentity::fuzz {
namespace {

using test::box_brush;
using test::cube;
using test::entity_text;

constexpr const char* curve = R"({ patchDef2 { common/slick ( 3 5 0 0 0 ) (
( ( 0 0 0 0 0 ) ( 0 30 0 0 0 ) ( 0 60 20 0 0 ) ( 0 90 0 0 0 ) ( 0 120 0 0 0 ) )
( ( 40 0 90 0 0 ) ( 40 30 90 0 0 ) ( 40 60 90 0 0 ) ( 40 90 70 0 0 ) ( 40 120 90 0 0 ) )
( ( 80 0 0 0 0 ) ( 80 30 0 0 0 ) ( 80 60 0 0 0 ) ( 80 90 0 0 0 ) ( 80 120 0 0 0 ) ) ) } }
)";

constexpr const char* pyramid = R"({
( 0 0 0 ) ( 64 0 0 ) ( 0 64 0 ) base/wall 0 0 0 1 1
( 0 0 0 ) ( 0 64 0 ) ( 20 20 64 ) base/wall 0 0 0 1 1
( 0 0 0 ) ( 20 20 64 ) ( 64 0 0 ) base/wall 0 0 0 1 1
( 64 0 0 ) ( 20 20 64 ) ( 0 64 0 ) common/nodraw 0 0 0 1 1
}
)";

constexpr const char* shader_script = R"(// Water, and a wall that borrows from it.
textures/base/water
{
  qer_editorimage textures/base/water.tga
  surfaceparm nonsolid
  surfaceparm water
  { map $lightmap }
}
/* Over two
   lines. */
"textures\Base/wall.tga"
{
  q3map_baseShader textures/base/water ; as the compiler reads it
  surfaceParm slick # and so
}
)";

std::vector<std::string> with_numbers(std::vector<std::string> words) {
  std::ranges::copy(awkward_numbers(), std::back_inserter(words));
  return words;
}

}  // namespace

Target bsp_target() {
  const auto run = [](std::string_view bytes) {
    const Bsp bsp = read_bsp(bytes, "a.bsp");
    probe(bsp.geometry, bsp.game);
    WarningList warnings;
    read_entity_text(bsp.entity_text, "a.bsp", EntityTextSource::compiled_map, warnings);
    assets_of_bsp(bytes, "a.bsp");
  };
  constexpr std::size_t vertex_words = 11;
  test::SampleBsp curved("curved", 47);
  for (const std::size_t vertex : {1, 6, 7, 13})
    curved.set(test::SampleBsp::vertices, vertex * vertex_words + 2, 190.F);
  Target target{run, {test::SampleBsp().bytes(), curved.bytes()}};
  for (const float value : {1.F, -1.F, 0.70710678F, 1e-40F, 1048576.F, -1048576.F, 3e38F}) {
    target.words.push_back(test::words({std::bit_cast<std::int32_t>(value)}));
  }
  return target;
}

Target map_target() {
  const auto run = [](std::string_view text) {
    const MapContent content = read_map_source(text, "a.map");
    probe(content.geometry, content.game);
  };
  const std::string primitive = box_brush(cube, "common/clip", "0 0 0", "( ( 1 0 0 ) ( 0 1 0 ) )");
  const std::string valve = box_brush(cube, "skies/blue", "[ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1");
  const std::string hinge = box_brush({{0, 0, 0}, {8, 8, 8}}, "common/origin");
  return {run,
          {entity_text("worldspawn", pyramid), entity_text("worldspawn", curve),
           entity_text("worldspawn", "{\nbrushDef\n" + primitive + "}\n") + entity_text("func_group", valve),
           entity_text("worldspawn") + entity_text("func_door", pyramid + hinge + curve),
           entity_text("worldspawn", box_brush(cube, "common/areaportal")) + entity_text("script_multiplayer") +
               entity_text("misc_model", "\"spawnflags\" \"2\"\n\"origin\" \"1 2 3\"\n")},
          with_numbers({"brushDef", "brushDef3", "patchDef2", "patchDef3", "terrainDef", "common/origin", "common/hint",
                        "func_group", "_decal", "\"origin\"", "\xEF\xBB\xBF", "/*", "*/", "//", "\r\n"})};
}

Target shaders_target() {
  WarningList none;
  const MapSource source =
      parse_map_source(entity_text("worldspawn", pyramid + box_brush(cube, "base/water")) +
                           entity_text("func_door", box_brush(cube, "base/wall") + box_brush(cube, "base/water")),
                       "a.map", none);
  const auto run = [source](std::string_view text) {
    WarningList warnings;
    for (const GameKind game : {GameKind::arena, GameKind::et}) {
      ShaderLibrary library(game);
      library.add_script(text, "a.shader", warnings);
      const std::string broken =
          test::broken_promise(compile_source(source, materials_of(source, library), warnings).geometry);
      require(broken.empty(), broken);
    }
  };
  return {run,
          {shader_script},
          {"surfaceparm ", "q3map_baseShader ", "origin", "areaportal", "playerclip", "lava", "sky", "ladder", "trans",
           "structural", "detail", "clipmissile", "textures/common/nodraw", "\xEF\xBB\xBF", "\r\n"}};
}

Target trace_map_target() {
  // Only the header and the first cells mean more than a height, so the rest of the image is filled in.
  constexpr std::size_t image_bytes = 18 + std::size_t{256} * 256 * 4;
  const auto run = [](std::string_view bytes) {
    const std::string corners(bytes.substr(0, bytes.find('\n')));
    std::string image(bytes.substr(corners.size()));
    if (image.size() % 2 == 0) image.resize(image_bytes, '\x7F');
    const Vec3 top_left = leading_vector(corners);
    const TraceMap map(image, "a_tracemap.tga", top_left, leading_vector(corners.substr(corners.find(',') + 1)));
    for (const Vec3 point : {Vec3{}, top_left, Vec3{3e38F, -3e38F, 0}}) {
      require(std::isfinite(map.sky_height(point)) && std::isfinite(map.floor()), "heights are finite");
    }
  };
  return {
      run, {"-1024 768,1024 -768" + std::string(18, '\n') + test::words({-16, 0, 0, 0, 900, 1024})}, awkward_numbers()};
}

Target queries_target() {
  const Geometry geometry =
      read_map_source(entity_text("worldspawn", fmt::format("{}{}", pyramid, curve)), "a.map").geometry;
  const auto world = std::make_shared<const CollisionWorld>(geometry, GameKind::arena);
  const auto run = [world](std::string_view text) {
    const std::vector<TraceQuery> queries = read_trace_queries(text, "a.tsv");
    const std::string answers = answer_trace_queries(*world, queries);
    require(answer_trace_queries(*world, read_trace_queries(answers, "b.tsv")) == answers, "answers read back exactly");
  };
  return {run,
          {"# A ray and a box.\nray 20 20 200 20 20 -9 0 0 0 0 0 0 1\nbox\t-99 5 9\t99 5.5 9\t-15 -15 -24\t15 15 "
           "32\t65537\n"},
          with_numbers({"kind", "\r\n", "\xEF\xBB\xBF"})};
}

}  // namespace gentity::fuzz
