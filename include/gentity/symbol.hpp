#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gentity {

/// A name with its hash. For a literal the compiler does the hashing, so `level.spawn("rocket")` searches no text.
struct Symbol {
  std::string_view text;
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a; saves depend on it

  constexpr Symbol(std::string_view name) : text(name) {
    for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  }
  consteval Symbol(const char* name) : Symbol(std::string_view(name)) {}
  Symbol(const std::string& name) : Symbol(std::string_view(name)) {}
};

}  // namespace gentity
