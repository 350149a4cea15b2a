#include "net/q3/reliable_commands.hpp"

#include <fmt/core.h>

#include "net/q3/messages.hpp"
#include "net/q3/text.hpp"

namespace gentity::net::q3 {
namespace {

/// The client acknowledges a command on arrival, but runs it only when it draws that snapshot. It quits if the command
/// has been overwritten by then.
constexpr Time time_to_execute = 300ms;
/// Once this much is unacknowledged, further commands wait. Long messages are cut up, and so lost more often.
constexpr std::size_t bytes_at_once = 1000;
constexpr std::size_t longest_part = 999;

}  // namespace

void ReliableCommandQueue::add(std::string_view text) {
  if (overflowed()) waiting_.pop_front();
  waiting_.push_back(cleaned(text.substr(0, longest_command)));
}

void ReliableCommandQueue::add_next(std::string_view text) {
  parts_.push_back({cleaned(text.substr(0, longest_command))});
}

void ReliableCommandQueue::add_final(std::string_view text) {
  waiting_.clear();
  parts_.clear();
  add_next(text);
}

void ReliableCommandQueue::reset(const Configstrings& configstrings) {
  revision_ = configstrings.revision();
  parts_.clear();
  // What the client has not yet run, it will run on the new map, so those configstrings must be put right after.
  if (executed_ == issued_) stale_.reset();
  for (std::int32_t number = executed_ + 1; number <= issued_; ++number) {
    if (const std::optional<int> index = at(number).configstring) stale_.set(*index);
  }
}

void ReliableCommandQueue::note_changes(const Configstrings& configstrings) {
  if (revision_ == configstrings.revision()) return;
  for (int index = 0; index < configstring::count; ++index) {
    if (configstrings.revision_of(index) > revision_) stale_.set(index);
  }
  revision_ = configstrings.revision();
}

void ReliableCommandQueue::queue_configstring(int index, std::string_view text) {
  for (std::size_t offset = 0; offset == 0 || offset < text.size(); offset += longest_part) {
    const bool is_last = offset + longest_part >= text.size();
    const std::string_view verb = offset == 0 ? (is_last ? "cs" : "bcs0") : (is_last ? "bcs2" : "bcs1");
    parts_.push_back({fmt::format("{} {} \"{}\"", verb, index, text.substr(offset, longest_part)), index});
  }
}

void ReliableCommandQueue::release(const Configstrings& configstrings, Time now) {
  while (executed_ < acknowledged_ && at(executed_ + 1).acknowledged_at + time_to_execute <= now) ++executed_;
  note_changes(configstrings);
  int index = 0;
  while (issued_ - executed_ < std::ssize(ring_) - 1 && bytes_in_flight_ < configstring_bytes_at_once_) {
    if (parts_.empty() && stale_.any()) {
      while (!stale_[index]) ++index;
      stale_.reset(index);
      queue_configstring(index, configstrings.text(index));
    }
    if (!parts_.empty()) {
      at(++issued_) = std::move(parts_.front());
      parts_.pop_front();
    } else if (!waiting_.empty() && bytes_in_flight_ < bytes_at_once) {
      at(++issued_) = {std::move(waiting_.front())};
      waiting_.pop_front();
    } else {
      return;
    }
    bytes_in_flight_ += at(issued_).text.size();
  }
}

void ReliableCommandQueue::write_unacknowledged(BitWriter& out) const {
  for (std::int32_t number = acknowledged_ + 1; number <= issued_; ++number)
    write_command(out, number, at(number).text);
}

std::optional<std::string_view> ReliableCommandQueue::text(std::int32_t number) const {
  if (number < acknowledged_ || number > issued_) return std::nullopt;
  return at(number).text;
}

void ReliableCommandQueue::acknowledge(std::int32_t number, Time now) {
  while (acknowledged_ < std::min(number, issued_)) {
    ReliableCommand& command = at(++acknowledged_);
    command.acknowledged_at = now;
    bytes_in_flight_ -= command.text.size();
  }
}

}  // namespace gentity::net::q3
