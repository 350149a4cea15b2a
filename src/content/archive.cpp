// A pk3, which is a plain ZIP file.
#include <fmt/core.h>
#include <zip.h>

#include <map>

#include "content/report.hpp"
#include "content/store.hpp"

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

class Archive final : public Store {
 public:
  explicit Archive(const fs::path& path) : name_(path.filename()) {
    std::error_code error;
    // An archive is read from its end, and merely opening a pipe can wait for ever.
    if (fs::is_other(path, error)) refuse(path.native(), "is a pipe or device; an archive must be a file");
    if (fs::file_size(path, error) == 0) refuse(path.native(), "is empty");
    int code = 0;
    zip_.reset(zip_open(path.c_str(), ZIP_RDONLY, &code));
    if (!zip_) refuse(path.native(), why_not_opened(code));

    // libzip's own case-blind lookup is a linear search. Of two members with one name, the later wins.
    const zip_int64_t count = zip_get_num_entries(zip_.get(), 0);
    for (zip_int64_t i = 0; i < count; ++i) {
      const char* const member = zip_get_name(zip_.get(), i, 0);
      if (member != nullptr) members_[game_path(member)] = i;
    }
  }

  [[nodiscard]] bool contains(const std::string& name) const override { return members_.contains(name); }

  [[nodiscard]] GameFile read(const std::string& name, std::size_t most_bytes) const override {
    const zip_uint64_t index = members_.at(name);
    zip_stat_t stated;
    if (zip_stat_index(zip_.get(), index, 0, &stated) != 0) refuse(name_, zip_strerror(zip_.get()));
    GameFile file{fmt::format("{}/{}", name_, stated.name)};
    if (stated.size > most_bytes) refuse_as_too_large(file.name, most_bytes);

    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> member(zip_fopen_index(zip_.get(), index, 0), zip_fclose);
    if (!member) refuse(file.name, fmt::format("cannot be unpacked: {}", zip_strerror(zip_.get())));
    // The stated size may be a lie, so memory is touched only as data arrives. The last read verifies the checksum.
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
      if (at->first.find('/', folder.size()) == std::string::npos) names.push_back(at->first.substr(folder.size()));
    }
    return names;
  }

 private:
  std::string name_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
  std::map<std::string, zip_uint64_t> members_;
};

}  // namespace

std::unique_ptr<Store> open_archive(const fs::path& path) { return std::make_unique<Archive>(path); }

}  // namespace gentity
