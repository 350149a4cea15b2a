#include "net/q3/download.hpp"

#include "net/q3/limits.hpp"
#include "net/q3/messages.hpp"
#include "net/q3/text.hpp"

namespace gentity::net::q3 {
namespace {

constexpr int redirect_block = 0xffff;

}  // namespace

void write_download(BitWriter& out, const DownloadMessage& download) {
  out.byte(server_op::download);
  if (const auto* block = std::get_if<DownloadBlock>(&download)) {
    out.write(block->number, 16);
    if (block->number == 0) out.integer(block->file_size);
    out.write(block->bytes.size(), 16);
    for (const unsigned char byte : block->bytes) out.byte(byte);
  } else if (const auto* refusal = std::get_if<DownloadRefusal>(&download)) {
    out.write(0, 16);
    out.integer(-1);
    out.text(cleaned(refusal->text.substr(0, longest_command)));
  } else if (const auto* redirect = std::get_if<DownloadRedirect>(&download)) {
    out.write(redirect_block, 16);
    out.text(cleaned(redirect->url.substr(0, longest_command)));
    out.integer(redirect->size);
    out.integer(redirect->flags);
  }
}

DownloadMessage read_download(BitReader& in) {
  DownloadBlock block{.number = static_cast<int>(in.read(16))};
  if (block.number == redirect_block) return DownloadRedirect{in.text(longest_info), in.integer(), in.integer()};
  if (block.number == 0) block.file_size = in.integer();
  if (block.file_size < 0) return DownloadRefusal{in.text(longest_info)};
  const std::size_t length = in.read(16);
  if (length > longest_download_block) in.fail(fault::long_block);
  while (block.bytes.size() < length && !in.failed()) block.bytes += static_cast<char>(in.byte());
  return block;
}

}  // namespace gentity::net::q3
