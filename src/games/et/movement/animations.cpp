#include "games/et/movement/animations.hpp"

#include <algorithm>
#include <array>

#include "games/et/movement/animation_rows.hpp"

namespace gentity::et {
namespace animation {
namespace {

/// A part whose timer is below this is free for any animation.
constexpr int blend_ms = 50;

/// The clip of a number that a player is showing.
const Clip& clip_numbered(int shown) {
  static const auto clips = [] {
    std::array<Clip, animation_count> all{};
    const auto note = [&](std::span<const Row> rows) {
      for (const Row& row : rows) {
        for (const Clip& clip : {row.legs.even, row.legs.odd, row.torso.even, row.torso.odd})
          all.at(clip.number) = clip;
      }
    };
    for (int i = 0; i <= static_cast<int>(Action::death); ++i) note(rows_for(static_cast<Action>(i)));
    for (int i = 0; i <= static_cast<int>(Activity::wounded); ++i) note(rows_for(static_cast<Activity>(i)));
    return all;
  }();
  const int number = shown & ~animation_toggle;
  return clips[number >= 0 && number < animation_count ? static_cast<std::size_t>(number) : 0];
}

const Row* first_fit(std::span<const Row> rows, const Stance& stance, const AnimationCues& cues) {
  const auto bit = [](bool holds, Conditions condition) { return holds ? condition : always; };
  const Conditions holding = bit(cues.on_machine_gun, on_gun) | bit(cues.zooming, zooming) |
                             bit(cues.attacking, attacking) | bit(cues.looks_down, looking_down) |
                             bit(cues.reloads_fast, fast) | bit(cues.cooking, cooking) |
                             bit(cues.at_ladder_top, at_top) | bit(cues.blasted, blasted);
  const Weapons weapon = set_of(static_cast<std::size_t>(cues.weapon) < weapon_count ? cues.weapon : Weapon::none);
  const std::uint64_t last = set_of(std::min(stance.activity, Activity::wounded));
  const auto found = std::ranges::find_if(rows, [&](const Row& row) {
    return (row.weapons & weapon) != 0 && (row.conditions & ~holding) == 0 && (row.last_activities & last) != 0;
  });
  return found != rows.end() ? &*found : nullptr;
}

/// The legs or the torso.
struct BodyPart {
  int& shown;
  int& timer;
  bool stopped_firing = false;
};

/// Returns whether the part now shows the clip.
bool play_on(BodyPart part, const Clip& clip, int timer_ms, Playing playing) {
  if (clip.number == 0) return false;
  if (part.timer >= blend_ms) {
    const Clip& present = clip_numbered(part.shown);
    const bool is_over = part.stopped_firing && present.looping == Looping::while_firing;
    if (clip.priority < present.priority && !is_over) return false;
  }
  const bool goes_on = playing == Playing::continued && (part.shown & ~animation_toggle) == clip.number;
  if (!goes_on) part.shown = (~part.shown & animation_toggle) | clip.number;
  if (timer_ms != 0 && (!goes_on || clip.looping != Looping::once)) part.timer = timer_ms;
  return true;
}

bool play(PlayerState& player, const Row& row, Playing playing) {
  const auto clip_of = [&](const Choice& choice) { return player.client % 2 == 0 ? choice.even : choice.odd; };
  const bool legs = play_on({player.legs_animation, player.legs_timer}, clip_of(row.legs), row.timer_ms, playing);
  const bool torso = play_on({player.torso_animation, player.torso_timer, player.weapon_state != WeaponState::firing},
                             clip_of(row.torso), row.timer_ms, playing);
  return legs || torso;
}

}  // namespace
}  // namespace animation

void play_activity(PlayerState& player, Stance& stance, const AnimationCues& cues, Activity activity) {
  if (player.move_type == MoveType::dead && activity != Activity::wounded) return;
  const animation::Row* row = animation::first_fit(animation::rows_for(activity), stance, cues);
  if (row == nullptr) return;
  stance.activity = activity;
  animation::play(player, *row, Playing::continued);
}

int play_action(PlayerState& player, const Stance& stance, const AnimationCues& cues, Action action, Playing playing) {
  if (player.move_type == MoveType::dead && action != Action::death) return 0;
  const animation::Row* row = animation::first_fit(animation::rows_for(action), stance, cues);
  return row != nullptr && animation::play(player, *row, playing) ? row->timer_ms : 0;
}

}  // namespace gentity::et
