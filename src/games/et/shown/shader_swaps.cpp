#include "games/et/shown/shader_swaps.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/script/client_effects.hpp"
#include "games/et/shown/map_strings.hpp"

namespace gentity::et {

void note_shader_swap(Level& level, std::string_view from, std::string_view to) {
  constexpr std::size_t most_swaps = 128;
  const ClientEffects::ShaderSwap swap{std::string(from), std::string(to), level.now()};
  auto& swaps = level.get<ClientEffects>(world_entity).noted_swaps;
  const auto earlier =
      std::ranges::find_if(swaps, [&](const auto& other) { return equal_ignoring_case(other.from, from); });
  if (earlier != swaps.end()) {
    *earlier = swap;
  } else if (swaps.size() < most_swaps) {
    swaps.push_back(swap);
  }
}

void publish_shader_swaps(Level& level) {
  auto& effects = level.get<ClientEffects>(world_entity);
  effects.published_swaps = effects.noted_swaps;
  std::string text;
  for (const ClientEffects::ShaderSwap& swap : effects.published_swaps) {
    const int from = shader_index(level, swap.from);
    const int to = shader_index(level, swap.to);
    if (from != 0 && to != 0) text += fmt::format("{}={}:{:5.2f}@", from, to, to_seconds(swap.time));
  }
  set_configstring(level, configstring::shader_swaps, std::move(text));
}

}  // namespace gentity::et
