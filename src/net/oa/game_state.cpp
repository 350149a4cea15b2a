#include "net/oa/game_state.hpp"

#include "net/q3/text.hpp"

namespace gentity::net::oa {

void GameState::change_map(Time epoch) {
  ++map_count_;
  first_level_of_map_ = level_count_ + 1;
  epoch_ = epoch;
  begin_level();
}

void GameState::restart() { begin_level(); }

void GameState::begin_level() {
  ++level_count_;
  scene.forget_level();
  forget_translations();
  set_system_info(system_info_);
}

void GameState::set_system_info(std::vector<KeyValue> pairs) {
  system_info_ = pairs;
  pairs.insert(pairs.begin(), {{"sv_serverid", std::to_string(server_id())}, {"sv_pure", "0"}});
  configstrings.set(q3::configstring::system_info, q3::write_info(pairs));
}

bool GameState::is_of_this_map(std::int32_t server_id) const {
  constexpr std::uint64_t restarts_remembered = 64;
  for (std::uint64_t back = 0; back < restarts_remembered && back <= level_count_ - first_level_of_map_; ++back) {
    if (id_of(level_count_ - back) == server_id) return true;
  }
  return false;
}

const WireEntity* GameState::translated(const SnapshotEntity& shown) {
  const std::vector<SendableEntity>& entities = scene.entities();
  std::uint32_t& index =
      indices_[shown.sendable != nullptr ? shown.sendable - entities.data()
                                         : entities.size() + shown.queued_event->number - scene.first_event()];
  if (index == 0) {
    translations_.push_back(shown.sendable != nullptr ? translate(*shown.sendable, clock())
                                                      : translate(*shown.queued_event, clock()));
    index = translations_.size();
  }
  const std::optional<WireEntity>& translation = translations_[index - 1];
  return translation ? &*translation : nullptr;
}

void GameState::forget_translations() {
  translations_.clear();
  indices_.assign(scene.entities().size() + scene.end_of_events() - scene.first_event(), 0);
}

}  // namespace gentity::net::oa
