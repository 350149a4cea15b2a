#include "lua/part_views.hpp"

#include "core/text.hpp"
#include "game/turn.hpp"
#include "lua/arguments.hpp"
#include "lua/tables.hpp"
#include "lua/vectors.hpp"

namespace gentity::lua {
namespace {

constexpr const char* view_type = "parts";
/// In instructions.
constexpr int cost_of_search = 100;

struct Range {
  std::string_view path;  ///< A list's path stands for its elements.
  double low = -largest_number;
  double high = largest_number;
};

constexpr double most_sent = 32767;
constexpr auto settable_state = std::to_array<Range>({
    {"missile.damage", 0},
    {"missile.splash_damage", 0},
    {"missile.splash_radius", 0},
    {"missile.can_return", 0, 1},
    {"mover.wait"},
    {"mover.damage", 0},
    {"mover.crusher", 0, 1},
    {"physics.bounce", 0, 1},
    {"net.constant_light", 0, 0xFFFFFFFF},
    {"client.state.ammo", -1, most_sent},
    {"client.state.weapon_time", 0, most_sent},
    {"client.state.max_health", 1, 1000},
    {"client.state.standing.score", -most_sent, most_sent},
});

/// Names from the entity down. An element of a list is named by its position, from 1.
using Path = std::vector<std::string>;

/// The entity as one struct, with a member for each of the game's parts.
struct Whole {
  const Definitions& definitions;
  Record& record;

  struct Erased {
    const PartType& type;
    void* part;

    void declare(Fields& fields) const { type.declare(part, fields); }
  };

  void declare(Fields& fields) const {
    fields.state("shared", record.shared);
    if (record.net != nullptr) fields.state("net", *record.net);
    for (detail::PartHeader* header = record.parts; header != nullptr; header = header->next) {
      Erased erased{definitions.part_at(header->type), header->part()};
      if (!erased.type.name.text.starts_with(Members::part_name)) fields.state(erased.type.name.text, erased);
    }
  }
};

/// Finds one member. It runs no Lua, so no error unwinds through a part's `declare` halfway.
class Seeker final : public Fields {
 public:
  enum class Found : std::uint8_t { nothing, absent, value, group };
  using Plain = std::variant<std::int64_t, float, Vec3, Entity, std::string>;

  /// An empty name in the path is any part, of which only keys then count.
  explicit Seeker(const Path& path, std::optional<Plain> replacement = {})
      : path_(path), replacement_(std::move(replacement)) {}

  void search(const Level& level, Entity entity) {
    Whole{level.state().definitions, record_of(level, entity)}.declare(*this);
  }

  Found found = Found::nothing;
  Plain plain;
  bool is_key = false;
  bool in_list = false;
  std::optional<bool> key_is_given;  ///< Set it before a search, to add or remove the optional key that is sought.
  Path siblings;                     ///< The names beside the last one of the path, if that is not found.

 private:
  bool is_last() const { return depth_ + 1 == path_.size(); }

  bool matches(const Field& field) {
    if (found != Found::nothing) return false;
    if (path_.front().empty()) return depth_ == 0 || (field.is_key && equal_ignoring_case(field.name, path_[depth_]));
    std::string name = field.name.empty() ? std::to_string(++position_) : std::string(field.name);
    if (name == path_[depth_]) return true;
    if (is_last()) siblings.push_back(std::move(name));
    return false;
  }

  void value(const Field& field, Value member) override {
    if (!matches(field) || !is_last()) return;
    found = Found::value;
    is_key = field.is_key;
    std::visit(
        [&]<class T>(T* held) {
          if (replacement_) *held = std::get<T>(*replacement_);
          plain = *held;
        },
        member);
  }

  bool enter(const Field& field) override {
    if (!matches(field)) return false;
    if (is_last()) {
      found = Found::group;
      return false;
    }
    ++depth_;
    position_ = 0;
    return true;
  }

  void leave() override { --depth_; }

  std::size_t list_size(std::size_t current) override {
    in_list = in_list || is_last();
    return current;
  }

  bool present(const Field& field, bool current) override {
    if (key_is_given && field.is_key && is_last() && matches(field)) {
      if (!*key_is_given) found = Found::absent;
      return *key_is_given;
    }
    if (current || !matches(field)) return current;
    found = Found::absent;
    is_key = field.is_key;
    return false;
  }

  const Path& path_;
  std::optional<Plain> replacement_;
  std::size_t depth_ = 0;
  int position_ = 0;
};

struct View {
  Entity entity;
  Path path;
};

/// Its user value is the path, with a line feed after each name.
void push_view(lua_State* lua, const View& view) {
  new (lua_newuserdatauv(lua, sizeof(Entity), 1)) Entity(view.entity);
  luaL_setmetatable(lua, view_type);
  push_text(lua, view.path.empty() ? "" : joined(view.path, "\n") + '\n');
  lua_setiuservalue(lua, -2, 1);
}

View view_at(lua_State* lua, int index) {
  View view{*static_cast<const Entity*>(luaL_checkudata(lua, index, view_type))};
  if (!Sandbox::of(lua).level().alive(view.entity)) throw Mistake("the entity that had these parts has been freed");
  lua_getiuservalue(lua, index, 1);
  for (std::string_view rest = text_at(lua, -1, "a path"); !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
    view.path.emplace_back(rest.substr(0, rest.find('\n')));
  }
  lua_pop(lua, 1);
  return view;
}

/// The view at index 1, one name further.
View member_of_view(lua_State* lua) {
  View view = view_at(lua, 1);
  view.path.push_back(lua_isinteger(lua, 2) != 0 ? std::to_string(lua_tointeger(lua, 2))
                                                 : std::string(text_at(lua, 2, "the name of a field")));
  if (view.path.back().empty()) refuse(lua, 2, "the name of a field", "a word");
  return view;
}

Seeker seek(lua_State* lua, const View& view) {
  Sandbox::of(lua).charge(cost_of_search);
  Seeker seeker(view.path);
  seeker.search(Sandbox::of(lua).level(), view.entity);
  return seeker;
}

void push_found(lua_State* lua, const View& view, const Seeker& seeker) {
  if (seeker.found == Seeker::Found::group) return push_view(lua, view);
  if (seeker.found != Seeker::Found::value) return lua_pushnil(lua);
  std::visit(
      [&]<class T>(const T& held) {
        if constexpr (std::is_same_v<T, float>) {
          push_figure(lua, held);
        } else {
          push_value(lua, held);
        }
      },
      seeker.plain);
}

Range range_of(const View& view, const Seeker& seeker) {
  const std::string path = joined(std::span(view.path).first(view.path.size() - (seeker.in_list ? 1 : 0)), ".");
  if (view.entity == world_entity) throw Mistake("the world is read-only; change a setting with level.set");
  if (seeker.is_key) return {};
  const auto* found = std::ranges::find(settable_state, path, &Range::path);
  if (found == settable_state.end()) throw Mistake(in_quotes(path) + " is the game's own state, and is read-only");
  return *found;
}

Seeker::Plain plain_at(lua_State* lua, int index, const Seeker::Plain& old, std::string_view what, const Range& range) {
  if (std::holds_alternative<std::string>(old)) return std::string(text_at(lua, index, what));
  if (std::holds_alternative<Vec3>(old)) return vector_at(lua, index, what);
  // To a part, a bool is an integer.
  const double number = lua_isboolean(lua, index) ? std::clamp<double>(lua_toboolean(lua, index), range.low, range.high)
                                                  : number_at(lua, index, what, range.low, range.high);
  if (std::holds_alternative<float>(old)) return static_cast<float>(number);
  return static_cast<std::int64_t>(number);
}

/// An optional key that is not given shows its type only while it has a value, so it gets one for a moment.
Seeker::Plain sample_of_absent_key(const Level& level, const View& view) {
  Seeker adder(view.path);
  adder.key_is_given = true;
  adder.search(level, view.entity);
  Seeker remover(view.path);
  remover.key_is_given = false;
  remover.search(level, view.entity);
  return adder.plain;
}

void set_found(lua_State* lua, const View& view, const Seeker& seeker, int index) {
  Level& level = Sandbox::of(lua).level_to_change();
  const Range range = range_of(view, seeker);
  const Seeker::Plain old = seeker.found == Seeker::Found::absent ? sample_of_absent_key(level, view) : seeker.plain;
  Seeker setter(view.path, plain_at(lua, index, old, view.path.back(), range));
  setter.key_is_given = true;
  setter.search(level, view.entity);
  wake(level.state(), view.entity);
}

int read(lua_State* lua) {
  const View view = member_of_view(lua);
  const Seeker seeker = seek(lua, view);
  // A part that the entity lacks is nil, and so is what lies past the end of a list.
  if (seeker.found == Seeker::Found::nothing && view.path.size() > 1 && !seeker.in_list) {
    refuse_name("field", view.path.back(), seeker.siblings);
  }
  push_found(lua, view, seeker);
  return 1;
}

int write(lua_State* lua) {
  const View view = member_of_view(lua);
  const Seeker seeker = seek(lua, view);
  if (seeker.found == Seeker::Found::nothing) refuse_name("field", view.path.back(), seeker.siblings);
  if (seeker.found == Seeker::Found::group) throw Mistake("only single values of a part can be set");
  set_found(lua, view, seeker, 3);
  return 0;
}

/// The view at index 1, one step further to a name that no member has. A search for it lists them all as siblings.
View past_all_members(lua_State* lua) {
  View view = view_at(lua, 1);
  view.path.emplace_back("\n");
  return view;
}

/// Walks a copy of the members that have a value.
int pairs(lua_State* lua) {
  View view = past_all_members(lua);
  const Seeker listing = seek(lua, view);
  lua_getfield(lua, LUA_REGISTRYINDEX, "pairs");
  lua_newtable(lua);
  for (const std::string& name : listing.siblings) {
    listing.in_list ? lua_pushinteger(lua, leading_int(name)) : push_text(lua, name);
    view.path.back() = name;
    push_found(lua, view, seek(lua, view));
    lua_rawset(lua, -3);
  }
  lua_call(lua, 1, 3);
  return 3;
}

int length(lua_State* lua) {
  const Seeker listing = seek(lua, past_all_members(lua));
  lua_pushinteger(lua, listing.in_list ? std::ssize(listing.siblings) : 0);
  return 1;
}

}  // namespace

void open_part_views(lua_State* lua) {
  lua_getglobal(lua, "pairs");
  lua_setfield(lua, LUA_REGISTRYINDEX, "pairs");
  luaL_newmetatable(lua, view_type);
  set_functions(lua, {{"__index", guarded<read>},
                      {"__newindex", guarded<write>},
                      {"__pairs", guarded<pairs>},
                      {"__len", guarded<length>}});
  lua_pop(lua, 1);
}

void push_parts(lua_State* lua, Entity entity) { push_view(lua, {entity}); }

bool push_game_key(lua_State* lua, Entity entity, std::string_view name) {
  const View view{entity, {"", std::string(name)}};
  const Seeker seeker = seek(lua, view);
  if (seeker.found != Seeker::Found::nothing) push_found(lua, view, seeker);
  return seeker.found != Seeker::Found::nothing;
}

bool set_game_key(lua_State* lua, Entity entity, std::string_view name, int index) {
  const View view{entity, {"", std::string(name)}};
  const Seeker seeker = seek(lua, view);
  if (seeker.found != Seeker::Found::nothing) set_found(lua, view, seeker, index);
  return seeker.found != Seeker::Found::nothing;
}

}  // namespace gentity::lua
