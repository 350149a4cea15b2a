#include "net/q3/demo_file.hpp"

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

std::optional<std::vector<DemoRecord>> read_demo(std::string_view file, std::size_t longest_message) {
  std::vector<DemoRecord> records;
  for (DemoRecordHeader header; file.size() >= sizeof(header); file.remove_prefix(header.length)) {
    std::memcpy(&header, file.data(), sizeof(header));
    file.remove_prefix(sizeof(header));
    if (header.length == end_mark.length) return records;
    if (header.length > std::min(file.size(), longest_message + 4)) break;
    records.push_back({header.sequence, file.substr(0, header.length)});
  }
  return std::nullopt;
}

}  // namespace gentity::net::q3
