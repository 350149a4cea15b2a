// Making the bots' knowledge, at once or on a thread.
#include "bots/preparation.hpp"

#include <mutex>
#include <thread>
#include <utility>

#include "bots/bots.hpp"
#include "bots/brain.hpp"
#include "nav/graph_cache.hpp"

namespace gentity::bots {
namespace {

std::shared_ptr<const Terrain> terrain_of(const Level& level) {
  return std::make_shared<const Terrain>(nav::graph_for(level, nav::Travellers::bots));
}

std::shared_ptr<const Knowledge> with_study(const Level& level, const std::shared_ptr<const Terrain>& terrain,
                                            const Cancelled& cancelled) {
  return std::make_shared<const Knowledge>(
      Knowledge{terrain, bots_of(level.map().game()).study(level, terrain, cancelled)});
}

}  // namespace

std::shared_ptr<const Knowledge> prepare(const Level& level) {
  return with_study(level, terrain_of(level), Cancelled(false));
}

bool still_holds(const Knowledge& knowledge, const Level& level) {
  return knowledge.terrain &&
         knowledge.terrain->graph->survey.movement == nav::movement_of(level, nav::Travellers::bots);
}

struct Preparation::Work {
  void run(const Level& level) {
    const auto publish = [&](std::shared_ptr<const Knowledge> knowledge) {
      const std::scoped_lock lock(mutex);
      if (!cancelled) news = std::move(knowledge);
    };
    try {
      const std::shared_ptr<const Terrain> terrain = terrain_of(level);
      publish(std::make_shared<const Knowledge>(Knowledge{terrain}));
      if (!cancelled) publish(with_study(level, terrain, cancelled));
    } catch (...) {
      const std::scoped_lock lock(mutex);
      failure = std::current_exception();
    }
    is_done = true;
  }

  std::mutex mutex;  ///< Guards the next two.
  std::shared_ptr<const Knowledge> news;
  std::exception_ptr failure;
  Cancelled cancelled = false;
  std::atomic<bool> is_done = false;
  std::thread thread;
};

Preparation::Preparation(const Level& level) : work_(std::make_unique<Work>()) {
  work_->thread = std::thread([work = work_.get(), copy = level.clone()] { work->run(copy); });
}

Preparation::~Preparation() {
  cancel();
  work_->thread.join();
}

std::shared_ptr<const Knowledge> Preparation::take() {
  const std::scoped_lock lock(work_->mutex);
  if (!work_->news && work_->failure) std::rethrow_exception(std::exchange(work_->failure, nullptr));
  return std::exchange(work_->news, nullptr);
}

void Preparation::cancel() { work_->cancelled = true; }
bool Preparation::is_done() const { return work_->is_done; }

}  // namespace gentity::bots
