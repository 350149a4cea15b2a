// Stands in for the engine's console, which cannot restart or kick while a job runs inside its "init" call.
#pragma once

#include <cstdlib>
#include <deque>
#include <functional>
#include <set>
#include <utility>

#include "host.hpp"
#include "words.hpp"

namespace peer {

class Console {
 public:
  struct Actions {
    std::function<void(const std::string& statement)> note;  ///< Before each statement.
    std::function<void(int seconds)> restart;
    std::function<void()> load_map;
    std::function<void(int client)> kick;
    std::function<void(const std::vector<std::string>& words)> ask_game;  ///< For any other command.
  };

  Console(Engine engine, Actions actions) : engine_(engine), actions_(std::move(actions)) {}

  /// From now on this name is a command that sets the cvar.
  void add_cvar(const char* name) { cvars_.insert(lowercase(name)); }
  void add_text(std::string_view text) { std::ranges::move(statements_of(text), std::back_inserter(waiting_)); }

  void run() {
    while (!waiting_.empty()) {
      const std::string statement = std::move(waiting_.front());
      waiting_.pop_front();
      if (const std::vector<std::string> words = words_of(statement); !words.empty()) execute(statement, words);
    }
  }

 private:
  void execute(const std::string& statement, const std::vector<std::string>& words) {
    actions_.note(statement);
    const std::string verb = lowercase(words[0]);
    const auto number_or = [&](int fallback) {
      return words.size() > 1 ? static_cast<int>(std::strtol(words[1].c_str(), nullptr, 10)) : fallback;
    };
    if (verb == "map_restart") {
      actions_.restart(number_or(5));
    } else if (verb == "map" || verb == "devmap") {
      actions_.load_map();
    } else if (verb == "clientkick") {
      actions_.kick(number_or(-1));
    } else if (verb == "vstr" && words.size() > 1) {
      std::array<char, 1024> value{};
      engine_(sys::cvar_text, words[1].c_str(), value.data(), static_cast<int>(value.size()));
      const std::vector<std::string> inserted = statements_of(value.data());
      waiting_.insert(waiting_.begin(), inserted.begin(), inserted.end());
    } else if (verb == "set" || verb == "seta" || cvars_.contains(verb)) {
      constexpr int at_once = 0;
      engine_(sys::console_command, at_once, statement.c_str());
    } else {
      actions_.ask_game(words);
    }
  }

  Engine engine_;
  Actions actions_;
  std::set<std::string> cvars_;  ///< In lower case.
  std::deque<std::string> waiting_;
};

}  // namespace peer
