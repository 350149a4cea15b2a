// Checks that refuse a restored value, such as an index, which no level could have saved.
#pragma once

#include <string>

#include "gentity/diagnostic.hpp"

namespace gentity {

inline void require_valid_save(bool is_sound, const char* what) {
  if (!is_sound) [[unlikely]]
    throw InputError(std::string("the save is damaged: it has an impossible ") + what);
}

constexpr bool is_index(int index, std::size_t size) { return index >= 0 && static_cast<std::size_t>(index) < size; }
constexpr bool is_index_or_none(int index, std::size_t size) { return index == -1 || is_index(index, size); }

}  // namespace gentity
