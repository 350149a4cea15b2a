// The figures of weapons and items: the numbers that mods tune by name. `gentity classes --figures` lists them.
//
//   tune_weapon(registry, "air_strike", {{"bombs", 20}, {"bomb_spacing", 100}});
//
// A weapon's code keeps its figures in a struct that lists them once, and reads them as plain members:
//
//   struct NailBombFigures {
//     static constexpr std::string_view figures_name = "nail_bomb";
//     int nails = 12;  // a figure's default is its member's initial value
//     void declare(FigureList& list) {
//       list.weapon("nail_bomb");
//       list.add("nails", nails, "Nails in each blast.", {1, 100});
//     }
//   };
//
//   declare_figures<NailBombFigures>(registry);
//   const int nails = figures<NailBombFigures>(level).nails;
//
// Figures follow from a level's mods, so they are not saved, and they do not change during play.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "gentity/level.hpp"

namespace gentity {

enum class FigureOwner : std::uint8_t { weapon, item };

struct FigureRange {
  double least = 0;
  double most = 1'000'000;
};

// Player states send times, ammunition and heat in 16 bits.
inline constexpr FigureRange sent_figure{0, 30'000};
inline constexpr FigureRange positive_sent_figure{1, 30'000};

/// One figure, as it was declared. The texts last as long as the level's mods.
struct Figure {
  /// An integer or a time is tuned in whole numbers, rounded toward zero. An empty optional leaves it to the game.
  using Member = std::variant<int*, float*, double*, Time*, std::optional<int>*>;

  FigureOwner owner = FigureOwner::weapon;
  std::string_view subject;  ///< The weapon's name or the item's classname.
  std::string_view name;
  std::string_view help;
  FigureRange range;
  std::optional<double> usual;  ///< Its value before any tuning.
  Member member;                ///< For gentity's own layers.

  /// Its value after the mods' tuning. Times are in milliseconds.
  [[nodiscard]] std::optional<double> value() const;
};

/// What a struct's `declare` lists its figures in. A member may be listed for several subjects, which then share it.
class FigureList {
 public:
  explicit FigureList(std::vector<Figure>& figures) : figures_(figures) {}

  /// Says whose figures follow. These texts, and those of `add`, must last as long as the struct does.
  void weapon(std::string_view name) { subject_ = {FigureOwner::weapon, name}; }
  void item(std::string_view classname) { subject_ = {FigureOwner::item, classname}; }

  template <class Number>
  void add(std::string_view name, Number& member, std::string_view help, FigureRange range = {}) {
    Figure& figure = figures_.emplace_back(Figure{subject_.first, subject_.second, name, help, range, {}, &member});
    figure.usual = figure.value();
  }

 private:
  std::vector<Figure>& figures_;
  std::pair<FigureOwner, std::string_view> subject_;
};

/// The figures of a blast, for a struct of figures to hold.
struct SplashFigures {
  int damage = 0;
  int radius = 0;

  void declare(FigureList& list) { declare(list, damage, radius); }

  /// Lists a blast whose two figures are members of another struct, such as `Missile`.
  static void declare(FigureList& list, int& splash_damage, int& splash_radius) {
    list.add("splash_damage", splash_damage, "Damage at the center of the blast.");
    list.add("splash_radius", splash_radius, "Reach of the blast.");
  }
};

namespace detail {
void add_figures(Registry& registry, Symbol name, std::shared_ptr<void> group, std::vector<Figure> figures);
const void* find_figures(const Level& level, Symbol name);
}  // namespace detail

/// Declares a struct of figures, with these defaults. Throws `CallError` if a name is taken.
template <class Group>
void declare_figures(Registry& registry, Group defaults = {}) {
  const auto group = std::make_shared<Group>(std::move(defaults));
  std::vector<Figure> listed;
  FigureList list(listed);
  group->declare(list);
  detail::add_figures(registry, std::string_view(group->figures_name), group, std::move(listed));
}

/// The struct, as the level's mods have tuned it. Throws `CallError` if it was not declared.
template <class Group>
const Group& figures(const Level& level) {
  constexpr Symbol name(Group::figures_name);
  return *static_cast<const Group*>(detail::find_figures(level, name));
}

struct FigureValue {
  std::string name;
  double value = 0;
};

/// Changes figures of a weapon or an item. Throws `CallError`, and changes nothing, for a name that is unknown or a
/// value that is out of its range. Of two mods that tune one figure, the later wins.
void tune_weapon(Registry& registry, std::string_view weapon, const std::vector<FigureValue>& values);
void tune_item(Registry& registry, std::string_view classname, const std::vector<FigureValue>& values);

/// A figure's value in this level; nothing for one that is left to the game. Throws `CallError` for an unknown name.
std::optional<double> weapon_figure(const Level& level, std::string_view weapon, std::string_view name);
std::optional<double> item_figure(const Level& level, std::string_view classname, std::string_view name);

/// Every figure of the level's game and mods, in order of declaration.
std::span<const Figure> all_figures(const Level& level);

}  // namespace gentity
