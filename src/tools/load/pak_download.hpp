// A client's fetching of the paks that a gamestate names and that it lacks, one after another.
#pragma once

#include <optional>

#include "net/q3/download.hpp"
#include "tools/load/client_files.hpp"

namespace gentity::load {

class PakDownload {
 public:
  /// Nothing if none is missing, or if the client may not download.
  static std::optional<PakDownload> of_missing(std::shared_ptr<ClientFiles> files, std::string_view system_info);

  /// The command that asks for the next pak, or for the gamestate after the last.
  [[nodiscard]] std::string request() const;
  /// The commands that answer the message; none if it is of no use. Throws `ClientFault`.
  std::vector<std::string> take(const net::q3::DownloadMessage& message);
  [[nodiscard]] std::string what_is_awaited() const;

 private:
  PakDownload(std::shared_ptr<ClientFiles> files, std::vector<ListedPak> missing)
      : files_(std::move(files)), missing_(std::move(missing)) {}

  void finish_pak();

  std::shared_ptr<ClientFiles> files_;
  std::vector<ListedPak> missing_;  ///< The first is being fetched.
  int next_block_ = 0;
  std::size_t size_ = 0;
  std::string bytes_;
};

}  // namespace gentity::load
