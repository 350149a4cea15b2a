#include "inspector/chronicle.hpp"

#include <algorithm>

#include "game/level_state.hpp"
#include "inspector/entity_summary.hpp"
#include "replay/input_words.hpp"

namespace gentity::inspector {

void Chronicle::hear(const LogEvent& event) { heard_.push_back(replay::recorded(event, {})); }

void Chronicle::hear(const Input& input, GameKind game) {
  for (; credited_ < heard_.size(); ++credited_) {
    if (heard_[credited_].cause == 0) heard_[credited_].input = replay::describe(input, game);
  }
}

void Chronicle::begin(const Level& level) {
  for (const Entity entity : level.entities()) {
    const std::string_view name = name_of(level, entity);
    if (!name.empty()) first_names_[entity.slot] = {entity, std::string(name)};
  }
  file_events(level);
}

void Chronicle::file_events(const Level& level) {
  for (RecordedEvent& event : heard_) {
    event.frame = clock_of(level).frames;
    if (level.alive(event.entity)) {
      event.name = name_of(level, event.entity);
    } else if (const auto known = first_names_.find(event.entity.slot);
               known != first_names_.end() && known->second.first == event.entity) {
      event.name = known->second.second;
    }
    history_.add(std::move(event));
  }
  heard_.clear();
  credited_ = 0;
}

void Chronicle::add_sample(const Level& level, std::chrono::nanoseconds cost) {
  const auto place = std::ranges::lower_bound(samples_, level.now(), {}, &FrameSample::time);
  if (place != samples_.end() && place->time == level.now()) return;
  samples_.insert(place, {level.now(), std::chrono::duration<float, std::micro>(cost).count(),
                          static_cast<std::uint32_t>(level.entity_count())});
  if (samples_.size() > most_samples) samples_.pop_front();
}

void Chronicle::drop_future(const Level& level) {
  history_.drop_after(clock_of(level).frames);
  while (!samples_.empty() && samples_.back().time > level.now()) samples_.pop_back();
}

}  // namespace gentity::inspector
