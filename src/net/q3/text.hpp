// The protocol's three kinds of text: cleaned text, command lines and info strings.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gentity/key_value.hpp"
#include "net/q3/limits.hpp"

namespace gentity::net::q3 {

/// As both ends see any text in a message: '%', zero and bytes above 127 become '.'.
/// ET: Legacy keeps the high bytes of some texts.
std::string cleaned(std::string_view text, bool keeps_high_bytes = false);

/// Words, or quoted stretches, up to the end or a `//` comment. There are no escapes.
std::vector<std::string> split_command(std::string_view line);

/// `\key\value\key\value`, with or without the first backslash.
std::vector<KeyValue> read_info(std::string_view text);
/// Leaves out of keys and values what would end them or a line: backslash, quote, semicolon and control characters.
/// A pair that would take the whole past `longest` is left out.
std::string write_info(std::span<const KeyValue> pairs, std::size_t longest = longest_info);
/// The first with this key, in any letter case. Empty if there is none.
std::string_view info_value(std::span<const KeyValue> pairs, std::string_view key);

}  // namespace gentity::net::q3
