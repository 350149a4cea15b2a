// For replies with more numbers than JSON carries well.
#pragma once

#include <bit>
#include <span>

#include "tools/inspector/http.hpp"

namespace gentity::inspector {

static_assert(std::endian::native == std::endian::little, "packets are sent as they lie in memory");

template <class T>
std::string_view bytes_of(std::span<const T> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

/// The body is the length of the JSON as 32 bits, the JSON padded to a multiple of four bytes, and then the arrays.
inline HttpResponse binary_response(std::string json, std::initializer_list<std::string_view> arrays) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto length = static_cast<std::uint32_t>(json.size());
  HttpResponse reply{.body = std::string(bytes_of(std::span(&length, 1))) + json, .type = "application/octet-stream"};
  for (const std::string_view array : arrays) reply.body += array;
  return reply;
}

}  // namespace gentity::inspector
