#include "net/q3/demo_file.hpp"

#include <bit>
#include <cstring>

namespace gentity::net::q3 {
namespace {

struct DemoRecordHeader {
  std::uint32_t sequence = 0;
  std::uint32_t length = 0;
};
constexpr DemoRecordHeader end_mark{0xFFFFFFFF, 0xFFFFFFFF};

std::string bytes_of(const DemoRecordHeader& header) {
  return {reinterpret_cast<const char*>(&header), sizeof(header)};
}

}  // namespace

std::string demo_record(std::uint32_t sequence, std::string_view message) {
  return bytes_of({sequence, static_cast<std::uint32_t>(message.size())}).append(message);
}

std::string demo_end_mark() { return bytes_of(end_mark); }

DemoRecords read_demo_records(std::string_view file, std::size_t longest_message, std::size_t most) {
  // The games' buffers are a little larger than what is safe to send.
  const std::size_t longest = std::bit_ceil(longest_message);
  std::vector<DemoRecord> records;
  for (DemoRecordHeader header; file.size() >= sizeof(header) && records.size() < most;
       file.remove_prefix(header.length)) {
    std::memcpy(&header, file.data(), sizeof(header));
    file.remove_prefix(sizeof(header));
    if (header.length == end_mark.length) return {std::move(records), true};
    if (header.length > std::min(file.size(), longest)) break;
    records.push_back({header.sequence, file.substr(0, header.length)});
  }
  return {std::move(records), false};
}

std::optional<std::vector<DemoRecord>> read_demo(std::string_view file, std::size_t longest_message) {
  DemoRecords read = read_demo_records(file, longest_message);
  return read.is_whole ? std::optional(std::move(read.records)) : std::nullopt;
}

}  // namespace gentity::net::q3
