// Where gentity knowingly sends something other than ET: Legacy's server does.
#pragma once

#include <string>
#include <string_view>

namespace gentity::net::et {

/// Whether a line of `compare_facts` for this map or deed is listed, with its reason.
bool is_known_difference(std::string_view recording, const std::string& line);

}  // namespace gentity::net::et
