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
  fields.state("type", type,
               "0 stationary, 1 interpolate, 2 linear, 3 linear stop, 4 sine, 5 gravity, 6 low gravity, 7 floating, 8 "
               "paused, 9 accelerate, 10 decelerate.");
  fields.state("time", time, "When it is at its base, in ms.");
  fields.state("duration", duration, "How long the move or one period lasts, in ms.");
  fields.state("base", base, "Where it starts from.");
  fields.state("delta", delta, "Units or degrees per second; for a sine, the amplitude.");
}

void EventSlot::declare(Fields& fields) {
  fields.state("event", event, "What clients show or play, by number; 0 for nothing.");
  fields.state("counter", counter, "Tells a repeat from the same event seen twice.");
  fields.state("parameter", parameter, "Depends on the event.");
}

void EventRing::declare(Fields& fields) {
  fields.state("sequence", sequence, "How many events there have been.");
  fields.state("events", events, "The last four, by number.");
  fields.state("parameters", parameters, "Of those four.");
}

void Link::declare(Fields& fields) {
  fields.state("bounds", bounds, "In world space, grown by 1: absmin and absmax.");
  fields.state("order", order, "Later links have higher numbers; box queries go by this.");
  fields.state("contents", contents, "The contents at the time of linking.");
  fields.state("roles", roles, "1 can be hurt, 2 can be pushed.");
  fields.state("linked", linked, "Only linked entities are hit, touched or sent to clients.");
}

void SharedState::declare(Fields& fields) {
  fields.state("origin", origin, "Where collision sees it: currentOrigin.");
  fields.state("angles", angles, "Pitch, yaw and roll. Collision turns only brush models.");
  fields.state("box", box, "Its extent, relative to the origin.");
  fields.state("owner", owner, "Traces that pass the owner also pass this entity.");
  fields.state("contents", contents,
               "0x1 solid, 0x10000 player clip, 0x2000000 body, 0x4000000 corpse, 0x40000000 trigger.");
  fields.state("brush_model", brush_model, "N of the map's *N, which collides instead of the box; 0 for none.");
  fields.state("server_flags", server_flags,
               "Who is sent it: 0x1 nobody, 0x20 everyone, 0x100 one client, 0x800 all but one.");
  fields.state("single_client", single_client, "The client that the last two server flags mean.");
  fields.state("link", link, "What the latest link captured. Searches go by this.");
}

void NetState::declare(Fields& fields) {
  fields.state("type", type,
               "0 general, 1 player, 2 item, 3 missile, 4 mover, 5 beam, 6 portal, 7 speaker, 8 push trigger, 9 "
               "teleport trigger, 10 invisible, 11 grapple, 12 team, 13 temporary; the rest are W:ET's.");
  fields.state("displaced", displaced, "A mover took its ground away.");
  fields.state("weapon", weapon, "The weapon in hand, or the one that fired it.");
  fields.state("team", team, "The side that W:ET's clients take it to be on; for some types, an index.");
  fields.state("flags", flags, "eFlags: 0x1 dead, 0x4 teleported, 0x80 not drawn, 0x100 firing, and others.");
  fields.state("pos", pos, "Its position as a formula of time.");
  fields.state("ground", ground, "What it rests on; none in the air.");
  fields.state("apos", apos, "Its angles as a formula of time.");
  fields.state("event", event, "The latest event for clients to show or play.");
  fields.state("carried", carried, "A temporary entity's own event.");
  fields.state("recent_events", recent_events, "W:ET sends these instead of the one event.");
  fields.state("event_time", event_time, "When the latest event was raised, in ms. It is cleared 300 ms later.");
  fields.state("origin", origin, "A point for the type or event; it does not follow the entity.");
  fields.state("origin2", origin2, "A second point or a direction, such as a beam's end.");
  fields.state("angles", angles, "Angles for the type or event; they do not follow the entity.");
  fields.state("angles2", angles2, "More angles, such as a player's direction of movement.");
  fields.state("time", time, "A time for the type or event, in ms.");
  fields.state("time2", time2, "A second such time.");
  fields.state("other", other, "The entity that the event is about, such as a victim.");
  fields.state("other2", other2, "A second such entity, such as an attacker.");
  fields.state("constant_light", constant_light, "Red, green, blue and intensity, from the lowest byte up.");
  fields.state("loop_sound", loop_sound, "The index of a sound that it keeps making.");
  fields.state("model_index", model_index, "The index of its model, brush model or item.");
  fields.state("model_index2", model_index2, "The index of a second model.");
  fields.state("frame", frame, "The frame of its model's animation.");
  fields.state("client", client, "The client whose model a player or body has.");
  fields.state("powerups", powerups, "A bit for each powerup that shows.");
  fields.state("legs_animation", legs_animation, "What a player's legs are doing.");
  fields.state("torso_animation", torso_animation, "What a player's torso is doing.");
  fields.state("generic1", generic1, "A number for the type to use as it likes.");
}

void NetExtras::declare(Fields& fields) {
  fields.state("density", density, "A number for the type or event, such as a mass.");
  fields.state("intensity", intensity, "Another, such as a corona's colour.");
  fields.state("damage_flags", damage_flags, "Another, such as a speaker's range.");
  fields.state("animation_type", animation_type, "Changes when a model's animation starts again.");
  fields.state("fire_start", fire_start, "When it began to burn, in ms; or a number such as a volume.");
  fields.state("fire_end", fire_end, "When it stops burning, in ms; or a number such as a capacity.");
  fields.state("effect1", effect1, "A time in ms or a number, for the type or event.");
  fields.state("effect2", effect2, "A second.");
  fields.state("effect3", effect3, "A third.");
  fields.state("other_number", other_number, "Sent in place of the other entity, if there is none.");
  fields.state("other_number2", other_number2, "Likewise, for the second.");
}

void Command::declare(Fields& fields) {
  fields.state("time", time, "The keys are held until this time, in ms.");
  fields.state("angles", angles, "The view, in 1/65536 turns.");
  fields.state("buttons", buttons, "A bit for each button; 1 is attack.");
  fields.state("weapon", weapon, "The weapon that is wanted.");
  fields.state("forward", forward, "From -127, backward, to 127.");
  fields.state("right", right, "From -127, left, to 127.");
  fields.state("up", up, "From -127, crouch, to 127, jump.");
  fields.state("double_tap", double_tap, "W:ET: 3 forward lies down from a crouch, and 4 back gets up.");
  fields.state("views_map", views_map, "W:ET: the limbo menu is showing a view of the map.");
  fields.state("aimed_client", aimed_client, "W:ET: the client under the crosshair.");
}

void Standing::declare(Fields& fields) {
  fields.state("score", score, "Points in this match.");
  fields.state("hits", hits, "Hits on enemies, less those on team mates.");
  fields.state("rank", rank, "The place on the scoreboard, from 0.");
  fields.state("team", team, "0 free, 1 red or Axis, 2 blue or Allies, 3 spectator.");
  fields.state("spawn_count", spawn_count, "How often the player has spawned.");
  fields.state("player_events", player_events, "Bits that flip to play an announcer's line.");
  fields.state("attacker", attacker, "Who last hurt the player.");
  fields.state("victim_armor", victim_armor, "The last victim's health times 256, plus armor.");
  fields.state("deaths", deaths, "How often the player has died.");
  fields.state("impressive", impressive, "Awards for two rail hits in a row.");
  fields.state("excellent", excellent, "Awards for two quick kills.");
  fields.state("defends", defends, "Awards for defending a flag or its carrier.");
  fields.state("assists", assists, "Awards for helping a capture.");
  fields.state("gauntlet_kills", gauntlet_kills, "Kills with the gauntlet.");
  fields.state("captures", captures, "Flags captured.");
}

void DamageFeedback::declare(Fields& fields) {
  fields.state("event", event, "Counts pain events.");
  fields.state("yaw", yaw, "Where the damage came from, in 1/256 turns; 255 for nowhere.");
  fields.state("pitch", pitch, "Likewise, up and down.");
  fields.state("count", count, "How much it was.");
}

void PlayerState::declare(Fields& fields) {
  fields.state("command_time", command_time, "Of the last command played, in ms.");
  fields.state("client", client, "The client's number.");
  fields.state("move_type", move_type, "0 normal, 1 noclip, 2 spectator, 3 dead, 4 frozen, 5 intermission.");
  fields.state("move_flags", move_flags,
               "1 ducked, 2 jump held, 32 landing, 64 knocked back, 256 water jump, and others.");
  fields.state("move_time", move_time, "Milliseconds left of a landing, knockback or water jump.");
  fields.state("move_count", move_count, "Commands played, modulo 64.");
  fields.state("flags", flags, "As the networked flags.");
  fields.state("origin", origin, "Where the player is; the feet are 24 units lower.");
  fields.state("velocity", velocity, "Units per second.");
  fields.state("ground", ground, "What the player stands on; none in the air.");
  fields.state("gravity", gravity, "Units per second squared.");
  fields.state("speed", speed, "Running speed, in units per second.");
  fields.state("delta_angles", delta_angles, "Added to each command's angles, in 1/65536 turns.");
  fields.state("view_angles", view_angles, "Pitch, yaw and roll of the view.");
  fields.state("view_height", view_height, "Of the eye, above the origin.");
  fields.state("grapple_point", grapple_point, "Where the grappling hook holds.");
  fields.state("jump_pad", jump_pad, "The one that was touched last.");
  fields.state("jump_pad_move", jump_pad_move, "The move count at which it was touched.");
  fields.state("bob_cycle", bob_cycle, "Times footsteps and the view's bobbing.");
  fields.state("movement_direction", movement_direction, "From the way the player faces, in eighths of a turn.");
  fields.state("legs_animation", legs_animation, "What the legs are doing.");
  fields.state("legs_timer", legs_timer, "Milliseconds until they may do something else.");
  fields.state("torso_animation", torso_animation, "What the torso is doing.");
  fields.state("torso_timer", torso_timer, "Milliseconds until it may do something else.");
  fields.state("loop_sound", loop_sound, "The index of a sound that the player keeps making.");
  fields.state("events", events, "Raised by movement, so the client predicts them.");
  fields.state("external_event", external_event, "Raised by the server.");
  fields.state("damage", damage, "The last frame's damage, for the view's kick.");
  fields.state("weapon", weapon, "The weapon in hand.");
  fields.state("weapon_state", weapon_state,
               "0 ready, 1 raising, 2 dropping, 3 firing, 4 reloading, 5 raising to reload, 6 dropping to reload.");
  fields.state("weapon_time", weapon_time, "Milliseconds until the weapon is free.");
  fields.state("weapons", weapons, "A bit for each weapon owned.");
  fields.state("ammo", ammo, "By weapon; -1 is unlimited.");
  fields.state("health", health, "Follows the entity's health.");
  fields.state("max_health", max_health, "What health counts down or heals up to.");
  fields.state("armor", armor, "Takes a share of damage.");
  fields.state("holdable_item", holdable_item, "The index of the item that can be used.");
  fields.state("persistent_item", persistent_item, "The index of the powerup that lasts until death.");
  fields.state("dead_yaw", dead_yaw, "The way that a dead player looks.");
  fields.state("clients_ready", clients_ready, "A bit for each client who wants the intermission to end.");
  fields.state("powerups", powerups, "When each runs out, in ms; 0 if it is not held.");
  fields.state("standing", standing, "What is kept from one life to the next.");
}

}  // namespace gentity
