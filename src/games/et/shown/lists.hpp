// The entities that clients are told of by number, or that need more than their own fields to be sent.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// What a configstring has told clients to draw on a tag of another entity's model.
struct Attachment {
  Entity child;
  Entity parent;

  void declare(Fields& fields);
};

/// A client that could see the `marker` is sent the `subject`.
struct SightMarker {
  Entity marker;
  Entity subject;

  void declare(Fields& fields);
};

/// While its entity is linked, clients are shown the event once in each period. The level itself does nothing.
struct Emitter {
  Entity entity;
  Event event = Event::none;
  Time period{};

  void declare(Fields& fields);
};

/// The brushes of a `func_debris`, which has gone by the time that a script throws them.
struct DebrisPiece {
  std::string name;
  std::string target;
  int model = 0;
  float speed = 0;
  Vec3 origin;
  Vec3 velocity;  ///< Known once the map has loaded.

  void declare(Fields& fields);
};

/// A part of the world entity. Any handle in it may be dead. None of it affects the round.
struct ShownLists {
  static constexpr std::string_view part_name = "shown_lists";

  std::vector<Entity> numbered;  ///< See numbers.hpp.
  int next_to_reuse = 0;         ///< Where in `numbered` the search for a free number goes on.
  std::vector<Entity> objective_triggers;
  std::vector<Attachment> attachments;
  std::vector<SightMarker> sight_markers;
  std::vector<Emitter> emitters;
  std::vector<DebrisPiece> debris;

  /// A digest of what the spawn areas' configstrings were last written from.
  std::uint64_t spawn_menu = 0;

  void declare(Fields& fields);
};

ShownLists& shown_lists(Level& level);
const ShownLists& shown_lists(const Level& level);

/// These two ignore a repeat, and any beyond the first 1,024.
void add_emitter(Level& level, const Emitter& emitter);
void add_sight_marker(Level& level, const SightMarker& marker);

void declare_shown(Registry& registry);

/// Before the map spawns again for a new round: empties the lists, and the configstrings that the map and its script
/// write. Models, sounds, shaders and skins keep their numbers.
void forget_shown_round(Level& level);

}  // namespace gentity::et
