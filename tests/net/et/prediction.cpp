#include "net/et/prediction.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "gentity/player_state.hpp"
#include "net/et/scene_player.hpp"
#include "support/outside.hpp"

namespace gentity::net::et {
namespace {

constexpr PredictionStrings usual_prediction{
    .charge_times = R"(\x0\20000\a0\20000\x1\45000\a1\45000\x2\30000\a2\30000\x3\40000\a3\40000\x4\30000\a4\30000)",
    .mod_info = R"(\fp\1\fpv\125\pd\0)",
    .player = R"(n\p0\s\0000000)"};

/// The differences in fields that a client predicts. The server alone changes the rest.
std::string prediction_misses(const WirePlayer& recorded, const WirePlayer& predicted) {
  std::vector<test::FieldDifference> found = scene_differences(recorded, predicted);
  std::erase_if(found, [](const test::FieldDifference& each) {
    constexpr std::array<std::string_view, 9> by_server{"serverCursor", "identify", "persistant",
                                                        "powerups",     "stats[0]", "stats[3]",
                                                        "stats[5]",     "ammo[13]", "aimSpread"};
    return std::ranges::any_of(by_server, [&](std::string_view start) { return each.field.starts_with(start); });
  });
  return test::describe(found);
}

TEST(Prediction, ReplaysUnconfirmedMovesAsTheServerPlaysThem) {
  NEEDS_REFERENCE_DATA();
  constexpr std::size_t frames_late = 4;
  SceneMaps maps;
  int scenes = 0;
  const auto predict = [&](const RecordedScene& scene) {
    if (scene.header.contains("skills") || scene.header.contains("select")) return;
    ++scenes;
    Predictor predictor(maps.named(scene.header.at("map")));
    predictor.configure(usual_prediction);
    for (std::size_t i = 0; i < scene.frames.size(); ++i) {
      std::vector<WireMove> moves;
      for (const SceneFrame& frame : std::span(scene.frames).first(i + 1).last(std::min(i + 1, frames_late + 1))) {
        moves.insert(moves.end(), frame.moves.begin(), frame.moves.end());
      }
      const WirePlayer& confirmed = i < frames_late ? scene.start : scene.frames[i - frames_late].state;
      ASSERT_EQ(prediction_misses(scene.frames[i].state, predictor.predict(confirmed, moves)), "")
          << scene.name << " at " << scene.frames[i].time;
    }
  };
  for (const char* filter : {"flat/flat/", "flat/spawn/"}) for_each_recorded_scene(filter, predict);
  EXPECT_GT(scenes, 50);
}

/// One client of a recorded deed, whose every frame is predicted from the one before.
class DeedPredictor {
 public:
  explicit DeedPredictor(const Map& map) : predictor_(map) { predictor_.configure(usual_prediction); }

  void hold(const nlohmann::json& command) { held_ = test::legacy_move(command); }

  /// Returns how far off the position was; nothing for a frame that a client cannot predict.
  std::optional<float> take_frame(int time, const nlohmann::json& sent, bool was_moved) {
    constexpr int command_ms = 25;
    std::array moves{held_, held_};
    moves[0].time = time - command_ms;
    moves[1].time = time;
    const WirePlayer predicted = predictor_.predict(state_, moves);
    const WirePlayer before =
        std::exchange(state_, test::legacy_player(sent.value("ps", nlohmann::json::object()), state_));
    take_entities(sent, time);
    const bool follows = ((state_.get(PlayerField::move_flags) | before.get(PlayerField::move_flags)) & 4096) != 0;
    const bool is_untouched = state_.stats[0] >= before.stats[0] && state_.persistent[4] == before.persistent[4];
    if (was_moved || follows || !is_untouched) return {};
    return length(predicted.get_vector(PlayerField::origin_x) - state_.get_vector(PlayerField::origin_x));
  }

  [[nodiscard]] const WirePlayer& state() const { return state_; }

 private:
  void take_entities(const nlohmann::json& sent, int time) {
    const nlohmann::json changed = sent.value("entities", nlohmann::json::object());
    for (const auto& item : changed.items()) {
      const int number = std::stoi(item.key());
      entities_[number] = test::legacy_entity(item.value(), static_cast<std::uint32_t>(number));
    }
    for (const int number : sent.value("gone", std::vector<int>{})) entities_.erase(number);
    std::vector<WireEntity> all;
    all.reserve(entities_.size());
    for (const auto& [number, entity] : entities_) all.push_back(entity);
    predictor_.set_entities(all, time);
  }

  Predictor predictor_;
  WireMove held_;
  WirePlayer state_;
  std::map<int, WireEntity> entities_;
};

// The scenes have no wounded players, spectators or other bodies. These deeds do.
TEST(Prediction, FollowsTheWoundedSpectatorsAndPlayersWhoBump) {
  NEEDS_REFERENCE_DATA();
  constexpr int settled_at = 1600;  // Players who join at one spot push each other until then.
  SceneMaps maps;
  std::map<int, int> frames_by_type;
  for (const std::string deed : {"grenade", "revive", "join-and-kill", "bump"}) {
    const std::vector<nlohmann::json> lines =
        test::json_lines(test::reference_file("data/legacy/deeds/" + deed + ".jsonl.gz"));
    const Map& map = maps.named(lines.front().at("map"));
    std::map<std::string, DeedPredictor> clients;
    for (const nlohmann::json& line : std::span(lines).subspan(1)) {
      const int time = line.at("t");
      const nlohmann::json commands = line.value("cmds", nlohmann::json::object());
      for (const auto& item : commands.items()) clients.try_emplace(item.key(), map).first->second.hold(item.value());
      for (auto& [number, client] : clients) {
        const nlohmann::json sent = line.at("sent").value(number, nlohmann::json::object());
        const std::optional<float> miss = client.take_frame(time, sent, line.contains("inputs") || time < settled_at);
        if (!miss) continue;
        ++frames_by_type[client.state().get(PlayerField::move_type)];
        EXPECT_LT(*miss, 0.1) << fmt::format("{} at {}, client {}", deed, time, number);
      }
    }
  }
  EXPECT_GT(frames_by_type[static_cast<int>(MoveType::dead)], 80);
  EXPECT_GT(frames_by_type[static_cast<int>(MoveType::spectator)], 10);
}

}  // namespace
}  // namespace gentity::net::et
