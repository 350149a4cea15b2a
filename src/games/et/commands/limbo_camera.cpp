#include "games/et/commands/limbo_camera.hpp"

#include <fmt/core.h>

#include "engine/level/client.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/player_commands.hpp"
#include "games/et/shown/numbers.hpp"

namespace gentity::et {
namespace {

/// The view is from this far below the camera's entity.
constexpr Vec3 camera_drop{0, 0, 32};
constexpr std::size_t most_cameras = 256;

struct CameraView {
  int objective = -1;
  Entity target;
  Vec3 origin;
  Vec3 angles;
  bool tracks = false;  ///< The target can move, and the client turns the view after it.

  void declare(Fields& fields) {
    fields.state("objective", objective);
    fields.state("target", target);
    fields.state("origin", origin);
    fields.state("angles", angles);
    fields.state("tracks", tracks);
  }
};

/// A part of the world.
struct LimboCameras {
  static constexpr std::string_view part_name = "limbo_cameras";

  std::vector<CameraView> views;

  void declare(Fields& fields) { fields.state("views", views); }
};

/// A part of a player.
struct LimboView {
  static constexpr std::string_view part_name = "limbo_view";

  std::optional<Vec3> viewpoint;
  Time asked_after{};  ///< The time of the player's last command before the request.

  void declare(Fields& fields) {
    fields.state("viewpoint", viewpoint, "From where the player's entities are chosen.");
    fields.state("asked_after", asked_after);
  }
};

std::span<const CameraView> camera_views(const Level& level) {
  const auto* cameras = level.find<LimboCameras>(world_entity);
  return cameras != nullptr ? std::span(cameras->views) : std::span<const CameraView>();
}

void show_view(Level& level, Entity player, int number, const CameraView& view) {
  level.add<LimboView>(player) = {.viewpoint = view.origin, .asked_after = level.get<Client>(player).command.time};
  const int target = view.tracks ? fixed_number(level, view.target) : no_fixed_number;
  const bool tracks = target != no_fixed_number;
  send_command(level, player,
               fmt::format("portalcampos {} {} {} {} {} {} {} {}", number, to_int(view.origin.x), to_int(view.origin.y),
                           to_int(view.origin.z), to_int(view.angles.x), to_int(view.angles.y), to_int(view.angles.z),
                           tracks ? target : -1));
}

/// What a map without the camera shows: its overview, or else where spectators start. The client asks until it has a
/// reply.
CameraView fallback_view(Level& level) {
  const std::span<const CameraView> views = camera_views(level);
  if (const auto overview = std::ranges::find(views, 0, &CameraView::objective); overview != views.end())
    return *overview;
  const Entity spot = choose_spawn_spot(level, Team::spectator);
  return spot ? CameraView{.origin = level.shared(spot).origin, .angles = level.shared(spot).angles} : CameraView{};
}

void show_objective(Level& level, Entity player, const CommandArguments& arguments) {
  const int number = arguments.number(0).value_or(-2);
  if (number < -1 || number >= static_cast<int>(most_cameras)) {
    return show_usage(level, player, "obj NUMBER, from 0, or -1 for the overview");
  }
  const auto distance = [&](const CameraView& view) {
    return view.tracks && level.alive(view.target) ? length(level.shared(view.target).origin - view.origin) : 0;
  };
  const CameraView* best = nullptr;
  for (const CameraView& view : camera_views(level)) {
    if (view.objective == number + 1 && (best == nullptr || distance(view) < distance(*best))) best = &view;
  }
  show_view(level, player, number, best != nullptr ? *best : fallback_view(level));
}

}  // namespace

void declare_limbo_camera(Registry& registry) {
  registry.add(part<LimboCameras>);
  registry.add(part<LimboView>);
  add_player_command(registry, "obj", show_objective);
}

void record_limbo_camera(Level& level, Entity camera, Entity target, int objective) {
  std::vector<CameraView>& views = level.add<LimboCameras>(world_entity).views;
  if (!level.alive(target) || views.size() >= most_cameras) return;
  const Vec3 origin = level.shared(camera).origin - camera_drop;
  views.push_back({.objective = objective,
                   .target = target,
                   .origin = origin,
                   .angles = angles_of(level.shared(target).origin - origin),
                   .tracks = level.classname(target) == "script_mover"});
}

void show_spawn_area(Level& level, Entity player, int area) {
  const std::vector<Entity>& areas = level.add<SpawnLists>(world_entity).areas;
  if (area < 1 || area > std::ssize(areas)) return;
  const std::span<const CameraView> views = camera_views(level);
  const auto view = std::ranges::find(views, areas[area - 1], &CameraView::target);
  if (view != views.end()) show_view(level, player, area - 1, *view);
}

void end_limbo_view(Level& level, Entity player) {
  auto* view = level.find<LimboView>(player);
  const Command& command = level.get<Client>(player).command;
  if (view == nullptr || command.time <= view->asked_after) return;
  constexpr std::uint16_t weapon_buttons = 0xFF00;
  if (!command.views_map || command.forward != 0 || command.right != 0 || command.up != 0 ||
      (command.buttons & weapon_buttons) != 0 || command.double_tap != DoubleTap::none) {
    view->viewpoint.reset();
  }
}

std::optional<Vec3> viewpoint_of(const Level& level, Entity player) {
  const auto* view = level.find<LimboView>(player);
  return view != nullptr ? view->viewpoint : std::nullopt;
}

}  // namespace gentity::et
