#include "match.hpp"

#include <strings.h>

#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include "console.hpp"
#include "recorder.hpp"
#include "script.hpp"
#include "stock_game.hpp"

namespace peer {
namespace {

/// What reading the clock adds to an interval.
std::int64_t clock_cost_ns() {
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (int i = 0; i < 200; ++i) {
    const std::int64_t begin = cpu_ns();
    least = std::min(least, cpu_ns() - begin);
  }
  return least;
}

bool is_living(const Player& player) {
  return player.move_type == 0 && player.stats[health_stat] > 0 && (player.move_flags & follow_flag) == 0;
}

class Match {
 public:
  Match(Engine engine, Script script, StockGame::Proxy proxy)
      : engine_(engine), script_(std::move(script)), proxy_(proxy), game_(std::in_place, proxy) {}

  void run();

  /// Answers a call of the game's, or passes it on to the engine.
  Word serve(Word number, Word a, Word b, Word c, Word d, Word e, Word f, Word g) {
    ++calls_.all;
    if (number == sys::trace) {
      ++calls_.traces;
    } else if (number == sys::link) {
      ++calls_.links;
    } else if (number == sys::cvar_register && strcasecmp(pointer_in<char>(b), "sv_maxclients") == 0) {
      b = word_of("peer_maxclients");  // The engine keeps one unused slot, and the game sees 64.
    } else if (const std::optional<Word> answer = intercept(number, a, b, c)) {
      return *answer;
    }
    return engine_(number, a, b, c, d, e, f, g);
  }

 private:
  struct Client {
    Usercmd command{};
    std::string user_info;
  };

  /// In this frame.
  struct Calls {
    std::int64_t all = 0;
    std::int64_t traces = 0;
    std::int64_t links = 0;
  };

  /// Nothing if the call is for the engine.
  std::optional<Word> intercept(Word number, Word a, Word b, Word c);
  /// The calls that only `peer match` records or answers.
  std::optional<Word> intercept_for_match(Word number, Word a, Word b, Word c);
  void set_configstring(int index, const std::string& value);
  void join(int number, bool to_be_placed);
  void enter(int number, bool is_first_time, bool to_be_placed);
  void leave(int number);
  void run_client_command(int number, const std::string& line);
  Console::Actions console_actions();
  void ask_for_restart(int seconds);
  void restart();
  void play_frame(int time);
  void write_frame();
  void place(Entity& entity, const Step& step);
  void apply(const Step& step);
  void apply_before(int time);
  void think(int time);
  void finish(const char* error);

  [[nodiscard]] bool has_joined(int number) const { return std::ranges::binary_search(joined_, number); }
  [[nodiscard]] int cvar_number(const char* name) const { return static_cast<int>(engine_(sys::cvar_number, name)); }
  [[nodiscard]] std::int64_t count_in_use() const {
    return std::ranges::count_if(entities_, [](const Entity& entity) { return entity.in_use != 0; });
  }
  [[nodiscard]] std::int64_t count_missiles() const {
    return std::ranges::count_if(
        entities_, [](const Entity& entity) { return entity.in_use != 0 && entity.s.type == missile_type; });
  }

  Engine engine_;
  Script script_;
  StockGame::Proxy proxy_;
  std::optional<StockGame> game_;
  std::size_t next_step_ = 0;

  std::span<Entity> entities_;  ///< The slots that the game has opened.
  std::array<Client, max_clients> clients_;
  std::vector<int> joined_;  ///< In order.
  int level_time_ = 0;
  int wall_clock_ = 0;
  bool in_transit_ = false;  ///< A client that spawns only to be placed elsewhere touches and telefrags nothing.

  std::vector<std::string> arguments_;  ///< Of the command that the game is running.
  Console console_{engine_, console_actions()};
  std::array<std::string, 1024> configstrings_;
  std::vector<std::string> tokens_;  ///< Of the entity text.
  std::size_t next_token_ = 0;
  std::optional<int> restart_at_;
  int game_type_ = 0;
  bool needs_load_ = false;  ///< Only the engine can load a map, so the match ends here.

  Recorder recorder_;
  Calls calls_;
  List timings_;
  std::int64_t spawn_ns_ = 0;
};

std::optional<Word> Match::intercept(Word number, Word a, Word b, Word c) {
  // Of an int, only the low half of the word is set.
  const auto client = [&]() -> Client& { return clients_.at(static_cast<int>(a)); };
  if (script_.output == Output::match) {
    if (const std::optional<Word> answer = intercept_for_match(number, a, b, c)) return answer;
  }
  switch (number) {
    case sys::milliseconds: return wall_clock_;
    case sys::get_usercmd: *pointer_in<Usercmd>(b) = client().command; return 0;
    case sys::get_userinfo:
      std::snprintf(pointer_in<char>(b), static_cast<int>(c), "%s", client().user_info.c_str());
      return 0;
    case sys::set_userinfo: client().user_info = pointer_in<char>(b); return 0;
    case sys::print:
      if (script_.output == Output::frames) recorder_.note_print(pointer_in<char>(a));
      return 0;
    case sys::argc: return std::ssize(arguments_);
    case sys::argv: {
      const auto index = static_cast<std::uint32_t>(a);
      std::snprintf(pointer_in<char>(b), static_cast<int>(c), "%s",
                    index < arguments_.size() ? arguments_[index].c_str() : "");
      return 0;
    }
    case sys::entities_in_box: return in_transit_ ? std::optional<Word>(0) : std::nullopt;
    case sys::server_command:
    case sys::console_command: return 0;
    case sys::drop_client: leave(static_cast<int>(a)); return 0;
    case sys::locate_data:
      if (static_cast<int>(c) != sizeof(Entity)) fail("this build of the game has another entity layout than abi.hpp");
      entities_ = {pointer_in<Entity>(a), static_cast<std::uint32_t>(b)};
      return {};
    case sys::error: finish(pointer_in<char>(a)); return {};  // The engine shuts the server down, and never returns.
    default: return {};
  }
}

std::optional<Word> Match::intercept_for_match(Word number, Word a, Word b, Word c) {
  switch (number) {
    case sys::cvar_register: console_.add_cvar(pointer_in<char>(b)); return {};
    case sys::set_configstring: set_configstring(static_cast<int>(a), b != 0 ? pointer_in<char>(b) : ""); return 0;
    case sys::server_command:
      for (const int client : joined_) {
        if (static_cast<int>(a) != -1 && static_cast<int>(a) != client) continue;
        recorder_.write_line(Object().add("command", pointer_in<const char>(b)).add("to", client));
      }
      return 0;
    case sys::console_command: console_.add_text(pointer_in<char>(b)); return 0;
    case sys::entity_token:
      // The engine gives the map's entity text only once.
      if (next_token_ == tokens_.size()) {
        if (engine_(number, a, b) == 0) return 0;
        tokens_.emplace_back(pointer_in<char>(a));
      }
      std::snprintf(pointer_in<char>(a), static_cast<int>(b), "%s", tokens_[next_token_++].c_str());
      return 1;
    case sys::write_file: {
      // With the admin system off, the game writes only its log.
      constexpr std::size_t time_stamp = 7;
      std::string line = std::string(pointer_in<char>(a), static_cast<std::uint32_t>(b)).substr(time_stamp);
      if (line.ends_with('\n')) line.pop_back();
      recorder_.write_line(Object().add("log", line.c_str()));
      return c;
    }
    default: return {};
  }
}

void Match::set_configstring(int index, const std::string& value) {
  if (std::exchange(configstrings_.at(index), value) == value) return;
  recorder_.write_line(Object().add("configstring", index).add("text", value.c_str()));
  engine_(sys::set_configstring, index, value.c_str());
}

void Match::join(int number, bool to_be_placed) {
  joined_.insert(std::ranges::lower_bound(joined_, number), number);
  enter(number, true, to_be_placed);
}

void Match::enter(int number, bool is_first_time, bool to_be_placed) {
  constexpr std::uint8_t machinegun = 2;
  Usercmd& command = clients_[number].command;
  const Usercmd held = std::exchange(command, {.time = level_time_, .weapon = machinegun});
  recorder_.forget_events(number);
  if (const Word refusal = game_->call(entry::connect, number, is_first_time ? 1 : 0); refusal != 0) {
    fail(std::string("the game refused a client: ") + pointer_in<char>(refusal));
  }
  in_transit_ = to_be_placed;
  game_->call(entry::begin, number);
  in_transit_ = false;
  if (!is_first_time) command = held;
}

void Match::leave(int number) {
  if (std::erase(joined_, number) == 0) return;
  game_->call(entry::disconnect, number);
  clients_[number] = {};
}

void Match::run_client_command(int number, const std::string& line) {
  arguments_ = words_of(line);
  for (std::string& word : arguments_) std::ranges::replace(word, ';', ' ');
  game_->call(entry::client_command, number);
}

Console::Actions Match::console_actions() {
  return {.note =
              [this](const std::string& statement) {
                if (script_.output == Output::match) recorder_.write_line(Object().add("console", statement.c_str()));
              },
          .restart = [this](int seconds) { ask_for_restart(seconds); },
          .load_map = [this] { needs_load_ = true; },
          .kick = [this](int client) { leave(client); },
          .ask_game =
              [this](const std::vector<std::string>& words) {
                arguments_ = words;
                game_->call(entry::console_command);
              }};
}

void Match::ask_for_restart(int seconds) {
  if (restart_at_ || needs_load_) return;
  if (seconds == 0 || cvar_number("g_doWarmup") != 0) return restart();
  restart_at_ = level_time_ + seconds * 1000;
  set_configstring(cs::countdown, text(*restart_at_));
}

/// The README says how this differs from the engine's.
void Match::restart() {
  constexpr int settling_time = 400;
  restart_at_.reset();
  engine_(sys::cvar_register, 0, "g_gametype", "0", 0);  // This applies a latched value.
  needs_load_ = cvar_number("g_gametype") != game_type_;
  if (needs_load_) return;

  game_->call(entry::shutdown, 1);
  for (Entity& entity : entities_) engine_(sys::unlink, &entity);
  for (int index = cs::first_model; index < cs::first_player; ++index) set_configstring(index, "");
  game_.emplace(proxy_);
  next_token_ = 0;
  level_time_ += script_.frame_length;
  game_->call(entry::init, level_time_, script_.seed, 1);
  for (const int end = level_time_ + settling_time; level_time_ < end;) play_frame(level_time_ + script_.frame_length);
  for (const int number : std::vector(joined_)) enter(number, false, false);
}

void Match::play_frame(int time) {
  wall_clock_ = level_time_ = time;
  game_->call(entry::frame, time);
}

void Match::write_frame() {
  if (script_.output == Output::frames) return recorder_.write_frame(level_time_, entities_, joined_);
  std::array<char, 8192> info{};
  engine_(sys::get_serverinfo, info.data(), static_cast<int>(info.size()));
  set_configstring(cs::server_info, info.data());
  recorder_.write_match_frame(level_time_, entities_, joined_);
}

void Match::place(Entity& entity, const Step& step) {
  in_transit_ = true;
  if (entity.health <= 0) game_->respawn(entity);
  in_transit_ = false;
  Player& player = *entity.player;
  player.origin = step.vectors[0];
  player.view_angles = step.vectors[1];
  player.velocity = step.vectors[2];
  player.delta_angles = {};
  player.ground = no_entity;
  player.move_time = 0;
  player.move_flags &= ~timer_flags;
  game_->adopt_player_state(entity);
  engine_(sys::link, &entity);
}

void Match::apply(const Step& step) {
  Entity& entity = entities_[step.client];
  Usercmd& command = clients_[step.client].command;
  const auto& numbers = step.numbers;
  // The game may have dropped the client.
  if (step.needs_player() && !has_joined(step.client)) return;
  if (script_.only_living && step.is_cheat() && !is_living(*entity.player)) return;
  switch (step.kind) {
    case Step::Kind::note: recorder_.note_input(step.text); break;
    case Step::Kind::cvar: engine_(sys::cvar_set, step.name.c_str(), step.text.c_str()); break;
    case Step::Kind::join: join(step.client, numbers[0] != 0); break;
    case Step::Kind::place: place(entity, step); break;
    case Step::Kind::cmd:
      command = {.time = command.time,
                 .angles = {numbers[0], numbers[1], numbers[2]},
                 .buttons = numbers[3],
                 .weapon = static_cast<std::uint8_t>(numbers[4]),
                 .forward = static_cast<std::int8_t>(numbers[5]),
                 .right = static_cast<std::int8_t>(numbers[6]),
                 .up = static_cast<std::int8_t>(numbers[7])};
      break;
    case Step::Kind::give:
      entity.player->stats[weapons_stat] |= 1 << numbers[0];
      entity.player->ammo.at(numbers[0]) = numbers[1];
      break;
    case Step::Kind::health:
      if (entity.health > 0) entity.health = entity.player->stats[health_stat] = numbers[0];
      break;
    case Step::Kind::armor: entity.player->stats[armor_stat] = numbers[0]; break;
    case Step::Kind::god: entity.flags = numbers[0] != 0 ? entity.flags | god_flag : entity.flags & ~god_flag; break;
    case Step::Kind::fire: game_->fire(numbers[0], entity, step.vectors[0], step.vectors[1]); break;
    case Step::Kind::info:
      clients_[step.client].user_info = step.text;
      if (has_joined(step.client)) game_->call(entry::userinfo, step.client);
      break;
    case Step::Kind::command: run_client_command(step.client, step.text); break;
    case Step::Kind::console:
      console_.add_text(step.text);
      console_.run();
      break;
    case Step::Kind::leave: leave(step.client); break;
  }
}

void Match::apply_before(int time) {
  while (next_step_ < script_.steps.size() && script_.steps[next_step_].time < time) apply(script_.steps[next_step_++]);
}

void Match::think(int time) {
  // The game may drop a client on the way.
  for (auto next = joined_.begin(); next != joined_.end();) {
    const int number = *next;
    Usercmd& command = clients_[number].command;
    command.time = time;
    game_->call(entry::think, number);
    if (script_.output == Output::frames) recorder_.note_command(number, command, *entities_[number].player);
    if (script_.output == Output::match) recorder_.collect_events(number, *entities_[number].player);
    next = std::ranges::upper_bound(joined_, number);
  }
}

void Match::finish(const char* error) {
  Object stats;
  stats.add("spawn_ns", spawn_ns_).add("t", level_time_);
  stats.add("in_use", count_in_use()).add("missiles", count_missiles()).add("slots", entities_.size());
  if (error != nullptr) stats.add("error", error);
  if (error != nullptr && script_.output != Output::timings) recorder_.write_line(stats);
  recorder_.close();
  write_stats(json(stats.add("frames", timings_)));
}

void Match::run() {
  const std::int64_t clock_ns = clock_cost_ns();
  engine_(sys::cvar_set, "sv_cheats", "0");  // The engine clears it only after its first map has loaded.
  const std::int64_t spawn_begin = cpu_ns();
  game_->call(entry::init, 0, script_.seed);
  game_type_ = cvar_number("g_gametype");
  if (script_.output != Output::timings) {
    write_frame();
  } else {
    spawn_ns_ = cpu_ns() - spawn_begin;
  }

  while (level_time_ + script_.frame_length <= script_.end_time && !needs_load_) {
    const int time = level_time_ + script_.frame_length;
    // A line for the console may restart the level, and so move its clock past this frame.
    const auto reach = [&](int moment) {
      apply_before(moment);
      return level_time_ < time && !needs_load_;
    };
    calls_ = {};
    const std::int64_t begin = cpu_ns();
    // Even with delag off, the game rewinds hitscan targets to the previous frame plus the wall time since the last
    // one. A clock that is a whole frame ahead makes that rewind zero.
    wall_clock_ = time;
    const int step = script_.cmd_length;
    for (int moment = (level_time_ / step + 1) * step; moment <= time && reach(moment); moment += step) think(moment);
    if (level_time_ >= time || !reach(time)) continue;
    const std::int64_t middle = cpu_ns();
    play_frame(time);
    const std::int64_t end = cpu_ns();

    if (script_.output != Output::timings) {
      write_frame();
      console_.run();
      if (restart_at_ && level_time_ >= *restart_at_) restart();
    } else {
      timings_.add_json(json(std::array<std::int64_t, 8>{middle - begin - clock_ns, end - middle - clock_ns,
                                                         count_in_use(), count_missiles(), std::ssize(entities_),
                                                         calls_.traces, calls_.links, calls_.all}));
    }
  }
  finish(nullptr);
}

/// The game's calls carry no context. Nor can this live on the stack, which the engine abandons after an error.
std::unique_ptr<Match> current_match;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

Word proxy(Word number, Word a, Word b, Word c, Word d, Word e, Word f, Word g) {
  return current_match->serve(number, a, b, c, d, e, f, g);
}

}  // namespace

void run_match(Engine engine, std::istream& job) {
  current_match.reset();  // Before the game is loaded again.
  current_match = std::make_unique<Match>(engine, read_script(job), proxy);
  current_match->run();
}

}  // namespace peer
