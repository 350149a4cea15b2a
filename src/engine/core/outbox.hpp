// What a level has for its server to send, apart from entities and player states.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "gentity/event.hpp"
#include "gentity/fields.hpp"
#include "gentity/server_request.hpp"

namespace gentity {

/// The paths of models or sounds, numbered from 1, in order of first request. Letter case matters.
class AssetList {
 public:
  /// The path's number, which is assigned now if the path is new; 0 for an empty path.
  int index(std::string_view path);
  [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }

  void declare(Fields& fields);

 private:
  std::vector<std::string> paths_;
  std::map<std::string, int, std::less<>> indices_;
};

/// A reliable command to a client, such as `cp "text"`.
struct ServerCommand {
  static constexpr int everyone = -1;

  int client = everyone;
  std::string text;
};

/// An entity event. A networked part shows only the latest, so a server needs a list of these to lose none.
struct RaisedEvent {
  Entity entity;
  Event event = Event::none;
  bool predicted = false;  ///< The event went into the ring of a player's own state.
  std::int32_t parameter = 0;
};

class Outbox {
 public:
  AssetList models;
  AssetList sounds;

  /// Configstrings are the texts that every client holds a copy of. The game decides what each index means.
  void set_configstring(int index, std::string text);
  [[nodiscard]] const std::vector<std::string>& configstrings() const { return configstrings_; }
  [[nodiscard]] std::string_view configstring(int index) const {
    return index < std::ssize(configstrings_) ? configstrings_[index] : std::string_view();
  }

  void send(int client, std::string text) { pending_.commands.push_back({client, std::move(text)}); }
  /// Queues a line for the server's `games.log`.
  void print(std::string line) { pending_.lines.push_back(std::move(line)); }

  void raise(const RaisedEvent& event) { pending_.events.push_back(event); }

  /// Those that have been raised since the latest frame.
  [[nodiscard]] const std::vector<RaisedEvent>& pending_events() const { return pending_.events; }

  void request(ServerRequest request) { pending_.requests.push_back(std::move(request)); }
  /// Removes the replies that have been made since the latest frame, and returns their texts.
  std::vector<std::string> take_replies();

  /// What the latest frame and the inputs before it produced. This is output, not state, and is not saved.
  [[nodiscard]] const std::vector<ServerCommand>& commands() const { return latest_.commands; }
  [[nodiscard]] const std::vector<std::string>& lines() const { return latest_.lines; }
  [[nodiscard]] const std::vector<RaisedEvent>& events() const { return latest_.events; }
  [[nodiscard]] const std::vector<ServerRequest>& requests() const { return latest_.requests; }
  void end_frame() {
    std::swap(latest_, pending_);
    pending_.clear();
  }
  /// Takes over the output that `earlier` had not yet published, when a new level replaces it between two frames.
  void take_pending(Outbox& earlier) { pending_ = std::move(earlier.pending_); }

  void declare(Fields& fields);

 private:
  struct Batch {
    std::vector<ServerCommand> commands;
    std::vector<std::string> lines;
    std::vector<RaisedEvent> events;
    std::vector<ServerRequest> requests;

    void clear() {
      commands.clear();
      lines.clear();
      events.clear();
      requests.clear();
    }
  };

  std::vector<std::string> configstrings_;
  Batch pending_;
  Batch latest_;
};

/// A user's text as one argument of a command: in quotes, with nothing in it that could end them.
std::string quoted_argument(std::string_view text);

}  // namespace gentity
