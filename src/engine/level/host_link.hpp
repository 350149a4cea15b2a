// A level's connection to its storage and its server. None of this is state: it is neither saved nor hashed.
//
// A step is one frame, one input, or the loading of the map. When it ends, the input log gets an `input::Answer` for
// each read, ahead of the step's own input or frame, and the storage gets the step's writes. A replay applies those
// answers first, and so its reads never reach a storage or a server.
#pragma once

#include "gentity/host.hpp"

namespace gentity {

class HostLink {
 public:
  using Values = std::vector<std::string>;

  // The limits of one step: for each mod's storage, and once more for what all mods ask of the server.
  static constexpr std::size_t most_calls = 4096;
  static constexpr std::size_t most_bytes = std::size_t{4} << 20;

  /// Null storage gives the level one of its own, in memory.
  HostLink(std::shared_ptr<Storage> kept, const ServerQueries* queries);

  /// Returns the supplied answer to the question, or else what `fetch` gives. A `CallError` from `fetch` is an answer
  /// too. `account` is a mod's name, or empty for the server.
  Values ask(const Level& level, std::string_view account, std::string question, const std::function<Values()>& fetch);
  /// Counts one call of this many bytes. Throws `CallError` past the limits of a step.
  void charge(const Level& level, std::string_view account, std::size_t bytes);
  /// Keeps an answer for the next step. Throws `InputError` if there are far more than a step can use.
  void supply(const input::Answer& answer);

  /// Hands `writes` to the storage.
  void commit();
  /// `log` may be empty.
  void end_step(const InputLog& log);
  /// For an input that was refused, and so is not recorded.
  void drop_step();

  std::shared_ptr<Storage> storage;
  const ServerQueries* server;
  Storage::Changes writes;                                  ///< Of the present step.
  std::map<std::string, std::int64_t, std::less<>> growth;  ///< By mod: the bytes that `writes` add to its storage.

 private:
  struct Usage {
    std::size_t calls = 0;
    std::size_t bytes = 0;
  };

  std::multimap<std::string, input::Answer> supplied_;  ///< By question, and then in order of arrival.
  std::size_t supplied_bytes_ = 0;
  std::vector<input::Answer> answers_;
  std::map<std::string, Usage, std::less<>> usage_;
};

HostLink& host_link_of(const Level& level);

/// False for a call that the program makes between frames. Such a call is not recorded, and takes effect at once.
bool is_in_step(const Level& level);

}  // namespace gentity
