#include "tools/check/reference/class_catalog.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

using enum KeyDescription::Kind;
using Keys = std::vector<KeyDescription>;

/// The keys of everything that is drawn and lit: the world, groups, brush entities and models.
Keys surface_keys() {
  return {{"_cs", "Casts shadows: 0 none, 1 on the world, higher on what has the same `_rs`.", integer},
          {"_rs", "Receives shadows: 0 none, 1 the world's, higher those of the same `_cs` too.", integer},
          {"_lightmapscale", "Multiplies the size of a lightmap's pixels.", real},
          {"_samplesize", "The size of a lightmap's pixels, in units.", integer},
          {"_shadeangle", "Faces that meet at less than this angle are lit as one curve.", real},
          {"_celshader", "A shader for cartoon outlines.", text}};
}

Keys patch_keys() {
  return {{"_patchMeta", "With 1, its patches become plain triangles.", integer},
          {"_patchQuality", "With `_patchMeta`, multiplies how finely they are cut.", integer},
          {"_patchSubdivide", "With `_patchMeta`, sets how finely they are cut.", integer}};
}

Keys clone_keys() {
  return {{"_clonename", "A name by which other entities can copy its brushes.", text},
          {"_clone", "The `_clonename` of the entity whose brushes it takes.", text}};
}

Keys terrain_keys() {
  return {{"_indexmap", "An image that says which terrain layer lies where.", text},
          {"_layers", "How many layers that image has.", integer},
          {"_shader", "The stem of the layers' shader names.", text},
          {"_offsets", "A height to add for each layer.", text}};
}

Keys world_keys() {
  return {{"_ambient", "Light that is added everywhere.", real},
          {"_color", "The colour of `_ambient` and of the least light.", vector},
          {"_minlight", "The least light of a lightmap.", real},
          {"_mingridlight", "The least light on players and items.", real},
          {"_minvertexlight", "The least light of a vertex.", real},
          {"_floodlight", "Light for open places: red, green, blue, distance and strength.", text},
          {"gridsize", "The spacing of the samples that light players and items.", vector},
          {"_blocksize", "The spacing at which the compiler always splits the map, for all axes or for each.", text},
          {"_farplanedist", "The distance past which nothing counts as visible.", real},
          {"_fog", "A fog shader that fills the map.", text},
          {"_ignoreleaks", "With 1, a leak does not stop the compiler.", integer},
          {"_keeplights", "With 1, lights stay in the compiled map.", integer},
          {"_noshadersun", "With 1, the sky's shader gives no sunlight.", integer}};
}

Keys light_keys() {
  return {{"light", "Its brightness.", real, "300"},
          {"_color", "Red, green and blue, from 0 to 1.", vector, "1 1 1"},
          {"scale", "Multiplies its brightness.", real},
          {"fade", "How fast a linear light falls off.", real},
          {"radius", "With a target it is a spotlight, whose cone has this radius there.", real, "64"},
          {"style", "The number of a way to flicker.", integer},
          {"_sun", "With 1 and a target, it shines from infinitely far away.", integer},
          {"_anglescale", "How much the angle at which it strikes matters.", real},
          {"_extradist", "Distance that is added, to soften the brightest spot.", real},
          {"_deviance", "Spreads it over this radius, for soft shadows.", real},
          {"_samples", "Into how many lights `_deviance` splits it.", integer},
          {"_filterradius", "Blurs its light over this radius.", real}};
}

Keys model_keys() {
  return {{"model", "The model's file.", text},
          {"modelscale", "How much larger it is built.", real},
          {"modelscale_vec", "The same for each axis.", vector},
          {"_remap", "A shader of the model and the one to use instead, separated by a semicolon.", text},
          {"_frame", "The frame of its animation to use.", integer},
          {"_skin", "The skin to use.", text},
          {"_clipdepth", "The thickness of the brushes that make it solid.", real}};
}

/// The two lowest bits have opposite senses in the two games.
std::vector<Spawnflag> light_flags(GameKind game) {
  const bool is_et = game == GameKind::et;
  return {is_et ? Spawnflag{1, "nonlinear", "Falls off with the square of the distance."}
                : Spawnflag{1, "linear", "Falls off evenly with the distance."},
          is_et ? Spawnflag{2, "angle", "Is dimmer where it strikes at a slant."}
                : Spawnflag{2, "noangle", "Is as bright where it strikes at a slant."},
          {32, "unnormalized", "Its colour is not scaled to full brightness."},
          {64, "distance_atten", "A sun or spotlight falls off with distance too."}};
}

std::vector<Spawnflag> model_flags() {
  return {{2, "solid", "The compiler makes brushes of its triangles."},
          {4, "forcemeta", "It gets a lightmap."},
          {8, "extrude_face_normals", "Those brushes grow along each face's normal."},
          {16, "extrude_terrain", "They grow along the axis that fits terrain best."},
          {32, "color_to_alpha", "Its vertex colours become transparency."},
          {64, "nosmooth", "Its normals are left as they are."},
          {128, "extrude_vertex_normals", "The brushes grow along each vertex's normal."},
          {256, "pyramidal_clip", "They are pyramids."},
          {512, "extrude_downwards", "They grow down."},
          {1024, "extrude_upwards", "They grow up."},
          {2048, "max_extrude", "They reach the model's top or bottom."},
          {4096, "axial_backplane", "Their backs are square to an axis."}};
}

void add_to(ClassInfo& entry, GameKind game) {
  if (is_one_of(entry.name, {"light", "lightJunior"})) {
    add_keys(entry.keys, light_keys());
    entry.spawnflags = light_flags(game);
  } else if (entry.name == "misc_model") {
    add_keys(entry.keys, model_keys());
    add_keys(entry.keys, surface_keys());
    entry.spawnflags = model_flags();
  } else if (entry.shape == Shape::brush && !entry.name.starts_with("trigger_")) {
    if (entry.name == "worldspawn") {
      add_keys(entry.keys, world_keys());
    } else {
      add_keys(entry.keys, entry.name == "func_group" ? terrain_keys() : clone_keys());
    }
    add_keys(entry.keys, surface_keys());
    add_keys(entry.keys, patch_keys());
  }
}

}  // namespace

void add_compiler_keys(ClassCatalog& catalog) {
  for (ClassInfo& entry : catalog.classes) add_to(entry, catalog.game);
  catalog.add({.name = "_decal",
               .help = "For the compiler, which projects its patch onto what lies toward its target.",
               .shape = Shape::brush});
  catalog.add({.name = "_skybox",
               .help = "For the compiler, which shows the room around it as the sky.",
               .keys = {{"_scale", "How much larger that room appears.", real, "64"}}});
}

}  // namespace gentity::check
