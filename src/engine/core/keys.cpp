#include "engine/core/keys.hpp"

#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "engine/core/text.hpp"
#include "gentity/detail/record.hpp"

namespace gentity {
namespace {

class KeyReader final : public Fields {
 public:
  explicit KeyReader(const KeyLookup& lookup) : lookup_(lookup) {}

 private:
  void value(const Field& field, Value member) override {
    if (!field.is_key) return;
    const std::optional<std::string> text = lookup_(field.name);
    if (!text) return;
    const auto set = [&]<class T>(T* target, T given) {
      if (field.zero == Zero::is_zero || given != T{}) *target = std::move(given);
    };
    if (auto* const* integer = std::get_if<std::int64_t*>(&member)) set(*integer, std::int64_t{leading_int(*text)});
    if (auto* const* real = std::get_if<float*>(&member)) set(*real, leading_float(*text));
    if (auto* const* vector = std::get_if<Vec3*>(&member)) set(*vector, leading_vector(*text));
    if (auto* const* characters = std::get_if<std::string*>(&member)) set(*characters, *text);
  }
  bool enter(const Field& /*field*/) override { return false; }
  void leave() override {}
  bool present(const Field& field, bool current) override { return current || (field.is_key && lookup_(field.name)); }

  const KeyLookup& lookup_;
};

class KeyLister final : public Fields {
 public:
  std::vector<KeyDescription> keys;

 private:
  void value(const Field& field, Value member) override {
    if (!field.is_key) return;
    using enum KeyDescription::Kind;
    const auto add = [&](KeyDescription::Kind kind, std::string initial) {
      keys.push_back({std::string(field.name), std::string(field.help), kind, absent_ ? "" : std::move(initial)});
      if (field.choices != nullptr) keys.back().set_choices(*field.choices);
      if (field.rules != nullptr) keys.back().rules = *field.rules;
    };
    if (auto* const* n = std::get_if<std::int64_t*>(&member)) add(integer, fmt::format("{}", **n));
    if (auto* const* x = std::get_if<float*>(&member)) add(real, fmt::format("{}", **x));
    if (auto* const* v = std::get_if<Vec3*>(&member)) add(vector, fmt::format("{} {} {}", (*v)->x, (*v)->y, (*v)->z));
    if (auto* const* characters = std::get_if<std::string*>(&member)) add(text, **characters);
    absent_ = false;
  }
  bool enter(const Field& /*field*/) override { return false; }
  void leave() override {}
  bool present(const Field& field, bool current) override {
    absent_ = field.is_key && !current;
    return field.is_key;
  }

  bool absent_ = false;  ///< The next value is an optional key with no default.
};

}  // namespace

void KeyDescription::set_choices(const Choices& choices) {
  std::istringstream list{std::string(choices.words)};
  words.assign(std::istream_iterator<std::string>(list), {});
  otherwise = choices.otherwise;
  match = choices.match;
}

void read_keys(const PartType& type, void* part, const KeyLookup& lookup) {
  KeyReader reader(lookup);
  type.declare(part, reader);
}

void read_key(const PartType& type, void* part, std::string_view name, std::string_view text) {
  read_keys(type, part, [&](std::string_view key) {
    return equal_ignoring_case(key, name) ? std::optional<std::string>(text) : std::nullopt;
  });
}

std::vector<KeyDescription> describe_keys(const PartType& type) {
  std::vector<detail::PartHeader> aligned_memory(type.size / sizeof(detail::PartHeader) + 1);
  type.construct(aligned_memory.data(), type.schema);
  KeyLister lister;
  type.declare(aligned_memory.data(), lister);
  type.destroy(aligned_memory.data());
  return std::move(lister.keys);
}

}  // namespace gentity
