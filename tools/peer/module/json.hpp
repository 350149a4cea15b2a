// Writes JSON. The module uses no library, so that it needs only a compiler.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdio>
#include <string>
#include <string_view>

namespace peer {

/// The shortest text that reads back as exactly the same value.
template <class Number>
std::string text(Number value) {
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr};
}

std::string json(std::integral auto value) { return text(value); }

std::string json(std::floating_point auto value) {
  if (!std::isfinite(value)) return "null";
  return value == 0 && std::signbit(value) ? "-0.0" : text(value);
}

/// Each byte stands for the character with its number. Null is the empty string.
inline std::string json(const char* value) {
  std::string out = "\"";
  for (const unsigned char byte : std::string_view(value != nullptr ? value : "")) {
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
      out += static_cast<char>(byte);
    } else {
      std::array<char, 8> escape{};
      std::snprintf(escape.data(), escape.size(), "\\u%04x", byte);
      out += escape.data();
    }
  }
  return out + '"';
}

struct List {
  std::string body;

  void add_json(std::string_view item) { body.append(body.empty() ? "" : ",").append(item); }
};

inline std::string json(const List& list) { return '[' + list.body + ']'; }

template <class Value, std::size_t size>
std::string json(const std::array<Value, size>& values) {
  List list;
  for (const Value& value : values) list.add_json(json(value));
  return json(list);
}

struct Object {
  List members;

  Object& add(const char* key, const auto& value) {
    members.add_json(json(key) + ':' + json(value));
    return *this;
  }
};

inline std::string json(const Object& object) { return '{' + object.members.body + '}'; }

}  // namespace peer
