// Actions that players only see or hear, and those that print for the mapper.
#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/classes/debris.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/script/action_call.hpp"
#include "games/et/script/client_effects.hpp"
#include "games/et/shown/map_strings.hpp"
#include "games/et/shown/shader_swaps.hpp"
#include "games/et/shown/speakers.hpp"
#include "gentity/et/tick.hpp"

namespace gentity::et {
namespace {

ClientEffects& client_effects(const ActionCall& call) { return call.level.get<ClientEffects>(world_entity); }

ActionResult play_sound(const ActionCall& call) {
  const int sound = call.level.sound_index(call.text("SOUND"));
  constexpr int usual_volume = 255;
  const int given = call.integer_or("VOLUME", 0);
  const int volume = given != 0 ? given : usual_volume;
  const bool has_volume = call.has("looping") || volume != usual_volume;
  // The game sends half of a script's volume.
  if (has_volume) call.level.add<NetExtras>(call.self).fire_start = std::max(volume / 2, 1);
  if (call.has("looping")) {
    call.level.net(call.self).loop_sound = sound;
  } else {
    call.level.add_event(call.self, has_volume ? Event::sound_with_volume : Event::general_sound, sound);
  }
  return ActionResult::finishes;
}

ActionResult stop_sound(const ActionCall& call) {
  call.level.net(call.self).loop_sound = 0;
  return ActionResult::finishes;
}

template <SpeakerChange change>
ActionResult switch_named_speakers(const ActionCall& call) {
  switch_speakers(call.level, call.text("NAME"), change);
  return ActionResult::finishes;
}

ActionResult tell_clients(const ActionCall& call, std::string command) {
  send_command(call.level, all_clients, std::move(command));
  return ActionResult::finishes;
}

ActionResult play_music(const ActionCall& call) {
  return tell_clients(call, fmt::format("{} {} {}", call.action.definition().name,
                                        quoted_text(as_path(call.text("FILE"))), call.integer_or("MS", 0)));
}

ActionResult start_music(const ActionCall& call) {
  client_effects(call).music = call.text("FILE");
  return play_music(call);
}

ActionResult stop_music(const ActionCall& call) {
  client_effects(call).music.clear();
  return tell_clients(call, fmt::format("mu_stop {}", call.integer_or("MS", 0)));
}

ActionResult fade_music(const ActionCall& call) {
  return tell_clients(call, fmt::format("mu_fade {:f} {}", call.real("VOLUME"), leading_int(call.text("MS"))));
}

ActionResult fade_sounds(const ActionCall& call) {
  return tell_clients(call, fmt::format("snd_fade {} {} 0", call.has("up") ? 1 : 0, call.integer("MS")));
}

ActionResult queue_music(const ActionCall& call) {
  client_effects(call).queued_music = call.text("FILE");
  set_configstring(call.level, configstring::next_music, as_path(call.text("FILE")));
  return ActionResult::finishes;
}

void check_music_volume(ActionArguments& all, const ActionArgument& volume) {
  if (volume.real < 0 || volume.real >= 1) all.refuse("the volume must be at least 0 and less than 1");
}

void check_music_fade_time(ActionArguments& all, const ActionArgument& time) {
  if (time.text.find_first_of("0123456789") != 0)
    all.refuse("the time must be a number of ms, not " + in_quotes(time.text));
}

void check_sound_fade_time(ActionArguments& all, const ActionArgument& time) {
  if (time.integer == 0) all.refuse("the time cannot be 0");
}

ActionResult remap_shader(const ActionCall& call) {
  note_shader_swap(call.level, call.text("OLD"), call.text("NEW"));
  return ActionResult::finishes;
}

ActionResult flush_shaders(const ActionCall& call) {
  publish_shader_swaps(call.level);
  return ActionResult::finishes;
}

ActionResult set_fog(const ActionCall& call) {
  client_effects(call).fog = call.action.text;
  set_configstring(call.level, configstring::global_fog,
                   call.is_given("DEPTH")
                       ? fmt::format("0 {} {:f} {:f} {:f} {:f}", call.integer("MS"), call.real("RED"),
                                     call.real("GREEN"), call.real("BLUE"), call.real("DEPTH"))
                       : fmt::format("1 {} 0 0 0 0", call.integer("MS")));
  return ActionResult::finishes;
}

ActionResult spawn_rubble(const ActionCall& call) {
  throw_debris(call.level, call.text("NAME"));
  return ActionResult::finishes;
}

/// The parameter's name is the parenthesis that the argument must be.
void check_parenthesis(ActionArguments& all, const ActionArgument& given) {
  if (given.text != given.parameter->name) all.refuse("the colour needs ( and ), with spaces around them");
}

/// Clients step through the frames, so the level only says where they begin.
ActionResult start_animation(const ActionCall& call) {
  const int first = call.integer("FIRST");
  const int count = call.integer("COUNT");
  const int offset = call.has("norandom") ? 0 : static_cast<int>(call.level.random().pick(count));
  call.own.animation = {first, std::max(count, 1), call.integer("FPS"), call.level.now()};
  start_model_animation(call.level, call.self, call.own.animation, offset, call.has("noloop"));
  return ActionResult::finishes;
}

template <bool frozen>
ActionResult freeze_animation(const ActionCall& call) {
  hold_model_animation(call.level, call.self, call.own.animation, frozen);
  return ActionResult::finishes;
}

/// The game divides by the count to pick a frame.
void check_frame_count(ActionArguments& all, const ActionArgument& count) {
  if (count.integer >= 1 || all.has("norandom")) return;
  all.refuse(fmt::format("the number of frames must be at least 1, not {}", count.integer));
}

ActionResult play_animation(const ActionCall& call) {
  if (!call.is_given("LAST")) return ActionResult::finishes;
  Level& level = call.level;
  HandlerProgress& progress = call.own.progress;
  const std::int64_t frames = std::int64_t{call.integer("LAST")} - call.integer("FIRST");
  call.own.animation = {call.integer("FIRST"), static_cast<int>(std::clamp<std::int64_t>(frames, 1, no_limit)),
                        call.integer_or("FPS", ScriptAnimation{}.rate), progress.started};
  step_animation(level, call.self, call.own.animation);
  progress.animates = call.has("forever");
  if (progress.animates) return ActionResult::finishes;

  Time end = progress.started + (call.has("rate") ? frames * stock_tick : 0ms);
  if (call.has("untilreachmarker")) {
    const Trajectory& path = level.net(call.self).pos;
    end = path.time + path.duration;
  } else if (call.has("looping")) {
    end = progress.started + Time(call.integer_or("MS", 0));
  }
  return level.now() >= end ? ActionResult::finishes : ActionResult::blocks;
}

void check_animation(ActionArguments& all, const ActionArgument& /*last*/) {
  if (all.has("forever")) all.blocking = Blocking::goes_on;
}

void say(const ActionCall& call, std::string_view text) {
  call.level.log("print", call.self, text);
  outbox_of(call.level).print(printable(text));
}

ActionResult print(const ActionCall& call) {
  std::string_view text = call.text("TEXT");
  int least_level = 0;
  if (text.starts_with('/')) {
    least_level = leading_int(text.substr(1));
    text.remove_prefix(std::min(text.find(' '), text.size() - 1) + 1);
  }
  if (script_globals(call.level).debug_level >= least_level) say(call, text);
  return ActionResult::finishes;
}

ActionResult set_debug_level(const ActionCall& call) {
  script_globals(call.level).debug_level = call.integer("LEVEL");
  return ActionResult::finishes;
}

ActionResult print_one_of(const ActionCall& call, std::string_view kind, const Accumulators& accumulators) {
  const int index = call.integer("INDEX");
  say(call, fmt::format("{} {} is {}", kind, index, accumulators.at(index)));
  return ActionResult::finishes;
}

ActionResult print_accum(const ActionCall& call) { return print_one_of(call, "accum", call.own.accumulators); }

ActionResult print_global_accum(const ActionCall& call) {
  return print_one_of(call, "globalaccum", script_globals(call.level).accumulators);
}

}  // namespace

std::vector<ActionDefinition> output_actions() {
  using namespace arg;
  const ActionParameter printable_index = integer_by_edition("INDEX", {.v2_60 = {0, 7}, .legacy = {0, 9}});
  const ActionParameter loop_length =
      expected(choice("LOOP", {{"forever"}, {"untilreachmarker"}, {"", {integer("MS")}}}));
  const std::vector<ActionParameter> new_fog{
      integer("MS"), checked(text("("), check_parenthesis), real("RED"),  real("GREEN"),
      real("BLUE"),  checked(text(")"), check_parenthesis), real("DEPTH")};
  return {
      // Real scripts write `looping forever`, which does no harm.
      {"playsound",
       {text("SOUND"), options({{"looping"}, {"forever"}, {"volume", {optional(integer("VOLUME"))}}})},
       play_sound,
       "Plays a sound on the running entity, once or in a loop."},
      {"stopsound", {}, stop_sound, "Stops that loop."},
      {"togglespeaker",
       {rest("NAME")},
       switch_named_speakers<SpeakerChange::toggle>,
       "Switches a speaker of the map's `.sps` file, which is no entity."},
      {"enablespeaker", {rest("NAME")}, switch_named_speakers<SpeakerChange::on>, "Turns such a speaker on."},
      {"disablespeaker", {rest("NAME")}, switch_named_speakers<SpeakerChange::off>, "Turns it off."},
      {"mu_start",
       {text("FILE"), optional(integer("MS"))},
       start_music,
       "Starts music, which fades in over that time."},
      {"mu_play", {text("FILE")}, play_music, "Plays a piece of music once."},
      {"mu_stop", {optional(integer("MS"))}, stop_music, "Stops the music, which fades out over that time."},
      {"mu_queue", {text("FILE")}, queue_music, "Chooses the music that plays next."},
      {"mu_fade",
       {checked(real("VOLUME"), check_music_volume), checked(text("MS"), check_music_fade_time)},
       fade_music,
       "Fades the music to a volume of at least 0 and less than 1."},
      {"fadeallsounds",
       {choice("DIRECTION", {{"up"}, {"down"}}), checked(integer("MS"), check_sound_fade_time)},
       fade_sounds,
       "Fades all sound in or out, in a time other than 0."},
      {"remapshader",
       {text("OLD"), text("NEW")},
       remap_shader,
       "Notes that one shader is to stand for another; at most 128 are kept."},
      {"remapshaderflush", {}, flush_shaders, "Shows the noted swaps."},
      {"setglobalfog",
       {choice("MODE", {{"0", new_fog}, {"", {integer("RESTORE"), integer("MS")}}})},
       set_fog,
       "Changes the fog over that time, or with 1 brings back the map's own."},
      {"startanimation",
       {integer("FIRST"), checked(integer("COUNT"), check_frame_count), integer("FPS"),
        options({{"norandom"}, {"nolerp"}, {"noloop"}})},
       start_animation,
       "Animates the model, from a random one of its frames unless told not to."},
      {"freezeanimation", {}, freeze_animation<true>, "Holds that animation."},
      {"unfreezeanimation", {}, freeze_animation<false>, "Lets it run on."},
      {"playanim",
       {expected(integer("FIRST")), checked(expected(integer("LAST")), check_animation),
        options({{"looping", {loop_length}, Blocking::may_block}, {"rate", {integer("FPS")}, Blocking::may_block}})},
       play_animation,
       "Steps through the model's frames. With `looping` or `rate` it blocks until they end, unless it loops "
       "`forever`."},
      {"spawnrubble",
       {naming(ReferenceKind::debris, rest("NAME"))},
       spawn_rubble,
       "Throws the `func_debris` pieces of that name."},
      {"print",
       {rest("TEXT")},
       print,
       "Prints on the server's console. Text that begins with `/N` needs a debug level of at least N."},
      {"setdebuglevel", {integer("LEVEL")}, set_debug_level, "Sets that level."},
      {"printaccum", {printable_index}, print_accum, "Prints one of the running entity's accumulators."},
      {"printglobalaccum", {printable_index}, print_global_accum, "Prints one of the level's."},
  };
}

}  // namespace gentity::et
