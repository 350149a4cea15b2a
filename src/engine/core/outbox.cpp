#include "engine/core/outbox.hpp"

namespace gentity {

int AssetList::index(std::string_view path) {
  if (path.empty()) return 0;
  if (const auto known = indices_.find(path); known != indices_.end()) return known->second;
  paths_.emplace_back(path);
  return indices_[paths_.back()] = static_cast<int>(paths_.size());
}

void AssetList::declare(Fields& fields) {
  fields.state("paths", paths_);
  for (std::size_t i = indices_.size(); i < paths_.size(); ++i) indices_[paths_[i]] = static_cast<int>(i + 1);
}

void Outbox::set_configstring(int index, std::string text) {
  if (index >= std::ssize(configstrings_)) configstrings_.resize(index + 1);
  configstrings_[index] = std::move(text);
}

std::vector<std::string> Outbox::take_replies() {
  const auto is_reply = [](const ServerRequest& request) { return request.kind == ServerRequest::Kind::reply; };
  std::vector<std::string> texts;
  for (ServerRequest& request : pending_.requests) {
    if (is_reply(request)) texts.push_back(std::move(request.text));
  }
  std::erase_if(pending_.requests, is_reply);
  return texts;
}

void Outbox::declare(Fields& fields) {
  fields.state("models", models);
  fields.state("sounds", sounds);
  fields.state("configstrings", configstrings_);
}

std::string quoted_argument(std::string_view text) {
  std::string argument(text);
  std::ranges::replace(argument, '"', '\'');
  return '"' + argument + '"';
}

}  // namespace gentity
