#include "protocols/openarena/next_map.hpp"

#include <fmt/core.h>

#include <random>

#include "engine/core/text.hpp"
#include "net/q3/text.hpp"
#include "server/map_rotation.hpp"
#include "server/secrets.hpp"

namespace gentity::server::openarena {
namespace {

/// So many maps of a pool may fail to load in a row.
constexpr std::size_t most_picks = 10;

/// That of the game type which the next level will have. Throws `InputError`.
std::vector<std::string> map_pool(const Context& context, const InstalledMaps& installed) {
  const Cvar& game_type = context.cvars.all().at("g_gametype");
  const std::string type = game_type.next.value_or(game_type.value);
  const std::vector<KeyValue> pools = net::q3::read_info(context.cvars.text("g_mappools"));
  const std::string name(net::q3::info_value(pools, type));
  if (name.empty()) throw InputError(fmt::format("g_mappools names no file for game type {}", type));
  std::optional<GameFile> file = installed.read(name);
  // The game's archives hold their pools under this ending, so that an operator's own come first.
  if (!file) file = installed.read(name + ".org");
  if (!file) throw InputError(fmt::format("there is no file {}", in_quotes(name)));
  std::vector<std::string> maps = installed.listed_in(*file);
  if (maps.empty()) throw InputError(fmt::format("{} lists no map that is installed", file->name));
  return maps;
}

std::vector<Statement> picks_from_pool(const Context& context, const InstalledMaps& installed) {
  std::vector<std::string> maps = map_pool(context, installed);
  if (maps.size() > 1) std::erase(maps, lowercase(context.cvars.text("mapname")));
  const std::optional<std::uint32_t> seed = context.options.seed;
  std::mt19937 random(seed ? *seed + static_cast<std::uint32_t>(context.metrics.levels) : random_number());
  std::vector<Statement> steps;
  while (!maps.empty() && steps.size() < most_picks) {
    std::swap(maps[random() % maps.size()], maps.back());
    steps.push_back({{"map", std::move(maps.back())}});
    maps.pop_back();
  }
  return steps;
}

}  // namespace

std::vector<Statement> steps_to_next_map(const Context& context, const InstalledMaps& installed) {
  const CvarTable& cvars = context.cvars;
  try {
    if (cvars.number("g_autonextmap") != 0) return picks_from_pool(context, installed);
  } catch (const InputError& error) {
    installed.warn_once(fmt::format("g_autonextmap picks no map: {}", error.what()));
  }
  const auto first_step = cvars.all().find("d1");
  const bool has_rotation = first_step != cvars.all().end() && !first_step->second.value.empty();
  if (!has_rotation || !equal_ignoring_case(cvars.server().next_map, same_map_again)) return {};
  return parse_statements("set nextmap \"vstr d2\"; vstr d1");
}

}  // namespace gentity::server::openarena
