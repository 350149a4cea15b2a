#include "cli/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/summary.hpp"
#include "cli/wording.hpp"
#include "core/text.hpp"
#include "game/level_state.hpp"

namespace gentity::cli {
namespace {

/// In their first frames, a map's entities make their helpers and remove what is not needed.
constexpr Time settling_time = 1s;
/// The same event again within this time goes on from the last, as when a player stands in a trigger.
constexpr Time longest_pause = 1s;
constexpr int most_repeats = 5;
constexpr std::size_t largest_crowd = 3;
constexpr int subject_width = 28;

bool is_one_of(std::string_view kind, std::initializer_list<std::string_view> kinds) {
  return std::ranges::find(kinds, kind) != kinds.end();
}

bool is_headline(std::string_view kind) {
  return is_one_of(kind, {"announce", "objective", "round_end", "intermission", "level_end"});
}

bool tends_to_repeat(std::string_view kind) {
  return is_one_of(kind, {"touch", "use", "reached", "blocked", "locked", "bounce", "fire", "shot", "script", "state"});
}

/// Touching an item or a solid is told by what comes of it.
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

void Timeline::add(const LogEvent& event) {
  if (level_ == nullptr || is_noise(event)) return;
  if (is_one_of(event.kind, {"fire", "die"})) last_shot_or_death_ = event.id;
  const bool full = told_ >= (is_headline(event.kind) ? most_lines : most_ordinary_lines);
  if (is_repeat(event) || joins_a_crowd(event)) return;
  if (full) {
    ++left_out_;
  } else {
    tell(event);
  }
}

bool Timeline::is_noise(const LogEvent& event) const {
  // A script is told by what comes of it; its single steps are for the event log.
  if (is_one_of(event.kind, {"think", "unhandled", "action", "blocks", "resumes", "warning", "blast"})) return true;
  const bool is_settling = event.time - clock_of(*level_).start < settling_time;
  if (is_settling && is_one_of(event.kind, {"script", "state", "autospawn", "winner"})) return true;
  if (!event.entity) return false;
  if (event.kind == "touch") return !is_trigger(*level_, event.entity);
  if (!is_one_of(event.kind, {"spawn", "free"})) return false;

  if (is_settling) return true;
  if (event.kind == "free") return record_of(*level_, event.entity).map_index < 0;
  const bool goes_without_saying = event.cause != 0 && event.cause == last_shot_or_death_;
  return goes_without_saying || is_one_of(event.classname, {"tempEntity", "player"});
}

bool Timeline::is_repeat(const LogEvent& event) {
  if (!tends_to_repeat(event.kind)) return false;
  const auto found = habits_.find(HabitKey(event.entity.slot, event.entity.generation, event.kind, event.text));
  if (found == habits_.end()) return false;
  Habit& habit = found->second;
  const Time pause = event.time - std::exchange(habit.last, event.time);
  if (pause < longest_pause && event.kind != "reached") return true;
  if (habit.times_told < most_repeats) return false;
  ++left_out_;
  return true;
}

bool Timeline::joins_a_crowd(const LogEvent& event) {
  if (crowds_.empty() || is_headline(event.kind)) return false;
  const auto found = crowds_.find({std::string(event.kind), std::string(event.classname)});
  if (found == crowds_.end() || found->second.count < largest_crowd) return false;
  ++lines_.at(found->second.last_line).more_like_it;
  return true;
}

void Timeline::tell(const LogEvent& event) {
  if (tends_to_repeat(event.kind)) {
    Habit& habit = habits_[HabitKey(event.entity.slot, event.entity.generation, event.kind, event.text)];
    habit = {event.time, habit.times_told + 1};
  }
  Crowd& crowd = crowds_[{std::string(event.kind), std::string(event.classname)}];
  crowd = {crowd.count + 1, lines_.size()};
  lines_.push_back({event.time, subject_of(*level_, event), deed_of(*level_, event)});
  ++told_;
  if (event.kind == "command") typists_[static_cast<int>(event.entity.slot)] = lines_.back();
}

/// The game answers a mistyped command only to the client, so a script's author would never know.
void Timeline::tell_replies() {
  for (const ServerCommand& command : level_->state().outbox.commands()) {
    const auto typist = typists_.find(command.client);
    const std::string_view words = printed_words(command.text);
    if (typist == typists_.end() || words.empty() || told_ >= most_ordinary_lines) continue;
    lines_.push_back({level_->now(), typist->second.subject, fmt::format("is told \"{}\"", printable(words))});
    ++told_;
  }
}

std::string Timeline::end_frame() {
  if (!typists_.empty()) tell_replies();
  std::string text;
  if (!lines_.empty() && lines_.size() == told_) {
    text = fmt::format("\n{:>8}  {:{}}  {}\n", "seconds", "entity", subject_width, "event");
  }
  for (const Line& line : lines_) {
    text += fmt::format("{:8.3f}  {:{}}  {}\n", seconds_of(line.time), line.subject, subject_width, line.deed);
    if (line.more_like_it > 0) {
      text += fmt::format("{:8}  and {} more like it\n", "", fmt::group_digits(line.more_like_it));
    }
  }
  lines_.clear();
  crowds_.clear();
  typists_.clear();
  return text;
}

std::string Timeline::closing() const {
  if (told_ == 0) return "\nNothing happened. To bring in players, give a script with --inputs FILE.\n";
  if (left_out_ == 0) return {};
  return fmt::format("{:8}  {} left out; --events FILE writes every one\n", "",
                     counted(left_out_, "more event is", "more events are"));
}

}  // namespace gentity::cli
