#include "server/bots/bot_host.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "gentity/game_type.hpp"
#include "server/clients.hpp"
#include "server/console.hpp"
#include "server/secrets.hpp"

namespace gentity::server {
namespace {

constexpr Time count_period = 10s;
constexpr Time wait_after_refusal = 60s;

/// Any other word leaves the choice to the game.
std::optional<Team> bot_team_named(const Level& level, const std::string& word) {
  const std::string name = lowercase(word);
  if (name.starts_with('s')) return Team::spectator;
  if (!game_type(level).teams) return std::nullopt;
  if (name == "red" || name == "r" || name == "axis") return Team::red;
  if (name == "blue" || name == "b" || name == "allies") return Team::blue;
  return std::nullopt;
}

float held_skill(float skill) { return std::clamp(skill, bots::least_skill, bots::most_skill); }

}  // namespace

BotHost::BotHost(const ServerParts& parts)
    : context_(parts.context),
      console_(parts.console),
      game_(parts.game),
      clients_(parts.clients),
      random_(context_.options.seed ? *context_.options.seed : random_number()) {
  // Its warnings quote the file.
  Cvar& file = *context_.cvars.find("g_botsFile");
  file.file_endings = {".txt", ".bot"};
  file.is_operators = true;
  console_.add_unless_modded({"addbot", "[NAME [SKILL [TEAM [DELAY [ALIAS]]]]]",
                              "Adds a bot of skill 1 to 5, after DELAY ms.",
                              [this](Words words) { add_by_command(words); }});
  console_.add_unless_modded(
      {"botlist", "", "Lists the bots that can be added.", [this](Words /*words*/) { list_definitions(); }});
}

void BotHost::play() {
  source_.check();
  if (level_count_ != context_.metrics.levels) begin_level();
  keep_least_players();

  const Level& level = game_.level();
  bool has_bots = false;
  for (int number = 0; number < max_clients; ++number) {
    ClientSlot* const slot = clients_.find(number);
    std::optional<Arrival>& arrival = arrivals_.at(number);
    if (slot == nullptr) last_teams_.at(number).reset();
    if (slot == nullptr || !slot->is_bot) {
      arrival.reset();
      bots_.release(number);
      continue;
    }
    has_bots = true;
    if (arrival && context_.now >= arrival->due) enter(*slot, std::exchange(arrival, {})->team);
    if (level.player(number) && !bots_.has(number))
      bots_.adopt(level, number, slot->bot_skill, static_cast<std::uint32_t>(random_()));
  }
  // With `bot_minplayers`, the map is learnt before the first bot comes.
  if (!has_bots && context_.cvars.number("bot_minplayers") == 0) return;
  if (const auto& knowledge = source_.current(); knowledge && knowledge != learnt_) bots_.learn(learnt_ = knowledge);
  bots_.play(level, [&](const Input& input) { clients_.apply(input); });
}

void BotHost::begin_level() {
  level_count_ = context_.metrics.levels;
  learnt_.reset();
  bots_ = bots::Bots();
}

void BotHost::add_by_command(Words words) {
  if (context_.cvars.number("bot_enable") == 0) throw InputError("no bot is added while bot_enable is 0");
  const auto word = [&](std::size_t index) { return index < words.size() ? words[index] : std::string(); };
  Request request{.definition = words.empty() ? unused_definition() : definition_named(words[0]),
                  .team = bot_team_named(game_.level(), word(2)),
                  .delay = Time(std::max(leading_int(word(3)), 0))};
  if (!word(1).empty()) request.skill = held_skill(leading_float(word(1)));
  if (!word(4).empty()) request.definition.fun_name = word(4);
  if (add(request) == nullptr) throw InputError("no slot is free for a bot; raise sv_maxclients");
}

void BotHost::list_definitions() {
  const auto row = [&](std::string_view name, std::string_view model, std::string_view file, std::string_view shown) {
    console_.print(fmt::format("{:16} {:16} {:20} {}", name, model, file, shown));
  };
  row("name", "model", "aifile", "funname");
  for (const BotDefinition& bot : definitions()) row(bot.name, bot.model, bot.ai_file, bot.fun_name);
}

ClientSlot* BotHost::add(const Request& request) {
  ClientSlot* const slot = clients_.admit_bot(bot_user_info(request.definition, request.skill), request.skill);
  if (slot == nullptr) return nullptr;
  bots_.release(slot->number);
  last_teams_.at(slot->number) = request.team;
  arrivals_.at(slot->number).reset();
  if (request.delay == 0ms) {
    enter(*slot, request.team);
  } else {
    arrivals_.at(slot->number) = {request.team, context_.now + request.delay};
  }
  return slot;
}

void BotHost::enter(ClientSlot& slot, std::optional<Team> team) try {
  const bots::BotOptions options{.client = slot.number, .team = team, .skill = slot.bot_skill};
  const input::Join choices = bots_.join_request(game_.level(), options);
  clients_.enter_world(slot, &choices);
} catch (const InputError& error) {
  clients_.drop(slot, fmt::format("was refused: {}", error.what()));
}

std::optional<Team> BotHost::team_of(const ClientSlot& slot) const {
  const auto* client = game_.level().find<Client>(clients_.player_of(slot));
  return client != nullptr ? client->team : last_teams_.at(slot.number);
}

void BotHost::keep_least_players() {
  if (context_.now < next_count_) return;
  const bool is_first = std::exchange(next_count_, context_.now + count_period) == 0ms;
  for (const ClientSlot* slot : clients_.connected()) last_teams_.at(slot->number) = team_of(*slot);
  const CvarTable& cvars = context_.cvars;
  const int wanted = cvars.number("bot_minplayers");
  const Level& level = game_.level();
  if (is_first || wanted == 0 || cvars.number("bot_enable") == 0 || match_phase(level) == MatchPhase::intermission)
    return;

  // One public slot on each side stays free, so that browsers do not show the server as full.
  const int slots = cvars.number("sv_maxclients") - cvars.server().private_clients;
  if (!game_type(level).teams) return keep_players_on(Team::free, std::min(wanted, slots - 1));
  for (const Team team : {Team::red, Team::blue}) keep_players_on(team, std::min(wanted, slots / 2 - 1));
}

void BotHost::keep_players_on(Team team, int wanted) {
  const bool counts_queue = game_type(game_.level()).duel;
  std::vector<ClientSlot*> counted = clients_.connected();
  std::erase_if(counted, [&](const ClientSlot* slot) {
    if (team != Team::free) return team_of(*slot) != team;
    return !counts_queue && team_of(*slot) == Team::spectator;
  });

  if (std::ssize(counted) < wanted) {
    ClientSlot* const slot = add({.definition = unused_definition(),
                                  .skill = held_skill(leading_float(context_.cvars.text("g_spskill"))),
                                  .team = team != Team::free ? std::optional(team) : std::nullopt});
    if (slot == nullptr || counts_queue || (clients_.player_of(*slot) && team_of(*slot) != Team::spectator)) return;
    // The game or a mod has refused it a place. Bots that only watch would fill the slots.
    clients_.drop(*slot, "found no place in the game");
    next_count_ = context_.now + wait_after_refusal;
    return;
  }
  if (std::ssize(counted) == wanted) return;
  std::erase_if(counted, [](const ClientSlot* slot) { return !slot->is_bot; });
  const auto watcher = std::ranges::find(counted, Team::spectator, [&](const auto* slot) { return team_of(*slot); });
  if (!counted.empty())
    clients_.drop(watcher != counted.end() ? **watcher : *counted.front(), "made room for a player");
}

const std::vector<BotDefinition>& BotHost::definitions() {
  const std::uint64_t map_count = game_.game_state().map_count();
  if (std::exchange(definitions_read_on_, map_count) == map_count) return definitions_;
  definitions_ = load_bot_definitions(context_);
  takes_any_name_ = definitions_.empty();
  if (takes_any_name_) definitions_ = built_in_bots();
  return definitions_;
}

BotDefinition BotHost::definition_named(const std::string& name) {
  std::vector<std::string> names;
  for (const BotDefinition& bot : definitions()) {
    if (equal_ignoring_case(bot.name, name)) return bot;
    names.push_back(bot.name);
  }
  if (takes_any_name_) return {.name = name};
  throw InputError(fmt::format("no bot is named {}{}", in_quotes(name), did_you_mean(name, names)));
}

BotDefinition BotHost::unused_definition() {
  const std::vector<BotDefinition>& all = definitions();
  const std::vector<ClientSlot*> slots = clients_.connected();
  std::vector<BotDefinition> unused;
  std::ranges::copy_if(all, std::back_inserter(unused), [&](const BotDefinition& bot) {
    return std::ranges::none_of(slots, [&](const ClientSlot* slot) { return slot->name == bot.shown_name(); });
  });
  const std::vector<BotDefinition>& choice = unused.empty() ? all : unused;
  return choice.at(random_() % choice.size());
}

}  // namespace gentity::server
