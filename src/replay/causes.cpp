#include "replay/causes.hpp"

#include <tuple>

#include "core/text.hpp"

namespace gentity::replay {
namespace {

/// Gathers a chain from its last event back. An event like one that it has closes a loop, and all between is left out.
class ChainBuilder {
 public:
  explicit ChainBuilder(Loops loops) : loops_(loops) {}

  void add_earlier(const RecordedEvent& event) {
    if (loops_ == Loops::folded && event.cause != 0) {
      const auto [known, is_new] = places_.try_emplace(likeness(event), causes_.size());
      if (!is_new) return fold_back_to(known->second);
    }
    causes_.push_back({event});
  }

  std::vector<Cause> oldest_first() && {
    std::ranges::reverse(causes_);
    return std::move(causes_);
  }

 private:
  using Likeness = std::tuple<std::uint32_t, std::uint32_t, std::string, std::string>;

  static Likeness likeness(const RecordedEvent& event) {
    return {event.entity.slot, event.entity.generation, event.kind, event.text};
  }

  void fold_back_to(std::size_t place) {
    std::size_t count = 1;
    for (; causes_.size() > place + 1; causes_.pop_back()) {
      count += 1 + causes_.back().left_out;
      places_.erase(likeness(causes_.back().event));
    }
    causes_.back().left_out += count;
  }

  Loops loops_;
  std::vector<Cause> causes_;
  std::map<Likeness, std::size_t> places_;
};

Root root_of(const Recording& recording, const RecordedEvent& event) {
  const bool from_the_start = recording.first().frame == 0;
  if (!event.input.empty()) return Root::input;
  if (event.frame == 0) return Root::map;
  // A level that was resumed has forgotten why its entities think and move.
  return from_the_start || !event.entity || event.entity.slot < max_clients ? Root::rules : Root::unrecorded;
}

}  // namespace

Chain chain_of_causes(const Recording& recording, std::uint64_t id, Loops loops) {
  ChainBuilder builder(loops);
  Root root = Root::unrecorded;
  // Each search unpacks one block and takes all that the chain has in it, so blocks in between cost nothing.
  for (std::uint64_t wanted = id; wanted != 0;) {
    const std::vector<RecordedEvent> events = recording.events_around(wanted);
    if (events.empty()) break;
    while (wanted >= events.front().id) {
      const RecordedEvent& event = events.at(wanted - events.front().id);
      builder.add_earlier(event);
      wanted = event.cause;
      if (wanted == 0) root = root_of(recording, event);
    }
  }
  return {root, std::move(builder).oldest_first()};
}

int script_line(const RecordedEvent& event) {
  constexpr std::string_view opening = "line ";
  const bool of_script = event.kind == "script" || event.kind == "action" || event.kind == "blocks" ||
                         event.kind == "resumes" || event.kind == "warning";
  if (!of_script || !event.text.starts_with(opening)) return 0;
  return std::max(0, leading_int(std::string_view(event.text).substr(opening.size())));
}

}  // namespace gentity::replay
