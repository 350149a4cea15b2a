#include <fmt/core.h>

#include "engine/core/game_names.hpp"
#include "tools/check/reference/class_catalog.hpp"

namespace gentity::check {
namespace {

/// The edition's classes without mods, since a mod may load in one edition only.
ClassCatalog stock_of(Edition edition) { return class_catalog(GameKind::et, edition, {}, ClassFilter::all_classes); }

std::string mark_of(Edition edition) { return fmt::format(" Only in {}.", title_of(edition)); }

void mark_keys(std::vector<KeyDescription>& keys, const std::vector<KeyDescription>& own,
               const std::vector<KeyDescription>& other, Edition edition) {
  for (KeyDescription& key : keys) {
    if (find_key(own, key.name) != nullptr && find_key(other, key.name) == nullptr) key.help += mark_of(edition);
  }
}

}  // namespace

void mark_own_edition(ClassCatalog& catalog) {
  if (!catalog.edition) return;
  const Edition edition = *catalog.edition;
  const ClassCatalog own = stock_of(edition);
  const ClassCatalog other = stock_of(other_edition(edition));
  mark_keys(catalog.common_keys, own.common_keys, other.common_keys, edition);
  for (ClassInfo& entry : catalog.classes) {
    const ClassInfo* here = own.find(entry.name);
    const ClassInfo* there = other.find(entry.name);
    if (here == nullptr) continue;
    if (there == nullptr) {
      entry.only_in = edition;
      entry.help += mark_of(edition);
      continue;
    }
    mark_keys(entry.keys, here->keys, there->keys, edition);
    for (Spawnflag& flag : entry.spawnflags) {
      if ((flag.bit & here->known_flags() & ~there->known_flags()) != 0) flag.help += mark_of(edition);
    }
  }
}

void add_other_edition(ClassCatalog& catalog) {
  if (!catalog.edition) return;
  ClassCatalog other = stock_of(other_edition(*catalog.edition));
  mark_own_edition(other);
  add_keys(catalog.common_keys, other.common_keys);
  for (ClassInfo& entry : catalog.classes) {
    const ClassInfo* there = other.find(entry.name);
    if (there == nullptr || there->only_in) continue;
    add_keys(entry.keys, there->keys);
    const std::uint32_t known = entry.known_flags();
    std::ranges::copy_if(there->spawnflags, std::back_inserter(entry.spawnflags),
                         [known](const Spawnflag& flag) { return (flag.bit & ~known) != 0; });
  }
  for (ClassInfo& entry : other.classes) catalog.add(std::move(entry));
}

}  // namespace gentity::check
