#include "bots/bots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bots/bot.hpp"
#include "bots/goal_pursuit.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "gentity/match.hpp"

namespace gentity::bots {
namespace {

/// How old a team's view of the gates may be.
constexpr Time between_gate_checks = 1s;

void check_skill(float skill) {
  const bool is_in_range = skill >= least_skill && skill <= most_skill;
  if (!is_in_range)
    throw InputError(fmt::format("a bot's skill is from {} to {}, not {}", least_skill, most_skill, skill));
}

}  // namespace

struct Bots::Data {
  struct Ways {
    std::optional<nav::Navigator> navigator;
    Time due{};
  };

  [[nodiscard]] auto find(int client) const {
    return std::ranges::find(bots, client, [](const auto& bot) { return static_cast<int>(bot->player().slot); });
  }
  [[nodiscard]] const Bot& get(int client) const {
    const auto found = find(client);
    if (found == bots.end()) throw InputError(fmt::format("client {} is not a bot", client));
    return **found;
  }

  Tactics& tactics_for(const Level& level) {
    if (!tactics) tactics = bots_of(level.map().game()).make_tactics(level, *knowledge);
    return *tactics;
  }

  const nav::Navigator& navigator_for(const Level& level, Team team) {
    Ways& own = ways.at(static_cast<std::size_t>(team));
    if (own.navigator && level.now() < own.due) return *own.navigator;
    own.due = level.now() + between_gate_checks;
    const std::shared_ptr<const nav::Graph>& graph = knowledge->terrain->graph;
    nav::GateState gates = nav::gate_state(*graph, level, team);
    if (!own.navigator || gates != own.navigator->state()) own.navigator.emplace(graph, std::move(gates));
    return *own.navigator;
  }

  void forget() {
    for (const auto& bot : bots) bot->forget();
    tactics.reset();
    ways = {};
    around = {};
    goals = {};
  }

  // A brain may refer to the tactics, and those to the knowledge, so the order of these three matters.
  std::shared_ptr<const Knowledge> knowledge;
  std::unique_ptr<Tactics> tactics;
  std::vector<std::unique_ptr<Bot>> bots;  ///< In client order.

  std::array<Ways, 3> ways;  ///< By team.
  Surroundings around;
  GoalBoard goals;
  Time played_at{};
};

Bots::Bots(std::shared_ptr<const Knowledge> knowledge) : data_(std::make_unique<Data>()) {
  learn(std::move(knowledge));
}
Bots::Bots(Bots&& other) noexcept = default;
Bots& Bots::operator=(Bots&& other) noexcept = default;
Bots::~Bots() = default;

void Bots::learn(std::shared_ptr<const Knowledge> knowledge) {
  data_->forget();
  data_->knowledge = knowledge ? std::move(knowledge) : std::make_shared<const Knowledge>();
}

input::Join Bots::join_request(const Level& level, const BotOptions& options) {
  check_skill(options.skill);
  const int client = options.client.value_or(std::countr_one(joined_clients(level)));
  if (!options.client && client >= max_clients)
    throw InputError(fmt::format("there is no room for a bot: all {} clients have joined", max_clients));
  input::Join request{.client = client,
                      .name = options.name.empty() ? fmt::format("bot{}", client) : options.name,
                      .team = options.team,
                      .player_class = options.player_class,
                      .user_info = options.user_info,
                      .bot_skill = options.skill};
  if (options.handicap) {
    if (*options.handicap < 1 || *options.handicap > 100)
      throw InputError(fmt::format("a handicap is from 1 to 100, not {}", *options.handicap));
    std::erase_if(request.user_info, [](const KeyValue& pair) { return equal_ignoring_case(pair.key, "handicap"); });
    request.user_info.push_back({"handicap", std::to_string(*options.handicap)});
  }
  data_->tactics_for(level).complete(level, request);
  return request;
}

int Bots::add(Level& level, const BotOptions& options) {
  const input::Join request = join_request(level, options);
  level.apply(request);
  adopt(level, request.client, options.skill, options.seed);
  return request.client;
}

void Bots::adopt(const Level& level, int client, float skill, std::uint32_t seed) {
  check_skill(skill);
  const Entity player = level.player(client);
  if (!player) throw InputError(fmt::format("client {} has not joined", client));
  release(client);
  const auto later =
      std::ranges::find_if(data_->bots, [&](const auto& bot) { return bot->player().slot > player.slot; });
  data_->bots.insert(later, std::make_unique<Bot>(player, skill, seed));
}

void Bots::remove(Level& level, int client) {
  const Entity player = data_->get(client).player();
  release(client);
  if (level.alive(player)) level.apply(input::Leave{client});
}

void Bots::release(int client) {
  const auto found = data_->find(client);
  if (found == data_->bots.end()) return;
  data_->goals.drop_claim((*found)->player());
  data_->bots.erase(found);
}

void Bots::play(Level& level) {
  play(level, [&](const Input& input) { level.apply(input); });
}

void Bots::play(const Level& level, const InputSink& send) {
  Data& data = *data_;
  if (level.paused() || data.bots.empty()) return;
  if (std::exchange(data.played_at, level.now()) > level.now()) data.forget();
  for (std::size_t i = data.bots.size(); i-- > 0;) {
    if (const Entity player = data.bots[i]->player(); !level.alive(player)) release(static_cast<int>(player.slot));
  }
  data.goals.bots.clear();
  for (const auto& bot : data.bots) data.goals.bots.push_back(bot->player());

  const bool is_playing = data.knowledge->terrain && match_phase(level) != MatchPhase::intermission;
  data.around.players.clear();
  if (is_playing) {
    survey_players(level, data.around);
    data.tactics_for(level).observe(level, data.around);
  }
  const Time time = level.next_frame_time();
  // An input may end in a bot's being removed, so each is looked up afresh.
  for (std::size_t i = 0; i < data.goals.bots.size(); ++i) {
    const Entity player = data.goals.bots[i];
    const int client = static_cast<int>(player.slot);
    const auto found = data.find(client);
    if (found == data.bots.end() || !level.alive(player)) continue;
    Bot& bot = **found;
    const auto self = std::ranges::find(data.around.players, player, &Presence::player);
    const bool has_part = self != data.around.players.end();
    if (!has_part) bot.sit_out();
    Command command = has_part ? bot.play({level, *data.knowledge->terrain, data.around,
                                           data.navigator_for(level, self->team), data.goals, *data.tactics},
                                          *self)
                               : IdleController().next_command({time, &level, player});
    command.time = time;
    for (std::string& line : bot.take_console_lines()) {
      if (level.alive(player)) send(input::ClientCommand{client, std::move(line)});
    }
    if (level.alive(player)) send(input::Move{client, command});
    // The later bots see this one where their shots will find it.
    if (const PlayerState* state = has_part ? level.player_state(player) : nullptr) follow_move(*state, *self);
  }
}

std::vector<int> Bots::clients() const {
  std::vector<int> numbers;
  numbers.reserve(data_->bots.size());
  for (const auto& bot : data_->bots) numbers.push_back(static_cast<int>(bot->player().slot));
  return numbers;
}

bool Bots::has(int client) const { return data_->find(client) != data_->bots.end(); }
Activity Bots::activity(int client) const { return data_->get(client).activity(); }
std::vector<Vec3> Bots::route(int client) const { return data_->get(client).route(); }

BotStatus Bots::status(int client) const {
  const Bot& bot = data_->get(client);
  const Intent* intent = bot.intent();
  if (intent == nullptr) return {.skill = bot.skill().level};
  return {bot.activity(), intent->doing, intent->goal, intent->place, intent->enemy, bot.skill().level};
}

}  // namespace gentity::bots
