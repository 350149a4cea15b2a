// Actions that players only see or hear, and those that print for the mapper.
#include <fmt/core.h>

#include "content/report.hpp"
#include "core/text.hpp"
#include "et/script/call.hpp"
#include "et/script/output.hpp"
#include "et/tick.hpp"
#include "game/level_state.hpp"

namespace gentity::et {
namespace {

Presentation& presentation(const Call& call) { return call.level.get<Presentation>(world_entity); }

/// For what only clients can carry out. It needs this many arguments.
template <std::size_t arguments>
Step pass_to_clients(const Call& call) {
  if constexpr (arguments > 0) std::ignore = call.word(arguments - 1);
  std::string command(call.action.form().name);
  for (const std::string& word : call.action.words) command += ' ' + quoted_argument(word);
  outbox_of(call.level).send(ServerCommand::everyone, std::move(command));
  return Step::finishes;
}

Step play_sound(const Call& call) {
  const int sound = call.level.sound_index(call.word(0));
  if (call.find("looping", 1)) {
    call.level.net(call.self).loop_sound = sound;
  } else {
    call.level.add_event(call.self, Event::general_sound, sound);
  }
  return Step::finishes;
}

Step stop_sound(const Call& call) {
  call.level.net(call.self).loop_sound = 0;
  return Step::finishes;
}

Step start_music(const Call& call) {
  presentation(call).music = call.word(0);
  return pass_to_clients<1>(call);
}

Step stop_music(const Call& call) {
  presentation(call).music.clear();
  return pass_to_clients<0>(call);
}

Step queue_music(const Call& call) {
  presentation(call).queued_music = call.word(0);
  return Step::finishes;
}

Step fade_music(const Call& call) {
  if (call.real(0) < 0 || call.real(0) >= 1) call.refuse("the volume must be at least 0 and less than 1");
  const char first = call.word(1)[0];
  if (first < '0' || first > '9') call.refuse("the time must be a number of ms, not " + in_quotes(call.word(1)));
  return pass_to_clients<2>(call);
}

Step fade_all_sounds(const Call& call) {
  if (!call.is(0, "up") && !call.is(0, "down"))
    call.refuse("the direction is up or down, not " + in_quotes(call.word(0)));
  if (call.integer(1) == 0) call.refuse("the time cannot be 0");
  return pass_to_clients<2>(call);
}

Step note_shader_swap(const Call& call) {
  constexpr std::size_t most_swaps = 128;
  const Presentation::ShaderSwap swap{call.word(0), call.word(1)};
  auto& swaps = presentation(call).noted_swaps;
  const auto earlier =
      std::ranges::find_if(swaps, [&](const auto& other) { return equal_ignoring_case(other.from, swap.from); });
  if (earlier != swaps.end()) {
    *earlier = swap;
  } else if (swaps.size() < most_swaps) {
    swaps.push_back(swap);
  }
  return Step::finishes;
}

Step publish_shader_swaps(const Call& call) {
  presentation(call).published_swaps = presentation(call).noted_swaps;
  return Step::finishes;
}

Step set_fog(const Call& call) {
  const bool restores = call.integer(0) != 0;
  std::ignore = call.word(restores ? 1 : 7);
  if (!restores && !(call.is(2, "(") && call.is(6, ")")))
    call.refuse("the colour needs ( and ), with spaces around them");
  presentation(call).fog = call.action.text;
  return Step::finishes;
}

/// Clients step through the frames, so the level only says where they begin.
Step start_animation(const Call& call) {
  const int first = call.integer(0);
  const int rate = call.integer(2);
  const bool at_random = !call.find("norandom", 3);
  const int count = at_random ? call.integer(1, "the number of frames", 1, no_limit) : call.integer(1);
  const int offset = at_random ? static_cast<int>(call.level.random().pick(count)) : 0;
  call.own.animation = {first, std::max(count, 1), rate, call.level.now()};
  call.level.net(call.self).frame = first + offset;
  return Step::finishes;
}

Step play_animation(const Call& call) {
  if (call.size() < 2) {
    call.warn("script-argument", "it needs a first and a last frame");
    return Step::finishes;
  }
  Level& level = call.level;
  Progress& progress = call.own.progress;
  const auto looping = call.find("looping", 2);
  const auto rate = call.find("rate", 2);
  const std::int64_t frames = std::int64_t{call.integer(1)} - call.integer(0);
  call.own.animation = {call.integer(0), static_cast<int>(std::clamp<std::int64_t>(frames, 1, no_limit)),
                        rate ? call.integer(*rate + 1) : Animation{}.rate, progress.started};
  step_animation(level, call.self, call.own.animation);

  Time end = progress.started + (rate ? frames * stock_tick : 0ms);
  if (looping && call.is(*looping + 1, "forever")) {
    progress.animates = true;
    return Step::finishes;
  }
  if (looping && call.is(*looping + 1, "untilreachmarker")) {
    const Trajectory& path = level.net(call.self).pos;
    end = path.time + path.duration;
  } else if (looping) {
    end = progress.started + Time(call.integer(*looping + 1));
  }
  progress.animates = false;
  return level.now() >= end ? Step::finishes : Step::blocks;
}

void say(const Call& call, std::string_view text) {
  call.level.log("print", call.self, text);
  outbox_of(call.level).print(printable(text));
}

Step print(const Call& call) {
  std::string_view text = call.whole();
  int least_level = 0;
  if (text.starts_with('/')) {
    least_level = leading_int(text.substr(1));
    text.remove_prefix(std::min(text.find(' '), text.size() - 1) + 1);
  }
  if (script_world(call.level).debug_level >= least_level) say(call, text);
  return Step::finishes;
}

Step set_debug_level(const Call& call) {
  script_world(call.level).debug_level = call.integer(0);
  return Step::finishes;
}

Step print_one_of(const Call& call, std::string_view kind, const Accumulators& accumulators) {
  constexpr int last_printable = 7;
  const int index = call.integer(0, "the index", 0, last_printable);
  say(call, fmt::format("{} {} is {}", kind, index, accumulators.at(index)));
  return Step::finishes;
}

constexpr auto actions = std::to_array<Implementation>({
    {"playsound", play_sound},
    {"stopsound", stop_sound},
    {"togglespeaker", pass_to_clients<1>},
    {"enablespeaker", pass_to_clients<1>},
    {"disablespeaker", pass_to_clients<1>},
    {"mu_start", start_music},
    {"mu_play", pass_to_clients<1>},
    {"mu_stop", stop_music},
    {"mu_queue", queue_music},
    {"mu_fade", fade_music},
    {"fadeallsounds", fade_all_sounds},
    {"remapshader", note_shader_swap},
    {"remapshaderflush", publish_shader_swaps},
    {"setglobalfog", set_fog},
    {"startanimation", start_animation},
    {"freezeanimation", pass_to_clients<0>},
    {"unfreezeanimation", pass_to_clients<0>},
    {"playanim", play_animation},
    {"spawnrubble", pass_to_clients<1>},
    {"disablemessage", pass_to_clients<1>},
    {"print", print},
    {"setdebuglevel", set_debug_level},
    {"printaccum", [](const Call& call) { return print_one_of(call, "accum", call.own.accumulators); }},
    {"printglobalaccum",
     [](const Call& call) { return print_one_of(call, "globalaccum", script_world(call.level).accumulators); }},
});

}  // namespace

std::span<const Implementation> output_actions() { return actions; }

void step_animation(Level& level, Entity entity, const Animation& animation) {
  const Time frame_length = animation.rate > 0 ? std::max(1000ms / animation.rate, 1ms) : never;
  const std::int64_t steps = (level.now() - animation.start) / frame_length;
  level.net(entity).frame = static_cast<int>(animation.first + steps % std::max(animation.count, 1));
}

}  // namespace gentity::et
