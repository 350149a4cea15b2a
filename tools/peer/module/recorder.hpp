// Writes what happens in a match, a line of JSON for each frame.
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

  /// `joined` has the numbers of the clients, in order.
  void write_frame(int time, std::span<const Entity> entities, std::span<const int> joined);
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

  void collect_events(int client, const Player& player);

  std::ofstream out_{results_file};
  std::array<Events, max_clients> events_;
  std::vector<Slot> slots_{max_entities};
  List inputs_;
  List commands_;
  List log_;
};

}  // namespace peer
