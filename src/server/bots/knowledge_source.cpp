#include "server/bots/knowledge_source.hpp"

#include <fmt/core.h>

#include "bots/bots.hpp"
#include "server/background.hpp"

namespace gentity::server {

void KnowledgeSource::check() {
  std::erase_if(cancelled_, [](const auto& preparation) { return preparation->is_done(); });
  if (!started_on_) return;
  if (*started_on_ != game_.game_state().map_count()) {
    abandon();
    knowledge_.reset();
  } else if (knowledge_ && context_.now >= may_renew_at_ && !bots::still_holds(*knowledge_, game_.level())) {
    // Bots make do with the old knowledge until the new has come.
    abandon();
    may_renew_at_ = context_.now + between_renewals;
  }
}

const std::shared_ptr<const bots::Knowledge>& KnowledgeSource::current() {
  try {
    if (!started_on_) start();
    take_results();
  } catch (const InputError& error) {
    context_.warn(fmt::format("the bots cannot learn this map: {}", error.what()));
  }
  return knowledge_;
}

void KnowledgeSource::start() {
  started_on_ = game_.game_state().map_count();
  opening_ = in_background(context_.options, game_.fresh_level_opener());
}

void KnowledgeSource::take_results() {
  if (is_ready(opening_)) {
    const Level fresh = opening_.get();
    if (context_.options.uses_threads) {
      preparation_ = std::make_unique<bots::Preparation>(fresh);
    } else {
      knowledge_ = bots::prepare(fresh);
    }
  }
  if (!preparation_) return;
  if (std::shared_ptr<const bots::Knowledge> better = preparation_->take()) knowledge_ = std::move(better);
}

void KnowledgeSource::abandon() {
  started_on_.reset();
  opening_ = {};
  if (!preparation_) return;
  preparation_->cancel();
  cancelled_.push_back(std::move(preparation_));
}

}  // namespace gentity::server
