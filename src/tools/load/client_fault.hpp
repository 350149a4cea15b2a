// What a server can do that stops a real client, or that it only seems to survive.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <stdexcept>

namespace gentity::load {

/// Their numbers are those of the list in docs/network.md.
enum class Check : std::uint8_t {
  none,
  info_response,
  protocol_and_game,
  mod_folder,
  needed_paks,
  pak_names,
  retail_paks,
  map_and_version,
  download_progress,
  download_contents,
  first_snapshot,
  legible_message,
  padding,
  reliable_commands,
  configstring_sizes,
  snapshot_time,
  client_capacity,
  key_text,
  limbo_times,
  sky_and_attachments,
  forced_settings,
  character_files,
  configstring_indices,
  player_info,
  team_limits,
  trajectory_type,
  finite_numbers,
  inline_model,
  player_entity,
  corpse,
  flag_pole,
  item,
  attachment_loop,
  animation_speed,
  entity_indices,
  player_numbers,
  known_event,
  obituary_and_shot,
  gib,
  event_indices,
  command_indices,
  command_lists,
  debriefing,
};

class ClientFault : public std::runtime_error {
 public:
  ClientFault(Check failed, const std::string& found) : std::runtime_error(found), check(failed) {}

  Check check;
};

/// Throws `ClientFault` unless the condition holds. The text says what the server did.
template <class... Arguments>
void require(bool condition, Check check, fmt::format_string<const Arguments&...> found,
             const Arguments&... arguments) {
  if (!condition) throw ClientFault(check, fmt::format(found, arguments...));
}

constexpr bool is_up_to(std::int64_t value, std::int64_t last) { return value >= 0 && value <= last; }

}  // namespace gentity::load
