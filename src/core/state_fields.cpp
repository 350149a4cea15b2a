// The saved names of the state that crosses to the server and its clients.
#include "gentity/fields.hpp"
#include "gentity/key_value.hpp"
#include "gentity/net_state.hpp"
#include "gentity/player_state.hpp"
#include "gentity/shared_state.hpp"

namespace gentity {

void KeyValue::declare(Fields& fields) {
  fields.state("key", key);
  fields.state("value", value);
}

void Trajectory::declare(Fields& fields) {
  fields.state("type", type);
  fields.state("time", time);
  fields.state("duration", duration);
  fields.state("base", base);
  fields.state("delta", delta);
}

void EventSlot::declare(Fields& fields) {
  fields.state("event", event);
  fields.state("counter", counter);
  fields.state("parameter", parameter);
}

void EventRing::declare(Fields& fields) {
  fields.state("sequence", sequence);
  fields.state("events", events);
  fields.state("parameters", parameters);
}

void Link::declare(Fields& fields) {
  fields.state("bounds", bounds);
  fields.state("order", order);
  fields.state("contents", contents);
  fields.state("roles", roles);
  fields.state("linked", linked);
}

void SharedState::declare(Fields& fields) {
  fields.state("origin", origin);
  fields.state("angles", angles);
  fields.state("box", box);
  fields.state("owner", owner);
  fields.state("contents", contents);
  fields.state("brush_model", brush_model);
  fields.state("server_flags", server_flags);
  fields.state("single_client", single_client);
  fields.state("link", link);
}

void NetState::declare(Fields& fields) {
  fields.state("type", type);
  fields.state("displaced", displaced);
  fields.state("weapon", weapon);
  fields.state("flags", flags);
  fields.state("pos", pos);
  fields.state("ground", ground);
  fields.state("apos", apos);
  fields.state("event", event);
  fields.state("carried", carried);
  fields.state("recent_events", recent_events);
  fields.state("event_time", event_time);
  fields.state("origin", origin);
  fields.state("origin2", origin2);
  fields.state("angles", angles);
  fields.state("angles2", angles2);
  fields.state("time", time);
  fields.state("time2", time2);
  fields.state("other", other);
  fields.state("other2", other2);
  fields.state("constant_light", constant_light);
  fields.state("loop_sound", loop_sound);
  fields.state("model_index", model_index);
  fields.state("model_index2", model_index2);
  fields.state("frame", frame);
  fields.state("client", client);
  fields.state("powerups", powerups);
  fields.state("legs_animation", legs_animation);
  fields.state("torso_animation", torso_animation);
  fields.state("generic1", generic1);
}

void Command::declare(Fields& fields) {
  fields.state("time", time);
  fields.state("angles", angles);
  fields.state("buttons", buttons);
  fields.state("weapon", weapon);
  fields.state("forward", forward);
  fields.state("right", right);
  fields.state("up", up);
}

void Standing::declare(Fields& fields) {
  fields.state("score", score);
  fields.state("hits", hits);
  fields.state("rank", rank);
  fields.state("team", team);
  fields.state("spawn_count", spawn_count);
  fields.state("player_events", player_events);
  fields.state("attacker", attacker);
  fields.state("victim_armor", victim_armor);
  fields.state("deaths", deaths);
  fields.state("impressive", impressive);
  fields.state("excellent", excellent);
  fields.state("defends", defends);
  fields.state("assists", assists);
  fields.state("gauntlet_kills", gauntlet_kills);
  fields.state("captures", captures);
}

void DamageFeedback::declare(Fields& fields) {
  fields.state("event", event);
  fields.state("yaw", yaw);
  fields.state("pitch", pitch);
  fields.state("count", count);
}

void PlayerState::declare(Fields& fields) {
  fields.state("command_time", command_time);
  fields.state("client", client);
  fields.state("move_type", move_type);
  fields.state("move_flags", move_flags);
  fields.state("move_time", move_time);
  fields.state("move_count", move_count);
  fields.state("flags", flags);
  fields.state("origin", origin);
  fields.state("velocity", velocity);
  fields.state("ground", ground);
  fields.state("gravity", gravity);
  fields.state("speed", speed);
  fields.state("delta_angles", delta_angles);
  fields.state("view_angles", view_angles);
  fields.state("view_height", view_height);
  fields.state("grapple_point", grapple_point);
  fields.state("jump_pad", jump_pad);
  fields.state("jump_pad_move", jump_pad_move);
  fields.state("bob_cycle", bob_cycle);
  fields.state("movement_direction", movement_direction);
  fields.state("legs_animation", legs_animation);
  fields.state("legs_timer", legs_timer);
  fields.state("torso_animation", torso_animation);
  fields.state("torso_timer", torso_timer);
  fields.state("loop_sound", loop_sound);
  fields.state("events", events);
  fields.state("external_event", external_event);
  fields.state("damage", damage);
  fields.state("weapon", weapon);
  fields.state("weapon_state", weapon_state);
  fields.state("weapon_time", weapon_time);
  fields.state("weapons", weapons);
  fields.state("ammo", ammo);
  fields.state("health", health);
  fields.state("max_health", max_health);
  fields.state("armor", armor);
  fields.state("holdable_item", holdable_item);
  fields.state("persistent_item", persistent_item);
  fields.state("dead_yaw", dead_yaw);
  fields.state("clients_ready", clients_ready);
  fields.state("powerups", powerups);
  fields.state("standing", standing);
}

}  // namespace gentity
