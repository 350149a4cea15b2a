#include "games/et/commands/player_info.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/et/commands/awards.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/player_status.hpp"
#include "games/et/configstrings.hpp"
#include "games/et/log.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/loadout.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr int reloads_bit = 1;
constexpr int picks_up_bit = 4;
constexpr int activate_leans_bit = 16;
constexpr int unknown_country = 255;
constexpr int most_medals_shown = 9;

/// All that a player's configstring says.
struct PlayerInfo {
  std::string name;
  Team team = Team::spectator;
  PlayerClass player_class = PlayerClass::soldier;
  PlayerClass next_class = PlayerClass::soldier;
  int rank = 0;
  std::array<int, skill_count> medals{};
  std::array<int, skill_count> skill_levels{};
  int uniform_owner = -1;
  std::array<Weapon, 4> weapons{};  ///< The main weapon now and next, then the side arm now and next.
  bool muted = false;
  bool referee = false;
  bool is_bot = false;

  bool operator==(const PlayerInfo&) const = default;
};

/// Spares each frame the formatting of an unchanged configstring. It is not state: the configstring itself is saved.
struct PublishedInfo {
  static constexpr std::string_view part_name = "published_info";

  std::optional<PlayerInfo> info;

  void declare(Fields& /*fields*/) {}
};

std::string digits_of(const std::array<int, skill_count>& numbers, int most) {
  std::string digits;
  for (const int number : numbers) digits += static_cast<char>('0' + std::clamp(number, 0, most));
  return digits;
}

std::string configstring_of(const PlayerInfo& info) {
  std::string text = fmt::format(R"(n\{}\t\{}\c\{}\lc\{}\r\{}\m\{}\s\{}\dn\{})", info.name, static_cast<int>(info.team),
                                 static_cast<int>(info.player_class), static_cast<int>(info.next_class), info.rank,
                                 digits_of(info.medals, most_medals_shown),
                                 digits_of(info.skill_levels, highest_skill_level), info.uniform_owner);
  constexpr std::array weapon_keys{"w", "lw", "sw", "lsw"};
  for (std::size_t i = 0; i < weapon_keys.size(); ++i) {
    if (const int number = legacy_number(info.weapons.at(i)))
      text += fmt::format(R"(\{}\{})", weapon_keys.at(i), number);
  }
  if (info.muted) text += R"(\mu\1)";
  if (info.referee) text += R"(\ref\1)";
  // Without a country, clients show the flag for bots.
  return info.is_bot ? text : text + fmt::format(R"(\u\{})", unknown_country);
}

std::array<Weapon, 4> shown_weapons(const Level& level, Entity player, Team team) {
  const auto& own = level.get<ClientPersistent>(player);
  const bool plays = team != Team::spectator;
  const ChosenWeapons next =
      weapons_for(level, player, plays ? team : axis, own.next_class, {own.next_weapon, own.next_side_arm});
  if (!plays) return {next.main_weapon, next.main_weapon};
  const auto either = [](Weapon first, Weapon second) { return first != Weapon::none ? first : second; };
  // A weapon that has been picked up takes the place of the one that was issued.
  const Weapon carried = is_in_limbo(level, player) ? Weapon::none : level.get<Inventory>(player).main_weapon;
  return {either(carried, either(own.issued_main_weapon, next.main_weapon)), next.main_weapon,
          either(own.issued_side_arm, next.side_arm), next.side_arm};
}

PlayerInfo player_info(Level& level, Entity player) {
  const auto& client = level.get<Client>(player);
  const auto& own = level.get<ClientPersistent>(player);
  const PlayerStatus& status = status_of(level, player);
  // A client looks the uniform's owner up without a check, so a disguise that a mod gave is the player's own.
  const bool has_owner = own.uniform_owner >= 0 && own.uniform_owner < max_clients;
  const int uniform_owner = has_owner ? own.uniform_owner : static_cast<int>(player.slot);
  return {.name = client.name,
          .team = client.team == Team::free ? Team::spectator : client.team,
          .player_class = own.player_class,
          .next_class = own.next_class,
          .rank = rank_of(level, player),
          .medals = status.medals,
          .skill_levels = own.skill_levels,
          .uniform_owner = own.disguised ? uniform_owner : -1,
          .weapons = shown_weapons(level, player, client.team),
          .muted = is_muted(level, player),
          .referee = is_referee(level, player),
          .is_bot = client.is_bot()};
}

void adopt_preferences(Level& level, Entity player) {
  const std::optional<std::string_view> given = user_value(level, player, "cg_uinfo");
  status_of(level, player).preferences = given ? std::optional(leading_int(*given)) : std::nullopt;
}

}  // namespace

void declare_player_info(Registry& registry) { registry.add(part<PublishedInfo>); }

std::optional<std::string_view> user_value(const Level& level, Entity player, std::string_view key) {
  for (const KeyValue& pair : level.get<Client>(player).user_info) {
    if (equal_ignoring_case(pair.key, key)) return pair.value;
  }
  return std::nullopt;
}

Preferences preferences_of(const Level& level, Entity player) {
  const auto* status = level.find<PlayerStatus>(player);
  if (status == nullptr || !status->preferences) return {};
  const int bits = *status->preferences;
  return {.reloads = (bits & reloads_bit) != 0,
          .picks_up = (bits & picks_up_bit) != 0,
          .activate_leans = (bits & activate_leans_bit) != 0};
}

std::string granted_name(std::string_view wish, int client) {
  constexpr std::string_view most_spaces = "   ";
  std::string name;
  for (const char c : wish) {
    if (fits_in_name(c) && (c != ' ' || (!name.empty() && !name.ends_with(most_spaces)))) name += c;
  }
  name = one_line(name, longest_player_name);
  const bool is_visible = without_colours(name).find_first_not_of(' ') != std::string::npos;
  return is_visible ? name : fmt::format("Nameless{}", client);
}

void adopt_user_info(Level& level, Entity player) {
  adopt_preferences(level, player);
  if (const std::optional<std::string_view> wish = user_value(level, player, "name")) {
    level.get<Client>(player).name = granted_name(*wish, static_cast<int>(player.slot));
  }
}

void user_info_changed(Level& level, Entity player, std::string_view old_name) {
  adopt_user_info(level, player);
  std::string& name = level.get<Client>(player).name;
  if (name == old_name) return;
  // Each new name is printed for everyone, which would be a way to chat.
  if (is_muted(level, player)) {
    name = old_name;
    return print_to(level, player, "You cannot change your name while you are muted");
  }
  print_to(level, all_clients, fmt::format("[lof]^7{}^7 [lon]renamed to[lof] {}", old_name, name));
}

std::string connecting_player_info(std::string_view name, Team team) {
  return configstring_of({.name = granted_name(name, 0), .team = team == Team::free ? Team::spectator : team});
}

void publish_player(Level& level, Entity player) {
  PlayerInfo info = player_info(level, player);
  std::optional<PlayerInfo>& published = level.add<PublishedInfo>(player).info;
  if (published == info) return;
  std::string text = configstring_of(info);
  published = std::move(info);
  const int index = configstring::players[static_cast<int>(player.slot)];
  if (text == outbox_of(level).configstring(index)) return;
  log_line(level, fmt::format("ClientUserinfoChanged: {} {}", player.slot, text));
  outbox_of(level).set_configstring(index, std::move(text));
}

}  // namespace gentity::et
