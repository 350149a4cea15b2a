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

/// The few values that a key may have. The linter, the class reference and the editors' definitions follow them.
struct Choices {
  enum class Match : std::uint8_t {
    whole,      ///< The value is one of the words, in any letter case.
    contained,  ///< The value is searched for each word, in any letter case, so it may hold several.
  };

  std::string_view words;      ///< Separated by spaces. For an integer key they are numbers.
  std::string_view otherwise;  ///< What a value with none of them does, such as "it has no sound".
  Match match = Match::whole;
};

/// How a server treats a setting.
struct SettingRules {
  enum Flag : std::uint8_t {
    latched = 1,      ///< A change waits for the next map or restart.
    announced = 2,    ///< Players are told of a change.
    server_info = 4,  ///< Shown to clients and to `getstatus`.
    fixed = 8,        ///< It cannot change once the server has started.
    read_only = 16,   ///< Only the server sets it.
  };

  unsigned flags = 0;
  int low = -1'000'000;  ///< A number is held to this range. The default keeps products of two finite.
  int high = 1'000'000;
};

struct Field {
  std::string_view name;  ///< Empty for the elements of a list.
  std::string_view help;
  bool is_key = false;
  Zero zero = Zero::is_zero;
  const Choices* choices = nullptr;  ///< Null if any value will do.
  const SettingRules* rules = nullptr;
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

  /// A key whose value is one of a few words or numbers. The member still gets whatever the map gives.
  template <class T>
  void key(std::string_view name, T& member, std::string_view help, const Choices& choices) {
    visit(Field{name, help, true, Zero::is_zero, &choices}, member);
  }

  /// A key of a part that holds settings, with rules for the server.
  template <class T>
  void setting(std::string_view name, T& member, std::string_view help, const SettingRules& rules = {}) {
    visit(Field{name, help, true, Zero::is_zero, nullptr, &rules}, member);
  }

  /// A member that is saved, but that no map key sets.
  template <class T>
  void state(std::string_view name, T& member, std::string_view help = {}) {
    visit(Field{name, help}, member);
  }

  /// Adds bools, integers or enums to `Level::digest`. Give it what says how far the game has come, such as a stage or
  /// an owner, and no time. It saves nothing.
  template <class... T>
  void digest(T... values) {
    (add_to_digest(static_cast<std::int64_t>(values)), ...);
  }

 protected:
  // For gentity's own layers, which derive the readers and writers.
  using Value = std::variant<std::int64_t*, float*, Vec3*, Entity*, std::string*>;

  Fields() = default;
  ~Fields() = default;

  virtual void value(const Field& field, Value member) = 0;
  /// A struct or list begins. Returns false to skip it; otherwise `leave` follows its members.
  virtual bool enter(const Field& field) = 0;
  virtual void leave() = 0;
  /// How many elements the list just entered should have.
  virtual std::size_t list_size(std::size_t current) { return current; }
  /// Whether an optional member should have a value.
  virtual bool present(const Field& /*field*/, bool current) { return current; }
  virtual void add_to_digest(std::int64_t /*value*/) {}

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
