// Bans of addresses and their exceptions: `serverbans.dat`, `banaddr` and its kin.
#pragma once

#include "server/bans/address_range.hpp"
#include "server/clients.hpp"
#include "server/console.hpp"
#include "server/home_file.hpp"

namespace gentity::server {

class AddressBans {
 public:
  static constexpr std::size_t most = 1024;  ///< That commands add. The stock server reads no more.

  /// Adds its commands to the console.
  AddressBans(Context& context, Console& console, Clients& clients);

  /// Reads the file, if it has changed. Throws `InputError`.
  void refresh();
  [[nodiscard]] bool refuses(const net::q3::Address& address) const;

 private:
  struct Entry {
    AddressRange range;
    bool is_exception = false;
    std::size_t begin = 0;  ///< Its bytes in the file.
    std::size_t end = 0;
  };
  using Choice = std::function<bool(const Entry&)>;

  void parse(bool warns);
  void add(Words words, bool is_exception);
  void remove(const std::string& word, bool is_exception);
  void list();
  /// Other lines of the file stay as they are.
  void rewrite(const Choice& is_removed, std::string_view new_line = {});

  Context& context_;
  Console& console_;
  Clients& clients_;
  HomeFile file_{context_};
  std::vector<Entry> entries_;
};

}  // namespace gentity::server
