#include "tools/load/strict/debriefing_requests.hpp"

#include "tools/load/client_fault.hpp"

namespace gentity::load {

DebriefingRequests::DebriefingRequests(int client, bool votes_for_maps, Time now) : due_(now) {
  if (votes_for_maps) {
    open_ = {{"immaplist", "immaplist"}, {"immaphistory", "immaphistory"}, {"imvotetally", "imvotetally"}};
  }
  open_.insert(open_.end(), {{"impt", "impt"},
                             {"impkd", "impkd1"},
                             {"imwa", "imwa"},
                             {fmt::format("imws {}", client), "imws"},
                             {"score", "sc0"}});
}

void DebriefingRequests::hear(std::string_view verb) {
  std::erase_if(open_, [&](const Request& request) { return request.reply == verb; });
}

std::string DebriefingRequests::next(Time now) {
  constexpr int most_times = 15;
  if (open_.empty() || now < due_) return {};
  due_ = now + 1s;
  Request& request = open_.front();
  require(request.times_asked++ < most_times, Check::debriefing, "{} was not answered in {} seconds", request.text,
          most_times);
  return request.text;
}

}  // namespace gentity::load
