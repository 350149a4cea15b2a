#include "server/bare_client.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "net/q3/connectionless.hpp"
#include "net/q3/game_state.hpp"
#include "net/q3/text.hpp"

namespace gentity::test {
namespace {

constexpr std::uint16_t bare_qport = 7;

net::q3::Address free_address(const Lan& lan) {
  int host = 100;
  while (lan.contacted.contains(Lan::address(host))) ++host;
  return Lan::address(host);
}

}  // namespace

BareClient::BareClient(Lan& lan, std::vector<KeyValue> user_info)
    : address(free_address(lan)),
      lan_(lan),
      format_(lan.server->game_state().format()),
      channel_(net::q3::Channel::Side::client, bare_qport, format_.longest_message) {
  shake_hands(std::move(user_info));
  if (error.empty()) listen();
}

BareClient::BareClient(Lan& lan, const net::q3::Address& from, std::uint16_t qport, std::int32_t challenge)
    : address(from),
      lan_(lan),
      format_(lan.server->game_state().format()),
      challenge_(challenge),
      channel_(net::q3::Channel::Side::client, qport, format_.longest_message) {
  listen();
}

void BareClient::listen() {
  lan_.peers[address] = {[this](std::string_view datagram) { receive(datagram); }, [this] { step(); }};
}

BareClient::~BareClient() { lan_.peers.erase(address); }

void BareClient::shake_hands(std::vector<KeyValue> user_info) {
  challenge_ = leading_int(net::q3::split_command(lan_.ask("getchallenge", address).at(0)).at(1));
  user_info.insert(user_info.end(), {{"name", "Ann"},
                                     {"rate", "90000"},
                                     {"etVersion", "ET Legacy v2.85.0 linux-x86_64 Jan 1 2026"},
                                     {"protocol", std::to_string(format_.protocol)},
                                     {"qport", std::to_string(bare_qport)},
                                     {"challenge", std::to_string(challenge_)}});
  const std::string answer = lan_.ask(fmt::format("connect \"{}\"", net::q3::write_info(user_info)), address).at(0);
  if (!answer.starts_with("connectResponse")) error = answer;
}

bool BareClient::await_gamestate() {
  lan_.play_until([&] { return gamestates > gamestates_awaited_ || !error.empty(); });
  return std::exchange(gamestates_awaited_, gamestates) < gamestates;
}

bool BareClient::enter() {
  is_loaded = true;
  lan_.play_until([&] { return snapshots > 0 || !error.empty(); });
  return error.empty() && snapshots > 0;
}

void BareClient::type(std::string text) {
  say(std::move(text));
  lan_.play(200ms);
}

std::optional<std::string> BareClient::download(const std::string& name, Time longest) {
  file_.clear();
  next_block_ = 0;
  has_file_ = false;
  notice.reset();
  say("download " + name);
  for (const Time end = lan_.now + longest; lan_.now < end && !has_file_ && !notice && error.empty();) lan_.play(50ms);
  return has_file_ ? std::optional(file_) : std::nullopt;
}

std::string BareClient::info(int index, std::string_view key) const {
  const auto found = gamestate.configstrings.find(index);
  if (found == gamestate.configstrings.end()) return "";
  return std::string(net::q3::info_value(net::q3::read_info(found->second), key));
}

std::int32_t BareClient::server_id() const { return leading_int(info(1, "sv_serverid")); }

bool BareClient::has_heard(std::string_view part) const {
  return std::ranges::any_of(heard, [&](const std::string& text) { return text.find(part) != std::string::npos; });
}

bool BareClient::is_lost() { return static_cast<double>(random_() % 1000) < loss * 1000; }

/// As often as a real client that downloads.
void BareClient::step() {
  if (!sends_by_itself || !error.empty() || lan_.now < sent_at_ + 50ms) return;
  sent_at_ = lan_.now;
  std::vector<net::q3::MoveFields> moves;
  keys.time = lan_.level().now();
  if (is_loaded && gamestates > 0) moves.push_back(format_.fields_of(keys));
  send(server_id(), std::move(moves), true);
}

void BareClient::send(std::int32_t server_id, std::vector<net::q3::MoveFields> moves, bool has_base) {
  header_.server_id = server_id;
  net::q3::ClientMessage message{.header = header_, .moves = std::move(moves)};
  const auto end = std::min<std::int64_t>(std::ssize(commands_), acknowledged_ + format_.commands_kept);
  for (std::int32_t number = acknowledged_ + 1; number < end; ++number) {
    message.commands.push_back({number, commands_.at(number)});
  }
  message.has_base = has_base && snapshots > 0 && std::cmp_equal(snapshot_sequence_, header_.message_ack);
  net::q3::BitWriter out;
  write_client_message(out, format_,
                       net::q3::move_key(gamestate.checksum_feed, header_.message_ack, last_heard_command_), message);
  std::string bytes(out.bytes());
  net::q3::scramble_to_server(bytes, challenge_, header_.server_id, header_.message_ack, last_heard_command_);
  channel_.send(bytes, [&](std::string_view datagram) {
    if (!is_lost()) lan_.server->receive(address, datagram, lan_.now);
  });
}

void BareClient::receive(std::string_view datagram) {
  std::string* const bytes = is_lost() || net::q3::is_connectionless(datagram) ? nullptr : channel_.receive(datagram);
  if (bytes == nullptr) return;
  acknowledged_ = net::q3::BitReader(*bytes).integer();
  const std::uint32_t sequence = channel_.arriving();
  net::q3::scramble_to_client(*bytes, challenge_, sequence, commands_.at(acknowledged_));
  net::q3::BitReader in(*bytes);
  const auto read_with = [&](auto& reader) {
    const auto message = reader.read(in, sequence);
    if (message.has_gamestate) gamestate = reader.gamestate();
    take(message);
    if (message.snapshot != nullptr && (message.snapshot->flags & net::q3::snapshot_flag::not_active) == 0) {
      ++snapshots;
      snapshot_sequence_ = sequence;
      snapshot_flags = message.snapshot->flags;
    }
    return message.snapshot;
  };
  if (format_.protocol != net::et::protocol) {
    read_with(oa_reader_);
  } else if (const net::et::WireSnapshot* latest = read_with(et_reader_)) {
    snapshot = *latest;
  }
  if (in.failed()) error = fmt::format("a message has {}", in.fault());
  channel_.accept();
  header_.message_ack = static_cast<std::int32_t>(sequence);
}

void BareClient::take(const net::q3::MessageContents& message) {
  for (const auto& [number, text] : message.commands) {
    if (number <= header_.command_ack) continue;
    header_.command_ack = number;
    last_heard_command_ = text;
    if (!message.has_gamestate) run_command(text);
  }
  if (message.has_gamestate) {
    ++gamestates;
    snapshots = 0;
    header_.command_ack = gamestate.last_command;
  }
  for (const net::q3::DownloadMessage& part : message.downloads) take_download(part);
}

void BareClient::run_command(const std::string& text) {
  heard.push_back(text);
  std::vector<std::string> words = net::q3::split_command(text);
  words.resize(3);
  if (words[0] == "disconnect") error = words[1];
  if (words[0] == "cs" || words[0] == "bcs0") long_configstring_.clear();
  if (words[0] == "cs" || words[0].starts_with("bcs")) long_configstring_ += words[2];
  if (words[0] == "cs" || words[0] == "bcs2") gamestate.configstrings[leading_int(words[1])] = long_configstring_;
}

void BareClient::take_download(const net::q3::DownloadMessage& message) {
  const auto* block = std::get_if<net::q3::DownloadBlock>(&message);
  if (block == nullptr) {
    notice = message;
    return;
  }
  highest_block = std::max(highest_block, block->number);
  block_size = std::max(block_size, block->bytes.size());
  if (block->number == 0) ++copies_of_first_block;
  if (has_file_ || block->number != next_block_) return;
  file_ += block->bytes;
  say(fmt::format("nextdl {}", next_block_++));
  has_file_ = block->bytes.empty();
}

}  // namespace gentity::test
