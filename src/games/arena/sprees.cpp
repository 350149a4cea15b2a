#include "games/arena/sprees.hpp"

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/server_link.hpp"
#include "games/arena/match_settings.hpp"
#include "games/arena/player.hpp"

namespace gentity::arena {
namespace {

constexpr std::size_t values_per_spree = 5;

/// A part of the world entity, once the server has been asked.
struct KnownSprees {
  static constexpr std::string_view part_name = "sprees";

  std::vector<Spree> all;

  void declare(Fields& fields) { fields.state("all", all); }
};

const std::vector<Spree>& known_sprees(Level& level) {
  if (const auto* known = level.find<KnownSprees>(world_entity)) return known->all;
  const std::vector<std::string> values = server_list(level, spree_list);
  std::vector<Spree>& all = level.add<KnownSprees>(world_entity).all;
  for (std::size_t at = 0; at + values_per_spree <= values.size(); at += values_per_spree) {
    all.push_back({static_cast<Spree::Kind>(leading_int(values[at])), leading_int(values[at + 1]),
                   values[at + 2] == "1", values[at + 3], values[at + 4]});
  }
  return all;
}

/// The spree of this level. Beyond the highest, that one is repeated.
const Spree* find_spree(Level& level, Spree::Kind kind, int reached) {
  const Spree* highest = nullptr;
  for (const Spree& spree : known_sprees(level)) {
    if (spree.kind != kind) continue;
    if (spree.level == reached) return &spree;
    if (highest == nullptr || spree.level > highest->level) highest = &spree;
  }
  return highest != nullptr && reached > highest->level ? highest : nullptr;
}

/// A name that holds [k] stays as it is.
std::string worded(std::string_view message, std::string_view name, int count) {
  constexpr std::size_t longest_announcement = 900;
  std::string text;
  while (!message.empty() && text.size() < longest_announcement) {
    const bool is_name = message.starts_with("[n]");
    const bool is_count = message.starts_with("[k]");
    text += is_name ? std::string(name) : is_count ? std::to_string(count) : std::string(1, message.front());
    message.remove_prefix(is_name || is_count ? 3 : 1);
  }
  return text;
}

void announce_spree(Level& level, Entity player, Spree::Kind kind, int reached, int count) {
  const Spree* spree = find_spree(level, kind, reached);
  if (spree == nullptr) return;
  if (!spree->sound.empty()) {
    const bool is_global = kind == Spree::Kind::deaths;
    const Entity carrier =
        level.temp_entity(is_global ? Vec3{} : level.shared(player).origin,
                          is_global ? Event::global_sound : Event::general_sound, level.sound_index(spree->sound));
    if (carrier && is_global) level.shared(carrier).server_flags = server_flag::broadcast;
  }
  if (spree->message.empty()) return;
  const std::string text = quoted_argument(worded(spree->message, player_name(level, player), count));
  outbox_of(level).send(ServerCommand::everyone, (spree->is_centered ? "cp " : "chat ") + text);
}

void extend_streak(Level& level, Entity player, Spree::Kind kind, int& streak) {
  const int given = match_settings(level).spree_step;
  const int step = given >= 2 ? given : MatchSettings().spree_step;
  if (++streak % step == 0) announce_spree(level, player, kind, streak / step, streak);
}

}  // namespace

void Spree::declare(Fields& fields) {
  fields.state("kind", kind);
  fields.state("level", level);
  fields.state("is_centered", is_centered);
  fields.state("message", message);
  fields.state("sound", sound);
}

std::vector<std::string> as_spree_list(std::span<const Spree> sprees) {
  std::vector<std::string> values;
  for (const Spree& spree : sprees) {
    values.insert(values.end(), {std::to_string(static_cast<int>(spree.kind)), std::to_string(spree.level),
                                 spree.is_centered ? "1" : "0", spree.message, spree.sound});
  }
  return values;
}

void declare_sprees(Registry& registry) { registry.add(part<KnownSprees>); }

void count_spree(Level& level, Entity victim, Entity killer) {
  auto& loser = level.get<ClientSession>(victim);
  loser.kill_streak = 0;
  if (!is_player(level, killer) || killer == victim || same_team(level, victim, killer)) return;
  auto& winner = level.get<ClientSession>(killer);
  winner.death_streak = 0;
  extend_streak(level, victim, Spree::Kind::deaths, loser.death_streak);
  extend_streak(level, killer, Spree::Kind::kills, winner.kill_streak);
}

void count_multikill(Level& level, Entity killer, bool is_quick) {
  int& kills = level.get<ClientSession>(killer).multikill;
  kills = is_quick ? kills + 1 : 1;
  if (is_quick && match_settings(level).announces_multikills)
    announce_spree(level, killer, Spree::Kind::multikill, kills, kills);
}

}  // namespace gentity::arena
