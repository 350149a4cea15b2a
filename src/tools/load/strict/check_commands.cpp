#include "tools/load/strict/check_commands.hpp"

#include <algorithm>
#include <array>

#include "engine/core/text.hpp"
#include "gentity/player_state.hpp"
#include "net/et/limits.hpp"
#include "tools/load/client_fault.hpp"

namespace gentity::load {
namespace {

using Words = std::span<const std::string>;

constexpr int last_skill = 6;
constexpr int last_radio_message = 10;
constexpr std::size_t most_ballot_maps = 32;

struct ClientArgument {
  std::string_view verb;
  std::size_t place;
  bool may_be_negative = false;  ///< Such a number is a report.
};

constexpr std::array<ClientArgument, 14> client_arguments{{{"chat", 2},
                                                           {"tchat", 2},
                                                           {"vchat", 2},
                                                           {"vtchat", 2},
                                                           {"vbchat", 2},
                                                           {"vschat", 1},
                                                           {"gstats", 1},
                                                           {"ws", 1},
                                                           {"wws", 1},
                                                           {"application", 1, true},
                                                           {"invitation", 1, true},
                                                           {"proposition", 1, true},
                                                           {"proposition", 2, true},
                                                           {"complaint", 1, true}}};

/// A missing word reads as 0.
int number_at(Words words, std::size_t place) { return place < words.size() ? leading_int(words[place]) : 0; }

void check_client(Words words, std::size_t place) {
  require(is_up_to(number_at(words, place), max_clients - 1), Check::command_indices, "{} names client {}", words[0],
          number_at(words, place));
}

/// A count, and so many rows of seven numbers that each start with a client. Returns the count.
int check_rows(Words words, std::size_t count_place) {
  constexpr std::size_t row = 7;
  const int count = number_at(words, count_place);
  require(count == 0 || (is_up_to(count, max_clients) && count_place + count * row < words.size()),
          Check::command_lists, "{} counts {} rows, and has {} words", words[0], count, words.size());
  for (int i = 0; i < count; ++i) check_client(words, count_place + 1 + i * row);
  return count;
}

/// Each weapon's best player is seven numbers: a slot from 1, and then the client.
void check_best_players(Words words) {
  for (std::size_t place = 1; number_at(words, place) != 0; place += 7) check_client(words, place + 1);
}

/// What is wrong with the entries of `entnfo`; empty if nothing is.
std::string command_map_fault(Words words, bool has_layers) {
  struct Kind {
    bool has_yaw;
    int last_data;
  };
  constexpr Kind player{true, max_clients - 1};
  constexpr Kind indicator{false, net::q3::no_number};
  constexpr Kind mine{true, 2};
  constexpr Kind trigger{false, net::et::last_trigger};
  constexpr std::array kinds{player,    player, player,  player,  indicator, indicator,
                             indicator, mine,   trigger, trigger, trigger};

  const std::int64_t count = std::int64_t{number_at(words, 1)} + number_at(words, 2);
  if (number_at(words, 1) < 0 || number_at(words, 2) < 0) return "a count below 0";
  std::size_t place = 3;
  for (std::int64_t entry = 0; entry < count; ++entry) {
    const int kind = number_at(words, place);
    if (!is_up_to(kind, std::ssize(kinds) - 1)) return fmt::format("an entry of kind {}", kind);
    place += 4 + (has_layers ? 1 : 0) + (kinds.at(kind).has_yaw ? 1 : 0);
    if (place > words.size()) return fmt::format("fewer than the {} entries that it counts", count);
    const int data = number_at(words, place - 1);
    if (!is_up_to(data, kinds.at(kind).last_data)) return fmt::format("{} in an entry of kind {}", data, kind);
  }
  return place < words.size() ? "more numbers than its entries take" : "";
}

}  // namespace

void CommandChecker::check(Words words) {
  const std::string& verb = words[0];
  require(words.size() <= net::et::most_tokens, Check::client_capacity, "{} has {} words", verb, words.size());
  for (const ClientArgument& argument : client_arguments) {
    if (argument.verb == verb && (!argument.may_be_negative || number_at(words, argument.place) >= 0)) {
      check_client(words, argument.place);
    }
  }
  if (verb == "xpgain") {
    require(is_up_to(number_at(words, 1), last_skill), Check::command_indices, "xpgain names skill {}",
            number_at(words, 1));
  } else if (verb == "vschat") {
    require(is_up_to(number_at(words, 2), last_radio_message), Check::command_indices, "vschat names message {}",
            number_at(words, 2));
  } else if (verb == "sc0" || verb == "sc1") {
    score_rows_ = verb == "sc0" ? check_rows(words, 3) : score_rows_ + check_rows(words, 1);
    require(score_rows_ <= max_clients, Check::command_lists, "the scoreboard has {} rows", score_rows_);
  } else if (verb == "tinfo") {
    check_rows(words, 1);
  } else if (verb == "bstats" || verb == "wbstats") {
    check_best_players(words);
  } else if (verb == "immaplist") {
    require(words.size() <= 2 + 4 * most_ballot_maps, Check::command_lists, "a ballot has more than {} maps",
            most_ballot_maps);
  } else if (verb == "entnfo") {
    const std::string found = command_map_fault(words, has_layers.value_or(false));
    require(found.empty() || (!has_layers && command_map_fault(words, true).empty()), Check::command_lists,
            "entnfo has {}", found);
  }
}

}  // namespace gentity::load
