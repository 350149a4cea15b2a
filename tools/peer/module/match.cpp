#include "match.hpp"

#include <strings.h>

#include <limits>
#include <memory>
#include <optional>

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

class Match {
 public:
  Match(Engine engine, Script script, StockGame::Proxy proxy)
      : engine_(engine), script_(std::move(script)), game_(proxy) {}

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
  void join(int number, bool to_be_placed);
  void place(Entity& entity, const Step& step);
  void apply(const Step& step);
  void apply_before(int time);
  void think(int time);
  void finish(const char* error);

  [[nodiscard]] std::int64_t count_in_use() const {
    return std::ranges::count_if(entities_, [](const Entity& entity) { return entity.in_use != 0; });
  }
  [[nodiscard]] std::int64_t count_missiles() const {
    return std::ranges::count_if(
        entities_, [](const Entity& entity) { return entity.in_use != 0 && entity.s.type == missile_type; });
  }

  Engine engine_;
  Script script_;
  StockGame game_;
  std::size_t next_step_ = 0;

  std::span<Entity> entities_;  ///< The slots that the game has opened.
  std::array<Client, max_clients> clients_;
  std::vector<int> joined_;  ///< In order.
  int level_time_ = 0;
  int wall_clock_ = 0;
  bool in_transit_ = false;  ///< A client that spawns only to be placed elsewhere touches and telefrags nothing.

  Recorder recorder_;
  Calls calls_;
  List timings_;
  std::int64_t spawn_ns_ = 0;
};

std::optional<Word> Match::intercept(Word number, Word a, Word b, Word c) {
  // Of an int, only the low half of the word is set.
  const auto client = [&]() -> Client& { return clients_.at(static_cast<int>(a)); };
  switch (number) {
    case sys::milliseconds: return wall_clock_;
    case sys::get_usercmd: *pointer_in<Usercmd>(b) = client().command; return 0;
    case sys::get_userinfo:
      std::snprintf(pointer_in<char>(b), static_cast<int>(c), "%s", client().user_info.c_str());
      return 0;
    case sys::set_userinfo: client().user_info = pointer_in<char>(b); return 0;
    case sys::print:
      if (script_.recording) recorder_.note_print(pointer_in<char>(a));
      return 0;
    case sys::entities_in_box: return in_transit_ ? std::optional<Word>(0) : std::nullopt;
    case sys::server_command:
    case sys::console_command: return 0;
    case sys::drop_client: fail(std::string("the game dropped a client: ") + pointer_in<char>(b));
    case sys::locate_data:
      if (static_cast<int>(c) != sizeof(Entity)) fail("this build of the game has another entity layout than abi.hpp");
      entities_ = {pointer_in<Entity>(a), static_cast<std::uint32_t>(b)};
      return {};
    case sys::error: finish(pointer_in<char>(a)); return {};  // The engine shuts the server down, and never returns.
    default: return {};
  }
}

void Match::join(int number, bool to_be_placed) {
  constexpr std::uint8_t machinegun = 2;
  Client& client = clients_[number];
  // The game wants a distinct 32-digit id from each client.
  client.user_info = R"(\ip\localhost\handicap\100\model\sarge\cg_predictItems\1\name\p)" + text(number) +
                     R"(\cl_guid\)" + std::string(29, '0') + text(100 + number);
  client.command.time = level_time_;
  client.command.weapon = machinegun;
  if (const Word refusal = game_.call(entry::connect, number, 1); refusal != 0) {
    fail(std::string("the game refused a client: ") + pointer_in<char>(refusal));
  }
  in_transit_ = to_be_placed;
  game_.call(entry::begin, number);
  in_transit_ = false;
  joined_.insert(std::ranges::lower_bound(joined_, number), number);
}

void Match::place(Entity& entity, const Step& step) {
  in_transit_ = true;
  if (entity.health <= 0) game_.respawn(entity);
  in_transit_ = false;
  Player& player = *entity.player;
  player.origin = step.vectors[0];
  player.view_angles = step.vectors[1];
  player.velocity = step.vectors[2];
  player.delta_angles = {};
  player.ground = no_entity;
  player.move_time = 0;
  player.move_flags &= ~timer_flags;
  game_.adopt_player_state(entity);
  engine_(sys::link, &entity);
}

void Match::apply(const Step& step) {
  Entity& entity = entities_[step.client];
  Usercmd& command = clients_[step.client].command;
  const auto& numbers = step.numbers;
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
    case Step::Kind::fire: game_.fire(numbers[0], entity, step.vectors[0], step.vectors[1]); break;
  }
}

void Match::apply_before(int time) {
  while (next_step_ < script_.steps.size() && script_.steps[next_step_].time < time) apply(script_.steps[next_step_++]);
}

void Match::think(int time) {
  for (const int number : joined_) {
    Usercmd& command = clients_[number].command;
    command.time = time;
    game_.call(entry::think, number);
    if (script_.recording) recorder_.note_command(number, command, *entities_[number].player);
  }
}

void Match::finish(const char* error) {
  Object stats;
  stats.add("spawn_ns", spawn_ns_).add("t", level_time_);
  stats.add("in_use", count_in_use()).add("missiles", count_missiles()).add("slots", entities_.size());
  if (error != nullptr) stats.add("error", error);
  if (error != nullptr && script_.recording) recorder_.write_line(stats);
  recorder_.close();
  write_stats(json(stats.add("frames", timings_)));
}

void Match::run() {
  const std::int64_t clock_ns = clock_cost_ns();
  engine_(sys::cvar_set, "sv_cheats", "0");  // The engine clears it only after its first map has loaded.
  const std::int64_t spawn_begin = cpu_ns();
  game_.call(entry::init, 0, script_.seed);
  if (script_.recording) {
    recorder_.write_frame(level_time_, entities_, joined_);
  } else {
    spawn_ns_ = cpu_ns() - spawn_begin;
  }

  int command_time = script_.cmd_length;
  for (int time = script_.frame_length; time <= script_.end_time; time += script_.frame_length) {
    calls_ = {};
    const std::int64_t begin = cpu_ns();
    // Even with delag off, the game rewinds hitscan targets to the previous frame plus the wall time since the last
    // one. A clock that is a whole frame ahead makes that rewind zero.
    wall_clock_ = time;
    for (; command_time <= time; command_time += script_.cmd_length) {
      apply_before(command_time);
      think(command_time);
    }
    apply_before(time);
    const std::int64_t middle = cpu_ns();
    level_time_ = time;
    game_.call(entry::frame, time);
    const std::int64_t end = cpu_ns();

    if (script_.recording) {
      recorder_.write_frame(level_time_, entities_, joined_);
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
