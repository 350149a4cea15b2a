#include "tools/load/strict/check_events.hpp"

#include <algorithm>

#include "games/et/configstrings.hpp"
#include "gentity/player_state.hpp"
#include "net/et/events.hpp"
#include "net/et/limits.hpp"
#include "tools/load/client_fault.hpp"

namespace gentity::load {
namespace {

using net::et::EntityField;

using EventRange = std::pair<int, int>;

// These are the client's numbers. They are kept apart from the server's table, so that a slip there shows.
constexpr std::array<EventRange, 15> known_events{{{0, 1},
                                                   {9, 9},
                                                   {11, 16},
                                                   {19, 32},
                                                   {34, 44},
                                                   {49, 55},
                                                   {58, 63},
                                                   {68, 69},
                                                   {73, 73},
                                                   {77, 84},
                                                   {87, 90},
                                                   {93, 98},
                                                   {107, 107},
                                                   {109, 112},
                                                   {118, 133}}};
constexpr std::array<EventRange, 4> events_with_surface{{{1, 1}, {16, 16}, {19, 23}, {49, 49}}};
constexpr std::array<EventRange, 1> pickup_events{{{28, 30}}};
constexpr std::array<EventRange, 1> fire_events{{{39, 41}}};
/// On an animated model the field is something else, and a sound in its ring does no harm.
constexpr std::array<EventRange, 8> events_with_weapon{
    {{39, 41}, {49, 49}, {58, 59}, {61, 61}, {68, 68}, {84, 84}, {88, 88}, {131, 131}}};
constexpr int obituary_event = 68;
constexpr int popup_event = 124;
constexpr int last_popup = 14;

bool is_among(int event, std::span<const EventRange> ranges) {
  return std::ranges::any_of(ranges, [&](EventRange range) { return event >= range.first && event <= range.second; });
}

/// The highest `effect3Time` of a kind of pop-up.
int last_popup_index(int kind) {
  switch (kind) {
    case 0: return net::et::last_trigger;  // dynamite
    case 2:                                // who spotted a mine
    case 7: return max_clients - 1;        // who joined a team
    case 5: return gentity::et::configstring::popup_names.count - 1;
    default: return INT32_MAX;
  }
}

}  // namespace

void check_event(int event, int parameter, const net::et::WireEntity& carrier) {
  if (event == 0) return;
  require(is_among(event, known_events), Check::known_event, "entity {} has event {}", carrier.number, event);
  const auto limit = [&](Check check, std::string_view what, int value, int last) {
    require(is_up_to(value, last), check, "event {} of entity {} has {} {}", event, carrier.number, what, value);
  };
  if (is_among(event, events_with_weapon)) {
    limit(is_among(event, fire_events) ? Check::obituary_and_shot : Check::entity_indices, "weapon",
          carrier.get(EntityField::weapon), net::et::last_weapon);
  }
  if (is_among(event, events_with_surface)) limit(Check::event_indices, "surface", parameter, net::et::last_surface);
  if (is_among(event, pickup_events)) limit(Check::item, "item", parameter, net::et::last_item);
  if (event == obituary_event) {
    limit(Check::obituary_and_shot, "victim", carrier.get(EntityField::other), max_clients - 1);
    limit(Check::event_indices, "means of death", parameter, net::et::last_means_of_death);
  } else if (event == popup_event) {
    const int kind = carrier.get(EntityField::effect1_time);
    limit(Check::event_indices, "kind of pop-up", kind, last_popup);
    limit(Check::event_indices, "index", carrier.get(EntityField::effect3_time), last_popup_index(kind));
  }
}

}  // namespace gentity::load
