// An event that travels as an entity of its own.
#include "games/et/shown/popups.hpp"
#include "games/et/shown/speakers.hpp"
#include "net/et/entity_fields.hpp"
#include "net/et/limits.hpp"
#include "net/et/translate_entity.hpp"

namespace gentity::net::et {
namespace {

bool is_a_player(Entity entity) { return entity && entity.slot < max_clients; }

bool is_from(std::int64_t value, int first, int last) { return value >= first && value <= last; }

bool is_sound_popup(const NetState& net, const NetExtras& extras) {
  using gentity::et::PopupKind;
  constexpr int last_name = 31;
  const auto is = [&](PopupKind kind) { return extras.effect1 == static_cast<int>(kind); };
  const bool names_player = is_from(extras.effect3, 0, max_clients - 1);
  if (is(PopupKind::dynamite)) {
    return is_from(extras.effect2, 0, 1) && is_from(extras.effect3, 0, last_trigger) && is_from(net.team, 1, 2);
  }
  if (is(PopupKind::objective)) {
    return is_from(extras.density, 0, 1) && is_from(extras.effect2, 1, 2) && is_from(extras.effect3, 0, last_name);
  }
  if (is(PopupKind::mine)) return is_from(extras.effect2, 1, 2) && names_player;
  return is(PopupKind::team) && is_from(extras.effect2, 1, 3) && names_player;
}

/// Returns false if the client could not take the event.
bool set_event_fields(WireEntity& wire, const QueuedEvent& queued_event, const SnapshotScene& scene) {
  using enum EntityField;
  constexpr int last_hit_sound = 3;
  const NetState& net = queued_event.temp_entity;
  const NetExtras& extras = queued_event.extras;
  switch (net.carried.event) {
    case Event::obituary:
      wire.set(loop_sound, net.loop_sound != 0 ? 1 : 0);
      if (!net.other2) wire.set(other2, q3::world_number);
      return is_a_player(net.other);
    case Event::bullet:
      wire.set(model, up_to_or_zero(net.model_index, last_hit_sound));
      if (!net.other) wire.set(other, q3::world_number);
      if (!net.other2) wire.set(other2, q3::world_number);
      break;
    case Event::gib: wire.set(weapon, net.weapon != 0 ? 1 : 0); break;
    case Event::explode:
    case Event::rubble:
      wire.set(weapon, net.weapon != 0 ? 1 : 0);
      wire.set(light_intensity, extras.intensity < 0 ? -1 : wire_sound(extras.intensity));
      wire.set(model, up_to_or_zero(net.model_index, scene.inline_model_count() - 1));
      [[fallthrough]];
    case Event::effect: limit(wire, frame, last_material); break;
    case Event::shards: limit(wire, density, last_material); break;
    case Event::smoke_puff: wire.set(model2, up_to_or_zero(net.model_index2, most_shaders)); break;
    case Event::debris:
      wire.set(model, net.model_index);
      return is_from(net.model_index, 1, scene.inline_model_count() - 1);
    case Event::script_speaker:
      return !net.other && !net.other2 && is_from(extras.other_number2, 0, 2) &&
             is_from(extras.other_number, 0, static_cast<int>(gentity::et::speakers_of(*scene.level).size()) - 1);
    case Event::popup: return is_sound_popup(net, extras);
    default: break;
  }
  return true;
}

}  // namespace

std::optional<WireEntity> translate(const QueuedEvent& queued_event, const SnapshotScene& scene,
                                    const q3::WireClock& clock) {
  const NetState& net = queued_event.temp_entity;
  const WireEvent event = wire_event(net.carried.event, net.event.parameter);
  if (event.number == 0) return std::nullopt;

  WireEntity wire = plain_fields(net, queued_event.extras, clock);
  wire.set(EntityField::type, first_event_type + event.number);
  wire.set(EntityField::event_parameter, event.parameter);
  wire.set(EntityField::weapon, wire_weapon(net.weapon));
  wire.set(EntityField::flags, wire_flags(net.flags & ~entity_flag::on_tag));
  wire.set(EntityField::loop_sound, 0);
  limit(wire, EntityField::client, max_clients - 1);
  if (net.origin == Vec3{}) set_finite(wire, EntityField::origin_x, net.pos.base);
  if (!set_event_fields(wire, queued_event, scene)) return std::nullopt;
  return wire;
}

}  // namespace gentity::net::et
