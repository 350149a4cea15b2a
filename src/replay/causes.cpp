#include "replay/causes.hpp"

#include <algorithm>
#include <map>

namespace gentity::replay {
namespace {

/// Builds a chain from its last event backwards. An event that repeats one in the chain closes a loop, and the events
/// between the two are left out.
class CauseChainBuilder {
 public:
  explicit CauseChainBuilder(LoopFolding loops) : loops_(loops) {}

  void add_earlier(const RecordedEvent& event) {
    if (loops_ == LoopFolding::folded && event.cause != 0) {
      const auto [known, is_new] = index_by_key_.try_emplace(key_of(event.view()), causes_.size());
      if (!is_new) return fold_back_to(known->second);
    }
    causes_.push_back({event});
  }

  std::vector<Cause> oldest_first() && {
    std::ranges::reverse(causes_);
    return std::move(causes_);
  }

 private:
  void fold_back_to(std::size_t place) {
    std::size_t count = 1;
    for (; causes_.size() > place + 1; causes_.pop_back()) {
      count += 1 + causes_.back().left_out;
      index_by_key_.erase(key_of(causes_.back().event.view()));
    }
    causes_.back().left_out += count;
  }

  LoopFolding loops_;
  std::vector<Cause> causes_;
  std::map<EventKey, std::size_t> index_by_key_;
};

RootCause root_of(const RecordedEvent& event) {
  if (!event.input.empty()) return RootCause::input;
  return event.frame == 0 ? RootCause::map : RootCause::rules;
}

}  // namespace

std::string_view to_string(RootCause root) {
  constexpr auto names = std::to_array<std::string_view>({"input", "map", "rules", "unrecorded"});
  return names.at(static_cast<std::size_t>(root));
}

CauseChain chain_of_causes(const EventFinder& find, std::uint64_t id, LoopFolding loops) {
  CauseChainBuilder builder(loops);
  RootCause root = RootCause::unrecorded;
  for (const RecordedEvent* event = find(id); event != nullptr; event = find(event->cause)) {
    builder.add_earlier(*event);
    if (event->cause != 0) continue;
    root = root_of(*event);
    break;
  }
  return {root, std::move(builder).oldest_first()};
}

CauseChain chain_of_causes(const Recording& recording, std::uint64_t id, LoopFolding loops) {
  // Causes are earlier events, so each block is unpacked once at most.
  std::vector<RecordedEvent> block;
  const auto find = [&](std::uint64_t wanted) -> const RecordedEvent* {
    if (block.empty() || wanted < block.front().id) block = recording.events_around(wanted);
    return block.empty() ? nullptr : &block.at(wanted - block.front().id);
  };
  CauseChain chain = chain_of_causes(find, id, loops);
  // A save does not hold the causes of pending thinks and moves, so in a resumed level those have none.
  if (chain.root == RootCause::rules && recording.first().frame != 0) {
    const Entity first = chain.causes.front().event.entity;
    if (first && first.slot >= max_clients) chain.root = RootCause::unrecorded;
  }
  return chain;
}

}  // namespace gentity::replay
