// Writing the configstrings that come from a map and its script.
#pragma once

#include "games/et/configstrings.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

void set_configstring(Level& level, int index, std::string text);

/// A map's text as a configstring or a value in one: short, and without what would end either.
std::string as_info_value(std::string_view text);
/// The same for the path of a file, in which a backslash stands for a slash.
std::string as_path(std::string_view text);
/// A map's text as one word of a configstring. It is never empty.
std::string as_word(std::string_view text);

/// Sets one key of the info string at this index. One that would make the string too long is left out.
void set_info_key(Level& level, int index, std::string_view key, std::string_view value);

/// The text's number in a run that counts from 1, which it gets now if it is new. 0 for an empty text, or a full run.
int number_in(Level& level, configstring::Run run, std::string_view text);
bool has_room(const Level& level, configstring::Run run);
int shader_index(Level& level, std::string_view path);
int skin_index(Level& level, std::string_view path);

/// Gives the entity the name that players who look at it are shown. `index` is that of one of the two lists of names.
void publish_name(Level& level, int index, Entity entity, std::string_view name);

}  // namespace gentity::et
