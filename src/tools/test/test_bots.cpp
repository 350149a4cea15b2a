#include "tools/test/test_bots.hpp"

#include "engine/level/client.hpp"
#include "tools/playtest/lineup.hpp"
#include "tools/test/test_sandbox.hpp"

namespace gentity::map_test {
namespace {

std::optional<Team> bot_team_at(lua_State* lua, int index, const Level& level) {
  const playtest::Side side = index == 0 ? playtest::Side::any : playtest::side_named(lua::text_at(lua, index, "team"));
  playtest::check_lineup(level, {{side}});
  return playtest::team_for(level, side);
}

int global_add_bots(lua_State* lua) {
  TestLevel& test = TestSandbox::of(lua).test_level();
  const int count = lua::integer_at(lua, 1, "the number of bots", 1, max_clients);
  const lua::OptionTable options(lua, 2, {"team", "skill", "class"});
  bots::BotOptions choices;
  if (const int at = options.find("class")) choices.player_class = lua::text_at(lua, at, "class");
  if (const int at = options.find("skill")) {
    choices.skill =
        static_cast<float>(lua::integer_at(lua, at, "skill", to_int(bots::least_skill), to_int(bots::most_skill)));
  }
  const int team_index = options.find("team");

  lua_createtable(lua, count, 0);
  for (int i = 1; i <= count; ++i) {
    choices.team = bot_team_at(lua, team_index, test.level());
    const input::Join request = test.require_bots(test).join_request(test.level(), choices);
    test.level().apply(request);
    test.joins.at(request.client) = request;
    const Entity player = test.level().player(request.client);
    test.controls_of(player) = plan::PlayerControls();
    test.adopt_bots(test);
    lua::push_entity(lua, player);
    lua_rawseti(lua, -2, i);
  }
  test.play_frame();
  if (test.fault_at_spawn) throw test.failure_at(*test.fault_at_spawn);
  return 1;
}

constexpr auto bot_function_table = std::to_array<luaL_Reg>({{"add_bots", api<global_add_bots>}});

}  // namespace

plan::PlaythroughOptions TestBots::with_bots(plan::PlaythroughOptions options) {
  options.after_frame = [this, earlier = std::move(options.after_frame)](const Level& level) {
    if (earlier) earlier(level);
    if (bots) choose_commands(*bots);
  };
  return options;
}

bots::Bots& TestBots::require_bots(plan::Playthrough& playthrough) {
  playthrough_ = &playthrough;
  return bots ? *bots : bots.emplace(playtest::knowledge_for(playthrough.level()));
}

void TestBots::adopt_bots(plan::Playthrough& playthrough) {
  for_each_player(playthrough.level(), [&](Entity player, const Client& client) {
    const int number = static_cast<int>(player.slot);
    if (!client.is_bot() || require_bots(playthrough).has(number)) return;
    require_bots(playthrough)
        .adopt(playthrough.level(), number, client.bot_skill, playthrough.recording().header().seed);
  });
}

/// The playthrough sends every player's keys, so a bot's move becomes its keys.
void TestBots::choose_commands(bots::Bots& players) {
  Level& level = playthrough_->level();
  players.play(level, [&](const Input& input) {
    if (const auto* move = std::get_if<input::Move>(&input)) {
      playthrough_->controls_of(level.player(move->client)).keys = move->command;
    } else {
      level.apply(input);
    }
  });
}

std::span<const luaL_Reg> bot_functions() { return bot_function_table; }

int player_doing(lua_State* lua) {
  const TestLevel& test = TestSandbox::of(lua).test_level();
  const Entity player = lua::entity_at(lua, 1, "doing");
  const int client = static_cast<int>(player.slot);
  if (!is_player(test.level(), player) || !test.bots || !test.bots->has(client))
    throw lua::LuaError("only a bot can be asked what it is doing");
  const bots::BotStatus status = test.bots->status(client);
  lua::push_text(lua, to_string(status.activity));
  lua::push_text(lua, status.doing);
  return 2;
}

}  // namespace gentity::map_test
