// A map's first second, played with nobody in it. That shows what the classes make of their keys, a mod's included.
#pragma once

#include <memory>

#include "check/survey.hpp"

namespace gentity::check {

/// One game type's level.
class Rehearsal {
 public:
  Rehearsal(const Survey& survey, LevelOptions options, std::string_view type);
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;

  const std::string_view game_type;    ///< Its name; empty if there was no choice.
  std::set<int> lines_run;             ///< Of the script.
  std::set<std::uint32_t> slots_used;  ///< Of the entities whose `use` has been called.
  Level level;

  [[nodiscard]] bool admits(const Thing& thing) const;
  /// Null if it is gone, or was made by the script.
  [[nodiscard]] Entity entity_of(const Thing& thing) const;

 private:
  LevelOptions observed(LevelOptions options);

  const Survey& survey_;
  std::vector<Entity> entities_;  ///< By position in the map.
};

class StartUp {
 public:
  /// Throws `InputError` for unusable settings. For a script alone there is nothing to play.
  StartUp(const Survey& survey, const LevelOptions& options);

  std::vector<std::unique_ptr<Rehearsal>> rehearsals;

  // What no rehearsal shows is given the benefit of the doubt.

  /// Whether the entity is still there when play begins.
  [[nodiscard]] bool lasts(const Thing& thing) const;
  [[nodiscard]] bool can_be_used(const Thing& thing) const;
  [[nodiscard]] bool ran(int script_line) const;

 private:
  /// Whether `test` holds in any rehearsal that has the thing, or none has.
  [[nodiscard]] bool anywhere(const Thing& thing, const std::function<bool(const Level&, Entity)>& test) const;
};

}  // namespace gentity::check
