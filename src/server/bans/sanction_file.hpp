// Bans or mutes of players, as sections of a file in the syntax of the stock server's `admin.dat`.
#pragma once

#include "server/bans/address_range.hpp"
#include "server/home_file.hpp"

namespace gentity::server {

struct Sanction {
  std::string name;
  std::string guid;
  std::optional<AddressRange> addresses;
  std::string reason;
  std::string made;          ///< MM/DD/YY hh:mm:ss.
  std::int64_t expires = 0;  ///< In Unix time; 0 for never.
  std::string author;

  [[nodiscard]] bool holds_at(std::int64_t unix_time) const { return expires == 0 || unix_time < expires; }
};

/// A change touches only the bytes of its own sections, so the file's admins, levels and comments stay as they are.
class SanctionFile {
 public:
  static constexpr std::size_t most = 1024;  ///< That `add` allows. The stock server reads no more.

  /// As in "ban" and "banner": the sections' name, and the key for `Sanction::author`.
  SanctionFile(const Context& context, std::string_view section, std::string_view author_key)
      : context_(context), section_(section), author_key_(author_key) {}

  /// Reads the file, if it has changed. Throws `InputError`.
  void refresh(const std::string& name);

  [[nodiscard]] const std::vector<Sanction>& entries() const { return entries_; }
  [[nodiscard]] std::string_view section() const { return section_; }
  /// The file's name if it gives rights to admins. Otherwise it is empty.
  [[nodiscard]] std::string name_if_it_has_admins() const { return has_admins_ ? file_.name() : ""; }

  /// Removes the chosen entries, by index, and then adds one if it is given. Returns as `HomeFile::save`. Throws
  /// `InputError` if the file is full.
  [[nodiscard]] std::string change(const std::function<bool(std::size_t)>& is_removed,
                                   const std::optional<Sanction>& added = {});
  [[nodiscard]] std::string set_expiry(std::size_t index, std::int64_t expires);

 private:
  struct Place {
    std::size_t begin = 0;  ///< From the section's name to the end of its last key.
    std::size_t end = 0;
    int line = 0;
  };

  void parse(bool warns);
  /// Returns what is wrong with the line, or nothing.
  [[nodiscard]] std::string read_key(std::string_view line, Sanction& entry) const;
  [[nodiscard]] std::string section_text(const Sanction& entry) const;
  [[nodiscard]] std::string save(std::string text);

  const Context& context_;
  std::string_view section_;
  std::string_view author_key_;
  HomeFile file_{context_};
  std::vector<Sanction> entries_;
  std::vector<Place> places_;  ///< Parallel to `entries_`.
  bool has_admins_ = false;
};

}  // namespace gentity::server
