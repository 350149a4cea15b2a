#include "net/q3/connection.hpp"

#include <utility>

namespace gentity::net::q3 {
namespace {

/// Between copies of a gamestate, and between snapshots of a level whose time stands still.
constexpr Time repeat_interval = 200ms;
constexpr Time closing_time = 2s;

/// So many new entities leave most of the rate to those that are shown already.
std::size_t most_new_entities(const SendRate& send_rate) {
  constexpr std::int64_t bytes_each = 20;
  constexpr std::int64_t fewest = 16;
  constexpr std::int64_t most = 96;
  if (send_rate.bytes_per_second == 0) return most;
  return std::clamp(send_rate.bytes_per_second * send_rate.interval / 1s / bytes_each, fewest, most);
}

}  // namespace

Connection::Connection(GameState& game_state, int client, std::int32_t challenge, std::uint16_t qport, Time now)
    : game_state_(&game_state),
      client_(client),
      challenge_(challenge),
      channel_(Channel::Side::server, qport, game_state.format().longest_message),
      writer_(game_state.make_writer(client)),
      last_heard_(now) {}

Connection::Phase Connection::phase() const {
  return phase_ < Phase::closing && map_count_ != game_state_->map_count() ? Phase::connected : phase_;
}

const Connection::ReceivedMessage& Connection::receive(std::string_view datagram, Time now) {
  phase_ = phase();
  received_.commands.clear();
  received_.moves.clear();
  received_.is_valid = received_.is_of_this_map = received_.entered = false;
  std::string* bytes = channel_.receive(datagram);
  if (bytes == nullptr) return received_;
  if (!read(*bytes)) {
    ++traffic_.bad_messages;
    return received_;
  }
  channel_.accept();
  received_.is_valid = true;
  last_heard_ = now;

  const auto acknowledged = static_cast<std::uint32_t>(message_.header.message_ack);
  writer_->commands.acknowledge(message_.header.command_ack, now);
  if (SentSnapshot& sent = sent_snapshots_[acknowledged % snapshots_kept];
      sent.sequence == acknowledged && !sent.round_trip) {
    sent.round_trip = now - sent.sent;
  }
  if (phase_ >= Phase::closing) return received_;

  take_commands();
  if (phase_ == Phase::connected || !game_state_->is_of_this_map(message_.header.server_id)) {
    wants_gamestate_ = phase_ != Phase::active;
    // A client that has the gamestate, and still names another level, needs a new one.
    if (phase_ == Phase::loading && acknowledged >= gamestate_sequence_) phase_ = Phase::connected;
  } else if (acknowledged < gamestate_sequence_) {
    wants_gamestate_ = phase_ == Phase::loading;  // the one after a download
  } else {
    received_.is_of_this_map = has_gamestate_ = true;
    wants_gamestate_ = false;
    if (message_.moves.empty()) return received_;
    writer_->acknowledge(acknowledged, message_.has_base);
    take_moves();
  }
  return received_;
}

bool Connection::read(std::string& bytes) {
  BitReader clear(bytes);
  const ClientHeader header = read_client_header(clear);
  const std::optional<std::string_view> key = writer_->commands.text(header.command_ack);
  if (clear.failed() || !key || static_cast<std::uint32_t>(header.message_ack) >= channel_.next_sequence())
    return false;

  scramble_to_server(bytes, challenge_, header.server_id, header.message_ack, *key);
  BitReader in(bytes);
  read_client_message(in, game_state_->format(), move_key(game_state_->checksum_feed(), header.message_ack, *key),
                      message_);
  message_.header = header;
  return !in.failed();
}

/// Whichever level they were meant for: a client that leaves during a change of map must still be heard.
void Connection::take_commands() {
  for (NumberedCommand& command : message_.commands) {
    if (command.number <= last_command_) continue;
    if (command.number != last_command_ + 1) {
      fault_ = "Lost reliable commands";
      return;
    }
    last_command_ = command.number;
    last_command_text_ = command.text;
    received_.commands.push_back(std::move(command.text));
  }
}

void Connection::take_moves() {
  if (phase_ == Phase::loading) {
    phase_ = Phase::active;
    received_.entered = true;
    is_downloading_ = false;
    last_move_.reset();
    snapshot_due_ = {};
  }
  for (const MoveFields& fields : message_.moves) {
    Command move = game_state_->format().command_from(fields);
    if (last_move_ && move.time <= *last_move_) continue;
    last_move_ = move.time;
    move.time += game_state_->clock().epoch;
    received_.moves.push_back(move);
  }
}

void Connection::transmit(Time now, const SendDatagram& send) {
  phase_ = phase();
  if (phase_ == Phase::closing && now >= closes_at_) phase_ = Phase::closed;
  if (phase_ == Phase::closed) return;
  if (phase_ == Phase::active && writer_->commands.overflowed()) fault_ = "Server command overflow";

  if (phase_ == Phase::closing && is_downloading_) {
    // Such a client runs no commands, but it shows a refusal.
    return count_sent(send_message(writer_->download(last_command_, DownloadRefusal{closing_reason_}), send), now);
  }
  const bool shows_level = phase_ == Phase::active ? game_state_->scene.player(client_) != nullptr
                                                   : phase_ == Phase::closing && gamestate_sequence_ != 0;
  if (shows_level) return send_snapshot(now, send);
  if (wants_gamestate_ && phase_ < Phase::active && now >= free_at_) send_gamestate(now, send);
}

/// Nothing else is sent until the client has it. So a copy can fill the gaps of the last, and a gamestate of many
/// pieces gets through a line that would hardly ever carry them all in order.
void Connection::send_gamestate(Time now, const SendDatagram& send) {
  if (phase_ == Phase::connected) {
    // The last map's commands would name entities and configstrings that now mean something else.
    if (gamestate_sequence_ != 0 && map_count_ != game_state_->map_count()) writer_->commands.drop_waiting();
    phase_ = Phase::loading;
    map_count_ = game_state_->map_count();
    gamestate_sequence_ = channel_.next_sequence();
    has_gamestate_ = is_downloading_ = false;
    count_sent(send_message(writer_->gamestate(last_command_), send), now);
  } else if (now >= last_sent_ + repeat_interval) {
    count_sent(channel_.repeat(scrambled_, send), now);
  }
  wants_gamestate_ = false;
}

void Connection::send_snapshot(Time now, const SendDatagram& send) {
  const bool is_closing = phase_ == Phase::closing;
  if (!is_closing) {
    if (game_state_->scene.now() < snapshot_due_ && now < last_sent_ + std::max(send_rate_.interval, repeat_interval))
      return;
    if (now < free_at_) {
      ++traffic_.snapshots_held_back;
      held_back_ = true;
      return;
    }
  }
  // It keeps to a grid, so that an interval that is no multiple of the frame still gives the right number per second.
  snapshot_due_ = std::max(snapshot_due_, game_state_->scene.now() - send_rate_.interval + 1ms) + send_rate_.interval;
  snapshot_due_ = std::min(snapshot_due_, game_state_->scene.now() + send_rate_.interval);
  const std::uint32_t sequence = channel_.next_sequence();
  sent_snapshots_[sequence % snapshots_kept] = {sequence, now};
  ++traffic_.snapshots;
  const std::string_view message = writer_->snapshot({.sequence = sequence,
                                                      .command_ack = last_command_,
                                                      .now = now,
                                                      .unconfirmed = most_new_entities(send_rate_),
                                                      .rate_delayed = std::exchange(held_back_, false),
                                                      .frozen = is_closing});
  count_sent(send_message(message, send), now);
}

std::size_t Connection::send_download(const DownloadMessage& message, Time now, const SendDatagram& send) {
  if (phase() != Phase::loading || !has_gamestate_) return 0;
  is_downloading_ = true;
  const std::size_t bytes = send_message(writer_->download(last_command_, message), send);
  traffic_.bytes_sent += bytes;
  last_sent_ = now;
  return bytes;
}

void Connection::resend_gamestate() {
  if (phase() != Phase::loading) return;
  phase_ = Phase::connected;
  wants_gamestate_ = true;
}

std::size_t Connection::send_message(std::string_view message, const SendDatagram& send) {
  scramble_to_client(scrambled_.assign(message), challenge_, channel_.next_sequence(), last_command_text_);
  return channel_.send(scrambled_, send);
}

void Connection::count_sent(std::size_t bytes, Time now) {
  traffic_.bytes_sent += bytes;
  last_sent_ = now;
  if (const std::int64_t rate = send_rate_.bytes_per_second; rate != 0) {
    // Up to one interval of unused rate carries over, since sending is possible only once a frame.
    free_at_ = std::max(free_at_, now - send_rate_.interval) + Time((std::int64_t{1000} * bytes + rate - 1) / rate);
  }
}

void Connection::send_command(std::string_view text) {
  if (phase_ < Phase::closing) writer_->commands.add(text);
}

void Connection::close(std::string_view reason, Time now) {
  if (phase_ >= Phase::closing) return;
  phase_ = Phase::closing;
  closes_at_ = now + closing_time;
  closing_reason_ = reason;
  writer_->commands.add_final("disconnect " + quoted_argument(reason));
}

std::optional<Time> Connection::ping() const {
  Time total{};
  int count = 0;
  for (const SentSnapshot& sent : sent_snapshots_) {
    if (sent.sequence == 0 || !sent.round_trip) continue;
    total += *sent.round_trip;
    ++count;
  }
  return count == 0 ? std::nullopt : std::optional(total / count);
}

}  // namespace gentity::net::q3
