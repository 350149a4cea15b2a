#include "inspector/routes.hpp"

#include <fmt/core.h>

#include "content/report.hpp"
#include "core/text.hpp"
#include "game/level_state.hpp"
#include "inspector/entity_documents.hpp"
#include "inspector/event_documents.hpp"
#include "inspector/page.hpp"
#include "inspector/scene.hpp"
#include "inspector/script_documents.hpp"

namespace gentity::inspector {
namespace {

constexpr std::int64_t default_rows = 100;
constexpr std::int64_t most_rows = 1000;
constexpr std::int64_t most_columns = 4096;
constexpr double least_speed = 0.01;
constexpr double greatest_speed = 1000;

/// A route reads all its arguments first, so that a misspelt one is refused before anything is done.
using Answer = std::function<Reply(Access&)>;

/// The usual route: a document that the level's thread writes.
Answer document(std::function<std::string(Driver&)> write) {
  return [write = std::move(write)](Access& access) {
    return access.ask([&](Driver& driver) { return Reply{write(driver)}; });
  };
}

Transport& transport_of(Driver& driver) {
  if (Transport* transport = driver.transport()) return *transport;
  throw Refusal(http_status::conflict, "a live server keeps its own time; record it, and view the recording");
}

Answer command(std::function<void(Transport&, const Level&)> deed) {
  return [deed = std::move(deed)](Access& access) {
    return access.change([&](Driver& driver) { deed(transport_of(driver), driver.level()); });
  };
}

/// A slot, and which of its entities: by default the one that is there now.
class EntityChoice {
 public:
  explicit EntityChoice(Arguments& arguments)
      : slot_(arguments.whole("entity", 0, Pool::slot_limit)),
        generation_(arguments.whole("generation", 1, UINT32_MAX)) {
    if (generation_ && !slot_) refuse_missing("entity");
  }

  [[nodiscard]] bool given() const { return slot_.has_value(); }

  /// Null if none was given.
  [[nodiscard]] Entity in(const Level& level) const {
    if (!slot_) return {};
    const Entity entity = generation_ ? Entity{*slot_, *generation_} : level.state().pool.at(*slot_);
    if (!entity) throw Refusal(http_status::not_found, fmt::format("slot {} is empty", *slot_));
    return entity;
  }

 private:
  std::optional<std::uint32_t> slot_;
  std::optional<std::uint32_t> generation_;
};

/// All but the entity, which takes a level to tell.
EventFilter read_filter(Arguments& arguments) {
  return {.kind = arguments.text("kind").value_or(""),
          .line = static_cast<int>(arguments.whole("line", 1, INT32_MAX).value_or(0)),
          .search = Search(arguments.text("search").value_or(""))};
}

Answer get_status(Arguments& /*arguments*/) { return &Access::status; }

Answer get_hash(Arguments& /*arguments*/) {
  return document([](Driver& driver) {
    return fmt::format(R"({{"frame":{},"hash":"{:016x}"}})", clock_of(driver.level()).frames, driver.level().hash());
  });
}

Answer get_geometry(Arguments& /*arguments*/) {
  return [](Access& access) { return access.atlas()->geometry(); };
}

Answer get_scene(Arguments& /*arguments*/) {
  return [](Access& access) {
    return access.ask([](Driver& driver) { return scene_of(driver.level(), driver.chronicle().history()); });
  };
}

Answer get_entities(Arguments& arguments) {
  const EntityQuery query{
      .search = Search(arguments.text("search").value_or("")),
      .map_entity = arguments.whole("map_entity", 0, INT32_MAX),
      .offset = static_cast<std::size_t>(arguments.whole("offset").value_or(0)),
      .limit = static_cast<std::size_t>(arguments.whole("limit", 0, most_rows).value_or(default_rows))};
  return document([query](Driver& driver) { return entity_list_document(driver.level(), query); });
}

Answer get_census(Arguments& /*arguments*/) {
  return document([](Driver& driver) { return census_document(driver.level()); });
}

Answer get_entity(Arguments& arguments) {
  const EntityChoice choice(arguments);
  if (!choice.given()) refuse_missing("entity");
  return [choice](Access& access) {
    const std::shared_ptr<const Atlas> atlas = access.atlas();
    const check::Wiring& wiring = atlas->wiring();
    return access.ask([&](Driver& driver) {
      const check::Wiring none;  // For when another level has begun meanwhile.
      return Reply{entity_document(driver.level(), choice.in(driver.level()), access.atlas() == atlas ? wiring : none)};
    });
  };
}

Answer get_events(Arguments& arguments) {
  constexpr auto directions = std::to_array<std::string_view>({"past", "future"});
  const EntityChoice entity(arguments);
  EventFilter filter = read_filter(arguments);
  if (const auto detail = arguments.choice("detail", importance_names))
    filter.detail = static_cast<Importance>(*detail);
  const bool ahead = arguments.choice("direction", directions) == 1U;
  const std::uint64_t beyond = arguments.whole("beyond", 1).value_or(0);
  const std::size_t limit = arguments.whole("limit", 0, most_rows).value_or(default_rows);
  return document([=](Driver& driver) mutable {
    filter.entity = entity.in(driver.level());
    const std::int64_t now = clock_of(driver.level()).frames;
    const History& history = driver.chronicle().history();
    const FrameSpan frames = ahead ? FrameSpan{.first = now + 1} : FrameSpan{.last = now};
    const History::Order order = ahead ? History::Order::oldest_first : History::Order::newest_first;
    return events_document(history.select(filter, frames, order, limit, beyond), history);
  });
}

Answer get_causes(Arguments& arguments) {
  const std::uint64_t id = required(arguments.whole("event", 1), "event");
  return document([id](Driver& driver) { return causes_document(driver.causes_of(id)); });
}

Answer get_timeline(Arguments& arguments) {
  const Time from(arguments.whole("from").value_or(0));
  const std::optional<Time::rep> to = arguments.whole("to", from.count());
  const std::size_t columns = arguments.whole("columns", 1, most_columns).value_or(default_rows);
  return document([=](Driver& driver) {
    const std::deque<FrameSample>& samples = driver.chronicle().samples();
    const Time latest = std::max(from, samples.empty() ? driver.level().now() : samples.back().time);
    return timeline_document(driver.chronicle(), from, to ? Time(*to) : latest, columns);
  });
}

Answer get_script(Arguments& /*arguments*/) {
  return [](Access& access) { return Reply{access.atlas()->script_document()}; };
}

Answer get_progress(Arguments& /*arguments*/) {
  return document([](Driver& driver) { return progress_document(driver.level(), driver.chronicle().history()); });
}

Answer get_findings(Arguments& /*arguments*/) {
  return [](Access& access) {
    std::shared_ptr<const Atlas> atlas;
    std::vector<Diagnostic> in_play;
    access.ask([&](Driver& driver) {
      atlas = access.atlas();
      in_play.assign(driver.level().diagnostics().begin(), driver.level().diagnostics().end());
      return Reply{};
    });
    return Reply{atlas->findings_document(in_play)};
  };
}

Answer get_recording(Arguments& /*arguments*/) {
  return [](Access& access) {
    return access.ask([](Driver& driver) {
      Reply reply{.type = "application/octet-stream", .file_name = driver.level().map().name()};
      const auto is_odd = [](unsigned char c) { return c > 127 || (std::isalnum(c) == 0 && c != '-'); };
      std::ranges::replace_if(reply.file_name, is_odd, '_');
      reply.file_name += ".rec";
      transport_of(driver).recording().write([&](std::string_view bytes) { reply.body += bytes; });
      return reply;
    });
  };
}

Answer post_play(Arguments& /*arguments*/) {
  return command([](Transport& transport, const Level&) { transport.play(); });
}

Answer post_pause(Arguments& /*arguments*/) {
  return command([](Transport& transport, const Level&) { transport.pause(); });
}

Answer post_speed(Arguments& arguments) {
  const double speed = required(arguments.real("speed", least_speed, greatest_speed), "speed");
  return command([speed](Transport& transport, const Level&) { transport.set_speed(speed); });
}

Answer post_step(Arguments& arguments) {
  const std::int64_t frames = arguments.whole("frames", INT32_MIN, INT32_MAX).value_or(1);
  return command([frames](Transport& transport, const Level& level) {
    transport.pause();
    transport.seek_frame(clock_of(level).frames + frames);
  });
}

Answer post_seek(Arguments& arguments) {
  const std::optional<std::int64_t> frame = arguments.whole("frame");
  const std::optional<Time::rep> time = arguments.whole("t");
  if (frame.has_value() == time.has_value()) throw InputError("give either frame or t");
  return command([=](Transport& transport, const Level&) {
    frame ? transport.seek_frame(*frame) : transport.seek_time(Time(*time));
  });
}

Answer post_break(Arguments& arguments) {
  const EntityChoice entity(arguments);
  return command([entity, filter = read_filter(arguments)](Transport& transport, const Level& level) mutable {
    filter.entity = entity.in(level);
    transport.add_breakpoint(filter);
  });
}

Answer post_unbreak(Arguments& arguments) {
  const std::int64_t id = required(arguments.whole("id", 1), "id");
  return command([id](Transport& transport, const Level&) { transport.remove_breakpoint(id); });
}

Answer post_poke(Arguments& arguments) {
  return [poke = read_poke(arguments)](Access& access) {
    return access.change([&](Driver& driver) { driver.poke(poke); });
  };
}

struct Route {
  std::string_view method;
  std::string_view path;
  Answer (*read)(Arguments& arguments);
};

constexpr auto routes = std::to_array<Route>({
    {"GET", "/api/status", get_status},     {"GET", "/api/hash", get_hash},
    {"GET", "/api/geometry", get_geometry}, {"GET", "/api/scene", get_scene},
    {"GET", "/api/entities", get_entities}, {"GET", "/api/census", get_census},
    {"GET", "/api/entity", get_entity},     {"GET", "/api/events", get_events},
    {"GET", "/api/causes", get_causes},     {"GET", "/api/timeline", get_timeline},
    {"GET", "/api/script", get_script},     {"GET", "/api/progress", get_progress},
    {"GET", "/api/findings", get_findings}, {"GET", "/api/recording", get_recording},
    {"POST", "/api/play", post_play},       {"POST", "/api/pause", post_pause},
    {"POST", "/api/speed", post_speed},     {"POST", "/api/step", post_step},
    {"POST", "/api/seek", post_seek},       {"POST", "/api/break", post_break},
    {"POST", "/api/unbreak", post_unbreak}, {"POST", "/api/poke", post_poke},
});

Reply page_file(const Request& request) {
  const auto file = std::ranges::find(page_files(), request.path, &PageFile::path);
  if (file != page_files().end()) return {std::string(file->bytes), file->type};
  if (request.path == "/") throw Refusal(http_status::not_found, std::string(why_there_is_no_page));
  std::vector<std::string> paths;
  paths.reserve(routes.size());
  for (const Route& each : routes) paths.emplace_back(each.path);
  throw Refusal(http_status::not_found,
                fmt::format("there is no {}{}", in_quotes(request.path), did_you_mean(request.path, paths)));
}

}  // namespace

Reply route(const Request& request, Access& access) {
  const auto* found = std::ranges::find(routes, request.path, &Route::path);
  if (found == routes.end()) return page_file(request);
  if (found->method != request.method) {
    throw Refusal(http_status::wrong_method, fmt::format("{} takes {}", found->path, found->method));
  }
  Arguments arguments(request);
  const Answer answer = found->read(arguments);
  arguments.refuse_others();
  return answer(access);
}

}  // namespace gentity::inspector
