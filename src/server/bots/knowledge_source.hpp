// Gets what bots must know of the present map, without holding up a frame, and keeps it over restarts.
#pragma once

#include <future>

#include "bots/preparation.hpp"
#include "server/game.hpp"

namespace gentity::server {

class KnowledgeSource {
 public:
  KnowledgeSource(const Context& context, Game& game) : context_(context), game_(game) {}

  /// The best there is so far; null at first. The first call on a map starts the work.
  const std::shared_ptr<const bots::Knowledge>& current();
  /// Call it in each frame, with or without bots. It drops what is out of date, and threads that have ended.
  void check();

 private:
  /// A mod may change gravity all the time.
  static constexpr Time between_renewals = 60s;

  void start();
  void take_results();
  void abandon();

  const Context& context_;
  Game& game_;
  std::optional<std::uint64_t> started_on_;  ///< The game state's count of maps.
  std::future<Level> opening_;               ///< Bots study a level in which nobody has played.
  std::unique_ptr<bots::Preparation> preparation_;
  std::vector<std::unique_ptr<bots::Preparation>> cancelled_;  ///< Destroying one that still runs would wait for it.
  std::shared_ptr<const bots::Knowledge> knowledge_;
  Time may_renew_at_{};
};

}  // namespace gentity::server
