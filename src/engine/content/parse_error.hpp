#pragma once

#include <memory>
#include <string>

#include "gentity/diagnostic.hpp"

namespace gentity {

/// A text that cannot be read past a line. The checker reports it as a finding there.
class ParseError : public InputError {
 public:
  ParseError(const std::string& message, Diagnostic place)
      : InputError(message), place_(std::make_shared<const Diagnostic>(std::move(place))) {}

  /// Where the error is. The diagnostic's message is only the cause, and it has no rule.
  [[nodiscard]] const Diagnostic& place() const { return *place_; }

 private:
  std::shared_ptr<const Diagnostic> place_;  ///< Shared, so that copying the exception cannot throw.
};

}  // namespace gentity
