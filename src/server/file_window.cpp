#include "server/file_window.hpp"

#include "server/background.hpp"

namespace gentity::server {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{256} << 10;

std::string read_chunk(std::optional<SeekableFile>& file, const ArchiveFacts& archive, std::size_t offset,
                       std::size_t count) {
  if (!file) {
    std::error_code error;
    if (std::filesystem::file_size(archive.path, error) != archive.size ||
        std::filesystem::last_write_time(archive.path, error) != archive.written) {
      throw InputError("has changed since the map was loaded");
    }
    file.emplace(archive.path);
  }
  return file->read(offset, count);
}

}  // namespace

std::optional<std::string_view> FileWindow::read(std::size_t offset, std::size_t count) {
  take_chunk();
  if (offset + count + chunk_bytes / 2 > start_ + bytes_.size()) {
    read_ahead();
    take_chunk();
  }
  if (offset + count > start_ + bytes_.size()) return std::nullopt;
  return std::string_view(bytes_).substr(offset - start_, count);
}

void FileWindow::release_before(std::size_t offset) {
  if (offset < start_ + chunk_bytes) return;
  bytes_.erase(0, chunk_bytes);
  start_ += chunk_bytes;
}

void FileWindow::read_ahead() {
  const std::size_t offset = start_ + bytes_.size();
  const std::size_t count = std::min<std::size_t>(archive_->size - offset, chunk_bytes);
  if (chunk_.valid() || count == 0) return;
  chunk_ = in_background(options_, [file = file_, archive = archive_, offset, count] {
    return read_chunk(*file, *archive, offset, count);
  });
}

void FileWindow::take_chunk() {
  if (is_ready(chunk_)) bytes_ += chunk_.get();
}

}  // namespace gentity::server
