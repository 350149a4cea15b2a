#include "tools/load/pak_download.hpp"

#include <utility>

#include "engine/core/text.hpp"
#include "gentity/diagnostic.hpp"
#include "platform/file.hpp"
#include "tools/load/client_fault.hpp"

namespace gentity::load {

std::optional<PakDownload> PakDownload::of_missing(std::shared_ptr<ClientFiles> files, std::string_view system_info) {
  if (files == nullptr || !files->may_download()) return std::nullopt;
  std::vector<ListedPak> missing = listed_paks(system_info, PakList::referenced);
  std::erase_if(missing, [&](const ListedPak& pak) {
    return pak.name.empty() || is_retail_pak(pak.name) || files->find(pak.checksum) != nullptr;
  });
  for (const ListedPak& pak : missing) {
    require(is_safe_pak_name(pak.name), Check::download_contents, "the server offers a pak under the unsafe name {}",
            in_quotes(pak.name));
  }
  if (missing.empty()) return std::nullopt;
  return PakDownload(std::move(files), std::move(missing));
}

std::string PakDownload::request() const {
  return missing_.empty() ? "donedl" : fmt::format("download {}.pk3", missing_.front().name);
}

std::string PakDownload::what_is_awaited() const {
  if (missing_.empty()) return "no gamestate came after the downloads";
  return fmt::format("block {} of {}.pk3 did not come", next_block_, missing_.front().name);
}

std::vector<std::string> PakDownload::take(const net::q3::DownloadMessage& message) {
  if (missing_.empty()) return {};
  if (std::holds_alternative<net::q3::DownloadRedirect>(message)) {
    // It contacts no one but its server, which then sends the gamestate again, and the file over UDP.
    missing_.clear();
    return {"wwwdl ack", "wwwdl fail"};
  }
  const auto& block = std::get<net::q3::DownloadBlock>(message);
  require(block.number <= net::q3::last_download_block, Check::download_progress, "a download has block {}",
          block.number);
  if (block.number != next_block_) return {};
  if (block.number == 0) size_ = block.file_size;
  require(size_ <= limits::file_bytes && bytes_.size() + block.bytes.size() <= size_, Check::download_contents,
          "{}.pk3 is too large, or longer than the {} bytes that were announced", missing_.front().name, size_);
  bytes_ += block.bytes;

  std::vector<std::string> answers{fmt::format("nextdl {}", next_block_++)};
  if (block.bytes.empty()) {
    finish_pak();
    answers.push_back(request());
  }
  return answers;
}

void PakDownload::finish_pak() {
  const ListedPak& pak = missing_.front();
  require(bytes_.size() == size_, Check::download_contents, "{}.pk3 ended after {} of {} bytes", pak.name,
          bytes_.size(), size_);
  bool is_right = false;
  try {
    is_right = files_->store(pak, std::exchange(bytes_, {}));
  } catch (const InputError& error) {
    throw ClientFault(Check::none, error.what());
  }
  require(is_right, Check::download_contents, "{}.pk3 is not an archive with the checksum {}", pak.name, pak.checksum);
  missing_.erase(missing_.begin());
  next_block_ = 0;
}

}  // namespace gentity::load
