// What can be told about a level without playing it. Each answer is worked out when first wanted, on the thread that
// asks, so that the level's own thread never waits for it.
#pragma once

#include <mutex>

#include "check/check.hpp"
#include "check/wiring.hpp"
#include "inspector/http.hpp"

namespace gentity::inspector {

class Atlas {
 public:
  /// Copies the level's map, mods and settings. The rest is safe on any thread.
  explicit Atlas(const Level& level);

  [[nodiscard]] const Reply& geometry() const;
  [[nodiscard]] const check::Wiring& wiring() const;
  [[nodiscard]] const check::Report& report() const;

  [[nodiscard]] std::string script_document() const;
  /// The checker's findings, and then what the level has reported in play.
  [[nodiscard]] std::string findings_document(std::span<const Diagnostic> in_play) const;

 private:
  template <class T>
  struct Lazy {
    const T& get(const auto& make) const {
      const std::scoped_lock lock(mutex);
      if (!value) value = make();
      return *value;
    }

    mutable std::mutex mutex;
    mutable std::optional<T> value;
  };

  Map map_;
  LevelOptions options_;
  Lazy<Reply> geometry_;
  Lazy<check::Wiring> wiring_;
  Lazy<check::Report> report_;
};

}  // namespace gentity::inspector
