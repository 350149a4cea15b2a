// A part of a file that moves towards its end, and is read ahead in the background.
#pragma once

#include <future>

#include "engine/content/store.hpp"
#include "platform/seekable_file.hpp"
#include "server/options.hpp"

namespace gentity::server {

class FileWindow {
 public:
  FileWindow(const ServerOptions& options, std::shared_ptr<const ArchiveFacts> archive)
      : options_(options), archive_(std::move(archive)) {}

  /// Nothing if those bytes have not been read yet. They must lie in the file, and not before what has been released.
  /// Throws `InputError` if the file cannot be read, or is no longer the one that the server listed.
  std::optional<std::string_view> read(std::size_t offset, std::size_t count);
  void release_before(std::size_t offset);

 private:
  void read_ahead();
  void take_chunk();

  const ServerOptions& options_;
  std::shared_ptr<const ArchiveFacts> archive_;
  /// The first read opens it.
  std::shared_ptr<std::optional<SeekableFile>> file_ = std::make_shared<std::optional<SeekableFile>>();
  std::future<std::string> chunk_;
  std::string bytes_;
  std::size_t start_ = 0;  ///< Of `bytes_`, in the file.
};

}  // namespace gentity::server
