#include "bots/et/posts.hpp"

#include <cmath>

#include "games/et/guns/gun.hpp"
#include "nav/geometry.hpp"
#include "plan/search/sorting.hpp"

namespace gentity::bots {
namespace {

constexpr std::size_t most_posts = 14;
/// The rest are beyond a blast at the place.
constexpr std::size_t most_near_posts = 7;
constexpr float near_radius = 520;
constexpr std::size_t most_candidates = 96;
constexpr float post_radius = 900;
constexpr float post_spacing = 128;
/// A team that cannot get to the place holds its own ground up to this far from it.
constexpr float farthest_hold = 2000;
constexpr float gun_range = 1400;
constexpr Vec3 eye_lift = nav::up(32);
constexpr Vec3 low_eye_lift = nav::up(12);

/// Points of the route at these distances before its end, the nearest first.
std::vector<Vec3> points_to_watch(std::span<const Vec3> route) {
  std::vector<Vec3> points;
  for (float back : {150.0F, 300.0F, 450.0F, 600.0F, 800.0F, 1000.0F, 1300.0F}) {
    for (std::size_t i = route.size(); i-- > 1;) {
      const Vec3 leg = route[i - 1] - route[i];
      if (length(leg) >= back) {
        points.push_back(route[i] + normalized(leg) * back + eye_lift);
        break;
      }
      back -= length(leg);
    }
  }
  return points;
}

bool has_view(const Level& level, Vec3 from, Vec3 to) { return level.trace({.start = from, .end = to}).fraction == 1; }

std::optional<Post> post_at_gun(const Level& level, const TeamGround& ground, Entity gun,
                                std::span<const Vec3> watched) {
  constexpr float behind = 44;
  constexpr float near_enough = 40;
  constexpr float muzzle_clearance = 40;
  const Vec3 pivot = level.shared(gun).origin;
  const Vec3 ahead = axes_of({0, level.get<et::Gun>(gun).rest_angles.y, 0}).forward;
  const nav::NodeId seat = ground.node_near(pivot - ahead * behind - nav::up(16), near_enough);
  if (seat == nav::no_id) return std::nullopt;
  const auto covered = std::ranges::find_if(watched, [&](Vec3 point) {
    return gun_bears_on(level, gun, point) && has_view(level, pivot + ahead * muzzle_clearance + nav::up(16), point);
  });
  if (covered == watched.end()) return std::nullopt;
  return Post{seat, ground.navigator().graph().nodes[seat].origin, *covered, false, gun};
}

}  // namespace

bool gun_bears_on(const Level& level, Entity gun, Vec3 point) {
  const auto* mount = level.find<et::Gun>(gun);
  if (mount == nullptr) return false;
  const Vec3 angles = angles_of(point - level.shared(gun).origin);
  const float pitch = std::remainder(angles.x, 360.0F);
  const float turn = std::fabs(std::remainder(angles.y - mount->rest_angles.y, 360.0F));
  return turn <= mount->arcs.sideways.value_or(180) && -pitch <= mount->arcs.up && pitch <= mount->arcs.down;
}

std::vector<Post> choose_posts(const Level& level, const TeamGround& ground, const PostRequest& request) {
  const nav::Graph& graph = ground.navigator().graph();
  const Vec3 place = request.point + eye_lift;
  std::vector<Vec3> watched = points_to_watch(request.approach);
  std::vector<Post> posts;
  for (const Entity gun : request.guns) {
    if (!level.alive(gun) || length(level.shared(gun).origin - place) > gun_range) continue;
    if (const std::optional<Post> post = post_at_gun(level, ground, gun, watched)) posts.push_back(*post);
  }

  const std::vector<nav::NodeId> near =
      nodes_by_walk(ground.navigator(), ground.node_near(request.point, farthest_hold), post_radius);
  std::vector<std::pair<float, Post>> rated;
  for (std::size_t i = 0; i < near.size(); i += near.size() / most_candidates + 1) {
    Post post{near[i], graph.nodes[near[i]].origin, place};
    const Vec3 eye = post.origin + eye_lift;
    // Seeing the place itself counts most, and standing in the others' way counts against.
    float worth = has_view(level, eye, place) ? 4.0F : 0.0F;
    for (const Vec3 point : watched) {
      // An enemy who comes round the nearest corner leaves no time.
      if (length(point - eye) < post_spacing) worth -= 2;
      if (length(point - eye) < post_spacing || !has_view(level, eye, point)) continue;
      worth += 0.7F;
      post.watched = point;
    }
    post.is_low = has_view(level, post.origin + low_eye_lift, post.watched);
    if (post.is_low) worth += 1;
    if (nav::distance_to(request.keep_out, post.origin) < post_spacing) worth -= 8;
    if (graph.edges_from(post.node).size() < 4) worth -= 2;
    rated.emplace_back(worth, post);
  }
  plan::sort_stably(rated, [](const std::pair<float, Post>& each) { return -each.first; });
  std::size_t near_posts = 0;
  for (const std::pair<float, Post>& each : rated) {
    const auto is_beside = [&](const Post& other) { return length(other.origin - each.second.origin) < post_spacing; };
    if (posts.size() >= most_posts || std::ranges::any_of(posts, is_beside)) continue;
    if (length(each.second.origin - request.point) >= near_radius || near_posts++ < most_near_posts)
      posts.push_back(each.second);
  }
  return posts;
}

}  // namespace gentity::bots
