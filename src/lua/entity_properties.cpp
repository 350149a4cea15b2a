// The fields that every entity has.
#include <fmt/core.h>

#include "game/callbacks.hpp"
#include "game/client.hpp"
#include "game/lookup.hpp"
#include "lua/arguments.hpp"
#include "lua/handles.hpp"
#include "lua/messages.hpp"
#include "lua/part_views.hpp"
#include "lua/vectors.hpp"

namespace gentity::lua {
namespace {

constexpr int new_value = 3;
/// What a player state can send.
constexpr int most_points = 32767;

constexpr auto solidities = std::to_array<std::string_view>({"none", "solid", "body", "corpse", "trigger"});
constexpr auto solid_contents =
    std::to_array<Contents>({0, contents::solid, contents::body, contents::corpse, contents::trigger});

void relink(Level& level, Entity self) {
  if (level.shared(self).link.linked) level.link(self);
}

void require_free_to_move(const Level& level, Entity self) {
  const bool is_games_mover = record_of(level, self).motion == Motion::mover && own_members(level, self) == nullptr;
  if (is_games_mover || self == world_entity)
    throw Mistake(fmt::format("{} cannot be moved or turned", label(level, self)));
}

void get_origin(lua_State* lua, const Level& level, Entity self) {
  const PlayerState* player = self.slot < max_clients ? level.player_state(self) : nullptr;
  push_vector(lua, player != nullptr ? player->origin : level.shared(self).origin);
}

void set_origin(lua_State* lua, Level& level, Entity self) {
  const Vec3 origin = vector_at(lua, new_value, "origin");
  require_free_to_move(level, self);
  if (Client* client = client_of(level, self)) {
    client->state.origin = level.shared(self).origin = origin;
    client->state.flags ^= entity_flag::teleport;
    client->state.ground = {};
    level.net(self).pos.base = truncated(origin);
  } else if (record_of(level, self).motion == Motion::missile) {
    Trajectory& flight = level.net(self).pos;
    flight = {.type = flight.type, .time = level.now(), .base = origin, .delta = flight.velocity(level.now())};
    level.shared(self).origin = origin;
  } else {
    level.set_origin(self, origin);
  }
  relink(level, self);
}

void get_angles(lua_State* lua, const Level& level, Entity self) {
  const PlayerState* player = level.player_state(self);
  push_vector(lua, player != nullptr ? player->view_angles : level.shared(self).angles);
}

void set_angles(lua_State* lua, Level& level, Entity self) {
  const Vec3 angles = vector_at(lua, new_value, "angles");
  require_free_to_move(level, self);
  if (self.slot < max_clients) return set_view(level, self, angles);
  SharedState& shared = level.shared(self);
  shared.angles = angles;
  if (level.find_net(self) != nullptr) level.net(self).apos = {.base = angles};
  // Only a brush model's bounds turn with it.
  if (shared.brush_model != 0) relink(level, self);
}

void get_velocity(lua_State* lua, const Level& level, Entity self) {
  const Record& record = record_of(level, self);
  if (const PlayerState* player = level.player_state(self)) return push_vector(lua, player->velocity);
  push_vector(lua,
              record.motion != Motion::none ? record.net->pos.velocity(level.now()) : level.instant_velocity(self));
}

void set_velocity(lua_State* lua, Level& level, Entity self) {
  const Vec3 velocity = vector_at(lua, new_value, "velocity");
  if (PlayerState* player = level.player_state(self)) {
    player->velocity = velocity;
    return;
  }
  const Motion motion = record_of(level, self).motion;
  if (motion != Motion::missile && motion != Motion::physics) {
    throw Mistake(fmt::format("{} has no velocity to set; see 'launch' and 'move_to'", label(level, self)));
  }
  NetState& net = level.net(self);
  const bool flies_straight = net.pos.type == TrajectoryType::linear;
  net.pos = {.type = flies_straight ? TrajectoryType::linear : TrajectoryType::gravity,
             .time = level.now(),
             .base = level.shared(self).origin,
             .delta = velocity};
  net.ground = {};
  relink(level, self);
}

void get_eye(lua_State* lua, const Level& level, Entity self) {
  const PlayerState* player = level.player_state(self);
  if (player == nullptr) return lua_pushnil(lua);
  push_vector(lua, player->origin + Vec3{0, 0, static_cast<float>(player->view_height)});
}

void get_center(lua_State* lua, const Level& level, Entity self) {
  const SharedState& shared = level.shared(self);
  push_vector(lua, shared.origin + center(shared.box));
}

template <Vec3 Bounds::* corner>
void get_corner(lua_State* lua, const Level& level, Entity self) {
  push_vector(lua, level.shared(self).box.*corner);
}

template <Vec3 Bounds::* corner>
void set_corner(lua_State* lua, Level& level, Entity self) {
  const Vec3 given = vector_at(lua, new_value, "a corner of the box");
  SharedState& shared = level.shared(self);
  if (shared.brush_model != 0) throw Mistake("the size of a brush entity is that of its brushes");
  // The other corner gives way, so that the box is never inside out.
  shared.box = {min(shared.box.mins, given), max(shared.box.maxs, given)};
  shared.box.*corner = given;
  relink(level, self);
}

void get_solid(lua_State* lua, const Level& level, Entity self) {
  const Contents has = level.shared(self).contents;
  const auto* found = std::ranges::find_if(solid_contents, [&](Contents each) { return (has & each) != 0; });
  push_text(lua, solidities.at(found != solid_contents.end() ? found - solid_contents.begin() : 0));
}

void set_solid(lua_State* lua, Level& level, Entity self) {
  const Contents wanted = solid_contents.at(choice_at(lua, new_value, "kind of solid", solidities));
  SharedState& shared = level.shared(self);
  // Brushes have contents of their own, of which the entity's only allow some.
  shared.contents = shared.brush_model != 0 && wanted == contents::solid ? mask::all : wanted;
  if (wanted != 0 || shared.link.linked) level.link(self);
}

void get_health(lua_State* lua, const Level& level, Entity self) { lua_pushinteger(lua, level.health(self)); }

void set_health(lua_State* lua, Level& level, Entity self) {
  PlayerState* player = level.player_state(self);
  if (player == nullptr)
    return level.set_health(self, integer_at(lua, new_value, "health", -largest_number, largest_number));
  if (level.health(self) <= 0) throw Mistake("health does not bring a dead player back");
  level.set_health(self, player->health = integer_at(lua, new_value, "a player's health (see 'hurt')", 1, most_points));
}

template <Trait trait>
void get_trait(lua_State* lua, const Level& level, Entity self) {
  lua_pushboolean(lua, level.has(self, trait));
}

template <Trait trait>
void set_trait(lua_State* lua, Level& level, Entity self) {
  level.set(self, trait, flag_at(lua, new_value, "the value"));
}

/// A name that is not given is nil.
void push_name(lua_State* lua, std::string_view name) { name.empty() ? lua_pushnil(lua) : push_text(lua, name); }

std::string_view new_name(lua_State* lua) {
  // The level keeps each name for good.
  constexpr int cost = 200;
  Sandbox::of(lua).charge(cost);
  return lua_isnil(lua, new_value) ? std::string_view() : text_at(lua, new_value, "the name");
}

void push_path(lua_State* lua, const AssetList& list, int index) {
  push_name(lua, index > 0 && index <= std::ssize(list.paths()) ? list.paths()[index - 1] : std::string_view());
}

/// The networked part, with the angles that the entity has by now.
NetState& shown(Level& level, Entity self) {
  const bool is_new = level.find_net(self) == nullptr;
  NetState& net = level.net(self);
  if (is_new) net.apos.base = level.shared(self).angles;
  return net;
}

void get_model(lua_State* lua, const Level& level, Entity self) {
  const NetState* net = level.find_net(self);
  // To any other type of entity the index means something else.
  const bool has_model = net != nullptr && level.shared(self).brush_model == 0 &&
                         (net->type == EntityType::general || net->type == EntityType::mover);
  push_path(lua, level.state().outbox.models, has_model ? net->model_index : 0);
}

void set_model(lua_State* lua, Level& level, Entity self) {
  if (level.shared(self).brush_model != 0) throw Mistake("a brush entity is drawn as its brushes");
  const int index = lua_isnil(lua, new_value) ? 0 : model_at(lua, new_value);
  NetState& net = shown(level, self);
  net.model_index = index;
  if (record_of(level, self).motion == Motion::mover) net.type = index != 0 ? EntityType::mover : EntityType::general;
  level.link(self);
}

void get_frame(lua_State* lua, const Level& level, Entity self) {
  lua_pushinteger(lua, level.find_net(self) != nullptr ? net_of(level, self).frame : 0);
}

void set_frame(lua_State* lua, Level& level, Entity self) {
  constexpr int last_sent = 0xFFFF;
  const int frame = integer_at(lua, new_value, "frame", 0, last_sent);
  shown(level, self).frame = frame;
}

void get_loop_sound(lua_State* lua, const Level& level, Entity self) {
  push_path(lua, level.state().outbox.sounds, level.find_net(self) != nullptr ? net_of(level, self).loop_sound : 0);
}

void set_loop_sound(lua_State* lua, Level& level, Entity self) {
  const int index = lua_isnil(lua, new_value) ? 0 : sound_at(lua, new_value);
  shown(level, self).loop_sound = index;
  if (index != 0) level.link(self);
}

void get_visible(lua_State* lua, const Level& level, Entity self) {
  lua_pushboolean(lua, (level.shared(self).server_flags & server_flag::no_client) == 0);
}

void set_visible(lua_State* lua, Level& level, Entity self) {
  std::uint16_t& flags = level.shared(self).server_flags;
  flags = flag_at(lua, new_value, "visible") ? flags & ~server_flag::no_client : flags | server_flag::no_client;
}

void get_next_think(lua_State* lua, const Level& level, Entity self) {
  level.next_think(self) != 0ms ? lua_pushinteger(lua, level.next_think(self).count()) : lua_pushnil(lua);
}

/// For what only players have. On another entity it is the game's key of that name, or nil.
template <void (*get)(lua_State*, const Client&)>
void of_player(lua_State* lua, const Level& level, Entity self) {
  if (const auto* client = level.find<Client>(self)) return get(lua, *client);
  if (!push_game_key(lua, self, lua_tostring(lua, 2))) lua_pushnil(lua);
}

void get_name(lua_State* lua, const Client& client) { push_text(lua, client.name); }
void get_armor(lua_State* lua, const Client& client) { lua_pushinteger(lua, client.state.armor); }
void get_score(lua_State* lua, const Client& client) { lua_pushinteger(lua, client.state.standing.score); }

void get_team(lua_State* lua, const Client& client) {
  push_text(lua, Sandbox::of(lua).catalog().teams.at(static_cast<std::size_t>(client.team)));
}

void get_weapon(lua_State* lua, const Client& client) {
  const std::vector<Catalog::Gear>& weapons = Sandbox::of(lua).catalog().weapons;
  const auto found = std::ranges::find(weapons, client.state.weapon, &Catalog::Gear::number);
  push_name(lua, found != weapons.end() ? found->name : "");
}

void set_weapon(lua_State* lua, Level& level, Entity self) {
  const Catalog::Gear& weapon = weapon_at(lua, new_value);
  PlayerState& player = player_state_of(level, self);
  if ((player.weapons >> weapon.number & 1) == 0)
    throw Mistake(fmt::format("the player has no {}; 'give' it first", weapon.name));
  player.weapon = weapon.number;
}

void set_armor(lua_State* lua, Level& level, Entity self) {
  player_state_of(level, self).armor = integer_at(lua, new_value, "armor", 0, most_points);
}

constexpr auto properties = std::to_array<Property>({
    {"alive", [](lua_State* lua, const Level& level, Entity self) { lua_pushboolean(lua, level.alive(self)); }},
    {"number", [](lua_State* lua, const Level& /*level*/, Entity self) { lua_pushinteger(lua, self.slot); }},
    {"classname", [](lua_State* lua, const Level& level, Entity self) { push_text(lua, level.classname(self)); }},
    {"is_player",
     [](lua_State* lua, const Level& /*level*/, Entity self) { lua_pushboolean(lua, self.slot < max_clients); }},
    {"spawnflags",
     [](lua_State* lua, const Level& level, Entity self) { lua_pushinteger(lua, level.spawnflags(self)); }},
    {"targetname", [](lua_State* lua, const Level& level, Entity self) { push_name(lua, level.targetname(self)); },
     [](lua_State* lua, Level& level, Entity self) { level.set_targetname(self, new_name(lua)); }, Kind::thing},
    {"target", [](lua_State* lua, const Level& level, Entity self) { push_name(lua, level.target(self)); },
     [](lua_State* lua, Level& level, Entity self) { level.set_target(self, new_name(lua)); }, Kind::thing},
    {"owner", [](lua_State* lua, const Level& level, Entity self) { push_entity(lua, level.shared(self).owner); },
     [](lua_State* lua, Level& level, Entity self) {
       level.shared(self).owner = optional_entity_at(lua, new_value, "owner");
       relink(level, self);
     },
     Kind::own},
    {"origin", get_origin, set_origin},
    {"angles", get_angles, set_angles},
    {"velocity", get_velocity, set_velocity},
    {"center", get_center},
    {"mins", get_corner<&Bounds::mins>, set_corner<&Bounds::mins>, Kind::thing},
    {"maxs", get_corner<&Bounds::maxs>, set_corner<&Bounds::maxs>, Kind::thing},
    {"solid", get_solid, set_solid, Kind::thing},
    {"linked",
     [](lua_State* lua, const Level& level, Entity self) { lua_pushboolean(lua, level.shared(self).link.linked); },
     [](lua_State* lua, Level& level, Entity self) {
       flag_at(lua, new_value, "linked") ? level.link(self) : level.unlink(self);
     },
     Kind::thing},
    {"health", get_health, set_health},
    {"damageable", get_trait<Trait::damageable>, set_trait<Trait::damageable>, Kind::thing},
    {"god", get_trait<Trait::god>, set_trait<Trait::god>},
    {"model", get_model, set_model, Kind::own},
    {"frame", get_frame, set_frame, Kind::own},
    {"loop_sound", get_loop_sound, set_loop_sound, Kind::own},
    {"visible", get_visible, set_visible, Kind::thing},
    {"next_think", get_next_think},
    {"parts", [](lua_State* lua, const Level& /*level*/, Entity self) { push_parts(lua, self); }},
    {"name", of_player<get_name>},
    {"team", of_player<get_team>},
    {"score", of_player<get_score>},
    {"armor", of_player<get_armor>, set_armor, Kind::player},
    {"weapon", of_player<get_weapon>, set_weapon, Kind::player},
    {"eye", get_eye},
});

}  // namespace

std::span<const Property> entity_properties() { return properties; }

}  // namespace gentity::lua
