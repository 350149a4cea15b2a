#include "server/connectionless_handler.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "net/q3/connectionless.hpp"
#include "net/q3/text.hpp"

namespace gentity::server {
namespace {

namespace q3 = net::q3;

constexpr RateLimit wrong_password_rate{10, 1s};
constexpr std::size_t longest_request = 2048;
constexpr std::size_t longest_token = 128;
constexpr std::size_t print_bytes = 1000;
constexpr std::size_t longest_rcon_answer = 64'000;

}  // namespace

void ConnectionlessHandler::receive(const net::q3::Address& from, std::string_view datagram, bool hears_only_rcon) {
  if (datagram.size() > longest_request) return;
  const std::string_view request = datagram.substr(q3::connectionless_marker.size());
  if (request.starts_with(q3::connect_word)) {
    if (hears_only_rcon || !allows(handshakes_, from)) return;
    if (const auto text = q3::read_connectionless(datagram)) connect(from, text->substr(q3::connect_word.size()));
    return;
  }

  const std::vector<std::string> words = q3::split_command(request.substr(0, request.find_first_of({"\n\0", 2})));
  const std::string verb = words.empty() ? "" : lowercase(words[0]);
  const std::string token = words.size() > 1 ? words[1] : "";
  if (verb == "rcon") {
    rcon(from, words);
  } else if (hears_only_rcon || token.size() > longest_token) {
    return;
  } else if (verb == "getchallenge" && allows(handshakes_, from)) {
    admission_.challenged(from);
    reply(from, context_.protocol.challenge_response(challenges_.issue(from, context_.now), token));
  } else if (verb == "getinfo" && allows_query(from, token)) {
    answer_info(from, token);
  } else if (verb == "getstatus" && allows_query(from, "")) {
    answer_status(from, token);
  }
}

bool ConnectionlessHandler::allows(RequestLimit& limit, const net::q3::Address& from) {
  const bool allowed =
      limit.sources.of(from).take(limit.each, context_.now) && limit.everyone.take(limit.all, context_.now);
  if (!allowed) ++context_.metrics.rate_limited;
  return allowed;
}

/// A flood of queries must keep neither a master from listing the server, nor a client from joining: in some protocols
/// it asks for the info, with its challenge, on the way in.
bool ConnectionlessHandler::allows_query(const net::q3::Address& from, const std::string& token) {
  if (heartbeats_.is_master(from)) return allows(masters_queries_, from);
  const bool is_joining = !token.empty() && challenges_.accepts(from, leading_int(token), context_.now);
  return allows(is_joining ? handshakes_ : queries_, from);
}

/// A source that has used up its wrong passwords is not heard even with the right one, or it could go on guessing.
bool ConnectionlessHandler::may_try_password(const net::q3::Address& from) {
  const bool allowed = wrong_passwords_.of(from).has_room(wrong_password_rate, context_.now);
  if (!allowed) ++context_.metrics.rate_limited;
  return allowed;
}

void ConnectionlessHandler::reply(const net::q3::Address& to, std::string_view text) {
  context_.send(to, q3::write_connectionless(text));
}

void ConnectionlessHandler::answer_info(const net::q3::Address& to, const std::string& token) {
  const CvarTable& cvars = context_.cvars;
  const int hidden = std::min(cvars.server().private_clients, cvars.number("sv_maxclients"));
  PublicSlots slots{.all = cvars.number("sv_maxclients") - hidden};
  for (const ClientSlot* slot : clients_.connected()) {
    if (slot->number < hidden) continue;
    ++slots.used;
    if (!slot->is_bot) ++slots.humans;
  }
  const ProtocolFacts& facts = context_.protocol.facts;
  std::vector<KeyValue> info{{"protocol", std::to_string(facts.number)}, {"gamename", std::string(facts.game_name)}};
  std::ranges::move(context_.match->info_keys(slots), std::back_inserter(info));
  if (cvars.server().min_ping != 0) info.push_back(number_pair("minPing", cvars.server().min_ping));
  if (cvars.server().max_ping != 0) info.push_back(number_pair("maxPing", cvars.server().max_ping));
  info.push_back({"hostname", cvars.server().hostname});
  if (!token.empty()) info.insert(info.begin(), {"challenge", token});
  reply(to, "infoResponse\n" + q3::write_info(info));
}

void ConnectionlessHandler::answer_status(const net::q3::Address& to, const std::string& token) {
  std::vector<KeyValue> info = context_.match->status_keys();
  std::ranges::move(game_.snapshot_source().server_info(game_.level()), std::back_inserter(info));
  if (!token.empty()) info.insert(info.begin(), {"challenge", token});
  std::string text = "statusResponse\n" + q3::write_info(info) + '\n';
  for (const ClientSlot* slot : clients_.connected()) {
    text += fmt::format("{} {} \"{}\"\n", context_.match->score_of(slot->number), Clients::ping_of(*slot), slot->name);
  }
  reply(to, text);
}

void ConnectionlessHandler::connect(const net::q3::Address& from, std::string_view text) {
  const auto refuse = [&](std::string_view reason) { reply(from, fmt::format("print\n{}\n", reason)); };
  const Protocol& protocol = context_.protocol;
  const auto turn_away = [&](std::string_view reason) { refuse(protocol.final_refusal(reason)); };
  const std::vector<std::string> words = q3::split_command(q3::cleaned(text));
  ConnectRequest request{.address = from, .user_info = q3::read_info(words.empty() ? "" : words[0])};
  const auto number = [&](std::string_view key) { return leading_int(q3::info_value(request.user_info, key)); };
  request.qport = static_cast<std::uint16_t>(number("qport"));
  request.challenge = number("challenge");
  if (number("protocol") != protocol.facts.number) {
    return turn_away(
        fmt::format("Server uses protocol version {} (yours is {}).", protocol.facts.number, number("protocol")));
  }
  if (!challenges_.accepts(from, request.challenge, context_.now))
    return refuse("No or bad challenge for your address.");

  if (const std::string why = admission_.why_banned(request); !why.empty()) return turn_away(why);
  if (const std::string why = admission_.why_ping_is_refused(from); !why.empty()) return turn_away(why);
  if (const std::string why = context_.match->why_unfit(request.user_info); !why.empty()) return turn_away(why);

  const ServerSettings& settings = context_.cvars.server();
  const std::string welcome = protocol.connect_response(request.challenge);
  if (const ClientSlot* slot = clients_.find_by_address(from, request.qport); slot != nullptr && !slot->is_leaving) {
    const bool is_repeat =
        slot->address == from && slot->qport == request.qport && slot->challenge == request.challenge;
    if (is_repeat && !slot->has_sent_message) return reply(from, welcome);
    if (context_.now - slot->connected_at < std::chrono::seconds(settings.reconnect_limit)) return;
  }

  const std::string_view password = q3::info_value(request.user_info, "password");
  if (!password.empty() && !may_try_password(from)) return;
  const bool is_private = is_password(password, settings.private_password);
  if (!is_private && !is_password(password, settings.password)) {
    // Clients keep a password from one server to the next, so one that could open nothing is no guess.
    if (!password.empty() && (settings.needs_password() || !settings.private_password.empty())) {
      wrong_passwords_.of(from).take(wrong_password_rate, context_.now);
    }
    if (settings.needs_password()) return turn_away("Invalid password");
  }
  if (const std::string why = admission_.claim_guid(request); !why.empty()) return refuse(why);
  if (!clients_.admit(request, is_private ? 0 : settings.private_clients)) return refuse("Server is full");
  reply(from, welcome);
}

/// The rest of the line is one command, whatever semicolons it holds: tools pass players' words to `say`.
void ConnectionlessHandler::rcon(const net::q3::Address& from, Words words) {
  if (!may_try_password(from)) return;
  const std::string& password = context_.cvars.server().rcon_password;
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
