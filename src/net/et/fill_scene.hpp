// Which of a W:ET level's entities and events there are to send, and to whom.
#pragma once

#include "gentity/level.hpp"
#include "net/snapshot/client_view.hpp"

namespace gentity::net::et {

/// Does all from `SnapshotScene::begin` to `finish`. The latest frame's events are added only with `new_frame`, so that
/// a level that is shown twice between two frames does not repeat them.
void fill_scene(SnapshotScene& scene, const Level& level, bool new_frame);

}  // namespace gentity::net::et
