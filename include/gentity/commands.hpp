// A mod's own commands, for players and for the server's console.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "gentity/level.hpp"

namespace gentity {

/// The words after a command's verb. Text in double quotes is one word.
using Words = std::span<const std::string>;

/// A verb is one word, in any letter case, and takes the place of the game's command of that name. These throw
/// `CallError` if a mod has the verb already.
void add_command(Registry& registry, std::string_view verb, std::function<void(Level&, Entity player, Words)> run);
void add_console_command(Registry& registry, std::string_view verb, std::function<void(Level&, Words)> run);

}  // namespace gentity
