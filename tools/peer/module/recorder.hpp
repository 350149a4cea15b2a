// Writes what happens in a match, as lines of JSON.
#pragma once

#include <span>
#include <vector>

#include "host.hpp"
#include "json.hpp"

namespace peer {

class Recorder {
 public:
  void note_input(const std::string& line) { inputs_.add_json(line); }
  void note_print(std::string line);
  /// After the game has run it.
  void note_command(int client, const Usercmd& command, const Player& player);

  void collect_events(int client, const Player& player);

  /// `joined` has the numbers of the clients, in order.
  void write_frame(int time, std::span<const Entity> entities, std::span<const int> joined);
  /// The same for `peer match`, which has more fields, and a line for each player and entity.
  void write_match_frame(int time, std::span<const Entity> entities, std::span<const int> joined);
  /// The client's player state starts anew.
  void forget_events(int client) { events_[client] = {}; }
  void write_line(const Object& line) { out_ << json(line) << '\n'; }
  void close() { out_.close(); }

 private:
  struct Events {
    int seen = 0;
    List fresh;
  };

  struct Slot {
    std::array<std::byte, sizeof(Entity)> bytes{};  ///< While these stay the same, nothing needs describing.
    std::string written;                            ///< Empty if it is not in use.
  };

  struct Changes {
    std::vector<std::string> records;
    std::vector<int> freed;
  };

  [[nodiscard]] Changes take_changes(std::span<const Entity> entities, Object (*describe)(int, const Entity&));

  std::ofstream out_{results_file};
  std::array<Events, max_clients> events_;
  std::vector<Slot> slots_{max_entities};
  List inputs_;
  List commands_;
  List log_;
};

}  // namespace peer
