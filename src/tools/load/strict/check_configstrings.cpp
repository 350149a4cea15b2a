#include "tools/load/strict/check_configstrings.hpp"

#include <algorithm>

#include "engine/content/store.hpp"
#include "engine/core/text.hpp"
#include "games/et/configstrings.hpp"
#include "gentity/player_state.hpp"
#include "net/et/limits.hpp"
#include "net/q3/text.hpp"
#include "tools/load/client_fault.hpp"
#include "tools/load/strict/check_paks.hpp"

namespace gentity::load {
namespace {

namespace strings = gentity::et::configstring;

class InfoString {
 public:
  explicit InfoString(std::string_view text) : pairs_(net::q3::read_info(text)) {}

  [[nodiscard]] std::string_view text(std::string_view key) const { return net::q3::info_value(pairs_, key); }
  [[nodiscard]] int number(std::string_view key) const { return leading_int(text(key)); }

 private:
  std::vector<KeyValue> pairs_;
};

void check_server_info(const InfoString& info) {
  for (const std::string_view key : {"g_redlimbotime", "g_bluelimbotime"}) {
    require(info.number(key) != 0, Check::limbo_times, "{} is 0 or missing", key);
  }
  require(is_up_to(info.number("sv_maxclients"), max_clients), Check::configstring_indices, "sv_maxclients is {}",
          info.number("sv_maxclients"));
  require(!info.text("g_heavyWeaponRestriction").empty(), Check::team_limits, "g_heavyWeaponRestriction is missing");
  require(!info.text("mapname").empty(), Check::map_and_version, "mapname is missing");
}

void check_team_limits(const InfoString& info) {
  for (const std::string_view key : {"c0", "c1", "c2", "c3", "c4", "w0", "w1", "w2", "w3", "w4"}) {
    require(!info.text(key).empty(), Check::team_limits, "configstring {} lacks the limit {}", strings::team_limits,
            key);
  }
}

void check_sky(const std::vector<std::string>& words) {
  constexpr std::size_t fog_switch = 4;
  const std::size_t needed = words.size() > fog_switch && leading_int(words[fog_switch]) != 0 ? 8 : 5;
  require(words.size() >= needed, Check::sky_and_attachments, "the sky portal has {} numbers, not {}", words.size(),
          needed);
}

void check_forced_settings(const InfoString& info) {
  for (int i = 0; i < info.number("N"); ++i) {
    require(net::q3::split_command(info.text(fmt::format("V{}", i))).size() >= 3, Check::forced_settings,
            "forced setting {} is missing, or has fewer than 3 words", i);
  }
}

void check_shader(int shader, int index) {
  require(is_up_to(shader, net::et::most_shaders), Check::configstring_indices, "configstring {} names shader {}",
          index, shader);
}

/// `<old>=<new>:<seconds>@` for each.
void check_shader_swaps(std::string_view text) {
  for (std::size_t equals = text.find('='); equals != std::string_view::npos; equals = text.find('=')) {
    check_shader(leading_int(text), strings::shader_swaps);
    check_shader(leading_int(text.substr(equals + 1)), strings::shader_swaps);
    const std::size_t end = text.find('@', equals);
    if (end == std::string_view::npos) return;
    text.remove_prefix(end + 1);
  }
}

void check_player_info(int client, const InfoString& info) {
  const auto limit = [&](std::string_view key, int first, int last) {
    require(info.number(key) >= first && info.number(key) <= last, Check::player_info,
            "player {}'s configstring has {} {}", client, key, info.number(key));
  };
  limit("t", 1, 3);
  for (const std::string_view key : {"c", "lc"}) limit(key, 0, 4);
  limit("r", 0, 10);
  for (const std::string_view key : {"w", "lw", "sw", "lsw"}) limit(key, 0, net::et::last_weapon);
  for (const auto& [key, highest] : {std::pair("s", '4'), std::pair("m", '9')}) {
    const std::string_view digits = info.text(key);
    require(
        digits.size() == 7 && *std::ranges::min_element(digits) >= '0' && *std::ranges::max_element(digits) <= highest,
        Check::player_info, "player {}'s configstring has {} {}", client, key, in_quotes(digits));
  }
}

void check_attachment(int index, const std::vector<std::string>& words) {
  require(words.size() >= 3 && is_up_to(leading_int(words[0]), net::q3::no_number) &&
              is_up_to(leading_int(words[1]), net::q3::no_number),
          Check::sky_and_attachments, "the attachment in configstring {} lacks a word, or names no entity", index);
}

/// Those that may be left empty.
void check_optional(int index, std::string_view text, const ClientFiles* files) {
  if (index == strings::map_info) {
    const int areas = InfoString(text).number("s");
    require(is_up_to(areas, strings::spawn_areas.count), Check::configstring_indices, "there are {} spawn areas",
            areas);
  } else if (index == strings::sky_portal) {
    check_sky(net::q3::split_command(text));
  } else if (index == strings::forced_settings) {
    check_forced_settings(InfoString(text));
  } else if (index == strings::shader_swaps) {
    check_shader_swaps(text);
  } else if (strings::characters.has(index)) {
    require(files != nullptr && files->contains(game_path(text)), Check::character_files,
            "the character file {} is in none of the client's paks", in_quotes(text));
  } else if (strings::players.has(index)) {
    check_player_info(index - strings::players.first, InfoString(text));
  } else if (strings::objective_triggers.has(index)) {
    const InfoString info(text);
    for (const std::string_view key : {"cix", "cia"}) check_shader(info.number(key), index);
  } else if (strings::light_styles.has(index)) {
    require(is_up_to(leading_int(text), net::q3::no_number), Check::configstring_indices,
            "a light style is for entity {}", leading_int(text));
  } else if (strings::attachments.has(index)) {
    check_attachment(index, net::q3::split_command(text));
  }
}

}  // namespace

void check_configstring(int index, std::string_view text, const ClientFiles* files) {
  if (index == net::q3::configstring::server_info) {
    check_server_info(InfoString(text));
  } else if (index == net::q3::configstring::system_info) {
    check_system_info(text, files);
  } else if (index == strings::game_version) {
    require(text == "Enemy Territory", Check::map_and_version, "configstring {} is {}", index, in_quotes(text));
  } else if (index == strings::team_limits) {
    check_team_limits(InfoString(text));
  } else if (!text.empty()) {
    check_optional(index, text, files);
  }
}

void check_configstring_total(const std::map<int, std::string>& configstrings) {
  std::size_t bytes = 1;
  for (const auto& [index, text] : configstrings) bytes += text.empty() ? 0 : text.size() + 1;
  require(bytes <= net::q3::configstring::most_bytes, Check::configstring_sizes,
          "the configstrings have {} bytes together", bytes);
}

}  // namespace gentity::load
