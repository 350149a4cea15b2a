#include "tools/load/headless_client.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "net/q3/connectionless.hpp"
#include "net/q3/text.hpp"

namespace gentity::load {
namespace {

/// The stock server answers one host once a second.
constexpr Time retry_interval = 1100ms;
constexpr std::size_t most_received_commands = 4096;

}  // namespace

HeadlessClient::HeadlessClient(std::uint16_t qport, const std::vector<KeyValue>& user_info)
    : qport_(qport), user_info_(user_info), channel_(q3::Channel::Side::client, qport, oa::longest_message) {
  const std::vector<KeyValue> defaults{{"name", "Player"}, {"model", "sarge"}, {"headmodel", "sarge"},
                                       {"rate", "25000"},  {"snaps", "20"},    {"handicap", "100"},
                                       {"color1", "4"},    {"color2", "5"},    {"cg_predictItems", "1"}};
  for (const KeyValue& pair : defaults) {
    if (q3::info_value(user_info_, pair.key).empty()) user_info_.push_back(pair);
  }
}

void HeadlessClient::send_command(std::string_view text) {
  commands_.push_back(q3::cleaned(text.substr(0, q3::longest_command)));
}

const oa::WireSnapshot* HeadlessClient::receive(std::string_view datagram, Time now) {
  if (phase_ == Phase::gone) return nullptr;
  stats_.bytes_received += datagram.size();
  if (q3::is_connectionless(datagram)) {
    handle_connectionless(q3::read_connectionless(datagram).value_or(""));
    return nullptr;
  }
  std::string* bytes = phase_ >= Phase::connected ? channel_.receive(datagram) : nullptr;
  return bytes != nullptr ? read_message(*bytes, now) : nullptr;
}

void HeadlessClient::handle_connectionless(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  const std::vector<std::string> words = q3::split_command(line);
  if (words.empty()) return;
  if (words[0] == "challengeResponse" && words.size() > 1 && phase_ == Phase::challenging) {
    challenge_ = leading_int(words[1]);
    phase_ = Phase::connecting;
    asked_at_.reset();
  } else if (words[0] == "connectResponse" && phase_ == Phase::connecting) {
    phase_ = Phase::connected;
    error_.clear();
  } else if (words[0] == "print" && phase_ < Phase::connected) {
    error_ = text.substr(std::min(line.size() + 1, text.size()));
    if (error_.ends_with('\n')) error_.pop_back();
  }
}

const oa::WireSnapshot* HeadlessClient::read_message(std::string& bytes, Time now) {
  const std::int64_t taken = std::int64_t{q3::BitReader(bytes).integer()} - first_command_;
  if (taken < 0 || taken >= std::ssize(commands_)) {
    fail("the server acknowledged a command that was not sent");
    return nullptr;
  }
  commands_.erase(commands_.begin(), commands_.begin() + taken);
  first_command_ += static_cast<std::int32_t>(taken);

  const std::uint32_t sequence = channel_.arriving();
  q3::scramble_to_client(bytes, challenge_, sequence, commands_.front());
  q3::BitReader in(bytes);
  const oa::ServerMessage message = reader_.read(in, sequence);
  if (in.failed() || in.bit_count() / 8 >= bytes.size()) {
    fail("the server's message is illegible");
    return nullptr;
  }
  channel_.accept();
  header_.message_ack = static_cast<std::int32_t>(sequence);

  for (const auto& [number, text] : message.commands) {
    if (number <= header_.command_ack) continue;
    header_.command_ack = number;
    last_server_command_ = text;
    if (!message.has_gamestate) run_command(text);
  }
  if (phase_ == Phase::gone) return nullptr;
  if (message.has_gamestate) {
    ++stats_.gamestates;
    phase_ = Phase::loaded;
    gamestate_ = reader_.gamestate();
    header_.command_ack = gamestate().last_command;
    set_configstring(q3::configstring::system_info, gamestate_.configstrings[q3::configstring::system_info]);
    snapshot_ = nullptr;
    moves_.clear();
    moves_sent_ = 0;
    last_move_ = {};
  }
  if (message.snapshot == nullptr || phase_ < Phase::loaded) return nullptr;
  snapshot_ = message.snapshot;
  if ((snapshot_->flags & q3::snapshot_flag::not_active) != 0) return nullptr;
  ++stats_.snapshots;
  phase_ = Phase::playing;
  clock_offset_ = Time(snapshot_->time) - now;
  return snapshot_;
}

void HeadlessClient::run_command(const std::string& text) {
  if (received_commands_.size() < most_received_commands) received_commands_.push_back(text);
  std::vector<std::string> words = q3::split_command(text);
  words.resize(3);
  if (words[0] == "disconnect") {
    fail(words[1].empty() ? "disconnected" : words[1]);
  } else if (words[0] == "cs") {
    set_configstring(leading_int(words[1]), words[2]);
  } else if (words[0] == "bcs0") {
    long_configstring_ = words[2];
  } else if (words[0] == "bcs1" && long_configstring_.size() < oa::longest_message) {
    long_configstring_ += words[2];
  } else if (words[0] == "bcs2") {
    set_configstring(leading_int(words[1]), long_configstring_ + words[2]);
  }
}

void HeadlessClient::set_configstring(int index, std::string text) {
  if (index < 0 || index >= q3::configstring::count) return fail("the server set a configstring that does not exist");
  if (index == q3::configstring::system_info) {
    header_.server_id = leading_int(q3::info_value(q3::read_info(text), "sv_serverid"));
  }
  gamestate_.configstrings[index] = std::move(text);
}

void HeadlessClient::fail(std::string reason) {
  phase_ = Phase::gone;
  error_ = std::move(reason);
}

void HeadlessClient::move(Command keys, Time now) {
  if (phase_ != Phase::loaded && phase_ != Phase::playing) return;
  // Until the first snapshot a client does not know the time.
  if (phase_ == Phase::playing) last_move_ = std::max(last_move_, now + clock_offset_);
  keys.time = last_move_;
  moves_.push_back(oa::format.fields_of(keys));
}

void HeadlessClient::transmit(Time now, const q3::SendDatagram& send) {
  const q3::SendDatagram counted = [&](std::string_view datagram) {
    stats_.bytes_sent += datagram.size();
    send(datagram);
  };
  if (phase_ == Phase::gone) return;
  if (phase_ >= Phase::connected) return send_message(counted);
  if (asked_at_ && now < *asked_at_ + retry_interval) return;
  asked_at_ = now;
  if (phase_ == Phase::challenging) {
    return counted(q3::write_connectionless(fmt::format("getchallenge {} {}", qport_, oa::game_name)));
  }
  std::vector<KeyValue> info{{"challenge", std::to_string(challenge_)},
                             {"qport", std::to_string(qport_)},
                             {"protocol", std::to_string(oa::protocol)}};
  info.insert(info.end(), user_info_.begin(), user_info_.end());
  counted(q3::write_connectionless(fmt::format("connect \"{}\"", q3::write_info(info))));
}

void HeadlessClient::send_message(const q3::SendDatagram& send) {
  q3::ClientMessage message{.header = header_};
  for (int i = 1; i < std::min<int>(std::ssize(commands_), oa::commands_kept); ++i) {
    message.commands.push_back({first_command_ + i, commands_[i]});
  }
  message.has_base = snapshot_ != nullptr && std::cmp_equal(snapshot_->sequence, header_.message_ack);
  message.moves.assign(moves_.end() - std::min<int>(std::ssize(moves_), q3::most_moves), moves_.end());
  moves_.erase(moves_.begin(), moves_.begin() + static_cast<std::ptrdiff_t>(moves_sent_));
  moves_sent_ = moves_.size();

  q3::BitWriter out;
  write_client_message(out, oa::format,
                       q3::move_key(gamestate().checksum_feed, header_.message_ack, last_server_command_), message);
  std::string bytes(out.bytes());
  q3::scramble_to_server(bytes, challenge_, header_.server_id, header_.message_ack, last_server_command_);
  channel_.send(bytes, send);
}

void HeadlessClient::leave(Time now, const q3::SendDatagram& send) {
  if (phase_ >= Phase::connected) {
    send_command("disconnect");
    for (int copy = 0; copy < 3; ++copy) transmit(now, send);
  }
  phase_ = Phase::gone;
}

}  // namespace gentity::load
