#include "net/q3/game_state.hpp"

#include "net/q3/text.hpp"

namespace gentity::net::q3 {

void GameState::change_map(Time epoch, std::int32_t checksum_feed) {
  checksum_feed_ = checksum_feed;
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
  pairs.insert(pairs.begin(), {"sv_serverid", std::to_string(server_id())});
  configstrings.set(configstring::system_info, write_info(pairs, configstring::longest_sent));
}

bool GameState::is_of_this_map(std::int32_t server_id) const {
  constexpr std::uint64_t restarts_remembered = 64;
  for (std::uint64_t back = 0; back < restarts_remembered && back <= level_count_ - first_level_of_map_; ++back) {
    if (id_of(level_count_ - back) == server_id) return true;
  }
  return false;
}

}  // namespace gentity::net::q3
