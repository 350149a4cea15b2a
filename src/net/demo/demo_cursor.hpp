// A place in a demo, with all that a client would remember there. A copy goes on from the same place.
#pragma once

#include "engine/core/text.hpp"
#include "net/demo/demo_entities.hpp"
#include "net/q3/configstring_commands.hpp"
#include "net/q3/demo_file.hpp"
#include "net/q3/text.hpp"

namespace gentity::net {

/// Without colours, the marks of translation, and control characters.
inline std::string plain_demo_text(std::string_view text) {
  std::string plain = without_colours(text);
  for (const std::string_view mark : {"[lof]", "[lon]"}) {
    for (std::size_t at = plain.find(mark); at != std::string::npos; at = plain.find(mark, at)) {
      plain.erase(at, mark.size());
    }
  }
  std::ranges::replace(plain, '\n', ' ');
  std::erase_if(plain, [](unsigned char letter) { return letter < ' '; });
  plain.erase(plain.find_last_not_of(' ') + 1);
  return plain;
}

template <class Dialect>
class DemoCursor {
 public:
  /// Goes to the next frame. Returns false if there is none. `commands` gets the words of each command on the way.
  bool advance(std::span<const q3::DemoRecord> records, std::vector<std::vector<std::string>>* commands = nullptr) {
    while (next_record_ < records.size() && why_it_ended_.empty()) {
      const q3::DemoRecord& record = records[next_record_++];
      q3::BitReader in(record.message);
      const auto message = reader_.read(in, record.sequence);
      if (in.failed()) return end(fmt::format("message {} has {}", next_record_, in.fault()));
      if (message.has_gamestate && frames_ > 0) return end("it goes on with another map");
      if (message.has_gamestate) gamestate_ = reader_.gamestate();
      if (!gamestate_) return end("it does not begin with a gamestate");
      run(message.commands, commands);

      const auto* next = message.snapshot;
      if (next == nullptr || (next->flags & q3::snapshot_flag::not_active) != 0) continue;
      if (frames_ > 0 && next->time <= snapshot_.time) continue;
      snapshot_ = *next;
      ++frames_;
      return true;
    }
    return false;
  }

  /// How many there have been, with the present one.
  [[nodiscard]] std::size_t frames() const { return frames_; }
  [[nodiscard]] const Dialect::Snapshot& snapshot() const { return snapshot_; }
  /// Empty unless it has stopped before the last record.
  [[nodiscard]] const std::string& why_it_ended() const { return why_it_ended_; }

  [[nodiscard]] std::string info(int index, std::string_view key) const {
    const auto found = gamestate_->configstrings.find(index);
    if (found == gamestate_->configstrings.end()) return {};
    return std::string(q3::info_value(q3::read_info(found->second), key));
  }
  [[nodiscard]] std::string name_of(int client) const {
    return plain_demo_text(info(Dialect::first_player_string + client, "n"));
  }

  [[nodiscard]] DemoFrame frame() const {
    DemoFrame frame;
    for (int client = 0; client < max_clients; ++client) {
      const std::string team = info(Dialect::first_player_string + client, "t");
      if (!team.empty()) frame.players.push_back({client, name_of(client), static_cast<Team>(leading_int(team) & 3)});
    }
    frame.entities.reserve(snapshot_.entities.size() + 1);
    const int own = frame.entities.emplace_back(demo_player<Dialect>(snapshot_.player)).number;
    for (const auto& entity : snapshot_.entities) {
      if (std::cmp_not_equal(entity.number, own)) frame.entities.push_back(demo_entity<Dialect>(entity));
    }
    return frame;
  }

 private:
  bool end(std::string why) {
    why_it_ended_ = std::move(why);
    return false;
  }

  void run(std::span<const q3::NumberedCommand> received, std::vector<std::vector<std::string>>* commands) {
    for (const auto& [number, text] : received) {
      if (number <= gamestate_->last_command) continue;
      gamestate_->last_command = number;
      std::vector<std::string> words = q3::split_command(text);
      if (auto change = configstring_commands_.take(words)) {
        // Only the players' are read after the start.
        const std::int64_t client = std::int64_t{change->index} - Dialect::first_player_string;
        if (client >= 0 && client < max_clients) gamestate_->configstrings[change->index] = std::move(change->text);
      } else if (commands != nullptr && !words.empty()) {
        commands->push_back(std::move(words));
      }
    }
  }

  std::size_t next_record_ = 0;
  std::size_t frames_ = 0;
  Dialect::Reader reader_;
  std::optional<q3::GamestateMessage> gamestate_;
  q3::ConfigstringCommands configstring_commands_;
  Dialect::Snapshot snapshot_;
  std::string why_it_ended_;
};

}  // namespace gentity::net
