#include "games/et/log.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/level/client.hpp"
#include "games/et/round.hpp"

namespace gentity::et {

void log_line(Level& level, std::string_view line) {
  std::string text(line);
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 127; }, ' ');
  outbox_of(level).print(std::move(text));
}

void log_deed(Level& level, std::string_view deed, Entity doer) {
  if (is_player(level, doer)) log_line(level, fmt::format("{}: {}", deed, doer.slot));
}

void log_deed(Level& level, std::string_view deed, Entity doer, Entity other) {
  if (is_player(level, other)) log_deed(level, deed, doer, std::to_string(other.slot));
}

void log_deed(Level& level, std::string_view deed, Entity doer, std::string_view objective) {
  if (is_player(level, doer)) log_line(level, fmt::format("{}: {} {}", deed, doer.slot, objective));
}

void log_item(Level& level, Entity player, std::string_view classname) { log_deed(level, "Item", player, classname); }

void log_popup(Level& level, Team team, std::string_view verb, std::string_view objective) {
  log_line(level, fmt::format("legacy popup: ^7{}^7 {} \"{}\"", side_name(team), verb, objective));
}

void log_kill(Level& level, Entity killer, Entity victim, int means, std::string_view means_name) {
  const auto* attacker = level.find<Client>(killer);
  const auto* fallen = level.find<Client>(victim);
  if (fallen == nullptr) return;
  log_line(level, fmt::format("Kill: {} {} {}: ^7{}^7 killed {}^7 by {}",
                              attacker != nullptr ? killer.slot : world_entity.slot, victim.slot, means,
                              attacker != nullptr ? attacker->name : "<world>", fallen->name, means_name));
}

}  // namespace gentity::et
