// Target names: each stored once, and indexed so that firing never searches.
#pragma once

#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

namespace gentity {

/// Id 0 is the empty name. Ids depend on history, so they are neither saved nor compared.
class Names {
 public:
  using Slots = std::set<std::uint32_t>;

  Names() { intern(""); }

  std::uint32_t intern(std::string_view name);
  [[nodiscard]] const std::string& text(std::uint32_t id) const { return spellings_[id].text; }

  /// The entities whose targetname is this one, in any letter case.
  [[nodiscard]] Slots& bearers(std::uint32_t id) const { return *spellings_[id].bearers; }
  [[nodiscard]] const Slots* find_bearers(std::string_view name) const;

 private:
  struct Spelling {
    std::string text;
    Slots* bearers;
  };

  std::deque<Spelling> spellings_;
  std::unordered_map<std::string_view, std::uint32_t> ids_;
  std::unordered_map<std::string, Slots> bearers_;  ///< By name in lower case.
};

}  // namespace gentity
