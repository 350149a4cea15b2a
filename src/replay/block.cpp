#include "replay/block.hpp"

#include <utility>

namespace gentity::replay {
namespace {

enum class StepTag : std::uint8_t { frame, hashed_frame, move, named_input };
enum class EventTag : std::uint8_t { event, event_at_place, frame, credit };

/// Of steps, and of events. A writer ends its block long before.
constexpr std::size_t most_items = 1'000'000;
constexpr std::size_t longest_text = 4096;
constexpr std::size_t longest_credit = 256;

void put_short_text(std::string& bytes, std::string_view text) { put_text(bytes, text.substr(0, longest_text)); }

/// Far from where arithmetic on it would overflow.
Time checked_time(std::int64_t count) {
  constexpr std::int64_t farthest = std::int64_t{1} << 61;
  if (count < -farthest || count > farthest) malformed();
  return Time(count);
}

RecordedEvent read_event(ByteReader& bytes, EventTag tag, const Position& before) {
  RecordedEvent event{.frame = before.frame + 1, .id = before.events + 1};
  event.time = checked_time(bytes.changed(before.time.count()));
  const std::uint64_t distance = bytes.number();
  event.cause = distance != 0 && distance < event.id ? event.id - distance : 0;
  event.entity.slot = static_cast<std::uint32_t>(bytes.number());
  event.entity.generation = static_cast<std::uint32_t>(bytes.number());
  for (std::string* text : {&event.kind, &event.classname, &event.name, &event.text}) *text = bytes.text();
  if (tag == EventTag::event_at_place) event.origin = bytes.plain<Vec3>();
  return event;
}

}  // namespace

Block read_steps(std::string_view bytes, const Position& start, const Position& end) {
  Block block;
  MoveCodec moves;
  Position at = start;
  for (ByteReader steps(ByteReader(bytes).text()); !steps.empty();) {
    if (block.steps.size() == most_items) malformed();
    switch (const auto tag = steps.plain<StepTag>()) {
      case StepTag::move: block.steps.emplace_back(Input(moves.take(steps))); break;
      case StepTag::named_input: block.steps.emplace_back(take_input(steps)); break;
      case StepTag::frame:
      case StepTag::hashed_frame: {
        at = {at.frame + 1, checked_time(steps.changed(at.time.count()))};
        FrameEnd frame{at.time, steps.plain<Pulse>()};
        if (tag == StepTag::hashed_frame) frame.hash = steps.plain<std::uint64_t>();
        block.steps.emplace_back(frame);
        break;
      }
      default: malformed();
    }
  }
  if (at.frame != end.frame) malformed();
  return block;
}

std::vector<RecordedEvent> read_events(std::string_view bytes, const Position& start, const Position& end) {
  std::vector<RecordedEvent> events;
  ByteReader rest(bytes);
  rest.text();
  Position at = start;
  std::size_t unclaimed = 0;  // The first event that no input or frame has accounted for.
  while (!rest.empty()) {
    const auto tag = rest.plain<EventTag>();
    if (tag == EventTag::event || tag == EventTag::event_at_place) {
      if (events.size() == most_items) malformed();
      at.time = events.emplace_back(read_event(rest, tag, at)).time;
      ++at.events;
      continue;
    }
    if (tag == EventTag::frame) {
      ++at.frame;
    } else if (tag == EventTag::credit) {
      const std::string_view input = rest.text().substr(0, longest_credit);
      for (RecordedEvent& event : std::span(events).subspan(unclaimed)) {
        if (event.cause == 0) event.input = input;
      }
    } else {
      malformed();
    }
    unclaimed = events.size();
  }
  if (at.events != end.events || at.frame != end.frame) malformed();
  return events;
}

void BlockWriter::add(const LogEvent& event, std::string_view name) {
  const std::uint64_t id = ++end_.events;
  has_root_ = has_root_ || event.cause == 0;
  put_plain(events_, event.origin ? EventTag::event_at_place : EventTag::event);
  put_change(events_, std::exchange(event_time_, event.time).count(), event.time.count());
  put_number(events_, event.cause != 0 && event.cause < id ? id - event.cause : 0);
  put_number(events_, event.entity.slot);
  put_number(events_, event.entity.generation);
  for (const std::string_view text : {event.kind, event.classname, name, event.text}) put_short_text(events_, text);
  if (event.origin) put_plain(events_, *event.origin);
}

void BlockWriter::credit(std::string_view input_in_words) {
  put_plain(events_, EventTag::credit);
  put_short_text(events_, input_in_words);
  has_root_ = false;
}

void BlockWriter::add(const Input& input) {
  if (const auto* move = std::get_if<input::Move>(&input)) {
    put_plain(steps_, StepTag::move);
    moves_.put(steps_, *move);
  } else {
    put_plain(steps_, StepTag::named_input);
    put_input(steps_, input);
  }
}

void BlockWriter::add(const FrameEnd& frame) {
  put_plain(steps_, frame.hash ? StepTag::hashed_frame : StepTag::frame);
  put_change(steps_, std::exchange(end_.time, frame.time).count(), frame.time.count());
  put_plain(steps_, frame.pulse);
  if (frame.hash) put_plain(steps_, *frame.hash);
  put_plain(events_, EventTag::frame);
  ++end_.frame;
  has_root_ = false;
}

Chunk BlockWriter::finish() {
  std::string bytes;
  put_text(bytes, steps_);
  bytes += events_;
  steps_.clear();
  events_.clear();
  moves_ = {};
  event_time_ = end_.time;
  has_root_ = false;
  return pack(ChunkKind::block, end_, bytes);
}

Chunk cut_block(const Block& block, const std::vector<RecordedEvent>& events, const Position& start,
                std::int64_t last_frame) {
  BlockWriter writer(start);
  auto event = events.begin();
  for (auto step = block.steps.begin(); step != block.steps.end() && writer.end().frame < last_frame; ++step) {
    if (const auto* input = std::get_if<Input>(&*step)) {
      writer.add(*input);
      continue;
    }
    for (; event != events.end() && event->frame <= writer.end().frame + 1; ++event) {
      writer.add(event->view(), event->name);
      if (writer.has_root()) writer.credit(event->input);
    }
    writer.add(std::get<FrameEnd>(*step));
  }
  return writer.finish();
}

}  // namespace gentity::replay
