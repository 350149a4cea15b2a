// What a server answers to a client's `download`: a piece of the file, a refusal, or another place to fetch it from.
#pragma once

#include <variant>

#include "net/q3/bits.hpp"

namespace gentity::net::q3 {

inline constexpr int last_download_block = 32'767;  ///< A client hangs on a higher number.
inline constexpr std::size_t longest_download_block = 32'768;

struct DownloadBlock {
  int number = 0;
  std::int32_t file_size = 0;  ///< Sent only with block 0.
  std::string bytes;           ///< Empty after the last.

  friend bool operator==(const DownloadBlock&, const DownloadBlock&) = default;
};

/// The client leaves, and shows the text.
struct DownloadRefusal {
  std::string text;

  friend bool operator==(const DownloadRefusal&, const DownloadRefusal&) = default;
};

/// Protocol 84 only. OpenArena's client makes the URL itself, from `sv_dlURL`.
struct DownloadRedirect {
  std::string url;
  std::int32_t size = 0;
  std::int32_t flags = 0;

  friend bool operator==(const DownloadRedirect&, const DownloadRedirect&) = default;
};

using DownloadMessage = std::variant<DownloadBlock, DownloadRefusal, DownloadRedirect>;

void write_download(BitWriter& out, const DownloadMessage& download);
/// What follows the operation's code.
DownloadMessage read_download(BitReader& in);

}  // namespace gentity::net::q3
