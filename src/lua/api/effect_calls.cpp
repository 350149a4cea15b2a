// What clients see, hear and read.
#include "gentity/effects.hpp"
#include "gentity/messages.hpp"
#include "gentity/player.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

template <>
struct EnumNames<MessagePlace> {
  static constexpr std::string_view type = "Place";
  static constexpr auto names = std::to_array<std::string_view>({"center", "chat", "console"});
};

template <>
struct EnumNames<VisualEffect> {
  static constexpr std::string_view type = "Effect";
  static constexpr auto names = std::to_array<std::string_view>(
      {"explosion", "rail", "lightning", "teleport_in", "teleport_out", "gibs", "bounce"});
};

template <>
struct TableOf<EffectOptions> {
  static constexpr std::string_view type = "EffectOptions";
  static void entries(auto& entry, EffectOptions& options) {
    entry({"weapon?", "An explosion looks like this weapon's; by default a rocket's."}, options.weapon);
    entry({"normal?", "Of the surface that an explosion is on."}, options.normal);
    entry({"from?", "Where a rail or lightning starts. They need it."}, options.from);
  }
};

namespace {

/// A message is costly because too many at once disconnect a client.
constexpr int cost_of_message = 10'000;

void declare_messages(Api& api) {
  const std::vector<Argument> arguments{{"text", 0, longest_message}, {"place?", R"(By default "center".)"}};
  api.function({.name = "Entity:tell",
                .arguments = arguments,
                .on = EntityFilter::player,
                .binds = "tell",
                .help = "Shows a text to one player.",
                .cost = cost_of_message,
                .changes_entity = false},
               tell);
  api.function({.name = "level.announce",
                .arguments = arguments,
                .binds = "announce",
                .help = "Shows a text to everyone.",
                .cost = cost_of_message},
               announce);
  api.function({.name = "level.log",
                .arguments = {"line"},
                .binds = "print_line",
                .help = "Writes a line to the server's games.log, as it is, for tools that read that file.",
                .cost = cost_of_message / 10},
               print_line);
}

void declare_appearance(Api& api) {
  api.property(
      {.value = Argument("model?").typed("string"),
       .binds = "model_of set_model Level::model_index",
       .help =
           R"(A path, which can be set on a mod's classes. In the arena game a player's is a name such as "major/red".)",
       .changes_entity = false},
      [](lua_State* lua, const Level& level, Entity self) { push_name(lua, model_of(level, self)); },
      [](lua_State* lua, Level& level, Entity self) {
        const bool is_of_player = is_player(level, self);
        if (!is_of_player) require_match(level, self, EntityFilter::mod_class, "model");
        if (is_of_player) Sandbox::of(lua).charge(cost_of_message);
        set_model(level, self, lua_isnil(lua, assigned_value) ? "" : text_at(lua, assigned_value, "'model'"));
      });
  api.property(
      {.value = Argument("loop_sound?").typed("string"),
       .on = EntityFilter::mod_class,
       .binds = "loop_sound_of set_loop_sound Level::sound_index",
       .help = "Can be set on a mod's classes."},
      [](lua_State* lua, const Level& level, Entity self) { push_name(lua, loop_sound_of(level, self)); },
      set_loop_sound);
  api.property({.value = "visible",
                .binds = "is_visible set_visible",
                .help = "What is not visible still collides. A player is visible again in their next life."},
               is_visible, set_visible);
}

}  // namespace

void declare_effect_calls(Api& api) {
  declare_messages(api);
  declare_appearance(api);
  api.function({.name = "level.effect",
                .arguments = {"name", "origin", "options?"},
                .binds = "show_effect",
                .help = "Shows an effect, which does no damage."},
               [](Level& level, VisualEffect effect, Vec3 origin, const EffectOptions& options) {
                 show_effect(require_room(level), effect, origin, options);
               });
  api.function({.name = "level.sound",
                .arguments = {"path", {"origin?", "Without one, the sound is heard everywhere."}},
                .binds = "play_sound",
                .help = "Plays a sound."},
               [](Level& level, std::string_view path, std::optional<Vec3> origin) {
                 play_sound(require_room(level), path, origin);
               });
  api.function(
      {.name = "Entity:play_sound",
       .arguments = {"path"},
       .on = EntityFilter::player,
       .binds = "play_sound_to",
       .help = "Plays a sound that only this player hears.",
       .changes_entity = false},
      [](Level& level, Entity self, std::string_view path) { play_sound_to(require_room(level), self, path); });
}

}  // namespace gentity::lua
