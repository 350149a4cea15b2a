// A pk3, which is a plain ZIP file.
#include <fmt/core.h>
#include <zip.h>

#include <map>

#include "engine/content/report.hpp"
#include "engine/content/store.hpp"
#include "platform/file.hpp"

namespace gentity {
namespace {

namespace fs = std::filesystem;

std::string why_not_opened(int code) {
  if (code == ZIP_ER_NOZIP) return "is not a pk3 (ZIP) archive, or is cut short";
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  std::string cause = fmt::format("cannot be read as a pk3 archive: {}", zip_error_strerror(&error));
  zip_error_fini(&error);
  return cause;
}

class ArchiveStore final : public FileStore {
 public:
  explicit ArchiveStore(const fs::path& path) : path_(path), name_(path.filename().string()) {
    std::error_code error;
    // An archive is read from its end, and merely opening a pipe can wait for ever.
    if (fs::is_other(path, error)) refuse(path.string(), "is a pipe or device; an archive must be a file");
    if (fs::file_size(path, error) == 0) refuse(path.string(), "is empty");
    const std::shared_ptr<zip_t> zip = open();
    *facts_ = {path, fs::file_size(path, error), fs::last_write_time(path, error)};

    // libzip's own case-blind lookup is a linear search. Of two members with one name, the later wins.
    const zip_int64_t count = zip_get_num_entries(zip.get(), 0);
    for (zip_int64_t i = 0; i < count; ++i) {
      zip_stat_t member;
      if (zip_stat_index(zip.get(), i, 0, &member) != 0) continue;
      members_[game_path(member.name)] = i;
      if (member.size != 0) facts_->crcs.push_back(member.crc);
    }
  }

  [[nodiscard]] bool contains(const std::string& name) const override { return members_.contains(name); }

  [[nodiscard]] GameFile read(const std::string& name, std::size_t most_bytes) const override {
    const std::shared_ptr<zip_t> zip = open();
    const zip_uint64_t index = members_.at(name);
    zip_stat_t stated;
    if (zip_stat_index(zip.get(), index, 0, &stated) != 0) refuse(name_, zip_strerror(zip.get()));
    if (game_path(stated.name) != name) refuse(name_, "changed while it was being read");
    GameFile file{fmt::format("{}/{}", name_, stated.name)};
    if (stated.size > most_bytes) refuse_as_too_large(file.name, most_bytes);

    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> member(zip_fopen_index(zip.get(), index, 0), zip_fclose);
    if (!member) refuse(file.name, fmt::format("cannot be unpacked: {}", zip_strerror(zip.get())));
    // The stated size may be wrong, so memory is touched only as data arrives. The last read verifies the checksum.
    file.bytes.reserve(stated.size);
    std::string chunk(std::size_t{1} << 16, '\0');
    while (const zip_int64_t count = zip_fread(member.get(), chunk.data(), chunk.size())) {
      if (count < 0) refuse(file.name, fmt::format("is damaged: {}", zip_file_strerror(member.get())));
      if (file.bytes.size() + count > stated.size) refuse(file.name, "is damaged: it is longer than the archive says");
      file.bytes.append(chunk, 0, count);
    }
    return file;
  }

  [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
    std::vector<std::string> names;
    for (auto at = members_.upper_bound(folder); at != members_.end() && at->first.starts_with(folder); ++at) {
      std::string name = at->first.substr(folder.size());
      if (name.find('/') == std::string::npos && !is_mac_metadata(name)) names.push_back(std::move(name));
    }
    return names;
  }

  [[nodiscard]] std::shared_ptr<void> keep_open() const override { return open(); }
  [[nodiscard]] std::shared_ptr<const ArchiveFacts> archive() const override { return facts_; }

  [[nodiscard]] std::vector<std::string> stored_names() const {
    const std::shared_ptr<zip_t> zip = open();
    std::vector<std::string> names;
    const zip_int64_t count = zip_get_num_entries(zip.get(), 0);
    for (zip_int64_t i = 0; i < count; ++i) {
      if (const char* const member = zip_get_name(zip.get(), i, 0)) names.emplace_back(member);
    }
    return names;
  }

 private:
  std::shared_ptr<zip_t> open() const {
    if (std::shared_ptr<zip_t> zip = open_.lock()) return zip;
    int code = 0;
    zip_t* const opened = zip_open(path_.string().c_str(), ZIP_RDONLY, &code);
    if (opened == nullptr) refuse(path_.string(), why_not_opened(code));
    std::shared_ptr<zip_t> zip(opened, zip_discard);
    open_ = zip;
    return zip;
  }

  fs::path path_;
  std::string name_;
  std::shared_ptr<ArchiveFacts> facts_ = std::make_shared<ArchiveFacts>();
  mutable std::weak_ptr<zip_t> open_;
  std::map<std::string, zip_uint64_t> members_;
};

}  // namespace

std::unique_ptr<FileStore> open_archive(const fs::path& path) { return std::make_unique<ArchiveStore>(path); }

std::vector<std::string> archive_member_names(const fs::path& path) { return ArchiveStore(path).stored_names(); }

}  // namespace gentity
