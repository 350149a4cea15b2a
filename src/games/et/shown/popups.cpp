#include "games/et/shown/popups.hpp"

#include "games/et/objectives/trigger_strings.hpp"
#include "games/et/round.hpp"
#include "games/et/shown/map_strings.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {

Entity event_for_all(Level& level, Event event, int parameter, Vec3 origin) {
  const Entity carrier = level.temp_entity(origin, event, parameter);
  if (carrier) level.shared(carrier).server_flags |= server_flag::broadcast;
  return carrier;
}

void popup_dynamite(Level& level, Entity trigger, Team team, bool defused) {
  const std::optional<int> index = trigger_index(level, trigger);
  const Entity popup = index ? event_for_all(level, Event::popup) : Entity{};
  if (!popup) return;
  level.net(popup).team = static_cast<std::uint8_t>(team);
  level.add<NetExtras>(popup) = {
      .effect1 = static_cast<int>(PopupKind::dynamite), .effect2 = defused ? 1 : 0, .effect3 = *index};
}

void popup_objective(Level& level, std::string_view name, Team team, bool returned) {
  const int name_index = number_in(level, configstring::popup_names, name);
  const Entity popup = event_for_all(level, Event::popup);
  if (!popup) return;
  level.add<NetExtras>(popup) = {.density = returned ? 1 : 0,
                                 .effect1 = static_cast<int>(PopupKind::objective),
                                 .effect2 = static_cast<int>(team),
                                 .effect3 = name_index};
}

void play_standing_orders(Level& level, Entity player) {
  const Team team = team_of(level, player);
  if (team != axis && team != allies) return;
  for (const std::string& order : round_of(level).side(team).standing_orders) {
    const Entity carrier = event_for_all(level, Event::client_sound, level.sound_index(order));
    if (!carrier) return;
    level.shared(carrier).server_flags |= server_flag::single_client;
    level.shared(carrier).single_client = level.net(carrier).team = static_cast<std::uint8_t>(player.slot);
  }
}

}  // namespace gentity::et
