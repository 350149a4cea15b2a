// What the search has learnt about winning a map, in a form that a level in play can be looked up in. A playbook never
// changes, so all matches and threads can share one.
#pragma once

#include <memory>

#include "plan/search/deed.hpp"

namespace gentity::plan {

/// Names an entity in every level of its map, whatever its slot.
struct EntityName {
  int map_index = -1;  ///< -1 for one that was made as the level started. The rest is then used to find it.
  std::string classname;
  std::string targetname;
  std::string script_name;
  int ordinal = 0;  ///< Among those that have the same three names.

  friend bool operator==(const EntityName&, const EntityName&) = default;
  void declare(Fields& fields);
};

struct Playbook {
  /// A deed. Its entities are indices into `entities`, or -1.
  struct Play {
    DeedKind kind = DeedKind::wait;
    Team team = Team::free;
    int subject = -1;
    int via = -1;
    int vehicle = -1;  ///< What an escort's trigger travels with.
    Time reaction{};   ///< The longest that the map went on changing after it.

    void declare(Fields& fields);
  };

  /// An entity by whose look the states are told apart.
  struct Sign {
    int entity = 0;
    int weight = 1;

    void declare(Fields& fields);
  };

  struct State {
    std::vector<std::uint64_t> looks;  ///< By sign.
    std::vector<int> useful;           ///< The plays that bring their team's win nearer, or put off the enemy's.
    std::vector<int> win;              ///< The plays of the attackers' quickest win from here, in order.

    void declare(Fields& fields);
  };

  Team attackers = Team::blue;
  std::vector<EntityName> entities;
  std::vector<Play> plays;
  std::vector<Sign> signs;
  std::vector<State> states;

  void declare(Fields& fields);
};

EntityName entity_name_of(const Level& level, Entity entity);

/// A hash of what players can see of an entity: whether it is there, its stage, its stock, where it rests, and for an
/// objective's stand whether the objective is away. No accumulator has a share.
std::uint64_t look_of(const Level& level, Entity entity);

struct Advice {
  struct Item {
    Deed deed;  ///< It may be impossible just now, or have no way.
    Entity vehicle;
    Time reaction{};
    /// The share of the likest states in which it is useful. It is 0 for a deed that is useful only in other states.
    float support = 0;
  };

  std::vector<Item> items;  ///< Every play whose subject exists, of both teams.
  std::vector<Deed> win;    ///< What the attackers have left to do, in order.
};

/// Finds the states that look most like the level, which need not have settled or be in a state that was searched.
Advice advice_for(const Playbook& playbook, const Level& level);

/// Those of the level's settings that the search takes over.
std::vector<KeyValue> playbook_settings(const Level& level);

/// Searches the level's map, with its mods and game type, from the start of a round. That takes up to seconds. The
/// result is the same with any number of threads. It is incomplete if `should_stop`, which any thread may call, has
/// returned true.
Playbook search_playbook(const Level& level, const std::function<bool()>& should_stop = nullptr);

/// As `search_playbook`, but kept in the map's cache folder if it has one.
std::shared_ptr<const Playbook> playbook_for(const Level& level, const std::function<bool()>& should_stop = nullptr);

}  // namespace gentity::plan
