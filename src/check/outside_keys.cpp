#include "check/outside_keys.hpp"

#include "check/words.hpp"
#include "core/text.hpp"

namespace gentity::check {
namespace {

using enum KeyDescription::Kind;

struct OutsideKey {
  GameKind game;
  std::string_view classes;  ///< Beginnings of classnames, separated by spaces.
  std::string_view name;
  KeyDescription::Kind kind;
  std::string_view help;
};

constexpr GameKind arena = GameKind::arena;
constexpr GameKind et = GameKind::et;
constexpr std::string_view pickups = "item_ weapon_ ammo_ holdable_ team_CTF_redflag team_CTF_blueflag";
constexpr std::string_view blasts = "func_explosive target_explosion target_effect";
constexpr std::string_view objective = "trigger_objective_info";

constexpr auto keys = std::to_array<OutsideKey>({
    {arena, "worldspawn", "enableDust", integer, "With 1, clients show dust underfoot."},
    {arena, "worldspawn", "enableBreath", integer, "With 1, clients show players' breath."},
    {arena, "info_player_ team_CTF_", "nobots", integer, "With 1, bots do not spawn here."},
    {arena, pickups, "weight", real, "How much bots want it."},
    {arena, pickups, "notbot", integer, "With 1, bots pass it by."},
    {arena, "info_camp", "range", real, "How far a camping bot strays."},
    {arena, "info_camp", "weight", real, "How much bots like the place."},
    {arena, "target_location", "count", integer, "The colour of its name, from 0 to 7."},
    {arena, "domination_point", "message", text, "Its name."},
    {et, "worldspawn", "music", text, "The track that clients play."},
    {et, "worldspawn", "atmosphere", text, "The rain or snow that clients show."},
    {et, "worldspawn", "sun", text, "The shader that clients draw as the sun."},
    {et, "worldspawn", "cclayers", integer, "How many layers the command map has."},
    {et, blasts, "mass", integer, "How much rubble clients show."},
    {et, blasts, "type", text, "The rubble's kind: wood, glass, metal, gibs, brick, rock or fabric."},
    {et, blasts, "noise", text, "The sound that it breaks with."},
    {et, "target_explosion", "size", real, "How large clients draw it."},
    {et, "func_explosive", "model2", text, "A model to draw."},
    {et, "func_explosive func_button", "cursorhint", text, "The icon that a player who looks at it is shown."},
    {et, "func_leaky", "type", integer, "What spurts out where a bullet hits."},
    {et, objective, "objflags", integer, "How the command map shows it."},
    {et, objective, "customimage", text, "Its icon on the command map."},
    {et, objective, "customaxisimage", text, "That icon for the Axis."},
    {et, objective, "customalliesimage", text, "That icon for the Allies."},
    {et, objective, "customalliedimage", text, "Another name for `customalliesimage`."},
    {et, "misc_mg42", "track", text, "What shares this with a constructible is built with it."},
    {et, "props_skyportal", "fov", real, "The angle of its view."},
    {et, "props_skyportal", "fogcolor", vector, "The fog in its view."},
    {et, "props_skyportal", "fognear", integer, "Where that fog begins."},
    {et, "props_skyportal", "fogfar", integer, "Where it becomes opaque."},
});

/// Most tool keys begin with an underscore; these are from before that custom, or from editors' own definitions.
constexpr auto tool_keys = std::to_array<std::string_view>(
    {"light",         "ambient",   "minlight",     "gridsize",   "blocksize",   "chopsize",       "color",
     "fade",          "radius",    "scale",        "style",      "modelscale",  "modelscale_vec", "rotation",
     "lightmapscale", "fogclip",   "distancecull", "terrain",    "alphamap",    "layers",         "shader",
     "offsets",       "celshader", "fog",          "sun",        "mapversion",  "frame",          "smoothnormals",
     "min",           "max",       "infoaxis",     "infoallied", "bot_notteam", "ainame",         "accuracy",
     "notbot"});

bool applies_to(std::string_view classes, std::string_view classname) {
  return std::ranges::any_of(split(classes, " "), [&](std::string_view start) { return classname.starts_with(start); });
}

}  // namespace

std::vector<KeyDescription> spawner_keys(GameKind game) {
  std::vector<KeyDescription> all{
      {"classname", "What it is. Letter case matters.", text},
      {"origin", "Where it is.", vector},
      {"angles", "Its pitch, yaw and roll.", vector},
      {"angle", "Its yaw alone.", real},
      {"spawnflags", "The sum of its flags.", integer},
      {"health", "Damage that it can take, if its class can be hurt.", integer},
      {"targetname", "The name by which others find it.", text},
      {"target", "The targetname of what it fires or aims at.", text},
      {"model", "For a brush class, its brushes. The compiler writes this.", text},
  };
  const auto add = [&](std::initializer_list<KeyDescription> more) { all.insert(all.end(), more); };
  if (game == GameKind::et) {
    add({{"notteam", "With 1 it is left out.", integer},
         {"mins", "For a brush class with no `model`, the least corner of a box that stands in.", vector},
         {"maxs", "That box's greatest corner.", vector},
         {"contents", "What that box is made of.", integer}});
  } else {
    add({{"notfree", "With 1 it is left out of games without teams.", integer},
         {"notteam", "With 1 it is left out of team games.", integer},
         {"notsingle", "With 1 it is left out of single play.", integer},
         {"notq3a", "With 1 it is left out, except in Quake 3's mission pack.", integer},
         {"notta", "With 1 it is left out of that mission pack.", integer},
         {"gametype", "The only game types that it is in, such as `ffa`, `team` and `ctf`.", text},
         {"!gametype", "Game types that it is left out of.", text}});
  }
  return all;
}

std::vector<KeyDescription> outside_keys(GameKind game, std::string_view classname) {
  std::vector<KeyDescription> found;
  for (const OutsideKey& key : keys) {
    if (key.game == game && applies_to(key.classes, classname)) {
      found.push_back({std::string(key.name), std::string(key.help), key.kind});
    }
  }
  return found;
}

bool is_tool_key(std::string_view key) {
  const std::string name = lowercase(key);
  return name.starts_with('_') || name.starts_with("vertexremapshader") || name.starts_with("remapshader") ||
         name.starts_with("q3map_") || std::ranges::find(tool_keys, name) != tool_keys.end();
}

}  // namespace gentity::check
