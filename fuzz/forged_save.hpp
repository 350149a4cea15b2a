// A save taken apart, to be changed as someone might who knows the format of core/save_format.hpp.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gentity/entity.hpp"
#include "gentity/math.hpp"

namespace gentity::fuzz {

/// The bytes, followed by the checksum that a save ends with.
std::string sealed(std::string bytes);

class ForgedSave {
 public:
  /// The first stands for the zero of any type.
  using Value = std::variant<std::monostate, std::int64_t, float, Vec3, Entity, std::string>;

  /// Of a sound save.
  explicit ForgedSave(std::string_view save);

  /// The places of the plain fields, grouped by their names and those of the two structs around them.
  [[nodiscard]] std::vector<std::vector<std::size_t>> kinds() const;
  /// The place of a field, by names such as "entity/shared/origin" that end its path, passing over `skipped` like it.
  [[nodiscard]] std::size_t find(std::string_view path, int skipped = 0) const;

  [[nodiscard]] Value& operator[](std::size_t place) { return fields_.at(place).value; }
  /// Gives the struct around a field a name that no reader knows.
  void hide_struct_of(std::size_t place) { fields_.at(fields_.at(place).parent.value_or(place)).tag = 0; }
  [[nodiscard]] std::string bytes() const;

 private:
  struct Node {
    std::uint32_t tag = 0;
    std::optional<std::size_t> parent;
    std::optional<std::size_t> end;  ///< Of a struct or list: the place after its last member.
    Value value;
  };

  void read(std::string_view bytes, std::optional<std::size_t> parent);
  void write(std::string& bytes, std::size_t from, std::size_t to) const;

  std::string header_;
  std::vector<Node> fields_;  ///< In the order of the bytes.
};

}  // namespace gentity::fuzz
