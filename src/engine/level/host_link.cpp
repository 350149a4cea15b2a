#include "engine/level/host_link.hpp"

#include <fmt/core.h>

#include "engine/level/level_state.hpp"

namespace gentity {
namespace {

std::size_t bytes_of_answer(const input::Answer& answer) {
  std::size_t bytes = answer.question.size() + answer.error.size();
  for (const std::string& value : answer.values) bytes += value.size() + 1;
  return bytes;
}

}  // namespace

HostLink::HostLink(std::shared_ptr<Storage> kept, const ServerQueries* queries)
    : storage(kept ? std::move(kept) : std::make_shared<Storage>()), server(queries) {}

HostLink::Values HostLink::ask(const Level& level, std::string_view account, std::string question,
                               const std::function<Values()>& fetch) {
  if (!is_in_step(level)) return fetch();
  charge(level, account, 0);
  input::Answer answer{std::move(question)};
  const auto found = supplied_.lower_bound(answer.question);
  if (found != supplied_.end() && found->first == answer.question) {
    answer = std::move(supplied_.extract(found).mapped());
  } else {
    try {
      answer.values = fetch();
    } catch (const CallError& error) {
      answer.error = error.what();
    }
  }
  usage_[std::string(account)].bytes += bytes_of_answer(answer);
  answers_.push_back(answer);
  if (!answer.error.empty()) throw CallError(answer.error);
  return std::move(answer.values);
}

void HostLink::charge(const Level& level, std::string_view account, std::size_t bytes) {
  if (!is_in_step(level)) return;
  Usage& usage = usage_[std::string(account)];
  if (usage.calls == most_calls || usage.bytes + bytes > most_bytes) {
    throw CallError(fmt::format("{} takes at most {} calls and {} MiB in one frame or input",
                                account.empty() ? "the server" : "a mod's storage", most_calls, most_bytes >> 20));
  }
  ++usage.calls;
  usage.bytes += bytes;
}

void HostLink::supply(const input::Answer& answer) {
  constexpr std::size_t most_supplied_bytes = 128 * most_bytes;
  supplied_bytes_ += sizeof answer + bytes_of_answer(answer);
  if (supplied_bytes_ > most_supplied_bytes) throw InputError("there are more answers than one frame or input can use");
  supplied_.emplace(answer.question, answer);
}

void HostLink::commit() {
  if (!writes.empty()) storage->commit(writes);
  writes.clear();
  growth.clear();
}

void HostLink::end_step(const InputLog& log) {
  if (usage_.empty() && supplied_bytes_ == 0) return;
  commit();
  std::vector<input::Answer> answers = std::move(answers_);
  drop_step();
  if (!log) return;
  for (input::Answer& answer : answers) log(std::move(answer));
}

void HostLink::drop_step() {
  writes.clear();
  growth.clear();
  supplied_.clear();
  supplied_bytes_ = 0;
  answers_.clear();
  usage_.clear();
}

HostLink& host_link_of(const Level& level) { return *level_state(level).host_link; }

bool is_in_step(const Level& level) { return level_state(level).depth > 0; }

void attach_storage(Level& level, std::shared_ptr<Storage> storage) {
  require_between_frames(level_state(level), "attach_storage");
  host_link_of(level).storage = std::move(storage);
}

}  // namespace gentity
