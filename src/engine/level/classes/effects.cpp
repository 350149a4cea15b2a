// Targets that do something to their activator, or say or play something.
#include "engine/core/outbox.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/client.hpp"
#include "engine/level/damage.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"

namespace gentity {
namespace {

struct TargetPrint {
  static constexpr std::string_view part_name = "print";
  static constexpr std::uint32_t to_red = 1;
  static constexpr std::uint32_t to_blue = 2;
  static constexpr std::uint32_t to_activator = 4;

  std::string message;

  void declare(Fields& fields) { fields.key("message", message, "The text."); }
};

struct Speaker {
  static constexpr std::string_view part_name = "speaker";
  static constexpr std::uint32_t looped_on = 1;
  static constexpr std::uint32_t looped_off = 2;
  static constexpr std::uint32_t global = 4;
  static constexpr std::uint32_t on_activator = 8;

  std::string noise;
  float wait = 0;
  float random = 0;
  int sound = 0;

  void declare(Fields& fields) {
    fields.key("noise", noise, "The sound. A name starting with `*` is one of the activator's own.");
    fields.key("wait", wait, "Seconds after which clients repeat it by themselves.");
    fields.key("random", random, "Seconds by which that varies.");
    fields.state("sound", sound);
  }
};

void kill_activator(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (!level.has(activator, Trait::damageable)) activating_player(level, self, activator);
  level.damage(activator, {.amount = lethal_damage, .means = Means::telefrag, .flags = damage_flag::no_protection});
}

void teleport_activator(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (required_player(level, self, activator) != nullptr) teleport_to_target(level, self, activator);
}

void print_message(Level& level, Entity self, Entity /*other*/, Entity activator) {
  const std::string& message = level.get<TargetPrint>(self).message;
  const std::string command = "cp " + quoted_argument(message);
  const std::uint32_t flags = level.spawnflags(self);
  Outbox& outbox = outbox_of(level);
  level.log("announce", self, message);

  if ((flags & TargetPrint::to_activator) != 0 && !activator &&
      rules_of(level).constants.private_print_needs_activator) {
    required_player(level, self, activator);
  }
  if ((flags & TargetPrint::to_activator) != 0 && level.player_state(activator) != nullptr) {
    return outbox.send(static_cast<int>(activator.slot), command);
  }
  if ((flags & (TargetPrint::to_red | TargetPrint::to_blue)) == 0) return outbox.send(ServerCommand::everyone, command);
  for_each_player(level, [&](Entity player, const Client& client) {
    const std::uint32_t own_flag = client.team == Team::red    ? TargetPrint::to_red
                                   : client.team == Team::blue ? TargetPrint::to_blue
                                                               : 0;
    if ((flags & own_flag) != 0) outbox.send(static_cast<int>(player.slot), command);
  });
}

void spawn_speaker(Level& level, Entity self) { set_up_speaker(level, self); }

void use_speaker(Level& level, Entity self, Entity /*other*/, Entity activator) {
  const auto& speaker = level.get<Speaker>(self);
  const std::uint32_t flags = level.spawnflags(self);
  if ((flags & (Speaker::looped_on | Speaker::looped_off)) != 0) {
    int& loop = level.net(self).loop_sound;
    loop = loop != 0 ? 0 : speaker.sound;
  } else if ((flags & Speaker::on_activator) == 0 && !speaker.noise.starts_with('*')) {
    level.add_event(self, (flags & Speaker::global) != 0 ? Event::global_sound : Event::general_sound, speaker.sound);
  } else if (level.find_net(activator) != nullptr) {
    level.add_event(activator, Event::general_sound, speaker.sound);
  } else {
    activating_player(level, self, activator);
  }
}

}  // namespace

void set_up_speaker(Level& level, Entity self, std::string_view other_ending) {
  auto& speaker = level.get<Speaker>(self);
  if (speaker.noise.empty()) {
    warn_fatal(level, self, "missing-key", "needs a `noise`, and is left out");
    return level.free(self);
  }
  const auto holds = [&](std::string_view ending) { return speaker.noise.find(ending) != std::string::npos; };
  speaker.sound = level.sound_index(holds(".wav") || holds(other_ending) ? speaker.noise : speaker.noise + ".wav");

  NetState& net = level.net(self);
  net.type = EntityType::speaker;
  net.event.parameter = speaker.sound;
  net.frame = to_int(speaker.wait * 10);
  net.client = to_int(speaker.random * 10);
  if ((level.spawnflags(self) & Speaker::looped_on) != 0) net.loop_sound = speaker.sound;
  if ((level.spawnflags(self) & Speaker::global) != 0) level.shared(self).server_flags |= server_flag::broadcast;
  level.link(self);
}

Class speaker_class() {
  return {.name = "target_speaker",
          .help = "Plays a sound when used, or turns its loop on or off.",
          .parts = {part<Speaker>},
          .spawnflags = {{Speaker::looped_on, "looped_on", "A loop that starts on."},
                         {Speaker::looped_off, "looped_off", "A loop that starts off."},
                         {Speaker::global, "global", "Heard everywhere."},
                         {Speaker::on_activator, "activator", "Played on the activator."}},
          .spawn = spawn_speaker,
          .use = use_speaker};
}

void declare_effects(Registry& registry) {
  registry.add({.name = "target_kill", .help = "Kills the activator.", .use = kill_activator});
  registry.add({.name = "target_teleporter",
                .help = "Sends the activating player to one of its targets.",
                .use = teleport_activator});
  registry.add({.name = "target_print",
                .help = "Shows a message in the middle of the screen, by default everyone's.",
                .parts = {part<TargetPrint>},
                .spawnflags = {{TargetPrint::to_red, "redteam", "To the red team."},
                               {TargetPrint::to_blue, "blueteam", "To the blue team."},
                               {TargetPrint::to_activator, "private", "To the activating player alone."}},
                .use = print_message});
  registry.add(speaker_class());
}

}  // namespace gentity
