// Words the messages about settings and commands that have no effect, so that those which matter stand out.
#pragma once

#include <set>

#include "server/protocol.hpp"

namespace gentity::server {

class IgnoredSettings {
 public:
  explicit IgnoredSettings(const ProtocolFacts& facts) : facts_(facts) {}

  /// What `fs_game` has named, if that is not the game's folder. All that gentity lacks is then taken for the mod's.
  std::string other_mod;

  /// Takes a name of a config into a summary, if it belongs in one. Otherwise it needs a warning of its own.
  [[nodiscard]] bool summarize(std::string_view name, std::string_view value, const MissingFeature* feature);
  void add_missing(const MissingFeature& feature, std::string what) { missing_[&feature].insert(std::move(what)); }
  /// The value that gentity always plays with, if this is such a setting of the stock server's.
  [[nodiscard]] const KeyValue* fixed_setting(std::string_view name) const;

  // These two return what has been gathered since their last call.

  /// Empty if nothing has been passed over.
  [[nodiscard]] std::string take_note();
  [[nodiscard]] std::vector<std::string> take_warnings();

 private:
  using Names = std::map<std::string, std::string>;  ///< By their lower case.

  const ProtocolFacts& facts_;
  Names passed_over_;
  Names unknown_;
  std::map<const MissingFeature*, std::set<std::string>> missing_;
};

}  // namespace gentity::server
