// Mirrors, and surfaces that show the view from a camera elsewhere.
#include "engine/core/direction.hpp"
#include "engine/level/classes/classes.hpp"

namespace gentity {
namespace {

struct PortalCamera {
  static constexpr std::string_view part_name = "camera";
  static constexpr std::uint32_t turns_slowly = 1;
  static constexpr std::uint32_t turns_fast = 2;
  static constexpr std::uint32_t does_not_sway = 4;

  float roll = 0;

  void declare(Fields& fields) { fields.key("roll", roll, "Degrees by which the picture is turned."); }
};

void spawn_surface(Level& level, Entity self) {
  level.link(self);
  level.shared(self).server_flags = server_flag::portal;
  NetState& net = level.net(self);
  net.type = EntityType::portal;
  if (level.target(self).empty()) {
    net.origin2 = net.origin;
  } else {
    level.think(self, stock_frame_time);
  }
}

void find_camera(Level& level, Entity self) {
  const Entity camera = level.pick_target(self);
  if (!camera) return level.free(self);
  const SharedState& lens = level.shared(camera);
  const std::uint32_t flags = level.spawnflags(camera);
  const Entity subject = level.target(camera).empty() ? Entity{} : level.pick_target(camera);

  level.shared(self).owner = camera;
  NetState& net = level.net(self);
  net.origin2 = lens.origin;
  net.frame = (flags & PortalCamera::turns_slowly) != 0 ? 25 : (flags & PortalCamera::turns_fast) != 0 ? 75 : 0;
  net.powerups = (flags & PortalCamera::does_not_sway) != 0 ? 0 : 1;
  if (const NetState* sent = level.find_net(camera)) net.client = sent->client;
  net.event.parameter =
      direction_byte(subject ? normalized(level.shared(subject).origin - lens.origin) : move_direction(lens.angles));
}

void spawn_camera(Level& level, Entity self) {
  level.net(self).client = to_int(level.get<PortalCamera>(self).roll / 360 * 256);
  level.link(self);
}

}  // namespace

void declare_portal_views(Registry& registry) {
  registry.add({.name = "misc_portal_surface",
                .help = "Makes the portal surface near it show the camera that it targets, or else a mirror image.",
                .spawn = spawn_surface,
                .think = find_camera});
  registry.add({.name = "misc_portal_camera",
                .help = "The viewpoint of a portal surface. It looks at its target, or along its angles.",
                .parts = {part<PortalCamera>},
                .spawnflags = {{PortalCamera::turns_slowly, "slowrotate", "The picture turns slowly."},
                               {PortalCamera::turns_fast, "fastrotate", "The picture turns fast."},
                               {PortalCamera::does_not_sway, "noswing", "The picture does not sway."}},
                .spawn = spawn_camera});
}

}  // namespace gentity
