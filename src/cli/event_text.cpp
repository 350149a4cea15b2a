#include "cli/event_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/event_lines.hpp"
#include "engine/content/report.hpp"
#include "engine/core/text.hpp"
#include "engine/level/movers/mover.hpp"
#include "replay/recorded_event.hpp"

namespace gentity::cli {
namespace {

struct EventPhrase {
  std::string_view kind;
  std::string_view words;  ///< {0} is the event's text, and {1} its place.
};

constexpr auto phrases = std::to_array<EventPhrase>({
    // Objectives and guns.
    {"armed", "is armed {0}"},
    {"build", "is begun, stage {0}"},
    {"built", "is built, stage {0}"},
    {"capture", "is taken by the {0}"},
    {"defused", "is defused {0}"},
    {"deliver", "delivers {0}"},
    {"destroyed", "is destroyed {0}"},
    {"dismount", "is left {0}"},
    {"drop", "drops {0}"},
    {"limbo", "waits for the next wave"},
    {"mount", "is mounted {0}"},
    {"repaired", "is repaired {0}"},
    {"return", "returns {0}"},
    {"shot", "is fired {0}"},
    {"steal", "steals {0}"},
    // The match.
    {"campaign_end", "the campaign is won by {0}"},
    {"clock_set", "the clock is set to {0}"},
    {"countdown", "the countdown {0}"},
    {"match_end", "the match is won by {0}"},
    {"order", "orders \"{0}\""},
    {"pause", "the match is paused by {0}"},
    {"round_restart", "the map restarts for round {0}"},
    {"unpause", "the match goes on"},
    {"vote", "calls the vote \"{0}\""},
    {"vote_end", "vote {0}"},
    // Everything else.
    {"announce", "announces \"{0}\""},
    {"autospawn", "sets the default spawn of the {0}"},
    {"blocked", "is blocked {0}"},
    {"bounce", "bounces {0} at {1}"},
    {"command", "types \"{0}\""},
    {"die", "dies of {0}"},
    {"explode", "explodes {0} at {1}"},
    {"fire", "fires {0}"},
    {"free", "is removed"},
    {"intermission", "the intermission begins"},
    {"join", "joins"},
    {"leave", "leaves"},
    {"level_end", "the level ends"},
    {"locked", "is locked"},
    {"lost", "is lost at {1}"},
    {"objective", "marks objective {0}"},
    {"pain", "takes {0}"},
    {"pickup", "picks up {0}"},
    {"place", "is placed at {1}"},
    {"reached", "arrives at {1}"},
    {"respawn", "respawns"},
    {"rest", "comes to rest {0} at {1}"},
    {"round_end", "the round ends: {0}"},
    {"script", "runs its script at {0}"},
    {"spawn", "appears at {1}"},
    {"state", "becomes {0}"},
    {"teleport", "is teleported"},
    {"think", "thinks {0}"},
    {"time_limit", "time is up"},
    {"touch", "is touched {0}"},
    {"use", "is used {0}"},
    {"winner", "sets the winner to {0}"},
});

std::string plain_action(const LogEvent& event) {
  std::string kind(event.kind);
  std::ranges::replace(kind, '_', ' ');
  const std::string text = display_text(event);
  return text.empty() ? kind : fmt::format("{}: {}", kind, text);
}

}  // namespace

std::string subject_of(const Level& level, const LogEvent& event) {
  return subject_of(event, replay::name_of(level, event.entity));
}

std::string subject_of(const LogEvent& event, std::string_view name) {
  if (!event.entity) return {};
  return printable(
      fmt::format("{} {}{}", event.classname, event.entity.slot, name.empty() ? "" : ' ' + in_quotes(name)));
}

std::string action_of(const Level& level, const LogEvent& event) {
  if (event.kind == "reached") {
    const auto* mover = level.find<Mover>(event.entity);
    if (mover != nullptr && mover->state == MoverState::returning) return "is back at its start";
  }
  return action_of(event);
}

std::string action_of(const LogEvent& event) {
  const auto* phrase = std::ranges::find(phrases, event.kind, &EventPhrase::kind);
  if (phrase == phrases.end()) return printable(plain_action(event));

  // Most missiles land on the world, so that is left out.
  const std::string text = event.text == "on the world" ? "" : display_text(event);
  std::string words(phrase->words);
  if (const std::size_t gap = words.find(" {0}"); gap != std::string::npos && text.empty()) words.erase(gap, 1);
  return printable(fmt::format(fmt::runtime(words), text, to_string(event.origin.value_or(Vec3{}))));
}

}  // namespace gentity::cli
