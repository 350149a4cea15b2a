#include "gentity/effects.hpp"

#include <fmt/core.h>

#include "engine/core/direction.hpp"
#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/call_errors.hpp"
#include "engine/level/player_rules.hpp"
#include "engine/level/write_rules.hpp"
#include "gentity/player.hpp"

namespace gentity {
namespace {

constexpr std::size_t longest_asset_path = 63;
constexpr std::size_t most_assets = 255;
/// Half of the space that all configstrings share.
constexpr std::size_t most_bytes_of_paths = 8000;

std::size_t path_bytes(const AssetList& list) {
  std::size_t bytes = 0;
  for (const std::string& path : list.paths()) bytes += path.size() + 1;
  return bytes;
}

/// Registers the asset and returns its number. An empty path gives 0.
int checked_index(Level& level, std::string_view what, AssetList Outbox::* member, std::string_view given) {
  Outbox& outbox = outbox_of(level);
  AssetList& list = outbox.*member;
  if (given.size() > longest_asset_path) {
    throw CallError(fmt::format("the path of a {} has at most {} bytes", what, longest_asset_path));
  }
  std::string path(given);
  std::ranges::replace(path, '\\', '/');
  if (path.empty() || std::ranges::find(list.paths(), path) != list.paths().end()) return list.index(path);

  // A client takes a name with `*` for a brush model or a player's sound, and disconnects if there is no such thing.
  const auto is_unfit = [](unsigned char c) { return c < ' ' || c == '"' || c == '*' || c == '%' || c == ';'; };
  if (std::ranges::any_of(path, is_unfit) || path.find("..") != std::string::npos) {
    throw CallError(fmt::format("a {} must be the path of one of the game's files, but is {}", what, in_quotes(given)));
  }
  if (list.paths().size() >= most_assets ||
      path_bytes(outbox.models) + path_bytes(outbox.sounds) + path.size() >= most_bytes_of_paths) {
    throw CallError(fmt::format("no room for another {}: clients take {} of them, and {} bytes of paths", what,
                                most_assets, most_bytes_of_paths));
  }
  return list.index(path);
}

std::string_view path_at(const AssetList& list, int index) {
  return index > 0 && index <= std::ssize(list.paths()) ? list.paths()[index - 1] : std::string_view();
}

Entity sound_carrier(Level& level, std::string_view path, Event event, Vec3 origin) {
  if (path.empty()) throw CallError("the sound must be a path, but is empty");
  return level.temp_entity(origin, event, checked_index(level, "sound", &Outbox::sounds, path));
}

}  // namespace

void show_effect(Level& level, VisualEffect effect, Vec3 origin, const EffectOptions& options) {
  // Every client can draw these events, and they need no player or item.
  constexpr std::array events{Event::missile_miss, Event::rail_trail, Event::lightning_bolt, Event::teleport_in,
                              Event::teleport_out, Event::gib,        Event::grenade_bounce};
  constexpr int trail_without_mark = 255;
  const bool is_beam = effect == VisualEffect::rail || effect == VisualEffect::lightning;
  if (is_beam && !options.from) throw CallError("the option 'from' is missing");
  const Vec3 from = is_beam ? *options.from : Vec3{};
  for (const Vec3 point : {origin, from, options.normal}) require_vector("a point of an effect", point);
  int weapon = 0;
  int parameter = effect == VisualEffect::rail ? trail_without_mark : 0;
  if (effect == VisualEffect::explosion) {
    weapon = missile_weapon(catalog_of(level), options.weapon);
    parameter = direction_byte(normalized(options.normal));
  }
  if (const Entity carrier = level.temp_entity(origin, events.at(static_cast<std::size_t>(effect)), parameter)) {
    level.net(carrier).weapon = weapon;
    level.net(carrier).origin2 = from;
  }
}

void play_sound(Level& level, std::string_view path, std::optional<Vec3> origin) {
  require_vector("the origin", origin.value_or(Vec3{}));
  const Entity carrier =
      sound_carrier(level, path, origin ? Event::general_sound : Event::global_sound, origin.value_or(Vec3{}));
  if (carrier && !origin) level.shared(carrier).server_flags |= server_flag::broadcast;
}

void play_sound_to(Level& level, Entity player, std::string_view path) {
  const Entity carrier = sound_carrier(level, path, Event::global_sound, require_player(level, player).state.origin);
  if (!carrier) return;
  level.shared(carrier).server_flags |= server_flag::broadcast | server_flag::single_client;
  level.shared(carrier).single_client = player.slot;
}

std::string_view model_of(const Level& level, Entity entity) {
  if (is_player(level, entity)) return player_rules_of(level).model(level, entity);
  const NetState* net = level.find_net(entity);
  // For other entity types, `model_index` is not an index into the list of models.
  const bool has_model =
      level.shared(entity).brush_model == 0 && net != nullptr &&
      (net->type == EntityType::general || net->type == EntityType::mover || net->type == EntityType::game_model ||
       net->type == EntityType::flag_pole || net->type == EntityType::fixed_gun || net->type == EntityType::flak_gun);
  return path_at(outbox_of(level).models, has_model ? net->model_index : 0);
}

void set_model(Level& level, Entity entity, std::string_view model) {
  if (is_player(level, entity)) return player_rules_of(level).set_model(level, entity, model);
  if (level.shared(entity).brush_model != 0) throw CallError("a brush entity is drawn as its brushes");
  require_changeable(level, entity);
  const MotionKind motion = record_of(level, entity).motion;
  if (motion == MotionKind::missile)
    throw CallError("a missile is drawn as that of the 'weapon' that it was launched with");
  if (const NetState* net = level.find_net(entity); net != nullptr && net->type == EntityType::item) {
    throw CallError("an item is drawn as clients know it");
  }
  const int index = checked_index(level, "model", &Outbox::models, model);
  NetState& net = net_with_angles(level, entity);
  net.model_index = index;
  if (motion == MotionKind::mover) net.type = index != 0 ? EntityType::mover : EntityType::general;
  // Clients know what these look like, and would not read the index.
  if (net.type == EntityType::health_cabinet || net.type == EntityType::ammo_cabinet) net.type = EntityType::general;
  level.link(entity);
}

std::string_view loop_sound_of(const Level& level, Entity entity) {
  const NetState* net = level.find_net(entity);
  return path_at(outbox_of(level).sounds, net != nullptr ? net->loop_sound : 0);
}

void set_loop_sound(Level& level, Entity entity, std::string_view path) {
  if (is_player(level, entity))
    throw CallError("the game sets a player's looping sound; attach an entity that has one");
  require_changeable(level, entity);
  const int index = checked_index(level, "sound", &Outbox::sounds, path);
  net_with_angles(level, entity).loop_sound = index;
  if (index != 0) level.link(entity);
}

bool is_visible(const Level& level, Entity entity) {
  const auto* overrides = level.find<PlayerOverrides>(entity);
  return (level.shared(entity).server_flags & server_flag::no_client) == 0 &&
         (overrides == nullptr || !overrides->hidden);
}

void set_visible(Level& level, Entity entity, bool visible) {
  if (is_player(level, entity)) {
    // The player is still sent, as an entity that is not drawn, so that others predict bumping into them.
    Client& client = require_living(level, entity);
    level.add<PlayerOverrides>(entity).hidden = !visible;
    return player_state_to_net(level, level.net(entity), client);
  }
  require_changeable(level, entity);
  std::uint16_t& flags = level.shared(entity).server_flags;
  flags = visible ? flags & ~server_flag::no_client : flags | server_flag::no_client;
}

}  // namespace gentity
