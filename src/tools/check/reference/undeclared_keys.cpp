#include "tools/check/reference/undeclared_keys.hpp"

#include "engine/core/text.hpp"
#include "games/et/key_choices.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

using enum KeyDescription::Kind;

struct ClientKey {
  GameKind game;
  std::string_view classes;  ///< Beginnings of classnames, separated by spaces.
  std::string_view name;
  KeyDescription::Kind kind;
  std::string_view help;
  Choices choices;
};

constexpr GameKind arena = GameKind::arena;
constexpr GameKind et = GameKind::et;
constexpr std::string_view pickups = "item_ weapon_ ammo_ holdable_ team_CTF_redflag team_CTF_blueflag";
constexpr std::string_view blasts = "func_explosive target_explosion target_effect";
constexpr std::string_view objective = "trigger_objective_info";

constexpr auto client_key_table = std::to_array<ClientKey>({
    {arena, "worldspawn", "enableDust", integer, "With 1, clients show dust underfoot."},
    {arena, "worldspawn", "enableBreath", integer, "With 1, clients show players' breath."},
    {arena, "info_player_start info_player_dd info_player_intermission team_CTF_", "nobots", integer,
     "With 1, bots avoid it if it is a deathmatch point."},
    {arena, pickups, "weight", real, "How much bots want it."},
    {arena, pickups, "notbot", integer, "With 1, bots pass it by."},
    {arena, "info_camp", "range", real, "How far a camping bot strays."},
    {arena, "info_camp", "weight", real, "How much bots like the place."},
    {et, "worldspawn", "music", text, "The track that clients play."},
    {et, "worldspawn", "atmosphere", text, "The rain or snow that clients show."},
    {et, "worldspawn", "sun", text, "The shader that clients draw as the sun."},
    {et, "worldspawn", "cclayers", integer, "How many layers the command map has."},
    {et, blasts, "mass", integer, "How much rubble clients show."},
    {et,
     blasts,
     "type",
     text,
     "The rubble's kind.",
     {"wood glass metal gibs brick rock fabric", "clients show the default rubble"}},
    {et, blasts, "noise", text, "The sound that it breaks with."},
    {et, "target_explosion", "size", real, "How large clients draw it."},
    {et, "func_explosive", "model2", text, "A model to draw."},
    {et, "func_explosive func_button", "cursorhint", text, "The icon that a player who looks at it is shown.",
     gentity::et::cursor_hints},
    {et, "func_leaky", "type", integer, "What spurts out where a bullet hits."},
    {et, objective, "objflags", integer, "How the command map shows it."},
    {et, objective, "customimage", text, "Its icon on the command map."},
    {et, objective, "customaxisimage", text, "That icon for the Axis."},
    {et, objective, "customalliesimage", text, "That icon for the Allies."},
    {et, objective, "customalliedimage", text, "Another name for `customalliesimage`."},
    {et, "misc_mg42", "track", text, "What shares this with a constructible is built with it."},
    {et,
     "props_decor",
     "type",
     integer,
     "What it breaks into: 0 glass, 1 wood, 2 metal, 3 rubble.",
     {"0 1 2 3", "it names no material"}},
    {et, "props_skyportal", "fov", real, "The angle of its view."},
    {et, "props_skyportal", "fogcolor", vector, "The fog in its view."},
    {et, "props_skyportal", "fognear", integer, "Where that fog begins."},
    {et, "props_skyportal", "fogfar", integer, "Where it becomes opaque."},
});

/// Keys of compilers and editors that do not begin with the customary underscore.
constexpr auto tool_keys = std::to_array<std::string_view>(
    {"light",         "ambient",   "minlight",     "gridsize",   "blocksize",   "chopsize",       "color",
     "fade",          "radius",    "scale",        "style",      "modelscale",  "modelscale_vec", "rotation",
     "lightmapscale", "fogclip",   "distancecull", "terrain",    "alphamap",    "layers",         "shader",
     "offsets",       "celshader", "fog",          "sun",        "mapversion",  "frame",          "smoothnormals",
     "min",           "max",       "infoaxis",     "infoallied", "bot_notteam", "ainame",         "accuracy",
     "notbot"});

KeyDescription described(std::string_view name, std::string_view help, KeyDescription::Kind kind,
                         const Choices& choices) {
  KeyDescription key{std::string(name), std::string(help), kind};
  key.set_choices(choices);
  return key;
}

bool applies_to(std::string_view classes, std::string_view classname) {
  return std::ranges::any_of(split(classes, " "), [&](std::string_view start) { return classname.starts_with(start); });
}

}  // namespace

std::vector<KeyDescription> client_keys(GameKind game, std::string_view classname) {
  std::vector<KeyDescription> found;
  for (const ClientKey& key : client_key_table) {
    if (key.game == game && applies_to(key.classes, classname)) {
      found.push_back(described(key.name, key.help, key.kind, key.choices));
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
