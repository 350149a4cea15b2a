#include "games/et/commands/messages.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/level/client.hpp"

namespace gentity::et {
namespace {

constexpr std::size_t longest_quoted_text = 940;
/// A verb or a count, with its space.
constexpr std::size_t longest_heading_token = 8;

bool is_control_byte(unsigned char c) { return c < ' ' || c == 127; }

std::string_view cut_at_character(std::string_view text, std::size_t longest) {
  constexpr std::size_t most_continuations = 3;
  if (text.size() <= longest) return text;
  std::size_t size = longest;
  const auto continues = [&] { return (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U; };
  while (size > 0 && longest - size < most_continuations && continues()) --size;
  return text.substr(0, size);
}

}  // namespace

bool is_remote(const Level& level, Entity player) {
  const auto* client = level.find<Client>(player);
  return client != nullptr && !client->user_info.empty();
}

void send_command(Level& level, Entity reader, std::string command) {
  if (reader == all_clients) return outbox_of(level).send(ServerCommand::everyone, std::move(command));
  if (is_player(level, reader)) outbox_of(level).send(static_cast<int>(reader.slot), std::move(command));
}

void send_to_team(Level& level, Team team, const std::string& command) {
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team == team) send_command(level, player, command);
  });
}

void print_to(Level& level, Entity reader, std::string_view text) {
  send_command(level, reader,
               "print " + quoted_text(fmt::format("{}\n", cut_at_character(text, longest_quoted_text - 1))));
}

void center_print(Level& level, Entity reader, std::string_view text, std::optional<int> priority) {
  send_command(level, reader, "cp " + quoted_text(text) + (priority ? fmt::format(" {}", *priority) : ""));
}

void popup_line(Level& level, Entity reader, std::string_view text, std::optional<PopupIcon> icon) {
  send_command(level, reader, "cpm " + quoted_text(text) + (icon ? fmt::format(" {}", static_cast<int>(*icon)) : ""));
}

void chat_lines(Level& level, Entity reader, std::string_view text, Entity speaker) {
  const std::string number = speaker ? fmt::format(" {}", speaker.slot) : "";
  // A player's further lines are marked, so that none can pass for another speaker's.
  const std::string_view mark = speaker ? "^2... " : "";
  for (std::string_view start; !text.empty(); start = mark) {
    const std::string_view line = cut_at_character(text.substr(0, text.find('\n')), longest_chat - start.size());
    text.remove_prefix(line.size());
    if (text.starts_with('\n')) text.remove_prefix(1);
    send_command(level, reader, fmt::format("chat {}{}", quoted_text(fmt::format("{}{}", start, line)), number));
  }
}

void game_chat(Level& level, Entity reader, std::string_view text) {
  send_command(level, reader, fmt::format("gamechat {} 1", quoted_text(one_line(text, longest_chat))));
}

std::string one_line(std::string_view text, std::size_t longest) {
  std::string line(cut_at_character(text, longest));
  std::ranges::replace_if(line, is_control_byte, ' ');
  return line;
}

std::string quoted_text(std::string_view text) {
  std::string shown(cut_at_character(text, longest_quoted_text));
  std::erase_if(shown, [](unsigned char c) { return is_control_byte(c) && c != '\n'; });
  // No reader may take the closing quote for an escaped one.
  if (shown.ends_with('\\')) shown.back() = '/';
  return quoted_argument(shown);
}

RowList::RowList(std::size_t heading_tokens)
    : bytes_left_(longest_command - heading_tokens * longest_heading_token),
      tokens_left_(most_tokens - heading_tokens) {}

bool RowList::add(std::string_view row) {
  const auto tokens = static_cast<std::size_t>(std::ranges::count(row, ' ')) + 1;
  if (tokens > tokens_left_ || row.size() + 1 > bytes_left_) return false;
  tokens_left_ -= tokens;
  bytes_left_ -= row.size() + 1;
  text_.append(1, ' ').append(row);
  ++count_;
  return true;
}

}  // namespace gentity::et
