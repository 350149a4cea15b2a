// Whatever clients type or call themselves, all that the level sends keeps its form.
#include <random>
#include <regex>
#include <set>

#include "lobby.hpp"

namespace gentity::et {
namespace {

constexpr int fuzzed_clients = 6;

/// Each server command as a pattern of its tokens: `c` is a client, `n` a number, and `t` any text.
const std::map<std::string, std::regex>& reply_forms() {
  static const auto forms = [] {
    const std::map<std::string, std::string> patterns{{"print", "t"},
                                                      {"cp", "tn?"},
                                                      {"cpm", "tn?"},
                                                      {"chat", "tc"},
                                                      {"tchat", "tcnnn"},
                                                      {"vchat", "cctnnt"},
                                                      {"vtchat", "cctnnnnnt"},
                                                      {"vbchat", "cctnnnnnt"},
                                                      {"sc0", "nnn(cnnnnnn)+"},
                                                      {"tinfo", "n(cnnnnnn)+"},
                                                      {"entnfo", "nnn*"},
                                                      {"getspawnpt", "cnc"},
                                                      {"portalcampos", "nnnnnnnn"},
                                                      {"xpgain", "cnt"},
                                                      {"complaint", "n"},
                                                      {"application", "n"},
                                                      {"invitation", "n"},
                                                      {"proposition", "nc?"},
                                                      {"aft", "n"},
                                                      {"aftc", "n"},
                                                      {"aftj", "n"},
                                                      {"gstats", "cnnn+"},
                                                      {"ws", "cnnn+"},
                                                      {"wws", "cnnn+"},
                                                      {"rws", "nn"},
                                                      {"bstats", "n+"},
                                                      {"wbstats", "n+"},
                                                      {"impt", "n+"},
                                                      {"impkd0", "n+"},
                                                      {"impkd1", "n+"},
                                                      {"imwa", "n+"},
                                                      {"imws", "n+"}};
    std::map<std::string, std::regex> made;
    for (const auto& [verb, pattern] : patterns) {
      made[verb] = std::regex_replace(std::regex_replace(pattern, std::regex("n"), "[cn]"), std::regex("t"), ".");
    }
    return made;
  }();
  return forms;
}

char kind_of_token(const std::string& token) {
  if (token.empty() || token.find_first_not_of("-.0123456789") != std::string::npos) return 't';
  return token.size() <= 2 && token.find_first_of("-.") == std::string::npos && std::stoi(token) < max_clients ? 'c'
                                                                                                               : 'n';
}

void expect_well_formed(const std::string& command) {
  const Texts tokens = client_tokens(command);
  std::string kinds;
  for (const std::string& token : std::span(tokens).subspan(1)) kinds += kind_of_token(token);
  ASSERT_TRUE(reply_forms().contains(tokens.front())) << command;
  EXPECT_TRUE(std::regex_match(kinds, reply_forms().at(tokens.front()))) << command;
  EXPECT_EQ(std::ranges::count(command, '"') % 2, 0) << command;
  EXPECT_TRUE(std::ranges::none_of(command, [](unsigned char c) { return c < ' ' && c != '\n'; })) << command;
  if (tokens.front().ends_with("chat") && tokens.front().front() != 'v') {
    EXPECT_LE(tokens.at(1).size(), 149) << command;
    EXPECT_EQ(command.find('\n'), std::string::npos) << command;
  }
}

class Typist {
 public:
  std::string bytes() {
    using namespace std::string_view_literals;
    constexpr std::array pieces{"\""sv,   "\\"sv,   ";"sv, "\n"sv, "\0"sv,       "%n"sv,
                                "//"sv,   "/*"sv,   "^"sv, "^1"sv, " "sv,        "\xC3\xA9"sv,
                                "\x80"sv, "\xFF"sv, "a"sv, "7"sv,  "\" 99 \""sv, "\\t\\9"sv};
    std::string text;
    for (std::size_t count = pick(10) == 0 ? pick(900) : pick(8); count > 0; --count)
      text += pieces.at(pick(pieces.size()));
    return text;
  }

  std::string command() {
    static const Texts verbs = client_tokens(
        "say say_team say_buddy tell vsay vsay_team vsay_buddy ignore unignore team team class rs setspawnpt "
        "getspawnpt "
        "obj score scores players kill forcetapout follow follownext followprev fireteam fireteam fireteam vote vote "
        "sgstats weaponstats wstats ws stshots topshots impt impkd imwa imws dropobj setviewpos skill recharge");
    static const Texts words = client_tokens(
        "0 1 2 3 4 5 -1 8 63 64 65 2147483647 -2147483648 99999999999 1e9 nan r b s yes no Hi create leave disband "
        "privacy apply invite propose kick warn admin medic thompson covert");
    std::string text = pick(20) == 0 ? bytes() : verbs.at(pick(verbs.size()));
    for (std::size_t count = pick(5); count > 0; --count)
      text += " " + (pick(4) == 0 ? bytes() : words.at(pick(words.size())));
    return text;
  }

  std::size_t pick(std::size_t count) { return generator_() % count; }

 private:
  std::mt19937 generator_{1};
};

TEST(AnyBytes, BreakNoCommandConfigstringOrLogLine) {
  const std::regex player_form(
      R"(n\\[^\\";\x00-\x1f]{1,35}\\t\\[123]\\c\\[0-4]\\lc\\[0-4]\\r\\(\d|10)\\m\\\d{7}\\s\\[0-4]{7}\\dn\\-1(\\l?s?w\\[1-5]?\d)*\\u\\255)");
  Lobby lobby;
  Typist typist;
  std::set<std::string> verbs_seen;
  for (int client = 0; client < fuzzed_clients; ++client) lobby.connect(client, typist.bytes());
  for (int step = 0; step < 1500 && !HasFailure(); ++step) {
    const int client = static_cast<int>(typist.pick(fuzzed_clients));
    if (typist.pick(20) == 0)
      lobby.level.apply(input::UserInfo{client, {{"name", typist.bytes()}, {"cg_uinfo", typist.bytes()}}});
    if (typist.pick(50) == 0) {
      lobby.level.apply(input::Leave{client});
      lobby.connect(client, typist.bytes());
    }
    for (int i = 0; i < 6; ++i) lobby.command(static_cast<int>(typist.pick(fuzzed_clients)), typist.command());
    lobby.pass();
    for (const ServerCommand& sent : outbox_of(lobby.level).commands()) {
      expect_well_formed(sent.text);
      verbs_seen.insert(sent.text.substr(0, sent.text.find(' ')));
    }
    EXPECT_TRUE(std::regex_match(lobby.info_of(client), player_form)) << lobby.info_of(client);
    lobby.inboxes.clear();
  }
  EXPECT_GE(verbs_seen.size(), 25);
  for (const std::string& line : lobby.lines) {
    ASSERT_TRUE(std::ranges::none_of(line, [](unsigned char c) { return c < ' '; })) << line;
  }

  Lobby restored;
  restored.level.restore(lobby.level.save());
  lobby.pass(2s);
  restored.pass(2s);
  EXPECT_EQ(restored.level.hash(), lobby.level.hash());
}

}  // namespace
}  // namespace gentity::et
