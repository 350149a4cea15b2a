// Target names: each stored once, and indexed so that firing never searches.
#pragma once

#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/core/pool.hpp"

namespace gentity {

/// Interns names, and lists the entities that have each. Id 0 is the empty name. Ids depend on history, so they are
/// neither saved nor compared.
class TargetNames {
 public:
  using Slots = std::set<std::uint32_t>;

  TargetNames() { intern(""); }

  std::uint32_t intern(std::string_view name);
  [[nodiscard]] const std::string& text(std::uint32_t id) const { return spellings_[id].text; }

  /// The slots of the entities whose targetname is this one, in any letter case.
  [[nodiscard]] Slots& slots_named(std::uint32_t id) const { return spellings_[id].group->slots_named; }
  [[nodiscard]] const Slots* find_slots_named(std::string_view name) const;

  /// Frees the names that no live entity has, once enough new names have been added to be worth the search. No callback
  /// may be running, since one may still hold the name of an entity that it freed.
  void recycle(const EntityPool& pool) {
    if (size() >= recycle_at_) free_unused(pool);
  }
  [[nodiscard]] std::size_t size() const { return ids_.size(); }

 private:
  static constexpr std::size_t fewest_new_names = 1024;

  /// The spellings that differ only in letter case.
  struct Group {
    Slots slots_named;
    std::size_t spellings = 0;
  };
  struct Spelling {
    std::string text;
    Group* group = nullptr;  ///< Null while the id is free.
  };

  void free_unused(const EntityPool& pool);

  std::deque<Spelling> spellings_;
  std::vector<std::uint32_t> free_ids_;
  std::unordered_map<std::string_view, std::uint32_t> ids_;
  std::unordered_map<std::string, Group> groups_;  ///< By name in lower case.
  std::size_t recycle_at_ = fewest_new_names;
};

}  // namespace gentity
