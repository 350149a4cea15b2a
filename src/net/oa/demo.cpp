#include "net/oa/demo.hpp"

namespace gentity::net::oa {
namespace {

struct RecordHeader {
  std::uint32_t sequence = 0;
  std::uint32_t length = 0;
};
constexpr RecordHeader end_mark{0xFFFFFFFF, 0xFFFFFFFF};

std::string bytes_of(const RecordHeader& header) { return {reinterpret_cast<const char*>(&header), sizeof(header)}; }

std::string record(std::uint32_t sequence, std::string_view message) {
  return bytes_of({sequence, static_cast<std::uint32_t>(message.size())}).append(message);
}

}  // namespace

std::string DemoWriter::frame(Stage& stage) {
  if (stage.scene.player(client_) == nullptr) return {};
  std::string bytes;
  if (std::exchange(map_count_, stage.map_count()) != stage.map_count()) {
    bytes = record(++sequence_, feed_.gamestate(stage, 0));
    last_frame_.reset();
  }
  const Time now = stage.scene.now();
  if (last_frame_ == now) return bytes;
  played_ += now - last_frame_.value_or(now);
  last_frame_ = now;

  ++sequence_;
  bytes += record(sequence_,
                  feed_.snapshot(stage, {.sequence = sequence_, .now = played_, .unconfirmed = snapshot_entities}));
  feed_.acknowledge(sequence_, true);
  feed_.commands.acknowledge(feed_.commands.last_number(), played_);
  return bytes;
}

std::string DemoWriter::end() { return bytes_of(end_mark); }

std::optional<std::vector<DemoRecord>> read_demo(std::string_view file) {
  std::vector<DemoRecord> records;
  for (RecordHeader header; file.size() >= sizeof(header); file.remove_prefix(header.length)) {
    std::memcpy(&header, file.data(), sizeof(header));
    file.remove_prefix(sizeof(header));
    if (header.length == end_mark.length) return records;
    if (header.length > std::min(file.size(), longest_message + 4)) break;
    records.push_back({header.sequence, file.substr(0, header.length)});
  }
  return std::nullopt;
}

}  // namespace gentity::net::oa
