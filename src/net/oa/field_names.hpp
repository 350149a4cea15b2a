// The names by which Quake 3's mod makers know the fields, for reports and for reading recordings.
#pragma once

#include <string_view>

#include "net/oa/states.hpp"

namespace gentity::net::oa {

extern const std::array<std::string_view, entity_widths.size()> entity_field_names;
extern const std::array<std::string_view, player_widths.size()> player_field_names;

}  // namespace gentity::net::oa
