#include "tools/inspector/json_field_writer.hpp"

#include "tools/inspector/entity_summary.hpp"

namespace gentity::inspector {

bool JsonFieldWriter::begin(const Field& field) {
  const std::size_t position = counts_.back()++;
  if (field.name.empty() && position >= most_elements) return false;
  json_.begin_object();
  if (!field.name.empty()) json_.member("name", field.name);
  if (!field.help.empty()) json_.member("help", field.help);
  if (field.is_key) write_flag(json_, "key", true);
  return true;
}

void JsonFieldWriter::value(const Field& field, Value member) {
  if (!begin(field)) return;
  const auto write = [this]<class T>(const T* given) {
    if constexpr (!std::is_same_v<T, Entity>) {
      json_.member("value", *given);
    } else if (*given) {
      write_summary(json_.key("handle").begin_object(), level_, *given);
      json_.end_object();
    } else {
      json_.key("value").raw("null");
    }
  };
  std::visit(write, member);
  json_.end_object();
}

bool JsonFieldWriter::enter(const Field& field) {
  if (!begin(field)) return false;
  json_.key("fields").begin_array();
  counts_.push_back(0);
  return true;
}

void JsonFieldWriter::leave() {
  json_.end_array().member("size", counts_.back()).end_object();
  counts_.pop_back();
}

}  // namespace gentity::inspector
