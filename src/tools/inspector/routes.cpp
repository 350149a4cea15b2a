#include "tools/inspector/routes.hpp"

#include <fmt/core.h>

#include "engine/content/report.hpp"
#include "engine/core/pool.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "tools/inspector/bot_history.hpp"
#include "tools/inspector/entity_documents.hpp"
#include "tools/inspector/event_documents.hpp"
#include "tools/inspector/navigation_replies.hpp"
#include "tools/inspector/page.hpp"
#include "tools/inspector/scene.hpp"
#include "tools/inspector/script_documents.hpp"

namespace gentity::inspector {
namespace {

constexpr std::int64_t default_rows = 100;
constexpr std::int64_t most_rows = 1000;
constexpr std::int64_t most_columns = 4096;
constexpr double least_speed = 0.01;
constexpr double greatest_speed = 1000;

/// A route reads all its arguments first, so that a misspelt one is refused before anything is done.
using RouteHandler = std::function<HttpResponse(RouteContext&)>;

/// The usual route: a document that the level's thread writes.
RouteHandler document(std::function<std::string(LevelDriver&)> write) {
  return [write = std::move(write)](RouteContext& context) {
    return context.ask([&](LevelDriver& driver) { return HttpResponse{write(driver)}; });
  };
}

PlaybackControls& controls_of(LevelDriver& driver) {
  if (PlaybackControls* controls = driver.controls()) return *controls;
  throw HttpError(http_status::conflict, "a live server keeps its own time; record it, and view the recording");
}

RouteHandler command(std::function<void(PlaybackControls&, const Level&)> action) {
  return [action = std::move(action)](RouteContext& context) {
    return context.change([&](LevelDriver& driver) { action(controls_of(driver), driver.level()); });
  };
}

/// The arguments `entity` and `generation`. Without a generation they mean the entity that is in the slot now.
class EntitySelector {
 public:
  explicit EntitySelector(RequestArguments& arguments)
      : slot_(arguments.whole("entity", 0, EntityPool::slot_limit)),
        generation_(arguments.whole("generation", 1, UINT32_MAX)) {
    if (generation_ && !slot_) refuse_missing("entity");
  }

  [[nodiscard]] bool given() const { return slot_.has_value(); }

  /// Null if none was given.
  [[nodiscard]] Entity in(const Level& level) const {
    if (!slot_) return {};
    const Entity entity = generation_ ? Entity{*slot_, *generation_} : entity_at(level, *slot_);
    if (!entity) throw HttpError(http_status::not_found, fmt::format("slot {} is empty", *slot_));
    return entity;
  }

 private:
  std::optional<std::uint32_t> slot_;
  std::optional<std::uint32_t> generation_;
};

/// Reads all of the filter but its entity, which only the level's thread can resolve.
EventFilter read_filter(RequestArguments& arguments) {
  return {.kind = arguments.text("kind").value_or(""),
          .line = static_cast<int>(arguments.whole("line", 1, INT32_MAX).value_or(0)),
          .search = SearchTerms(arguments.text("search").value_or(""))};
}

RouteHandler get_status(RequestArguments& /*arguments*/) { return &RouteContext::status; }

RouteHandler get_hash(RequestArguments& /*arguments*/) {
  return document([](LevelDriver& driver) {
    return fmt::format(R"({{"frame":{},"hash":"{:016x}"}})", clock_of(driver.level()).frames, driver.level().hash());
  });
}

RouteHandler get_geometry(RequestArguments& /*arguments*/) {
  return [](RouteContext& context) { return context.map_info()->geometry(); };
}

RouteHandler get_scene(RequestArguments& /*arguments*/) {
  return [](RouteContext& context) {
    return context.ask([](LevelDriver& driver) { return scene_of(driver.level(), driver.history().events()); });
  };
}

RouteHandler get_entities(RequestArguments& arguments) {
  const EntityQuery query{
      .search = SearchTerms(arguments.text("search").value_or("")),
      .map_entity = arguments.whole("map_entity", 0, INT32_MAX),
      .offset = static_cast<std::size_t>(arguments.whole("offset").value_or(0)),
      .limit = static_cast<std::size_t>(arguments.whole("limit", 0, most_rows).value_or(default_rows))};
  return document([query](LevelDriver& driver) { return entity_list_document(driver.level(), query); });
}

RouteHandler get_class_counts(RequestArguments& /*arguments*/) {
  return document([](LevelDriver& driver) { return class_counts_document(driver.level()); });
}

RouteHandler get_entity(RequestArguments& arguments) {
  const EntitySelector choice(arguments);
  if (!choice.given()) refuse_missing("entity");
  return [choice](RouteContext& context) {
    const std::shared_ptr<const MapInfo> map_info = context.map_info();
    const check::EntityGraph& wiring = map_info->wiring();
    return context.ask([&](LevelDriver& driver) {
      const check::EntityGraph none;  // For when another level has begun meanwhile.
      return HttpResponse{
          entity_document(driver.level(), choice.in(driver.level()), context.map_info() == map_info ? wiring : none)};
    });
  };
}

RouteHandler get_events(RequestArguments& arguments) {
  constexpr auto directions = std::to_array<std::string_view>({"past", "future"});
  const EntitySelector entity(arguments);
  EventFilter filter = read_filter(arguments);
  if (const auto detail = arguments.choice("detail", importance_names))
    filter.detail = static_cast<EventImportance>(*detail);
  const bool ahead = arguments.choice("direction", directions) == 1U;
  const std::uint64_t beyond = arguments.whole("beyond", 1).value_or(0);
  const std::size_t limit = arguments.whole("limit", 0, most_rows).value_or(default_rows);
  return document([=](LevelDriver& driver) mutable {
    filter.entity = entity.in(driver.level());
    const std::int64_t now = clock_of(driver.level()).frames;
    const EventHistory& events = driver.history().events();
    const FrameSpan frames = ahead ? FrameSpan{.first = now + 1} : FrameSpan{.last = now};
    const EventHistory::Order order = ahead ? EventHistory::Order::oldest_first : EventHistory::Order::newest_first;
    return events_document(events.select(filter, frames, order, limit, beyond), events);
  });
}

RouteHandler get_causes(RequestArguments& arguments) {
  const std::uint64_t id = required(arguments.whole("event", 1), "event");
  return document([id](LevelDriver& driver) { return causes_document(driver.causes_of(id)); });
}

RouteHandler get_timeline(RequestArguments& arguments) {
  const Time from(arguments.whole("from").value_or(0));
  const std::optional<Time::rep> to = arguments.whole("to", from.count());
  const std::size_t columns = arguments.whole("columns", 1, most_columns).value_or(default_rows);
  return document([=](LevelDriver& driver) {
    const std::deque<FrameSample>& samples = driver.history().samples();
    const Time latest = std::max(from, samples.empty() ? driver.level().now() : samples.back().time);
    return timeline_document(driver.history(), from, to ? Time(*to) : latest, columns, clock_of(driver.level()).frames);
  });
}

RouteHandler get_script(RequestArguments& /*arguments*/) {
  return [](RouteContext& context) { return HttpResponse{context.map_info()->script_document()}; };
}

RouteHandler get_progress(RequestArguments& /*arguments*/) {
  return document([](LevelDriver& driver) { return progress_document(driver.level(), driver.history().events()); });
}

RouteHandler get_bots(RequestArguments& /*arguments*/) {
  return document([](LevelDriver& driver) {
    const BotHistory* history = driver.bot_history();
    return history != nullptr ? history->document(driver.level()) : BotHistory().document(driver.level());
  });
}

RouteHandler get_findings(RequestArguments& /*arguments*/) {
  return [](RouteContext& context) {
    std::shared_ptr<const MapInfo> map_info;
    std::vector<Diagnostic> in_play;
    context.ask([&](LevelDriver& driver) {
      map_info = context.map_info();
      in_play.assign(driver.level().diagnostics().begin(), driver.level().diagnostics().end());
      return HttpResponse{};
    });
    return HttpResponse{map_info->findings_document(in_play)};
  };
}

RouteHandler get_ground(RequestArguments& arguments) {
  const Team team = arguments.team("team").value_or(Team::free);
  return [team, known = arguments.text("known").value_or("")](RouteContext& context) {
    return ground_reply(context, team, known);
  };
}

RouteHandler get_route(RequestArguments& arguments) {
  const Team team = arguments.team("team").value_or(Team::free);
  const Vec3 from = required(arguments.point("from"), "from");
  const Vec3 to = required(arguments.point("to"), "to");
  return [=](RouteContext& context) { return route_reply(context, team, from, to); };
}

RouteHandler get_exploration(RequestArguments& /*arguments*/) {
  return [](RouteContext& context) {
    return HttpResponse{exploration_document(context.searches().exploration(*context.map_info()))};
  };
}

RouteHandler get_recording(RequestArguments& /*arguments*/) {
  return [](RouteContext& context) {
    return context.ask([](LevelDriver& driver) {
      HttpResponse reply{.type = "application/octet-stream", .file_name = driver.level().map().name()};
      const auto is_odd = [](unsigned char c) { return c > 127 || (std::isalnum(c) == 0 && c != '-'); };
      std::ranges::replace_if(reply.file_name, is_odd, '_');
      reply.file_name += ".rec";
      controls_of(driver).recording().write([&](std::string_view bytes) { reply.body += bytes; });
      return reply;
    });
  };
}

RouteHandler post_play(RequestArguments& /*arguments*/) {
  return command([](PlaybackControls& controls, const Level&) { controls.play(); });
}

RouteHandler post_pause(RequestArguments& /*arguments*/) {
  return command([](PlaybackControls& controls, const Level&) { controls.pause(); });
}

RouteHandler post_speed(RequestArguments& arguments) {
  const double speed = required(arguments.real("speed", least_speed, greatest_speed), "speed");
  return command([speed](PlaybackControls& controls, const Level&) { controls.set_speed(speed); });
}

RouteHandler post_step(RequestArguments& arguments) {
  const std::int64_t frames = arguments.whole("frames", INT32_MIN, INT32_MAX).value_or(1);
  return command([frames](PlaybackControls& controls, const Level& level) {
    controls.pause();
    controls.seek_frame(clock_of(level).frames + frames);
  });
}

RouteHandler post_seek(RequestArguments& arguments) {
  const std::optional<std::int64_t> frame = arguments.whole("frame");
  const std::optional<Time::rep> time = arguments.whole("t");
  if (frame.has_value() == time.has_value()) throw InputError("give either frame or t");
  return command([=](PlaybackControls& controls, const Level&) {
    frame ? controls.seek_frame(*frame) : controls.seek_time(Time(*time));
  });
}

RouteHandler post_break(RequestArguments& arguments) {
  const EntitySelector entity(arguments);
  return command([entity, filter = read_filter(arguments)](PlaybackControls& controls, const Level& level) mutable {
    filter.entity = entity.in(level);
    controls.add_breakpoint(filter);
  });
}

RouteHandler post_unbreak(RequestArguments& arguments) {
  const std::int64_t id = required(arguments.whole("id", 1), "id");
  return command([id](PlaybackControls& controls, const Level&) { controls.remove_breakpoint(id); });
}

RouteHandler post_poke(RequestArguments& arguments) {
  return [poke = read_poke(arguments)](RouteContext& context) {
    return context.change([&](LevelDriver& driver) { driver.poke(poke); });
  };
}

RouteHandler post_undo(RequestArguments& /*arguments*/) {
  return command([](PlaybackControls& controls, const Level&) { controls.undo(); });
}

RouteHandler post_path(RequestArguments& arguments) {
  return [name = arguments.text("name")](RouteContext& context) {
    return context.change([&](LevelDriver& driver) {
      PlaybackControls& controls = controls_of(driver);
      if (!name) return controls.leave_path();
      const ExplorationStatus status = context.searches().exploration(*context.map_info());
      controls.show_path(*name, *recorded_walkthrough(status, *name).recording);
    });
  };
}

struct Route {
  std::string_view method;
  std::string_view path;
  RouteHandler (*read)(RequestArguments& arguments);
};

constexpr auto routes = std::to_array<Route>({
    {"GET", "/api/status", get_status},       {"GET", "/api/hash", get_hash},
    {"GET", "/api/geometry", get_geometry},   {"GET", "/api/scene", get_scene},
    {"GET", "/api/entities", get_entities},   {"GET", "/api/census", get_class_counts},
    {"GET", "/api/entity", get_entity},       {"GET", "/api/events", get_events},
    {"GET", "/api/causes", get_causes},       {"GET", "/api/timeline", get_timeline},
    {"GET", "/api/script", get_script},       {"GET", "/api/progress", get_progress},
    {"GET", "/api/bots", get_bots},           {"GET", "/api/findings", get_findings},
    {"GET", "/api/recording", get_recording}, {"GET", "/api/ground", get_ground},
    {"GET", "/api/route", get_route},         {"GET", "/api/exploration", get_exploration},
    {"POST", "/api/path", post_path},         {"POST", "/api/play", post_play},
    {"POST", "/api/pause", post_pause},       {"POST", "/api/speed", post_speed},
    {"POST", "/api/step", post_step},         {"POST", "/api/seek", post_seek},
    {"POST", "/api/break", post_break},       {"POST", "/api/unbreak", post_unbreak},
    {"POST", "/api/poke", post_poke},         {"POST", "/api/undo", post_undo},
});

HttpResponse page_file(const HttpRequest& request) {
  const auto file = std::ranges::find(page_files(), request.path, &PageFile::path);
  if (file != page_files().end()) return {std::string(file->bytes), file->type};
  if (request.path == "/") throw HttpError(http_status::not_found, std::string(why_there_is_no_page));
  std::vector<std::string> paths;
  paths.reserve(routes.size());
  for (const Route& each : routes) paths.emplace_back(each.path);
  throw HttpError(http_status::not_found,
                  fmt::format("there is no {}{}", in_quotes(request.path), did_you_mean(request.path, paths)));
}

}  // namespace

HttpResponse route(const HttpRequest& request, RouteContext& context) {
  const auto* found = std::ranges::find(routes, request.path, &Route::path);
  if (found == routes.end()) return page_file(request);
  if (found->method != request.method) {
    throw HttpError(http_status::wrong_method, fmt::format("{} takes {}", found->path, found->method));
  }
  RequestArguments arguments(request);
  const RouteHandler answer = found->read(arguments);
  arguments.reject_unknown();
  return answer(context);
}

}  // namespace gentity::inspector
