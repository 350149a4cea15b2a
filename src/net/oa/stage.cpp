#include "net/oa/stage.hpp"

#include "net/oa/bits.hpp"
#include "net/oa/text.hpp"

namespace gentity::net::oa {
namespace {

constexpr std::size_t longest_configstring = 8000;
/// The client holds 16,000 letters. The margin is for the moment between two changes.
constexpr std::size_t most_letters = 15'000;
/// Leaves room in a gamestate for the commands that are on their way.
constexpr std::size_t most_bits = std::size_t{13'000} * 8;

std::size_t letters_in(std::string_view text) { return text.empty() ? 0 : text.size() + 1; }

std::size_t bits_in(std::string_view text) {
  constexpr std::size_t heading = 30;
  return text.empty() ? 0 : heading + coded_bits(text);
}

}  // namespace

bool Configstrings::set(int index, std::string_view text) {
  Entry& entry = entries_.at(index);
  if (text == entry.text) return true;
  std::string next = cleaned(text);
  std::ranges::replace(next, '"', '\'');  // it travels in quotes

  letters_ -= letters_in(entry.text);
  bits_ -= bits_in(entry.text);
  const bool fits = next.size() <= longest_configstring && letters_ + letters_in(next) <= most_letters &&
                    bits_ + bits_in(next) <= most_bits;
  if (!fits) next.clear();
  letters_ += letters_in(next);
  bits_ += bits_in(next);
  if (next != entry.text) entry = {std::move(next), ++revision_};
  return fits;
}

void Stage::change_map(Time epoch) {
  ++map_count_;
  first_level_of_map_ = level_count_ + 1;
  epoch_ = epoch;
  begin_level();
}

void Stage::restart() { begin_level(); }

void Stage::begin_level() {
  ++level_count_;
  scene.forget_level();
  forget_translations();
  set_system_info(system_info_);
}

void Stage::set_system_info(std::vector<KeyValue> pairs) {
  system_info_ = pairs;
  pairs.insert(pairs.begin(), {{"sv_serverid", std::to_string(server_id())}, {"sv_pure", "0"}});
  configstrings.set(configstring::system_info, write_info(pairs));
}

bool Stage::is_of_this_map(std::int32_t server_id) const {
  constexpr std::uint64_t restarts_remembered = 64;
  for (std::uint64_t back = 0; back < restarts_remembered && back <= level_count_ - first_level_of_map_; ++back) {
    if (id_of(level_count_ - back) == server_id) return true;
  }
  return false;
}

const WireEntity* Stage::translated(const Shown& shown) {
  const std::vector<Sendable>& entities = scene.entities();
  std::uint32_t& place =
      places_[shown.sendable != nullptr ? shown.sendable - entities.data()
                                        : entities.size() + shown.happening->number - scene.first_happening()];
  if (place == 0) {
    translations_.push_back(shown.sendable != nullptr ? translate(*shown.sendable, clock())
                                                      : translate(*shown.happening, clock()));
    place = translations_.size();
  }
  const std::optional<WireEntity>& translation = translations_[place - 1];
  return translation ? &*translation : nullptr;
}

void Stage::forget_translations() {
  translations_.clear();
  places_.assign(scene.entities().size() + scene.end_of_happenings() - scene.first_happening(), 0);
}

}  // namespace gentity::net::oa
