#pragma once

#include "app/json_writer.hpp"
#include "gentity/level.hpp"

namespace gentity::inspector {

/// Writes each member that it is shown into an open JSON array, with its name and help.
class FieldWriter final : public Fields {
 public:
  /// Of a longer list, only the size is told beyond this.
  static constexpr std::size_t most_elements = 128;

  FieldWriter(JsonWriter& json, const Level& level) : json_(json), level_(level) {}

 private:
  void value(const Field& field, Value member) override;
  bool enter(const Field& field) override;
  void leave() override;

  /// Opens the member's object, unless it is one element too many.
  bool begin(const Field& field);

  JsonWriter& json_;
  const Level& level_;
  std::vector<std::size_t> counts_{0};  ///< Of the members so far, in each group that has been entered.
};

}  // namespace gentity::inspector
