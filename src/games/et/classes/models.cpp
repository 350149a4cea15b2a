// Models that scripts show, hide and move, and what the command map and the spawn menu show.
#include "engine/level/classes/classes.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/firing.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/commands/limbo_camera.hpp"
#include "games/et/match/format.hpp"
#include "games/et/player.hpp"
#include "games/et/script/animation.hpp"
#include "games/et/shown/map_strings.hpp"

namespace gentity::et {
namespace {

struct ModelKeys {
  static constexpr std::string_view part_name = "placed_model";

  std::string path;
  std::string skin;
  float scale = 1;
  std::optional<Vec3> scale_by_axis;

  void declare(Fields& fields) {
    fields.key("model", path, "The model's file.");
    fields.key("skin", skin, "Its skin.");
    fields.key("modelscale", scale, "How much larger it is drawn.");
    fields.key("modelscale_vec", scale_by_axis, "The same for each axis; overrides `modelscale`.");
  }
};

struct GameModel {
  static constexpr std::string_view part_name = "game_model";
  static constexpr std::uint32_t animated = 2;

  float trunk = 0;
  float trunk_height = 256;
  int frames = 0;
  int first_frame = 0;
  int fps = 20;

  void declare(Fields& fields) {
    fields.key("trunk", trunk, "The width of a solid core; 0 for none.");
    fields.key("trunkhight", trunk_height, "That core's height.");
    fields.key("frames", frames, "How many frames its animation has.");
    fields.key("start", first_frame, "The frame that it starts on.");
    fields.key("fps", fps, "Frames per second.");
  }
};

constexpr std::uint32_t appears_on_use = 1;
constexpr std::uint32_t solid_model = 2;

struct LimboCamera {
  static constexpr std::string_view part_name = "limbo_camera";
  static constexpr std::uint32_t last_man_standing_only = 1;
  static constexpr std::uint32_t every_game_type = 2;

  int objective = -1;

  void declare(Fields& fields) {
    fields.key("objective", objective, "The objective that it shows, from 1; 0 for the overview, -1 for a spawn area.");
  }
};

void place_model(Level& level, Entity self) {
  const auto& model = level.get<ModelKeys>(self);
  show_model(level, self, model.path);
  level.net(self).angles2 = model.scale_by_axis.value_or(Vec3{model.scale, model.scale, model.scale});
}

void spawn_game_model(Level& level, Entity self) {
  // Clients load the models that never change from the map, so the server drops them.
  if (is_fixed_scenery(level, self)) return level.free(self);
  place_model(level, self);
  // The angles turn only the drawn model. The server, and so whatever is attached to its tags, sees no rotation.
  level.shared(self).angles = {};
  const auto& model = level.get<GameModel>(self);
  NetState& net = level.net(self);
  net.type = EntityType::game_model;
  net.model_index2 = skin_index(level, level.get<ModelKeys>(self).skin);
  net.weapon = frame_length(GameModel().fps);
  if (has_flag(level, self, GameModel::animated)) {
    if (model.frames == 0) warn_fatal(level, self, "missing-key", "needs 'frames', since it is animated");
    // Models of one kind begin at different frames, so that they do not move in step.
    constexpr std::uint32_t stride = 37;
    const int offset = static_cast<int>(self.slot * stride % static_cast<std::uint32_t>(std::max(model.frames, 1)));
    set_model_animation(net, {.first = model.first_frame + 1, .count = model.frames, .rate = model.fps}, offset);
  }
  if (model.trunk <= 0) return level.link(self);
  const Vec3 scale = abs(level.net(self).angles2);
  const float radius = model.trunk / 2 * scale.x;
  make_solid(level, self, {{-radius, -radius, 0}, {radius, radius, std::fabs(model.trunk_height) * scale.z}});
}

void spawn_script_model(Level& level, Entity self) {
  if (!require_script_name(level, self)) return;
  if (level.get<ModelKeys>(self).path.empty()) {
    warn_fatal(level, self, "missing-key", "needs a `model`, and is left out");
    return level.free(self);
  }
  place_model(level, self);
  if (has_flag(level, self, solid_model)) make_solid(level, self, standing_box);
  if (has_flag(level, self, appears_on_use)) return level.unlink(self);
  level.link(self);
}

void use_script_model(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) { level.link(self); }

void spawn_camera(Level& level, Entity self) {
  const bool is_last_man_standing = format_of(level).number == stock_type::last_man_standing;
  const bool wanted = has_flag(level, self, LimboCamera::every_game_type) ||
                      has_flag(level, self, LimboCamera::last_man_standing_only) == is_last_man_standing;
  if (!wanted) return level.free(self);
  level.think(self, stock_frame_time);
}

void check_camera(Level& level, Entity self) {
  record_limbo_camera(level, self, required_target(level, self), level.get<LimboCamera>(self).objective);
  level.free(self);
}

}  // namespace

void declare_models(Registry& registry) {
  registry.add({.name = "misc_gamemodel",
                .help = "A model that scripts can hide, move and attach. One with no names or flags takes no slot.",
                .parts = {part<ModelKeys>, part<GameModel>},
                .spawnflags = {{1, "orient_lod", "Has no effect on the server."},
                               {GameModel::animated, "start_animate", "Clients loop its animation."}},
                .spawn = spawn_game_model});
  registry.add({.name = "script_model_med",
                .help = "A model of a player's size that its script drives. It needs a `model` and a `scriptname`.",
                .parts = {part<ModelKeys>},
                .spawnflags = {{appears_on_use, "triggerspawn", "Absent until used."},
                               {solid_model, "solid", "Blocks players and shots."}},
                .spawn = spawn_script_model,
                .use = use_script_model});
  registry.add({.name = "misc_commandmap_marker",
                .help = "An icon on the command map, while its state is `default`. An objective trigger names it.",
                .spawnflags = {{1, "only_axis", "Only the Axis see it."}, {2, "only_allied", "Only the Allies do."}}});
  registry.add({.name = "info_limbo_camera",
                .help = "A view of its target for the spawn menu. It is gone before play begins.",
                .parts = {part<LimboCamera>},
                .spawnflags = {{LimboCamera::last_man_standing_only, "lms_only", "Only in Last Man Standing."},
                               {LimboCamera::every_game_type, "all_modes", "In that and every other game type."}},
                .spawn = spawn_camera,
                .think = check_camera});
}

}  // namespace gentity::et
