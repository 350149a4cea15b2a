#include "engine/level/shader_swap.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "gentity/hooks.hpp"

namespace gentity {
namespace {

/// A client keeps no more swaps than this.
constexpr std::size_t most_swaps = 128;

struct ShaderSwap {
  static constexpr std::string_view part_name = "shader_swap";

  std::string from;
  std::string to;
  Time time{};

  void declare(Fields& fields) {
    fields.key("targetShaderName", from, "The shader to replace when this fires.");
    fields.key("targetShaderNewName", to, "The shader to draw instead.");
    fields.state("time", time);
  }
};

/// A part of the world that lists the swaps in force.
struct ShaderSwaps {
  static constexpr std::string_view part_name = "shader_swaps";

  std::vector<ShaderSwap> swaps;

  void declare(Fields& fields) { fields.state("swaps", swaps); }
};

}  // namespace

void declare_shader_swaps(Registry& registry) {
  registry.add_common_keys(part<ShaderSwap>);
  registry.add(part<ShaderSwaps>);
}

void publish_shader_swap(Level& level, Entity firer) {
  auto* swap = level.find<ShaderSwap>(firer);
  if (swap == nullptr || swap->from.empty() || swap->to.empty()) return;
  swap->time = level.now();
  if (rules_of(level).constants.shader_swap_configstring == 0) {
    raise(level, ShaderSwapped{swap->from, swap->to});
    return;
  }

  std::vector<ShaderSwap>& swaps = level.add<ShaderSwaps>(world_entity).swaps;
  const auto earlier =
      std::ranges::find_if(swaps, [&](const ShaderSwap& other) { return equal_ignoring_case(other.from, swap->from); });
  if (earlier != swaps.end()) {
    *earlier = *swap;
  } else if (swaps.size() < most_swaps) {
    swaps.push_back(*swap);
  }

  std::string text;
  for (const ShaderSwap& each : swaps) text += fmt::format("{}={}:{:5.2f}@", each.from, each.to, to_seconds(each.time));
  outbox_of(level).set_configstring(rules_of(level).constants.shader_swap_configstring, std::move(text));
}

}  // namespace gentity
