// Packets outside any connection: queries, the handshake and rcon. Each is four bytes of 0xff and then text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gentity::net::q3 {

inline constexpr std::string_view connectionless_marker = "\xff\xff\xff\xff";
/// What follows this word is compressed.
inline constexpr std::string_view connect_word = "connect ";

bool is_connectionless(std::string_view datagram);

/// The text of a connectionless datagram; that of a `connect` is decompressed. Nothing if that fails.
std::optional<std::string> read_connectionless(std::string_view datagram);
/// The reverse.
std::string write_connectionless(std::string_view text);

}  // namespace gentity::net::q3
