#pragma once

#include "app/json_writer.hpp"
#include "gentity/level.hpp"

namespace gentity::inspector {

/// Writes each field that it visits into an open JSON array, with its name and help.
class JsonFieldWriter final : public Fields {
 public:
  /// A longer list is cut to this many elements, and its full size is given.
  static constexpr std::size_t most_elements = 128;

  JsonFieldWriter(JsonWriter& json, const Level& level) : json_(json), level_(level) {}

 private:
  void value(const Field& field, Value member) override;
  bool enter(const Field& field) override;
  void leave() override;

  /// Opens the member's object, unless it is a list's element past `most_elements`.
  bool begin(const Field& field);

  JsonWriter& json_;
  const Level& level_;
  std::vector<std::size_t> counts_{0};  ///< How many members each open group has had so far.
};

}  // namespace gentity::inspector
