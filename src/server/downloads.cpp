#include "server/downloads.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"

namespace gentity::server {
namespace {

namespace q3 = net::q3;

/// With its header, a block of this size fits one datagram.
constexpr std::size_t usual_block_bytes = 1024;
/// With the Huffman code's worst case, a block of this size fits one message.
constexpr std::size_t largest_block_bytes = 16'384;
/// For all clients in one frame, whatever the rate: coding this much takes about a millisecond.
constexpr std::int64_t most_download_bytes_at_once = std::int64_t{128} << 10;
/// Each start opens a file on a thread of its own. A real client needs two round trips for even the smallest.
constexpr RateLimit download_start_rate{32, 200ms};
constexpr Time notice_interval = 500ms;
constexpr Time longest_notice = 10s;
constexpr Time longest_download_stall = 60s;

}  // namespace

bool Downloads::take_command(ClientSlot& slot, std::string_view verb, Words arguments) {
  const std::string argument = arguments.empty() ? "" : arguments[0];
  const bool is_playing = slot.connection.phase() == q3::Connection::Phase::active;
  if (verb == "download") {
    is_playing ? drop_(slot, "asked for a download during play") : begin(slot, argument);
  } else if (verb == "nextdl") {
    acknowledge(slot, leading_int(argument));
  } else if (verb == "wwwdl") {
    take_redirect_report(slot, lowercase(argument));
  } else if (verb == "stopdl" || verb == "donedl") {
    transfers_.erase(slot.number);
    if (verb == "donedl" && !is_playing) slot.connection.resend_gamestate();
  } else {
    return false;
  }
  return true;
}

void Downloads::forget(const ClientSlot& slot) {
  transfers_.erase(slot.number);
  histories_.at(slot.number) = {};
}

/// The name is looked up among the archives that clients were told of, and never on the disk.
void Downloads::begin(ClientSlot& slot, const std::string& requested) {
  transfers_.erase(slot.number);
  // A client that has yet to get this map's gamestate will ask again.
  if (slot.connection.phase() != q3::Connection::Phase::loading) return;
  if (!histories_.at(slot.number).starts.take(download_start_rate, context_.now)) {
    return drop_(slot, "asked for too many downloads");
  }
  Transfer& transfer = transfers_[slot.number];
  transfer.slot = &slot;
  transfer.map_count = game_.game_state().map_count();

  const Protocol& protocol = context_.protocol;
  const Pak* const pak = game_.pak_offer().find_download(requested);
  if (pak == nullptr) return refuse_transfer(transfer, "This server does not offer that file.");
  transfer.name = pak->name + ".pk3";
  if (!protocol.serves_downloads(context_.cvars)) {
    return refuse_transfer(transfer, fmt::format("This server offers no downloads, and you need {}.", transfer.name));
  }

  const std::size_t size = pak->archive->size;
  const auto last_block = static_cast<std::size_t>(protocol.facts.last_block);
  const std::size_t block_size = std::max(usual_block_bytes, (size + last_block - 1) / last_block);
  std::string base =
      histories_.at(slot.number).redirect_failed ? "" : protocol.redirect_base(context_.cvars, slot.user_info);
  if (size > INT32_MAX || (base.empty() && block_size > largest_block_bytes)) {
    return refuse_transfer(transfer, fmt::format("{} is too large to download from this server.", transfer.name));
  }
  if (base.empty()) {
    const auto count = static_cast<int>((size + block_size - 1) / block_size + 1);
    transfer.blocks.emplace(
        Blocks{size, block_size, FileWindow(context_.options, pak->archive), BlockSender(count, context_.now)});
    return;
  }
  if (!base.ends_with('/')) base += '/';
  const q3::DownloadRedirect redirect{.url = base + transfer.name, .size = static_cast<std::int32_t>(size)};
  transfer.notice = {{redirect}, context_.now, context_.now + longest_notice};
}

void Downloads::refuse_transfer(Transfer& transfer, std::string_view reason) const {
  transfer.blocks.reset();
  transfer.notice = {{q3::DownloadRefusal{std::string(reason)}}, context_.now, context_.now + longest_notice};
}

void Downloads::acknowledge(ClientSlot& slot, int block) {
  const auto found = transfers_.find(slot.number);
  if (found == transfers_.end() || !found->second.blocks) return;
  Blocks& blocks = *found->second.blocks;
  blocks.sender.acknowledge(block, context_.now);
  blocks.file.release_before(std::min(blocks.sender.acknowledged() * blocks.block_size, blocks.file_size));
  if (!blocks.sender.is_done()) return;
  ++context_.metrics.downloads;
  context_.note(fmt::format("Client {} ({}) has downloaded {}", slot.number, slot.name, found->second.name));
  transfers_.erase(found);
}

void Downloads::take_redirect_report(ClientSlot& slot, std::string_view report) {
  const auto found = transfers_.find(slot.number);
  if (found == transfers_.end() || found->second.blocks) return;
  if (report == "ack") return found->second.notice.reset();
  const std::string name = found->second.name;
  transfers_.erase(found);
  if (report == "bbl8r") return drop_(slot, "left to download from the web");
  if (report != "fail" && report != "chkfail") return;
  if (!name.empty() && !std::exchange(histories_.at(slot.number).redirect_failed, true)) {
    context_.warn(fmt::format("client {} got {} for {} from the web server, so it is sent the file by UDP", slot.number,
                              report == "fail" ? "nothing" : "another file", name));
  }
  slot.connection.resend_gamestate();
}

void Downloads::transmit() {
  const Time elapsed = std::min<Time>(context_.now - std::exchange(credited_at_, context_.now), 200ms);
  if (transfers_.empty()) return;
  end_stale_transfers();
  const std::int64_t rate = std::int64_t{1024} * context_.cvars.server().download_rate;
  const std::int64_t earned = rate == 0 ? most_download_bytes_at_once : rate * elapsed / 1s;
  // What is not used is not saved up, but a block that overdraws the credit is paid for later.
  credit_ = std::min<std::int64_t>(credit_, 0) + std::min(earned, most_download_bytes_at_once);

  for (auto& [client, transfer] : transfers_) send_notice(transfer);
  for (std::size_t idle = 0; credit_ > 0 && idle < transfers_.size();) {
    auto next = transfers_.upper_bound(last_served_);
    if (next == transfers_.end()) next = transfers_.begin();
    last_served_ = next->first;
    const std::size_t bytes = send_block(next->second);
    credit_ -= static_cast<std::int64_t>(bytes);
    idle = bytes == 0 ? idle + 1 : 0;
  }
}

void Downloads::end_stale_transfers() {
  std::erase_if(transfers_, [&](const auto& entry) {
    return entry.second.map_count != game_.game_state().map_count() ||
           entry.second.slot->connection.phase() != q3::Connection::Phase::loading;
  });
  std::vector<ClientSlot*> stalled;
  for (const auto& [client, transfer] : transfers_) {
    if ((transfer.notice && context_.now >= transfer.notice->give_up_at) ||
        (transfer.blocks && context_.now - transfer.blocks->sender.progress_at() >= longest_download_stall)) {
      stalled.push_back(transfer.slot);
    }
  }
  for (ClientSlot* slot : stalled) drop_(*slot, "could not download");
}

void Downloads::send_notice(Transfer& transfer) {
  if (!transfer.notice || context_.now < transfer.notice->repeat_at) return;
  transfer.notice->repeat_at = context_.now + notice_interval;
  send(*transfer.slot, transfer.notice->message);
}

std::size_t Downloads::send_block(Transfer& transfer) {
  if (!transfer.blocks) return 0;
  Blocks& blocks = *transfer.blocks;
  const std::optional<int> number = blocks.sender.due(context_.now, transfer.slot->connection.last_heard());
  if (!number) return 0;
  const std::size_t offset = std::min(*number * blocks.block_size, blocks.file_size);
  std::optional<std::string_view> bytes;
  try {
    bytes = blocks.file.read(offset, std::min(blocks.block_size, blocks.file_size - offset));
  } catch (const InputError& error) {
    const std::string failure = fmt::format("{} is not sent: {}", transfer.name, error.what());
    if (std::exchange(last_failure_, failure) != failure) context_.warn(failure);
    refuse_transfer(transfer, fmt::format("The server cannot read {}.", transfer.name));
  }
  if (!bytes) return 0;
  blocks.sender.sent(context_.now);
  return send(*transfer.slot, {q3::DownloadBlock{.number = *number,
                                                 .file_size = static_cast<std::int32_t>(blocks.file_size),
                                                 .bytes = std::string(*bytes)}});
}

std::size_t Downloads::send(ClientSlot& slot, const q3::DownloadMessage& message) {
  const std::size_t bytes = slot.connection.send_download(
      message, context_.now, [&](std::string_view datagram) { context_.send(slot.address, datagram); });
  context_.metrics.download_bytes += bytes;
  return bytes;
}

}  // namespace gentity::server
