#include "net/et/scene_player.hpp"

#include <fmt/core.h>

#include <cmath>
#include <deque>

#include "engine/level/client.hpp"
#include "games/et/player.hpp"
#include "games/et/weapons/handling.hpp"
#include "gentity/gentity.hpp"
#include "net/et/translate_move.hpp"
#include "net/et/translate_player.hpp"
#include "support/outside.hpp"

namespace gentity::net::et {
namespace {

constexpr Time scene_joins_at = 1000ms;

Vec3 scene_vector(const nlohmann::json& header, const char* key) {
  const auto parts = header.value(key, std::array<float, 3>{});
  return {parts[0], parts[1], parts[2]};
}

class SceneStage {
 public:
  SceneStage(const Map& map, const RecordedScene& scene) : header_(scene.header), level_(open_level(map, options())) {
    while (level_.now() < scene_joins_at) level_.frame();
    join();
    if (!header_.contains("place")) return;
    stand_idle();
    place();
  }

  void play(const SceneFrame& frame) {
    draws_.assign(frame.draws.begin(), frame.draws.end());
    for (const WireMove& move : frame.moves) level_.apply(input::Move{0, command_from(move)});
    level_.frame();
  }

  /// The recorded server's number for the entity says nothing about ours.
  [[nodiscard]] std::string differences_from(const WirePlayer& recorded) const {
    ShownPlayer shown = translate_player(level_, player_);
    const auto renumber = [&](PlayerField field, Entity entity) {
      const bool names_entity = recorded.get(field) >= max_clients && recorded.get(field) < 1022;
      if (names_entity && entity && entity != world_entity) shown.wire.set(field, recorded.get(field));
    };
    renumber(PlayerField::ground, shown.ground);
    renumber(PlayerField::view_locked_entity, shown.locked_to);
    return shown.wire == recorded ? "" : test::describe(scene_differences(recorded, shown.wire));
  }

 private:
  LevelOptions options() {
    const auto feed_draws = [this](Level& /*level*/, hook::WeaponDraw& draw) {
      if (draws_.empty()) return;
      draw.bits = draws_.front();
      draws_.pop_front();
    };
    return {.mods = {[feed_draws](Registry& registry) { registry.on<hook::WeaponDraw>(feed_draws); }}};
  }

  void join() {
    level_.apply(
        input::Join{.name = "p0", .team = Team::spectator, .user_info = {{"name", "p0"}, {"cg_uinfo", "15 0 125"}}});
    player_ = level_.player(0);
    if (const int skill = header_.value("skills", 0); skill > 0) {
      constexpr std::array points_for_level{0, 20, 50, 90, 140};
      auto& persistent = level_.get<gentity::et::ClientPersistent>(player_);
      persistent.skill_levels.fill(skill);
      persistent.skill_points.fill(static_cast<float>(points_for_level.at(skill)));
      persistent.points_in_score = points_for_level.at(skill) * static_cast<int>(gentity::et::skill_count);
    }
    const auto player_class = gentity::et::class_named(header_.at("class").get<std::string>()).value();
    level_.apply(input::ClientCommand{
        0, fmt::format("team {} {} {} {}", header_.at("team").get<std::string>(), static_cast<int>(player_class),
                       header_.at("primary").get<int>(), header_.at("secondary").get<int>())});
    respawn(level_, player_);
  }

  void stand_idle() {
    const Vec3 view = scene_vector(header_, "angles");
    for (int i = 0; i < 3; ++i) idle_.angles.at(i) = static_cast<std::uint16_t>(std::lrint(view[i] * 65536.0 / 360));
    player_state_of(level_, player_).delta_angles = {};
    idle_.weapon = header_.at("primary");
    const auto choices = header_.value("select", std::map<int, int>{});
    for (const Time end{header_.at("t0").get<int>()}; level_.now() < end; level_.frame()) {
      const auto choice = choices.find(static_cast<int>(level_.now().count()));
      if (choice != choices.end()) idle_.weapon = static_cast<std::uint8_t>(choice->second);
      idle_.time = static_cast<int>(level_.next_frame_time().count());
      level_.apply(input::Move{0, command_from(idle_)});
    }
  }

  /// Unlike `input::Place`, this keeps the ground and the timers.
  void place() {
    auto& client = level_.get<Client>(player_);
    PlayerState& state = client.state;
    state.origin = scene_vector(header_, "place");
    state.velocity = scene_vector(header_, "velocity");
    state.flags ^= entity_flag::teleport;
    state.delta_angles = {};
    place_body(level_, player_, client, state.origin);
    level_.link(player_);
    if (!header_.contains("rounds")) return;
    const auto [weapon, clip, spare] = header_.at("rounds").get<std::array<std::int16_t, 3>>();
    const gentity::et::AmmoSlots& slots = gentity::et::weapon_info(gentity::et::weapon_of_legacy_number(weapon)).slots;
    auto& inventory = level_.get<gentity::et::Inventory>(player_);
    inventory.slot(slots.clip).clip = clip;
    inventory.slot(slots.spare).spare = spare;
  }

  const nlohmann::json& header_;
  std::deque<int> draws_;
  Level level_;
  Entity player_;
  WireMove idle_;
};

}  // namespace

const Map& SceneMaps::named(const std::string& name) {
  if (const auto loaded = maps_.find(name); loaded != maps_.end()) return loaded->second;
  const std::filesystem::path script = test::reference_file("data/et/scripts/legacy/" + name + ".script");
  const MapOptions options{.data_folders = {test::reference_file("data/et/pk3")},
                           .script = exists(script) ? script : std::filesystem::path(),
                           .edition = Edition::legacy};
  return maps_.emplace(name, Map::load(name, options)).first->second;
}

std::vector<test::FieldDifference> scene_differences(const WirePlayer& recorded, const WirePlayer& ours) {
  std::vector<test::FieldDifference> found = test::differences(recorded, ours, 0.01);
  if (length(recorded.get_vector(PlayerField::origin_x) - ours.get_vector(PlayerField::origin_x)) <= 0.1F) {
    std::erase_if(found, [](const test::FieldDifference& each) { return each.field.starts_with("origin"); });
  }
  return found;
}

std::vector<std::string> play_scene(const Map& map, const RecordedScene& scene, std::size_t most) {
  SceneStage stage(map, scene);
  std::vector<std::string> lines;
  if (const std::string found = stage.differences_from(scene.start); !found.empty()) lines.push_back("start: " + found);
  for (const SceneFrame& frame : scene.frames) {
    if (lines.size() >= most) break;
    stage.play(frame);
    const std::string found = stage.differences_from(frame.state);
    if (!found.empty()) lines.push_back(fmt::format("{}: {}", frame.time, found));
  }
  return lines;
}

}  // namespace gentity::net::et
