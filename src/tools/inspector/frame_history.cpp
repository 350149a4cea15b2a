#include "tools/inspector/frame_history.hpp"

#include <algorithm>

#include "engine/level/level_access.hpp"
#include "replay/input_description.hpp"
#include "tools/inspector/entity_summary.hpp"

namespace gentity::inspector {

void FrameHistory::record(const LogEvent& event, std::string_view name) {
  pending_events_.push_back(replay::recorded(event, name));
}

void FrameHistory::mark_poke(std::size_t position) {
  if (position < pending_events_.size()) pending_pokes_.insert(pending_events_[position].id);
}

void FrameHistory::add(RecordedEvent event) {
  supply_name(event);
  if (pending_pokes_.erase(event.id) != 0 || event.kind == "poke") pokes_.push_back(event);
  if (pokes_.size() > most_pokes) pokes_.pop_front();
  events_.add(std::move(event));
}

void FrameHistory::supply_name(RecordedEvent& event) const {
  if (!event.name.empty()) return;
  const auto known = first_names_.find(event.entity.slot);
  if (known != first_names_.end() && known->second.first == event.entity) event.name = known->second.second;
}

void FrameHistory::record(const Input& input, GameKind game) {
  if (std::holds_alternative<input::Answer>(input)) return;  // it causes no event
  for (; attributed_count_ < pending_events_.size(); ++attributed_count_) {
    if (pending_events_[attributed_count_].cause == 0)
      pending_events_[attributed_count_].input = replay::describe(input, game);
  }
}

void FrameHistory::begin(const Level& level) {
  for (const Entity entity : level.entities()) {
    const std::string_view name = name_of(level, entity);
    if (!name.empty()) first_names_[entity.slot] = {entity, std::string(name)};
  }
  commit_frame(level);
}

void FrameHistory::commit_frame(const Level& level) {
  for (RecordedEvent& event : pending_events_) {
    event.frame = clock_of(level).frames;
    if (event.name.empty()) event.name = name_of(level, event.entity);
    add(std::move(event));
  }
  pending_events_.clear();
  attributed_count_ = 0;
}

void FrameHistory::add_sample(const Level& level, std::chrono::nanoseconds cost) {
  const auto place = std::ranges::lower_bound(samples_, level.now(), {}, &FrameSample::time);
  if (place != samples_.end() && place->time == level.now()) return;
  samples_.insert(place, {level.now(), std::chrono::duration<float, std::micro>(cost).count(),
                          static_cast<std::uint32_t>(level.entity_count()), clock_of(level).frames});
  if (samples_.size() > most_samples) samples_.pop_front();
}

const FrameSample* FrameHistory::sample_of(std::int64_t frame) const {
  const auto found = std::ranges::lower_bound(samples_, frame, {}, &FrameSample::frame);
  return found != samples_.end() && found->frame == frame ? &*found : nullptr;
}

FrameHistory::DroppedFrames FrameHistory::drop_future(const Level& level) {
  const std::int64_t frame = clock_of(level).frames;
  DroppedFrames future{.events = events_.drop_after(frame)};
  const auto move_later = [frame](auto& from, auto& to) {
    for (; !from.empty() && from.back().frame > frame; from.pop_back()) to.push_front(std::move(from.back()));
  };
  move_later(samples_, future.samples);
  move_later(pokes_, future.pokes);
  return future;
}

void FrameHistory::replace_future(const Level& level, DroppedFrames future) {
  drop_future(level);
  events_.put_back(std::move(future.events));
  std::ranges::move(future.samples, std::back_inserter(samples_));
  std::ranges::move(future.pokes, std::back_inserter(pokes_));
}

}  // namespace gentity::inspector
