#include "tools/test/test_server.hpp"

#include <fmt/core.h>

#include "engine/level/client.hpp"
#include "games/et/match/carry_over.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/settings.hpp"
#include "gentity/host.hpp"
#include "tools/test/test_sandbox.hpp"

namespace gentity::map_test {
namespace {

constexpr std::size_t most_waiting_requests = 4096;

/// W:ET's game types other than the objective round hand their progress and the players' sessions on to the next level.
/// A change of map in an intermission goes on in the campaign.
void carry_match_over(TestLevel& test, std::vector<input::Join>& joins, bool changes_map) {
  const Level& level = test.level();
  if (!test.is_et() || et::format_of(level).number == et::stock_type::objective) return;
  std::ranges::move(et::carried_settings(level), std::back_inserter(test.changed_settings));
  const et::MatchProgress& progress = et::progress_of(level);
  if (changes_map && progress.campaign_length > 0 && match_phase(level) == MatchPhase::intermission) {
    const int next = (progress.campaign_map + 1) % progress.campaign_length;
    test.changed_settings.push_back({"g_currentCampaignMap", std::to_string(next)});
  }
  for (input::Join& join : joins)
    join.user_info.push_back({std::string(et::session_key), et::session_of(level, level.player(join.client))});
}

/// As on a server, the players come along, with their client numbers and teams.
void replace_test_level(lua_State* lua, const std::optional<std::string>& map) {
  TestSandbox& sandbox = TestSandbox::of(lua);
  TestLevel& test = sandbox.test_level();
  std::vector<input::Join> joins;
  for_each_player(test.level(), [&](Entity player, const Client& client) {
    joins.push_back(test.joins.at(player.slot));
    joins.back().client = static_cast<int>(player.slot);
    joins.back().team = client.team;
  });
  const bool was_et = test.is_et();
  carry_match_over(test, joins, map.has_value());
  // A kick names a player of the old level.
  std::erase_if(test.requests, [](const ServerRequest& each) { return each.kind == ServerRequest::Kind::kick; });
  test.forget_bots();
  try {
    test.open_level(map);
  } catch (const InputError& error) {
    throw UnmetExpectation(map ? "to change the map" : "to restart the map", error.what());
  }
  sandbox.use(test.level(), test.catalog());
  test.matched_events.clear();
  for (input::Join& join : joins) {
    if (test.is_et() != was_et) {
      join = {.client = join.client, .name = join.name, .user_info = join.user_info, .bot_skill = join.bot_skill};
    }
    try {
      test.level().apply(join);
    } catch (const InputError& refusal) {
      test.printed.add(fmt::format("client {} was refused: {}", join.client, refusal.what()));
      continue;
    }
    const Entity player = test.level().player(join.client);
    test.controls_of(player).home = test.level().shared(player).origin;
  }
  test.adopt_bots(test);
  test.play_frame();
}

int global_restart(lua_State* lua) {
  replace_test_level(lua, std::nullopt);
  return 0;
}

int global_change_map(lua_State* lua) {
  replace_test_level(lua, std::string(lua::text_at(lua, 1, "the map")));
  return 0;
}

constexpr auto server_function_table =
    std::to_array<luaL_Reg>({{"restart", api<global_restart>}, {"change_map", api<global_change_map>}});

}  // namespace

plan::PlaythroughOptions TestServer::hosted(plan::PlaythroughOptions options) {
  options.after_frame = [this](const Level& level) {
    using enum ServerRequest::Kind;
    for (const ServerRequest& request : server_requests(level)) {
      if (request.kind == command || request.kind == reply || requests.size() >= most_waiting_requests) continue;
      request.kind == kick ? requests.push_front(request) : requests.push_back(request);
    }
  };
  return options;
}

void carry_out_requests(lua_State* lua) {
  if (!TestSandbox::of(lua).has_level()) return;
  TestLevel& test = TestSandbox::of(lua).test_level();
  while (!test.requests.empty()) {
    const ServerRequest request = std::move(test.requests.front());
    test.requests.pop_front();
    if (request.kind != ServerRequest::Kind::kick) {
      // Only one for each call, since the new level may ask for another.
      const bool is_restart = request.kind == ServerRequest::Kind::restart_map;
      return replace_test_level(lua, is_restart ? std::nullopt : std::optional(request.text));
    }
    if (test.level().alive(request.player)) test.level().apply(input::Leave{static_cast<int>(request.player.slot)});
  }
}

std::span<const luaL_Reg> server_functions() { return server_function_table; }

}  // namespace gentity::map_test
