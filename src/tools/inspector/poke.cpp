#include "tools/inspector/poke.hpp"

#include <fmt/core.h>

#include "engine/core/pool.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "games/et/queries.hpp"
#include "gentity/et/team.hpp"

namespace gentity::inspector {
namespace {

constexpr auto kind_names =
    std::to_array<std::string_view>({"use", "damage", "remove", "place", "grenade", "airstrike"});
constexpr auto class_names = std::to_array<std::string_view>({"soldier", "medic", "engineer", "fieldops", "covertops"});

constexpr int default_amount = 100;
constexpr int greatest_amount = 1'000'000;
constexpr Vec3 feet_to_origin{0, 0, 24.125F};
/// A missile is tossed up from just above the point, so that it can be seen to fall there.
constexpr Vec3 toss_height{0, 0, 16};
constexpr Vec3 toss_velocity{0, 0, 160};

std::optional<Means> read_means(RequestArguments& arguments) {
  std::vector<std::string_view> names;
  for (int means = 0; means <= static_cast<int>(Means::landmine); ++means) {
    names.push_back(to_string(static_cast<Means>(means)));
  }
  const std::optional<std::size_t> chosen = arguments.choice("means", names);
  return chosen ? std::optional(static_cast<Means>(*chosen)) : std::nullopt;
}

bool is_playing(const Level& level, int client) {
  const auto* joined = level.find<Client>(level.player(client));
  return joined != nullptr && joined->team != Team::spectator;
}

std::optional<int> first_client(const auto& wanted) {
  for (int client = 0; client < max_clients; ++client) {
    if (wanted(client)) return client;
  }
  return std::nullopt;
}

/// The team that a W:ET entity belongs to, or whose objective it is; `Team::free` if it is neither's or both's.
Team defenders_of(const Level& level, Entity entity) {
  const Entity trigger = et::objective_trigger_of(level, entity);
  if (!level.alive(trigger)) return et::team_of(level, entity);
  const bool of_axis = et::is_defended_by(level, trigger, et::axis);
  if (of_axis == et::is_defended_by(level, trigger, et::allies)) return Team::free;
  return of_axis ? et::axis : et::allies;
}

class PokePlanner {
 public:
  PokePlanner(const Poke& poke, const Level& level, JoinPolicy joining)
      : poke_(poke), level_(level), joining_(joining), is_et_(level.map().game() == GameKind::et) {}

  PokePlan plan() && {
    plan_.action = poke_.needs_entity() ? on_entity() : at_point();
    return std::move(plan_);
  }

 private:
  Input on_entity() {
    const Entity entity = entity_at(level_, poke_.slot);
    if (!entity || poke_.generation.value_or(entity.generation) != entity.generation) {
      throw InputError(fmt::format("entity {} is gone", poke_.slot));
    }
    if (poke_.kind == Poke::Kind::remove) {
      if (entity.slot < max_clients || entity == world_entity)
        throw InputError("players and the world cannot be removed");
      return input::Remove{entity};
    }
    if (poke_.team) {
      plan_.client = join(poke_.team);
    } else if (poke_.kind == Poke::Kind::damage && is_et_ && !poke_.client) {
      plan_.client = enemy_of(entity);
    } else {
      plan_.client = present_client();
    }
    if (poke_.kind == Poke::Kind::use) return input::Use{entity};
    return input::Damage{.entity = entity, .amount = poke_.amount, .means = poke_.means};
  }

  /// In W:ET only a player of the other team can harm a structure, so one joins if there is none.
  std::optional<int> enemy_of(Entity target) {
    const Team defenders = defenders_of(level_, target);
    const std::optional<int> present = first_client([&](int client) {
      return is_playing(level_, client) && et::team_of(level_, level_.player(client)) != defenders;
    });
    if (present || joining_ == JoinPolicy::forbidden || target.slot < max_clients) return present;
    return join(defenders == et::allies ? et::axis : et::allies);
  }

  Input at_point() {
    const Vec3 at = poke_.origin;
    if (poke_.kind == Poke::Kind::airstrike && !is_et_) {
      if (!has_air_strike(level_)) throw InputError("OpenArena has no air strike without --mod airstrike.lua");
      return input::ConsoleCommand{fmt::format("airstrike {} {} {}", at.x, at.y, at.z + toss_height.z)};
    }
    const std::optional<int> present = poke_.team ? std::nullopt : present_client();
    const int client = present ? *present : join(poke_.team);
    if (poke_.kind == Poke::Kind::place) return input::Place{client, at + feet_to_origin};
    const char* grenade = is_et_ ? "hand_grenade" : "grenade";
    return input::Fire{.client = client,
                       .missile = poke_.kind == Poke::Kind::grenade ? grenade : "smoke_canister",
                       .from = at + toss_height,
                       .direction = {0, 0, 1},
                       .velocity = toss_velocity};
  }

  [[nodiscard]] std::optional<int> present_client() const {
    if (!poke_.client) return first_client([&](int client) { return is_playing(level_, client); });
    if (!is_playing(level_, *poke_.client)) throw InputError(fmt::format("client {} is not playing", *poke_.client));
    return poke_.client;
  }

  /// Plans a join under the highest free client number, which an input script is least likely to want later.
  int join(std::optional<Team> team) {
    if (joining_ == JoinPolicy::forbidden) throw InputError("on a live server, this needs a player who is in the game");
    const std::optional<int> rank = first_client([&](int back) { return !level_.player(max_clients - 1 - back); });
    if (!rank) throw InputError("every client's place is taken");
    const int client = max_clients - 1 - *rank;
    input::Join request{.client = client,
                        .name = fmt::format("Tester {}", *rank + 1),
                        .team = team,
                        .in_transit = poke_.kind == Poke::Kind::place};
    if (is_et_) {
      request.team = team.value_or(et::allies);
      request.player_class = poke_.player_class;
    }
    rules_of(level_).check_join(level_, request);
    plan_.join = std::move(request);
    return client;
  }

  const Poke& poke_;
  const Level& level_;
  JoinPolicy joining_;
  bool is_et_;
  PokePlan plan_;
};

}  // namespace

Poke read_poke(RequestArguments& arguments) {
  Poke poke{.kind = static_cast<Poke::Kind>(required(arguments.choice("kind", kind_names), "kind"))};
  if (poke.needs_entity()) {
    poke.slot = required(arguments.whole("entity", 0, EntityPool::slot_limit), "entity");
    poke.generation = arguments.whole("generation", 1, UINT32_MAX);
  } else {
    poke.origin = required(arguments.point("origin"), "origin");
  }
  if (poke.kind == Poke::Kind::damage) {
    poke.amount = arguments.whole("amount", 1, greatest_amount).value_or(default_amount);
    poke.means = read_means(arguments).value_or(Means::unknown);
  }
  poke.client = arguments.whole("client", 0, max_clients - 1);
  poke.team = arguments.team("team");
  if (const auto chosen = arguments.choice("class", class_names)) poke.player_class = class_names.at(*chosen);
  if (poke.client && poke.team) throw InputError("give client for a player who is there, or team for a new one");
  return poke;
}

PokePlan plan_poke(const Poke& poke, const Level& level, JoinPolicy joining) {
  return PokePlanner(poke, level, joining).plan();
}

bool has_air_strike(const Level& level) { return level.map().game() == GameKind::et || !lua_mods_of(level).empty(); }

}  // namespace gentity::inspector
