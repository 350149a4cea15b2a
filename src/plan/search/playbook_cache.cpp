// Keeps playbooks in the cache folder.
#include "engine/core/save_format.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "nav/cache_file.hpp"
#include "nav/graph_cache.hpp"
#include "plan/search/playbook.hpp"

namespace gentity::plan {
namespace {

/// Raise this with any change to what a playbook holds.
constexpr int playbook_version = 2;
constexpr std::string_view playbook_extension = ".playbook";

/// A hash of all that the playbook of a level without C++ mods depends on. The graph's key has the simulation version.
std::uint64_t playbook_key(const Level& level) {
  std::vector<std::string> texts;
  for (const KeyValue& setting : playbook_settings(level)) texts.emplace_back(setting.value);
  for (const LuaMod& mod : lua_mods_of(level)) texts.push_back(mod.source);
  std::array<std::uint64_t, 4> numbers{playbook_version, nav::graph_for(level)->key, level.map().data().hash,
                                       static_cast<std::uint64_t>(level.map().edition())};
  SaveWriter writer(SaveWriter::Keep::hash_only);
  writer.state("numbers", numbers);
  writer.state("texts", texts);
  return writer.hash();
}

/// Nothing unless the bytes are a playbook whose indices all point inside their lists.
std::optional<Playbook> read_playbook(std::string_view bytes) {
  Playbook book;
  try {
    SaveReader reader(bytes);
    book.declare(reader);
  } catch (const InputError&) {
    return std::nullopt;
  }
  const auto is_entity = [&](int index) { return index >= 0 && index < std::ssize(book.entities); };
  const auto is_play = [&](int index) { return index >= 0 && index < std::ssize(book.plays); };
  const auto is_sound_play = [&](const Playbook::Play& play) {
    return play.kind < DeedKind::wait && is_entity(play.subject) && (play.via == -1 || is_entity(play.via)) &&
           (play.vehicle == -1 || is_entity(play.vehicle));
  };
  const auto is_sound_state = [&](const Playbook::State& state) {
    return state.looks.size() == book.signs.size() && std::ranges::all_of(state.useful, is_play) &&
           std::ranges::all_of(state.win, is_play);
  };
  const bool is_sound = std::ranges::all_of(book.plays, is_sound_play) &&
                        std::ranges::all_of(book.signs, is_entity, &Playbook::Sign::entity) &&
                        std::ranges::all_of(book.states, is_sound_state);
  return is_sound ? std::optional(std::move(book)) : std::nullopt;
}

}  // namespace

std::shared_ptr<const Playbook> playbook_for(const Level& level, const std::function<bool()>& should_stop) {
  const std::filesystem::path folder = nav::cache_folder_of(level.map());
  if (folder.empty() || !cpp_mods_of(level).empty())
    return std::make_shared<Playbook>(search_playbook(level, should_stop));
  const std::uint64_t key = playbook_key(level);
  const std::optional<std::string> bytes = nav::read_cache_file(folder, key, playbook_extension);
  std::optional<Playbook> playbook = bytes ? read_playbook(*bytes) : std::nullopt;
  if (!playbook) {
    playbook = search_playbook(level, should_stop);
    if (should_stop && should_stop()) return std::make_shared<Playbook>(std::move(*playbook));
    SaveWriter writer(SaveWriter::Keep::bytes);
    playbook->declare(writer);
    nav::write_cache_file(folder, key, playbook_extension, std::move(writer).finish());
  }
  return std::make_shared<Playbook>(std::move(*playbook));
}

}  // namespace gentity::plan
