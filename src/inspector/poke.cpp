#include "inspector/poke.hpp"

#include <fmt/core.h>

#include "game/client.hpp"

namespace gentity::inspector {
namespace {

constexpr auto kind_names =
    std::to_array<std::string_view>({"use", "damage", "remove", "place", "grenade", "airstrike"});
/// In pairs of red and blue.
constexpr auto team_names = std::to_array<std::string_view>({"red", "blue", "axis", "allies"});
constexpr auto class_names = std::to_array<std::string_view>({"soldier", "medic", "engineer", "fieldops", "covertops"});

constexpr int default_amount = 100;
constexpr int greatest_amount = 1'000'000;
constexpr Vec3 feet_to_origin{0, 0, 24.125F};
/// A missile is tossed up from just above the point, so that it can be seen to fall there.
constexpr Vec3 toss_height{0, 0, 16};
constexpr Vec3 toss_velocity{0, 0, 160};

std::optional<Means> read_means(Arguments& arguments) {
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

class Plan {
 public:
  Plan(const Poke& poke, const Level& level, Joining joining) : poke_(poke), level_(level), joining_(joining) {}

  std::vector<Input> inputs() && {
    Input deed = poke_.needs_entity() ? on_entity() : at_point();
    inputs_.push_back(std::move(deed));
    return std::move(inputs_);
  }

 private:
  Input on_entity() {
    const Entity entity = level_.state().pool.at(poke_.slot);
    if (!entity || poke_.generation.value_or(entity.generation) != entity.generation) {
      throw InputError(fmt::format("entity {} is gone", poke_.slot));
    }
    if (poke_.team) throw InputError("place a player first, and then name its client");
    const std::optional<int> client = present_client();
    const Entity doer = client ? level_.player(*client) : Entity{};
    if (poke_.kind == Poke::Kind::use) return input::Use{entity, doer};
    if (poke_.kind == Poke::Kind::damage) return input::Damage{entity, poke_.amount, doer, poke_.means};
    if (entity.slot < max_clients || entity == world_entity)
      throw InputError("players and the world cannot be removed");
    return input::Remove{entity};
  }

  Input at_point() {
    const bool is_et = level_.map().game() == GameKind::et;
    const Vec3 at = poke_.origin;
    if (poke_.kind == Poke::Kind::airstrike && !is_et) {
      if (level_.state().setup.lua_mods.empty())
        throw InputError("OpenArena has no air strike without --mod airstrike.lua");
      return input::ConsoleCommand{fmt::format("airstrike {} {} {}", at.x, at.y, at.z + toss_height.z)};
    }
    const std::optional<int> present = poke_.team ? std::nullopt : present_client();
    const int client = present ? *present : join(is_et);
    if (poke_.kind == Poke::Kind::place) return input::Place{client, at + feet_to_origin};
    const char* grenade = is_et ? "hand_grenade" : "grenade";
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

  /// Takes the last free number, which an input script is least likely to want later.
  int join(bool is_et) {
    if (joining_ == Joining::forbidden) throw InputError("on a live server, this needs a player who is in the game");
    const std::optional<int> rank = first_client([&](int back) { return !level_.player(max_clients - 1 - back); });
    if (!rank) throw InputError("every client's place is taken");
    const int client = max_clients - 1 - *rank;
    input::Join request{.client = client,
                        .name = fmt::format("Tester {}", *rank + 1),
                        .team = poke_.team,
                        .in_transit = poke_.kind == Poke::Kind::place};
    if (is_et) {
      request.team = poke_.team.value_or(Team::blue);
      request.player_class = poke_.player_class;
    }
    rules_of(level_).check_join(level_, request);
    inputs_.emplace_back(std::move(request));
    return client;
  }

  const Poke& poke_;
  const Level& level_;
  Joining joining_;
  std::vector<Input> inputs_;
};

}  // namespace

Poke read_poke(Arguments& arguments) {
  Poke poke{.kind = static_cast<Poke::Kind>(required(arguments.choice("kind", kind_names), "kind"))};
  if (poke.needs_entity()) {
    poke.slot = required(arguments.whole("entity", 0, Pool::slot_limit), "entity");
    poke.generation = arguments.whole("generation", 1, UINT32_MAX);
  } else {
    poke.origin = required(arguments.point("origin"), "origin");
  }
  if (poke.kind == Poke::Kind::damage) {
    poke.amount = arguments.whole("amount", 1, greatest_amount).value_or(default_amount);
    poke.means = read_means(arguments).value_or(Means::unknown);
  }
  poke.client = arguments.whole("client", 0, max_clients - 1);
  if (const auto team = arguments.choice("team", team_names)) poke.team = *team % 2 == 0 ? Team::red : Team::blue;
  if (const auto chosen = arguments.choice("class", class_names)) poke.player_class = class_names.at(*chosen);
  if (poke.client && poke.team) throw InputError("give client for a player who is there, or team for a new one");
  return poke;
}

std::vector<Input> inputs_of(const Poke& poke, const Level& level, Joining joining) {
  return Plan(poke, level, joining).inputs();
}

}  // namespace gentity::inspector
