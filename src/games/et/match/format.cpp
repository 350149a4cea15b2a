#include "games/et/match/format.hpp"

#include "engine/core/definitions.hpp"
#include "engine/level/level_access.hpp"

namespace gentity::et {
namespace {

struct MatchFormats {
  std::vector<MatchFormat> all;
};

}  // namespace

void add_stock_game_type(Registry& registry, GameType type, const MatchFormat& format) {
  type.number = format.number;
  type.shown_as = format.number;
  type.teams = true;
  add_game_type(registry, std::move(type));
  registry.definitions().table<MatchFormats>().all.push_back(format);
}

const MatchFormat& format_of(const Level& level) {
  const std::vector<MatchFormat>& all = definitions_of(level).find_table<MatchFormats>()->all;
  const auto found =
      std::ranges::find(all, game_type(level).shown_as.value_or(stock_type::objective), &MatchFormat::number);
  return found != all.end() ? *found : all.front();
}

}  // namespace gentity::et
