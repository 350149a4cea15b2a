#include "net/et/recorded_scenes.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <set>

#include "net/et/field_names.hpp"
#include "platform/file.hpp"
#include "support/net/legacy_states.hpp"
#include "support/outside.hpp"

namespace gentity::net::et {
namespace {

/// Reads a frame's line, which holds only numbers, lists and objects. There are 75 MB of these, and the JSON library
/// would take most of a minute over them, as tests are not optimised.
class FrameLineReader {
 public:
  explicit FrameLineReader(const char* line) : at_(line) {}

  SceneFrame frame() {
    SceneFrame read;
    each_member([&](std::string_view key) {
      if (key == "t") {
        read.time = whole();
      } else if (key == "cmds") {
        each_element([&](std::size_t /*index*/) { read.moves.push_back(move()); });
      } else if (key == "draws") {
        each_element([&](std::size_t /*index*/) { read.draws.push_back(whole()); });
      } else if (key == "ps") {
        each_member([&](std::string_view field) { read_field(read.state, field); });
      } else {
        throw std::runtime_error("a frame has the unknown key " + std::string(key));
      }
    });
    return read;
  }

 private:
  bool take(char sign) {
    if (*at_ != sign) return false;
    ++at_;
    return true;
  }

  int whole() {
    char* end = nullptr;
    const auto value = static_cast<int>(std::strtoll(at_, &end, 10));
    if (end == at_) throw std::runtime_error("a frame lacks a number");
    at_ = end;
    return value;
  }

  float fraction() {
    char* end = nullptr;
    const float value = std::strtof(at_, &end);
    at_ = end;
    return value;
  }

  /// A lone number counts as a list of one.
  void each_element(const auto& read) {
    if (!take('[')) return read(0);
    for (std::size_t index = 0; !take(']'); take(',')) read(index++);
  }

  void each_member(const auto& read) {
    for (take('{'); take('"'); take(',')) {
      const std::string_view key(at_, std::strchr(at_, '"'));
      at_ += key.size() + 2;
      read(key);
    }
    if (!take('}')) throw std::runtime_error("a frame has an object that does not end");
  }

  WireMove move() {
    std::array<int, 13> parts{};
    each_element([&](std::size_t index) { parts.at(index) = whole(); });
    const auto angle = [&](std::size_t index) { return static_cast<std::uint16_t>(parts[index]); };
    const auto key = [&](std::size_t index) { return static_cast<std::int8_t>(parts[index]); };
    const auto bits = [&](std::size_t index) { return static_cast<std::uint8_t>(parts[index]); };
    return {
        parts[0], {angle(1), angle(2), angle(3)}, key(4), key(5), key(6), bits(7), bits(8), bits(9), bits(10), bits(11),
        bits(12)};
  }

  void read_field(WirePlayer& state, std::string_view key) {
    static const auto places = [] {
      std::map<std::string_view, std::size_t> first;
      for (std::size_t i = 0; i < player_field_names.size(); ++i) {
        first.emplace(player_field_names[i].substr(0, player_field_names[i].find('[')), i);
      }
      return first;
    }();
    if (const auto place = places.find(key); place != places.end()) {
      return each_element([&](std::size_t index) {
        const auto field = static_cast<PlayerField>(place->second + index);
        player_widths.at(place->second + index) == real ? state.set_real(field, fraction()) : state.set(field, whole());
      });
    }
    if (key == "ammo" || key == "ammoclip") {
      WirePlayer::ByWeapon& slots = key == "ammo" ? state.ammo : state.clip;
      return each_member([&](std::string_view slot) { slots.at(std::stoul(std::string(slot))) = whole(); });
    }
    WirePlayer::Array* list = key == "stats"        ? &state.stats
                              : key == "persistant" ? &state.persistent
                              : key == "powerups"   ? &state.powerups
                              : key == "holdable"   ? &state.holdable
                                                    : nullptr;
    if (list == nullptr) throw std::runtime_error("no field is called " + std::string(key));
    each_element([&](std::size_t index) { list->at(index) = whole(); });
  }

  const char* at_;
};

void read_scene_file(const std::filesystem::path& path, const std::string& file, std::string_view wanted,
                     const std::function<void(const RecordedScene&)>& visit) {
  const std::string text = read_file(path);
  std::size_t at = 0;
  const auto next_line = [&] {
    const std::size_t start = std::exchange(at, std::min(text.find('\n', at), text.size() - 1) + 1);
    return std::string_view(text).substr(start, at - start);
  };
  while (at < text.size()) {
    RecordedScene scene{.header = nlohmann::json::parse(next_line())};
    const auto word = [&](const char* key) { return "/" + scene.header.at(key).get<std::string>(); };
    const std::string rest = word("kind") + word("map") + word("scene");
    const bool is_wanted = rest.find(wanted) != std::string::npos;
    for (int left = scene.header.at("frames"); left > 0; --left) {
      const std::string_view line = next_line();
      if (is_wanted) scene.frames.push_back(FrameLineReader(std::string(line).c_str()).frame());
    }
    if (!is_wanted) continue;
    scene.name = file + rest;
    scene.start = test::legacy_player(scene.header.at("start"));
    visit(scene);
  }
}

}  // namespace

void for_each_recorded_scene(const std::string& filter, const std::function<void(const RecordedScene&)>& visit) {
  const std::size_t slash = std::min(filter.find('/'), filter.size());
  const std::filesystem::directory_iterator folder(test::reference_file("data/legacy/moves"));
  for (const std::filesystem::path& path : std::set<std::filesystem::path>(begin(folder), end(folder))) {
    const std::string file = path.stem().stem().string();
    if (!file.starts_with(filter.substr(0, slash))) continue;
    read_scene_file(path, file, std::string_view(filter).substr(std::min(slash + 1, filter.size())), visit);
  }
}

}  // namespace gentity::net::et
