#include "plan/search/puppets.hpp"

#include <utility>

#include "engine/level/callbacks.hpp"
#include "games/et/player.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/et/team.hpp"

namespace gentity::plan {
namespace {

constexpr int allied_client = max_clients - 1;
constexpr int axis_client = max_clients - 2;
constexpr int first_carrier = max_clients - 3;
constexpr int last_carrier = max_clients / 2;
constexpr float parking_height = 100'000;
constexpr float parking_gap = 128;

void add_puppet(Level& level, int client, Team team) {
  level.apply(input::Join{.client = client, .team = team, .player_class = "engineer", .in_transit = true});
  level.apply(input::Place{client, {parking_gap * static_cast<float>(client), 0, parking_height}});
  level.apply(input::Condition{.client = client, .god = true});
}

void override_time_limit(Level& level, std::string minutes) {
  level.apply(input::Set{"g_userTimeLimit", std::move(minutes)});
}

}  // namespace

void add_puppets(Level& level, std::span<const Deed> deeds) {
  if (level.player(allied_client)) return;
  override_time_limit(level, "30000");
  add_puppet(level, allied_client, et::allies);
  add_puppet(level, axis_client, et::axis);
  int client = first_carrier;
  for (const Deed& deed : deeds) {
    if (deed.kind == DeedKind::take && client >= last_carrier) add_puppet(level, client--, deed.team);
  }
}

Entity puppet_of(const Level& level, Team team) {
  return level.player(team == et::allies ? allied_client : axis_client);
}

Entity free_carrier(const Level& level, Team team) {
  for (int client = first_carrier; client >= last_carrier && level.player(client); --client) {
    const Entity player = level.player(client);
    if (et::team_of(level, player) == team && !et::carries_objective(level, player)) return player;
  }
  return {};
}

void run_out_clock(Level& level) { override_time_limit(level, "0.001"); }

void touch_from_afar(Level& level, Entity entity, Entity player) {
  auto* persistent = level.find<et::ClientPersistent>(player);
  if (persistent == nullptr || !is_touchable(level, entity)) return;
  const et::PlayerClass own_class =
      std::exchange(persistent->player_class, class_admitted_by(level, entity).value_or(persistent->player_class));
  persistent->disguised = has_named_flag(level, entity, "disguised_only");
  call(level, Callback::touch, entity, player);
  persistent->player_class = own_class;
  persistent->disguised = false;
}

}  // namespace gentity::plan
