#include "replay/frame_block.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"

namespace gentity::replay {
namespace {

enum class StepTag : std::uint8_t { frame, hashed_frame, move, named_input };
/// The tag of an event, and not the file's preamble, tells its format: a recording that is played on from an old file
/// keeps that file's blocks as they are.
enum class EventTag : std::uint8_t {
  format_1_event,
  format_1_event_at_place,
  frame,
  root_input,
  event,
  event_at_place
};

/// The most steps, and the most events, that a reader accepts in a block. A writer ends its blocks long before.
constexpr std::size_t most_items = 1'000'000;
constexpr std::size_t longest_text = 4096;
constexpr std::size_t longest_input_text = 256;

void put_short_text(std::string& bytes, std::string_view text) { put_text(bytes, text.substr(0, longest_text)); }

/// Refuses a time so large that arithmetic on it could overflow.
Time checked_time(std::int64_t count) {
  constexpr std::int64_t farthest = std::int64_t{1} << 61;
  if (count < -farthest || count > farthest) throw_malformed();
  return Time(count);
}

/// Format 1 had no field for the script line, and began the text with "line 21: ".
void migrate_script_line(RecordedEvent& event) {
  constexpr auto script_kinds = std::to_array<std::string_view>({"script", "action", "blocks", "resumes", "warning"});
  constexpr std::string_view opening = "line ";
  if (std::ranges::count(script_kinds, event.kind) == 0 || !event.text.starts_with(opening)) return;
  const int line = leading_int(std::string_view(event.text).substr(opening.size()));
  const std::string prefix = fmt::format("{}{}: ", opening, line);
  if (line <= 0 || !event.text.starts_with(prefix)) return;
  event.line = line;
  event.text.erase(0, prefix.size());
}

RecordedEvent read_event(ByteReader& bytes, EventTag tag, const RecordingPosition& before) {
  RecordedEvent event{.frame = before.frame + 1, .id = before.events + 1};
  event.time = checked_time(bytes.changed(before.time.count()));
  const std::uint64_t distance = bytes.number();
  event.cause = distance != 0 && distance < event.id ? event.id - distance : 0;
  event.entity.slot = static_cast<std::uint32_t>(bytes.number());
  event.entity.generation = static_cast<std::uint32_t>(bytes.number());
  for (std::string* text : {&event.kind, &event.classname, &event.name, &event.text}) *text = bytes.text();
  if (tag == EventTag::event_at_place || tag == EventTag::format_1_event_at_place) event.origin = bytes.plain<Vec3>();
  if (tag == EventTag::event || tag == EventTag::event_at_place) {
    event.line = static_cast<int>(bytes.number());
  } else {
    migrate_script_line(event);
  }
  return event;
}

}  // namespace

FrameBlock read_steps(std::string_view bytes, const RecordingPosition& start, const RecordingPosition& end) {
  FrameBlock block;
  MoveCodec moves;
  RecordingPosition at = start;
  for (ByteReader steps(ByteReader(bytes).text()); !steps.empty();) {
    if (block.steps.size() == most_items) throw_malformed();
    switch (const auto tag = steps.plain<StepTag>()) {
      case StepTag::move: block.steps.emplace_back(Input(moves.take(steps))); break;
      case StepTag::named_input: block.steps.emplace_back(take_input(steps)); break;
      case StepTag::frame:
      case StepTag::hashed_frame: {
        at = {at.frame + 1, checked_time(steps.changed(at.time.count()))};
        FrameRecord frame{at.time, steps.plain<FrameChecksum>()};
        if (tag == StepTag::hashed_frame) frame.hash = steps.plain<std::uint64_t>();
        block.steps.emplace_back(frame);
        break;
      }
      default: throw_malformed();
    }
  }
  if (at.frame != end.frame) throw_malformed();
  return block;
}

std::vector<RecordedEvent> read_events(std::string_view bytes, const RecordingPosition& start,
                                       const RecordingPosition& end) {
  std::vector<RecordedEvent> events;
  ByteReader rest(bytes);
  rest.text();
  RecordingPosition at = start;
  std::size_t unclaimed = 0;  // The first event that no input or frame has accounted for.
  while (!rest.empty()) {
    const auto tag = rest.plain<EventTag>();
    if (tag > EventTag::event_at_place) throw_malformed();
    if (tag != EventTag::frame && tag != EventTag::root_input) {
      if (events.size() == most_items) throw_malformed();
      at.time = events.emplace_back(read_event(rest, tag, at)).time;
      ++at.events;
      continue;
    }
    if (tag == EventTag::frame) {
      ++at.frame;
    } else {
      const std::string_view input = rest.text().substr(0, longest_input_text);
      for (RecordedEvent& event : std::span(events).subspan(unclaimed)) {
        if (event.cause == 0) event.input = input;
      }
    }
    unclaimed = events.size();
  }
  if (at.events != end.events || at.frame != end.frame) throw_malformed();
  return events;
}

void FrameBlockWriter::add(const LogEvent& event, std::string_view name) {
  const std::uint64_t id = ++end_.events;
  has_root_ = has_root_ || event.cause == 0;
  put_plain(events_, event.origin ? EventTag::event_at_place : EventTag::event);
  put_change(events_, std::exchange(event_time_, event.time).count(), event.time.count());
  put_number(events_, event.cause != 0 && event.cause < id ? id - event.cause : 0);
  put_number(events_, event.entity.slot);
  put_number(events_, event.entity.generation);
  for (const std::string_view text : {event.kind, event.classname, name, event.text}) put_short_text(events_, text);
  if (event.origin) put_plain(events_, *event.origin);
  put_number(events_, static_cast<std::uint32_t>(event.line));
}

void FrameBlockWriter::set_root_input(std::string_view input_in_words) {
  put_plain(events_, EventTag::root_input);
  put_short_text(events_, input_in_words);
  has_root_ = false;
}

void FrameBlockWriter::add(const Input& input) {
  if (const auto* move = std::get_if<input::Move>(&input)) {
    put_plain(steps_, StepTag::move);
    moves_.put(steps_, *move);
  } else {
    put_plain(steps_, StepTag::named_input);
    put_input(steps_, input);
  }
}

void FrameBlockWriter::add(const FrameRecord& frame) {
  put_plain(steps_, frame.hash ? StepTag::hashed_frame : StepTag::frame);
  put_change(steps_, std::exchange(end_.time, frame.time).count(), frame.time.count());
  put_plain(steps_, frame.checksum);
  if (frame.hash) put_plain(steps_, *frame.hash);
  put_plain(events_, EventTag::frame);
  ++end_.frame;
  has_root_ = false;
}

Chunk FrameBlockWriter::finish() {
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

Chunk cut_block(const FrameBlock& block, const std::vector<RecordedEvent>& events, const RecordingPosition& start,
                std::int64_t last_frame) {
  FrameBlockWriter writer(start);
  auto event = events.begin();
  for (auto step = block.steps.begin(); step != block.steps.end() && writer.end().frame < last_frame; ++step) {
    if (const auto* input = std::get_if<Input>(&*step)) {
      writer.add(*input);
      continue;
    }
    for (; event != events.end() && event->frame <= writer.end().frame + 1; ++event) {
      writer.add(event->view(), event->name);
      if (writer.has_root()) writer.set_root_input(event->input);
    }
    writer.add(std::get<FrameRecord>(*step));
  }
  return writer.finish();
}

}  // namespace gentity::replay
