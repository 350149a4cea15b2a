// Measures the bots against their targets.
//
//   bench_bots [PART...] [--seconds N] [--matches N] [--every N] [--maps A,B]
//
// The parts, which by default all run:
//   play    eight bots of skill 4 on the maps of stock-bots.tsv, beside the stock bots' figures there
//   duels   skill 5 against skill 1, and each skill against the one below
//   stuck   the time that bots are stuck, on every installed OpenArena map and the W:ET maps of the reference folder
//   cpu     a game second of a server with eight bots, beside the stock server with its own
// The options take a sample. `--every` and `--maps` choose the maps of `stuck`.
#include "bots/bots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <ctime>
#include <regex>
#include <set>
#include <sstream>
#include <thread>

#include "engine/content/map_content.hpp"
#include "engine/core/text.hpp"
#include "gentity/gentity.hpp"
#include "nav/graph_cache.hpp"
#include "platform/cache_folder.hpp"
#include "platform/file.hpp"
#include "protocols/protocols.hpp"
#include "server/server.hpp"
#include "stock_server.hpp"
#include "tools/playtest/playtest.hpp"
#include "tools/playtest/statistics.hpp"

namespace gentity::test {
namespace {

using playtest::Figures;
using playtest::per_bot_minute;
using playtest::ratio;

constexpr int bot_count = 8;
constexpr int capture_the_flag = 4;

struct Options {
  std::set<std::string> parts;
  std::optional<Time> seconds;
  std::optional<int> matches;
  std::size_t every = 1;
  std::vector<std::string> maps;
};

/// A row of stock-bots.tsv. The rates are for each bot-minute.
struct StockRow {
  std::string map;
  int game_type = 0;
  double kills = 0;
  double world_deaths = 0;
  double captures = 0;  ///< In a match of `stock_match`.
};

constexpr Time stock_match = 600s;

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::vector<StockRow> stock_rows() {
  std::vector<StockRow> rows;
  for (const std::string& line : split(read_file(reference_file("data/reference/stock-bots.tsv"), 1 << 20), '\n')) {
    const std::vector<std::string> cells = split(line, '\t');
    if (line.starts_with('#') || cells.size() < 9 || cells[0] == "map") continue;
    const bool is_ctf = cells[1] == "ctf";
    StockRow& row =
        rows.emplace_back(StockRow{cells[0], is_ctf ? capture_the_flag : 0, std::stod(cells[2]), std::stod(cells[5])});
    const std::vector<std::string> captures = is_ctf ? split(cells[8], ',') : std::vector<std::string>();
    for (const std::string& each : captures) row.captures += std::stod(each) / static_cast<double>(captures.size());
  }
  return rows;
}

Map load(const std::string& name) {
  Map map = Map::load(name);
  nav::cache_graphs_in(map, user_cache_folder());
  return map;
}

playtest::Results play(const Map& map, playtest::Lineup lineup, int game_type, int matches, Time seconds) {
  playtest::PlaytestOptions options{.lineup = std::move(lineup), .matches = matches, .seconds = seconds};
  if (map.game() == GameKind::arena) options.settings = {{"g_gametype", std::to_string(game_type)}};
  return playtest::play_matches(map, options);
}

std::string_view verdict(bool is_met) { return is_met ? "" : "  MISSED"; }

void measure_play(const Options& options) {
  const int matches = options.matches.value_or(12);
  const Time seconds = options.seconds.value_or(stock_match);
  fmt::print("\n{} matches of {} s. Targets: 80% of the stock kills, no more world deaths, as many captures in all.\n",
             matches, seconds / 1s);
  fmt::print("{:<12}{:>8}{:>7}{:>7}{:>14}{:>7}{:>10}{:>7}\n", "map", "kills", "stock", "share", "world deaths", "stock",
             "captures", "stock");
  double ours = 0;
  double theirs = 0;
  for (const StockRow& stock : stock_rows()) {
    const Figures sum = totals(play(load(stock.map), playtest::Lineup(bot_count), stock.game_type, matches, seconds));
    const double kills = per_bot_minute(sum.kills, sum);
    // The stock figures have two decimals.
    const double deaths = std::round(100 * per_bot_minute(sum.world_deaths, sum)) / 100;
    const double captures = ratio(sum.captures, matches) * ratio(stock_match, seconds);
    fmt::print("{:<12}{:>8.2f}{:>7.2f}{:>6.0f}%{:>14.2f}{:>7.2f}{:>10.1f}{:>7.1f}{}\n", stock.map, kills, stock.kills,
               100 * kills / stock.kills, deaths, stock.world_deaths, captures, stock.captures,
               verdict(kills >= 0.8 * stock.kills && deaths <= stock.world_deaths));
    ours += captures;
    theirs += stock.captures;
  }
  fmt::print("captures in all: {:.1f}, and the stock bots' {:.1f}{}\n", ours, theirs, verdict(ours >= theirs));
}

void measure_duels(const Options& options) {
  const int matches = options.matches.value_or(10);
  const Time seconds = options.seconds.value_or(300s);
  fmt::print(
      "\nDuels of {} s with no handicaps: the better skill's wins of {}, and the kills. Target: 9 of 10 for 5 against "
      "1.\n",
      seconds / 1s, matches);
  for (const StockRow& stock : stock_rows()) {
    if (stock.game_type != 0) continue;
    const Map map = load(stock.map);
    fmt::print("{:<12}", stock.map);
    bool is_met = true;
    for (const auto& [better, worse] : {std::pair(5, 1), {5, 4}, {4, 3}, {3, 2}, {2, 1}}) {
      int wins = 0;
      std::array<playtest::Count, 2> kills{};
      for (const playtest::MatchResult& match :
           play(map, {{.skill = worse}, {.skill = better}}, 0, matches, seconds).matches) {
        std::array<int, 2> scores{};
        for (const playtest::PlayerResult& player : match.players) {
          scores.at(player.skill == better ? 0 : 1) = player.score;
          kills.at(player.skill == better ? 0 : 1) += player.kills;
        }
        wins += scores[0] > scores[1] ? 1 : 0;
      }
      fmt::print("  {} v {}: {:>2} ({:>3}:{:<3})", better, worse, wins, kills[0], kills[1]);
      is_met = is_met && (better - worse < 4 || wins * 10 >= matches * 9);
    }
    fmt::print("{}\n", verdict(is_met));
  }
}

std::vector<std::string> all_maps() {
  std::vector<std::string> maps = list_maps();
  std::set<std::string> archives;
  for (const auto& file : std::filesystem::directory_iterator(reference_file("data/et/pk3")))
    archives.insert(file.path().string());
  maps.insert(maps.end(), archives.begin(), archives.end());
  return maps;
}

/// Capture the flag on a map that has both flags, and otherwise free for all.
int usual_game_type(const Map& map) {
  if (map.game() != GameKind::arena) return 0;
  const Level level = open_level(map, LevelOptions{.settings = {{"g_gametype", std::to_string(capture_the_flag)}}});
  const auto has = [&](std::string_view flag) { return !entities_of_class(level, flag).empty(); };
  return has("team_CTF_redflag") && has("team_CTF_blueflag") ? capture_the_flag : 0;
}

void print_times(std::string_view name, const playtest::BotTime& time, std::string_view rest) {
  const auto share = [&](Time part) { return 100 * ratio(part, time.total); };
  fmt::print("{:<20}{:>6.2f}{:>6.1f}{:>6.1f}{:>7.1f}{:>6.1f}{:>7.1f}{}\n", name, share(time.stuck), share(time.dead),
             share(time.not_free), share(time.fighting), share(time.working), share(time.guarding), rest);
  std::fflush(stdout);
}

void measure_stuck(const Options& options) {
  const Time seconds = options.seconds.value_or(300s);
  fmt::print(
      "\nPercent of the bots' time in {} s: stuck, and left out. Targets: under 1 in all, and under 5 on each map.\n",
      seconds / 1s);
  fmt::print("{:<20}{:>6}{:>6}{:>6}{:>7}{:>6}{:>7}{:>7}{:>7}\n", "map", "stuck", "dead", "held", "fight", "work",
             "guard", "kills", "world");
  const std::vector<std::string> maps = options.maps.empty() ? all_maps() : options.maps;
  playtest::BotTime all;
  std::pair<double, std::string> worst;
  for (std::size_t i = 0; i < maps.size(); i += options.every) {
    const Map map = load(maps[i]);
    const playtest::Results results = play(map, playtest::Lineup(map.game() == GameKind::et ? 12 : bot_count),
                                           usual_game_type(map), options.matches.value_or(1), seconds);
    const Figures sum = totals(results);
    std::string rest =
        fmt::format("{:>7.2f}{:>7.2f}", per_bot_minute(sum.kills, sum), per_bot_minute(sum.world_deaths, sum));
    const std::vector<playtest::StuckPlace> places = results.tallies.stuck_places.rows();
    if (const auto most = std::ranges::max_element(places, {}, &playtest::StuckPlace::total); most != places.end())
      rest += fmt::format("  most at {}, {} s, {}: {}", fmt::join(most->origin, " "), most->began / 1s, most->bot,
                          most->doing);
    print_times(map.name(), sum.time, rest);
    all.add(sum.time);
    worst = std::max(worst, {ratio(sum.time.stuck, sum.time.total), map.name()});
  }
  print_times("all", all, verdict(ratio(all.stuck, all.total) < 0.01));
  fmt::print("the worst map is {}, with {:.2f}{}\n", worst.second, 100 * worst.first, verdict(worst.first < 0.05));
}

/// The same for both servers. These are the bots of stock-bots.tsv.
std::string match_config(const StockRow& stock, std::string_view map_command) {
  std::string text = fmt::format(
      "set sv_maxclients 16; set g_gametype {}; set fraglimit 0; set capturelimit 0; set timelimit 0; set bot_nochat "
      "1\n{} {}\n",
      stock.game_type, map_command, stock.map);
  int count = 0;
  for (const char* name : {"Sarge", "Grism", "Major", "Angelyss", "Kyonshi", "Merman", "Penguin", "Gargoyle"})
    text += fmt::format("addbot {} 4 {}\n", name, count++ % 2 == 0 ? "red" : "blue");
  return text;
}

/// The milliseconds of CPU that the stock server takes for a game second, when it does not wait for the clock.
double stock_cpu(const StockRow& stock, Time seconds) {
  const ScratchFolder home;
  // The clock's settings count as cheats.
  home.write("baseoa/match.cfg", match_config(stock, "devmap") + "wait 20; echo READY\n");
  std::vector<std::string> call = stock_server_call(home);
  call.insert(call.end(), {"+set", "g_log", "games.log", "+exec", "match.cfg"});
  Process process(call, home.file("output"), {"HOME=" + home.path().string()});
  process.wait_for("READY");
  const double before = cpu_microseconds(process);
  // A few frames of 60 ms leave a remainder, which keeps the server from waiting between frames. A `wait` counts twice
  // in each frame.
  process.write(
      fmt::format("sv_fps 1000; timescale 50; fixedtime 60; wait 6; fixedtime 50; wait {}; "
                  "fixedtime 0; timescale 1; sv_fps 20; echo FINISHED\n",
                  2 * (seconds / 50ms)));
  process.wait_for("FINISHED\n");
  const double spent = cpu_microseconds(process) - before;
  process.write("quit\n");
  process.wait_for("ShutdownGame");
  process.end(SIGTERM);
  std::smatch end;
  const std::string log = home.read("baseoa/games.log");
  if (!std::regex_search(log, end, std::regex(R"((\d+):(\d\d) ShutdownGame)")))
    throw std::runtime_error("the stock server's log has no end");
  const std::int64_t played = 60 * std::stoll(end[1]) + std::stoll(end[2]);
  if (played * 10 < seconds / 1s * 9)
    throw std::runtime_error("the stock server was not sped up:\n" + process.output());
  return spent / 1000 / played;
}

double cpu_ms_since(std::clock_t start, Time played) {
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / static_cast<double>(played / 1s);
}

/// The same for our whole server, with its log and its snapshots' state, once its bots have their knowledge.
double server_cpu(const StockRow& stock, Time seconds) {
  const ScratchFolder home;
  server::Server server({.protocols = server::all_protocols(),
                         .commands = {{{"exec", home.write("match.cfg", match_config(stock, "map"))}}},
                         .home = home.path(),
                         .seed = 1},
                        {.send = [](const net::q3::Address& /*to*/, std::string_view /*bytes*/) {}});
  Time now = 1000s;
  server.start(now);
  const auto has_fired = [&](Entity player) { return is_pressing(server.level(), player, PlayerKey::attack); };
  // The bots stand still until a thread has prepared the map.
  while (std::ranges::none_of(players(server.level()), has_fired)) {
    if (now > 2000s) throw std::runtime_error("the bots do not play");
    std::this_thread::sleep_for(2ms);
    server.advance(now += 50ms);
  }
  const std::clock_t before = std::clock();
  for (const Time end = now + seconds; now < end;) server.advance(now += 50ms);
  return cpu_ms_since(before, seconds);
}

/// The same for a level and its bots alone.
double level_cpu(const StockRow& stock, Time seconds) {
  Level level =
      open_level(load(stock.map), LevelOptions{.settings = {{"g_gametype", std::to_string(stock.game_type)}}});
  bots::Bots players(bots::prepare(level));
  for (int count = 0; count < bot_count; ++count) players.add(level);
  const std::clock_t before = std::clock();
  for (; level.now() < seconds; level.frame()) players.play(level);
  return cpu_ms_since(before, seconds);
}

void measure_cpu(const Options& options) {
  if (!leave_the_network()) throw std::runtime_error("the stock server is only started in a network namespace");
  const Time seconds = options.seconds.value_or(stock_match);
  fmt::print("\nMilliseconds of CPU for a game second with eight bots, over {} s. Target: a share of 0.20.\n",
             seconds / 1s);
  fmt::print("{:<12}{:>8}{:>9}{:>7}{:>13}{:>7}\n", "map", "stock", "server", "share", "level alone", "share");
  const auto print = [](std::string_view name, double theirs, double server, double level) {
    fmt::print("{:<12}{:>8.2f}{:>9.2f}{:>7.2f}{:>13.2f}{:>7.2f}{}\n", name, theirs, server, server / theirs, level,
               level / theirs, verdict(server <= theirs / 5));
  };
  const std::vector<StockRow> rows = stock_rows();
  std::array<double, 3> means{};
  for (const StockRow& stock : rows) {
    const std::array costs{stock_cpu(stock, seconds), server_cpu(stock, seconds), level_cpu(stock, seconds)};
    print(stock.map, costs[0], costs[1], costs[2]);
    for (std::size_t i = 0; i < means.size(); ++i) means.at(i) += costs.at(i) / static_cast<double>(rows.size());
  }
  print("mean", means[0], means[1], means[2]);
}

// `cpu` comes first, since only a process with one thread can leave the network.
constexpr std::array<std::pair<std::string_view, void (*)(const Options&)>, 4> parts{
    {{"cpu", measure_cpu}, {"play", measure_play}, {"duels", measure_duels}, {"stuck", measure_stuck}}};

Options read_options(std::span<char*> words) {
  Options options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string word = words[i];
    const auto number = [&] { return std::max(leading_int(words[++i]), 1); };
    const bool has_value = i + 1 < words.size();
    if (word == "--seconds" && has_value) {
      options.seconds = std::chrono::seconds(number());
    } else if (word == "--matches" && has_value) {
      options.matches = number();
    } else if (word == "--every" && has_value) {
      options.every = number();
    } else if (word == "--maps" && has_value) {
      options.maps = split(words[++i], ',');
    } else if (std::ranges::any_of(parts, [&](const auto& part) { return part.first == word; })) {
      options.parts.insert(word);
    } else {
      throw InputError(fmt::format("{} is no part or option; see the head of bench/bots.cpp", in_quotes(word)));
    }
  }
  return options;
}

}  // namespace
}  // namespace gentity::test

int main(int argc, char** argv) try {
  const gentity::test::Options options = gentity::test::read_options({argv + 1, argv + argc});
  for (const auto& [name, measure] : gentity::test::parts) {
    if (options.parts.empty() || options.parts.contains(std::string(name))) measure(options);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
