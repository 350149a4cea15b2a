#include "fuzz/forged_save.hpp"

#include <xxhash.h>

#include <array>
#include <map>
#include <stdexcept>

#include "gentity/symbol.hpp"

namespace gentity::fuzz {
namespace {

constexpr std::size_t header_bytes = 12;
constexpr std::size_t checksum_bytes = 8;

enum Type : std::uint8_t { wide_integer, real, vector, entity, text, group, small_integer, zero };

template <class T>
T take(std::string_view& bytes) {
  T plain{};
  bytes.copy(reinterpret_cast<char*>(&plain), sizeof(T));
  bytes.remove_prefix(sizeof(T));
  return plain;
}

std::string_view take_counted(std::string_view& bytes) {
  const auto size = take<std::uint32_t>(bytes);
  const std::string_view payload = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return payload;
}

template <class T>
void append(std::string& bytes, const T& plain) {
  bytes.append(reinterpret_cast<const char*>(&plain), sizeof(T));
}

void append_counted(std::string& bytes, Type type, std::string_view payload) {
  append(bytes, type);
  append(bytes, static_cast<std::uint32_t>(payload.size()));
  bytes += payload;
}

void append_value(std::string& bytes, const ForgedSave::Value& value) {
  std::visit(
      [&]<class T>(const T& plain) {
        if constexpr (std::is_same_v<T, std::monostate>) {
          append(bytes, zero);
        } else if constexpr (std::is_same_v<T, std::string>) {
          append_counted(bytes, text, plain);
        } else {
          append(bytes, static_cast<Type>(value.index() - 1));
          append(bytes, plain);
        }
      },
      value);
}

}  // namespace

std::string sealed(std::string bytes) {
  append(bytes, XXH3_64bits(bytes.data(), bytes.size()));
  return bytes;
}

ForgedSave::ForgedSave(std::string_view save) : header_(save.substr(0, header_bytes)) {
  read(save.substr(header_bytes, save.size() - header_bytes - checksum_bytes), {});
}

void ForgedSave::read(std::string_view bytes, std::optional<std::size_t> parent) {
  while (!bytes.empty()) {
    const std::size_t place = fields_.size();
    Value& value = fields_.emplace_back(Node{take<std::uint32_t>(bytes), parent}).value;
    switch (take<Type>(bytes)) {
      case wide_integer: value = take<std::int64_t>(bytes); break;
      case small_integer: value = std::int64_t{take<std::int16_t>(bytes)}; break;
      case real: value = take<float>(bytes); break;
      case vector: value = take<Vec3>(bytes); break;
      case entity: value = take<Entity>(bytes); break;
      case text: value = std::string(take_counted(bytes)); break;
      case zero: break;
      case group:
        read(take_counted(bytes), place);
        fields_[place].end = fields_.size();
        break;
    }
  }
}

std::vector<std::vector<std::size_t>> ForgedSave::kinds() const {
  std::map<std::array<std::uint32_t, 3>, std::size_t> known;
  std::vector<std::vector<std::size_t>> kinds;
  for (std::size_t place = 0; place < fields_.size(); ++place) {
    if (fields_[place].end) continue;
    std::array<std::uint32_t, 3> path{};
    std::optional<std::size_t> at = place;
    for (std::size_t i = 0; i < path.size() && at; ++i, at = fields_[*at].parent) path.at(i) = fields_[*at].tag;
    const auto [kind, is_new] = known.try_emplace(path, kinds.size());
    if (is_new) kinds.emplace_back();
    kinds[kind->second].push_back(place);
  }
  return kinds;
}

std::size_t ForgedSave::find(std::string_view path, int skipped) const {
  const auto has_path = [&](std::optional<std::size_t> at) {
    for (std::string_view rest = path; at; at = fields_[*at].parent) {
      const std::size_t slash = rest.rfind('/');
      if (fields_[*at].tag != static_cast<std::uint32_t>(Symbol(rest.substr(slash + 1)).hash)) return false;
      if (slash == std::string_view::npos) return true;
      rest = rest.substr(0, slash);
    }
    return false;
  };
  for (std::size_t place = 0; place < fields_.size(); ++place) {
    if (has_path(place) && skipped-- == 0) return place;
  }
  throw std::out_of_range("the save has no field " + std::string(path));
}

void ForgedSave::write(std::string& bytes, std::size_t from, std::size_t to) const {
  for (std::size_t place = from; place < to; place = fields_[place].end.value_or(place + 1)) {
    const Node& node = fields_[place];
    append(bytes, node.tag);
    if (node.end) {
      std::string members;
      write(members, place + 1, *node.end);
      append_counted(bytes, group, members);
    } else {
      append_value(bytes, node.value);
    }
  }
}

std::string ForgedSave::bytes() const {
  std::string bytes = header_;
  write(bytes, 0, fields_.size());
  return sealed(std::move(bytes));
}

}  // namespace gentity::fuzz
