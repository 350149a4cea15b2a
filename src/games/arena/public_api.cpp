// The calls of gentity/arena.hpp. Each checks its arguments, and leaves the work to the game.
#include <fmt/core.h>

#include "engine/collision/space.hpp"
#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/arena/items.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_rules.hpp"
#include "games/arena/player.hpp"
#include "games/arena/require.hpp"
#include "games/arena/spawn_points.hpp"
#include "games/arena/user_info.hpp"
#include "gentity/arena.hpp"
#include "gentity/arena/match.hpp"
#include "gentity/entities.hpp"

namespace gentity::arena {
namespace {

/// By `Team`: the powerup that is the flag of that colour.
constexpr std::array<int, 3> flag_powerups{powerup::neutral_flag, powerup::red_flag, powerup::blue_flag};

void require_playing(const Level& level, Entity player) {
  if (require_client(level, player).team == Team::spectator) throw CallError("the player is a spectator");
}

const Item& require_item(const Level& level, Entity entity) {
  require_arena(level);
  const auto* item = level.find<Item>(entity);
  if (item == nullptr) throw CallError("the entity is not an item");
  return *item;
}

int require_item_class(const Level& level, std::string_view classname) {
  require_arena(level);
  if (const int index = item_index(classname); index != 0) return index;
  std::vector<std::string> names;
  for (const ItemType& type : item_types().subspan(1)) names.emplace_back(type.classname);
  throw CallError(fmt::format("there is no item {}{}", in_quotes(classname), did_you_mean(classname, names)));
}

void require_point_count(std::size_t count) {
  if (count > most_domination_points)
    throw CallError(fmt::format("clients show at most {} points, not {}", most_domination_points, count));
}

void require_count(std::string_view what, int count, int most = 9999) {
  if (count < 0 || count > most) throw CallError(fmt::format("{} must be from 0 to {}, not {}", what, most, count));
}

}  // namespace

void award_points(Level& level, Entity player, int points, Vec3 origin) {
  require_playing(level, player);
  add_score(level, player, origin, points);
}

void give_award(Level& level, Entity player, Award award) {
  require_playing(level, player);
  count_award(level, player, award);
}

void cheer(Level& level, Entity player) {
  require_playing(level, player);
  level.get<PlayerLife>(player).must_gesture = true;
}

void show_near_capture(Level& level, Entity player) {
  constexpr int near_capture = 4;
  require_playing(level, player);
  player_state_of(level, player).standing.player_events ^= near_capture;
}

void play_team_sound(Level& level, Vec3 origin, TeamSound sound) {
  require_arena(level);
  const Entity carrier = level.temp_entity(origin, Event::global_team_sound, static_cast<int>(sound));
  if (carrier) level.shared(carrier).server_flags = server_flag::broadcast;
}

TeamState& team_state(Level& level, Entity player) {
  require_client(level, player);
  return level.get<ClientPersistent>(player).team_state;
}

bool is_dropped(const Level& level, Entity item) { return require_item(level, item).dropped; }

void respawn_item(Level& level, Entity item) {
  if (require_item(level, item).dropped) throw CallError("a dropped item does not come back");
  bring_item_back(level, item);
}

Entity launch_item(Level& level, std::string_view classname, Vec3 origin, Vec3 velocity) {
  return make_loose_item(level, require_item_class(level, classname), origin, velocity);
}

Entity drop_item(Level& level, Entity player, std::string_view classname) {
  require_playing(level, player);
  return drop_item(level, player, require_item_class(level, classname), 0);
}

Entity place_item(Level& level, std::string_view classname, Vec3 origin) {
  return make_placed_item(level, require_item_class(level, classname), origin);
}

void precache_item(Level& level, std::string_view classname) {
  register_item(level, require_item_class(level, classname));
}

std::optional<Team> carried_flag(const Level& level, Entity player) {
  const Client& client = require_client(level, player);
  // Whoever follows the carrier has a copy of their state, flag and all.
  if (client.team == Team::spectator || level.get<ClientPersistent>(player).eliminated) return std::nullopt;
  for (const Team colour : {Team::red, Team::blue, Team::free}) {
    if (has(client.state, flag_powerups.at(static_cast<int>(colour)))) return colour;
  }
  return std::nullopt;
}

void set_carried_flag(Level& level, Entity player, std::optional<Team> flag) {
  require_playing(level, player);
  if (flag == Team::spectator) throw CallError("the spectators have no flag");
  PlayerState& state = player_state_of(level, player);
  for (const int which : flag_powerups) state.powerups.at(which) = 0ms;
  if (flag) state.powerups.at(flag_powerups.at(static_cast<int>(*flag))) = Time::max();
}

int carried_skulls(const Level& level, Entity player) {
  const NetState* net = require_client(level, player).team != Team::spectator ? level.find_net(player) : nullptr;
  return net != nullptr ? net->generic1 : 0;
}

void set_carried_skulls(Level& level, Entity player, int skulls) {
  require_playing(level, player);
  require_count("the skulls", skulls, most_skulls);
  level.net(player).generic1 = static_cast<std::uint8_t>(skulls);
}

Entity pick_spawn_point(Level& level, Entity player, std::string_view classname) {
  return spot_among(level, require_client(level, player), entities_of_class(level, classname)).marker;
}

Entity team_spawn_point(Level& level, Entity player, Team team, bool first) {
  const Client& client = require_client(level, player);
  if (team != Team::red && team != Team::blue) throw CallError("only red and blue have spawn points");
  return team_spot(level, client, team, first).marker;
}

bool potentially_visible(const Level& level, Vec3 from, Vec3 to) {
  require_arena(level);
  return space_of(level).in_sight(from, to);
}

void show_flag_status(Level& level, std::span<const int> digits) {
  require_arena(level);
  // A client reads as many digits as the type that it shows has flags, and looks a picture up by each.
  const int shown = shown_game_type(level);
  const std::size_t count = shown == stock_one_flag ? 1 : 2;
  const int highest = shown == stock_one_flag ? 4 : shown == stock_double_domination ? 3 : 2;
  if (digits.size() != count || std::ranges::any_of(digits, [&](int digit) { return digit < 0 || digit > highest; }))
    throw CallError(fmt::format("the status of this game type is {} of the digits 0 to {}", count, highest));
  std::string text;
  for (const int digit : digits) text += std::to_string(digit);
  outbox_of(level).set_configstring(configstring::flag_status, std::move(text));
}

void show_lives(Level& level, Entity player, int lives) {
  require_client(level, player);
  require_count("the lives", lives);
  level.add<ScoreboardEntry>(player).lives = lives;
}

void show_duel_record(Level& level, Entity player, int wins, int losses) {
  require_client(level, player);
  require_count("the wins", wins);
  require_count("the losses", losses);
  auto& entry = level.add<ScoreboardEntry>(player);
  entry.wins = wins;
  entry.losses = losses;
  publish_player(level, player);
}

void show_base(Level& level, Entity base, Team team) {
  require_arena(level);
  if (team == Team::spectator) throw CallError("the spectators have no base");
  if (base == world_entity || base.slot < max_clients || level.find<Item>(base) != nullptr)
    throw CallError("the world, a player or an item cannot be a base");
  NetState& net = level.net(base);
  net.type = EntityType::team;
  net.model_index = static_cast<int>(team);
  level.link(base);
}

void show_obelisk(Level& level, Entity base, Entity body, ObeliskState state, int glow) {
  constexpr Event obelisk_explodes = Event::kamikaze + 1;
  constexpr Event obelisk_pain = Event::kamikaze + 2;
  require_arena(level);
  require_count("the glow", glow, full_obelisk_glow);
  const NetState* shown = level.find_net(base);
  if (shown == nullptr || shown->type != EntityType::team) throw CallError("the entity is not shown as a base");
  const auto before = static_cast<ObeliskState>(shown->frame);
  if (state == ObeliskState::hurt && before == ObeliskState::whole) level.add_event(body, obelisk_pain);
  if (state == ObeliskState::destroyed && before != state) level.add_event(base, obelisk_explodes);
  level.net(base).frame = static_cast<int>(state);
  level.net(base).model_index2 = glow;
}

void show_obelisk_health(Level& level, int red, int blue, Entity player) {
  for (const int percent : {red, blue}) require_count("the health", percent, 100);
  send_server_command(level, player, fmt::format("oh {} {}", red, blue));
}

void show_hold_start(Level& level, Time start, Entity player) {
  send_server_command(level, player, fmt::format("ddtaken {}", client_time(level, start)));
}

void show_point_names(Level& level, std::span<const std::string> names, Entity player) {
  // Clients cut the text into fields of 20 characters. The stock server pads five of them, and never the sixth.
  constexpr std::size_t field = 20;
  constexpr std::size_t padded_fields = most_domination_points - 1;
  require_point_count(names.size());
  std::string text;
  for (std::size_t point = 0; point < std::max(names.size(), padded_fields); ++point) {
    if (point < names.size()) text += names[point].substr(0, longest_point_name);
    if (point < padded_fields) text.resize((point + 1) * field, ' ');
  }
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
  send_server_command(level, player, fmt::format("dompointnames {} {}", names.size(), quoted_argument(text)));
}

void show_point_owners(Level& level, std::span<const Team> owners, Entity player) {
  require_point_count(owners.size());
  std::string text = fmt::format("domStatus {}", owners.size());
  for (const Team owner : owners)
    text += fmt::format(" {}", static_cast<int>(owner == Team::free ? Team::spectator : owner));
  send_server_command(level, player, text);
}

void send_server_command(Level& level, Entity player, std::string_view text) {
  player ? static_cast<void>(require_client(level, player)) : require_arena(level);
  outbox_of(level).send(player ? static_cast<int>(player.slot) : ServerCommand::everyone, std::string(text));
}

void set_configstring(Level& level, int index, std::string_view text) {
  constexpr int first_of_game = 2;
  constexpr int last_of_game = 31;
  require_arena(level);
  if (index < first_of_game || index > last_of_game)
    throw CallError(fmt::format("the index must be from {} to {}, not {}", first_of_game, last_of_game, index));
  outbox_of(level).set_configstring(index, std::string(text));
}

}  // namespace gentity::arena
