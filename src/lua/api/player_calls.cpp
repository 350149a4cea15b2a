// The properties and methods that players have in both games.
#include "gentity/player.hpp"
#include "lua/api/player_values.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

template <>
struct EnumNames<MoveType> {
  static constexpr std::string_view type = "MoveType";
  static constexpr auto names =
      std::to_array<std::string_view>({"normal", "noclip", "spectating", "dead", "frozen", "intermission"});
};

namespace {

// The C++ functions decide for themselves what can be done to a player who follows another.

ApiProperty player_property(Argument value, std::string_view binds, std::string_view help) {
  return {.value = std::move(value), .on = EntityFilter::player, .binds = binds, .help = help, .changes_entity = false};
}

/// Spawning and dying run much of the game's code, and send messages.
constexpr int cost_of_life = 10'000;

void declare_identity(Api& api) {
  api.function({.name = "level.player",
                .arguments = {{"client", 0, max_clients - 1}},
                .binds = "Level::player",
                .help = "The player with this client number.",
                .returns = "Entity?"},
               [](const Level& level, int client) { return level.player(client); });
  api.function({.name = "level.players", .binds = "players", .help = "Everyone who has joined, spectators included."},
               players);
  api.property(
      {.value = "is_player", .binds = "is_player", .help = "False once a player has left.", .readable_when_dead = true},
      is_player);
  api.property(player_property("name", "player_name", "A player's name."), player_name);
  api.property(player_property("is_bot", "is_bot", "Whether the player is a bot."), is_bot);
  api.function(
      player_method("Entity:user_info", {"key"}, "user_info_of", R"(A setting of the client, such as "model".)"),
      user_info_of);
  ApiProperty team = player_property("team", "player_team set_team",
                                     "Setting it kills a living player, and begins a new life on that team.");
  team.cost = cost_of_life;
  api.property(std::move(team), player_team, set_team);
  api.property(player_property({"score", -largest_player_stat, largest_player_stat}, "player_score set_score",
                               "A player's score. Ranks and limits follow it."),
               player_score, set_score);
}

void declare_life(Api& api) {
  const auto costly = [](ApiFunction method) {
    method.cost = cost_of_life;
    return method;
  };
  api.property(player_property("is_living", "is_living", "Whether the player is on a team and has health left."),
               is_living);
  api.function(costly(player_method("Entity:wound", {"attacker?"}, "wound_player",
                                    "Kills the player whatever protects them, and leaves a body that can be revived.")),
               wound_player);
  api.function(costly(player_method("Entity:slay", {}, "slay", "Kills the player as their own `kill` command does.")),
               slay);
  api.function(
      costly(player_method("Entity:revive", {{"health?", 1, largest_player_stat, "By default half of the maximum."}},
                           "revive_player",
                           "A dead player stands up where they lie. Returns false if they cannot be revived there.")),
      revive_player);
  api.function(costly(player_method("Entity:respawn", {}, "respawn", "Begins a new life at a spawn point.")), respawn);
  api.property(player_property("max_health", "max_health_of set_max_health",
                               "What a player's items heal to, and a surplus runs down to, for this life."),
               max_health_of, set_max_health);
  api.property(player_property("spawn_protection", "spawn_protection_of set_spawn_protection",
                               "How much longer the player is protected."),
               spawn_protection_of, set_spawn_protection);
}

void declare_movement(Api& api) {
  api.property(player_property("is_on_ground", "is_on_ground", "Whether a player stands on something."), is_on_ground);
  api.function(player_method("Entity:is_pressing", {"key"}, "is_pressing", "Whether the player holds the key down."),
               is_pressing);
  api.property(player_property("eye", "eye_position", "The position of a player's eyes."), eye_position);
  api.function(
      player_method("Entity:teleport", {"destination", "angles?"}, "teleport", "Moves a player as a teleporter does."),
      teleport);
  api.property(player_property("speed", "player_speed set_player_speed",
                               "A player's own g_speed, for this life. Setting nil goes back to the level's."),
               player_speed, set_player_speed);
  api.property(player_property("gravity", "player_gravity set_player_gravity",
                               "A player's own g_gravity, for this life. Setting nil goes back to the level's."),
               player_gravity, set_player_gravity);
  api.property(player_property("move_type", "move_type_of set_move_type",
                               "A living player can be set to normal, frozen, spectating or noclip, for this life."),
               move_type_of, set_move_type);
}

void declare_gear(Api& api) {
  const Argument ammo("ammo", -1, largest_player_stat,
                      "-1 is unlimited. In W:ET a count also limits mines, dynamite, satchels, smoke and packs.");
  api.function(player_method("Entity:give", {"weapon", ammo}, "give_weapon", "Gives a weapon and sets its ammunition."),
               give_weapon);
  api.function(player_method("Entity:take", {"weapon"}, "take_weapon", "Takes a weapon away."), take_weapon);
  api.function(player_method("Entity:weapons", {}, "weapons_of", "The weapons that the player has."), weapons_of);
  api.function(
      player_method("Entity:ammo", {"weapon"}, "ammo_of", "Nil if the player lacks the weapon; -1 is unlimited."),
      ammo_of);
  api.property(player_property("weapon", "held_weapon hold_weapon",
                               "The weapon in a player's hand. One that a mod sets stays until they choose another."),
               held_weapon, hold_weapon);
  const Argument missile = Argument("missile").typed(R"("grenade"|"rocket"|"plasma"|"hand_grenade"|"smoke_canister")");
  ApiFunction shot = player_method("Entity:shoot", {missile, "from", "direction"}, "shoot",
                                   "Launches one of the game's missiles as if the player had fired it.");
  shot.cost = 2 * cost_of_method;
  api.function(std::move(shot), shoot);
  api.property(player_property({"armor", 0, largest_player_stat}, "armor_of set_armor", "It cannot be set in W:ET."),
               armor_of, set_armor);

  const Argument powerup = Argument("name").typed("Powerup");
  api.type("Powerup",
           R"(---@alias Powerup "quad"|"battle_suit"|"haste"|"invisibility"|"regeneration"|"flight"|"adrenaline")"
           "\n");
  api.function(
      player_method("Entity:powerup", {powerup}, "powerup_left", "How much longer the powerup lasts; 0 if none."),
      powerup_left);
  api.function(player_method("Entity:set_powerup", {powerup, "ms"}, "set_powerup",
                             "Gives a powerup for this long. 0 takes it away."),
               set_powerup);
  api.property(player_property("holdable", "holdable_of set_holdable",
                               "In the arena game: teleporter, medkit, kamikaze, portal or invulnerability."),
               holdable_of, set_holdable);
}

}  // namespace

ApiFunction player_method(std::string_view name, std::vector<Argument> arguments, std::string_view binds,
                          std::string_view help) {
  return {.name = name,
          .arguments = std::move(arguments),
          .on = EntityFilter::player,
          .binds = binds,
          .help = help,
          .changes_entity = false};
}

void declare_player_calls(Api& api) {
  declare_identity(api);
  declare_life(api);
  declare_movement(api);
  declare_gear(api);
}

}  // namespace gentity::lua
