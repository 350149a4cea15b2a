// Saves. Each is given a true checksum, as by someone who knows the format, or none would get past the first check.
#include <limits>

#include "app/demo.hpp"
#include "app/input_script_player.hpp"
#include "fuzz/exercise.hpp"
#include "fuzz/forged_save.hpp"
#include "fuzz/target.hpp"
#include "gentity/gentity.hpp"

namespace gentity::fuzz {
namespace {

/// The built-in level in mid-play, under the rules of each game.
struct Saved {
  Map map;
  std::string save;
};

Saved saved_round() {
  const InputScript script = demo_script();
  Level level = open_level(demo_map(), script);
  InputScriptPlayer player(script);
  while (level.now() < 11s) player.play_frame(level);
  return {level.map(), level.save()};
}

Saved saved_match() {
  Level level = open_level(demo_map(GameKind::arena));
  for (const char* name : {"weapon_railgun", "item_quad", "shooter_rocket", "target_delay", "target_laser"}) {
    level.spawn(Symbol(std::string_view(name)), {-200, 300, 40});
  }
  for (const int client : {0, 1}) level.apply(input::Join{.client = client});
  level.run(1s);
  for (const char* missile : {"rocket", "grenade"}) {
    level.apply(input::Fire{.missile = missile, .from = {-800, 500, 60}, .direction = {1, 0, 0}});
  }
  level.apply(input::ClientCommand{1, "kill"});
  level.frame();
  return {level.map(), level.save()};
}

void restore_and_play(const Map& map, const std::string& save) {
  Level level = open_level(map);
  level.restore_with_mods(save);
  exercise(level);
}

/// A value of the same type as `like`, which `choice` picks from the awkward ones.
ForgedSave::Value awkward_value(const ForgedSave::Value& like, std::size_t choice) {
  using Wide = std::numeric_limits<std::int64_t>;
  constexpr auto integers = std::to_array<std::int64_t>({0, 1, -1, 2, 3, 5, 9, 63, 64, 127, 200, 1022, 1024, 65'536,
                                                         -65'536, 0x7FFFFFFF, -0x80000000LL, Wide::max(), Wide::min()});
  constexpr auto reals = std::to_array<float>({0, -1, 1e-40F, 1e9F, 3e38F, -3e38F, INFINITY, NAN});
  constexpr auto entities = std::to_array<Entity>({{}, {0, 1}, {1, 1}, {64, 1}, {73, 1}, world_entity, {1U << 31, 1}});
  const auto pick = [choice](const auto& values) { return values.at(choice % values.size()); };
  if (std::holds_alternative<float>(like)) return pick(reals);
  if (std::holds_alternative<Vec3>(like)) return Vec3{pick(reals), 0, pick(reals)};
  if (std::holds_alternative<Entity>(like)) return pick(entities);
  if (std::holds_alternative<std::string>(like)) return std::string(choice % 2, 'x');
  return pick(integers);
}

/// Four bytes make an edit: a kind of field, one field of that kind, and its new value. That is either awkward, or the
/// value of another field of the kind, which swaps classes, parts and callbacks.
void edit(ForgedSave& save, std::span<const std::vector<std::size_t>> kinds, std::string_view bytes) {
  const auto byte = [bytes](std::size_t at) -> std::size_t { return static_cast<unsigned char>(bytes[at]); };
  const std::vector<std::size_t>& places = kinds[(byte(0) << 8 | byte(1)) % kinds.size()];
  ForgedSave::Value& value = save[places[byte(2) % places.size()]];
  const std::size_t choice = byte(3) / 2;
  if (byte(3) % 2 == 1) {
    value = save[places[choice % places.size()]];
  } else if (const auto typed = std::ranges::find_if(places, [&](auto place) { return save[place].index() != 0; });
             typed != places.end()) {
    value = awkward_value(save[*typed], choice);
  } else {
    // A zero is saved without its type, so that is guessed.
    const std::array<ForgedSave::Value, 4> types{std::int64_t{}, 0.F, Vec3{}, Entity{}};
    value = awkward_value(types.at(byte(2) / 64), choice);
  }
}

}  // namespace

Target save_target() {
  const std::array games{saved_round(), saved_match()};
  const auto run = [games](std::string_view bytes) {
    if (bytes.empty()) return;
    restore_and_play(games.at(bytes.front() & 1).map, sealed(std::string(bytes.substr(1))));
  };
  const auto unsealed = [](const std::string& save) { return save.substr(0, save.size() - sizeof(std::uint64_t)); };
  return {run, {'0' + unsealed(games[0].save), '1' + unsealed(games[1].save)}};
}

// Changing bytes at random mostly breaks a save's structure. Here an input is a game and a list of edits to its fields.
Target save_fields_target() {
  constexpr std::size_t edit_bytes = 4;
  constexpr std::size_t most_edits = 6;
  const std::array games{saved_round(), saved_match()};
  const std::array forged{ForgedSave(games[0].save), ForgedSave(games[1].save)};
  const std::array kinds{forged[0].kinds(), forged[1].kinds()};
  const auto run = [games, forged, kinds](std::string_view bytes) {
    if (bytes.empty()) return;
    const std::size_t game = bytes.front() & 1;
    ForgedSave save = forged.at(game);
    for (bytes = bytes.substr(1, most_edits * edit_bytes); bytes.size() >= edit_bytes;
         bytes.remove_prefix(edit_bytes)) {
      edit(save, kinds.at(game), bytes);
    }
    restore_and_play(games.at(game).map, save.bytes());
  };
  // A field that is the only one of its kind, and takes its own value, stays as it is.
  return {run, {std::string("0\0\0\0\1", 5), std::string("1\0\0\0\1", 5)}};
}

}  // namespace gentity::fuzz
