#include "cli/timeline_printer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/event_text.hpp"
#include "cli/summary.hpp"
#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/match.hpp"

namespace gentity::cli {
namespace {

/// In their first frames, a map's entities make their helpers and remove what is not needed.
constexpr Time settling_time = 1s;
/// An event that recurs within this time is not printed again, as when a player stands in a trigger.
constexpr Time longest_pause = 1s;
constexpr int most_repeats = 5;
constexpr std::size_t largest_group = 3;
constexpr int subject_width = 28;

bool is_one_of(std::string_view kind, std::initializer_list<std::string_view> kinds) {
  return std::ranges::find(kinds, kind) != kinds.end();
}

bool is_headline(std::string_view kind) {
  return is_one_of(kind, {"announce", "objective", "round_end", "intermission", "match_end", "level_end"});
}

bool tends_to_repeat(std::string_view kind) {
  return is_one_of(kind, {"touch", "use", "reached", "blocked", "locked", "bounce", "fire", "shot", "script", "state"});
}

/// Only a trigger's touch is printed; that of an item or a solid shows in the events that it causes.
bool is_trigger(const Level& level, Entity entity) {
  const NetState* net = level.find_net(entity);
  return level.shared(entity).contents == contents::trigger && (net == nullptr || net->type != EntityType::item);
}

/// The words of a server's `print "words\n"`; nothing for any other command.
std::string_view printed_words(std::string_view command) {
  constexpr std::string_view opening = "print \"";
  if (!command.starts_with(opening)) return {};
  command.remove_prefix(opening.size());
  return command.substr(0, command.find_last_not_of("\"\n") + 1);
}

}  // namespace

void TimelinePrinter::add(const LogEvent& event) {
  if (level_ == nullptr || is_noise(event)) return;
  if (is_one_of(event.kind, {"fire", "die"})) last_shot_or_death_ = event.id;
  const bool full = printed_ >= (is_headline(event.kind) ? most_lines : most_ordinary_lines);
  if (is_repeat(event) || merge_into_group(event)) return;
  if (full) {
    ++left_out_;
  } else {
    add_line(event);
  }
}

bool TimelinePrinter::is_noise(const LogEvent& event) const {
  // The timeline shows a script's effects; its single steps are only in the event log.
  if (is_one_of(event.kind, {"think", "unhandled", "action", "blocks", "resumes", "warning", "blast"})) return true;
  const bool is_settling = event.time - round_start(*level_) < settling_time;
  if (is_settling && is_one_of(event.kind, {"script", "state", "autospawn", "winner", "limbo"})) return true;
  if (!event.entity) return false;
  if (event.kind == "touch") return !is_trigger(*level_, event.entity);
  if (!is_one_of(event.kind, {"spawn", "free"})) return false;

  if (is_settling) return true;
  if (event.kind == "free") return record_of(*level_, event.entity).map_index < 0;
  const bool goes_without_saying = event.cause != 0 && event.cause == last_shot_or_death_;
  return goes_without_saying || is_one_of(event.classname, {"tempEntity", "player"});
}

bool TimelinePrinter::is_repeat(const LogEvent& event) {
  if (!tends_to_repeat(event.kind)) return false;
  const auto found = repeats_.find(replay::key_of(event));
  if (found == repeats_.end()) return false;
  RepeatCount& repeat = found->second;
  const Time pause = event.time - std::exchange(repeat.last, event.time);
  if (pause < longest_pause && event.kind != "reached") return true;
  if (repeat.times_printed < most_repeats) return false;
  ++left_out_;
  return true;
}

bool TimelinePrinter::merge_into_group(const LogEvent& event) {
  if (groups_.empty() || is_headline(event.kind)) return false;
  const auto found = groups_.find({std::string(event.kind), std::string(event.classname)});
  if (found == groups_.end() || found->second.count < largest_group) return false;
  ++lines_.at(found->second.last_line).more_like_it;
  return true;
}

void TimelinePrinter::add_line(const LogEvent& event) {
  if (tends_to_repeat(event.kind)) {
    RepeatCount& repeat = repeats_[replay::key_of(event)];
    repeat = {event.time, repeat.times_printed + 1};
  }
  SimilarEvents& group = groups_[{std::string(event.kind), std::string(event.classname)}];
  group = {group.count + 1, lines_.size()};
  lines_.push_back({event.time, subject_of(*level_, event), action_of(*level_, event)});
  ++printed_;
  if (event.kind == "command") typed_commands_[static_cast<int>(event.entity.slot)] = lines_.back();
}

/// Prints the game's replies to typed commands. They go only to the client, so the author of an input script would
/// otherwise miss a mistyped command.
void TimelinePrinter::add_replies() {
  for (const ServerCommand& command : outbox_of(*level_).commands()) {
    const auto typed = typed_commands_.find(command.client);
    const std::string_view words = printed_words(command.text);
    if (typed == typed_commands_.end() || words.empty() || printed_ >= most_ordinary_lines) continue;
    lines_.push_back({level_->now(), typed->second.subject, fmt::format("is told \"{}\"", printable(words))});
    ++printed_;
  }
}

std::string TimelinePrinter::end_frame() {
  if (!typed_commands_.empty()) add_replies();
  std::string text;
  if (!lines_.empty() && lines_.size() == printed_) {
    text = fmt::format("\n{:>8}  {:{}}  {}\n", "seconds", "entity", subject_width, "event");
  }
  for (const Line& line : lines_) {
    text += fmt::format("{:8.3f}  {:{}}  {}\n", seconds_of(line.time), line.subject, subject_width, line.action);
    if (line.more_like_it > 0) {
      text += fmt::format("{:8}  and {} more like it\n", "", fmt::group_digits(line.more_like_it));
    }
  }
  lines_.clear();
  groups_.clear();
  typed_commands_.clear();
  return text;
}

std::string TimelinePrinter::closing() const {
  if (printed_ == 0) return "\nNothing happened. To bring in players, give a script with --inputs FILE.\n";
  if (left_out_ == 0) return {};
  return fmt::format("{:8}  {} left out; --events FILE writes every one\n", "",
                     counted(left_out_, "more event is", "more events are"));
}

}  // namespace gentity::cli
