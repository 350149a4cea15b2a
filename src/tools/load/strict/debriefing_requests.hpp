// What ET: Legacy's client asks for in an intermission: one thing a second, each until it is answered.
#pragma once

#include <string>
#include <vector>

#include "gentity/time.hpp"

namespace gentity::load {

class DebriefingRequests {
 public:
  DebriefingRequests(int client, bool votes_for_maps, Time now);

  /// Takes the first word of a server's command.
  void hear(std::string_view verb);
  /// The command that is due; empty for none. Throws `ClientFault` once one has long gone unanswered.
  std::string next(Time now);
  [[nodiscard]] bool is_complete() const { return open_.empty(); }

 private:
  struct Request {
    std::string text;
    std::string_view reply;
    int times_asked = 0;
  };

  std::vector<Request> open_;
  Time due_;
};

}  // namespace gentity::load
