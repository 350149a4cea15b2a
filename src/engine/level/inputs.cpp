// What each input does.
#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/forced_weapon.hpp"
#include "engine/level/host_link.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/mod_commands.hpp"
#include "engine/level/mod_host.hpp"
#include "engine/level/player_events.hpp"
#include "engine/level/player_keys.hpp"
#include "engine/level/settings.hpp"
#include "engine/level/spawn.hpp"
#include "engine/level/turn.hpp"
#include "gentity/hooks.hpp"

namespace gentity {
namespace {

constexpr float farthest_coordinate = 1e9F;
/// The most health, armor or damage that an input can set.
constexpr int most_points = 1'000'000;

void require_finite(std::initializer_list<Vec3> vectors) {
  for (const Vec3 vector : vectors) {
    if (!overlap(grown({}, farthest_coordinate), {vector, vector}))
      throw InputError("a vector is not finite, or is huge");
  }
}

std::string clean_name(std::string_view wish, int client) {
  std::string name(wish.substr(0, longest_player_name));
  std::erase_if(name, [](char c) { return !fits_in_name(c); });
  return name.empty() ? fmt::format("p{}", client) : name;
}

/// A command's first word in lower case, and what follows it.
std::pair<std::string, std::string_view> split_command(std::string_view text) {
  const std::string_view verb = text.substr(0, text.find(' '));
  return {lowercase(verb), text.substr(std::min(text.find_first_not_of(' ', verb.size()), text.size()))};
}

class InputHandler {
 public:
  explicit InputHandler(Level& level) : level_(level), state_(level_state(level)) {}

  void operator()(const input::Join& request) const {
    if (request.client < 0 || request.client >= max_clients) {
      throw InputError(fmt::format("clients are numbered from 0 to {}, not {}", max_clients - 1, request.client));
    }
    if (level_.player(request.client)) throw InputError(fmt::format("client {} has already joined", request.client));
    const bool is_skill = request.bot_skill >= 1 && request.bot_skill <= 5;
    if (request.bot_skill != 0 && !is_skill) throw InputError("a bot's skill is from 1 to 5");
    state_.rules.check_join(level_, request);
    if (hook::Connect connect{request}; !raise(level_, connect)) {
      constexpr std::size_t longest_reason = 200;
      if (ModHost* host = mod_host_of(level_)) host->drop_step();
      throw InputError(connect.reason.empty() ? "a mod refuses this client"
                                              : printable(connect.reason.substr(0, longest_reason)));
    }

    const Entity player = state_.pool.occupy(request.client);
    state_.joined |= std::uint64_t{1} << request.client;
    give_class(state_, player, state_.definitions.find_class("player"));
    auto& client = level_.add<Client>(player);
    client.state.client = request.client;
    client.command.time = level_.now();
    client.name = clean_name(request.name, request.client);
    client.user_info = request.user_info;
    client.bot_skill = request.bot_skill;
    set_motion(level_, player, MotionKind::client);
    level_.log("join", player, client.name);
    client.in_transit = request.in_transit;
    state_.rules.join(level_, player, request);
    client.in_transit = false;
    run_spawn_function(level_, player);
    raise(level_, hook::Join{player});
  }

  void operator()(const input::Leave& request) const {
    const Entity player = joined(request.client);
    level_.log("leave", player);
    raise(level_, hook::Leave{player});
    state_.rules.leave(level_, player);
    level_.set(player, Trait::never_free, false);
    destroy_entity(level_, player);
    state_.joined &= ~(std::uint64_t{1} << request.client);
  }

  void operator()(const input::Place& place) const {
    const Entity player = joined(place.client);
    require_finite({place.origin, place.angles, place.velocity});
    auto& client = level_.get<Client>(player);
    if (level_.health(player) <= 0) {
      client.in_transit = true;
      state_.rules.respawn(level_, player);
      client.in_transit = false;
    }
    state_.rules.player_jumped(level_, player);
    PlayerState& placed = client.state;
    placed.origin = place.origin;
    place_body(level_, player, client, place.origin);
    placed.view_angles = place.angles;
    placed.velocity = place.velocity;
    placed.delta_angles = {};
    placed.ground = {};
    placed.move_time = 0;
    placed.move_flags &= ~move_flag::timed;
    player_state_to_net(level_, level_.net(player), client);
    state_.rules.player_placed(level_, player);
    level_.link(player);
    if (client.team == Team::spectator) level_.unlink(player);
    level_.log("place", player);
  }

  void operator()(const input::Move& move) const {
    const Entity player = joined(move.client);
    if (state_.clock.paused) return;
    auto& client = level_.get<Client>(player);
    adopt_program_writes(level_, player, client);
    const Command before = std::exchange(client.command, move.command);
    keep_forced_weapon(level_, player, client);
    raise_presses(level_, player, before);
    const PlayerEvents events(level_, player);
    state_.rules.run_command(level_, player);
    events.announce();
  }

  void operator()(const input::ClientCommand& command) const {
    const Entity player = joined(command.client);
    const auto [verb, rest] = split_command(command.text);
    level_.log("command", player, command.text);
    if (mods_take_command(level_, player, verb, rest)) return;
    if (!state_.rules.client_command(level_, player, verb, rest)) {
      constexpr std::size_t longest_shown = 64;
      const std::string shown = printable(std::string_view(verb).substr(0, longest_shown));
      state_.outbox.send(command.client, "print " + quoted_argument(fmt::format("unknown command {}\n", shown)));
    }
  }

  void operator()(const input::Give& gift) const { state_.rules.give(level_, joined(gift.client), gift); }

  void operator()(const input::Condition& condition) const {
    const Entity player = joined(condition.client);
    PlayerState& changed = level_.get<Client>(player).state;
    if (condition.health && level_.health(player) > 0) {
      level_.set_health(player, std::clamp(*condition.health, 1, most_points));
    }
    if (condition.armor && state_.rules.constants.players_have_armor) {
      changed.armor = std::clamp(*condition.armor, 0, most_points);
    } else if (condition.armor.value_or(0) != 0) {
      // A refusal would stop the replay of a recording that has this input.
      level_.warn(player, "no-armor", "this game has no armor, so none is given");
    }
    if (condition.god) level_.set(player, Trait::god, *condition.god);
  }

  void operator()(const input::Fire& shot) const {
    const Entity player = joined(shot.client);
    require_finite({shot.from, shot.direction, shot.velocity.value_or(Vec3{})});
    level_.log("fire", player, shot.missile);
    state_.rules.fire(level_, player, shot);
  }

  void operator()(const input::Set& setting) const { change_setting(level_, setting.name, setting.value); }

  void operator()(const input::Pause& pause) const { state_.clock.paused = pause.paused; }

  void operator()(const input::UserInfo& info) const {
    const Entity player = joined(info.client);
    auto& client = level_.get<Client>(player);
    client.user_info = info.pairs;
    const std::string old_name = client.name;
    for (const auto& [key, value] : info.pairs) {
      if (equal_ignoring_case(key, "name")) client.name = clean_name(value, info.client);
    }
    state_.rules.user_info_changed(level_, player, old_name);
    raise(level_, hook::UserInfo{player});
  }

  void operator()(const input::ConsoleCommand& command) const {
    const auto [verb, rest] = split_command(command.text);
    if (mods_take_console_command(level_, verb, rest)) return;
    if (match_rules_of(level_).console_command(level_, verb, rest)) return;
    throw InputError(fmt::format("unknown command {}", printable(verb)));
  }

  void operator()(const input::Spawn& spawn) const {
    level_.log("poke", {}, "spawn");
    level_.spawn_from_keys(spawn.keys);
  }

  void operator()(const input::Use& use) const {
    level_.log("poke", living(use.entity), "use");
    level_.use(use.entity, use.activator, use.activator);
  }

  void operator()(const input::Damage& damage) const {
    level_.log("poke", living(damage.entity), "damage");
    level_.damage(damage.entity, {.amount = std::clamp(damage.amount, 1, most_points),
                                  .attacker = damage.attacker,
                                  .inflictor = damage.attacker,
                                  .means = damage.means,
                                  .point = level_.shared(damage.entity).origin});
  }

  void operator()(const input::Remove& removal) const {
    if (state_.pool.is_client_slot(removal.entity.slot) || removal.entity == world_entity)
      throw InputError("players and the world cannot be removed");
    level_.log("poke", living(removal.entity), "remove");
    level_.free(removal.entity);
  }

  /// `Level::apply` handles this input itself, since it replaces the state that this object refers to.
  void operator()(const input::LoadMod& /*load*/) const {}
  /// And this one, which is no step of its own.
  void operator()(const input::Answer& /*answer*/) const {}

 private:
  [[nodiscard]] Entity living(Entity entity) const {
    if (!level_.alive(entity)) throw InputError(fmt::format("entity {} is gone", entity.slot));
    return entity;
  }

  [[nodiscard]] Entity joined(int client) const {
    const Entity player = level_.player(client);
    if (!player) throw InputError(fmt::format("client {} has not joined", client));
    return player;
  }

  Level& level_;
  LevelState& state_;
};

void handle_input(Level& level, const Input& input) {
  const CallScope nested(level);
  level_state(level).event_logger.cause = 0;
  try {
    std::visit(InputHandler(level), input);
  } catch (const CallError& error) {
    report_call_error(level, {}, error);
  }
  run_late_spawns(level);
  if (ModHost* mods = mod_host_of(level)) mods->end_step(level);
}

}  // namespace

void Level::apply(const Input& input) {
  require_between_frames(*state_, "apply");
  if (const auto* answer = std::get_if<input::Answer>(&input)) return state_->host_link->supply(*answer);
  try {
    if (const auto* load = std::get_if<input::LoadMod>(&input)) {
      load_mod(*this, load->mod);
    } else {
      handle_input(*this, input);
    }
  } catch (...) {
    state_->host_link->drop_step();
    throw;
  }
  state_->host_link->end_step(state_->input_log);
  if (state_->input_log) state_->input_log(input);
}

}  // namespace gentity
