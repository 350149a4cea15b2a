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

Root root_of(const RecordedEvent& event) {
  if (!event.input.empty()) return Root::input;
  return event.frame == 0 ? Root::map : Root::rules;
}

}  // namespace

std::string_view to_string(Root root) {
  constexpr auto names = std::to_array<std::string_view>({"input", "map", "rules", "unrecorded"});
  return names.at(static_cast<std::size_t>(root));
}

Chain chain_of_causes(const EventFinder& find, std::uint64_t id, Loops loops) {
  ChainBuilder builder(loops);
  Root root = Root::unrecorded;
  for (const RecordedEvent* event = find(id); event != nullptr; event = find(event->cause)) {
    builder.add_earlier(*event);
    if (event->cause != 0) continue;
    root = root_of(*event);
    break;
  }
  return {root, std::move(builder).oldest_first()};
}

Chain chain_of_causes(const Recording& recording, std::uint64_t id, Loops loops) {
  // Causes are earlier events, so each block is unpacked once at most.
  std::vector<RecordedEvent> block;
  const auto find = [&](std::uint64_t wanted) -> const RecordedEvent* {
    if (block.empty() || wanted < block.front().id) block = recording.events_around(wanted);
    return block.empty() ? nullptr : &block.at(wanted - block.front().id);
  };
  Chain chain = chain_of_causes(find, id, loops);
  // A level that was resumed has forgotten why its entities think and move.
  if (chain.root == Root::rules && recording.first().frame != 0) {
    const Entity first = chain.causes.front().event.entity;
    if (first && first.slot >= max_clients) chain.root = Root::unrecorded;
  }
  return chain;
}

int script_line(const RecordedEvent& event) {
  constexpr std::string_view opening = "line ";
  const bool of_script = event.kind == "script" || event.kind == "action" || event.kind == "blocks" ||
                         event.kind == "resumes" || event.kind == "warning";
  if (!of_script || !event.text.starts_with(opening)) return 0;
  return std::max(0, leading_int(std::string_view(event.text).substr(opening.size())));
}

}  // namespace gentity::replay
