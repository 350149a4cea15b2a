// The layout of a demo file: server messages, each after its sequence number and length, and then an end mark.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gentity::net::q3 {

std::string demo_record(std::uint32_t sequence, std::string_view message);
std::string demo_end_mark();

struct DemoRecord {
  std::uint32_t sequence = 0;
  std::string_view message;
};

struct DemoRecords {
  std::vector<DemoRecord> records;
  bool is_whole = false;  ///< The end mark follows them. A client that crashes leaves none.
};

/// As far as they are sound, and no more than `most`.
DemoRecords read_demo_records(std::string_view file, std::size_t longest_message, std::size_t most = SIZE_MAX);

/// The records before the end mark. Nothing if there is none, or a record is cut off or too long.
std::optional<std::vector<DemoRecord>> read_demo(std::string_view file, std::size_t longest_message);

}  // namespace gentity::net::q3
