#include "tools/load/client_connection.hpp"

#include <algorithm>

#include "engine/core/text.hpp"
#include "net/q3/connectionless.hpp"
#include "net/q3/text.hpp"

namespace gentity::load {
namespace {

/// The stock server answers one host once a second.
constexpr Time retry_interval = 1100ms;
constexpr std::size_t most_received_commands = 4096;
/// A refusal that starts with this ends the attempt.
constexpr std::string_view final_refusal = "[err_dialog]";

Check check_for(std::string_view fault) {
  if (fault == q3::fault::long_text) return Check::reliable_commands;
  if (fault == q3::fault::configstring_index) return Check::configstring_sizes;
  return fault == q3::fault::long_block ? Check::download_contents : Check::legible_message;
}

}  // namespace

ClientStats& ClientStats::operator+=(const ClientStats& other) {
  for (const auto counter :
       {&ClientStats::bytes_received, &ClientStats::bytes_sent, &ClientStats::snapshots, &ClientStats::gamestates,
        &ClientStats::bytes_downloaded, &ClientStats::predictions, &ClientStats::misses}) {
    this->*counter += other.*counter;
  }
  return *this;
}

ClientConnection::ClientConnection(Dialect dialect, std::uint16_t qport, std::vector<KeyValue> user_info,
                                   std::shared_ptr<ClientFiles> files)
    : dialect_(std::move(dialect)),
      qport_(qport),
      user_info_(std::move(user_info)),
      files_(std::move(files)),
      channel_(q3::Channel::Side::client, qport, dialect_.format->longest_message) {
  for (const KeyValue& pair : dialect_.default_info) {
    if (q3::info_value(user_info_, pair.key).empty()) user_info_.push_back(pair);
  }
}

std::string_view ClientConnection::configstring(int index) const {
  const auto found = gamestate_.configstrings.find(index);
  return found != gamestate_.configstrings.end() ? found->second : std::string_view();
}

std::string ClientConnection::info(int index, std::string_view key) const {
  return std::string(q3::info_value(q3::read_info(configstring(index)), key));
}

void ClientConnection::send_command(std::string_view text) {
  commands_.push_back(q3::cleaned(text.substr(0, q3::longest_command), keeps_high_bytes_));
}

void ClientConnection::count_prediction(bool missed) {
  ++stats_.predictions;
  if (missed) ++stats_.misses;
}

void ClientConnection::send_checksums(GameKind game) {
  const std::vector<ListedPak> listed = listed_paks(configstring(q3::configstring::system_info), PakList::pure);
  send_command(
      fmt::format("cp {} {}", header_.server_id, pure_checksums(files_.get(), listed, game, gamestate_.checksum_feed)));
}

void ClientConnection::enter(Phase phase, Time now) {
  phase_ = phase;
  waiting_since_ = now;
  asked_at_.reset();
}

void ClientConnection::fail(const ClientFault& fault) {
  phase_ = Phase::gone;
  error_ = fault.what();
  failed_check_ = fault.check;
}

bool ClientConnection::take(std::string_view datagram, Time now) {
  if (phase_ == Phase::gone) return false;
  stats_.bytes_received += datagram.size();
  try {
    if (q3::is_connectionless(datagram)) {
      handle_connectionless(q3::read_connectionless(datagram).value_or(""), now);
      return false;
    }
    std::string* bytes = phase_ >= Phase::connected ? channel_.receive(datagram) : nullptr;
    return bytes != nullptr && read_message(*bytes, now);
  } catch (const ClientFault& fault) {
    fail(fault);
    return false;
  }
}

void ClientConnection::handle_connectionless(std::string_view text, Time now) {
  const std::string_view line = text.substr(0, text.find('\n'));
  std::string_view rest = text.substr(std::min(line.size() + 1, text.size()));
  if (rest.ends_with('\n')) rest.remove_suffix(1);
  const std::vector<std::string> words = q3::split_command(line);
  if (words.empty()) return;
  if (words[0] == "challengeResponse" && words.size() > 1 && phase_ == Phase::challenging) {
    challenge_ = leading_int(words[1]);
    enter(dialect_.is_strict ? Phase::asking : Phase::connecting, now);
  } else if (words[0] == "infoResponse" && phase_ == Phase::asking) {
    keeps_high_bytes_ = on_info(q3::read_info(rest));
    enter(Phase::connecting, now);
  } else if (words[0] == "connectResponse" && phase_ == Phase::connecting) {
    enter(Phase::connected, now);
    error_.clear();
  } else if (words[0] == "print" && phase_ < Phase::connected) {
    if (rest.starts_with(final_refusal)) throw ClientFault(Check::none, std::string(rest.substr(final_refusal.size())));
    error_ = rest;
  }
}

ClientConnection::Decoded ClientConnection::unscramble_and_decode(std::string& bytes) {
  const std::int64_t taken = std::int64_t{q3::BitReader(bytes).integer()} - first_command_;
  require(taken >= 0 && taken < std::ssize(commands_), Check::legible_message,
          "the server acknowledged a command that was not sent");
  commands_.erase(commands_.begin(), commands_.begin() + taken);
  first_command_ += static_cast<std::int32_t>(taken);

  const std::string& key = commands_.front();
  q3::scramble_to_client(bytes, challenge_, channel_.arriving(), key);
  q3::BitReader in(bytes);
  Decoded message = decode(in, channel_.arriving());
  if (in.bit_count() / 8 >= bytes.size()) in.fail("no spare byte at its end");
  if (in.failed()) {
    require(key == q3::cleaned(key), Check::key_text,
            "the server's message is illegible, as when it cleans the high bytes of {} before using it as a key",
            in_quotes(key));
    throw ClientFault(check_for(in.fault()), fmt::format("the server's message has {}", in.fault()));
  }
  on_message(message, bytes.size() - (in.bit_count() / 8 + 1));
  return message;
}

bool ClientConnection::read_message(std::string& bytes, Time now) {
  const Decoded message = unscramble_and_decode(bytes);
  channel_.accept();
  header_.message_ack = static_cast<std::int32_t>(channel_.arriving());

  for (const auto& [number, text] : message.contents.commands) {
    if (number <= header_.command_ack) continue;
    header_.command_ack = number;
    last_server_command_ = text;
    if (message.gamestate == nullptr) run_command(text);
  }
  if (message.gamestate != nullptr) take_gamestate(*message.gamestate, now);
  for (const q3::DownloadMessage& download : message.contents.downloads) take_download(download, now);
  if (message.snapshot == nullptr || phase_ < Phase::loaded) return false;
  snapshot_sequence_ = message.snapshot->sequence;
  if ((message.snapshot->flags & q3::snapshot_flag::not_active) != 0) return false;
  ++stats_.snapshots;
  phase_ = Phase::playing;
  clock_offset_ = Time(message.snapshot->time) - now;
  on_snapshot(now);
  return true;
}

void ClientConnection::take_gamestate(const q3::GamestateMessage& gamestate, Time now) {
  ++stats_.gamestates;
  gamestate_ = gamestate;
  header_.command_ack = gamestate.last_command;
  header_.server_id = leading_int(info(q3::configstring::system_info, "sv_serverid"));
  snapshot_sequence_ = 0;
  moves_.clear();
  moves_sent_ = 0;
  last_move_ = {};
  on_gamestate();

  download_ = PakDownload::of_missing(files_, configstring(q3::configstring::system_info));
  enter(download_ ? Phase::downloading : Phase::loaded, now);
  if (download_) return send_command(download_->request());
  on_load();
}

void ClientConnection::take_download(const q3::DownloadMessage& message, Time now) {
  if (const auto* refusal = std::get_if<q3::DownloadRefusal>(&message)) throw ClientFault(Check::none, refusal->text);
  if (!download_) return;
  const std::vector<std::string> answers = download_->take(message);
  if (answers.empty()) return;
  waiting_since_ = now;
  if (const auto* block = std::get_if<q3::DownloadBlock>(&message)) stats_.bytes_downloaded += block->bytes.size();
  for (const std::string& answer : answers) send_command(answer);
}

void ClientConnection::run_command(const std::string& text) {
  if (received_commands_.size() < most_received_commands) received_commands_.push_back(text);
  std::vector<std::string> words = q3::split_command(text);
  if (!words.empty()) on_command(words);
  words.resize(std::max<std::size_t>(words.size(), 2));
  if (words[0] == "disconnect") throw ClientFault(Check::none, words[1].empty() ? "disconnected" : words[1]);
  if (auto change = configstring_commands_.take(words)) set_configstring(change->index, std::move(change->text));
}

void ClientConnection::set_configstring(int index, std::string text) {
  require(is_up_to(index, q3::configstring::count - 1), Check::configstring_sizes,
          "the server set configstring {}, which does not exist", index);
  require(text.size() <= q3::configstring::longest, Check::configstring_sizes, "configstring {} has more than {} bytes",
          index, q3::configstring::longest);
  gamestate_.configstrings[index] = std::move(text);
  if (index == q3::configstring::system_info) header_.server_id = leading_int(info(index, "sv_serverid"));
  on_configstring(index);
}

void ClientConnection::move(Command keys, Time now) {
  if (phase_ != Phase::loaded && phase_ != Phase::playing) return;
  // Until the first snapshot a client does not know the time.
  if (phase_ == Phase::playing) last_move_ = std::max(last_move_, now + clock_offset_);
  keys.time = last_move_;
  on_move(moves_.emplace_back(dialect_.format->fields_of(keys)));
}

void ClientConnection::transmit(Time now, const q3::SendDatagram& send) {
  if (phase_ == Phase::gone) return;
  try {
    if (is_waiting() && now - waiting_since_ > patience) throw timeout();
    on_transmit(now);
  } catch (const ClientFault& fault) {
    return fail(fault);
  }
  const q3::SendDatagram counted = [&](std::string_view datagram) {
    stats_.bytes_sent += datagram.size();
    send(datagram);
  };
  if (phase_ >= Phase::connected) return send_message(counted);
  if (asked_at_ && now < *asked_at_ + retry_interval) return;
  asked_at_ = now;
  counted(q3::write_connectionless(handshake_text()));
}

ClientFault ClientConnection::timeout() const {
  if (download_) return {Check::download_progress, download_->what_is_awaited()};
  if (phase_ == Phase::asking) return {Check::info_response, "getinfo was not answered"};
  return {Check::first_snapshot, "no active snapshot came after the gamestate"};
}

std::string ClientConnection::handshake_text() const {
  if (phase_ == Phase::challenging) return dialect_.challenge_request;
  if (phase_ == Phase::asking) return fmt::format("getinfo {}", challenge_);
  std::vector<KeyValue> pairs{{"challenge", std::to_string(challenge_)},
                              {"qport", std::to_string(qport_)},
                              {"protocol", std::to_string(dialect_.format->protocol)}};
  pairs.insert(pairs.end(), user_info_.begin(), user_info_.end());
  return fmt::format("connect \"{}\"", q3::write_info(pairs));
}

void ClientConnection::send_message(const q3::SendDatagram& send) {
  q3::ClientMessage message{.header = header_};
  for (int i = 1; i < std::min<int>(std::ssize(commands_), dialect_.format->commands_kept); ++i) {
    message.commands.push_back({first_command_ + i, commands_[i]});
  }
  message.has_base = snapshot_sequence_ != 0 && std::cmp_equal(snapshot_sequence_, header_.message_ack);
  message.moves.assign(moves_.end() - std::min<int>(std::ssize(moves_), q3::most_moves), moves_.end());
  moves_.erase(moves_.begin(), moves_.begin() + static_cast<std::ptrdiff_t>(moves_sent_));
  moves_sent_ = moves_.size();

  q3::BitWriter out;
  write_client_message(out, *dialect_.format,
                       q3::move_key(gamestate_.checksum_feed, header_.message_ack, last_server_command_), message);
  std::string bytes(out.bytes());
  q3::scramble_to_server(bytes, challenge_, header_.server_id, header_.message_ack, last_server_command_);
  channel_.send(bytes, send);
}

void ClientConnection::leave(Time now, const q3::SendDatagram& send) {
  // One that has failed a check leaves too, so that its slot is free at once.
  if (phase_ >= Phase::connected && (phase_ != Phase::gone || failed_check_ > Check::protocol_and_game)) {
    send_command("disconnect");
    for (int copy = 0; copy < 3; ++copy) send_message(send);
  }
  enter(Phase::gone, now);
}

}  // namespace gentity::load
