#include "server/bans/address_range.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "gentity/diagnostic.hpp"

namespace gentity::server {

AddressRange::AddressRange(const net::q3::Address& address, int bits) : address_(address), is_v4_(address.is_v4()) {
  const int offset = is_v4_ ? v4_offset : 0;
  if (bits > 0 && bits < all_bits - offset) prefix_ = offset + bits;
}

std::optional<AddressRange> AddressRange::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  try {
    return AddressRange(net::q3::Address::parse(text.substr(0, slash), 0),
                        slash != std::string_view::npos ? leading_int(text.substr(slash + 1)) : 0);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool AddressRange::contains(const AddressRange& other) const {
  if (is_v4_ != other.is_v4_ || other.prefix_ < prefix_) return false;
  for (int byte = 0; byte * 8 < prefix_; ++byte) {
    const int free_bits = std::max((byte + 1) * 8 - prefix_, 0);
    if ((address_.host.at(byte) ^ other.address_.host.at(byte)) >> free_bits != 0) return false;
  }
  return true;
}

std::string to_string(const AddressRange& range) { return fmt::format("{}/{}", range.host_text(), range.bits()); }

}  // namespace gentity::server
