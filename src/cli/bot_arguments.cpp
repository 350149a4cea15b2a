#include "cli/bot_arguments.hpp"

namespace gentity::cli {
namespace {

/// Keeps empty pieces, so that they are refused.
std::vector<std::string_view> pieces_of(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t from = 0; from <= text.size(); from += pieces.back().size() + 1) {
    pieces.push_back(text.substr(from, text.find(separator, from) - from));
  }
  return pieces;
}

int read_skill(std::string_view option, std::string_view text) {
  return read_number(option, text, static_cast<int>(bots::least_skill), static_cast<int>(bots::most_skill));
}

BotArguments::Group read_group(const std::string& text) {
  const std::vector<std::string_view> pieces = pieces_of(text, ':');
  if (pieces.size() < 2 || pieces.size() > 3) {
    throw InputError("--team needs SIDE:N or SIDE:N:SKILL, such as allies:6, not " + in_quotes(text));
  }
  return {playtest::side_named(pieces[0]), read_number<int>("N of --team", pieces[1], 0, max_clients),
          pieces.size() == 3 ? std::optional(read_skill("SKILL of --team", pieces[2])) : std::nullopt};
}

}  // namespace

void add_bots(Options& options, BotArguments& arguments) {
  options.text("--bots", "N", "Add this many bots, shared evenly between the teams", [&](const std::string& text) {
    arguments.count = read_number<int>("--bots", text, 0, max_clients);
    arguments.words.insert(arguments.words.end(), {"--bots", text});
  });
  options.text("--skill", "1..5", "The bots' skill; by default 4. A list, such as 5,1, is dealt out in turn",
               [&](const std::string& text) {
                 for (const std::string_view piece : pieces_of(text, ',')) {
                   arguments.skills.push_back(read_skill("--skill", piece));
                 }
                 arguments.words.insert(arguments.words.end(), {"--skill", text});
               });
  options.repeated("--team", "SIDE:N[:SKILL]", "Add bots to red, blue, axis, allies, attackers or defenders",
                   [&](const std::string& text) {
                     arguments.teams.push_back(read_group(text));
                     arguments.words.insert(arguments.words.end(), {"--team", text});
                   });
}

playtest::Lineup lineup_of(const BotArguments& arguments) {
  playtest::Lineup lineup;
  std::size_t turn = 0;
  const auto add = [&](const BotArguments::Group& group) {
    for (int i = 0; i < group.count; ++i) {
      const bool takes_a_turn = !group.skill && !arguments.skills.empty();
      lineup.push_back({group.side, takes_a_turn ? arguments.skills[turn++ % arguments.skills.size()]
                                                 : group.skill.value_or(playtest::usual_skill)});
    }
  };
  std::ranges::for_each(arguments.teams, add);
  add({.count = arguments.count});
  if (lineup.empty() && !arguments.skills.empty()) throw InputError("--skill needs bots, from --bots or --team");
  if (lineup.size() > max_clients) {
    throw InputError(
        fmt::format("--bots and --team add {} bots, and a level has at most {} players", lineup.size(), max_clients));
  }
  return lineup;
}

}  // namespace gentity::cli
