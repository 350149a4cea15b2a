#include "server/server_storage.hpp"

#include <fmt/core.h>

#include "gentity/storage_file.hpp"

namespace gentity::server {
namespace {

constexpr std::string_view storage_file_name = "mod-storage.db";

/// Stands in for a file that could not be opened. Mods must not take it for an empty storage.
class UnusableStorage final : public Storage {
 public:
  explicit UnusableStorage(std::string cause) : cause_(std::move(cause)) {}
  [[nodiscard]] std::string fault(Access /*access*/) const override { return cause_; }

 private:
  std::string cause_;
};

}  // namespace

const std::shared_ptr<Storage>& ServerStorage::open(bool has_mods) {
  if (has_file_) return storage_;
  if (!context_.options.storage.empty()) {
    storage_ = open_storage(context_.options.storage);
    has_file_ = true;
  } else if (has_mods && !context_.home().empty()) {
    has_file_ = true;
    try {
      storage_ = open_storage(context_.home() / storage_file_name);
    } catch (const InputError& error) {
      // Servers may share a home, and most mods store nothing, so this does not stop the start.
      storage_ = std::make_shared<UnusableStorage>(fmt::format("{}; --storage names another file", error.what()));
    }
  }
  return storage_;
}

void ServerStorage::check() {
  std::string warning = storage_->fault(Storage::Access::write);
  if (!warning.empty()) warning = "mods cannot store anything: " + warning;
  if (!has_file_ && (storage_->bytes() != 0 || !warning_.empty())) {
    warning = "what mods store is lost when this server stops; --home DIR or --storage FILE keeps it";
  }
  if (warning == warning_) return;
  warning.empty() ? context_.note("The storage is being written again.") : context_.warn(warning);
  warning_ = std::move(warning);
}

void ServerStorage::finish() {
  try {
    storage_->flush();
  } catch (const InputError& error) {
    context_.warn(fmt::format("the latest changes to the storage are lost: {}", error.what()));
  }
}

}  // namespace gentity::server
