// A range of IPv4 or IPv6 addresses that share their first bits.
#pragma once

#include <optional>

#include "net/q3/address.hpp"

namespace gentity::server {

class AddressRange {
 public:
  /// `bits` counts within the address's family. Any number that the family lacks, 0 too, means the whole address.
  explicit AddressRange(const net::q3::Address& address, int bits = 0);
  /// ADDRESS or ADDRESS/BITS, with a numeric address.
  static std::optional<AddressRange> parse(std::string_view text);

  [[nodiscard]] bool contains(const AddressRange& other) const;
  [[nodiscard]] bool contains(const net::q3::Address& address) const { return contains(AddressRange(address)); }

  [[nodiscard]] std::string host_text() const { return address_.host_text(); }
  [[nodiscard]] int bits() const { return is_v4_ ? prefix_ - v4_offset : prefix_; }
  [[nodiscard]] bool is_one_address() const { return prefix_ == all_bits; }

 private:
  static constexpr int all_bits = 128;
  static constexpr int v4_offset = 96;

  net::q3::Address address_;
  bool is_v4_;
  int prefix_ = all_bits;  ///< Of `Address::host`.
};

/// As in "192.0.2.0/24".
std::string to_string(const AddressRange& range);

}  // namespace gentity::server
