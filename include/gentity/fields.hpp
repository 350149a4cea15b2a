// How plain data describes itself. A struct lists its members once, in `declare`, and map keys, saves, hashes and help
// all derive from that list:
//
//   struct Mine {
//     static constexpr std::string_view part_name = "mine";
//     float radius = 120;  // a key's default is its member's initial value
//     Entity victim;
//     void declare(Fields& fields) {
//       fields.key("radius", radius, "Reach of the blast.");
//       fields.state("victim", victim);
//     }
//   };
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "gentity/entity.hpp"
#include "gentity/math.hpp"
#include "gentity/time.hpp"

namespace gentity {

/// What an explicit 0 in a map means.
enum class Zero : std::uint8_t { is_zero, is_default };

struct Field {
  std::string_view name;  ///< Empty for the elements of a list.
  std::string_view help;
  bool is_key = false;
  Zero zero = Zero::is_zero;
};

/// Visits members. A member may be a bool, integer, enum, float, `Time`, `Vec3`, `Bounds`, `Entity`, `std::string`, a
/// struct with `declare`, or a `std::array`, `std::vector` or `std::optional` of those.
class Fields {
 public:
  /// A member that a map sets by this key: a number, bool, vector or string, or an optional one.
  template <class T>
  void key(std::string_view name, T& member, std::string_view help, Zero zero = Zero::is_zero) {
    visit(Field{name, help, true, zero}, member);
  }

  /// Any other member.
  template <class T>
  void state(std::string_view name, T& member, std::string_view help = {}) {
    visit(Field{name, help}, member);
  }

 protected:
  // For gentity's own layers, which derive the readers and writers.
  using Value = std::variant<std::int64_t*, float*, Vec3*, Entity*, std::string*>;

  Fields() = default;
  ~Fields() = default;

  virtual void value(const Field& field, Value member) = 0;
  /// A struct or list begins. Returns false to pass it by; otherwise `leave` follows its members.
  virtual bool enter(const Field& field) = 0;
  virtual void leave() = 0;
  /// How many elements the list just entered should have.
  virtual std::size_t list_size(std::size_t current) { return current; }
  /// Whether an optional member should have a value.
  virtual bool present(const Field& /*field*/, bool current) { return current; }

 private:
  template <class T>
  void visit(const Field& field, T& member) {
    if constexpr (std::is_constructible_v<Value, T*>) {
      value(field, &member);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      auto wide = static_cast<std::int64_t>(member);  // NOLINT(bugprone-signed-char-misuse): int8_t is a number here
      value(field, &wide);
      member = static_cast<T>(wide);
    } else if constexpr (std::is_same_v<T, Time>) {
      std::int64_t count = member.count();
      value(field, &count);
      member = Time(count);
    } else if (enter(field)) {
      members(member);
      leave();
    }
  }

  template <class T>
  void visit(const Field& field, std::optional<T>& member) {
    if (field.name.empty()) {
      // Elements are told apart by position, so an empty one must still take a place.
      if (!enter(field)) return;
      state("value", member);
      return leave();
    }
    if (!present(field, member.has_value())) return member.reset();
    visit(field, member ? *member : member.emplace());
  }

  template <class T>
  void members(T& group) {
    group.declare(*this);
  }

  void members(Bounds& box) {
    state("mins", box.mins);
    state("maxs", box.maxs);
  }

  template <class T>
  void members(std::vector<T>& list) {
    list.resize(list_size(list.size()));
    for (T& element : list) visit(Field{}, element);
  }

  template <class T, std::size_t size>
  void members(std::array<T, size>& list) {
    const std::size_t count = std::min(size, list_size(size));
    for (std::size_t i = 0; i < count; ++i) visit(Field{}, list[i]);
  }
};

}  // namespace gentity
