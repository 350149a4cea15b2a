// The config in which the stock server keeps its settings from run to run.
#pragma once

#include "server/context.hpp"

namespace gentity::server {

/// The file's statements that change a setting which gentity has. It leaves out those that would open the server or
/// name a master, since nobody has chosen what this file holds. Throws `InputError`.
std::vector<Statement> saved_settings(Context& context);

/// What the file gives a setting now. Empty if it gives nothing, or cannot be read.
[[nodiscard]] std::string saved_setting(const Context& context, std::string_view name);

/// Changes one line of the file. Returns why it could not, or nothing.
[[nodiscard]] std::string save_setting(const Context& context, std::string_view name, std::string_view value);

}  // namespace gentity::server
