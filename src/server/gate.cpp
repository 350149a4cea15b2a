#include "server/gate.hpp"

#include <fmt/core.h>

#include "arena/match.hpp"
#include "core/text.hpp"
#include "net/oa/connectionless.hpp"
#include "net/oa/text.hpp"

namespace gentity::server {
namespace {

namespace oa = net::oa;

constexpr Rate wrong_password_rate{10, 1s};
/// Within this time a second `connect` is taken for a copy of the first.
constexpr Time reconnect_limit = 3s;
constexpr std::size_t longest_request = 2048;
constexpr std::size_t longest_token = 128;
constexpr std::size_t print_bytes = 1000;
constexpr std::size_t longest_rcon_answer = 64'000;

}  // namespace

void Gate::receive(const net::Address& from, std::string_view datagram) {
  if (datagram.size() > longest_request) return;
  const std::string_view request = datagram.substr(oa::connectionless_marker.size());
  if (request.starts_with(oa::connect_word)) {
    if (!allows(handshakes_, from)) return;
    if (const auto text = oa::read_connectionless(datagram)) connect(from, text->substr(oa::connect_word.size()));
    return;
  }

  const std::vector<std::string> words = oa::split_command(request.substr(0, request.find_first_of({"\n\0", 2})));
  const std::string verb = words.empty() ? "" : lowercase(words[0]);
  const std::string token = words.size() > 1 ? words[1] : "";
  if (verb == "rcon") {
    rcon(from, words);
  } else if (token.size() > longest_token) {
    return;
  } else if (verb == "getchallenge" && allows(handshakes_, from)) {
    reply(from, fmt::format("challengeResponse {} {} {}", challenges_.issue(from, context_.now), leading_int(token),
                            oa::protocol));
  } else if (verb == "getinfo" && allows(queries_, from)) {
    answer_info(from, token);
  } else if (verb == "getstatus" && allows(queries_, from)) {
    answer_status(from, token);
  }
}

bool Gate::allows(Limit& limit, const net::Address& from) {
  const bool allowed =
      limit.sources.of(from).take(limit.each, context_.now) && limit.everyone.take(limit.all, context_.now);
  if (!allowed) ++context_.metrics.rate_limited;
  return allowed;
}

/// A source that has used up its wrong passwords is not heard even with the right one, or it could go on guessing.
bool Gate::may_guess(const net::Address& from) {
  const bool allowed = wrong_passwords_.of(from).has_any(wrong_password_rate, context_.now);
  if (!allowed) ++context_.metrics.rate_limited;
  return allowed;
}

void Gate::reply(const net::Address& to, std::string_view text) { context_.send(to, oa::write_connectionless(text)); }

void Gate::answer_info(const net::Address& to, const std::string& token) {
  const Variables& variables = context_.variables;
  const int hidden = std::min(variables.number("sv_privateclients"), variables.number("sv_maxclients"));
  const std::string count = std::to_string(
      std::ranges::count_if(clients_.present(), [&](const Seat* seat) { return seat->number >= hidden; }));
  std::vector<KeyValue> info{{"protocol", std::to_string(oa::protocol)},
                             {"gamename", std::string(oa::game_name)},
                             {"mapname", game_.level().map().name()},
                             {"clients", count},
                             {"g_humanplayers", count},
                             {"sv_maxclients", std::to_string(variables.number("sv_maxclients") - hidden)},
                             {"gametype", std::to_string(static_cast<int>(arena::game_type(game_.level())))},
                             {"pure", "0"},
                             {"g_needpass", variables.needs_password() ? "1" : "0"},
                             {"hostname", variables.text("sv_hostname")}};
  if (!token.empty()) info.insert(info.begin(), {"challenge", token});
  reply(to, "infoResponse\n" + oa::write_info(info));
}

void Gate::answer_status(const net::Address& to, const std::string& token) {
  Level& level = game_.level();
  std::vector<KeyValue> info = game_.showing().server_info(level);
  if (!token.empty()) info.insert(info.begin(), {"challenge", token});
  std::string text = "statusResponse\n" + oa::write_info(info) + '\n';
  for (const Seat* seat : clients_.present()) {
    text += fmt::format("{} {} \"{}\"\n", score_of(level, seat->number), clients_.ping_of(*seat), seat->name);
  }
  reply(to, text);
}

void Gate::connect(const net::Address& from, std::string_view text) {
  const auto refuse = [&](std::string_view reason) { reply(from, fmt::format("print\n{}\n", reason)); };
  const std::vector<std::string> words = oa::split_command(oa::cleaned(text));
  Caller caller{.address = from, .user_info = oa::read_info(words.empty() ? "" : words[0])};
  const auto number = [&](std::string_view key) { return leading_int(oa::info_value(caller.user_info, key)); };
  caller.qport = static_cast<std::uint16_t>(number("qport"));
  caller.challenge = number("challenge");
  if (number("protocol") != oa::protocol) {
    return refuse(fmt::format("Server uses protocol version {} (yours is {}).", oa::protocol, number("protocol")));
  }
  if (!challenges_.accepts(from, caller.challenge, context_.now))
    return refuse("No or bad challenge for your address.");

  const std::string welcome = fmt::format("connectResponse {}", caller.challenge);
  if (const Seat* seat = clients_.find_caller(from, caller.qport); seat != nullptr && !seat->is_leaving) {
    const bool is_repeat = seat->address == from && seat->qport == caller.qport && seat->challenge == caller.challenge;
    if (is_repeat && !seat->has_spoken) return reply(from, welcome);
    if (context_.now - seat->connected_at < reconnect_limit) return;
  }

  const Variables& variables = context_.variables;
  const std::string_view password = oa::info_value(caller.user_info, "password");
  if (!password.empty() && !may_guess(from)) return;
  const auto knows = [&](std::string_view secret) {
    return !password.empty() && is_same_secret(password, oa::cleaned(variables.text(secret)));
  };
  const bool is_private = knows("sv_privatepassword");
  if (!is_private && !knows("g_password")) {
    // Clients keep a password from one server to the next, so one that could open nothing is no guess.
    if (!password.empty() && (variables.needs_password() || !variables.text("sv_privatepassword").empty())) {
      wrong_passwords_.of(from).take(wrong_password_rate, context_.now);
    }
    if (variables.needs_password()) return refuse("Invalid password");
  }
  if (!clients_.admit(caller, is_private ? 0 : variables.number("sv_privateclients"))) return refuse("Server is full");
  reply(from, welcome);
}

/// The rest of the line is one command, whatever semicolons it holds: tools pass players' words to `say`.
void Gate::rcon(const net::Address& from, Words words) {
  if (!may_guess(from)) return;
  const std::string& password = context_.variables.text("rconpassword");
  if (password.empty() || words.size() < 2 || !is_same_secret(words[1], password)) {
    wrong_passwords_.of(from).take(wrong_password_rate, context_.now);
    ++context_.metrics.bad_rcon;
    if (!allows(queries_, from)) return;
    context_.note("Bad rcon from " + to_string(from));
    return reply(from, password.empty() ? "print\nNo rconpassword set on the server.\n" : "print\nBad rconpassword.\n");
  }

  // The arguments may be secrets.
  context_.note(fmt::format("Rcon from {}: {}", to_string(from), words.size() > 2 ? words[2] : ""));
  std::string answer = words.size() > 2 ? run_(words.subspan(2)) : "";
  if (answer.size() > longest_rcon_answer) {
    answer.resize(answer.rfind('\n', longest_rcon_answer) + 1);
    answer += "The rest is too long for rcon.\n";
  }
  std::string_view rest = answer;
  do {
    // Whole lines, so that a tool can read each datagram by itself.
    const std::size_t lines = rest.size() > print_bytes ? rest.rfind('\n', print_bytes - 1) + 1 : 0;
    const std::string_view part = rest.substr(0, lines != 0 ? lines : print_bytes);
    reply(from, fmt::format("print\n{}", part));
    rest.remove_prefix(part.size());
  } while (!rest.empty());
}

}  // namespace gentity::server
